"""Works out what a formula asks about a place, such as `place.distance`."""

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.homebrew.house.facts import PlaceFact
from rules.homebrew.state.board import Board

OUT_OF_REACH = 999


def place_fact(board: Board, place: PlaceId, faction: FactionId, fact: PlaceFact) -> int | str:
    """The fact's value in a formula of that faction's."""
    geography = board.geography
    match fact:
        case PlaceFact.NAME:
            return board.name(place)
        case PlaceFact.TERRAIN:
            return geography.terrain(place)
        case PlaceFact.SEA:
            return place in geography.seas
        case PlaceFact.COAST:
            return place not in geography.seas and bool(geography.seas_beside(place))
        case PlaceFact.MINE:
            return board.places[place].owner == faction
        case PlaceFact.SINCE:
            return board.places[place].since
        case PlaceFact.DISTANCE:
            return _distance(board, place, faction)
        case PlaceFact.FROM_CAPITAL:
            return _from_capital(board, place, faction)
        case PlaceFact.LINKED:
            return _linked(board, place, faction)
        case PlaceFact.STRETCH:
            return sum(map(len, _touched(board, place, faction)))


def _distance(board: Board, place: PlaceId, faction: FactionId) -> int:
    """Borders from the faction's land to the place.

    A faction with no land borders everything, so that it can begin anywhere.
    """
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
