"""The sums of a fleet and its marines: what they cost to keep, what they carry and how well they fight."""

import math
from decimal import Decimal

from rules.core.arithmetic import rounded
from rules.nova_terra.assets import Companies, Force, PlaceId, Ship
from rules.nova_terra.battle.profiles import Profile, fleet_wide, profile_of
from rules.nova_terra.design.figures import Design, DesignId, ShipType, Tech
from rules.nova_terra.guidelines import build_months, price_of
from rules.nova_terra.house import NovaHouse, share
from rules.nova_terra.state import EncyclopediaEntry, Nation
from rules.nova_terra.terms import Industry, Readiness, Task


def new_ship(name: str, key: DesignId, design: Design, place: PlaceId, house: NovaHouse) -> Ship:
    cost = price_of(design.type, design.normal_t, house)
    months = build_months(design.type, design.normal_t, house)
    return Ship(name=name, place=place, design=key, cost=cost, build_months=months)


def is_auxiliary(nation: Nation, ship: Ship, house: NovaHouse) -> bool:
    return nation.design_of(ship, house).type is ShipType.AUXILIARY


def ship_upkeep(ship: Ship, house: NovaHouse) -> Decimal:
    if ship.job and ship.job.task in (Task.CONSTRUCTION, Task.SCRAPPING):
        return Decimal(0)
    return share(house.ship_upkeep[Readiness.RESERVE if ship.job else ship.readiness], ship.cost)


def port_capacity(nation: Nation, house: NovaHouse) -> int:
    sizes = (harbour.port.size for harbour in nation.harbours.values())
    return sum(house.ports[size].supports_t for size in sizes if size is not None)


def tonnage_in_service(nation: Nation, house: NovaHouse) -> int:
    return sum(nation.design_of(ship, house).normal_t for ship in nation.ships.values() if ship.can_sail)


def port_surcharge(nation: Nation, house: NovaHouse) -> Decimal:
    """The extra upkeep of the tonnage that a nation's ports cannot support."""
    tonnage = tonnage_in_service(nation, house)
    if (excess := tonnage - port_capacity(nation, house)) <= 0:
        return Decimal(0)
    upkeep = sum((ship_upkeep(ship, house) for ship in nation.ships.values() if ship.can_sail), Decimal(0))
    return rounded(share(house.unsupported_surcharge, upkeep) * excess / tonnage, 6)


def fleet_upkeep(nation: Nation, house: NovaHouse) -> Decimal:
    return sum((ship_upkeep(ship, house) for ship in nation.ships.values()), port_surcharge(nation, house))


def force_upkeep(force: Force, house: NovaHouse) -> Decimal:
    return share(house.marine_upkeep[force.readiness], price_of_companies(force.companies, house))


def marine_upkeep(nation: Nation, house: NovaHouse) -> Decimal:
    return sum((force_upkeep(force, house) for force in nation.forces.values()), Decimal(0))


def military_upkeep(nation: Nation, house: NovaHouse) -> Decimal:
    return fleet_upkeep(nation, house) + marine_upkeep(nation, house)


def overhaul_due(ship: Ship, house: NovaHouse) -> int:
    """The turn in which a ship's next overhaul falls due."""
    return ship.overhauled + house.overhaul_years * house.turns_per_year


def overdue_penalty(ship: Ship, house: NovaHouse, turn: int) -> int:
    """The percent of her strength that a ship has lost for want of an overhaul."""
    years = max(turn - overhaul_due(ship, house), 0) // house.turns_per_year
    return min(years * house.overdue_penalty, house.overdue_penalty_cap)


def is_armed(design: Design) -> bool:
    return bool((design.guns_mm or design.torpedoes_mm) and (design.armament_t or design.ordnance_t))


def profile_in(nation: Nation | EncyclopediaEntry, design: Design, house: NovaHouse) -> Profile:
    """A design as it fights for a nation, with that nation's technology."""
    return profile_of(design, house.battle, fleet_wide(nation.technology))


def worth_in_battle(nation: Nation, ship: Ship, house: NovaHouse) -> Decimal:
    """What a ship counts for in battle when she is fresh and mobilized."""
    design = nation.design_of(ship, house)
    if house.ship_by_ship and not is_armed(design):
        return Decimal(0)
    return share(house.auxiliary_strength, ship.cost) if design.type is ShipType.AUXILIARY else ship.cost


def effort_of(nation: Nation, ship: Ship, house: NovaHouse, turn: int) -> Decimal:
    """The share of a ship's worth in battle that her readiness, last overhaul and air cover leave her.

    1 is all of it.
    """
    if not ship.can_sail:
        return Decimal(0)
    readiness = Readiness.ACTIVE if ship.green_in_turn == turn else ship.readiness
    effort = share(100 - overdue_penalty(ship, house, turn), house.fighting_strength[readiness] / 100)
    return share(100 + _air_cover(nation, house), effort)


def ship_strength(nation: Nation, ship: Ship, house: NovaHouse, turn: int) -> Decimal:
    return share(ship.condition, worth_in_battle(nation, ship, house)) * effort_of(nation, ship, house, turn)


def _air_cover(nation: Nation, house: NovaHouse) -> int:
    """The percent that a nation's Aircraft Works add to its ships' strength."""
    if nation.research.get(Tech.AIRCRAFT) != 0:
        return 0
    works = len(nation.working(Industry.AIRCRAFT_WORKS, house))
    return min(works * house.aircraft_bonus, house.aircraft_bonus_cap)


def price_of_companies(companies: Companies, house: NovaHouse) -> Decimal:
    return sum((house.companies[kind].price * size for kind, size in companies.items()), Decimal(0))


def weight_of(companies: Companies, house: NovaHouse) -> int:
    return sum(house.companies[kind].weight_t * size for kind, size in companies.items())


def attack_of(force: Force, house: NovaHouse, turn: int) -> Decimal:
    factors = sum(house.companies[kind].attack * size for kind, size in force.companies.items())
    attack = share(house.fighting_strength[force.readiness], Decimal(factors))
    return share(house.green_attack, attack) if force.green_in_turn == turn else attack


def defence_of(force: Force, house: NovaHouse) -> int:
    factors = sum(house.companies[kind].defence * size for kind, size in force.companies.items())
    return 0 if force.readiness is Readiness.RESERVE else factors


def garrison_needed(output: Decimal, house: NovaHouse) -> int:
    """The companies that it takes to hold an occupied city of that output."""
    return math.ceil(output / house.output_per_garrison)


def garrison_at(nation: Nation, place: PlaceId) -> int:
    """The companies that a nation has under arms at a place."""
    present = (force for force in nation.forces.values() if force.place == place)
    return sum(force.size for force in present if force.readiness is not Readiness.RESERVE)


def militia_of(output: Decimal, chauvinism: int, house: NovaHouse) -> int:
    """The companies that a free city turns out against a landing."""
    return int(share(100 + house.militia_zeal * (chauvinism - 50), output / house.output_per_militia))


def refuge(nation: Nation, other_than: PlaceId) -> PlaceId | None:
    """Where a nation's beaten ships and marines go: the largest harbour, or else the capital or any city."""
    places = sorted({*nation.harbours, *nation.cities} - {other_than})

    def appeal(place: PlaceId) -> tuple[int, bool]:
        return nation.harbours[place].size if place in nation.harbours else -1, place == nation.capital

    return max(places, key=appeal, default=None)
