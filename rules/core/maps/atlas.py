"""A map as the rules see it: a graph of places. They never see its picture."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core.model import Frozen
from rules.core.wording.names import LONGEST_NAME
from rules.core.wording.words import slug

PlaceId = str
"""A place's number, as text. It is painted on the numbered picture, and stays the same when the map is revised."""

MOST_PLACES = 4000

HexColour = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]


class AtlasPlace(Frozen):
    """One province or sea of an atlas."""

    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    point: tuple[int, int]
    """A pixel well inside it, counted from the top left."""
    sea: bool = False
    borders: tuple[PlaceId, ...] = ()
    terrain: str = ""
    owner: str | None = None
    """A faction's name as the moderator wrote it. Empty for nobody, and None to leave the owner as it is."""
    columns: dict[str, str] = Field(default_factory=dict)
    """The moderator's own cells, by heading. One that is left out keeps its value."""


class Atlas(Frozen):
    """A map's places and the borders between them."""

    picture: str = ""
    """The key under which the bot keeps the uploaded picture. Empty if the rules draw the map themselves."""
    size: tuple[int, int]
    wraps: bool = False
    """The east edge meets the west. The borders across it are among the others."""
    lettered: bool = False
    """The picture has the places' names on it, so they are not written again."""
    places: dict[PlaceId, AtlasPlace] = Field(min_length=1, max_length=MOST_PLACES)
    colours: dict[str, HexColour] = Field(default_factory=dict)
    """The colours that the moderator gave to owners, by name."""

    @model_validator(mode="after")
    def _is_a_graph(self) -> Self:
        names: set[str] = set()
        for key, place in self.places.items():
            if not key.isdecimal():
                raise ValueError(f"the id of {place.name} is not a number")
            if not slug(place.name) or slug(place.name) in names:
                raise ValueError(f"each place needs a name of its own, and “{place.name}” is not")
            names.add(slug(place.name))
            for other in place.borders:
                if other == key or other not in self.places or key not in self.places[other].borders:
                    raise ValueError(f"{place.name} borders place {other}, which does not border it")
        return self

    def numbered(self, typed: str) -> PlaceId | None:
        """The place with that number. Where places are named by numbers, the name comes first unless it has a `#`."""
        typed = typed.strip()
        named = (key for key, place in self.places.items() if typed.isdecimal() and place.name == typed)
        number = next(named, typed.removeprefix("#"))
        return number if number in self.places else None

    @property
    def owners(self) -> list[str]:
        """The factions that it names, each once, in the order of their first places."""
        return list({slug(place.owner): place.owner for place in self.places.values() if place.owner}.values())
