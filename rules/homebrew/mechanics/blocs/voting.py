"""Counting the votes on last turn's motions, and carrying out those that pass."""

from fractions import Fraction

from rules.core.errors import Refused
from rules.core.turns.events import Weight, only
from rules.core.wording.persons import together
from rules.homebrew.engine.effects import StatChange, changes_of
from rules.homebrew.engine.enactment import enact
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.mechanics.blocs.disputes import decide
from rules.homebrew.mechanics.blocs.proceedings import admit, audience_of, remove_member
from rules.homebrew.mechanics.blocs.tally import Tally, count_votes
from rules.homebrew.mechanics.blocs.wording import motion_name, question_in_news
from rules.homebrew.state.blocs import NO, YES, Bloc, Motion, MotionType
from rules.homebrew.state.membership import SECTION, blocs_of, charter_of, drop_the_departed
from rules.homebrew.state.world import HomebrewTurn


def hold_votes(turn: HomebrewTurn) -> None:
    """Decide last turn's motions.

    Every vote is counted before any takes effect, so that none changes who has a say in another.
    """
    world = turn.state
    drop_the_departed(world)
    blocs = blocs_of(world)
    due = [motion for motion in world.motions if motion.turn < turn.number and motion.bloc in blocs]
    world.motions = [motion for motion in world.motions if motion.turn >= turn.number]
    for motion, tally in [(motion, count_votes(turn, blocs[motion.bloc], motion)) for motion in due]:
        if motion.dispute:
            decide(turn, blocs[motion.bloc], motion.dispute, tally)
        else:
            _conclude(turn, blocs[motion.bloc], motion, tally)


def _carries(turn: HomebrewTurn, bloc: Bloc, motion: Motion, tally: Tally) -> bool:
    charter = charter_of(turn.state.house, bloc.rule)
    majority = charter.majority
    if motion.measure:
        majority = charter.motions[motion.measure].majority or majority
    ayes = tally.votes_for(YES)
    noes = tally.votes_for(NO)
    return not tally.vetoes and ayes > noes and 100 * ayes >= Fraction(majority) * (ayes + noes)


def _conclude(turn: HomebrewTurn, bloc: Bloc, motion: Motion, tally: Tally) -> None:
    world = turn.state
    is_carried = _carries(turn, bloc, motion, tally)
    result = "It is carried" if is_carried else "It fails"
    if tally.vetoes:
        result = f"It is vetoed by {together(map(turn.who, tally.vetoes))}"
    question = f"{motion_name(bloc, motion)}: {question_in_news(world.house, bloc, motion, turn.who)}"
    kind = "motion-carried" if is_carried else "motion-failed"
    text = sentences(question, result, tally.in_words)
    turn.tell(audience_of(turn, bloc, *bloc.members), kind, SECTION, text, weight=Weight.NOTABLE, quote=motion.text)
    if is_carried:
        _carry_out(turn, bloc, motion)
    elif motion.business is MotionType.ADMISSION and motion.target:
        turn.tell(only(motion.target), "bloc-refused", SECTION, f"{bloc.name} did not vote you in.")


def _carry_out(turn: HomebrewTurn, bloc: Bloc, motion: Motion) -> None:
    if motion.business is MotionType.MEASURE:
        _enact_measure(turn, bloc, motion)
    elif motion.target is None or motion.bloc not in blocs_of(turn.state):
        return
    elif motion.business is MotionType.EXPULSION:
        remove_member(turn, motion.bloc, motion.target, is_expelled=True)
    else:
        try:
            admit(turn, motion.bloc, motion.target)
        except Refused as refusal:
            turn.tell(only(motion.target), "bloc-refused", SECTION, f"You were voted in, but could not join. {refusal}")


def _enact_measure(turn: HomebrewTurn, bloc: Bloc, motion: Motion) -> None:
    assert motion.mover is not None
    rule = charter_of(turn.state.house, bloc.rule).motions[motion.measure]
    title = f"{rule.name} ({bloc.name})"
    label = f"measure/{motion.key}"
    for_each: list[StatChange] = []
    for member in bloc.members:
        if rule.each and member != motion.target:
            scope = TurnScope.of(turn, member, title, f"{label}/each", motion.target)
            for_each += changes_of(scope, rule.each)
    enact(TurnScope.of(turn, motion.mover, title, label, motion.target), rule, SECTION, for_each)
