"""Connecting to SQLite or PostgreSQL, and making each behave."""

import sqlite3
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from rules.core.errors import Refused

if TYPE_CHECKING:
    import asyncpg

_SQLITE = "sqlite+pysqlite"
_POSTGRES = "postgresql+psycopg"
_DRIVERS = {"sqlite": _SQLITE, "postgres": _POSTGRES, "postgresql": _POSTGRES}
_PRAGMAS = ("synchronous=FULL", "foreign_keys=ON", "busy_timeout=30000")
# A turn's pictures are written a page at a time, and the usual page is 4 kB. Only a new file takes this size.
_PAGE_BYTES = 16_384
_SECONDS_TO_CONNECT = 10
_MOST_EXTRA_CONNECTIONS = 15
# In a rush a command queues for a connection, and Discord allows fifteen minutes for its reply.
_SECONDS_TO_QUEUE = 600


def read_address(typed: str) -> URL:
    """Read a URL as hosting services write them, or a file's path.

    No refusal repeats it, since it may hold a password.
    """
    typed = typed.strip().strip("\"'")
    hint = "Give a file's path, or postgresql://USER:PASSWORD@HOST/NAME."
    if not any(sign in typed for sign in (":/", "@", "=")) or Path(typed).is_absolute():
        address = URL.create("sqlite", database=typed)
    else:
        try:
            address = make_url(typed)
        except (ArgumentError, ValueError):
            raise Refused(f"TURNKEEPER_DATABASE_URL cannot be read. {hint}") from None
    driver = _DRIVERS.get(address.get_backend_name())
    if driver is None:
        raise Refused(f"TURNKEEPER_DATABASE_URL names neither SQLite nor PostgreSQL. {hint}")
    if driver == _SQLITE and address.database in (None, "", ":memory:"):
        raise Refused(f"TURNKEEPER_DATABASE_URL names no file, so nothing would be kept. {hint}")
    if driver == _POSTGRES and not all(map(find_spec, ("asyncpg", "psycopg"))):
        raise Refused("PostgreSQL needs Turnkeeper's `postgres` extra: install it again with `[postgres]`.")
    return address.set(drivername=driver)


def file_of(address: URL) -> Path | None:
    """The SQLite file at an address, or None for PostgreSQL."""
    return Path(address.database or "") if address.drivername == _SQLITE else None


def engine_for(address: URL) -> Engine:
    """An engine whose transactions, after `start_reading`, each read one consistent state."""
    options: dict[str, Any] = {"hide_parameters": True, "pool_timeout": _SECONDS_TO_QUEUE, "pool_use_lifo": True}
    if address.drivername == _POSTGRES:
        engine = create_engine(
            _with_server_options(_as_asyncpg_reads(address)),
            connect_args={"connect_timeout": _SECONDS_TO_CONNECT, "client_encoding": "UTF8"},
            isolation_level="REPEATABLE READ",
            pool_pre_ping=True,
            max_overflow=_MOST_EXTRA_CONNECTIONS,
            **options,
        )
        event.listen(engine, "connect", _prepare_postgres)
        return engine
    file = str(Path(address.database or "").absolute())
    # The driver's own transaction handling would lose concurrent updates, so BEGIN is issued here.
    connect = partial(sqlite3.connect, file, isolation_level=None, check_same_thread=False)
    engine = create_engine(address, creator=connect, max_overflow=-1, **options)
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "reset", _end_sqlite_transaction)
    return engine


def _as_asyncpg_reads(address: URL) -> URL:
    """The address as asyncpg understands it, since both drivers must reach one database.

    To asyncpg a host may be escaped, and the query only fills in gaps.
    """
    query = dict(address.query)
    if names := [query.pop(key) for key in ("dbname", "database") if key in query]:
        address = address.set(database=address.database or str(names[0]))
    parts = {"host": address.host, "port": address.host, "user": address.username, "password": address.password}
    query = {name: value for name, value in query.items() if not parts.get(name)}
    if "sslmode" in query:
        query["sslmode"] = str(query["sslmode"]).replace("_", "-")
    return address.set(host=unquote(address.host) if address.host else None, query=query)


def _with_server_options(address: URL) -> URL:
    """The address with any of the server's own parameters, such as `search_path`, in libpq's `options`."""
    from psycopg.pq import Conninfo

    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    others = {name: str(value) for name, value in address.query.items() if name not in known}
    if not others:
        return address
    flags = ["-c " + f"{name}={value}".replace(" ", r"\ ") for name, value in others.items()]
    options = " ".join([str(address.query.get("options", "")), *flags]).strip()
    return address.difference_update_query(others).update_query_dict({"options": options})


def start_reading(connection: Connection) -> None:
    """Begin a transaction that takes no lock. This is no `begin` listener, since one would slow every statement."""
    if connection.dialect.name == "sqlite":
        # It cannot fail, so it can go straight to the driver, at a tenth of the cost.
        driver: Any = connection.connection.driver_connection
        driver.execute("BEGIN")


def start_writing(connection: Connection) -> None:
    """End the transaction that only read, and begin one that sees all that has been committed since."""
    driver: Any = connection.connection.driver_connection
    if connection.dialect.name == "sqlite":
        driver.commit()
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("COMMIT AND CHAIN; SET TRANSACTION ISOLATION LEVEL READ COMMITTED")


def for_writing(engine: Engine) -> Engine:
    """The engine, set for migrations and copying, which write from their first statement."""
    if engine.url.drivername == _POSTGRES:
        return engine.execution_options(isolation_level="READ COMMITTED")
    # A copy that shares the pool, so that the listener does not slow the engine itself.
    writing = engine.execution_options()
    event.listen(writing, "begin", _begin_writing_sqlite)
    return writing


async def connect_to_postgres(address: URL) -> "asyncpg.Connection[Any]":
    """Open an asyncpg connection. It reads the URL itself, so that options such as `sslmode` work."""
    import asyncpg

    url = address.set(drivername="postgresql").render_as_string(hide_password=False)
    return await asyncpg.connect(url, timeout=_SECONDS_TO_CONNECT)


def _prepare_postgres(connection: Any, _: Any) -> None:
    # The driver reads no other style of date, and a server may have its own.
    connection.execute("SET DateStyle = ISO")
    connection.commit()


def _prepare_sqlite(connection: Any, _: Any) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _end_sqlite_transaction(connection: Any, _: Any, __: Any) -> None:
    # A COMMIT that fails may leave its transaction open, where SQLAlchemy takes it to be over.
    if connection.in_transaction:
        connection.rollback()


def _begin_writing_sqlite(connection: Connection) -> None:
    if connection.get_execution_options().get("migrating"):
        # The file remembers these. Setting them any sooner would alter a database that is about to be refused.
        connection.exec_driver_sql(f"PRAGMA page_size={_PAGE_BYTES}")
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        # Altering a table rebuilds it, and dropping the old one would cascade into its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    connection.exec_driver_sql("BEGIN IMMEDIATE")
