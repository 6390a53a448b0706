import gc
import logging
from contextlib import AsyncExitStack, closing

import pytest
from hypothesis import settings

from bot.sandbox.offline import offline_bot, offline_server
from bot.store import schema
from bot.store.database import Database
from bot.work.inside_worker import OBJECTS_BETWEEN_COLLECTIONS
from bot.work.workers import Workers
from tests import shortcuts
from tests.chromium import chromium
from tests.databases import new_database
from tests.limits import assert_fits_discord
from tests.prepared_games import ServerWithPreparedGames
from tests.rule_code import watch_rule_code
from tests.seeded_secrets import seed_secrets
from tests.server import MovableClock

# So that a failure in one of their helpers shows the values.
pytest.register_assert_rewrite("tests.exports", "tests.shown")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_collection_finish():
    # All that is loaded by now lasts for the whole run, so the collector need not walk it again.
    gc.freeze()


def pytest_sessionfinish():
    # pytest is about to collect five times over, and Python once more as it exits.
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def session_patch():
    """As `monkeypatch`, for the whole run."""
    with pytest.MonkeyPatch.context() as patch:
        shortcuts.share_compiled_statements(patch)
        shortcuts.never_wait_for_the_disk(patch)
        shortcuts.settle_promptly(patch)
        shortcuts.draw_no_constants(patch)
        shortcuts.count_ids_by_the_minute(patch)
        yield patch


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    """The URL of a database that has its tables and no rows, to be copied."""
    with new_database(tmp_path_factory.mktemp("migrated")) as url:
        with closing(Database(url)) as database:
            schema.upgrade(database)
        yield url


@pytest.fixture
def database_url(request, tmp_path):
    """A new database. It is already migrated if the test has a `server`."""
    template = request.getfixturevalue("migrated_database") if "server" in request.fixturenames else None
    with new_database(tmp_path, template) as url:
        yield url


@pytest.fixture(scope="session")
def session_secrets(session_patch):
    return seed_secrets(session_patch.setattr)


@pytest.fixture
def seeded_secrets(session_secrets):
    """Each turn's secrets come from a fixed seed, which starts afresh for the test."""
    session_secrets.sources.clear()
    return session_secrets


@pytest.fixture(scope="session")
def misplaced_rule_code(session_patch):
    return watch_rule_code(session_patch)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole run, since no asynchronous test can start while Playwright is open."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def without_workers():
    """Jobs run in this process, for a test that patches what they use."""
    # Not `monkeypatch`, which would deny the test a prepared game. Where a job runs changes no game.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Workers, "_try", lambda workers, call, allowance: call())
        yield


@pytest.fixture
async def server(tmp_path, database_url, caplog, monkeypatch, seeded_secrets, misplaced_rule_code):
    """After every test that uses it: the bot logged no fault, all that it sent fits Discord's limits, and no rule code
    ran on the event loop or under the write lock.

    A test that provokes a fault asserts on `caplog`, and then clears it.
    """
    misplaced_rule_code.clear()
    clock = MovableClock()
    async with AsyncExitStack() as running:
        with shortcuts.without_migrating(), shortcuts.with_known_commands():
            bot = offline_bot(tmp_path, clock, database_url=database_url)
            offline = await running.enter_async_context(offline_server(bot))
        yield ServerWithPreparedGames(offline, clock, tmp_path, database_url, seeded_secrets, monkeypatch)
        for messages in offline.env.backend.messages.values():
            for message in messages.values():
                if message.author_id == offline.env.backend.bot_user.id:
                    assert_fits_discord(message)
    logged = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert not [record.getMessage() for record in logged if record.levelno >= logging.ERROR]
    assert not misplaced_rule_code, "\n".join(misplaced_rule_code)
