"""A picture of an atlas, described place by place. A game says what a reader may see; `bot.maps` paints it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.core.maps.atlas import Atlas, PlaceId
from rules.core.maps.pictures import Colour, Key, Point

Outlines = Mapping[PlaceId, Sequence[Sequence[Point]]]
"""The polygons that make up each place, in the atlas's pixels. Later places are drawn over earlier ones."""


def told_apart(place: str) -> str:
    """What `/map` calls a place whose name is also a nation's, or another map's."""
    return f"{place} (place)"


@dataclass(frozen=True, slots=True)
class Force:
    """One faction's units in a place."""

    colour: Colour
    text: str
    """A few characters for a counter, such as `3` or `3A 1F`."""


@dataclass(frozen=True, slots=True)
class PlaceLook:
    """How one place is painted."""

    colour: Colour | None = None
    """Its owner's. None leaves it plain land or sea."""
    forces: Sequence[Force] = ()
    capital: bool = False
    changed: bool = False
    """It changed hands in the last turn."""
    battle: bool = False
    """It was fought over in the last turn."""
    fogged: bool = False
    """The reader cannot see into it. Its shape and name are still known."""
    landmarks: Sequence[str] = ()
    """What stands there, such as a city, to be named beside the place."""


@dataclass(frozen=True, slots=True)
class March:
    """An arrow from one place to another."""

    start: PlaceId
    end: PlaceId
    colour: Colour


@dataclass(frozen=True, slots=True)
class Painting:
    """An atlas as one reader is to see it. Every place bears its name where there is room, those in `focus` first."""

    title: str
    alt_text: str
    atlas: Atlas
    outlines: Outlines = field(default_factory=dict)
    """Only where `atlas.picture` is empty. Whatever they leave uncovered is open sea."""
    looks: Mapping[PlaceId, PlaceLook] = field(default_factory=dict)
    """A place that is left out looks like `PlaceLook()`."""
    marches: Sequence[March] = ()
    legend: Sequence[Key] = ()
    focus: Sequence[PlaceId] = ()
    """The places that the picture is cropped to. Empty for the whole map."""
    notes: Sequence[str] = ()
    """What the letters on counters mean, such as `C cavalry`."""
