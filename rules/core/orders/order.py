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
from functools import lru_cache
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import Field

from rules.core.caching import cached_property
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

NAMES_TAKEN_LATER = frozenset({"add_to", "gives_way", "read_from", "replacement_group"})
"""What `Order` has gained since the first release.

An older plug-in's order may have a field of such a name, so look these up on an order's class, never on the order.
"""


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
    """One order.

    Each subclass is a kind of order, which a game lists in `RuleSet.own_orders`. Subclasses annotate each field with a
    `Slot`. The docstring is the help that players read.
    """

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

    def __init_subclass__(cls, **options: Any) -> None:
        """Keep pydantic from taking one of `NAMES_TAKEN_LATER` for the default of a kind's field of that name."""
        super().__init_subclass__(**options)
        for name in NAMES_TAKEN_LATER - vars(cls).keys():
            if name in inspect.get_annotations(cls):
                setattr(cls, name, Field())
            elif name in cls.model_fields:
                setattr(cls, name, cls.model_fields[name])

    @classmethod
    def help(cls) -> str:
        """The kind's docstring as one line, for players."""
        return " ".join(inspect.cleandoc(cls.__doc__ or "").split())

    @classmethod
    def repeatable(cls) -> bool:
        """Whether an order of this kind can mean anything in a later turn."""
        return not cls.before_start and cls.route is not Route.RESPOND

    def check(self, draft: Draft[Any]) -> Quote:
        """Say what the order means and costs, or raise `Refused`. It sees only a view, so it cannot leak."""
        raise NotImplementedError

    def add_to(self, plan: Any, quote: Quote) -> None:
        """Write the accepted order into its game's `Plan`. Only a kind that later orders depend on has to."""

    def read_from(self, filed: Filed) -> Self:
        """Note the stored form that the order was read from.

        Its keys come from that, so they stay put when its class changes.
        """
        object.__setattr__(self, "_filed", filed)
        return self

    def replaces(self, earlier: Order) -> bool:
        """Whether giving this order takes the place of that earlier one."""
        if self.one_per is None or _group_of(earlier) != _group_of(self):
            return False
        return all(getattr(self, name) == getattr(earlier, name) for name in self.one_per)


def _group_of(order: Order) -> str:
    """The name that an order shares with all that it could replace."""
    return type(order).replacement_group or order.kind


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
    """A proposal as its recipient gets it."""

    proposer: FactionId
    proposal: Proposal

    @cached_property
    def key(self) -> str:
        """The id by which it is answered.

        It covers the terms, so an answer never applies to terms that changed after it.
        """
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
        """The stored form of an order.

        An order that was read from storage keeps the form that it had there. To store one, use `RuleSet.filed`.
        """
        stored: Filed | None = getattr(order, "_filed", None)
        return stored or cls(kind=order.kind, fields=order.model_dump(mode="json"), version=version)

    @property
    def fields_json(self) -> str:
        """The fields as JSON. Keys and dice labels are hashed from this, so its spelling never changes."""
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
    """An order on a draft, with its quote or the reason that it has none."""

    order: Order
    quote: Quote | None
    problem: str = ""
    """Why there is no quote: the order is on the order sheet but would be refused."""


def _too_dear(currency: Currency, cost: Decimal | int, left: Decimal) -> Refused:
    shown = [currency.show(cost), currency.show(left)]
    if shown[0] == shown[1]:
        # Rounding would hide the shortfall.
        shown = [currency.pattern.replace("{}", number(amount)) for amount in (cost, left)]
    return Refused(f"That costs {shown[0]}, and you have {shown[1]} left.")


def _subject(order: Order) -> tuple[str, ...]:
    """What an order is about: its group and the names among its `one_per` fields.

    Any order that it replaces has the same.
    """
    values = (getattr(order, name) for name in order.one_per or ())
    return (_group_of(order), *(value for value in values if isinstance(value, str)))


class Projection(Generic[V]):
    """A faction as its orders so far leave it. Each game's `Plan` is a subclass of this.

    `Draft.projected` shows it each accepted order once, so a check need not go through the earlier orders again.
    """

    def __init__(self, view: V) -> None:
        self.view = view

    def take(self, order: Order, quote: Quote) -> None:
        """Account for the next accepted order, which may be of any kind, by having it write itself in."""
        type(order).add_to(order, self, quote)


P = TypeVar("P", bound=Projection[Any])


class Draft(Generic[V]):
    """One faction's orders for the open turn, each checked against its view and the orders before it."""

    def __init__(self, view: V, budget: Purse, offers: Sequence[Offer] = (), orders: Iterable[Order] = ()) -> None:
        self.view = view
        self.budget = budget
        """What there is to spend this turn. Its first currency is the game's money."""
        self.offers = offers
        """Proposals that others have put to this faction."""
        self.left: dict[Currency, Decimal] = {currency: Decimal(amount) for currency, amount in budget.items()}
        self.entries: list[DraftEntry] = []
        # Two caches. Each value comes with the number of entries that it has seen.
        self._projections: dict[type[Projection[V]], tuple[Any, int]] = {}
        self._accepted: dict[type[Order], tuple[list[Any], int]] = {}
        self._places: dict[tuple[str, ...], list[int]] = {}
        """The places of the first `_placed` entries, by `_subject`."""
        self._placed = 0
        self._enter(orders)

    @property
    def orders(self) -> list[Order]:
        return [entry.order for entry in self.entries]

    def earlier(self, kind: type[OrderT]) -> list[OrderT]:
        """The accepted orders of a kind, so far. A check that goes through them all should use `projected`."""
        found, seen = self._accepted.get(kind, ([], 0))
        found += [entry.order for entry in self.entries[seen:] if isinstance(entry.order, kind) and entry.quote]
        self._accepted[kind] = found, len(self.entries)
        return list(found)

    def projected(self, kind: type[P]) -> P:
        """The projection after the accepted orders so far. It is shared, so a check must not change it."""
        # It is out of the cache while it takes orders, so that one that fails midway is never used again.
        projection, seen = self._projections.pop(kind, None) or (kind(self.view), 0)
        for entry in self.entries[seen:]:
            if entry.quote:
                projection.take(entry.order, entry.quote)
        self._projections[kind] = projection, len(self.entries)
        return projection

    def quote(self, order: Order) -> Quote:
        """What the order would mean and cost if it were added now, or `Refused`."""
        is_setting_up = self.view.turn == SETUP_TURN
        if order.before_start and not is_setting_up:
            raise Refused("That order can be given only before the game starts.")
        if is_setting_up and not order.before_start:
            raise Refused("That order must wait until the game has started.")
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
        """Price the order and put it on the draft, or raise `Refused`."""
        quote = self.quote(order)
        self._append(DraftEntry(order, quote))
        return quote

    def try_add(self, order: Order) -> bool:
        """Add the order if it is accepted, and say whether it was. Computer players try orders this way."""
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
        copied.entries = list(self.entries)
        copied.left = dict(self.left)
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
        """Put orders on the draft, even those that would be refused."""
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
