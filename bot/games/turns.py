"""The turn in hand: its row, and the one way to move it through its life."""

from collections.abc import Callable
from datetime import datetime
from typing import Concatenate, ParamSpec

from bot.games.campaign import Campaign
from bot.games.settings import settings_of
from bot.render.markup import Markup, markup, moment
from bot.schedule.cadence import read_cadence
from bot.schedule.turn_life import TurnLife
from bot.store.tables import Game, OrderSheetRow, Phase, Turn
from rules.core.dice import Secrets
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.state import SETUP_TURN

P = ParamSpec("P")

_KEPT_WITH_THE_GAME = ("scheduled_at", "phase", "deadline", "paused_at", "evicted_at", "wake_at", "retry_at")
_KEPT_WITH_THE_TURN = ("opened_at", "graced", "held_until")


def read_life(game: Game, turn: Turn) -> TurnLife:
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
    return read_life(campaign.game, campaign.turn())


def advance(
    campaign: Campaign,
    event: Callable[Concatenate[TurnLife, datetime, P], TurnLife],
    *args: P.args,
    **kwargs: P.kwargs,
) -> TurnLife:
    """Have an event, such as `TurnLife.pause`, happen to the game now."""
    game = campaign.game
    turn = campaign.turn()
    life = event(read_life(game, turn), campaign.now, *args, **kwargs)
    write_life(life, game, turn)
    return life


def open_turn(campaign: Campaign, secrets: Secrets) -> Turn:
    """Add the row of the state's turn. It is unique by game, number and attempt, so a turn resolves only once."""
    game = campaign.game
    number = campaign.state.turn
    turn = Turn(
        id=campaign.new_id(Turn),
        game_id=game.id,
        number=number,
        attempt=len(campaign.session.rows(Turn, game_id=game.id, number=number)) + 1,
        open_secret=secrets.open,
        sealed_secret=secrets.sealed,
        opened_at=campaign.now,
    )
    campaign.session.add(turn)
    game.turn_id = turn.id
    return turn


def require_open(campaign: Campaign) -> None:
    campaign.require_running()
    if campaign.game.phase not in (Phase.LOBBY, Phase.OPEN):
        if campaign.state.turn == SETUP_TURN:
            raise Refused("The game is only just starting, so nothing has changed. I will call you when turn 1 opens.")
        raise Refused(
            f"Orders for turn {campaign.state.turn} are closed, so nothing has changed. "
            "I will call you when the next turn opens. If it cannot wait, use `/pm`."
        )


def sheets_of(campaign: Campaign) -> dict[FactionId, OrderSheetRow]:
    return {row.faction: row for row in campaign.session.rows(OrderSheetRow, turn_id=campaign.game.turn_id)}


def latest_attempt(campaign: Campaign, number: int) -> Turn | None:
    """The row of that turn, if it has ever been opened."""
    attempts = campaign.session.rows(Turn, game_id=campaign.game.id, number=number)
    return max(attempts, key=lambda turn: turn.attempt, default=None)


def sheet_in_turn(campaign: Campaign, faction: FactionId, number: int) -> OrderSheetRow | None:
    """A faction's sheet in the latest attempt at a turn."""
    turn = latest_attempt(campaign, number)
    return campaign.session.row(OrderSheetRow, turn_id=turn.id, faction=faction) if turn else None


def human_factions(campaign: Campaign) -> list[FactionId]:
    """The seats whose orders for this turn are up to people."""
    fixed = campaign.turn().human_seats
    return sorted(campaign.teams()) if fixed is None else fixed


def ready_factions(campaign: Campaign) -> set[FactionId]:
    return {faction for faction, sheet in sheets_of(campaign).items() if sheet.ready}


def everyone_is_ready(campaign: Campaign) -> bool:
    """Whether the seats that have players are all ready, there being at least one."""
    teams = campaign.teams()
    return bool(teams) and teams.keys() <= ready_factions(campaign)


def lock_if_all_ready(campaign: Campaign) -> bool:
    """Close the open turn early if the game allows that and nobody is awaited. Returns whether it did."""
    game = campaign.game
    if game.phase is not Phase.OPEN or not settings_of(game).early or not everyone_is_ready(campaign):
        return False
    return advance(campaign, TurnLife.all_ready).phase is Phase.LOCKED


def deadline_line(campaign: Campaign) -> str:
    """Where the turn stands, in a sentence or two for players."""
    game = campaign.game
    if game.phase is Phase.OPEN:
        paused = "The game is paused. Orders are still taken, and a deadline will be set when it resumes."
        return paused if game.paused_at else due_line(game.deadline)
    if game.phase is Phase.HELD:
        held = f"Orders are closed, and turn {campaign.state.turn} is with the moderator."
        until = campaign.turn().held_until
        if game.paused_at or until is None:
            return f"The game is paused. {held}"
        return markup("{} The results should be out by {}.", held, moment(until))
    return {
        Phase.LOBBY: "The game has not started.",
        Phase.LOCKED: "Orders are closed.",
        Phase.ENDED: "The game has ended.",
    }[game.phase]


def due_line(deadline: datetime | None) -> Markup:
    if deadline is None:
        return Markup("There is no deadline for now. Use `/ready` when you have finished.")
    return markup("Orders are due {}.", moment(deadline))
