"""A standing order for a colony: its governor does each turn's work, with an allowance that is paid in advance.

The book lets no wealth be spent in the turn that it is sent home, so the work cannot wait for it to be paid for.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import ClassVar

from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.turns.events import only
from rules.core.turns.turn import Given
from rules.core.wording.prose import count
from rules.shiva.blanks import OwnColony
from rules.shiva.house import EP, ShivaHouse, ep
from rules.shiva.mechanics.colonies import (
    SECTION,
    AddColonists,
    ColonyOrder,
    Convert,
    Develop,
    Investment,
    SendWealth,
    arriving,
    developments_left,
)
from rules.shiva.mechanics.spending import costing
from rules.shiva.state import Colony, Nation, OrderContext, PlaceId, ShivaTurn
from rules.shiva.terms import Stat
from rules.shiva.view import ShivaDraft


class SetGovernor(Order):
    """Gives a colony a governor, or takes its governor away."""

    governed: ClassVar[bool]
    one_per = ("colony",)

    colony: OwnColony

    def replaces(self, earlier: Order) -> bool:
        return isinstance(earlier, SetGovernor) and earlier.colony == self.colony

    def apply(self, colony: Colony, quote: Quote) -> None:
        """Set or remove the governor. What the order costs is the governor's first allowance."""
        colony.governed = self.governed
        colony.allowance += int(quote.cost.get(EP, 0))


class Govern(SetGovernor):
    """Leave a colony to a governor, who works it and sends its wealth home each turn. You pay for it in advance."""

    kind = "govern"
    form = "govern {colony}"
    verbs = ("governor",)
    extra_words = "appoint standing order"
    example = "govern Elmina"
    governed = True

    def check(self, draft: ShivaDraft) -> Quote:
        view = draft.view
        colony = view.nation.colonies[self.colony]
        if colony.governed:
            raise Refused(f"{colony.name} already has a governor.")
        needed = _price_of(governor_tasks(colony, view.nation.stats[Stat.COLONIAL], view.house, view.turn), view.house)
        allowance = min(needed, max(int(draft.left[EP]), 0))
        return Quote(
            f"A governor runs {colony.name} from now on, in each turn that you give it no order yourself.",
            costing(allowance),
            f"This turn's work would take {ep(needed)}, so some of it must wait." if allowance < needed else "",
        )


class DismissGovernor(SetGovernor):
    """Take a colony back into your own hands."""

    kind = "no-governor"
    form = "dismiss governor of {colony}"
    verbs = ("recall governor", "stop governing")
    example = "dismiss governor of Elmina"
    governed = False

    def check(self, draft: ShivaDraft) -> Quote:
        colony = draft.view.nation.colonies[self.colony]
        if not colony.governed:
            raise Refused(f"{colony.name} has no governor.")
        return Quote(f"{colony.name} will do only what you order.")


def governor_tasks(colony: Colony, leadership: int, house: ShivaHouse, turn: int) -> list[type[ColonyOrder]]:
    """What a governor would do with a colony as a turn finds it, in the order that it is carried out."""
    arrives = arriving(colony.wealth, leadership) if colony.wealth else 0
    is_last_chance = not house.lasts_until(turn + 2)
    if 100 * arrives < house.governor_least_arrival * colony.wealth and not is_last_chance:
        arrives = 0
    # A colony costs no more than it sends home, but an empty one must be able to begin again.
    affordable = max(arrives // max(house.investment_price, 1), 0 if colony.wealth else 1)
    investments = list(_investments(colony, house, turn))[:affordable]
    return [SendWealth, *investments] if arrives else investments


def _investments(colony: Colony, house: ShivaHouse, turn: int) -> Iterator[type[ColonyOrder]]:
    # Resources are converted in one turn, sent home in the next and spent in the third.
    if colony.resources >= house.convert_limit and house.lasts_until(turn + 2):
        yield Convert
    if colony.resources < 2 * house.convert_limit and house.lasts_until(turn + 3):
        if developments_left(colony, house):
            yield Develop
        if developments_left(colony, house) <= 1:
            yield AddColonists


def _price_of(work: Iterable[type[ColonyOrder]], house: ShivaHouse) -> int:
    return sum(house.investment_price for task in work if issubclass(task, Investment))


def govern(nation: Nation, context: OrderContext, ordered: Collection[PlaceId]) -> dict[PlaceId, int]:
    """Have the governors do their work, except in the colonies that were `ordered`. Returns what each one spent."""
    house = context.house
    spent: dict[PlaceId, int] = {}
    for land, colony in nation.colonies.items():
        if not colony.governed or land in ordered:
            continue
        for task in governor_tasks(colony, nation.so_far.opening_leadership, house, context.turn):
            price = _price_of([task], house)
            if price <= colony.allowance:
                task(colony=land).apply(nation, context)
                colony.allowance -= price
                spent[land] = spent.get(land, 0) + price
    return spent


def renew_allowances(nation: Nation, context: OrderContext) -> None:
    """Bill the coming income for next turn's work, less what is left of this turn's allowances."""
    house = context.house
    for colony in nation.colonies.values():
        work = governor_tasks(colony, nation.stats[Stat.COLONIAL], house, context.turn + 1) if colony.governed else []
        nation.so_far.governors_bill += _price_of(work, house) - colony.allowance
        colony.allowance = _price_of(work, house)


def run_governors(turn: ShivaTurn) -> None:
    """Appoint and dismiss governors, and have them work.

    It comes before the colonies' own orders, so that all the wealth sent home by then is the governors'.
    """
    turn.carry_out(SetGovernor, _set_governor)
    ordered = {given.order.colony for given in turn.orders(ColonyOrder)}
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        if spent := govern(nation, turn.state, ordered):
            worked = f"Your governors worked {count(len(spent), 'colony')}"
            news = f"{worked}, sending {ep(nation.so_far.wealth_home)} home and spending {ep(sum(spent.values()))}."
            turn.tell(only(faction), "governors", SECTION, news)


def pay_governors(turn: ShivaTurn) -> None:
    """Renew every allowance, once nothing more can befall the colonies this turn."""
    for faction in turn.factions:
        renew_allowances(turn.state.factions[faction], turn.state)


def _set_governor(turn: ShivaTurn, given: Given[SetGovernor]) -> None:
    colony = turn.state.factions[given.faction].colonies.get(given.order.colony)
    if colony is None:
        raise Refused("The colony had been captured by then.")
    turn.charge(given, SECTION)
    given.order.apply(colony, given.quote)
    news = f"{colony.name} now has a governor." if colony.governed else f"{colony.name} no longer has a governor."
    turn.tell(only(given.faction), given.order.kind, SECTION, news)
