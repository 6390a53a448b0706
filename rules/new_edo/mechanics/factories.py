"""What factories do: kits, units and ships, scrapping, and disguises."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders.forms import NO_VERB
from rules.core.turns.events import Weight, everyone, only
from rules.core.wording.prose import indefinite
from rules.new_edo.assets import AssetId, Job, JobId, Placement, Structure
from rules.new_edo.blanks import kinds, own_unit
from rules.new_edo.geography import ORBIT, map_of
from rules.new_edo.goods import CURRENCIES, goods_in
from rules.new_edo.house import EdoHouse
from rules.new_edo.mechanics.fieldwork import mend_or_demolish, queue_erection
from rules.new_edo.mechanics.jobs import SECTION, JobOrder, require_free
from rules.new_edo.mechanics.technology import available, require_available
from rules.new_edo.plan import Plan
from rules.new_edo.state import Colony, EdoTurn, Setting, colonies, where
from rules.new_edo.supply import Supply, allot
from rules.new_edo.terms import RAW_GOODS, VEHICLE_FACTORIES, Building, Good, Task, UnitKind
from rules.new_edo.view import EdoDraft
from rules.new_edo.wording import tally

REAL_UNITS = [kind for kind in UnitKind if kind not in (UnitKind.DECOY, UnitKind.TRANSFORMER)]
_PRODUCTS = [good for good in Good if good not in (*RAW_GOODS, Good.CREDITS)]


class Make(JobOrder):
    """Have a factory make a vehicle or a ship, or the Training Centre a team."""

    kind = "make"
    form = "make {item}"
    verbs = ("build", "train", "manufacture", "produce", "construct", "recruit", NO_VERB)
    extra_words = "new another more extra additional"
    example = "make Survey Team"

    item: Annotated[UnitKind | Good, kinds("unit or ship", (*REAL_UNITS, *_PRODUCTS), available)]

    def job(self, colony: Colony, setting: Setting) -> Job:
        recipe = setting.house.recipe(self.item)
        if recipe.factory is None:
            raise Refused(f"Nobody on New Edo can make that. Your sponsor may let you `import {self.item}`.")
        require_available(colony, self.item, setting.house)
        return Job(
            task=Task.MAKE, item=self.item, factory=recipe.factory, turns=recipe.turns, cost=goods_in(recipe.cost)
        )

    def warning(self, job: Job, colony: Colony, draft: EdoDraft) -> str:
        if isinstance(self.item, Good):
            return ""
        row = draft.view.house.units[self.item]
        if (row.crew or row.enlists) and not draft.projected(Plan).supply.idle:
            return f"It {'waits for' if row.enlists else 'will need'} an idle colonist, and you have none."
        return "It will need a Security Team aboard: `load` one." if row.needs_team else ""


def _vehicle_job(colony: Colony, setting: Setting, task: Task, key: AssetId) -> Job:
    unit = colony.units[key]
    factory = setting.house.units[unit.kind].factory
    if factory not in VEHICLE_FACTORIES:
        raise Refused(f"{unit.name} is no vehicle of the Vehicle Factory or the Flyer Factory.")
    require_free(colony, key)
    return Job(task=task, item=unit.kind, target=key, factory=factory)


Vehicle = Annotated[AssetId, own_unit("vehicle", lambda row: row.factory in VEHICLE_FACTORIES)]


class Scrap(JobOrder):
    """Have its factory break up a vehicle, for half its minerals. The crew is freed."""

    kind = "scrap"
    form = "scrap {vehicle}"
    verbs = ("demanufacture", "recycle")
    example = "scrap Construction Vehicle 1"

    vehicle: Vehicle

    def job(self, colony: Colony, setting: Setting) -> Job:
        return _vehicle_job(colony, setting, Task.SCRAP, self.vehicle)


def _is_vehicle(draft: EdoDraft, kind: UnitKind) -> bool:
    return not draft.view.house.units[kind].foot


class Disguise(JobOrder):
    """Refit a vehicle as a Transformer, which rivals take for another kind until it joins a face-off."""

    kind = "disguise"
    form = "disguise {vehicle} as {looks}"
    verbs = ("refit", "transformer", "convert")
    extra_words = "look"
    example = "disguise Security GCV 1 as Bulk Carrier"

    vehicle: Vehicle
    looks: Annotated[UnitKind, kinds("kind of vehicle", REAL_UNITS, _is_vehicle)]

    def job(self, colony: Colony, setting: Setting) -> Job:
        require_available(colony, UnitKind.TRANSFORMER, setting.house)
        job = _vehicle_job(colony, setting, Task.REFIT, self.vehicle)
        refit = setting.house.units[UnitKind.TRANSFORMER]
        if setting.house.units[self.looks].foot or self.looks is job.item:
            raise Refused("A Transformer must look like another kind of vehicle.")
        job.poses_as = self.looks
        job.cost = goods_in(refit.cost)
        job.turns = refit.turns
        return job


def assignments(colony: Colony, house: EdoHouse, working: set[AssetId], idle: int) -> Iterator[tuple[JobId, AssetId]]:
    """The job that each working factory takes up this turn."""
    log = colony.this_turn
    if log.work_halted:
        return
    free = {key: one for key, one in colony.structures.items() if key in working and key not in log.spent}
    kinds_at_work = {one.kind for key, one in colony.structures.items() if key in working}
    for key, job in list(colony.jobs.items()):
        factory = next((name for name, one in free.items() if one.kind is job.factory), None)
        enlists = job.task is Task.MAKE and isinstance(job.item, UnitKind) and house.units[job.item].enlists
        recruits = 1 if enlists else 0
        supported = (
            not isinstance(job.item, Good) or not job.factory or kinds_at_work >= {*house.recipe(job.item).needs}
        )
        if factory and supported and idle >= recruits:
            del free[factory]
            idle -= recruits
            yield key, factory


def run_factories(turn: EdoTurn) -> None:
    house = turn.state.house
    for faction, colony in colonies(turn):
        if not colony.jobs:
            continue
        sped = {map_of(one.zone) for one in colony.at_work(Building.INDUSTRIAL_UNIT)}
        for key, name in list(assignments(colony, house, set(colony.this_turn.working), allot(colony, house).idle)):
            job = colony.jobs[key]
            factory = colony.structures[name]
            job.done += 1
            if job.task is Task.MAKE and job.item is Building.TRADING_STATION:
                colony.this_turn.building_station = True
            if job.done >= job.turns or (factory.kind is Building.SMC and map_of(factory.zone) in sped):
                _finish(turn, faction, key, factory)


def _finish(turn: EdoTurn, faction: FactionId, key: JobId, factory: Structure) -> None:
    house = turn.state.house
    colony = turn.state.factions[faction]
    job = colony.jobs[key]
    if job.task in (Task.REPAIR, Task.DEMOLISH):
        mend_or_demolish(turn, faction, key, house.units[UnitKind.BUILDER].repairs)
    elif job.task is Task.SCRAP:
        unit = colony.remove_unit(colony.jobs.pop(key).target)
        minerals = goods_in(house.units[unit.kind].cost).get(Good.MINERALS, 0)
        recovered = max(ceil(minerals * house.scrap_percent / 100), 1)
        turn.earn(faction, CURRENCIES[Good.MINERALS], recovered, f"Scrap: {unit.name}")
        turn.tell(only(faction), "scrapped", SECTION, f"{unit.name} was scrapped for {recovered}M.")
    elif isinstance(job.poses_as, UnitKind):
        unit = colony.units[colony.jobs.pop(key).target]
        unit.poses_as = job.poses_as
        turn.tell(only(faction), "disguised", SECTION, f"{unit.name} now looks like {tally([job.poses_as])}.")
    elif isinstance(job.item, UnitKind):
        roll_out(turn, faction, key, factory)
    elif isinstance(job.item, Good):
        del colony.jobs[key]
        turn.earn(faction, CURRENCIES[job.item], 1, f"Made: {factory.name}")
        news = f"{factory.name} finished {indefinite(job.item)}."
        turn.tell(only(faction), "ship-built", SECTION, news, weight=Weight.NOTABLE)
    elif house.structures[job.item].orbital:
        del colony.jobs[key]
        colony.add_structure(job.item, Placement(zone=ORBIT), turn.number)
        news = f"There is a new light in the sky: {turn.who(faction).whose} {job.item}."
        turn.tell(everyone(faction), "orbital", SECTION, news, weight=Weight.MAJOR)
    else:
        kit, number = colony.next_number(job.item)
        colony.kits[kit] = Structure(
            kind=job.item, number=number, zone=factory.zone, since=turn.number, poses_as=job.poses_as
        )
        queue_erection(colony, key, kit, turn.state)
        turn.tell(only(faction), "kit-made", SECTION, f"The kit for {colony.kits[kit].name} is ready.")


def roll_out(turn: EdoTurn, faction: FactionId, key: JobId, factory: Structure) -> AssetId:
    """Put a finished unit on the map, take its job off the list, and return its id."""
    colony = turn.state.factions[faction]
    kind = colony.jobs.pop(key).item
    assert isinstance(kind, UnitKind)
    zone = colony.base if factory.zone == ORBIT else factory.zone
    unit = colony.add_unit(kind, zone, turn.number)
    if turn.state.house.units[kind].enlists:
        colony.colonists -= 1
    news = f"{colony.units[unit].name} is ready in {where(turn.state, colony, zone)}."
    turn.tell(only(faction), "unit-made", SECTION, news)
    return unit


def nearly_made(colony: Colony, house: EdoHouse, supply: Supply) -> list[tuple[JobId, AssetId]]:
    """The fighting units that this turn's work will finish, each with its factory."""
    found = []
    for key, factory in assignments(colony, house, set(supply.working), supply.idle):
        job = colony.jobs[key]
        if job.task is Task.MAKE and isinstance(job.item, UnitKind) and job.done + 1 >= job.turns:
            row = house.units[job.item]
            if row.arms.armed and not row.needs_team and row.crew <= supply.idle:
                found.append((key, factory))
    return found
