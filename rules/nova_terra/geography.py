"""Where places are, and who holds them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from random import Random

from rules.core.model import FactionId
from rules.nova_terra.assets import PlaceId
from rules.nova_terra.state import City, CityEntry, CityId, EncyclopediaEntry, Nation, Position, Site, SiteId, World

NATION_SPACING_NM = 640
HOME_WATERS_NM = 220
_CITY_SPACING_NM = 62
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@dataclass(frozen=True, slots=True)
class Geography:
    """Where each place is and who holds it, in the whole world or as far as one nation knows."""

    sites: Mapping[SiteId, Site]
    nations: Mapping[FactionId, Nation | EncyclopediaEntry]

    @classmethod
    def of(cls, world: World) -> "Geography":
        return cls(world.sites, world.factions)

    def holder(self, place: PlaceId) -> FactionId | None:
        """The nation that governs or occupies a place. Nobody holds a site."""
        return next((key for key, one in self.nations.items() if place in one.cities or place in one.held), None)

    def __getitem__(self, place: PlaceId) -> City | CityEntry | Site:
        if place in self.sites or (holder := self.holder(place)) is None:
            return self.sites[place]
        return self.nations[holder].cities.get(place) or self.nations[holder].held[place]

    def __contains__(self, place: PlaceId) -> bool:
        return place in self.sites or self.holder(place) is not None

    def name(self, place: PlaceId) -> str:
        return self[place].name if place in self else place

    def cities(self) -> Iterator[tuple[CityId, City | CityEntry]]:
        for nation in self.nations.values():
            yield from nation.cities.items()
            yield from nation.held.items()

    def names(self) -> dict[PlaceId, str]:
        return {key: place.name for key, place in (*self.cities(), *self.sites.items())}

    def distance(self, one: PlaceId, other: PlaceId) -> float:
        return math.dist(self[one].at, self[other].at)

    def berth_near(self, centre: Position) -> Position:
        """The nearest open water for a new city."""
        taken = [place.at for _, place in (*self.cities(), *self.sites.items())]
        return next(at for at in city_berths(centre) if all(math.dist(at, one) > _CITY_SPACING_NM for one in taken))


def _spiral(centre: Position, spacing: float, turned: float) -> Iterator[Position]:
    """Evenly packed points, outwards from the centre."""
    for index in count():
        radius = spacing * math.sqrt(index + 0.5)
        angle = turned + index * _GOLDEN_ANGLE
        yield round(centre[0] + radius * math.cos(angle)), round(centre[1] + radius * math.sin(angle))


def homelands() -> Iterator[Position]:
    """Positions for nations' home waters, outwards from the middle of the sea."""
    return _spiral((0, 0), NATION_SPACING_NM / 1.6, 0)


def city_berths(centre: Position) -> Iterator[Position]:
    """Positions for cities, outwards from a centre."""
    return _spiral(centre, _CITY_SPACING_NM, sum(centre))


def shore_radius(homes: Iterable[Position]) -> float:
    """How far the land that rings the sea is from its middle."""
    return max(math.hypot(*home) for home in homes) + NATION_SPACING_NM * 0.6


def empty_shore(world: World, random: Random) -> Position:
    """A point on the land that rings the sea, clear of the sites that are known."""
    radius = shore_radius(world.homes)
    bearings = (random.uniform(0, math.tau) for _ in range(12))
    points = [(round(radius * math.cos(bearing)), round(radius * math.sin(bearing))) for bearing in bearings]
    return max(points, key=lambda at: min((math.dist(at, site.at) for site in world.sites.values()), default=0))
