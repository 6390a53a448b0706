"""Whole games between computer players, for balancing and testing rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.core.contract.ruleset import RuleSet
from rules.core.contract.scenario import Scenario
from rules.core.dice import Dice, Secrets
from rules.core.history.resolve import Inputs, Outcome, computer_proposals, resolve, with_computer_orders
from rules.core.state import State

S = TypeVar("S", bound=State[Any, Any])


@dataclass(frozen=True, slots=True)
class Played(Generic[S]):
    """One simulated turn: all that went into it, and what came out."""

    before: S
    inputs: Inputs
    secrets: Secrets
    outcome: Outcome[S]


def started(rules: RuleSet[S, Any], seats: int, seed: int, scenario: Scenario | None = None) -> S:
    """A new game, open for its first turn."""
    secrets = Secrets.from_seed(f"{seed}/0")
    state = rules.set_up(scenario or rules.read_scenario(), seats, Dice(secrets))
    rules.require_sound(state)
    return resolve(rules, state, Inputs(), Dice(secrets)).state


def computer_inputs(rules: RuleSet[S, Any], state: S, seed: int) -> tuple[Inputs, Secrets]:
    """The computer's orders for every seat, and the secrets of the turn that they are for."""
    secrets = Secrets.from_seed(f"{seed}/{state.turn}")
    proposals = computer_proposals(rules, state, state.seats, secrets)
    return Inputs(with_computer_orders(rules, state, proposals, state.seats, secrets)), secrets


def simulate(rules: RuleSet[S, Any], state: S, turns: int, seed: int) -> Iterator[Played[S]]:
    """Play on for that many turns, or to the game's end."""
    for _ in range(turns):
        if state.ending:
            return
        inputs, secrets = computer_inputs(rules, state, seed)
        outcome = resolve(rules, state, inputs, Dice(secrets))
        yield Played(state, inputs, secrets, outcome)
        state = outcome.state
