"""A drawing surface, measured in points, with smooth edges and text that suits what lies under it."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.render.pictures.backdrop import Backdrop
from bot.render.pictures.colours import RGB
from bot.render.pictures.geometry import FINE_PIXELS, MARGIN, OVERSIZE, WIDTH, dashes, sideways
from bot.render.pictures.inking import letter
from bot.render.pictures.lettering import Block, Style, TextLine, wrapped
from bot.render.pictures.png import png_of
from rules.core.maps.pictures import Point


class Canvas:
    def __init__(self, height: float, paper: RGB, backdrop: Backdrop | None = None) -> None:
        self.paper = paper
        self._pixels = np.empty((math.ceil(height) * FINE_PIXELS, WIDTH * FINE_PIXELS, 3), np.uint8)
        if backdrop:
            backdrop.lay_on(self._pixels, paper)
        else:
            cv2.rectangle(self._pixels, (0, 0), self._pixels.shape[1::-1], paper, cv2.FILLED)
        self._texts: list[tuple[Point, TextLine]] = []

    def polygon(self, outline: Sequence[Point], fill: RGB) -> None:
        cv2.fillPoly(self._pixels, [_scaled(outline)], fill)

    def disc(self, centre: Point, radius: float, fill: RGB) -> None:
        cv2.circle(self._pixels, _pixel(centre), round(radius * FINE_PIXELS), fill, cv2.FILLED)

    def ring(self, centre: Point, radius: float, colour: RGB, width: float) -> None:
        """Draw a ring whose outer edge has that radius."""
        cv2.circle(
            self._pixels, _pixel(centre), round(max(radius - width / 2, 0) * FINE_PIXELS), colour, _thickness(width)
        )

    def line(self, path: Sequence[Point], colour: RGB, width: float, pattern: Sequence[float] = ()) -> None:
        if pattern:
            # OpenCV rounds the ends of a line, which would close the gaps.
            corners = [corner for start, end in dashes(path, pattern) for corner in _bar(start, end, width)]
            for bar in _scaled(corners).reshape(-1, 4, 2):
                cv2.fillPoly(self._pixels, [bar], colour)
        else:
            cv2.polylines(self._pixels, [_scaled(path)], isClosed=False, color=colour, thickness=_thickness(width))

    def write(self, top_left: Point, text: TextLine) -> None:
        self._texts.append((top_left, text))

    def write_block(self, top_left: Point, block: Block, alignment: float = 0) -> None:
        self._texts.extend(block.positions(*top_left, alignment))

    def png(self) -> bytes:
        shrunk = cv2.resize(self._pixels, None, fx=1 / OVERSIZE, fy=1 / OVERSIZE, interpolation=cv2.INTER_AREA)
        pixels = np.asarray(shrunk, np.uint8)
        for top_left, text in self._texts:
            letter(pixels, top_left, text, self.paper)
        return png_of(pixels)


class PictureTitle:
    """A picture's title. It is measured first, since the canvas's height depends on it."""

    def __init__(self, title: str) -> None:
        self._block = Block.stacked(wrapped(title, Style(14, bold=True), WIDTH - 2 * MARGIN, most_lines=2))
        self.bottom = MARGIN + self._block.height + 8

    def draw(self, canvas: Canvas) -> None:
        canvas.write_block((MARGIN, MARGIN), self._block)


def _pixel(point: Point) -> tuple[int, int]:
    return round(point[0] * FINE_PIXELS), round(point[1] * FINE_PIXELS)


def _scaled(points: Sequence[Point]) -> NDArray[np.int32]:
    return np.array(np.rint(np.array(points, float) * FINE_PIXELS), np.int32)


def _thickness(width: float) -> int:
    """OpenCV's thickness for a width. It draws one pixel wider than an even thickness, and two than an odd one."""
    return max(round(width * FINE_PIXELS) // 2 * 2, 1)


def _bar(start: Point, end: Point, width: float) -> list[Point]:
    """The corners of a line with square ends."""
    reach = (width - 1 / FINE_PIXELS) / 2
    return [*sideways(start, end, reach), *reversed(sideways(start, end, -reach))]
