"""A game in which random orders reach everything, and what must hold whatever they are."""

from collections import Counter
from random import Random

from rules.new_edo.blanks import Zone
from rules.new_edo.mechanics.construction import PREFABRICATED
from rules.new_edo.proofreading import faults
from rules.new_edo.terms import Building, UnitKind
from tests.rules.new_edo.table import plain_colonies
from tests.rules.subjects import Chaos

# Few zones, so that the teams keep meeting.
CROSSROADS = ("avon-c3", "avon-b3", "avon-c2", "brill-c3", "wild-a3")


def start(seed):
    table = plain_colonies()
    random = Random(seed)
    table.house_rule(relief_crew=6)
    for faction in table.state.seats:
        table.enlarge(faction)
        table.fund(faction, B=900, TC=200)
        table.grant(*table.state.house.plans, faction=faction)
        table[faction].research_turns = 3
        table[faction].share_price = 130
        for kind in random.sample([kind for kind in PREFABRICATED if "Min" not in kind and "Resid" not in kind], 14):
            table.put(kind, "orbit" if table.state.house.structures[kind].orbital else "C3", faction)
        for kind in random.sample([kind for kind in UnitKind if kind not in ("Decoy", "Transformer")], 10):
            table.put(kind, faction=faction)
        for _ in range(6):
            table.put(Building.DENSE_HABDOME, faction=faction)
            table.put(Building.POWER_STATION, faction=faction)
        table[faction].colonists = 70
    for zone in CROSSROADS:
        table.site(zone.replace("-", " "), "Minerals", 9, deep=random.random() < 0.4, known_to=table.state.seats)
    return table.state


def own_value(slot, draft, random):
    return random.choice(CROSSROADS) if isinstance(slot, Zone) else None


def check(world, record):
    mines = Counter(one.site for colony in world.factions.values() for one in colony.structures.values() if one.site)
    assert set(mines.values()) <= {1}
    assert not list(faults(world))
    for colony in world.factions.values():
        assert min(colony.funds.values()) >= 0
        assert all(job.paid for job in colony.jobs.values())
        assert all(unit.zone == colony.units[unit.aboard].zone for unit in colony.units.values() if unit.aboard)
        assert all(one.hit_points(world.house) > 0 for one in colony.structures.values())


CHAOS = Chaos(start, check, own_value)
