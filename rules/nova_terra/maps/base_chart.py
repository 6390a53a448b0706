"""What every chart is made from: the part of the sea that it shows, and the sea as the encyclopedia has it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from rules.core.maps.palette import colours_for
from rules.core.maps.pictures import GREY, Caption, Patch, Point, Route, Scenery, Shape
from rules.core.model import FactionId
from rules.core.wording.prose import number
from rules.nova_terra.geography import HOME_WATERS_NM
from rules.nova_terra.maps import seascape
from rules.nova_terra.state import EncyclopediaEntry, Position, Site, World
from rules.nova_terra.view import NovaView

_EDGE_NM = 39
_SCALE_INK = "#3c4654"
_SCALE_BARS_NM = (50, 100, 200, 500, 1000, 2000)
_FARTHEST_FROM_HOME_NM = HOME_WATERS_NM * 1.5


@dataclass(frozen=True, slots=True)
class ChartFrame:
    """The part of the sea that a chart shows."""

    left: float
    top: float
    size: Point

    @classmethod
    def around(cls, positions: Sequence[Point], margin: float) -> Self:
        xs = [x for x, _ in positions]
        ys = [y for _, y in positions]
        width, height = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
        width, height = max(width, height * 0.8), max(height, width * 0.8)
        return cls((min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2, (width, height))

    def point(self, at: Point) -> Point:
        return at[0] - self.left, at[1] - self.top

    def shows(self, at: Position) -> bool:
        """Whether a position is far enough inside the edge for a marker."""
        x, y = self.point(at)
        width, height = self.size
        return min(x, y, width - x, height - y) > min(width / 50, _EDGE_NM)

    def scale_bar(self) -> list[Shape]:
        width, height = self.size
        length = min(_SCALE_BARS_NM, key=lambda length: abs(length - width / 7))
        middle = width * 0.03 + max(length, width / 7) / 2
        y = height - width * 0.025
        return [
            Route((middle - length / 2, y), (middle + length / 2, y), _SCALE_INK),
            Caption((middle, y - width * 0.025), f"{number(length)} nm"),
        ]


@dataclass(frozen=True, slots=True)
class ChartedSea:
    """The nations and sites that charts show. It is the same for every reader, so that charts share their scenery."""

    homes: tuple[Position, ...]
    entries: Mapping[FactionId, EncyclopediaEntry]
    sites: Sequence[Site]
    colours: Mapping[FactionId, str]
    """Of the powers. Minor nations are grey."""

    @classmethod
    def of(cls, world: World) -> Self:
        entries = {key: nation.entry for key, nation in sorted(world.factions.items()) if nation.active}
        return cls(world.homes, entries, [site for _, site in sorted(world.sites.items())], colours_for(world.powers))

    @classmethod
    def known_to(cls, view: NovaView) -> Self:
        entries = dict(sorted({view.faction: view.nation.entry, **view.foreign}.items()))
        return cls(view.homes, entries, [site for _, site in sorted(view.sites.items())], colours_for(view.powers))

    def colour(self, faction: FactionId) -> str:
        return self.colours.get(faction, GREY)

    def whole(self) -> ChartFrame:
        reach = seascape.sea_reach(self.homes)
        # A moderator can put a site anywhere.
        return ChartFrame.around([(-reach, -reach), (reach, reach), *(site.at for site in self.sites)], _EDGE_NM + 1)

    def name_over(self, faction: FactionId, name: str, frame: ChartFrame) -> Caption:
        """A caption just north of a nation's home waters."""
        at_home, _ = self._waters_of(faction)
        _, top = min(at_home.outline, key=lambda corner: corner[1])
        return Caption(frame.point((self.entries[faction].home[0], top - frame.size[0] / 55)), name)

    def scenery(self, frame: ChartFrame, *, close_up: bool = False) -> Scenery:
        patches = [*seascape.shores(self.homes), *self._waters()]
        if close_up:
            cities = (
                city for entry in self.entries.values() for _, city in sorted((entry.cities | entry.held).items())
            )
            patches += [patch for city in cities if frame.shows(city.at) for patch in seascape.reef(city.at)]
        patches += [patch for site in self.sites for patch in seascape.island_under_site(site.at, self.homes)]
        return Scenery(seascape.INTERIOR, tuple(patches), (frame.left, frame.top))

    def _waters(self) -> Iterator[Patch]:
        """Each nation's home waters and then, over them, those of the cities that it holds elsewhere."""
        waters = [self._waters_of(faction) for faction in self.entries]
        yield from (at_home for at_home, _ in waters)
        for _, elsewhere in waters:
            yield from elsewhere

    def _waters_of(self, faction: FactionId) -> tuple[Patch, Sequence[Patch]]:
        entry = self.entries[faction]
        own = tuple(city.at for city in entry.cities.values())
        held = tuple(city.at for city in entry.held.values())
        return _national_waters(entry.home, own, held, self.colour(faction))


@lru_cache(maxsize=256)
def _national_waters(
    home: Position, own: tuple[Position, ...], held: tuple[Position, ...], colour: str
) -> tuple[Patch, Sequence[Patch]]:
    """A nation's home waters, and those of its cities elsewhere. Cached, since each of a turn's charts shows them."""
    at_home = sorted(at for at in own if math.dist(at, home) <= _FARTHEST_FROM_HOME_NM)
    elsewhere = sorted([*(at for at in own if at not in at_home), *held])
    return seascape.waters(home, tuple(at_home), colour), [seascape.waters(at, (), colour) for at in elsewhere]
