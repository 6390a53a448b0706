"""The part of a stored state that every game has in common, read without the rest."""

from collections.abc import Mapping
from typing import Protocol

from pydantic import ConfigDict, ValidationError

from rules.core.contract.ruleset import AnyState
from rules.core.model import FactionId
from rules.core.state import Faction, House, State


class Outline(Protocol):
    """A state's turn, and its factions' names and seats. A whole state is its own outline."""

    @property
    def turn(self) -> int: ...

    @property
    def factions(self) -> Mapping[FactionId, Faction]: ...

    @property
    def seats(self) -> list[FactionId]: ...

    def name_of(self, faction: FactionId) -> str: ...


class _AnyHouse(House):
    model_config = ConfigDict(extra="ignore")


# These two have no defaults, which would hide that a rule set stores a field under another name.
class _AnyFaction(Faction):
    model_config = ConfigDict(extra="ignore")

    seat: bool
    active: bool


class _AnyState(State[_AnyHouse, _AnyFaction]):
    model_config = ConfigDict(extra="ignore")

    turn: int


def read_outline(state_type: type[AnyState], state_json: bytes) -> Outline | None:
    """None if the rule set stores or works out any of it in its own way, or the state is damaged."""
    if state_type.seats is not State.seats or state_type.name_of is not State.name_of:
        return None
    try:
        return _AnyState.model_validate_json(state_json)
    except ValidationError:
        return None
