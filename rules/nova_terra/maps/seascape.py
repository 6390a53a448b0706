"""The shores, islands and waters of the Shallow Sea. They follow from where nations and cities are."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from rules.core.maps.palette import mixed
from rules.core.maps.pictures import Patch, Point
from rules.nova_terra.geography import HOME_WATERS_NM, shore_radius
from rules.nova_terra.state import Position

INTERIOR = "#a9bf8e"
_LAND = "#c2d0a0"
_COAST = "#7d8f68"
_BEACH = "#e9e2bf"
_SHALLOWS = "#dcedf0"
_DEEP = "#c2dcea"

_CLEAR_WATER_NM = HOME_WATERS_NM + 20
"""No land is nearer than this to a nation's home."""
_DEEPEST_BAY = 0.14
"""As a share of the sea's radius."""
_SHELF_NM = 45
_CITY_WATERS_NM = 72
_SMALLEST_ISLAND_NM = 12
_LARGEST_ISLAND_NM = 170


def sea_reach(homes: Sequence[Position]) -> float:
    """Half the side of a square that holds the sea."""
    return shore_radius(homes) * (1 + _DEEPEST_BAY)


@lru_cache(maxsize=16)
def shores(homes: tuple[Position, ...]) -> tuple[Patch, ...]:
    """The lowlands, the sea and then its islands, to be laid on the `INTERIOR`."""
    radius = shore_radius(homes)
    random = Random(len(homes))
    corners = 1024 if radius > 3000 else 512
    heights = _looped_noise(random, corners, features=16, roughness=0.62)
    coast = [
        _clear_of(homes, math.tau * step / corners, radius * (1 + _DEEPEST_BAY * height))
        for step, height in enumerate(heights)
    ]
    sway = [70 / radius * height for height in _looped_noise(random, corners, features=32, roughness=0.5)]
    shelf = [_SHELF_NM * (1.6 + height) for height in _looped_noise(random, corners, features=16, roughness=0.55)]
    islands = [_island(centre, size) for centre, size in _island_berths(homes, coast, random)]
    lowlands = [radius * (0.1 + 0.08 * height) for height in _looped_noise(random, corners, features=32, roughness=0.5)]
    return (
        Patch(_outline((0, 0), [reach + width for reach, width in zip(coast, lowlands, strict=True)], sway), _LAND),
        Patch(_outline((0, 0), [reach + _SHELF_NM / 2 for reach in coast], sway), _BEACH),
        Patch(_outline((0, 0), coast, sway), _SHALLOWS, _COAST),
        Patch(_outline((0, 0), [reach - width for reach, width in zip(coast, shelf, strict=True)], sway), _DEEP),
        *(shallows for shallows, _ in islands),
        *(land for _, land in islands),
    )


@lru_cache(maxsize=256)
def island_under_site(site: Position, homes: tuple[Position, ...]) -> tuple[Patch, ...]:
    """An island for a site that lies in a bay. Sites are found all through a game, and the coast must not move."""
    coast = next(patch for patch in shores(homes) if patch.edge).outline
    nearest = min(coast, key=lambda corner: math.dist(corner, site))
    return _island(site, 70) if math.hypot(*site) < math.hypot(*nearest) else ()


@lru_cache(maxsize=1024)
def waters(centre: Position, cities: tuple[Position, ...], colour: str) -> Patch:
    """A patch over all that lies between the centre and the far side of these cities."""
    heights = _looped_noise(Random(str(centre)), 64, features=8, roughness=0.5)
    offsets = [(x - centre[0], y - centre[1]) for x, y in cities]
    reaches = [_reach_past(offsets, bearing) for bearing in _bearings(len(heights))]
    for _ in range(4):
        reaches = [
            (reaches[step - 1] + reaches[step] + reaches[step + 1 - len(heights)]) / 3 for step in range(len(heights))
        ]
    outline = _outline(centre, [reach + 10 * height for reach, height in zip(reaches, heights, strict=True)])
    return Patch(outline, mixed(colour, "#f4fafb", 0.68), mixed(colour, _DEEP, 0.2))


@lru_cache(maxsize=1024)
def reef(city: Position) -> tuple[Patch, Patch]:
    """What a city stands on, seen close up."""
    heights = _looped_noise(Random(str(city)), 32, features=4, roughness=0.7)
    return (
        Patch(_outline(city, [27 + 9 * height for height in heights]), _SHALLOWS),
        Patch(_outline(city, [17 + 7 * height for height in heights]), _BEACH, mixed(_BEACH, _COAST, 0.6)),
    )


def _reach_past(cities: Sequence[Position], bearing: float) -> float:
    """How far a ray from the origin runs before it leaves the waters of the last city."""
    cos = math.cos(bearing)
    sin = math.sin(bearing)
    reach: float = _CITY_WATERS_NM
    for x, y in cities:
        if abs(aside := x * sin - y * cos) < _CITY_WATERS_NM:
            reach = max(reach, x * cos + y * sin + math.sqrt(_CITY_WATERS_NM**2 - aside**2))
    return reach


def _clear_of(homes: Sequence[Position], bearing: float, reach: float) -> float:
    """How far the coast is on a bearing, once any cape has been cut back out of everyone's home waters."""
    cos = math.cos(bearing)
    sin = math.sin(bearing)
    room = _CLEAR_WATER_NM + 2 * _SHELF_NM
    for x, y in homes:
        if abs(aside := x * sin - y * cos) < room:
            reach = max(reach, x * cos + y * sin + math.sqrt(room**2 - aside**2))
    return reach


def _island_berths(homes: Sequence[Position], coast: Sequence[float], random: Random) -> Iterator[tuple[Point, float]]:
    """The centre and greatest radius of each island: a large one beside each nation if there is room, and skerries."""
    taken: list[tuple[Point, float]] = [(home, _CLEAR_WATER_NM) for home in homes]
    for home in homes:
        near = [(centre, size) for centre, size in taken if math.dist(centre, home) < 1000]
        spots = [_towards(home, random.uniform(0, math.tau), random.uniform(260, 460)) for _ in range(20)]
        for largest in (_LARGEST_ISLAND_NM, 40, 24):
            rooms = {spot: _room_at(spot, near, coast) for spot in spots}
            spot = max(rooms, key=lambda one: rooms[one]) if largest == _LARGEST_ISLAND_NM else random.choice(spots)
            size = min(rooms[spot], largest * random.uniform(0.7, 1))
            if size >= _SMALLEST_ISLAND_NM:
                near.append((spot, size))
                taken.append((spot, size))
                yield spot, size


def _room_at(spot: Point, taken: Sequence[tuple[Point, float]], coast: Sequence[float]) -> float:
    shore = coast[int(math.atan2(spot[1], spot[0]) / math.tau * len(coast))] - math.hypot(*spot)
    return min(shore - 2 * _SHELF_NM, *(math.dist(spot, centre) - size for centre, size in taken))


def _island(centre: Point, size: float) -> tuple[Patch, Patch]:
    """An island's shallows, and its land."""
    random = Random(str(centre))
    corners = 64 if size > 45 else 16
    lie = random.uniform(0, math.tau)
    heights = _looped_noise(random, corners, features=4, roughness=0.72)
    ovals = (1 / math.hypot(math.cos(turn), 1.5 * math.sin(turn)) for turn in _bearings(corners, lie))
    reaches = [size * oval * (0.7 + 0.3 * height) for oval, height in zip(ovals, heights, strict=True)]
    shelf = [(reaches[step - 2] + reaches[step % corners]) / 2 + 8 + size / 4 for step in range(1, corners + 1)]
    return Patch(_outline(centre, shelf), _SHALLOWS), Patch(_outline(centre, reaches), _LAND, _COAST)


def _looped_noise(random: Random, corners: int, features: int, roughness: float) -> list[float]:
    """Heights from -1 to 1 round a loop: a few great rises and falls, with ever finer ones upon them."""
    heights = [random.uniform(-1, 1) for _ in range(features)]
    spread = 1.0
    while len(heights) < corners:
        spread *= roughness
        finer = []
        for height, following in zip(heights, [*heights[1:], heights[0]], strict=True):
            finer += [height, (height + following) / 2 + random.uniform(-spread, spread)]
        heights = finer
    highest = max(map(abs, heights))
    return [height / highest for height in heights]


def _bearings(corners: int, first: float = 0) -> list[float]:
    return [first + math.tau * step / corners for step in range(corners)]


def _towards(centre: Point, bearing: float, distance: float) -> Point:
    return round(centre[0] + distance * math.cos(bearing)), round(centre[1] + distance * math.sin(bearing))


def _outline(centre: Point, reaches: Sequence[float], sway: Sequence[float] = ()) -> tuple[Point, ...]:
    """Corners at even bearings. `sway` turns each aside, which gives a coast its hooks and coves."""
    turns = sway or [0] * len(reaches)
    corners = zip(_bearings(len(reaches)), turns, reaches, strict=True)
    return tuple(_towards(centre, bearing + turn, reach) for bearing, turn, reach in corners)
