"""Laying a map's old places over a revised picture, which may have been scaled, cropped or extended."""

from dataclasses import dataclass

import cv2
import numpy as np

from bot.maps.arrays import Labels, Numbers, Spot, outlines_of

_THUMBNAIL = 700


@dataclass(frozen=True, slots=True)
class Alignment:
    """The scale and shift that take the old picture's pixels to the new one's."""

    scale: float = 1
    shift: Spot = (0, 0)

    def moved(self, point: Spot) -> Spot:
        return int((point[0] + 0.5) * self.scale) + self.shift[0], int((point[1] + 0.5) * self.scale) + self.shift[1]

    def laid_over(self, old: Labels, new: Labels) -> Labels:
        """The old labels, scaled and shifted onto a picture of the new one's size."""
        matrix = np.array([[self.scale, 0, self.shift[0]], [0, self.scale, self.shift[1]]], np.float64)
        return cv2.warpAffine(old, matrix, new.shape[::-1], flags=cv2.INTER_NEAREST)


def align(old: Labels, new: Labels) -> Alignment:
    """The alignment that puts the most of the old borders on new ones."""
    shrink = min(1, _THUMBNAIL / max(*new.shape, *old.shape))
    target = _borders(new, shrink)
    candidates = [Alignment(), Alignment(new.shape[1] / old.shape[1]), _shifted(_borders(old, shrink), target, shrink)]
    return max(dict.fromkeys(candidates), key=lambda one: _likeness(_borders(one.laid_over(old, new), shrink), target))


def _borders(labels: Labels, shrink: float) -> Numbers:
    size = [max(1, round(side * shrink)) for side in labels.shape[::-1]]
    return cv2.resize(outlines_of(labels) * 255, size, interpolation=cv2.INTER_AREA).astype(np.float32)


def _likeness(one: Numbers, other: Numbers) -> float:
    return float(np.minimum(one, other).sum())


def _shifted(old: Numbers, new: Numbers, shrink: float) -> Alignment:
    height, width = (2 * max(sides) for sides in zip(old.shape, new.shape, strict=True))
    padded = [np.pad(one, ((0, height - one.shape[0]), (0, width - one.shape[1]))) for one in (old, new)]
    (across, down), _ = cv2.phaseCorrelate(padded[0], padded[1])
    return Alignment(shift=(round(across / shrink), round(down / shrink)))
