"""Deadlines are rows. APScheduler only wakes the bot to ask the database what is due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from sqlmodel import col, func, select

from bot.clock import wall_clock
from bot.delivery.outbox import Outbox
from bot.games.cycle import faults, resolution
from bot.games.running.allowances import TurnQueues
from bot.games.running.finding import NoGame
from bot.games.running.service import Games
from bot.games.storage.stored_form import Unreadable
from bot.schedule.outages import Outages
from bot.store.database import is_storage_failure
from bot.store.tables import Game, Outgoing, Phase
from bot.store.transactions import Transaction
from bot.tasks import Lanes
from bot.work.errors import OverLimit

_log = logging.getLogger(__name__)

SWEEP_SECONDS = 900
"""A safety net, for wake-ups that a suspended machine or another process has made stale."""
_AFTER_A_FAILURE = timedelta(minutes=1)


class Scheduler:
    """Attends to each game when its alarm is due, and sends the messages that waited for a retry."""

    def __init__(self, games: Games, outbox: Outbox) -> None:
        self._games = games
        self._outbox = outbox
        self._jobs = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
        # Enough to keep every worker busy, even while some games are slow.
        room = games.turn_workers.most_jobs
        resolve = partial(self._attend, resolution.attend)
        self._turns = Lanes(resolve, at_once=room, failed=self.try_again_soon)
        # A turn that passed the limit is likely to again, so retries go one at a time. `/turn resolve` overtakes them.
        self._retries = Lanes(resolve, at_once=1, failed=self.try_again_soon)
        # A reminder or a deadline waits for no turn. A reminder prices orders, so these too queue by server.
        self._alarms = Lanes(partial(self._attend, resolution.answer_alarm), at_once=room, failed=self.try_again_soon)
        self._game_lanes = (self._alarms, self._retries, self._turns)
        self._turn_queues = TurnQueues()
        self._alarm_queues = TurnQueues()
        self._waking = Lanes(self._start_what_is_due, at_once=1, failed=self.try_again_soon)
        self._alarm: datetime | None = None
        self.outages = Outages(games)

    async def start(self, chores: Callable[[], Awaitable[None]]) -> None:
        if not self._jobs.running:
            self._jobs.start()
            self._jobs.add_job(self._ring, "interval", seconds=SWEEP_SECONDS)
            self._jobs.add_job(chores, "interval", seconds=SWEEP_SECONDS)
        await self.wake()

    async def close(self) -> None:
        if self._jobs.running:
            self._jobs.shutdown(wait=False)
        await asyncio.gather(self._waking.close(), *(lanes.close() for lanes in self._game_lanes))

    async def wake(self) -> None:
        """Start on everything that is due now, and set the alarm for whatever is next."""
        await self._ring()
        await self._waking.idle()

    async def _ring(self) -> None:
        self._alarm = None
        self._waking.start("what is due")

    async def _start_what_is_due(self, _: str) -> None:
        database = self._games.database
        ours = self._games.shards.own_games
        # First, so that no change falls between what is read here and what is heard of.
        await database.peers.listen()
        await self.outages.give_windows()
        now = self._games.clock()
        wake_at = col(Game.wake_at)
        retry_at = col(Outgoing.retry_at)

        def look(session: Transaction) -> tuple[Sequence[tuple[int, int, bool, bool]], list[datetime | None]]:
            # Not whole rows, since one that is damaged would keep all the rest from being read.
            games = select(Game.id, Game.guild_id, col(Game.phase) == Phase.LOCKED, wake_at == Game.retry_at)
            due = session.exec(games.where(ours, wake_at <= now).order_by(wake_at)).all()
            deadline = session.exec(select(func.min(wake_at)).where(ours, wake_at > now)).one()
            retry = session.exec(select(func.min(retry_at)).join(Game).where(ours, retry_at > now)).one()
            return due, [deadline, retry]

        due, later = await database.read(look)
        for game in due:
            self._start(*game)
        await self._outbox.send_waiting()
        for moment in later:
            self.wake_by(moment)

    def expect(self, game: Game) -> None:
        """Note that a game has changed, and its alarm with it."""
        if game.wake_at is not None and game.wake_at <= self._games.clock():
            self._start(game.id, game.guild_id, game.phase is Phase.LOCKED, game.has_failed)
        else:
            self.wake_by(game.wake_at)

    def _start(self, game_id: int, guild_id: int, is_locked: bool, has_failed: bool) -> None:
        """Attend to a game that is due."""
        if not is_locked:
            self._alarms.start(game_id, partial(self._alarm_queues.turn_of, guild_id))
        elif has_failed:
            self._retries.start(game_id, partial(self._turn_queues.retry_of, guild_id))
        else:
            self._turns.start(game_id, partial(self._turn_queues.turn_of, guild_id))

    def wake_by(self, moment: datetime | None) -> None:
        """Bring the alarm forward to that moment, unless it is sooner already."""
        if moment is None or not self._jobs.running or (self._alarm is not None and self._alarm <= moment):
            return
        self._alarm = moment
        # APScheduler reads the wall clock, which the game's clock need not be.
        run_date = wall_clock() + (moment - self._games.clock())
        self._jobs.add_job(self._ring, "date", run_date=run_date, id="alarm", replace_existing=True, max_instances=2)

    def try_again_soon(self) -> None:
        """Wake in a minute, after a failure that may pass, such as the database being full or away."""
        self.wake_by(self._games.clock() + _AFTER_A_FAILURE)

    async def attended(self, game_id: int) -> None:
        """Wait for whatever is being done for that game."""
        await self._alarms.finished(game_id)
        await self._turns.finished(game_id)

    async def idle(self) -> None:
        """Wait until the work that has been started is done."""
        while busy := [lanes for lanes in self._game_lanes if lanes.is_busy]:
            await busy[0].idle()

    async def _attend(self, step: Callable[[Games, int, Outages], Awaitable[None]], game_id: int) -> None:
        began = self._games.clock()
        try:
            await step(self._games, game_id, self.outages)
        except Unreadable as refusal:
            _log.warning("Game %s is waiting. %s", game_id, refusal)
            await self._put_off(game_id, str(refusal), began)
        except OverLimit as error:
            _log.warning("Game %s is waiting. Its turn takes %s.", game_id, error.excess)
            await self._put_off(game_id, faults.over_limit(error), began)
        except Exception as error:
            if is_storage_failure(error):
                raise
            _log.exception("The rules of game %s failed.", game_id)
            await self._put_off(game_id, faults.RULES_FAILED, began)

    async def _put_off(self, game_id: int, cause: str, tried_at: datetime) -> None:
        with suppress(NoGame):
            await self._games.change(game_id, faults.put_off, cause, tried_at)
