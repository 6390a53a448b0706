"""The orders that raise, move, mend and pull down structures."""

from typing import Annotated, Any

from rules.core.errors import Refused
from rules.core.orders.forms import NO_VERB
from rules.core.orders.slots import choice, flag
from rules.core.wording.prose import listed
from rules.new_edo.assets import AssetId, Job, Placement
from rules.new_edo.blanks import ORE, Zone, kinds, own_structure
from rules.new_edo.geography import ORBIT, ZoneId, ZoneSide
from rules.new_edo.goods import goods_in
from rules.new_edo.mechanics.jobs import JobOrder, require_free
from rules.new_edo.mechanics.siting import isolation, place_for, places_to_be
from rules.new_edo.mechanics.technology import available, require_available
from rules.new_edo.plan import Plan
from rules.new_edo.state import Colony, Setting, ground, where
from rules.new_edo.terms import Building, Good, Task
from rules.new_edo.view import EdoDraft

_WITH_OWN_ORDER = (Building.LINK, Building.FENCE, Building.DEEP_COVER, Building.FAKE)
PREFABRICATED = [kind for kind in Building if kind not in _WITH_OWN_ORDER]

AnyZone = Annotated[ZoneId, Zone("zone")]
SomeZone = Annotated[ZoneId | None, Zone("zone")]
SomeOre = Annotated[Good | None, ORE]
UnderCover = Annotated[bool, flag("under cover", "in bunker", "in a bunker", "in the bunker", "underground")]


def field_job(setting: Setting, task: Task, item: Building, zone: ZoneId, **details: Any) -> Job:
    return Job(task=task, item=item, zone=zone, turns=ground(setting, zone).difficulty, **details)


def _kit_job(setting: Setting, kind: Building, place: Placement | None) -> Job:
    row = setting.house.structures[kind]
    return Job(task=Task.MAKE, item=kind, factory=row.factory, turns=row.turns, cost=goods_in(row.cost), place=place)


def _site_job(setting: Setting, kind: Building, zone: ZoneId, place: Placement) -> Job:
    row = setting.house.structures[kind]
    job = field_job(setting, Task.LAY, kind, zone, place=place, cost=goods_in(row.cost))
    job.turns *= row.turns
    return job


class _Raising(JobOrder):
    """An order that ends with a structure standing somewhere."""

    def warning(self, job: Job, colony: Colony, draft: EdoDraft) -> str:
        if job.item is Building.RESIDENTIAL_ZONE and not colony.domes_closed:
            return "Once it works, every dome closes for good, and whoever has no bed leaves."
        if job.place and isinstance(job.item, Building):
            return isolation(colony, draft.view, job.item, job.place.zone)
        return ""


class Build(_Raising):
    """Have the SMC make a kit, which a Construction Vehicle then erects in the zone. With no zone, it is stored."""

    kind = "build"
    form = "build {structure} [in {zone}] [for {ore}] [{covered}]"
    verbs = ("construct", "make", "prefabricate", NO_VERB)
    extra_words = "kit new another site more extra additional"
    example = "build Habdome in C3"

    structure: Annotated[Building, kinds("structure", PREFABRICATED, available)]
    zone: SomeZone = None
    ore: SomeOre = None
    covered: UnderCover = False

    def job(self, colony: Colony, setting: Setting) -> Job:
        kind = self.structure
        row = setting.house.structures[self.structure]
        require_available(colony, kind, setting.house)
        if colony.domes_closed and row.beds and kind is not Building.RESIDENTIAL_ZONE:
            raise Refused("Your colonists live in the open now, and will not go back to domes.")
        if row.orbital and (colony.having(kind) or any(job.item is kind for job in colony.jobs.values())):
            raise Refused(f"A colony may have only one {kind}.")
        if row.orbital and self.zone:
            raise Refused(f"The {kind} goes into orbit, so leave out the zone.")
        if self.ore and not row.mines:
            raise Refused("Only a Mining Unit is built for an ore.")
        if self.zone is None and (self.ore or self.covered):
            raise Refused("Name the zone that it is to stand in.")
        if not self.zone:
            return _kit_job(setting, kind, None)
        return _kit_job(setting, kind, place_for(colony, setting, kind, self.zone, ore=self.ore, covered=self.covered))

    def warning(self, job: Job, colony: Colony, draft: EdoDraft) -> str:
        house = draft.view.house
        if self.structure is Building.TRADING_STATION:
            return f"Exports are worth {house.station_building_percent}% while it is being built."
        if warning := super().warning(job, colony, draft):
            return warning
        is_stored = not job.place and not house.structures[self.structure].orbital
        return "You named no zone, so the kit waits until you `erect` it." if is_stored else ""


def _standard(draft: EdoDraft, kind: Building) -> bool:
    return not draft.view.house.structures[kind].plan


class BuildFake(JobOrder):
    """Build a cheap shell that rivals take for any basic structure, until they test or attack it."""

    kind = "fake"
    form = "fake {looks} in {zone}"
    verbs = ("dummy",)
    extra_words = "build construct structure as"
    example = "fake Missile Turret in C3"

    looks: Annotated[Building, kinds("structure", PREFABRICATED, _standard)]
    zone: AnyZone

    def job(self, colony: Colony, setting: Setting) -> Job:
        if setting.house.structures[self.looks].plan:
            raise Refused("A fake can look only like a basic structure.")
        job = _kit_job(setting, Building.FAKE, place_for(colony, setting, Building.FAKE, self.zone))
        job.poses_as = self.looks
        return job


def spare_kits(colony: Colony, kind: Building) -> list[AssetId]:
    """The kits of a kind that no job is to use, new ones first."""
    promised = {job.target for job in colony.jobs.values()}
    kits = [key for key, kit in colony.kits.items() if kit.kind is kind and key not in promised]
    return sorted(kits, key=lambda key: colony.kits[key].dismantled)


class Erect(_Raising):
    """Have a Construction Vehicle put up a kit from your store."""

    kind = "erect"
    form = "erect {kit} in {zone} [for {ore}] [{covered}]"
    verbs = ("assemble", "install")
    extra_words = "kit site"
    example = "erect Habdome in C3"

    kit: Annotated[
        Building, kinds("kit", Building, lambda draft, kind: bool(spare_kits(draft.projected(Plan).colony, kind)))
    ]
    zone: AnyZone
    ore: SomeOre = None
    covered: UnderCover = False

    def job(self, colony: Colony, setting: Setting) -> Job:
        if not (kits := spare_kits(colony, self.kit)):
            raise Refused(f"You have no spare {self.kit} kit. `build` makes one and erects it.")
        kit = colony.kits[kits[0]]
        place = place_for(colony, setting, self.kit, self.zone, ore=self.ore, covered=self.covered)
        cost = goods_in(setting.house.rebuild_price) if kit.dismantled else {}
        return field_job(
            setting, Task.ERECT, self.kit, self.zone, target=kits[0], place=place, cost=cost, poses_as=kit.poses_as
        )


class Link(JobOrder):
    """Join two neighbouring zones, so that they share power and your plants and mines can reach each other."""

    kind = "link"
    form = "link {start} to {end}"
    verbs = ("connect", "dpsr")
    extra_words = "build lay from between"
    example = "link C3 to B3"

    start: AnyZone
    end: AnyZone

    def job(self, colony: Colony, setting: Setting) -> Job:
        around = setting.continent.neighbours(self.start).values()
        if self.end not in around:
            choices = listed((where(setting, colony, zone) for zone in around), "or")
            raise Refused(
                f"A link joins neighbours: from {where(setting, colony, self.start)} it can run to {choices}."
            )
        if any({place.zone, place.to} == {self.start, self.end} for _, place in places_to_be(colony)):
            raise Refused("Those zones are linked already, or will be.")
        easier = min(self.start, self.end, key=lambda zone: ground(setting, zone).difficulty)
        return _site_job(setting, Building.LINK, easier, Placement(zone=self.start, to=self.end))


class Fence(JobOrder):
    """Close one side of a zone to rivals on the ground. Four sides seal it."""

    kind = "fence"
    form = "fence {zone} [{side}]"
    verbs = ("perimeter",)
    extra_words = "build put erect security side edge off around"
    example = "fence C3 east"

    zone: AnyZone
    side: Annotated[ZoneSide | None, choice("side", ZoneSide)] = None

    def job(self, colony: Colony, setting: Setting) -> Job:
        place = place_for(colony, setting, Building.FENCE, self.zone, side=self.side)
        return _site_job(setting, Building.FENCE, self.zone, place)


class Bunker(JobOrder):
    """Dig Deep Cover. A structure that you then build `under cover` is hard to hurt, and hides its kind."""

    kind = "bunker"
    form = "bunker in {zone}"
    verbs = ("deep cover",)
    extra_words = "build dig"
    example = "bunker in C3"

    zone: AnyZone

    def job(self, colony: Colony, setting: Setting) -> Job:
        require_available(colony, Building.DEEP_COVER, setting.house)
        place = place_for(colony, setting, Building.DEEP_COVER, self.zone)
        return _site_job(setting, Building.DEEP_COVER, self.zone, place)


def _buried(draft: EdoDraft) -> list[ZoneId]:
    return sorted({find.zone for find in draft.view.colony.finds.values() if find.buried})


class Dig(JobOrder):
    """Dig out a deep site, so that a Mining Unit can work it. A die says how long that takes."""

    kind = "dig"
    form = "dig {zone} [for {ore}]"
    verbs = ("excavate",)
    extra_words = "out deep site"
    example = "dig B3"

    zone: Annotated[ZoneId, Zone("zone", _buried)]
    ore: SomeOre = None

    def job(self, colony: Colony, setting: Setting) -> Job:
        digging = {job.target for job in colony.jobs.values()}
        for key, find in colony.finds.items():
            if find.buried and find.zone == self.zone and self.ore in (None, find.ore) and key not in digging:
                return Job(task=Task.DIG, item=find.ore, zone=self.zone, target=key, turns=0)
        raise Refused(f"You know of no deep site to dig out in {where(setting, colony, self.zone)}.")


class Dismantle(_Raising):
    """Pack a structure into a kit. Name a zone and it is erected again there."""

    kind = "dismantle"
    form = "dismantle {structure} [to {zone}] [for {ore}]"
    verbs = ("deconstruct", "move", "relocate")
    example = "dismantle Power Plant 1 to C2"

    structure: Annotated[AssetId, own_structure("structure")]
    zone: SomeZone = None
    ore: SomeOre = None

    def job(self, colony: Colony, setting: Setting) -> Job:
        one = colony.structures[self.structure]
        if setting.house.structures[one.kind].immovable or one.zone == ORBIT:
            raise Refused(f"{one.name} cannot be moved.")
        require_free(colony, self.structure)
        job = field_job(setting, Task.DISMANTLE, one.kind, one.zone, target=self.structure, poses_as=one.poses_as)
        if self.zone:
            job.place = place_for(colony, setting, one.kind, self.zone, ore=self.ore, moving=self.structure)
            job.cost = goods_in(setting.house.rebuild_price)
        return job


def _on_structure(setting: Setting, task: Task, colony: Colony, key: AssetId) -> Job:
    """A job on a standing structure. No vehicle reaches orbit, so the SMC does the work there."""
    require_free(colony, key)
    one = colony.structures[key]
    if one.zone == ORBIT:
        return Job(task=task, item=one.kind, target=key, factory=Building.SMC)
    return field_job(setting, task, one.kind, one.zone, target=key)


class Demolish(JobOrder):
    """Pull down one of your structures. Nothing comes back."""

    kind = "demolish"
    form = "demolish {structure}"
    verbs = ("raze", "tear down", "pull down")
    example = "demolish Link 1"

    structure: Annotated[AssetId, own_structure("structure")]

    def job(self, colony: Colony, setting: Setting) -> Job:
        return _on_structure(setting, Task.DEMOLISH, colony, self.structure)


class Repair(JobOrder):
    """Mend a damaged structure. A Repair Vehicle is quicker at it than a Construction Vehicle."""

    kind = "repair"
    form = "repair {structure}"
    verbs = ("fix", "mend")
    example = "repair Power Plant 1"

    structure: Annotated[AssetId, own_structure("damaged structure", lambda one: one.damage > 0)]

    def job(self, colony: Colony, setting: Setting) -> Job:
        one = colony.structures[self.structure]
        if not one.damage:
            raise Refused(f"{one.name} is not damaged.")
        job = _on_structure(setting, Task.REPAIR, colony, self.structure)
        job.points = one.damage
        job.cost = {good: amount * one.damage for good, amount in goods_in(setting.house.repair_price).items()}
        return job
