"""A picture of place numbers: stored, loaded, and measured."""

import zlib
from dataclasses import dataclass

import cv2
import numpy as np

from bot.limits import MAP_PIXELS
from bot.maps.arrays import Labels, Numbers, Pixels, Spot, outlines_of, square

ISLET = 0xFFFF
"""The label of land that is too small to be a place. The label 0 is whatever is no part of the game."""
LABEL_COUNT = 0x10000


def pack_labels(labels: Labels) -> bytes:
    """Compressed 32-bit numbers: the height, the width, each run's label, and then each run's length."""
    flat = labels.ravel()
    starts = np.concatenate([[0], np.flatnonzero(flat[1:] != flat[:-1]) + 1])
    numbers = np.concatenate([labels.shape, flat[starts], np.diff(starts, append=flat.size)])
    return zlib.compress(numbers.astype("<u4").tobytes(), 1)


def unpack_labels(data: bytes) -> Labels:
    numbers = np.frombuffer(zlib.decompressobj().decompress(data, 8 * (MAP_PIXELS + 1)), "<u4")
    height, width = map(int, numbers[:2])
    runs, lengths = numbers[2:].reshape(2, -1)
    if not lengths.sum() == height * width <= MAP_PIXELS:
        raise ValueError("the map's labels are damaged")
    return np.repeat(runs.astype(np.uint16), lengths).reshape(height, width)


@dataclass(frozen=True, slots=True)
class Middle:
    """The point of a label that is furthest from its borders."""

    point: Spot
    room: float
    """The distance from there to the nearest border, in pixels."""


def middles(labels: Labels, paint: Numbers | None = None) -> dict[int, Middle]:
    """The point of each label that is furthest from its borders, and from whatever is false in `paint`."""
    stride = 2 if labels.size > 2_000_000 else 1
    coarse = np.ascontiguousarray(labels[::stride, ::stride])
    inside = outlines_of(coarse) ^ 1
    inside[1:] &= inside[:-1].copy()
    inside[:, 1:] &= inside[:, :-1].copy()
    inside[[0, -1], :] = inside[:, [0, -1]] = 0
    if paint is not None:
        inside &= paint[::stride, ::stride]
    room = cv2.distanceTransform(inside, cv2.DIST_L2, 3).ravel()
    owners = coarse.ravel().astype(np.intp)
    most = np.zeros(LABEL_COUNT, np.float32)
    np.maximum.at(most, owners, room)
    deepest = np.flatnonzero(room == most[owners])
    deepest = deepest[np.argsort(owners[deepest], kind="stable")]
    found, first, ties = np.unique(owners[deepest], return_index=True, return_counts=True)
    rows, columns = np.divmod(deepest[first + ties // 2], coarse.shape[1])
    return {
        label: Middle((x * stride, y * stride), float(most[label] + 1) * stride)
        for label, x, y in zip(found.tolist(), columns.tolist(), rows.tolist(), strict=True)
    }


def paints_of(labels: Labels, pixels: Pixels) -> dict[int, Numbers]:
    """The colour of each label: a median, so that its lines and lettering do not count."""
    stride = 3 if labels.size > 2_000_000 else 1
    coarse = labels[::stride, ::stride]
    away_from_lines = cv2.dilate(outlines_of(coarse), square(3 if stride > 1 else 7)) == 0
    has_inside = np.bincount(coarse[away_from_lines], minlength=LABEL_COUNT) > 0
    sampled = away_from_lines | ~has_inside[coarse]
    owners = coarse[sampled]
    colours = pixels[::stride, ::stride][sampled]
    order = np.argsort(owners, kind="stable")
    found, starts = np.unique(owners[order], return_index=True)
    return {
        label: np.median(colours[pixels_of[:: 1 + len(pixels_of) // 200]], axis=0).astype(np.int16)
        for label, pixels_of in zip(found.tolist(), np.split(order, starts[1:]), strict=True)
    }
