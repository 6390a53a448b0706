"""Colouring a map's places, and drawing the borders between them."""

from collections.abc import Mapping

import cv2
import numpy as np

from bot.maps.arrays import Labels, Numbers, Pixels, areas_of, outlines_of, relabelled
from bot.maps.labels import ISLET, LABEL_COUNT
from bot.render.pictures.colours import RGB, WHITE, blend, rgb
from rules.core.maps.atlas import Atlas
from rules.core.maps.paintings import PlaceLook
from rules.core.maps.pictures import Colour
from rules.core.wording.words import slug

_FOG = (120, 124, 134)
_TERRAINS = {
    "plains": (222, 226, 180),
    "forest": (150, 186, 140),
    "hills": (208, 186, 142),
    "mountains": (168, 158, 152),
    "desert": (244, 222, 164),
}
# How much light each leaves, out of 255.
_SEA_LINE = 175
_LAND_LINE = 135
_FRONTIER = 45


def fill_of(colour: Colour) -> RGB:
    """The fill for a colour. A game's own is kept. The palette's are for lines, so they are thinned."""
    return rgb(colour) if isinstance(colour, str) else blend(rgb(colour), WHITE, 0.3)


def tint(
    pixels: Pixels, labels: Labels, atlas: Atlas, looks: Mapping[str, PlaceLook], land: RGB, *, frontiers: bool = True
) -> Pixels:
    """The bare map with each place filled in its colour, and with its borders."""
    fills = np.full((LABEL_COUNT, 4), 255, np.uint8)
    fills[ISLET, :3] = land
    sides = np.zeros(LABEL_COUNT, np.int32)
    # A side is 0 for the sea, 1 for unowned land, and a number of its own for each owner.
    owners: dict[Colour | None, int] = {None: 1}
    plain = PlaceLook()
    for key in visible_places(labels, atlas):
        place = atlas.places[key]
        look = looks.get(key, plain)
        fills[int(key), :3] = _fill(look, land, terrain=place.terrain, sea=place.sea)
        if not place.sea:
            sides[int(key)] = owners.setdefault(look.colour if frontiers else None, len(owners) + 1)
    tints = relabelled(labels, fills.view(np.uint32).ravel()).view(np.uint8).reshape(*labels.shape, 4)
    _hatch(tints, labels, [int(key) for key, look in looks.items() if look.changed])
    picture = cv2.multiply(pixels, cv2.cvtColor(tints, cv2.COLOR_RGBA2RGB), scale=1 / 255)
    return cv2.multiply(picture, cv2.cvtColor(_lines(labels, sides), cv2.COLOR_GRAY2RGB), scale=1 / 255)


def visible_places(labels: Labels, atlas: Atlas) -> list[str]:
    numbers = np.flatnonzero(areas_of(labels, LABEL_COUNT)).tolist()
    return [key for key in map(str, numbers) if key in atlas.places]


def _fill(look: PlaceLook, land: RGB, *, terrain: str, sea: bool) -> RGB:
    if look.colour is not None:
        fill = blend(fill_of(look.colour), WHITE, 0.6) if sea else fill_of(look.colour)
    elif sea:
        fill = WHITE
    else:
        fill = blend(land, _TERRAINS.get(slug(terrain), land), 0.6)
    return blend(fill, _FOG, 0.45) if look.fogged else fill


def _hatch(tints: Pixels, labels: Labels, changed: list[int]) -> None:
    """Put stripes on what changed hands."""
    if not changed:
        return
    is_changed = np.zeros(LABEL_COUNT, bool)
    is_changed[changed] = True
    spots = np.flatnonzero(relabelled(labels, is_changed))
    rows, columns = np.divmod(spots, labels.shape[1])
    striped = spots[(rows + columns) % 14 < 4]
    flat = tints.reshape(-1, 4)
    flat[striped] = flat[striped] // 3 + 170


def _lines(labels: Labels, sides: Numbers) -> Numbers:
    """The light that is left at each pixel. Frontiers and coasts are heavier than other borders."""
    flat = labels.ravel()
    width = labels.shape[1]
    spots = np.flatnonzero(outlines_of(labels)[:-1].view(bool))
    spots = spots[spots % width < width - 1]
    here = sides[flat[spots]]
    right = sides[flat[spots + 1]]
    below = sides[flat[spots + width]]
    light = np.full(labels.size, 255, np.uint8)
    light[spots] = np.where(here | right | below, _LAND_LINE, _SEA_LINE)
    frontier = spots[(here != right) | (here != below)]
    owned = spots[((here != right) | (here != below)) & (np.maximum(np.maximum(here, right), below) > 1)]
    light[frontier] = light[owned + 1] = light[owned + width] = _FRONTIER
    return cv2.GaussianBlur(light.reshape(labels.shape), (3, 3), 0.55)
