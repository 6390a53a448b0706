"""The computer's Head of Resources and Planning: it keeps the factories and the vehicles at the best work."""

from rules.core.orders import Order
from rules.new_edo.assets import Structure
from rules.new_edo.computer.outlook import WINDING_DOWN, Links, Outlook, left_to_spend, outlook_of, turns_left
from rules.new_edo.computer.projects import FLYERS, URGENT, BuildOption, mines, open_sites, projects, room_in
from rules.new_edo.goods import goods_in
from rules.new_edo.mechanics.construction import Build, Demolish, Dig, Dismantle, Erect, Link, spare_kits
from rules.new_edo.mechanics.factories import Make
from rules.new_edo.mechanics.production import Reopen, Shut
from rules.new_edo.mechanics.technology import BuyPlan, obstacle
from rules.new_edo.plan import Plan
from rules.new_edo.state import ground
from rules.new_edo.terms import ORES, VEHICLE_FACTORIES, Building, Good, JobItem, Kind, UnitKind
from rules.new_edo.view import EdoDraft

_MINES = (Building.MINE, Building.ADVANCED_MINE)
_SEED_ORE = {Good.MINERALS: 7, Good.MERCURY: 2}
"""Enough for a mine and its link."""
_LONGEST_BACKLOG = 2.5
_PLANS_AHEAD = 3
_AMPLE_CREDITS = 30
_NEARLY_AS_GOOD = 0.4
"""The share of the best project's merit below which it would rather save."""


def develop(draft: EdoDraft) -> int:
    """Give the turn's building orders. Returns the credits to save for the plans that come next."""
    _reach_biomass(draft)
    _make_units(draft)
    _move_mines(draft)
    colony = draft.projected(Plan).colony
    waiting = sum(job.factory is Building.SMC for job in colony.jobs.values())
    for _ in range(draft.projected(Plan).supply.count(Building.SMC) - waiting):
        _start_a_project(draft)
    _stock_a_mine(draft)
    _use_idle_vehicles(draft)
    _staff_factories(draft)
    return _buy_plans(draft)


def _can_spare(draft: EdoDraft, outlook: Outlook, item: JobItem, links: int = 0, mined: Good | None = None) -> bool:
    """Whether it can pay for an item and still hold back the ore for a mine of each kind that it is not mining."""
    cost = goods_in(outlook.house.recipe(item).cost)
    link = goods_in(outlook.house.recipe(Building.LINK).cost)
    for ore in ORES:
        secure = mined in (ore, Good.MINERALS) or outlook.mining(ore) or turns_left(draft.view) <= WINDING_DOWN
        if left_to_spend(draft, ore) - cost.get(ore, 0) - links * link.get(ore, 0) < (0 if secure else _SEED_ORE[ore]):
            return False
    return True


def _lay(draft: EdoDraft, links: Links) -> bool:
    return all(draft.try_add(Link(start=start, end=end)) for start, end in links)


def _start_a_project(draft: EdoDraft) -> None:
    """Start the best project that it can afford, unless a far better one is worth saving for."""
    outlook = outlook_of(draft)
    ready = [one for one in projects(outlook) if not obstacle(outlook.colony, one.kind, outlook.house)]
    for project in ready:
        if project.merit(outlook) < _NEARLY_AS_GOOD * ready[0].merit(outlook):
            return
        if project.zone and project.gain < URGENT / 2 and outlook.backlog() > _LONGEST_BACKLOG:
            continue
        if _can_spare(draft, outlook, project.kind, len(project.links), project.ore) and _lay(draft, project.links):
            draft.try_add(Build(structure=project.kind, zone=project.zone, ore=project.ore))
            return


def _stock_a_mine(draft: EdoDraft) -> None:
    """Have an SMC with nothing better to do make the kit for the next find."""
    outlook = outlook_of(draft)
    kind = Building.ADVANCED_MINE
    idle = all(job.factory is not Building.SMC for job in outlook.colony.jobs.values())
    useful = turns_left(draft.view) > 2 * WINDING_DOWN and not spare_kits(outlook.colony, kind)
    if idle and useful and _can_spare(draft, outlook, kind):
        draft.try_add(Build(structure=kind))


def _buy_plans(draft: EdoDraft) -> int:
    """Buy the plans for its next few projects, in order. Returns the price of those that it cannot yet afford."""
    outlook = outlook_of(draft)
    ahead = _PLANS_AHEAD if left_to_spend(draft, Good.CREDITS) < _AMPLE_CREDITS else 2 * _PLANS_AHEAD
    wanted: list[Kind] = [one.kind for one in projects(outlook)[:ahead] if one.needs_plan(outlook)]
    if turns_left(draft.view) > 2 * WINDING_DOWN:
        wanted += [Building.POWER_STATION, Building.ADVANCED_MINE]
    if outlook.count(Building.FLYER_FACTORY) and turns_left(draft.view) > WINDING_DOWN:
        wanted += FLYERS
    savings = 0
    for kind in dict.fromkeys(wanted):
        price = outlook.house.recipe(kind).plan
        if price and kind not in outlook.colony.plans:
            # A cheap plan hardly delays a dear one.
            in_turn = not savings or 4 * price <= savings
            if not (in_turn and draft.try_add(BuyPlan(plan=kind))):
                savings += price
    return savings


def _reach_biomass(draft: EdoDraft) -> None:
    """Link to more jungle before the zones within reach are stripped."""
    outlook = outlook_of(draft)
    lush = outlook.lush_zones
    standing = sum(stock for zone, stock in lush.items() if zone in outlook.network)
    wanted = outlook.count(Building.BIOMASS_PLANT) * outlook.best_harvest * min(4, turns_left(draft.view) + 1)
    ways = {zone: outlook.way_to(zone) for zone in lush if zone not in outlook.network}
    if standing < wanted and ways:
        best = max(ways, key=lambda zone: lush[zone] / (outlook.linking_turns(ways[zone]) + len(ways[zone])))
        _lay(draft, ways[best])


def _units_wanted(outlook: Outlook) -> list[UnitKind]:
    remaining = turns_left(outlook.view)
    builders = outlook.count(UnitKind.BUILDER)
    wishes = {
        UnitKind.BUILDER: builders < 2 or (builders < 4 and outlook.backlog() >= 2 and remaining > 6),
        UnitKind.SURVEY_ATV: outlook.count(UnitKind.SURVEY_ATV, UnitKind.SURVEY_TEAM) < 2 and remaining > 10,
        UnitKind.GCV: outlook.count(Building.SECURITY_STATION) > 0 and not outlook.count(UnitKind.GCV),
        **{kind: not outlook.count(kind) for kind in (*FLYERS, UnitKind.RPV)},
    }
    return [kind for kind, wanted in wishes.items() if wanted and remaining > WINDING_DOWN]


def _make_units(draft: EdoDraft) -> None:
    outlook = outlook_of(draft)
    for kind in _units_wanted(outlook):
        factory = outlook.house.units[kind].factory
        busy = any(job.factory is factory for job in draft.projected(Plan).colony.jobs.values())
        if not busy and _can_spare(draft, outlook, kind):
            draft.try_add(Make(item=kind))


def _staff_factories(draft: EdoDraft) -> None:
    """Open each factory of vehicles that has work, and shut each that has none."""
    colony = draft.projected(Plan).colony
    busy = {job.factory for job in colony.jobs.values()}
    for key, factory in colony.having(*VEHICLE_FACTORIES).items():
        if factory.shut and factory.kind in busy:
            draft.try_add(Reopen(structure=key))
        elif not factory.shut and factory.kind not in busy:
            draft.try_add(Shut(structure=key))


def _move_mines(draft: EdoDraft) -> None:
    """Put spare kits and spent mines on new sites, which takes no factory time."""
    colony = draft.view.colony
    spent = [key for key, one in colony.having(*_MINES).items() if one.site and colony.finds[one.site].left == 0]
    for kind in _MINES:
        if spare_kits(draft.projected(Plan).colony, kind) and (project := _best_mine(draft, kind)):
            _carry_out(draft, project, Erect(kit=kind, zone=project.zone, ore=project.ore))
    for key in spent:
        mine = colony.structures[key]
        if any(job.target == key for job in colony.jobs.values()):
            continue
        if project := _best_mine(draft, mine.kind):
            _carry_out(draft, project, Dismantle(structure=key, zone=project.zone, ore=project.ore))
        elif _worth_packing(draft, mine):
            draft.try_add(Dismantle(structure=key))
        elif mine.kind is Building.MINE:
            draft.try_add(Shut(structure=key))


def _worth_packing(draft: EdoDraft, spent: Structure) -> bool:
    """Whether to pack a spent mine now, so that it goes up sooner on the next find.

    A trickle of Red Mercury is worth more than that.
    """
    assert spent.site
    ore = draft.view.colony.finds[spent.site].ore
    trickles_mercury = spent.kind is Building.ADVANCED_MINE and ore is Good.MERCURY
    return not trickles_mercury and outlook_of(draft).backlog() <= 1.5 and turns_left(draft.view) > WINDING_DOWN + 2


def _best_mine(draft: EdoDraft, kind: Building) -> BuildOption | None:
    outlook = outlook_of(draft)
    if outlook.backlog() > _LONGEST_BACKLOG:
        return None
    options = [one for one in mines(outlook) if one.kind is kind]
    in_time = [one for one in options if one.field_turns(outlook) + 3 < turns_left(draft.view)]
    return max(in_time, key=lambda one: one.merit(outlook), default=None)


def _carry_out(draft: EdoDraft, project: BuildOption, order: Order) -> None:
    if _lay(draft, project.links):
        draft.try_add(order)


def _use_idle_vehicles(draft: EdoDraft) -> None:
    """Dig out a deep site, or clear a plot in the base, where building is quickest."""
    outlook = outlook_of(draft)
    view = draft.view
    colony = outlook.colony
    if outlook.backlog() > 1.5 or turns_left(view) <= WINDING_DOWN:
        return
    for site, _ in open_sites(outlook):
        find = colony.finds[site]
        turns = (view.house.digging_die / 2 + 1) * ground(view, find.zone).difficulty
        if find.buried and turns + WINDING_DOWN < turns_left(view) and draft.try_add(Dig(zone=find.zone, ore=find.ore)):
            return
    spare_power = outlook.total("output") - outlook.total("power")
    for key, plant in colony.having(Building.POWER_PLANT).items():
        redundant = spare_power > view.house.structures[plant.kind].output + 2
        if redundant and colony.having(Building.POWER_STATION) and room_in(outlook, plant.zone) <= 0:
            draft.try_add(Demolish(structure=key))
            return
