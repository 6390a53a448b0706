"""What a colony gathers and eats in a turn. Forecasts and the turn itself both use these sums, so they agree."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import ceil

from rules.new_edo.assets import AssetId, Structure
from rules.new_edo.geography import ZoneId
from rules.new_edo.house import EdoHouse
from rules.new_edo.state import Colony, Setting, ground
from rules.new_edo.supply import Supply, allot, networks
from rules.new_edo.terms import RAW_GOODS, Building, Good

Harvested = Mapping[ZoneId, int]


def biomass_left(setting: Setting, harvested: Harvested, zone: ZoneId) -> int:
    return max(ground(setting, zone).biomass - harvested.get(zone, 0), 0)


def harvest_claims(
    colony: Colony, working: Collection[AssetId], setting: Setting, harvested: Harvested
) -> Counter[ZoneId]:
    """What a colony's Biomass Plants would take from each zone if no rival took any."""
    claims: Counter[ZoneId] = Counter()
    grid = networks(colony, setting.house)

    def crop(zone: ZoneId) -> int:
        return min(ground(setting, zone).harvest, biomass_left(setting, harvested, zone) - claims[zone])

    for key, plant in colony.having(Building.BIOMASS_PLANT).items():
        reach = sorted(grid.around(plant.zone).difference(colony.this_turn.contested))
        if key in working and reach and not colony.this_turn.work_halted:
            chosen = plant.harvesting if plant.harvesting in reach else None
            zone = chosen if chosen and crop(chosen) else max(reach, key=crop)
            claims[zone] += crop(zone)
    return +claims


def working_mines(colony: Colony, working: Collection[AssetId]) -> list[tuple[Structure, str]]:
    """The mines that yield this turn, each with its site."""
    log = colony.this_turn
    return [
        (one, one.site)
        for key, one in colony.structures.items()
        if one.site and one.site in colony.finds and key in working
        if one.zone not in log.contested and not log.work_halted
    ]


def mine_yield(mine: Structure, left: int, house: EdoHouse) -> int:
    row = house.structures[mine.kind]
    return min(row.mines, left) if left else row.trickle


def food_bill(colony: Colony, supply: Supply, house: EdoHouse) -> int:
    """The biomass that a colony needs a turn, less what its Farms grow."""
    rows = [house.structures[home.kind] for home in supply.homes.values()]
    eaten = sum(row.food for row in rows)
    if supply.domes_closed:
        eaten += min(colony.colonists, sum(row.beds for row in rows)) * house.resident_food
    return max(eaten - supply.count(Building.FARM) * house.farm_food, 0)


@dataclass(frozen=True, slots=True)
class Meal:
    """How a colony's food bill is met in one turn."""

    eaten: int
    unpaid: int
    deaths: int
    mothballed: list[AssetId]
    """Empty domes that are shut for the turn to save food."""


def meal(colony: Colony, supply: Supply, house: EdoHouse, biomass: int) -> Meal:
    """Meet the food bill from the biomass in stock: shut empty domes if need be, and then starve."""
    bill = food_bill(colony, supply, house)
    mothballed = []
    room = sum(house.structures[home.kind].beds for home in supply.homes.values())
    # Domes that have no power go first, and then the newest.
    for key in sorted(supply.homes, key=lambda key: (key in supply.working, -supply.homes[key].since)):
        row = house.structures[supply.homes[key].kind]
        if bill > biomass and row.food and room - row.beds >= colony.colonists:
            bill = max(bill - row.food, 0)
            room -= row.beds
            mothballed.append(key)
    unpaid = max(bill - biomass, 0)
    return Meal(bill - unpaid, unpaid, min(ceil(unpaid / house.famine_step), colony.colonists), mothballed)


def orbitals_fed(colony: Colony, working: Collection[AssetId], house: EdoHouse, biomass: int) -> dict[AssetId, bool]:
    """Whether the biomass in stock reaches each working orbital, the first served first."""
    orbitals = [key for key, one in colony.structures.items() if key in working and house.structures[one.kind].orbital]
    return {key: place * house.orbital_food <= biomass for place, key in enumerate(orbitals, 1)}


@dataclass(frozen=True, slots=True)
class Provisions:
    """A colony's power, harvest and food for the coming turn."""

    supply: Supply
    gathered: Counter[Good]
    meal: Meal
    orbitals: dict[AssetId, bool]
    stock: dict[Good, int]
    """What there will be to spend, once the harvest is in and everyone has eaten."""


def provisions(colony: Colony, setting: Setting, harvested: Harvested) -> Provisions:
    house = setting.house
    supply = allot(colony, house)
    gathered = Counter({Good.BIOMASS: harvest_claims(colony, supply.working, setting, harvested).total()})
    for mine, site in working_mines(colony, supply.working):
        gathered[colony.finds[site].ore] += mine_yield(mine, colony.finds[site].left or 0, house)
    stock = {good: colony.stock(good) + gathered[good] for good in Good}
    food = meal(colony, supply, house, stock[Good.BIOMASS])
    orbitals = orbitals_fed(colony, supply.working, house, stock[Good.BIOMASS] - food.eaten)
    stock[Good.BIOMASS] -= food.eaten + sum(orbitals.values()) * house.orbital_food
    always = (*RAW_GOODS, Good.CREDITS)
    return Provisions(supply, gathered, food, orbitals, {good: n for good, n in stock.items() if n or good in always})
