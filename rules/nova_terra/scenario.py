"""Nova Terra's scenario file, and the world that is made from it."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from random import Random

from pydantic import Field

from rules.core.arithmetic import rounded
from rules.core.contract.scenario import Scenario, require_distinct
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.model import Frozen
from rules.core.state import SETUP_TURN
from rules.core.wording.names import NameParts
from rules.core.wording.words import slug
from rules.nova_terra.geography import city_berths, empty_shore, homelands
from rules.nova_terra.house import DOLLARS, NovaHouse, dollars
from rules.nova_terra.mechanics.reports import update_entry
from rules.nova_terra.names import CITY_NAMES, NATION_NAMES
from rules.nova_terra.starting_forces import build_capital, commission_fleet, enlist_marines, rearm_minor_nation
from rules.nova_terra.state import HIGHEST_STAT, City, Culture, Nation, Site, World
from rules.nova_terra.terms import Industry, Stat

UNPICKED_STAT = 50
_EXPORTS = ("biodiesel", "consumer goods", "soil", "steel")
_NPC_CITY_OUTPUT = 700


class CityPlan(Frozen):
    name: str = Field(min_length=1, max_length=40)
    output: Decimal
    export: str = ""
    industry: Industry | None = None


class NationPlan(Frozen):
    name: str = Field(min_length=1, max_length=40)
    motto: str = ""
    culture: Culture = Field(default_factory=dict)
    cities: list[CityPlan] = Field(default_factory=list)
    """The capital first. Left out, the nation gets equal cities with made-up names."""


class NovaScenario(Scenario):
    nations: list[NationPlan] = Field(default_factory=list)
    """Seats are filled from the top. Any beyond the list are made up, as are the minor nations."""
    sites: list[str] = Field(default_factory=list)
    nation_names: NameParts = NATION_NAMES
    city_names: NameParts = CITY_NAMES


def set_up(scenario: NovaScenario, seats: int, dice: Dice) -> World:
    house = scenario.house_rules(NovaHouse)
    random = dice.random("world")
    plans = scenario.nations[:seats]
    places = [*scenario.sites, *(city.name for plan in plans for city in plan.cities)]
    require_distinct([plan.name for plan in plans], "nations")
    require_distinct(places, "cities and sites")
    nation_names = scenario.nation_names.names(random, (plan.name for plan in plans))
    city_names = scenario.city_names.names(random, places)
    made_up = [
        NationPlan(name=next(nation_names), culture=_random_culture(random, 25, 75)) for _ in range(seats - len(plans))
    ]
    nations = [_seated_nation(plan, house, random, city_names) for plan in (*plans, *made_up)]
    nations += [
        _minor_nation(next(nation_names), house, random, city_names) for _ in range(seats * house.npcs_per_seat)
    ]
    world = World(house=house, factions={slug(nation.name): nation for nation in nations})
    _place_nations_and_sites(world, scenario.sites, random)
    for faction in world.factions:
        update_entry(world, faction, with_figures=True)
    return world


def _place_nations_and_sites(world: World, sites: Sequence[str], random: Random) -> None:
    nations = list(world.factions.values())
    for nation, home in zip(random.sample(nations, len(nations)), homelands(), strict=False):
        nation.home = home
        for city, at in zip(nation.cities.values(), city_berths(home), strict=False):
            city.at = at
    for name in sites:
        world.sites[slug(name)] = Site(name=name, at=empty_shore(world, random))


def _random_culture(random: Random, lowest: int, highest: int) -> Culture:
    return {stat: random.randint(lowest, highest) for stat in Stat}


def _equal_cities(total: Decimal, number: int, random: Random, names: Iterator[str]) -> list[CityPlan]:
    each = rounded(total / number)
    outputs = [total - each * (number - 1), *[each] * (number - 1)]
    return [CityPlan(name=next(names), output=output, export=random.choice(_EXPORTS)) for output in outputs]


def _require_legal_cities(nation: str, cities: Sequence[CityPlan], house: NovaHouse) -> None:
    if not house.fewest_cities <= len(cities) <= house.most_cities:
        raise Refused(f"{nation} needs {house.fewest_cities} to {house.most_cities} cities, not {len(cities)}.")
    if small := next((city for city in cities if city.output < house.smallest_city), None):
        raise Refused(f"{nation}'s city of {small.name} needs at least {dollars(house.smallest_city)} of output.")
    if (total := sum(city.output for city in cities)) != house.starting_output:
        raise Refused(f"{nation}'s cities add up to {dollars(total)}, not {dollars(house.starting_output)}.")
    if cities[0].industry and house.capital_has_large_harbour:
        raise Refused(f"{cities[0].name} is {nation}'s capital, whose port and yard count as its industry.")


def _seated_nation(plan: NationPlan, house: NovaHouse, random: Random, city_names: Iterator[str]) -> Nation:
    if plan.cities:
        _require_legal_cities(plan.name, plan.cities, house)
    plans = plan.cities or _equal_cities(house.starting_output, house.starting_cities, random, city_names)
    cities = [City(**city.model_dump()) for city in plans]
    luck = 1 + random.randint(-house.starting_spread, house.starting_spread) / house.starting_output
    for city in cities:
        city.output = max(rounded(city.output * luck, 2), Decimal(0))
    nation = _nation(plan.name, {stat: plan.culture.get(stat, UNPICKED_STAT) for stat in Stat}, cities, house)
    nation.motto = plan.motto
    nation.funds = {DOLLARS.id: house.starting_treasury}
    build_capital(nation, house, random)
    commission_fleet(nation, house.starting_ships, house, random)
    enlist_marines(nation, house.starting_marines, house)
    return nation


def _minor_nation(name: str, house: NovaHouse, random: Random, city_names: Iterator[str]) -> Nation:
    total = random.randint(*sorted((house.npc_least_output, house.npc_most_output)))
    plans = _equal_cities(Decimal(total), min(total // _NPC_CITY_OUTPUT + 1, 8), random, city_names)
    nation = _nation(
        name, _random_culture(random, 0, HIGHEST_STAT), [City(**city.model_dump()) for city in plans], house
    )
    nation.seat = False
    rearm_minor_nation(nation, house, random, SETUP_TURN)
    return nation


def _nation(name: str, culture: Culture, cities: Sequence[City], house: NovaHouse) -> Nation:
    output = sum((city.output for city in cities), Decimal(0))
    return Nation(
        name=name,
        culture=culture,
        cities={slug(city.name): city for city in cities},
        capital=slug(cities[0].name),
        tax=house.default_tax,
        opening_output=output,
        trade_base=output,
    )
