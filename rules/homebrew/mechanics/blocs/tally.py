"""How a bloc's members voted on one motion."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules.core.model import FactionId
from rules.core.wording.persons import together
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import in_words, sentences
from rules.homebrew.mechanics.blocs.orders import Vote
from rules.homebrew.mechanics.blocs.wording import choices_on
from rules.homebrew.state.blocs import ABSTAIN, NO, YES, Bloc, Motion, MotionType
from rules.homebrew.state.membership import charter_of
from rules.homebrew.state.world import HomebrewTurn


def unspoken_vote(motion: Motion, member: FactionId) -> str:
    """How a member votes unless it says otherwise."""
    if motion.dispute:
        return member if member in motion.dispute.stakes else ABSTAIN
    if member == motion.mover:
        return YES
    return NO if member == motion.target and motion.business is not MotionType.ADMISSION else ABSTAIN


@dataclass(frozen=True)
class Tally:
    """Each member's choice on one motion, and its weight."""

    choices: Mapping[FactionId, str]
    weights: Mapping[FactionId, Fraction]
    vetoes: tuple[FactionId, ...]
    in_words: str

    def votes_for(self, choice: str) -> Fraction:
        return sum((self.weights[member] for member, chosen in self.choices.items() if chosen == choice), Fraction(0))


def count_votes(turn: HomebrewTurn, bloc: Bloc, motion: Motion) -> Tally:
    charter = charter_of(turn.state.house, bloc.rule)
    cast = {given.faction: given.order.choice for given in turn.orders(Vote) if given.order.motion == motion.key}
    choices = {member: cast.get(member) or unspoken_vote(motion, member) for member in bloc.members}
    scopes = {
        member: TurnScope.of(turn, member, bloc.name, f"vote/{motion.bloc}")
        for member, choice in choices.items()
        if choice != ABSTAIN
    }
    weights = {member: max(scope.number(charter.votes), Fraction(0)) for member, scope in scopes.items()}
    opponents = (member for member, choice in choices.items() if choice == NO)
    vetoes = tuple(member for member in opponents if charter.veto and scopes[member].holds(charter.veto))
    parts = []
    for choice, label in choices_on(motion, lambda rival: str(turn.who(rival))).items():
        voters = [member for member in bloc.members if choices[member] == choice]
        if choice != ABSTAIN and voters:
            total = sum((weights[voter] for voter in voters), Fraction(0))
            heading = f"For {label}" if motion.dispute else label
            parts.append(f"{heading}: {in_words(total)} ({together(map(turn.who, voters))})")
    return Tally(choices, weights, vetoes, sentences(*parts) or "Nobody voted.")
