"""Finding the patch that each pin means, and giving different places different patches."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.maps.arrays import Spot
from bot.maps.cutting import cut_between
from bot.maps.model import Pin
from bot.maps.patches import Patches

_NEAR_A_BORDER = 3
_SEARCHED = 24


@dataclass(frozen=True, slots=True)
class PinnedPatches:
    """The patches, and the pin of each that has one."""

    patches: Patches
    pins: dict[int, Pin]
    """By patch, in the order that they were given."""


def patch_at(patches: Patches, point: Spot) -> int:
    return int(patches.labels[point[1], point[0]])


def settle(patches: Patches, points: Sequence[Spot]) -> list[Spot]:
    """Move each point that is on a line into the paint beside it, on a side that has no other point if possible."""
    clear = [not patches.depths[y, x] and patch_at(patches, (x, y)) > 0 for x, y in points]
    occupied = {patch_at(patches, point) for point, is_clear in zip(points, clear, strict=True) if is_clear}
    settled = list(points)
    for index, point in enumerate(points):
        if clear[index]:
            continue
        reach = _NEAR_A_BORDER + int(patches.depths[point[1], point[0]])
        sides = paint_near(patches, point, reach) or paint_near(patches, point, _SEARCHED)
        if sides:
            patch = next((one for one in sides if one not in occupied), next(iter(sides)))
            settled[index] = sides[patch]
            occupied.add(patch)
    return settled


def paint_near(patches: Patches, point: Spot, reach: int) -> dict[int, Spot]:
    """The closest pixel of each patch within reach, the nearest first."""
    left, top = max(0, point[0] - reach), max(0, point[1] - reach)
    window = np.s_[top : point[1] + reach + 1, left : point[0] + reach + 1]
    rows, columns = np.nonzero((patches.depths[window] == 0) & (patches.labels[window] > 0))
    rows, columns = rows + top, columns + left
    nearest: dict[int, Spot] = {}
    for index in np.argsort((rows - point[1]) ** 2 + (columns - point[0]) ** 2, kind="stable"):
        spot = int(columns[index]), int(rows[index])
        nearest.setdefault(patch_at(patches, spot), spot)
    return nearest


def pin_patches(patches: Patches, pins: Sequence[Pin]) -> PinnedPatches:
    """Give each pin a patch, cutting those that different places share.

    Where two cannot be parted, the earlier pin keeps the patch.
    """
    sharing: defaultdict[int, dict[int, Pin]] = defaultdict(dict)
    for pin in pins:
        sharing[patch_at(patches, pin.point)].setdefault(pin.number, pin)
    rivals = set[Pin]()
    for patch, by_number in sharing.items():
        if patch and len(by_number) > 1:
            rivals.update(by_number.values())
            points = list(dict.fromkeys(pin.point for pin in by_number.values()))
            patches = cut_between(patches, patch, points, insist=all(pin.cuts for pin in by_number.values()))
    by_patch: dict[int, Pin] = {}
    for pin in pins:
        if patch := patch_at(patches, pin.point):
            by_patch.setdefault(patch, pin.model_copy(update={"cuts": pin.cuts and pin in rivals}))
    return PinnedPatches(patches, by_patch)
