"""Boxes, lines and polygons, in points: a picture is as many points wide as a phone's screen."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise
from typing import NamedTuple, Self

from rules.core.maps.pictures import Point

WIDTH = 390
MARGIN = 10
PIXELS_PER_POINT = 2
OVERSIZE = 2
"""Shapes are smoothed by drawing them oversized and shrinking them. Text is added afterwards."""
FINE_PIXELS = PIXELS_PER_POINT * OVERSIZE
"""To a point, before that shrinking."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> Self:
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def bounding(cls, points: Sequence[Point]) -> Self:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[Point]:
        return [(self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)]

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.top <= other.top
            and other.bottom <= self.bottom
        )

    def overlap(self, other: "Box") -> "Box":
        """The part that two boxes share. It is inside out if they share none."""
        return Box(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def moved_into(self, bounds: "Box") -> "Box":
        left = max(bounds.left, min(self.left, bounds.right - self.width))
        top = max(bounds.top, min(self.top, bounds.bottom - self.height))
        return Box(left, top, left + self.width, top + self.height)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def sideways(start: Point, end: Point, distance: float) -> tuple[Point, Point]:
    """The line from start to end, moved that far at right angles to itself."""
    heading = math.atan2(end[1] - start[1], end[0] - start[0])
    x = -distance * math.sin(heading)
    y = distance * math.cos(heading)
    return (start[0] + x, start[1] + y), (end[0] + x, end[1] + y)


def encloses(outline: Sequence[Point], point: Point) -> bool:
    x, y = point
    inside = False
    for (x1, y1), (x2, y2) in pairwise([*outline, outline[0]]):
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            inside = not inside
    return inside


def is_upright_rectangle(outline: Sequence[Point]) -> bool:
    return set(outline) == set(Box.bounding(outline).corners)


def dashes(path: Sequence[Point], pattern: Sequence[float]) -> Iterator[tuple[Point, Point]]:
    """The inked stretches of a path. The pattern is lengths on and off, and carries on round corners."""
    lengths = cycle(pattern)
    inked = True
    remaining = next(lengths)
    for start, end in pairwise(path):
        length = math.dist(start, end)
        done = 0.0
        while done < length:
            reach = min(done + remaining, length)
            if inked:
                yield between(start, end, done / length), between(start, end, reach / length)
            if reach < length:
                inked = not inked
                remaining = next(lengths)
            else:
                remaining -= reach - done
            done = reach
