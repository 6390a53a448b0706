"""A small world to test on, and shortcuts that put ships, marines and harbours in it."""

from decimal import Decimal

from rules.core.wording.words import slug
from rules.nova_terra import RULES
from rules.nova_terra.assets import Facility, Force, Harbour
from rules.nova_terra.design.figures import Design
from rules.nova_terra.forces import new_ship
from rules.nova_terra.mechanics.reports import update_entry
from rules.nova_terra.state import Relation
from rules.nova_terra.terms import Industry
from tests.rules.computer_games import new_state
from tests.rules.table import Table

SCENARIO = """
version = 1
ruleset = "nova-terra"
title = "Four plain nations"
sites = ["Cape Regret"]
house = { npcs_per_seat = 0, starting_ships_worth = 0, starting_marines_worth = 0 }
""" + "".join(
    f"""
[[nations]]
name = "{name}"
cities = [{", ".join(f'{{ name = "{name} {city}", output = 1000 }}' for city in ("North", "South", "East", "West"))}]
"""
    for name in ("Avon", "Brill", "Cray", "Minor")
)


def plain_nations():
    """Avon, Brill and Cray have $4,000 each and Minor, which is no seat, $900. Every culture stat is 50.

    Each has an S2 yard and a P2 port at its North city, a Steelworks at its South, and no ships or marines.
    """
    world = new_state(RULES, 4, SCENARIO)
    minor = world.factions["minor"]
    minor.seat = False
    for city in minor.cities.values():
        city.output = city.output * 9 / 40
        city.industry = None
    minor.opening_output = minor.trade_base = minor.output
    update_entry(world, "minor", with_figures=True)
    return Table(RULES, world)


HULL = "speed 31 knots, length 100 m, beam 12 m, draught 4 m"
SOUND = f"{HULL}, shafts 2, misc 0 t, block 0.5, stability 1.1, seakeeping 1.1, strength 1, cshs 0.5"
ARMED = {"guns_mm": (120,), "armament_t": 100}
UNARMED = f"{SOUND}, armament 0 t, armour 0 t"


def give_design(table, name, tons, faction="avon", **figures):
    defaults = {"type": "warship", "speed_kn": 20, "length_m": 100, "beam_m": 12, "draught_m": 4}
    design = Design(name=name, normal_t=tons, **{**defaults, **figures})
    table[faction].designs[slug(name)] = design
    return design


def give_ship(table, name, tons=2000, faction="avon", figures=None, **state):
    """Add a ship of a design of her own, active at the capital unless `state` says otherwise."""
    design = give_design(table, f"Class {name[::-1]}", tons, faction, **(figures or {}))
    ship = new_ship(name, slug(design.name), design, table[faction].capital, table.state.house)
    table[faction].ships[slug(name)] = type(ship)(**{**ship.model_dump(), **state})
    update_entry(table.state, faction, with_figures=False)


def give_transport(table, name="Mule", spare=100_000, faction="avon", **state):
    give_ship(table, name, 10_000, faction, {"type": "auxiliary", "misc_t": spare}, **state)


def give_marines(table, name, companies, faction="avon", **state):
    state = {"place": table[faction].capital, "readiness": "mobilized", **state}
    table[faction].forces[slug(name)] = Force(name=name, companies=companies, **state)


def give_harbour(table, place, yard=None, port=None, faction="avon"):
    table[faction].harbours[place] = Harbour(yard=Facility(size=yard), port=Facility(size=port))
    table[faction].cities[place].depth_m = 12


def give_industry(table, industry, city="avon-east", **state):
    city = table[city.partition("-")[0]].cities[city]
    city.industry = Industry(industry)
    for field, value in state.items():
        setattr(city, field, value)


def give_money(table, dollars, faction="avon"):
    table[faction].funds["dollars"] = Decimal(dollars)


def go_to_war(table, one="avon", other="brill"):
    table.state.relate(one, other, Relation(war=True))


def turns_until(table, done, most=40):
    """Play until something is done, and return the turns that it took, counting the one just played."""
    for turns in range(1, most):
        if done():
            return turns
        table.play()
    raise AssertionError("It never happened.")
