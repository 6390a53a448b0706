"""A small continent to test on."""

from decimal import Decimal

from rules.core.wording.words import slug
from rules.new_edo import RULES
from rules.new_edo.assets import Placement
from rules.new_edo.geography import ORBIT, cell_of, map_of
from rules.new_edo.goods import CURRENCIES
from rules.new_edo.state import Find, Site
from rules.new_edo.supply import allot
from rules.new_edo.terms import RAW_GOODS, Building, Good, UnitKind
from tests.rules.computer_games import new_state
from tests.rules.table import Table

SCENARIO = """
version = 1
ruleset = "new-edo"
title = "Three plain colonies"
colonies = [{ name = "Avon" }, { name = "Brill" }, { name = "Cray" }]
map_names = { starts = ["Wild"] }

[house]
default_extras = []
market_swing = 0
closing_turns = 99
warning_turns = 99
relief_crew = 0
"""


def zone_id(zone, faction="avon"):
    """The id of a zone that is written `B3`, on the faction's own map, or `Brill B3`."""
    if zone == ORBIT:
        return zone
    return slug(zone if " " in zone else f"{faction} {zone}")


class EdoTable(Table):
    def put(self, kind, zone="C3", faction="avon", **details):
        """Add a finished structure or unit, and return its id."""
        colony = self[faction]
        at = zone_id(zone, faction)
        if kind in list(Building):
            key = colony.add_structure(Building(kind), Placement(zone=at), 0)
            thing = colony.structures[key]
        else:
            key = colony.add_unit(UnitKind(kind), at, 0)
            thing = colony.units[key]
        for name, value in details.items():
            setattr(thing, name, value)
        return key

    def link(self, start, end, faction="avon"):
        return self.put("Link", start, faction, to=zone_id(end, faction))

    def enlarge(self, faction="avon"):
        """Give a colony enough power, people, food and stock that none of them is what a test is about."""
        for kind in ("Advanced Power Station", "Advanced Power Station", "Biomass Plant", "Habdome", "Habdome"):
            self.put(kind, "C2", faction)
        self[faction].colonists = 20
        self.put("Security Team", "C2", faction)
        self.fund(faction, B=100, R=100, M=100)

    def fund(self, faction="avon", **amounts):
        letters = {"B": Good.BIOMASS, "R": Good.MERCURY, "M": Good.MINERALS, "TC": Good.CREDITS}
        self[faction].funds.update({CURRENCIES[letters[key]].id: Decimal(value) for key, value in amounts.items()})

    def grant(self, *plans, faction="avon"):
        self[faction].plans += [Building(plan) if plan in list(Building) else UnitKind(plan) for plan in plans]

    def terrain(self, zone, terrain):
        column, row = cell_of(zone_id(zone))
        rows = self.state.continent.maps[map_of(zone_id(zone))].rows
        codes = rows[row].split()
        rows[row] = " ".join([*codes[:column], terrain[:2], *codes[column + 1 :]])

    def site(self, zone, ore, left, *, deep=False, known_to=()):
        at = zone_id(zone)
        sites = self.state.sites.setdefault(at, {})
        key = f"{at}-{len(sites) + 1}"
        sites[key] = Site(ore=Good(ore), left=left, deep=deep)
        for faction in known_to:
            self[faction].finds[key] = Find(zone=at, ore=Good(ore), buried=deep)
        return key

    def order(self, *lines, **options):
        """Play a turn in which only Avon gives orders."""
        return self.play({"avon": lines}, **options)

    def stock(self, faction="avon"):
        return tuple(self[faction].stock(good) for good in RAW_GOODS)

    def supply(self, faction="avon"):
        return allot(self[faction], self.state.house)

    def warnings(self, *lines):
        return " ".join(RULES.warnings(self.draft("avon", *lines)))

    def zone_of(self, unit, faction="avon"):
        return self.view(faction).where(self[faction].units[unit].zone)

    def turns_until(self, done, *lines):
        for turns in range(1, 30):
            self.order(*(lines if turns == 1 else ()))
            if done():
                return turns
        raise AssertionError("it never happened")


def plain_colonies():
    """The ring is Avon, Wild, Brill, Wild 2, Cray, Wild 3: savannah but for jungle beside each base, with no ore.

    The colonies have no extras, recruit nobody, export nothing and get no relief.
    """
    world = new_state(RULES, 3, SCENARIO)
    world.sites = {}
    for key, region in world.continent.maps.items():
        region.rows = ["sa sa ju sa sa" if row in (1, 3) and key in world.factions else "sa " * 5 for row in range(5)]
    for colony in world.factions.values():
        colony.keep = dict.fromkeys(RAW_GOODS, 10_000)
        colony.recruiting = False
    return EdoTable(RULES, world)
