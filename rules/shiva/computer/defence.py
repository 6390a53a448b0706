"""The computer's contingency order, its standing army and its fleet."""

from collections.abc import Iterator
from random import Random

from rules.core.arithmetic import divide_up
from rules.core.orders import Order
from rules.shiva.accounts import total
from rules.shiva.blanks import MOST_UNITS
from rules.shiva.computer.outlook import WELL_OFF, ep_left, has_time
from rules.shiva.mechanics.contingency import SetContingency
from rules.shiva.mechanics.deployment import BuildShips, Recall, Recruit, Station
from rules.shiva.mechanics.stats import Improve
from rules.shiva.terms import Stat
from rules.shiva.view import ShivaDraft

_MOST_HIRED = 1000
_DISPENSABLE = (Stat.INFRASTRUCTURE, Stat.AGRICULTURE, Stat.EDUCATION)
_DISPENSABLE_WHILE_POOR = (*_DISPENSABLE, "Centres", Stat.FREEDOM, Stat.CIVIL, "Voyages")


def stand_ready(draft: ShivaDraft, random: Random) -> Iterator[Order]:
    """Keep the contingency order up to date, and recall the garrisons that guard no colony."""
    nation = draft.view.nation
    sources = _DISPENSABLE if total(nation.income) > 2 * WELL_OFF else _DISPENSABLE_WHILE_POOR
    order = SetContingency(divisions=_MOST_HIRED, as_needed=True, sources=sources)
    if nation.contingency != order.contingency:
        yield order
    yield from (Recall(place=key) for key in nation.garrisons if key not in nation.colonies)


def arm(draft: ShivaDraft, random: Random) -> Iterator[Order]:
    """Build ships, recruit, guard a colony and train the forces, when well off or at war."""
    view = draft.view
    nation = view.nation
    house = view.house
    if ep_left(draft) < WELL_OFF and not view.wars:
        return
    # The whole fleet meets every landing, so it is the cheapest guard for many colonies.
    rival_fleet = max((published.squadrons for published in view.foreign.values()), default=0)
    free_fleet = min(house.fleet_upkeep_above, default=0)
    wanted_fleet = max(free_fleet, rival_fleet if rival_fleet > 2 * free_fleet else 0)
    full_price = divide_up(wanted_fleet - nation.squadrons, house.squadrons_per_ep)
    price = min(full_price, ep_left(draft) // 3, MOST_UNITS)
    if price > 0:
        yield BuildShips(ep=price)
    if nation.divisions + house.divisions_per_ep <= min(house.army_upkeep_above, default=0):
        yield Recruit(ep=1)
    unguarded = [land for land in nation.colonies if land not in nation.garrisons]
    if unguarded and nation.army.standing >= 3 * house.colony_guard > 0:
        yield Station(divisions=house.colony_guard, place=random.choice(unguarded))
    for stat in (Stat.MILITARY, Stat.NAVY, Stat.ARMY):
        if ep_left(draft) >= WELL_OFF + house.bank_cap and has_time(view, 2):
            yield Improve(stat=stat)
