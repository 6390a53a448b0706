"""Making a nation one's own before the start: its name, culture, cities and forces."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rules.core.arithmetic import added_up, rounded
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Counted, NewName, Number, Several, Text
from rules.core.turns.events import everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.names import unused_name
from rules.core.wording.prose import count, listed
from rules.core.wording.words import slug
from rules.nova_terra.assets import roster
from rules.nova_terra.blanks import INDUSTRY, CompanyList, Dollars, tally
from rules.nova_terra.design.figures import DesignId
from rules.nova_terra.forces import price_of_companies
from rules.nova_terra.geography import Geography, city_berths
from rules.nova_terra.guidelines import anachronisms, price_of
from rules.nova_terra.house import NovaHouse, dollars
from rules.nova_terra.mechanics.designing import DESIGN, finished_design
from rules.nova_terra.mechanics.reports import update_entry
from rules.nova_terra.plan import Plan
from rules.nova_terra.starting_forces import build_capital, commission_fleet, enlist_marines
from rules.nova_terra.state import HIGHEST_STAT, City, Culture, Nation, NovaTurn
from rules.nova_terra.terms import Industry, Stat
from rules.nova_terra.view import NovaDraft

SECTION = "Your nation"
LONGEST_MOTTO = 200

_StatValue = Annotated[int | None, Number("value"), Field(ge=0, le=HIGHEST_STAT)]


class SetupOrder(Order):
    """An order that is given before the start."""

    before_start = True


class SetupChoice(SetupOrder):
    """A set-up order that settles one thing about the nation."""

    one_per = ()

    def apply(self, turn: NovaTurn, faction: FactionId) -> None:
        raise NotImplementedError


class Rename(SetupChoice):
    """Give your nation a name of your own."""

    kind = "rename"
    form = "rename nation {name}"
    verbs = ("rename", "name nation")
    example = "rename nation Free Atolls"

    name: Annotated[str, NewName("name")]

    def check(self, draft: NovaDraft) -> Quote:
        if any(slug(self.name) in (key, slug(name)) for key, name in draft.view.others.items()):
            raise Refused(f"There is already a nation called {self.name}.")
        return Quote(f"Your nation will be called {self.name}.")

    def apply(self, turn: NovaTurn, faction: FactionId) -> None:
        nations = turn.state.factions
        if any(slug(other.name) == slug(self.name) for key, other in nations.items() if key != faction):
            raise Refused("Another nation chose that name too, and won the toss.")
        news = f"{nations[faction].name} has taken the name {self.name}."
        nations[faction].name = self.name
        turn.tell(everyone(), "renamed", "The nations", news)


class Motto(SetupChoice):
    """Write the line that heads your nation's entry in the encyclopedia."""

    kind = "motto"
    form = "motto: {text}"
    example = "motto: We were here before the tide."

    text: Annotated[str, Text("motto")]

    def check(self, draft: NovaDraft) -> Quote:
        if len(self.text) > LONGEST_MOTTO:
            raise Refused(f"A motto has at most {LONGEST_MOTTO} characters, and that has {len(self.text):,}.")
        return Quote("This will be your motto.")

    def apply(self, turn: NovaTurn, faction: FactionId) -> None:
        turn.state.factions[faction].motto = " ".join(self.text.split())


def culture_cost(culture: Culture) -> int:
    return HIGHEST_STAT - culture[Stat.CHAUVINISM] + culture[Stat.MILITARISM] + culture[Stat.DETERMINATION]


class PickCulture(SetupOrder):
    """Choose any of your three culture stats, each from 0 to 99. No people can be best at all three."""

    kind = "culture"
    form = "culture [Chauvinism {chauvinism}] [Militarism {militarism}] [Determination {determination}]"
    example = "culture Chauvinism 30, Militarism 60, Determination 75"

    chauvinism: _StatValue = None
    militarism: _StatValue = None
    determination: _StatValue = None

    @property
    def picks(self) -> dict[Stat, int]:
        values = (self.chauvinism, self.militarism, self.determination)
        return {stat: value for stat, value in zip(Stat, values, strict=True) if value is not None}

    def check(self, draft: NovaDraft) -> Quote:
        if not self.picks:
            raise Refused(f"Give at least one stat, as in `{self.example}`.")
        culture = dict(draft.view.nation.culture)
        most = max(draft.view.house.culture_points, culture_cost(culture))
        for order in (*draft.earlier(PickCulture), self):
            culture |= order.picks
        if culture_cost(culture) > most:
            raise Refused(
                f"That culture costs {culture_cost(culture)} points, and you have {most}. Each point of Militarism "
                f"and of Determination costs one, and so does each point of Chauvinism under {HIGHEST_STAT}."
            )
        return Quote(f"Start with {listed(f'{stat} {value}' for stat, value in self.picks.items())}.")


class PlanCity(SetupOrder):
    """List your own cities, the capital first. They replace the scenario's and share its output."""

    kind = "city"
    form = "city {name} {output} [exporting {export}] [with {industry}]"
    verbs = ("capital",)
    extra_words = "output"
    example = "city Greywall $900 exporting steel"
    one_per = ("name",)

    name: Annotated[str, NewName("name")]
    output: Dollars
    export: Annotated[str, NewName("export")] = ""
    industry: Annotated[Industry | None, INDUSTRY] = None

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        house = view.house
        earlier = draft.earlier(PlanCity)
        key = slug(self.name)
        if (key in view.geography and key not in view.nation.cities) or any(slug(one.name) == key for one in earlier):
            raise Refused(f"There is already a place called {self.name}.")
        if len(earlier) >= house.most_cities:
            raise Refused(f"A nation has at most {house.most_cities} cities.")
        if self.output < house.smallest_city:
            raise Refused(f"A city needs at least {dollars(house.smallest_city)} of output.")
        self._require_industry_fits(house, capital=not earlier)
        if self.industry and house.industry_price and any(one.industry is self.industry for one in earlier):
            raise Refused(f"You start with one {self.industry} at most. Further ones are bought in play.")
        left = view.nation.output - sum(order.output for order in (*earlier, self))
        unnamed = max(house.fewest_cities - len(earlier) - 1, 0)
        if left < unnamed * house.smallest_city:
            most = dollars(left + self.output - unnamed * house.smallest_city)
            raise Refused(f"Only {most} is left for it, in a nation of at least {house.fewest_cities} cities.")
        rest = f"goes to {count(unnamed, 'more city')}" if unnamed else "is spread over them all"
        rank = "a city" if earlier else "your capital"
        industry = f", with {self.industry}" if self.industry else ""
        remainder = (
            f"Unless you list more, the other {dollars(left)} {rest}." if left else "That is all of your output."
        )
        return Quote(f"{self.name} is {rank} of {dollars(self.output)}{industry}. {remainder}")

    def _require_industry_fits(self, house: NovaHouse, *, capital: bool) -> None:
        if self.industry and self.output < house.industry_output:
            raise Refused(f"An industry needs {dollars(house.industry_output)} of output.")
        if self.industry and capital and house.capital_has_large_harbour:
            raise Refused("The first city is your capital, whose port and yard count as its industry.")


class PickFleet(SetupChoice):
    """Choose your ships in place of the usual ones. None may have torpedoes or hull armour."""

    kind = "starting-fleet"
    form = "starting fleet {ships}"
    verbs = ("starting ships", "start with", "fleet")
    example = "starting fleet 3 Patrol Cruiser, 6 Sloop, 4 Transport"

    ships: Annotated[tuple[tuple[int, DesignId], ...], Several("list of ships", Counted("design", DESIGN))]

    @property
    def numbers(self) -> Counter[DesignId]:
        return added_up(self.ships)

    def price(self, nation: Nation, house: NovaHouse) -> Decimal:
        """What the ships cost. Refuses a fleet that no nation may start with."""
        price = Decimal(0)
        for key, number in self.numbers.items():
            design = finished_design(nation, key, house)
            if too_new := anachronisms(design, house):
                raise Refused(f"{design.name} has {listed(too_new)}, which no ship had before the game began.")
            price += number * price_of(design.type, design.normal_t, house)
        if price > house.starting_ships_worth:
            raise Refused(f"Those cost {dollars(price)}, and you have {dollars(house.starting_ships_worth)} for ships.")
        if self.numbers.total() > house.most_ships:
            raise Refused(f"A nation can keep {house.most_ships} ships.")
        return price

    def check(self, draft: NovaDraft) -> Quote:
        house = draft.view.house
        worth = (
            f"{dollars(self.price(draft.projected(Plan).nation, house))} of your {dollars(house.starting_ships_worth)}"
        )
        return Quote(f"Start with {count(self.numbers.total(), 'ship')}, for {worth}.")

    def apply(self, turn: NovaTurn, faction: FactionId) -> None:
        nation = turn.state.factions[faction]
        house = turn.state.house
        self.price(nation, house)
        commission_fleet(nation, self.numbers, house, turn.dice.random(f"fleet/{faction}"))


class PickMarines(SetupChoice):
    """Choose your marine companies in place of the usual ones."""

    kind = "starting-marines"
    form = "starting marines {companies}"
    verbs = ("start with", "marines")
    extra_words = "companies"
    example = "starting marines 10 HQ, 80 LI, 80 HI, 10 Engineer"

    companies: CompanyList

    def check(self, draft: NovaDraft) -> Quote:
        house = draft.view.house
        companies = tally(self.companies)
        price = price_of_companies(companies, house)
        allowance = dollars(house.starting_marines_worth)
        if price > house.starting_marines_worth:
            raise Refused(f"Those cost {dollars(price)}, and you have {allowance} for marines.")
        return Quote(f"Start with {roster(companies)}, for {dollars(price)} of your {allowance}.")

    def apply(self, turn: NovaTurn, faction: FactionId) -> None:
        enlist_marines(turn.state.factions[faction], tally(self.companies), turn.state.house)


def found_nations(turn: NovaTurn) -> None:
    plans = defaultdict(list)
    for given in turn.orders(PlanCity):
        plans[given.faction].append(given.order)
    for faction, cities in plans.items():
        _lay_out(turn, faction, cities)
    for pick in turn.orders(PickCulture):
        turn.state.factions[pick.faction].culture |= pick.order.picks
    turn.carry_out(SetupChoice, _choose)
    for faction in turn.factions:
        update_entry(turn.state, faction, with_figures=True)


def _choose(turn: NovaTurn, given: Given[SetupChoice]) -> None:
    given.order.apply(turn, given.faction)


def _lay_out(turn: NovaTurn, faction: FactionId, plans: Sequence[PlanCity]) -> None:
    """Replace a nation's cities with those that it listed, and share out the output that is left."""
    nation = turn.state.factions[faction]
    house = turn.state.house
    cities = [City(name=one.name, output=one.output, export=one.export, industry=one.industry) for one in plans]
    left = nation.output - sum(city.output for city in cities)
    planned = {slug(city.name) for city in cities}
    spare = [
        City(name=old.name, output=Decimal(0), export=old.export)
        for key, old in sorted(nation.cities.items())
        if key not in planned
    ]
    fillers = spare[: max(house.fewest_cities - len(cities), 0)]
    sharing = fillers or cities
    for index, city in enumerate(sharing):
        part = rounded(left / (len(sharing) - index), 2)
        city.output += part
        left -= part
    nation.cities = {}
    for city, at in zip([*cities, *fillers], city_berths(nation.home), strict=False):
        city.name = _unique_name(turn, faction, city.name)
        city.at = at
        nation.cities[slug(city.name)] = city
    nation.capital = slug(cities[0].name)
    build_capital(nation, house, turn.dice.random(f"capital/{faction}"))
    for unit in (*nation.ships.values(), *nation.forces.values()):
        unit.place = nation.capital


def _unique_name(turn: NovaTurn, faction: FactionId, wanted: str) -> str:
    geography = Geography.of(turn.state)
    if (name := unused_name(wanted, lambda key: key in geography)) != wanted:
        turn.tell(only(faction), "city-renamed", SECTION, f"Another nation chose {wanted} too, so yours is {name}.")
    return name
