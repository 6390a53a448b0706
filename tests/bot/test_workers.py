"""Work that takes too much is stopped, alone."""

import asyncio
import logging
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bot import limits
from bot.games.cycle import resolution
from bot.logs import RedactingFormatter
from bot.store.database import Database
from bot.work.errors import Exited, OverLimit
from bot.work.threads import in_thread
from bot.work.workers import Allowance, Workers
from rules.core.errors import Refused
from rules.core.reading.clause import Withheld
from rules.core.wording.hedges import Hedge
from scripts.loopback.payloads import TOKEN
from tests import runaways
from tests.bot.hoarding_turn import turn_that_hoards_in_game_1

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces these limits")


@pytest.fixture
def workers():
    return Workers(2, Allowance(seconds=20, megabytes=512))


@on_linux
@pytest.mark.parametrize(
    ("job", "seconds", "excess"),
    [(runaways.spin, 0.2, "0.2 seconds"), (runaways.hoard, 20, "512 MB"), (runaways.die, 20, "memory")],
)
def test_a_job_past_its_limit_is_stopped_and_the_next_one_runs(workers, job, seconds, excess):
    with pytest.raises(OverLimit, match=excess):
        workers.run_within(Allowance(seconds, 512), job)
    assert workers.run(os.getpid) != os.getpid()


def test_a_queue_of_jobs_is_done_by_the_same_few_processes(workers):
    with ThreadPoolExecutor(8) as threads:
        processes = set(threads.map(lambda _: workers.run(os.getpid), range(40)))
    assert len(processes) <= workers.count


@on_linux
def test_a_slow_job_drops_in_priority_and_the_next_does_not(workers):
    usual = workers.run(os.nice, 0)
    if usual == 19:
        pytest.skip("The tests already have the lowest priority")
    assert workers.run(runaways.niceness_once_it_changes) > usual
    assert workers.run(os.nice, 0) == usual


def test_a_job_whose_worker_is_killed_is_done_by_another(workers, tmp_path):
    assert workers.run(runaways.die_once, tmp_path / "died") == "done"


@pytest.mark.parametrize("call", [(runaways.Unreadable,), (id, runaways.Unreadable())], ids=["result", "argument"])
def test_what_cannot_be_unpickled_is_a_fault_and_not_a_lack_of_memory(workers, call):
    with pytest.raises(ValueError, match="out of bounds"):
        workers.run(*call)


def test_a_refusal_that_cannot_be_pickled_keeps_its_words(workers):
    def refuse():
        raise Withheld(Hedge.CONDITION, "if they attack")

    with pytest.raises(Refused) as refusal:
        workers.run(refuse)
    assert str(refusal.value) == str(Withheld(Hedge.CONDITION, "if they attack"))


def test_the_log_says_where_a_job_failed_and_not_what_it_was_given(workers):
    def misread(order):
        return int(order)

    secret = "poison the wells"
    with pytest.raises(ValueError, match=secret) as failure:
        workers.run(misread, secret)
    record = logging.makeLogRecord({"exc_info": (failure.type, failure.value, failure.tb)})
    logged = RedactingFormatter([]).format(record)
    assert "in misread" in logged
    assert secret not in logged


@on_linux
async def test_a_thread_past_its_limit_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "COMMAND_SECONDS", 0.1)
    with pytest.raises(OverLimit):
        await in_thread(runaways.spin)


@on_linux
async def test_a_thread_that_hoards_is_stopped_and_one_that_waits_beside_it_is_not(monkeypatch):
    monkeypatch.setattr(limits, "COMMAND_MEGABYTES", 50)
    go_on = threading.Event()
    waiting = asyncio.create_task(in_thread(go_on.wait, 60))
    with pytest.raises(OverLimit, match="50 MB"):
        await in_thread(runaways.hoard_for_a_while)
    go_on.set()
    assert await waiting


async def test_work_that_exits_fails_alone(workers):
    with pytest.raises(Exited):
        await in_thread(sys.exit, 3)
    with pytest.raises(Exited):
        workers.run(sys.exit, 3)


def test_the_bot_exits_though_a_thread_cannot_be_stopped():
    script = "from tests import runaways; runaways.run_a_bot_that_leaves_a_thread_asleep()"
    environment = os.environ | {"DISCORD_TOKEN": TOKEN}
    ended = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, timeout=120)
    assert (ended.returncode, b"left unfinished" in ended.stderr) == (0, True)


@on_linux
def test_a_worker_ends_though_its_bot_is_killed_while_it_is_starting():
    script = "from tests import runaways; runaways.die_as_a_worker_starts()"
    # The worker has the same output, so this returns only once that has ended too.
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=30)
    assert (ended.returncode, ended.stdout) == (-signal.SIGKILL, b"1 starting\n")


async def test_cancelling_stops_the_thread_and_its_worker(workers):
    started = threading.Event()
    ended = threading.Event()

    def wait_for_ever():
        try:
            started.set()
            workers.run_within(Allowance(600, 512), runaways.spin)
        finally:
            ended.set()

    task = asyncio.create_task(in_thread(wait_for_ever))
    await asyncio.to_thread(started.wait)
    task.cancel()
    assert await asyncio.to_thread(ended.wait, 60)


async def cancel_as_they_queue(work, count=5):
    """Start that many threads on the work and cancel them all. Returns an event for the end of each."""
    started = threading.Semaphore(0)
    ends = [threading.Event() for _ in range(count)]

    def run(end):
        try:
            started.release()
            work()
        finally:
            end.set()

    tasks = [asyncio.create_task(in_thread(run, end)) for end in ends]
    for _ in tasks:
        await asyncio.to_thread(started.acquire)
    # Only so that they reach the queue. Any that has not must end as well.
    await asyncio.sleep(0.2)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    return ends


async def test_jobs_that_are_cancelled_as_they_queue_for_a_worker_all_end():
    workers = Workers(1, Allowance(600, 512))
    ends = await cancel_as_they_queue(lambda: workers.run(runaways.spin))
    assert all(end.wait(60) for end in ends)
    assert workers.run(abs, -1) == 1


async def test_writers_that_are_cancelled_as_they_queue_all_end_and_leave_the_lock_free(database_url):
    with closing(Database(database_url)) as database:

        def write():
            with database.changing() as session:
                session.lock()

        with database.changing() as session:
            session.lock()
            ends = await cancel_as_they_queue(write)
        assert all(end.wait(60) for end in ends)
        assert await database.write(lambda session: session.is_locked)


@on_linux
async def test_a_game_past_its_limit_stops_alone_and_its_desk_is_told_what_to_undo(server, monkeypatch):
    await server.play()
    desk = server.moderator.home
    await server.moderator("mod edit", path="aurelia money", value="12345", reason="A gift")
    await server.create("freeform", "Other", factions=2)
    other_desk = server.channel("moderators-desk")
    await server.moderator("game start", other_desk)
    with monkeypatch.context() as patch:
        patch.setattr(resolution, "work_out_job", turn_that_hoards_in_game_1)
        await server.moderator.insisting("turn resolve", desk)
        await server.moderator.insisting("turn resolve", other_desk)
    assert [(await server.state(game)).turn for game in (1, 2)] == [1, 2]
    assert all(words in server.moderator.inbox for words in ("1,024 MB", "→ 12345", "/mod edit"))
    await server.moderator.insisting("turn resolve", desk)
    assert (await server.state()).turn == 2
