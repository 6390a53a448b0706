"""What every game's state and every view have in common."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, TypeVar

from pydantic import Field

from rules.core.model import FactionId, Frozen, Model
from rules.core.money import Currency

SETUP_TURN = 0
"""The turn before the start. Starting the game resolves it."""


class House(Frozen):
    """A game's figures. A scenario or a moderator can change each one."""

    def require_rows(self, **tables: Iterable[object]) -> None:
        """Raise `ValueError` if a table lacks one of those rows.

        Validators call it, so that no edit can take away a row that the rules look up.
        """
        for table, rows in tables.items():
            if missing := [row for row in rows if row not in getattr(self, table)]:
                raise ValueError(f"{table} needs a row for {min(map(str, missing))}")


class Faction(Model):
    """What every game keeps of one faction."""

    name: str = Field(min_length=1, max_length=60)
    seat: bool = True
    """Played in earnest, by people or the computer. The books' minor powers are not seats."""
    active: bool = True
    """False once eliminated or absorbed. A faction is never removed, so its history keeps its name."""
    funds: dict[str, Decimal] = Field(default_factory=dict)
    """Balances by currency id. During a turn, only `Turn.pay` and `Turn.earn` change them."""

    def balance(self, currency: Currency) -> Decimal:
        return self.funds.get(currency.id, Decimal(0))

    def can_pay(self, currency: Currency, amount: Decimal | int) -> bool:
        return amount <= 0 or amount <= self.balance(currency)


H = TypeVar("H", bound=House)
F = TypeVar("F", bound=Faction)


class State(Model, Generic[H, F]):
    """A whole game between two turns. House rules are part of it, so each snapshot keeps the figures of its day."""

    turn: int = SETUP_TURN
    """The turn that is open for orders, or being resolved."""
    house: H
    factions: dict[FactionId, F]
    ending: str = ""
    """Why the game is over, in a public sentence; empty while it goes on."""

    @property
    def seats(self) -> list[FactionId]:
        """The active factions that people or the computer play."""
        return [key for key, faction in self.factions.items() if faction.seat and faction.active]

    def name_of(self, faction: FactionId) -> str:
        return self.factions[faction].name

    def digest(self) -> str:
        """A hash of the whole state, by which a replay is compared with what was stored."""
        text = json.dumps(self.model_dump(mode="json"), sort_keys=True, check_circular=False)
        return hashlib.sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class View(Generic[H]):
    """All that one faction may know, built as an allow-list. A game's checks and pages get nothing more."""

    faction: FactionId
    name: str
    turn: int
    house: H
    others: Mapping[FactionId, str]
    """The names of the other active factions that it knows of."""

    @property
    def names(self) -> dict[FactionId, str]:
        """Its own, then the others'."""
        return {self.faction: self.name, **self.others}

    def name_of(self, faction: FactionId) -> str:
        return self.name if faction == self.faction else self.others.get(faction, faction)
