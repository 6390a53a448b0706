"""Carrying out effects that no order of the faction's own is waiting on, such as a penalty or a bloc's measure."""

from collections.abc import Sequence

from rules.core.model import FactionId
from rules.core.turns.events import Weight, only
from rules.homebrew.engine.committing import announce, commit, follow_through
from rules.homebrew.engine.effects import StatChange, describe
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.house.sections.shared import Effects
from rules.homebrew.state.world import HomebrewTurn


def enact(
    scope: TurnScope, effects: Effects, section: str, more: Sequence[StatChange] = (), *, in_secret: bool = False
) -> None:
    """Work out a rule's effects, make them, and tell those concerned.

    `more` are further changes, worked out from the same moment.
    """
    turn = scope.turn
    faction = scope.own.faction
    consequences = scope.work_out(effects)
    if consequences.text:
        turn.tell(only(faction), "effects-told", section, consequences.text, weight=Weight.NOTABLE)
    make_changes(turn, [*consequences.changes, *more], section, scope.title)
    follow_through(turn, faction, consequences, scope.title, besides=turn.state.factions, is_covert=in_secret)
    if not in_secret:
        announce(turn, section, consequences.news, faction)


def make_changes(turn: HomebrewTurn, changes: Sequence[StatChange], section: str, cause: str) -> None:
    """Make the changes, and tell each faction of its own."""
    factions: set[FactionId] = {change.faction for change in changes}
    for faction in sorted(factions):
        if changed := describe(turn.state.house, commit(turn, faction, changes, f"{section}: {cause}")):
            turn.tell(only(faction), "effects", section, sentences(f"{cause}: {changed}"))
