"""Cuts Natural Earth's land and water into the places that a plan in this folder lists.

npm pack world-atlas@2.0.2 && tar xzf world-atlas-2.0.2.tgz
uv run --with shapely python -m scripts.maps package/land-50m.json earth
"""

import gzip
import json
import sys
import tomllib
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from rules.core.maps.atlas import Atlas, AtlasPlace
from rules.homebrew.atlases import sources
from rules.homebrew.atlases.sources import ShippedMap
from scripts.maps.outlines import Plan, Shape, polygons, read_land, read_points, wander

_SMALLEST_PORT = 400
"""In square pixels. A smaller island is drawn, and gives its place no border."""
_SHORTEST_BORDER = 5


def shared_length(first: Shape, second: Shape) -> float:
    return float(first.boundary.intersection(second.buffer(0.6)).length) if first.distance(second) < 0.6 else 0


def share_out(area: Shape, points: dict[str, Shape]) -> dict[str, Shape]:
    """Divide an area among named points. Each body of land or water goes to those in it, or else to the nearest."""
    bodies = polygons(area)
    homes = {name: min(range(len(bodies)), key=lambda at: bodies[at].distance(point)) for name, point in points.items()}
    places: dict[str, Shape] = {}
    for index, body in enumerate(bodies):
        if own := {name: points[name] for name, home in homes.items() if home == index}:
            places |= split(body, own)
    mains = dict(places)
    for index, body in enumerate(bodies):
        if index not in homes.values():
            nearest = min(mains, key=lambda name: mains[name].distance(body))
            places[nearest] = places[nearest].union(body)
    return places


def split(body: Shape, points: dict[str, Shape]) -> dict[str, Shape]:
    """Divide one body among its points. A piece that is cut off from its point joins the place that it touches most."""
    if len(points) == 1:
        return dict.fromkeys(points, body)
    cells = shapely.voronoi_polygons(shapely.MultiPoint(list(points.values())), extend_to=body.buffer(50), ordered=True)
    places = {}
    strays = []
    for (name, point), cell in zip(points.items(), cells.geoms, strict=True):
        wandering = shapely.transform(cell.segmentize(4), wander).buffer(0)
        places[name], *others = sorted(polygons(wandering.intersection(body)), key=point.distance)
        strays += others
    while strays:
        left = []
        for stray in strays:
            lengths = {name: shared_length(stray, shape) for name, shape in places.items()}
            if any(lengths.values()):
                name = max(lengths, key=lambda one: lengths[one])
                places[name] = places[name].union(stray.buffer(0.05))
            else:
                left.append(stray)
        if len(left) == len(strays):
            break
        strays = left
    return places


def borders_of(shapes: dict[str, Shape], seas: set[str], plan: Plan) -> dict[str, set[str]]:
    solid = {}
    for name, shape in shapes.items():
        largest, *others = sorted(polygons(shape), key=lambda part: -part.area)
        ports = [] if name in seas else [part for part in others if part.area > _SMALLEST_PORT]
        solid[name] = shapely.MultiPolygon([largest, *ports])
    pairs = [
        pair for pair in combinations(solid, 2) if shared_length(solid[pair[0]], solid[pair[1]]) > _SHORTEST_BORDER
    ]
    if plan.get("wraps"):
        lap = np.array([plan["size"][0], 0])
        beyond = {name: shapely.transform(solid[name], lambda points: points + lap) for name in seas}
        pairs += [(one, other) for one in seas for other in seas - {one} if shared_length(solid[one], beyond[other])]
    borders: dict[str, set[str]] = {name: set() for name in shapes}
    for first, second in (*pairs, *plan["straits"]):
        borders[first].add(second)
        borders[second].add(first)
    return borders


def draw(topology: dict[str, Any], plan: Plan) -> ShippedMap:
    dry = read_land(topology, plan)
    terrains = {name: terrain for terrain, listing in plan["land"].items() for name, _ in read_points(listing, plan)}
    lands = share_out(dry, dict(read_points("\n".join(plan["land"].values()), plan)))
    seas = share_out(shapely.box(0, 0, *plan["size"]).difference(dry), dict(read_points(plan["sea"], plan)))
    shapes = lands | seas
    ids = {name: str(number) for number, name in enumerate([*sorted(lands), *sorted(seas)], 1)}
    borders = borders_of(shapes, set(seas), plan)
    places = {}
    for name, key in ids.items():
        x, y = shapely.maximum_inscribed_circle(max(polygons(shapes[name]), key=lambda part: part.area), 1).coords[0]
        beside = tuple(sorted((ids[other] for other in borders[name]), key=int))
        places[key] = AtlasPlace(
            name=name, point=(round(x), round(y)), sea=name in seas, borders=beside, terrain=terrains.get(name, "")
        )
    # Outlines have no holes, so whatever lies within another is drawn after it.
    in_order = sorted(shapes, key=lambda name: (name in lands, -shapes[name].area))
    outlines = {ids[name]: [ring_of(part) for part in polygons(shapes[name]) if part.area > 4] for name in in_order}
    return ShippedMap(atlas=Atlas(size=plan["size"], wraps=plan.get("wraps", False), places=places), outlines=outlines)


def ring_of(polygon: Shape) -> list[tuple[int, int]]:
    return [(round(x), round(y)) for x, y in polygon.exterior.simplify(0.2).coords]


if __name__ == "__main__":
    source, name = sys.argv[1:]
    drawn = draw(
        json.loads(Path(source).read_bytes()),
        tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8")),
    )
    packed = gzip.compress(drawn.model_dump_json(exclude_defaults=True).encode(), mtime=0)
    Path(sources.__file__).with_name(f"{name}.json.gz").write_bytes(packed)
