"""A map's scenery as pixels, which the charts of all a game's factions can share."""

from functools import lru_cache
from itertools import accumulate, chain, pairwise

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
        for patch, outline in zip(scenery.patches, _outlines(scenery, scale), strict=True):
            cv2.fillPoly(self._pixels, [outline], rgb(patch.colour))
            if patch.edge is not None:
                cv2.polylines(self._pixels, list(outline + _NIB), isClosed=True, color=rgb(patch.edge))

    def colour_at(self, point: Point) -> RGB:
        height, width, _ = self._pixels.shape
        row = min(max(round(point[1] * FINE_PIXELS) - self._top, 0), height - 1)
        column = min(max(round(point[0] * FINE_PIXELS) - self._left, 0), width - 1)
        red, green, blue = self._pixels[row, column].tolist()
        return red, green, blue

    def lay_on(self, strip: NDArray[np.uint8], strip_top: int, paper: RGB) -> None:
        """Copy its part onto a strip that starts at that row of a canvas, with paper all round it."""
        height, width, _ = strip.shape
        part = self._pixels[max(strip_top - self._top, 0) : max(strip_top + height - self._top, 0)]
        if not part.size:
            cv2.rectangle(strip, (0, 0), (width, height), paper, cv2.FILLED)
            return
        above = max(self._top - strip_top, 0)
        below = height - above - part.shape[0]
        beside = width - self._left - part.shape[1]
        cv2.copyMakeBorder(part, above, below, self._left, beside, cv2.BORDER_CONSTANT, strip, paper)


def _outlines(scenery: Scenery, scale: float) -> list[NDArray[np.int32]]:
    """Each patch's corners in pixels. They are worked out together, since most patches are small."""
    corners = chain.from_iterable(patch.outline for patch in scenery.patches)
    unplaced = np.fromiter(chain.from_iterable(corners), float).reshape(-1, 2)
    placed = ((unplaced - scenery.origin) * (scale * FINE_PIXELS)).clip(-_FARTHEST, _FARTHEST).round().astype(np.int32)
    ends = accumulate((len(patch.outline) for patch in scenery.patches), initial=0)
    return [placed[start:end] for start, end in pairwise(ends)]


@lru_cache(maxsize=1)
def backdrop_of(scenery: Scenery, frame: Box, scale: float) -> Backdrop:
    """The scenery, drawn. A turn's charts come one after another, and each takes up to 9 MB, so one is kept here."""
    return Backdrop(scenery, frame, scale)
