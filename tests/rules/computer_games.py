"""Games that are set up or played once, for all the tests that need one."""

from functools import cache

from rules.core.balance.simulation import simulate, started
from rules.core.history.resolve import copy_of

SEED = 7


@cache
def history_of(subject):
    """The turns of a game that the computer plays for four seats. Tests share them, and must change nothing in them."""
    rules = subject.rules
    return list(simulate(rules, started(rules, 4, SEED, rules.read_scenario(subject.scenario)), subject.turns, SEED))


def new_state(rules, seats, scenario=None):
    """A game that is open for its first turn, to change freely."""
    return copy_of(_first_state(rules, seats, scenario))


@cache
def _first_state(rules, seats, scenario):
    return started(rules, seats, 1, rules.read_scenario(scenario))
