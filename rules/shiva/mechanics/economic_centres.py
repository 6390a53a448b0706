"""Economic centres, which prosperity brings and decline takes away."""

from typing import Annotated

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.slots import NewName
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.core.wording.names import unused_name
from rules.core.wording.prose import count
from rules.core.wording.words import slug
from rules.shiva import blanks
from rules.shiva.accounts import home_production
from rules.shiva.house import ShivaHouse
from rules.shiva.mechanics.centres import SECTION
from rules.shiva.plan import Plan
from rules.shiva.state import CityOrLand, Nation, PlaceId, ShivaTurn, Town, World
from rules.shiva.view import ShivaDraft

_MOST_PLACED_UNASKED = 5
"""In one turn, so that a wild Population founds no endless list of cities. The rest count while they wait."""


def _not_a_plain_city(draft: ShivaDraft, place: CityOrLand) -> str:
    nation = draft.view.nation
    if place.id not in nation.cities:
        return f"{place.name} is not one of your cities."
    if place.id in draft.projected(Plan).economic_centres:
        return f"{place.name} is already an economic centre."
    return ""


class PlaceEconomicCentre(Order):
    """When your economy has earned an economic centre, choose its city, or name a new city to be it."""

    kind = "economic-centre"
    form = "economic centre [in {city}] [named {name}]"
    verbs = ("economic center", "EC")
    extra_words = "place put new city"
    example = "economic centre in Porto"

    city: Annotated[PlaceId | None, blanks.place("city", _not_a_plain_city)] = None
    name: Annotated[str, NewName("name")] = ""

    def check(self, draft: ShivaDraft) -> Quote:
        view = draft.view
        plan = draft.projected(Plan)
        if not plan.unplaced_centres:
            raise Refused("You have no economic centre to place. They come as your domestic economy grows.")
        if bool(self.city) == bool(self.name):
            raise Refused("Give either one of your cities (`in Porto`) or a name for a new one (`named Aveiro`).")
        if self.city:
            return Quote(f"{view.place(self.city).name} becomes an economic centre.")
        if slug(self.name) in view.places or slug(self.name) in plan.economic_centres:
            raise Refused(f"There is already a place called {self.name}.")
        return Quote(f"Your economic centre is a new city, {self.name}.")

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.economic_centres.add(self.city or slug(self.name))
        plan.unplaced_centres -= 1


def place_economic_centres(turn: ShivaTurn) -> None:
    """Place the new economic centres as ordered, and choose cities for the rest."""
    turn.carry_out(PlaceEconomicCentre, _place_as_ordered)
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        for _ in range(min(nation.unplaced_centres, _MOST_PLACED_UNASKED)):
            city = next((key for key in nation.cities if key not in nation.economic_centres), None)
            if city is None:
                city = _found_city(nation, _name_for_a_city(turn.state, nation))
            _place(turn, faction, city)


def _place_as_ordered(turn: ShivaTurn, given: Given[PlaceEconomicCentre]) -> None:
    order = given.order
    nation = turn.state.factions[given.faction]
    if order.name and turn.state.has_place(slug(order.name)):
        raise Refused(f"There is already a place called {order.name}.")
    _place(turn, given.faction, order.city or _found_city(nation, order.name))


def _name_for_a_city(world: World, nation: Nation) -> str:
    return unused_name(f"New {nation.cities[nation.capital].name}", world.has_place)


def _found_city(nation: Nation, name: str) -> PlaceId:
    nation.cities[slug(name)] = Town(name=name, region=nation.home)
    return slug(name)


def _place(turn: ShivaTurn, faction: FactionId, city: PlaceId) -> None:
    nation = turn.state.factions[faction]
    nation.economic_centres.append(city)
    nation.unplaced_centres -= 1
    turn.tell(only(faction), "economic-centre", SECTION, f"{nation.cities[city].name} is now an economic centre.")


def recount(nation: Nation, house: ShivaHouse) -> list[str]:
    """Bring the number of economic centres into line with the economy, and return the news."""
    due = home_production(nation, house) // house.domestic_per_centre
    news = []
    while len(nation.economic_centres) > due:
        city = nation.cities.get(nation.economic_centres.pop())
        if city:
            news.append(f"Your economy has shrunk, and {city.name} is no longer an economic centre.")
    gained = due - len(nation.economic_centres) - nation.unplaced_centres
    nation.unplaced_centres += gained
    if gained > 0:
        news.append(
            f"Your prosperity has earned {count(gained, 'economic centre')}. `economic centre in <city>` places it."
        )
    return news


def recount_economic_centres(turn: ShivaTurn) -> None:
    for faction in turn.factions:
        for news in recount(turn.state.factions[faction], turn.state.house):
            turn.tell(only(faction), "economic-centres", SECTION, news, weight=Weight.NOTABLE)
