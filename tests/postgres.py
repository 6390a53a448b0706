"""Throwaway databases on the PostgreSQL server that TURNKEEPER_TEST_POSTGRES names."""

import os
import secrets
from contextlib import asynccontextmanager

import asyncpg
import pytest
from sqlalchemy import make_url

POSTGRES = os.environ.get("TURNKEEPER_TEST_POSTGRES", "")

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="TURNKEEPER_TEST_POSTGRES names no server")


@asynccontextmanager
async def new_postgres_database(options=""):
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
