"""What the computer could build next, and what each thing would bring."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.new_edo.assets import SiteId
from rules.new_edo.computer.defence import feels_threatened
from rules.new_edo.computer.outlook import Links, Outlook, credit_points, turns_left
from rules.new_edo.geography import ZoneId
from rules.new_edo.goods import goods_in
from rules.new_edo.mechanics.population import population
from rules.new_edo.mechanics.siting import free_sites
from rules.new_edo.mechanics.technology import certified
from rules.new_edo.state import ground
from rules.new_edo.terms import EDGE_WORKS, Building, Good, UnitKind

URGENT = 50.0
"""The gain of what the colony cannot do without."""
_GROWTH = 1.6
"""How much more it expects to export by the time that a boost is working."""
_LOGGING_TURNS = 12
"""A new Biomass Plant needs jungle for this long."""
_FURTHEST_SITE = 3
"""In new links."""
_AMENITIES = (
    Building.ARMOURY,
    Building.COMMCEN,
    Building.SECURITY_STATION,
    Building.RESEARCH_STATION,
    Building.MEDICAL_CENTRE,
    Building.EDUCATION,
    Building.RECREATION_DOME,
    Building.POWER_STATION,
)
FLYERS = (UnitKind.ADVANCED_SURVEY, UnitKind.HEAVY_AIRTRANS)


@dataclass(frozen=True)
class BuildOption:
    """A structure that it could build, with the place for it and the links that lead there."""

    kind: Building
    gain: float
    """In share points a turn."""
    zone: ZoneId | None
    """None for an orbital."""
    ore: Good | None = None
    links: Links = field(default_factory=list)

    def needs_plan(self, outlook: Outlook) -> bool:
        return bool(outlook.house.structures[self.kind].plan) and self.kind not in outlook.colony.plans

    def field_turns(self, outlook: Outlook) -> int:
        return outlook.linking_turns(self.links) + (ground(outlook.view, self.zone).difficulty if self.zone else 0)

    def pays(self, outlook: Outlook) -> bool:
        """Whether it earns more before the end than its price would bring if exported."""
        row = outlook.house.structures[self.kind]
        delay = row.turns - 1 + self.field_turns(outlook)
        price = outlook.points(goods_in(row.cost))
        if self.needs_plan(outlook):
            delay += 1
            price += row.plan * credit_points(outlook.view)
        return self.gain * (turns_left(outlook.view) - delay) > price

    def merit(self, outlook: Outlook) -> float:
        """Its gain for the ore, factory time and vehicle time that it takes."""
        row = outlook.house.structures[self.kind]
        cost = goods_in(row.cost)
        ore = cost.get(Good.MINERALS, 0) + cost.get(Good.MERCURY, 0) + 2 * len(self.links)
        return self.gain / (ore + 6 * row.turns + 2 * self.field_turns(outlook) + 2 * row.staff)


def projects(outlook: Outlook) -> list[BuildOption]:
    """The projects that pay, the best first."""
    found = list(mines(outlook))
    for kind, gain in (*_necessities(outlook), *_industry(outlook), *_boosts(outlook), *_amenities(outlook)):
        if outlook.house.structures[kind].orbital:
            found.append(BuildOption(kind, gain, None))
        elif zone := plot_for(outlook, kind):
            found.append(BuildOption(kind, gain, zone))
    return sorted((one for one in found if one.pays(outlook)), key=lambda one: -one.merit(outlook))


def room_in(outlook: Outlook, zone: ZoneId) -> int:
    return outlook.house.zone_room - sum(
        place.zone == zone and item not in EDGE_WORKS for item, place in outlook.places
    )


def plot_for(outlook: Outlook, kind: Building) -> ZoneId | None:
    """The linked zone with room where it goes up quickest."""
    view = outlook.view
    base = outlook.colony.base
    if kind is Building.SPACEPORT:
        return next((one.zone for one in outlook.colony.having(Building.LANDING_FIELD).values()), None)
    zones = sorted(outlook.network, key=lambda zone: (ground(view, zone).difficulty, zone != base, zone))
    vital = {place.zone for item, place in outlook.places if item is Building.BIOMASS_PLANT}
    if kind is Building.BIOMASS_PLANT and len(vital) == 1:
        # A plant in a second zone pleases the sponsor.
        zones.sort(key=lambda zone: zone in vital)
    return next((zone for zone in zones if room_in(outlook, zone) > 0), None)


def _novelty(outlook: Outlook, kind: Building) -> int:
    """What the sponsor pays for the first of an advanced kind."""
    is_new = outlook.house.structures[kind].plan and not outlook.count(kind)
    return outlook.house.technology_points if is_new else 0


def need_for(outlook: Outlook, ore: Good) -> float:
    """How much more than its export value more of an ore is worth, since everything is built of it."""
    if turns_left(outlook.view) < 8:
        return 1
    mined = outlook.mining(ore)
    if ore is Good.MINERALS:
        if mined < 3:
            return 4
        return 3.5 if mined < 9 else 1.2
    return 2.4 if mined < 3 else 1


def open_sites(outlook: Outlook) -> Iterator[tuple[SiteId, Links]]:
    """The free sites within reach, each with the links that lead to it."""
    colony = outlook.colony
    taken = {zone for zone, seen in colony.sightings.items() if any(one.structures for one in seen.values())}
    for site in free_sites(colony, Building.MINE, outlook.view):
        zone = colony.finds[site].zone
        if zone in taken:
            continue
        links = outlook.way_to(zone)
        if len(links) <= _FURTHEST_SITE:
            yield site, links


def mines(outlook: Outlook) -> Iterator[BuildOption]:
    for site, links in open_sites(outlook):
        find = outlook.colony.finds[site]
        if find.buried:
            continue
        for kind in (Building.MINE, Building.ADVANCED_MINE):
            mined = outlook.points({find.ore: outlook.house.structures[kind].mines})
            yield BuildOption(
                kind, mined * need_for(outlook, find.ore) + _novelty(outlook, kind), find.zone, find.ore, links
            )


def _necessities(outlook: Outlook) -> Iterator[tuple[Building, float]]:
    house = outlook.house
    colony = outlook.colony
    for kind in (Building.COMMAND_CENTRE, Building.BIOMASS_PLANT):
        if not outlook.count(kind):
            yield kind, URGENT
    if outlook.total("output") - outlook.total("power") < 1:
        yield Building.POWER_PLANT, URGENT / 2
        yield Building.POWER_STATION, URGENT
    harvest = outlook.count(Building.BIOMASS_PLANT) * outlook.best_harvest
    if outlook.total("food") > harvest:
        yield Building.BIOMASS_PLANT, URGENT
    elif (short := outlook.jobs_to_fill() - outlook.total("beds")) >= 0:
        gain = min(3.5 * (1 + short), URGENT / 4)
        yield Building.HABDOME, gain
        if outlook.total("food") + house.structures[Building.DENSE_HABDOME].food <= harvest:
            yield Building.DENSE_HABDOME, 1.5 * gain
    if not outlook.count(Building.SECURITY_STATION):
        police = outlook.count(UnitKind.SECURITY_TEAM) * house.people_per_police
        if max(outlook.total("beds"), population(colony, house)) >= police:
            yield Building.SECURITY_STATION, 10
    turrets = outlook.count(Building.SCA_TURRET)
    if turrets < 2 and feels_threatened(outlook.view):
        yield Building.SCA_TURRET, 4
    elif not turrets:
        yield Building.SCA_TURRET, 0.5


def _industry(outlook: Outlook) -> Iterator[tuple[Building, float]]:
    view = outlook.view
    house = outlook.house
    remaining = turns_left(view)
    minerals = outlook.colony.stock(Good.MINERALS)
    if not outlook.count(Building.VEHICLE_FACTORY) and remaining > 6:
        yield Building.VEHICLE_FACTORY, 12
    established = outlook.count(Building.SPACEPORT) > 0
    if established and outlook.count(Building.SMC) < 2 and remaining > 7 and minerals >= 14:
        yield Building.SMC, 9
    if established and not outlook.count(Building.FLYER_FACTORY) and remaining > 6 and minerals >= 14:
        # Its flyers count as technology, and find the deep sites.
        yield Building.FLYER_FACTORY, 4 + len(FLYERS) * house.technology_points
    near = sum(stock for zone, stock in outlook.lush_zones.items() if len(outlook.way_to(zone)) <= 2)
    if near > (outlook.count(Building.BIOMASS_PLANT) + 1) * outlook.best_harvest * min(remaining, _LOGGING_TURNS):
        # The first credits come from biomass, and buy the plans that everything else waits for.
        early = 2.2 if remaining > _LOGGING_TURNS else 1
        yield Building.BIOMASS_PLANT, early * outlook.points({Good.BIOMASS: outlook.best_harvest})


def _boosts(outlook: Outlook) -> Iterator[tuple[Building, float]]:
    house = outlook.house
    colony = outlook.colony
    rows = house.structures
    exports = _GROWTH * outlook.points(outlook.output())
    field_bonus = rows[Building.LANDING_FIELD].export_bonus
    port_bonus = rows[Building.SPACEPORT].export_bonus
    if not outlook.count(Building.LANDING_FIELD, Building.SPACEPORT):
        yield Building.LANDING_FIELD, exports * field_bonus / 100 + house.technology_points
    elif not outlook.count(Building.SPACEPORT):
        # It also opens the way to a Trading Station.
        onward = 2 if turns_left(outlook.view) > 8 else 1
        yield Building.SPACEPORT, onward * exports * (port_bonus - field_bonus) / (100 + field_bonus)
    elif not outlook.count(Building.TRADING_STATION):
        yield Building.TRADING_STATION, exports * (house.station_percent - 100) / 100
    if certified(colony, house):
        if not outlook.count(Building.COMMERCIAL_ZONE):
            bonus = rows[Building.COMMERCIAL_ZONE].export_bonus / (100 + port_bonus)
            yield Building.COMMERCIAL_ZONE, exports * bonus + house.technology_points
        yield Building.FARM, outlook.points({Good.BIOMASS: house.farm_food}) + _novelty(outlook, Building.FARM)


def _amenities(outlook: Outlook) -> Iterator[tuple[Building, float]]:
    for kind in _AMENITIES:
        # Research leads on to Farms and shops.
        onward = 2 if kind is Building.RESEARCH_STATION and turns_left(outlook.view) > 9 else 1
        yield kind, onward * _novelty(outlook, kind)
