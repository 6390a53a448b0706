"""Reading one turn's new deadline: `2h`, `until Sunday 8pm EST`, `7 March 20:00` or a Discord timestamp."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.schedule.durations import read_duration
from bot.schedule.phrases import tidy
from bot.schedule.recurrence import LONGEST, SHORTEST, Cadence
from bot.schedule.weekly_times import DAY, PART_OF_DAY, Days, DaysAndTimes, midnight_question, read_weekly_times
from rules.core.errors import Refused
from rules.core.wording.prose import shortened

_MONTHS = [
    "jan(?:uary)?",
    "feb(?:ruary)?",
    "mar(?:ch)?",
    "apr(?:il)?",
    "may",
    "june?",
    "july?",
    "aug(?:ust)?",
    "sep(?:t|tember)?",
    "oct(?:ober)?",
    "nov(?:ember)?",
    "dec(?:ember)?",
]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\b"
_DAY_NUMBER = r"(?<![\d:.])(?P<day>\d\d?)(?:st|nd|rd|th)?\b(?![:.]\d| ?[ap]m)"
_YEAR = r"(?:,? (?P<year>20[2-9]\d)\b)?"
_DATES = (
    re.compile(r"\b(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?:t(?=\d)|\b)"),
    re.compile(r"(?<![\d:.])(?P<day>\d\d?)[./](?P<month>\d\d?)[./](?P<year>\d{4}|\d\d)\b"),
    re.compile(r"(?<![\d:.])(?P<day>\d\d?)/(?P<month>\d\d?)\b(?![:.]| ?[ap]m)"),
    re.compile(rf"{_DAY_NUMBER} (?:of )?{_MONTH}{_YEAR}"),
    re.compile(rf"\b{_MONTH} (?:the )?{_DAY_NUMBER}{_YEAR}"),
)
_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::[a-z])?>")
_NEAR_DAY = re.compile(r"\b(?:today|tonight|(?:the )?day after tomorrow|tomorrow)\b")
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
_COMING = re.compile(rf"\b(?:this coming|this|next) (?={DAY}\b)")
_DAY_OR_TIME = re.compile(rf"\d(?:[:./h-]|\d| ?[ap]m|$)|\b(?:{DAY}|{_MONTH}|today|eod)\b|night|noon|tomorrow|of day")
_UNTIL = re.compile(r"^(?:extend |move )?(?:until|till|til|to|through)\b:? ?")
_AROUND_A_LENGTH = re.compile(r"^(?:extend )?(?:(?:by|for|add|plus) |\+ ?)?| (?:more|longer|later|extra|extension)\b")
_FROM_NOW = re.compile(r"in (.+)|(.+) from now")


@dataclass(frozen=True, slots=True)
class NewDeadline:
    when: datetime
    zone: str | None = None
    """The one that it was read in, if it named a day or a time of day."""
    doubtful: bool = False
    """It rests on a guess, so it is shown to the moderator before it is set."""


def names_one_moment(typed: str) -> bool:
    """Whether it has a date, or anything else that does not come round again."""
    text = tidy(typed)
    if (from_now := _FROM_NOW.fullmatch(text)) and read_duration(from_now[1] or from_now[2]):
        return True
    return any(pattern.search(text) for pattern in (*_DATES, _TIMESTAMP, _NEAR_DAY, _COMING))


def read_new_deadline(typed: str, deadline: datetime, now: datetime, cadence: Cadence) -> NewDeadline:
    """The moment that a moderator has moved the deadline to.

    A length of time is added to `deadline`. A time of day is in the schedule's zone, unless it names another.
    """
    text = tidy(typed)
    length = _AROUND_A_LENGTH.sub("", re.sub(r"\b(?:another|an extra|an additional)\b(?: (?=\d))?", _one_more, text))
    if from_now := _FROM_NOW.fullmatch(_UNTIL.sub("", text)):
        span = read_duration(from_now[1] or from_now[2])
        new = NewDeadline(now + _allowed(span, typed))
    elif (span := read_duration(length)) or re.fullmatch(r"-.*|[\d:.,]*", length):
        return NewDeadline(cadence.later(deadline, _allowed(span, typed)))
    elif stamp := _TIMESTAMP.fullmatch(_UNTIL.sub("", text)):
        new = NewDeadline(datetime.fromtimestamp(int(stamp[1]), UTC))
    elif not _DAY_OR_TIME.search(text):
        raise _no_length(typed)
    else:
        new = _read_day_and_time(_UNTIL.sub("", text), deadline, now, cadence.zone)
    if new.when == deadline:
        raise Refused("That is already the deadline. Give a later day and time, or a length of time such as `1 day`.")
    if not SHORTEST <= new.when - now <= LONGEST:
        problem = "has passed" if new.when < now + SHORTEST else "is over a year away"
        raise Refused(f"{new.when.astimezone(ZoneInfo(new.zone or 'UTC')):%a %d %b %Y, %H:%M %Z} {problem}.")
    return new


def _one_more(found: re.Match[str]) -> str:
    """What replaces “another”: `another day` is one, and `another 2 days` is two."""
    return "" if found[0].endswith(" ") else "a"


def _allowed(span: timedelta | None, typed: str) -> timedelta:
    if span is None or not SHORTEST <= span <= LONGEST:
        raise _no_length(typed)
    return span


def _no_length(typed: str) -> Refused:
    examples = "Try `30m`, `1h 30m`, `1 day` or `until Sunday 20:00`."
    return Refused(f"“{shortened(typed, 40)}” is not a time from a minute to a year. {examples}")


def _read_day_and_time(text: str, deadline: datetime, now: datetime, usual_zone: str) -> NewDeadline:
    dated = next(filter(None, (pattern.search(text) for pattern in _DATES)), None)
    near = None if dated else _NEAR_DAY.search(text)
    found = dated or near
    rest = text
    if found:
        rest = text.replace(found[0], " night " if found[0] == "tonight" else " , ", 1)
    said = read_weekly_times(_COMING.sub("", rest).replace("same time", ""))
    slot = said.slots[0] if said.slots else DaysAndTimes()
    if len(said.slots) > 1 or len(slot.days) > 1 or len(slot.times) > 1 or not (found or said.slots):
        raise Refused("Give one day and one time, like `until Sunday 20:00`, or a length of time, like `2h`.")
    zone = ZoneInfo(said.zone or usual_zone)
    today = now.astimezone(zone).date()
    due = deadline.astimezone(zone)
    if not slot.times and PART_OF_DAY.search(rest):
        raise Refused("At what time? Write it like `until Sunday 20:00`.")
    hour = min(slot.times, default=due.time())
    if said.midnight and (slot.days or dated):
        raise midnight_question(slot.days or _weekday(_date_of(dated, today) if dated else today))
    if dated:
        day = _date_of(dated, today)
    elif near:
        day = today + timedelta(days=_DAYS_AHEAD[near[0].removeprefix("the ")])
        if said.midnight:
            # “Midnight tonight” is the one that ends today.
            day += timedelta(days=1)
    elif slot.days:
        day = _first_day(slot.days, hour, now.astimezone(zone) if slot.times else due)
    else:
        day = _first_day(Days(range(7)), hour, due)
    if slot.days and slot.days != _weekday(day):
        raise Refused(f"{day:%d %B %Y} is a {day:%A}. Which day do you mean?")
    # A date is often copied from the moderator's own calendar, and UTC is only what a game has until it is told.
    guessed_zone = bool(dated) and said.zone is None and usual_zone == "UTC"
    doubtful = guessed_zone or "next " in text or (said.midnight and "tomorrow" in text)
    return NewDeadline(datetime.combine(day, hour, zone).astimezone(UTC), zone.key, doubtful)


def _weekday(day: date) -> Days:
    return Days({day.isoweekday() % 7})


def _first_day(days: Days, hour: time, after: datetime) -> date:
    coming = (after.date() + timedelta(days=ahead) for ahead in range(8))
    return next(day for day in coming if _weekday(day) <= days and datetime.combine(day, hour, after.tzinfo) > after)


def _date_of(found: re.Match[str], today: date) -> date:
    """The date that was matched. Without a year, it is the next such date."""
    day = int(found["day"])
    if not found["month"].isdecimal():
        month = next(number for number, name in enumerate(_MONTHS, 1) if re.fullmatch(name, found["month"]))
    else:
        month = int(found["month"])
        if found.re is not _DATES[0] and month != day and max(month, day) <= 12:
            raise Refused(f"{found[0]} is one date in America and another in Europe. Name the month, like `7 March`.")
        if found.re is not _DATES[0] and month > 12:
            day, month = month, day
    if written_year := found.groupdict().get("year"):
        year = int(written_year if len(written_year) == 4 else f"20{written_year}")
    else:
        year = today.year if (month, day) >= (today.month, today.day) else today.year + 1
    if not 2000 <= year < 3000:
        raise Refused(f"{found[0]} is not within the coming year.")
    try:
        return date(year, month, day)
    except ValueError:
        raise Refused(f"There is no such date as {found[0]}.") from None
