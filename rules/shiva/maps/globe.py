"""The world's coasts, regions and provinces, and the province in which each city or land is drawn.

The coasts are Natural Earth's, which are in the public domain. `scripts/maps/shiva.py` makes the file.
"""

import gzip
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import cycle
from zlib import crc32

from rules.core.maps.pictures import Point
from rules.core.model import Frozen
from rules.shiva.state import CityOrLand, PlaceId
from rules.shiva.terms import Region

Outline = tuple[Point, ...]

_SPACING = 12
"""Between places that share a province."""


class Province(Frozen):
    """A patch of land that is drawn for one city or land."""

    place: PlaceId = ""
    """The starter scenario's city or land that is really here, if any is."""
    at: Point
    outlines: tuple[Outline, ...]


class RegionShape(Frozen):
    """How a region is drawn."""

    middle: Point
    outlines: tuple[Outline, ...]
    provinces: tuple[Province, ...]


class SeaLane(Frozen):
    ends: tuple[Region, Region]
    path: Outline
    """One that crosses the Pacific runs on past the map's eastern edge."""


class Globe(Frozen):
    size: Point
    girth: int
    """Once round the world, which is more than the map shows."""
    regions: dict[Region, RegionShape]
    sea_lanes: tuple[SeaLane, ...]
    graticule: tuple[Outline, ...]


@cache
def the_globe() -> Globe:
    return Globe.model_validate_json(gzip.decompress((files(__package__) / "globe.json.gz").read_bytes()))


def provinces_for(places: Iterable[CityOrLand]) -> dict[PlaceId, Province]:
    """The province in which each place is drawn.

    The rules give a place only its region. The same places in a region always get the same provinces.
    """
    by_region: defaultdict[Region, list[CityOrLand]] = defaultdict(list)
    for place in sorted(places, key=lambda place: place.id):
        by_region[place.region].append(place)
    provinces: dict[PlaceId, Province] = {}
    for region, here in by_region.items():
        provinces |= _share_out(region, here)
    return provinces


def _share_out(region: Region, places: Sequence[CityOrLand]) -> dict[PlaceId, Province]:
    """Give each of a region's places a province.

    A real place is where it belongs. Other lands are scattered, and a nation's other cities lie together.
    """
    provinces = the_globe().regions[region].provinces
    keys = {place.id for place in places}
    given = {province.place: province for province in provinces if province.place in keys}
    free = [province for province in provinces if province.place not in keys]
    strangers = [place for place in places if place.id not in given]
    homelands = {place.owner: given[place.id].at for place in places if place.is_city and place.id in given}
    # Lands go first: cities change hands, and no land should move when one does.
    lands = [place for place in strangers if not place.is_city]
    cities = sorted((place for place in strangers if place.is_city), key=lambda place: place.owner or "")
    strangers = [*lands, *cities]
    settled = strangers[: len(free)]
    left_over = strangers[len(free) :]
    for place in settled:
        if place.is_city and place.owner in homelands:
            distances = [math.dist(province.at, homelands[place.owner]) for province in free]
            given[place.id] = free.pop(distances.index(min(distances)))
        else:
            lots = [crc32(f"{province.at} {place.id}".encode()) for province in free]
            given[place.id] = free.pop(lots.index(min(lots)))
            if place.is_city:
                homelands[place.owner] = given[place.id].at
    for index, (place, host) in enumerate(zip(left_over, cycle(provinces))):
        bearing = index // len(provinces)
        at = host.at[0] + _SPACING * math.cos(bearing), host.at[1] + _SPACING * math.sin(bearing)
        given[place.id] = Province(at=at, outlines=())
    return given
