"""New Edo's scenario file, and the continent that is made from it."""

from collections.abc import Iterator
from decimal import Decimal
from random import Random

from pydantic import Field

from rules.core.contract.scenario import Scenario, require_distinct
from rules.core.dice import Dice
from rules.core.model import Frozen
from rules.core.wording.names import NameParts
from rules.core.wording.words import slug
from rules.new_edo.assets import SiteId
from rules.new_edo.geography import Continent, Region, ZoneId
from rules.new_edo.goods import CURRENCIES, goods_in
from rules.new_edo.house import EdoHouse
from rules.new_edo.mechanics.landing import unpack
from rules.new_edo.state import Colony, Site, World
from rules.new_edo.terms import ORES, Good, Terrain


class ColonyPlan(Frozen):
    name: str = Field(min_length=1, max_length=30)
    """Its home map takes the same name."""
    sponsor: str = Field(default="", max_length=300)


class EdoScenario(Scenario):
    colonies: list[ColonyPlan] = Field(default_factory=list)
    """Seats are filled from the top. Any beyond the list are made up."""
    colony_names: NameParts = NameParts(starts=["Colony"])
    map_names: NameParts = NameParts(starts=["Outback"])


def set_up(scenario: EdoScenario, seats: int, dice: Dice) -> World:
    house = scenario.house_rules(EdoHouse)
    plans = scenario.colonies[:seats]
    require_distinct([plan.name for plan in plans], "colonies")
    # Terrain is public, so it must not come from the generator that hides the sites.
    scenery = dice.random("terrain")
    geology = dice.random("sites")
    names = scenario.colony_names.names(scenery, (plan.name for plan in plans))
    plans += [ColonyPlan(name=next(names)) for _ in range(seats - len(plans))]
    wilds = scenario.map_names.names(scenery, (plan.name for plan in plans))
    regions = [
        region
        for plan in plans
        for region in (_region(plan.name, house, scenery, home=True), _region(next(wilds), house, scenery, home=False))
    ]
    continent = Continent(maps={slug(one.name): one for one in regions}, ring=[slug(one.name) for one in regions])
    world = World(house=house, factions={}, continent=continent, sites={})
    for region in continent.ring:
        for zone in continent.zones(region):
            for site in _sites(house, continent.terrain(zone), geology):
                _add_site(world, zone, site)
    for plan in plans:
        _land(world, plan, geology)
    return world


def _region(name: str, house: EdoHouse, random: Random, *, home: bool) -> Region:
    weights = [house.terrain[terrain].weight for terrain in Terrain]
    side = house.map_side
    rows = [random.choices(list(Terrain), weights, k=side) for _ in range(side)]
    if home:
        for row, terrain in enumerate((Terrain.JUNGLE, Terrain.SAVANNAH, Terrain.JUNGLE), side // 2 - 1):
            rows[row][side // 2] = terrain
    return Region(name=name, rows=[" ".join(terrain[:2] for terrain in row) for row in rows])


def _sites(house: EdoHouse, terrain: Terrain, random: Random) -> Iterator[Site]:
    row = house.terrain[terrain]
    for ore, chance in ((Good.MERCURY, row.mercury), (Good.MINERALS, row.minerals)):
        if random.uniform(0, 100) < chance:
            yield _site(ore, house, random)
            if random.uniform(0, 100) < chance * house.second_site_chance / 100:
                yield _site(ore, house, random)
        if random.uniform(0, 100) < house.deep_site_chance:
            yield _site(ore, house, random, deep=True)


def _site(ore: Good, house: EdoHouse, random: Random, *, deep: bool = False) -> Site:
    size = house.mineral_site_size if ore is Good.MINERALS else house.mercury_site_size
    rolled = sum(random.randint(1, 6) for _ in range(house.site_dice))
    return Site(ore=ore, left=rolled * size * (house.deep_site_factor if deep else 1), deep=deep)


def _add_site(world: World, zone: ZoneId, site: Site) -> None:
    """Add a site to a zone. Its id counts only its like, so that it gives away none of the others."""
    sites: dict[SiteId, Site] = world.sites.setdefault(zone, {})
    alike = sum((one.ore, one.deep) == (site.ore, site.deep) for one in sites.values())
    depth = "deep-" if site.deep else ""
    sites[f"{zone}-{depth}{slug(site.ore)}-{alike + 1}"] = site


def _land(world: World, plan: ColonyPlan, random: Random) -> None:
    """Found a colony, and make sure of a site of each ore beside its base."""
    house = world.house
    key = slug(plan.name)
    colony = Colony(
        name=plan.name,
        sponsor=plan.sponsor,
        base=world.continent.centre(key),
        colonists=house.starting_colonists,
        share_price=house.starting_price,
        funds={CURRENCIES[good].id: Decimal(amount) for good, amount in goods_in(house.starting_stock).items()},
    )
    world.factions[key] = colony
    unpack(colony, house.starting_assets, world)
    around = list(world.continent.neighbours(colony.base).values())
    for ore in ORES:
        if not any(one.ore is ore and not one.deep for zone in around for one in world.sites.get(zone, {}).values()):
            _add_site(world, random.choice(around), _site(ore, house, random))
