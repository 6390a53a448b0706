"""Slips that types cannot catch, in new house rules and in a moderator's edits. Stored games are never checked."""

from collections.abc import Collection, Iterable, Iterator

from rules.new_edo.assets import Job, Placement
from rules.new_edo.geography import ORBIT, ZoneId
from rules.new_edo.house import EdoHouse
from rules.new_edo.state import Colony, TurnLog, World
from rules.new_edo.terms import RAW_GOODS, Building, Good, Task, UnitKind

_MOST = {"extras": 20, "decoys": 20, "fake_tests": 20, "longest_queue": 100}
"""Each lets a sheet pile up work."""
_FACTORY_TASKS = (Task.MAKE, Task.SCRAP, Task.REFIT)
_FIELD_TASKS = (Task.ERECT, Task.LAY, Task.DIG, Task.DISMANTLE)


def proofread(house: EdoHouse, earlier: EdoHouse | None) -> None:
    """Raise `ValueError` for a fault that the earlier house rules did not have."""
    known = set(_house_faults(earlier)) if earlier else set()
    for fault in _house_faults(house):
        if fault not in known:
            raise ValueError(fault)


def _house_faults(house: EdoHouse) -> Iterator[str]:
    for name, most in _MOST.items():
        if getattr(house, name) > most:
            yield f"{name} can be at most {most}, not {getattr(house, name)}"
    for good in Good:
        if good not in (*RAW_GOODS, Good.CREDITS, *house.products):
            yield f"products needs a row for {good}"


def faults(world: World) -> Iterator[str]:
    """Whatever in a position names something that is not there, or could not be carried out."""
    continent = world.continent
    if sorted(continent.ring) != sorted(continent.maps) or not world.factions.keys() <= continent.maps.keys():
        yield "the ring must name each map once, and each colony needs its home map"
    if len({len(region.rows) for region in continent.maps.values()}) > 1:
        yield "all maps must be of one size"
    for prisoner in world.prisoners:
        if not {prisoner.owner, prisoner.captor} <= world.factions.keys():
            yield f"a prisoner's owner and captor must be colonies, not {prisoner.owner} and {prisoner.captor}"
    for colony in world.factions.values():
        for fault in _colony_faults(world, colony):
            yield f"{colony.name} {fault}"


def _colony_faults(world: World, colony: Colony) -> Iterator[str]:
    for zone in _zones_named(colony, world.house):
        if not world.continent.holds(zone):
            yield f"names a zone {zone}, and there is none; a zone is written like {colony.home}-c3"
    for key, find in colony.finds.items():
        if key not in world.sites.get(find.zone, {}):
            yield f"has found a site {key} in {find.zone}, and there is none"
    for place in _places(colony):
        if place.site and (place.site not in colony.finds or colony.finds[place.site].zone != place.zone):
            yield f"knows of no site {place.site} in {place.zone}"
    for key, job in colony.jobs.items():
        if not _is_workable(job, colony, world.house):
            yield f"could not carry out {key}: its task, item, target and place do not fit together"
    for key, unit in colony.units.items():
        if _rides_in_a_circle(colony, key):
            yield f"has {unit.name} aboard something that it carries"
    for role, marker in colony.markers.items():
        if marker.riding and marker.riding not in colony.units:
            yield f"has no unit {marker.riding} for the {role} to ride"
    if any(amount < 0 for amount in colony.keep.values()):
        yield "cannot keep less than nothing"
    if colony.this_turn != TurnLog():
        yield "cannot have `this_turn` changed: it is filled in only as a turn is played"


def _places(colony: Colony) -> list[Placement]:
    planned = [job.place for job in colony.jobs.values() if job.place]
    return [*colony.structures.values(), *colony.kits.values(), *planned]


def _zones_named(colony: Colony, house: EdoHouse) -> list[ZoneId]:
    """Every zone that a colony's state names, but for the orbit of its orbitals."""
    structures = [*colony.structures.values(), *colony.kits.values()]
    named: Iterable[ZoneId | None] = (
        *(one.zone for one in structures if not (one.zone == ORBIT and house.structures[one.kind].orbital)),
        *(one.harvesting for one in structures),
        *(place.to for place in _places(colony)),
        *(job.zone for job in colony.jobs.values()),
        *(job.place.zone for job in colony.jobs.values() if job.place),
        *(zone for unit in colony.units.values() for zone in (unit.zone, *unit.route)),
        *(marker.zone for marker in colony.markers.values()),
        *(find.zone for find in colony.finds.values()),
        *colony.zone_stances,
        *colony.ruled_out,
        *colony.sightings,
    )
    return [zone for zone in named if zone is not None]


def _is_workable(job: Job, colony: Colony, house: EdoHouse) -> bool:
    if (job.factory is None) == (job.zone is None) or job.task in (_FIELD_TASKS if job.factory else _FACTORY_TASKS):
        return False
    if isinstance(job.poses_as, UnitKind) != (job.task is Task.REFIT):
        return False
    if job.task in (Task.ERECT, Task.LAY) and not (job.place and isinstance(job.item, Building)):
        return False
    if job.task is Task.MAKE and isinstance(job.item, Good) and job.item not in house.products:
        return False
    targets: dict[Task, Collection[str]] = {
        Task.MAKE: [""],
        Task.LAY: [""],
        Task.ERECT: colony.kits,
        Task.DIG: colony.finds,
        Task.SCRAP: colony.units,
        Task.REFIT: colony.units,
    }
    # A job whose target is gone is dropped when the turn runs.
    gone = job.target and job.target not in (*colony.structures, *colony.kits, *colony.units, *colony.finds)
    return bool(gone) or job.target in targets.get(job.task, colony.structures)


def _rides_in_a_circle(colony: Colony, key: str) -> bool:
    carrier = colony.units[key].aboard
    for _ in colony.units:
        if carrier is None:
            return False
        carrier = colony.units[carrier].aboard
    return True
