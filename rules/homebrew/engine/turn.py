"""What the steps of one turn share: its board, its factions' positions, and its count of formula work."""

from rules.core.model import FactionId
from rules.core.turns.events import Audience, everyone, only
from rules.core.turns.turn import once_a_turn
from rules.homebrew.engine.position import FactionPosition, position_of
from rules.homebrew.formulas.work import TurnWork
from rules.homebrew.state.board import Board
from rules.homebrew.state.world import HomebrewTurn


@once_a_turn
def work_of(turn: HomebrewTurn) -> TurnWork:
    """The count of all formula work in the turn."""
    return TurnWork()


@once_a_turn
def board_in(turn: HomebrewTurn) -> Board | None:
    """One board for the whole turn, through which every change to the map is made."""
    return turn.state.board()


def forget_board(turn: HomebrewTurn) -> None:
    """Have the turn make a new board, as it must after the nations have changed."""
    turn.forget(board_in)


def map_in(turn: HomebrewTurn) -> Board:
    """The turn's board, for steps that only a game with a map comes to."""
    board = board_in(turn)
    assert board is not None
    return board


def position_in(turn: HomebrewTurn, faction: FactionId) -> FactionPosition:
    """A faction's true position, on the turn's board."""
    return position_of(turn.state, faction, board_in(turn))


def witnesses(turn: HomebrewTurn, *concerned: FactionId) -> Audience:
    """Who hears of a change on the map: everyone, unless there is fog."""
    territory = turn.state.house.map
    return only(*concerned) if territory and territory.sight else everyone(*concerned)


def require_work_within_limit(turn: HomebrewTurn) -> None:
    """Refuse a turn that ran out of work, so that orders that failed for that alone are never published."""
    work_of(turn).require_within_limit()
