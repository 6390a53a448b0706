"""How long the heaviest commands keep the event loop from anything else."""

import asyncio
import gc
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

from benchmarks.measuring import GAMES, Result
from bot.sandbox.confirming import confirmed
from bot.sandbox.offline import offline_bot, offline_server
from bot.work.tuning import tune_interpreter
from scripts.loopback.world import start_game

_LONG_POST = "\n".join(["raise 1 LI"] * 58 + ["raise 1 LI; disband 60th Marines"] * 470)
_BY_THE_PLAYER: list[tuple[str, dict[str, Any]]] = [
    ("order upload", {"file": ("orders.txt", _LONG_POST.encode())}),
    ("order list", {}),
    ("order cancel", {"order": "1"}),
    ("order form", {}),
    ("status", {}),
    ("map", {}),
]
_BY_THE_MODERATOR: list[tuple[str, dict[str, Any]]] = [
    ("mod edit", {"path": "aurelia money", "value": "+1", "reason": "A gift"}),
    ("mod sheet", {}),
    ("turn preview", {}),
    ("turn resolve", {}),
    ("game export", {}),
    ("turn rollback", {}),
]


async def stalls(folder: Path) -> AsyncIterator[Result]:
    longest = {}
    async with offline_server(offline_bot(folder)) as server:
        (player,) = await start_game(server, GAMES[0], factions=60, players=1)
        gc.collect()
        tune_interpreter()
        for person, commands in ((player, _BY_THE_PLAYER), (server.moderator, _BY_THE_MODERATOR)):
            for command, options in commands:
                with _ticking() as ticks:
                    await confirmed(person, await person.slash(server.lobby, command, **options))
                longest[command] = max(later - earlier for earlier, later in pairwise(ticks)) * 1000
    worst = max(longest, key=lambda command: longest[command])
    work = f"The longest that the event loop waited, over {len(longest)} commands with 60 factions and 1,000 orders"
    yield Result(work, f"{longest[worst]:.0f} ms, in `/{worst}`", "at most 50 ms", longest[worst] <= 50)


@contextmanager
def _ticking() -> Iterator[list[float]]:
    """The moments at which the event loop was free, asked for from a thread every two milliseconds."""
    loop = asyncio.get_running_loop()
    ticks = [time.perf_counter()]
    done = threading.Event()

    def ask() -> None:
        while not done.wait(0.002):
            loop.call_soon_threadsafe(lambda: ticks.append(time.perf_counter()))

    threading.Thread(target=ask).start()
    try:
        yield ticks
    finally:
        done.set()
        ticks.append(time.perf_counter())
