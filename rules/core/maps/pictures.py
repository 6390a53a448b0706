"""Maps, described as shapes. A game says what is where; `bot.render` draws it.

A map is shown about 370 points wide, whatever its `size`. At that scale a marker is 11 points across (down to 5 on
a crowded map), a line of text is 12 points tall and a letter about 6 wide. Words never cover a marker or each other:
earlier shapes choose their room first, and what fits nowhere is left out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Symbol = Literal["circle", "ring", "square", "diamond", "triangle", "star", "cross"]
Colour = int | str
"""An index into the renderer's colour-blind-safe palette, or `#rrggbb`. An index past the end wraps round."""

BLUE, RED, GREEN, AMBER, PINK, SKY, WINE, INDIGO = range(8)
GREY = "#8b929c"
"""For what belongs to nobody."""

# Muted fills, on which the palette stands out. They are close in tone: name the terrain as well.
PAPER = "#fbfaf7"
SEA = "#cfe3f0"
PLAINS = "#e6ecc8"
FOREST = "#b5d1ae"
DESERT = "#f5e2b3"
HILLS = "#dcc7a9"
MOUNTAINS = "#bfb8b4"
ICE = "#f0f5f8"
FOG = "#dddee1"
NIGHT = "#121829"


@dataclass(frozen=True, slots=True)
class Area:
    """A filled polygon: a zone, a region, a coast.

    An upright rectangle is a cell of a grid: its label goes top left, and its markers' words stay inside it.
    """

    outline: Sequence[Point]
    colour: Colour
    label: str = ""
    fine_print: bool = False
    """Its label is for the atlas, where a reader can zoom and search. A picture leaves it out."""


@dataclass(frozen=True, slots=True)
class Route:
    """A line between two points. Routes that join the same two points are drawn side by side."""

    start: Point
    end: Point
    colour: Colour
    dashed: bool = False
    width: float = 1
    """Relative to an ordinary route."""


@dataclass(frozen=True, slots=True)
class Marker:
    """A symbol at a point, with any words beside it."""

    at: Point
    colour: Colour
    symbol: Symbol = "circle"
    size: float = 1
    """Relative to an ordinary marker. One that is smaller than that has a lighter label."""
    label: str = ""
    note: str = ""
    """Smaller words under the label, which are the first to go when room is short."""
    fine_print: bool = False
    """Its words are for the atlas, where a reader can zoom and search. A picture leaves them out.

    It leaves out the marker too, if that would be a mere speck.
    """


@dataclass(frozen=True, slots=True)
class Caption:
    """Words centred on a point."""

    at: Point
    text: str


Shape = Area | Route | Marker | Caption


@dataclass(frozen=True, slots=True)
class Patch:
    """A polygon of scenery. With two corners it is a line."""

    outline: tuple[Point, ...]
    colour: Colour
    edge: Colour | None = None

    def __hash__(self) -> int:
        # A coast has thousands of corners, and an atlas looks it up for every map.
        return hash((self.outline[:2], self.colour))


@dataclass(frozen=True, slots=True)
class Scenery:
    """What lies under a map's shapes: seas, coasts and territories. Words may cover it, and it may run off the map.

    Equal scenery is drawn only once, so keep out of it what differs from reader to reader, where you can.
    """

    colour: Colour
    patches: tuple[Patch, ...]
    origin: Point = (0, 0)
    """The point of the scenery that is at the map's top left."""

    def __hash__(self) -> int:
        # It has hundreds of patches, and each of a turn's maps looks it up.
        return hash((self.colour, len(self.patches), self.origin))


@dataclass(frozen=True, slots=True)
class Key:
    """One entry of the legend."""

    label: str
    colour: Colour
    symbol: Symbol | Literal["area", "line", "dashes"]


@dataclass(frozen=True, slots=True)
class Map:
    """A picture made of shapes, which are drawn in order on a canvas of `size` with its origin at the top left."""

    title: str
    alt_text: str
    size: Point
    shapes: Sequence[Shape]
    legend: Sequence[Key] = ()
    background: Colour = PAPER
    """Behind the whole picture. Text turns light on a dark one, such as `NIGHT`."""
    scenery: Scenery | None = None
