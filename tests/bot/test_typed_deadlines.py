"""Deadlines as moderators type them. The phrases and their readings are model-written. It is Monday 2 March, noon."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import islice
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.schedule import first_schedules
from bot.schedule.cadence import read_cadence
from bot.schedule.moments import read_new_deadline
from bot.schedule.recurrence import Cadence
from bot.schedule.schedules import read_schedule
from rules.core.errors import Refused

LONDON = "Europe/London"
NEW_YORK = "America/New_York"
BERLIN = "Europe/Berlin"
NOW = datetime(2026, 3, 2, 12, tzinfo=UTC)
DEADLINE = datetime(2026, 3, 2, 21, tzinfo=UTC)
HOUR = 60
DAY = 1440
WEEK = 10080


def first_three(cadence):
    deadlines = islice(cadence.after(NOW, NOW), 3)
    return ", ".join(f"{one.astimezone(ZoneInfo(cadence.zone)):%a %-d %H:%M}" for one in deadlines)


@pytest.mark.parametrize(
    ("phrases", "zone", "deadlines"),
    [
        (
            ["daily 21:00 Europe/London", "Every day at 9pm, London time", "9 p.m. BST", "nightly at 9 UK time"],
            LONDON,
            "Mon 2 21:00, Tue 3 21:00, Wed 4 21:00",
        ),
        (
            ["`21.30`", "daily 21h30", "2130Z daily", "once a day at 9:30PM GMT", "every evening at 9:30"],
            "UTC",
            "Mon 2 21:30, Tue 3 21:30, Wed 4 21:30",
        ),
        (["12am", "daily at midnight", "every day 24:00"], "UTC", "Tue 3 00:00, Wed 4 00:00, Thu 5 00:00"),
        (["daily at noon", "12 noon", "every day 12h"], "UTC", "Tue 3 12:00, Wed 4 12:00, Thu 5 12:00"),
        (
            [
                *["Sundays 8pm EST", "8pm ET on Sundays", "weekly, Sun. 20:00 America/New_York", "Sunday@8PM EDT"],
                *["Sunday night at 8 Eastern Standard Time", "orders due Sunday by 8:00 PM (20:00) EST (New York)"],
            ],
            NEW_YORK,
            "Sun 8 20:00, Sun 15 20:00, Sun 22 20:00",
        ),
        (["Friday 11:59pm PST", "every Friday PT"], "America/Los_Angeles", "Fri 6 23:59, Fri 13 23:59, Fri 20 23:59"),
        (["Sat 8pm AEST"], "Australia/Sydney", "Sat 7 20:00, Sat 14 20:00, Sat 21 20:00"),
        (["daily 20:00 GMT+2", "20:00 UTC +02:00"], "Etc/GMT-2", "Mon 2 20:00, Tue 3 20:00, Wed 4 20:00"),
        (
            ["mon, wed & fri 18:00 CET", "Mon/Wed/Fri 6pm CEST", "Mon-Wed-Fri 18h (Berlin)", "M/W/F before 6p CET"],
            BERLIN,
            "Mon 2 18:00, Wed 4 18:00, Fri 6 18:00",
        ),
        (["Fri–Mon 7am", "from Friday to Monday at 07:00"], "UTC", "Fri 6 07:00, Sat 7 07:00, Sun 8 07:00"),
        (
            ["weekdays except Tuesday 3pm Central", "15:00 CT every day but Tuesdays and weekends"],
            "America/Chicago",
            "Mon 2 15:00, Wed 4 15:00, Thu 5 15:00",
        ),
        (
            ["Wed 18:00 and Sat 12:00", "6pm Wednesdays, noon Saturdays", "twice a week: Wed 6pm; Sat 12pm"],
            "UTC",
            "Wed 4 18:00, Sat 7 12:00, Wed 11 18:00",
        ),
        (
            ["9:00 and 21:00", "twice a day at 9am and 9pm", "every 12 hours starting at 9am", "0 9,21 * * *"],
            "UTC",
            "Mon 2 21:00, Tue 3 09:00, Tue 3 21:00",
        ),
        (
            ["every 2 days at 21:00", "9pm every other day", "every second day 21:00", "every 48h at 9pm"],
            "UTC",
            "Mon 2 21:00, Wed 4 21:00, Fri 6 21:00",
        ),
        (["weekly at 20:00"], "UTC", "Mon 2 20:00, Mon 9 20:00, Mon 16 20:00"),
        (
            ["every other Sunday 8pm", "every second Sunday at 20:00", "fortnightly on Sunday 8pm"],
            "UTC",
            "Sun 8 20:00, Sun 22 20:00, Sun 5 20:00",
        ),
        (["every other Sunday", "every 2 weeks on Sunday"], "UTC", "Sun 8 23:59, Sun 22 23:59, Sun 5 23:59"),
        (["every second Sunday of the month 8pm"], "UTC", "Sun 8 20:00, Sun 12 20:00, Sun 10 20:00"),
        (["last Friday of every month at noon"], "UTC", "Fri 27 12:00, Fri 24 12:00, Fri 29 12:00"),
        (["monthly on the 1st and 15th at 6pm"], "UTC", "Sun 15 18:00, Wed 1 18:00, Wed 15 18:00"),
        (["cron */30 * * * * Europe/London"], LONDON, "Mon 2 12:30, Mon 2 13:00, Mon 2 13:30"),
    ],
)
def test_days_and_times(phrases, zone, deadlines):
    readings = {typed: (cadence.zone, first_three(cadence)) for typed in phrases for cadence in [read_schedule(typed)]}
    assert readings == dict.fromkeys(phrases, (zone, deadlines))


@pytest.mark.parametrize(
    ("phrases", "minutes"),
    [
        (["every 20m", "20 mins", "every twenty minutes"], 20),
        (["every half hour", "half an hour"], 30),
        (["hourly", "every hour", "once an hour"], HOUR),
        (["Every 1h 30m", "1,5 hours", "1h30", "an hour and a half", "one and a half hours", "1½ hours"], 90),
        (["twice a day"], 12 * HOUR),
        (
            [
                "daily",
                "every day",
                "every 1,440 minutes",
                "1 440 min",
                "twenty-four hours",
                "1 turn per day",
                "24-hour turns",
            ],
            DAY,
        ),
        (["every 2 days", "48h", "every second day", "every other day", "every couple of days"], 2 * DAY),
        (["every three days", "every 3rd day", "3 days per turn", "once every 72 hrs"], 3 * DAY),
        (["a week", "weekly", "once a week", "1 wk"], WEEK),
        (["fortnightly", "every other week", "a fortnight"], 2 * WEEK),
        (["every 1 month", "monthly"], 30 * DAY),
    ],
)
def test_intervals(phrases, minutes):
    readings = {typed: read_schedule(typed) for typed in phrases}
    assert readings == dict.fromkeys(phrases, Cadence(interval=timedelta(minutes=minutes)))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("every 5", "5 what"),
        ("48", "48 what"),
        ("Sunday midnight", "ends Sunday, or starts it"),
        ("Sunday", "needs a time of day"),
        ("Sunday at 8", "morning or the evening"),
        ("every Sunday evening", "needs a time of day"),
        ("Friday night at 1am", "not sure when"),
        ("twice a week", "When in the week"),
        ("twice a week Mon 18:00", "When in the week"),
        ("daily 9pm IST", "several time zones"),
        ("8pm EST / 5pm PST", "Give one zone"),
        ("Sunday 8pm (7pm)", "two different times"),
        ("Sat or Sun 8pm", "“or”"),
        ("Sunday 8pm-9pm", "“-”"),
        ("Sunday 8pm my time", "“my time”"),
        ("Mon 18:00 and Thu", "which time goes with which day"),
        ("every 3 days on Sunday 8pm", "would not keep to"),
        ("every 36 hours at 9pm", "would not keep to"),
        ("every 2 weekends", "how often"),
        ("every 1.440 minutes", "how often"),
        ("biweekly", "how often"),
        ("every 2-3 days", "how often"),
        ("72-24-24", "not a time of day"),
        ("Monday, March 9, 2026", "one date"),
        ("tomorrow 8pm", "one date"),
        ("in 3 days", "one date"),
        ("every 30s", "one minute to one year"),
        ("every 60 weeks", "one minute to one year"),
        ("daily 25:00", "25:00 is not a time of day"),
        ("daily 13pm", "13pm is not a time of day"),
        ("21:00 Europe/Londn", "Did you mean Europe/London"),
        ("21:00 UTC+5:30", "Name a city"),
        ("0 0 31 2 *", "not a cron line that ever falls due"),
    ],
)
def test_a_doubtful_or_bad_schedule_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_schedule(typed)


@pytest.mark.parametrize(
    ("stored", "deadlines"),
    [
        ("every 5", "Tue 3 05:00, Wed 4 05:00, Thu 5 05:00"),
        ("Sunday midnight", "Sun 8 00:00, Sun 15 00:00, Sun 22 00:00"),
        ("satur 9 Christmas", "Sat 7 09:00, Sat 14 09:00, Sat 21 09:00"),
        ("every 1.500 hours", "Mon 2 13:30, Mon 2 15:00, Mon 2 16:30"),
    ],
)
def test_a_schedule_that_the_first_release_stored_keeps_running(stored, deadlines):
    assert first_three(read_cadence(stored)) == deadlines


@pytest.mark.parametrize(
    ("phrases", "due"),
    [
        (["24 hours", "+1 day", "one day", "by a day", "another day", "1 more day", "tomorrow"], "03-03 21:00"),
        (["1d12h", "a day and a half", "another 36 hours"], "03-04 09:00"),
        (["half an hour", "an extra 30 min", "until 9:30pm", "in 9.5 hours"], "03-02 21:30"),
        (["1 month"], "04-01 21:00"),
        (["until midnight", "midnight tonight"], "03-03 00:00"),
        (["until Friday", "till Fri 9pm", "to Friday, 6 March 2026 at 21:00 UTC", "same time Friday"], "03-06 21:00"),
        (["until Sunday 8pm EST", "March 8th 8pm ET", "2026-03-08T20:00 New York", "<t:1773014400:F>"], "03-09 00:00"),
        (["13/3 18:00 GMT", "3/13/2026 6pm GMT", "13.03.2026 19:00 CET"], "03-13 18:00"),
    ],
)
def test_this_turns_deadline(phrases, due):
    readings = {typed: read_new_deadline(typed, DEADLINE, NOW, Cadence()) for typed in phrases}
    shown = {typed: (f"{new.when:%m-%d %H:%M}", new.doubtful) for typed, new in readings.items()}
    assert shown == dict.fromkeys(phrases, (due, False))


@pytest.mark.parametrize(
    ("typed", "zone", "doubtful"),
    [("2026-03-07 20:00", "UTC", True), ("2026-03-07 20:00", LONDON, False), ("next Saturday 8pm", LONDON, True)],
)
def test_a_guess_at_the_zone_or_the_week_is_marked(typed, zone, doubtful):
    new = read_new_deadline(typed, DEADLINE, NOW, Cadence(zone=zone))
    assert (f"{new.when:%m-%d %H:%M}", new.doubtful) == ("03-07 20:00", doubtful)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1:30", "not a time from a minute to a year"),
        ("2", "not a time from a minute to a year"),
        ("-2h", "not a time from a minute to a year"),
        ("3/7 20:00", "one date in America"),
        ("Friday 7 March 20:00", "is a Saturday"),
        ("today 9pm", "already the deadline"),
        ("1 turn", "not a time from a minute to a year"),
        ("31 February", "no such date"),
        ("2025-03-07 20:00", "has passed"),
        ("until Sunday midnight", "ends Sunday"),
        ("tomorrow evening", "At what time"),
        ("Sat and Sun 8pm", "one day and one time"),
    ],
)
def test_a_doubtful_or_bad_deadline_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_new_deadline(typed, DEADLINE, NOW, Cadence())


WORDS = """every other daily weekly day days week hours month of the last 2nd 0 2 5 20 21:00 9pm 20m 0h 1,440 midnight
noon sat sunday mon-fri weekends except and at twice a london EST utc+2 * */5 until tomorrow march 31 night ( )"""


def test_any_phrase_is_refused_or_falls_due_and_what_was_once_stored_still_reads():
    random = Random(0)
    phrases = set()
    while len(phrases) < 1500:
        phrases.add(" ".join(random.choices(WORDS.split(), k=random.randint(0, 6))))
    for typed in sorted(phrases):
        assert_refused_or_falls_due(typed)


def assert_refused_or_falls_due(typed):
    with suppress(Refused):
        assert read_schedule(typed).deadline_for_turn_opened(NOW, NOW) > NOW, typed
    with suppress(Refused):
        assert read_new_deadline(typed, DEADLINE, NOW, Cadence()).when > NOW, typed
    try:
        first_schedules.read(typed)
    except Refused:
        return
    assert read_cadence(typed).ever_falls_due(), typed
