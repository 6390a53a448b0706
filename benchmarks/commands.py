"""Commands, through simcord."""

from collections.abc import AsyncIterator, Awaitable, Callable
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import mkdtemp
from time import process_time
from typing import Any, NamedTuple

import aiosqlite
import asyncpg
import discord

from benchmarks.measuring import GAMES, Result
from bot.app import Turnkeeper
from bot.sandbox.confirming import confirmed
from bot.sandbox.offline import OfflineServer, offline_bot, offline_server
from bot.sandbox.transcript import message_text
from scripts.loopback.world import start_game
from scripts.postgres import POSTGRES, new_postgres_database

_ROUNDS = 300
_WARM_UP = 10
_FACTIONS = 6
_PLAYERS = 4


async def order(folder: Path) -> AsyncIterator[Result]:
    async with aiosqlite.connect(folder / "bare.db") as bare:
        await bare.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE note (text)")

        async def commit(text: str) -> None:
            await bare.execute("INSERT INTO note VALUES (?)", (text,))
            await bare.commit()

        ours, theirs = await _order_and_bare(offline_bot(folder), commit)
    work = "`/order add` beside a bare command with one commit, in processor time"
    yield Result.ratio(work, ours.replied, theirs.replied, unit="ms", most=2.5)
    yield Result.ratio("The same, with the panel that is redrawn after the reply", ours.idle, theirs.idle, unit="ms")
    if POSTGRES:
        with new_postgres_database() as url:
            async with asyncpg.create_pool(url, min_size=1) as pool:
                await pool.execute("CREATE TABLE note (words text)")
                ours, theirs = await _order_and_bare(
                    offline_bot(folder, database_url=url),
                    lambda text: pool.execute("INSERT INTO note VALUES ($1)", text),
                )
        yield Result.ratio("The first of those on PostgreSQL", ours.replied, theirs.replied, unit="ms")


class _Cost(NamedTuple):
    """Milliseconds of processor time from the typing of a command."""

    replied: float
    idle: float


async def _order_and_bare(bot: Turnkeeper, commit: Callable[[str], Awaitable[object]]) -> tuple[_Cost, _Cost]:
    async with offline_server(bot) as server:
        rules = GAMES[0]
        (player,) = await start_game(server, rules, rules.read_scenario().seats, players=1)
        finished: list[float] = []

        @bot.tree.command()
        async def note(interaction: discord.Interaction[Any], text: str) -> None:
            await commit(text)
            await interaction.response.send_message("It is noted.", ephemeral=True)

        @bot.listen()
        async def on_app_command_completion(*_: object) -> None:
            finished.append(process_time())

        await bot.tree.sync()
        home = server.home_of(player)

        async def timed(command: str, text: str) -> list[float]:
            began = process_time()
            reply = (await player.slash(home, command, text=text)).response
            ends = finished.pop(), process_time()
            if reply is None or "noted" not in message_text(reply.message):
                raise RuntimeError(f"/{command} was refused.")
            return [(end - began) * 1000 for end in ends]

        texts = (f"tax {1 + number % 2}%" for number in range(_WARM_UP + _ROUNDS))
        rounds = [(*await timed("order add", text), *await timed("note", text)) for text in texts]
    medians = list(map(median, zip(*rounds[_WARM_UP:], strict=True)))
    return _Cost(*medians[:2]), _Cost(*medians[2:])


async def messages(folder: Path) -> AsyncIterator[Result]:
    for rules in GAMES:
        async with offline_server(offline_bot(Path(mkdtemp(dir=folder)))) as server:
            await start_game(server, rules, _FACTIONS, _PLAYERS)
            counts = [_posts(server)]
            for _ in range(3):
                await confirmed(server.moderator, await server.moderator.slash(server.lobby, "turn resolve"))
                counts.append(_posts(server))
        most = max(after - before for before, after in pairwise(counts))
        goal = 2 * _PLAYERS + 3
        work = f"{rules.title}: new messages in a turn, for {_PLAYERS} factions with players"
        yield Result(work, str(most), f"at most {goal}", 0 < most <= goal)


def _posts(server: OfflineServer) -> int:
    """How many messages the channels hold. A long message's overflow has no title, and is not counted."""
    messages = (message for channel in server.text_channels() for message in channel.history())
    return len([one for one in messages if one.embeds and one.embeds[0].title and not one.flags.ephemeral])
