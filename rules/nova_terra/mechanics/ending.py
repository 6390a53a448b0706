"""The ranking, and the end of a game that has a final year."""

from rules.core.contract.ruleset import Standing, ranked
from rules.core.turns.events import Weight, everyone
from rules.core.wording.prose import number, who_wins
from rules.nova_terra.accounts import economy
from rules.nova_terra.house import dollars
from rules.nova_terra.score import score
from rules.nova_terra.state import NovaTurn, World


def standings(world: World) -> list[Standing]:
    """The powers ranked by score or, in a game with no end, by economy."""
    if world.house.final_year:
        scores = {faction: score(world, faction) for faction in world.seats}
        return ranked(scores, lambda faction: f"a score of {number(scores[faction])}")
    economies = {faction: economy(world, faction) for faction in world.seats}
    return ranked(economies, lambda faction: f"an economy of {dollars(economies[faction])}")


def end_the_game(turn: NovaTurn) -> None:
    world = turn.state
    last_turn = world.house.last_turn
    if last_turn is None or turn.number < last_turn:
        return
    world.ending = "The final year is over."
    if winners := [one for one in standings(world) if one.place == 1]:
        world.ending += f" {who_wins([world.name_of(one.faction) for one in winners])} with {winners[0].score}."
    turn.tell(everyone(), "game-over", "The nations", world.ending, weight=Weight.MAJOR)
