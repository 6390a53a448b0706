"""Reads the schedule that a game has stored."""

from functools import lru_cache

from bot.schedule import first_schedules
from bot.schedule.recurrence import Cadence
from bot.schedule.schedules import read_schedule
from rules.core.errors import Refused


@lru_cache(maxsize=1024)
def read_cadence(stored: str) -> Cadence:
    """The cadence of a stored schedule. That is kept as it was typed, perhaps when a looser reader took it."""
    try:
        return read_schedule(stored)
    except Refused:
        return first_schedules.read(stored)
