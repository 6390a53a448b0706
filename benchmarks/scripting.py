"""What a scripted strategy is written with."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from benchmarks.measuring import Result
from rules.core.balance.games import GameSummary, Script
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.dice import private_random
from rules.core.errors import Refused
from rules.core.orders import Draft
from rules.core.reading.clause import NotAnOrder, read_order
from rules.core.state import SETUP_TURN


@dataclass(frozen=True)
class Suite:
    """A game's strategies, and the goals in which it differs from the others."""

    rules: AnyRuleSet
    strategies: Sequence[Script]
    most_waste: float = 0.15
    own_goals: Callable[[Sequence[GameSummary], Sequence[GameSummary]], Iterable[Result]] = lambda *games: ()
    """Given the computer's games and the scripts' games."""


def give(rules: AnyRuleSet, draft: Draft[Any], line: str) -> bool:
    """Type an order as a player would, and say whether it was accepted."""
    try:
        draft.add(read_order(line, rules.order_kinds(draft.view.house), draft, suggest=False))
    except NotAnOrder as error:
        raise ValueError(f"The script has a mistake in `{line}`.") from error
    except Refused:
        return False
    return True


def play_as_computer(rules: AnyRuleSet, draft: Draft[Any]) -> None:
    """Add the computer's orders to those that the draft already has."""
    if draft.view.turn != SETUP_TURN:
        random = private_random("script", f"{draft.view.faction}/{draft.view.turn}")
        rules.propose(draft, random)
        rules.play(draft, random)


def idle(draft: Draft[Any]) -> None:
    """Give no orders."""
