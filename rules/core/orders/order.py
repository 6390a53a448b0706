"""An order kind is declared once, as a typed model. Its text form, help and autocomplete all come from that."""

from __future__ import annotations

import hashlib
import inspect
import json
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import Field

from rules.core.model import Count, FactionId, Frozen
from rules.core.money import Purse

if TYPE_CHECKING:
    from rules.core.orders.draft import Draft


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
