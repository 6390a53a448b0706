"""Where patches meet, and what lies between them."""

from dataclasses import dataclass

import cv2
import numpy as np

from bot.maps.arrays import Numbers, Spot, colour_gap
from bot.maps.patches import Patches
from bot.maps.walls import SMEARED

_WIDEST_LINE = 8
"""Unless the map's usual line is nearly as wide. Anything wider is a ridge that keeps places apart."""
_WINDOW = 11


@dataclass(frozen=True, slots=True)
class PatchContact:
    """The border that two patches share."""

    one: int
    other: int
    length: int
    """In pixels, leaving out ridges."""
    gap: int
    """How much of that has the same paint on both sides and no line between."""
    gap_at: Spot
    lettered: int
    """How much of it runs through lettering, or other clutter that is no plain line."""
    thinnest: int
    """The width of the line where it is least."""


def find_contacts(patches: Patches) -> list[PatchContact]:
    """One contact for each pair of patches that meet."""
    labels = patches.labels.ravel()
    width = patches.labels.shape[1]
    across = np.flatnonzero(labels[:-1] != labels[1:])
    across = across[across % width != width - 1]
    down = np.flatnonzero(labels[:-width] != labels[width:])
    here = np.concatenate([across, down])
    there = np.concatenate([across + 1, down + width])
    labelled = (labels[here] > 0) & (labels[there] > 0)
    here = here[labelled]
    there = there[labelled]
    if not here.size:
        return []

    thickness = patches.depths.ravel()[here] + patches.depths.ravel()[there]
    clutter = cv2.boxFilter(patches.walls.mask, -1, (_WINDOW, _WINDOW), normalize=False).ravel()[here]
    lettered = clutter > max(0.45 * _WINDOW**2, 1.4 * np.median(clutter))
    is_border = lettered | (thickness <= max(_WIDEST_LINE, 2.5 * np.median(thickness)))
    here = here[is_border]
    there = there[is_border]
    thickness = thickness[is_border]
    lettered = lettered[is_border]
    one = labels[here].astype(np.int64)
    other = labels[there].astype(np.int64)
    apart = colour_gap(patches.colours[one], patches.colours[other])
    is_open = (thickness == 0) & ((apart <= patches.walls.tolerance) | (patches.walls.mask.ravel()[here] == 0))
    if patches.walls.is_noisy:
        even = _evenly_painted(patches)
        is_open &= ~(even[one] & even[other] & (apart > SMEARED))

    pairs, which = np.unique(np.minimum(one, other) << 16 | np.maximum(one, other), return_inverse=True)
    lengths = np.bincount(which)
    gaps = np.bincount(which[is_open], minlength=len(pairs))
    gaps_at: Numbers = np.zeros(len(pairs), np.int64)
    gaps_at[which[is_open]] = here[is_open]
    thinnest = np.full(len(pairs), 255, np.uint8)
    np.minimum.at(thinnest, which, thickness)
    letters = np.bincount(which[lettered], minlength=len(pairs))
    table = np.stack([pairs, lengths, gaps, gaps_at, letters, thinnest], 1).tolist()
    return [
        PatchContact(
            one=pair >> 16,
            other=pair & 0xFFFF,
            length=length,
            gap=gap,
            gap_at=(at % width, at // width),
            lettered=through_letters,
            thinnest=line_width,
        )
        for pair, length, gap, at, through_letters, line_width in table
    ]


def _evenly_painted(patches: Patches) -> Numbers:
    """Which patches have no shading. Two of them in different colours are two places, however blurred their border."""
    labels = patches.labels[::4, ::4]
    count = len(patches.colours)
    is_paint = patches.depths[::4, ::4] == 0
    is_usual = colour_gap(patches.walls.pixels[::4, ::4], patches.colours[labels]) <= SMEARED
    usual, painted = (np.bincount(labels[mask], minlength=count) for mask in (is_paint & is_usual, is_paint))
    even: Numbers = patches.wide & (usual > 0.7 * painted) & (painted > 20)
    return even
