"""Next turn as the orders so far would leave it, with no dice, no battles, and the markets as they are."""

from dataclasses import dataclass

from rules.shiva import accounts
from rules.shiva.accounts import Terms, total
from rules.shiva.mechanics.centres import BuildCentre
from rules.shiva.mechanics.colonies import COLONY_ORDERS, ColonyOrder
from rules.shiva.mechanics.deployment import Deployment
from rules.shiva.mechanics.economic_centres import recount
from rules.shiva.mechanics.governors import SetGovernor, govern, renew_allowances
from rules.shiva.mechanics.growth import grow_nation
from rules.shiva.mechanics.projects import FundProject, complete_projects
from rules.shiva.mechanics.renown import Patronise, surplus
from rules.shiva.mechanics.spending import PredictableOrder, unspent
from rules.shiva.mechanics.stats import ChangeStat
from rules.shiva.mechanics.unrest import unrest
from rules.shiva.view import ShivaDraft

_PREDICTABLE: tuple[type[PredictableOrder], ...] = (ChangeStat, FundProject, Deployment, BuildCentre, *COLONY_ORDERS)


@dataclass(frozen=True, slots=True)
class Forecast:
    """What the turn's close would bring a nation: its income, its bank, its risk of unrest and its news."""

    earned: Terms
    income: Terms
    """What is earned, made up to the least income."""
    banked: int
    wasted: int
    unrest: Terms
    changes: list[str]


def forecast(draft: ShivaDraft) -> Forecast:
    """Play the orders that need no dice on a copy of the nation, and close its turn."""
    view = draft.view
    house = view.house
    nation = view.nation.model_copy(deep=True)
    nation.begin_turn()
    for kind in _PREDICTABLE:
        for order in draft.earlier(kind):
            order.apply(nation, view)
    for entry in draft.entries:
        if entry.quote and isinstance(entry.order, SetGovernor):
            entry.order.apply(nation.colonies[entry.order.colony], entry.quote)
    govern(nation, view, {order.colony for order in draft.earlier(ColonyOrder)})
    changes = [f"{project.name} is finished." for project in complete_projects(nation, view)]
    changes += grow_nation(nation, house)
    neighbours = (entry.culture for entry in view.foreign.values() if entry.home is nation.home)
    unrest_causes = unrest(nation, house, max(neighbours, default=total(accounts.culture(nation, house))))
    changes += recount(nation, house)
    renew_allowances(nation, view)
    earned = accounts.earnings(nation, house, view.contacted_output)
    left = unspent(draft)
    if any(order.ep is None for order in draft.earlier(Patronise)):
        left -= surplus(left, house, view.turn)
    banked = min(left, house.bank_cap)
    return Forecast(earned, accounts.with_floor(earned, house), banked, left - banked, unrest_causes, changes)
