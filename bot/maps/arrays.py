"""The arrays that this package passes about, and the small operations that it shares."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
"""Height × width × RGB, as bytes."""
Mask = NDArray[Any]
"""Height × width, as bytes that are 0 or 1."""
Labels = NDArray[Any]
"""Height × width, 16 bits each: the number of whatever covers the pixel, or 0."""
Numbers = NDArray[Any]
Spot = tuple[int, int]
"""A pixel's x and y, from the top left."""


def square(side: int) -> Mask:
    """A square kernel, for OpenCV's erosion and dilation."""
    return np.ones((side, side), np.uint8)


def as_mask(truths: NDArray[np.bool_]) -> Mask:
    return truths.view(np.uint8)


def colour_gap(one: Numbers, other: Numbers) -> Numbers:
    """How far apart colours are, in the channel where they differ most."""
    return brightness(np.abs(one.astype(np.int16) - other.astype(np.int16)))


def brightness(colours: Numbers) -> Numbers:
    """The strongest channel of each colour."""
    strongest: Numbers = np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2])
    return strongest


def areas_of(labels: Labels, count: int, within: Mask | None = None) -> Numbers:
    """How many pixels bear each label below `count`."""
    return cv2.calcHist([labels], [0], within, [count], [0, count]).ravel().astype(np.int64)


def mean_colours(owners: Numbers, colours: Numbers, count: int) -> Numbers:
    """The mean of a list of colours, for each of the labels that own them."""
    sizes = np.maximum(np.bincount(owners, minlength=count), 1)
    sums = [np.bincount(owners, colours[:, channel], count) for channel in range(3)]
    return np.rint(np.stack(sums, axis=1) / sizes[:, None]).astype(np.int16)


def commonest_colour(colours: Numbers) -> Numbers:
    """The colour that occurs most in a list. Shades that differ only by a JPEG's noise count as one."""
    coarse = colours.astype(np.intp) // 16
    keys = coarse[:, 0] * 256 + coarse[:, 1] * 16 + coarse[:, 2]
    shades = colours[keys == np.bincount(keys).argmax()]
    commonest: Numbers = np.median(shades, axis=0).astype(np.int16)
    return commonest


def relabelled(labels: Labels, new_labels: Numbers) -> Labels:
    """Each label replaced by its entry in a table. In strips, since NumPy widens every index to eight bytes."""
    result = np.empty(labels.shape + new_labels.shape[1:], new_labels.dtype)
    for top in range(0, len(labels), 32):
        np.take(new_labels, labels[top : top + 32], axis=0, out=result[top : top + 32], mode="clip")
    return result


def outlines_of(labels: Labels) -> Mask:
    """The pixels whose right or lower neighbour has another label."""
    differs = np.zeros(labels.shape, bool)
    np.not_equal(labels[:, :-1], labels[:, 1:], out=differs[:, :-1])
    differs[:-1] |= labels[:-1] != labels[1:]
    return as_mask(differs)
