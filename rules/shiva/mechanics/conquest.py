"""What changes hands with a place, and the fall of a nation."""

from rules.core.dice.checks import at_most
from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone, only
from rules.core.wording.prose import count
from rules.shiva.house import EP
from rules.shiva.state import CityOrLand, Colony, Nation, ShivaTurn, Town, Troops, World
from rules.shiva.terms import Centre, Origin, Region

SECTION = "Battles"


def capture(turn: ShivaTurn, captor: FactionId, place: CityOrLand) -> None:
    """Give a place to its captor, with the trading posts that its enemies have there."""
    world = turn.state
    if place.is_city and place.owner:
        _take_city(turn, captor, place.owner, place)
    else:
        _take_land(turn, captor, place.owner, place)
    for other in turn.factions:
        if place.id in world.factions[other].posts and world.war_between(captor, other):
            _take_town(turn, captor, other, place, world.factions[other].posts.pop(place.id))


def _take_land(turn: ShivaTurn, captor: FactionId, loser: FactionId | None, place: CityOrLand) -> None:
    world = turn.state
    nation = world.factions[captor]
    world.lands[place.id].owner = captor
    colony = world.factions[loser].colonies.pop(place.id, None) if loser else None
    if loser and colony:
        nation.colonies[place.id] = colony
        colony.governed = False
        news = f"With {colony.name} go its {colony.wealth} wealth and {count(colony.resources, 'resource')}."
        turn.tell(only(captor, loser), "colony-captured", "Colonies", news, weight=Weight.NOTABLE)
    elif nearby := _colony_in(world, nation, place.region):
        nearby.resources += world.house.conquest_resources
        added = count(world.house.conquest_resources, "resource")
        news = f"The conquest of {place.name} adds {added} to {nearby.name}, which now has {nearby.resources}."
        turn.tell(only(captor), "colony-enlarged", "Colonies", news)


def _colony_in(world: World, nation: Nation, region: Region) -> Colony | None:
    return next((colony for key, colony in nation.colonies.items() if world.lands[key].region is region), None)


def _take_city(turn: ShivaTurn, captor: FactionId, loser: FactionId, place: CityOrLand) -> None:
    world = turn.state
    nation = world.factions[captor]
    beaten = world.factions[loser]
    nation.cities[place.id] = nation.posts.pop(place.id, Town(name=place.name, region=place.region))
    _take_town(turn, captor, loser, place, beaten.cities.pop(place.id))
    beaten.economic_centres = [city for city in beaten.economic_centres if city != place.id]
    beaten.cities_lost += 1
    if beaten.cities_lost % world.house.cities_per_population == 0 and beaten.population > 1:
        beaten.population -= 1
        nation.population += 1
        nation.population_gained += 1
        news = f"With {place.name}, 1 Population passes from {turn.who(loser)} to {turn.who(captor)}."
        turn.tell(everyone(captor, loser), "population-moved", SECTION, news, weight=Weight.NOTABLE)
    if not beaten.cities:
        beaten.so_far.conqueror = captor


def _take_town(turn: ShivaTurn, captor: FactionId, loser: FactionId, place: CityOrLand, taken: Town) -> None:
    """Give the captor the centres of a captured city or post. A trade centre may be ruined instead."""
    nation = turn.state.factions[captor]
    town = nation.towns.get(place.id) or nation.open_post(place)
    if Centre.RELIGIOUS in taken.centres and Centre.RELIGIOUS not in town.centres:
        town.centres[Centre.RELIGIOUS] = Origin.WON
        town.faith = taken.faith
    if Centre.TRADE in taken.centres:
        roll = turn.dice.roll(f"ruin/{place.id}", 100)
        roll = roll.judged("The sack", at_most(turn.state.house.ruin_chance, "ruined", "spared"))
        ruined = roll.passed
        if not ruined:
            town.centres.setdefault(Centre.TRADE, Origin.WON)
        fate = "was ruined in the fighting" if ruined else f"passes to {turn.who(captor)}"
        news = f"The trade centre in {place.name} {fate}."
        turn.tell(only(captor, loser), "centre-captured", SECTION, news, weight=Weight.NOTABLE, rolls=[roll])


def settle_conquests(turn: ShivaTurn) -> None:
    """End the nations that have no city left, and move the capitals that were taken.

    It comes after all battles, so a nation that lost its last city lives on if it took another in the same turn.
    """
    world = turn.state
    for faction in turn.factions:
        nation = world.factions[faction]
        if not nation.cities:
            _eliminate(turn, faction)
        elif nation.capital not in nation.cities:
            nation.capital, seat = next(iter(nation.cities.items()))
            news = f"{turn.who(faction).whose} court has fled to {seat.name}."
            turn.tell(everyone(faction), "capital-moved", SECTION, news, weight=Weight.NOTABLE)
    if len(world.factions) > 1 and len(turn.factions) == 1:
        world.ending = f"{world.name_of(turn.factions[0])} is the last nation standing."


def _eliminate(turn: ShivaTurn, faction: FactionId) -> None:
    """Take a nation out of the game. Its lands and colonies pass to its conqueror, if that still stands."""
    world = turn.state
    nation = world.factions[faction]
    conqueror = nation.so_far.conqueror
    heir = conqueror if conqueror and world.factions[conqueror].cities else None
    for land in world.lands.values():
        if land.owner == faction:
            land.owner = heir
    if heir:
        for colony in nation.colonies.values():
            colony.governed = False
        world.factions[heir].colonies |= nation.colonies
    who = turn.who(faction)
    spoils = f", and {who.its} colonies pass to {world.name_of(heir)}" if heir and nation.colonies else ""
    turn.pay(faction, EP, nation.balance(EP), "The fall of the nation")
    nation.active = False
    nation.army = Troops()
    nation.squadrons = 0
    nation.colonies = {}
    nation.posts = {}
    nation.garrisons = {}
    nation.income = {}
    world.wars = [war for war in world.wars if faction not in war.sides]
    news = f"{who.has} lost {who.its} last city. The nation is no more{spoils}."
    turn.tell(everyone(faction), "nation-fell", SECTION, news, weight=Weight.MAJOR)
