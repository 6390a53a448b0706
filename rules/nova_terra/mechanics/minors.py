"""Minor nations give no orders, so their forces look after themselves."""

from rules.nova_terra.starting_forces import rearm_minor_nation
from rules.nova_terra.state import NovaTurn


def rearm_minor_nations(turn: NovaTurn) -> None:
    world = turn.state
    if not world.house.closes_year(turn.number):
        return
    at_war = world.belligerents()
    for faction in turn.factions:
        if not world.factions[faction].seat and faction not in at_war:
            rearm_minor_nation(world.factions[faction], world.house, turn.dice.random(f"rearm/{faction}"), turn.number)
