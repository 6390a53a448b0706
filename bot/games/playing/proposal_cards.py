"""What a proposal's card in its recipient's channel says, as the proposal is answered, withdrawn or left."""

from collections.abc import Sequence
from typing import Any

from bot.games import places
from bot.games.campaign import Campaign
from bot.games.shared import cards
from bot.messages import Action, Button, Message, Press
from bot.render.orders import priced
from bot.store.tables import Proposed
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Draft, Offer
from rules.core.orders.bargains import Bargain
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import indefinite

_FOR_PLAYERS = (Action.ACCEPT_OFFER, Action.DECLINE_OFFER, Action.COUNTER_OFFER)
_AT_THE_DESK = (Action.ACCEPT_AT_DESK, Action.DECLINE_AT_DESK, Action.COUNTER_AT_DESK)


def card_key(turn: int, offer_key: str) -> str:
    """The key of a proposal's card.

    It goes by the turn's number, since a turn that is rolled back keeps its proposals.
    """
    return f"proposal/{turn}/{offer_key}"


def answer_buttons(campaign: Campaign, recipient: FactionId, offer_key: str) -> list[Button]:
    game = campaign.game
    subject = f"{game.turn_id}/{offer_key}"
    accept, decline, counter = _AT_THE_DESK if campaign.seating.mailbox(recipient) == places.DESK else _FOR_PLAYERS
    buttons = [
        Button("Accept", Press(accept, game.id, subject), "success"),
        Button("Decline", Press(decline, game.id, subject), "danger"),
    ]
    if _can_be_countered(campaign, recipient, offer_key):
        buttons.append(Button("Counter", Press(counter, game.id, subject)))
    return buttons


def _can_be_countered(campaign: Campaign, recipient: FactionId, offer_key: str) -> bool:
    kinds = {kind.kind for kind in campaign.rules.order_kinds(campaign.state.house) if issubclass(kind, Bargain)}
    if not kinds:
        return False
    filed = campaign.session.row(Proposed, turn_id=campaign.game.turn_id, recipient=recipient, key=offer_key)
    return filed is not None and filed.order["kind"] in kinds


def show_status(campaign: Campaign, recipient: FactionId, offer_key: str, status: str) -> None:
    """Put a status on the card of one of this turn's proposals. With none it awaits an answer, and has its buttons."""
    seat = campaign.rows.seats().get(recipient)
    place = campaign.seating.mailbox(recipient)
    if seat and (seat.has_channel or place == places.DESK):
        buttons = [] if status else answer_buttons(campaign, recipient, offer_key)
        cards.revise(campaign, place, card_key(campaign.outline.turn, offer_key), status, buttons)


def offer_terms(offer: Offer, draft: Draft[Any]) -> str:
    """Say what accepting a proposal would mean for its recipient, and cost it."""
    try:
        quote = offer.proposal.terms(draft, offer.proposer)
    except Refused as refusal:
        return f"You cannot accept it as things stand. {refusal}"
    if quote.warning:
        return f"{priced(quote)} ⚠️ {quote.warning}"
    is_free = not quote.cost and not isinstance(offer.proposal, Bargain)
    return f"{priced(quote)} Accepting is free." if is_free else priced(quote)


def offer_message(campaign: Campaign, offer: Offer, draft: Draft[Any], ping: Sequence[int]) -> Message:
    """A proposal's card, with the buttons that answer it."""
    turn = campaign.state.turn
    title = f"{draft.view.others.get(offer.proposer, 'A stranger')} proposes {indefinite(offer.proposal.subject)}"
    note = f"Answer before turn {turn} resolves, or it lapses."
    if ping:
        note += " You are no longer ready."
    page = Page(title, "", [Section("", [Line(offer_terms(offer, draft), note=note)])])
    return Message(
        page, answer_buttons(campaign, offer.proposal.to, offer.key), ping=ping, card=card_key(turn, offer.key)
    )
