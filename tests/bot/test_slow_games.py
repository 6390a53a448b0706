"""Games whose turns pass the limit wait behind one another, and say what has happened to them."""

import threading
import time

import pytest
from sqlmodel import select, update

from bot import limits
from bot.games.cycle import resolution, turn_job
from bot.games.running import allowances
from bot.store.tables import Game, Phase
from bot.work.errors import OverLimit
from tests.exports import another_server
from tests.rules.homebrew.table import rule_file

pytestmark = pytest.mark.usefixtures("without_workers")
RULES = rule_file('steps = [{ name = "Taxes", add = { gold = 3 } }]\n')


class SlowTurns:
    """Those games' turns take a while, and then pass the limit."""

    def __init__(self, monkeypatch, game_ids):
        self.game_ids = game_ids
        self.started = []
        self.most_at_once = 0
        self._running = 0
        self._counting = threading.Lock()
        monkeypatch.setattr(resolution, "work_out_job", self.work_out)
        monkeypatch.setattr(allowances, "SECONDS_UNTIL_SLOW", 0)

    def work_out(self, job):
        self.started.append(job.inputs.game_id)
        if job.inputs.game_id not in self.game_ids:
            return turn_job.work_out_job(job)
        with self._counting:
            self._running += 1
            self.most_at_once = max(self.most_at_once, self._running)
        time.sleep(0.1)
        with self._counting:
            self._running -= 1
        raise OverLimit("too long")


async def start_games(server, number):
    for index in range(number):
        await server.create("freeform", f"Game {index}", factions=2)
        await server.moderator("game start", server.channel("moderators-desk"))


async def close_every_turn(server):
    await server.bot.database.execute(update(Game).values(phase=Phase.LOCKED, wake_at=server.clock()))
    await server.wait()


async def test_a_servers_slow_games_leave_the_workers_to_other_servers(server, monkeypatch):
    await start_games(server, 4)
    other, _ = await another_server(server)
    await start_games(other, 1)
    slow = SlowTurns(monkeypatch, {1, 2, 3, 4})
    await close_every_turn(server)
    assert slow.most_at_once <= limits.TURNS_AT_ONCE_A_SERVER < 4
    assert sorted(slow.started) == [1, 2, 3, 4, 5]
    assert [(await server.state(game)).turn for game in range(1, 6)] == [1, 1, 1, 1, 2]


async def test_failed_turns_are_tried_again_one_at_a_time(server, monkeypatch):
    await start_games(server, 2)
    other, _ = await another_server(server)
    await start_games(other, 1)
    SlowTurns(monkeypatch, {1, 2, 3})
    await close_every_turn(server)
    slow = SlowTurns(monkeypatch, {1, 2, 3})
    await server.wait(hours=1)
    assert (sorted(slow.started), slow.most_at_once) == ([1, 2, 3], 1)
    assert all(game.has_failed for game in await server.bot.database.values(select(Game)))


async def test_the_desk_is_told_of_earlier_turns_edits_but_not_of_those_rolled_back(server, monkeypatch):
    await server.play("homebrew", scenario=("rules.toml", RULES.encode()))
    await server.moderator.confirmed("mod amend", file=("rules.toml", RULES.replace("gold = 3", "gold = 4").encode()))
    await server.moderator("mod edit", path="avon gold", value="777", reason="Kept")
    await server.resolve()
    await server.moderator("mod edit", path="avon gold", value="888", reason="Undone")
    await server.moderator.insisting("turn rollback")
    await server.resolve()
    SlowTurns(monkeypatch, {1})
    await server.resolve()
    notice = server.moderator.inbox.rpartition("Turn 2 could not be resolved")[2]
    assert notice.index("777") < notice.index("Amendment") < notice.index("/mod amend")
    assert "888" not in notice


async def test_a_failed_turn_says_so_until_it_is_resolved(server, monkeypatch):
    ann, _ = await server.play()
    with monkeypatch.context() as patch:
        SlowTurns(patch, {1})
        await server.resolve()
    assert "fault" in await ann("turn status")
    assert "fault" in await server.moderator("mod queue")
    await server.resolve()
    assert "fault" not in await ann("turn status")
    assert "fault" not in await server.moderator("mod queue")
