"""Natural Earth's land and a plan's points, as shapes in the plan's pixels."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import numpy as np
import shapely

Shape = Any
"""One of Shapely's."""
Plan = dict[str, Any]

_SMALLEST_ISLAND = 30
_WAVES = ((6, 170, 0.3), (3.5, 79, 2.4), (2, 41, 4.3), (1.1, 19, 1.3))
"""What makes straight borders wander: the height, length and heading of each, in pixels and radians."""


def project(plan: Plan, degrees: Any) -> Any:
    """Miller's projection, to pixels."""

    def height(latitude: Any) -> Any:
        return np.log(np.tan(np.pi / 4 + 0.4 * np.radians(latitude)))

    across = (degrees[:, 0] - plan["west"]) / (plan["east"] - plan["west"])
    down = (height(plan["north"]) - height(degrees[:, 1])) / (height(plan["north"]) - height(plan["south"]))
    return np.column_stack([across, down]) * plan["size"]


def read_land(topology: dict[str, Any], plan: Plan) -> Shape:
    """The dry land in a TopoJSON file, with its lakes filled in."""
    scale = topology["transform"]["scale"]
    shift = topology["transform"]["translate"]
    arcs = [np.array(list(accumulate(np.array(arc)))) * scale + shift for arc in topology["arcs"]]
    shapes = []
    for outer, *_ in topology["objects"]["land"]["geometries"][0]["arcs"]:
        ring = np.concatenate([arcs[index] if index >= 0 else arcs[~index][::-1] for index in outer])
        ring[:, 0] = np.unwrap(ring[:, 0], period=360)
        if len(ring) > 3 and ring[:, 1].max() > plan["south"]:
            shapes += [shapely.Polygon(project(plan, ring + np.array([lap, 0]))).buffer(0) for lap in (-360, 0, 360)]
    whole = shapely.union_all(shapes).intersection(shapely.box(0, 0, *plan["size"])).simplify(0.7)
    return shapely.union_all([part for part in polygons(whole) if part.area > _SMALLEST_ISLAND])


def polygons(shape: Shape) -> list[Shape]:
    return [part for part in shapely.get_parts(shape) if part.geom_type == "Polygon" and not part.is_empty]


def read_points(listing: str, plan: Plan) -> Iterator[tuple[str, Shape]]:
    for entry in re.split(r"[;\n]", listing.strip()):
        name, longitude, latitude = entry.strip().rsplit(" ", 2)
        yield name, shapely.Point(project(plan, np.array([[float(longitude), float(latitude)]]))[0])


def wander(points: Any) -> Any:
    """The points, moved by waves so that a straight border looks natural."""
    moved = points.copy()
    for height, length, heading in _WAVES:
        kx, ky = 2 * np.pi / length * np.cos(heading), 2 * np.pi / length * np.sin(heading)
        moved[:, 0] += height * np.sin(kx * points[:, 0] + ky * points[:, 1])
        moved[:, 1] += height * np.sin(ky * points[:, 0] - kx * points[:, 1] + height)
    return moved
