"""Migrations, `backup`, `restore`, `move` and `doctor`."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import delete, select, text

import migrations
from bot.health import examine
from bot.settings import Settings
from bot.store import backups, copying, schema
from bot.store.database import Database
from bot.store.tables import Game, TableRow
from rules.core.errors import Refused
from scripts.loopback.payloads import TOKEN
from scripts.postgres import new_postgres_database
from tests.postgres import needs_postgres


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        schema.upgrade(opened)
        yield opened


@pytest.fixture
def command(turnkeeper, monkeypatch, database_url):
    """The command line, on the test's database. It has an event loop of its own, and so needs a thread."""
    monkeypatch.setenv("TURNKEEPER_DATABASE_URL", database_url)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    return lambda line: asyncio.to_thread(turnkeeper, line)


def contents(url):
    with closing(Database(str(url))) as database, database.engine.connect() as connection:
        return {
            table.name: sorted(map(repr, connection.execute(select(table))))
            for table in TableRow.metadata.sorted_tables
        }


async def test_the_migrations_make_the_tables(database):
    with database.engine.connect() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), TableRow.metadata)
    assert differences == []


async def test_a_database_from_a_newer_version_is_refused_untouched(database, command, tmp_path):
    with database.changing() as session:
        session.exec(text("UPDATE alembic_version SET version_num = '9999'"))
    database.close()
    before = database.file and database.file.read_bytes()
    with pytest.raises(Refused, match="newer Turnkeeper"):
        backups.migrate(database, tmp_path / "backups")
    code, printed = await command("doctor")
    assert code == 1
    assert "newer Turnkeeper" in printed
    database.close()
    assert before == (database.file and database.file.read_bytes())
    assert not (tmp_path / "backups").exists()


@pytest.fixture
def next_release(monkeypatch, tmp_path):
    """Adds a migration that runs the given code."""

    def release(code):
        folder = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "next")
        (folder / "versions" / "next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = 'next', '{schema.known_revisions()[0]}'\ndef upgrade():\n    {code}\n"
        )
        original = schema.alembic_config

        def config(connection=None):
            found = original(connection)
            found.set_main_option("script_location", str(folder))
            return found

        monkeypatch.setattr(schema, "alembic_config", config)

    return release


async def test_a_migration_is_preceded_by_a_backup_and_keeps_every_row(server, next_release, tmp_path):
    await server.play()
    before = contents(server.database_url)
    next_release("with op.batch_alter_table('game') as game: game.alter_column('digest', nullable=True)")
    await server.restart(backup_folder=tmp_path / "kept")
    await server.restart(backup_folder=tmp_path / "kept")
    (backup,) = (tmp_path / "kept").iterdir()
    assert "before-next" in backup.name
    assert schema.revision_of(server.bot.database) == "next"
    assert contents(backup) == contents(server.database_url) == before


async def test_a_failed_migration_changes_nothing(database, next_release, tmp_path):
    before = contents(database.address.render_as_string(hide_password=False))
    next_release("op.drop_table('outgoing'); 1 / 0")
    with pytest.raises(ZeroDivisionError):
        backups.migrate(database, tmp_path)
    assert contents(database.address.render_as_string(hide_password=False)) == before


async def test_a_backup_of_a_running_game_is_restored(server, command, tmp_path):
    ann, _ = await server.play()
    await ann.order("tax 2%")
    assert await command("backup monday.db") == (0, "Backed up to monday.db\n")
    then = contents(server.database_url)
    await server.resolve()
    later = contents(server.database_url)
    await server.bot.stop_work()

    code, printed = await command("restore monday.db")
    assert code == 0
    assert contents(server.database_url) == then != later
    assert contents(printed.split()[-1]) == later
    await server.restart()
    assert "2%" in await ann("order list")
    await server.resolve()
    assert "Turn 2" in await ann("turn status")


async def test_a_message_delivered_since_the_backup_is_not_sent_again(server, command):
    ann, _ = await server.play()
    server.env.inject_error("POST", f"/channels/{ann.home.id}/messages")
    await server.resolve()
    await server.resolve()
    await command("backup monday.db")
    await server.wait(minutes=1)
    await server.bot.stop_work()
    await command("restore monday.db")
    await server.restart()
    assert [ann.inbox.count(f"Aurelia · Turn {turn}") for turn in (1, 2)] == [1, 1]


async def test_nothing_is_restored_under_a_running_bot(server, command):
    await command("backup monday.db")
    with backups.not_running(server.bot.database):
        code, printed = await command("restore monday.db")
    assert code == 1
    assert "Turnkeeper is running" in printed


def test_a_damaged_database_can_be_restored_over(turnkeeper, tmp_path):
    schema.upgrade(Database("turnkeeper.db"))
    backup = turnkeeper("backup")[1].split()[-1]
    (tmp_path / "turnkeeper.db").write_bytes(b"rot" * 1000)
    assert "not a database" in turnkeeper("doctor")[1]
    code, printed = turnkeeper(f"restore {backup}")
    assert (code, Path(printed.split()[-1]).read_bytes()) == (0, b"rot" * 1000)
    assert "Every page reads correctly" in turnkeeper("doctor --thorough")[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("restore missing.db", "There is no file missing.db"),
        ("restore notes.txt", "not a database"),
        ("restore other.db", "not a Turnkeeper database"),
        ("restore newer.db", "newer Turnkeeper"),
        ("restore cut.db", "malformed"),
        ("backup notes.txt", "already exists"),
        ("backup notes.txt/inside.db", "Cannot write in notes.txt"),
    ],
)
async def test_a_bad_file_gets_one_line_and_changes_nothing(database, command, tmp_path, line, cause):
    (tmp_path / "notes.txt").write_text("Remember the milk. " * 50)
    backups.back_up(database, tmp_path / "newer.db")
    (tmp_path / "cut.db").write_bytes((tmp_path / "newer.db").read_bytes()[:20_000])
    for name, statement in (("other", "CREATE TABLE t (x)"), ("newer", "UPDATE alembic_version SET version_num = 99")):
        with closing(sqlite3.connect(tmp_path / f"{name}.db", isolation_level=None)) as connection:
            connection.execute(statement)
    code, printed = await command(line)
    assert (code, printed.count("\n")) == (1, 1)
    assert cause in printed
    assert schema.revision_of(database) == schema.known_revisions()[0]


@needs_postgres
async def test_games_move_to_postgresql_and_play_on(server, command, monkeypatch):
    monkeypatch.setattr(copying, "_ROWS_AT_ONCE", 2)
    ann, _ = await server.play()
    await ann.order("tax 2%")
    await server.create(name="Deleted")
    with server.bot.database.changing() as session:
        session.exec(delete(Game).where(Game.name == "Deleted"))
    await command("backup old.db")
    with new_postgres_database() as url:
        monkeypatch.setenv("TURNKEEPER_DATABASE_URL", url)
        assert (await command("move old.db"))[0] == 0
        assert contents(url) == contents("old.db") == contents(server.database_url)
        assert "already has games" in (await command("move old.db"))[1]
        server.database_url = url
        await server.restart()
        await server.resolve()
        assert "Tax at 2%" in ann.inbox
        await server.create(name="Third")
        with server.bot.database.reading() as session:
            assert sorted(session.exec(select(Game.id)).scalars()) == [1, 3]
        await server.bot.stop_work()


def test_doctor_on_a_new_machine_makes_nothing(turnkeeper, monkeypatch, tmp_path):
    code, printed = turnkeeper("doctor")
    assert code == 1
    assert "There is no DISCORD_TOKEN" in printed
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert turnkeeper("doctor")[0] == 0
    assert "nothing to back up" in turnkeeper("backup")[1]
    assert not list(tmp_path.iterdir())


async def test_doctor_fails_only_when_work_is_overdue(server):
    def severities(**later):
        settings = Settings(discord_token=TOKEN, database_url=server.database_url)
        found = examine(settings, server.clock.now + timedelta(**later), thorough=True)
        return {one.subject: one.severity for one in found if one.severity != "ok"}

    ann, _ = await server.play()
    assert severities() == {}
    server.env.inject_error("POST", f"/channels/{ann.home.id}/messages")
    await server.resolve()
    assert severities() == {"messages": "warning"}
    assert severities(days=3) == {"messages": "FAILED", "turns": "FAILED"}


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("DATABASE_URL", "mysql://tk:hunter2@127.0.0.1/tk", "neither SQLite nor PostgreSQL"),
        ("DATABASE_URL", "postgresql://tk:hunter2@127.0.0.1:port/tk", "cannot be read"),
        ("DATABASE_URL", "host=127.0.0.1 password=hunter2", "cannot be read"),
        ("DATABASE_URL", "sqlite://", "names no file"),
        ("DATABASE_URL", "postgres://tk:hunter2@/tk?host={folder}", "Cannot use PostgreSQL database tk"),
        ("SHARD_IDS", "1", "numbered 0 to 0"),
        ("SHARD_IDS", "all", "TURNKEEPER_SHARD_IDS: Write shards as"),
        ("SHARD_COUNT", "0", "TURNKEEPER_SHARD_COUNT"),
        ("LOG_LEVEL", "loud", "'INFO'"),
    ],
)
def test_a_bad_setting_is_named_and_no_password_is_shown(turnkeeper, monkeypatch, tmp_path, name, value, cause):
    monkeypatch.setenv(f"TURNKEEPER_{name}", value.format(folder=tmp_path))
    code, printed = turnkeeper("doctor")
    assert code == 1
    assert cause in printed
    assert "hunter2" not in printed


@pytest.mark.parametrize(("typed", "ids"), [("", (0, 1, 2, 3)), ("2", (2,)), ("3, 0-1", (0, 1, 3)), ("[1,2]", (1, 2))])
def test_shards_as_hosts_write_them(monkeypatch, typed, ids):
    monkeypatch.setenv("TURNKEEPER_SHARD_IDS", typed)
    assert Settings(shard_count=4).shard_ids == ids
