"""Finding the way for a force, over land, over sea, or ferried from coast to coast."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import pairwise

from rules.core.maps.atlas import PlaceId
from rules.homebrew.engine.relations import Relations
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.work import Work
from rules.homebrew.house.book import RuleBook
from rules.homebrew.state.board import Board
from rules.homebrew.state.provinces import Journey, Troops

# What it costs to enter a place. A way round an enemy is worth one more border, and land is preferred to a ferry.
_OPEN = 10
_HOSTILE = 25
_FERRIED = 3
_PLACES_A_STEP = 4


@dataclass(frozen=True, slots=True)
class Leg:
    """One border crossed, or one voyage of a ferried force."""

    to: PlaceId
    ferried_over: tuple[PlaceId, ...] = ()
    steps: int = 1
    """How much of a force's speed it takes."""
    is_waypoint: bool = False
    """The order said to go by way of that place."""


@dataclass(frozen=True, slots=True)
class Route:
    """A force's way from one place to another."""

    origin: PlaceId
    legs: tuple[Leg, ...]

    def resuming(self, journeys: Iterable[Journey], troops: Troops) -> "Route":
        """The route less the steps that those units have already taken toward its first place, under any orders."""
        for journey in journeys:
            is_the_same_way = (journey.at, journey.entering) == (self.origin, self.legs[0].to)
            if is_the_same_way and Counter(troops) <= Counter(journey.units):
                first = replace(self.legs[0], steps=min(self.legs[0].steps, journey.steps_left))
                return Route(self.origin, (first, *self.legs[1:]))
        return self


def room_in(book: RuleBook, ships: Troops) -> int:
    """How many land units those ships ferry in a turn."""
    return sum(book.units[kind].carries * amount for kind, amount in ships.items())


def speed_of(scope: Scope, troops: Troops) -> int:
    """The speed of a force, which is that of its slowest unit."""
    return min(int(scope.number(scope.book.units[kind].speed)) for kind in troops)


def only_from(origin: PlaceId) -> Callable[[PlaceId], bool]:
    """The `is_origin` of a route that must start in that place."""
    return lambda place: place == origin


def find_route(
    board: Board,
    relations: Relations,
    stops: Sequence[PlaceId],
    is_origin: Callable[[PlaceId], bool],
    can_ferry: Callable[[PlaceId], bool],
    work: Work,
) -> Route | None:
    """The best route through the stops, from the origin that is nearest to the first. The last is the destination."""
    if len(stops) > 1 and is_origin(stops[0]):
        is_origin = only_from(stops[0])
        stops = stops[1:]
    route = _direct_route(board, relations, stops[0], is_origin, can_ferry, work)
    for start, end in pairwise(stops):
        if route is None:
            return None
        onward = _direct_route(board, relations, end, only_from(start), can_ferry, work)
        if onward is None:
            return None
        route = Route(route.origin, (*route.legs[:-1], replace(route.legs[-1], is_waypoint=True), *onward.legs))
    return route


def _direct_route(
    board: Board,
    relations: Relations,
    destination: PlaceId,
    is_origin: Callable[[PlaceId], bool],
    can_ferry: Callable[[PlaceId], bool],
    work: Work,
) -> Route | None:
    """The best route to one place. The search starts at the destination, so a short way costs little on any map."""
    seas = board.geography.seas
    at_sea = destination in board.geography.seas
    onward: dict[PlaceId, PlaceId] = {}
    waiting = [(0, int(destination), destination, destination)]
    origin = None
    while waiting:
        cost, _, place, next_place = heappop(waiting)
        if place in onward:
            continue
        onward[place] = next_place
        province = board.places[place]
        is_ferry = place in seas and not at_sea
        if place != destination and not is_ferry and is_origin(place):
            origin = place
            break
        if not relations.may_enter(province) or (is_ferry and (not can_ferry(place) or relations.enemies_in(province))):
            continue
        toll = _HOSTILE if relations.must_halt_in(province) else _OPEN
        toll += _OPEN * (_steps_into(board, place) - 1)
        beside = board.geography.seas_beside(place) if at_sea else board.geography.borders[place]
        for other in beside:
            if other not in onward:
                heappush(waiting, (cost + (_FERRIED if is_ferry else toll), int(other), other, place))
    work.spend(len(onward) // _PLACES_A_STEP)
    return None if origin is None else Route(origin, tuple(_legs(board, origin, onward, at_sea)))


def _steps_into(board: Board, place: PlaceId) -> int:
    assert board.book.map is not None
    return board.book.map.steps_into(board.geography.terrain(place))


def _legs(board: Board, place: PlaceId, onward: Mapping[PlaceId, PlaceId], at_sea: bool) -> Iterator[Leg]:
    crossed: list[PlaceId] = []
    while onward[place] != place:
        place = onward[place]
        if place in board.geography.seas and not at_sea:
            crossed.append(place)
        else:
            yield Leg(place, tuple(crossed), _steps_into(board, place))
            crossed = []
