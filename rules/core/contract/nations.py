"""How nations come and go, for a rule set in which they can."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules.core.contract.edit import Edit
from rules.core.contract.nation_changes import Founding, NationChange
from rules.core.model import FactionId
from rules.core.wording.persons import as_read_by

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class Account:
    """What a change of nations did, in words for each of its readers."""

    wording: str
    """A sentence for everyone, which may name factions by a `Who`."""
    details: Sequence[str] = ()
    """Sentences for the moderators, which may hold secrets."""
    letters: Mapping[FactionId, str] = field(default_factory=dict)
    """For each faction that lost or gained by it, what it alone is told."""

    @property
    def news(self) -> str:
        return as_read_by(self.wording, None)


@dataclass(frozen=True, slots=True)
class ApplicationTerms:
    """What someone who applies for a new nation is asked, and what they would get."""

    questions: Sequence[str]
    starting_size: int | None
    """How many places a new nation gets. None in a game that has no places."""


@dataclass(frozen=True, kw_only=True, slots=True)
class NationRules(Generic[S]):
    """The functions by which a moderator founds, splits, merges and retires nations.

    Each function raises `Refused` for what it cannot do.
    """

    change: Callable[[S, NationChange], Account]
    """Make the change to the state itself."""
    is_for_moderators: Callable[[S, FactionId], bool]
    """Whether the moderators run a faction when it first gets its seat."""
    terms: Callable[[S], ApplicationTerms]
    ask: Callable[[S, Sequence[str]], Edit]
    """What makes those the questions that applicants answer."""
    ministers: Callable[[S], Mapping[str, Sequence[str]]]
    """Each one's title, and their powers as `rules/core/orders/ministers.py` reads them."""
    listed_in: Callable[[str], Sequence[Founding]]
    """The factions that a scenario file names."""
