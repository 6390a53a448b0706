"""Rounding what orders cost, so that neither a small price nor splitting an order makes anything free."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from rules.core.money import Currency
from rules.homebrew.house.book import RuleBook


@dataclass(frozen=True, slots=True)
class RoundingCarry:
    """What rounding has left unpaid, or overpaid, of each thing that a faction has ordered in this turn."""

    owed: Mapping[tuple[str, Currency], Fraction] = field(default_factory=dict)

    def charge(
        self, book: RuleBook, thing: str, exact: Mapping[Currency, Fraction]
    ) -> tuple[dict[Currency, Decimal], "RoundingCarry"]:
        """What one more order of a thing costs, and the carry after it."""
        cost = {}
        owed = dict(self.owed)
        for currency, amount in exact.items():
            if amount:
                stat = book.stats[currency.id]
                due = owed.get((thing, currency), 0) + amount
                cost[currency] = max(stat.rounded(due), stat.smallest)
                owed[thing, currency] = due - Fraction(cost[currency])
        return cost, RoundingCarry(owed)
