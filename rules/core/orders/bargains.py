"""Proposals whose terms the players write, and which the other side can counter. `/diplomacy deal` is their form."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from rules.core.model import FactionId
from rules.core.orders.order import Draft, Offer, Order, Proposal


@dataclass(frozen=True, slots=True)
class TypedTerms:
    """A bargain's terms, as one side would type them."""

    gives: str = ""
    gets: str = ""
    clauses: str = ""
    secret: bool = False


class Bargain(Proposal):
    """A proposal whose terms the players write."""

    is_counter: ClassVar[bool] = False
    """It answers the bargain that its recipient has proposed, so that only one of the two is signed."""

    @classmethod
    def from_typed(cls, to: FactionId, typed: TypedTerms, draft: Draft[Any]) -> Self:
        """The bargain with those terms, or `Refused` if they cannot be read."""
        raise NotImplementedError

    def typed_by_recipient(self, draft: Draft[Any]) -> TypedTerms:
        """The same terms from the other side, for a counter to start from."""
        raise NotImplementedError


def is_countered(offer: Offer, orders: Iterable[Order]) -> bool:
    """Whether the offer's recipient, whose orders those are, has answered it with terms of its own."""
    counters = (order for order in orders if isinstance(order, Bargain) and order.is_counter)
    return isinstance(offer.proposal, Bargain) and any(counter.to == offer.proposer for counter in counters)
