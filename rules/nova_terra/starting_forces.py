"""The harbour, ships and marines that a nation starts with, and that a minor nation keeps up."""

from collections.abc import Mapping
from decimal import Decimal
from random import Random

from rules.core.wording.words import slug
from rules.nova_terra.assets import Companies, Facility, Force, Harbour, PlaceId, Ship
from rules.nova_terra.design.figures import DesignId, ShipType
from rules.nova_terra.forces import new_ship, price_of_companies
from rules.nova_terra.guidelines import price_of
from rules.nova_terra.house import NovaHouse, share
from rules.nova_terra.names import next_force_name, ship_names
from rules.nova_terra.state import Nation
from rules.nova_terra.terms import Company, Industry, Readiness

LARGEST_FREE_FLEET = 300
"""However rich a moderator makes a nation, it is handed no more ships than this."""


def build_capital(nation: Nation, house: NovaHouse, random: Random) -> None:
    """Give the capital its harbour, and the next free city a Steelworks unless the nation has one."""
    harbour = Harbour(port=Facility(size=house.starting_port), yard=Facility(size=house.starting_yard))
    nation.harbours = {nation.capital: harbour}
    nation.cities[nation.capital].depth_m = house.least_depth_m + random.randint(1, house.depth_die)
    free = [city for key, city in nation.cities.items() if key != nation.capital and city.industry is None]
    large = [city for city in free if city.output >= house.industry_output]
    if free and not nation.working(Industry.STEELWORKS, house):
        (large or free)[0].industry = Industry.STEELWORKS


def commission_fleet(nation: Nation, ships: Mapping[DesignId, int], house: NovaHouse, random: Random) -> None:
    """Replace a nation's fleet with as many of these ships as the starting allowance buys.

    Auxiliaries wait in reserve.
    """
    nation.ships = {}
    left = house.starting_ships_worth
    for key, number in sorted(ships.items()):
        design = nation.designs.get(key) or house.stock_designs[key]
        for _ in range(min(number, LARGEST_FREE_FLEET - len(nation.ships))):
            left -= price_of(design.type, design.normal_t, house)
            if left < 0:
                return
            ship = _add_ship(nation, key, nation.capital, house, random)
            ship.overhauled = -(random.randint(1, house.starting_age_die) - 1) * house.turns_per_year
            ship.readiness = Readiness.RESERVE if design.type is ShipType.AUXILIARY else Readiness.ACTIVE


def enlist_marines(nation: Nation, companies: Companies, house: NovaHouse) -> None:
    """Replace a nation's marines with these, thinned evenly if they cost more than the starting allowance."""
    nation.forces = {}
    price = price_of_companies(companies, house)
    if price > house.starting_marines_worth:
        companies = {kind: int(size * house.starting_marines_worth / price) for kind, size in companies.items()}
    _add_force(nation, {kind: size for kind, size in companies.items() if size > 0}, nation.capital)


def rearm_minor_nation(nation: Nation, house: NovaHouse, random: Random, turn: int) -> None:
    """Bring a minor nation's forces back to their standing size and mend them, at no cost."""
    if not nation.cities:
        return
    base = nation.capital if nation.capital in nation.cities else min(nation.cities)
    nation.forces = {}
    for key, city in sorted(nation.cities.items()):
        _add_force(nation, {Company.LI: int(city.output / house.npc_output_per_company)}, key)
    left = share(house.npc_fleet_share, nation.output) - sum((ship.cost for ship in nation.ships.values()), Decimal(0))
    for key in house.npc_designs:
        design = house.stock_designs[key]
        price = price_of(design.type, design.normal_t, house)
        while 0 < price <= left and len(nation.ships) < LARGEST_FREE_FLEET:
            _add_ship(nation, key, base, house, random)
            left -= price
    for ship in nation.ships.values():
        ship.condition = 100
        ship.overhauled = turn
        ship.place = base


def _add_ship(nation: Nation, key: DesignId, place: PlaceId, house: NovaHouse, random: Random) -> Ship:
    design = nation.designs.get(key) or house.stock_designs[key]
    ship = new_ship(next(ship_names(nation, random)), key, design, place, house)
    nation.ships[slug(ship.name)] = ship
    return ship


def _add_force(nation: Nation, companies: Companies, place: PlaceId) -> None:
    if any(companies.values()):
        name = next_force_name(nation)
        nation.forces[slug(name)] = Force(name=name, place=place, companies=companies)
