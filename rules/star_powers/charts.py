"""What a power remembers of the worlds that it has seen.

A large game holds thousands of sightings, and a turn reads few of them. They are stored packed as text, because as
models they made up most of the cost of copying the state.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from pydantic import Field

from rules.core.model import FactionId, Frozen
from rules.star_powers.terms import UnitKind, WorldKind

STRANGERS: FactionId = "?"
"""Stands in a sighting for all the powers that its owner has not met."""


class Sighting(Frozen):
    """A world as a power saw it in one turn."""

    turn: int
    kind: WorldKind
    ruler: FactionId | None = None
    people: dict[FactionId, int] = Field(default_factory=dict)
    forces: dict[FactionId, dict[UnitKind, int]] = Field(default_factory=dict)
    post: FactionId | None = None
    poisoned: bool = False

    @property
    def population(self) -> int:
        return sum(self.people.values())

    def packed(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


@lru_cache(maxsize=4096)
def _unpacked(packed: str) -> Sighting:
    return Sighting.model_validate_json(packed)


class Charts(Mapping[str, Sighting]):
    """Sightings by world."""

    def __init__(self, packed: Mapping[str, str]) -> None:
        self._packed = packed

    def __getitem__(self, world: str) -> Sighting:
        return _unpacked(self._packed[world])

    def __contains__(self, world: object) -> bool:
        return world in self._packed

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)
