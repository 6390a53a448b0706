"""The answer to a menu or question that has expired, or outlived a restart."""

from bot.games.access import Visitor, query
from bot.games.playing.controls import panel_buttons
from bot.games.shared.readiness import ready_factions
from bot.messages import Message, say
from bot.store.tables import Phase
from rules.core.wording.pages import Page

EXPIRED = "That has expired, and nothing has changed. Run the command again."


@query(Visitor)
def expired_reply(visitor: Visitor) -> Message:
    """Offer a player their panel's buttons, which never expire."""
    campaign = visitor.campaign
    member = visitor.member
    if member is None or member.faction is None or campaign.game.phase is Phase.ENDED:
        return say(EXPIRED)
    buttons = panel_buttons(campaign.game.id, ready=member.faction in ready_factions(campaign))
    return Message(Page("", f"{EXPIRED.removesuffix('.')}, or carry on from here."), buttons)
