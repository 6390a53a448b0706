"""`[blocs.KEY]`, and the motions that each can pass."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rules.homebrew.house.parts import (
    ANY_CASE,
    FEW,
    NAMED,
    Figure,
    Formula,
    Formulas,
    Label,
    Labels,
    Prose,
    RuleFilePart,
    is_never,
)
from rules.homebrew.house.sections.shared import Effects, Orderable, OtherNames

ALL = "all"
FOUNDERS = "founders"
MOST_BLOCS = 25
"""In a rule file, and as many again that players found, so that their channels fit in one category."""


class Joining(StrEnum):
    """How a faction gets into a bloc."""

    OPEN = "open"
    VOTE = "vote"
    CLOSED = "closed"


class Measure(Orderable, Effects):
    """A motion with effects. They are the mover's, as an action's are."""

    target: bool = False
    each: Formulas = Field(default_factory=dict)
    """Added for every member but the target."""
    majority: Annotated[Figure, Field(ge=50, le=100)] | None = None
    """In place of the bloc's."""


def _keyword_or_names(members: Any) -> Any:
    if not isinstance(members, str):
        return members
    if (word := members.strip().lower()) not in (ALL, FOUNDERS):
        raise ValueError(f'write "{ALL}", "{FOUNDERS}", or a list of factions such as ["Avon", "Brill"]')
    return word


class Charter(RuleFilePart):
    """The rules of a bloc."""

    name: Label
    help: Prose = ""
    aliases: OtherNames = ()
    members: Annotated[Literal["all", "founders"] | Labels, BeforeValidator(_keyword_or_names)] = "all"
    """Every faction, always; those named, at first; or whoever founds one, for the blocs that players found."""
    joining: Annotated[Joining, ANY_CASE] = Joining.VOTE
    requires: Formula | None = None
    """Of a faction that founds or joins it."""
    needs: Prose = ""
    votes: Formula = "1"
    """How many a member has."""
    majority: Annotated[Figure, Field(ge=50, le=100)] = Decimal(50)
    """The percentage of the votes cast that a motion needs. A tie never carries."""
    veto: Formula | None = None
    """A member for which it holds sinks a motion by voting against it."""
    add: Formulas = Field(default_factory=dict)
    """Every turn, for each member."""
    motions: Annotated[dict[str, Measure], FEW, NAMED] = Field(default_factory=dict)

    @property
    def is_forbidden(self) -> bool:
        return is_never(self.requires)


USUAL_CHARTER = Charter(name="Bloc", members="founders")
"""For the blocs that players found, unless the file has its own."""
