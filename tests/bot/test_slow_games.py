"""Games whose turns pass the limit wait behind one another, and say what has happened to them."""

import asyncio
import threading
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest
from sqlmodel import col, literal_column, select, update

from bot import limits
from bot.games.cycle import deadlines, resolution, turn_job
from bot.games.running import allowances
from bot.games.shared.turns import advance
from bot.schedule.turn_life import TurnLife
from bot.store.tables import Game, Phase, Snapshot
from bot.work import workers
from bot.work.errors import OverLimit
from scripts.loopback.process import until
from scripts.postgres import POSTGRES
from tests.exports import another_server
from tests.rules.homebrew.table import rule_file

pytestmark = pytest.mark.usefixtures("without_workers")
RULES = rule_file('steps = [{ name = "Taxes", add = { gold = 3 } }]\n')


class SlowTurns:
    """Those games' turns pass the limit, at once unless they are being held up."""

    def __init__(self, monkeypatch, *game_ids):
        self.game_ids = set(game_ids)
        self.started = []
        self._may_end = threading.Event()
        self._may_end.set()
        monkeypatch.setattr(resolution, "work_out_job", self._work_out)
        monkeypatch.setattr(allowances, "SECONDS_UNTIL_SLOW", 0)

    def _work_out(self, job):
        if job.inputs.game_id not in self.game_ids:
            return turn_job.work_out_job(job)
        self.started.append(job.inputs.game_id)
        self._may_end.wait()
        raise OverLimit("too long")

    @asynccontextmanager
    async def held_up(self, server):
        """Start all that is due. The slow turns end only with the block."""
        self._may_end.clear()
        try:
            await server.bot.scheduler.wake()
            yield
        finally:
            self._may_end.set()
        await server.wait()

    async def have_started(self, number):
        await until(lambda: len(self.started) >= number, seconds=20)


@pytest.fixture
async def few_places(server, monkeypatch):
    """Room for three turns at once."""
    monkeypatch.setattr(workers, "_MOST_SLOW_JOBS", 2)
    await server.restart(workers=1)


async def start_games(server, here, elsewhere):
    other, _ = await another_server(server)
    for host, number in ((server, here), (other, elsewhere)):
        for index in range(number):
            await host.create("freeform", f"Game {index}", factions=2)
            await host.moderator("game start", host.channel("moderators-desk"))


async def make_due(server, *game_ids, phase=Phase.LOCKED, has_failed=False):
    now = server.clock()
    values = {"phase": phase, "deadline": now, "wake_at": now, "retry_at": now if has_failed else None}
    await server.bot.database.execute(update(Game).where(col(Game.id).in_(game_ids)).values(values))


async def until_turn_2(server, game_id):
    async with asyncio.timeout(20):
        while (await server.state(game_id)).turn != 2:
            await asyncio.sleep(0.01)


async def test_a_servers_slow_games_hold_up_no_other_servers_turn_or_retry(server, few_places, monkeypatch):
    await start_games(server, here=4, elsewhere=2)
    slow = SlowTurns(monkeypatch, 1, 2, 3, 4)
    await make_due(server, 1, 2, 3, 4, 5)
    await make_due(server, 6, has_failed=True)
    async with slow.held_up(server):
        await until_turn_2(server, 5)
        await until_turn_2(server, 6)
        await slow.have_started(2)
        assert len(slow.started) == limits.TURNS_AT_ONCE_A_SERVER
    assert sorted(slow.started) == [1, 2, 3, 4]


@pytest.mark.parametrize("has_failed", [False, True], ids=["behind turns", "behind retries"])
async def test_a_deadline_waits_for_no_slow_game(server, few_places, monkeypatch, has_failed):
    await start_games(server, here=3, elsewhere=1)
    slow = SlowTurns(monkeypatch, 1, 2, 3, 4)
    await make_due(server, 1, 2, 4, has_failed=has_failed)
    async with slow.held_up(server), asyncio.timeout(20):
        await slow.have_started(1 if has_failed else 3)
        await make_due(server, 3, phase=Phase.OPEN, has_failed=has_failed)
        await server.bot.scheduler.wake()
        while await server.bot.database.values(select(Game.phase).where(Game.id == 3)) == [Phase.OPEN]:
            await asyncio.sleep(0.01)
    assert await server.bot.database.values(select(Game.phase)) == [Phase.LOCKED] * 4


async def test_a_servers_slow_alarms_hold_up_no_other_servers_deadline(server, few_places, monkeypatch):
    await start_games(server, here=3, elsewhere=1)
    may_end = threading.Event()
    answer = deadlines.answer_alarm

    def answer_slowly(campaign):
        if campaign.game.id != 4:
            may_end.wait()
        answer(campaign)

    monkeypatch.setattr(deadlines, "answer_alarm", answer_slowly)
    monkeypatch.setattr(allowances, "SECONDS_UNTIL_SLOW", 0)
    try:
        for game_ids in ([1, 2, 3], [4]):
            await make_due(server, *game_ids, phase=Phase.OPEN)
            await server.bot.scheduler.wake()
        await until_turn_2(server, 4)
        assert (await server.state(1)).turn == 1
    finally:
        may_end.set()
    await server.wait()


async def test_answering_an_alarm_resolves_no_turn(server):
    await start_games(server, here=1, elsewhere=0)
    await make_due(server, 1)
    await resolution.answer_alarm(server.bot.games, 1)
    assert await server.bot.database.values(select(Game.phase)) == [Phase.LOCKED]


async def test_failed_turns_are_tried_again_one_at_a_time_and_servers_take_turns(server, monkeypatch):
    await start_games(server, here=2, elsewhere=2)
    slow = SlowTurns(monkeypatch, 1, 2, 3)
    await make_due(server, 1, 2, 3, has_failed=True)
    await make_due(server, 4)
    async with slow.held_up(server):
        await until_turn_2(server, 4)
        await slow.have_started(1)
        assert len(slow.started) == 1
    assert sorted(slow.started) == [1, 2, 3]
    assert 3 in slow.started[:2]


@pytest.mark.parametrize("has_failed", [False, True], ids=["its first attempt", "a retry"])
async def test_a_mended_turn_resolves_though_it_was_asked_for_during_a_failing_attempt(server, monkeypatch, has_failed):
    await start_games(server, here=1, elsewhere=0)
    slow = SlowTurns(monkeypatch, 1)
    await make_due(server, 1, has_failed=has_failed)
    async with slow.held_up(server):
        await slow.have_started(1)
        slow.game_ids.clear()
        server.clock.now += timedelta(seconds=1)
        await server.bot.games.change(1, advance, TurnLife.resolve)
    assert (await server.state()).turn == 2
    assert "could not be resolved" not in server.moderator.inbox


async def test_the_desk_is_told_of_earlier_turns_edits_but_not_of_those_rolled_back(server, monkeypatch):
    await server.play("homebrew", scenario=("rules.toml", RULES.encode()))
    await server.moderator.confirmed("mod amend", file=("rules.toml", RULES.replace("gold = 3", "gold = 4").encode()))
    await server.moderator("mod edit", path="avon gold", value="777", reason="Amendment")
    await server.resolve()
    await server.moderator("mod edit", path="avon gold", value="888", reason="Undone")
    await server.moderator.insisting("turn rollback")
    await server.resolve()
    SlowTurns(monkeypatch, 1)
    await server.resolve()
    notice = server.moderator.inbox.rpartition("Turn 2 could not be resolved")[2]
    assert notice.index("777") < notice.index("Amendment") < notice.index("/mod catalogue") < notice.index("/mod order")
    assert "888" not in notice


async def test_the_desk_is_told_though_an_earlier_edit_is_damaged(server, monkeypatch, caplog):
    await server.play()
    await server.moderator("mod edit", path="aurelia money", value="777", reason="A gift")
    await server.resolve()
    await server.bot.database.execute(update(Snapshot).values(change=b"rot"))
    slow = SlowTurns(monkeypatch, 1)
    await server.resolve()
    await server.wait(minutes=5)
    assert (slow.started, server.moderator.inbox.count("could not be resolved")) == ([1], 1)
    assert "cannot be read" in caplog.text
    caplog.clear()


@pytest.mark.skipif(bool(POSTGRES), reason="Only SQLite stores JSON that is not")
async def test_a_damaged_game_keeps_no_other_from_falling_due(server, caplog):
    await start_games(server, here=1, elsewhere=1)
    await make_due(server, 1, 2)
    await server.bot.database.execute(update(Game).where(Game.id == 1).values(settings=literal_column("'{rot'")))
    await server.wait()
    assert (await server.state(2)).turn == 2
    assert "game 1 failed" in caplog.text
    caplog.clear()


async def test_a_failed_turn_says_so_until_it_is_resolved(server, monkeypatch):
    ann, _ = await server.play()
    with monkeypatch.context() as patch:
        SlowTurns(patch, 1)
        await server.resolve()
    assert "fault" in await ann("turn status")
    assert "fault" in await server.moderator("mod queue")
    await server.resolve()
    assert "fault" not in await ann("turn status")
    assert "fault" not in await server.moderator("mod queue")
