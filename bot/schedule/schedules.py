"""Reading a schedule: `every 20m`, `daily 9pm EST`, `every other Sunday 20:00`, a cron line or `manual`."""

import re
from datetime import time, timedelta

from bot.schedule.durations import read_duration
from bot.schedule.moments import names_one_moment
from bot.schedule.phrases import tidy
from bot.schedule.recurrence import LONGEST, SHORTEST, Cadence
from bot.schedule.weekly_times import (
    DAY,
    END_OF_DAY,
    EVERY_DAY,
    PART_OF_DAY,
    DaysAndTimes,
    midnight_question,
    read_weekly_times,
)
from bot.schedule.zones import read_zone
from rules.core.errors import Refused
from rules.core.wording.prose import shortened

_DAY = timedelta(days=1)
_WEEK = timedelta(weeks=1)
_EXAMPLES = "Try `every 20m`, `daily 21:00 Europe/London`, `Sat 8pm EST`, a cron line, or `manual`."
_INTERVAL_AND_TIMES_CLASH = (
    "At that interval, turns would not keep to the days and times that you named. Give one of the two."
)
_MANUAL = re.compile(
    r"manual(?:ly)?|none|off|never|no (?:deadlines?|schedule)|(?:when|once) (?:every(?:one|body) is|all are) ready"
)
_RANKS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_UNIT = r"(?:minute|hour|day|week|fortnight|month)"
_SPELLINGS = (
    (r"\b(?:each|(?:once|1 time|1x|(?:1|a) turn)(?: (?:a|an|per|every|each)\b|/)) ?", "every "),
    (r"\bonce (?=daily|weekly)", ""),
    (r"\bhourly\b", "every hour"),
    (r"\b(?:daily|everyday)\b", "every day"),
    (r"\bnightly\b", "every night"),
    (r"\bevery (other )?(morning|afternoon|evening|night)\b", r"every \1day \2"),
    (rf"\bbi-?weekly(?= (?:on )?{DAY}\b(?!.*\b{DAY}\b))|\bfortnightly\b", "every 2 weeks"),
    (r"\bweekly\b", "every week"),
    (r"\bmonthly\b", "every month"),
    (r"\b(?:every )?(?:alternate|alternating)\b", "every other"),
    (rf"\bevery (?:other|second|2nd) (?={_UNIT}|{DAY}\b)(?!.* of (?:the|every) month)", "every 2 "),
    (rf"\bevery (?:third|3rd) (?={_UNIT})", "every 3 "),
    (rf"\bevery (?:fourth|4th) (?={_UNIT})", "every 4 "),
    (rf"\bevery (\d+)th (?={_UNIT})", r"every \1 "),
    (rf"\bevery (\d) (?={DAY}\b)", r"every \1 weeks "),
)
_AROUND_AN_INTERVAL = re.compile(
    r"^(?:(?:new|turns?|deadlines?|orders|due|are|last)\b:? )*(?:every\s*)?"
    r"|(?: (?:per|a|every|between))? (?:turns?|deadlines?)$"
)
_PERIOD = re.compile(r"\bevery ((?:\d+ ?)?(?:hours?|hrs?|h|days?|d|weeks?|w|fortnight))\b|^(\d+ ?(?:days?|weeks?))\b")
_FREQUENCY = re.compile(r"\b(?:(twice)|(\d) ?(?:times|x|turns))(?: a| per| every|/) ?(day|week)\b")
_RECURS = re.compile(r"\bevery\b|days\b")
_MONTHLY = re.compile(r"\b(?:of )?(?:every|the) month\b")
_DAY_OF_MONTH = re.compile(
    rf"\b(?:(?P<rank>first|second|third|fourth|last)|(?P<number>\d\d?)(?:st|nd|rd|th))(?: (?P<day>{DAY})| day)?\b"
)


def read_schedule(typed: str) -> Cadence:
    """Read what a moderator has just typed. A phrase that could mean two things is refused with the question."""
    words = typed.lower().strip(" `\"'“”").removeprefix("cron").lstrip(": ").replace("`", "").split()
    if len(words) >= 5 and all(re.fullmatch(r"[\d*,/-]+", word) for word in words[:2]):
        return _checked(Cadence(cron=" ".join(words[:5]), zone=read_zone(" ".join(words[5:]).strip("()")) or "UTC"))
    text = tidy(typed)
    if _MANUAL.fullmatch(text):
        return Cadence()
    if names_one_moment(text):
        raise Refused("That is one date, and a schedule repeats. `/turn extend` sets the deadline of an open turn.")
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    length = _AROUND_AN_INTERVAL.sub("", text)
    if interval := read_duration(length):
        return Cadence(interval=_allowed(interval))
    if re.fullmatch(r"[\d.,]+", length) and (text != length or not re.fullmatch(r"\d\d?\.\d\d|[01]\d{3}", length)):
        raise Refused(f"{length} what? Write `every {length} hours`, `every {length} days`, or a time such as `21:00`.")
    if frequency := _FREQUENCY.search(text):
        return _so_many_times(frequency)
    return _monthly(text) if _MONTHLY.search(text) else _by_days_and_times(text)


def _allowed(interval: timedelta) -> timedelta:
    if not SHORTEST <= interval <= LONGEST:
        raise Refused("A turn can last from one minute to one year.")
    return interval


def _so_many_times(frequency: re.Match[str]) -> Cadence:
    """Read `twice a day`, or `3 times a week` with the days that it means."""
    times = 2 if frequency[1] else int(frequency[2])
    unit = frequency[3]
    rest = frequency.string.replace(frequency[0], " ").strip(" ,:")
    if not rest and unit == "day" and times:
        return Cadence(interval=_DAY / times)
    slots = read_weekly_times(rest).slots
    if unit == "week":
        named = sum(len(slot.times) * len(slot.days or EVERY_DAY) for slot in slots)
    else:
        named = sum(len(slot.times) for slot in slots)
    if not times or named != times:
        raise Refused(f"When in the {unit}? Give all {times} deadlines, like `Wed 18:00 and Sat 12:00`.")
    return _by_days_and_times(rest)


def _by_days_and_times(text: str) -> Cadence:
    periods = {read_duration(found[1] or found[2]) for found in _PERIOD.finditer(text)}
    rest = _PERIOD.sub(",", text)
    if (
        len(periods) > 1
        or None in periods
        or re.search(r"\bevery (?:[\d.,-]+ (?![ap]m)|other|third|3rd)|\bbi-?(?:week|month|every)", rest)
    ):
        raise Refused(f"I cannot tell how often that is. {_EXAMPLES}")
    period = next(iter(periods), None)
    said = read_weekly_times(re.sub(r"\b(?:starting|from)(?= (?:at )?\d)", "", rest) if period else rest)
    slots = said.slots
    zone = said.zone or "UTC"
    if not slots and period:
        return Cadence(interval=_allowed(period))
    if len(slots) == 1 and not slots[0].times and _RECURS.search(text) and not PART_OF_DAY.search(text):
        slots[0].times = {END_OF_DAY}
    if not slots or not slots[0].times:
        raise Refused(f"That needs a time of day. {_EXAMPLES}")
    if said.midnight and slots[0].days:
        raise midnight_question(next((slot.days for slot in slots if time(0) in slot.times), slots[0].days))
    if period and period < _DAY:
        return _checked(Cadence(cron=_round_the_clock(slots, period), zone=zone))
    cron = "; ".join(line for slot in slots for line in _cron_lines(slot.times, "*", _cron_days(slot)))
    return _checked(Cadence(cron=cron, zone=zone, cycle_days=_cycle_days(period, on_named_days=bool(slots[0].days))))


def _cycle_days(period: timedelta | None, *, on_named_days: bool) -> int:
    if period is None or period == _DAY or (on_named_days and period == _WEEK):
        return 1
    if _allowed(period) % (_WEEK if on_named_days else _DAY):
        raise Refused(_INTERVAL_AND_TIMES_CLASH)
    return period.days


def _round_the_clock(slots: list[DaysAndTimes], period: timedelta) -> str:
    """The cron line for a phrase such as `every 12 hours from 9:00`."""
    first = min(slots[0].times)
    hours = period // timedelta(hours=1)
    times = {first.replace(hour=(first.hour + step) % 24) for step in range(0, 24, hours)}
    if _DAY % period or slots[0].days or not slots[0].times <= times:
        raise Refused(_INTERVAL_AND_TIMES_CLASH)
    return _cron_lines(times, "*", "*")[0]


def _monthly(text: str) -> Cadence:
    """Read `first sunday of the month 20:00` or `the 1st and 15th of every month at noon`."""
    found = list(_DAY_OF_MONTH.finditer(text))
    said = read_weekly_times(_DAY_OF_MONTH.sub(",", _MONTHLY.sub(",", text)))
    slot = said.slots[0] if said.slots else DaysAndTimes(times={END_OF_DAY})
    if not found or slot.days or said.midnight or len({bool(one["day"]) for one in found}) > 1:
        raise Refused("Which day of the month, and when? Write it like `first Sunday of the month 20:00`.")
    lines = []
    for one in found:
        rank = one["number"] or _RANKS.get(one["rank"], "L")
        if one["day"]:
            [day] = read_weekly_times(one["day"]).slots[0].days
            lines += _cron_lines(slot.times, "*", f"{day}L" if rank == "L" else f"{day}#{rank}")
        else:
            lines += _cron_lines(slot.times, str(rank), "*")
    return _checked(Cadence(cron="; ".join(lines), zone=said.zone or "UTC"))


def _cron_days(slot: DaysAndTimes) -> str:
    return ",".join(map(str, sorted(slot.days))) or "*"


def _cron_lines(times: set[time], days_of_month: str, days_of_week: str) -> list[str]:
    """A cron line for each minute past the hour, since a line pairs all its minutes with all its hours."""
    hours: dict[int, list[str]] = {}
    for one in sorted(times):
        hours.setdefault(one.minute, []).append(str(one.hour))
    return [f"{minute} {','.join(hours[minute])} {days_of_month} * {days_of_week}" for minute in hours]


def _checked(cadence: Cadence) -> Cadence:
    if not cadence.ever_falls_due():
        raise Refused(f"`{shortened(cadence.cron, 60)}` is not a cron line that ever falls due. {_EXAMPLES}")
    return cadence
