"""How far a nation's maps reach. A route counts only while a chain of them leads back home."""

from collections.abc import Callable, Iterable

from rules.shiva.house import ShivaHouse
from rules.shiva.state import Nation, PublishedStats
from rules.shiva.terms import Region


def _chained(start: Iterable[Region], maps: list[Region], links: Callable[[Region], Iterable[Region]]) -> list[Region]:
    """The start, and the mapped regions to which links lead from it."""
    reached = list(start)
    for region in reached:
        reached.extend(end for end in links(region) if end in maps and end not in reached)
    return reached


def coasts(nation: Nation, house: ShivaHouse) -> list[Region]:
    """The regions that its ships can reach, home first."""
    return _chained([nation.home], nation.voyages, lambda region: house.regions[region].by_sea)


def contacts(nation: Nation, house: ShivaHouse) -> list[Region]:
    """The regions that it knows and trades with, by sea or overland."""
    return _chained(coasts(nation, house), nation.overland_routes, lambda region: house.regions[region].by_land)


def uncharted(nation: Nation, house: ShivaHouse) -> list[Region]:
    """Where its next voyage could go."""
    known = coasts(nation, house)
    adjacent = {end for region in known for end in house.regions[region].by_sea}
    return [region for region in Region if region in adjacent and region not in known]


def unexplored_overland(nation: Nation, house: ShivaHouse) -> list[Region]:
    """Where its next overland route could lead."""
    known = contacts(nation, house)
    adjacent = {end for region in known for end in house.regions[region].by_land}
    return [region for region in Region if region in adjacent and region not in known]


def maps_held(nation: Nation | PublishedStats) -> tuple[Region, ...]:
    """Every route that it could sell, dormant or not."""
    return tuple(region for region in Region if region in nation.voyages or region in nation.overland_routes)


def needs_ships(nation: Nation, house: ShivaHouse, region: Region) -> bool:
    """Whether an army from home must sail there. It can march only where overland routes lead all the way."""
    return region not in _chained([nation.home], nation.overland_routes, lambda one: house.regions[one].by_land)
