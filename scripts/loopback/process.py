"""The bot's process."""

import asyncio
import multiprocessing
import os
import sys
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial, partialmethod
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import mkstemp

import discord
import psutil
import yarl
from discord.gateway import DiscordWebSocket
from discord.state import ConnectionState

from bot import serving
from bot.app import EXTENSIONS, create_bot
from bot.cli import main
from bot.clock import wall_clock
from scripts.loopback.payloads import TOKEN

_PATIENCE_SECONDS = 120

# Each bot is forked from a process that has done the imports, which are most of a start.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, *EXTENSIONS])


async def until(condition: Callable[[], object], seconds: float = _PATIENCE_SECONDS) -> None:
    """Wait until the condition holds, or time out."""
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)


@dataclass
class BotProcess:
    process: BaseProcess
    log_file: Path

    @property
    def log(self) -> str:
        return self.log_file.read_text(encoding="utf-8")

    @property
    def workers(self) -> list[psutil.Process]:
        found = []
        with suppress(psutil.Error):
            found += [child for child in psutil.Process(self.process.pid).children() if "--pipe" in child.cmdline()]
        return found

    async def online(self) -> None:
        await until(lambda: "Online" in self.log or not self.process.is_alive())
        if not self.process.is_alive():
            raise RuntimeError(f"The bot did not start:\n{self.log}")

    async def exit_code(self) -> int | None:
        await until(lambda: not self.process.is_alive())
        return self.process.exitcode


@asynccontextmanager
async def bot_process(
    port: int, folder: Path, database_url: str, command: str = "run", seconds_ahead: float = 0, /, **settings: str
) -> AsyncIterator[BotProcess]:
    """Run a `turnkeeper` command, with its games' clock that far ahead. It is killed on leaving.

    Settings are environment variables. Messages are not paced.
    """
    defaults = {
        "DISCORD_TOKEN": TOKEN,
        "TURNKEEPER_DATABASE_URL": database_url,
        "TURNKEEPER_MESSAGES_A_SECOND": "10000",
    }
    descriptor, log_file = mkstemp(".log", dir=folder)
    os.close(descriptor)
    process = _FORKS.Process(target=_run, args=(port, folder, log_file, command, seconds_ahead, defaults | settings))
    await asyncio.to_thread(process.start)
    bot = BotProcess(process, Path(log_file))
    try:
        yield bot
    finally:
        process.kill()
        await bot.exit_code()


def _run(
    port: int, folder: Path, log_file: str, command: str, seconds_ahead: float, settings: Mapping[str, str]
) -> None:
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    # discord.py takes two quiet seconds to mean that every server has arrived.
    ConnectionState.__init__ = partialmethod(ConnectionState.__init__, guild_ready_timeout=0.3)  # type: ignore[assignment, method-assign]
    serving.create_bot = partial(create_bot, clock=lambda: wall_clock() + timedelta(seconds=seconds_ahead))  # type: ignore[attr-defined]
    for name in [name for name in os.environ if name.startswith("TURNKEEPER_")]:
        del os.environ[name]
    os.environ.update(settings)
    os.chdir(folder)
    log = os.open(log_file, os.O_WRONLY | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log, stream.fileno())
    sys.argv = ["turnkeeper", *command.split()]
    main()
