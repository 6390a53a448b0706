"""The orders that answer a proposal. Every game has them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from rules.core.orders.order import Draft, Offer, Order, Proposal, Quote, Route
from rules.core.orders.slots import Match, Name, Typed


def offer_names(draft: Draft[Any]) -> dict[str, str]:
    """What each proposal to this faction is called, by its key."""
    others = draft.view.others
    return {one.key: f"{others[one.proposer]} {one.proposal.subject}" for one in draft.offers if one.proposer in others}


@dataclass(frozen=True, eq=False)
class ProposalName(Name):
    """The name of a proposal: `Corvane truce`, which players also write as `truce with Corvane`."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        others = typed.draft.view.others
        synonyms = {
            offer.key: tuple(f"{offer.proposal.subject} {word} {others[offer.proposer]}" for word in ("with", "from"))
            for offer in typed.draft.offers
            if offer.proposer in others
        }
        return Name(self.noun, self.options, synonyms).read(typed, at)


class Response(Order):
    route = Route.RESPOND
    extra_words = "proposal offer from"

    offer: Annotated[str, ProposalName("proposal", offer_names)]

    def replaces(self, earlier: Order) -> bool:
        return isinstance(earlier, Response) and earlier.offer == self.offer

    def answers(self, draft: Draft[Any]) -> Offer:
        """The offer that this order answers."""
        return next(offer for offer in draft.offers if offer.key == self.offer)


class Accept(Response):
    """Agree to a proposal. It is settled when the turn resolves."""

    kind = "accept"
    form = "accept {offer}"
    verbs = ("agree",)
    example = "accept Corvane trade agreement"
    one_per = ("offer",)

    def check(self, draft: Draft[Any]) -> Quote:
        offer = self.answers(draft)
        return offer.proposal.terms(draft, offer.proposer)


class Decline(Response):
    """Turn a proposal down."""

    kind = "decline"
    form = "decline {offer}"
    verbs = ("reject", "refuse")
    example = "decline Corvane trade agreement"
    one_per = ("offer",)

    def check(self, draft: Draft[Any]) -> Quote:
        offer = self.answers(draft)
        return Quote(f"Decline the {offer.proposal.subject} that {draft.view.others[offer.proposer]} proposes.")


def answer_offers(draft: Draft[Any], welcomes: Callable[[Offer], bool], kind: type[Proposal] = Proposal) -> None:
    """Accept each offer of a kind that is welcome and can be accepted, and decline the rest.

    It is for computer players.
    """
    for offer in draft.offers:
        if not isinstance(offer.proposal, kind):
            continue
        if welcomes(offer) and draft.try_add(Accept(offer=offer.key)):
            continue
        draft.try_add(Decline(offer=offer.key))
