"""Telling sea from land, by colour."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from bot.maps.arrays import Numbers, brightness, colour_gap

_SAME_WATER = 14
_SIZEABLE = 150


def find_seas(
    colours: Numbers, areas: Numbers, edges: Numbers, neighbours: Sequence[Mapping[int, object]], *, shaded: bool
) -> Numbers:
    """Which regions are sea. `edges` is how many pixels of the picture's edge each has."""
    blue = is_blue(colours) & (areas > 0)
    if areas[blue].sum() < 0.01 * areas.sum():
        return blue | _backdrop(colours, areas, edges)
    sizeable = areas >= _SIZEABLE
    other_land = ~blue & ~_commonest(colours, np.where(blue, 0, areas), _SAME_WATER)
    if all(amounts[other_land].sum() <= 0.15 * amounts[~blue].sum() for amounts in (areas, sizeable)):
        # Land is all one colour, so every blue is water: shallows, lakes and all.
        return blue
    _, shade = np.unique(colours, axis=0, return_inverse=True)
    repeats = np.bincount(shade.ravel(), sizeable)[shade.ravel()]
    # Seas share a colour and reach the edge. Dark blues are more often provinces or nations.
    likelihood = np.sqrt(1 + repeats) * np.where(edges > 0, 1.5, 1) * np.where(brightness(colours) > 128, 1, 0.5)
    water: Numbers = blue & _commonest(colours, np.where(blue, areas * likelihood, 0), _SAME_WATER)
    if repeats[water].max(initial=0) < 3:
        backdrop = _backdrop(colours, areas, edges)
        if areas[backdrop].sum() > 4 * areas[water].sum() and _is_pale(colours[backdrop][0]):
            return backdrop if areas[water].sum() < 0.08 * areas.sum() else water
        if areas[water].sum() < 0.4 * areas[blue].sum():
            # Each sea has a blue of its own.
            return _with_shades(water, blue, colours, neighbours, _SAME_WATER if shaded else 3 * _SAME_WATER)
    return _with_shades(water, blue, colours, neighbours, _SAME_WATER) if shaded else water


def is_blue(colours: Numbers) -> Numbers:
    hsv = cv2.cvtColor(colours.astype(np.uint8)[None], cv2.COLOR_RGB2HSV)[0]
    degrees = hsv[:, 0].astype(int) * 2
    blue: Numbers = (degrees >= 165) & (degrees <= 255) & (hsv[:, 1] >= 14) & (hsv[:, 2] >= 40)
    return blue


def _is_pale(colour: Numbers) -> bool:
    return bool(colour.max() - colour.min() < 40)


def _commonest(colours: Numbers, weights: Numbers, tolerance: int) -> Numbers:
    """The regions of the colour that weighs most. One exact colour is likelier to be meant than a run of shades."""
    candidates = colours[np.argsort(weights)[-60:]]
    gaps = colour_gap(candidates[:, None], colours[None])
    votes = np.where(gaps <= tolerance, 1, 0) + np.where(gaps <= 2, 1, 0)
    best = (votes @ weights).argmax()
    alike: Numbers = gaps[best] <= tolerance
    return alike


def _backdrop(colours: Numbers, areas: Numbers, edges: Numbers) -> Numbers:
    """Which regions are a sea that is not blue: whatever takes up most of the edge, if the land is unlike it."""
    sea = np.zeros(len(areas), bool)
    widest = int(edges.argmax())
    outer = _commonest(colours, edges, _SAME_WATER) & (areas > 0)
    if edges[outer].sum() <= 0.5 * edges.sum():
        return sea
    if outer.sum() < 0.5 * np.count_nonzero(areas) and areas[outer].mean() > 2 * np.median(areas[areas > 0]):
        return outer
    inner = colours[(areas > 0) & ~outer]
    if _is_pale(colours[widest]) and len(np.unique(inner, axis=0)) >= max(8, 0.7 * len(inner)):
        return outer
    if edges[widest] > 0.6 * edges.sum() and areas[widest] > 5 * np.median(areas[areas > 0]):
        sea[widest] = True
    return sea


def _with_shades(
    water: Numbers, blue: Numbers, colours: Numbers, neighbours: Sequence[Mapping[int, object]], tolerance: int
) -> Numbers:
    """The water, with the like blues next to it, since a shaded sea drifts in colour from one zone to the next."""
    water = water.copy()
    waiting = np.flatnonzero(water).tolist()
    while waiting:
        zone = waiting.pop()
        for other in neighbours[zone]:
            if blue[other] and not water[other] and colour_gap(colours[zone], colours[other]) <= tolerance:
                water[other] = True
                waiting.append(other)
    return water
