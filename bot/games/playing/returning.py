"""A player who takes their seat back from the computer."""

from bot.games import places
from bot.games.campaign import Campaign
from bot.games.playing.saving import withdraw_computer_orders
from bot.messages import say
from bot.store.tables import Member, Phase
from bot.text import PersonName, RichText


def welcome_back(campaign: Campaign, member: Member) -> None:
    """Take a seat back from the computer, for the whole team, if this player was away."""
    if not member.away or member.faction is None:
        return
    for teammate in campaign.rows.members():
        if teammate.faction == member.faction:
            teammate.away = False
    if campaign.game.phase is Phase.OPEN:
        withdraw_computer_orders(campaign, member.faction)
    name = campaign.seating.public_name(campaign.rows.seats()[member.faction])
    campaign.outbox.post(
        places.TALK, say(RichText("{} is back, and plays {} again.", PersonName(member.user_id, member.name), name))
    )
