"""What a kind of thing must say of itself to change hands in a deal. `listing.py` lists them all."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import ClassVar

from rules.homebrew.engine.effects import StatChange
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.scope import Scope
from rules.homebrew.house.book import RuleBook
from rules.homebrew.state.deals import Delivery, Lot
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.view import HomebrewView

SECTION = "Deals"


class Tradable(ABC):
    """A kind of thing, such as land. Each thing has a key, which deals store."""

    kind: ClassVar[str]
    """Stored with each deal."""

    def lot(self, key: str, amount: int = 1) -> Lot:
        return Lot(ware=self.kind, key=key, amount=Decimal(amount))

    @abstractmethod
    def names(self, view: HomebrewView) -> Mapping[str, Sequence[str]]:
        """What players may call each thing that the faction knows of, whoever holds it."""

    @abstractmethod
    def suggestions(self, view: HomebrewView, *, own: bool) -> Iterable[Lot]:
        """Lots for a menu: to give if `own`, and otherwise to ask for."""

    @abstractmethod
    def exists(self, position: FactionPosition, key: str) -> bool:
        """Whether the game still has such a thing. The methods below are asked only of things that do."""

    @abstractmethod
    def name(self, position: FactionPosition, key: str) -> str:
        """A thing's name, as a player could type it."""

    @abstractmethod
    def require(self, giver: FactionPosition, taker: FactionPosition, lot: Lot) -> None:
        """Refuse a lot that cannot be handed over. What a view leaves out of a position is no obstacle."""

    @abstractmethod
    def hand_over(self, turn: HomebrewTurn, delivery: Delivery) -> None:
        """Make a delivery. It follows `require`, and must not fail."""

    def say(self, position: FactionPosition, lot: Lot) -> str:
        """The amount and the thing: `20 gold`."""
        return self.name(position, lot.key)

    def decimals(self, book: RuleBook, key: str) -> int | None:
        """How finely it can be divided. None if it takes no number."""
        return None

    def can_recur(self, key: str) -> bool:
        return False

    def one_a_turn(self, key: str) -> str:
        """The name under which a taker can gain it only once in a turn, whoever gives it. Empty for no such limit."""
        return ""

    def is_had(self, taker: FactionPosition, delivery: Delivery) -> bool:
        """Whether the taker has it already, if it is a thing that nobody can have twice."""
        return False

    def is_outgrown(self, giver: FactionPosition, taker: FactionPosition, lot: Lot) -> bool:
        """Whether the taker has caught up with the giver, who has no more to give for now."""
        return False

    def is_public(self, book: RuleBook, key: str) -> bool:
        """Whether the news of an open deal may name it."""
        return True

    def changes(self, delivery: Delivery) -> list[StatChange]:
        """What it does to the two sides' stats."""
        return []

    def worth(self, scope: Scope, key: str, *, giving: bool) -> Fraction | None:
        """What one is worth to the computer, in the game's money.

        None if it does not know, or will not part with it.
        """
        return None
