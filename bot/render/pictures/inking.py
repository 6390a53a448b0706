"""Putting words on finished pixels, in an ink that suits what lies under them."""

from collections import Counter
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from bot.render.pictures.colours import RGB, contrast, ink_on, soft_ink_on
from bot.render.pictures.geometry import PIXELS_PER_POINT
from bot.render.pictures.lettering import BLEED, TextLine, stencil
from rules.core.maps.pictures import Point

Pixels = NDArray[np.uint8]

_BLUR_TO_HALO = [min(255, level * 12) for level in range(256)]
_SAMPLE_STEP = 9  # pixels; finer finds the same ground, more slowly


def letter(pixels: Pixels, top_left: Point, text: TextLine, paper: RGB) -> None:
    """Write text on the pixels, in a halo of the ground's own colour that holds off lines and borders."""
    left, top = (round(length * PIXELS_PER_POINT) - BLEED for length in top_left)
    width, height = stencil(text).size
    beneath = pixels[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    samples = beneath[BLEED:-BLEED:_SAMPLE_STEP, BLEED:-BLEED:_SAMPLE_STEP]
    if not samples.size:
        return
    rows, columns, _ = beneath.shape
    on_the_picture = np.s_[max(-top, 0) : max(-top, 0) + rows, max(-left, 0) : max(-left, 0) + columns]
    clear, paint = _stamp(text, _ground(samples, paper))
    cv2.multiply(beneath, clear[on_the_picture], beneath, 1 / 255)
    cv2.add(beneath, paint[on_the_picture], beneath)


def _ground(samples: Pixels, paper: RGB) -> RGB:
    """The commonest colour. Words that lie across two grounds go by the one that is more like the paper."""
    counts: Counter[RGB] = Counter(zip(*samples.reshape(-1, 3).T.tolist(), strict=True))
    most = max(counts.values())
    grounds = (colour for colour, count in counts.items() if count * 4 >= most)
    return min(grounds, key=lambda colour: contrast(colour, paper))


@lru_cache(maxsize=256)
def _stamp(text: TextLine, ground: RGB) -> tuple[Pixels, Pixels]:
    """How much of each pixel shows through the words and their halo, and what they add to it."""
    mask = stencil(text)
    halo = mask.filter(ImageFilter.BoxBlur(2)).point(_BLUR_TO_HALO)
    paint = Image.new("RGB", mask.size)
    paint.paste(ground, mask=halo)
    paint.paste(soft_ink_on(ground) if text.style.soft else ink_on(ground), mask=mask)
    clear = ImageChops.invert(ImageChops.screen(halo, mask)).convert("RGB")
    return np.asarray(clear), np.asarray(paint)
