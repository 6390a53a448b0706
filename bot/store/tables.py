"""The database's tables. After changing one, see "Migrations" in docs/architecture.md.

A few keep an older name in the database, given by `__tablename__` or a column's `name`.
"""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, Enum, Index, MetaData, UniqueConstraint, false
from sqlmodel import Field, SQLModel

from bot.schedule.turn_life import Phase as Phase


class TableRow(SQLModel):
    """The base of every table."""

    # SQLite can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )

    # SQLModel's own sets a value through the ORM and then again through Pydantic, only to refuse a misspelt name.
    # That is left to mypy.
    __setattr__ = object.__setattr__  # type: ignore[assignment]


def serial() -> Any:
    """An id column. The database sets it when the row is written, or `Database.new_id` beforehand."""
    return Field(default=None, primary_key=True)


def snowflake(**options: Any) -> Any:
    """A column for one of Discord's ids."""
    return Field(sa_type=BigInteger, **options)


def part_of(table: str, **options: Any) -> Any:
    """A column that names a row of that table, with which this row is deleted."""
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", **options)


def one_of(members: type[StrEnum], **options: Any) -> Any:
    """A column for an enum. It is plain text, so that a new member needs no migration."""
    return Field(sa_type=Enum(members, native_enum=False, length=20), **options)


def json_column(**options: Any) -> Any:
    """A column of JSON. Changes made in place are not saved: assign a new value."""
    return Field(sa_type=JSON, **options)


class Game(TableRow, table=True):
    """One game in one server."""

    # Buttons carry game ids, so a deleted game's id must never come back.
    __table_args__ = {"sqlite_autoincrement": True}

    id: int = serial()
    guild_id: int = snowflake(index=True)
    name: str
    rules_id: str
    phase: Phase = one_of(Phase, default=Phase.LOBBY)
    turn_id: int = 0
    """The turn being played."""
    snapshot_id: int = 0
    """The state as it is now."""
    digest: str = ""
    schedule: str
    scheduled_at: datetime
    """Where a schedule such as `every 24h` counts from."""
    deadline: datetime | None = None
    wake_at: datetime | None = Field(default=None, index=True)
    """When the scheduler must next look at this game."""
    retry_at: datetime | None = None
    """Equal to `wake_at` while the game is waiting out a fault in its rules."""
    paused_at: datetime | None = None
    settings: dict[str, Any] = json_column(default_factory=dict)
    """Those that a moderator has set. See `bot.games.settings`."""
    evicted_at: datetime | None = None
    """Since when the bot has not been in its server."""
    layout_stale: bool = True
    """Its channels or roles in Discord are not yet what its rows say."""
    changes: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """How many transactions have changed it. One commits only if this is still what it read."""

    @property
    def has_failed(self) -> bool:
        """Whether it is waiting out a fault in its rules."""
        return self.wake_at is not None and self.wake_at == self.retry_at


class Turn(TableRow, table=True):
    """One attempt at a turn. A rollback makes another."""

    __table_args__ = (UniqueConstraint("game_id", "number", "attempt"),)

    id: int = serial()
    game_id: int = part_of("game")
    number: int
    attempt: int = 1
    open_secret: str
    sealed_secret: str
    opened_at: datetime
    graced: bool = False
    """Its deadline has waited for silent factions, which it does only once."""
    held_until: datetime | None = None
    """When its hold runs out. A turn is held only once, so after that a lock publishes it."""
    human_seats: list[str] | None = json_column(default=None, sa_column_kwargs={"name": "manned"})
    """The seats that had players when its orders closed. Whoever comes or goes later, it resolves the same."""
    notices: list[dict[str, Any]] = json_column(default_factory=list)
    """Events that the moderators have added to its results."""
    result_id: int | None = None
    """The snapshot that resolving it made, once that is published."""


class CaseRow(TableRow, table=True):
    """A ruling that came up when a turn was held or previewed, and the moderator's answer."""

    __tablename__ = "ruling_case"

    turn_id: int = part_of("turn", primary_key=True)
    number: int = Field(primary_key=True)
    ruling: dict[str, Any] = json_column()
    raised: bool = True
    """The turn still asks it. Another answer may have made it moot."""
    verdict: dict[str, Any] | None = json_column(default=None)
    settled: bool = False
    """The verdict answers the question as it now stands."""
    unread_effects: str = Field(default="", sa_column_kwargs={"server_default": ""})
    """Effects that were typed and refused, kept for the next try."""


class Snapshot(TableRow, table=True):
    """A state, and the change that made it from its parent. Never overwritten."""

    id: int = serial()
    game_id: int = part_of("game", index=True)
    parent_id: int | None
    turn_id: int = part_of("turn", index=True)
    """The turn whose dice the change used."""
    version: int
    """Of the state's stored shape."""
    revision: int = Field(default=1, sa_column_kwargs={"server_default": "1"})
    """Of the rules that worked it out."""
    digest: str
    change: bytes
    state: bytes
    record: bytes


class RunBy(StrEnum):
    """Who gives a seat's orders."""

    PLAYERS = "players"
    """Or the computer, while it has none."""
    MODERATOR = "moderator"
    MODERATOR_AIDED = "moderator_aided"
    """The computer finishes the moderators' orders."""


class Seat(TableRow, table=True):
    """A faction that people can play, and its record of absences."""

    game_id: int = part_of("game", primary_key=True)
    faction: str = Field(primary_key=True)
    number: int
    has_channel: bool = Field(default=False, sa_column_kwargs={"name": "furnished"})
    """It has had a player, and so has a channel and a role."""
    panel_id: int | None = snowflake(default=None)
    """The pinned message in its channel."""
    graces_used: int = 0
    misses: int = 0
    """Deadlines that it has let pass in silence, in a row."""
    insiders: list[int] = json_column(default_factory=list)
    """Users who have left it, and still know its secrets."""
    run_by: RunBy = one_of(RunBy, default=RunBy.PLAYERS, sa_column_kwargs={"server_default": RunBy.PLAYERS.name})


class Stage(StrEnum):
    """How far an application has got."""

    WAITING = "waiting"
    APPROVED = "approved"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class Application(TableRow, table=True):
    """Someone's request to found a nation and play it."""

    game_id: int = part_of("game", primary_key=True)
    number: int = Field(primary_key=True)
    user_id: int = snowflake()
    applicant: str
    name: str
    colour: str
    flag: str
    places: str
    """These three are as typed, and may be empty."""
    answers: dict[str, str] = json_column()
    """By question. Where one box took them all, they are under the empty one."""
    picture: bytes = b""
    """Of the flag, as a small PNG. It goes if the application is declined or withdrawn."""
    opened_at: datetime
    stage: Stage = one_of(Stage, default=Stage.WAITING)
    reason: str = ""
    """Why it was declined."""


class Member(TableRow, table=True):
    """Someone who plays or moderates a game."""

    game_id: int = part_of("game", primary_key=True)
    user_id: int = snowflake(primary_key=True, index=True)
    name: str
    faction: str | None = None
    team_role: str = ""
    moderator: bool = False
    away: bool = False
    """The computer plays their seat until they are back."""


class Conference(TableRow, table=True):
    """A private channel that several factions share."""

    game_id: int = part_of("game", primary_key=True)
    number: int = Field(primary_key=True)
    name: str
    host: str
    factions: list[str] = json_column()


class OrderSheetRow(TableRow, table=True):
    """One faction's orders for one turn."""

    __tablename__ = "sheet"

    turn_id: int = part_of("turn", primary_key=True)
    faction: str = Field(primary_key=True)
    signed_orders: list[dict[str, Any]] = json_column(default_factory=list, sa_column_kwargs={"name": "slips"})
    ready: bool = False
    posts: list[dict[str, Any]] = json_column(default_factory=list, sa_column_kwargs={"server_default": "[]"})
    """What its players wrote, whole. See `bot.games.playing.posts`."""


class PostFile(TableRow, table=True):
    """A picture or other file that came with a post."""

    __tablename__ = "post_file"

    game_id: int = part_of("game", primary_key=True)
    number: int = Field(primary_key=True)
    turn: int
    name: str
    data: bytes


class MapFile(TableRow, table=True):
    """A map's picture, or the places traced on it. States name these by digest, so each is stored once."""

    __tablename__ = "map_file"

    game_id: int = part_of("game", primary_key=True)
    digest: str = Field(primary_key=True)
    data: bytes


class UpdatePicture(TableRow, table=True):
    """A picture in a moderator's update, which names it by its key."""

    __tablename__ = "update_picture"

    game_id: int = part_of("game", primary_key=True)
    key: str = Field(primary_key=True)
    turn: int
    """In which it was first sent."""
    data: bytes


class Proposed(TableRow, table=True):
    """A proposal on some order sheet, filed again under its recipient."""

    turn_id: int = part_of("turn", primary_key=True)
    recipient: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    proposer: str
    order: dict[str, Any] = json_column()


class Figure(TableRow, table=True):
    """What a faction could chart as a turn opened. The public's figures are under the empty faction."""

    game_id: int = part_of("game", primary_key=True)
    faction: str = Field(primary_key=True)
    turn: int = Field(primary_key=True)
    charts: dict[str, dict[str, str]] = json_column()


class LoggedRoll(TableRow, table=True):
    """A roll that someone made with `/roll`."""

    __tablename__ = "logged_roll"

    game_id: int = part_of("game", primary_key=True)
    number: int = Field(primary_key=True)
    turn_id: int = part_of("turn", index=True)
    user_id: int = snowflake()
    roller: str
    notation: str
    reason: str
    working: str
    total: str
    public: bool
    """Made where everyone could see it."""
    sealed: bool
    """Which of the turn's secrets it came from."""


class Ticket(TableRow, table=True):
    """A player's private message to the moderators."""

    game_id: int = part_of("game", primary_key=True)
    number: int = Field(primary_key=True)
    faction: str
    author_id: int = snowflake()
    author: str
    text: str
    opened_at: datetime
    claimed_by: int | None = snowflake(default=None)
    closed_at: datetime | None = None
    answer: str = Field(default="", sa_column_kwargs={"server_default": ""})
    """The latest."""
    answered_by: int | None = snowflake(default=None)


class TicketFile(TableRow, table=True):
    """A file that came with a ticket."""

    __tablename__ = "ticket_file"

    game_id: int = part_of("game", primary_key=True)
    ticket: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    name: str
    data: bytes


class AuditEntry(TableRow, table=True):
    """Something that a moderator did. In its plain text, users and times are written as Discord's tags."""

    __tablename__ = "deed"

    game_id: int = part_of("game", primary_key=True)
    number: int = Field(primary_key=True)
    turn: int
    at: datetime
    user_id: int = snowflake()
    command: str
    """As it was typed; empty for a button."""
    summary: str


class DiscordPlace(TableRow, table=True):
    """A channel, category or role that the bot made for a game."""

    __tablename__ = "place"

    game_id: int = part_of("game", primary_key=True)
    key: str = Field(primary_key=True)
    discord_id: int = snowflake(index=True)
    shape: str = ""
    """Its name and access as last applied, to tell when the game wants them changed."""
    stuck: bool = False
    """Its messages are not arriving, and the moderators have been told."""
    exposed: bool = False
    """Outsiders can read it, so its messages wait, and the moderators have been told."""
    panel_failed: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """Its panel is out of date or unpinned, and is to be tried again even after a restart."""


class Card(TableRow, table=True):
    """A posted message that is kept up to date, such as a ticket's or a proposal's."""

    game_id: int = part_of("game", primary_key=True)
    key: str = Field(primary_key=True)
    message_id: int = snowflake(primary_key=True)
    channel_id: int = snowflake()


class PlannedDiscordPlace(TableRow, table=True):
    """A place that the bot is about to make. After a crash, this tells it from a namesake that was there before."""

    __tablename__ = "groundwork"

    game_id: int = part_of("game", primary_key=True)
    key: str = Field(primary_key=True)
    newer_than: int = snowflake()


class Grant(TableRow, table=True):
    """A role that the bot has given. Without the members intent, Discord will not list them."""

    __tablename__ = "role_grant"

    game_id: int = part_of("game", primary_key=True)
    role: str = Field(primary_key=True)
    user_id: int = snowflake(primary_key=True)


class Outgoing(TableRow, table=True):
    """A message that is committed and not yet known to have arrived."""

    __table_args__ = (Index("ix_outgoing_lane", "game_id", "place", "id"), {"sqlite_autoincrement": True})

    id: int = serial()
    game_id: int = part_of("game")
    place: str
    marker: str
    """Hidden in the message, so that it can be found again after a crash."""
    part: bytes
    tried_at: datetime | None = None
    """Set before the first attempt: from then on it may already have arrived."""
    failures: int = 0
    retry_at: datetime | None = Field(default=None, index=True)
    stalled_at: datetime | None = None
    """When it was first seen waiting for a channel that it cannot reach."""
