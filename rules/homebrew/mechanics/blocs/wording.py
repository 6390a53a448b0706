"""Motions, and the ways to vote on them, in words."""

from collections.abc import Callable

from rules.core.model import FactionId
from rules.core.wording.persons import Who, as_read_by, together
from rules.homebrew.house.book import RuleBook
from rules.homebrew.state.blocs import ABSTAIN, NO, NOBODY, YES, Bloc, Motion, MotionType
from rules.homebrew.state.membership import charter_of

NameOf = Callable[[FactionId], str]

CHOICES = {YES: "yes", NO: "no", NOBODY: "nobody", ABSTAIN: "abstain"}


def motion_name(bloc: Bloc, motion: Motion) -> str:
    return motion.dispute.name if motion.dispute else f"{bloc.name} motion {motion.number}"


def subjects_of(book: RuleBook, bloc: Bloc, motion: Motion, name_of: NameOf) -> list[str]:
    """What a member might call it in place of its number."""
    target = name_of(motion.target) if motion.target else ""
    if motion.dispute:
        return []
    if motion.business is MotionType.ADMISSION:
        return ["admission", f"admitting {target}", f"{target} joining", f"{target}'s admission"]
    if motion.business is MotionType.EXPULSION:
        return ["expulsion", f"expelling {target}", f"{target}'s expulsion"]
    if motion.business is MotionType.MEASURE:
        name = charter_of(book, bloc.rule).motions[motion.measure].name
        return [name, f"{name} against {target}", f"{name} on {target}"] if target else [name]
    return ["resolution"]


def question_of(book: RuleBook, bloc: Bloc, motion: Motion, name_of: NameOf) -> str:
    """What a motion asks, without the mover's own words."""
    return as_read_by(question_in_news(book, bloc, motion, lambda faction: Who(faction, name_of(faction))), None)


def question_in_news(book: RuleBook, bloc: Bloc, motion: Motion, who: Callable[[FactionId], Who]) -> str:
    """What a motion asks, as news in which its mover and its target read "you"."""
    if motion.dispute:
        return f"Who gets {motion.dispute.name}, which is claimed by {together(map(who, motion.dispute.rivals))}?"
    proposer = who(motion.mover or motion.target or "")
    target = who(motion.target) if motion.target else None
    if motion.business is MotionType.ADMISSION:
        return f"{proposer} {proposer.either('asks', 'ask')} to join."
    if motion.business is MotionType.MEASURE:
        name = charter_of(book, bloc.rule).motions[motion.measure].name.lower()
        against = f" against {target}" if target else ""
        return f"{proposer} {proposer.either('proposes', 'propose')} {name}{against}."
    moves = f"{proposer} {proposer.either('moves', 'move')}"
    return f"{moves} to expel {target}." if motion.business is MotionType.EXPULSION else f"{moves} a resolution."


def choices_on(motion: Motion, name_of: NameOf) -> dict[str, str]:
    """The ways to vote on a motion, each with its label."""
    if motion.dispute:
        rivals = {rival: name_of(rival) for rival in motion.dispute.rivals}
        return rivals | {one: CHOICES[one] for one in (NOBODY, ABSTAIN)}
    return {one: CHOICES[one] for one in (YES, NO, ABSTAIN)}
