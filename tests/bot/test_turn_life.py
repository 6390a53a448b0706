"""What each event does in each phase, as docs/architecture.md draws it."""

import re
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

import bot
import cogs
from bot.schedule.cadence import read_cadence
from bot.schedule.turn_life import TurnLife
from bot.store.tables import Phase
from rules.core.errors import Refused
from tests.server import MONDAY_NOON as NOON

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
LOBBY, OPEN, LOCKED, HELD, ENDED = Phase
REFUSED = None


def life_in(phase, schedule="every 24h"):
    """A game that reached that phase at noon."""
    life = TurnLife(
        cadence=read_cadence(schedule),
        scheduled_at=NOON,
        chosen_hold=None,
        phase=LOBBY,
        opened_at=NOON,
        graced=False,
        **dict.fromkeys(["deadline", "held_until", "paused_at", "evicted_at", "wake_at", "retry_at"]),
    )
    opened = life.start(NOON).open_next(NOON, life.next_turns_deadline(NOON))
    locked = opened.resolve(NOON)
    return {LOBBY: life, OPEN: opened, LOCKED: locked, HELD: locked.hold(NOON), ENDED: opened.end(NOON)}[phase]


EVENTS = {
    # The phase that follows, from:                               lobby    open     locked   held     ended
    "start": (lambda life: life.start(NOON),                     [LOCKED,  REFUSED, REFUSED, REFUSED, REFUSED]),
    "deadline": (lambda life: life.ring(NOON + DAY),             [LOBBY,   LOCKED,  LOCKED,  LOCKED,  ENDED]),
    "all ready": (lambda life: life.all_ready(NOON),             [LOBBY,   LOCKED,  LOCKED,  HELD,    ENDED]),
    "resolve": (lambda life: life.resolve(NOON),                 [REFUSED, LOCKED,  LOCKED,  LOCKED,  REFUSED]),
    "publish": (lambda life: life.publish(NOON),                 [REFUSED, LOCKED,  LOCKED,  LOCKED,  REFUSED]),
    "hold": (lambda life: life.hold(NOON),                       [REFUSED, REFUSED, HELD,    REFUSED, REFUSED]),
    "results": (lambda life: life.open_next(NOON, NOON + DAY),   [REFUSED, REFUSED, OPEN,    REFUSED, REFUSED]),
    "extend": (lambda life: life.extend(NOON, NOON + 2 * DAY),   [REFUSED, OPEN,    REFUSED, HELD,    REFUSED]),
    "pause, resume": (lambda life: life.pause(NOON).resume(NOON), [REFUSED, OPEN,   LOCKED,  HELD,    REFUSED]),
    "roll back": (lambda life: life.roll_back(NOON, reopen=False), [REFUSED, HELD,  HELD,    HELD,    HELD]),
    "reopen": (lambda life: life.roll_back(NOON, reopen=True),   [REFUSED, OPEN,    OPEN,    OPEN,    OPEN]),
    "outage": (lambda life: life.recover(NOON + 2 * DAY, NOON),  [LOBBY,   OPEN,    LOCKED,  HELD,    ENDED]),
    "end": (lambda life: life.end(NOON),                         [ENDED,   ENDED,   ENDED,   ENDED,   ENDED]),
}  # fmt: skip


@pytest.mark.parametrize("event", EVENTS)
def test_each_event_in_each_phase(event):
    happen, following = EVENTS[event]
    for phase, expected in zip(Phase, following, strict=True):
        if expected is REFUSED:
            with pytest.raises(Refused):
                happen(life_in(phase))
        else:
            life = happen(life_in(phase))
            assert (life.phase, life.wake_at is not None) == (expected, expected not in (LOBBY, ENDED)), phase


@pytest.mark.parametrize("phase", [OPEN, HELD])
def test_no_alarm_rings_in_a_paused_or_evicted_game(phase):
    for stopped in (life_in(phase).pause(NOON), life_in(phase).evict(NOON)):
        assert stopped.ring(NOON + 9 * DAY).phase is phase


def test_grace_is_given_once_a_turn():
    graced = life_in(OPEN).ring(NOON + DAY, HOUR)
    assert (graced.phase, graced.deadline) == (OPEN, NOON + DAY + HOUR)
    assert graced.ring(graced.deadline, HOUR).phase is LOCKED


@pytest.mark.parametrize(
    ("due_in", "schedule", "then_due_in"),
    [
        pytest.param(24, "daily 13:00", 25, id="never sooner than the notice"),
        pytest.param(24, "daily 18:00", 6, id="just enough notice"),
        pytest.param(1, "daily 14:00", 2, id="later than players expected is fair"),
        pytest.param(24, "every 2h", 2, id="the notice is the new schedule's"),
    ],
)
def test_a_new_schedule_cuts_no_turn_short(due_in, schedule, then_due_in):
    life = replace(life_in(OPEN), deadline=NOON + due_in * HOUR)
    assert life.reschedule(NOON, read_cadence(schedule), NOON).deadline == NOON + then_due_in * HOUR


@pytest.mark.parametrize(
    ("phase", "cut_off", "back", "closes"),
    [
        pytest.param(OPEN, 1, 5, 24, id="an outage early in a turn costs nothing"),
        pytest.param(OPEN, 23, 30, 36, id="one across the deadline earns the notice"),
        pytest.param(OPEN, 20, 23, 29, id="so does a long one that ends just before it"),
        pytest.param(OPEN, 22, 22.5, 24, id="but not a short one"),
        pytest.param(HELD, 5, 7, 13, id="moderators get their time back too"),
    ],
)
def test_the_window_after_an_outage(phase, cut_off, back, closes):
    life = life_in(phase).recover(NOON + back * HOUR, NOON + cut_off * HOUR)
    assert (life.held_until or life.deadline) == NOON + closes * HOUR


def test_nothing_but_an_event_moves_a_turn():
    columns = "phase|deadline|wake_at|retry_at|paused_at|evicted_at|held_until|graced"
    assignment = re.compile(rf"\b(?:game|turn)\.(?:{columns})(?:, [\w.]+)* =[^=]")
    assert assignment.search("campaign.game.phase, game.deadline = LOCKED, None")
    sources = [path for package in (bot, cogs) for path in Path(package.__file__).parent.rglob("*.py")]
    assert [path.name for path in sources if assignment.search(path.read_text(encoding="utf-8"))] == []
