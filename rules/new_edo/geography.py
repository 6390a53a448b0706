"""The continent that everyone can see: a west-east ring of square maps, and the way from zone to zone."""

from enum import StrEnum
from functools import lru_cache
from typing import Self

from pydantic import Field, model_validator

from rules.core.model import Model
from rules.new_edo.terms import Terrain

MapId = str
ZoneId = str
"""A map and a cell, such as `helix-c3`."""

ORBIT: ZoneId = "orbit"
COLUMNS = "abcde"
_TERRAINS = {terrain[:2]: terrain for terrain in Terrain}


class ZoneSide(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def opposite(self) -> "ZoneSide":
        sides = list(ZoneSide)
        return sides[sides.index(self) - 2]


_STEPS = {ZoneSide.NORTH: (0, -1), ZoneSide.EAST: (1, 0), ZoneSide.SOUTH: (0, 1), ZoneSide.WEST: (-1, 0)}


def zone_at(region: MapId, column: int, row: int) -> ZoneId:
    return f"{region}-{COLUMNS[column]}{row + 1}"


def map_of(zone: ZoneId) -> MapId:
    return zone[:-3]


@lru_cache(maxsize=4096)
def cell_of(zone: ZoneId) -> tuple[int, int]:
    """A zone's column and row, from the north-west corner."""
    return COLUMNS.index(zone[-2]), int(zone[-1]) - 1


@lru_cache(maxsize=4096)
def _terrains_in(row: str) -> tuple[Terrain, ...]:
    return tuple(_TERRAINS[code] for code in row.split())


class Region(Model):
    """One square map of the continent."""

    name: str
    rows: list[str] = Field(min_length=4, max_length=5)
    """From the north, each zone as the first two letters of its terrain: `ju sa ma la es`."""

    @model_validator(mode="after")
    def _is_square(self) -> Self:
        for row in self.rows:
            codes = row.split()
            if len(codes) != len(self.rows) or not _TERRAINS.keys() >= set(codes):
                raise ValueError(f"each row needs {len(self.rows)} of {', '.join(_TERRAINS)}, with spaces between")
        return self


class Continent(Model):
    maps: dict[MapId, Region]
    ring: list[MapId]
    """From west to east, and round again."""

    @property
    def side(self) -> int:
        """The zones along one edge of a map."""
        return len(self.maps[self.ring[0]].rows)

    def holds(self, zone: ZoneId) -> bool:
        """Whether there is such a zone."""
        region = self.maps.get(map_of(zone))
        side = len(region.rows) if region else 0
        return bool(side) and zone[-3] == "-" and zone[-2] in COLUMNS[:side] and zone[-1] in "12345"[:side]

    def zones(self, region: MapId) -> list[ZoneId]:
        return [zone_at(region, column, row) for column in range(self.side) for row in range(self.side)]

    def centre(self, region: MapId) -> ZoneId:
        return zone_at(region, self.side // 2, self.side // 2)

    def terrain(self, zone: ZoneId) -> Terrain:
        column, row = cell_of(zone)
        return _terrains_in(self.maps[map_of(zone)].rows[row])[column]

    def label(self, zone: ZoneId, home: MapId) -> str:
        """A zone's name: `C3` on the reader's own map, and `Helix C3` elsewhere."""
        if zone == ORBIT:
            return zone
        return zone[-2:].upper() if map_of(zone) == home else f"{self.maps[map_of(zone)].name} {zone[-2:].upper()}"

    def next_map(self, region: MapId, eastward: int) -> MapId:
        return self.ring[(self.ring.index(region) + eastward) % len(self.ring)]

    def neighbours(self, zone: ZoneId) -> dict[ZoneSide, ZoneId]:
        column, row = cell_of(zone)
        region = map_of(zone)
        side = self.side
        found = {}
        for toward, (east, south) in _STEPS.items():
            if 0 <= row + south < side:
                maps_east, next_column = divmod(column + east, side)
                found[toward] = zone_at(
                    self.next_map(region, maps_east) if maps_east else region, next_column, row + south
                )
        return found

    def maps_apart(self, one: ZoneId, other: ZoneId) -> int:
        apart = abs(self.ring.index(map_of(one)) - self.ring.index(map_of(other)))
        return min(apart, len(self.ring) - apart)

    def distance(self, one: ZoneId, other: ZoneId) -> int:
        column, row = cell_of(one)
        other_column, other_row = cell_of(other)
        if map_of(one) == map_of(other):
            return abs(column - other_column) + abs(row - other_row)
        maps = self.ring.index(map_of(one)) - self.ring.index(map_of(other))
        across = abs(maps * self.side + column - other_column)
        return min(across, len(self.ring) * self.side - across) + abs(row - other_row)
