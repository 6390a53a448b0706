"""The end of a turn and of the game, and the ranking."""

from rules.core.contract.ruleset import Standing, ranked
from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone
from rules.core.wording.prose import number, who_wins
from rules.new_edo.mechanics.market import BOARD
from rules.new_edo.mechanics.population import population
from rules.new_edo.state import EdoTurn, TurnLog, World


def standings(world: World) -> list[Standing]:
    scores = {
        key: (one.active, one.share_price, one.total_exported, population(one, world.house))
        for key, one in world.factions.items()
    }

    def in_words(key: FactionId) -> str:
        colony = world.factions[key]
        price = f"a share price of {number(colony.share_price)}"
        return price if colony.active else f"closed at {price}"

    return ranked(scores, in_words)


def end_turn(turn: EdoTurn) -> None:
    world = turn.state
    for colony in world.factions.values():
        colony.last_turn = colony.this_turn
        colony.this_turn = TurnLog()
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
