"""What will go wrong if the orders stay as they are."""

from collections.abc import Iterator

from rules.core.wording.prose import count, percent
from rules.nova_terra.forces import garrison_at, garrison_needed, overhaul_due, port_surcharge
from rules.nova_terra.house import DOLLARS, dollars, share
from rules.nova_terra.mechanics.growth import Allot
from rules.nova_terra.mechanics.hostility import DeclareWar, call_to_arms
from rules.nova_terra.mechanics.voyages import Ferry
from rules.nova_terra.navy import names_of
from rules.nova_terra.plan import Plan
from rules.nova_terra.terms import Stat
from rules.nova_terra.view import NovaDraft


def warnings(draft: NovaDraft) -> list[str]:
    return [*_affairs_of_state(draft), *_forces_and_garrisons(draft)] if draft.view.turn else []


def _affairs_of_state(draft: NovaDraft) -> Iterator[str]:
    view = draft.view
    nation = view.nation
    left = draft.left[DOLLARS]
    declared = {order.nation for order in draft.earlier(DeclareWar)}
    for call in nation.calls:
        if call.enemy not in declared and {call.ally, call.enemy} <= view.others.keys():
            yield call_to_arms(view.others[call.ally], view.others[call.enemy])
    if left < 0:
        yield f"You are {dollars(-left)} short. Work will slow, and if upkeep goes unpaid, units drop into reserve."
    if nation.growth_due > 0 and not draft.earlier(Allot):
        yield f"{dollars(nation.growth_due)} of growth will be spread over your cities unless you `allot` it."
    limit = share(view.house.safe_surplus, view.economy)
    if view.house.closes_year(view.turn) and left > limit:
        odds = percent(100 - nation.culture[Stat.DETERMINATION])
        yield f"The year ends with this turn. With over {dollars(limit)} left, you risk losing it all ({odds})."


def _forces_and_garrisons(draft: NovaDraft) -> Iterator[str]:
    navy = draft.projected(Plan).navy
    house = draft.view.house
    nation = navy.nation
    reinforced = {order.place for order in draft.earlier(Ferry)}
    for key, city in nation.held.items():
        leaving = sum(one.size for unit, one in nation.forces.items() if one.place == key and unit in navy.taken)
        short = garrison_needed(city.output, house) - garrison_at(nation, key) + leaving
        if short > 0 and city.partner_turns is None and key not in reinforced:
            yield f"{city.name}'s garrison is {count(short, 'company')} short, so it yields nothing and may rise."
    if surcharge := port_surcharge(nation, house):
        yield f"Your fleet has outgrown your ports, which costs {dollars(surcharge)} a turn: `build port`."
    idle = [ship for key, ship in nation.ships.items() if ship.job is None and key not in navy.taken]
    if due := [ship for ship in idle if overhaul_due(ship, house) <= navy.turn]:
        yield f"Due for overhaul, and weakening each year without it: {names_of(due)}. `overhaul all ships`"
