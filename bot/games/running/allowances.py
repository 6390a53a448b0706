"""Fair shares, so that no user or server can starve the rest. They are kept in memory, by each process."""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from math import ceil
from weakref import WeakValueDictionary

from bot import limits
from bot.games.access import Caller
from bot.tasks import SingleFile
from bot.work.inside_worker import SECONDS_UNTIL_SLOW
from rules.core.errors import Refused
from rules.core.wording.prose import count


class CommandQueues:
    """A queue for each user and each server, so that a flood of commands waits behind itself. None is refused."""

    def __init__(self) -> None:
        self._users: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._servers: WeakValueDictionary[tuple[int | None, bool], asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def turn_of(self, caller: Caller, *, moderating: bool = False) -> AsyncIterator[None]:
        """Wait for the caller's turn, and keep it until the block ends.

        Moderators' commands queue apart, since a preview can take a minute and an order may be just in time.
        """
        most = limits.MODERATORS_COMMANDS_AT_ONCE_A_SERVER if moderating else limits.COMMANDS_AT_ONCE_A_SERVER
        user = self._users.setdefault(caller.person.id, asyncio.Lock())
        server = self._servers.setdefault((caller.guild_id, moderating), asyncio.Semaphore(most))
        async with user, server:
            yield


class TurnQueues:
    """A queue for each server's turns, so that its slow games wait behind one another and leave workers free."""

    def __init__(self) -> None:
        self._places: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._starts: WeakValueDictionary[int, SingleFile] = WeakValueDictionary()
        self._retries: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn_of(self, guild_id: int) -> AsyncIterator[None]:
        """Wait for a place, and up to a few seconds for the server's last turn, lest the two take every core."""
        places = self._places.setdefault(guild_id, asyncio.Semaphore(limits.TURNS_AT_ONCE_A_SERVER))
        starts = self._starts.setdefault(guild_id, SingleFile(SECONDS_UNTIL_SLOW))
        async with places, starts.turn():
            yield

    def retry_of(self, guild_id: int) -> asyncio.Lock:
        """Wait for the server's last retry, so that servers take turns at the one place that retries have."""
        return self._retries.setdefault(guild_id, asyncio.Lock())


class SendingAllowance:
    """What each user has had the bot send this hour: tickets, stories, proposals, secret rolls and their files."""

    def __init__(self) -> None:
        self._hour: datetime | None = None
        self._counting = threading.Lock()
        self._messages = Counter[int]()
        self._bytes = Counter[int]()

    def charge(self, user_id: int, sizes: Sequence[int], now: datetime) -> None:
        """Count messages of those sizes against a user.

        It refuses only once an allowance is used up, so that no single command is too big for it.
        """
        with self._counting:
            self._charge(user_id, sizes, now)

    def _charge(self, user_id: int, sizes: Sequence[int], now: datetime) -> None:
        if (hour := now.replace(minute=0, second=0, microsecond=0)) != self._hour:
            self._hour = hour
            self._messages.clear()
            self._bytes.clear()
        for used, most, what in (
            (self._messages, limits.MESSAGES_AN_HOUR, f"{limits.MESSAGES_AN_HOUR:,} messages"),
            (self._bytes, limits.BYTES_AN_HOUR, f"{limits.BYTES_AN_HOUR // 2**20} MB"),
        ):
            if used[user_id] >= most:
                minutes = ceil((hour + timedelta(hours=1) - now) / timedelta(minutes=1))
                raise Refused(
                    f"You have had me send {what} this hour, which is the most, so that was not done. "
                    f"Try again in {count(minutes, 'minute')}."
                )
        self._messages[user_id] += len(sizes)
        self._bytes[user_id] += sum(sizes)
