"""Founding cities, choosing their industries, and the crews that build at remote sites."""

from decimal import Decimal
from typing import Annotated

from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.orders.forms import NO_VERB, Shorthand
from rules.core.orders.slots import NewName, flag
from rules.core.turns.events import Weight, everyone
from rules.core.turns.turn import Given
from rules.core.wording.prose import indefinite
from rules.core.wording.words import slug
from rules.nova_terra.assets import PlaceId
from rules.nova_terra.blanks import INDUSTRY, SITE, OwnCity
from rules.nova_terra.design.figures import Tech
from rules.nova_terra.geography import Geography
from rules.nova_terra.house import DOLLARS, NovaHouse, dollars
from rules.nova_terra.mechanics.growth import require_economic_turn
from rules.nova_terra.plan import Plan
from rules.nova_terra.state import City, CityId, NovaTurn, SiteId
from rules.nova_terra.terms import Industry
from rules.nova_terra.view import NovaDraft


class BuildingProject(Order):
    """Building on a large scale, which at a remote site ties up a Construction industry."""

    @property
    def location(self) -> PlaceId | None:
        raise NotImplementedError

    def takes_industry_slot(self, house: NovaHouse) -> bool:
        return False

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.projects[self.location] += 1
        if self.takes_industry_slot(plan.view.house):
            plan.large_harbours.add(self.location)


def require_crew(draft: NovaDraft, place: PlaceId | None) -> None:
    """Refuse a project at a remote site unless a Construction industry is free for it."""
    view = draft.view
    nation = view.nation
    house = view.house
    year = house.year_of(view.turn)
    finished = {city.site for city in nation.cities.values() if city.founded < year}
    settled = {None, *nation.cities, *finished, *(key for key, harbour in nation.harbours.items() if harbour.open)}
    if place in settled:
        return
    busy = sum(city.site not in settled for city in nation.cities.values())
    busy += sum(len(harbour.expansions) for key, harbour in nation.harbours.items() if key not in settled)
    busy += sum(begun for location, begun in draft.projected(Plan).projects.items() if location not in settled)
    if busy >= len(nation.working(Industry.CONSTRUCTION, house)):
        raise Refused("Each project at a remote site needs a Construction industry of its own.")


class FoundCity(BuildingProject):
    """As a year opens, build a city in home waters or at a remote site. It yields only the growth allotted to it."""

    kind = "found-city"
    form = "found city {name} [at {site}] [{on_land}] [exporting {export}]"
    verbs = ("found", "build city", "establish city", Shorthand("city"))
    example = "found city New Hope"

    name: Annotated[str, NewName("name")]
    site: Annotated[SiteId | None, SITE] = None
    on_land: Annotated[bool, flag("on land", "ashore")] = False
    export: Annotated[str, NewName("export")] = ""

    @property
    def location(self) -> PlaceId | None:
        return self.site

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        house = view.house
        require_economic_turn(view)
        key = slug(self.name)
        if key in view.geography or key in draft.projected(Plan).new_cities:
            raise Refused(f"There is already a place called {self.name}.")
        km2 = view.sites[self.site].terraformed_km2 if self.site else 0
        if self.on_land and km2 < house.land_city_km2:
            raise Refused(f"A city on land needs a site with {house.land_city_km2} km² terraformed; this has {km2}.")
        require_crew(draft, self.site)
        where = f"at {view.sites[self.site].name}" if self.site else "in your home waters"
        return Quote(f"Found {self.name} {where}.", {DOLLARS: city_price(km2, house, on_land=self.on_land)})

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        plan.new_cities[slug(self.name)] = self.name


class BuildIndustry(Order):
    """Give a large city its one industry. The first of each kind is free, and the choice is permanent."""

    kind = "industry"
    form = "industry {industry} in {city} [{for_destroyers}]"
    verbs = ("build", "open", "establish", "construct", "give", NO_VERB)
    example = "industry Boutique in Lantern Bay"
    one_per = ("city",)

    industry: Annotated[Industry, INDUSTRY]
    city: OwnCity
    for_destroyers: Annotated[bool, flag("for destroyers", "cshs")] = False

    def check(self, draft: NovaDraft) -> Quote:
        city = draft.view.nation.cities[self.city]
        needed = draft.view.house.industry_output
        if city.industry:
            raise Refused(f"{city.name} already has its industry: {city.industry}.")
        if city.output < needed:
            raise Refused(f"An industry needs {dollars(needed)} of output; {city.name} has {dollars(city.output)}.")
        if has_large_harbour(draft, self.city):
            raise Refused(f"{city.name}'s large port or yard counts as its industry.")
        engines = ""
        if self.industry is Industry.MACHINERY_PLANT:
            engines = f" Its engines are for {'destroyers' if self.for_destroyers else 'hulls of full strength'}."
        elif self.for_destroyers:
            raise Refused("Only a Machinery Plant can be for destroyers.")
        inert = self.industry is Industry.AIRCRAFT_WORKS and Tech.AIRCRAFT not in draft.view.nation.technology
        price = price_of_industry(draft, self.industry)
        return Quote(
            f"{city.name} gets {_called(self.industry)}, for good.{engines}",
            {DOLLARS: price} if price else {},
            warning="It does nothing until aircraft are unlocked." if inert else "",
        )


def price_of_industry(draft: NovaDraft, industry: Industry) -> Decimal:
    """The price of one more industry. It goes by the square of how many of the kind the nation has, or has ordered."""
    owned = sum(city.industry is industry for city in draft.view.nation.cities.values())
    ordered = sum(order.industry is industry for order in draft.earlier(BuildIndustry))
    return draft.view.house.industry_price * (owned + ordered) ** 2


def has_large_harbour(draft: NovaDraft, city: CityId) -> bool:
    house = draft.view.house
    harbour = draft.view.nation.harbours.get(city)
    ordered = city in draft.projected(Plan).large_harbours
    return ordered or (harbour is not None and harbour.planned_size >= house.industry_harbour_size)


def _called(industry: Industry) -> str:
    return indefinite(f"{industry} industry" if industry is Industry.CONSTRUCTION else industry)


def city_price(terraformed_km2: int, house: NovaHouse, *, on_land: bool) -> Decimal:
    at_sea = house.city_price - house.city_discount_per_km2 * terraformed_km2
    return house.lowest_city_price if on_land else max(at_sea, house.lowest_city_price)


def develop_cities(turn: NovaTurn) -> None:
    turn.carry_out(FoundCity, _found)
    turn.carry_out(BuildIndustry, _build_industry)


def _found(turn: NovaTurn, given: Given[FoundCity]) -> None:
    world = turn.state
    order = given.order
    key = slug(order.name)
    if key in (geography := Geography.of(world)):
        raise Refused(f"Another nation founded a city called {order.name} at the same time.")
    turn.charge(given, f"Cities: {order.name}")
    nation = world.factions[given.faction]
    year = world.house.year_of(turn.number)
    at = geography.berth_near(world.sites[order.site].at if order.site else nation.home)
    city = City(name=order.name, at=at, output=Decimal(0), export=order.export, site=order.site, founded=year)
    nation.cities[key] = city
    news = f"{turn.who(given.faction)} began building the city of {order.name}."
    turn.tell(everyone(given.faction), "city-founded", "Cities", news, weight=Weight.NOTABLE)


def _build_industry(turn: NovaTurn, given: Given[BuildIndustry]) -> None:
    nation = turn.state.factions[given.faction]
    city = nation.cities[given.order.city]
    turn.charge(given, f"Cities: {given.order.industry} in {city.name}")
    city.industry = given.order.industry
    city.for_destroyers = given.order.for_destroyers
    news = f"{turn.who(given.faction)} opened {_called(given.order.industry)} in {city.name}."
    turn.tell(everyone(given.faction), "industry", "Cities", news)
