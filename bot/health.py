"""What plain `turnkeeper doctor` checks. It changes nothing, and never calls Discord."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path

from sqlalchemy import text
from sqlmodel import and_, col, func, select

from bot.settings import Settings
from bot.shards import Shards
from bot.store import schema
from bot.store.database import Database
from bot.store.tables import DiscordPlace, Game, Outgoing
from rules.core.errors import Refused
from rules.core.wording.prose import count

OVERDUE = timedelta(minutes=30)
"""Twice the scheduler's sweep, so that a running bot has had its chance."""
_LEAST_FREE_MB = 100


class Severity(StrEnum):
    OK = "ok"
    WARNING = "warning"
    """Worth a look, but restarting the bot would not help."""
    FAILED = "FAILED"


@dataclass(frozen=True, slots=True)
class Finding:
    """One line of `turnkeeper doctor`."""

    subject: str
    severity: Severity
    text: str


def examine(settings: Settings, now: datetime, *, thorough: bool) -> Iterator[Finding]:
    """Check the token, the database, the disk and the backlog."""
    yield _token(settings)
    try:
        with closing(Database(settings.database_url)) as database, database.explained():
            revision = schema.revision_of(database)
            yield Finding(
                "database", Severity.OK, f"{database}." if revision else f"{database}, to be made at the start."
            )
            if database.file:
                yield _disk(database.file)
            if database.file and revision and thorough:
                yield _integrity(database)
            if revision == schema.known_revisions()[0]:
                yield Finding("migrations", Severity.OK, f"Up to date, at {revision}.")
                yield from _backlog(database, Shards(settings.shard_count, settings.shard_ids), now)
            elif revision:
                yield Finding("migrations", Severity.WARNING, f"At {revision}. The next start backs up and migrates.")
    except Refused as refusal:
        yield Finding("database", Severity.FAILED, str(refusal))


def _token(settings: Settings) -> Finding:
    try:
        application = settings.application_id()
    except Refused as refusal:
        return Finding("settings", Severity.FAILED, str(refusal))
    shards = f"{len(settings.shard_ids)} of {count(settings.shard_count, 'shard')}"
    return Finding("settings", Severity.OK, f"A token for application {application}; {shards}.")


def _disk(file: Path) -> Finding:
    nearest = next(path for path in (file.absolute(), *file.absolute().parents) if path.exists())
    if not os.access(nearest, os.W_OK):
        return Finding("disk", Severity.FAILED, f"This user cannot write to {nearest}.")
    free = shutil.disk_usage(nearest).free // 2**20
    return Finding("disk", Severity.OK if free >= _LEAST_FREE_MB else Severity.FAILED, f"{free:,} MB free.")


def _integrity(database: Database) -> Finding:
    with database.engine.connect() as connection:
        verdict = str(connection.scalar(text("PRAGMA integrity_check(1)")))
    if verdict != "ok":
        return Finding("integrity", Severity.FAILED, f"{verdict.splitlines()[-1]}. Restore a backup.")
    return Finding("integrity", Severity.OK, "Every page reads correctly.")


def _backlog(database: Database, shards: Shards, now: datetime) -> list[Finding]:
    wake_at = col(Game.wake_at)
    retry_at = col(Outgoing.retry_at)
    late = now - OVERDUE
    ours = and_(shards.own_games, col(Game.evicted_at).is_(None))
    games = select(
        func.count(), func.count().filter(wake_at < late), func.count().filter(wake_at == Game.retry_at)
    ).where(ours)
    # A message that waits for a moderator to make its channel private again is not tried meanwhile.
    place = and_(
        col(DiscordPlace.game_id) == Outgoing.game_id,
        col(DiscordPlace.key) == Outgoing.place,
        ~col(DiscordPlace.exposed),
    )
    messages = (
        select(func.count(), func.count().filter(retry_at < late), func.count().filter(retry_at >= late))
        .select_from(Outgoing)
        .join(Game)
        .join(DiscordPlace, place)
        .where(ours)
    )
    with database.reading() as session:
        all_games, late_games, failing_games = session.exec(games).one()
        all_messages, late_messages, failing_messages = session.exec(messages).one()
    return [
        _queue("turns", count(all_games, "game"), late_games, failing_games, "stopped by a fault in the rules"),
        _queue(
            "messages",
            f"{all_messages:,} to deliver",
            late_messages,
            failing_messages,
            "put off after Discord failed them",
        ),
    ]


def _queue(subject: str, total: str, overdue: int, failing: int, why: str) -> Finding:
    if overdue:
        late = f"{overdue:,} more than {OVERDUE.seconds // 60} minutes overdue"
        return Finding(subject, Severity.FAILED, f"{total}, {late}. Is the bot running?")
    if failing:
        return Finding(subject, Severity.WARNING, f"{total}, {failing:,} {why}. The log says more.")
    return Finding(subject, Severity.OK, f"{total}, none overdue.")
