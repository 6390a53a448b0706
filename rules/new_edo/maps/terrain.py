"""How each terrain is drawn: its colour, and a sign for those who cannot tell the colours apart."""

from collections.abc import Iterable, Iterator

from rules.core.maps import pictures
from rules.core.maps.palette import mixed
from rules.core.maps.pictures import Area, Key, Point
from rules.new_edo.terms import Terrain

COLOURS = {
    Terrain.JUNGLE: pictures.FOREST,
    Terrain.SAVANNAH: pictures.PLAINS,
    Terrain.MARSH: "#c3ddd3",
    Terrain.LAKE: pictures.SEA,
    Terrain.ESCARPMENT: pictures.HILLS,
    Terrain.MOUNTAINS: "#cbc5c1",
    Terrain.DESERT: pictures.DESERT,
}
# A tree, grass, reeds in water, a wave, a cliff, peaks and a dune, in hundredths of a cell.
_SIGNS: dict[Terrain, list[Point]] = {
    Terrain.JUNGLE: [(0, 7), (-1, 3), (-5, 3), (-7, 0), (-4, -5), (0, -7), (4, -5), (7, 0), (5, 3), (1, 3)],
    Terrain.SAVANNAH: [(-2, 5), (-6, -1), (-1, 3), (0, -4), (1, 3), (6, -1), (2, 5)],
    Terrain.MARSH: [(-9, 5), (-4, 4), (-5, -3), (-2, 4), (0, -6), (2, 4), (5, -3), (4, 4), (9, 5)],
    Terrain.LAKE: [(-10, 2), (-5, -2), (0, 1), (5, -2), (10, 2), (5, 0), (0, 3), (-5, 0)],
    Terrain.ESCARPMENT: [(-10, 5), (-7, -4), (2, -4), (3, 1), (8, 1), (10, 5)],
    Terrain.MOUNTAINS: [(-11, 6), (-3, -8), (2, 0), (5, -3), (11, 6)],
    Terrain.DESERT: [(-10, 4), (-4, -1), (1, -2), (6, 0), (10, 4), (1, 1)],
}
_BESIDE_THE_NAME = ((0.55, 0.14),)
_ALL_OVER = ((0.68, 0.26), (0.3, 0.5), (0.64, 0.74))


def square(corner: Point, side: float = 1) -> tuple[Point, ...]:
    x, y = corner
    return (x, y), (x + side, y), (x + side, y + side), (x, y + side)


def signs(terrain: Terrain, cell: Point, *, empty: bool) -> Iterator[Area]:
    """The terrain's signs for one cell. They keep out of the way of its contents."""
    colour = mixed(COLOURS[terrain], "#2f4a3c", 0.16)
    for across, down in _ALL_OVER if empty else _BESIDE_THE_NAME:
        yield Area([(cell[0] + across + x / 100, cell[1] + down + y / 100) for x, y in _SIGNS[terrain]], colour)


def keys(terrains: Iterable[Terrain]) -> list[Key]:
    shown = set(terrains)
    return [Key(terrain, colour, "area") for terrain, colour in COLOURS.items() if terrain in shown]
