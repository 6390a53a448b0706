"""Databases for tests: SQLite files, or databases on the server that TURNKEEPER_TEST_POSTGRES names."""

import shutil
from contextlib import contextmanager

from sqlalchemy import func, make_url, select

from bot.store.tables import Game
from scripts.postgres import POSTGRES, new_postgres_database


@contextmanager
def new_database(folder, template=None):
    """Give the URL of an empty database, or of a copy of the one whose URL is `template`."""
    if POSTGRES:
        with new_postgres_database(f"TEMPLATE {make_url(template).database}" if template else "") as url:
            yield url
    else:
        file = folder / "turnkeeper.db"
        if template:
            shutil.copy(template, file)
        yield str(file)


def all_rows(database):
    """The rows of each table that has any, parents first."""
    with database.engine.connect() as connection:
        rows = {
            table: [dict(row) for row in connection.execute(select(table).order_by(*table.primary_key)).mappings()]
            for table in Game.metadata.sorted_tables
        }
    return {table: found for table, found in rows.items() if found}


def insert_rows(database, rows_by_table):
    """Put what `all_rows` gave into a database that has none."""
    with database.writing_engine.begin() as connection:
        for table, rows in rows_by_table.items():
            connection.execute(table.insert(), rows)
            if POSTGRES and table.autoincrement_column is not None:
                column = table.autoincrement_column
                sequence = func.pg_get_serial_sequence(table.name, column.name)
                connection.execute(select(func.setval(sequence, func.max(column))))
