"""Paying for something over several turns, as stat sheets show it: `Gravel (1/3)`."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, TypeVar

from rules.core.wording.prose import number

Amount = TypeVar("Amount", int, Decimal)


@dataclass(frozen=True)
class Instalments(Generic[Amount]):
    """What has been paid toward today's price. The price may have moved since, even to below what was paid."""

    paid: Amount
    price: Amount

    @property
    def owed(self) -> Amount:
        return self.price - min(self.paid, self.price)

    @property
    def complete(self) -> bool:
        return self.paid >= self.price

    def taken(self, offered: Amount | None) -> Amount:
        """How much of an offered payment is taken: never more than is owed, and all of that if no amount is named."""
        return self.owed if offered is None else min(offered, self.owed)

    def after(self, offered: Amount | None) -> "Instalments[Amount]":
        return Instalments(self.paid + self.taken(offered), self.price)

    def __str__(self) -> str:
        return f"{number(self.paid)}/{number(self.price)}"
