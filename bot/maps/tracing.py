"""An uploaded map as a web page needs it: each place's outline, and the drawing to lay under them."""

from io import BytesIO

import cv2
import numpy as np
from PIL import Image

from bot.maps.arrays import Labels, as_mask
from bot.maps.drawing.bare_maps import bare_map_of, boxes_of
from bot.maps.drawing.frames import Bounds, Frame
from bot.maps.labels import ISLET, unpack_labels
from bot.maps.model import MapPicture
from bot.opencv import plain_memory_errors
from rules.core.maps.atlas import Atlas
from rules.core.maps.paintings import Outlines
from rules.core.maps.pictures import Point

_BACKDROP_PIXELS = 5_000_000
_TOLERANCE = 0.9
"""How far an outline may stray, in pixels. It smooths the stairs of a slanting line."""


@plain_memory_errors()
def trace(picture: MapPicture) -> tuple[Outlines, list[list[Point]]]:
    """The outlines of the places, and of the islets that are only scenery. A ring inside another is a hole."""
    labels = unpack_labels(picture.labels)
    outlines = {str(number): _rings(labels, number, box) for number, box in boxes_of(labels).items() if number}
    scenery = outlines.pop(str(ISLET), [])
    return outlines, scenery


def _rings(labels: Labels, number: int, box: Bounds) -> list[list[Point]]:
    left, top = max(int(box[0]) - 1, 0), max(int(box[1]) - 1, 0)
    right, bottom = int(box[2]) + 2, int(box[3]) + 2
    inside = np.pad(as_mask(labels[top:bottom, left:right] == number), ((0, 1), (0, 1)))
    # Round the pixels' corners, and not their middles, so that neighbours meet.
    corners = cv2.dilate(inside, np.ones((2, 2), np.uint8))
    contours, _ = cv2.findContours(corners, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top))
    rings = (cv2.approxPolyDP(contour, _TOLERANCE, closed=True)[:, 0].tolist() for contour in contours)
    return [[(x, y) for x, y in ring] for ring in rings if len(ring) >= 3]


@plain_memory_errors()
def backdrop(atlas: Atlas, picture: MapPicture) -> bytes:
    """The map's drawing as WebP. The land is bleached, as on a player's map, since its paint may show owners."""
    width, height = atlas.size
    drawn_width = min(width, round((_BACKDROP_PIXELS * width / height) ** 0.5))
    pixels, _ = bare_map_of(atlas, picture, {}).view(Frame(0, 0, width, height, drawn_width))
    file = BytesIO()
    Image.fromarray(pixels).save(file, "WEBP", quality=55, method=2)
    return file.getvalue()
