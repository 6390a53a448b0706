"""The shapes of a generated continent's places. They follow from the places' points, so no game stores them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise, product
from math import ceil, cos, dist, sin, sqrt, tau

from rules.core.arithmetic import float_sum
from rules.core.maps.atlas import Atlas, PlaceId
from rules.core.maps.paintings import Outlines
from rules.core.maps.pictures import Point

SPACING = 80
"""Pixels between neighbouring places of land."""
_REACH = 0.88 * SPACING
"""From a place's point to the farthest that its coast can be."""
_CORNERS = 16
_PIXELS_A_SEGMENT = 5
_WAVES = ((7.5, 150, 0.3), (4.0, 83, 2.4), (2.6, 47, 4.3), (1.5, 29, 1.3), (0.9, 17, 5.5))
"""What makes straight lines wander: the height, length and heading of each, in pixels and radians."""


def land_neighbours(points: Mapping[PlaceId, Point]) -> dict[PlaceId, list[PlaceId]]:
    """For each point, at least all the others that are near enough to border it."""
    reach = 2 * _REACH
    squares = defaultdict(list)
    for key, (x, y) in points.items():
        squares[x // reach, y // reach].append(key)
    around = list(product((-1, 0, 1), repeat=2))
    return {
        key: [
            other for dx, dy in around for other in squares.get((x // reach + dx, y // reach + dy), ()) if other != key
        ]
        for key, (x, y) in points.items()
    }


def _nearer_part(polygon: list[Point], own: Point, other: Point) -> list[Point]:
    """The part of a convex polygon that is nearer to one point than to another."""
    ax, ay = own
    bx, by = other

    def beyond(point: Point) -> float:
        return (2 * point[0] - ax - bx) * (bx - ax) + (2 * point[1] - ay - by) * (by - ay)

    kept = []
    for start, end in pairwise([*polygon, *polygon[:1]]):
        before, after = beyond(start), beyond(end)
        if before <= 0:
            kept.append(start)
        if before * after < 0:
            share = before / (before - after)
            kept.append((start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])))
    return kept


def shared_edge(points: Mapping[PlaceId, Point], near: list[PlaceId], first: PlaceId, second: PlaceId) -> float:
    """How long the border between two places of land is drawn. `near` has the first one's neighbours."""
    ax, ay = points[first]
    bx, by = points[second]
    squared = (bx - ax) * (bx - ax) + (by - ay) * (by - ay)
    if squared >= 4 * _REACH * _REACH:
        return 0
    # Along the line midway between them, in multiples of their distance.
    high = sqrt(_REACH * _REACH / squared - 0.25)
    low = -high
    for cx, cy in (points[other] for other in near if other != second):
        slope = 2 * ((ay - by) * (cx - ax) + (bx - ax) * (cy - ay))
        room = (cx - bx) * (cx - ax) + (cy - by) * (cy - ay)
        if slope > 0:
            high = min(high, room / slope)
        elif slope < 0:
            low = max(low, room / slope)
        elif room < 0:
            return 0
    return max(high - low, 0) * sqrt(squared)


def outlines_of(atlas: Atlas) -> Outlines:
    """The outline of each place. Seas share out the whole picture, and the land lies over them."""
    seas = {key: place.point for key, place in atlas.places.items() if place.sea}
    land = {key: place.point for key, place in atlas.places.items() if not place.sea}
    width, height = atlas.size
    outlines = {}
    for key, point in seas.items():
        polygon: list[Point] = [(-20, -20), (width + 20, -20), (width + 20, height + 20), (-20, height + 20)]
        for other in sorted(set(seas.values()) - {point}, key=lambda one: dist(one, point)):
            polygon = _nearer_part(polygon, point, other)
        outlines[key] = [list(_wandering(polygon))]
    for key, near in land_neighbours(land).items():
        x, y = land[key]
        angles = (tau * corner / _CORNERS for corner in range(_CORNERS))
        polygon = [(x + _REACH * cos(angle), y + _REACH * sin(angle)) for angle in angles]
        for neighbour in near:
            polygon = _nearer_part(polygon, land[key], land[neighbour])
        outlines[key] = [list(_wandering(polygon))]
    return outlines


def _wandering(polygon: list[Point]) -> Iterator[Point]:
    """The polygon's outline, made wavy. Every point moves by where it is, so neighbours still fit together."""
    waves = [(height, tau / length * cos(heading), tau / length * sin(heading)) for height, length, heading in _WAVES]
    for start, end in pairwise([*polygon, *polygon[:1]]):
        segments = max(ceil(dist(start, end) / _PIXELS_A_SEGMENT), 1)
        for step in range(segments):
            x, y = (a + (b - a) * step / segments for a, b in zip(start, end, strict=True))
            across = float_sum(height * sin(kx * x + ky * y) for height, kx, ky in waves)
            down = float_sum(height * sin(ky * x - kx * y + height) for height, kx, ky in waves)
            yield x + across, y + down
