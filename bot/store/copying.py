"""Copying every row from one database to another of the same schema, whichever kind each is."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

from sqlalchemy import Connection, MetaData, RowMapping, Select, Table, func, select, text, tuple_

_ROWS_AT_ONCE = 200


def copy_rows(source: Connection, target: Connection) -> int:
    """Replace what the target held, in its open transaction. Returns how many rows were copied."""
    originals = _tables(source)
    copies = _tables(target)
    for table in reversed(copies.values()):
        target.execute(table.delete())
    copied = 0
    for name, table in copies.items():
        for rows in _pages(source, originals[name]):
            target.execute(table.insert(), [_in_utc(row) for row in rows])
            copied += len(rows)
        if "id" in table.columns and table.autoincrement_column is not None:
            _count_on_from(target, table, last_id(source, originals[name]))
    return copied


def _tables(connection: Connection) -> dict[str, Table]:
    """The tables, parents first. They are read from the database, which may be older than `bot.store.tables`."""
    metadata = MetaData()
    metadata.reflect(connection)
    return {table.name: table for table in metadata.sorted_tables if table.name != "alembic_version"}


def _pages(connection: Connection, table: Table) -> Iterator[Sequence[RowMapping]]:
    """A table's rows, a few at a time, since it may be larger than memory."""
    page = first = select(table).order_by(*table.primary_key).limit(_ROWS_AT_ONCE)
    while rows := connection.execute(page).mappings().all():
        yield rows
        page = first.where(tuple_(*table.primary_key) > tuple(rows[-1][key.name] for key in table.primary_key))


def _in_utc(row: RowMapping) -> dict[str, Any]:
    """The row with its times in UTC. SQLite keeps no zone, and PostgreSQL would take a time without one for local."""
    return {name: value.replace(tzinfo=UTC) if isinstance(value, datetime) else value for name, value in row.items()}


def last_id(connection: Connection, table: Table) -> int:
    """The highest id ever given out in the table, which a deleted row may have had."""
    if connection.dialect.name == "sqlite":
        given = text("SELECT seq FROM sqlite_sequence WHERE name = :name")
    else:
        given = text("SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))")
    highest = connection.scalar(_highest_id(table))
    return int(max(highest or 0, connection.scalar(given, {"name": table.name}) or 0))


@cache
def _highest_id(table: Table) -> Select[int]:
    """Cached, since building a statement costs more than running it."""
    return select(func.max(table.c.id))


def _count_on_from(connection: Connection, table: Table, last: int) -> None:
    # Never backwards: a sequence's change outlives a transaction that is undone.
    values = {"name": table.name, "last": max(last, last_id(connection, table))}
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    elif values["last"]:
        connection.execute(text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :last)"), values)
