"""Drawing a `Painting` as a PNG file: a title, the map, and a key."""

from collections.abc import Sequence

import cv2
import numpy as np

from bot.maps.arrays import Labels, Pixels
from bot.maps.drawing.bare_maps import BareMap, bare_map_of
from bot.maps.drawing.captions import caption
from bot.maps.drawing.frames import Frame, around, whole
from bot.maps.drawing.marking import BAND, EdgeMark, draw_mark, edition_of
from bot.maps.drawing.sprites import lettering, stamp
from bot.maps.drawing.tinting import fill_of, tint, visible_places
from bot.maps.model import MapPicture
from bot.opencv import plain_memory_errors
from bot.render.pictures.colours import INK
from bot.render.pictures.lettering import Style, shortened
from bot.render.pictures.png import png_of
from rules.core.maps.paintings import Painting, PlaceLook
from rules.core.maps.pictures import Key

TITLE_HEIGHT = 64
_PAPER = 250
_MARGIN = 16
_KEY_ROW = 38
_SWATCH = 24


@plain_memory_errors()
def paint(painting: Painting, picture: MapPicture | None) -> bytes:
    """Draw a painting as a PNG file. `picture` is the one that the atlas names, if it names one."""
    bare_map = bare_map_of(painting.atlas, picture, painting.outlines)
    boxes = [bare_map.boxes[int(key)] for key in painting.focus if int(key) in bare_map.boxes]
    frame = around(boxes, painting.atlas.size) if boxes else whole(painting.atlas.size)
    body, labels = paint_body(painting, bare_map, frame)
    title = _title(painting.title, frame.drawn_width)
    draw_mark(title, EdgeMark(frame, edition_of(painting)))
    return png_of(np.concatenate([title, body, _legend(painting, labels)]))


def paint_body(painting: Painting, bare_map: BareMap, frame: Frame) -> tuple[Pixels, Labels]:
    """Draw the map alone. It does not depend on title, key or focus, so it can be drawn again from its mark."""
    pixels, labels = bare_map.view(frame)
    body = tint(pixels, labels, painting.atlas, painting.looks, bare_map.land)
    caption(body, labels, painting, frame, bare_map.boxes)
    return body, labels


def _title(words: str, width: int) -> Pixels:
    band = np.full((TITLE_HEIGHT, width, 3), _PAPER, np.uint8)
    style = Style(16, bold=True)
    room = (width - 3 * _MARGIN) / 2
    stamp(band, lettering(shortened(words, style, room).words, style, room, halo=0), _MARGIN, BAND + 6)
    return band


def _legend(painting: Painting, labels: Labels) -> Pixels:
    """Keys for the nations that are in the frame. They flow like words, in as many rows as they need."""
    width = labels.shape[1]
    looks = [painting.looks[key] for key in visible_places(labels, painting.atlas) if key in painting.looks]
    colours = {colour for look in looks for colour in (look.colour, *(force.colour for force in look.forces))}
    placed = []
    x = _MARGIN
    y = _MARGIN // 2
    for key in (one for one in painting.legend if one.colour in colours):
        words = lettering(shortened(key.label, Style(12), 150).words, Style(12), 200, halo=0)
        if x + _SWATCH + words.width > width - _MARGIN:
            x = _MARGIN
            y += _KEY_ROW
        placed.append((key, words, x, y))
        x += _SWATCH + words.width + _MARGIN
    signs = [*_signs(looks), *(painting.notes if any(look.forces for look in looks) else ())]
    keys_end = y + _KEY_ROW if placed else y
    band = np.full((keys_end + (_KEY_ROW if signs else 0) + _MARGIN // 2, width, 3), _PAPER, np.uint8)
    for key, words, x, y in placed:
        _swatch(band, key, x, y + 6)
        stamp(band, words, x + _SWATCH + 2, y)
    if signs:
        stamp(band, lettering(" · ".join(signs), Style(11), width, halo=0), _MARGIN - 4, keys_end)
    return band


def _swatch(band: Pixels, key: Key, x: int, y: int) -> None:
    corners = (x, y), (x + _SWATCH, y + _SWATCH)
    cv2.rectangle(band, *corners, fill_of(key.colour), cv2.FILLED)
    cv2.rectangle(band, *corners, INK, 1)


def _signs(looks: Sequence[PlaceLook]) -> Sequence[str]:
    shown = {
        "★ capital": any(look.capital for look in looks),
        "⚔ battle": any(look.battle for look in looks),
        "stripes: changed hands": any(look.changed for look in looks),
        "grey: out of sight": any(look.fogged for look in looks),
    }
    return [sign for sign, is_shown in shown.items() if is_shown]
