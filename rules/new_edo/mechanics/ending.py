"""The end of a turn and of the game, and the ranking."""

from rules.core.contract.ruleset import Standing, ranked
from rules.core.turns.events import Weight, everyone
from rules.core.wording.prose import number, who_wins
from rules.new_edo.mechanics.market import BOARD
from rules.new_edo.mechanics.population import population
from rules.new_edo.state import EdoTurn, Log, World


def standings(world: World) -> list[Standing]:
    scores = {
        key: (one.active, one.share_price, one.total_exported, population(one, world.house))
        for key, one in world.factions.items()
    }
    return ranked(scores, lambda key: f"{'closed at ' * (not scores[key][0])}a share price of {number(scores[key][1])}")


def end_turn(turn: EdoTurn) -> None:
    world = turn.state
    for colony in world.factions.values():
        colony.last_turn, colony.this_turn = colony.this_turn, Log()
    if turn.number < world.house.last_turn and len(world.seats) > 1:
        return
    winners = [world.name_of(one.faction) for one in standings(world) if one.place == 1 and one.faction in world.seats]
    if not winners:
        world.ending = "Every colony has closed, and nobody wins."
    elif len(world.seats) == 1:
        world.ending = f"{winners[0]} wins, as the last colony on New Edo."
    else:
        world.ending = f"{who_wins(winners)} with the highest share price."
    turn.tell(everyone(), "game-over", BOARD, world.ending, weight=Weight.MAJOR)
