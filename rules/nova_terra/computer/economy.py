"""The computer's taxes, cities, industries and surplus."""

import math
from decimal import ROUND_DOWN, Decimal
from random import Random

from rules.core.arithmetic import whole_cents
from rules.core.orders import Proposal
from rules.core.orders.responses import Accept
from rules.nova_terra.computer.diplomacy import trade_wanted
from rules.nova_terra.computer.judgment import menaces, navy_budget, rolls_under, turns_left
from rules.nova_terra.dockyard import yards_of
from rules.nova_terra.house import DOLLARS, share
from rules.nova_terra.mechanics.arsenals import ArsenalWeapon, Tool, arsenals
from rules.nova_terra.mechanics.cities import BuildIndustry, FoundCity, has_large_harbour, price_of_industry
from rules.nova_terra.mechanics.growth import Allot
from rules.nova_terra.mechanics.harbours import BuildYard
from rules.nova_terra.mechanics.propaganda import Direction, Propaganda, PropagandaSide, Sway
from rules.nova_terra.mechanics.research import open_to_research
from rules.nova_terra.mechanics.taxation import Tax
from rules.nova_terra.mechanics.transfers import Transfer
from rules.nova_terra.mechanics.yardwork import Fund
from rules.nova_terra.names import CITY_NAMES
from rules.nova_terra.state import CityId
from rules.nova_terra.terms import Industry, Matter, Stat
from rules.nova_terra.view import NovaDraft

_ARSENAL_LINES = (((381, ArsenalWeapon.GUNS), (533, ArsenalWeapon.TORPEDOES)), ((203, ArsenalWeapon.GUNS),))
_YEARS_TO_GROW = 2
"""What a new city needs before it can have an industry."""
_YEARS_OF_FULL_TAX = 2
"""While there are trade agreements to pay for."""
_MOST_CITIES = 12
_HURRIED_JOBS = 4
_CHEAP_BOUTIQUES = 2
_POINTS_A_DOLLAR = Decimal("0.6")
"""The least score that it expects of an investment."""


def plan_the_year(draft: NovaDraft, random: Random) -> None:
    """Set the tax, allot growth to the cities that are too small for an industry, and perhaps found one."""
    view = draft.view
    nation = view.nation
    rate = _tax_rate(draft)
    if rate != nation.tax:
        draft.try_add(Tax(rate=rate))
    cities = sorted(nation.cities, key=lambda key: (nation.cities[key].output, key))
    young = [key for key in reversed(cities) if nation.cities[key].output < view.house.industry_output]
    growth = nation.growth_due
    for key in young:
        amount = min(growth, view.house.industry_output * Decimal("1.1") - nation.cities[key].output)
        if amount > 0 and draft.try_add(Allot(amount=amount, city=key)):
            growth -= amount
    has_time = turns_left(view) > _YEARS_TO_GROW * view.house.turns_per_year
    if has_time and len(young) < 2 and len(_free_cities(draft)) < 2 and 0 < len(cities) < _MOST_CITIES:
        draft.try_add(FoundCity(name=random.choice(CITY_NAMES.starts) + random.choice(CITY_NAMES.ends)))


def _tax_rate(draft: NovaDraft) -> Decimal:
    """The tax that raises as much as it has a use for, since lower tax means faster growth."""
    view = draft.view
    house = view.house
    if view.economy <= 0 or house.year_of(view.turn) <= _YEARS_OF_FULL_TAX:
        return house.safe_tax
    due = view.commitments
    shipping = due.pop("Fleet upkeep") + due.pop("Ships in the yards")
    if turns_left(view) > house.turns_per_year:
        # The yards never take all that it would like to spend.
        shipping = max(shipping, (shipping + navy_budget(view)) / 2)
    outlay = (
        due.pop("Trade fees") + len(set(trade_wanted(view)) - menaces(view)) * share(house.trade_fee, view.economy) / 2
    )
    outlay += house.research_price * len(open_to_research(draft))
    needed = (shipping + sum(due.values())) * house.turns_per_year + outlay - view.nation.balance(DOLLARS)
    boutique = price_of_industry(draft, Industry.BOUTIQUE)
    most = share(house.safe_tax, view.economy) * house.turns_per_year
    if _free_cities(draft) and needed + boutique < most:
        needed += boutique
    # Growth goes by the year's tax rounded up, so it may as well take the whole percent.
    yearly = max(math.ceil(100 * needed / view.economy), 0)
    return min((Decimal(yearly) / house.turns_per_year).quantize(Decimal("0.01"), ROUND_DOWN), house.safe_tax)


def _free_cities(draft: NovaDraft) -> list[CityId]:
    """The cities that could take an industry now."""
    return [
        key
        for key, city in sorted(draft.view.nation.cities.items())
        if city.industry is None and city.output >= draft.view.house.industry_output
        if not has_large_harbour(draft, key)
    ]


def open_industry(draft: NovaDraft, random: Random) -> None:
    view = draft.view
    if free := _free_cities(draft):
        draft.try_add(BuildIndustry(industry=_next_industry(draft, random), city=free[0]))
    for key, weapons in zip(sorted(arsenals(draft)), _ARSENAL_LINES, strict=False):
        if not view.nation.cities[key].calibres:
            draft.try_add(Tool(arsenal=key, weapons=weapons))


def _wants_dirt_farm(draft: NovaDraft) -> bool:
    """Whether to open a Dirt Farm.

    It does while the land that it would clear is worth its price, and the cheap Boutiques still have cities to go to.
    """
    view = draft.view
    if not view.house.final_year or view.turn > turns_left(view):
        return False
    owned = [city.industry for city in view.nation.cities.values()]
    if Industry.DIRT_FARM not in owned:
        return True
    has_room = len(_free_cities(draft)) > _CHEAP_BOUTIQUES - owned.count(Industry.BOUTIQUE)
    points = view.house.land_score * turns_left(view)
    return has_room and points > price_of_industry(draft, Industry.DIRT_FARM) * _POINTS_A_DOLLAR


def _next_industry(draft: NovaDraft, random: Random) -> Industry:
    view = draft.view
    owned = [city.industry for city in view.nation.cities.values()]
    if not view.steel:
        return Industry.STEELWORKS
    if Industry.BOUTIQUE not in owned:
        return Industry.BOUTIQUE
    if _wants_dirt_farm(draft):
        return Industry.DIRT_FARM
    if Industry.ARSENAL not in owned and not view.calibres and rolls_under(view, Stat.MILITARISM, random):
        return Industry.ARSENAL
    return Industry.BOUTIQUE


def spendable(draft: NovaDraft) -> Decimal:
    """What is left, less what it must put by for a Boutique that it can afford before the year is out."""
    view = draft.view
    left = draft.left[DOLLARS]
    if len(_free_cities(draft)) <= len(draft.earlier(BuildIndustry)):
        return left
    rate = next((order.rate for order in draft.earlier(Tax)), view.nation.tax)
    turns_to_come = view.house.next_new_year(view.turn) - view.turn - 1
    to_come = turns_to_come * (share(rate, view.economy) - sum(view.commitments.values()))
    needed = price_of_industry(draft, Industry.BOUTIQUE) - to_come
    return left - needed if 0 < needed <= left else left


def _excess(draft: NovaDraft) -> Decimal:
    """What it has left over the safe surplus. The fees of treaties that may yet fail count as unspent."""
    view = draft.view
    left = draft.left[DOLLARS]
    treaties = (entry.quote for entry in draft.entries if isinstance(entry.order, Proposal | Accept))
    in_doubt = sum(quote.cost.get(DOLLARS, 0) for quote in treaties if quote)
    return whole_cents(min(left + in_doubt - share(view.house.safe_surplus, view.economy), left))


def spend_surplus(draft: NovaDraft) -> None:
    """Spend the surplus on anything of use, before the government takes it."""
    view = draft.view
    nation = view.nation
    building = [(key, ship.job) for key, ship in sorted(nation.ships.items()) if ship.job and ship.job.owed]
    for key, job in building[:_HURRIED_JOBS]:
        if (excess := _excess(draft)) > 0:
            draft.try_add(Fund(ship=key, pace=whole_cents(job.instalment + excess)))
    for stat, direction in ((Stat.DETERMINATION, Direction.UP), (Stat.CHAUVINISM, Direction.DOWN)):
        if (excess := _excess(draft)) > 0 and view.house.culture_point_price:
            points = min(math.ceil(excess / view.house.culture_point_price), view.house.culture_points_a_year)
            draft.try_add(Sway(stat=stat, direction=direction, points=max(points, 1)))
    for other, relation in view.relations.items():
        entry = view.foreign[other]
        embattled_ally = relation.allied and not entry.npc and "at war" in entry.treaties.values()
        if embattled_ally and (excess := _excess(draft)) > 0:
            draft.try_add(Transfer(amount=excess, nation=other))
    for place, yard in yards_of(nation).items():
        if _excess(draft) > 0:
            draft.try_add(BuildYard(size=(yard.size or 0) + 1, place=place))
    if _excess(draft) > 0:
        draft.try_add(
            Propaganda(amount=Decimal(5), side=PropagandaSide.FOR, matter=Matter.SURPLUS, nation=view.faction)
        )
