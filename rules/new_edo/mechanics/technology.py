"""Plans, prerequisites and the Biosystem Safety Certificate."""

from collections.abc import Collection
from typing import Annotated, Any

from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.slots import Options
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, indefinite, listed
from rules.new_edo.assets import AssetId
from rules.new_edo.goods import purse
from rules.new_edo.house import EdoHouse
from rules.new_edo.plan import Plan
from rules.new_edo.state import Colony, EdoTurn, colonies
from rules.new_edo.supply import allot
from rules.new_edo.terms import RADIOS, SYNONYMS, Building, Good, JobItem, Kind
from rules.new_edo.view import EdoDraft

SECTION = "Technology"


def certified(colony: Colony, house: EdoHouse) -> bool:
    return colony.research_turns >= house.certificate_turns


def _all_plans_open(colony: Colony, house: EdoHouse) -> bool:
    centre = Building.TECHNOLOGY_CENTRE
    return bool(colony.having(centre) and allot(colony, house).count(centre))


def obstacle(colony: Colony, item: JobItem, house: EdoHouse) -> str:
    """Why the colony may not make an item yet, if it may not."""
    recipe = house.recipe(item)
    if recipe.plan and item not in colony.plans and not _all_plans_open(colony, house):
        return f"That needs its plan first: `buy {item}` costs {recipe.plan} TC, and you can use it a turn later."
    if missing := [kind for kind in recipe.needs if not colony.having(kind)]:
        return f"That needs {listed(map(indefinite, missing))} first."
    if isinstance(item, Building) and house.structures[item].certificate and not certified(colony, house):
        return "That needs a Biosystem Safety Certificate, which your colony does not have."
    return ""


def require_available(colony: Colony, item: JobItem, house: EdoHouse) -> None:
    if why := obstacle(colony, item, house):
        raise Refused(why)


def available(draft: EdoDraft, item: JobItem) -> bool:
    colony = draft.view.colony
    house = draft.view.house
    factory = house.recipe(item).factory
    return not obstacle(colony, item, house) and bool(factory and colony.having(factory))


def advanced_kinds(colony: Colony, house: EdoHouse, working: Collection[AssetId]) -> set[Kind]:
    """The kinds of structure and unit that need a plan, and of which it has one at work."""
    kinds: set[Kind] = {one.kind for key, one in colony.structures.items() if key in working}
    kinds |= {unit.kind for key, unit in colony.units.items() if key in working}
    return {kind for kind in kinds if house.recipe(kind).plan}


def require_contact(draft: EdoDraft) -> None:
    if not draft.projected(Plan).supply.count(*RADIOS):
        raise Refused("Without a working Command Centre you cannot reach your sponsor.")


def _plans(draft: EdoDraft) -> Options:
    return {kind: str(kind) for kind in draft.view.house.plans}


def _within_means(draft: EdoDraft, kind: Any) -> bool:
    colony = draft.view.colony
    return kind not in colony.plans and draft.view.house.recipe(kind).plan <= colony.stock(Good.CREDITS)


class BuyPlan(Order):
    """Spend tech credits on the plan for an advanced structure or unit. It is yours for good, from next turn."""

    kind = "buy"
    form = "buy {plan}"
    verbs = ("purchase", "research", "unlock")
    extra_words = "plan blueprint technology tech"
    example = "buy Landing Field"
    one_per = ("plan",)

    plan: Annotated[Kind, FilteredName("plan", _plans, SYNONYMS, sensible=_within_means)]

    def check(self, draft: EdoDraft) -> Quote:
        colony = draft.view.colony
        house = draft.view.house
        if self.plan in colony.plans:
            raise Refused("You have that plan already.")
        require_contact(draft)
        with_plan = colony.model_copy(update={"plans": [self.plan]})
        return Quote(
            f"Buy the plan for the {self.plan}, to use from next turn.",
            purse({Good.CREDITS: house.recipe(self.plan).plan}),
            obstacle(with_plan, self.plan, house),
        )


def buy_plans(turn: EdoTurn) -> None:
    turn.carry_out(BuyPlan, _buy)


def _buy(turn: EdoTurn, given: Given[BuyPlan]) -> None:
    turn.charge(given, f"Plans: {given.order.plan}")
    turn.state.factions[given.faction].plans.append(given.order.plan)
    turn.tell(only(given.faction), "plan-bought", SECTION, f"You now have the plan for the {given.order.plan}.")


def study_the_biosystem(turn: EdoTurn) -> None:
    house = turn.state.house
    for faction, colony in colonies(turn):
        if certified(colony, house) or not colony.at_work(Building.RESEARCH_STATION):
            continue
        colony.research_turns += 1
        if certified(colony, house):
            news = "You have a Biosystem Safety Certificate: Farms, Commercial Zones and Residential Zones are allowed."
            turn.tell(only(faction), "certificate", SECTION, news, weight=Weight.MAJOR)
        elif colony.research_turns == 1:
            left = count(house.certificate_turns - 1, "more turn")
            news = f"Your biologists think that {left} of work could prove the open air safe. Keep it to yourselves."
            turn.tell(only(faction), "research-hint", SECTION, news, weight=Weight.NOTABLE)
