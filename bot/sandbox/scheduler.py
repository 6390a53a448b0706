"""The sandbox's scheduler."""

from collections.abc import Awaitable, Callable
from datetime import datetime

from bot.schedule.scheduler import Scheduler


class PolledScheduler(Scheduler):
    """A scheduler that sets no timers and is asked instead.

    simcord holds a command back until any timer that is nearly due has run.
    """

    async def start(self, chores: Callable[[], Awaitable[None]]) -> None:
        await self.wake()

    def wake_by(self, moment: datetime | None) -> None:
        self._alarm = min(filter(None, (self._alarm, moment)), default=None)

    def is_due(self) -> bool:
        """Whether it is time for `wake`."""
        return self._alarm is not None and self._alarm <= self._games.clock()
