"""News that players write themselves."""

from bot.games import places
from bot.games.access import Player, action
from bot.messages import Message
from rules.core.errors import Refused
from rules.core.wording.pages import Line, Page, Section


@action(Player)
def publish_story(player: Player, story: str) -> Message:
    campaign = player.campaign
    campaign.require_running()
    if not campaign.rules.voice(player.view).in_public:
        raise Refused(f"{player.view.name} has no way to speak in public now.")
    byline = campaign.seating.public_name(campaign.rows.seats()[player.faction])
    campaign.outbox.post(places.TALK, Message(Page(f"News from {byline}", "", [Section("", [Line(quote=story)])])))
    return Message(Page("", "Your story is out."), links=[places.TALK])
