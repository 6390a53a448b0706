"""A turn's life: what each event does in each phase. It is pure, and docs/architecture.md draws it.

An event gives the life that follows it, or raises `Refused` in a phase where it means nothing.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, Self

from bot.schedule.recurrence import Cadence
from bot.schedule.tempo import Tempo
from rules.core.errors import Refused

TIME_TO_CORRECT = timedelta(days=1)
"""The shortest hold after a rollback, however quick the turns are."""
_TIME_TO_FINISH_JUDGING = timedelta(minutes=10)
_RETRY_AFTER = timedelta(hours=1)


class Phase(StrEnum):
    LOBBY = "lobby"
    OPEN = "open"
    LOCKED = "locked"
    HELD = "held"
    """Locked, and waiting for a moderator to judge it."""
    ENDED = "ended"


_WHY_NOT = {
    Phase.LOBBY: "The game has not started. A moderator starts it with `/game start`.",
    Phase.OPEN: "The game has already started, and its turn is open.",
    Phase.LOCKED: "Orders are already closed, and the turn is resolving.",
    Phase.HELD: "Orders are already closed, and the turn is with the moderator.",
    Phase.ENDED: "The game has ended.",
}
_STARTED = (Phase.OPEN, Phase.LOCKED, Phase.HELD)


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnLife:
    """Where a game's turn stands. `bot.store.tables` says what each stored field means."""

    cadence: Cadence
    scheduled_at: datetime
    chosen_hold: timedelta | None
    phase: Phase
    opened_at: datetime
    deadline: datetime | None
    graced: bool
    held_until: datetime | None
    paused_at: datetime | None
    evicted_at: datetime | None
    wake_at: datetime | None
    retry_at: datetime | None

    @property
    def tempo(self) -> Tempo:
        return Tempo(self.cadence.usual)

    @property
    def hold_length(self) -> timedelta:
        return self.chosen_hold or self.tempo.hold

    @property
    def was_reviewed(self) -> bool:
        """Whether the turn has had its one hold, so that locking it now publishes it."""
        return self.held_until is not None

    def is_due(self, now: datetime) -> bool:
        return self.wake_at is not None and self.wake_at <= now

    def has_given_notice(self, now: datetime) -> bool:
        """Whether the turn has been open for as long as players can count on."""
        return now - self.opened_at >= self.tempo.notice

    def earliest_fair_deadline(self, now: datetime) -> datetime:
        """The earliest that a deadline may move to without cutting short what players were promised."""
        with_notice = now + self.tempo.notice
        return min(with_notice, self.deadline or with_notice)

    def next_turns_deadline(self, now: datetime) -> datetime | None:
        """The deadline that a turn would get if it opened now."""
        return None if self.paused_at else self.cadence.deadline_for_turn_opened(now, self.scheduled_at)

    # Closing a turn, and opening the next.

    def start(self, now: datetime) -> Self:
        """Start the game. Setting up is turn 0, so this locks it."""
        self._require(Phase.LOBBY)
        return self._become(now, phase=Phase.LOCKED, scheduled_at=now)

    def all_ready(self, now: datetime) -> Self:
        """Lock an open turn now that every team is ready, unless the game is paused."""
        if self.phase is Phase.OPEN and not self.paused_at:
            return self._become(now, phase=Phase.LOCKED)
        return self

    def ring(self, now: datetime, grace: timedelta = timedelta(0)) -> Self:
        """The alarm goes off, for a reminder, a deadline or the end of a hold. `grace` is owed to silent factions."""
        if not self.is_due(now) or self.phase is Phase.LOCKED:
            return self
        if self.phase is Phase.OPEN:
            if self.deadline is None or now < self.deadline:
                return self._become(now)
            if not self.graced and now < self.deadline + grace:
                return self._become(now, deadline=self.deadline + grace, graced=True)
        return self._become(now, phase=Phase.LOCKED)

    def resolve(self, now: datetime) -> Self:
        self._require(*_STARTED)
        return self._become(now, phase=Phase.LOCKED)

    def publish(self, now: datetime) -> Self:
        """Resolve the turn with no hold, or no further one."""
        return replace(self.resolve(now), held_until=now)

    def hold(self, now: datetime) -> Self:
        self._require(Phase.LOCKED)
        return self._become(now, phase=Phase.HELD, held_until=now + self.hold_length)

    def judge(self, now: datetime) -> Self:
        """Keep a hold from running out under a moderator who is at work on it."""
        if self.phase is not Phase.HELD:
            return self
        return self._held_at_least(now, min(_TIME_TO_FINISH_JUDGING, self.hold_length))

    def open_next(self, now: datetime, deadline: datetime | None) -> Self:
        """Open the next turn. The results are out, and have told everyone this deadline."""
        self._require(Phase.LOCKED)
        return self._opened(now, deadline)

    def end(self, now: datetime) -> Self:
        return self._become(now, phase=Phase.ENDED, deadline=None)

    # A moderator's hand on the clock.

    def extend(self, now: datetime, until: datetime) -> Self:
        self._require(Phase.OPEN, Phase.HELD)
        if self.paused_at:
            raise Refused("The game is paused, so no deadline is running. Use `/game resume` first.")
        if self.phase is Phase.HELD:
            return self._become(now, held_until=until)
        return self._become(now, deadline=until)

    def pause(self, now: datetime) -> Self:
        self._require(*_STARTED)
        if self.paused_at:
            raise Refused("The game is already paused. `/game resume` starts its clock again.")
        return self._become(now, paused_at=now)

    def resume(self, now: datetime) -> Self:
        self._require(*_STARTED)
        if not self.paused_at:
            raise Refused("The game is not paused.")
        return replace(self, paused_at=None).carry_on(now)

    def carry_on(self, now: datetime) -> Self:
        """Go on after a pause or an import. A deadline or a hold that leaves too little time starts afresh."""
        if self.phase is Phase.HELD:
            return self._held_at_least(now, self.hold_length)
        if self.phase is Phase.OPEN and (self.deadline is None or self.deadline < now + self.tempo.notice):
            return self._become(now, deadline=self.next_turns_deadline(now))
        return self._become(now)

    def reschedule(self, now: datetime, cadence: Cadence, anchor: datetime) -> Self:
        """Change the schedule. An open turn takes the new schedule's first deadline that is fair to its players."""
        self._require(Phase.LOBBY, *_STARTED)
        life = replace(self, cadence=cadence, scheduled_at=anchor)
        if self.phase is not Phase.OPEN:
            return life
        earliest = life.earliest_fair_deadline(now)
        return life._become(now, deadline=next((one for one in cadence.after(now, anchor) if one >= earliest), None))

    def roll_back(self, now: datetime, *, reopen: bool) -> Self:
        """Take the turn before in hand again, either open or held for correction."""
        self._require(*_STARTED, Phase.ENDED)
        opened = self._opened(now, self.next_turns_deadline(now))
        if reopen:
            return opened
        return replace(opened, phase=Phase.HELD)._held_at_least(now, max(self.hold_length, TIME_TO_CORRECT))

    # Things going wrong.

    def recover(self, now: datetime, cut_off_at: datetime) -> Self:
        """Give a window, if an outage since `cut_off_at` cost people the end of a turn or a hold."""
        closes_at = {Phase.OPEN: self.deadline, Phase.HELD: self.held_until}.get(self.phase)
        if closes_at is None or self.wake_at is None or now - cut_off_at < closes_at - now:
            return self
        if self.phase is Phase.HELD:
            return self._held_at_least(now, min(self.tempo.notice, self.hold_length))
        if closes_at >= now + self.tempo.notice:
            return self
        return self._become(now, deadline=now + self.tempo.notice, graced=True)

    def evict(self, now: datetime) -> Self:
        """Stop the alarm, since the bot has been removed from the server."""
        return self._become(now, evicted_at=now)

    def readmit(self, now: datetime) -> Self:
        """Set the alarm again, since the bot is back in the server. What that cost is for `recover` to say."""
        return self._become(now, evicted_at=None)

    def fail(self, now: datetime) -> Self:
        """Put off what was due, since the rules raised on it."""
        retry_at = now + _RETRY_AFTER
        if self.phase is Phase.OPEN and self.deadline is not None and self.deadline > now:
            retry_at = min(retry_at, self.deadline)
        return replace(self, wake_at=retry_at, retry_at=retry_at)

    def _require(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise Refused(_WHY_NOT[self.phase])

    def _opened(self, now: datetime, deadline: datetime | None) -> Self:
        return self._become(now, phase=Phase.OPEN, opened_at=now, deadline=deadline, graced=False, held_until=None)

    def _held_at_least(self, now: datetime, span: timedelta) -> Self:
        return self._become(now, held_until=max(self.held_until or now, now + span))

    def _become(self, now: datetime, **changes: Any) -> Self:
        """Change those fields, and set the alarm that follows from the result."""
        life = replace(self, **changes)
        return replace(life, wake_at=life._alarm(now))

    def _alarm(self, now: datetime) -> datetime | None:
        if self.phase is Phase.LOCKED:
            return now
        if self.paused_at or self.evicted_at:
            return None
        if self.phase is Phase.OPEN and self.deadline is not None:
            return self.tempo.next_wake(now, self.deadline)
        return self.held_until if self.phase is Phase.HELD else None
