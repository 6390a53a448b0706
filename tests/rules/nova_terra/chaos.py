"""A game in which random orders reach everything, and what must hold whatever they are."""

from rules.core.dice import Dice, Secrets
from rules.core.orders.slots import Counted
from rules.nova_terra import RULES
from tests.rules.subjects import Chaos

# Cheap garrisons, weak militia and roomy ships, so that cities change hands within a few turns.
HOUSE = {"output_per_militia": 300, "output_per_garrison": 20, "long_voyage_weight": 1, "amalgamation_years": 0}
WARLIKE = ("war", "invade", "invade", "sail", "raise", "activate", "mobilize", "lay-down")
FIGURES = ("26 knots", "misc 400 t", "stability 0.5", "draught 15 m", "normal 2100 t", "armament 120 t")


def start(seed):
    scenario = RULES.read_scenario().model_copy(update={"house": HOUSE})
    return RULES.set_up(scenario, 2 + seed % 2, Dice(Secrets.from_seed(str(seed))))


def own_value(slot, draft, random):
    """Two of the numbers are calibres."""
    if isinstance(slot, Counted) and (choices := list(slot.choices(draft))):
        return random.choice((1, 5, 20, 203, 533)), random.choice(choices)
    return None


def check(world, record):
    places = [*world.sites, *(key for nation in world.factions.values() for key in (*nation.cities, *nation.held))]
    assert len(places) == len(set(places))
    for key, nation in world.factions.items():
        assert min(nation.funds.values(), default=0) >= 0
        assert not nation.ships.keys() & nation.forces.keys()
        assert all(force.size for force in nation.forces.values())
        assert all(ship.job.paid <= ship.job.price for ship in nation.ships.values() if ship.job)
        assert set(nation.harbours) <= {*nation.cities, *world.sites}
        assert all(city.owner != key and world.factions[city.owner].active for city in nation.held.values())


CHAOS = Chaos(
    start, check, own_value, favoured=WARLIKE * 3, numbers=(1, 1, 2, 3, 10, 600), texts=FIGURES, turns=6, tries=50
)
