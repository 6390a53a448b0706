"""Throwaway databases, for tests and benchmarks, on the PostgreSQL server that TURNKEEPER_TEST_POSTGRES names."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from sqlalchemy import make_url

POSTGRES = os.environ.get("TURNKEEPER_TEST_POSTGRES", "")
"""The server's URL, as `scripts/with-postgres` sets it. Empty if there is none."""


@contextmanager
def new_postgres_database(options: str = "") -> Iterator[str]:
    """Make a database with those options of CREATE DATABASE, and give its URL. It is dropped when the block ends."""
    name = f"turnkeeper_test_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRES, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} {options}")
        try:
            yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
