"""What the shuttle takes, what it is worth, and the tech credits that it earns."""

from collections import Counter
from collections.abc import Collection
from typing import Annotated

from rules.core.arithmetic import added_up
from rules.core.orders import Order, Quote
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import listed, number
from rules.new_edo.accounts import food_bill
from rules.new_edo.blanks import amounts, kinds
from rules.new_edo.goods import CURRENCIES, Goods, goods_in, purse, show_good, show_goods
from rules.new_edo.house import EdoHouse
from rules.new_edo.mechanics.technology import require_contact
from rules.new_edo.plan import Plan, SettlingOrder
from rules.new_edo.state import Colony, EdoTurn, Setting, colonies
from rules.new_edo.supply import allot
from rules.new_edo.terms import RADIOS, RAW_GOODS, Building, Good, Kind
from rules.new_edo.view import EdoDraft

SECTION = "Your sponsor"
_FIELDS = (Building.LANDING_FIELD, Building.SPACEPORT)


def _in_stock(draft: EdoDraft, good: Good) -> bool:
    return good in RAW_GOODS or draft.view.colony.stock(good) > 0


_EXPORTABLE = kinds("good", (good for good in Good if good is not Good.CREDITS), _in_stock)
Amounts = Annotated[tuple[tuple[int, Good], ...], amounts("amount", _EXPORTABLE)]


def export_value(goods: Goods, working: Collection[Kind], house: EdoHouse, *, building_station: bool = False) -> int:
    bonuses = {kind: row.export_bonus for kind, row in house.structures.items() if kind in working}
    percent = 100 + max(bonuses.pop(kind, 0) for kind in _FIELDS) + sum(bonuses.values())
    if building_station:
        station = house.station_building_percent
    elif Building.TRADING_STATION in working:
        station = house.station_percent
    else:
        station = 100
    value = sum(house.export_values.get(good, 0) * amount for good, amount in goods.items())
    return value * percent * station // 100**2


def kept(colony: Colony, house: EdoHouse) -> Goods:
    """What the standing export leaves behind."""
    bill = food_bill(colony, allot(colony, house), house)
    return {Good.BIOMASS: house.kept_food_turns * bill, **goods_in(house.kept_stock), **colony.keep}


def cargo(colony: Colony, house: EdoHouse, stock: Goods, order: "Export | None") -> Goods:
    """What the shuttle takes: what was ordered, or else all above what is kept."""
    if order:
        return {good: min(amount, stock.get(good, 0)) for good, amount in order.totals.items()}
    floor = kept(colony, house)
    return {good: max(held - floor.get(good, 0), 0) for good, held in stock.items() if good is not Good.CREDITS}


class Export(Order):
    """Put exactly this on the turn's shuttle, in place of your standing export. With nothing named, it goes empty."""

    kind = "export"
    form = "export [{goods}]"
    verbs = ("ship", "sell earth", "send earth", "send shuttle", "load shuttle")
    extra_words = "nothing earth"
    example = "export 3R, 5M"
    one_per = ()

    goods: Amounts = ()

    @property
    def totals(self) -> Counter[Good]:
        return added_up(self.goods)

    def check(self, draft: EdoDraft) -> Quote:
        if not self.totals:
            return Quote("This turn's shuttle leaves empty.")
        require_contact(draft)
        working = {one.kind for one in draft.projected(Plan).supply.working.values()}
        value = number(export_value(self.totals, working, draft.view.house))
        return Quote(f"Export {show_goods(self.totals)} this turn only, worth {value}.", purse(self.totals))


class Keep(SettlingOrder):
    """Set your standing export: every turn the shuttle takes whatever you have above these amounts."""

    kind = "keep"
    form = "keep {goods}"
    verbs = ("retain", "export above")
    extra_words = "back everything all rest stock"
    example = "keep 12R, 30M"

    goods: Amounts

    def settles(self) -> set[str]:
        return {f"keep/{good}" for _, good in self.goods}

    def check(self, draft: EdoDraft) -> Quote:
        self.require_unsettled(draft)
        floor = {
            **kept(draft.projected(Plan).colony, draft.view.house),
            **{good: amount for amount, good in self.goods},
        }
        amounts_kept = listed(show_good(good, floor[good]) for good in Good if good in floor)
        return Quote(f"From now on, each shuttle takes all that you have above {amounts_kept}.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        colony.keep.update({good: amount for amount, good in self.goods})


def load_shuttles(turn: EdoTurn) -> None:
    house = turn.state.house
    orders = {given.faction: given.order for given in turn.orders(Export)}
    for faction, colony in colonies(turn):
        log = colony.this_turn
        working = {one.kind for one in colony.at_work(*Building)}
        if working.isdisjoint(RADIOS):
            news = "With no working Command Centre, you could export nothing."
            turn.tell(only(faction), "no-contact", SECTION, news, weight=Weight.NOTABLE)
            continue
        goods = cargo(colony, house, {good: colony.stock(good) for good in Good}, orders.get(faction))
        for currency, amount in purse(goods).items():
            turn.pay(faction, currency, amount, "Exports")
        if log.shuttle_lost:
            turn.tell(
                only(faction),
                "cargo-lost",
                SECTION,
                f"Your shuttle went down with {show_goods(goods)} aboard.",
                weight=Weight.NOTABLE,
            )
            continue
        log.exported = export_value(goods, working, house, building_station=log.building_station)
        earned = colony.total_exported // house.value_per_credit
        colony.total_exported += log.exported
        credits = colony.total_exported // house.value_per_credit - earned
        turn.earn(faction, CURRENCIES[Good.CREDITS], credits, "Exports")
        news = f"You exported {show_goods(goods)}, worth {number(log.exported)}, and earned {credits} TC."
        turn.tell(only(faction), "exports", SECTION, news if log.exported else "The shuttle left empty.")
