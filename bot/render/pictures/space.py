"""Which parts of a picture are spoken for."""

import math
from collections import defaultdict
from collections.abc import Iterator

from bot.render.pictures.geometry import Box
from rules.core.maps.pictures import Point


class TakenSpace:
    """What is taken, as a bit for each square point, so that a test costs the same however crowded the map is."""

    def __init__(self) -> None:
        self._rows: defaultdict[int, int] = defaultdict(int)

    def is_free(self, box: Box) -> bool:
        columns = _columns(box)
        return not any(self._rows[row] & columns for row in _rows(box))

    def take(self, box: Box) -> None:
        columns = _columns(box)
        for row in _rows(box):
            self._rows[row] |= columns

    def is_line_free(self, start: Point, end: Point) -> bool:
        return not any(self._rows[row] & column for row, column in _along(start, end))

    def take_line(self, start: Point, end: Point) -> None:
        for row, column in _along(start, end):
            self._rows[row] |= column


def _along(start: Point, end: Point) -> Iterator[tuple[int, int]]:
    steps = int(math.dist(start, end) / 5) + 1  # too close for a marker or a word to slip between
    x, y = start
    across, down = (end[0] - x) / steps, (end[1] - y) / steps
    for step in range(steps + 1):
        column = int(x + across * step)
        yield int(y + down * step), 1 << column if column > 0 else 1


def _rows(box: Box) -> range:
    return range(math.floor(box.top), math.ceil(box.bottom))


def _columns(box: Box) -> int:
    return (1 << max(0, math.ceil(box.right))) - (1 << max(0, math.floor(box.left)))
