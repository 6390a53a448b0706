"""`[ending]`."""

from pydantic import Field

from rules.homebrew.house.parts import Formula, RuleFilePart


class Ending(RuleFilePart):
    """When a faction is out, when the game ends, and who wins."""

    turn: int | None = Field(default=None, ge=1)
    when: Formula | None = None
    """The game ends once this holds for any faction."""
    out: Formula | None = None
    score: Formula | None = None
