"""Saving an order sheet, and passing on what has changed in its proposals and its answers to others'."""

from bot.games.campaign import Campaign
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.proposal_cards import show_status
from bot.games.playing.proposals import put_offers
from bot.messages import say
from bot.store.tables import Proposed
from rules.core.model import FactionId
from rules.core.orders import Offer


def save_order_sheet(sheet: OrderSheet) -> None:
    """Store the orders, and bring every proposal that they make or answer up to date. The faction is then not ready."""
    campaign = sheet.campaign
    old_offers = sheet.saved_offers
    old_answers = sheet.saved_answers
    sheet.write_row()
    for key in sorted(old_answers.keys() | sheet.saved_answers.keys()):
        if old_answers.get(key) != sheet.saved_answers.get(key):
            show_status(campaign, sheet.row.faction, key, sheet.saved_answers.get(key, ""))
    for key, offer in old_offers.items():
        if key not in sheet.saved_offers:
            _withdraw(campaign, offer)
    put_offers(campaign, [offer for key, offer in sheet.saved_offers.items() if key not in old_offers])


def _withdraw(campaign: Campaign, offer: Offer) -> None:
    recipient = offer.proposal.to
    if recipient in campaign.seating.readers():
        sheet = OrderSheet.of(campaign, recipient)
        proposer = sheet.draft.view.others.get(offer.proposer, "A stranger")
        campaign.outbox.post_to(recipient, say(f"{proposer} has withdrawn its {offer.proposal.subject} proposal."))
        if (place := sheet.answer_to(offer.key)) is not None:
            sheet.remove([place])
            save_order_sheet(sheet)
    show_status(campaign, recipient, offer.key, "Withdrawn.")
    if filed := campaign.session.row(Proposed, turn_id=campaign.game.turn_id, recipient=recipient, key=offer.key):
        campaign.session.remove(filed)


def withdraw_computer_orders(campaign: Campaign, faction: FactionId) -> None:
    """Take back what the computer has ordered for a faction that somebody now runs."""
    sheet = OrderSheet.of(campaign, faction)
    sheet.remove([place for place, signed in enumerate(sheet.signed_orders) if signed.author_id is None])
    save_order_sheet(sheet)
