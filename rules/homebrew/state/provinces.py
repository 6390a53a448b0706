"""What a state keeps of the map in play."""

from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal

from pydantic import Field

from rules.core.maps.atlas import PlaceId
from rules.core.model import Count, FactionId, Frozen
from rules.homebrew.house.parts import Prose

Troops = dict[str, Count]
"""Units, by their kind."""


class Province(Frozen):
    """One place as it stands. It is replaced and never changed, so that boards can share it."""

    owner: FactionId | None = None
    capital: bool = False
    since: Count = 0
    """The turn in which it last changed hands."""
    last_battle: Count = 0
    numbers: dict[str, Decimal] = Field(default_factory=dict)
    words: dict[str, Prose] = Field(default_factory=dict)
    """A stat that is in neither of these has its `start`."""
    units: dict[FactionId, Troops] = Field(default_factory=dict)

    @property
    def stats(self) -> dict[str, Decimal | str]:
        return {**self.numbers, **self.words}


class Journey(Frozen):
    """A march that takes more than one turn."""

    faction: FactionId
    at: PlaceId
    destination: PlaceId
    via: tuple[PlaceId, ...] = ()
    """The places that it has yet to go by way of."""
    units: Troops
    stance: str = ""
    plan: str = ""
    entering: PlaceId = ""
    """The next place on its way."""
    steps_left: int = Field(default=1, ge=1)
    """Before it is there. Slow ground takes several."""


def still_under_way(journeys: Iterable[Journey], places: Mapping[PlaceId, Province]) -> list[Journey]:
    """The journeys without the units that have since deserted, gone home or been taken away."""
    kept = []
    unassigned = {}
    for journey in journeys:
        stand = journey.at, journey.faction
        if stand not in unassigned:
            unassigned[stand] = Counter(places[journey.at].units.get(journey.faction, {}))
        if units := Counter(journey.units) & unassigned[stand]:
            unassigned[stand] -= units
            kept.append(journey.model_copy(update={"units": dict(units)}))
    return kept
