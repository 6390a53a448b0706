"""The maps that a rule file can name: a generated continent, and those that are shipped."""

import gzip
from functools import cache, lru_cache
from importlib.resources import files
from random import Random

from rules.core.maps.atlas import Atlas, PlaceId
from rules.core.maps.paintings import Outlines
from rules.core.model import Frozen
from rules.homebrew.atlases.continent import continent
from rules.homebrew.atlases.shapes import outlines_of
from rules.homebrew.house.sections.territory import Territory
from rules.homebrew.state.geography import Geography

CONTINENT = "continent"
_SMALLEST_CONTINENT = 16


class ShippedMap(Frozen):
    """A map that `scripts/maps` made. A released one keeps its ids, since games store only its atlas."""

    atlas: Atlas
    outlines: dict[PlaceId, list[list[tuple[int, int]]]]


@cache
def shipped(name: str) -> ShippedMap:
    """Read the shipped map of that name."""
    return ShippedMap.model_validate_json(gzip.decompress((files(__package__) / f"{name}.json.gz").read_bytes()))


def atlas_from(territory: Territory, factions: int, random: Random) -> Atlas:
    """The map that a rule file's `[map]` asks for."""
    if territory.source == CONTINENT:
        return continent(max(territory.size * factions, _SMALLEST_CONTINENT), random)
    return shipped(territory.source).atlas


@lru_cache(maxsize=8)
def outlines_for(geography: Geography) -> Outlines:
    """The outlines to draw a map with. One that has a picture needs none."""
    if geography.atlas.picture:
        return {}
    if geography.source == CONTINENT:
        return outlines_of(geography.atlas)
    return {key: rings for key, rings in shipped(geography.source).outlines.items() if key in geography.names}
