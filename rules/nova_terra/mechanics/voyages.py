"""War orders: sailing ships, ferrying marines and mounting invasions. Nobody else sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.forms import NO_VERB
from rules.core.turns.events import only
from rules.nova_terra.assets import PlaceId, UnitId
from rules.nova_terra.blanks import PLACE, ForceList, ForeignCity, ShipList, any_place
from rules.nova_terra.design.figures import tons
from rules.nova_terra.forces import garrison_needed, is_auxiliary, weight_of
from rules.nova_terra.guidelines import spare_t
from rules.nova_terra.mechanics.hostility import DeclareWar
from rules.nova_terra.navy import Navy, UnitGroup, names_a_group
from rules.nova_terra.plan import Assignment, Plan
from rules.nova_terra.state import NovaTurn
from rules.nova_terra.terms import Readiness
from rules.nova_terra.view import NovaDraft

SECTION = "War orders"


@dataclass(frozen=True, slots=True)
class Convoy:
    """Marines at sea. They go ashore after the naval battles, if their ships are still there."""

    faction: FactionId
    place: PlaceId
    invading: bool
    forces: Sequence[UnitId]
    berths: dict[UnitId, int]
    """The tonnes of troop space that each ship gives to them."""


def _ships_under_way(navy: Navy, chosen: Sequence[str]) -> list[UnitId]:
    ships = navy.nation.ships
    candidates = ships if names_a_group(chosen) else {}
    keys = navy.expand(chosen, {key for key, ship in candidates.items() if ship.can_sail and key not in navy.taken})
    for key in keys:
        navy.require_free(key)
        name = navy.unit(key).name
        if job := ships[key].job:
            raise Refused(f"{name} is in the yard for {job.task}.")
        if not ships[key].can_sail:
            raise Refused(f"{name} is in reserve: `activate {name}` first.")
    return keys


class Voyage(Assignment):
    """An order that sends ships to a place."""

    @property
    def destination(self) -> PlaceId:
        raise NotImplementedError


class Sail(Voyage):
    """Send ships to any place, where they stay. They fight any enemy ships that they meet there."""

    kind = "sail"
    form = "sail {ships} to {place}"
    verbs = ("send", "move", "station", "attack", "blockade", "patrol", "go", "deploy", "dispatch", NO_VERB)
    extra_words = "off"
    example = "sail all warships to Lantern Bay"

    ships: ShipList
    place: Annotated[PlaceId, PLACE]

    @property
    def destination(self) -> PlaceId:
        return self.place

    @property
    def picks_units(self) -> bool:
        return names_a_group(self.ships)

    def units(self, navy: Navy) -> list[UnitId]:
        if not (keys := _ships_under_way(navy, self.ships)):
            raise Refused("None of those is free to sail. Ships in reserve or in the yard cannot.")
        return keys

    def check(self, draft: NovaDraft) -> Quote:
        navy = draft.projected(Plan).navy
        return Quote(f"Sail {navy.names(self.units(navy))} to {navy.geography.name(self.place)}.")


class TroopMovement(Voyage):
    """A voyage that carries marines."""

    forces: ForceList
    aboard: ShipList = ()

    @property
    def picks_units(self) -> bool:
        return not self.aboard or names_a_group((*self.forces, *self.aboard))

    def embarked(self, navy: Navy) -> list[UnitId]:
        """The forces that go. Refuses one that cannot."""
        forces = navy.nation.forces
        fit = [
            key
            for key, force in forces.items()
            if force.readiness is not Readiness.RESERVE and key not in navy.taken and force.place != self.destination
        ]
        if not (keys := navy.expand(self.forces, fit)):
            raise Refused("None of those marines is free to go.")
        for key in keys:
            navy.require_free(key)
            if key not in fit:
                name = navy.unit(key).name
                there = forces[key].place == self.destination
                raise Refused(
                    f"{name} is there already." if there else f"{name} is in reserve: `activate {name}` first."
                )
        return keys

    def space_needed(self, navy: Navy) -> int:
        house = navy.house
        geography = navy.geography
        needed = 0
        for force in (navy.nation.forces[key] for key in self.embarked(navy)):
            short = (
                force.place in geography and geography.distance(force.place, self.destination) <= house.short_voyage_nm
            )
            needed += weight_of(force.companies, house) * (
                house.short_voyage_weight if short else house.long_voyage_weight
            )
        return needed

    def berths(self, navy: Navy) -> dict[UnitId, int]:
        """The tonnes of troop space that each ship gives.

        The roomiest ships are filled first. Unless ships are named, only as many go as are needed.
        """
        nation = navy.nation
        house = navy.house
        free = _ships_under_way(navy, self.aboard or [UnitGroup.SHIPS])
        room = {key: spare_t(nation.design_of(nation.ships[key], house), house) for key in free}
        needed = self.space_needed(navy)
        left = needed
        if needed > sum(room.values()):
            idle = any(is_auxiliary(nation, one, house) and not one.can_sail for one in nation.ships.values())
            remedy = "`detach` a smaller force"
            if idle:
                remedy = f"`activate all auxiliaries`, or {remedy}"
            raise Refused(
                f"That voyage needs {tons(needed)} of spare weight, and the ships have {tons(sum(room.values()))}. "
                f"Try {remedy}."
            )
        berths = {}
        for key in sorted(free, key=lambda key: (-room[key], key)):
            if left or self.aboard:
                berths[key] = min(room[key], left)
                left -= berths[key]
        return berths

    def units(self, navy: Navy) -> list[UnitId]:
        return [*self.embarked(navy), *self.berths(navy)]

    def passage(self, navy: Navy) -> str:
        return f"{navy.names(self.embarked(navy))}, aboard {navy.names(self.berths(navy))}"


def _friendly_places(draft: NovaDraft) -> dict[PlaceId, str]:
    view = draft.view
    allies = [view.foreign[other] for other, relation in view.relations.items() if relation.allied]
    cities = {**view.nation.cities, **view.nation.held}
    allied = {key: city.name for entry in allies for key, city in entry.cities.items()}
    return {key: place.name for key, place in (*cities.items(), *view.sites.items())} | allied


class Ferry(TroopMovement):
    """Carry marines to a city of yours or an ally's, to one that you occupy, or to a site."""

    kind = "ferry"
    form = "ferry {forces} to {place} [aboard {aboard}]"
    verbs = ("move", "send", "ship", "deploy", "reinforce", "garrison", NO_VERB)
    extra_words = "using"
    example = "ferry 1st Marines to Lantern Bay"

    place: Annotated[PlaceId, FilteredName("friendly place", _friendly_places, also_reads=any_place)]

    @property
    def destination(self) -> PlaceId:
        return self.place

    def check(self, draft: NovaDraft) -> Quote:
        navy = draft.projected(Plan).navy
        return Quote(f"Ferry {self.passage(navy)}, to {navy.geography.name(self.place)}.")


class Invade(TroopMovement):
    """Land marines at an enemy's city to take it. Send warships there too: the landing fails if you lose at sea."""

    kind = "invade"
    form = "invade {city} with {forces} [aboard {aboard}]"
    verbs = ("assault", "attack", "land", "capture", "liberate", "occupy")
    extra_words = "using"
    example = "invade Keelhaul with 1st Marines"
    one_per = ("city",)

    city: ForeignCity

    @property
    def destination(self) -> PlaceId:
        return self.city

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        navy = draft.projected(Plan).navy
        holder = view.geography.holder(self.city)
        city = view.geography[self.city]
        assert holder is not None
        if not view.relation(holder).war and all(order.nation != holder for order in draft.earlier(DeclareWar)):
            raise Refused(f"You are not at war with its holder: `declare war on {view.others[holder]}` first.")
        meaning = f"Invade {city.name} with {self.passage(navy)}."
        entry = view.foreign[holder].cities.get(self.city)
        size = sum(navy.nation.forces[key].size for key in self.embarked(navy))
        needed = garrison_needed(entry.output, view.house) if entry else 0
        thin = f"Holding it takes about {needed} companies, and this is {size}, so it may rise against you."
        return Quote(meaning, warning=thin if size < needed else "")


def set_sail(turn: NovaTurn) -> list[Convoy]:
    """Move the ships, and return the convoys.

    A nation's assignments are gone through in the order in which they were checked.
    """
    navies: dict[FactionId, Navy] = {}
    convoys = []
    for given in turn.orders(Assignment):
        navy = navies.setdefault(given.faction, Navy.of(turn.state, given.faction))
        order = given.order
        try:
            if isinstance(order, Voyage) and order.destination not in navy.geography:
                raise Refused("That place is no more.")
            units = order.units(navy)
        except Refused as refusal:
            if isinstance(order, Voyage):
                turn.refuse(given, str(refusal))
            continue
        if isinstance(order, TroopMovement):
            invading = isinstance(order, Invade)
            convoys.append(Convoy(given.faction, order.destination, invading, order.embarked(navy), order.berths(navy)))
        navy.taken.update(units)
        if isinstance(order, Voyage):
            ships = [key for key in units if key in navy.nation.ships]
            for key in ships:
                navy.nation.ships[key].place = order.destination
            text = f"{navy.names(ships)} sailed for {navy.geography.name(order.destination)}."
            turn.tell(only(given.faction), "sailed", SECTION, text)
    return convoys
