"""The days of the week, times of day and zone in a phrase. Every word in it is used, or known to be harmless."""

import re
from dataclasses import dataclass, field
from datetime import time

from bot.schedule.zones import OFFSET, read_zone
from rules.core.errors import Refused

Days = frozenset[int]
"""As cron numbers them: Sunday is 0."""

EVERY_DAY = Days(range(7))
END_OF_DAY = time(23, 59)

_NAMES = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
_GROUPS = {"weekday": Days(range(1, 6)), "weekdays": Days(range(1, 6)), "weekends": Days({0, 6})}
DAY = r"(?:(?:sun|mon|tues|wednes|thurs|fri|satur)days?|sun|mon|tues?|weds?|thu(?:rs?)?|fri|sat)"
_HARMLESS = frozenset(
    [
        "every",
        "each",
        "at",
        "on",
        "and",
        "in",
        "by",
        "the",
        "is",
        "are",
        "due",
        "deadline",
        "deadlines",
        "turn",
        "turns",
        "orders",
        "end",
        "ends",
        "close",
        "closes",
    ]
)
_PARTS_OF_DAY = {"morning": range(1, 12), "afternoon": range(12, 19), "evening": range(16, 24), "night": range(18, 24)}
PART_OF_DAY = re.compile(rf"\b({'|'.join(_PARTS_OF_DAY)})s?\b")
_SPELLINGS = (
    (r"\b(?:12(?:[:.]00)? ?(?:pm )?)?(?:noon|midday)\b", "12:00"),
    (r"\b(?:12(?:[:.]00)? ?(?:am )?)?midnight\b", "24:00"),
    (r"\bend of(?: the)? day\b|\beod\b", "23:59"),
    (r"\b(?:before|not? later than)\b", "by"),
    (r"\b(?:but not|but|excluding|apart from|other than|not|except for)\b", "except"),
    (rf"\b({DAY})-({DAY})-(?={DAY}\b)", r"\1, \2, "),
    (rf"\b({DAY})/(?={DAY}\b)", r"\1, "),
    (r"\bm[/-]?w[/-]?f\b", "mon, wed, fri"),
    (r"\bm-f\b", "weekdays"),
    (r"(?<=\d)([ap])\b", r"\1m"),
    (r"\bweek days\b", "weekdays"),
)
_TOKEN = re.compile(
    rf"""(?P<offset>{OFFSET.pattern.replace(" ?", "[ ]?")})
       | (?:from\ )?(?P<first>{DAY})(?:(?:\ ?-\ ?|\ (?:to|through|thru)\ )(?P<last>{DAY}))?\b(?!-)
       | (?P<time>(?:(?P<hhmm>\d{{4}})|(?P<hour>\d{{1,2}})(?:[:.h](?P<minute>\d\d)(?::00|:59)?)?)(?!\d)
           (?:\ ?(?P<half>am|pm)\b|\ ?(?P<unit>hours|hrs?|h)\b)?)
       | (?P<word>[^\W\d]+(?:[/'-][^\W\d]+)*)
       | (?P<pause>[,;&@()/]|(?<=\ )[-+](?=\ )|:(?=\ ))
       | \S""",
    re.VERBOSE,
)


@dataclass
class DaysAndTimes:
    """Times that belong to the same days. Either may have been left unsaid."""

    days: Days = frozenset()
    times: set[time] = field(default_factory=set)


@dataclass(frozen=True, slots=True)
class WeeklyTimes:
    slots: list[DaysAndTimes]
    zone: str | None
    midnight: bool
    """It says “midnight”, which could start or end its day."""


def read_weekly_times(text: str) -> WeeklyTimes:
    """Read tidied text such as `wed 18:00 and sat 12:00`, `9pm weekdays est` or `21:00 except sundays`."""
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    part_of_day = next((part for part in _PARTS_OF_DAY if re.search(rf"\b{part}s?\b", text)), None)
    if part_of_day:
        text = re.sub(rf"\b{part_of_day}s?\b", ",", text)
    items: list[Days | time] = []
    other_words: list[list[str]] = [[]]
    excepted = Days()
    excepting = False
    for token in _TOKEN.finditer(text):
        if token["word"] and token["word"] not in (*_HARMLESS, *_GROUPS, "except"):
            other_words[-1].append(token["word"])
            continue
        if token["offset"]:
            other_words.append([token["offset"]])
        other_words.append([])
        if token["time"]:
            items.append(_time_of(token, part_of_day))
            _refuse_other_time_in_brackets(items, text[: token.start()])
            excepting = False
        elif days := _days_of(token):
            if excepting:
                excepted |= days
            else:
                items.append(days)
        elif token["word"] == "except":
            excepting = True
        elif token.lastgroup is None:
            raise Refused(f"I do not understand the “{token[0]}” in that. Write a deadline like `Sat 20:00 New York`.")
    zone = _only_zone([" ".join(words) for words in other_words])
    slots = _slots(items)
    if "except" in text:
        _take_out(excepted, slots)
    return WeeklyTimes(slots, zone, midnight=bool(re.search(r"\b24[:.h]?00", text)))


def midnight_question(days: Days) -> Refused:
    """A refusal that asks which end of the day is meant."""
    day = _NAMES[min(days)]
    return Refused(f"Is that the midnight that ends {day}, or starts it? Write `{day} 23:59` or `{day} 00:00`.")


def _days_of(token: re.Match[str]) -> Days:
    if not token["first"]:
        return _GROUPS.get(token["word"], Days())
    first, last = (_day_number(name) for name in (token["first"], token["last"] or token["first"]))
    return Days((first + step) % 7 for step in range((last - first) % 7 + 1))


def _day_number(name: str) -> int:
    return next(number for number, day in enumerate(_NAMES) if day.lower().startswith(name[:3]))


def _time_of(token: re.Match[str], part_of_day: str | None) -> time:
    digits = token["hhmm"][:2] if token["hhmm"] else token["hour"]
    minutes = token["hhmm"][2:] if token["hhmm"] else token["minute"]
    hour = int(digits)
    minute = int(minutes or 0)
    half = token["half"]
    if (hour, minute, half) == (24, 0, None):
        return time(0)
    if minute > 59 or hour > (12 if half else 23):
        raise Refused(f"{token['time']} is not a time of day.")
    either_half = 1 <= hour <= 12 and not half and not digits.startswith("0")
    if half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    if part_of_day and either_half and hour + 12 in _PARTS_OF_DAY[part_of_day]:
        hour += 12
    if part_of_day and hour not in _PARTS_OF_DAY[part_of_day]:
        raise Refused(f"I am not sure when {token['time']} in the {part_of_day} is. Give the day and a 24-hour time.")
    if either_half and not (minutes or token["unit"] or part_of_day):
        raise Refused(f"Is that {hour} in the morning or the evening? Write `{hour}am`, `{hour}pm` or `{hour:02}:00`.")
    return time(hour, minute)


def _refuse_other_time_in_brackets(items: list[Days | time], before: str) -> None:
    """Refuse a different time in brackets. It says the one before it again, perhaps for another zone."""
    earlier = [item for item in items[:-1] if isinstance(item, time)]
    if earlier and before.count("(") > before.count(")") and items[-1] != earlier[-1]:
        raise Refused("That gives one deadline as two different times. Give just one, with its zone.")


def _only_zone(names: list[str]) -> str | None:
    zones = sorted({zone for name in names if (zone := read_zone(name))})
    if len(zones) > 1:
        raise Refused(
            f"That names both {zones[0]} and {zones[1]}. Give one zone: everyone sees deadlines in their own."
        )
    return next(iter(zones), None)


def _slots(items: list[Days | time]) -> list[DaysAndTimes]:
    """Pair days with times. Whether days come before their times or after, the phrase keeps to that order."""
    slots: list[DaysAndTimes] = []
    was_leading = False
    for item in items:
        is_leading = type(item) is type(items[0])
        if is_leading and not was_leading:
            slots.append(DaysAndTimes())
        was_leading = is_leading
        if isinstance(item, time):
            slots[-1].times.add(item)
        else:
            slots[-1].days |= item
    if len(slots) > 1 and not (slots[-1].days and slots[-1].times):
        raise Refused("I cannot tell which time goes with which day. Write it like `Wed 18:00 and Sat 12:00`.")
    return slots


def _take_out(excepted: Days, slots: list[DaysAndTimes]) -> None:
    if len(slots) != 1 or not excepted or not (slots[0].days or EVERY_DAY) - excepted:
        raise Refused("I cannot tell which days that leaves. List them, like `Mon-Sat 21:00`.")
    slots[0].days = (slots[0].days or EVERY_DAY) - excepted
