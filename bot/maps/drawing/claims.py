"""Reading which places a player has painted on a picture of the map."""

from collections.abc import Sequence

import cv2
import numpy as np

from bot.maps.arrays import Labels, Mask, Pixels, areas_of, as_mask, brightness, square
from bot.maps.decoding import decode
from bot.maps.drawing.bare_maps import bare_map_of
from bot.maps.drawing.frames import ZOOMED_WIDTH, Frame, whole
from bot.maps.drawing.marking import edition_of, read_mark
from bot.maps.drawing.painter import TITLE_HEIGHT, paint_body
from bot.maps.labels import LABEL_COUNT, unpack_labels
from bot.maps.model import MapPicture
from bot.maps.owners import has_same_shape
from bot.opencv import plain_memory_errors
from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.maps.paintings import Painting

_NEW_PAINT = 28
_COMPARED_PIXELS = 6_000_000
_SMALLEST_DAB = 24
_FILLED = 0.3
"""A place is claimed if this much of it is painted, or if it has most of a dab."""
_MOST_OF_A_DAB = 0.6


@plain_memory_errors()
def read_claims(data: bytes, name: str, shown: Sequence[Painting], picture: MapPicture | None) -> list[PlaceId] | None:
    """The places that are painted in a picture, or None if it is not of this game's map.

    `shown` are the maps that the player may have been sent.
    """
    painted = decode(data, name)
    found = _on_our_picture(painted, name, shown, picture)
    if found is None and picture:
        found = _on_the_original(painted, picture, shown[0].atlas.size)
    if found is None:
        return None
    return [key for key in map(str, _claimed(*found)) if key in shown[0].atlas.places]


def _on_our_picture(
    painted: Pixels, name: str, shown: Sequence[Painting], picture: MapPicture | None
) -> tuple[Mask, Labels] | None:
    """The new paint and the places under it, if the picture has the mark of one that the bot drew."""
    mark = read_mark(painted)
    if mark is None:
        return None
    painting = next((one for one in shown if edition_of(one) == mark.edition), None)
    if painting is None or not _is_ours(mark.frame, painting.atlas.size):
        raise Refused(f"{name} is not your map as it stands now. Get a fresh one with /map, and paint on that.")
    clean, labels = paint_body(painting, bare_map_of(painting.atlas, picture, painting.outlines), mark.frame)
    scale = painted.shape[1] / mark.frame.drawn_width
    if len(painted) < (TITLE_HEIGHT + len(clean)) * scale:
        raise Refused(f"{name} has been cropped. Paint on the whole picture, and send all of it.")
    matrix = np.array([[scale, 0, (scale - 1) / 2], [0, scale, (TITLE_HEIGHT + 0.5) * scale - 0.5]])
    body = cv2.warpAffine(
        painted,
        matrix,
        mark.frame.drawn_size,
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    paint = _new_paint(body, clean)
    # The title and the key blur into the nearest rows.
    paint[:6] = paint[-6:] = 0
    return paint, labels


def _is_ours(frame: Frame, size: tuple[int, int]) -> bool:
    fits = 0 < frame.width <= size[0] - frame.left and 0 < frame.height <= min(size[1] - frame.top, 2 * frame.width)
    return frame == whole(size) or (fits and frame.drawn_width == ZOOMED_WIDTH)


def _on_the_original(painted: Pixels, picture: MapPicture, size: tuple[int, int]) -> tuple[Mask, Labels] | None:
    """The new paint and the places under it, if the picture is the moderator's own with a little added."""
    if not has_same_shape(painted, size):
        return None
    shrink = min(1, (_COMPARED_PIXELS / (size[0] * size[1])) ** 0.5)
    compared = round(size[0] * shrink), round(size[1] * shrink)
    clean = cv2.resize(decode(picture.picture, "The map"), compared, interpolation=cv2.INTER_AREA)
    paint = _new_paint(cv2.resize(painted, compared, interpolation=cv2.INTER_AREA), clean)
    labels = cv2.resize(unpack_labels(picture.labels), compared, interpolation=cv2.INTER_NEAREST_EXACT)
    return (paint, labels) if paint.mean() < 0.25 else None


def _new_paint(painted: Pixels, clean: Pixels) -> Mask:
    """Where two pictures differ. A pixel may be any blend of those round it, since scaling and compression blur."""
    lighter = cv2.subtract(painted, cv2.dilate(clean, square(5)))
    darker = cv2.subtract(cv2.erode(clean, square(5)), painted)
    return cv2.morphologyEx(as_mask(brightness(cv2.max(lighter, darker)) > _NEW_PAINT), cv2.MORPH_OPEN, square(3))


def _claimed(paint: Mask, labels: Labels) -> list[int]:
    """The numbers of the places that the paint claims. Paint that only spills over a border claims nothing."""
    # Lines and names run through a dab without making it two.
    _, dabs = cv2.connectedComponents(cv2.dilate(paint, square(9)))
    is_painted = paint.view(bool)
    places = labels[is_painted].astype(np.int64)
    dabs = dabs[is_painted].astype(np.int64)
    filled = np.bincount(places, minlength=LABEL_COUNT) > _FILLED * areas_of(labels, LABEL_COUNT)
    pairs, sizes = np.unique(dabs << 16 | places, return_counts=True)
    has_most = (sizes >= _SMALLEST_DAB) & (sizes > _MOST_OF_A_DAB * np.bincount(dabs)[pairs >> 16])
    return sorted({*np.flatnonzero(filled).tolist(), *(pairs[has_most] & 0xFFFF).tolist()})
