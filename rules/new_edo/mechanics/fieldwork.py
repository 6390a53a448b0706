"""Construction and Repair Vehicles at work, and kits left out in the weather."""

from rules.core.dice.checks import at_most
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import count, listed
from rules.new_edo.assets import AssetId, Job, JobId, Placement, SiteId, Structure
from rules.new_edo.geography import map_of
from rules.new_edo.house import EdoHouse
from rules.new_edo.mechanics.deployment import send
from rules.new_edo.mechanics.jobs import SECTION, drop
from rules.new_edo.state import Colony, EdoTurn, Setting, colonies, ground, where
from rules.new_edo.supply import allot
from rules.new_edo.terms import Building, Task, UnitKind


def _in_zone(colony: Colony, kind: Building, place: Placement) -> list[AssetId]:
    return [key for key, one in colony.having(kind).items() if one.zone == place.zone]


def waiting_for(job: Job, colony: Colony, setting: Setting) -> str:
    """What a field job lacks before a vehicle can start it."""
    kit = colony.kits.get(job.target)
    place = job.place
    if job.task is not Task.ERECT or kit is None or place is None:
        return ""
    hauling = setting.house.hauling_turns if map_of(kit.zone) != map_of(place.zone) else 0
    if setting.turn <= kit.since + hauling:
        return "its kit"
    if place.site and colony.finds[place.site].buried:
        return "the digging"
    if place.site and any(one.site == place.site for one in colony.structures.values()):
        return "the old mine to go"
    if place.covered and not _in_zone(colony, Building.DEEP_COVER, place):
        return "its bunker"
    if kit.kind is Building.SPACEPORT and not _in_zone(colony, Building.LANDING_FIELD, place):
        return "a Landing Field"
    return ""


def _ready_jobs(colony: Colony, setting: Setting) -> list[tuple[JobId, Job]]:
    """The field jobs that wait for nothing: those that are begun first, and then in the list's own order."""
    ready = [(key, job) for key, job in colony.jobs.items() if job.zone and not waiting_for(job, colony, setting)]
    return sorted(ready, key=lambda entry: not entry[1].done)


def _able(colony: Colony, job: Job, vehicles: list[AssetId]) -> list[AssetId]:
    """The vehicles that can do a job, the best for it first."""
    kinds = (UnitKind.REPAIRER, UnitKind.BUILDER) if job.task is Task.REPAIR else (UnitKind.BUILDER,)
    able = [key for key in vehicles if colony.units[key].kind in kinds]
    return sorted(able, key=lambda key: (kinds.index(colony.units[key].kind), colony.units[key].zone != job.zone))


def dispatch_vehicles(turn: EdoTurn) -> None:
    """Send each vehicle to the next job on the list, unless the team has placed it this turn."""
    for _, colony in colonies(turn):
        if not colony.jobs or colony.this_turn.work_halted:
            continue
        working = allot(colony, turn.state.house).working
        placed = set(colony.this_turn.moved_from)
        free = [key for key, unit in colony.units.items() if key in working and not unit.aboard]
        for _, job in _ready_jobs(colony, turn.state):
            able = [key for key in _able(colony, job, free) if key not in placed or colony.units[key].zone == job.zone]
            if able and job.zone:
                free.remove(able[0])
                send(colony, able[0], job.zone)


def work_in_the_field(turn: EdoTurn) -> None:
    mined = {one.site for _, colony in colonies(turn) for one in colony.structures.values() if one.site}
    for faction, colony in colonies(turn):
        log = colony.this_turn
        free = [key for key in colony.units if key in log.working and key not in log.spent and not log.work_halted]
        for key, job in _ready_jobs(colony, turn.state):
            on_site = [one for one in _able(colony, job, free) if colony.units[one].zone == job.zone]
            if on_site and job.zone not in log.contested and not waiting_for(job, colony, turn.state):
                free.remove(on_site[0])
                try:
                    _work(turn, faction, key, colony.units[on_site[0]].kind, mined)
                except Refused as refusal:
                    drop(turn, faction, key, str(refusal))


def _work(turn: EdoTurn, faction: FactionId, key: JobId, vehicle: UnitKind, mined: set[SiteId]) -> None:
    world = turn.state
    colony = world.factions[faction]
    job = colony.jobs[key]
    assert job.zone
    if not job.turns:
        depth = turn.dice.roll(f"dig/{faction}/{job.target}", world.house.digging_die)
        difficulty = ground(world, job.zone).difficulty
        job.turns = depth.total * difficulty
        depth = depth.judged(f"Depth, at {count(difficulty, 'turn')} a pip")
        news = f"Digging in {where(world, colony, job.zone)} will take {count(job.turns, 'turn')}."
        turn.tell(only(faction), "digging", SECTION, news, rolls=[depth])
    job.done += 1
    if job.done % job.turns:
        return
    if job.task in (Task.REPAIR, Task.DEMOLISH):
        mend_or_demolish(turn, faction, key, world.house.units[vehicle].repairs)
    elif job.task is Task.DISMANTLE:
        _dismantle(turn, faction, key)
    elif job.task is Task.DIG:
        colony.finds[colony.jobs.pop(key).target].buried = False
        news = f"The deep {job.item} in {where(world, colony, job.zone)} is dug out and ready for a Mining Unit."
        turn.tell(only(faction), "dug-out", SECTION, news, weight=Weight.NOTABLE)
    else:
        _raise(turn, faction, job, mined)
        del colony.jobs[key]


def mend_or_demolish(turn: EdoTurn, faction: FactionId, key: JobId, points: int) -> None:
    colony = turn.state.factions[faction]
    job = colony.jobs[key]
    one = colony.structures[job.target]
    if job.task is Task.DEMOLISH:
        del colony.structures[job.target], colony.jobs[key]
        turn.tell(only(faction), "demolished", SECTION, f"{one.name} was demolished.")
        return
    mended = min(points, job.points, one.damage)
    one.damage -= mended
    job.points -= mended
    if not job.points or not one.damage:
        del colony.jobs[key]
    turn.tell(only(faction), "repaired", SECTION, f"{one.name} was {'partly ' if one.damage else ''}repaired.")


def queue_erection(colony: Colony, key: JobId, kit: AssetId, setting: Setting) -> None:
    """Turn the job that gave a kit into one that erects it, under the same number.

    With no place for the kit, the job ends.
    """
    job = colony.jobs[key]
    if job.place is None:
        del colony.jobs[key]
        return
    job.task = Task.ERECT
    job.target = kit
    job.factory = None
    job.cost = {}
    job.done = 0
    job.zone = job.place.zone
    job.turns = ground(setting, job.place.zone).difficulty


def _dismantle(turn: EdoTurn, faction: FactionId, key: JobId) -> None:
    colony = turn.state.factions[faction]
    target = colony.jobs[key].target
    one = colony.structures.pop(target)
    colony.kits[target] = one
    if one.covered:
        colony.add_structure(Building.DEEP_COVER, Placement(zone=one.zone), turn.number)
    one.damage = min(one.damage, turn.state.house.hit_points - 1)
    one.since = turn.number
    one.dismantled = True
    one.covered = False
    one.shut = False
    one.known_to = []
    one.site = None
    one.side = None
    one.harvesting = None
    queue_erection(colony, key, target, turn.state)
    turn.tell(only(faction), "dismantled", SECTION, f"{one.name} was packed into a kit.")


def _raise(turn: EdoTurn, faction: FactionId, job: Job, mined: set[SiteId]) -> None:
    world = turn.state
    colony = world.factions[faction]
    place = job.place
    assert place
    assert isinstance(job.item, Building)
    if place.site in mined:
        raise Refused("a rival's mine is on the site, so you keep the kit")
    if job.task is Task.LAY:
        one = colony.structures[colony.add_structure(job.item, place, turn.number)]
    else:
        one = colony.kits.pop(job.target).model_copy(update={**dict(place), "since": turn.number})
        if place.covered:
            del colony.structures[_in_zone(colony, Building.DEEP_COVER, place)[0]]
        if one.kind is Building.SPACEPORT:
            del colony.structures[_in_zone(colony, Building.LANDING_FIELD, place)[0]]
        colony.structures[job.target] = one
    news = f"{one.name} is finished {position_in_words(one, colony, world)}."
    if place.site:
        mined.add(place.site)
        site = world.sites[place.zone][place.site]
        colony.finds[place.site].left = site.left
        news += f" The site holds {site.left} {site.ore}."
    turn.tell(only(faction), "built", SECTION, news, weight=Weight.ROUTINE if one.to else Weight.NOTABLE)


def position_in_words(one: Structure, colony: Colony, setting: Setting) -> str:
    """Where a structure stands, in words: `in C3`, `between C3 and C2`, `on the east of C3`."""
    at = where(setting, colony, one.zone)
    if one.to:
        return f"between {at} and {where(setting, colony, one.to)}"
    return f"on the {one.side} of {at}" if one.side else f"in {at}"


def exposed_kits(colony: Colony, house: EdoHouse, warehouses: int) -> list[AssetId]:
    """The kits that no Warehouse shelters.

    The oldest are sheltered first. One that is half erected is in the vehicle's care.
    """
    begun = {job.target for job in colony.jobs.values() if job.done}
    stored = sorted((key for key in colony.kits if key not in begun), key=lambda key: colony.kits[key].since)
    return stored[warehouses * house.warehouse_kits :]


def weather_kits(turn: EdoTurn) -> None:
    house = turn.state.house
    for faction, colony in colonies(turn):
        exposed = exposed_kits(colony, house, len(colony.at_work(Building.WAREHOUSE)))
        at_risk = [key for key in exposed if turn.number > colony.kits[key].since + 1]
        fates = at_most(1, "ruined", "safe")
        rolls = {
            key: turn.dice.roll(f"weather/{faction}/{key}", house.weather_die).judged(colony.kits[key].name, fates)
            for key in at_risk
        }
        if ruined := {key: roll for key, roll in rolls.items() if roll.passed}:
            names = listed(colony.kits.pop(key).name for key in ruined)
            news = f"The weather ruined the kit of {names}. A Warehouse would have sheltered it."
            turn.tell(only(faction), "kit-ruined", SECTION, news, weight=Weight.NOTABLE, rolls=list(ruined.values()))
