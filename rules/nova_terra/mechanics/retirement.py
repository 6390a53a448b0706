"""Winding up the affairs of a nation that a moderator has retired."""

from rules.core.turns.events import Weight, everyone, only
from rules.nova_terra.forces import refuge
from rules.nova_terra.mechanics.occupation import hand_over
from rules.nova_terra.state import NovaTurn


def wind_up_retired_nations(turn: NovaTurn) -> None:
    """End retired nations' treaties, wars and occupations.

    Each keeps its own cities and forces, in case it is brought back.
    """
    world = turn.state
    for first, second, _ in list(world.pairs()):
        if not (world.is_active(first) and world.is_active(second)):
            world.relate(first, second, None)
    world.limpets = [limpet for limpet in world.limpets if world.is_active(limpet.nation)]
    retired = {key: nation for key, nation in world.factions.items() if not nation.active}
    for faction, nation in retired.items():
        for key, city in sorted(nation.held.items()):
            hand_over(world, key, faction, city.owner)
            news = f"With {nation.name} gone, {city.name} went back to {turn.who(city.owner)}."
            turn.tell(everyone(city.owner), "city-returned", "War", news, weight=Weight.NOTABLE)
    if closed := {key for nation in retired.values() for key in nation.cities}:
        _send_ships_home(turn, closed)


def _send_ships_home(turn: NovaTurn, closed: set[str]) -> None:
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        for _, ship in sorted(nation.ships.items()):
            if ship.place in closed and ship.launched and (home := refuge(nation, ship.place)):
                ship.place = home
                turn.tell(only(faction), "sent-home", "War", f"{ship.name} left the waters of a nation that is gone.")
