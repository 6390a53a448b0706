"""Cutting a patch in which a places sheet has put the points of different places."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from bot.maps.arrays import Labels, Mask, Pixels, Spot, areas_of, as_mask
from bot.maps.cells import MOST_LABELS, flood, is_closed
from bot.maps.growing import spread
from bot.maps.patches import Patches

_NECK_RADII = (5, 7, 10, 14, 20, 28)
_LARGEST_CELL = 12


def cut_between(patches: Patches, patch: int, points: Sequence[Spot], *, insist: bool) -> Patches:
    """Part the points at a neck or round a tiny closed cell, or else halfway if `insist`. Labels change in place."""
    left, top, width, height = cv2.boundingRect(as_mask(patches.labels == patch))
    window = np.s_[top : top + height, left : left + width]
    inside = np.pad(as_mask(patches.labels[window] == patch), 1)
    paint = inside & np.pad(as_mask(patches.depths[window] == 0), 1)
    local = [(x - left + 1, y - top + 1) for x, y in points]
    pieces = _at_necks(inside, paint, local)
    if pieces is None:
        pieces = _round_cells(inside, np.pad(patches.walls.pixels[window], ((1, 1), (1, 1), (0, 0))), local)
    if insist and len({pieces[y, x] for x, y in local}) < len(local):
        _halfway(pieces, local)
    count = int(pieces.max())
    known = len(patches.areas)
    if count < 2 or known + count > MOST_LABELS:
        return patches

    areas = areas_of(pieces, count + 1)
    pieces = pieces[1:-1, 1:-1]
    patches.labels[window][pieces > 1] = pieces[pieces > 1] + (known - 2)
    patches.areas[patch] = areas[1]
    return replace(
        patches,
        areas=np.concatenate([patches.areas, areas[2:]]),
        colours=np.concatenate([patches.colours, np.tile(patches.colours[patch], (count - 1, 1))]),
        wide=np.concatenate([patches.wide, np.ones(count - 1, bool)]),
    )


def _at_necks(inside: Mask, paint: Mask, points: Sequence[Spot]) -> Labels | None:
    """The patch in pieces, cut at the necks that part the most points. None if no neck parts any."""
    room = cv2.distanceTransform(paint, cv2.DIST_L2, 3)
    best = None
    most_parted = 1
    for radius in _NECK_RADII:
        count, found = cv2.connectedComponents(as_mask(room > radius))
        # A bulge that is hardly wider than its neck is no place of its own.
        roomy = np.bincount(found[room > 1.4 * radius], minlength=count) > 0
        if roomy.sum() <= most_parted:
            continue
        pieces: Labels = np.where(roomy, np.cumsum(roomy), 0).astype(np.uint16)[found.astype(np.intp)]
        spread(pieces, paint, sum(pieces.shape))
        spread(pieces, inside, sum(pieces.shape))
        parted = len({pieces[y, x] for x, y in points})
        if parted > most_parted:
            best = pieces
            most_parted = parted
        if parted == len(points):
            break
    return best


def _round_cells(inside: Mask, pixels: Pixels, points: Sequence[Spot]) -> Labels:
    """The patch in pieces, with each tiny closed cell that holds a point cut out.

    A place of a few pixels has no patch, and was taken for part of the lines round it.
    """
    pieces = inside.astype(np.uint16)
    for x, y in points:
        left, top = max(0, x - _LARGEST_CELL), max(0, y - _LARGEST_CELL)
        window = np.s_[top : y + _LARGEST_CELL + 1, left : x + _LARGEST_CELL + 1]
        cell = flood(pixels[window], (x - left, y - top))
        if is_closed(cell) and pieces[y, x] == 1:
            grown = cv2.dilate(as_mask(cell), np.ones((5, 5), np.uint8)) & as_mask(pieces[window] == 1)
            pieces[window][grown == 1] = pieces.max() + 1
    return pieces


def _halfway(pieces: Labels, points: Sequence[Spot]) -> None:
    """Divide each piece that holds several points among them, in place."""
    for piece in {int(pieces[y, x]) for x, y in points}:
        sharing = [(x, y) for x, y in points if pieces[y, x] == piece]
        if len(sharing) < 2:
            continue
        shares = np.zeros_like(pieces)
        for label, (x, y) in enumerate(sharing[1:], int(pieces.max()) + 1):
            shares[y, x] = label
        shares[sharing[0][1], sharing[0][0]] = piece
        spread(shares, as_mask(pieces == piece), 2 * sum(pieces.shape))
        np.copyto(pieces, shares, where=shares > 0)
