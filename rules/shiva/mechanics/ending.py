"""The ranking of the nations, and the end of the game with its last turn."""

from rules.core.model import FactionId
from rules.core.wording.prose import listed
from rules.shiva.state import ShivaTurn, World


def scores(world: World) -> dict[FactionId, tuple[int, int]]:
    """What each seat is ranked by, and what breaks a tie."""
    if world.house.ranked_by_renown:
        return {key: (world.factions[key].renown, world.entries[key].population) for key in world.seats}
    return {key: (world.entries[key].economy, world.entries[key].population) for key in world.seats}


def end_with_last_turn(turn: ShivaTurn) -> None:
    world = turn.state
    if world.ending or world.house.lasts_until(turn.number + 1):
        return
    final = scores(world)
    best = max(final.values(), default=None)
    winners = sorted(world.name_of(key) for key, score in final.items() if score == best)
    world.ending = f"The age closes in {world.house.date_of(turn.number + 1)}."
    if winners:
        world.ending += f" History will give it to {listed(winners)}."
