"""Lengths of time: `20m`, `1h 30m`, `a week`, `an hour and a half`."""

import re
from datetime import timedelta

from bot.schedule.phrases import tidy
from rules.core.wording.prose import count

_MINUTE = 60
_HOUR = 3600
_DAY = 86400
# A unit may be cut short, and then means the first that starts so: `m` is minutes.
_SECONDS = {
    "seconds": 1,
    "secs": 1,
    "minutes": _MINUTE,
    "mins": _MINUTE,
    "hours": _HOUR,
    "hrs": _HOUR,
    "days": _DAY,
    "weeks": 7 * _DAY,
    "wks": 7 * _DAY,
    "fortnights": 14 * _DAY,
    "months": 30 * _DAY,
    "years": 365 * _DAY,
}
_SPELLINGS = (
    (r"(?<=\d)(?: and a half| 1/2| ?½)", ".5"),
    (r"\b(?:an? )?(?:half|1/2)(?: of)?(?: an?)?\b[ -]|½ ?(?:an? )?", "0.5 "),
    (r"\b(?:a )?quarter(?: of)?(?: an?)? ", "0.25 "),
    (r"\ban? ", "1 "),
    (r"^(?=[a-z]+(?: and |$))", "1 "),
    (r"^(\d+) ([a-z]+) and 1 half$", r"\1.5 \2"),
    (r"(?<=\d)(h|hr)([0-5]\d)$", r"\1 \2m"),
)
# `1.440` is left out: it is over a thousand to some, and under two to others.
_SPAN = re.compile(
    r"""(?:(?P<thousands>[1-9]\d{0,2},\d{3}) | (?P<plain>\d{1,6}(?:[.,]\d{1,2})? | 0?[.,]\d{1,3}))
        \s*(?P<unit>[a-z]+)[\s,]*(?:(?:and|&|\+)\s*(?=\d))?""",
    re.VERBOSE | re.ASCII,
)


def read_duration(typed: str) -> timedelta | None:
    """The length of time that the whole text gives, or None. A month is 30 days."""
    rest = tidy(typed)
    for pattern, spelling in _SPELLINGS:
        rest = re.sub(pattern, spelling, rest)
    amounts: dict[int, float] = {}
    while rest:
        span = _SPAN.match(rest)
        if span is None:
            return None
        unit = next((size for name, size in _SECONDS.items() if name.startswith(span["unit"])), None)
        if unit is None or unit in amounts:
            return None
        digits = span["thousands"].replace(",", "") if span["thousands"] else span["plain"].replace(",", ".")
        amounts[unit] = float(digits)
        rest = rest[span.end() :]
    return timedelta(seconds=sum(unit * amount for unit, amount in amounts.items())) or None


def write_duration(span: timedelta) -> str:
    """A length of time in words: `1 hour 30 minutes`."""
    rest = round(span.total_seconds())
    words = []
    for unit in ("days", "hours", "minutes", "seconds"):
        amount, rest = divmod(rest, _SECONDS[unit])
        if amount:
            words.append(count(amount, unit.removesuffix("s")))
    return " ".join(words)
