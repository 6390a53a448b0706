"""Throwaway databases, for tests and benchmarks, on the PostgreSQL server that TURNKEEPER_TEST_POSTGRES names."""

import os
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg
from sqlalchemy import make_url

POSTGRES = os.environ.get("TURNKEEPER_TEST_POSTGRES", "")
"""The server's URL, as `scripts/with-postgres` sets it. Empty if there is none."""


@asynccontextmanager
async def new_postgres_database(options: str = "") -> AsyncIterator[str]:
    """Make an empty database and give its URL. It is dropped when the block ends."""
    name = f"turnkeeper_test_{secrets.token_hex(6)}"
    admin = await asyncpg.connect(POSTGRES)
    try:
        await admin.execute(f"CREATE DATABASE {name} {options}")
        try:
            yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
        finally:
            await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    finally:
        await admin.close()
