"""A drawing surface, measured in points, with smooth edges and text that suits what lies under it."""

import math
from collections.abc import Sequence
from functools import lru_cache

import cv2

from bot.render.pictures.backdrop import Backdrop
from bot.render.pictures.colours import RGB
from bot.render.pictures.geometry import FINE_PIXELS, MARGIN, WIDTH, dashes, sideways
from bot.render.pictures.inking import Writing
from bot.render.pictures.lettering import Block, Style, TextLine, wrapped
from bot.render.pictures.marks import Circle, Dashes, Mark, Path, Pixel
from bot.render.pictures.strips import painted
from rules.core.maps.pictures import Point


class Canvas:
    """Collects what is drawn and written, and paints it all at the end."""

    def __init__(self, height: float, paper: RGB, backdrop: Backdrop | None = None) -> None:
        self.paper = paper
        self._height = math.ceil(height)
        self._backdrop = backdrop
        self.marks: list[Mark] = []
        self._writings: list[Writing] = []

    def polygon(self, outline: Sequence[Point], fill: RGB) -> None:
        self.marks.append(Path.through(outline, fill, cv2.FILLED))

    def disc(self, centre: Point, radius: float, fill: RGB) -> None:
        self.marks.append(Circle(_pixel(centre), round(radius * FINE_PIXELS), fill, cv2.FILLED))

    def ring(self, centre: Point, radius: float, colour: RGB, width: float) -> None:
        """Draw a ring whose outer edge has that radius."""
        middle = round(max(radius - width / 2, 0) * FINE_PIXELS)
        self.marks.append(Circle(_pixel(centre), middle, colour, _thickness(width)))

    def line(self, path: Sequence[Point], colour: RGB, width: float, pattern: Sequence[float] = ()) -> None:
        if not pattern:
            self.marks.append(Path.through(path, colour, _thickness(width)))
        elif corners := [corner for start, end in dashes(path, pattern) for corner in _bar(start, end, width)]:
            self.marks.append(Dashes(Path.through(corners, colour, cv2.FILLED)))

    def write(self, top_left: Point, text: TextLine) -> None:
        self._writings.append(Writing.at(top_left, text))

    def write_block(self, top_left: Point, block: Block, alignment: float = 0) -> None:
        self._writings += _writings_of(top_left, block, alignment)

    def png(self) -> bytes:
        return painted(self._height, self.paper, self._backdrop, self.marks, self._writings)


class PictureTitle:
    """A picture's title. It is measured first, since the canvas's height depends on it."""

    def __init__(self, title: str) -> None:
        self._block = Block.stacked(wrapped(title, Style(14, bold=True), WIDTH - 2 * MARGIN, most_lines=2))
        self.bottom = MARGIN + self._block.height + 8

    def draw(self, canvas: Canvas) -> None:
        canvas.write_block((MARGIN, MARGIN), self._block)


@lru_cache(maxsize=256)
def _writings_of(top_left: Point, block: Block, alignment: float) -> Sequence[Writing]:
    """Cached, since a turn's maps have most of their labels in common."""
    return tuple(Writing.at(position, text) for position, text in block.positions(*top_left, alignment))


def _pixel(point: Point) -> Pixel:
    return round(point[0] * FINE_PIXELS), round(point[1] * FINE_PIXELS)


def _thickness(width: float) -> int:
    """OpenCV's thickness for a width. It draws one pixel wider than an even thickness, and two than an odd one."""
    return max(round(width * FINE_PIXELS) // 2 * 2, 1)


def _bar(start: Point, end: Point, width: float) -> list[Point]:
    """The corners of a line with square ends."""
    reach = (width - 1 / FINE_PIXELS) / 2
    return [*sideways(start, end, reach), *reversed(sideways(start, end, -reach))]
