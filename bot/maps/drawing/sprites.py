"""Names, counters and arrows, and stamping them on a picture without overlap."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from bot.maps.arrays import Pixels, Spot
from bot.render.pictures.colours import INK, RGB, WHITE, ink_on
from bot.render.pictures.lettering import BLEED, Style, TextLine, stencil, wrapped

_HALO = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
_CELL = 4


@dataclass(frozen=True, slots=True)
class Sprite:
    """A small image to stamp. A pixel under it is dimmed by `through`, and `paint` is added."""

    through: Pixels
    paint: Pixels

    @property
    def width(self) -> int:
        return int(self.paint.shape[1])

    @property
    def height(self) -> int:
        return int(self.paint.shape[0])


@lru_cache(maxsize=1024)
def lettering(words: str, style: Style, longest: float, ink: RGB = INK, halo: int = 215) -> Sprite:
    """Words, centred on up to two lines of `longest` points, with a pale halo."""
    lines = wrapped(words, style, longest, most_lines=2) or [TextLine("?", style)]
    masks = [np.asarray(stencil(line)) for line in lines]
    pitch = len(masks[0]) - 2 * BLEED - 2
    width = max(mask.shape[1] for mask in masks)
    letters = np.zeros((len(masks[0]) + pitch * (len(masks) - 1), width), np.uint8)
    for row, mask in enumerate(masks):
        left = (width - mask.shape[1]) // 2
        letters[row * pitch : row * pitch + len(mask), left : left + mask.shape[1]] |= mask
    cover = cv2.max(cv2.convertScaleAbs(cv2.dilate(letters, _HALO), alpha=halo / 255), letters)
    paint = cover[..., None] - letters[..., None] * (1 - np.array(ink) / 255)
    return Sprite(cv2.merge([255 - cover] * 3), paint.astype(np.uint8))


@lru_cache(maxsize=512)
def counter(words: str, size: float, fill: RGB) -> Sprite:
    """A plaque in a nation's colour."""
    [line] = wrapped(words, Style(size, bold=True), 20 * size, most_lines=1) or [TextLine(" ", Style(size))]
    letters = np.pad(np.asarray(stencil(line)), ((0, 0), (3, 3)))[1:-1, :, None] / 255
    paint = (np.array(fill) * (1 - letters) + np.array(ink_on(fill)) * letters).astype(np.uint8)
    corner = (paint.shape[1] - 1, paint.shape[0] - 1)
    cv2.rectangle(paint, (1, 1), (corner[0] - 1, corner[1] - 1), INK, 1)
    cv2.rectangle(paint, (0, 0), corner, WHITE, 1)
    return Sprite(np.zeros_like(paint), paint)


def stamp(picture: Pixels, sprite: Sprite, left: int, top: int) -> None:
    """Put a sprite on the picture. Whatever reaches past the right or lower edge is cut off."""
    under = picture[top : top + sprite.height, left : left + sprite.width]
    if under.size:
        part = np.s_[: under.shape[0], : under.shape[1]]
        under[:] = cv2.add(cv2.multiply(under, sprite.through[part], scale=1 / 255), sprite.paint[part])


def arrow(picture: Pixels, start: Spot, end: Spot, colour: RGB, width: int) -> None:
    """Draw an arrow that stops short of both places' middles, where their names are."""
    tail = np.array(start, float)
    tip = np.array(end, float)
    length = float(np.hypot(*(tip - tail)))
    if length < 1:
        return
    along = (tip - tail) / length
    across = along[::-1] * (1, -1) * width
    tail = tail + along * min(0.15 * length, 20)
    tip = tip - along * min(0.2 * length, 26)
    neck = tip - along * min(4 * width, 0.4 * length)
    half = [tail + 0.4 * across, neck + 0.7 * across, neck + 2 * across]
    other_half = [neck - 2 * across, neck - 0.7 * across, tail - 0.4 * across]
    shape = [np.rint([*half, tip, *other_half]).astype(np.int32)]
    cv2.polylines(picture, shape, isClosed=True, color=WHITE, thickness=4, lineType=cv2.LINE_AA)
    cv2.fillPoly(picture, shape, colour, cv2.LINE_AA)
    cv2.polylines(picture, shape, isClosed=True, color=INK, thickness=1, lineType=cv2.LINE_AA)


class Overlay:
    """A picture, and which parts of it have been stamped."""

    def __init__(self, picture: Pixels) -> None:
        self.picture = picture
        self._taken = np.zeros((len(picture) // _CELL + 1, picture.shape[1] // _CELL + 1), bool)

    def put(self, sprite: Sprite, centre: Spot, *, force: bool = False) -> bool:
        """Stamp a sprite, moved inside the edges, unless it would cover another. Returns whether it did."""
        height, width, _ = self.picture.shape
        left = max(0, min(centre[0] - sprite.width // 2, width - sprite.width))
        top = max(0, min(centre[1] - sprite.height // 2, height - sprite.height))
        cells = self._taken[
            (top + BLEED) // _CELL + 1 : (top + sprite.height - BLEED) // _CELL,
            (left + BLEED) // _CELL : (left + sprite.width - BLEED) // _CELL + 1,
        ]
        if cells.any() and not force:
            return False
        cells[:] = True
        stamp(self.picture, sprite, left, top)
        return True
