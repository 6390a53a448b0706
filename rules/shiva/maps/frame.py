"""A part of the globe as a map shows it: its frame, its scenery and the routes across it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from rules.core.maps.palette import mixed
from rules.core.maps.pictures import Colour, Patch, Point, Route, Scenery
from rules.shiva.maps.globe import Province, the_globe
from rules.shiva.terms import Region

KNOWN = "#f1e8cd"
UNKNOWN = "#dfe1e0"
_EDGES = {KNOWN: "#a39a7c", UNKNOWN: "#b4bec4"}
_SEA = "#c2dcea"
_GRATICULE = "#d2e6f0"
_FLATTEST = 0.7
_TALLEST = 1.1
"""The limits of a frame's height over its width, where the globe allows."""


@dataclass(frozen=True, slots=True)
class MapFrame:
    """The rectangle of the globe that a map shows."""

    origin: Point
    size: Point

    @classmethod
    def whole(cls) -> Self:
        return cls((0, 0), the_globe().size)

    @classmethod
    def around(cls, points: Sequence[Point], margin: float) -> Self:
        """The smallest well-proportioned frame that shows the points with a margin."""
        xs = [x for x, _ in points]
        ys = [y for _, y in points]
        needed_width = max(xs) - min(xs) + 2 * margin
        needed_height = max(ys) - min(ys) + 2 * margin
        widest, tallest = the_globe().size
        width = min(max(needed_width, needed_height / _TALLEST), widest)
        height = min(max(needed_height, needed_width * _FLATTEST), tallest)
        left = min(max((min(xs) + max(xs) - width) / 2, 0), widest - width)
        top = min(max((min(ys) + max(ys) - height) / 2, 0), tallest - height)
        return cls((left, top), (width, height))

    def point(self, at: Point) -> Point:
        """A point of the globe, measured from the frame's corner."""
        return at[0] - self.origin[0], at[1] - self.origin[1]

    def shows(self, at: Point) -> bool:
        x, y = self.point(at)
        return 0 <= x <= self.size[0] and 0 <= y <= self.size[1]

    def scenery(self, known: Iterable[Region], holdings: Iterable[tuple[Province, str]]) -> Scenery:
        """The sea, the known and unknown land, and the provinces that are held.

        Each holding comes with its holder's colour.
        """
        grounds: Mapping[Region, str] = dict.fromkeys(Region, UNKNOWN) | dict.fromkeys(known, KNOWN)
        patches = [Patch(line, _GRATICULE, _GRATICULE) for line in the_globe().graticule]
        for region, ground in sorted(grounds.items(), key=lambda item: (item[1] == KNOWN, item[0])):
            patches += [Patch(outline, ground, _EDGES[ground]) for outline in the_globe().regions[region].outlines]
        for province, colour in holdings:
            patches += [Patch(outline, mixed(colour, KNOWN, 0.5), colour) for outline in province.outlines]
        return Scenery(_SEA, tuple(patches), self.origin)

    def strokes(self, path: Sequence[Point], colour: Colour) -> Iterator[Route]:
        """The visible lines of a path.

        A crossing of the Pacific leaves by one edge of the map and comes back by the other.
        """
        for lap in (0, the_globe().girth):
            for start, end in pairwise((x - lap, y) for x, y in path):
                if self.shows(start) or self.shows(end):
                    yield Route(self.point(start), self.point(end), colour, width=0.7)


def sea_lane(one: Region, other: Region) -> Sequence[Point]:
    """The path that ships take between two regions. A link that a house rule adds runs straight."""
    straight = the_globe().regions[one].middle, the_globe().regions[other].middle
    return next((lane.path for lane in the_globe().sea_lanes if set(lane.ends) == {one, other}), straight)
