"""What is drawn on a canvas, in its fine pixels. Marks are values, so that two pictures can be compared unpainted."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.render.pictures.colours import RGB
from bot.render.pictures.geometry import FINE_PIXELS
from rules.core.maps.pictures import Point

Pixels = NDArray[np.uint8]
Pixel = tuple[int, int]


class Circle(NamedTuple):
    """A ring of that thickness, or a disc if it is `cv2.FILLED`."""

    centre: Pixel
    radius: int
    colour: RGB
    thickness: int

    @property
    def top(self) -> int:
        return self.centre[1] - self.radius - abs(self.thickness)

    @property
    def bottom(self) -> int:
        return self.centre[1] + self.radius + abs(self.thickness)

    def paint(self, pixels: Pixels) -> None:
        cv2.circle(pixels, self.centre, self.radius, self.colour, self.thickness)


class Path(NamedTuple):
    """A line of that thickness, or a polygon if it is `cv2.FILLED`."""

    corners: bytes
    """An array's own bytes, which are quick to hash however many corners there are."""
    colour: RGB
    thickness: int
    top: int
    bottom: int

    @classmethod
    def through(cls, points: Sequence[Point], colour: RGB, thickness: int) -> Self:
        # Most paths have a few corners, for which NumPy is the slower.
        corners = array("i", [round(length * FINE_PIXELS) for point in points for length in point])
        rows = corners[1::2]
        return cls(corners.tobytes(), colour, thickness, min(rows) - abs(thickness), max(rows) + abs(thickness))

    def paint(self, pixels: Pixels) -> None:
        corners = np.frombuffer(self.corners, np.intc).reshape(-1, 2)
        if self.thickness == cv2.FILLED:
            cv2.fillPoly(pixels, [corners], self.colour)
        else:
            cv2.polylines(pixels, [corners], isClosed=False, color=self.colour, thickness=self.thickness)


class Dashes(NamedTuple):
    """Bars with square ends. OpenCV rounds the ends of a line, which would close the gaps."""

    outline: Path
    """Each bar's four corners, one bar after another."""

    @property
    def top(self) -> int:
        return self.outline.top

    @property
    def bottom(self) -> int:
        return self.outline.bottom

    def paint(self, pixels: Pixels) -> None:
        for bar in np.frombuffer(self.outline.corners, np.intc).reshape(-1, 4, 2):
            cv2.fillPoly(pixels, [bar], self.outline.colour)


Mark = Circle | Path | Dashes
