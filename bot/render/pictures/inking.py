"""Putting words on finished pixels, in an ink that suits what lies under them."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple, Self

import cv2
import numpy as np
from PIL import Image, ImageChops, ImageFilter

from bot.render.pictures.colours import RGB, contrast, ink_on, soft_ink_on
from bot.render.pictures.geometry import PIXELS_PER_POINT
from bot.render.pictures.lettering import BLEED, TextLine, stencil
from bot.render.pictures.marks import Pixels
from rules.core.maps.pictures import Point

# The eye cannot tell an edge of 16 shades from one of 256, and the file is a seventh smaller.
_IN_16_SHADES = [round(level / 17) * 17 for level in range(256)]
_BLUR_TO_HALO = [_IN_16_SHADES[min(255, level * 12)] for level in range(256)]
_SAMPLE_STEP = 9  # pixels; finer finds the same ground, more slowly


class Writing(NamedTuple):
    """A line of text, and the pixels that it covers with its halo. They may reach off the picture."""

    text: TextLine
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def at(cls, top_left: Point, text: TextLine) -> Self:
        left = round(top_left[0] * PIXELS_PER_POINT) - BLEED
        top = round(top_left[1] * PIXELS_PER_POINT) - BLEED
        width, height = stencil(text).size
        return cls(text, left, top, left + width, top + height)

    def part_of(self, strip: Pixels, strip_top: int) -> Pixels:
        """What it covers of a strip that starts at that row of the picture."""
        rows = slice(max(self.top - strip_top, 0), max(self.bottom - strip_top, 0))
        return strip[rows, max(self.left, 0) : max(self.right, 0)]


def letter(strip: Pixels, strip_top: int, writing: Writing, ground: RGB) -> None:
    """Write on a strip of a picture, in a halo of the ground's own colour that holds off lines and borders."""
    beneath = writing.part_of(strip, strip_top)
    rows, columns, _ = beneath.shape
    first_row = max(strip_top - writing.top, 0)
    first_column = max(-writing.left, 0)
    on_the_strip = np.s_[first_row : first_row + rows, first_column : first_column + columns]
    clear, paint = _stamp(writing.text, ground)
    cv2.multiply(beneath, clear[on_the_strip], beneath, 1 / 255)
    cv2.add(beneath, paint[on_the_strip], beneath)


def ground_under(beneath: Pixels, paper: RGB) -> RGB | None:
    """The commonest colour under some words, or None if only their halo is on the picture.

    Words that lie across two grounds go by the one that is more like the paper.
    """
    samples = beneath[BLEED:-BLEED:_SAMPLE_STEP, BLEED:-BLEED:_SAMPLE_STEP]
    return _commonest(samples.tobytes(), paper) if samples.size else None


@lru_cache(maxsize=256)
def _commonest(samples: bytes, paper: RGB) -> RGB:
    """Cached, since most of a turn's maps have the same ground under the same words."""
    counts = Counter(zip(samples[0::3], samples[1::3], samples[2::3], strict=True))
    most = max(counts.values())
    grounds = (colour for colour, count in counts.items() if count * 4 >= most)
    return min(grounds, key=lambda colour: contrast(colour, paper))


@lru_cache(maxsize=256)
def _stamp(text: TextLine, ground: RGB) -> tuple[Pixels, Pixels]:
    """How much of each pixel shows through the words and their halo, and what they add to it."""
    mask = stencil(text).point(_IN_16_SHADES)
    halo = mask.filter(ImageFilter.BoxBlur(2)).point(_BLUR_TO_HALO)
    paint = Image.new("RGB", mask.size)
    paint.paste(ground, mask=halo)
    paint.paste(soft_ink_on(ground) if text.style.soft else ink_on(ground), mask=mask)
    clear = ImageChops.invert(ImageChops.screen(halo, mask)).convert("RGB")
    return np.asarray(clear), np.asarray(paint)
