"""The picture that shows a moderator what was found: every place in a tint of its own, with its number."""

from io import BytesIO
from itertools import count

import cv2
import numpy as np
from PIL import Image

from bot.maps.arrays import as_mask, relabelled
from bot.maps.describing import is_stand_in
from bot.maps.drawing.bare_maps import bare_map_of
from bot.maps.drawing.frames import Frame
from bot.maps.drawing.sprites import Overlay, lettering
from bot.maps.drawing.tinting import tint
from bot.maps.labels import LABEL_COUNT
from bot.maps.model import MapPicture
from bot.opencv import plain_memory_errors
from bot.render.pictures.lettering import Style
from rules.core.maps.atlas import Atlas
from rules.core.maps.paintings import PlaceLook

_LAND = ("#f6e3a1", "#c5e3a8", "#f4c2b0", "#e2c8ea", "#f7d0de", "#dcd0b4", "#f3cf94")
_SEA = (176, 208, 236)
_DROPPED = 150
_FEWEST_PIXELS = 1_500_000
_MOST_PIXELS = 8_000_000


@plain_memory_errors()
def numbered_picture(atlas: Atlas, picture: MapPicture) -> bytes:
    """Draw every place with its number, as a PNG.

    Sea is blue, land never is, and what is no part of the game is grey.
    """
    width, height = atlas.size
    pixels = np.clip(14_000 * len(atlas.places), _FEWEST_PIXELS, _MOST_PIXELS)
    frame = Frame(0, 0, width, height, round((pixels * width / height) ** 0.5))
    bare_map = bare_map_of(atlas, picture, {})
    under, labels = bare_map.view(frame)
    is_sea = np.zeros(LABEL_COUNT, np.uint8)
    is_sea[[int(key) for key, place in atlas.places.items() if place.sea]] = 1
    all_sea = cv2.merge([np.full(labels.shape, channel, np.uint8) for channel in _SEA])
    # OpenCV copies through a mask three times as fast as NumPy.
    cv2.copyTo(all_sea, relabelled(labels, is_sea), under)
    cv2.copyTo(under // 4 + _DROPPED, as_mask(labels == 0), under)
    overlay = Overlay(tint(under, labels, atlas, _tints(atlas), (255, 255, 255), frontiers=False))

    sizes = {}
    for key, place in atlas.places.items():
        left, top, right, bottom = bare_map.boxes.get(int(key), (0, 0, 0, 0))
        sizes[key] = int(np.clip(min(right - left, bottom - top) * frame.scale / 4, 6, 11))
        overlay.put(lettering(key, Style(sizes[key], bold=True), 100), frame.drawn(place.point), force=True)
    for key, place in atlas.places.items():
        if not is_stand_in(int(key), place.name):
            name = lettering(place.name, Style(7), 60)
            x, y = frame.drawn(place.point)
            overlay.put(name, (x, y + sizes[key] + name.height // 2))
    # At a byte a pixel, even the largest fits in a Discord message.
    quantised = Image.fromarray(overlay.picture).quantize(method=Image.Quantize.FASTOCTREE)
    file = BytesIO()
    quantised.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _tints(atlas: Atlas) -> dict[str, PlaceLook]:
    """A tint for each place of land. Neighbours differ, so that a missed border shows."""
    chosen: dict[str, int] = {}
    for key, place in atlas.places.items():
        if not place.sea:
            beside = {chosen.get(other) for other in place.borders}
            chosen[key] = next(tint for tint in count() if tint not in beside)
    return {key: PlaceLook(colour=_LAND[index % len(_LAND)]) for key, index in chosen.items()}
