"""Games whose server has removed the bot. They wait in case that was a mistake, and are then deleted."""

from collections.abc import Collection
from datetime import timedelta

from sqlmodel import col, delete, select

from bot.games import places
from bot.games.campaign import Campaign
from bot.games.cycle.downtime import open_window
from bot.games.running.service import Games, chore
from bot.games.shared.turns import advance
from bot.messages import say
from bot.schedule.turn_life import TurnLife
from bot.store.tables import Game

KEPT_FOR = timedelta(days=30)


async def note_servers(games: Games, guild_ids: Collection[int]) -> None:
    """Note that the bot is now in those servers, and in no others of this process's shards."""
    ours = select(Game.id, Game.guild_id, Game.evicted_at).where(games.shards.own_games)
    for game_id, guild_id, evicted_at in await games.database.read(lambda session: session.exec(ours).all()):
        is_present = guild_id in guild_ids
        was_present = evicted_at is None
        if is_present != was_present:
            await _note_server(games, game_id, present=is_present)


@chore
def _note_server(campaign: Campaign, *, present: bool) -> None:
    evicted_at = campaign.game.evicted_at
    advance(campaign, TurnLife.readmit if present else TurnLife.evict)
    if present and evicted_at:
        open_window(campaign, evicted_at)
        campaign.outbox.post(places.DESK, say("I am back in this server. `/game repair` checks that all is well."))


async def purge(games: Games) -> None:
    """Delete the games whose server removed the bot too long ago."""
    await games.database.execute(
        delete(Game).where(games.shards.own_games, col(Game.evicted_at) < games.clock() - KEPT_FOR)
    )
