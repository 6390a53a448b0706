"""Putting proposals before their recipients."""

from collections.abc import Sequence

from bot.games.campaign import Campaign
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.proposal_cards import offer_message, show_status
from bot.store.tables import Phase, Proposed
from rules.core.orders import Offer


def put_offers(campaign: Campaign, offers: Sequence[Offer], *, quietly: bool = False) -> None:
    """File each proposal under its recipient. Unless `quietly`, send it to those that somebody runs."""
    readers = campaign.seating.readers() if offers and not quietly else {}
    for offer in {offer.key: offer for offer in offers}.values():
        recipient = offer.proposal.to
        order = campaign.rules.filed(offer.proposal).model_dump()
        campaign.session.add(
            Proposed(
                turn_id=campaign.game.turn_id, recipient=recipient, key=offer.key, proposer=offer.proposer, order=order
            )
        )
        # In a held turn only a moderator can propose, or answer.
        if recipient in readers and campaign.game.phase is not Phase.HELD:
            sheet = OrderSheet.of(campaign, recipient)
            # Or the turn could resolve early, before they have had a chance to answer.
            was_ready = sheet.row.ready
            sheet.row.ready = False
            campaign.follow_up.stale_panels.add(recipient)
            ping = readers[recipient] if was_ready else []
            campaign.outbox.post_to(recipient, offer_message(campaign, offer, sheet.draft, ping))
            # After a rollback, its answer may have come back before it.
            if answer := sheet.saved_answers.get(offer.key):
                show_status(campaign, recipient, offer.key, answer)
