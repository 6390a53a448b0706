"""The marker shapes, which tell things apart where colour cannot."""

import math
from collections.abc import Sequence
from functools import lru_cache

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.colours import RGB, WHITE, blend, contrast, rgb, stroke_on
from bot.render.pictures.marks import Mark
from rules.core.maps.pictures import Colour, Point, Symbol

EDGE = 0.75


def _spokes(*lengths: float, turned: float = 0) -> list[Point]:
    """Corners at even angles round the origin, clockwise from the top."""
    angles = (math.tau * (turned + corner / len(lengths)) for corner in range(len(lengths)))
    return [
        (length * math.sin(angle), -length * math.cos(angle)) for length, angle in zip(lengths, angles, strict=True)
    ]


_ARM = [(0, -0.42), (0.6, -1.02), (1.02, -0.6)]
# Sized to look as heavy as a circle of radius 1.
_OUTLINES: dict[Symbol, list[Point]] = {
    "square": _spokes(*[1.25] * 4, turned=1 / 8),
    "diamond": _spokes(*[1.2] * 4),
    "triangle": [(0, -1.1), (1.12, 0.88), (-1.12, 0.88)],
    "star": _spokes(*[1.3, 0.6] * 5),
    "cross": [
        (x * cos - y * sin, x * sin + y * cos) for cos, sin in ((1, 0), (0, 1), (-1, 0), (0, -1)) for x, y in _ARM
    ],
}


def reach(symbol: Symbol, radius: float) -> float:
    """Half the side of the square that the symbol fills."""
    return radius * (1.2 if symbol in ("diamond", "triangle", "star") else 1) + EDGE / 2


def draw_symbol(canvas: Canvas, at: Point, symbol: Symbol, radius: float, colour: Colour, ground: RGB) -> None:
    """Draw a marker, with an edge that keeps it distinct from the ground, even one of its own colour."""
    canvas.marks += _marks_of(at, symbol, radius, colour, ground)


@lru_cache(maxsize=256)
def _marks_of(at: Point, symbol: Symbol, radius: float, colour: Colour, ground: RGB) -> Sequence[Mark]:
    """Cached, since a turn's maps have most of their markers in common."""
    canvas = Canvas(0, ground)
    fill = rgb(colour)
    dark = blend(fill, (0, 0, 0), 0.55)
    edge = dark if contrast(dark, ground) >= 3 else blend(fill, WHITE, 0.6)
    if symbol == "circle":
        canvas.disc(at, radius + EDGE / 2, edge)
        canvas.disc(at, radius - EDGE / 2, fill)
    elif symbol == "ring":
        canvas.ring(at, radius + EDGE / 2, stroke_on(colour, ground), min(2.25, max(1, radius * 0.4)))
    else:
        outline = [(at[0] + x * radius, at[1] + y * radius) for x, y in _OUTLINES[symbol]]
        canvas.polygon(outline, fill)
        canvas.line([*outline, outline[0]], edge, EDGE)
    return tuple(canvas.marks)
