"""`[claims.KEY]`."""

from rules.homebrew.house.parts import Formula, Key
from rules.homebrew.house.sections.shared import Orderable

SETTLED_AT_ONCE = ("dice", "force", "moderator")


class Claim(Orderable):
    """Taking a place that nobody holds."""

    stat: Key | None = None
    """The list that it goes into. Without one it is a place on the map."""
    roll: Formula = "d6"
    rivals: Key = "dice"
    """What settles rival claims: one of `SETTLED_AT_ONCE`, or the key of a bloc that votes on them."""

    @property
    def goes_to_a_vote(self) -> bool:
        return self.rivals not in SETTLED_AT_ONCE
