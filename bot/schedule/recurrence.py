"""When turns fall due: at an interval, by the calendar, or never."""

import heapq
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

SHORTEST = timedelta(minutes=1)
LONGEST = timedelta(days=366)

_DAY = timedelta(days=1)
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Cadence:
    """When turns fall due. With neither an interval nor a cron line, turns have no deadline."""

    interval: timedelta | None = None
    cron: str = ""
    """One line, or several between semicolons."""
    zone: str = "UTC"
    cycle_days: int = 1
    """The cron lines hold on one day in so many; or, if they name days of the week, in one week of so many days."""

    def after(self, now: datetime, anchor: datetime) -> Iterator[datetime]:
        """The deadlines after `now`. An interval, or a cycle of days, counts from `anchor`."""
        if self.interval:
            steps = itertools.count((now - anchor) // self.interval + 1)
            yield from (anchor + self.interval * step for step in steps)
        elif self.cron:
            first = next(self._by_cron(anchor), anchor) if self.cycle_days > 1 else anchor
            for moment in self._by_cron(now):
                if (self._day_number(moment) - self._day_number(first)) % self.cycle_days == 0:
                    yield moment

    def _by_cron(self, now: datetime) -> Iterator[datetime]:
        local = now.astimezone(ZoneInfo(self.zone))
        runs = ((moment.astimezone(UTC) for moment in CronSim(line, local)) for line in self.cron.split(";"))
        # During an hour that the clocks repeat, cronsim can answer with that hour's first run, which is past.
        return (moment for moment, _ in itertools.groupby(heapq.merge(*runs)) if moment > now)

    def _day_number(self, moment: datetime) -> int:
        """The ordinal of its local date; or of that week's Monday, if the cron lines name days of the week."""
        day = moment.astimezone(ZoneInfo(self.zone)).date()
        return day.toordinal() if self.cron.endswith("*") else day.toordinal() - day.weekday()

    def ever_falls_due(self) -> bool:
        """Whether it gives any deadline. A malformed cron line gives none."""
        try:
            return next(self.after(_EPOCH, _EPOCH), None) is not None
        except CronSimError:
            return False

    @property
    def usual(self) -> timedelta:
        """The length of a turn: the shortest, where they differ, and a day where there is no deadline."""
        # In UTC, so that a clock change does not count as a short turn.
        ahead = itertools.islice(replace(self, zone="UTC").after(_EPOCH, _EPOCH), 8)
        return min((later - sooner for sooner, later in itertools.pairwise(ahead)), default=_DAY)

    def deadline_for_turn_opened(self, now: datetime, anchor: datetime) -> datetime | None:
        """The next deadline, unless an early or late turn has left under half the usual time before it."""
        earliest = now + self.usual / 2
        return next((deadline for deadline in self.after(now, anchor) if deadline >= earliest), None)

    def later(self, deadline: datetime, span: timedelta) -> datetime:
        """The deadline, put off by that span. Whole days keep the local time, even across a clock change."""
        if span % _DAY:
            return deadline + span
        return (deadline.astimezone(ZoneInfo(self.zone)) + span).astimezone(UTC)
