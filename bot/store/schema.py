"""Which migration a database has reached, and bringing it up to date."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from bot.store.database import Database
from bot.store.peers import lock_key
from rules.core.errors import Refused


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    return config


def known_revisions() -> list[str]:
    """The migrations that this version has, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(alembic_config()).walk_revisions()]


def revision_of(database: Database) -> str | None:
    """The migration that a database has reached, or None if it is still to be made.

    One from a newer Turnkeeper is refused, untouched.
    """
    if database.file and not database.file.exists():
        return None
    with database.engine.connect() as connection:
        revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in known_revisions():
        raise Refused(
            f"{database} was written by a newer Turnkeeper (schema {revision}; this one knows up to "
            f"{known_revisions()[0]}). It is untouched. Upgrade Turnkeeper, or restore an older backup."
        )
    return revision


def upgrade(database: Database, revision: str = "head") -> None:
    """Make or migrate the database, all the way or not at all."""
    if database.file:
        database.file.parent.mkdir(parents=True, exist_ok=True)
        # It will hold every game's secrets.
        database.file.touch(mode=0o600)
    with database.writing_engine.execution_options(migrating=True).connect() as connection:
        try:
            _upgrade(connection, revision)
        finally:
            # On SQLite its foreign keys are off, so it must not go back to the pool.
            connection.invalidate()


def _upgrade(connection: Connection, revision: str) -> None:
    sqlite = connection.dialect.name == "sqlite"
    with connection.begin():
        if not sqlite:
            connection.execute(select(func.pg_advisory_xact_lock(lock_key("migrating"))))
        command.upgrade(alembic_config(connection), revision)
        if sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise RuntimeError("A migration left rows without their parents, and was undone.")
