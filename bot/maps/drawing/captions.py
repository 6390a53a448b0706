"""Putting names, forces and marches on a coloured map."""

from collections.abc import Mapping

import numpy as np

from bot.maps.arrays import Labels, Pixels, Spot
from bot.maps.describing import is_stand_in
from bot.maps.drawing.frames import ZOOMED_WIDTH, Bounds, Frame
from bot.maps.drawing.sprites import Overlay, Sprite, arrow, counter, lettering
from bot.maps.labels import middles
from bot.render.pictures.colours import INK, rgb
from bot.render.pictures.lettering import Style
from rules.core.maps.paintings import Painting, PlaceLook

_SEA_INK = (24, 62, 110)
_BATTLE = (190, 20, 20)
_LANDMARK = (70, 20, 90)
# In sizes of the type.
_UNDER_NAME = 1.4
_UNDER_COUNTERS = 2.4
_COARSE = 6
_CROWD = 300
"""In a picture of more places than this, a name must fit its own place."""


def caption(picture: Pixels, labels: Labels, painting: Painting, frame: Frame, boxes: Mapping[int, Bounds]) -> None:
    """Draw marches, forces, landmarks and names on the picture.

    Forces are always shown. A name gives way to its number, or to nothing, where there is no room.
    """
    size = 12 if frame.drawn_width == ZOOMED_WIDTH else 8
    anchors = _anchors(labels, painting, frame)
    places = painting.atlas.places
    plain = PlaceLook()
    for march in painting.marches:
        start, end = (anchors.get(key) or frame.drawn(places[key].point) for key in (march.start, march.end))
        crosses_the_edge = painting.atlas.wraps and abs(start[0] - end[0]) > frame.scale * painting.atlas.size[0] / 2
        if crosses_the_edge:
            end = (start[0] + int(np.sign(start[0] - end[0])) * 10 * size, start[1])
        arrow(picture, start, end, rgb(march.colour), size // 2)
    overlay = Overlay(picture)
    lifts = {key: _put_counters(overlay, painting.looks.get(key, plain), at, size) for key, at in anchors.items()}

    def importance(key: str) -> tuple[bool, bool, float]:
        x, y = anchors[key]
        from_middle = abs(x - picture.shape[1] / 2) + abs(y - len(picture) / 2)
        return not painting.looks.get(key, plain).capital, places[key].sea, from_middle

    for key in sorted(anchors, key=importance):
        left, _, right, _ = boxes.get(int(key), (0, 0, 0, 0))
        x, y = anchors[key]
        in_frame = min(right, frame.left + frame.width) - max(left, frame.left)
        room = in_frame * frame.scale * (0.65 if len(anchors) > _CROWD else 1)
        _put_landmarks(overlay, painting.looks.get(key, plain), (x, y), size, is_lifted=bool(lifts[key]))
        _put_name(overlay, key, painting, (x, y - lifts[key]), size, room, is_lifted=bool(lifts[key]))


def _anchors(labels: Labels, painting: Painting, frame: Frame) -> dict[str, Spot]:
    """Each place's own point, or the middle of what shows of it if that is out of the frame or cramped.

    On a picture, a point on land is kept, since it was chosen to be clear of the picture's own lettering.
    """
    width, height = frame.drawn_size
    visible = middles(np.ascontiguousarray(labels[::_COARSE, ::_COARSE]))
    anchors = {}
    for key, place in painting.atlas.places.items():
        x, y = frame.drawn(place.point)
        middle = visible.get(int(key))
        is_in_frame = 0 <= x < width and 0 <= y < height
        may_move = (place.sea or not painting.atlas.picture) and middle and middle.room > 4
        if is_in_frame and not (may_move and _is_cramped(labels, (x, y), int(key))):
            anchors[key] = x, y
        elif middle and middle.room > 3:
            anchors[key] = middle.point[0] * _COARSE, middle.point[1] * _COARSE
    return anchors


def _is_cramped(labels: Labels, at: Spot, number: int) -> bool:
    """Whether a name and a counter there would run over a border, or off the picture."""
    x, y = at
    around = labels[max(0, y - 28) : y + 28 : 4, max(0, x - 50) : x + 50 : 4]
    return bool(np.count_nonzero(around == number) < 0.9 * 14 * 25)


def _put_counters(overlay: Overlay, look: PlaceLook, at: Spot, size: float) -> int:
    """Put a place's counters in a row just under the point. Returns how far above the point its name must end."""
    row = [counter(force.text, size, rgb(force.colour)) for force in look.forces]
    if look.battle:
        row.insert(0, lettering("⚔", Style(size * 1.5, bold=True), 100, _BATTLE, 255))
    if not row:
        return 0
    width = sum(sprite.width for sprite in row)
    left = max(0, min(at[0] - width // 2, overlay.picture.shape[1] - width))
    for sprite in row:
        overlay.put(sprite, (left + sprite.width // 2, at[1] + round(size)), force=True)
        left += sprite.width
    return max(sprite.height for sprite in row) // 2 - round(size) - 4 or 1


def _put_landmarks(overlay: Overlay, look: PlaceLook, at: Spot, size: float, *, is_lifted: bool) -> None:
    """Name a place's landmarks under its name or its counters, or put a dot alone where there is no room."""
    if not look.landmarks:
        return
    style = Style(size * 0.75, bold=True)
    top = at[1] + round(size * (_UNDER_COUNTERS if is_lifted else _UNDER_NAME))
    named, dot = (lettering(text, style, 12 * size, _LANDMARK) for text in (f"●{', '.join(look.landmarks)}", "●"))
    if not overlay.put(named, (at[0], top + named.height // 2)):
        overlay.put(dot, (at[0], top + dot.height // 2), force=True)


def _put_name(
    overlay: Overlay, key: str, painting: Painting, at: Spot, size: float, room: float, *, is_lifted: bool
) -> None:
    place = painting.atlas.places[key]
    is_capital = key in painting.looks and painting.looks[key].capital
    star = "★" if is_capital else ""
    ink = _SEA_INK if place.sea else INK

    def put(sprite: Sprite) -> bool:
        return overlay.put(sprite, (at[0], at[1] - sprite.height // 2 if is_lifted else at[1]))

    is_named = not is_stand_in(int(key), place.name)
    if is_named and painting.atlas.lettered:
        if is_capital:
            put(lettering(star, Style(size * 1.25), 100))
        return
    if is_named:
        longest_word = max(map(len, place.name.split()))
        for points in (size, size * 0.75):
            # A letter is about as many pixels wide as the type has points.
            if is_capital or longest_word * points <= 1.5 * room:
                style = Style(points, bold=is_capital)
                if put(lettering(star + place.name, style, max(9, 0.75 * (longest_word + 2)) * points, ink)):
                    return
    if is_capital or room >= size * len(key) * (2 if is_named else 1):
        put(lettering(star + key, Style(size * 0.85, bold=is_capital), 100, ink))
