"""Checking that an exported game can be played on, and making it ready to store."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from bot.games.playing import figures
from bot.games.record.archive import read_archive
from bot.games.record.archive_files import DAMAGED
from bot.games.record.archive_format import Archive, ArchivedGame, ArchivedTurn
from bot.games.shared import map_files
from bot.games.storage.positions import Position
from bot.games.storage.stored import CHANGES, RECORDS, read_state, require_revision, stored_rules
from bot.maps.model import digests_in
from bot.schedule.cadence import read_cadence
from bot.store.database import compressed
from bot.store.tables import Phase
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.errors import Refused
from rules.core.model import explain
from rules.core.state import SETUP_TURN


@dataclass(frozen=True, slots=True)
class UnpackedGame:
    """A file that has been checked, with nothing slow left to do. Ids are still the file's."""

    game: ArchivedGame
    snapshots: Sequence[Mapping[str, Any]]
    figures: Mapping[int, figures.ByFaction]
    present: Position


def unpack_game(data: bytes) -> UnpackedGame:
    """Read and check an export, which is a job for a worker process."""
    archive = read_archive(data)
    if not archive.intact:
        raise Refused(f"{DAMAGED}: it does not match its checksum. `turnkeeper verify` may show where.")
    rules = stored_rules(archive.game.rules_id)
    read_cadence(archive.game.schedule)
    try:
        return _read_history(archive, rules)
    except ValidationError as error:
        raise Refused(f"That is not a game that {rules.title} can read. {explain(error, most=2)}") from None
    except (LookupError, ArithmeticError, ValueError, StopIteration) as error:
        raise Refused(f"That is not a game that {rules.title} can play: it fails on {error!r}.") from None


def _read_history(archive: Archive, rules: AnyRuleSet) -> UnpackedGame:
    """Read every state as it was saved. None is replayed, so that a later fix to the rules strands no game."""
    game = archive.game
    snapshots = []
    measured = {}
    present = None
    map_digests = {file.digest for file in game.map_files}
    for one in archive.snapshots():
        text = json.dumps(one.state, ensure_ascii=False, separators=(",", ":")).encode()
        position = Position(rules, read_state(rules, one.version, text))
        if not 0 <= position.state.turn <= len(game.turns):
            raise Refused(f"{DAMAGED}: state {one.id} is of a turn that the game never had.")
        if one.change.type != "turn" and not map_digests.issuperset(digests_in(map_files.key_of(position))):
            raise Refused(f"{DAMAGED}: the map of state {one.id} is missing.")
        blobs = {
            "change": CHANGES.write(one.change),
            "state": compressed(text),
            "record": RECORDS.write(one.record),
        }
        snapshots.append({**one.model_dump(exclude=set(blobs)), **blobs, "digest": position.state.digest()})
        if present is None and position.state.turn != SETUP_TURN:
            measured[position.state.turn] = figures.measure(position)
        if one.id == game.snapshot_id:
            require_revision(rules, one.revision)
            present = position
    assert present is not None
    state = present.state
    turn = next(turn for turn in game.turns if turn.id == game.turn_id)
    _check_present(game, turn, present)
    return UnpackedGame(game, snapshots, measured | {state.turn: figures.measure(present)}, present)


def _check_present(game: ArchivedGame, turn: ArchivedTurn, present: Position) -> None:
    """Refuse a file whose rows do not fit its present state."""
    state = present.state
    seats = {seat.faction for seat in game.seats}
    with_channels = {seat.faction for seat in game.seats if seat.has_channel}
    published = {one.number for one in game.turns if one.result_id is not None}
    with_orders = {*(sheet.faction for sheet in turn.sheets), *(turn.human_seats or ())}
    problems = {
        "its turn is not its state's": turn.number != state.turn or turn.result_id is not None,
        "its phase is not its state's": (game.phase is Phase.LOBBY and state.turn != SETUP_TURN),
        "an earlier turn has no result": any(number not in published for number in range(turn.number)),
        "its seats are not its state's factions": not set(state.seats) <= seats <= state.factions.keys(),
        "a player has no seat": not {one.faction for one in game.members} <= {*with_channels, None},
        "a conference has a faction with no seat": any(not {*one.factions} <= seats for one in game.conferences),
        "an unknown faction has orders": not with_orders <= state.factions.keys(),
    }
    if problem := next((text for text, found in problems.items() if found), None):
        raise Refused(f"{DAMAGED}: {problem}.")
