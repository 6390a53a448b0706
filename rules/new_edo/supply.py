"""Who gets power and staff. Forecasts and the turn itself both ask here, so they agree."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from rules.new_edo.assets import AssetId, Placement, Structure, Unit
from rules.new_edo.geography import ZoneId
from rules.new_edo.house import EdoHouse
from rules.new_edo.state import Colony
from rules.new_edo.terms import RADIOS, Building, Kind, UnitKind

_DEFAULT_PRIORITY: tuple[tuple[Kind, ...], ...] = (
    (Building.HABDOME, Building.DENSE_HABDOME, Building.RESIDENTIAL_ZONE),
    (Building.BIOMASS_PLANT,),
    RADIOS,
    (UnitKind.BUILDER,),
    (Building.MINE, Building.ADVANCED_MINE),
    (Building.SMC,),
    (Building.MISSILE_TURRET, Building.SCA_TURRET, Building.SPACE_DEFENCE),
)
_RANKS = {kind: rank for rank, kinds in enumerate(_DEFAULT_PRIORITY) for kind in kinds}


class Stoppage(StrEnum):
    """Why something does not work."""

    POWER = "no power"
    STAFF = "no staff"
    TEAM = "no Security Team aboard"
    HOUSING = "no link to housing"
    PLANT = "no link to a Biomass Plant"
    LINK = "no link to housing or power"
    DAMAGED = "damaged"
    SHUT = "shut"
    OBSOLETE = "obsolete"


class Networks:
    """Zones that links join."""

    def __init__(self, links: Iterable[Placement]) -> None:
        self._groups: dict[ZoneId, frozenset[ZoneId]] = {}
        for link in links:
            joined = self.around(link.zone) | self.around(link.to or link.zone)
            self._groups.update(dict.fromkeys(joined, joined))

    def around(self, zone: ZoneId) -> frozenset[ZoneId]:
        return self._groups.get(zone) or frozenset((zone,))


def networks(colony: Colony, house: EdoHouse) -> Networks:
    return Networks(link for link in colony.having(Building.LINK).values() if link.sound(house))


def networks_to_be(colony: Colony) -> Networks:
    """The networks once every link on the job list is laid."""
    queued = [job.place for job in colony.jobs.values() if job.item is Building.LINK and job.place]
    return Networks([*colony.having(Building.LINK).values(), *queued])


@dataclass(frozen=True, slots=True)
class Supply:
    """What works in a colony and what does not, once power and staff are shared out."""

    working: Mapping[AssetId, Structure | Unit]
    stopped: Mapping[AssetId, Stoppage]
    homes: Mapping[AssetId, Structure]
    """The housing that is open and must be fed, powered or not."""
    domes_closed: bool
    beds: int
    idle: int
    power: int
    spare_power: int

    def count(self, *kinds: Kind) -> int:
        return sum(one.kind in kinds for one in self.working.values())


def allot(colony: Colony, house: EdoHouse) -> Supply:
    """Share out a colony's power and staff by its priorities."""
    if not colony.domes_closed and colony.having(Building.RESIDENTIAL_ZONE):
        moved_out = _allot(colony, house, domes_closed=True)
        if moved_out.count(Building.RESIDENTIAL_ZONE):
            return moved_out
    return _allot(colony, house, domes_closed=colony.domes_closed)


def _allot(colony: Colony, house: EdoHouse, *, domes_closed: bool) -> Supply:
    grid = networks(colony, house)
    rows = house.structures
    housing = {key: one for key, one in colony.structures.items() if rows[one.kind].beds}
    stopped = _unfit(colony, house, grid, housing, domes_closed=domes_closed)
    working: dict[AssetId, Structure | Unit] = {}
    spare: Counter[frozenset[ZoneId]] = Counter()
    idle = colony.colonists
    for demand in _by_priority(colony, house):
        if demand.key in stopped:
            continue
        network = grid.around(demand.asset.zone)
        if demand.power > spare[network]:
            stopped[demand.key] = Stoppage.POWER
        elif demand.staff > idle:
            stopped[demand.key] = Stoppage.STAFF
        else:
            working[demand.key] = demand.asset
            idle -= demand.staff
            spare[network] -= demand.power
    homes = {
        key: one
        for key, one in housing.items()
        if not one.shut and (one.kind is Building.RESIDENTIAL_ZONE) == domes_closed
    }
    beds = sum(rows[one.kind].beds for key, one in homes.items() if key in working)
    output = sum(rows[one.kind].output for key, one in colony.structures.items() if key in working)
    return Supply(working, stopped, homes, domes_closed, beds, idle, output, spare.total())


def needs_only_a_link(kind: Building, house: EdoHouse) -> bool:
    """Whether it draws no power, and yet must be joined to the colony to work."""
    row = house.structures[kind]
    return not (row.power or row.on_site or row.orbital or kind is Building.FAKE)


def _unfit(
    colony: Colony, house: EdoHouse, grid: Networks, housing: Mapping[AssetId, Structure], *, domes_closed: bool
) -> dict[AssetId, Stoppage]:
    """What no amount of power or staff would start, and why."""
    housed = {grid.around(one.zone) for one in housing.values()}
    processed = {grid.around(one.zone) for one in colony.having(Building.BIOMASS_PLANT).values()}
    powered = {grid.around(one.zone) for one in colony.structures.values() if house.structures[one.kind].output}
    serviced = housed | powered
    stopped = {}
    for key, one in colony.structures.items():
        row = house.structures[one.kind]
        if domes_closed and row.beds and one.kind is not Building.RESIDENTIAL_ZONE:
            stopped[key] = Stoppage.OBSOLETE
        elif not one.sound(house):
            stopped[key] = Stoppage.DAMAGED
        elif one.shut:
            stopped[key] = Stoppage.SHUT
        elif row.near_housing and grid.around(one.zone) not in housed:
            stopped[key] = Stoppage.HOUSING
        elif row.mines and grid.around(one.zone) not in processed:
            stopped[key] = Stoppage.PLANT
        elif needs_only_a_link(one.kind, house) and grid.around(one.zone) not in serviced:
            stopped[key] = Stoppage.LINK
    crewed = {unit.aboard for unit in colony.units.values() if unit.kind is UnitKind.SECURITY_TEAM}
    for key, unit in colony.units.items():
        if house.units[unit.kind].needs_team and key not in crewed:
            stopped[key] = Stoppage.TEAM
    return stopped


class _Demand(NamedTuple):
    """What one structure or unit needs. The lowest rank is served first."""

    rank: tuple[bool, int, int, int, int]
    key: AssetId
    asset: Structure | Unit
    power: int
    staff: int


def _by_priority(colony: Colony, house: EdoHouse) -> list[_Demand]:
    chosen = {kind: rank for rank, kind in enumerate(colony.priority)}
    unchosen = len(chosen)
    unranked = len(_DEFAULT_PRIORITY)
    demands = []
    for key, one in colony.structures.items():
        row = house.structures[one.kind]
        rank = not row.output, chosen.get(one.kind, unchosen), _RANKS.get(one.kind, unranked), one.since, one.number
        demands.append(_Demand(rank, key, one, row.power - row.output, row.staff))
    for key, unit in colony.units.items():
        rank = True, chosen.get(unit.kind, unchosen), _RANKS.get(unit.kind, unranked + 1), unit.since, unit.number
        demands.append(_Demand(rank, key, unit, 0, house.units[unit.kind].crew))
    return sorted(demands, key=attrgetter("rank"))
