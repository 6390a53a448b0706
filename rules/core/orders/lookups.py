"""Three released kinds of `Name`, kept for plug-ins. Turnkeeper's own games use `FilteredName` for all three jobs.

None of them inherits from it, since its other fields would hide or reorder those of a plug-in's subclass.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.core.errors import Refused
from rules.core.orders.filtered_name import fallback_matches
from rules.core.orders.order import Draft
from rules.core.orders.slots import Match, Name, Options, Typed


@dataclass(frozen=True, eq=False)
class Shortlist(Name):
    """Like a `FilteredName` with only `sensible`."""

    sensible: Callable[[Draft[Any], Any], bool] = lambda draft, value: True

    def choices(self, draft: Draft[Any]) -> Options:
        return {value: label for value, label in self.options(draft).items() if self.sensible(draft, value)}


@dataclass(frozen=True, eq=False)
class Eligible(Name):
    """Like a `FilteredName` with only `obstacle`."""

    obstacle: Callable[[Draft[Any], Any], str] = field(kw_only=True)

    def choices(self, draft: Draft[Any]) -> Options:
        return {value: label for value, label in self.options(draft).items() if not self.obstacle(draft, value)}

    def verify(self, value: Any, draft: Draft[Any]) -> None:
        super().verify(value, draft)
        if why := self.obstacle(draft, value):
            raise Refused(why)


@dataclass(frozen=True, eq=False)
class Lookup(Name):
    """Like a `FilteredName` with only `also_reads` and `is_on_offer`."""

    also_reads: Callable[[Draft[Any]], Options] = lambda _: {}
    is_on_offer: Callable[[Draft[Any], Any], bool] = lambda draft, value: False

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        yield from super().read(typed, at)
        yield from fallback_matches(Name(self.noun, self.also_reads), typed, at)

    def write(self, value: Any, draft: Draft[Any]) -> str:
        return self.options(draft).get(value) or self.also_reads(draft).get(value, str(value))

    def verify(self, value: Any, draft: Draft[Any]) -> None:
        if not self.is_on_offer(draft, value):
            super().verify(value, draft)
