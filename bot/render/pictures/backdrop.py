"""A map's scenery as pixels, which the charts of all a game's factions can share."""

from functools import lru_cache
from itertools import chain

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.render.pictures.colours import RGB, rgb
from bot.render.pictures.geometry import FINE_PIXELS, Box
from rules.core.maps.pictures import Point, Scenery

_NIB = np.array([[[0, 0]], [[1, 0]], [[0, 1]], [[1, 1]]], np.int32)
"""An edge is four hairlines side by side, which OpenCV draws faster than one thick line."""
_FARTHEST = 1_000_000  # pixels off the picture; a corner must fit OpenCV's integers


class Backdrop:
    """A map's scenery, drawn once."""

    def __init__(self, scenery: Scenery, frame: Box, scale: float) -> None:
        """Draw the scenery in the frame. `scale` is the points to one of the map's units."""
        self._left, self._top, self._right, self._bottom = (round(edge * FINE_PIXELS) for edge in frame)
        self._pixels = np.empty((max(self._bottom - self._top, 1), max(self._right - self._left, 1), 3), np.uint8)
        cv2.rectangle(self._pixels, (0, 0), self._pixels.shape[1::-1], rgb(scenery.colour), cv2.FILLED)
        for patch in scenery.patches:
            corners = np.fromiter(chain.from_iterable(patch.outline), float).reshape(-1, 2)
            placed = (corners - scenery.origin) * (scale * FINE_PIXELS)
            outline = placed.clip(-_FARTHEST, _FARTHEST).round().astype(np.int32)
            cv2.fillPoly(self._pixels, [outline], rgb(patch.colour))
            if patch.edge is not None:
                cv2.polylines(self._pixels, list(outline + _NIB), isClosed=True, color=rgb(patch.edge))

    def colour_at(self, point: Point) -> RGB:
        height, width, _ = self._pixels.shape
        row = min(max(round(point[1] * FINE_PIXELS) - self._top, 0), height - 1)
        column = min(max(round(point[0] * FINE_PIXELS) - self._left, 0), width - 1)
        red, green, blue = self._pixels[row, column].tolist()
        return red, green, blue

    def lay_on(self, canvas: NDArray[np.uint8], paper: RGB) -> None:
        """Copy it onto a canvas, with paper all round it."""
        height, width, _ = self._pixels.shape
        below = canvas.shape[0] - self._top - height
        beside = canvas.shape[1] - self._left - width
        cv2.copyMakeBorder(self._pixels, self._top, below, self._left, beside, cv2.BORDER_CONSTANT, canvas, paper)


@lru_cache(maxsize=1)
def backdrop_of(scenery: Scenery, frame: Box, scale: float) -> Backdrop:
    """The scenery, drawn. A turn's charts come one after another, and each takes up to 9 MB, so one is kept."""
    return Backdrop(scenery, frame, scale)
