"""The database and its transactions. These block, so the event loop reaches them through `in_thread`."""

import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext
from typing import TypeVar

from isal import isal_zlib
from sqlalchemy import UpdateBase
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlmodel import func, select
from sqlmodel.sql.expression import SelectOfScalar

from bot.store.copying import last_id
from bot.store.engines import engine_for, file_of, for_writing, read_address, start_reading, start_writing
from bot.store.peers import Peers
from bot.store.tables import Game, Snapshot, Turn
from bot.store.transactions import Transaction
from bot.tasks import SingleFile
from bot.work.threads import in_thread, uninterrupted
from rules.core.errors import Refused

T = TypeVar("T")

# Several times what a turn's commit takes, and the most that one slow game can delay the next.
_SECONDS_FOR_EACH_CHORE = 0.1


class Database:
    """One SQLite file or PostgreSQL database, and the ways to open a transaction on it."""

    def __init__(self, url: str) -> None:
        self.address = read_address(url)
        self.file = file_of(self.address)
        """None for PostgreSQL."""
        self.engine = engine_for(self.address)
        """On SQLite its bare connections commit each statement. Use `reading` or `changing` for a transaction."""
        self.writing_engine = for_writing(self.engine)
        self.peers = Peers(None if self.file else self.address)
        # SQLite has one writer. Queueing here is fair and quick, where its own busy handler polls.
        self._writer = threading.Lock()
        self._background = SingleFile(_SECONDS_FOR_EACH_CHORE)
        self._last_ids: dict[str, int] = {}
        self._numbering = threading.Lock()

    def __str__(self) -> str:
        """Its name for a message, without the password."""
        return str(self.file or f"PostgreSQL database {self.address.database} on {self.address.host or 'this machine'}")

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """Reads one consistent state, and waits for nobody."""
        with Transaction(self.engine, None) as session:
            _connect(session)
            yield session

    @contextmanager
    def changing(self) -> Iterator[Transaction]:
        """Reads one consistent state, takes the write lock at its first write, and commits on leaving."""
        session = Transaction(self.engine, self._take_lock)
        with session.held, session:
            _connect(session)
            yield session
            session.commit()

    def transact(self, work: Callable[[Transaction], T]) -> T:
        """Run work in a `changing` transaction, and again if that loses a deadlock."""
        while True:
            try:
                with self.changing() as session:
                    return work(session)
            except DBAPIError as error:
                if not _is_deadlock(error):
                    raise

    def _take_lock(self, session: Transaction) -> None:
        if self.file:
            with uninterrupted():
                session.held.enter_context(self._writer)
        start_writing(session.connection())

    def in_background(self) -> AbstractAsyncContextManager[None]:
        """Wait behind the other work on games that no user asked for.

        On SQLite they never wait for a server, so side by side they would only fight over the interpreter, with each
        other and with players' commands.
        """
        return self._background.turn() if self.file else nullcontext()

    async def read(self, work: Callable[[Transaction], T]) -> T:
        def run() -> T:
            with self.reading() as session:
                return work(session)

        return await in_thread(run)

    async def write(self, work: Callable[[Transaction], T]) -> T:
        """Run a few quick statements, with the write lock held throughout. On PostgreSQL writers run side by side."""

        def locked(session: Transaction) -> T:
            session.lock()
            return work(session)

        return await in_thread(self.transact, locked)

    async def values(self, statement: SelectOfScalar[T]) -> list[T]:
        """All that a query of one table or one column gives."""
        return await self.read(lambda session: list(session.exec(statement)))

    async def execute(self, *statements: UpdateBase) -> None:
        """Run the statements in one transaction."""
        await self.write(lambda session: [session.exec(statement) for statement in statements])

    def new_id(self, session: Transaction, table: type[Game | Turn | Snapshot]) -> int:
        """An id for a row that is yet to be written, so that others can refer to it without taking the write lock."""
        name = str(table.__tablename__)
        connection = session.connection()
        if self.file is None:
            return int(connection.scalar(select(func.nextval(func.pg_get_serial_sequence(name, "id")))) or 0)
        # Only one process at a time runs on a file.
        with self._numbering:
            last = max(self._last_ids.get(name, 0), last_id(connection, table.metadata.tables[name]))
            self._last_ids[name] = last + 1
            return last + 1

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turns a failure to use the database into a refusal that a host can act on."""
        try:
            yield
        except (DBAPIError, OSError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            reason = str(cause).partition("\n")[0].rstrip(".") or "it did not answer in time"
            raise Refused(f"Cannot use {self}: {reason}.") from None

    def close(self) -> None:
        self.engine.dispose()


def _connect(session: Transaction) -> None:
    """Begin the session's transaction. On PostgreSQL it may have to queue for a connection."""
    with uninterrupted():
        start_reading(session.connection())


def is_storage_failure(error: Exception) -> bool:
    """Whether it came from the database. An `OSError` did not: the drivers wrap their own."""
    return isinstance(error, DBAPIError | PoolTimeout)


def _is_deadlock(error: DBAPIError) -> bool:
    """Whether PostgreSQL undid the transaction to let another through, so that it can simply be run again."""
    return getattr(error.orig, "sqlstate", None) == "40P01"


def compressed(text: bytes) -> bytes:
    """The text in zlib's format, by a compressor that is several times as fast."""
    return isal_zlib.compress(text, 1)


def unpack(blob: bytes) -> bytes:
    return zlib.decompress(blob)
