"""Where a computer player's units are needed, and where it sends them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil

from rules.core.arithmetic import float_sum
from rules.core.caching import cached_property
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.homebrew.engine.routes import room_in
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.strength import strength_of
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.plan import Plan, preview_scope
from rules.homebrew.state.board import Board
from rules.homebrew.state.provinces import Troops
from rules.homebrew.unit_planner import UnitPlanner
from rules.homebrew.view import HomebrewDraft

Movement = tuple[Troops, PlaceId, PlaceId]
"""Units, from where, and to where."""

_ODDS_TO_ATTACK = 1.4
_FAR = 10**6
_PLACES_A_SHIP = 8


@dataclass
class MilitarySituation:
    """A faction's neighbourhood, as its orders so far leave it."""

    draft: HomebrewDraft
    _enemy_strengths: dict[tuple[PlaceId, bool], float] = field(default_factory=dict)

    @cached_property
    def scope(self) -> Scope:
        return preview_scope(self.draft)

    @property
    def planner(self) -> UnitPlanner:
        return self.draft.projected(Plan).unit_planner

    @property
    def _board(self) -> Board:
        return self.scope.own.map

    @property
    def _faction(self) -> FactionId:
        return self.scope.own.faction

    def _strength(self, place: PlaceId, troops: Troops, *, attacking: bool = True) -> float:
        """The strength of any units, by its own formulas, since it cannot see all that others' rest on."""
        try:
            return float(strength_of(self.scope, place, troops, attacking=attacking))
        except FormulaError:
            return sum(troops.values())

    def _enemies_in(self, place: PlaceId, *, attacking: bool = False) -> float:
        if (place, attacking) not in self._enemy_strengths:
            province = self._board.places[place]
            forces = (province.units[enemy] for enemy in self.planner.relations.enemies_in(province))
            strengths = (self._strength(place, troops, attacking=attacking) for troops in forces)
            self._enemy_strengths[place, attacking] = float_sum(strengths)
        return self._enemy_strengths[place, attacking]

    def _rivals_in(self, place: PlaceId) -> float:
        """The strength of all others there, at war or not."""
        units = self._board.places[place].units
        return float_sum(self._strength(place, troops) for faction, troops in units.items() if faction != self._faction)

    def _threat_to(self, place: PlaceId, but_from: PlaceId = "") -> float:
        beside = self._board.geography.land_beside(place)
        return float_sum(self._enemies_in(other, attacking=True) for other in beside if other != but_from)

    def _is_target(self, place: PlaceId) -> bool:
        relations = self.planner.relations
        province = self._board.places[place]
        return relations.can_take(self._board, place) or (
            province.owner == self._faction and bool(relations.enemies_in(province))
        )

    def _is_foreign(self, place: PlaceId) -> bool:
        return self._board.places[place].owner not in (None, self._faction)

    @cached_property
    def _fronts(self) -> list[PlaceId]:
        """Its places that face an enemy or free land; or else those that face such a coast, or any neighbour."""
        geography = self._board.geography
        owned = self._board.owned(self._faction)
        overseas = {
            port
            for sea in self.useful_seas()
            if self.planner.room(self._board, sea)
            for port in geography.land_beside(sea)
        }
        return (
            [place for place in owned if any(map(self._is_target, geography.land_beside(place)))]
            or [place for place in owned if place in overseas]
            or [place for place in owned if any(map(self._is_foreign, geography.land_beside(place)))]
        )

    @cached_property
    def _to_front(self) -> dict[PlaceId, int]:
        board = self._board
        return board.geography.distances(self._fronts, through=lambda place: board.places[place].owner == self._faction)

    def distance_to_front(self, place: PlaceId) -> int:
        return self._to_front.get(place, _FAR)

    def useful_seas(self) -> list[PlaceId]:
        """The seas off its coast that lead to land which it could take, and cannot walk to."""
        geography = self._board.geography
        owned = self._board.owned(self._faction)
        near = geography.distances(owned, within=1)
        prizes = {
            sea: sum(self._is_target(place) and place not in near for place in geography.land_beside(sea))
            for sea in near
            if sea in geography.seas
        }
        return sorted((sea for sea in prizes if prizes[sea]), key=lambda sea: prizes[sea], reverse=True)

    def need(self, board: Board, *, at_sea: bool) -> float:
        """How much it wants another unit, beside its other spending. `board` has those raised so far."""
        kinds = board.book.units
        places = len(board.owned(self._faction))
        held = sum(amount for kind, amount in board.all_troops(self._faction).items() if kinds[kind].sea == at_sea)
        if at_sea:
            return 0.5 if held <= places // _PLACES_A_SHIP else 0
        if any(self._threat_to(place) for place in self._fronts):
            return 4
        return 2 if held < places else 0.5

    def moves(self, claimed: set[PlaceId]) -> Iterator[Movement]:
        """Its moves for the turn. Each is to be ordered before the next is asked for, since it uses up units."""
        garrisons = self._board.garrisons(self._faction)
        seas = self._board.geography.seas
        garrisoned = [place for place in garrisons if place not in seas]
        sources = defaultdict(list)
        for place in garrisoned:
            for target in self._within_a_step(place):
                if self._is_target(target) and target not in claimed and not self._is_holding(target):
                    sources[target].append(place)
        for target in sorted(
            sources, key=lambda one: (self._enemies_in(one), not self._board.places[one].capital, int(one))
        ):
            yield from self._attack(target, sources[target])
        for place in garrisons:
            yield from self._sail(place) if place in seas else self._reinforce(place)

    def _is_holding(self, place: PlaceId) -> bool:
        return bool(self._board.troops(place, self._faction)) and len(self._board.places[place].units) == 1

    def _within_a_step(self, place: PlaceId) -> Iterable[PlaceId]:
        board = self._board
        geography = self._board.geography
        ferries = geography.distances(
            [place], through=lambda sea: sea in geography.seas and self.planner.room(board, sea) > 0
        )
        return dict.fromkeys(other for one in ferries for other in geography.land_beside(one) if other != place)

    def _spare(self, place: PlaceId, target: PlaceId) -> Troops:
        """The free units beyond those that must stay against its other enemies, and that can be ferried if need be."""
        board = self._board
        free = self._free(place)
        strength = self._strength(place, free, attacking=False)
        threat = self._threat_to(place, but_from=target)
        most = sum(free.values())
        if threat and board.places[place].owner == self._faction:
            most = int(most * max(1 - threat / _ODDS_TO_ATTACK / strength, 0)) if strength else 0
        if target not in board.geography.borders[place]:
            most = min(
                most, max((self.planner.room(board, sea) for sea in board.geography.seas_beside(target)), default=0)
            )
        return _first(free, most)

    def _free(self, place: PlaceId) -> Troops:
        return self.planner.free(self._board, place)

    def _attack(self, target: PlaceId, sources: Sequence[PlaceId]) -> Iterator[Movement]:
        """Moves against a place: only at good odds, and with enough to keep it afterwards if it has that many."""
        spares = {place: spare for place in sources if (spare := self._spare(place, target))}
        strengths = {place: self._strength(target, spare) for place, spare in spares.items()}
        needed = _ODDS_TO_ATTACK * self._enemies_in(target)
        if not spares or float_sum(strengths.values()) < needed:
            return
        wanted = max(needed, self._threat_to(target), 3 * self._rivals_in(target), 0.01)
        for place in sorted(spares, key=lambda one: strengths[one], reverse=True):
            if wanted <= 0 or not strengths[place]:
                return
            held = sum(spares[place].values())
            yield _first(spares[place], ceil(held * min(wanted / strengths[place], 1))), place, target
            wanted -= strengths[place]

    def _reinforce(self, place: PlaceId) -> Iterator[Movement]:
        """A move toward the front, or along it toward the place that is worst outnumbered."""
        board = self._board
        free = self._free(place)
        if not free or self._threat_to(place) or self._is_target(place):
            return
        own = [other for other in board.geography.land_beside(place) if board.places[other].owner == self._faction]
        threatened = max(own, key=self._threat_to, default=None)
        nearer = min(own, key=self.distance_to_front, default=None)
        if threatened and self._threat_to(threatened):
            yield free, place, threatened
        elif nearer and self.distance_to_front(nearer) < self.distance_to_front(place):
            yield free, place, nearer

    def _sail(self, sea: PlaceId) -> Iterator[Movement]:
        """A move against weaker ships, or else to where there is ferrying to do."""
        geography = self._board.geography
        free = self._free(sea)
        if not free:
            return
        strength = self._strength(sea, free)
        for other in geography.seas_beside(sea):
            if 0 < _ODDS_TO_ATTACK * self._enemies_in(other) <= strength:
                yield free, sea, other
                return
        useful = self.useful_seas()
        if useful and sea not in useful and room_in(self._board.book, free):
            distances = geography.distances(useful, through=lambda place: place in geography.seas)
            safe = [other for other in geography.seas_beside(sea) if not self._enemies_in(other)]
            nearer = min(safe, key=lambda other: distances.get(other, _FAR), default=None)
            if nearer and distances.get(nearer, _FAR) < distances.get(sea, _FAR):
                yield free, sea, nearer


def _first(troops: Troops, most: int) -> Troops:
    taken = {}
    for kind, amount in troops.items():
        if most > 0:
            taken[kind] = min(amount, most)
            most -= amount
    return taken
