"""Cutting a picture into patches: stretches of one paint, each grown to the middle of the lines round it.

A patch starts from a core that is too wide to slip through a small gap in a line. So a place with a narrow neck, or
with its name written across it, is several patches, which `grouping.py` puts together again.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from bot.maps.arrays import (
    Labels,
    Mask,
    Numbers,
    Pixels,
    areas_of,
    as_mask,
    brightness,
    colour_gap,
    commonest_colour,
    mean_colours,
    outlines_of,
    relabelled,
    square,
)
from bot.maps.growing import spread
from bot.maps.walls import Walls, find_walls
from rules.core.errors import Refused

_CORE = 7
_SMALLEST = 9
_SHORTEST_STRING = 150
_LONGEST_INLET = 400
_DEEPEST_INK = 16
_MOST_PATCHES = 60_000


@dataclass(frozen=True, slots=True)
class Patches:
    """A picture, cut into patches."""

    labels: Labels
    depths: Numbers
    """How far into a line or a letter each pixel lies. It is 0 in a patch's own paint."""
    walls: Walls
    colours: Numbers
    """By label, as are the next two."""
    areas: Numbers
    """Of its own paint."""
    wide: Numbers
    """Whether it has a core."""


def find_patches(pixels: Pixels, name: str) -> Patches:
    walls = find_walls(pixels)
    floor = walls.mask ^ 1
    labels, colours, core_areas = _cores(walls, floor, name)
    _take_inlets(labels, floor, colours, walls)
    _take_own_paint(labels, colours, walls)
    core_shares = core_areas / np.maximum(4 * areas_of(labels[::2, ::2], len(colours)), 1)
    ink = _ink(labels, walls, (core_shares < 0.1) | (np.arange(len(colours)) == 0))
    if ink is not None:
        labels = _without(labels, (colour_gap(colours, ink) <= walls.tolerance) & (core_shares < 0.6))
    colours = _add_narrow_patches(labels, colours, walls, ink, name)
    areas = areas_of(labels, len(colours))
    # A river or a coloured border is a line like any other.
    strings = (areas >= _SHORTEST_STRING) & (
        areas_of(labels, len(colours), cv2.erode(outlines_of(labels) ^ 1, square(3))) < 0.12 * areas
    )
    labels = _without(labels, strings)
    areas[strings] = 0
    depths = np.zeros(labels.shape, np.uint8)
    for depth, taken in enumerate(spread(labels, None, _DEEPEST_INK), 1):
        depths.ravel()[taken] = depth
    for grid in (labels, depths):
        grid[[0, -1], :] = grid[[1, -2], :]
        grid[:, [0, -1]] = grid[:, [1, -2]]
    areas[0] = 0
    return Patches(labels, depths, walls, colours, areas, np.arange(len(colours)) < len(core_areas))


def _cores(walls: Walls, floor: Mask, name: str) -> tuple[Labels, Numbers, Numbers]:
    """The labelled cores at their full width, their colours, and their areas while they were worn down."""
    count, found = cv2.connectedComponents(cv2.erode(floor, square(_CORE)), connectivity=4)
    _check_count(count, name)
    worn = found.astype(np.uint16)
    labels = cv2.dilate(worn, square(_CORE))
    colours = mean_colours(labels[::4, ::4].ravel(), walls.pixels[::4, ::4].reshape(-1, 3), count)
    return labels, colours, 4 * areas_of(worn[::2, ::2], count)


def _check_count(patches: int, name: str) -> None:
    if patches > _MOST_PATCHES:
        raise Refused(f"{name} breaks into over {_MOST_PATCHES:,} pieces. Send a map in flat colours or outlines.")


def _take_inlets(labels: Labels, floor: Mask, colours: Numbers, walls: Walls) -> None:
    """Follow the floor where it is too narrow for a core, but not down a blurred slope into a thick line."""
    flat = walls.pixels.reshape(-1, 3)
    darkest = 0.6 * brightness(colours)

    def is_no_line(reached: Numbers, arriving: Numbers) -> Numbers:
        return brightness(flat.take(reached, axis=0)) >= darkest[arriving]

    spread(labels, floor, _LONGEST_INLET, is_no_line if walls.is_noisy else None)


def _take_own_paint(labels: Labels, colours: Numbers, walls: Walls) -> None:
    """Walls are partly paint: the last pixel before a line, a channel one pixel wide, the noise round a letter."""
    flat = walls.pixels.reshape(-1, 3)

    def is_own(reached: Numbers, arriving: Numbers) -> Numbers:
        return colour_gap(flat.take(reached, axis=0), colours.take(arriving, axis=0)) <= walls.tolerance

    spread(labels, None, 8, is_own)


def _ink(labels: Labels, walls: Walls, spindly: Numbers) -> Numbers | None:
    """The colour of the lines, if there are any. Thick ones have cores where they cross, which make spindly patches."""
    rows = slice(1, -1, 5)
    left_over = walls.pixels[rows, 1:-1][spindly[labels[rows, 1:-1]] & (walls.mask[rows, 1:-1] == 1)]
    if len(left_over) <= 0.1 * np.count_nonzero(walls.mask[rows]):
        return None
    darkest = brightness(left_over) < 48
    # Where lines are smoothed, their grey fringes outnumber their middles.
    return commonest_colour(left_over[darkest] if darkest.mean() > 0.05 else left_over)


def _without(labels: Labels, lines: Numbers) -> Labels:
    """The labels, with 0 in place of each that is a line."""
    if not lines[1:].any():
        return labels
    return relabelled(labels, np.where(lines, 0, np.arange(len(lines))).astype(np.uint16))


def _add_narrow_patches(labels: Labels, colours: Numbers, walls: Walls, ink: Numbers | None, name: str) -> Numbers:
    """Label the islets and slivers that are too narrow for a core. Gives the colours of all patches."""
    rooms = as_mask(labels == 0) & (walls.mask ^ 1)
    rooms[[0, -1], :] = rooms[:, [0, -1]] = 0
    inside = np.flatnonzero(rooms.view(bool))
    if len(inside) < _SMALLEST:
        return colours
    count, found = cv2.connectedComponents(rooms, connectivity=4)
    owners = found.ravel()[inside]
    paints = mean_colours(owners, walls.pixels.reshape(-1, 3)[inside], count)
    kept = np.bincount(owners, minlength=count) >= _SMALLEST
    if ink is not None:
        # A JPEG bleeds the colours beside a line into it.
        kept &= colour_gap(paints, ink) > 4 * walls.tolerance
    if not kept.any():
        return colours
    _check_count(len(colours) + int(kept.sum()), name)
    labels.ravel()[inside] = np.where(kept, len(colours) - 1 + np.cumsum(kept), 0)[owners]
    colours = np.concatenate([colours, paints[kept]])
    _take_own_paint(labels, colours, walls)
    return colours
