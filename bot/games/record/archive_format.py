"""What an exported game holds. docs/formats.md describes it, and `archive.py` reads and writes it."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BeforeValidator, ConfigDict, Field

from bot import limits
from bot.games.playing.posts import Post
from bot.games.playing.signed_orders import SignedOrder
from bot.games.settings import GameSettings
from bot.games.storage.stored import CHANGES, RECORDS
from bot.store.tables import Phase, RunBy, Stage
from bot.updates.pictures import KEY
from rules.core.history.changes import Change, Verdict
from rules.core.model import FactionId, Frozen
from rules.core.turns.events import Event
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Record

FORMAT = "turnkeeper-game"
VERSION = 2

Count = Annotated[int, Field(ge=0, lt=2**31 - 1)]
UserId = Annotated[int, Field(gt=0, lt=2**63)]
Moment = Annotated[AwareDatetime, Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))]
Hex = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class ArchivedSeat(Frozen):
    faction: FactionId
    number: Annotated[int, Field(ge=1, le=10_000)]
    has_channel: bool = Field(alias="furnished")
    graces_used: Count
    misses: Count
    insiders: list[UserId]
    run_by: RunBy = RunBy.PLAYERS


class ArchivedApplication(Frozen):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    number: Count
    user_id: Annotated[int, Field(ge=0, lt=2**63)]
    applicant: str
    name: str
    colour: str
    flag: str
    places: str
    answers: dict[str, str]
    picture: bytes = Field(max_length=limits.UPLOAD_BYTES)
    opened_at: Moment
    stage: Stage
    reason: str


class ArchivedMember(Frozen):
    user_id: UserId
    name: str
    faction: FactionId | None
    team_role: str
    moderator: bool
    away: bool


class ArchivedConference(Frozen):
    number: Count
    name: str = Field(max_length=100)
    host: FactionId
    factions: list[FactionId]


class ArchivedOrderSheet(Frozen):
    faction: FactionId
    signed_orders: list[SignedOrder] = Field(alias="slips", max_length=limits.ORDERS_A_TURN)
    ready: bool
    posts: list[Post] = Field(default_factory=list)


class ArchivedCase(Frozen):
    number: Count
    ruling: Ruling
    raised: bool
    verdict: Verdict | None
    settled: bool
    unread_effects: str = ""


class ArchivedTurn(Frozen):
    id: Count
    number: Count
    attempt: Count
    open_secret: Hex
    sealed_secret: Hex
    open_hash: Hex
    sealed_hash: Hex
    opened_at: Moment
    graced: bool
    held_until: Moment | None
    human_seats: list[FactionId] | None = Field(alias="manned")
    notices: list[Event]
    result_id: Count | None
    sheets: list[ArchivedOrderSheet]
    cases: list[ArchivedCase]


class ArchivedRoll(Frozen):
    number: Count
    turn_id: Count
    user_id: Annotated[int, Field(ge=0, lt=2**63)]
    roller: str
    notation: str
    reason: str
    working: str
    total: str
    public: bool
    sealed: bool


class ArchivedTicketFile(Frozen):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    number: Count
    name: str = Field(min_length=1, max_length=1024)
    data: bytes = Field(max_length=limits.UPLOAD_BYTES)
    """Empty if it made way for newer files."""


class ArchivedPostFile(Frozen):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    number: Count
    turn: Count
    name: str = Field(max_length=1024)
    data: bytes = Field(max_length=limits.UPLOAD_BYTES)
    """Empty if it made way for newer files, or its post was taken back."""


class ArchivedMapFile(Frozen):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    digest: Hex
    data: bytes = Field(max_length=limits.MAP_FILE_BYTES)


class ArchivedUpdatePicture(Frozen):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    key: str = Field(pattern=f"^{KEY}$")
    turn: Count
    data: bytes = Field(max_length=limits.UPLOAD_BYTES)


class ArchivedTicket(Frozen):
    number: Count
    faction: FactionId
    author_id: Annotated[int, Field(ge=0, lt=2**63)]
    author: str
    text: str
    opened_at: Moment
    claimed_by: UserId | None
    closed_at: Moment | None
    answer: str = ""
    answered_by: UserId | None = None
    files: list[ArchivedTicketFile] = Field(default_factory=list)


class ArchivedAuditEntry(Frozen):
    number: Count
    turn: Count
    at: Moment
    user_id: Annotated[int, Field(ge=0, lt=2**63)]
    command: str
    summary: str


class ArchivedGame(Frozen):
    """All of the file but its history and its checksum."""

    format: Literal["turnkeeper-game"]
    version: Literal[1, 2]
    release: str = Field(default="", max_length=100)
    """Of the Turnkeeper that wrote it. Version 1 does not say."""
    name: str
    rules_id: str
    phase: Phase
    turn_id: Count
    snapshot_id: Count
    schedule: str = Field(max_length=200)
    scheduled_at: Moment
    deadline: Moment | None
    paused_at: Moment | None
    settings: GameSettings
    seats: list[ArchivedSeat]
    members: list[ArchivedMember] = Field(max_length=2000)
    conferences: list[ArchivedConference]
    turns: list[ArchivedTurn]
    rolls: list[ArchivedRoll]
    tickets: list[ArchivedTicket]
    post_files: list[ArchivedPostFile] = Field(default_factory=list)
    map_files: list[ArchivedMapFile] = Field(default_factory=list, exclude_if=lambda files: not files)
    applications: list[ArchivedApplication] = Field(default_factory=list, exclude_if=lambda rows: not rows)
    update_pictures: list[ArchivedUpdatePicture] = Field(default_factory=list, exclude_if=lambda files: not files)
    audit: list[ArchivedAuditEntry]


class ArchivedSnapshot(Frozen):
    id: Count
    parent_id: Count | None
    turn_id: Count
    version: Count
    revision: Annotated[int, Field(ge=1, lt=2**31 - 1)] = 1
    change: Annotated[Change, BeforeValidator(CHANGES.upgraded)]
    state: dict[str, Any]
    record: Annotated[Record, BeforeValidator(RECORDS.upgraded)]


@dataclass(frozen=True, slots=True)
class Archive:
    """An export that has been read."""

    game: ArchivedGame
    history: Sequence[bytes]
    """Compressed, because a long game's states would not all fit in memory as objects."""
    intact: bool
    """It matches its checksum."""

    def snapshots(self) -> Iterator[ArchivedSnapshot]:
        """Read the history, oldest first."""
        return (ArchivedSnapshot.model_validate_json(zlib.decompress(one)) for one in self.history)
