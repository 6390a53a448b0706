import logging
from collections import defaultdict
from contextlib import nullcontext
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from bot.games import campaign
from bot.sandbox.offline import offline_bot, offline_server
from bot.work.workers import Workers
from scripts.postgres import POSTGRES, new_postgres_database
from tests.limits import assert_fits_discord
from tests.rule_code import watch_rule_code
from tests.server import MovableClock, Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
async def database_url(tmp_path):
    """A new SQLite file; or, if TURNKEEPER_TEST_POSTGRES is the URL of a server, a new database there."""
    async with new_postgres_database() if POSTGRES else nullcontext(str(tmp_path / "turnkeeper.db")) as url:
        yield url


@pytest.fixture
def seeded_dice(monkeypatch):
    """Each turn's secrets come from a fixed seed, so that a game played in a test goes the same way every time."""
    sources = defaultdict(lambda: Random(0))
    monkeypatch.setattr(
        campaign, "secrets", SimpleNamespace(token_hex=lambda size: sources[size].randbytes(size).hex())
    )


@pytest.fixture
def without_workers(monkeypatch):
    """Jobs run in this process, for a test that patches what they use."""
    monkeypatch.setattr(Workers, "_try", lambda workers, call, allowance: call())


@pytest.fixture
async def server(tmp_path, database_url, caplog, monkeypatch, seeded_dice):
    """After every test that uses it: the bot logged no fault, all that it sent fits Discord's limits, and no rule code
    ran on the event loop or under the write lock.

    A test that provokes a fault asserts on `caplog`, and then clears it.
    """
    clock = MovableClock()
    misplaced = watch_rule_code(monkeypatch)
    async with offline_server(offline_bot(tmp_path, clock, database_url=database_url)) as offline:
        yield Server(offline, clock, tmp_path, database_url)
        for messages in offline.env.backend.messages.values():
            for message in messages.values():
                if message.author_id == offline.env.backend.bot_user.id:
                    assert_fits_discord(message)
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not misplaced, "\n".join(misplaced)
