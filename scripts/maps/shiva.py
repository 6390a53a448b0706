"""Cuts Natural Earth's land into Dance of Shiva's regions, and each region into provinces, as `shiva.toml` says.

npm pack world-atlas@2.0.2 && tar xzf world-atlas-2.0.2.tgz
uv run --with shapely python -m scripts.maps.shiva package/land-50m.json
"""

import gzip
import json
import math
import sys
import tomllib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from rules.core.maps.pictures import Point
from rules.core.wording.words import slug
from rules.shiva.maps import globe
from rules.shiva.maps.globe import Globe, Outline, Province, RegionShape, SeaLane
from rules.shiva.terms import Region
from scripts.maps.outlines import Plan, Shape, polygons, project, read_land, read_points, wander

_SPARE_PROVINCES = 44
"""In each region, for the places that the plan does not list."""
_WIDEST_SPARE = 75
_SMALLEST_PART = 12
_ISLET_RADIUS = 6
_COLDEST_LATITUDE = 62
"""No spare province is further north."""


def read_path(listing: str, plan: Plan) -> Any:
    return project(plan, np.array([[float(degrees) for degrees in pair.split()] for pair in listing.split(",")]))


def smoothed(path: Any) -> Outline:
    """The path with its corners cut twice over. Its ends stay."""
    for _ in range(2):
        cuts = [start + (end - start) * share for start, end in pairwise(path) for share in (0.25, 0.75)]
        path = [path[0], *cuts, path[-1]]
    return tuple(pixel(point) for point in path)


def pixel(point: Any) -> Point:
    return round(point[0]), round(point[1])


def outlines_of(shape: Shape) -> tuple[Outline, ...]:
    parts = (part for part in polygons(shape) if part.area > _SMALLEST_PART)
    return tuple(tuple(map(pixel, part.exterior.simplify(0.9).coords[:-1])) for part in parts)


def wandering(shape: Shape) -> Shape:
    return shapely.transform(shape.segmentize(4), wander).buffer(0)


def wandering_inland(bounds: Shape, dry: Shape) -> Shape:
    """The bounds, wandering on land. At sea they keep straight, since they must still thread the straits."""

    def moved(points: Any) -> Any:
        inland = shapely.distance(shapely.points(points), dry.boundary) * shapely.contains_xy(dry, *points.T)
        return points + (wander(points) - points) * np.clip(inland / 30, 0, 1)[:, None]

    return shapely.transform(bounds.segmentize(6), moved).buffer(0)


def spare_points(land: Shape, taken: Shape, plan: Plan) -> Iterator[Shape]:
    """Points for the spare provinces. Each is as far from those before it as can be, which spreads them evenly."""
    left, top, right, bottom = land.bounds
    top = max(top, read_path(f"0 {_COLDEST_LATITUDE}", plan)[0][1])
    grid = np.mgrid[left:right:6, top:bottom:6].reshape(2, -1).T
    grid = grid[shapely.contains_xy(land.buffer(-9).difference(taken), *grid.T)]
    room = shapely.distance(shapely.points(grid), taken)
    for _ in range(_SPARE_PROVINCES):
        point = grid[room.argmax()]
        room = np.minimum(room, np.hypot(*(grid - point).T))
        yield shapely.Point(point)


def provinces_of(land: Shape, listed: dict[str, tuple[Shape, int]], plan: Plan) -> Iterator[Province]:
    taken = shapely.union_all([point.buffer(reach * 0.9) for point, reach in listed.values()])
    seeds = [(slug(name), point, reach) for name, (point, reach) in listed.items()]
    seeds += [("", point, _WIDEST_SPARE) for point in spare_points(land, taken, plan)]
    points = shapely.MultiPoint([point for _, point, _ in seeds])
    cells = shapely.voronoi_polygons(points, extend_to=land.buffer(50), ordered=True)
    for (place, point, reach), cell in zip(seeds, cells.geoms, strict=True):
        ground = wandering(cell.intersection(point.buffer(reach))).intersection(land)
        # It keeps its own shore and any whole islands, but no piece of the land over a strait.
        own = min(polygons(ground), key=point.distance)
        islands = [body for body in polygons(land) if body.intersects(ground) and body.difference(ground).area < 1]
        yield Province(place=place, at=pixel(point.coords[0]), outlines=outlines_of(shapely.union_all([own, *islands])))


def draw(topology: dict[str, Any], plan: Plan) -> Globe:
    places = {
        name: (point, int(reach))
        for reach, listing in plan["places"].items()
        for name, point in read_points(listing, plan)
    }
    dry = read_land(topology, plan)
    islets = [point.buffer(_ISLET_RADIUS, 2) for point, _ in places.values() if dry.distance(point) > _ISLET_RADIUS]
    shapely.prepare(dry)
    left = shapely.union_all([dry, *islets])
    regions = {}
    for code, region in plan["regions"].items():
        bounds = wandering_inland(shapely.Polygon(read_path(region["bounds"], plan)), dry)
        land = left.intersection(bounds)
        left = left.difference(bounds)
        here = {name: places.pop(name) for name in list(places) if bounds.contains(places[name][0])}
        regions[Region[code]] = RegionShape(
            middle=pixel(read_path(region["middle"], plan)[0]),
            outlines=outlines_of(land),
            provinces=tuple(provinces_of(land, here, plan)),
        )
    lanes = [
        SeaLane(ends=(Region[ends.split("-")[0]], Region[ends.split("-")[1]]), path=smoothed(read_path(listing, plan)))
        for ends, listing in plan["sea_lanes"].items()
    ]
    meridians = [read_path(f"{east} {plan['north']}, {east} {plan['south']}", plan) for east in range(-120, 180, 30)]
    parallels = [read_path(f"{plan['west']} {north}, {plan['east']} {north}", plan) for north in range(-30, 90, 30)]
    return Globe(
        size=plan["size"],
        girth=math.ceil(plan["size"][0] * 360 / (plan["east"] - plan["west"])),
        regions=regions,
        sea_lanes=tuple(lanes),
        graticule=tuple(tuple(map(pixel, line)) for line in (*meridians, *parallels)),
    )


if __name__ == "__main__":
    [source] = sys.argv[1:]
    drawn = draw(
        json.loads(Path(source).read_bytes()), tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    )
    packed = gzip.compress(drawn.model_dump_json(exclude_defaults=True).encode(), mtime=0)
    Path(globe.__file__).with_suffix(".json.gz").write_bytes(packed)
