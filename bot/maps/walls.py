"""Where a picture's colour changes enough to end a place, allowing for shading, grain and a JPEG's noise."""

from dataclasses import dataclass

import cv2
import numpy as np

from bot.maps.arrays import Mask, Numbers, Pixels, as_mask, brightness, square

_FAINT = 9
"""A step in colour up to this may be shading or noise."""
_ECHO = 0.2
"""Compression rings round an edge, at up to this share of its strength."""
_GRAINY_SHARE = 0.55
"""Where more of the pixels than this are steps, there is grain or dithering."""
_MOST_GRAIN = 0.25
"""A picture with more than this share of grain is smoothed."""
_FLAT_SHARE = 0.4
"""A noisy picture in which more than this is quite even was drawn in flat colours, and then compressed."""
SMEARED = 6
"""Flat colours that are further apart than this are told apart even then."""


@dataclass(frozen=True, slots=True)
class Walls:
    """Where a picture's colour changes enough to end a place."""

    mask: Mask
    """The pixels that differ from their right or lower neighbour."""
    pixels: Pixels
    """The picture in which they were found, which may have been smoothed."""
    tolerance: int
    """Colours no further apart than this are the same paint."""

    @property
    def is_noisy(self) -> bool:
        return self.tolerance > 1


def find_walls(pixels: Pixels) -> Walls:
    steps = _steps(pixels)
    sample = _strips(steps)
    grainy = cv2.boxFilter(as_mask(sample > _FAINT), -1, (15, 15), normalize=False) > _GRAINY_SHARE * 15**2
    if grainy.mean() > _MOST_GRAIN:
        smoothed = cv2.GaussianBlur(pixels, (7, 7), 1.2)
        steps = _steps(smoothed)
        grain = int(2.5 * np.median(_strips(steps)[grainy]))
        return Walls(_above_noise(steps, max(grain, 5)), smoothed, max(3 * grain, 2 * _FAINT))
    tolerance = _flat_tolerance(sample)
    if tolerance is None:
        mask = _above_noise(steps, _FAINT)
        if np.mean(sample == 0) > _FLAT_SHARE:
            mask |= _smeared_steps(pixels, mask)
        return Walls(mask, pixels, 2 * _FAINT)
    return Walls(as_mask(steps > tolerance), pixels, tolerance)


def _steps(pixels: Pixels) -> Numbers:
    """How much each pixel differs from its right or lower neighbour. In strips, which stay in the cache."""
    height, width, _ = pixels.shape
    steps = np.zeros((height, width), np.uint8)
    for top in range(0, height - 1, 64):
        strip = pixels[top : top + 65]
        here = strip[:-1, :-1]
        red, green, blue = cv2.split(cv2.max(cv2.absdiff(here, strip[:-1, 1:]), cv2.absdiff(here, strip[1:, :-1])))
        steps[top : top + len(here), :-1] = cv2.max(cv2.max(red, green), blue)
    steps[-1] = steps[-2]
    steps[:, -1] = steps[:, -2]
    return steps


def _strips(steps: Numbers) -> Numbers:
    """Bands from all down the picture, of about a million pixels in all."""
    every = 48 * max(1, steps.size // 10**6)
    return steps[np.arange(len(steps)) % every < 48]


def _flat_tolerance(steps: Numbers) -> int | None:
    """The tolerance for a picture in flat colours, where even a faint step is a border. None if it is noisy."""
    clear = cv2.dilate(as_mask(steps > _FAINT), square(5)) == 0
    faint = (steps > 0) & clear
    if not faint.any():
        return 0
    crowded = cv2.boxFilter(as_mask(steps > 0), -1, (7, 7), normalize=False) > 17
    if crowded[faint].mean() > 0.3 and faint.mean() > 0.001:
        return None
    # Very gentle shading is wide bands that are one level apart.
    return 1 if (steps[faint] == 1).mean() > 0.7 else 0


def _above_noise(steps: Numbers, noise: int) -> Mask:
    echoes = cv2.convertScaleAbs(cv2.dilate(steps, square(7)), alpha=_ECHO)
    return as_mask((steps > noise) & (steps > echoes))


def _smeared_steps(pixels: Pixels, walls: Mask) -> Mask:
    """The short slopes that compression leaves where two like colours meet with no line. Shading is a long one."""
    half = cv2.medianBlur(cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), 3)
    near = _colour_range(half, 3)
    far = _colour_range(half, 7)
    slopes = as_mask((near > SMEARED) & (near > cv2.convertScaleAbs(far, alpha=0.6)))
    slopes = cv2.resize(slopes, walls.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return as_mask(slopes > cv2.dilate(walls, square(5)))


def _colour_range(pixels: Pixels, side: int) -> Numbers:
    """How far apart the colours in a square round each pixel are."""
    return brightness(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, square(side)))
