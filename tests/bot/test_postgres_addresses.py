"""Two drivers read the URL of a PostgreSQL database. Whatever asyncpg takes must work with psycopg too."""

from contextlib import closing
from datetime import UTC, datetime

import asyncpg
import pytest
from sqlalchemy import make_url, text

from bot.store.database import Database
from scripts.postgres import new_postgres_database
from tests.postgres import needs_postgres


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgresql://tk@%2Frun%2Fpostgresql/games", {"host": "/run/postgresql", "dbname": "games"}),
        ("postgresql://tk@/games?host=/run/postgresql&port=5433", {"host": "/run/postgresql", "port": "5433"}),
        ("postgresql://tk@db?database=games", {"dbname": "games", "options": None}),
        (
            "postgresql://tk@db/games?dbname=other&host=other&user=other",
            {"dbname": "games", "host": "db", "user": "tk"},
        ),
        ("postgresql://tk@db/games?sslmode=verify_full", {"sslmode": "verify-full"}),
        ("postgresql://tk@db/games?search_path=tk", {"options": "-c search_path=tk"}),
    ],
)
def test_psycopg_is_sent_where_asyncpg_goes(url, expected):
    engine = Database(url).engine
    _, arguments = engine.dialect.create_connect_args(engine.url)
    assert {name: arguments.get(name) for name in expected} == expected


@needs_postgres
async def test_a_servers_own_encoding_and_style_of_date_make_no_difference():
    with new_postgres_database("ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0") as url:
        admin = await asyncpg.connect(url)
        await admin.execute(f"ALTER DATABASE {make_url(url).database} SET DateStyle = 'SQL, DMY'")
        await admin.close()
        with closing(Database(url)) as database, database.reading() as session:
            row = session.connection().execute(text("SELECT 'Ōsaka', timestamptz '2030-01-02 03:00Z'")).one()
    assert row == ("Ōsaka", datetime(2030, 1, 2, 3, tzinfo=UTC))
