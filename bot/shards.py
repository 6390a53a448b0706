"""Which servers this process looks after, when several share one database."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, true
from sqlmodel import col

from bot.store.tables import Game

# Discord picks a server's shard by the time in its id, which starts at this bit.
_TIME_BITS = 22


@dataclass(frozen=True, slots=True)
class Shards:
    count: int = 1
    ids: tuple[int, ...] = (0,)

    @property
    def share(self) -> float:
        """This process's fraction of all shards."""
        return len(self.ids) / self.count

    def own(self, guild_id: int) -> bool:
        """Whether this process looks after that server."""
        return (guild_id >> _TIME_BITS) % self.count in self.ids

    @property
    def own_games(self) -> ColumnElement[bool]:
        """The SQL condition that a `Game` is in one of this process's servers."""
        return true() if self.share == 1 else (col(Game.guild_id) // 2**_TIME_BITS % self.count).in_(self.ids)
