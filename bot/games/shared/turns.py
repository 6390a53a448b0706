"""The turn in hand: its row, and the one way to move it through its life."""

from collections.abc import Callable
from datetime import datetime
from secrets import token_hex
from typing import Concatenate, ParamSpec

from bot.games.campaign import Campaign
from bot.games.settings import settings_of
from bot.schedule.cadence import read_cadence
from bot.schedule.turn_life import TurnLife
from bot.store.tables import Game, Turn
from rules.core.dice import Secrets

P = ParamSpec("P")

_KEPT_WITH_THE_GAME = ("scheduled_at", "phase", "deadline", "paused_at", "evicted_at", "wake_at", "retry_at")
_KEPT_WITH_THE_TURN = ("opened_at", "graced", "held_until")


def read_life(game: Game, turn: Turn) -> TurnLife:
    """Read a turn's life from its rows."""
    return TurnLife(
        cadence=read_cadence(game.schedule),
        chosen_hold=settings_of(game).hold,
        **{name: getattr(game, name) for name in _KEPT_WITH_THE_GAME},
        **{name: getattr(turn, name) for name in _KEPT_WITH_THE_TURN},
    )


def write_life(life: TurnLife, game: Game, turn: Turn) -> None:
    """Store a life in its rows. Nothing else sets these columns."""
    for name in _KEPT_WITH_THE_GAME:
        setattr(game, name, getattr(life, name))
    for name in _KEPT_WITH_THE_TURN:
        setattr(turn, name, getattr(life, name))


def life_of(campaign: Campaign) -> TurnLife:
    return read_life(campaign.game, campaign.rows.turn())


def advance(
    campaign: Campaign,
    event: Callable[Concatenate[TurnLife, datetime, P], TurnLife],
    *args: P.args,
    **kwargs: P.kwargs,
) -> TurnLife:
    """Have an event, such as `TurnLife.pause`, happen to the game now."""
    game = campaign.game
    turn = campaign.rows.turn()
    life = event(read_life(game, turn), campaign.now, *args, **kwargs)
    write_life(life, game, turn)
    return life


def open_turn(campaign: Campaign, secrets: Secrets) -> Turn:
    """Add the row of the state's turn. It is unique by game, number and attempt, so a turn resolves only once."""
    game = campaign.game
    number = campaign.state.turn
    turn = Turn(
        id=campaign.database.new_id(campaign.session, Turn),
        game_id=game.id,
        number=number,
        attempt=len(campaign.rows.attempts_at(number)) + 1,
        open_secret=secrets.open,
        sealed_secret=secrets.sealed,
        opened_at=campaign.now,
    )
    campaign.session.add(turn)
    game.turn_id = turn.id
    return turn


def new_secrets() -> Secrets:
    return Secrets(open=token_hex(32), sealed=token_hex(32))


def secrets_of(turn: Turn) -> Secrets:
    return Secrets(open=turn.open_secret, sealed=turn.sealed_secret)
