"""What a rule set offers the bot if a moderator can give it a catalogue of things to buy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Generic, TypeVar

from rules.core.contract.edit import Edit
from rules.core.contract.grid import Grid
from rules.core.contract.moderating import Amendment
from rules.core.model import FactionId
from rules.core.orders import Draft, Order
from rules.core.state import View
from rules.core.wording.pages import Page

S = TypeVar("S")
V = TypeVar("V", bound=View[Any])


@dataclass(frozen=True, slots=True)
class Shelf:
    """A group of the catalogue's rows under a title."""

    title: str
    keys: Sequence[str]
    """Of its rows."""


@dataclass(frozen=True, slots=True)
class WayToOrder:
    """An order that a row's page offers, with all but its count filled in."""

    label: str
    kind: type[Order]
    values: Mapping[str, Any]
    count: str
    """The blank that says how many."""


@dataclass(frozen=True, slots=True)
class Listing:
    """One row, as a faction sees it today."""

    name: str
    summary: str
    obstacle: str
    """Why the faction cannot buy it at any price, or nothing."""
    page: Page
    ways: Sequence[WayToOrder]


@dataclass(frozen=True, kw_only=True, slots=True)
class CatalogueRules(Generic[S, V]):
    """The functions by which the bot loads and browses a game's catalogue.

    Each function raises `Refused` for what it cannot do.
    """

    amend: Callable[[S, Sequence[Grid]], Amendment]
    """Take a first or a revised spreadsheet. One that changes nothing gives no edits."""
    write: Callable[[S], Sequence[Sequence[str | Decimal]]]
    """Today's rows under their headings, secrets included."""
    shelves: Callable[[V, str], Sequence[Shelf]]
    """All that a faction can browse or, given words, what they find."""
    name_of: Callable[[V, str], str]
    listing: Callable[[Draft[V], str], Listing]
    read_effect: Callable[[S, str, Sequence[FactionId]], Edit | None]
    """Given a line of a ruling's effects, and the factions that the ruling is about. None if it names no row."""
    make_effect: Callable[[S, str], tuple[str, str, str]]
    """Carry out a `CATALOGUE_EFFECT` edit on the state itself. It gives back what changed, from what, and to what."""
