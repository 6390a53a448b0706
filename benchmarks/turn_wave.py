"""Times a wave of turns in the real process, and prints the figures as JSON.

It runs in a checkout of the first release too, so it uses only what that had.
"""

import asyncio
import json
import os
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from datetime import timedelta
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import psutil
import typer

from bot.clock import wall_clock
from rules.registry import find_rules
from scripts.loopback.fake_discord import FakeDiscord, fake_discord
from scripts.loopback.process import bot_process
from scripts.loopback.world import make_world

_FACTIONS = 10
_WARM_UP_GAMES = 4
_SECONDS_TO_START = 8
_SECONDS_TO_WARM_UP = 12
_QUIET_SECONDS = 3
_SECONDS_TO_GIVE_UP = 30


def main(games: int, cores: int = 0, postgres: str = "") -> None:
    if cores:
        psutil.Process().cpu_affinity(psutil.Process().cpu_affinity()[:cores])
    with TemporaryDirectory() as folder:
        typer.echo(json.dumps(asyncio.run(_measure(Path(folder), games, postgres))))


async def _measure(folder: Path, games: int, postgres: str) -> dict[str, float]:
    rules = find_rules("nova-terra")
    world = await make_world(folder, rules, games=_WARM_UP_GAMES + games, factions=_FACTIONS, players=_FACTIONS)
    make_maps_differ(world.file)
    warm_up = wall_clock() + timedelta(seconds=_SECONDS_TO_START)
    deadline = warm_up + timedelta(seconds=_SECONDS_TO_WARM_UP)
    world.fall_due(deadline)
    first = "UPDATE game SET deadline = ?1, wake_at = ?1 WHERE id IN (SELECT id FROM game ORDER BY id LIMIT ?2)"
    world.rows(first, f"{warm_up:%Y-%m-%d %H:%M:%S.%f}", _WARM_UP_GAMES)
    if postgres:
        moving = [sys.executable, "-m", "bot", "move", str(world.file)]
        subprocess.run(moving, env=os.environ | {"TURNKEEPER_DATABASE_URL": postgres}, check=True, capture_output=True)
    # The first release's Discord had no rate limits to turn off.
    timing = [import_module("scripts.loopback.state").UNTIMED] if find_spec("scripts.loopback.state") else []
    async with (
        fake_discord(world.guilds, *timing) as discord,
        bot_process(discord.port, folder, postgres or str(world.file)) as bot,
    ):
        panels = _messages(discord)
        await bot.online()
        await asyncio.sleep((deadline - wall_clock()).total_seconds() - 0.2)
        warm_messages = _messages(discord) - panels
        processor = processor_seconds(bot.process.pid)
        fewest = panels + warm_messages + 0.9 * warm_messages * games / _WARM_UP_GAMES
        seconds = await _until_quiet(discord, fewest)
        if not warm_messages or _messages(discord) < fewest:
            raise RuntimeError(f"The turns in {Path.cwd()} did not all resolve in their waves. Is the machine busy?")
        return {"seconds": seconds - 0.2, "processor": processor_seconds(bot.process.pid) - processor}


def make_maps_differ(file: Path) -> None:
    """Give each game its own map. They are copies, and a worker would draw what they share only once."""
    present = "SELECT snapshot.id, state FROM snapshot JOIN game ON game.snapshot_id = snapshot.id"
    with closing(sqlite3.connect(file)) as connection, connection:
        for number, (snapshot_id, packed) in enumerate(connection.execute(present).fetchall()):
            state = json.loads(zlib.decompress(packed))
            _rearrange(state, number)
            packed = zlib.compress(json.dumps(state, separators=(",", ":")).encode())
            connection.execute("UPDATE snapshot SET state = ? WHERE id = ?", (packed, snapshot_id))


def _rearrange(state: dict[str, Any], number: int) -> None:
    """Change what differs between two games of the starter: who has which homeland, the sites and the minor nations."""
    nations = list(state["factions"].values())
    homes = Random(number).sample([nation["home"] for nation in nations], len(nations))
    for nation, (x, y) in zip(nations, homes, strict=True):
        old_x, old_y = nation["home"]
        for city in nation["cities"].values():
            city["at"] = [city["at"][0] + x - old_x, city["at"][1] + y - old_y]
        nation["home"] = [x, y]
        if not nation.get("seat", True):
            nation["name"] += f" {number}"
    for site in state["sites"].values():
        site["at"][0] += number


async def _until_quiet(discord: FakeDiscord, fewest: float) -> float:
    """Wait until messages stop arriving, for longer if there are too few, and return how long they kept coming."""
    began = last_at = perf_counter()
    last = _messages(discord)
    while perf_counter() - last_at < (_QUIET_SECONDS if last >= fewest else _SECONDS_TO_GIVE_UP):
        await asyncio.sleep(0.05)
        if (messages := _messages(discord)) != last:
            last = messages
            last_at = perf_counter()
    return last_at - began


def _messages(discord: FakeDiscord) -> int:
    return sum(map(len, discord.channels.values()))


def processor_seconds(pid: int | None) -> float:
    """The processor time of a process and all its workers, living or ended."""
    process = psutil.Process(pid)
    return sum(sum(one.cpu_times()[:4]) for one in (process, *process.children(recursive=True)))


if __name__ == "__main__":
    typer.run(main)
