"""Cards: posted messages that stay true. A revision is queued like any message, so it is ordered and never lost."""

from collections.abc import Sequence

from bot.games.access import Visitor
from bot.games.campaign import Campaign
from bot.messages import Button
from bot.render.parts import card_revision
from bot.store.tables import Card


def revise(
    campaign: Campaign, place: str, key: str, status: str, buttons: Sequence[Button] = (), *, quote: str = ""
) -> None:
    """Put a status line above each message that was posted there as that card, and give it these buttons."""
    campaign.outbox.post_parts(place, [card_revision(key, status, buttons, quote)])


def adopt(visitor: Visitor, key: str) -> None:
    """Note that the message whose button was pressed is that card. The first release kept no such note."""
    caller = visitor.caller
    if caller.message_id and caller.channel_id:
        card = Card(
            game_id=visitor.campaign.game.id, key=key, message_id=caller.message_id, channel_id=caller.channel_id
        )
        visitor.campaign.session.merge(card)
