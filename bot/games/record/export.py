"""Writing a game out."""

import json
import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from typing import Any, TypeVar

from sqlalchemy.orm import class_mapper
from sqlmodel import col, select

from bot import limits
from bot.games.access import Caller, Visitor, action, query
from bot.games.campaign import Campaign
from bot.games.record import chronicle
from bot.games.record.archive import write_archive
from bot.games.record.archive_format import FORMAT, VERSION, ArchivedGame, ArchivedSnapshot
from bot.games.running.service import Done, Games
from bot.games.shared import audit, update_pictures
from bot.games.shared.notices import note_peek
from bot.messages import File, Message
from bot.store.database import unpack
from bot.store.tables import (
    Application,
    AuditEntry,
    CaseRow,
    Conference,
    Game,
    LoggedRoll,
    MapFile,
    Member,
    OrderSheetRow,
    Phase,
    PostFile,
    Seat,
    Snapshot,
    TableRow,
    Ticket,
    TicketFile,
    Turn,
    UpdatePicture,
)
from rules.core.dice import commitment
from rules.core.wording.pages import Page

OfGame = TypeVar(
    "OfGame",
    Application,
    Conference,
    AuditEntry,
    LoggedRoll,
    MapFile,
    Member,
    PostFile,
    Seat,
    Snapshot,
    Ticket,
    TicketFile,
    Turn,
    UpdatePicture,
)
OfTurn = TypeVar("OfTurn", CaseRow, OrderSheetRow)

LEFT_OUT: dict[type[TableRow], set[str]] = {
    Game: {"id", "guild_id", "digest", "wake_at", "retry_at", "evicted_at", "layout_stale", "changes"},
    Seat: {"panel_id"},
    Snapshot: {"digest"},
    OrderSheetRow: {"turn_id"},
    CaseRow: {"turn_id"},
    TicketFile: {"ticket"},
}
"""The columns that belong to one server, or that an import works out again."""


async def export_game(games: Games, caller: Caller) -> Done[Message]:
    """Send the whole game, or what the caller may know of it.

    The audit's entry comes first, and apart, so that the long read that follows keeps no writer waiting.
    """
    noted = await games.run(caller, _note())
    return await games.run(replace(caller, game_id=noted.game_id), _export())


@action(Visitor)
def _note(visitor: Visitor) -> None:
    if visitor.is_moderator:
        note_peek(visitor.campaign, "exported the game")
        audit.record(visitor.campaign, visitor.caller, "Exported the game.")


@query(Visitor)
def _export(visitor: Visitor) -> Message:
    campaign = visitor.campaign
    game = campaign.game
    if not visitor.is_moderator and game.phase is not Phase.ENDED:
        return chronicle.so_far(visitor)
    contents = _contents(campaign, with_desk=visitor.is_moderator)
    snapshots = list(map(_columns, _rows(campaign, Snapshot)))
    files = campaign.workers.run_within(campaign.workers.allowance.for_a_whole_game, _write, contents, snapshots)
    lead = f"This is the whole of {game.name}. `/game import` continues it, and `turnkeeper verify` checks it."
    if len(files) > 1:
        lead += f" It comes in {len(files)} pieces, and both need them all."
    if dropped := sum(not file["data"] for ticket in contents["tickets"] for file in ticket["files"]):
        lead += f" Of the tickets' files, it has only the names of the oldest {dropped:,}."
    if dropped := sum(bool(file["name"]) and not file["data"] for file in contents["post_files"]):
        lead += f" Of the posts' pictures, it has only the names of the oldest {dropped:,}."
    if not visitor.is_moderator:
        lead += " Only posts, applications, messages to the moderators and the audit that quotes them are left out."
    elif game.phase is not Phase.ENDED:
        lead += " It holds every secret, so keep it from the players until the end."
        if game.phase is Phase.OPEN:
            lead += " The gazette will say that it was exported while orders were open."
    return Message(Page("", lead), files=files)


def _contents(campaign: Campaign, *, with_desk: bool) -> dict[str, Any]:
    """All of the game but its snapshots."""
    sheets = _by_turn(campaign, OrderSheetRow)
    cases = _by_turn(campaign, CaseRow)
    turns = _rows(campaign, Turn)
    tables: dict[str, Sequence[TableRow]] = {
        "seats": _rows(campaign, Seat),
        "members": _rows(campaign, Member),
        "conferences": _rows(campaign, Conference),
        "rolls": _rows(campaign, LoggedRoll),
        "map_files": _rows(campaign, MapFile),
        "applications": _rows(campaign, Application) if with_desk else [],
        "update_pictures": update_pictures.in_updates(_rows(campaign, UpdatePicture), turns),
        "audit": _rows(campaign, AuditEntry) if with_desk else [],
    }
    return {
        "format": FORMAT,
        "version": VERSION,
        "release": version("turnkeeper"),
        **_columns(campaign.game),
        **{name: list(map(_columns, rows)) for name, rows in tables.items()},
        "tickets": _tickets(campaign) if with_desk else [],
        "post_files": _post_files(campaign) if with_desk else [],
        "turns": [_turn(turn, sheets[turn.id], cases[turn.id], with_posts=with_desk) for turn in turns],
    }


def _write(contents: dict[str, Any], snapshots: Sequence[dict[str, Any]]) -> list[File]:
    return write_archive(ArchivedGame.model_validate(contents, by_name=True), map(_snapshot, snapshots))


def _columns(row: TableRow) -> dict[str, Any]:
    """A row as the export holds it.

    The format refuses a column that it does not know: add a new one there or to `LEFT_OUT`.
    """
    return row.model_dump(exclude={"game_id", *LEFT_OUT.get(type(row), ())})


def _tickets(campaign: Campaign) -> list[dict[str, Any]]:
    files = defaultdict(list)
    for file in _rows(campaign, TicketFile):
        files[file.ticket].append(_columns(file))
    return [_columns(ticket) | {"files": files[ticket.number]} for ticket in _rows(campaign, Ticket)]


def _post_files(campaign: Campaign) -> list[dict[str, Any]]:
    """The posts' files, with the data of the newest only, so that the export can still be sent."""
    files = [_columns(file) for file in _rows(campaign, PostFile)]
    size = 0
    for file in reversed(files):
        size += len(file["data"])
        if size > limits.POST_FILE_BYTES:
            file["data"] = b""
    return files


def _rows(campaign: Campaign, table: type[OfGame]) -> Sequence[OfGame]:
    in_order = select(table).where(table.game_id == campaign.game.id).order_by(*class_mapper(table).primary_key)
    return campaign.session.exec(in_order).all()


def _by_turn(campaign: Campaign, table: type[OfTurn]) -> dict[int, list[OfTurn]]:
    rows = select(table).join(Turn, col(Turn.id) == table.turn_id).where(Turn.game_id == campaign.game.id)
    grouped = defaultdict(list)
    for row in campaign.session.exec(rows.order_by(*class_mapper(table).primary_key)):
        grouped[row.turn_id].append(row)
    return grouped


def _turn(turn: Turn, sheets: Sequence[OrderSheetRow], cases: Sequence[CaseRow], *, with_posts: bool) -> dict[str, Any]:
    return {
        **_columns(turn),
        "open_hash": commitment(turn.open_secret),
        "sealed_hash": commitment(turn.sealed_secret),
        "sheets": [_columns(sheet) | ({} if with_posts else {"posts": []}) for sheet in sheets],
        "cases": list(map(_columns, cases)),
    }


def _snapshot(columns: dict[str, Any]) -> dict[str, Any]:
    """A snapshot as it was stored, so that no rules are needed."""
    in_order = sorted(columns, key=list(ArchivedSnapshot.model_fields).index)
    return {name: _unpacked(columns[name]) if isinstance(columns[name], bytes) else columns[name] for name in in_order}


def _unpacked(blob: bytes) -> Any:
    try:
        return json.loads(unpack(blob))
    except (zlib.error, ValueError):
        # The rest of the game is still worth having.
        return {"damaged": b64encode(blob).decode()}
