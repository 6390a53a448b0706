"""Orders, and the `Draft` on which a faction's orders are checked and priced.

An order kind is declared once, as a typed model. Its text form, help and autocomplete all come from that.
An order is checked against a draft and a draft is a list of orders, which is why they share a module.
"""

from __future__ import annotations

import hashlib
import inspect
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import Field

from rules.core.errors import Refused
from rules.core.model import Count, FactionId, Frozen
from rules.core.money import Currency, Purse
from rules.core.state import SETUP_TURN, View
from rules.core.wording.prose import number

V = TypeVar("V", bound=View[Any])
OrderT = TypeVar("OrderT", bound="Order")
C = TypeVar("C", bound="FieldCheck")

BLANK = re.compile(r"\{(\w+)\}")
"""A blank in an order kind's `form`."""


class Route(StrEnum):
    """The command that offers a kind of order. `/order add` takes them all."""

    ORDER = "order"
    COVERT = "covert"
    PROPOSE = "propose"
    RESPOND = "respond"
    BREAK = "break"
    MESSAGE = "message"


@dataclass(frozen=True, slots=True)
class Quote:
    """An order as it was understood, and what it will cost. A negative cost is income."""

    meaning: str
    cost: Purse = field(default_factory=dict)
    warning: str = ""
    on_credit: bool = False
    """The rules let this cost run the faction into debt."""
    forgone: bool = False
    """The cost is income that the order gives up, and no price."""


class Order(Frozen):
    """Subclasses annotate each field with a `Slot`. The docstring is the help that players read."""

    # A slot, so that it has no part in comparisons and is not passed on to an altered copy.
    __slots__ = ("_filed",)

    kind: ClassVar[str]
    """Stored with each order, so changing it takes a `RenamedOrder` step."""
    form: ClassVar[str]
    """The verb, then the blanks: `found city {name} [at {site}]`. Brackets hold a field that has a default."""
    verbs: ClassVar[tuple[str, ...]] = ()
    """Other verbs, or phrases, that mean the same."""
    extra_words: ClassVar[str] = ""
    """Words that players may add without changing the meaning."""
    example: ClassVar[str]
    route: ClassVar[Route] = Route.ORDER
    one_per: ClassVar[tuple[str, ...] | None] = None
    """A later order replaces an earlier one that agrees in these fields. `()` allows one a turn; None, any number."""
    replacement_group: ClassVar[str] = ""
    """Kinds that share a name here replace one another too, as a build and its cancellation do."""
    before_start: ClassVar[bool] = False
    """Given only while the game is being set up."""
    takes_any_plan: ClassVar[bool] = False
    """Its one blank is a plan in the player's words, so prose that is no order is offered as this kind too."""
    gives_way: ClassVar[bool] = False
    """Words that read as another kind are that kind, so that a game can gain this one and keep its players' phrases."""

    @classmethod
    def help(cls) -> str:
        return " ".join(inspect.cleandoc(cls.__doc__ or "").split())

    @classmethod
    def repeatable(cls) -> bool:
        """Whether it can mean anything in a later turn."""
        return not cls.before_start and cls.route is not Route.RESPOND

    def check(self, draft: Draft[Any]) -> Quote:
        """Say what the order means and costs, or raise `Refused`. It sees only a view, so it cannot leak."""
        raise NotImplementedError

    def add_to(self, plan: Any, quote: Quote) -> None:
        """Write the accepted order into its game's `Plan`. Only a kind that later orders depend on has to."""

    def read_from(self, filed: Filed) -> Self:
        """Notes how it is stored. Its keys come from that, so they stay put when its class changes."""
        object.__setattr__(self, "_filed", filed)
        return self

    def replaces(self, earlier: Order) -> bool:
        if self.one_per is None or (earlier.replacement_group or earlier.kind) != (self.replacement_group or self.kind):
            return False
        return all(getattr(self, name) == getattr(earlier, name) for name in self.one_per)


class Proposal(Order):
    """An order that needs another faction's consent. It is put to them at once and settled with the turn."""

    route = Route.PROPOSE
    one_per: ClassVar[tuple[str, ...] | None] = ("to",)
    subject: ClassVar[str]
    """What is proposed, such as `trade agreement`."""

    to: FactionId

    def terms(self, draft: Draft[Any], proposer: FactionId) -> Quote:
        """What accepting means and costs, from the recipient's draft; or `Refused` if it cannot accept."""
        raise NotImplementedError

    def mirror(self, proposer: FactionId) -> Proposal | None:
        """The order by which the recipient would propose the very same, which counts as consent.

        None where the roles differ, as between a buyer and a seller. A game settles a mirrored pair only once.
        """
        return None


@dataclass(frozen=True)
class Offer:
    proposer: FactionId
    proposal: Proposal

    @cached_property
    def key(self) -> str:
        """Covers the terms, so that an answer never applies to terms that were changed after it."""
        filed = Filed.of(self.proposal)
        whole = f"{self.proposer}|{filed.kind}|{filed.fields_json}"
        return hashlib.sha256(whole.encode()).hexdigest()[:16]


class Filed(Frozen):
    """An order as it is stored."""

    kind: str
    fields: dict[str, Any]
    version: Count = Field(default=0, exclude_if=lambda version: version == 0)
    """How many of its rule set's steps for orders it has had."""

    @classmethod
    def of(cls, order: Order, version: int = 0) -> Filed:
        """An order that was read from storage keeps the form that it had there. To store one, use `RuleSet.filed`."""
        stored: Filed | None = getattr(order, "_filed", None)
        return stored or cls(kind=order.kind, fields=order.model_dump(mode="json"), version=version)

    @property
    def fields_json(self) -> str:
        """Keys and dice labels are hashed from this, so its spelling never changes."""
        return json.dumps(self.fields, ensure_ascii=False, separators=(",", ":"))


class FieldCheck:
    """All that a draft needs of the `Slot` that annotates a field of an order."""

    def verify(self, value: Any, draft: Draft[Any]) -> None:
        """Refuse a value that is not on offer, as when the game has moved on since the order was given."""


@lru_cache(maxsize=1024)
def _field_checks(kind: type[Order]) -> tuple[tuple[str, FieldCheck], ...]:
    """The name and the check of each blank, in the order of the kind's form."""
    return tuple((name, slot_of(kind, name, FieldCheck)) for name in BLANK.findall(kind.form))


def slot_of(kind: type[Order], blank: str, slot_type: type[C]) -> C:
    """The slot that annotates a blank's field, or a `TypeError` that tells the game's author what is missing."""
    info = kind.model_fields.get(blank)
    if info is None:
        raise TypeError(f"The form of {kind.__name__} has the blank {{{blank}}}, which is not one of its fields.")
    for item in info.metadata:
        if isinstance(item, slot_type):
            return item
    raise TypeError(f'{kind.__name__}.{blank} needs a slot, as in `Annotated[int, Number("yards")]`.')


def is_given(order: Order, name: str) -> bool:
    """Whether the order fills that blank, rather than leave it at its default."""
    defaults = _defaults(type(order))
    return name not in defaults or getattr(order, name) != defaults[name]


@lru_cache(maxsize=1024)
def _defaults(kind: type[Order]) -> dict[str, object]:
    return {name: info.default for name, info in kind.model_fields.items() if not info.is_required()}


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
    """A faction as its orders so far leave it. A game has one subclass of this, its `Plan`.

    `Draft.projected` shows it each accepted order once, so a check need not go through the earlier orders again.
    """

    def __init__(self, view: V) -> None:
        self.view = view

    def take(self, order: Order, quote: Quote) -> None:
        """Account for the next accepted order, which may be of any kind, by having it write itself in."""
        order.add_to(self, quote)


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
        for name, check in _field_checks(type(order)):
            if is_given(order, name):
                check.verify(getattr(order, name), self)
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

    def copy(self) -> Draft[V]:
        """A draft with the same entries, on which more can be tried. No order is priced again."""
        copied = Draft(self.view, self.budget, self.offers)
        copied.entries, copied.left = list(self.entries), dict(self.left)
        return copied

    def with_orders(self, orders: Iterable[Order]) -> Draft[V]:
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
