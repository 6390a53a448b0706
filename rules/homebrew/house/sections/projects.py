"""`[projects]`."""

from typing import Annotated

from pydantic import Field

from rules.homebrew.house.parts import FEW, Figure, Labels, Prose, RuleFilePart


class Projects(RuleFilePart):
    """Works that players think up. The moderator sets each one's price and bonus; these are the defaults."""

    price: Annotated[Figure, Field(gt=0)]
    bonus: Annotated[Prose, Field(max_length=200)] = ""
    at_once: int = Field(default=3, ge=1, le=20)
    help: Prose = ""
    ideas: Annotated[Labels, FEW] = ()
