"""The continent's ring of maps, read like a page: as one team knows it, and as everyone does."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.arithmetic import divide_up
from rules.core.maps import pictures
from rules.core.maps.palette import colours_for, mixed
from rules.core.maps.pictures import Area, Caption, Key, Map, Marker, Patch, Point, Scenery, Shape
from rules.core.wording.prose import count, listed, number
from rules.new_edo.geography import Continent, MapId, ZoneId, cell_of, map_of
from rules.new_edo.maps import terrain
from rules.new_edo.state import World
from rules.new_edo.view import EdoView

_MOST_MAPS = 24
_GUTTER = 0.25
"""Between maps, in zones."""


@dataclass(frozen=True, slots=True)
class _MapGrid:
    """Maps in rows, each under its name. Lengths are in zones."""

    continent: Continent
    regions: Sequence[MapId]

    @property
    def columns(self) -> int:
        return math.ceil(math.sqrt(len(self.regions)))

    @property
    def heading(self) -> float:
        """The height of a line of words."""
        return self.columns * self.continent.side / 20

    @property
    def size(self) -> Point:
        side = self.continent.side
        rows = divide_up(len(self.regions), self.columns)
        return self.columns * (side + _GUTTER) - _GUTTER, rows * (side + self.heading)

    def corner(self, zone: ZoneId) -> Point:
        row, column = divmod(self.regions.index(map_of(zone)), self.columns)
        x, y = cell_of(zone)
        side = self.continent.side
        return column * (side + _GUTTER) + x, row * (side + self.heading) + self.heading + y

    def middle(self, zone: ZoneId) -> Point:
        x, y = self.corner(zone)
        return x + 0.5, y + 0.5

    def caption(self, region: MapId, text: str) -> Caption:
        left, top = min(map(self.corner, self.continent.zones(region)))
        return Caption((left + self.continent.side / 2, top - self.heading * 0.4), text)

    def ground(self, zone: ZoneId) -> str:
        return terrain.COLOURS[self.continent.terrain(zone)]


def master_map(view: EdoView) -> Map:
    """The continent as one team knows it. A long ring is shown only around the team's home."""
    continent = view.continent
    ring = view.continent.ring
    home = view.colony.home
    whole = len(ring) <= _MOST_MAPS
    first = 0 if whole else ring.index(home) - _MOST_MAPS // 2
    grid = _MapGrid(continent, [ring[(first + place) % len(ring)] for place in range(min(len(ring), _MOST_MAPS))])
    shapes: list[Shape] = [grid.caption(region, continent.maps[region].name) for region in grid.regions]
    patches = []
    for region in grid.regions:
        faded = 0 if region in view.prices else 0.55
        for zone in continent.zones(region):
            patches.append(Patch(terrain.square(grid.corner(zone)), mixed(grid.ground(zone), pictures.PAPER, faded)))
        if region in view.prices:
            colour = pictures.BLUE if region == home else pictures.WINE
            shapes.append(
                Marker(grid.middle(continent.centre(region)), colour, "star", 1.2, number(view.prices[region]))
            )
    legend = [Key("your base", pictures.BLUE, "star"), Key("a rival's base and share price", pictures.WINE, "star")]
    if abroad := sorted(zone for zone in view.colony.zones() if map_of(zone) != home and map_of(zone) in grid.regions):
        shapes += [Marker(grid.middle(zone), pictures.BLUE, "triangle", 0.7) for zone in abroad]
        legend.append(Key("you are there", pictures.BLUE, "triangle"))
    legend += terrain.keys(continent.terrain(zone) for region in grid.regions for zone in continent.zones(region))
    names = ", ".join(continent.maps[region].name for region in grid.regions)
    title = "The continent: a ring, west to east" if whole else "The continent near you, west to east"
    scenery = Scenery(pictures.PAPER, tuple(patches))
    return Map(title, f"The maps from west to east: {names}.", grid.size, shapes, legend, scenery=scenery)


def world_map(world: World, with_secrets: bool) -> Map:
    """The ring's terrain, and whose home each map is. Its secrets are the structures."""
    continent = world.continent
    grid = _MapGrid(world.continent, world.continent.ring)
    colonies = {key: colony for key, colony in sorted(world.factions.items()) if colony.active}
    colours = colours_for(world.factions)
    shapes: list[Shape] = [
        Area(terrain.square(grid.corner(zone)), grid.ground(zone), zone[-2:].upper(), fine_print=True)
        for region in continent.ring
        for zone in continent.zones(region)
    ]
    # Earlier captions choose their room first.
    homes = {colony.home for colony in colonies.values()}
    for region in sorted(continent.ring, key=lambda region: region not in homes):
        settlers = listed(colony.name for colony in colonies.values() if colony.home == region)
        name = continent.maps[region].name
        shapes.append(grid.caption(region, f"{name}: {settlers}" if settlers not in ("", name) else name))
    builders = Counter[ZoneId]()
    for key, colony in colonies.items():
        if not with_secrets:
            at = grid.middle(continent.centre(colony.home))
            shapes.append(Marker(at, colours[key], "star", 1.3, colony.name, fine_print=True))
            continue
        for zone in sorted({one.zone for one in colony.structures.values()} & colony.zones()):
            built = Counter(one.kind for one in colony.structures.values() if one.zone == zone)
            note = f"{listed(count(amount, kind) for kind, amount in built.items())}, of {colony.name}"
            x, y = grid.middle(zone)
            at = x + 0.2 * builders[zone], y
            shapes.append(
                Marker(at, colours[key], "star" if zone == colony.base else "square", note=note, fine_print=True)
            )
            builders[zone] += 1
    legend = [Key(colony.name, colours[key], "area") for key, colony in colonies.items()]
    legend += terrain.keys(terrain.COLOURS)
    about = f"The maps from west to east: {listed(continent.maps[region].name for region in continent.ring)}."
    return Map("The continent: a ring, west to east", about, grid.size, shapes, legend)
