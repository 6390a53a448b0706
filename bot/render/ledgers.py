"""A faction's turn in one currency, in figures that add up as they are shown."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from rules.core.arithmetic import rounded
from rules.core.money import Currency, LedgerLine
from rules.core.wording.pages import Line, Section

_PLACES_SHOWN = 2
_ROUNDING = "Rounding"


@dataclass(frozen=True, slots=True)
class CurrencyLedger:
    """A faction's ledger lines in one currency, and the balance after them."""

    currency: Currency
    lines: Sequence[LedgerLine]
    closing: Decimal

    @property
    def opening(self) -> Decimal:
        return self.closing - sum(line.amount for line in self.lines)

    @property
    def movement(self) -> str:
        return " → ".join(self.currency.show(_shown(balance)) for balance in (self.opening, self.closing))

    def summary(self) -> Line:
        """One line of totals, by the part of each reason before its colon."""
        totals: dict[str, Decimal] = defaultdict(Decimal)
        for line in self.lines:
            totals[line.reason.partition(":")[0]] += line.amount
        entries = self._adding_up(totals.items())
        return Line(" · ".join(f"{why} {self._signed(amount)}" for why, amount in entries if amount), self.movement)

    def in_full(self) -> Section:
        entries = self._adding_up((line.reason, line.amount) for line in self.lines)
        return Section(self.movement, [Line(why, self._signed(amount)) for why, amount in entries])

    def _adding_up(self, exact: Iterable[tuple[str, Decimal]]) -> list[tuple[str, Decimal]]:
        """The amounts as they are shown, with a line for rounding if they need one.

        Balances keep fractions of a cent. No line is bent to hide them, since the report may quote it too.
        """
        entries = [(why, _shown(amount)) for why, amount in exact]
        left_over = _shown(self.closing) - _shown(self.opening) - sum(amount for _, amount in entries)
        return [*entries, (_ROUNDING, left_over)] if left_over else entries

    def _signed(self, amount: Decimal) -> str:
        return f"+{self.currency.show(amount)}" if amount > 0 else self.currency.show(amount)


def _shown(amount: Decimal) -> Decimal:
    return rounded(amount, _PLACES_SHOWN)
