"""What a rule set offers the bot if it can be played on a moderator's map."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.core.contract.edit import Edit
from rules.core.contract.moderating import Amendment
from rules.core.maps.atlas import Atlas, PlaceId
from rules.core.maps.paintings import Painting
from rules.core.model import FactionId
from rules.core.turns.events import Audience
from rules.core.wording.pages import Line

S = TypeVar("S")
V = TypeVar("V")


@dataclass(frozen=True, slots=True)
class PlaceFacts:
    """What a reader knows of one place."""

    owner: FactionId | None
    lines: Sequence[Line]
    """Its forces and its stats, each under a label."""


@dataclass(frozen=True, kw_only=True, slots=True)
class MapRules(Generic[S, V]):
    """The functions by which the bot shows and changes a game's map.

    At set-up the map arrives as `Scenario.uploaded_atlas`. Each function raises `Refused` for what it cannot do.
    """

    atlas_of: Callable[[S], Atlas | None]
    """Today's map with today's owners and columns, secrets included. None while the game has no map."""
    picture_key: Callable[[S], str]
    """That atlas's `picture`, without the cost of the rest. Empty while the game has no uploaded map."""
    amend: Callable[[S, Atlas], Amendment]
    """Take a first or a revised map. A place that keeps its id keeps what stands in it."""
    cede: Callable[[S, PlaceId, FactionId | None], Edit]
    """Give a place to a faction, or to nobody."""
    read_effect: Callable[[S, str, Sequence[FactionId]], Edit | None]
    """Given a line of a ruling's effects, and the factions that the ruling is about. None if it names no place."""
    make_effect: Callable[[S, str], tuple[str, str, str]]
    """Carry out a `MAP_EFFECT` edit on the state itself. It gives back what changed, from what, and to what."""
    overview: Callable[[S, bool], Painting | None]
    """The whole map as the public sees it or, given True, as moderators do. None while the game has no map."""
    facts: Callable[[S, Audience], Mapping[PlaceId, PlaceFacts]] = lambda state, audience: {}
    """What everyone, one faction or the moderators know of each place that they can see."""
    claim: Callable[[V, Sequence[PlaceId]], list[str]]
    """The lines that a player would type to claim the places that they painted."""
