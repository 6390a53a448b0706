"""A name that reads more than it offers, so that a wrong choice is refused with its cause."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from rules.core.errors import Refused
from rules.core.orders import scores
from rules.core.orders.order import Draft
from rules.core.orders.slots import Match, Name, Options, Typed


@dataclass(frozen=True, eq=False)
class FilteredName(Name):
    """A `Name` whose menus offer only some of what a player may type.

    | A value that is | Read | In menus | Then |
    |---|---|---|---|
    | Among `options` | Yes | Yes | The order's `check` decides |
    | Among them, but not `sensible` | Yes | No | The order's `check` decides |
    | Among them, with an `obstacle` | Yes | No | Refused with the obstacle |
    | Only among `also_reads` | Yes | No | Refused with the options |
    """

    _: KW_ONLY
    sensible: Callable[[Draft[Any], Any], bool] | None = None
    """Whether an option is worth offering now."""
    obstacle: Callable[[Draft[Any], Any], str] | None = None
    """Why an option cannot be chosen now, or nothing."""
    also_reads: Callable[[Draft[Any]], Options] | None = None
    """Other wordings of the options, and other things that a player is likely to try."""
    is_on_offer: Callable[[Draft[Any], Any], bool] | None = None
    """A quick yes to whether a value is among the options, which spares each order a list of the whole world."""

    def choices(self, draft: Draft[Any]) -> Options:
        options = self.options(draft)
        if self.sensible:
            options = {value: label for value, label in options.items() if self.sensible(draft, value)}
        if self.obstacle:
            options = {value: label for value, label in options.items() if not self.obstacle(draft, value)}
        return options

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        yield from super().read(typed, at)
        if self.also_reads:
            yield from fallback_matches(Name(self.noun, self.also_reads), typed, at)

    def write(self, value: Any, draft: Draft[Any]) -> str:
        if self.also_reads:
            return self.options(draft).get(value) or self.also_reads(draft).get(value, str(value))
        return super().write(value, draft)

    def verify(self, value: Any, draft: Draft[Any]) -> None:
        if not (self.is_on_offer and self.is_on_offer(draft, value)):
            super().verify(value, draft)
        if self.obstacle and (why := self.obstacle(draft, value)):
            raise Refused(why)


def fallback_matches(slot: Name, typed: Typed, at: int) -> Iterator[Match]:
    """The slot's matches of whole names, each marked down as an unlikely reading."""
    for match in slot.read(typed, at):
        if match.score >= scores.PLAIN:
            yield replace(match, score=match.score + scores.UNLIKELY)
