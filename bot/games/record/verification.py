"""Verifying an exported game: its bookkeeping always, and by replay whatever the installed rules can reproduce."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.games.record import bookkeeping
from bot.games.record.archive_files import DAMAGED
from bot.games.record.archive_format import Archive, ArchivedGame, ArchivedTurn
from bot.games.record.provenance import Provenance, check_provenance
from bot.games.record.replay import check_replay
from bot.games.record.replayable import why_not_replayed
from bot.games.storage.stored import stored_rules
from bot.store.database import compressed, unpack
from rules.core.errors import Refused
from rules.core.history.changes import Change
from rules.core.state import SETUP_TURN
from rules.core.turns.turn import Record
from rules.core.wording.prose import count, listed

_TURN = "turn"


@dataclass(frozen=True, slots=True)
class Verified:
    """An entry of the history that passed every check that could be made."""

    turn_number: int
    change: Change
    record: Record
    why_not_replayed: str | None


def verify(archive: Archive) -> Iterator[Verified]:
    """Yields each entry that holds, rolled back or not, and raises `Refused` at the first thing that differs."""
    game = archive.game
    turns = {turn.id: turn for turn in game.turns}
    for turn in game.turns:
        with _named(turn):
            bookkeeping.check_secrets(turn)
    for roll in game.rolls:
        bookkeeping.check_logged_roll(roll, turns[roll.turn_id])
    books: dict[int | None, bookkeeping.Books] = {}
    claims: dict[int | None, Provenance] = {}
    states: dict[int | None, tuple[int, bytes]] = {}
    for snapshot in archive.snapshots():
        turn = turns[snapshot.turn_id]
        with _named(turn, ", in an edit" if snapshot.change.type == "edit" else ""):
            books[snapshot.id] = bookkeeping.check_entry(snapshot, turn, books.get(snapshot.parent_id))
            claims[snapshot.id] = check_provenance(game, snapshot, claims.get(snapshot.parent_id))
            stored = states.get(snapshot.parent_id)
            parent = (stored[0], unpack(stored[1])) if stored else None
            reason = why_not_replayed(game.rules_id, snapshot, parent)
            if reason is None:
                check_replay(stored_rules(game.rules_id), snapshot, turn, parent)
        states[snapshot.id] = snapshot.version, compressed(json.dumps(snapshot.state).encode())
        yield Verified(turn.number, snapshot.change, snapshot.record, reason)
    # Last, since the other checks name a fault better than a checksum can.
    if not archive.intact:
        raise Refused(f"{DAMAGED}: its dice and its sums hold, but it does not match its checksum.")


@contextmanager
def _named(turn: ArchivedTurn, where: str = "") -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        attempt = f" (attempt {turn.attempt})" if turn.attempt > 1 else ""
        raise Refused(f"Turn {turn.number}{attempt}{where}: {refusal}") from None


def summary(game: ArchivedGame, verified: Iterable[Verified]) -> list[str]:
    """What was checked, how many turns were replayed, and why the rest were not."""
    states = 0
    rolls = len(game.rolls)
    by_reason: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    for entry in verified:
        states += 1
        rolls += len(entry.record.rolls)
        is_the_start = entry.change.type == _TURN and entry.turn_number == SETUP_TURN
        by_reason[entry.why_not_replayed]["start" if is_the_start else entry.change.type] += 1
    played = sum(kinds[_TURN] for kinds in by_reason.values())
    lines = [
        f"{game.name} is verified: {count(states, 'state')} and {count(rolls, 'roll')}.",
        "The checksum, the secrets, every roll and every ledger hold.",
        f"Replayed {by_reason.pop(None, Counter())[_TURN]:,} of {count(played, _TURN)}.",
    ]
    for reason, kinds in by_reason.items():
        lines.append(f"Not replayed: {listed(count(number, kind) for kind, number in kinds.items())} ({reason}).")
    if by_reason:
        writer = f"Turnkeeper {game.release} wrote this file. " if game.release else ""
        lines.append(f"{writer}Only the rules of their day can show that those followed from their orders.")
    return lines
