"""A game in which random orders reach everything, and what must hold whatever they are."""

from rules.core.balance.simulation import started
from rules.shiva import RULES
from rules.shiva.state import Town
from rules.shiva.terms import Region
from tests.rules.subjects import Chaos


def start(seed):
    world = started(RULES, 4, seed, RULES.read_scenario().model_copy(update={"house": {"least_income": 25}}))
    portugal = world.factions["portugal"]
    portugal.voyages.append(Region.IOS)
    portugal.posts["hampi"] = Town(name="Hampi", region=Region.IOS)
    return world


def check(world, record):
    cities = [city for nation in world.factions.values() for city in nation.cities]
    assert len(cities) == len(set(cities))
    for key, nation in world.factions.items():
        assert nation.treasury >= 0
        assert not any(troops.hired for troops in (nation.army, *nation.garrisons.values()))
        assert all(world.lands[land].owner == key for land in nation.colonies)
        assert not nation.posts.keys() & nation.cities.keys()


CHAOS = Chaos(start, check, favoured=("attack",) * 4, numbers=(1, 2, 3, 4, 5, 10), turns=8)
