"""Where a structure may stand, counting those that are on their way."""

from rules.core.errors import Refused
from rules.new_edo.assets import AssetId, Placement, SiteId
from rules.new_edo.geography import ZoneId, ZoneSide
from rules.new_edo.state import Colony, Setting, where
from rules.new_edo.supply import needs_only_a_link, networks_to_be
from rules.new_edo.terms import EDGE_WORKS, Building, Good, JobItem, Task


def places_to_be(colony: Colony, without: AssetId = "") -> list[tuple[JobItem, Placement]]:
    """Every structure's place once the job list is done."""
    leaving = {job.target for job in colony.jobs.values() if job.task in (Task.DISMANTLE, Task.DEMOLISH)} | {without}
    standing: list[tuple[JobItem, Placement]] = [
        (one.kind, one) for key, one in colony.structures.items() if key not in leaving
    ]
    return standing + [(job.item, job.place) for job in colony.jobs.values() if job.place]


def free_sites(colony: Colony, kind: Building, setting: Setting, without: AssetId = "") -> list[SiteId]:
    """The finds that such a mine could work, with nothing on them or planned for them."""
    taken = {place.site for _, place in places_to_be(colony, without)}
    trickles = setting.house.structures[kind].trickle
    sites = [key for key, find in colony.finds.items() if key not in taken and (find.left != 0 or trickles)]
    return sorted(sites, key=lambda key: (colony.finds[key].buried, colony.finds[key].left == 0))


def place_for(
    colony: Colony,
    setting: Setting,
    kind: Building,
    zone: ZoneId,
    *,
    ore: Good | None = None,
    side: ZoneSide | None = None,
    covered: bool = False,
    moving: AssetId = "",
) -> Placement:
    """Where in a zone a structure would stand. Refuses if there is no room, site or bunker for it."""
    at = where(setting, colony, zone)
    there = [(item, place) for item, place in places_to_be(colony, moving) if place.zone == zone]
    kinds = [item for item, _ in there]
    if kind is Building.FENCE:
        open_sides = [one for one in ZoneSide if side in (None, one) and all(place.side != one for _, place in there)]
        if not open_sides:
            which = f"The {side}" if side else "Every side"
            raise Refused(f"{which} of {at} is fenced already, or will be.")
        return Placement(zone=zone, side=open_sides[0])
    coming = [(job.item, job.place.covered) for job in colony.jobs.values() if job.place and job.place.zone == zone]
    if covered and kinds.count(Building.DEEP_COVER) <= sum(in_bunker for _, in_bunker in coming):
        raise Refused(f"There is no empty bunker there. Order one first: `bunker in {at}`.")
    if kind is Building.SPACEPORT and kinds.count(Building.LANDING_FIELD) <= sum(item is kind for item, _ in coming):
        raise Refused(f"A Spaceport replaces a Landing Field, and {at} has none.")
    replaces = covered or kind is Building.SPACEPORT
    if not replaces and sum(item not in EDGE_WORKS for item in kinds) >= setting.house.zone_room:
        raise Refused(f"{at} is full: a zone holds {setting.house.zone_room} of your structures.")
    site = _site_for(colony, setting, kind, zone, ore, moving) if setting.house.structures[kind].mines else None
    return Placement(zone=zone, site=site, covered=covered)


def _site_for(
    colony: Colony, setting: Setting, kind: Building, zone: ZoneId, ore: Good | None, moving: AssetId
) -> SiteId:
    at = where(setting, colony, zone)
    finds = colony.finds
    sites = [key for key in free_sites(colony, kind, setting, moving) if finds[key].zone == zone]
    sites = [key for key in sites if ore in (None, finds[key].ore)]
    if not sites:
        wanted = f"site of {ore}" if ore else "site"
        raise Refused(f"You know of no free {wanted} in {at}. `survey {at}` may find one.")
    digging = {job.target for job in colony.jobs.values()}
    if reachable := [key for key in sites if not finds[key].buried or key in digging]:
        return reachable[0]
    raise Refused(f"That site is deep. Order it dug out first: `dig {at}`.")


def isolation(colony: Colony, setting: Setting, kind: Building, zone: ZoneId) -> str:
    """A warning, if the structure will stand where it cannot work."""
    rows = setting.house.structures
    reach = networks_to_be(colony).around(zone)
    linked = [item for item, place in places_to_be(colony) if place.zone in reach and isinstance(item, Building)]
    wants = {
        "a Biomass Plant": rows[kind].mines and Building.BIOMASS_PLANT not in linked,
        "housing": rows[kind].near_housing and not any(rows[item].beds for item in linked),
        "power": rows[kind].power and not any(rows[item].output for item in linked),
        "housing or power": needs_only_a_link(kind, setting.house)
        and not any(rows[item].beds or rows[item].output for item in (kind, *linked)),
    }
    lacking = next((what for what, lacks in wants.items() if lacks), "")
    return f"It will not work until you `link` {where(setting, colony, zone)} to {lacking}." if lacking else ""
