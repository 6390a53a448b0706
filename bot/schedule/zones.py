"""Time zones as people name them: `Europe/London`, `Berlin`, `EST`, `UK time`, `GMT+2`."""

import re
from functools import cache
from zoneinfo import available_timezones

from rules.core.errors import Refused
from rules.core.wording.prose import shortened
from rules.core.wording.words import fold, nearest

OFFSET = re.compile(r"\b(?:etc/gmt[+-]\d+|(?:utc|gmt) ?(?P<sign>[+-]) ?(?P<hours>\d{1,2})(?::?(?P<minutes>\d\d))?\b)")

# People write EST all year, so an abbreviation means a place, whose clocks change.
_NICKNAMES = {
    "UTC": "utc, gmt, z, zulu, etc/utc, universal, greenwich mean",
    "America/New_York": "et, est, edt, eastern, east coast, nyc, ny",
    "America/Chicago": "ct, cst, cdt, central",
    "America/Denver": "mt, mst, mdt, mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific, west coast, california",
    "America/Anchorage": "akst, akdt, alaska",
    "America/Phoenix": "arizona",
    "America/Halifax": "adt, atlantic",
    "America/Sao_Paulo": "brt, brasilia",
    "Pacific/Honolulu": "hst, hawaii",
    "Europe/London": "bst, uk, british, britain, england",
    "Europe/Dublin": "irish, ireland",
    "Europe/Lisbon": "wet, western european, portugal",
    "Europe/Berlin": "cet, cest, central european, central europe, german, germany",
    "Europe/Paris": "french, france",
    "Europe/Helsinki": "eet, eest, eastern european",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "india, indian",
    "Asia/Shanghai": "china, beijing",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Manila": "pht, philippines",
    "Asia/Seoul": "kst, korea",
    "Asia/Tokyo": "jst, japan",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Sydney": "aest, aedt, aet, australian eastern",
    "Pacific/Auckland": "nzst, nzdt, nzt, nz, new zealand",
}
_AMBIGUOUS = {"ist": "Kolkata, Dublin or Jerusalem", "ast": "Halifax or Riyadh", "gst": "Dubai or South Georgia"}
# In the database these are places, but in a deadline they are far likelier to be plain words.
_NOT_CITIES = {"north", "south", "east", "west", "center", "general", "christmas", "easter", "continental", "act"}
_QUALIFIERS = {"time", "timezone", "zone", "standard", "daylight", "summer", "us", "of"}


def _key(name: str) -> str:
    return " ".join(word for word in re.split(r"[\s_-]+", fold(name)) if word not in _QUALIFIERS)


@cache
def _installed_zones() -> frozenset[str]:
    """The names in the time zone database. Listing them opens every one of its files."""
    return frozenset(available_timezones())


@cache
def _zones() -> dict[str, str]:
    """Each zone by its full name, by its city alone, and by nickname."""
    zones = sorted(zone for zone in _installed_zones() if "/" in zone and not zone.startswith("Etc/"))
    cities = {_key(zone.rpartition("/")[2]): zone for zone in reversed(zones)}
    nicknames = {name: zone for zone, names in _NICKNAMES.items() for name in names.split(", ")}
    named = {city: zone for city, zone in cities.items() if city not in _NOT_CITIES}
    return named | {_key(zone): zone for zone in zones} | nicknames


def read_zone(typed: str) -> str | None:
    """The zone's name in the time zone database; None for words such as `time` that name none."""
    if offset := OFFSET.fullmatch(typed):
        return _fixed(offset)
    if not (key := _key(typed)):
        return None
    if key in _zones():
        return _zones()[key]
    if key in _AMBIGUOUS:
        raise Refused(f"{key.upper()} is the name of several time zones. Name a city, such as {_AMBIGUOUS[key]}.")
    guess = nearest(key, _zones()) if len(key) > 4 else None
    hint = f"Did you mean {_zones()[guess]}?" if guess else "Write a deadline like `Sat 20:00 New York`."
    raise Refused(f"“{shortened(typed, 40)}” is not a day or a time zone that I know. {hint}")


def _fixed(offset: re.Match[str]) -> str:
    if offset["sign"] is None:
        zone = offset[0].replace("etc/gmt", "Etc/GMT")
    else:
        # The database gives these zones the opposite sign.
        hours = int(offset["sign"] + offset["hours"])
        zone = f"Etc/GMT{-hours:+}" if hours else "UTC"
    if int(offset["minutes"] or 0) or zone not in _installed_zones():
        raise Refused(f"I have no zone for {offset[0].upper()}. Name a city, such as Kolkata.")
    return zone


def describe_zone(zone: str) -> str:
    """The zone in words, for a reply that says how a time was understood."""
    if zone.startswith("Etc/GMT"):
        return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}, which does not follow clock changes"
    return zone if zone == "UTC" else f"{zone} time, which follows its clock changes"
