"""The part of a stored state that every game has in common, read without the rest."""

from typing import Any

from pydantic import ConfigDict

from rules.core.state import Faction, House, State

Outline = State[Any, Any]
"""A state's turn and its factions' names and seats. A whole state is its own outline."""


class _AnyHouse(House):
    model_config = ConfigDict(extra="ignore")


class _AnyFaction(Faction):
    model_config = ConfigDict(extra="ignore")


class _AnyState(State[_AnyHouse, _AnyFaction]):
    model_config = ConfigDict(extra="ignore")


def read_outline(state_json: bytes) -> Outline:
    """Raises `ValidationError` if the state does not store those as `State` does."""
    return _AnyState.model_validate_json(state_json)
