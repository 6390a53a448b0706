"""A thousand games in one real process, watched from outside it."""

import asyncio
from collections.abc import AsyncIterator
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import mkdtemp
from time import perf_counter

import psutil

from benchmarks.measuring import GAMES, Result
from benchmarks.turn_wave import processor_seconds
from bot.clock import wall_clock
from scripts.loopback import audit
from scripts.loopback.fake_discord import FakeDiscord, fake_discord
from scripts.loopback.process import bot_process
from scripts.loopback.state import UNTIMED, InteractionCall
from scripts.loopback.world import RunningGames, make_world

_FACTIONS = 10
_COMMANDS_A_SECOND = 5
_ONE_IN = 10
"""Of those, one in this many asks for a map."""
_MARGIN = timedelta(seconds=10)
_LONGEST_RUSH_SECONDS = 3600
_UNFINISHED = "SELECT 1 FROM turn WHERE number = 1 AND result_id IS NULL UNION ALL SELECT 1 FROM outgoing LIMIT 1"


async def memory(folder: Path, games: int) -> AsyncIterator[Result]:
    many, few = [await _idle_megabytes(Path(mkdtemp(dir=folder)), number) for number in (games, 10)]
    yield Result.ratio(f"Memory of all processes with {games:,} idle games, beside 10", many, few, unit="MB", most=1.5)


async def _idle_megabytes(folder: Path, games: int) -> float:
    world = await make_world(folder, GAMES[0], games=games, factions=_FACTIONS, players=_FACTIONS)
    async with (
        fake_discord(world.guilds, UNTIMED) as discord,
        bot_process(discord.port, folder, str(world.file)) as bot,
    ):
        await bot.online()
        # Each has been used, so that whatever the bot keeps of a game is counted.
        for game in world.games:
            await asyncio.wait_for((await discord.slash(game.players[0], "turn status")).reply, 60)
        await asyncio.wait_for((await discord.slash(world.games[0].players[0], "map")).reply, 60)
        return _megabytes(bot.process.pid)


def _megabytes(pid: int | None) -> float:
    """Resident memory, of a process and all its workers."""
    process = psutil.Process(pid)
    return sum(one.memory_info().rss for one in (process, *process.children(recursive=True))) / 2**20


async def rush(folder: Path, games: int, players: int) -> AsyncIterator[Result]:
    world = await make_world(folder, GAMES[0], games=games, factions=_FACTIONS, players=players)
    async with fake_discord(world.guilds, UNTIMED) as discord:
        # A deadline that passes before the bot is online would be put off, so first see how long a start takes.
        launched = wall_clock()
        async with bot_process(discord.port, folder, str(world.file)) as bot:
            await bot.online()
        time_to_start = wall_clock() - launched
        deadline = wall_clock() + time_to_start + _MARGIN
        world.fall_due(deadline)
        async with bot_process(discord.port, folder, str(world.file)) as bot:
            await bot.online()
            if wall_clock() > deadline:
                raise RuntimeError("The bot was not online by the deadline. The machine is too busy.")
            await asyncio.sleep((deadline - wall_clock()).total_seconds())
            began = perf_counter()
            async with asyncio.timeout(_LONGEST_RUSH_SECONDS):
                calls, orders = await _keep_playing(world, discord)
                seconds = perf_counter() - began
                processor = processor_seconds(bot.process.pid)
                megabytes = _megabytes(bot.process.pid)
                await asyncio.gather(*(call.reply for call in calls))
        noted = [order for order, call in orders.items() if "Order noted" in call.reply.result()]
        problems = [*audit.problems(world, discord, noted), *(one for one in bot.log.splitlines() if " ERROR " in one)]
    resolved = sum(turns == [1] for turns in audit.published(world).values())
    yield Result(
        f"{games:,} games of {_FACTIONS} factions, {players} with a player and a map, due at once",
        f"{resolved:,} resolved in {seconds:.0f} s ({processor:.0f} s of processor, {megabytes:.0f} MB at the end); "
        f"{discord.messages_posted:,} messages; {len(noted):,} orders noted; {len(problems)} problems"
        + "".join(f"\n{problem}" for problem in problems[:5]),
        "none lost or doubled",
        resolved == games and not problems,
    )
    acknowledged = [call.seconds_to_acknowledge or float("inf") for call in calls]
    replied = [call.seconds_to_reply or float("inf") for call in calls]
    yield Result(
        f"Acknowledging {len(calls):,} commands meanwhile, one in {_ONE_IN} a `/map`",
        _spread(acknowledged),
        "each within 1 s",
        max(acknowledged) <= 1,
    )
    yield Result("Replying to them", _spread(replied), "99% within 3 s", _percentile_99(replied) <= 3)


async def _keep_playing(
    world: RunningGames, discord: FakeDiscord
) -> tuple[list[InteractionCall], dict[str, InteractionCall]]:
    """Send commands at a steady rate until the rush is over, whether or not the bot keeps up.

    Returns every command, and the orders by their text.
    """
    chance = Random(0)
    calls = list[InteractionCall]()
    orders = dict[str, InteractionCall]()
    while await asyncio.to_thread(world.rows, _UNFINISHED):
        for _ in range(_COMMANDS_A_SECOND):
            player = chance.choice(chance.choice(world.games).players)
            if len(calls) % _ONE_IN == 0:
                calls.append(await discord.slash(player, "map"))
            else:
                order = audit.unique_order(len(calls))
                orders[order] = await discord.slash(player, "order add", text=order)
                calls.append(orders[order])
            await asyncio.sleep(1 / _COMMANDS_A_SECOND)
    return calls, orders


def _spread(seconds: list[float]) -> str:
    slow = _percentile_99(seconds)
    return f"median {median(seconds) * 1000:,.0f} ms, 99% {slow * 1000:,.0f} ms, slowest {max(seconds) * 1000:,.0f} ms"


def _percentile_99(seconds: list[float]) -> float:
    return quantiles(seconds, n=100, method="inclusive")[-1]
