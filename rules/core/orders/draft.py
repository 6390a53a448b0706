"""One faction's orders for the open turn, each checked against its view and those before it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Generic, TypeVar

from rules.core.errors import Refused
from rules.core.money import Currency, Purse
from rules.core.orders.forms import given_blanks
from rules.core.orders.order import Offer, Order, Quote
from rules.core.state import SETUP_TURN, View
from rules.core.wording.prose import number

V = TypeVar("V", bound=View[Any])
OrderT = TypeVar("OrderT", bound=Order)


@dataclass(frozen=True, slots=True)
class DraftEntry:
    order: Order
    quote: Quote | None
    problem: str = ""
    """Why there is no quote: the order is on the sheet but would be refused."""


def _too_dear(currency: Currency, cost: Decimal | int, left: Decimal) -> Refused:
    shown = [currency.show(cost), currency.show(left)]
    if shown[0] == shown[1]:
        # Rounding would hide the shortfall.
        shown = [currency.pattern.replace("{}", number(amount)) for amount in (cost, left)]
    return Refused(f"That costs {shown[0]}, and you have {shown[1]} left.")


def _subject(order: Order) -> tuple[str, ...]:
    """Its kind or group and the names among its `one_per` fields, which are the same in any order that it replaces."""
    values = (getattr(order, name) for name in order.one_per or ())
    return (order.replacement_group or order.kind, *(value for value in values if isinstance(value, str)))


class Projection(Generic[V]):
    """Something of a faction's as its orders so far leave it, such as a fleet or a running total.

    `Draft.projected` shows it each accepted order once, so a check need not go through the earlier orders again.
    """

    def __init__(self, view: V) -> None:
        self.view = view

    def take(self, order: Order, quote: Quote) -> None:
        """Account for the next accepted order, which may be of any kind."""
        raise NotImplementedError


P = TypeVar("P", bound=Projection[Any])


class Draft(Generic[V]):
    def __init__(self, view: V, budget: Purse, offers: Sequence[Offer] = (), orders: Iterable[Order] = ()) -> None:
        self.view = view
        self.budget = budget
        """What there is to spend this turn. Its first currency is the game's money."""
        self.offers = offers
        """Proposals that others have put to this faction."""
        self.left: dict[Currency, Decimal] = {currency: Decimal(amount) for currency, amount in budget.items()}
        self.entries: list[DraftEntry] = []
        self._projections: dict[type[Projection[V]], tuple[Any, int]] = {}
        self._accepted: dict[type[Order], tuple[list[Any], int]] = {}
        """Each of these comes with the number of entries that it has seen."""
        self._places: dict[tuple[str, ...], list[int]] = {}
        """The places of the first `_placed` entries, by `_subject`."""
        self._placed = 0
        self._enter(orders)

    @property
    def orders(self) -> list[Order]:
        return [entry.order for entry in self.entries]

    def earlier(self, kind: type[OrderT]) -> list[OrderT]:
        """The accepted orders of a kind, so far. A check that goes through them all should use `projected`."""
        found, seen = self._accepted.get(kind) or ([], 0)
        found += [entry.order for entry in self.entries[seen:] if isinstance(entry.order, kind) and entry.quote]
        self._accepted[kind] = found, len(self.entries)
        return list(found)

    def projected(self, kind: type[P]) -> P:
        """The projection after the accepted orders so far. It is shared, so a check must not change it."""
        projection, seen = self._projections.pop(kind, None) or (kind(self.view), 0)
        for entry in self.entries[seen:]:
            if entry.quote:
                projection.take(entry.order, entry.quote)
        self._projections[kind] = projection, len(self.entries)
        return projection

    def quote(self, order: Order) -> Quote:
        """What the order would mean and cost if it were added now, or `Refused`."""
        if order.before_start != (self.view.turn == SETUP_TURN):
            raise Refused(
                "That order can be given only before the game starts."
                if order.before_start
                else "That order must wait until the game has started."
            )
        for blank in given_blanks(order):
            blank.slot.verify(getattr(order, blank.name), self)
        if order.one_per is not None and self.replaced_by(order) is not None:
            raise Refused("An earlier order this turn already covers that.")
        quote = order.check(self)
        for currency, amount in quote.cost.items():
            left = self.left.get(currency, Decimal(0))
            if amount > max(left, Decimal(0)) and not quote.on_credit:
                raise _too_dear(currency, amount, left)
        return quote

    def add(self, order: Order) -> Quote:
        quote = self.quote(order)
        self._append(DraftEntry(order, quote))
        return quote

    def try_add(self, order: Order) -> bool:
        """For computer players, who try an order as a person would and move on if it is refused."""
        try:
            self.add(order)
        except Refused:
            return False
        return True

    def replaced_by(self, order: Order) -> int | None:
        """The place of the earlier order that this one would replace."""
        return next((place for place in self._candidates(order) if order.replaces(self.entries[place].order)), None)

    def _candidates(self, order: Order) -> Iterable[int]:
        """The places of the entries that an order might replace. A kind with a rule of its own might replace any."""
        if type(order).replaces is not Order.replaces:
            return range(len(self.entries))
        for place in range(self._placed, len(self.entries)):
            self._places.setdefault(_subject(self.entries[place].order), []).append(place)
        self._placed = len(self.entries)
        return self._places.get(_subject(order), []) if order.one_per is not None else []

    def copy(self) -> "Draft[V]":
        """A draft with the same entries, on which more can be tried. No order is priced again."""
        copied = Draft(self.view, self.budget, self.offers)
        copied.entries, copied.left = list(self.entries), dict(self.left)
        return copied

    def with_orders(self, orders: Iterable[Order]) -> "Draft[V]":
        """A draft of those orders. As far as they are this one's own, in the same places, none is priced again."""
        orders = list(orders)
        revised = Draft(self.view, self.budget, self.offers)
        for entry, order in zip(self.entries, orders, strict=False):
            if entry.order is not order:
                break
            revised._append(entry)
        revised._enter(orders[len(revised.entries) :])
        return revised

    def _enter(self, orders: Iterable[Order]) -> None:
        """Put orders on the sheet, even those that would be refused."""
        for order in orders:
            try:
                self.add(order)
            except Refused as refusal:
                self._append(DraftEntry(order, None, str(refusal)))

    def _append(self, entry: DraftEntry) -> None:
        if entry.quote:
            for currency, amount in entry.quote.cost.items():
                self.left[currency] = self.left.get(currency, Decimal(0)) - amount
        self.entries.append(entry)
