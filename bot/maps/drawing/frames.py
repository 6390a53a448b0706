"""Which part of a map a picture shows, and how large."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.maps.arrays import Spot

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom, in the map's pixels."""

ZOOMED_WIDTH = 1080
_WHOLE_PIXELS = 2_000_000
_WIDEST = 2600
_SURROUNDINGS = 0.15


@dataclass(frozen=True, slots=True)
class Frame:
    """The part of a map that a picture shows, and the width at which it is drawn."""

    left: int
    top: int
    width: int
    height: int
    """All four in the map's pixels."""
    drawn_width: int

    @property
    def scale(self) -> float:
        return self.drawn_width / self.width

    @property
    def drawn_size(self) -> tuple[int, int]:
        return self.drawn_width, max(1, round(self.height * self.scale))

    def drawn(self, point: Sequence[float]) -> Spot:
        return int((point[0] + 0.5 - self.left) * self.scale), int((point[1] + 0.5 - self.top) * self.scale)


def whole(size: tuple[int, int]) -> Frame:
    width, height = size
    return Frame(0, 0, width, height, max(400, min(_WIDEST, round((_WHOLE_PIXELS * width / height) ** 0.5))))


def around(boxes: Sequence[Bounds], size: tuple[int, int]) -> Frame:
    """A frame for the boxes, with enough of the surroundings to show the neighbours, in a shape that suits a phone."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top = min(lefts), min(tops)
    right, bottom = max(rights), max(bottoms)
    typical = sorted(max(box[2] - box[0], box[3] - box[1]) for box in boxes)[len(boxes) // 2]
    extent = max(right - left, bottom - top)
    margin = max(_SURROUNDINGS * extent, 3 * typical - extent)
    wide = right - left + margin
    high = bottom - top + margin
    width = round(min(size[0], max(wide, high / 1.25, min(ZOOMED_WIDTH / 4, size[0] / 4))))
    height = round(min(size[1], max(high, 0.8 * width)))
    if width * height > 0.7 * size[0] * size[1] or height > 2 * width:
        return whole(size)
    return Frame(
        left=round(min(max(0, (left + right - width) / 2), size[0] - width)),
        top=round(min(max(0, (top + bottom - height) / 2), size[1] - height)),
        width=width,
        height=height,
        drawn_width=ZOOMED_WIDTH,
    )
