"""The servers whose deadlines wait: those that the bot cannot hear, and those still owed a window for that."""

from collections.abc import Iterable
from datetime import datetime

from bot.games.cycle.downtime import make_up_for_downtime
from bot.games.running.service import Games


class Outages:
    """The servers whose deadlines must wait. Ask with `guild_id in outages`."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._just_started = True
        """The bot was down, so every server is owed a window."""
        self._going_on_since: dict[int, datetime] = {}
        self._owed_since: dict[int, datetime] = {}

    def __contains__(self, guild_id: object) -> bool:
        return self._just_started or guild_id in self._going_on_since or guild_id in self._owed_since

    def begin(self, guild_ids: Iterable[int]) -> None:
        for guild_id in guild_ids:
            self._going_on_since.setdefault(guild_id, self._games.clock())

    def end(self, guild_ids: Iterable[int]) -> bool:
        """Note that the bot hears those servers. Returns whether any of them had been cut off."""
        ended = self._going_on_since.keys() & guild_ids
        for guild_id in ended:
            self._owed_since.setdefault(guild_id, self._going_on_since.pop(guild_id))
        return bool(ended)

    async def give_windows(self) -> None:
        """Give the windows that are owed. If the database fails, they stay owed."""
        if self._just_started:
            await make_up_for_downtime(self._games)
            self._just_started = False
        if owed := dict(self._owed_since):
            await make_up_for_downtime(self._games, owed)
            for guild_id in owed:
                del self._owed_since[guild_id]
