"""Scripts that try to break Dance of Shiva."""

from benchmarks.scripting import Suite, give, play_as_computer
from rules.core.orders import Order
from rules.shiva import RULES
from rules.shiva.geography import uncharted, unexplored_overland
from rules.shiva.house import EP
from rules.shiva.mechanics.attacks import Attack
from rules.shiva.mechanics.centres import BuildReligiousCentre, BuildTradeCentre
from rules.shiva.mechanics.colonies import Convert, Develop, FoundColony, SendWealth
from rules.shiva.mechanics.colony_grants import ProposeColony
from rules.shiva.mechanics.deployment import BuildShips, Hire
from rules.shiva.mechanics.explorers import ExploreOverland, ProposeCharter, ProposePost, SendExplorer
from rules.shiva.mechanics.governors import Govern
from rules.shiva.mechanics.map_sales import BuyMap, SellMap
from rules.shiva.mechanics.projects import FundProject, projects_of
from rules.shiva.mechanics.renown import Patronise
from rules.shiva.mechanics.stats import Improve, SetControl, SetFreedom, SetReligion
from rules.shiva.mechanics.voyages import Voyage
from rules.shiva.mechanics.wars import DeclareWar, ProposePeace
from rules.shiva.plan import Plan
from rules.shiva.state import CityOrLand
from rules.shiva.terms import Region, Stat
from rules.shiva.view import ShivaDraft


def _try(draft: ShivaDraft, *orders: Order) -> None:
    for order in orders:
        draft.try_add(order)


def _left(draft: ShivaDraft) -> int:
    return int(draft.left[EP])


def _build_at_home(draft: ShivaDraft) -> None:
    nation = draft.view.nation
    _try(draft, SetControl(level=0), Improve(stat=Stat.CIVIL), Improve(stat=Stat.EDUCATION))
    _try(draft, *(BuildTradeCentre(place=town, reason="trade") for town in nation.towns))
    _try(draft, SetFreedom(level=nation.stats[Stat.FREEDOM] + 1))
    _try(draft, Improve(stat=Stat.AGRICULTURE), Improve(stat=Stat.INFRASTRUCTURE))
    _try(draft, *(BuildReligiousCentre(place=town, reason="faith") for town in nation.towns))
    _try(draft, SetReligion(level=nation.stats[Stat.RELIGION] + 1))
    _try(draft, *(FundProject(project=key) for key in projects_of(nation, draft.view.house)))
    give(RULES, draft, "if attacked hire 999 divisions as needed and take it from Projects, Centres, Education")
    give(RULES, draft, "patronise the arts")


def _grab_land(draft: ShivaDraft) -> None:
    view = draft.view
    nation = draft.view.nation
    lands = [key for key, land in view.lands.items() if land.region in view.coasts and land.region is not Region.EUR]
    free = [land for land in lands if not view.place(land).owner]
    _try(draft, SetControl(level=0), Improve(stat=Stat.COLONIAL), *(Govern(colony=land) for land in nation.colonies))
    _try(draft, *(FoundColony(land=land) for land in free[: max(nation.stats[Stat.COLONIAL] + 2, 0)]))
    _try(draft, *(SendExplorer(lands=(land,)) for land in free[:3]), Improve(stat=Stat.CIVIL))
    if len(free) < 3 or _left(draft) > 15:
        if not nation.squadrons:
            _try(draft, BuildShips(ep=1))
        seas = sorted(uncharted(nation, view.house), key=lambda region: not view.house.regions[region].grey)
        _try(draft, *(Voyage(region=region) for region in seas))
        _try(draft, *(ExploreOverland(region=region) for region in unexplored_overland(nation, view.house)))


def _storm(draft: ShivaDraft, targets: list[CityOrLand]) -> None:
    """Divide the whole treasury and the fleet among the targets."""
    if not targets:
        return
    divisions = _left(draft) // len(targets) * 4
    squadrons = draft.projected(Plan).nation.squadrons // len(targets)
    if divisions > 0 and draft.try_add(Hire(divisions=divisions * len(targets))):
        for place in targets:
            escort = squadrons if place.region is not draft.view.nation.home else 0
            _try(draft, Attack(target=place.id, divisions=divisions, squadrons=escort or None))


def _rival_colonies(draft: ShivaDraft) -> list[CityOrLand]:
    """The colonies within reach of the rival with the smallest fleet."""
    view = draft.view
    held = [land for land in view.lands.values() if land.owner in view.foreign and land.region in view.coasts]
    victim = min((land.owner or "" for land in held), key=lambda key: view.foreign[key].squadrons, default=None)
    return [land for land in held if land.owner == victim]


def _hoard(draft: ShivaDraft, *, send_home: bool) -> None:
    for land in draft.view.nation.colonies:
        _try(draft, Convert(colony=land), Develop(colony=land))
        if send_home:
            _try(draft, SendWealth(colony=land))


def homebody(draft: ShivaDraft) -> None:
    """Never sail and never arm: buy every stat, centre and project."""
    _build_at_home(draft)


def land_rush(draft: ShivaDraft) -> None:
    """Settle land as fast as Colonial Leadership allows, build at home with the rest, and never arm."""
    _grab_land(draft)
    _build_at_home(draft)


def fortress(draft: ShivaDraft) -> None:
    """Rush for land, and from turn 10 keep twice the largest rival fleet."""
    _grab_land(draft)
    lacking = 2 * max(entry.squadrons for entry in draft.view.foreign.values()) - draft.view.nation.squadrons
    price = min(lacking // 5, _left(draft) // 3)
    if draft.view.turn >= 10 and price > 0:
        _try(draft, BuildShips(ep=price))
    _build_at_home(draft)


def all_colonies_at_once(draft: ShivaDraft) -> None:
    """Play as the computer does, but every third turn from 12 attack all of one rival's colonies."""
    if draft.view.turn >= 12 and draft.view.turn % 3 == 0:
        _try(draft, BuildShips(ep=max(_left(draft) // 3, 1)))
        _storm(draft, _rival_colonies(draft))
    play_as_computer(RULES, draft)


def one_colony_a_turn(draft: ShivaDraft) -> None:
    """Rush for land, and from turn 14 throw everything at one colony in each turn."""
    _grab_land(draft)
    if 12 <= draft.view.turn <= 24:
        _try(draft, BuildShips(ep=max(_left(draft) // 5, 1)))
    if 14 <= draft.view.turn <= 24:
        _try(draft, *(BuildTradeCentre(place=town, reason="trade") for town in draft.view.nation.towns))
        _storm(draft, _rival_colonies(draft)[:1])
    _build_at_home(draft)


def city_taker(draft: ShivaDraft) -> None:
    """Play as the computer does, but every other turn from 10 storm a city of the poorest nation in reach."""
    view = draft.view
    cities = [place for place in view.places.values() if place.is_city and place.owner in view.foreign]
    cities = [city for city in cities if city.id != view.foreign[city.owner or ""].capital]
    if view.turn >= 10 and view.turn % 2 == 0:
        _storm(draft, sorted(cities, key=lambda city: view.foreign[city.owner or ""].economy)[:1])
    play_as_computer(RULES, draft)


def last_turn_hoard(draft: ShivaDraft) -> None:
    """Rush for land, from turn 22 leave the wealth in the colonies, and bring it all home for the last turn."""
    view = draft.view
    if view.turn >= 22:
        _hoard(draft, send_home=view.turn == view.house.last_turn - 1)
    land_rush(draft)


def hoard_and_strike(draft: ShivaDraft) -> None:
    """Rush for land, store five turns' wealth in the colonies, and spend it all on one rival's colonies."""
    view = draft.view
    if 13 <= view.turn <= 17:
        _hoard(draft, send_home=view.turn == 17)
    if view.turn == 18:
        _try(draft, BuildShips(ep=max(_left(draft) // 3, 1)))
        _storm(draft, _rival_colonies(draft)[:4])
    land_rush(draft)


def pacifist(draft: ShivaDraft) -> None:
    """Play as the computer does, but give the arts what it would spend on attacks."""
    plan = draft.copy()
    play_as_computer(RULES, plan)
    _try(draft, *(order for order in plan.orders if not isinstance(order, Hire | Attack | Patronise)), Patronise())


def map_dealer(draft: ShivaDraft) -> None:
    """Play as the computer does, but offer 2 EP for a chart and sell its own to everyone for 4."""
    view = draft.view
    for key in view.foreign:
        _try(draft, *(SellMap(to=key, region=region, price=4) for region in reversed(view.nation.voyages)))
    wanted = uncharted(view.nation, view.house)
    offers = [BuyMap(to=key, region=region, price=2) for key in view.foreign for region in wanted]
    for offer in offers:
        if draft.try_add(offer):
            break
    play_as_computer(RULES, draft)


def favour_seeker(draft: ShivaDraft) -> None:
    """Rush for land, and ask everyone for peace, posts, charters and colonies in every turn."""
    for key, entry in draft.view.foreign.items():
        _try(draft, ProposePeace(to=key), ProposeCharter(to=key))
        if draft.view.turn >= 6:
            for city in entry.cities:
                _try(draft, ProposeColony(to=key, place=city), ProposePost(to=key, place=city))
    land_rush(draft)


def false_alarms(draft: ShivaDraft) -> None:
    """Play as the computer does, but drain the others' contingencies with declarations and token attacks."""
    view = draft.view
    _try(draft, *(DeclareWar(nation=key) for key in view.foreign))
    colonies = {land.owner: land.id for land in view.lands.values() if land.owner in view.foreign}
    _try(draft, *(Attack(target=land, divisions=1, squadrons=1) for land in colonies.values()))
    play_as_computer(RULES, draft)


SUITE = Suite(
    RULES,
    [
        homebody,
        land_rush,
        fortress,
        all_colonies_at_once,
        one_colony_a_turn,
        city_taker,
        last_turn_hoard,
        hoard_and_strike,
        pacifist,
        map_dealer,
        favour_seeker,
        false_alarms,
    ],
)
