"""The changes that a moderator can make to the list of nations."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from rules.core.maps.atlas import HexColour
from rules.core.model import FactionId, Frozen
from rules.core.wording.words import write_number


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


def write_nation_change(change: NationChange) -> str:
    """The change in words that `read_nation_change` reads back."""
    if isinstance(change, Merger):
        return f'merge "{change.absorbed}" into "{change.heir}"'
    if isinstance(change, Renaming):
        return f'rename "{change.faction}" to "{change.name}"'
    if isinstance(change, Retirement):
        return f'retire "{change.faction}"'
    if isinstance(change, Founding):
        words = f'found "{change.name}"'
        land = [change.places]
    else:
        words = f'split "{change.name}" from "{change.parent}"'
        land = ["" if change.share is None else f"{write_number(change.share)}%", change.places]
    if any(land):
        words += f" with {', '.join(filter(None, land))}"
    return f"{words} for the moderator" if change.for_moderators else words
