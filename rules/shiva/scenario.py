"""Dance of Shiva's scenario file, and the world that is made from it."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import cycle, islice

from pydantic import Field, ValidationError

from rules.core.contract.scenario import Scenario, require_distinct
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.model import Count, Frozen, Positive, explain
from rules.core.wording.names import NameParts
from rules.core.wording.words import slug
from rules.shiva.house import EP, ShivaHouse
from rules.shiva.mechanics.economic_centres import recount
from rules.shiva.mechanics.income import open_markets, publish_stats
from rules.shiva.state import Land, Nation, Town, Troops, World
from rules.shiva.terms import Centre, Origin, Region, Stat


class NationPlan(Frozen):
    """One nation as a scenario file gives it. What is left out comes from the house rules."""

    name: str = Field(min_length=1, max_length=40)
    motto: str = ""
    home: Region
    faith: str = "Old Faith"
    cities: list[str] = Field(default_factory=list)
    """The capital first."""
    population: Positive | None = None
    stats: dict[Stat, int] = Field(default_factory=dict)
    divisions: Count | None = None
    squadrons: Count | None = None
    voyages: list[Region] = Field(default_factory=list)
    overland_routes: list[Region] = Field(default_factory=list)


class ShivaScenario(Scenario):
    nations: list[NationPlan] = Field(default_factory=list)
    """Seats are filled from the top. Any beyond the list are made up."""
    lands: dict[Region, list[str]] = Field(default_factory=dict)
    nation_names: NameParts = NameParts()
    place_names: NameParts = NameParts(starts=["Port"])


def set_up(scenario: ShivaScenario, seats: int, dice: Dice) -> World:
    """Make the world before the start: the scenario's nations and lands, and made-up ones for the rest."""
    house = scenario.house_rules(ShivaHouse)
    random = dice.random("world")
    plans = scenario.nations[:seats]
    named_lands = {region: scenario.lands.get(region, [])[: house.lands_per_region] for region in Region}
    named = [
        *(city for plan in plans for city in plan.cities),
        *(one for lands in named_lands.values() for one in lands),
    ]
    require_distinct([plan.name for plan in plans], "nations")
    require_distinct(named, "cities and lands")
    nation_names = scenario.nation_names.names(random, (plan.name for plan in plans))
    place_names = scenario.place_names.names(random, named)
    plans += [NationPlan(name=next(nation_names), home=home) for home in islice(cycle(Region), seats - len(plans))]
    lands = []
    for region, names in named_lands.items():
        made_up = islice(place_names, house.lands_per_region - len(names))
        lands += [Land(name=name, region=region) for name in (*names, *made_up)]
    try:
        world = World(
            house=house,
            factions={slug(plan.name): _nation(plan, house, place_names) for plan in plans},
            lands={slug(land.name): land for land in lands},
        )
    except ValidationError as error:
        raise Refused(f"The scenario has a problem. {explain(error)}") from None
    for nation in world.factions.values():
        recount(nation, house)
    middling = house.least_output + house.output_per_pip * (house.output_die + 1) // 2
    open_markets(world, dict.fromkeys(Region, middling))
    publish_stats(world)
    return world


def _nation(plan: NationPlan, house: ShivaHouse, place_names: Iterator[str]) -> Nation:
    names = plan.cities or list(islice(place_names, house.starting_cities))
    cities = {slug(name): Town(name=name, region=plan.home) for name in names}
    capital = slug(names[0])
    cities[capital].centres[Centre.TRADE] = Origin.BUILT
    return Nation(
        name=plan.name,
        motto=plan.motto,
        home=plan.home,
        faith=plan.faith,
        funds={EP.id: Decimal(house.starting_bank)},
        population=plan.population or house.starting_population,
        stats=house.starting_stats | plan.stats,
        capital=capital,
        cities=cities,
        army=Troops(standing=house.starting_divisions if plan.divisions is None else plan.divisions),
        squadrons=house.starting_squadrons if plan.squadrons is None else plan.squadrons,
        voyages=plan.voyages,
        overland_routes=plan.overland_routes,
    )
