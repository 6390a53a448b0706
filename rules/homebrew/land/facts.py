"""What formulas can ask of any place, beside its stats."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.homebrew.land.board import Board

OUT_OF_REACH = 999


@dataclass(frozen=True, slots=True)
class Fact:
    of: Callable[[Board, PlaceId, FactionId], int | str]
    """Given the faction whose formula it is."""
    is_text: bool = False
    needs_sight: bool = False
    is_fixed: bool = False
    """It is the same for every faction, all game long."""


def _distance(board: Board, place: PlaceId, faction: FactionId) -> int:
    """A faction with no land borders everything, so that it can begin anywhere."""
    if board.places[place].owner == faction:
        return 0
    if any(board.places[other].owner == faction for other in board.geography.borders[place]):
        return 1
    distances = board.distances(faction)
    return distances.get(place, OUT_OF_REACH) if distances else 1


def _from_capital(board: Board, place: PlaceId, faction: FactionId) -> int:
    capital = board.capital(faction)
    return board.geography.distances_from(capital).get(place, OUT_OF_REACH) if capital else 0


def _touched(board: Board, place: PlaceId, faction: FactionId) -> list[list[PlaceId]]:
    """The stretches of the faction's land that the place is in or beside."""
    stretches = board.stretches(faction)
    touched = (stretches[one] for one in (place, *board.geography.borders[place]) if one in stretches)
    return list({stretch[0]: stretch for stretch in touched}.values())


def _linked(board: Board, place: PlaceId, faction: FactionId) -> bool:
    capital = board.capital(faction)
    return capital is None or any(capital in stretch for stretch in _touched(board, place, faction))


def _is_coast(board: Board, place: PlaceId, faction: FactionId) -> bool:
    return place not in board.geography.seas and bool(board.geography.seas_beside(place))


FACTS = {
    "": Fact(lambda board, place, _: board.name(place), is_text=True, is_fixed=True),
    "terrain": Fact(lambda board, place, _: board.geography.terrain(place), is_text=True, is_fixed=True),
    "sea": Fact(lambda board, place, _: place in board.geography.seas, is_fixed=True),
    "coast": Fact(_is_coast, is_fixed=True),
    "mine": Fact(lambda board, place, faction: board.places[place].owner == faction),
    "since": Fact(lambda board, place, _: board.places[place].since, needs_sight=True),
    "distance": Fact(_distance),
    "from_capital": Fact(_from_capital),
    "linked": Fact(_linked),
    "stretch": Fact(lambda board, place, faction: sum(map(len, _touched(board, place, faction)))),
}
"""By what follows `place.` in a formula."""
