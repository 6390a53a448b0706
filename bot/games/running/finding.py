"""Which game a command is for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from sqlalchemy import bindparam
from sqlmodel import and_, col, select
from sqlmodel.sql.expression import Select

from bot.games.access import Caller
from bot.store.tables import DiscordPlace, Game, Member, Phase, Turn
from bot.store.transactions import Transaction
from rules.core.errors import Refused


class NoGame(Refused):
    """The caller is nowhere near a game."""


@dataclass(frozen=True, slots=True)
class NearbyGame:
    id: int
    name: str
    turn: int


class WhichGame(Refused):
    """The caller is near several games, and must choose."""

    def __init__(self, games: Sequence[NearbyGame]) -> None:
        super().__init__("Which game is that for?")
        self.games = games


def get_game(session: Transaction, game_id: int) -> Game:
    game = session.row(Game, id=game_id)
    if game is None:
        raise NoGame("That game no longer exists.")
    return game


@cache
def _searches(*, in_server: bool, by_id: bool) -> tuple[Select[Game, Member], Select[Game, Member]]:
    """Build the queries for the games within a caller's reach, and for the one that they name.

    Building these costs more than a run.
    """
    is_caller = and_(col(Member.game_id) == Game.id, col(Member.user_id) == bindparam("user"))
    within_reach = Game.guild_id == bindparam("guild") if in_server else col(Member.user_id).is_not(None)
    games = select(Game, Member).outerjoin(Member, is_caller).where(within_reach)
    if by_id:
        return games, games.where(Game.id == bindparam("game"))
    with_places = games.join(DiscordPlace, col(DiscordPlace.game_id) == Game.id)
    return games, with_places.where(DiscordPlace.discord_id == bindparam("channel"))


def find_game(session: Transaction, caller: Caller) -> tuple[Game, Member | None]:
    """Find a caller's game and their place in it.

    It is the button's or the channel's; else their only game; else the server's only game.
    """
    games, named = _searches(in_server=caller.guild_id is not None, by_id=caller.game_id is not None)
    ids = {"user": caller.person.id, "guild": caller.guild_id, "game": caller.game_id, "channel": caller.channel_id}
    if found := session.exec(named, params=ids).first():
        return found[0], found[1]
    if caller.game_id is not None:
        raise NoGame("That game no longer exists.")
    nearby: list[tuple[Game, Member | None]] = [(game, member) for game, member in session.exec(games, params=ids)]
    running = [(game, member) for game, member in nearby if game.phase is not Phase.ENDED] or nearby
    candidates = [(game, member) for game, member in running if member is not None] or running
    if len(candidates) > 1:
        in_hand = select(Turn.game_id, Turn.number).where(col(Turn.id).in_([game.turn_id for game, _ in candidates]))
        turns = dict(session.exec(in_hand).all())
        raise WhichGame([NearbyGame(game.id, game.name, turns[game.id]) for game, _ in candidates])
    if not candidates:
        raise NoGame(
            "You are not in any game. Take a seat with `/game join` in the game's server."
            if caller.guild_id is None
            else "There is no game in this server yet. Someone with Manage Server can start one with `/game create`."
        )
    return candidates[0]
