"""What a game stores of one faction."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field

from rules.core.maps.atlas import HexColour, PlaceId
from rules.core.model import Count, Model
from rules.core.state import Faction
from rules.homebrew.house.cells import Holding
from rules.homebrew.house.parts import Figure, Label, Prose
from rules.homebrew.house.stats import Stat, StatType
from rules.homebrew.state.things import AgeGroup, Batch

STAT_FIELDS = {
    StatType.MONEY: "funds",
    StatType.NUMBER: "numbers",
    StatType.LADDER: "ladders",
    StatType.TEXT: "texts",
    StatType.LIST: "lists",
}
"""The field of a nation that holds each type of stat."""
Payment = Annotated[Figure, Field(ge=0)]


class Project(Model):
    """A work that a player thought up, and how far it is paid for."""

    name: Label
    price: Annotated[Figure, Field(gt=0)]
    paid: Payment = Decimal(0)
    bonus: dict[str, Figure] = Field(default_factory=dict)
    finished: bool = False
    """Its bonus has been given."""


class Nation(Faction):
    """A faction's stats, purchases, projects and things."""

    numbers: dict[str, Decimal] = Field(default_factory=dict)
    ladders: dict[str, str] = Field(default_factory=dict)
    texts: dict[str, Prose] = Field(default_factory=dict)
    lists: dict[str, dict[str, Count]] = Field(default_factory=dict)
    paid: dict[str, Payment] = Field(default_factory=dict)
    """Instalments toward the next of each purchase."""
    bought: dict[str, Count] = Field(default_factory=dict)
    projects: dict[str, Project] = Field(default_factory=dict)
    colour: HexColour | None = None
    """On the map."""
    gifts: dict[str, Payment] = Field(default_factory=dict)
    """What others gave it last turn, of each money that has a `bank`."""
    joined: Count = 0
    """The turn in which it was added or split off."""
    for_moderators: bool = False
    """The moderators run it when it first gets its seat."""
    building: list[Batch] = Field(default_factory=list)
    """Things from the catalogue that are paid for and not yet delivered."""
    sites: dict[str, dict[PlaceId, Count]] = Field(default_factory=dict)
    """Where its things stand, by key, for those that stand in a place."""
    ages: dict[str, list[AgeGroup]] = Field(default_factory=dict)
    """The oldest first, by key, for those that last only so long."""
    discounts: dict[str, Payment] = Field(default_factory=dict)
    """The least share of the listed price that it paid, by key, for those that it got for less than their resale."""

    def standing_in(self, place: PlaceId, key: str = "") -> int:
        """How many of one of its things stand in a place, or of all of them."""
        return sum(sites.get(place, 0) for item, sites in self.sites.items() if key in ("", item))

    def stats_like(self, stat: Stat) -> dict[str, Any]:
        """The field that holds the stats of that one's type, by key."""
        values: dict[str, Any] = getattr(self, STAT_FIELDS[stat.type])
        return values

    def holding(self, key: str, stat: Stat) -> Holding:
        """The value of a stat that is no formula."""
        holding: Holding = self.stats_like(stat)[key]
        return holding

    def duplicate(self) -> "Nation":
        """A deep copy, made several times faster than by `deepcopy`."""
        return Nation.model_validate(self.model_dump())
