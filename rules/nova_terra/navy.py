"""One nation's ships and marines, as the orders that name them find and change them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.wording.prose import listed
from rules.nova_terra.assets import Force, Ship, Unit, UnitId
from rules.nova_terra.forces import fleet_upkeep, force_upkeep, is_auxiliary
from rules.nova_terra.geography import Geography
from rules.nova_terra.house import NovaHouse
from rules.nova_terra.state import Nation, World


class UnitGroup(StrEnum):
    """A name for every free unit of a sort, such as all warships. No unit's id can look like these."""

    WARSHIPS = "*warships"
    AUXILIARIES = "*auxiliaries"
    SHIPS = "*ships"
    MARINES = "*marines"


_GROUPS = frozenset(UnitGroup)
_GONE = "Something that it names is no longer in service."


@dataclass(slots=True)
class Navy:
    """One nation's ships and marines, as an order finds them."""

    nation: Nation
    house: NovaHouse
    geography: Geography
    turn: int
    taken: set[UnitId] = field(default_factory=set)
    """Those that an earlier order has given a task."""
    changed: set[UnitId] = field(default_factory=set)
    """Those that have been put in, replaced or removed."""

    @classmethod
    def of(cls, world: World, faction: FactionId) -> "Navy":
        return cls(world.factions[faction], world.house, Geography.of(world), world.turn)

    def copy(self) -> "Navy":
        """A copy with no unit taken. It shares the units, so change them only with `put` and `remove`."""
        tables = {"ships": dict(self.nation.ships), "forces": dict(self.nation.forces)}
        return Navy(self.nation.model_copy(update=tables), self.house, self.geography, self.turn)

    def put(self, key: UnitId, unit: Ship | Force) -> None:
        self.changed.add(key)
        if isinstance(unit, Ship):
            self.nation.ships[key] = unit
        else:
            self.nation.forces[key] = unit

    def remove(self, key: UnitId) -> Force:
        force = self.force(key)
        self.changed.add(key)
        del self.nation.forces[key]
        return force

    def upkeep_of(self, keys: Collection[UnitId]) -> Decimal:
        """The upkeep of the marines among the units, plus the whole fleet's if any is a ship.

        Ships share the ports, so one's upkeep depends on the rest.
        """
        forces = self.nation.forces
        upkeep = sum((force_upkeep(forces[key], self.house) for key in keys if key in forces), Decimal(0))
        if any(key in self.nation.ships for key in keys):
            upkeep += fleet_upkeep(self.nation, self.house)
        return upkeep

    def unit(self, key: UnitId) -> Ship | Force:
        return self.ship(key) if key in self.nation.ships else self.force(key)

    def ship(self, key: UnitId) -> Ship:
        if key not in self.nation.ships:
            raise Refused(_GONE)
        return self.nation.ships[key]

    def force(self, key: UnitId) -> Force:
        if key not in self.nation.forces:
            raise Refused(_GONE)
        return self.nation.forces[key]

    def require_free(self, key: UnitId) -> None:
        if key in self.taken:
            raise Refused(f"{self.unit(key).name} already has orders this turn.")

    def members(self, group: UnitGroup) -> list[UnitId]:
        if group is UnitGroup.MARINES:
            return sorted(self.nation.forces)
        ships = sorted(self.nation.ships.items())
        if group is UnitGroup.SHIPS:
            return [key for key, _ in ships]
        wants_auxiliaries = group is UnitGroup.AUXILIARIES
        return [key for key, ship in ships if is_auxiliary(self.nation, ship, self.house) == wants_auxiliaries]

    def expand(self, chosen: Iterable[str], eligible: Collection[UnitId]) -> list[UnitId]:
        """The units that were named, and the eligible members of any groups."""
        keys: list[UnitId] = []
        for choice in chosen:
            if choice in _GROUPS:
                keys += [key for key in self.members(UnitGroup(choice)) if key in eligible]
            else:
                keys.append(choice)
        return list(dict.fromkeys(keys))

    def names(self, keys: Iterable[UnitId]) -> str:
        return names_of(self.unit(key) for key in keys)


def names_of(units: Iterable[Unit]) -> str:
    return listed((unit.name for unit in units), most=6)


def names_a_group(chosen: Iterable[str]) -> bool:
    return not _GROUPS.isdisjoint(chosen)
