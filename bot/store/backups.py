"""Backups. Each is one SQLite file, whichever kind of database it was taken from."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout
from sqlalchemy import Connection, func, select, update

from bot.clock import wall_clock
from bot.store import schema
from bot.store.copying import copy_rows
from bot.store.database import Database
from bot.store.peers import RUNNING, lock_key
from bot.store.tables import Game, Outgoing
from rules.core.errors import Refused

_log = logging.getLogger(__name__)


def new_name(folder: Path, occasion: str = "") -> Path:
    """A path in that folder, named for the time, that no file has yet."""
    stem = "-".join(filter(None, ("turnkeeper", f"{wall_clock():%Y%m%d-%H%M%S}", occasion)))
    file = folder / f"{stem}.db"
    number = 1
    while file.exists():
        number += 1
        file = folder / f"{stem}-{number}.db"
    return file


def migrate(database: Database, folder: Path) -> None:
    """Bring the schema up to date, after a backup into that folder if there is anything to change."""
    revision = schema.revision_of(database)
    newest = schema.known_revisions()[0]
    if revision not in (None, newest):
        file = new_name(folder, f"before-{newest}")
        back_up(database, file)
        _log.info("Backed up to %s before migrating from %s to %s.", file, revision, newest)
    schema.upgrade(database)


def back_up(database: Database, file: Path) -> None:
    """Copy the database as it is at one moment, even while the bot runs. The file appears whole or not at all."""
    revision = schema.revision_of(database)
    if revision is None:
        raise Refused(f"There is nothing to back up: {database} has never been used. Check TURNKEEPER_DATABASE_URL.")
    if file.exists():
        raise Refused(f"{file} already exists. Choose another name.")
    with _draft_of(file) as draft:
        if database.file:
            _copy_file(database.file, draft)
        else:
            with closing(Database(str(draft))) as copy:
                schema.upgrade(copy, revision)
                with database.engine.connect() as source, copy.writing_engine.begin() as target:
                    copy_rows(source, target)
        _put_in_place(draft, file)


def restore(file: Path, database: Database, folder: Path) -> Path | None:
    """Replace the database with a backup. Returns where, in that folder, what it held before is kept."""
    with not_running(database), _working_copy(file, near=database.file or folder / file.name) as copy:
        # They may have been delivered since the backup was taken, so have the outbox look before it sends.
        with copy.writing_engine.begin() as connection:
            connection.execute(update(Outgoing).values(tried_at=wall_clock()))
        kept = new_name(folder, "before-restore")
        if database.file and copy.file:
            copy.close()
            _set_aside(database.file, kept)
            _put_in_place(copy.file, database.file)
        else:
            if schema.revision_of(database):
                back_up(database, kept)
            with _taken_over(database) as target, copy.engine.connect() as source:
                copy_rows(source, target)
    return kept if kept.exists() else None


def move(file: Path, database: Database) -> int:
    """Copy a SQLite database into an unused PostgreSQL one. Returns how many rows that was."""
    if database.file:
        raise Refused("Set TURNKEEPER_DATABASE_URL to the PostgreSQL database that the games should move to.")
    _require_file(file)
    with (
        not_running(Database(str(file.absolute()))),
        _working_copy(file, near=file) as copy,
        _taken_over(database) as target,
    ):
        if target.scalar(select(func.count()).select_from(Game)):
            raise Refused(f"{database} already has games. To replace them, use `turnkeeper restore`.")
        with copy.engine.connect() as source:
            return copy_rows(source, target)


@contextmanager
def not_running(database: Database, seconds_to_wait: float = 0) -> Iterator[None]:
    """Keep any other Turnkeeper off a SQLite file until the block ends."""
    if database.file is None:
        yield
        return
    with database.explained():
        database.file.parent.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(f"{database.file}.lock").acquire(seconds_to_wait)
        except Timeout:
            raise Refused(f"Turnkeeper is running on {database}. Stop it first.") from None
    with held:
        yield


@contextmanager
def _taken_over(database: Database) -> Iterator[Connection]:
    """One transaction on an up-to-date PostgreSQL database that no bot is running on."""
    with database.writing_engine.begin() as connection:
        if not connection.scalar(select(func.pg_try_advisory_xact_lock(lock_key(RUNNING)))):
            raise Refused(f"Turnkeeper is running on {database}. Stop every process first.")
        schema.revision_of(database)
        schema.upgrade(database)
        yield connection


@contextmanager
def _working_copy(file: Path, near: Path) -> Iterator[Database]:
    """A backup, checked and brought up to date. The file itself is only read."""
    _require_file(file)
    with _draft_of(near) as draft:
        _copy_file(file, draft)
        with closing(Database(str(draft))) as copy:
            try:
                revision = schema.revision_of(copy)
            except Refused:
                raise Refused(f"{file} was written by a newer Turnkeeper. Upgrade this one first.") from None
            if revision is None:
                raise Refused(f"{file} is not a Turnkeeper database.")
            schema.upgrade(copy)
            yield copy


def _require_file(file: Path) -> None:
    if not file.is_file():
        raise Refused(f"There is no file {file}.")


@contextmanager
def _draft_of(file: Path) -> Iterator[Path]:
    """A path on the same disk, which is cleared away afterwards."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        folder = TemporaryDirectory(dir=file.parent.absolute(), prefix=".draft-")
    except OSError as error:
        raise Refused(f"Cannot write in {file.parent}: {error.strerror}.") from None
    with folder:
        yield Path(folder.name, "draft.db")


def _copy_file(file: Path, draft: Path) -> None:
    try:
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        raise Refused(f"Cannot copy {file}: {error}.") from None
    if verdict != "ok":
        raise Refused(f"{file} is damaged: {verdict.splitlines()[-1]}.")


def _put_in_place(draft: Path, file: Path) -> None:
    # Out of WAL mode it is one file, which can be read from anywhere.
    with closing(sqlite3.connect(draft)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")
    draft.chmod(0o600)
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.replace(file)


def _set_aside(file: Path, kept: Path) -> None:
    """Copy a database file as it is, with its log, since it may be too damaged to back up."""
    kept.parent.mkdir(parents=True, exist_ok=True)
    for suffix in ("", "-wal"):
        if Path(f"{file}{suffix}").exists():
            shutil.copy(f"{file}{suffix}", f"{kept}{suffix}")
    for suffix in ("-wal", "-shm"):
        Path(f"{file}{suffix}").unlink(missing_ok=True)
