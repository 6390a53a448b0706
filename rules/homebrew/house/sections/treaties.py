"""`[treaties.KEY]`."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field, model_validator

from rules.core.wording.prose import indefinite
from rules.homebrew.house.parts import (
    ANY_CASE,
    Formula,
    Formulas,
)
from rules.homebrew.house.sections.shared import Orderable

SENIOR = "senior"
JUNIOR = "junior"


class Relation(StrEnum):
    """What two factions' units do when they meet."""

    WAR = "war"
    PEACE = "peace"
    PASSAGE = "passage"
    """At peace, and free to cross each other's land."""


class Treaty(Orderable):
    """A kind of treaty between two factions."""

    one_sided: bool = False
    """Imposed without consent, like an embargo."""
    secret: bool = False
    turns: int | None = Field(default=None, ge=1)
    add: Formulas = Field(default_factory=dict)
    """Every turn, for each side or for the side that imposed it."""
    relation: Annotated[Relation | None, ANY_CASE] = None
    senior: bool = False
    """One side stands over the other. Its price, its terms and its `add` are the senior's."""
    most: Formula | None = None
    """How many a faction may have at once; where the sides differ, as the senior or the side that imposes it."""
    exclusive: bool = True
    """A junior has one senior, and no juniors of its own."""
    locked: bool = False
    """A junior cannot end it."""

    @model_validator(mode="before")
    @classmethod
    def _war_needs_no_consent(cls, data: Any) -> Any:
        is_war = isinstance(data, Mapping) and str(data.get("relation")).strip().lower() == Relation.WAR
        return {"one_sided": True, **data} if is_war else data

    @property
    def is_unequal(self) -> bool:
        return self.one_sided or self.senior

    @property
    def binds_the_other_side(self) -> bool:
        """Whether only the senior, or the side that imposed it, can end it."""
        return self.one_sided or (self.senior and self.locked)

    @property
    def spoken(self) -> str:
        """Its name in a sentence: `an alliance`, but `war` and `peace`."""
        name = self.name.lower()
        return name if name in Relation.__members__.values() else indefinite(name)
