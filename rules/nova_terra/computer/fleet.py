"""The computer's shipbuilding, harbours and ventures on the frontier."""

import math
from random import Random

from rules.nova_terra.assets import Ship
from rules.nova_terra.battle.appraisal import exchange, fresh_ships_a_dollar
from rules.nova_terra.computer.designs import latest_mark, refurbish
from rules.nova_terra.computer.economy import spendable
from rules.nova_terra.computer.garrisons import raise_force
from rules.nova_terra.computer.judgment import PIONEER, battle_line, is_hawk, navy_budget, neighbours, turns_left
from rules.nova_terra.design.figures import DesignId, ShipType
from rules.nova_terra.dockyard import capacity, payments, ship_instalments, tons_used, yards_of
from rules.nova_terra.forces import (
    fleet_upkeep,
    is_auxiliary,
    overhaul_due,
    port_surcharge,
    profile_in,
)
from rules.nova_terra.guidelines import build_months, calibres_needed
from rules.nova_terra.house import DOLLARS
from rules.nova_terra.mechanics.arsenals import calibres_on_hand
from rules.nova_terra.mechanics.frontier import Explore, Terraform
from rules.nova_terra.mechanics.harbours import BuildPort, BuildYard, Dredge
from rules.nova_terra.mechanics.maintenance import Overhaul, Repair, Scrap, SellSpares, UseSpares
from rules.nova_terra.mechanics.marines import Raise
from rules.nova_terra.mechanics.readiness import Mobilize
from rules.nova_terra.mechanics.research import Research, open_to_research
from rules.nova_terra.mechanics.shipbuilding import LayDown
from rules.nova_terra.plan import Plan
from rules.nova_terra.terms import Company, Industry, Readiness, Stat
from rules.nova_terra.view import NovaDraft, NovaView

TRANSPORT = "transport"
_WARSHIPS = ("battleship", "heavy-cruiser", "light-cruiser", "destroyer", "attack-submarine", "sloop")
_HAWKS_TRANSPORTS = 9
_MOST_SHIPS = 45
_KEELS_A_TURN = 2
_FIRST_INSTALMENT = 5
"""About the most that a new ship costs in her first turn."""
_ENOUGH_SITES = 12
_WORTH_REPAIRING = 85
_TURNS_TO_USE_A_YARD = 10
_CREW = ((9, Company.LI), (3, Company.ENGINEER))


def mend_ships(draft: NovaDraft) -> None:
    """Repair damaged ships, overhaul or scrap those that are due in peace, and use up spares."""
    view = draft.view
    taken = draft.projected(Plan).navy.taken
    idle = {key: ship for key, ship in sorted(view.nation.ships.items()) if ship.job is None and key not in taken}
    worth_it = _WORTH_REPAIRING if view.at_war else 100
    if damaged := tuple(key for key, ship in idle.items() if ship.condition < worth_it):
        draft.try_add(Repair(ships=damaged))
    due = [key for key, ship in idle.items() if overhaul_due(ship, view.house) <= view.turn and key not in damaged]
    if not view.at_war:
        for key in due[:2]:
            if _is_obsolete(view, idle[key]):
                draft.try_add(Scrap(ship=key))
            elif not refurbish(draft, key):
                draft.try_add(Overhaul(ships=(key,)))
    if view.nation.spare_parts:
        building = [key for key, ship in sorted(view.nation.ships.items()) if ship.job and ship.job.owed > 1]
        if not (building and draft.try_add(UseSpares(ship=building[-1]))):
            draft.try_add(SellSpares())


def _is_obsolete(view: NovaView, ship: Ship) -> bool:
    design = view.nation.design_of(ship, view.house)
    return design.type is ShipType.SUBMARINE and not design.torpedoes_mm


def build_up(draft: NovaDraft, random: Random) -> None:
    """Research, enlarge its harbour, and lay down ships as far as its naval budget goes."""
    view = draft.view
    technology = next(iter(open_to_research(draft)), None)
    if technology and view.unlocked[technology].turns <= turns_left(view):
        draft.try_add(Research(technology=technology))
    _grow_harbour(draft)
    spare = navy_budget(view) - fleet_upkeep(view.nation, view.house) - ship_instalments(view.nation, view.house)
    wanted: list[DesignId] = []
    for _ in range(_KEELS_A_TURN):
        before = draft.left[DOLLARS]
        if min(spare, spendable(draft) - _FIRST_INSTALMENT) <= 0 or not _has_room_for_ships(draft):
            return
        wanted = wanted or _best_answers(draft, random)
        _lay_down(draft, wanted, random)
        spare -= before - draft.left[DOLLARS]


def _has_room_for_ships(draft: NovaDraft) -> bool:
    plan = draft.projected(Plan)
    nation = draft.view.nation
    yards = yards_of(nation)
    if not yards or len(nation.ships) + plan.ships_laid_down >= _MOST_SHIPS:
        return False
    queue = plan.queue(next(iter(yards)))
    room_t = capacity(queue.yard, draft.view.house)
    jobs = queue.jobs
    return sum(map(tons_used, jobs, payments(jobs, room_t))) < room_t * 3 / 4


def _lay_down(draft: NovaDraft, wanted: list[DesignId], random: Random) -> None:
    view = draft.view
    house = view.house
    transports = sum(is_auxiliary(view.nation, ship, house) for ship in view.nation.ships.values())
    if is_hawk(view) and transports < _HAWKS_TRANSPORTS and random.random() < 0.5:
        wanted = [TRANSPORT, *wanted]
    for stock in wanted:
        design = house.stock_designs.get(stock)
        in_time = design and house.turns_in(build_months(design.type, design.normal_t, house)) <= turns_left(view)
        if in_time and draft.try_add(LayDown(design=latest_mark(draft.projected(Plan).nation, stock))):
            return


def _best_answers(draft: NovaDraft, random: Random) -> list[DesignId]:
    """The warships that it can arm, those first that would do best against its enemies or neighbours."""
    view = draft.view
    house = view.house
    rivals = battle_line((view.foreign[key] for key in view.enemies or neighbours(view)), house)
    on_hand = calibres_on_hand(draft)
    merits = {}
    for key in _WARSHIPS:
        design = house.stock_designs.get(key)
        if design and calibres_needed(design, house) <= on_hand:
            dealt, taken = exchange(
                {profile_in(view.nation, design, house): fresh_ships_a_dollar(design, house)}, rivals
            )
            # A large ship fills the yard with one order, and chance keeps the fleet mixed.
            edge = (dealt / taken) ** 0.5 if taken else math.inf
            merits[key] = edge * design.normal_t**0.2 * random.uniform(0.5, 1.5)
    return sorted(merits, key=lambda key: merits[key], reverse=True)


def _grow_harbour(draft: NovaDraft) -> None:
    """Enlarge and dredge the harbour of its largest yard, or build a yard if it has none."""
    view = draft.view
    nation = view.nation
    house = view.house
    yards = yards_of(nation)
    if not yards:
        if nation.cities and not any(one.yard.expansion for one in nation.harbours.values()):
            draft.try_add(BuildYard(size=house.starting_yard, place=min(nation.cities)))
        return
    place, yard = next(iter(yards.items()))
    port = nation.harbours[place].port
    size = (port.size or 0) + 1
    if port.expansion is None and size in house.ports:
        price = house.ports[size].price - house.ports[size - 1].price
        if port_surcharge(nation, house) * min(turns_left(view), 20) > price:
            draft.try_add(BuildPort(size=size, place=place))
    has_time = turns_left(view) >= _TURNS_TO_USE_A_YARD
    absorbs = capacity(yard, house) * house.ship_prices[ShipType.WARSHIP] / 1000
    if view.turn > 1 and has_time and yard.expansion is None and absorbs * 2 < navy_budget(view):
        draft.try_add(BuildYard(size=(yard.size or 0) + 1, place=place))
    deepest = max((nation.design_of(ship, house).draught_m for ship in nation.ships.values()), default=0)
    if deepest > ((nation.cities.get(place) or view.sites[place]).depth_m or 0):
        draft.try_add(Dredge(harbour=place, metres=1))


def pioneer(draft: NovaDraft, random: Random) -> None:
    """Explore for sites, and terraform them with its Dirt Farms' soil."""
    view = draft.view
    nation = view.nation
    explores = not view.at_war and nation.culture[Stat.DETERMINATION] >= PIONEER and len(view.sites) < _ENOUGH_SITES
    if explores and random.random() < 1 / view.house.turns_per_year:
        taken = draft.projected(Plan).navy.taken
        scouts = [(ship.cost, key) for key, ship in nation.ships.items() if ship.can_sail and key not in taken]
        if scouts and draft.try_add(Mobilize(units=(min(scouts)[1],))):
            draft.try_add(Explore(ship=min(scouts)[1]))
    soil_km2 = len(nation.working(Industry.DIRT_FARM, view.house)) * view.house.dirt_farm_km2
    if not view.sites or not soil_km2:
        return
    crews = [
        key
        for key, force in sorted(nation.forces.items())
        if force.infantry and force.companies.get(Company.ENGINEER) and force.readiness is not Readiness.RESERVE
    ]
    crew = crews[0] if crews else raise_force(draft, Raise(companies=_CREW))
    if crew:
        force = draft.projected(Plan).navy.force(crew)
        km2 = min(soil_km2, force.infantry, force.companies.get(Company.ENGINEER, 0))
        site = min(view.sites, key=lambda key: (view.sites[key].terraformed_km2, key))
        draft.try_add(Terraform(km2=km2, site=site, force=crew))
