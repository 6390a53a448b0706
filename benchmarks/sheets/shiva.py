"""Dance of Shiva's dearest order sheet: troops shuttled to a colony and back, each order counting on all before it."""

from itertools import cycle, islice

from rules.core.balance.simulation import started
from rules.shiva import RULES
from rules.shiva.mechanics.deployment import Recall, Station
from rules.shiva.state import Colony
from rules.shiva.view import ShivaDraft

_WORLD = started(RULES, 6, 1)
_WORLD.lands["ghana"].owner = "portugal"
_WORLD.factions["portugal"].colonies["ghana"] = Colony(name="Elmina", wealth=2, resources=5)


def worst(count: int) -> ShivaDraft:
    shuttle = cycle((Station(divisions=5, place="ghana"), Recall(place="ghana")))
    return RULES.draft(RULES.view(_WORLD, "portugal"), islice(shuttle, count))
