"""`[deals]`. A file without it has deals too."""

from pydantic import Field

from rules.homebrew.house.parts import Formula, Formulas, Prose, RuleFilePart, is_never
from rules.homebrew.house.sections.shared import Effects

LAND = "land"
"""Under `worth`, any place on the map."""


class Deals(RuleFilePart):
    """Who may make deals, and what comes of a default."""

    requires: Formula | None = None
    """Of each side, with the other as `target`."""
    needs: Prose = ""
    land: bool = True
    """Places can change hands."""
    judged: bool = True
    """The turn is held for a ruling when a side first defaults."""
    penalty: Effects = Effects()
    """For a side that defaults, with the other as `target`."""
    worth: Formulas = Field(default_factory=dict)
    """What one of each thing is worth to the computer, in the game's money."""

    @property
    def are_forbidden(self) -> bool:
        return is_never(self.requires)
