"""Deleting a game. Its channels go between these two steps, so one that is cut short can be run again."""

from collections.abc import Sequence

from sqlmodel import col, delete

from bot.games.access import ModeratorOrManager, action
from bot.games.running.service import Games
from bot.games.shared.turns import advance
from bot.messages import Message, say
from bot.schedule.turn_life import TurnLife
from bot.store.tables import Game
from rules.core.wording.prose import listed


@action(ModeratorOrManager, turn_bound=False)
def begin(manager: ModeratorOrManager) -> None:
    """End the game, once its deletion is confirmed. The builder then takes its channels down."""
    game = manager.campaign.game
    manager.confirm(
        f"Delete {game.name} for good, with its history, its roles, and its channels and every message in them? "
        "This cannot be undone. To keep a copy, use `/game export` first."
    )
    advance(manager.campaign, TurnLife.end)
    game.layout_stale = False
    manager.campaign.follow_up.is_being_deleted = True


async def delete_rows(games: Games, game: Game, left_standing: Sequence[str], why: str) -> Message:
    """Delete a game from the database, and say which channels and roles are `left_standing`, and `why`."""
    await games.database.execute(delete(Game).where(col(Game.id) == game.id))
    if not left_standing:
        return say(f"{game.name} is deleted.")
    return say(f"{game.name} is deleted, but please delete {listed(left_standing)} yourself. {why}")
