"""Which parts of a picture are spoken for."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.render.pictures.geometry import WIDTH, Box, between
from rules.core.maps.pictures import Point

_STEP_ALONG_A_LINE = 5  # too short for a marker or a word to slip between


class TakenSpace:
    """What is taken, as a byte for each square point, so that a test costs the same however crowded the map is."""

    def __init__(self, height: float) -> None:
        self._squares = np.zeros((math.ceil(height), WIDTH), np.uint8)

    def is_free(self, box: Box) -> bool:
        return 1 not in self._within(box).tobytes()

    def is_free_but_for(self, box: Box, exception: Box) -> bool:
        """Whether all that is taken of the box lies in the exception."""
        taken = np.count_nonzero(self._within(box))
        return not taken or taken == np.count_nonzero(self._within(box.overlap(exception)))

    def take(self, box: Box) -> None:
        self._within(box).fill(1)

    def is_line_free(self, start: Point, end: Point) -> bool:
        steps = int(math.dist(start, end) / _STEP_ALONG_A_LINE) + 1
        squares = (_square(between(start, end, step / steps)) for step in range(steps + 1))
        return all(self.is_free(Box(x, y, x + 1, y + 1)) for x, y in squares)

    def take_line(self, start: Point, end: Point) -> None:
        cv2.line(self._squares, _square(start), _square(end), (1,))

    def _within(self, box: Box) -> NDArray[np.uint8]:
        left, top, right, bottom = box
        if left < 0 or top < 0:
            left, top, right, bottom = (max(edge, 0) for edge in box)
        return self._squares[int(top) : math.ceil(bottom), int(left) : math.ceil(right)]


def _square(point: Point) -> tuple[int, int]:
    return int(point[0]), int(point[1])
