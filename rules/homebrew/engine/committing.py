"""Making, during a turn, the changes that a rule's effects came to, and telling those concerned."""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal

from rules.core.dice import Roll
from rules.core.model import FactionId
from rules.core.turns.events import MODERATORS, Weight, everyone, only
from rules.core.turns.turn import once_a_turn
from rules.core.wording.prose import sentence
from rules.homebrew.engine.consequences import Consequences
from rules.homebrew.engine.effects import AppliedChange, StatChange, applied_to, change_place, describe, stat_of, store
from rules.homebrew.engine.turn import map_in
from rules.homebrew.house.stats import StatType, Visible
from rules.homebrew.state.pending import MOST_KEPT, PendingEffect
from rules.homebrew.state.world import HomebrewTurn

UNEXPLAINED = "Unexplained"
"""What a ledger says where the reason is a secret."""


def commit(turn: HomebrewTurn, faction: FactionId, changes: Iterable[StatChange], reason: str) -> list[AppliedChange]:
    """Make those of the changes that are the faction's, and give back the ones that it may know of."""
    book = turn.state.house
    nation = turn.state.factions[faction]
    seen: list[AppliedChange] = []
    hidden: list[AppliedChange] = []
    for change in changes:
        if change.faction == faction and change.place:
            _commit_to_place(turn, change, seen, hidden)
        elif change.faction == faction:
            stat = book.stats[change.stat]
            applied = applied_to(book, nation, change)
            if stat.type is StatType.MONEY:
                turn.earn(faction, book.currency(change.stat), Decimal(applied.after) - Decimal(applied.before), reason)
            else:
                store(book, nation, applied)
            if stat.visible is Visible.MODERATOR:
                hidden.append(applied)
            else:
                seen.append(applied)
    if secrets := describe(book, hidden):
        turn.tell(MODERATORS, "hidden-change", "Hidden stats", f"{nation.name}: {secrets}.")
    return seen


def _commit_to_place(
    turn: HomebrewTurn, change: StatChange, seen: list[AppliedChange], hidden: list[AppliedChange]
) -> None:
    """Make a change to a place. The owner of another's place is told what changed there, and never by whom."""
    board = map_in(turn)
    owner = board.places[change.place].owner
    stat = stat_of(board.book, change)
    is_own = owner == change.faction or change.stat in board.book.units
    applied = change_place(board, change)
    if is_own:
        is_seen = stat.visible is not Visible.MODERATOR
    else:
        in_sight = board.in_sight_of(change.faction)
        is_seen = stat.visible is Visible.PUBLIC and (in_sight is None or change.place in in_sight)
    if is_seen:
        seen.append(applied)
    else:
        hidden.append(applied)
    if not owner or is_own or stat.visible is Visible.MODERATOR:
        return
    if said := describe(board.book, [applied]):
        turn.tell(only(owner), "targeted", "At home", sentence(said), weight=Weight.NOTABLE)


def follow_through(
    turn: HomebrewTurn,
    faction: FactionId,
    consequences: Consequences,
    cause: str,
    *,
    besides: Collection[FactionId | None] = (),
    is_secret: bool = False,
    is_covert: bool = False,
) -> None:
    """Keep what is still to come, and change and tell every other faction but those that the caller has `besides`."""
    name = turn.state.name_of(faction)
    for pending in _those_that_fit(turn, faction, consequences.pending, cause):
        hidden = {"is_secret": is_secret or pending.is_secret, "is_covert": is_covert}
        turn.state.pending.append(pending.model_copy(update=hidden))
    reason = UNEXPLAINED if is_secret or is_covert else f"{name}'s {cause}"
    others = dict.fromkeys(change.faction for change in consequences.changes)
    for other in (one for one in others if one != faction and one not in besides):
        if changed := describe(turn.state.house, commit(turn, other, consequences.changes, reason)):
            turn.tell(only(other), "affected", "At home", f"{reason}: {changed}.", weight=Weight.NOTABLE)
    for failure in consequences.failures:
        text = f"Part of {name}'s {cause} did not happen, because a formula {failure}."
        turn.tell(MODERATORS, "effect-failed", "Faults in the rules", text, weight=Weight.NOTABLE)


def _those_that_fit(
    turn: HomebrewTurn, faction: FactionId, effects: list[PendingEffect], cause: str
) -> list[PendingEffect]:
    """The pending effects that a faction has room for.

    Effects that leave more effects would otherwise grow until no turn could be played.
    """
    if not effects:
        return []
    room = max(MOST_KEPT - sum(one.faction == faction for one in turn.state.pending), 0)
    told = _told_of_overflow(turn)
    if len(effects) > room and faction not in told:
        told.add(faction)
        name = turn.state.name_of(faction)
        text = f"{name} has {MOST_KEPT:,} effects to come, which is the most. Those that {cause} left are dropped."
        turn.tell(MODERATORS, "effect-failed", "Faults in the rules", text, weight=Weight.NOTABLE)
    return effects[:room]


@once_a_turn
def _told_of_overflow(turn: HomebrewTurn) -> set[FactionId]:
    return set()


def announce(turn: HomebrewTurn, section: str, news: str, *concerned: FactionId, rolls: Sequence[Roll] = ()) -> None:
    """Tell everyone a rule's `news`, if it has any."""
    if news:
        turn.tell(everyone(*concerned), "news", section, news, weight=Weight.MAJOR, rolls=rolls)
