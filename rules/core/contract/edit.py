"""One change that a moderator asks for. `history/edits.py` makes it."""

from pydantic import Field

from rules.core.contract.nation_changes import NATION_CHANGE, NationChange, write_nation_change
from rules.core.model import Frozen

NATION_EFFECT = "nation"
"""The path of an edit whose value is a `NationChange`, as JSON."""
MAP_EFFECT = "map"
"""The path of an edit whose value is an effect in plain words, such as `Lisbon to Spain`."""
CATALOGUE_EFFECT = "catalogue"
"""The path of an edit whose value gives or takes things in plain words, such as `poland Leopard 2A4: +3`."""


class Edit(Frozen):
    """A path, and a value as a moderator types it.

    `12`, `yes` and `Port Sorrow` set a value. `+5` and `-5` change a number by that much, and `+5 percent` by a share
    of itself. After `=` a value is taken as it stands, so `=-5` is minus five. `none` empties an optional value, and
    `remove` drops an entry of a table or list. A whole table or list is written in TOML or JSON. A path that ends in
    `.+key` adds an entry to a table, and one that ends in `.+` adds to a list.
    """

    path: str = Field(min_length=1)
    value: str

    @classmethod
    def of_nations(cls, change: NationChange) -> "Edit":
        """The edit that makes that change of nations."""
        return cls(path=NATION_EFFECT, value=change.model_dump_json())

    @property
    def nation_change(self) -> NationChange | None:
        return NATION_CHANGE.validate_json(self.value) if self.path == NATION_EFFECT else None

    def __str__(self) -> str:
        """The edit as a line of a ruling's effects."""
        if change := self.nation_change:
            return write_nation_change(change)
        if self.path in (MAP_EFFECT, CATALOGUE_EFFECT):
            return self.value
        return f"{self.path}: {self.value}"
