"""Checks on new house rules and edits. They are not in the model, so that a stored game that fails one still opens."""

from collections.abc import Iterator
from decimal import Decimal

from rules.nova_terra.house import NovaHouse
from rules.nova_terra.state import World

LARGEST_FIGURE = 10_000_000
_MAY_BE_NEGATIVE = ("trend_offset",)
_HIGHEST = {"highest_tax": 100, "default_tax": 100, "most_ships": 1000, "most_forces": 200, "most_designs": 200}


def proofread(house: NovaHouse, earlier: NovaHouse | None) -> None:
    """Raise `ValueError` for a figure that is out of bounds, unless the earlier rules had the very same."""
    before = dict(_figures(earlier.model_dump(), "")) if earlier else {}
    for path, figure in _figures(house.model_dump(), ""):
        highest = _HIGHEST.get(path, LARGEST_FIGURE)
        lowest = -highest if path in _MAY_BE_NEGATIVE else 0
        if not lowest <= figure <= highest and figure != before.get(path):
            raise ValueError(f"{path} must be from {lowest:,} to {highest:,}")


def _figures(value: object, path: str) -> Iterator[tuple[str, Decimal | float]]:
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _figures(member, f"{path}.{key}" if path else key)
    elif isinstance(value, Decimal | int | float):
        yield path, value


def faults(world: World) -> Iterator[str]:
    """Each capital that is no city. One that an enemy holds is still its nation's capital."""
    cities = world.city_ids
    for faction, nation in world.factions.items():
        if nation.capital not in cities:
            yield f"the capital of {faction} must be a city's id, as in its `cities`, and “{nation.capital}” is none"
