"""Keeps proposals' cards true when their turn ends, is set aside by a rollback, or opens again."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.campaign import Campaign
from bot.games.cycle.turn_inputs import TurnInputs
from bot.games.playing.proposal_cards import show_status
from bot.games.playing.signed_orders import loaded_orders
from bot.games.storage.positions import Position
from rules.core.history.resolve import Orders, offers_in
from rules.core.model import FactionId
from rules.core.orders import Offer
from rules.core.orders.bargains import is_countered
from rules.core.orders.responses import Response


@dataclass(frozen=True, slots=True)
class _OpenProposal:
    offer: Offer
    answered: bool
    mirrored: bool
    """Its recipient proposed the very same, which counts as consent."""


@dataclass(frozen=True, slots=True)
class Unanswered:
    """A proposal whose turn has ended, with what its card should now say."""

    recipient: FactionId
    offer_key: str
    status: str


def _proposals(orders: Orders) -> list[_OpenProposal]:
    """The proposals among a turn's orders."""
    proposals = []
    for recipient, offers in offers_in(orders).items():
        theirs = orders.get(recipient, [])
        answered = {order.offer for order in theirs if isinstance(order, Response)}
        answered |= {offer.key for offer in offers if is_countered(offer, theirs)}
        for offer in offers:
            mirrored = offer.proposal.mirror(offer.proposer) in theirs
            proposals.append(_OpenProposal(offer, answered=offer.key in answered, mirrored=mirrored))
    return proposals


def unanswered(position: Position, inputs: TurnInputs) -> list[Unanswered]:
    """What becomes of each proposal that has no answer as its turn ends."""
    turn = position.state.turn
    out = {key for key, faction in position.state.factions.items() if not faction.active}
    human_seats = {*inputs.human_seats, *inputs.unaided}
    found = []
    for one in _proposals(position.load_orders(inputs.orders)):
        if one.answered:
            continue
        recipient = one.offer.proposal.to
        if one.offer.proposer in out:
            status = f"Lapsed: its proposer was out of the game as turn {turn} ended."
        elif recipient in out:
            status = f"Lapsed: you were out of the game as turn {turn} ended."
        elif recipient not in human_seats:
            status = f"The computer answered for you in turn {turn}."
        elif one.mirrored:
            status = f"You proposed the same in turn {turn}, which counted as your answer."
        else:
            status = f"Lapsed: turn {turn} ended with no answer to it."
        found.append(Unanswered(recipient, one.offer.key, status))
    return found


def close_unanswered(campaign: Campaign, proposals: Sequence[Unanswered]) -> None:
    """Say on each proposal's card what became of it."""
    for one in proposals:
        show_status(campaign, one.recipient, one.offer_key, one.status)


def set_all_aside(campaign: Campaign) -> None:
    """Mark every proposal's card as set aside by a rollback."""
    _mark_all(campaign, "Set aside by a rollback. If it is made again, you will get it again.")


def drop_all(campaign: Campaign) -> None:
    """Mark every proposal's card as lapsed with the game's end."""
    _mark_all(campaign, f"Lapsed: the game ended before turn {campaign.state.turn} resolved.")


def _mark_all(campaign: Campaign, status: str) -> None:
    for one in _proposals(loaded_orders(campaign)):
        show_status(campaign, one.offer.proposal.to, one.offer.key, status)


def reopen_unanswered(campaign: Campaign) -> None:
    """Give the cards of unanswered proposals their buttons back."""
    for one in _proposals(loaded_orders(campaign)):
        if not one.answered:
            show_status(campaign, one.offer.proposal.to, one.offer.key, "")
