"""The sandbox's scheduler is asked what is due. A timer would have simcord hold commands back until it had run."""

from datetime import timedelta

from bot.sandbox.offline import offline_bot, offline_server
from bot.sandbox.scheduler import PolledScheduler
from tests.server import MovableClock


async def test_it_sets_no_timer_and_says_when_its_alarm_is_due(tmp_path):
    clock = MovableClock()
    bot = offline_bot(tmp_path, clock)
    bot.scheduler = PolledScheduler(bot.games, bot.outbox)
    async with offline_server(bot):
        bot.scheduler.wake_by(clock.now + timedelta(seconds=20))
        assert bot.scheduler._jobs.get_jobs() == []
        assert not bot.scheduler.is_due()
        clock.now += timedelta(seconds=20)
        assert bot.scheduler.is_due()
