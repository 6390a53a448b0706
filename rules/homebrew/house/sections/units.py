"""`[units.KEY]`."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.wording.prose import count, pluralise
from rules.homebrew.house.parts import Formula, Label
from rules.homebrew.house.sections.purchases import Purchase
from rules.homebrew.house.sections.shared import Price


class Unit(Purchase):
    """A purchase that stands on the map."""

    place: Literal[True] = True
    instalments: Literal[False] = False
    approval: Literal[False] = False
    plural: Label | None = None
    upkeep: Price = Field(default_factory=dict)
    strength: Formula = "1"
    speed: Formula = "1"
    """Borders crossed in a turn."""
    sea: bool = False
    carries: int = Field(default=0, ge=0)
    """How many land units it ferries in a turn."""
    waits: bool = False
    """It cannot move in the turn in which it is raised."""
    start: int = Field(default=0, ge=0, le=10**9)

    @model_validator(mode="after")
    def _only_ships_carry(self) -> Self:
        if self.carries and not self.sea:
            raise ValueError("only a unit with `sea = true` can carry others")
        return self

    @property
    def plural_name(self) -> str:
        if self.plural:
            return self.plural
        if self.name.lower().endswith(("s", "men", "ry")):
            return self.name
        return pluralise(self.name)

    @property
    def spoken_names(self) -> tuple[str, ...]:
        return self.name, self.plural_name, *self.aliases

    def several(self, quantity: int) -> str:
        return self.counted(quantity)

    def counted(self, amount: int) -> str:
        """So many of it in words, as in `3 armies`."""
        return count(amount, self.name.lower(), self.plural_name.lower())
