"""Drawing the map that a game describes."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.opencv import plain_memory_errors
from bot.render.pictures.backdrop import backdrop_of
from bot.render.pictures.canvas import Canvas, PictureTitle
from bot.render.pictures.colours import blend, ink_on, rgb, soft_ink_on, stroke_on
from bot.render.pictures.geometry import MARGIN, WIDTH, Box, between, sideways
from bot.render.pictures.ground import Ground
from bot.render.pictures.labels import place_labels
from bot.render.pictures.legend import ROUTE_DASHES, ROUTE_WIDTH, Legend
from bot.render.pictures.symbols import draw_symbol
from rules.core.maps.pictures import Area, Caption, Map, Marker, Point, Route, Shape

_TALLEST = 520
_SMALLEST_MARKER = 1.1
_LANE = 3.5  # between routes that join the same two places


@plain_memory_errors()
def draw_map(map: Map) -> bytes:
    heading = PictureTitle(map.title)
    legend = Legend(map.legend)
    frame = _frame(map, heading.bottom)
    shapes = _in_lanes(list(_projected(map, frame)))
    radius = _marker_radius(shapes, frame)
    shapes = [shape for shape in shapes if not _is_a_speck(shape, radius)]

    backdrop = backdrop_of(map.scenery, frame, frame.width / map.size[0]) if map.scenery else None
    canvas = Canvas(frame.bottom + MARGIN + legend.height, rgb(map.background), backdrop)
    ground = Ground(shapes, frame, canvas.paper, backdrop)
    heading.draw(canvas)
    legend.draw(canvas, frame.bottom + MARGIN - 2)
    for shape in shapes:
        _draw_shape(canvas, shape, ground, radius)
    for label in place_labels(shapes, ground, radius):
        if label.leader:
            canvas.line(label.leader, soft_ink_on(ground.colour_at(label.box.centre)), 0.5)
        canvas.write_block((label.box.left, label.box.top), label.block, label.alignment)
    return canvas.png()


def _frame(map: Map, top: float) -> Box:
    """The largest box of the map's proportions that fits on a phone."""
    width, height = map.size
    if width <= 0 or height <= 0:
        raise ValueError(f"The map {map.title!r} needs a positive size, not {width} by {height}.")
    scale = min((WIDTH - 2 * MARGIN) / width, _TALLEST / height)
    return Box.around((WIDTH / 2, top + height * scale / 2), width * scale, height * scale)


def _projected(map: Map, frame: Box) -> Iterator[Shape]:
    """The shapes in the picture's coordinates. One that strays off the map is held at its edge."""
    scale = frame.width / map.size[0]

    def project(point: Point) -> Point:
        return frame.nearest((frame.left + point[0] * scale, frame.top + point[1] * scale))

    for shape in map.shapes:
        match shape:
            case Area() if len(shape.outline) >= 3:
                yield replace(shape, outline=[project(corner) for corner in shape.outline])
            case Route():
                yield replace(shape, start=project(shape.start), end=project(shape.end))
            case Marker() | Caption():
                yield replace(shape, at=project(shape.at))


def _in_lanes(shapes: Sequence[Shape]) -> list[Shape]:
    """The shapes, with unlike routes between the same two places side by side, so that none hides another."""
    lanes: defaultdict[tuple[Point, ...], list[Route]] = defaultdict(list)

    def undirected(route: Route) -> Route:
        return replace(route, start=min(route.start, route.end), end=max(route.start, route.end))

    for route in dict.fromkeys(undirected(shape) for shape in shapes if isinstance(shape, Route)):
        lanes[route.start, route.end].append(route)

    def shifted(route: Route) -> Route:
        sharing = lanes[route.start, route.end]
        offset = (sharing.index(route) - (len(sharing) - 1) / 2) * _LANE
        start, end = sideways(route.start, route.end, offset)
        return replace(route, start=start, end=end)

    return [shifted(undirected(shape)) if isinstance(shape, Route) else shape for shape in shapes]


def _marker_radius(shapes: Sequence[Shape], frame: Box) -> float:
    """The radius of an ordinary marker, which shrinks as a map fills up."""
    markers = sum(isinstance(shape, Marker) for shape in shapes)
    spacing = math.sqrt(frame.width * frame.height / max(markers, 1))
    return min(max(spacing * 0.11, 2.5), 5.5)


def _is_a_speck(shape: Shape, radius: float) -> bool:
    """Whether it is fine print whose marker would be all edge and no colour. That is left to the atlas."""
    return isinstance(shape, Marker) and shape.fine_print and radius * shape.size < _SMALLEST_MARKER


def _draw_shape(canvas: Canvas, shape: Shape, ground: Ground, radius: float) -> None:
    match shape:
        case Area():
            fill = rgb(shape.colour)
            canvas.polygon(shape.outline, fill)
            canvas.line([*shape.outline, shape.outline[0]], blend(fill, ink_on(fill), 0.25), 0.75)
        case Route():
            stroke = stroke_on(shape.colour, ground.colour_at(between(shape.start, shape.end, 0.5)))
            canvas.line(
                [shape.start, shape.end], stroke, ROUTE_WIDTH * shape.width, ROUTE_DASHES if shape.dashed else ()
            )
        case Marker() if shape.size > 0:
            beneath = ground.colour_at(shape.at)
            draw_symbol(canvas, shape.at, shape.symbol, max(radius * shape.size, 1), shape.colour, beneath)
