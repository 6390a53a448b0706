"""Making up for a time when nobody could reach the bot, because it was down or cut off from Discord."""

import logging
from collections.abc import Mapping
from datetime import datetime

from sqlmodel import col, select

from bot.games import places
from bot.games.campaign import Campaign
from bot.games.cycle.review import hold_ends
from bot.games.running.service import Games
from bot.games.shared.deadline_text import due_line
from bot.games.shared.readiness import ready_factions
from bot.games.shared.turns import advance, life_of
from bot.messages import Message, say
from bot.schedule.turn_life import TurnLife
from bot.store.database import is_storage_failure
from bot.store.tables import Game, Phase
from bot.text import RichText
from rules.core.wording.pages import Page

_log = logging.getLogger(__name__)


async def make_up_for_downtime(games: Games, cut_off: Mapping[int, datetime] | None = None) -> None:
    """Give windows to the games of the servers that were `cut_off`, each since its moment; by default, to all games.

    After a restart, an alarm that went unanswered is the only evidence of how long the bot was down.
    """
    now = games.clock()
    waiting = select(Game.id, Game.guild_id, Game.wake_at).where(
        games.shards.own_games, col(Game.phase).in_([Phase.OPEN, Phase.HELD])
    )
    rows = await games.database.read(lambda session: session.exec(waiting).all())
    for game_id, guild_id, wake_at in rows:
        if wake_at is None or (cut_off is not None and guild_id not in cut_off):
            continue
        since = wake_at if cut_off is None else min(wake_at, cut_off[guild_id])
        # This only spares loading games that cannot have lost anything: no deadline comes before its alarm.
        if wake_at - now <= now - since:
            try:
                await games.change(game_id, open_window, since)
            except Exception as error:
                if is_storage_failure(error):
                    raise
                _log.exception("Game %s could not be given its window after downtime.", game_id)


def open_window(campaign: Campaign, cut_off_at: datetime) -> None:
    """Give back the end of a turn or a hold that the outage cost, and say so."""
    before = life_of(campaign)
    teams = campaign.seating.teams()
    unready = teams.keys() - ready_factions(campaign)
    if before.phase is Phase.OPEN and not unready:
        return
    life = advance(campaign, TurnLife.recover, cut_off_at)
    if life == before:
        return
    number = campaign.state.turn
    if life.held_until is not None:
        news = RichText(
            "I was offline as the hold on turn {} ran out. {}", number, hold_ends(campaign, life.held_until)
        )
        campaign.outbox.post(places.DESK, say(news))
        return
    text = "I was offline as turn {} fell due. Every order is kept, and there is time for more. {}"
    news = RichText(text, number, due_line(life.deadline))
    campaign.outbox.post(places.ANNOUNCEMENTS, say(news))
    for faction in unready:
        campaign.outbox.post_to(faction, Message(Page("", news), ping=[member.user_id for member in teams[faction]]))
