"""Schedules that the first release stored and `read_schedule` would refuse, read as that release read them.

A game keeps running on `every 5` (05:00 daily) or `Sunday midnight` (as Sunday starts) until it gets a new schedule.
"""

import re
from datetime import timedelta
from functools import cache
from zoneinfo import available_timezones

from bot.schedule.recurrence import LONGEST, SHORTEST, Cadence
from rules.core.errors import Refused
from rules.core.wording.prose import shortened

_DAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")
_DAY_GROUPS = {"daily": "*", "day": "*", "weekdays": "1-5", "weekday": "1-5", "weekends": "0,6"}
_SECONDS = {"seconds": 1, "minutes": 60, "mins": 60, "hours": 3600, "hrs": 3600, "days": 86400, "weeks": 604800}
_SPAN = re.compile(r"(\d{1,6}(?:[.,]\d{1,3})?)?\s*([a-z]+)[\s,]*(?:and\s+)?", re.ASCII)
_TIME = re.compile(r"(?<![\w:.])(\d{1,2})(?:[:.h](\d\d))?\s*(am|pm)?(?![\w:.])", re.ASCII)
_NOISE = {"every", "each", "at", "on", "and", "in", "weekly", "time"}


def read(stored: str) -> Cadence:
    """Read a schedule as the first release did. Refused if that release would not have stored it."""
    text = " ".join(stored.lower().replace("`", "").replace("–", "-").split()).strip("\"'“”.")
    words = text.removeprefix("cron").split()
    if interval := _interval(text.removeprefix("every").replace("hourly", "hour").strip()):
        cadence = Cadence(interval=interval) if SHORTEST <= interval <= LONGEST else None
    elif len(words) >= 5 and all(re.fullmatch(r"[\d*,/-]+", word) for word in words[:2]):
        cadence = _in_zone(" ".join(words[:5]), words[5:])
    else:
        cadence = _days_and_time(text.replace("noon", "12:00").replace("midnight", "0:00"))
    if cadence is None or not cadence.ever_falls_due():
        raise Refused(f"“{shortened(stored, 60)}” is not a schedule.")
    return cadence


def _interval(rest: str) -> timedelta | None:
    seconds = 0.0
    while rest:
        span = _SPAN.match(rest)
        if span is None:
            return None
        unit = next((size for name, size in _SECONDS.items() if name.startswith(span[2])), None)
        if unit is None:
            return None
        seconds += float((span[1] or "1").replace(",", ".")) * unit
        rest = rest[span.end() :]
    return timedelta(seconds=seconds) or None


def _days_and_time(text: str) -> Cadence | None:
    times = list(_TIME.finditer(text))
    if len(times) != 1:
        return None
    [time] = times
    hour = int(time[1])
    if time[3]:
        hour = hour % 12 + (12 if time[3] == "pm" else 0)
    words = re.findall(r"[^\s,&]+", f"{text[: time.start()]} {text[time.end() :]}")
    days = [day for word in words if (day := _cron_days(word))]
    days_of_week = "*" if "*" in days or not days else ",".join(days)
    cron = f"{int(time[2] or 0)} {hour} * * {days_of_week}"
    return _in_zone(cron, [word for word in words if not _cron_days(word) and word not in _NOISE])


def _cron_days(word: str) -> str | None:
    if word in _DAY_GROUPS:
        return _DAY_GROUPS[word]
    ends = [
        next((index for index, day in enumerate(_DAYS) if len(end) >= 3 and f"{day}s".startswith(end)), -1)
        for end in word.split("-", 1)
    ]
    if -1 in ends:
        return None
    return ",".join(str((ends[0] + step) % 7) for step in range((ends[-1] - ends[0]) % 7 + 1))


def _in_zone(cron: str, zone_words: list[str]) -> Cadence | None:
    zone = _zones().get("_".join(zone_words).strip("()")) if zone_words else "UTC"
    return Cadence(cron=cron, zone=zone) if zone else None


@cache
def _zones() -> dict[str, str]:
    """Each zone by its full name, and by its city alone."""
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    cities = {zone.rpartition("/")[2].lower(): zone for zone in reversed(zones)}
    return cities | {zone.lower(): zone for zone in zones} | {"utc": "UTC", "gmt": "UTC", "etc/utc": "UTC"}
