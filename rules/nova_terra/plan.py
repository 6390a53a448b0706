"""A nation as its earlier orders this turn leave it, so that later ones can build on them."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from typing import ClassVar

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Projection, Quote
from rules.core.wording.prose import listed
from rules.nova_terra.assets import Force, PlaceId, Ship, Unit, UnitId
from rules.nova_terra.design.figures import DesignId
from rules.nova_terra.dockyard import YardQueue
from rules.nova_terra.forces import fleet_upkeep, force_upkeep, is_auxiliary
from rules.nova_terra.geography import Atlas
from rules.nova_terra.house import DOLLARS, NovaHouse
from rules.nova_terra.state import Nation, World
from rules.nova_terra.view import NovaDraft, NovaView


class Group(StrEnum):
    """Stands for every unit of a sort that is free. No unit's id can look like these."""

    WARSHIPS = "*warships"
    AUXILIARIES = "*auxiliaries"
    SHIPS = "*ships"
    MARINES = "*marines"


_GROUPS = frozenset(Group)
_GONE = "Something that it names is no longer in service."


@dataclass(slots=True)
class Navy:
    """One nation's ships and marines, as an order finds them."""

    nation: Nation
    house: NovaHouse
    atlas: Atlas
    turn: int
    taken: set[UnitId] = field(default_factory=set)
    """Those that an earlier order has given a task."""
    changed: set[UnitId] = field(default_factory=set)
    """Those that have been put in, replaced or removed."""

    @classmethod
    def of(cls, world: World, faction: FactionId) -> "Navy":
        return cls(world.factions[faction], world.house, Atlas.of(world), world.turn)

    def copy(self) -> "Navy":
        """With no unit taken. It shares the units themselves, so change them only with `put` and `remove`."""
        tables = {"ships": dict(self.nation.ships), "forces": dict(self.nation.forces)}
        return Navy(self.nation.model_copy(update=tables), self.house, self.atlas, self.turn)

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
        """That of the marines among them, and if any is a ship, of the whole fleet, since ships share the ports."""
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

    def members(self, group: Group) -> list[UnitId]:
        if group is Group.MARINES:
            return sorted(self.nation.forces)
        wanted = {Group.WARSHIPS: [False], Group.AUXILIARIES: [True], Group.SHIPS: [False, True]}[group]
        ships = sorted(self.nation.ships.items())
        return [key for key, ship in ships if is_auxiliary(self.nation, ship, self.house) in wanted]

    def expand(self, chosen: Iterable[str], eligible: Collection[UnitId]) -> list[UnitId]:
        """The units that were named, and the eligible members of any groups."""
        keys: list[UnitId] = []
        for choice in chosen:
            if choice in _GROUPS:
                keys += [key for key in self.members(Group(choice)) if key in eligible]
            else:
                keys.append(choice)
        return list(dict.fromkeys(keys))

    def names(self, keys: Iterable[UnitId]) -> str:
        return names_of(self.unit(key) for key in keys)


def names_of(units: Iterable[Unit]) -> str:
    return listed((unit.name for unit in units), most=6)


def names_a_group(chosen: Iterable[str]) -> bool:
    return not _GROUPS.isdisjoint(chosen)


class Plan(Projection[NovaView]):
    """Each kind of order that later ones depend on writes itself in here, in `Planned.add_to`."""

    def __init__(self, view: NovaView) -> None:
        super().__init__(view)
        filed = {"designs": dict(view.nation.designs), "sketches": dict(view.nation.sketches)}
        self.navy = Navy(view.nation.model_copy(update=filed), view.house, view.atlas, view.turn)
        self.tasks: list[tuple[Assignment, list[UnitId]]] = []
        self.designs_in_use: set[DesignId] = set()
        self.ships_laid_down = 0
        self.new_ships: set[UnitId] = set()
        """Those that were given names."""
        self.new_cities: dict[PlaceId, str] = {}
        self.projects: Counter[PlaceId | None] = Counter()
        """The cities, ports and yards that are begun at each place."""
        self.large_harbours: set[PlaceId | None] = set()
        self.refit_bills = Decimal(0)
        self._queues: dict[PlaceId, YardQueue] = {}

    def take(self, order: Order, quote: Quote) -> None:
        if isinstance(order, Planned):
            order.add_to(self, quote)

    def queue(self, place: PlaceId) -> YardQueue:
        if place not in self._queues:
            self._queues[place] = YardQueue(self.view.nation, place, self.view.house, self.view.turn)
        return self._queues[place]

    def reassign(self, navy: Navy) -> list[tuple["Assignment", list[UnitId]]]:
        """Give the tasks out again in a navy that a muster has changed, or refuse if one can no longer be done."""
        tasks = []
        for order, before in self.tasks:
            stands = not order.picks_units and navy.changed.isdisjoint(before) and navy.taken.isdisjoint(before)
            units = before if stands else order.units(navy)
            navy.taken.update(units)
            tasks.append((order, units))
        return tasks


class Planned(Order):
    """An order that later ones on the sheet depend on."""

    def add_to(self, plan: Plan, quote: Quote) -> None:
        raise NotImplementedError


class Muster(Planned):
    """Changes the order of battle as the turn starts, before upkeep is paid."""

    deed: ClassVar[tuple[str, str]]
    """Its verb as a receipt has it, and as a report does."""

    def apply(self, navy: Navy) -> str:
        """Make the change and give the words that follow its verb, or refuse before changing anything."""
        raise NotImplementedError

    def price(self, house: NovaHouse) -> Decimal:
        return Decimal(0)

    def check(self, draft: NovaDraft) -> Quote:
        plan = draft.projected(Plan)
        navy = plan.navy.copy()
        meaning = f"{self.deed[0]} {self.apply(navy)}"
        try:
            plan.reassign(navy)
        except Refused as refusal:
            raise Refused(f"That would undo one of your earlier orders. {refusal}") from None
        cost = self.price(navy.house) + navy.upkeep_of(navy.changed) - plan.navy.upkeep_of(navy.changed)
        return Quote(meaning, {DOLLARS: cost} if cost else {})

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.navy = plan.navy.copy()
        self.apply(plan.navy)
        plan.tasks = plan.reassign(plan.navy)


class Assignment(Planned):
    """Gives ships or marines their one task for the turn."""

    @property
    def picks_units(self) -> bool:
        """Whether it takes units that it does not name, so that any muster may change which."""
        return False

    def units(self, navy: Navy) -> list[UnitId]:
        """Those that it takes, or `Refused` if they cannot do it."""
        raise NotImplementedError

    def add_to(self, plan: Plan, quote: Quote) -> None:
        if units := self.units(plan.navy):
            plan.navy.taken.update(units)
            plan.tasks.append((self, units))


def posted(draft: NovaDraft) -> Navy:
    """The navy after the orders so far. It is shared, so a check must not change it."""
    return draft.projected(Plan).navy


def mustered(draft: NovaDraft, *, copy: bool = False) -> Navy:
    """The same with no unit taken. With `copy`, a muster can be tried on it."""
    navy = posted(draft)
    return navy.copy() if copy else replace(navy, taken=set())
