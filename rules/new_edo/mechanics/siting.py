"""Where a structure may stand, counting those that are on their way."""

from rules.core.errors import Refused
from rules.new_edo.assets import AssetId, Place, SiteId
from rules.new_edo.geography import Side, ZoneId
from rules.new_edo.state import Colony, Setting, where
from rules.new_edo.supply import needs_only_a_link, networks_to_be
from rules.new_edo.terms import EDGE_WORKS, Building, Good, Item, Task


def places_to_be(colony: Colony, without: AssetId = "") -> list[tuple[Item, Place]]:
    """Every structure's place once the job list is done."""
    leaving = {job.target for job in colony.jobs.values() if job.task in (Task.DISMANTLE, Task.DEMOLISH)} | {without}
    standing: list[tuple[Item, Place]] = [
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
    side: Side | None = None,
    covered: bool = False,
    moving: AssetId = "",
) -> Place:
    at = where(setting, colony, zone)
    there = [(item, place) for item, place in places_to_be(colony, moving) if place.zone == zone]
    kinds = [item for item, _ in there]
    if kind is Building.FENCE:
        open_sides = [one for one in Side if side in (None, one) and all(place.side != one for _, place in there)]
        if not open_sides:
            raise Refused(f"{f'The {side}' if side else 'Every side'} of {at} is fenced already, or will be.")
        return Place(zone=zone, side=open_sides[0])
    coming = [(job.item, job.place.covered) for job in colony.jobs.values() if job.place and job.place.zone == zone]
    if covered and kinds.count(Building.DEEP_COVER) <= sum(in_bunker for _, in_bunker in coming):
        raise Refused(f"There is no empty bunker there. Order one first: `bunker in {at}`.")
    if kind is Building.SPACEPORT and kinds.count(Building.LANDING_FIELD) <= sum(item is kind for item, _ in coming):
        raise Refused(f"A Spaceport replaces a Landing Field, and {at} has none.")
    replaces = covered or kind is Building.SPACEPORT
    if not replaces and sum(item not in EDGE_WORKS for item in kinds) >= setting.house.zone_room:
        raise Refused(f"{at} is full: a zone holds {setting.house.zone_room} of your structures.")
    site = _site_for(colony, setting, kind, zone, ore, moving) if setting.house.structures[kind].mines else None
    return Place(zone=zone, site=site, covered=covered)


def _site_for(
    colony: Colony, setting: Setting, kind: Building, zone: ZoneId, ore: Good | None, moving: AssetId
) -> SiteId:
    at = where(setting, colony, zone)
    finds = colony.finds
    sites = [key for key in free_sites(colony, kind, setting, moving) if finds[key].zone == zone]
    sites = [key for key in sites if ore in (None, finds[key].ore)]
    if not sites:
        raise Refused(f"You know of no free site{f' of {ore}' if ore else ''} in {at}. `survey {at}` may find one.")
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
    return lacking and f"It will not work until you `link` {where(setting, colony, zone)} to {lacking}."
