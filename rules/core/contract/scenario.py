"""A scenario is a TOML file of factions, starting position and house rules."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, Literal, Self, TypeVar

from pydantic import Field, ValidationError

from rules.core.contract.toml_faults import toml_fault
from rules.core.errors import Refused
from rules.core.maps.atlas import Atlas
from rules.core.model import Frozen, explain
from rules.core.seats import FEWEST_SEATS as FEWEST_SEATS
from rules.core.seats import MOST_SEATS as MOST_SEATS
from rules.core.state import House
from rules.core.wording.words import slug

PROOFREAD = "proofread"
"""In a scenario's validation context: what checks house rules that the file spells out in full."""

H = TypeVar("H", bound=House)


class Scenario(Frozen):
    """What every scenario file holds. Each game adds its own factions and starting position."""

    version: Literal[1]
    ruleset: str
    title: str = Field(max_length=100)
    story: str = ""
    seats: int = Field(default=6, ge=FEWEST_SEATS, le=MOST_SEATS)
    """How many seats a game gets unless its moderator says otherwise."""
    house: dict[str, Any] = Field(default_factory=dict)
    """Only the house rules that differ from the defaults."""

    _defaults: House | None = None
    _atlas: Atlas | None = None

    @property
    def uploaded_atlas(self) -> Atlas | None:
        """The map that the moderator sent with the file."""
        return self._atlas

    def with_atlas(self, atlas: Atlas | None) -> Self:
        scenario = self.model_copy()
        scenario._atlas = atlas
        return scenario

    def with_defaults(self, house: House) -> Self:
        """A copy that takes its defaults from `house`, to replay a set-up under the figures of its day."""
        scenario = self.model_copy()
        scenario._defaults = house
        return scenario

    def house_rules(self, kind: type[H]) -> H:
        """The game's default house rules, with the file's changes."""
        defaults = self._defaults or kind()
        try:
            return kind.model_validate(_overlaid(defaults.model_dump(mode="json"), self.house))
        except ValidationError as error:
            raise Refused(f"The scenario's house rules have a problem. {explain(error)}") from None


def _overlaid(base: Any, changes: Any) -> Any:
    """`base` with the changes, so that a scenario can change one cell of a table without restating the rest."""
    if isinstance(base, Mapping) and isinstance(changes, Mapping):
        return {**base, **{key: _overlaid(base.get(key), value) for key, value in changes.items()}}
    return changes


def require_distinct(names: Sequence[str], plural: str) -> None:
    """Refuse a scenario in which two of the names would have the same id."""
    keys = [slug(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if not key or keys.count(key) > 1:
            raise Refused(f"The scenario's {plural} each need a name of their own, and “{name}” is not.")


def _as_pasted(text: str) -> str:
    """The text without the code fence and no-break spaces that come along from a chat or a web page."""
    plain = text.lstrip("\ufeff").replace("\u00a0", " ")
    return re.sub(r"\A(\s*)```\w*|```\s*\Z", r"\1", plain)


def read_toml(text: str) -> dict[str, Any]:
    """The data of a TOML file, with exact decimals; or `Refused` with the line at fault."""
    plain = _as_pasted(text)
    try:
        data = tomllib.loads(plain, parse_float=Decimal)
    except RecursionError:
        raise Refused("That is not valid TOML: it is nested too deeply.") from None
    except ValueError as error:
        raise Refused(f"That is not valid TOML. {toml_fault(error, plain)}") from None
    if isinstance(data.get("version"), int) and data["version"] > 1:
        raise Refused(f"That file is of version {data['version']}, which needs a newer Turnkeeper.")
    return data
