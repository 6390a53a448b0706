"""Registers the bot's commands with Discord at start-up."""

import asyncio
import logging
from http import HTTPStatus
from typing import Any

import discord

_log = logging.getLogger(__name__)
_SECONDS_IF_UNSAID = 600


class Registration:
    def __init__(self, tree: discord.app_commands.CommandTree[Any]) -> None:
        self._tree = tree
        self._waiting: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Register the commands.

        A long rate limit is waited out in the background, while games go on with the commands of the last start.
        """
        if (seconds := await self._sync()) is not None:
            self._waiting = asyncio.create_task(self._sync_after(seconds))

    def close(self) -> None:
        if self._waiting:
            self._waiting.cancel()

    async def _sync_after(self, seconds: float | None) -> None:
        while seconds is not None:
            await asyncio.sleep(seconds)
            try:
                seconds = await self._sync()
            except Exception:
                _log.exception("Registering the commands failed, and will be tried again.")
                seconds = _SECONDS_IF_UNSAID

    async def _sync(self) -> float | None:
        """Send the commands. Returns how many seconds Discord asks the bot to wait, or None if it has taken them."""
        try:
            await self._tree.sync()
        except discord.RateLimited as limit:
            seconds = limit.retry_after
        except discord.HTTPException as error:
            if error.status != HTTPStatus.TOO_MANY_REQUESTS:
                raise
            seconds = _SECONDS_IF_UNSAID
        else:
            return None
        _log.warning("Discord will not register the commands for %.0f seconds. The bot will do it then.", seconds)
        return seconds
