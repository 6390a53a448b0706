"""What a game counts as waste, conflict and a mechanical order."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from rules.core.model import FactionId
from rules.core.money import Currency, LedgerLine
from rules.core.orders import Order, Route
from rules.core.state import State
from rules.core.turns.events import Event

_CONFLICT_WORDS = frozenset({"attack", "battle", "raid", "war"})


def _is_no_refund(line: LedgerLine) -> bool:
    return "refund" not in line.reason.lower()


def _names_a_fight(event: Event) -> bool:
    return not _CONFLICT_WORDS.isdisjoint(event.kind.split("-"))


def _first_sentence_in_general(state: State[Any, Any]) -> str:
    """The first sentence of the ending without its names and numbers, so that like endings are counted together."""
    text = state.ending
    for name in sorted((faction.name for faction in state.factions.values()), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "X", text)
    text = re.sub(r"\bX(?:(?:, | and )X\b)*", "someone", text.partition(". ")[0].rstrip("."))
    return re.sub(r"\d+(?:[,.]\d+)*", "N", text)


@dataclass(frozen=True, kw_only=True)
class BalanceMeasures:
    """What `turnkeeper simulate --seeds` counts in a game. The defaults suit most."""

    turns: int = 30
    """Where a game that has not ended is stopped and ranked."""
    money: Currency | None = None
    """The currency whose waste is measured. By default, the first in the budget."""
    is_income: Callable[[LedgerLine], bool] = _is_no_refund
    """Asked of each sum that a seat gains."""
    is_waste: Callable[[LedgerLine], bool] = lambda line: False
    """Asked of each sum that a seat loses: whether it went for want of a use. Hoarding always counts as waste."""
    reserve: Callable[[Any, FactionId], Decimal | int] = lambda state, seat: 0
    """What the rules make a seat hold for something that it has ordered. That much is no hoard."""
    is_conflict: Callable[[Event], bool] = _names_a_fight
    not_mechanical: tuple[type[Order], ...] = ()
    """Kinds that change no outcome, such as naming a ship. Set-up orders, messages and free orders never count."""
    way_of_ending: Callable[[Any], str] = _first_sentence_in_general
    """Given the last state of a game that has ended."""

    def is_mechanical(self, kind: type[Order]) -> bool:
        """Whether orders of that kind can change a turn's outcome by the rules alone."""
        return not (kind.before_start or kind.route is Route.MESSAGE or issubclass(kind, self.not_mechanical))
