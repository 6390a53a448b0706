"""A game in which random orders reach everything, and what must hold whatever they are."""

import re

from rules.core.balance.simulation import started
from rules.star_powers import RULES
from rules.star_powers.blanks import WORLD
from rules.star_powers.state import CargoLot, Stop
from rules.star_powers.terms import Cargo
from tests.rules.subjects import Chaos

SCENARIO = """
version = 1
ruleset = "star-powers"
title = "Chaos"
[house]
base_speed = 8
revolt_chance = 12
homeworlds_revolt = true
event_chance = 10
alien_people_per_pip = 50
starting_people = 900
starting_treasury = 9000
starting_tech = { terraforming = 3, xeno-tech = 4 }
starting_units = { transport = 4, warship = 3, army = 6, mission = 3 }
worlds = { fecund = { empty_per_seat = 1 }, barren = { empty_per_seat = 1 }, hostile = { empty_per_seat = 0 } }
"""


def start(seed):
    return started(RULES, 3, seed, RULES.read_scenario(SCENARIO))


def own_value(slot, draft, random):
    if slot is WORLD:
        # Or attacks would nearly always be aimed at a world with nobody on it.
        crowded = [key for key, seen in draft.view.power.sightings.items() if len(seen.forces) > 1]
        return random.choice(crowded * 5 + list(draft.view.stars))
    if slot.noun == "list of stops":
        lots = (CargoLot(cargo=random.choice(list(Cargo))),)
        return tuple(
            Stop(world=key, unload=(CargoLot(),), load=lots) for key in random.sample(list(draft.view.stars), 2)
        )
    return None


def check(galaxy, record):
    for world in galaxy.worlds.values():
        assert world.population <= galaxy.house.worlds[world.kind].most_people
        assert all(galaxy.factions[one].active for one in filter(None, (world.ruler, *world.people)))
        assert world.people or not world.ruler
    for faction, power in galaxy.factions.items():
        assert power.reputation <= (50 if power.seat else 0)
        assert all(faction in galaxy.factions[ally].allies for ally in power.allies)
        assert power.homeworld is None or galaxy.worlds[power.homeworld].ruler == faction
        if not power.seat:
            continue
        read = [event for event in record.events if faction in event.audience.factions]
        read = repr([read, [line for line in record.ledger if line.faction == faction], power.charts])
        for key in galaxy.factions.keys() - {faction, *power.contacts}:
            assert not re.search(rf"\b({key}|{galaxy.name_of(key)})(?![ -]\d)\b", read)


CHAOS = Chaos(
    start,
    check,
    own_value,
    numbers=(1, 2, 5, 40),
    seeds=(1,),
    turns=25,
    turns_between_looks=5,
    must_happen=("revolt", "battle", "landing", "world-lost"),
)
