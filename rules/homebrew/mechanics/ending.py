"""Who is out, who leads, and when the game is over."""

from collections.abc import Iterator
from fractions import Fraction

from rules.core.contract.ruleset import Standing, ranked
from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone
from rules.core.wording.prose import who_wins
from rules.homebrew.engine.position import FactionPosition, position_of
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.turn import board_in
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import in_words
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.mechanic import Mechanic
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter

SECTION = "News"


def standings(world: World) -> list[Standing]:
    formula = world.house.ending.score
    board = world.board()
    scores = {faction: _score(position_of(world, faction, board), formula or "0") for faction in world.seats}
    return ranked(scores, lambda faction: f"a score of {in_words(scores[faction])}" if formula else "still standing")


def _score(position: FactionPosition, formula: str) -> Fraction:
    try:
        return Scope(position).number(formula)
    except FormulaError:
        return Fraction(0)


def _meeting(turn: HomebrewTurn, condition: str | None, label: str) -> list[FactionId]:
    factions = sorted(turn.factions) if condition else []
    return [faction for faction in factions if TurnScope.of(turn, faction, "The ending", label).holds(condition)]


def check_ending(turn: HomebrewTurn) -> None:
    """Put out the factions that have fallen, and end the game if its time has come."""
    world = turn.state
    ending = turn.state.house.ending
    fallen = _meeting(turn, ending.out, "out")
    for faction in fallen:
        world.factions[faction].active = False
        if board := board_in(turn):
            board.remove(faction)
        news = f"{turn.who(faction).is_} out of the game."
        turn.tell(everyone(faction), "eliminated", SECTION, news, weight=Weight.MAJOR)
    if contenders := _meeting(turn, ending.when, "goal"):
        cause = "The goal has been reached."
    elif fallen and len(world.seats) < 2:
        cause = "No rival is left." if world.seats else "Nobody is left."
        contenders = world.seats
    elif ending.turn and turn.number >= ending.turn:
        cause = "The last turn has been played."
        contenders = world.seats if ending.score else []
    else:
        return
    scores = {one: TurnScope.of(turn, one, "The score", "score").number(ending.score or "0") for one in contenders}
    winners = sorted(world.name_of(faction) for faction, score in scores.items() if score == max(scores.values()))
    world.ending = f"{cause} {who_wins(winners)}." if winners else cause
    turn.tell(everyone(), "game-over", SECTION, world.ending, weight=Weight.MAJOR)


def _check_rules(checker: RuleChecker) -> None:
    for setting in ("when", "out", "score"):
        checker.formula(f"ending.{setting}", getattr(checker.book.ending, setting))


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    ending = writer.book.ending
    lines = [
        f"The game ends after turn {ending.turn}." if ending.turn else "",
        f"The game ends once {writer.formula(ending.when)} holds for a faction." if ending.when else "",
        f"A faction is out once {writer.formula(ending.out)}." if ending.out else "",
        f"The highest {writer.formula(ending.score)} wins." if ending.score else "",
        "" if ending.turn or ending.when else "The game goes on until its moderator ends it.",
    ]
    yield "The ending", lines


MECHANIC = Mechanic(check_rules=_check_rules, topics=_topics)
