"""How ships, cargo and sightings are put into words."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from rules.core.model import FactionId
from rules.core.wording.prose import count, listed, number, pluralise
from rules.star_powers.charts import Sighting
from rules.star_powers.state import CargoLot, ShipId
from rules.star_powers.terms import Cargo, UnitKind

Thing = TypeVar("Thing", Cargo, UnitKind)

_NOUNS = {"mission": "trade mission", "luxury": "luxury lot"}


def noun(thing: Cargo | UnitKind) -> str:
    return _NOUNS.get(thing, thing.value)


def plural(thing: Cargo | UnitKind) -> str:
    return pluralise(noun(thing))


def amounts_in_words(amounts: Mapping[Thing, int]) -> str:
    """Amounts of cargo or units in words: `2 armies and 1 trade mission`."""
    return listed(count(amount, noun(thing)) for thing, amount in sorted(amounts.items()) if amount)


def lot_name(lot: CargoLot) -> str:
    if lot.cargo is None:
        return "everything"
    return count(lot.amount, noun(lot.cargo)) if lot.amount else plural(lot.cargo)


def ship_name(key: ShipId) -> str:
    return key.replace("-", " ").title()


def in_fleet_order(keys: Iterable[ShipId]) -> list[ShipId]:
    """Ships sorted by kind and number: `Scout 2` before `Scout 10`."""
    return sorted(keys, key=lambda key: (key.rpartition("-")[0], len(key), key))


def ship_names(keys: Iterable[ShipId]) -> str:
    return listed(map(ship_name, in_fleet_order(keys)), most=8)


def age(sighting: Sighting, open_turn: int) -> str:
    """How long ago a sighting was made, in words. One that was made as the last turn ended is `now`."""
    turns = open_turn - 1 - sighting.turn
    return f"{count(turns, 'turn')} ago" if turns > 0 else "now"


def describe(sighting: Sighting, viewer: FactionId, names: Mapping[FactionId, str]) -> str:
    """A sighting in words: `a fecund world of 1,500, held by Velari; Velari has 3 armies there`."""

    def who(faction: FactionId) -> str:
        return "you" if faction == viewer else names.get(faction, "an unknown power")

    kind = f"poisoned {sighting.kind} world" if sighting.poisoned else f"{sighting.kind} world"
    holder = f"held by {who(sighting.ruler)}" if sighting.ruler else "held by nobody"
    parts = [f"a {kind} of {number(sighting.population)}, {holder}" if sighting.people else f"an empty {kind}"]
    parts += [
        f"{who(key)} has {amounts_in_words(units)} there"
        for key, units in sorted(sighting.forces.items())
        if key != viewer
    ]
    if sighting.post:
        parts.append(f"its trading post belongs to {who(sighting.post)}")
    return "; ".join(parts)
