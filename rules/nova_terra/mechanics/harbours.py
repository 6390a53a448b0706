"""Building, enlarging and dredging ports and shipyards."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any, ClassVar

from pydantic import Field

from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.levels import Rise
from rules.core.orders.slots import Name
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, percent
from rules.nova_terra.assets import Expansion, Facility, Harbour, PlaceId
from rules.nova_terra.blanks import Pace, any_place
from rules.nova_terra.dockyard import last_turn_of, ship_instalments
from rules.nova_terra.house import DOLLARS, NovaHouse, dollars
from rules.nova_terra.mechanics.cities import BuildingProject, require_crew
from rules.nova_terra.plan import Plan
from rules.nova_terra.state import ChartedPlace, Nation, NovaTurn
from rules.nova_terra.view import NovaDraft

SECTION = "Harbours"


def _building_places(draft: NovaDraft) -> dict[PlaceId, str]:
    """The names of the places where it may build.

    Cities founded this turn are among them, so that an order for one is told why it must wait.
    """
    places = {key: place.name for key, place in (*draft.view.nation.cities.items(), *draft.view.sites.items())}
    return places | draft.projected(Plan).new_cities


def _harbours(draft: NovaDraft) -> dict[PlaceId, str]:
    return {place: draft.view.geography.name(place) for place, one in draft.view.nation.harbours.items() if one.open}


def _sizes(letter: str, table: str) -> Name:
    synonyms = {size: (f"size {size}", f"type {size}", f"level {size}", f"{letter} {size}") for size in range(10)}
    return Name("size", lambda draft: {size: f"{letter}{size}" for size in getattr(draft.view.house, table)}, synonyms)


class BuildFacility(BuildingProject):
    """An order that builds or enlarges a port or a yard."""

    noun: ClassVar[str]
    letter: ClassVar[str]
    one_per = ("place",)

    size: int
    place: Annotated[PlaceId, Name("place", _building_places)]
    pace: Pace = None

    def facility(self, harbour: Harbour) -> Facility:
        raise NotImplementedError

    def price_of(self, size: int, house: NovaHouse, *, at_city: bool) -> Decimal:
        raise NotImplementedError

    def turns_a_level(self, house: NovaHouse) -> int:
        raise NotImplementedError

    @property
    def location(self) -> PlaceId:
        return self.place

    def takes_industry_slot(self, house: NovaHouse) -> bool:
        return self.size >= house.industry_harbour_size

    def expansion(self, nation: Nation, house: NovaHouse) -> Expansion:
        facility = self.facility(nation.harbours.get(self.place, Harbour()))
        at_city = self.place in nation.cities
        if facility.expansion:
            raise Refused(f"That {self.noun} is already being built up to {self.letter}{facility.expansion.size}.")
        if facility.size is not None and facility.size >= self.size:
            raise Refused(f"That {self.noun} is already {self.letter}{facility.size}.")
        worth = 0 if facility.size is None else self.price_of(facility.size, house, at_city=at_city)
        price = max(self.price_of(self.size, house, at_city=at_city) - worth, Decimal(0))
        turns = max(self.size - (facility.size or 0), 1) * self.turns_a_level(house)
        return Expansion(size=self.size, price=price, turns=turns, pace=self.pace or price)

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        house = view.house
        name = _building_places(draft)[self.place]
        city = view.nation.cities.get(self.place)
        if self.place in draft.projected(Plan).new_cities or (city and 0 < house.year_of(view.turn) <= city.founded):
            raise Refused(f"{name} is itself being built until turn {house.next_new_year(view.turn)}.")
        works = self.expansion(view.nation, house)
        require_crew(draft, self.place)
        if works.instalment > max(draft.left[DOLLARS], Decimal(0)):
            raise Refused(
                f"That costs {dollars(works.instalment)} now, and you have {dollars(draft.left[DOLLARS])} left. "
                "Add `paying $<amount> a turn` to spread it."
            )
        last = last_turn_of(works, view.turn)
        ready = f"ready at the end of turn {last}" if last else "which at that pace is never ready"
        meaning = f"Build {name}'s {self.noun} up to {self.letter}{self.size} for {dollars(works.price)}, {ready}."
        return Quote(meaning, {DOLLARS: works.instalment} if works.price else {}, " ".join(self.cautions(draft)))

    def cautions(self, draft: NovaDraft) -> list[str]:
        city = draft.view.nation.cities.get(self.place)
        if city and city.industry and self.takes_industry_slot(draft.view.house):
            return [f"Once finished, it replaces the city's {city.industry}."]
        return []


class BuildYard(BuildFacility):
    """Build a shipyard, or enlarge one for the difference in price. While it grows, it works at half capacity."""

    kind = "yard"
    form = "build yard {size} at {place} [paying {pace}]"
    verbs = ("yard", "shipyard", "build", "expand", "upgrade", "enlarge")
    extra_words = "level"
    example = "build yard S3 at Highwater"
    noun = "yard"
    letter = "S"

    size: Annotated[int, _sizes("S", "yards")]

    def facility(self, harbour: Harbour) -> Facility:
        return harbour.yard

    def price_of(self, size: int, house: NovaHouse, *, at_city: bool) -> Decimal:
        return house.yards[size].price

    def turns_a_level(self, house: NovaHouse) -> int:
        return house.yard_turns_a_level

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        if self.place in plan.view.nation.harbours:
            plan.queue(self.place).expand(self.expansion(plan.view.nation, plan.view.house))

    def cautions(self, draft: NovaDraft) -> list[str]:
        harbour = draft.view.nation.harbours.get(self.place)
        rate = draft.view.house.expanding_capacity
        cautions = super().cautions(draft)
        if harbour and harbour.yard.size is not None:
            return [f"Meanwhile it has {percent(rate)} of its capacity.", *cautions]
        return cautions


class BuildPort(BuildFacility):
    """Build a port, or enlarge one for the difference in price. Ships beyond your ports' capacity cost more to keep."""

    kind = "port"
    form = "build port {size} at {place} [paying {pace}]"
    verbs = ("port", "build", "expand", "upgrade", "enlarge", "improve")
    example = "build port P1 at Lantern Bay"
    noun = "port"
    letter = "P"

    size: Annotated[int, _sizes("P", "ports")]

    def facility(self, harbour: Harbour) -> Facility:
        return harbour.port

    def price_of(self, size: int, house: NovaHouse, *, at_city: bool) -> Decimal:
        discount = house.city_port_discount if at_city else 0
        return max(house.ports[size].price - discount, Decimal(0))

    def turns_a_level(self, house: NovaHouse) -> int:
        return house.port_turns_a_level


def _depth(draft: NovaDraft, values: Mapping[str, Any]) -> int:
    place = draft.view.nation.cities.get(values["harbour"]) or draft.view.sites.get(values["harbour"])
    if place is None or place.depth_m is None:
        raise Refused("You have no harbour there to dredge.")
    return place.depth_m


class Dredge(Order):
    """Deepen one of your harbours, so that ships of greater draught can lie there safely."""

    kind = "dredge"
    form = "dredge {harbour} by {metres}"
    verbs = ("deepen",)
    extra_words = "port yard harbour harbor"
    example = "dredge Highwater by 2 m"
    one_per = ("harbour",)

    harbour: Annotated[PlaceId, FilteredName("harbour", _harbours, also_reads=any_place)]
    metres: Annotated[int, Rise("depth", "{} m", ("metres", "meters"), now=_depth), Field(gt=0)]

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        place = view.nation.cities.get(self.harbour) or view.sites[self.harbour]
        price = view.house.dredging_price * max(view.nation.harbours[self.harbour].size, 1) * self.metres
        depth = place.depth_m or 0
        return Quote(f"Dredge {place.name} from {depth} m to {depth + self.metres} m.", {DOLLARS: price})


def build_harbours(turn: NovaTurn) -> None:
    """Pay for running harbour works, then start new ones.

    It comes before the yards work, because an expansion slows its yard from its first turn.
    """
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        for place, harbour in sorted(nation.harbours.items()):
            for works in harbour.expansions:
                amount = min(works.instalment, max(nation.balance(DOLLARS), Decimal(0)))
                works.paid += amount
                turn.pay(faction, DOLLARS, amount, f"{SECTION}: {_place(turn, nation, place).name}")
    turn.carry_out(BuildFacility, _start)
    turn.carry_out(Dredge, _dredge)


def _place(turn: NovaTurn, nation: Nation, key: PlaceId) -> ChartedPlace:
    return nation.cities.get(key) or turn.state.sites[key]


def _pay_after_running_work(turn: NovaTurn, faction: str, amount: Decimal, reason: str) -> None:
    nation = turn.state.factions[faction]
    spare = max(nation.balance(DOLLARS) - ship_instalments(nation, turn.state.house), Decimal(0))
    if amount > spare:
        raise Refused(f"It costs {dollars(amount)}, and only {dollars(spare)} was left by then.")
    turn.pay(faction, DOLLARS, amount, reason)


def _start(turn: NovaTurn, given: Given[BuildFacility]) -> None:
    nation = turn.state.factions[given.faction]
    house = turn.state.house
    order = given.order
    works = order.expansion(nation, house)
    place = _place(turn, nation, order.place)
    _pay_after_running_work(turn, given.faction, works.instalment, f"{SECTION}: {place.name}")
    works.paid += works.instalment
    order.facility(nation.harbours.setdefault(order.place, Harbour())).expansion = works
    if place.depth_m is None:
        place.depth_m = house.least_depth_m + turn.dice.roll(f"depth/{order.place}", house.depth_die).total
    text = f"Work began on the {order.letter}{order.size} {order.noun} at {place.name}, in {place.depth_m} m of water."
    turn.tell(only(given.faction), "harbour-begun", SECTION, text)


def _dredge(turn: NovaTurn, given: Given[Dredge]) -> None:
    place = _place(turn, turn.state.factions[given.faction], given.order.harbour)
    _pay_after_running_work(turn, given.faction, Decimal(given.quote.cost[DOLLARS]), f"{SECTION}: dredging")
    place.depth_m = (place.depth_m or 0) + given.order.metres
    text = f"Dredging gave {place.name} {count(place.depth_m, 'metre')} of water."
    turn.tell(only(given.faction), "dredged", SECTION, text)


def advance_harbours(turn: NovaTurn) -> None:
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        for key, harbour in sorted(nation.harbours.items()):
            for kind, facility in ((BuildPort, harbour.port), (BuildYard, harbour.yard)):
                if (works := facility.expansion) is None:
                    continue
                works.turns_done += 1
                if works.done:
                    facility.size = works.size
                    facility.expansion = None
                    _open(turn, faction, key, f"{kind.letter}{works.size} {kind.noun}")


def _open(turn: NovaTurn, faction: str, key: PlaceId, what: str) -> None:
    nation = turn.state.factions[faction]
    displaced = ""
    city = nation.cities.get(key)
    if city and city.industry and nation.harbours[key].size >= turn.state.house.industry_harbour_size:
        displaced = f", in place of the city's {city.industry}"
        city.industry = None
        city.calibres = []
    news = f"{turn.who(faction)} opened a new {what} at {_place(turn, nation, key).name}{displaced}."
    turn.tell(
        everyone(faction), "harbour-opened", SECTION, news, weight=Weight.NOTABLE if displaced else Weight.ROUTINE
    )
