"""A small map with known places: A1 to G5, of which B2 to F4 are land."""

from io import BytesIO

import numpy as np
from PIL import Image

from benchmarks.sample_maps import GridMap, saved
from bot.maps.drawing.marking import read_mark
from bot.maps.drawing.painter import TITLE_HEIGHT
from bot.maps.reading import read_map
from bot.maps.sheet_reading import read_places_sheet

GRID = GridMap()


def name_of(square):
    return f"{'ABCDEFGHIJ'[square[0]]}{square[1] + 1}"


SQUARES = {name_of(square): square for square in GRID.squares}
LAND = [name for name, square in SQUARES.items() if not GRID.is_sea(square)]
BORDERS = {
    frozenset((one, other))
    for one, (x, y) in SQUARES.items()
    for other, (across, down) in SQUARES.items()
    if abs(x - across) + abs(y - down) == 1
}


def point(name):
    return GRID.middle(SQUARES[name])


def row(name, at=None):
    x, y = point(at or name)
    return f"{name},{x},{y}"


def sheet(*lines):
    return read_places_sheet("\n".join(lines).encode(), "places.csv")


NAMES_CSV = "\n".join(["name,x,y", *map(row, SQUARES)])
NAMES = sheet(NAMES_CSV)


def read(image, places=NAMES, before=None):
    return read_map(image if isinstance(image, bytes) else saved(image), "map.png", places, before)


def amended(before, *lines):
    return read(before.picture.picture, sheet(*lines), before)


def filled(**colours):
    return GRID.draw({SQUARES[name]: colour for name, colour in colours.items()})


def by_name(atlas):
    return {place.name: place for place in atlas.places.values()}


def numbers(atlas):
    return {place.name: key for key, place in atlas.places.items()}


def borders(atlas):
    places = atlas.places
    return {frozenset((place.name, places[other].name)) for place in places.values() for other in place.borders}


def neighbours(atlas, name):
    return {atlas.places[other].name for other in by_name(atlas)[name].borders}


def name_at(atlas, x, y):
    """Of the place whose own point is nearest."""
    return min(atlas.places.values(), key=lambda place: abs(place.point[0] - x) + abs(place.point[1] - y)).name


def opened(data):
    return Image.open(BytesIO(data)).convert("RGB")


def spot(image, name, across=0, down=0):
    """Where a point of the map is in a picture of ours."""
    x, y = point(name)
    left, top = read_mark(np.asarray(image)).frame.drawn((x + across, y + down))
    return left, top + TITLE_HEIGHT


def colours_in(image, name):
    """Commonest first."""
    inside = image.crop((*spot(image, name, -25, -25), *spot(image, name, 25, 25)))
    return [colour for _, colour in sorted(inside.getcolors(10**6), reverse=True)]
