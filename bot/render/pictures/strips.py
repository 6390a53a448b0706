"""Painting a picture in strips, of which the latest are kept: a turn's maps differ from one another in only a few."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from cachetools import LRUCache

from bot.render.pictures.backdrop import Backdrop
from bot.render.pictures.colours import RGB
from bot.render.pictures.geometry import FINE_PIXELS, OVERSIZE, PIXELS_PER_POINT, WIDTH
from bot.render.pictures.inking import Writing, ground_under, letter
from bot.render.pictures.marks import Mark, Pixels
from bot.render.pictures.png import PackedRows, pack_rows, png_of_strips

_ROWS = 48
# Each is 112 kB, and a tall map has about 26. A strip's plan keeps its backdrop in memory too.
_STRIPS_KEPT = 48


class _StripPlan(NamedTuple):
    """All that decides how a strip looks before it is lettered."""

    paper: RGB
    backdrop: Backdrop | None
    top: int
    bottom: int
    marks: tuple[Mark, ...]


@dataclass(frozen=True, eq=False)
class _Strip:
    """Smoothed pixels with no words on them. Pictures share it, so nothing may draw on it."""

    top: int
    pixels: Pixels


_kept: LRUCache[_StripPlan, _Strip] = LRUCache(_STRIPS_KEPT)
_keeping = threading.Lock()


def painted(
    height: int, paper: RGB, backdrop: Backdrop | None, marks: Sequence[Mark], writings: Sequence[Writing]
) -> bytes:
    """A PNG file that many points high, with the marks over the backdrop and the words over both."""
    rows = height * PIXELS_PER_POINT
    tops = range(0, rows, _ROWS)
    marks_by_strip: list[list[Mark]] = [[] for _ in tops]
    for mark in marks:
        for crossing in marks_by_strip[_crossed(mark.top // OVERSIZE, mark.bottom // OVERSIZE)]:
            crossing.append(mark)
    plans = [
        _StripPlan(paper, backdrop, top, min(top + _ROWS, rows), tuple(crossing))
        for top, crossing in zip(tops, marks_by_strip, strict=True)
    ]
    strips = _strips(plans, marks)
    words_by_strip: list[list[tuple[Writing, RGB]]] = [[] for _ in tops]
    for writing in writings:
        crossed = _crossed(writing.top, writing.bottom - 1)
        if ground := _ground(writing, tuple(strips[crossed]), paper):
            for words in words_by_strip[crossed]:
                words.append((writing, ground))
    return png_of_strips([_lettered(strip, tuple(words)) for strip, words in zip(strips, words_by_strip, strict=True)])


def _crossed(first_row: int, last_row: int) -> slice:
    """The strips that those rows lie in."""
    return slice(max(first_row // _ROWS, 0), max(last_row // _ROWS + 1, 0))


def _strips(plans: Sequence[_StripPlan], marks: Sequence[Mark]) -> list[_Strip]:
    """A strip for each plan. Only those that are not kept are painted."""
    with _keeping:
        found = [_kept.get(plan) for plan in plans]
    missing = [plan for plan, strip in zip(plans, found, strict=True) if strip is None]
    # One surface for them all, since OpenCV draws a shape a little differently once it is clipped.
    fine = np.empty((plans[-1].bottom * OVERSIZE, WIDTH * FINE_PIXELS, 3), np.uint8)
    for plan in missing:
        _lay_ground(fine, plan)
    needed = {mark for plan in missing for mark in plan.marks}
    for mark in marks:
        if mark in needed:
            mark.paint(fine)
    return [strip or _smoothed(fine, plan) for plan, strip in zip(plans, found, strict=True)]


def _lay_ground(fine: Pixels, plan: _StripPlan) -> None:
    rows = fine[plan.top * OVERSIZE : plan.bottom * OVERSIZE]
    if plan.backdrop:
        plan.backdrop.lay_on(rows, plan.top * OVERSIZE, plan.paper)
    else:
        cv2.rectangle(rows, (0, 0), rows.shape[1::-1], plan.paper, cv2.FILLED)


def _smoothed(fine: Pixels, plan: _StripPlan) -> _Strip:
    rows = fine[plan.top * OVERSIZE : plan.bottom * OVERSIZE]
    shrunk = cv2.resize(rows, None, fx=1 / OVERSIZE, fy=1 / OVERSIZE, interpolation=cv2.INTER_AREA)
    strip = _Strip(plan.top, np.asarray(shrunk, np.uint8))
    with _keeping:
        _kept[plan] = strip
    return strip


@lru_cache(maxsize=_STRIPS_KEPT)
def _ground(writing: Writing, strips: tuple[_Strip, ...], paper: RGB) -> RGB | None:
    """The colour under words that lie across those strips, or None if they are off the picture."""
    if not strips:
        return None
    beneath = np.concatenate([writing.part_of(strip.pixels, strip.top) for strip in strips])
    return ground_under(beneath, paper)


@lru_cache(maxsize=_STRIPS_KEPT)
def _lettered(strip: _Strip, words: tuple[tuple[Writing, RGB], ...]) -> PackedRows:
    pixels = strip.pixels.copy()
    for writing, ground in words:
        letter(pixels, strip.top, writing, ground)
    return pack_rows(pixels)
