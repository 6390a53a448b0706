"""Writing and reading an exported game's JSON document."""

import hashlib
import json
import zlib
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from pydantic import ValidationError

from bot import limits
from bot.games.record.archive_files import DAMAGED, fitted, too_large, unpacked_chunks
from bot.games.record.archive_format import FORMAT, VERSION, Archive, ArchivedGame, ArchivedSnapshot
from bot.maps.model import digest_of
from bot.messages import File
from bot.uploads import decode_text
from rules.core.errors import Refused
from rules.core.model import explain

_HISTORY_OPENS = b',"history":['
_HISTORY_CLOSES = b"]}"
_NOT_AN_EXPORT = "That is not a whole game as `/game export` writes it."


def _compact(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode()


def _packed(line: bytes) -> bytes:
    """Compress a line of the history.

    `EXPORT_STORED_BYTES` is measured in these bytes. With another compressor, an older export could be over it.
    """
    return zlib.compress(line, 1)


def _checksum(head: dict[str, Any], history: Iterable[bytes]) -> str:
    digest = hashlib.sha256(_compact(head))
    for line in history:
        digest.update(line)
    return digest.hexdigest()


def write_archive(game: ArchivedGame, history: Iterable[dict[str, Any]]) -> list[File]:
    """Write a game as its export's files.

    Each snapshot has a line of its own, which lets a large file be read in pieces.
    """
    head = game.model_dump(mode="json", by_alias=True)
    head["settings"] = game.settings.model_dump(mode="json", exclude_unset=True)
    # The checksum comes before the history, which would not fit in memory uncompressed.
    packed = [_packed(_compact(snapshot)) for snapshot in history]
    if len(packed) > limits.EXPORT_STATES or sum(map(len, packed)) > limits.EXPORT_STORED_BYTES:
        raise too_large()
    checksum = _checksum(head, map(zlib.decompress, packed))
    opening = _compact({**head, "checksum": checksum}).removesuffix(b"}") + _HISTORY_OPENS
    return fitted("game.json", _within_limits(_written_lines(opening, packed)))


def _written_lines(opening: bytes, packed: Sequence[bytes]) -> Iterator[bytes]:
    yield opening + b"\n"
    for number, snapshot in enumerate(packed, 1):
        yield zlib.decompress(snapshot) + (b",\n" if number < len(packed) else b"\n")
    yield _HISTORY_CLOSES


def _within_limits(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Pass the lines on, refusing a file that could not be read back."""
    size = 0
    for line in lines:
        size += len(line)
        if size > limits.EXPORT_BYTES or len(line) > limits.EXPORT_PIECE_BYTES:
            raise too_large()
        yield line


def read_archive(data: bytes) -> Archive:
    """Read an export, refusing one that is malformed or refers to things that it lacks.

    Whether it is `intact` is left to ask.
    """
    try:
        head, history = _split(unpacked_chunks(data))
        checksum = head.pop("checksum", None)
        packed = []
        links = []
        game = ArchivedGame.model_validate_json(_compact(head))
        stored_bytes = 0
        for line in map(_compact, history):
            snapshot = ArchivedSnapshot.model_validate_json(line)
            links.append((snapshot.id, snapshot.parent_id, snapshot.turn_id))
            packed.append(_packed(line))
            stored_bytes += len(packed[-1])
            if len(packed) > limits.EXPORT_STATES:
                raise Refused(f"That file has more than {limits.EXPORT_STATES:,} states, which is the most.")
            if stored_bytes > limits.EXPORT_STORED_BYTES:
                raise Refused(f"That game would take more than {limits.EXPORT_STORED_BYTES // 2**20} MB to store.")
    except ValidationError as error:
        raise Refused(f"{DAMAGED}. {explain(error, most=2)}") from None
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
        raise Refused(f"{DAMAGED}, or was cut short. It is not valid JSON: {cause}.") from None
    _check_references(game, links)
    return Archive(game, packed, intact=checksum == _checksum(head, map(zlib.decompress, packed)))


def decompressed(data: bytes) -> bytes:
    return b"".join(unpacked_chunks(data))


def _split(chunks: Iterator[bytes]) -> tuple[dict[str, Any], Iterable[Any]]:
    """Split a file into its head and its history.

    One of ordinary size may have been saved in any layout or encoding.
    """
    opening = bytearray()
    for chunk in chunks:
        opening += chunk
        if len(opening) > limits.EXPORT_PIECE_BYTES:
            lines = _lines(chain([bytes(opening)], chunks))
            head = _known(json.loads(next(lines).removesuffix(_HISTORY_OPENS) + b"}"))
            return head, (json.loads(line.removesuffix(b",")) for line in lines if line != _HISTORY_CLOSES)
    text = "" if opening.startswith(b"PK") else decode_text(bytes(opening), "That file")
    head = _known(json.loads(text) if text.lstrip().startswith("{") else None)
    if not isinstance(history := head.pop("history", None), list):
        raise Refused(f"{DAMAGED}: it has no history.")
    return head, history


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        if max(map(len, [*lines, rest])) > limits.EXPORT_PIECE_BYTES:
            raise Refused("That file is too large to read in one piece. Send it just as `/game export` wrote it.")
        yield from (line.rstrip() for line in lines)
    if rest:
        yield rest.rstrip()


def _known(head: Any) -> dict[str, Any]:
    if not isinstance(head, dict) or head.get("format") != FORMAT:
        raise Refused(f"{_NOT_AN_EXPORT} Send its `game.json`, `.json.gz` or `.json.xz` file, or every piece.")
    if isinstance(version := head.get("version"), int) and version > VERSION:
        raise Refused(f"That file is of version {version}, which needs a newer Turnkeeper. This one reads {VERSION}.")
    return head


def _check_references(game: ArchivedGame, links: Sequence[tuple[int, int | None, int]]) -> None:
    turns = {turn.id for turn in game.turns}
    snapshots: dict[int, int] = {}
    for key, parent_id, turn_id in links:
        _require(key not in snapshots, f"state {key} is there twice")
        _require(parent_id in snapshots if snapshots else parent_id is None, f"state {key} follows no earlier state")
        _require(turn_id in turns, f"state {key} belongs to no turn")
        snapshots[key] = turn_id
    _require(game.snapshot_id in snapshots and game.turn_id in turns, "its present state or turn is missing")
    for turn in game.turns:
        _require(
            turn.result_id is None or snapshots.get(turn.result_id) == turn.id, f"turn {turn.number} lacks its result"
        )
        _distinct("order sheet", (sheet.faction for sheet in turn.sheets))
        for sheet in turn.sheets:
            _distinct("post", (post.number for post in sheet.posts))
        _distinct("ruling", (case.number for case in turn.cases))
    _require(all(roll.turn_id in turns for roll in game.rolls), "a roll belongs to no turn")
    _distinct("turn", (turn.id for turn in game.turns))
    _distinct("turn", ((turn.number, turn.attempt) for turn in game.turns))
    attempts = Counter(turn.number for turn in game.turns)
    _require(all(1 <= turn.attempt <= attempts[turn.number] for turn in game.turns), "an attempt at a turn is missing")
    _distinct("seat", (seat.faction for seat in game.seats))
    _distinct("member", (member.user_id for member in game.members))
    _distinct("conference", (conference.number for conference in game.conferences))
    _distinct("roll", (roll.number for roll in game.rolls))
    _distinct("ticket", (ticket.number for ticket in game.tickets))
    for ticket in game.tickets:
        _distinct(f"ticket {ticket.number}'s file", (file.number for file in ticket.files))
    _distinct("post's file", (file.number for file in game.post_files))
    _distinct("map file", (file.digest for file in game.map_files))
    _require(all(digest_of(file.data) == file.digest for file in game.map_files), "a map's file has been altered")
    _distinct("audit entry", (entry.number for entry in game.audit))


def _distinct(noun: str, keys: Iterable[Hashable]) -> None:
    for key, times in Counter(keys).items():
        _require(times == 1, f"{noun} {key} is there twice")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Refused(f"{DAMAGED}: {otherwise}.")
