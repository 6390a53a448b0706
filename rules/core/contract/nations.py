"""How nations come and go, for a rule set in which they can."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Generic, Literal, TypeVar

from pydantic import Field, TypeAdapter

from rules.core.maps.atlas import HexColour
from rules.core.model import FactionId, Frozen
from rules.core.wording.persons import as_read_by

if TYPE_CHECKING:
    from rules.core.history.edits import Edit

S = TypeVar("S")

NATION_EFFECT = "nation"
"""The path of an edit whose value is a `NationChange`, as JSON."""


class Birth(Frozen):
    """What a founding and a split both say of the new nation."""

    name: str
    colour: HexColour | None = None
    places: str = ""
    """As typed, with commas between. The first is its capital."""
    stats: dict[str, str] = Field(default_factory=dict)
    """Names and values, as typed."""
    for_moderators: bool = False
    """The moderators run it, from the start."""


class Founding(Birth):
    type: Literal["add"] = "add"
    size: int | None = None
    """Free land is added until it has this many places. By default, only a nation that names none is dealt any."""


class Split(Birth):
    type: Literal["split"] = "split"
    parent: FactionId
    share: Decimal | None = None
    """In percent. By default its share of the land that is named, or else half."""


class Merger(Frozen):
    type: Literal["merge"] = "merge"
    absorbed: FactionId
    heir: FactionId


class Renaming(Frozen):
    type: Literal["rename"] = "rename"
    faction: FactionId
    name: str


class Retirement(Frozen):
    type: Literal["retire"] = "retire"
    faction: FactionId


NationChange = Founding | Split | Merger | Renaming | Retirement
NATION_CHANGE: TypeAdapter[NationChange] = TypeAdapter(Annotated[NationChange, Field(discriminator="type")])


@dataclass(frozen=True, slots=True)
class Account:
    """What a change did."""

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
    questions: Sequence[str]
    starting_size: int | None
    """How many places a new nation gets. None in a game that has no places."""


@dataclass(frozen=True, kw_only=True, slots=True)
class NationRules(Generic[S]):
    """Each function raises `Refused` for what it cannot do."""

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
