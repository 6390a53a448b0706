"""What two sides agree to, and how far they have kept to it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Self

from pydantic import Field

from rules.core.model import Count, FactionId, Frozen, Model, Positive
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.parts import Figure, Prose


class Lot(Frozen):
    """One thing that one side hands over, once or turn after turn."""

    ware: str
    """The `kind` of its `Tradable`."""
    key: str
    """Which thing of that kind it is."""
    amount: Annotated[Figure, Field(gt=0)] = Decimal(1)
    times: Positive | None = 1
    """In how many turns running. None until the deal is ended."""
    wait: Count = 0
    """How many turns after the signing it first falls due."""

    @property
    def thing(self) -> tuple[str, str, str]:
        """What it is a lot of, however an item of a list is spelt, as two nations may spell it differently."""
        name, _, item = self.key.partition(".")
        return self.ware, name, key_of(item)

    @property
    def is_at_once(self) -> bool:
        return self.times == 1 and not self.wait

    def is_due(self, stage: int) -> bool:
        """Whether it falls due at that stage.

        A deal's is 0 at the signing, and goes up with each turn that it is kept.
        """
        return self.wait <= stage and (self.times is None or stage < self.wait + self.times)

    def times_left(self, stage: int) -> int | None:
        if self.times is None:
            return None
        return max(min(self.wait + self.times - stage, self.times), 0)


def due_at(stage: int, lots: Iterable[Lot]) -> list[Lot]:
    """One lot for each thing, with all of it that falls due then."""
    alike: dict[tuple[str, str, str], list[Lot]] = {}
    for lot in lots:
        if lot.is_due(stage):
            alike.setdefault(lot.thing, []).append(lot)
    return [
        Lot.model_construct(ware=group[0].ware, key=group[0].key, amount=sum((lot.amount for lot in group), Decimal(0)))
        for group in alike.values()
    ]


class DealTerms(Frozen):
    """A deal as one of its sides sees it."""

    gives: tuple[Lot, ...] = ()
    gets: tuple[Lot, ...] = ()
    clauses: Prose = ""
    secret: bool = False

    @property
    def lots(self) -> tuple[Lot, ...]:
        return *self.gives, *self.gets

    def from_the_other_side(self) -> Self:
        return self.model_copy(update={"gives": self.gets, "gets": self.gives})


@dataclass(frozen=True, slots=True)
class Delivery:
    """A lot that falls due, and between whom."""

    giver: FactionId
    taker: FactionId
    lot: Lot


class Deal(Model):
    """A deal in force. It is kept for as long as anything is owed under it, or it has clauses."""

    proposer: FactionId
    recipient: FactionId
    signed: int
    """The turn."""
    terms: DealTerms
    """As the proposer sees them."""
    stage: Count = 0
    """The next that falls due."""
    defaults: Count = 0
    """How many turns running it has not been kept."""
    first_key: str = ""
    """Kept when an heir takes over a side, as the heir may have made a deal of its own in the same turn."""

    @property
    def key(self) -> str:
        return self.first_key or f"{self.proposer}/{self.recipient}/{self.signed}"

    @property
    def sides(self) -> tuple[FactionId, FactionId]:
        return self.proposer, self.recipient

    def other_than(self, side: FactionId) -> FactionId:
        return self.recipient if side == self.proposer else self.proposer

    def terms_for(self, side: FactionId) -> DealTerms:
        return self.terms if side == self.proposer else self.terms.from_the_other_side()

    def gifts_of(self, side: FactionId) -> tuple[Lot, ...]:
        return self.terms.gives if side == self.proposer else self.terms.gets

    def due(self) -> list[Delivery]:
        return [
            Delivery(side, self.other_than(side), lot)
            for side in self.sides
            for lot in due_at(self.stage, self.gifts_of(side))
        ]

    def debts_of(self, side: FactionId) -> list[Lot]:
        """What it has yet to hand over. A lot with no term is no debt, since either side may stop it."""
        return [lot for lot in self.gifts_of(side) if lot.times_left(self.stage)]

    @property
    def is_fulfilled(self) -> bool:
        return not self.terms.clauses and all(lot.times_left(self.stage) == 0 for lot in self.terms.lots)


def serve_in_rounds(deals: Sequence[Deal], serve: Callable[[Deal], bool]) -> list[Deal]:
    """Serve each deal, and return those that cannot be. Each is tried again after others, which may fund it."""
    waiting = list(deals)
    while True:
        left = [deal for deal in waiting if not serve(deal)]
        if len(left) == len(waiting):
            return waiting
        waiting = left
