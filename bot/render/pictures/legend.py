"""The key under a map."""

from collections.abc import Sequence

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.colours import blend, ink_on, rgb, stroke_on
from bot.render.pictures.geometry import MARGIN, WIDTH, Box
from bot.render.pictures.lettering import Style, TextLine, shortened
from bot.render.pictures.symbols import draw_symbol
from rules.core.maps.pictures import Key, Point

ROUTE_WIDTH = 1.75
ROUTE_DASHES = (5, 3.5)

_STYLE = Style(10.5)
_ROW = 17
_GAP = 12


class Legend:
    """A map's keys, which flow like words in as many rows as they need."""

    def __init__(self, keys: Sequence[Key]) -> None:
        self._entries: list[tuple[Point, Key, TextLine]] = []
        x = float(MARGIN)
        y = _ROW / 2
        for key in keys:
            indent = _sample_width(key) + 4
            text = shortened(key.label, _STYLE, WIDTH - 2 * MARGIN - indent)
            if x + indent + text.width > WIDTH - MARGIN:
                x = MARGIN
                y += _ROW
            self._entries.append(((x, y), key, text))
            x += indent + text.width + _GAP
        self.height = y + _ROW / 2 + 6 if keys else 0

    def draw(self, canvas: Canvas, top: float) -> None:
        for (x, y), key, text in self._entries:
            width = _sample_width(key)
            _draw_sample(canvas, Box.around((x + width / 2, top + y), width, 11), key)
            canvas.write((x + width + 4, top + y - text.height / 2), text)


def _sample_width(key: Key) -> float:
    return 22 if key.symbol in ("line", "dashes") else 12


def _draw_sample(canvas: Canvas, box: Box, key: Key) -> None:
    _, y = box.centre
    fill = rgb(key.colour)
    stroke = stroke_on(key.colour, canvas.paper)
    match key.symbol:
        case "area":
            canvas.polygon(box.grown(0.5).corners, blend(fill, ink_on(canvas.paper), 0.35))
            canvas.polygon(box.corners, fill)
        case "line":
            canvas.line([(box.left, y), (box.right, y)], stroke, ROUTE_WIDTH)
        case "dashes":
            canvas.line([(box.left, y), (box.right, y)], stroke, ROUTE_WIDTH, ROUTE_DASHES)
        case symbol:
            draw_symbol(canvas, box.centre, symbol, 4.5, key.colour, canvas.paper)
