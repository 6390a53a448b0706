"""What the coming turn holds if the orders stay as they are."""

from dataclasses import dataclass

from rules.new_edo.accounts import Provisions, provisions
from rules.new_edo.goods import CURRENCIES, Goods
from rules.new_edo.mechanics.exports import Export, cargo, export_value
from rules.new_edo.plan import Plan
from rules.new_edo.state import Colony
from rules.new_edo.terms import RADIOS, Building
from rules.new_edo.view import EdoDraft


@dataclass(frozen=True, slots=True)
class Forecast:
    colony: Colony
    ahead: Provisions
    cargo: Goods
    export_value: int


def forecast(draft: EdoDraft) -> Forecast:
    view = draft.view
    colony = draft.projected(Plan).colony
    ahead = provisions(colony, view, view.harvested)
    order = next(iter(draft.earlier(Export)), None)
    exporting = order.totals if order else {}
    stock = {
        good: held
        - int(draft.budget.get(CURRENCIES[good], 0) - draft.left.get(CURRENCIES[good], 0))
        + exporting.get(good, 0)
        for good, held in ahead.stock.items()
    }
    goods = cargo(colony, view.house, stock, order) if ahead.supply.count(*RADIOS) else {}
    working = {one.kind for one in ahead.supply.working.values()}
    station = any(job.item is Building.TRADING_STATION and not job.target for job in colony.jobs.values())
    return Forecast(colony, ahead, goods, export_value(goods, working, view.house, building_station=station))
