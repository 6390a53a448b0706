"""What looks wrong in a map that was read, in words for its moderator."""

from collections import Counter
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from bot.maps.arrays import Labels, as_mask
from bot.maps.describing import is_stand_in
from bot.maps.model import PlaceRow
from bot.maps.patches import Patches
from bot.maps.pinning import paint_near
from bot.maps.places import BorderGap, FoundPlaces
from rules.core.maps.atlas import Atlas
from rules.core.wording.prose import listed


def about_rows(
    written: Sequence[PlaceRow],
    numbered: Sequence[tuple[PlaceRow, int]],
    found: FoundPlaces,
    patches: Patches,
    atlas: Atlas,
) -> Iterator[str]:
    """Warn of rows that were left out, that point at a border, or that were joined into one place."""
    for row, (_, number) in zip(written, numbered, strict=True):
        name = row.name or f"place {number}"
        if number and number not in found.middles:
            yield f"{row.address}: {name} was left out, since its point is in no region of its own. Move the point."
        elif row.point and _is_on_a_border(row.point, found, patches):
            x, y = atlas.places[str(number)].point if number else row.point
            yield (
                f"{row.address}: the point of {name} is on a border. I took the region round {x}, {y}. "
                "If that is the wrong side, move the point."
            )
    rows_each = Counter(number for _, number in numbered if number in found.middles)
    if joined := [atlas.places[str(number)].name for number, rows in rows_each.items() if rows > 1]:
        yield f"Joined from several rows with one name: {listed(joined, most=12)}."


def _is_on_a_border(point: tuple[int, int], found: FoundPlaces, patches: Patches) -> bool:
    depth = int(patches.depths[point[1], point[0]])
    return depth > 0 and len({found.labels[y, x] for x, y in paint_near(patches, point, depth + 2).values()}) > 1


def about_gaps(gaps: Sequence[BorderGap], atlas: Atlas) -> Iterator[str]:
    """Warn of places that no unbroken line parts."""
    for gap in {gap.places: gap for gap in gaps}.values():
        names = [atlas.places[str(number)].name for number in gap.places]
        where = f"near {gap.at[0]}, {gap.at[1]}"
        if gap.has_line:
            yield f"A gap in the line {where} joined {listed(names)}. I kept them apart."
        elif not all(map(is_stand_in, gap.places, names)):
            yield f"{listed(names)} are in one region: a line has a gap or is missing. I drew a border {where}."


def about_legends(atlas: Atlas, labels: Labels) -> Iterator[str]:
    """Warn of what looks like a legend: a box with no name, and several swatches in it."""
    for key, place in atlas.places.items():
        swatches = [other for other in place.borders if atlas.places[other].borders == (key,)]
        if len(swatches) < 2 or place.sea or not is_stand_in(int(key), place.name):
            continue
        box = as_mask(np.isin(labels[::2, ::2], [int(one) for one in (key, *swatches)]))
        _, _, width, height = cv2.boundingRect(box)
        if box.sum() > 0.95 * width * height:
            names = listed((atlas.places[one].name for one in (key, *swatches)), most=12)
            yield f"These look like a legend: {names}. In the sheet, put yes under `drop` for each."


def about_lonely_places(atlas: Atlas) -> Iterator[str]:
    if lonely := [place.name for place in atlas.places.values() if not place.borders]:
        yield f"With no neighbour: {listed(lonely, most=12)}. In the sheet, give each a strait or drop it."
