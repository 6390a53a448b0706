"""Keeps proposals' cards true when their turn ends, is set aside by a rollback, or opens again."""

from dataclasses import dataclass

from bot.games.campaign import Campaign
from bot.games.playing.proposal_cards import show_status
from bot.games.playing.signed_orders import loaded_orders
from rules.core.history.resolve import offers_in
from rules.core.orders import Offer
from rules.core.orders.bargains import is_countered
from rules.core.orders.responses import Response


@dataclass(frozen=True, slots=True)
class _OpenProposal:
    offer: Offer
    answered: bool
    mirrored: bool
    """Its recipient proposed the very same, which counts as consent."""


def _proposals(campaign: Campaign) -> list[_OpenProposal]:
    """The proposals of the turn in hand."""
    orders = loaded_orders(campaign)
    proposals = []
    for recipient, offers in offers_in(orders).items():
        theirs = orders.get(recipient, [])
        answered = {order.offer for order in theirs if isinstance(order, Response)}
        answered |= {offer.key for offer in offers if is_countered(offer, theirs)}
        for offer in offers:
            mirrored = offer.proposal.mirror(offer.proposer) in theirs
            proposals.append(_OpenProposal(offer, answered=offer.key in answered, mirrored=mirrored))
    return proposals


def close_unanswered(campaign: Campaign) -> None:
    """Say what became of each proposal that has no answer as its turn ends."""
    human_seats = {*campaign.seating.human_factions(), *campaign.seating.unaided_factions()}
    turn = campaign.state.turn
    for one in _proposals(campaign):
        if one.answered:
            continue
        if one.offer.proposal.to not in human_seats:
            status = f"The computer answered for you in turn {turn}."
        elif one.mirrored:
            status = f"You proposed the same in turn {turn}, which counted as your answer."
        else:
            status = f"Lapsed: turn {turn} ended with no answer to it."
        show_status(campaign, one.offer.proposal.to, one.offer.key, status)


def set_all_aside(campaign: Campaign) -> None:
    """Mark every proposal's card as set aside by a rollback."""
    _mark_all(campaign, "Set aside by a rollback. If it is made again, you will get it again.")


def drop_all(campaign: Campaign) -> None:
    """Mark every proposal's card as lapsed with the game's end."""
    _mark_all(campaign, f"Lapsed: the game ended before turn {campaign.state.turn} resolved.")


def _mark_all(campaign: Campaign, status: str) -> None:
    for one in _proposals(campaign):
        show_status(campaign, one.offer.proposal.to, one.offer.key, status)


def reopen_unanswered(campaign: Campaign) -> None:
    """Give the cards of unanswered proposals their buttons back."""
    for one in _proposals(campaign):
        if not one.answered:
            show_status(campaign, one.offer.proposal.to, one.offer.key, "")
