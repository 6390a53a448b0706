"""Names that read more than they offer, so that a wrong choice is refused with its cause."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from rules.core.errors import Refused
from rules.core.orders import scores
from rules.core.orders.draft import Draft
from rules.core.orders.slots import Match, Name, Options, Typed


@dataclass(frozen=True, eq=False)
class Shortlist(Name):
    """Offers only what makes sense now, but reads any option, so that a refusal can say what is wrong with it."""

    sensible: Callable[[Draft[Any], Any], bool] = lambda draft, value: True

    def choices(self, draft: Draft[Any]) -> Options:
        return {value: name for value, name in self.options(draft).items() if self.sensible(draft, value)}


@dataclass(frozen=True, eq=False)
class Eligible(Name):
    """Offers only what is legal, yet reads anything known, so that a wrong choice is refused with its cause."""

    obstacle: Callable[[Draft[Any], Any], str] = field(kw_only=True)

    def choices(self, draft: Draft[Any]) -> Options:
        return {value: label for value, label in self.options(draft).items() if not self.obstacle(draft, value)}

    def verify(self, value: Any, draft: Draft[Any]) -> None:
        super().verify(value, draft)
        if obstacle := self.obstacle(draft, value):
            raise Refused(obstacle)


@dataclass(frozen=True, eq=False)
class Lookup(Name):
    """A name from a list that is long, or that often lacks what a player will try."""

    also_reads: Callable[[Draft[Any]], Options] = lambda _: {}
    """Other wordings, and things that are not on offer, so that naming one is refused with a reason."""
    is_on_offer: Callable[[Draft[Any], Any], bool] = lambda draft, value: False
    """A quick yes, which spares each order a list of the whole world."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        yield from super().read(typed, at)
        for match in Name(self.noun, self.also_reads).read(typed, at):
            if match.score >= scores.PLAIN:
                yield replace(match, score=match.score + scores.UNLIKELY)

    def write(self, value: Any, draft: Draft[Any]) -> str:
        return self.options(draft).get(value) or self.also_reads(draft).get(value, str(value))

    def verify(self, value: Any, draft: Draft[Any]) -> None:
        if not self.is_on_offer(draft, value):
            super().verify(value, draft)
