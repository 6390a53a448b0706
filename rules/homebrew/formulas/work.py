"""Counts the work that formulas take, so that it is bounded in the same way on every machine."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from rules.core.errors import Refused
from rules.homebrew.formulas.functions import FormulaError, Value

MOST_FOR_AN_ORDER_SHEET = 100_000
"""Steps. Each number, name and operation of a formula is one, every time that the formula is worked out."""
MOST_FOR_A_TURN = 10_000_000
MOST_FOR_A_FIGURE = 500_000

Result = Value | FormulaError


@dataclass
class Work:
    """The steps taken so far, and the formula stats that need not be worked out again."""

    steps: int = 0
    remembered: dict[Hashable, tuple[tuple[object, ...], Result]] = field(default_factory=dict)
    """The last inputs of each, and what they came to."""

    def spend(self, steps: int) -> None:
        self.steps += steps
        self.require_within_limit()

    def require_within_limit(self) -> None:
        if self.steps > MOST_FOR_A_FIGURE:
            raise FormulaError(f"takes more than {MOST_FOR_A_FIGURE:,} steps")


class OrderSheetWork(Work):
    """The work of checking one faction's orders."""

    def require_within_limit(self) -> None:
        if self.steps > MOST_FOR_AN_ORDER_SHEET:
            raise Refused(
                f"With that, your orders would take more than {MOST_FOR_AN_ORDER_SHEET:,} steps of the rules' formulas "
                "to work out. Order less this turn, or ask the moderator for shorter formulas."
            )


class TurnWork(Work):
    """The work of resolving one turn."""

    def require_within_limit(self) -> None:
        if self.steps > MOST_FOR_A_TURN:
            raise Refused(
                f"This turn would take more than {MOST_FOR_A_TURN:,} steps of the rules' formulas to work out. "
                "Shorten the formulas of its steps, events and treaties with `/mod amend`."
            )
