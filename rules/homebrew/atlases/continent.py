"""Makes up a continent and its seas. It uses only arithmetic that is the same on every machine."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import product
from math import ceil, sqrt
from random import Random

from rules.core.maps.atlas import Atlas, AtlasPlace, PlaceId
from rules.homebrew.atlases.shapes import SPACING, land_neighbours, shared_edge
from rules.homebrew.names import PLACE_NAMES, SEA_WORDS

Hexagon = tuple[int, int]
"""A column and a row of a honeycomb, whose odd rows are half a cell to the right."""
Noise = Callable[[Hexagon], float]

_ROW = 0.866
_SHARE_OF_LAND = 0.52
_JITTER = 0.27
_SHORTEST_BORDER = 0.1 * SPACING
_CELLS_BETWEEN_SEAS = 3.4


def continent(places: int, random: Random) -> Atlas:
    """Make up a map with that many places of land, and a few more where it fills in a lake."""
    rows = ceil(sqrt(places / _SHARE_OF_LAND / 1.15)) + 2
    columns = ceil(places / _SHARE_OF_LAND / (rows - 2)) + 2
    grid = {(column, row): _jittered((column, row), random) for row, column in product(range(rows), range(columns))}
    land = _land(columns, rows, places, random)
    sea_of = _seas([cell for cell in grid if cell not in land], land, random)
    cells = [cell for cell in grid if cell in land] + [cell for cell in grid if sea_of.get(cell) == cell]
    ids = {cell: str(number) for number, cell in enumerate(cells, 1)}
    borders = _borders(grid, ids, land, sea_of)
    terrains = _terrains([cell for cell in cells if cell in land], random)
    names = PLACE_NAMES.names(random)
    return Atlas(
        size=(round((columns + 0.5) * SPACING), round((rows * _ROW + 0.15) * SPACING)),
        places={
            key: AtlasPlace(
                name=next(names) if cell in land else random.choice(SEA_WORDS).format(next(names)),
                point=grid[cell],
                sea=cell not in land,
                borders=tuple(sorted(borders[key], key=int)),
                terrain=terrains.get(cell, ""),
            )
            for cell, key in ids.items()
        },
    )


def _centre(cell: Hexagon) -> tuple[float, float]:
    return cell[0] + 0.5 * (cell[1] % 2), cell[1] * _ROW


def _jittered(cell: Hexagon, random: Random) -> tuple[int, int]:
    x, y = (round((along + 0.5 + random.uniform(-_JITTER, _JITTER)) * SPACING) for along in _centre(cell))
    return x, y


def _beside(cell: Hexagon) -> list[Hexagon]:
    column, row = cell
    shift = row % 2
    return [(column - 1, row), (column + 1, row), *product((column - 1 + shift, column + shift), (row - 1, row + 1))]


def _squared_distance(first: Hexagon, second: Hexagon) -> float:
    ax, ay = _centre(first)
    bx, by = _centre(second)
    return (ax - bx) * (ax - bx) + (ay - by) * (ay - by)


def _noise(span: float, random: Random) -> Noise:
    """A random function of the hexagons, from 0 to 1, that changes smoothly over about `span` of them."""
    size = 32
    knots = [random.random() for _ in range(size * size)]

    def at(cell: Hexagon) -> float:
        (left, across), (top, down) = (divmod(along / span, 1) for along in _centre(cell))
        corners = product(((left, 1 - across), (left + 1, across)), ((top, 1 - down), (top + 1, down)))
        total = 0.0
        for (x, share_x), (y, share_y) in corners:
            total += knots[int(y) % size * size + int(x) % size] * share_x * share_y
        return total

    return at


def _land(columns: int, rows: int, places: int, random: Random) -> set[Hexagon]:
    """Choose the hexagons of land.

    It grows from the middle over the highest ground, so it is all of a piece, with bays and peninsulas.
    """
    broad = _noise(max(columns / 4.5, 2), random)
    fine = _noise(max(columns / 11, 1.2), random)

    def depth(cell: Hexagon) -> float:
        across = 2 * cell[0] / (columns - 1) - 1
        down = 2 * cell[1] / (rows - 1) - 1
        return 0.65 * (across * across + down * down) - broad(cell) - 0.55 * fine(cell)

    land: set[Hexagon] = set()
    shore = [(0.0, (columns // 2, rows // 2))]
    while len(land) < places:
        _, cell = heappop(shore)
        if cell not in land and 0 < cell[0] < columns - 1 and 0 < cell[1] < rows - 1:
            land.add(cell)
            for other in _beside(cell):
                heappush(shore, (depth(other), other))
    grid = set(product(range(columns), range(rows)))
    return grid - set(_flood([(0, 0)], grid - land))


def _flood(starts: Iterable[Hexagon], through: set[Hexagon]) -> Iterator[Hexagon]:
    reached = list(starts)
    left = through.difference(reached)
    for cell in reached:
        yield cell
        found = [other for other in _beside(cell) if other in left]
        left.difference_update(found)
        reached += found


def _seas(water: list[Hexagon], land: set[Hexagon], random: Random) -> dict[Hexagon, Hexagon]:
    """For each cell of water, the middle of its sea. Every sea lies along the coast."""
    coastal = [cell for cell in water if not land.isdisjoint(_beside(cell))]
    random.shuffle(coastal)
    middles: list[Hexagon] = []
    for cell in sorted(coastal, key=lambda one: len(land.intersection(_beside(one))) > 2):
        if all(_squared_distance(cell, other) >= _CELLS_BETWEEN_SEAS**2 for other in middles):
            middles.append(cell)
    return {cell: min(middles, key=lambda middle: _squared_distance(cell, middle)) for cell in water}


def _borders(
    grid: dict[Hexagon, tuple[int, int]],
    ids: dict[Hexagon, PlaceId],
    land: set[Hexagon],
    sea_of: dict[Hexagon, Hexagon],
) -> dict[PlaceId, set[PlaceId]]:
    points = {key: grid[cell] for cell, key in ids.items() if cell in land}
    pairs = [
        (key, other)
        for key, near in land_neighbours(points).items()
        for other in near
        if key < other and shared_edge(points, near, key, other) > _SHORTEST_BORDER
    ]
    for cell, middle in sea_of.items():
        pairs += [(ids[middle], ids[sea_of.get(other, other)]) for other in _beside(cell) if other in grid]
    borders: dict[PlaceId, set[PlaceId]] = {key: set() for key in ids.values()}
    for first, second in pairs:
        if first != second:
            borders[first].add(second)
            borders[second].add(first)
    return borders


def _terrains(land: list[Hexagon], random: Random) -> dict[Hexagon, str]:
    """Give each hexagon of land a terrain, in the same shares on every continent."""
    height = _noise(1.7, random)
    rain = _noise(2.6, random)
    by_height = sorted(land, key=height, reverse=True)
    peaks = len(land) // 11
    uplands = len(land) // 4
    by_rain = sorted(by_height[uplands:], key=rain)
    return {
        **dict.fromkeys(land, "plains"),
        **dict.fromkeys(by_height[:peaks], "mountains"),
        **dict.fromkeys(by_height[peaks:uplands], "hills"),
        **dict.fromkeys(by_rain[: len(land) // 12], "desert"),
        **dict.fromkeys(by_rain[len(by_rain) - len(land) // 5 :], "forest"),
    }
