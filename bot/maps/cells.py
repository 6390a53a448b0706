"""Small places and narrow corners that blur made look like part of the lines, found again from a point in them."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from bot.maps.arrays import Numbers, Pixels, Spot, as_mask, colour_gap, square
from bot.maps.patches import Patches

MOST_LABELS = 65_000
_ALIKE = 40
_DARKEST_PAINT = 48
_DIMMEST = 128
"""In darker paint, blurred lettering makes cells of its own."""
_REACH = 32
_SMALLEST = 24
"""A smaller cell is a town's mark, or the inside of a letter."""


def with_cells_at(patches: Patches, points: Sequence[Spot]) -> Patches:
    """The patches, with what a paint bucket would fill from each point added.

    That joins the paint that it reaches, or else is a new patch. Labels change in place.
    """
    colours: list[Numbers] = []
    areas: list[int] = []
    for x, y in points:
        if (patches.labels[y, x] and not patches.depths[y, x]) or patches.walls.pixels[y, x].max() < _DIMMEST:
            continue
        left, top = max(0, x - _REACH), max(0, y - _REACH)
        window = np.s_[top : y + _REACH + 1, left : x + _REACH + 1]
        pixels = patches.walls.pixels[window]
        labels = patches.labels[window]
        depths = patches.depths[window]
        cell = flood(pixels, (x - left, y - top))
        is_paint = (labels > 0) & (depths == 0)
        if not cv2.erode(as_mask(cell), square(3)).any():
            continue  # It is a line or a letter.
        reached = np.unique(labels[cell & is_paint])
        label = len(patches.areas) + len(areas)
        if len(reached) == 1:
            label = int(reached[0])
        elif len(reached) or not is_closed(cell) or cell.sum() < _SMALLEST or label > MOST_LABELS:
            continue
        else:
            colours.append(np.median(pixels[cell], axis=0))
            areas.append(int(cell.sum()))
        labels[cv2.dilate(as_mask(cell), square(3)).view(bool) & ~is_paint] = label
        depths[cell] = 0
    if not areas:
        return patches
    return replace(
        patches,
        areas=np.concatenate([patches.areas, areas]),
        colours=np.concatenate([patches.colours, np.array(colours, np.int16)]),
        wide=np.concatenate([patches.wide, np.zeros(len(areas), bool)]),
    )


def flood(pixels: Pixels, point: Spot) -> Numbers:
    """The pixels that a paint bucket would fill from a point. None are filled from ink."""
    x, y = point
    _, found = cv2.connectedComponents(as_mask(colour_gap(pixels, pixels[y, x]) <= _ALIKE), connectivity=4)
    cell: Numbers = (found == found[y, x]) & (pixels[y, x].max() > _DARKEST_PAINT)
    return cell


def is_closed(cell: Numbers) -> bool:
    """Whether a filled cell keeps clear of the edges of its window."""
    return bool(cell.any() and not (cell[[0, -1], :].any() or cell[:, [0, -1]].any()))
