"""The other processes that share a PostgreSQL database: telling them of changes, and keeping out of their way."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL

from bot.store.engines import connect_to_postgres

if TYPE_CHECKING:
    import asyncpg

RUNNING = "running"
"""The lock that every running bot holds a share of."""
_CHANNEL = "turnkeeper"
_SECONDS_BETWEEN_TRIES = 0.1
_SECONDS_TO_ANSWER = 30


def lock_key(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest(), signed=True)


class Peers:
    """The link to other processes on the database. A SQLite file has no peers.

    One connection holds all of this process's locks, so they go when it dies.
    """

    def __init__(self, address: URL | None) -> None:
        self._address = address
        self._connection: asyncpg.Connection[Any] | None = None
        self._in_use = asyncio.Lock()
        self.on_change: Callable[[int, int], None] = lambda guild_id, game_id: None
        self.on_loss: Callable[[], None] = lambda: None
        """Changes go unheard from then until the next call here."""

    async def listen(self) -> None:
        """Connect, if need be, so as to hear of the others' changes."""
        if self._address is not None:
            await self._ask("SELECT 1")

    async def tell(self, guild_id: int, game_id: int) -> None:
        """Tell the others that a game has changed."""
        if self._address is not None:
            await self._ask("SELECT pg_notify($1, $2)", _CHANNEL, f"{guild_id} {game_id}")

    @asynccontextmanager
    async def excluded(self, name: str) -> AsyncIterator[None]:
        """Keep other processes from the work of that name until the block ends. Tasks of this one are not kept out."""
        if self._address is None:
            yield
            return
        # Waiting inside the server would hold up every other use of the connection.
        while not await self._ask("SELECT pg_try_advisory_lock($1)", lock_key(name)):
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
        try:
            yield
        finally:
            await self._ask("SELECT pg_advisory_unlock($1)", lock_key(name))

    async def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            await connection.close(timeout=_SECONDS_TO_ANSWER)

    async def _ask(self, statement: str, *arguments: object) -> object:
        async with self._in_use:
            connection = self._connection or await self._connect()
            try:
                return await connection.fetchval(statement, *arguments, timeout=_SECONDS_TO_ANSWER)
            except Exception:
                # Which locks it holds is now unknown, and only its end is sure to free them.
                connection.terminate()
                self._lost(connection)
                raise

    async def _connect(self) -> "asyncpg.Connection[Any]":
        assert self._address is not None
        connection = await connect_to_postgres(self._address)
        await connection.execute("SELECT pg_advisory_lock_shared($1)", lock_key(RUNNING))
        await connection.add_listener(_CHANNEL, self._heard)
        connection.add_termination_listener(self._lost)
        self._connection = connection
        return connection

    def _heard(self, connection: Any, sender: int, channel: str, payload: object) -> None:
        if sender != connection.get_server_pid():
            self.on_change(*map(int, str(payload).split()))

    def _lost(self, connection: Any) -> None:
        if connection is self._connection:
            self._connection = None
            self.on_loss()
