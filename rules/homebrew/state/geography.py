"""What never changes in play: a map's places, their names and their borders."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from rules.core.caching import cached_property
from rules.core.errors import Refused
from rules.core.maps.atlas import Atlas, PlaceId
from rules.core.model import Frozen
from rules.core.wording.prose import shortened
from rules.core.wording.words import nearest, slug, stems

INDEXED_LETTERS = 2


class StoredMap(Frozen):
    """A map as a game stores it.

    A state holds it as one text, so that it is parsed once and never copied place by place.
    """

    atlas: Atlas
    """Without owners, columns and colours, which the state keeps."""
    source: str
    """What draws it if it has no picture."""


class Geography:
    """A map's places, names and borders, indexed."""

    def __init__(self, stored: StoredMap) -> None:
        self.atlas = stored.atlas
        self.source = stored.source
        places = {key: stored.atlas.places[key] for key in sorted(stored.atlas.places, key=int)}
        self.names = {key: place.name for key, place in places.items()}
        self.borders = {key: tuple(sorted(set(place.borders), key=int)) for key, place in places.items()}
        self.seas = frozenset(key for key, place in places.items() if place.sea)
        self.land = [key for key in places if key not in self.seas]
        self.distances_from = lru_cache(maxsize=64)(lambda place: self.distances([place]))

    @cached_property
    def _by_slug(self) -> dict[str, PlaceId]:
        return {slug(name): key for key, name in self.names.items()}

    @cached_property
    def by_opening(self) -> dict[str, dict[PlaceId, str]]:
        """The names with a word that opens with these letters."""
        index: defaultdict[str, dict[PlaceId, str]] = defaultdict(dict)
        for key, name in self.names.items():
            for word in stems(name):
                index[word[:INDEXED_LETTERS]][key] = name
        return dict(index)

    def find(self, typed: str) -> PlaceId | None:
        """The place with that whole name or that number."""
        wanted = slug(typed)
        if wanted in self.names:
            return self._by_slug.get(wanted, wanted)
        return self._by_slug.get(wanted) or self._by_slug.get(wanted.removeprefix("the-"))

    def require(self, typed: str) -> PlaceId:
        """As `find`, but refuse a name that the map lacks."""
        if place := self.find(typed):
            return place
        guess = nearest(typed, self.names.values())
        hint = f" Did you mean {guess}?" if guess else ""
        raise Refused(f"The map has no place called “{shortened(typed, 40)}”.{hint}")

    def terrain(self, place: PlaceId) -> str:
        return self.atlas.places[place].terrain

    def land_beside(self, place: PlaceId) -> list[PlaceId]:
        return [other for other in self.borders[place] if other not in self.seas]

    def seas_beside(self, place: PlaceId) -> list[PlaceId]:
        return [other for other in self.borders[place] if other in self.seas]

    def berth(self, place: PlaceId, *, at_sea: bool) -> PlaceId | None:
        """Where a unit goes that is given to a place: a ship that is given to a coast lies off it."""
        if (place in self.seas) == at_sea:
            return place
        return next(iter(self.seas_beside(place)), None) if at_sea else None

    def distances(
        self, starts: Iterable[PlaceId], within: int | None = None, through: Callable[[PlaceId], bool] | None = None
    ) -> dict[PlaceId, int]:
        """Borders crossed from the nearest start, for every place that can be reached, nearest first."""
        found = dict.fromkeys(starts, 0)
        edge = list(found)
        crossed = 0
        while edge and crossed != within:
            crossed += 1
            beyond = dict.fromkeys(other for place in edge for other in self.borders[place] if other not in found)
            edge = list(filter(through, beyond)) if through else list(beyond)
            found.update(dict.fromkeys(edge, crossed))
        return found

    def stretches(self, places: Iterable[PlaceId]) -> list[list[PlaceId]]:
        """Those places, in groups that hang together."""
        left = dict.fromkeys(places)
        groups = []
        while left:
            groups.append(list(self.distances([next(iter(left))], through=lambda place: place in left)))
            for place in groups[-1]:
                del left[place]
        return groups


@lru_cache(maxsize=64)
def geography_of(stored: str) -> Geography:
    return Geography(StoredMap.model_validate_json(stored))
