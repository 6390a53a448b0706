"""A map before it is coloured: white land with its lines, ready to be tinted, and the place at each pixel."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np
from cachetools import LRUCache, cached

from bot.maps.arrays import Labels, Numbers, Pixels, as_mask, colour_gap, outlines_of, relabelled
from bot.maps.decoding import decode
from bot.maps.drawing.frames import Bounds, Frame
from bot.maps.labels import ISLET, LABEL_COUNT, paints_of, unpack_labels
from bot.maps.model import MapPicture
from bot.render.pictures.colours import RGB
from rules.core.maps.atlas import Atlas
from rules.core.maps.paintings import Outlines

_PARCHMENT = (238, 232, 213)
_DEEP = (150, 188, 214)
_SHALLOW = (205, 228, 238)
_CACHED_BYTES = 160 * 2**20


class BareMap(Protocol):
    """A map with no colours or names on it yet."""

    @property
    def land(self) -> RGB:
        """The colour of land that nobody owns."""

    @property
    def boxes(self) -> Mapping[int, Bounds]: ...

    def view(self, frame: Frame) -> tuple[Pixels, Labels]: ...


def bare_map_of(atlas: Atlas, picture: MapPicture | None, outlines: Outlines) -> BareMap:
    return _uploaded(atlas, picture) if picture else _OutlinedMap(atlas, outlines)


@dataclass(frozen=True, slots=True)
class _UploadedMap:
    levels: list[tuple[Pixels, Labels]]
    """Each half the size of the one before."""
    land: RGB
    boxes: dict[int, Bounds]

    def view(self, frame: Frame) -> tuple[Pixels, Labels]:
        level = int(np.clip(np.log2(1.4 / frame.scale), 0, len(self.levels) - 1))
        window = np.s_[
            frame.top >> level : (frame.top + frame.height >> level) or 1,
            frame.left >> level : (frame.left + frame.width >> level) or 1,
        ]
        pixels, labels = (grid[window] for grid in self.levels[level])
        drawn_labels = cv2.resize(labels, frame.drawn_size, interpolation=cv2.INTER_NEAREST_EXACT)
        return cv2.resize(pixels, frame.drawn_size), drawn_labels


@cached(
    LRUCache(_CACHED_BYTES, getsizeof=lambda bare: min(_CACHED_BYTES, 7 * bare.levels[0][1].size)),
    key=lambda atlas, picture: (atlas.picture, tuple(key for key, place in atlas.places.items() if place.sea)),
    lock=threading.Lock(),
)
def _uploaded(atlas: Atlas, picture: MapPicture) -> _UploadedMap:
    """An uploaded picture, bleached. It is cached, since a turn draws the same map for every nation."""
    pixels = decode(picture.picture, "The map")
    labels = unpack_labels(picture.labels)
    land = {ISLET, *(int(key) for key, place in atlas.places.items() if not place.sea)}
    paints = {number: paint for number, paint in paints_of(labels, pixels).items() if number in land}
    usual = np.median(list(paints.values()) or [np.array(_PARCHMENT)], axis=0)
    is_plain = usual.min() > 120 and np.mean([colour_gap(paint, usual) < 24 for paint in paints.values()] or 1) > 0.95
    levels = [(_bleached(pixels, labels, paints, keep_hues=bool(is_plain)), labels)]
    while min(labels.shape) > 700:
        labels = np.ascontiguousarray(labels[:-1:2, :-1:2])
        even = levels[-1][0][: 2 * labels.shape[0], : 2 * labels.shape[1]]
        levels.append((cv2.resize(even, labels.shape[::-1], interpolation=cv2.INTER_AREA), labels))
    red, green, blue = map(int, usual if is_plain else _PARCHMENT)
    return _UploadedMap(levels, (red, green, blue), boxes_of(levels[0][1]))


def _bleached(pixels: Pixels, labels: Labels, paints: Mapping[int, Numbers], *, keep_hues: bool) -> Pixels:
    """Land divided by its own paint, which leaves it white, with whatever was drawn on it."""
    divisors = np.full((LABEL_COUNT, 3), 255, np.uint8)
    for number, paint in paints.items():
        divisors[number] = np.maximum(paint, 1)
    if keep_hues:
        return cv2.divide(pixels, relabelled(labels, divisors), scale=255)
    levels = np.zeros(LABEL_COUNT, np.uint8)
    levels[list(paints)] = np.maximum(0.75 * divisors[list(paints)].max(axis=1), 1)
    levels[ISLET] = 40  # Islets share a label but not a colour.
    red, green, blue = cv2.split(pixels)
    divisor = relabelled(labels, levels)
    greys = cv2.divide(cv2.max(cv2.max(red, green), blue), divisor, scale=255)
    return cv2.copyTo(cv2.merge([greys] * 3), as_mask(divisor > 0), pixels.copy())


def boxes_of(labels: Labels) -> dict[int, Bounds]:
    """The bounding box of each label."""
    edges = outlines_of(labels)
    edges[1:] |= edges[:-1].copy()
    edges[[0, -1], :] = edges[:, [0, -1]] = 1
    spots = np.flatnonzero(edges.view(bool))
    spots = spots[np.argsort(labels.ravel()[spots], kind="stable")]
    found, starts = np.unique(labels.ravel()[spots], return_index=True)
    rows, columns = np.divmod(spots, labels.shape[1])
    sides = [
        extreme.reduceat(axis, starts).tolist() for extreme in (np.minimum, np.maximum) for axis in (columns, rows)
    ]
    return dict(zip(found.tolist(), zip(*sides, strict=True), strict=True))


class _OutlinedMap:
    """A map that the rules describe as polygons."""

    land: RGB = _PARCHMENT

    def __init__(self, atlas: Atlas, outlines: Outlines) -> None:
        self._polygons = {
            int(key): [np.array(one, float) for one in shapes] for key, shapes in outlines.items() if shapes
        }
        self._is_land = np.zeros(LABEL_COUNT, np.uint8)
        self._is_land[[int(key) for key, place in atlas.places.items() if not place.sea]] = 255
        self.boxes: dict[int, Bounds] = {}
        for number, polygons in self._polygons.items():
            largest = max(polygons, key=lambda one: np.ptp(one, axis=0).prod()) if len(polygons) > 1 else polygons[0]
            left, top = largest.min(axis=0)
            right, bottom = largest.max(axis=0)
            self.boxes[number] = left, top, right, bottom

    def view(self, frame: Frame) -> tuple[Pixels, Labels]:
        labels = np.zeros(frame.drawn_size[::-1], np.uint16)
        for number, polygons in self._polygons.items():
            for polygon in polygons:
                corners = np.rint((polygon - (frame.left, frame.top)) * frame.scale).astype(np.int32)
                cv2.fillPoly(labels, [corners], [number])
        land = relabelled(labels, self._is_land)
        nearness = cv2.resize(cv2.blur(cv2.blur(land[::4, ::4], (5, 5)), (5, 5)), frame.drawn_size)
        shades = np.linspace(_DEEP, _SHALLOW, 128).astype(np.uint8)
        palette = np.concatenate([shades, np.tile(shades[-1], (127, 1)), [(255, 255, 255)]]).astype(np.uint8)
        # Few shades keep the file small.
        depth = cv2.max(np.bitwise_and(nearness, 0xF0), land)
        return cv2.LUT(cv2.merge([depth] * 3), palette[None]), labels
