"""`[battles]`."""

from typing import Annotated

from pydantic import Field

from rules.homebrew.house.parts import Formula, Labels, RuleFilePart


class Battles(RuleFilePart):
    """How units fight."""

    hits: Formula = "HITS(side.strength, 6, 5)"
    """How many of the enemy's units a side destroys in a round."""
    rounds: int = Field(default=3, ge=1, le=20)
    retreat: Formula | None = None
    """Tested before each round. A side for which it holds gives up the field."""
    stances: Annotated[Labels, Field(max_length=10)] = ()
    """The first holds unless an order names another."""
    judged: bool = True
    """Every battle waits for the moderator. Otherwise only those for which a player wrote a plan do."""

    @property
    def usual_stance(self) -> str:
        return next(iter(self.stances), "")
