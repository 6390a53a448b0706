"""Kills the bot again and again while people play, and checks its database file and channels after each death.

python -m scripts.kill --kills 200
"""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil
import typer

from rules.registry import find_rules
from scripts.loopback import audit
from scripts.loopback.fake_discord import FakeDiscord, fake_discord
from scripts.loopback.payloads import Typist
from scripts.loopback.process import BotProcess, bot_process, until
from scripts.loopback.state import UNTIMED
from scripts.loopback.world import RunningGames, make_world

_LONGEST_LIFE_SECONDS = 1.5
_RESOLVES = 0.06
"""The chance, after each order, that the moderator closes the turn."""
_LEFT_BEHIND = {
    "a turn locked": "SELECT 1 FROM game WHERE phase = 'LOCKED'",
    "a message in doubt": "SELECT 1 FROM outgoing WHERE tried_at",
}


@dataclass
class KillSeries:
    """One series of kills, with the orders that the bot has acknowledged so far."""

    world: RunningGames
    discord: FakeDiscord
    chance: Random
    acknowledged: list[str] = field(default_factory=list)
    seen: Counter[str] = field(default_factory=Counter)
    _numbers: Iterator[int] = field(default_factory=count)

    async def run_until_killed(self, bot: BotProcess) -> None:
        """Let the bot run, and have it killed at any moment of starting or of play, or as Discord accepts a message."""
        manner = self.chance.choices(("starting", "playing", "as a message was accepted"), (1, 5, 4))[0]
        self.seen[f"kills, {manner}"] += 1
        if manner == "starting":
            await asyncio.sleep(self.chance.uniform(0, _LONGEST_LIFE_SECONDS))
            return
        await bot.online()
        # A worker takes longer to start than the bot is left to live.
        await (await self.discord.slash(self.world.games[0].players[0], "map")).reply
        people = [
            asyncio.create_task(self._play(one, game.moderator)) for game in self.world.games for one in game.players
        ]
        people.append(asyncio.create_task(self._kill_workers(bot)))
        if manner == "playing":
            await asyncio.sleep(self.chance.uniform(0, _LONGEST_LIFE_SECONDS))
            bot.process.kill()
        else:
            countdown = count(self.chance.randrange(4), -1)

            def kill_at_zero() -> None:
                if next(countdown) == 0:
                    bot.process.kill()

            self.discord.on_accepted = kill_at_zero
        await bot.exit_code()
        self.discord.on_accepted = lambda: None
        for person in people:
            person.cancel()

    async def _kill_workers(self, bot: BotProcess) -> None:
        """Kill the workers once, if the bot lives that long, whether they are busy or not."""
        await asyncio.sleep(self.chance.uniform(0, 2 * _LONGEST_LIFE_SECONDS))
        for worker in bot.workers:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
                self.seen["workers killed"] += 1

    async def _play(self, player: Typist, moderator: Typist) -> None:
        with suppress(ConnectionError):
            for number in self._numbers:
                order = audit.unique_order(number)
                call = await self.discord.slash(player, "order add", text=order)
                if "Order noted" in await asyncio.shield(call.reply):
                    self.acknowledged.append(order)
                if self.chance.random() < _RESOLVES:
                    await self.discord.insist(moderator, "turn resolve", "is resolving")
                await asyncio.sleep(self.chance.uniform(0, 0.1))

    def check(self, bot: BotProcess) -> list[str]:
        """All that is wrong with the log, the database and the channels now that the bot is dead."""
        for what, query in _LEFT_BEHIND.items():
            self.seen[f"kills that left {what}"] += 1 if self.world.rows(query) else 0
        faults = [f"The bot logged a fault:\n{bot.log}"] if " ERROR " in bot.log else []
        return [*faults, *audit.problems(self.world, self.discord, self.acknowledged)]


async def kill_repeatedly(folder: Path, kills: int, seed: int) -> tuple[list[str], Counter[str]]:
    """Start and kill the bot so many times. Returns what was found wrong, and a tally of what happened."""
    world = await make_world(folder, find_rules("nova-terra"), games=3, factions=2, players=2)
    async with fake_discord(world.guilds, UNTIMED) as discord:
        series = KillSeries(world, discord, Random(seed))
        for _ in range(kills):
            async with bot_process(discord.port, folder, str(world.file)) as bot:
                await series.run_until_killed(bot)
            if problems := series.check(bot):
                return problems, series.seen
        async with bot_process(discord.port, folder, str(world.file)) as bot:
            await bot.online()
            await until(
                lambda: not world.rows("SELECT 1 FROM outgoing UNION SELECT 1 FROM game WHERE phase = 'LOCKED'")
            )
        series.seen["orders acknowledged"] = len(series.acknowledged)
        series.seen["turns resolved"] = sum(map(len, audit.published(world).values()))
        series.seen["messages delivered"] = discord.messages_posted
        return series.check(bot), series.seen


def main(kills: int = 200, seed: int = 0) -> None:
    with TemporaryDirectory() as folder:
        problems, seen = asyncio.run(kill_repeatedly(Path(folder), kills, seed))
    for what, times in sorted(seen.items()):
        typer.echo(f"{times:>7,} {what}")
    typer.echo("\n".join(problems) or "Nothing was lost, doubled or out of order.")
    raise typer.Exit(1 if problems else 0)


if __name__ == "__main__":
    typer.run(main)
