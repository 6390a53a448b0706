"""The map with all that stands on it, whole or as one faction knows it."""

from bisect import bisect_left
from collections import ChainMap, defaultdict
from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.wording.prose import listed
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import starting
from rules.homebrew.house.sections.territory import CAPITAL, OWNER
from rules.homebrew.house.stats import Stat, Visible
from rules.homebrew.state.geography import Geography
from rules.homebrew.state.provinces import Province, Troops

_Index = dict[FactionId, tuple[PlaceId, ...]]
"""Each faction's places, in the order of their numbers."""
_UNSEEN = Province()


@dataclass
class Board:
    """The map with all that stands on it, whole or as one faction knows it."""

    book: RuleBook = field(compare=False, repr=False)
    geography: Geography = field(compare=False, repr=False)
    places: MutableMapping[PlaceId, Province] = field(repr=False)
    names: Mapping[FactionId, str]
    colours: Mapping[FactionId, str]
    turn: int
    viewer: FactionId | None = None
    """None for the whole truth. The public is the viewer with no id."""
    seen: frozenset[PlaceId] | None = None
    """None where there is no fog."""
    stamp: object = field(default_factory=object, compare=False)
    """A new one after each change, by which a formula can tell that it need not be worked out again."""
    _indexes: tuple[_Index, _Index] | None = field(default=None, compare=False, repr=False)
    _distances: dict[FactionId, dict[PlaceId, int]] = field(default_factory=dict, compare=False, repr=False)
    _stretches: dict[FactionId, dict[PlaceId, list[PlaceId]]] = field(default_factory=dict, compare=False, repr=False)

    def _indexed(self) -> tuple[_Index, _Index]:
        """The places that each faction owns, and those in which it has units."""
        if self._indexes is None:
            owned = defaultdict(list)
            garrisoned = defaultdict(list)
            for key, province in self.places.items():
                if province.owner:
                    owned[province.owner].append(key)
                for faction in province.units:
                    garrisoned[faction].append(key)
            self._indexes = _frozen(owned), _frozen(garrisoned)
        return self._indexes

    def owned(self, faction: FactionId) -> tuple[PlaceId, ...]:
        return self._indexed()[0].get(faction, ())

    def garrisons(self, faction: FactionId) -> tuple[PlaceId, ...]:
        """The places in which a faction has units."""
        return self._indexed()[1].get(faction, ())

    def capital(self, faction: FactionId) -> PlaceId | None:
        return next((place for place in self.owned(faction) if self.places[place].capital), None)

    def capital_first(self, faction: FactionId) -> Iterator[PlaceId]:
        """All of a faction's places, its capital first."""
        capital = self.capital(faction)
        if capital:
            yield capital
        yield from (place for place in self.owned(faction) if place != capital)

    def name(self, place: PlaceId) -> str:
        return self.geography.names[place]

    def troops(self, place: PlaceId, faction: FactionId) -> Troops:
        return self.places[place].units.get(faction, {})

    def all_troops(self, faction: FactionId) -> Troops:
        stacks = [self.troops(place, faction) for place in self.garrisons(faction)]
        return {kind: total for kind in self.book.units if (total := sum(stack.get(kind, 0) for stack in stacks))}

    def say(self, troops: Mapping[str, int]) -> str:
        """Word some units, as in `3 armies and 1 fleet`."""
        return listed(unit.counted(troops[kind]) for kind, unit in self.book.units.items() if troops.get(kind))

    def distances(self, faction: FactionId) -> dict[PlaceId, int]:
        """How far each place is from the faction's nearest."""
        if faction not in self._distances:
            self._distances[faction] = self.geography.distances(self.owned(faction))
        return self._distances[faction]

    def stretches(self, faction: FactionId) -> dict[PlaceId, list[PlaceId]]:
        """For each of the faction's places, all of them that it hangs together with."""
        if faction not in self._stretches:
            groups = self.geography.stretches(self.owned(faction))
            self._stretches[faction] = {place: group for group in groups for place in group}
        return self._stretches[faction]

    def in_sight_of(self, faction: FactionId) -> frozenset[PlaceId] | None:
        """The places that a faction sees. None where there is no fog."""
        if self.book.map is None or self.book.map.sight is None:
            return None
        return frozenset(
            self.geography.distances([*self.owned(faction), *self.garrisons(faction)], self.book.map.sight)
        )

    def sees(self, place: PlaceId) -> bool:
        return self.seen is None or place in self.seen

    def knows(self, place: PlaceId, stat: Stat) -> bool:
        """Whether the viewer may know that stat of the place."""
        if self.viewer is None:
            return True
        clearance = Visible.PRIVATE if self.places[place].owner == self.viewer else Visible.PUBLIC
        return self.sees(place) and stat.visible.seen_at(clearance)

    def as_known_to(self, viewer: FactionId) -> "Board":
        """The board without whatever the fog or a stat's secrecy keeps from the viewer."""
        seen = self.in_sight_of(viewer)
        stats = self.book.place_stats
        known = replace(self, viewer=viewer, seen=seen, _indexes=None, _distances={}, _stretches={})
        if seen is None and all(stat.visible is Visible.PUBLIC for stat in stats.values()):
            known._indexes = self._indexes
            return known
        places = dict.fromkeys(self.places, _UNSEEN)
        in_sight = self.places if seen is None else seen
        for place in in_sight:
            province = self.places[place]
            places[place] = province
            if province.numbers or province.words:
                numbers = {key: one for key, one in province.numbers.items() if known.knows(place, stats[key])}
                words = {key: one for key, one in province.words.items() if known.knows(place, stats[key])}
                places[place] = province.model_copy(update={"numbers": numbers, "words": words})
        known.places = places
        return known

    def fork(self) -> "Board":
        """A board on which changes can be tried. It costs the same however large the map is."""
        layers = self.places.maps if isinstance(self.places, ChainMap) else [self.places]
        return replace(self, places=ChainMap({}, *layers), _indexes=self._indexed())

    @property
    def changes(self) -> Mapping[PlaceId, Province]:
        """The places that a fork has changed since it was made."""
        assert isinstance(self.places, ChainMap)
        return self.places.maps[0]

    def put(self, place: PlaceId, province: Province) -> None:
        before = self.places[place]
        owned, garrisoned = self._indexed()
        self.places[place] = province
        self.stamp = object()
        if before.owner != province.owner:
            owned = _moved(owned, place, {before.owner}, {province.owner})
            self._distances = {}
            self._stretches = {}
        if before.units.keys() != province.units.keys():
            garrisoned = _moved(garrisoned, place, set(before.units), set(province.units))
        self._indexes = owned, garrisoned

    def update(self, place: PlaceId, **fields: object) -> None:
        self.put(place, self.places[place].model_copy(update=fields))

    def give(self, place: PlaceId, owner: FactionId | None) -> None:
        if owner != self.places[place].owner and place not in self.geography.seas:
            self.update(place, owner=owner, capital=False, since=self.turn)

    def remove_troops(self, place: PlaceId, faction: FactionId, troops: Mapping[str, int]) -> None:
        self.add_troops(place, faction, {kind: -amount for kind, amount in troops.items()})

    def add_troops(self, place: PlaceId, faction: FactionId, troops: Mapping[str, int]) -> None:
        held = self.troops(place, faction)
        totals = {kind: held.get(kind, 0) + troops.get(kind, 0) for kind in self.book.units}
        units = {**self.places[place].units, faction: {kind: total for kind, total in totals.items() if total > 0}}
        self.update(place, units={one: units[one] for one in sorted(units) if units[one]})

    def move_troops(self, faction: FactionId, troops: Mapping[str, int], start: PlaceId, end: PlaceId) -> None:
        self.remove_troops(start, faction, troops)
        self.add_troops(end, faction, troops)

    def holding(self, place: PlaceId, key: str, faction: FactionId) -> Decimal | str:
        """The value of one of the book's `place_stats`. Units are the faction's."""
        province = self.places[place]
        if key == OWNER:
            return self.names[province.owner] if province.owner else ""
        if key == CAPITAL:
            return Decimal(province.capital)
        if key in self.book.units:
            return Decimal(self.troops(place, faction).get(key, 0))
        held = province.numbers.get(key, province.words.get(key))
        if held is None:
            start = starting(self.book.place_stats[key])
            assert not isinstance(start, dict)
            return start
        return held

    def store(self, place: PlaceId, key: str, faction: FactionId, value: Decimal | str) -> None:
        """Set one of the book's `place_stats`, as `holding` reads it. Any owner but the empty one is the faction."""
        province = self.places[place]
        if key == OWNER:
            self.give(place, faction if value else None)
        elif key == CAPITAL:
            old = self.capital(province.owner) if province.owner else None
            if value and old:
                self.update(old, capital=False)
            self.update(place, capital=bool(value and province.owner))
        elif key in self.book.units:
            self.add_troops(place, faction, {key: int(value) - self.troops(place, faction).get(key, 0)})
        elif isinstance(value, str):
            self.update(place, words={**province.words, key: value})
        else:
            self.update(place, numbers={**province.numbers, key: value})

    def seat_capital(self, faction: FactionId) -> PlaceId | None:
        """Give a faction that has land and no capital its most sheltered place as one, and say which."""
        owned = self.owned(faction)
        if not owned or self.capital(faction):
            return None
        borders = self.geography.borders
        place = max(owned, key=lambda one: sum(self.places[other].owner == faction for other in borders[one]))
        self.update(place, capital=True)
        return place

    def remove(self, faction: FactionId) -> None:
        """Take a faction off the map: its land becomes nobody's, and its units go."""
        for place in self.owned(faction):
            self.give(place, None)
        for place in self.garrisons(faction):
            self.remove_troops(place, faction, self.troops(place, faction))


def _frozen(index: Mapping[FactionId, list[PlaceId]]) -> _Index:
    return {faction: tuple(sorted(places, key=int)) for faction, places in index.items()}


def _moved(index: _Index, place: PlaceId, before: set[FactionId | None], after: set[FactionId | None]) -> _Index:
    """The index after a place has changed hands. It is a new one, since forks share the old."""
    moved = dict(index)
    for faction in before ^ after:
        if faction:
            places = index.get(faction, ())
            at = bisect_left(places, int(place), key=int)
            moved[faction] = (*places[:at], place, *places[at:]) if faction in after else places[:at] + places[at + 1 :]
    return moved
