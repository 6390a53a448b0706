"""The time rules across the clock changes of two zones.

In 2026 London's clocks change on 29 March and 25 October, and New York's on 8 March and 1 November.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.schedule.durations import read_duration, write_duration
from bot.schedule.schedules import read_schedule
from bot.schedule.tempo import Tempo
from rules.core.errors import Refused

LONDON = "Europe/London"
NEW_YORK = "America/New_York"


def utc(text):
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=UTC)


def test_a_manual_game_has_no_deadline():
    assert read_schedule("Manual").deadline_for_turn_opened(utc("03-02 12:00"), utc("03-02 12:00")) is None


@pytest.mark.parametrize(
    ("schedule", "start", "deadlines"),
    [
        pytest.param(f"21:00 {LONDON}", "03-28 12:00", ["03-28 21:00", "03-29 20:00"], id="London springs forward"),
        pytest.param(f"21:00 {LONDON}", "10-24 12:00", ["10-24 20:00", "10-25 21:00"], id="London falls back"),
        pytest.param(f"Sat 20:00 {NEW_YORK}", "03-02 12:00", ["03-08 01:00", "03-15 00:00"], id="New York in spring"),
        pytest.param(f"Sat 20:00 {NEW_YORK}", "10-26 12:00", ["11-01 00:00", "11-08 01:00"], id="New York in autumn"),
        pytest.param(f"1:30 {LONDON}", "03-28 12:00", ["03-29 01:00", "03-30 00:30"], id="London skips the hour"),
        pytest.param(f"2:30 {NEW_YORK}", "03-07 12:00", ["03-08 07:00", "03-09 06:30"], id="New York skips the hour"),
        pytest.param(f"1:30 {LONDON}", "10-24 12:00", ["10-25 00:30", "10-26 01:30"], id="London's hour comes twice"),
        pytest.param(f"1:30 {NEW_YORK}", "10-31 12:00", ["11-01 05:30", "11-02 06:30"], id="New York's comes twice"),
        pytest.param(f"1:30 {LONDON}", "10-25 01:10", ["10-26 01:30", "10-27 01:30"], id="from within its repeat"),
        pytest.param(f"every 2 days 21:00 {LONDON}", "03-28 12:00", ["03-28 21:00", "03-30 20:00"], id="a cycle"),
        pytest.param("every 24h", "03-28 12:00", ["03-29 12:00", "03-30 12:00"], id="an interval has no zone"),
    ],
)
def test_local_times_hold_across_clock_changes(schedule, start, deadlines):
    assert list(islice(read_schedule(schedule).after(utc(start), utc(start)), 2)) == list(map(utc, deadlines))


@pytest.mark.parametrize(
    ("schedule", "opened", "due"),
    [
        pytest.param(f"21:00 {LONDON}", "03-28 21:00", "03-29 20:00", id="on time, into a 23-hour day"),
        pytest.param(f"21:00 {LONDON}", "10-24 21:00", "10-25 21:00", id="after an hour's grace"),
        pytest.param(f"21:00 {LONDON}", "03-28 08:59", "03-28 21:00", id="early, with half a turn to go"),
        pytest.param(f"21:00 {LONDON}", "03-28 09:01", "03-29 20:00", id="early, with less"),
        pytest.param(f"21:00 {NEW_YORK}", "03-07 23:00", "03-09 01:00", id="early, on the eve of spring"),
        pytest.param(f"21:00 {NEW_YORK}", "11-01 07:00", "11-02 02:00", id="late, after downtime in autumn"),
        pytest.param(f"Sat 20:00 {NEW_YORK}", "03-03 12:00", "03-08 01:00", id="a weekly turn, on Tuesday"),
        pytest.param(f"Sat 20:00 {NEW_YORK}", "03-06 12:00", "03-15 00:00", id="a weekly turn, on Friday"),
        pytest.param("every 20m", "03-02 12:22", "03-02 12:40", id="an interval keeps its grid"),
        pytest.param("every 20m", "03-02 12:35", "03-02 13:00", id="and skips a slot that is too near"),
    ],
)
def test_the_deadline_of_a_turn_that_opens_off_the_hour(schedule, opened, due):
    assert read_schedule(schedule).deadline_for_turn_opened(utc(opened), utc("03-02 12:00")) == utc(due)


@pytest.mark.parametrize(
    ("zone", "due", "by", "extended"),
    [
        (LONDON, "03-28 21:00", "1 day", "03-29 20:00"),
        (LONDON, "10-24 20:00", "2 days", "10-26 21:00"),
        (NEW_YORK, "03-08 02:00", "1 day", "03-09 01:00"),
        (NEW_YORK, "11-01 01:00", "1 week", "11-08 02:00"),
        (NEW_YORK, "11-01 01:00", "8h", "11-01 09:00"),
    ],
)
def test_an_extension_in_days_keeps_the_local_time(zone, due, by, extended):
    assert read_schedule(f"21:00 {zone}").later(utc(due), read_duration(by)) == utc(extended)


@pytest.mark.parametrize(
    ("schedule", "reminders", "grace", "notice"),
    [
        ("every 1m", [], "", "30 seconds"),
        ("every 20m", ["5 minutes"], "2 minutes", "5 minutes"),
        ("every 6h", ["1 hour 30 minutes"], "36 minutes", "1 hour 30 minutes"),
        (f"daily 21:00 {LONDON}", ["6 hours", "1 hour"], "1 hour", "6 hours"),
        (f"weekdays 21:00 {NEW_YORK}", ["6 hours", "1 hour"], "1 hour", "6 hours"),
        (f"Sat 20:00 {NEW_YORK}", ["1 day", "1 hour"], "1 hour", "6 hours"),
    ],
)
def test_allowances_follow_the_length_of_the_turn(schedule, reminders, grace, notice):
    tempo = Tempo(read_schedule(schedule).usual)
    assert list(map(write_duration, [*tempo.reminders, tempo.grace, tempo.notice])) == [*reminders, grace, notice]


@given(st.sampled_from([LONDON, NEW_YORK]), st.integers(0, 365 * 24 * 60))
def test_whenever_a_daily_turn_opens_it_is_due_at_the_usual_hour_within_two_days(zone, minute):
    opened = utc("01-01 00:00") + timedelta(minutes=minute)
    due = read_schedule(f"daily 21:00 {zone}").deadline_for_turn_opened(opened, opened)
    assert f"{due.astimezone(ZoneInfo(zone)):%H:%M}" == "21:00"
    assert timedelta(hours=12) <= due - opened <= timedelta(hours=37)


@given(
    st.lists(st.sampled_from(["every", "daily", "sat", "21:00", "9pm", "20m", "0", "*", "*/5", "london"]), max_size=6)
)
def test_a_schedule_that_is_accepted_falls_due_in_the_future(words):
    now = utc("03-02 12:00")
    with suppress(Refused):
        assert read_schedule(" ".join(words)).deadline_for_turn_opened(now, now) > now
