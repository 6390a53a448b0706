"""Spreading labels into the unlabelled pixels beside them."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np

from bot.maps.arrays import Labels, Mask, Numbers, as_mask

_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))

Admits = Callable[[Numbers, Numbers], Numbers]
"""Given pixels, as flat indices, and the label that has reached each: which of them it may enter."""


def spread(labels: Labels, within: Mask | None, steps: int, admits: Admits | None = None) -> list[Numbers]:
    """Grow every label at the same pace, in place. Returns the pixels that each step took, as flat indices.

    The picture's outermost pixels are left alone, so that no step needs to check for the edge.
    """
    empty = as_mask(labels == 0)
    free: Mask = empty.copy() if within is None else empty & within
    front = (cv2.dilate(free, _CROSS) > empty).view(np.uint8)
    for mask in (free, front):
        mask[[0, -1], :] = mask[:, [0, -1]] = 0
    return list(_waves(labels, free.view(bool).ravel(), np.flatnonzero(front.view(bool)), steps, admits))


def _waves(labels: Labels, free: Numbers, front: Numbers, steps: int, admits: Admits | None) -> Iterator[Numbers]:
    flat = labels.ravel()
    width = labels.shape[1]
    for _ in range(steps):
        taken = []
        for offset in (1, width, -1, -width):
            reached = front + offset
            reached = reached[free[reached]]
            arriving = flat[reached - offset]
            if admits:
                admitted = admits(reached, arriving)
                reached = reached[admitted]
                arriving = arriving[admitted]
            flat[reached] = arriving
            free[reached] = False
            taken.append(reached)
        front = np.concatenate(taken)
        if not front.size:
            return
        yield front
