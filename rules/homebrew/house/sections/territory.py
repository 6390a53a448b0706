"""`[map]`, and the stats of its places."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core.wording.words import stems
from rules.homebrew.house.parts import ANY_CASE, FEW, NAMED, CellsByName, RuleFilePart
from rules.homebrew.house.stats import Stat, StatType, Visible

OWNER = "owner"
CAPITAL = "capital"
NOBODY = "nobody"


class PlaceStat(Stat):
    """A stat that every place has. A private one is known to the place's owner."""

    visible: Annotated[Visible, ANY_CASE] = Visible.PUBLIC
    marked: bool = False
    """The map shows it in each place that has it."""

    @model_validator(mode="after")
    def _suits_a_place(self) -> Self:
        if self.type in (StatType.MONEY, StatType.LIST) or self.transferable or self.teachable:
            raise ValueError("a place's stat is a number, a text, a ladder or a formula, and cannot be sent")
        if self.marked and (self.formula or self.visible is not Visible.PUBLIC):
            raise ValueError("only a public stat that is no formula can be `marked` on the map")
        return self


class Territory(RuleFilePart):
    """The settings of a game's map."""

    source: Annotated[Literal["continent", "earth", "europe"], ANY_CASE] = "continent"
    """The map that a game gets unless its moderator sends one."""
    size: int = Field(default=8, ge=2, le=40)
    """Of a continent, in places of land for each faction."""
    start: int = Field(default=3, ge=0, le=100)
    """How many places are dealt to a faction that has none."""
    sight: int | None = Field(default=None, ge=1, le=10)
    """How many borders a faction sees across, from its places and units. None for no fog."""
    occupy: bool = True
    """Units take the unowned land that they stand in."""
    slow: Annotated[dict[str, Annotated[int, Field(ge=1, le=20)]], FEW] = Field(default_factory=dict)
    """By terrain: how many borders' worth of a force's speed it takes to enter."""
    stats: Annotated[dict[str, PlaceStat], FEW, NAMED] = Field(default_factory=dict)
    places: dict[str, CellsByName] = Field(default_factory=dict, max_length=1000)
    """Starting values by a place's name, as on a places sheet."""

    def steps_into(self, terrain: str) -> int:
        return next((steps for kind, steps in self.slow.items() if stems(kind) == stems(terrain)), 1)
