"""Reminders and allowances, in proportion to the usual length of a turn."""

from dataclasses import dataclass
from datetime import datetime, timedelta

_MINUTE = timedelta(minutes=1)
_HOUR = timedelta(hours=1)
_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Tempo:
    """The reminders and allowances that go with turns of one usual length."""

    turn: timedelta

    @property
    def reminders(self) -> list[timedelta]:
        """How long before the deadline each reminder is, earliest first.

        A long turn has a last call too, and the shortest have none.
        """
        first = min(self.turn / 4, _DAY)
        if first >= 4 * _HOUR:
            return [first, _HOUR]
        return [first] if first >= _MINUTE else []

    @property
    def grace(self) -> timedelta:
        """The extra time that silent factions get. It is in whole minutes, so a turn of under ten has none."""
        return min(self.turn / 10, _HOUR) // _MINUTE * _MINUTE

    @property
    def notice(self) -> timedelta:
        """The least warning that players get of a deadline. No new turn is shorter than half the usual."""
        return min(max(self.turn / 4, _MINUTE), self.turn / 2, 6 * _HOUR)

    @property
    def hold(self) -> timedelta:
        """How long a held turn waits for its moderators, unless they have chosen a length."""
        return min(max(self.turn / 4, _MINUTE), _DAY)

    def next_wake(self, now: datetime, deadline: datetime) -> datetime:
        """The next reminder, or else the deadline."""
        return next((deadline - lead for lead in self.reminders if deadline - lead > now), deadline)
