"""Founding colonies, investing in them, and bringing their wealth home."""

from collections import defaultdict
from functools import partial
from typing import Annotated

from pydantic import Field

from rules.core.dice.checks import at_most
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.slots import NewName
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, listed, signed
from rules.core.wording.words import slug
from rules.shiva.accounts import culture, total
from rules.shiva.blanks import OwnColony, Story, UnitAmount
from rules.shiva.house import ShivaHouse, ep
from rules.shiva.mechanics.attacks import FREE_CITIES
from rules.shiva.mechanics.consent import odds_of_consent, ruler_consents
from rules.shiva.mechanics.deployment import troops_in
from rules.shiva.mechanics.spending import SPENDING_WORDS, FixedPrice, PredictableOrder, costing, require_funded, spend
from rules.shiva.mechanics.stories import ask_story_worth
from rules.shiva.plan import Plan
from rules.shiva.state import CityOrLand, Colony, Land, Nation, OrderContext, PlaceId, ShivaTurn, World
from rules.shiva.terms import Region, Stat
from rules.shiva.view import ShivaDraft, ShivaView

SECTION = "Colonies"
_WorkDone = defaultdict[tuple[FactionId, PlaceId], list[str]]
_SETTLING_WORDS = f"{SPENDING_WORDS} send one 1 group"


def _hinterland(city: CityOrLand) -> str:
    """The name of the land that a colony takes when it is founded beside a city."""
    return f"{city.name} Hinterland"


def unfit_for_a_colony(view: ShivaView, place: CityOrLand) -> str:
    """Why the nation could not settle there, whoever allowed it."""
    if place.region is Region.EUR:
        return "No colony can be founded in Europe." if place.is_city else FREE_CITIES
    if place.region not in view.coasts:
        return f"Colonists go by sea. Make a voyage to {place.region.the} first."
    if place.colony or (place.is_city and slug(_hinterland(place)) in view.places):
        return f"{place.name} already has a colony."
    return ""


def cannot_colonise(view: ShivaView, place: CityOrLand) -> str:
    """Why `found colony` would be refused there, or nothing."""
    if place.owner and place.owner != view.faction:
        owner = view.name_of(place.owner)
        way = "" if unfit_for_a_colony(view, place) else f" Take it, or `propose colony to {owner} in {place.name}`."
        return f"{owner} holds {place.name}.{way}"
    if place.is_city and place.owner is None:
        return f"{place.name} belongs to a nation that has left the game."
    if place.is_city and place.region is view.nation.home:
        return f"{place.name} is one of your cities."
    if unfit := unfit_for_a_colony(view, place):
        return unfit
    if place.is_city or place.id in view.nation.posts or (place.owner and view.house.regions[place.region].grey):
        return ""
    return f"A colony needs a trading post from an earlier turn: `explorer to {place.name}` first."


def _uncolonised(draft: ShivaDraft) -> dict[PlaceId, str]:
    return {key: place.label for key, place in draft.view.places.items() if key not in draft.view.nation.colonies}


_LAND = FilteredName(
    "land", _uncolonised, obstacle=lambda draft, key: cannot_colonise(draft.view, draft.view.place(key))
)


class FoundColony(FixedPrice):
    """Settle where you had a trading post as the turn began, or beside a city won abroad. Colonial Leadership falls."""

    kind = "colony"
    form = "found colony in {land} [named {name}] [for {ep}] [: {story}]"
    verbs = ("colony", "colonists", "colonise", "colonize", "settle")
    extra_words = f"{_SETTLING_WORDS} establish create start new"
    example = "found colony in Ghana named Elmina"
    one_per = ("land",)
    section = SECTION

    land: Annotated[PlaceId, _LAND]
    name: Annotated[str, NewName("name")] = ""
    story: Story = ""

    def quote(self, draft: ShivaDraft) -> Quote:
        view = draft.view
        house = view.house
        land = view.place(self.land)
        taken = {slug(colony.name) for colony in view.nation.colonies.values()} | view.places.keys()
        key = slug(self.name)
        if self.name and key != self.land and (key in taken or key in draft.projected(Plan).new_colony_names):
            raise Refused(f"There is already a place called {self.name}.")
        meaning = f"Found {self.name or 'a colony'} in {land.name}.{odds_of_consent(land, house)}"
        return Quote(
            f"{meaning} Colonial Leadership falls by {house.leadership_per_colony}.", costing(house.colony_price)
        )

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.new_colony_names.add(slug(self.name))


class ColonyOrder(PredictableOrder):
    """An order for one colony.

    Its `apply` gives only a clause, so that all that a colony did is told in one sentence.
    """

    section = SECTION
    one_per = ("colony",)

    colony: OwnColony


def arriving(wealth: int, leadership: int) -> int:
    """The EP that reach home when that much wealth is sent, at that Colonial Leadership."""
    return max(wealth + leadership, 0)


class SendWealth(ColonyOrder):
    """Send a colony's wealth home, all of it unless you say how much. It is yours to spend next turn."""

    kind = "transfer"
    form = "transfer [{wealth}] from {colony}"
    verbs = ("send home", "bring home", "ship home", "send wealth", "collect")
    extra_words = "all wealth back"
    example = "transfer 4 wealth from Elmina"

    wealth: Annotated[int | None, UnitAmount("amount", "{} wealth", ("EP",)), Field(gt=0)] = None

    def quote(self, draft: ShivaDraft) -> Quote:
        colony = draft.view.nation.colonies[self.colony]
        leadership = draft.view.nation.stats[Stat.COLONIAL]
        if (self.wealth or 1) > colony.wealth:
            raise Refused(f"{colony.name} began the turn with {colony.wealth or 'no'} wealth.")
        sent = self.wealth or colony.wealth
        effect = f", at Colonial Leadership {signed(leadership)}" if leadership else ""
        return Quote(
            f"{colony.name} sends {sent} wealth home: {ep(arriving(sent, leadership))} next turn{effect}.",
            warning="" if arriving(sent, leadership) else "None of it will arrive.",
        )

    def apply(self, nation: Nation, context: OrderContext) -> str:
        colony = nation.colonies[self.colony]
        sent = self.wealth or colony.wealth
        arrived = arriving(sent, nation.so_far.opening_leadership)
        colony.wealth -= sent
        nation.so_far.wealth_home += arrived
        return f"sent {sent} wealth home" if arrived == sent else f"sent {sent} wealth home ({ep(arrived)} arrived)"


class Investment(FixedPrice, ColonyOrder):
    """An order for a colony that costs the price of an investment."""

    def meaning(self, colony: Colony, house: ShivaHouse) -> str:
        raise NotImplementedError

    def quote(self, draft: ShivaDraft) -> Quote:
        house = draft.view.house
        return Quote(self.meaning(draft.view.nation.colonies[self.colony], house), costing(house.investment_price))


class Convert(Investment):
    """Turn some of a colony's resources into wealth, which can be sent home from the next turn."""

    kind = "convert"
    form = "convert resources in {colony} [for {ep}]"
    verbs = ("convert", "extract")
    extra_words = f"{SPENDING_WORDS} wealth"
    example = "convert resources in Elmina"

    def meaning(self, colony: Colony, house: ShivaHouse) -> str:
        if not colony.resources:
            raise Refused(f"{colony.name} began the turn with no resources.")
        return f"Turn {min(colony.resources, house.convert_limit)} of the resources of {colony.name} into wealth."

    def apply(self, nation: Nation, context: OrderContext) -> str:
        colony = nation.colonies[self.colony]
        converted = min(colony.resources, context.house.convert_limit)
        colony.resources -= converted
        colony.wealth += converted
        return f"turned {count(converted, 'resource')} into wealth"


def developments_left(colony: Colony, house: ShivaHouse) -> int:
    """How many more times a colony can be developed before it needs more colonists."""
    return max(house.develop_limit + colony.colonists - colony.times_developed, 0)


class Develop(Investment):
    """Add to a colony's resources. The land bears only so much of this, and more with each group of colonists."""

    kind = "develop"
    form = "develop resources in {colony} [for {ep}] [: {story}]"
    verbs = ("develop", "development")
    extra_words = SPENDING_WORDS
    example = "develop resources in Elmina"

    story: Story = ""

    def meaning(self, colony: Colony, house: ShivaHouse) -> str:
        if not developments_left(colony, house):
            raise Refused(f"{colony.name} is worked out. More colonists would open new land.")
        return f"{colony.name} gains {count(house.develop_yield, 'resource')}."

    def apply(self, nation: Nation, context: OrderContext) -> str:
        colony = nation.colonies[self.colony]
        colony.resources += context.house.develop_yield
        colony.times_developed += 1
        return f"developed {count(context.house.develop_yield, 'resource')}"

    def judge_story(self, turn: ShivaTurn, faction: FactionId) -> None:
        _enrich(turn, faction, self.colony, self.story)


class AddColonists(Investment):
    """Send a colony another group of colonists. It gains a little at once, and can be developed once more."""

    kind = "colonists"
    form = "colonists to {colony} [for {ep}]"
    verbs = ("colonists", "settlers")
    extra_words = f"{_SETTLING_WORDS} add more"
    example = "colonists to Elmina"

    def meaning(self, colony: Colony, house: ShivaHouse) -> str:
        return f"A group of colonists joins {colony.name}, adding {count(house.colonist_resources, 'resource')}."

    def apply(self, nation: Nation, context: OrderContext) -> str:
        colony = nation.colonies[self.colony]
        _add_colonists(colony, context.house)
        return "took in new colonists"


COLONY_ORDERS = (SendWealth, Convert, Develop, AddColonists)
"""In the order in which they are carried out, so that each works on what the colony had when the turn began."""


def _add_colonists(colony: Colony, house: ShivaHouse) -> None:
    colony.colonists += 1
    colony.resources += house.colonist_resources


def _enrich(turn: ShivaTurn, faction: FactionId, land: PlaceId, story: str) -> None:
    """Give a colony the resources that the moderator awards for a story."""
    colony = turn.state.factions[faction].colonies[land]
    question = f"How many extra resources does this story give {colony.name}?"
    if extra := ask_story_worth(turn, faction, f"colony/{land}", question, story, turn.state.house.story_resources):
        colony.resources += extra
        turn.tell(
            only(faction), "story-reward", SECTION, f"Your story adds {count(extra, 'resource')} to {colony.name}."
        )


def run_colonies(turn: ShivaTurn) -> None:
    """Carry out the orders for colonies, roll for each colony's local people, then found new ones."""
    work_done: _WorkDone = defaultdict(list)
    for kind in COLONY_ORDERS:
        turn.carry_out(kind, partial(_work, work_done))
    for (faction, land), done in work_done.items():
        colony = turn.state.factions[faction].colonies[land]
        turn.tell(
            only(faction),
            "colony-work",
            SECTION,
            f"{colony.name} {listed(done)}. It has {colony.wealth} wealth and {count(colony.resources, 'resource')}.",
        )
    for faction in turn.factions:
        for land in list(turn.state.factions[faction].colonies):
            _assimilate(turn, faction, land)
    turn.carry_out(FoundColony, _found)


def _work(work_done: _WorkDone, turn: ShivaTurn, given: Given[ColonyOrder]) -> None:
    if given.order.colony not in turn.state.factions[given.faction].colonies:
        raise Refused("The colony had been captured by then.")
    spend(turn, given)
    work_done[given.faction, given.order.colony].append(
        given.order.apply(turn.state.factions[given.faction], turn.state)
    )
    given.order.judge_story(turn, given.faction)


def _found(turn: ShivaTurn, given: Given[FoundColony]) -> None:
    world = turn.state
    order = given.order
    faction = given.faction
    nation = world.factions[faction]
    land = world.place(order.land)
    require_funded(turn, given)
    if land.owner and land.owner != faction:
        raise Refused(f"{world.name_of(land.owner)} held {land.name} by then.")
    if land.owner is None and land.id not in nation.posts:
        raise Refused(f"You had lost your post in {land.name} by then.")
    require_room(world, land)
    if ruler_consents(turn, faction, land, "a colony", SECTION):
        spend(turn, given)
        settled = plant_colony(turn, faction, land, order.name)
        _enrich(turn, faction, settled, order.story)


def require_room(world: World, place: CityOrLand) -> None:
    """Refuse a colony in a place that has one by now."""
    if place.colony or (place.is_city and world.has_place(slug(_hinterland(place)))):
        raise Refused(f"{place.name} had a colony by then.")


def plant_colony(turn: ShivaTurn, faction: FactionId, place: CityOrLand, name: str) -> PlaceId:
    """Found a colony, and return its land. Beside a city, that is a new one."""
    world = turn.state
    house = world.house
    nation = world.factions[faction]
    key = slug(_hinterland(place)) if place.is_city else place.id
    if place.is_city:
        world.lands[key] = Land(name=_hinterland(place), region=place.region)
    land = world.lands[key]
    land.owner = faction
    nation.colonies[key] = Colony(name=name or land.name, wealth=house.colony_wealth, resources=house.colony_resources)
    lowered = nation.stats[Stat.COLONIAL] - house.leadership_per_colony
    if house.ladders[Stat.COLONIAL].holds(lowered):
        nation.stats[Stat.COLONIAL] = lowered
    founded = f"the colony of {name}" if name else "a colony"
    news = f"{turn.who(faction)} founded {founded} in {land.name}."
    turn.tell(everyone(faction), "colony-founded", SECTION, news, weight=Weight.NOTABLE)
    return key


def revolt_chance(nation: Nation, house: ShivaHouse, land: PlaceId) -> int:
    if troops_in(nation, land).size >= house.colony_guard:
        return 0
    return max(house.colony_revolt_chance - house.colony_revolt_per_culture * total(culture(nation, house)), 0)


def _assimilate(turn: ShivaTurn, faction: FactionId, land: PlaceId) -> None:
    """Roll for a colony's local people to revolt or, failing that, to join it."""
    nation = turn.state.factions[faction]
    house = turn.state.house
    colony = nation.colonies[land]
    chance = revolt_chance(nation, house, land)
    roll = None
    if chance:
        roll = turn.dice.roll(f"colony-revolt/{land}", 100).judged("The colonists", at_most(chance, "revolt", "calm"))
    if roll and roll.passed:
        kept = colony.wealth * (100 - house.colony_revolt_loss) // 100
        toll = f"{colony.wealth - kept} wealth was lost" if colony.wealth > kept else "there was no wealth to lose"
        colony.wealth = kept
        news = f"The people of {colony.name} rose, and {toll}."
        turn.tell(only(faction), "colony-revolt", SECTION, news, weight=Weight.NOTABLE, rolls=[roll])
    elif total(culture(nation, house)) >= house.assimilating_culture:
        roll = turn.dice.roll(f"assimilation/{land}", 100)
        roll = roll.judged("The local people", at_most(house.assimilation_chance, "join", "stay away"))
        if roll.passed:
            _add_colonists(colony, house)
            news = f"Drawn by your culture, local people have joined {colony.name} as a new group of colonists."
            turn.tell(only(faction), "assimilation", SECTION, news, rolls=[roll])
