"""The computer's Chief Executive: exports, dividends and a word for the sponsor."""

from collections import Counter

from rules.core.wording.prose import indefinite, listed
from rules.new_edo.blanks import MOST_GOODS
from rules.new_edo.computer.outlook import WINDING_DOWN, Outlook, left_to_spend, outlook_of, turns_left
from rules.new_edo.forecast import forecast
from rules.new_edo.mechanics.exports import Export, Keep
from rules.new_edo.mechanics.market import Dividend
from rules.new_edo.mechanics.requisitions import Requisition, requisition_price
from rules.new_edo.mechanics.vision import Vision, due_turn
from rules.new_edo.plan import Plan
from rules.new_edo.state import ground
from rules.new_edo.terms import RAW_GOODS, Building, Good, Task
from rules.new_edo.view import EdoDraft

_ORE_IN_HAND = {Good.MERCURY: 4, Good.MINERALS: 18}
"""What it wants to have for a turn's building."""


def play(draft: EdoDraft, savings: int) -> None:
    """Export, buy ore, pay a dividend and file a vision. `savings` is the credits that its next plans will take."""
    _set_exports(draft)
    _requisition(draft, savings)
    if (spare := left_to_spend(draft, Good.CREDITS) - savings) > 0:
        draft.try_add(Dividend(credits=min(spare, MOST_GOODS)))
    _file_vision(draft)


def _requisition(draft: EdoDraft, savings: int) -> None:
    """Buy the ore that next turn's building would lack."""
    house = draft.view.house
    outlook = outlook_of(draft)
    if turns_left(draft.view) <= WINDING_DOWN + 1:
        return
    credits = left_to_spend(draft, Good.CREDITS) - savings
    load: Counter[Good] = Counter()
    for ore, wanted in _ORE_IN_HAND.items():
        for _ in range(wanted - max(left_to_spend(draft, ore), 0) - outlook.mining(ore)):
            more = load + Counter([ore])
            if more.total() <= house.requisition_limit and requisition_price(draft.view.colony, house, more) <= credits:
                load = more
    if load:
        draft.try_add(Requisition(ore=tuple((amount, ore) for ore, amount in load.items())))


def working_stock(outlook: Outlook) -> dict[Good, int]:
    """What it keeps back from the shuttle, to eat and to build with."""
    remaining = turns_left(outlook.view)
    food = min(remaining, 2) * outlook.total("food") // 2 + 5
    if remaining < WINDING_DOWN:
        return {Good.BIOMASS: food, Good.MERCURY: 0, Good.MINERALS: 2}
    return {Good.BIOMASS: food, Good.MERCURY: 9, Good.MINERALS: 30}


def _set_exports(draft: EdoDraft) -> None:
    view = draft.view
    outlook = outlook_of(draft)
    if turns_left(view) <= 0:
        draft.try_add(Export(goods=tuple((max(left_to_spend(draft, good), 0), good) for good in RAW_GOODS)))
        return
    floor = working_stock(outlook)
    if view.colony.keep != floor:
        draft.try_add(Keep(goods=tuple((amount, good) for good, amount in floor.items())))
    station = Building.TRADING_STATION
    station_coming = not view.colony.having(station) and (
        outlook.count(station) or (station in view.colony.plans and turns_left(view) > WINDING_DOWN)
    )
    # A token load keeps the sponsor content while the rest waits for a better price.
    if station_coming or (not forecast(draft).export_value and view.turn > view.house.grace_turns):
        draft.try_add(Export(goods=((2, Good.BIOMASS),)))


def _file_vision(draft: EdoDraft) -> None:
    """File a vision that promises only what it has ordered and is sure to finish."""
    view = draft.view
    house = view.house
    colony = draft.projected(Plan).colony
    if colony.promised or (colony.vision_turn is not None and view.turn - colony.vision_turn < house.vision_turns - 1):
        return
    time = due_turn(view.turn, house) - view.turn + 1 - int(outlook_of(draft).backlog())
    coming = [
        job.item
        for job in colony.jobs.values()
        if job.place and job.task in (Task.MAKE, Task.ERECT) and job.item is not Building.FAKE
        if not (job.target in colony.kits and colony.kits[job.target].dismantled)
        if ground(view, job.place.zone).difficulty + (job.turns if job.factory else 0) <= time
    ]
    works = listed(map(indefinite, dict.fromkeys(coming))) or "nothing in haste"
    vision = Vision(
        text=f"This year we will finish {works}, so that every shuttle leaves the planet fuller than the one before it."
    )
    if not vision.shortcoming(colony, house):
        draft.try_add(vision)
