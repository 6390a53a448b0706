"""What the benchmarks share."""

import gc
import os
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from time import process_time

import asyncpg
from sqlalchemy import make_url

from rules.registry import find_rules

POSTGRES = os.environ.get("TURNKEEPER_TEST_POSTGRES", "")
"""A server to measure on too, such as `scripts/with-postgres` starts."""
GAMES = [find_rules(name) for name in ("nova-terra", "shiva", "new-edo", "star-powers")]


@dataclass(frozen=True, slots=True)
class Result:
    work: str
    measured: str
    goal: str
    met: bool

    @classmethod
    def ratio(cls, work: str, ours: float, theirs: float, *, unit: str, most: float | None = None) -> "Result":
        measured = f"{ours / theirs:.2f}x ({ours:,.1f} against {theirs:,.1f} {unit})"
        if most is None:
            return cls(work, measured, "none", met=True)
        return cls(work, measured, f"at most {most:g}x", ours <= most * theirs)


def cpu_ms(work: Callable[[], object]) -> float:
    """Processor time, which other programs disturb less than they do the clock."""
    gc.collect()
    began = process_time()
    work()
    return (process_time() - began) * 1000


@asynccontextmanager
async def new_database() -> AsyncIterator[str]:
    """The URL of an empty database on the `POSTGRES` server."""
    name = f"turnkeeper_bench_{secrets.token_hex(6)}"
    admin = await asyncpg.connect(POSTGRES)
    await admin.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()
