"""Whether a game slows down as its history grows."""

import shutil
from collections.abc import AsyncIterator, Awaitable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import process_time

from sqlmodel import delete

from benchmarks.measuring import GAMES, Result
from bot.clock import wall_clock
from bot.games.access import Caller, Person
from bot.games.cycle import resolution
from bot.games.playing import posting
from bot.games.running.service import Games
from bot.games.shared.turns import advance
from bot.schedule.turn_life import TurnLife
from bot.shards import Shards
from bot.store.database import Database
from bot.store.tables import Outgoing
from bot.work.workers import NO_WORKERS
from scripts.loopback.payloads import Typist
from scripts.loopback.world import SeatedGame, make_world

_YOUNG = 20
_OLD = 200
_SAMPLES = 9


@dataclass
class _OfflineGame:
    """A game, played through its use cases with no Discord."""

    seated: SeatedGame
    games: Games

    @classmethod
    def of(cls, seated: SeatedGame, database: Database) -> "_OfflineGame":
        return cls(seated, Games(database, NO_WORKERS, wall_clock, Shards(), lambda campaign: None))

    async def play_turn(self) -> tuple[float, float]:
        """Give an order and resolve the turn. Returns what each cost, in milliseconds."""
        player = self.seated.players[0]
        order = await _cpu_ms(self.games.run(_caller(player), posting.give("tax 1%")))
        await self.games.change(self.seated.game_id, advance, TurnLife.resolve)
        resolving = await _cpu_ms(resolution.attend(self.games, self.seated.game_id))
        await self.games.database.execute(delete(Outgoing))
        return order, resolving

    async def play_to(self, turn: int) -> int:
        """Play up to that turn, and return the size of the state then."""
        for _ in range(turn + 1):
            state = await self.games.read(self.seated.game_id, lambda campaign: campaign.state)
            if state.turn == turn:
                return len(state.model_dump_json())
            await self.play_turn()
        raise RuntimeError(f"The game did not reach turn {turn}.")


async def age(folder: Path) -> AsyncIterator[Result]:
    world = await make_world(folder, GAMES[0], games=1, factions=2, players=2)
    with closing(Database(str(world.file))) as database:
        young_size = await _OfflineGame.of(world.games[0], database).play_to(_YOUNG)
    copy = shutil.copy(world.file, folder / "young.db")
    with closing(Database(str(world.file))) as first, closing(Database(str(copy))) as second:
        old, young = (_OfflineGame.of(world.games[0], database) for database in (first, second))
        old_size = await old.play_to(_OLD)
        samples = [(*await old.play_turn(), *await young.play_turn()) for _ in range(_SAMPLES)]
    old_order, old_turn, young_order, young_turn = map(median, zip(*samples, strict=True))
    when = f"at turn {_OLD}, beside turn {_YOUNG}"
    yield Result.ratio(f"An order {when}", old_order, young_order, unit="ms", most=1.5)
    sizes = f"states of {old_size // 1000} and {young_size // 1000} kB"
    yield Result.ratio(f"A resolution {when} ({sizes})", old_turn, young_turn, unit="ms", most=1.5)


def _caller(typist: Typist) -> Caller:
    return Caller(Person(typist.user_id, "Someone"), typist.guild_id, typist.channel_id)


async def _cpu_ms(work: Awaitable[object]) -> float:
    began = process_time()
    await work
    return (process_time() - began) * 1000
