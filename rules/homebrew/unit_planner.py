"""The units that a faction has yet to give orders to, and the ways that they would take."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.wording.prose import count, listed
from rules.homebrew.engine.relations import Relations
from rules.homebrew.engine.routes import Leg, Route, find_route, room_in, speed_of
from rules.homebrew.engine.scope import Scope
from rules.homebrew.state.board import Board
from rules.homebrew.state.provinces import Journey, Troops
from rules.homebrew.view import HomebrewView

ALL = 0
"""As a number of units: as many as there are."""
HALF = -1


@dataclass(frozen=True, slots=True)
class Detachment:
    """Units from one place, and their way."""

    troops: Troops
    route: Route
    speed: int

    @property
    def legs_this_turn(self) -> tuple[Leg, ...]:
        totals = accumulate(leg.steps for leg in self.route.legs)
        return tuple(leg for leg, total in zip(self.route.legs, totals, strict=True) if total <= self.speed)

    @property
    def turns(self) -> int:
        return ceil(sum(leg.steps for leg in self.route.legs) / self.speed)

    @property
    def ferried(self) -> dict[PlaceId, int]:
        """The room that it takes this turn, by sea."""
        return {sea: sum(self.troops.values()) for leg in self.legs_this_turn for sea in leg.ferried_over}


class UnitPlanner:
    """Keeps count of the units and ferries that a faction's orders have taken, and finds those for one more order."""

    def __init__(self, view: HomebrewView) -> None:
        self.view = view
        self.relations = Relations(view.own)
        """With the wars that its orders declare."""
        self._ordered: Counter[tuple[PlaceId, str]] = Counter()
        self._ferried: Counter[PlaceId] = Counter()

    def assign(self, detachments: Iterable[Detachment]) -> None:
        """Note that those units have their orders."""
        for detachment in detachments:
            for kind, amount in detachment.troops.items():
                self._ordered[detachment.route.origin, kind] += amount
            self._ferried.update(detachment.ferried)

    def _ready(self, board: Board, place: PlaceId) -> Troops:
        """The units in a place, less those just raised that must wait. `board` is the planned one."""
        faction = self.view.faction
        kinds = self.view.house.units
        older = self.view.own.map.troops(place, faction)
        return {
            kind: min(held, older.get(kind, 0)) if kinds[kind].waits else held
            for kind, held in board.troops(place, faction).items()
        }

    def free(self, board: Board, place: PlaceId) -> Troops:
        """The faction's units in a place that can still be given an order."""
        left = {kind: ready - self._ordered[place, kind] for kind, ready in self._ready(board, place).items()}
        return {kind: amount for kind, amount in left.items() if amount > 0}

    def room(self, board: Board, sea: PlaceId) -> int:
        """How many more units the faction's ships can ferry over a sea in this turn."""
        return room_in(board.book, self._ready(board, sea)) - self._ferried[sea]

    def chosen(self, board: Board, place: PlaceId, wanted: Troops) -> Troops:
        """The wanted units of a place, or none unless all are free. Wanting no kind is wanting everything."""
        free = self.free(board, place)
        chosen = {kind: free.get(kind, 0) if amount == ALL else amount for kind, amount in wanted.items()}
        if any(amount > free.get(kind, 0) for kind, amount in chosen.items()):
            return {}
        return {kind: amount for kind, amount in chosen.items() if amount} if wanted else free

    def with_halves_counted(self, board: Board, wanted: Troops, origin: PlaceId, destination: PlaceId = "") -> Troops:
        """The wanted units, with each half as a number.

        It is of the free units at the origin or, with none, of all that are not yet there. An odd one stays.
        """
        if HALF not in wanted.values():
            return wanted
        free: Counter[str] = Counter()
        places = [origin] if origin else board.garrisons(self.view.faction)
        for place in places:
            if place != destination:
                free.update(self.free(board, place))
        halves = {kind: free[kind] // 2 for kind, amount in wanted.items() if amount == HALF and free[kind] > 1}
        if not halves:
            raise Refused(f"That is too few to halve: {board.say(dict(free)) or 'no units'} that could go.")
        return {kind: amount for kind, amount in wanted.items() if amount != HALF} | halves

    def require_chosen(self, board: Board, place: PlaceId, wanted: Troops) -> Troops:
        if chosen := self.chosen(board, place, wanted):
            return chosen
        name = board.name(place)
        held = board.troops(place, self.view.faction)
        free = self.free(board, place)
        if not held:
            raise Refused(f"You have no units in {name}.")
        if free == held:
            raise Refused(f"You have only {board.say(held)} in {name}.")
        left = f"only {board.say(free)}" if free else "nothing"
        raise Refused(f"You have {left} left to order in {name}. The rest have orders, or are too new to move.")

    def detach(self, scope: Scope, wanted: Troops, origin: PlaceId, stops: Sequence[PlaceId]) -> list[Detachment]:
        """The units for a move, and their ways.

        With no origin they come from the nearest place that has them, or from every place if all are wanted.
        """
        board = scope.own.map
        destination = stops[-1]
        if origin:
            self.require_chosen(board, origin, wanted)
            return [self._nearest(scope, wanted, origin, stops)]
        if ALL in wanted.values():
            if set(wanted.values()) != {ALL}:
                raise Refused("To send all of one kind and some of another, say which place they start from.")
            origins = self._require_origins(board, wanted, destination)
            return [self._nearest(scope, wanted, place, stops) for place in origins]
        nearest = self._nearest(scope, wanted, "", stops)
        if wanted or self.relations.must_halt_in(board.places[destination]):
            return [nearest]
        one_unit = {next(iter(nearest.troops)): 1}
        route = nearest.route.resuming(self.view.journeys, one_unit)
        return [Detachment(one_unit, route, speed_of(scope, one_unit))]

    def marches_broken_by(self, board: Board, detachment: Detachment) -> list[Journey]:
        """The marches bound elsewhere that a detachment takes units from, since too few others are free."""
        origin = detachment.route.origin
        destination = detachment.route.legs[-1].to
        marches = [one for one in self.view.journeys if one.at == origin and one.destination != destination]
        idle = Counter(self.free(board, origin))
        for march in marches:
            idle -= Counter(march.units)
        borrowed = Counter(detachment.troops) - idle
        return [march for march in marches if borrowed & Counter(march.units)]

    def marches_that_go_on(self, scope: Scope, held: Container[PlaceId]) -> Iterator[Detachment]:
        """The earlier marches, with the units that the orders leave them. `held` are the places to be held."""
        taken: defaultdict[PlaceId, Counter[str]] = defaultdict(Counter)
        for march in (one for one in self.view.journeys if one.at not in held):
            troops = Counter(march.units) & (Counter(self.free(scope.own.map, march.at)) - taken[march.at])
            taken[march.at] += troops
            if troops:
                with suppress(Refused):
                    yield self._nearest(scope, dict(troops), march.at, [*march.via, march.destination])

    def _require_origins(self, board: Board, wanted: Troops, destination: PlaceId) -> list[PlaceId]:
        seas = board.geography.seas
        garrisoned = (place for place in board.garrisons(self.view.faction) if (place in seas) == (destination in seas))
        origins = [place for place in garrisoned if place != destination and self.chosen(board, place, wanted)]
        if not origins:
            units = board.say(wanted) or ("ships" if destination in seas else "such units")
            free = ((place, self.free(board, place)) for place in board.garrisons(self.view.faction))
            left = listed((f"{board.say(troops)} in {board.name(place)}" for place, troops in free if troops), most=4)
            raise Refused(f"No other place has {units} left to order. You have {left or 'no units'} without orders.")
        return origins

    def _nearest(self, scope: Scope, wanted: Troops, origin: PlaceId, stops: Sequence[PlaceId]) -> Detachment:
        board = scope.own.map
        needed = max(sum(wanted.values()), 1)
        *via, destination = stops

        def is_origin(place: PlaceId) -> bool:
            return place == origin if origin else place != destination and bool(self.chosen(board, place, wanted))

        def can_ferry(sea: PlaceId) -> bool:
            return self.room(board, sea) >= needed

        def route_from(may_start: Callable[[PlaceId], bool]) -> Route | None:
            return find_route(board, self.relations, stops, may_start, can_ferry, scope.work)

        # Those who already stand on the way are sent only if no others can go.
        route = route_from(lambda place: place not in via and is_origin(place))
        if route is None and via:
            route = route_from(is_origin)
        if route is None:
            self._require_origins(board, wanted, destination)
            start = f" from {board.name(origin)}" if origin else ""
            way = f" by way of {listed(map(board.name, via))}" if via else ""
            cause = f"There is no open way{start} to {board.name(destination)}{way}."
            if destination not in board.geography.seas:
                cause += " Land at peace with you is closed, and a sea takes ships with room to ferry."
            raise Refused(cause)
        troops = self.chosen(board, route.origin, wanted)
        if (speed := speed_of(scope, troops)) < 1:
            raise Refused(f"Some of {board.say(troops)} cannot move. Name those that can.")
        return Detachment(troops, route.resuming(self.view.journeys, troops), speed)

    def require_room(self, board: Board, detachments: Iterable[Detachment]) -> None:
        needed: Counter[PlaceId] = Counter()
        for detachment in detachments:
            needed.update(detachment.ferried)
        for sea, amount in needed.items():
            if amount > (room := self.room(board, sea)):
                raise Refused(
                    f"Your ships in {board.name(sea)} have room for only {count(room, 'more unit')} this turn."
                )
