"""Buying from the catalogue, selling back, and cancelling what is being built."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import Annotated

from pydantic import Field

from rules.core.arithmetic import decimal_of
from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.money import Currency, show_purse
from rules.core.orders import Quote
from rules.core.orders.forms import NO_VERB
from rules.core.turns.events import only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.prose import listed, number
from rules.homebrew.engine.committing import commit
from rules.homebrew.engine.effects import try_out
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.rounding import RoundingCarry
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.turn import position_in
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.house.sections.catalogue import CatalogueRow
from rules.homebrew.mechanics.banking import refund
from rules.homebrew.mechanics.catalogue.blanks import ALL, HowMany, RowName, for_sale, owned, under_way
from rules.homebrew.mechanics.catalogue.goods import (
    Good,
    Goods,
    in_whole_units,
    losses_of,
    negated,
    say_good,
    say_goods,
    supply_of,
)
from rules.homebrew.mechanics.catalogue.needs import needs_of
from rules.homebrew.mechanics.catalogue.prices import consider, deep_discount, price_today, resale_today, settings_of
from rules.homebrew.mechanics.catalogue.wording import counted, who_may
from rules.homebrew.mechanics.transfers import Send
from rules.homebrew.plan import Plan, PlannedQuote, units_of
from rules.homebrew.state.stock import add_things, add_to_site, being_built, held_by_key, note_discount, tidy
from rules.homebrew.state.things import Batch
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.blanks import MOST_AT_ONCE, Spend
from rules.homebrew.toolkit.rule_orders import PlannedOrder, require_condition
from rules.homebrew.view import HomebrewDraft

SECTION = "Spending"
_NOUN = "thing"


@dataclass(frozen=True)
class Bill:
    """What an order of the catalogue comes to."""

    count: int
    place: PlaceId
    money: dict[Currency, Decimal]
    """What it costs, or below 0 what it brings."""
    goods: Goods
    """Likewise, of all that is not money."""
    carry: RoundingCarry
    doubts: Sequence[str] = field(default_factory=list)
    """The needs that only the moderator can judge."""
    discount: Decimal | None = None
    """The share of the listed price that is paid, if that is less than a sale might bring."""


def tidy_up(position: FactionPosition, since: int) -> None:
    """Bring the places and ages of one faction's things up to date."""
    capital = position.board.capital(position.faction) if position.board else None
    tidy(position.book, position.rows, position.nation, capital, since)


class CatalogueOrder(PlannedOrder):
    """An order to buy, sell or stop building.

    It is carried out among the rule book's purchases, in the order given, so each can build on the last.
    """

    item: str
    quantity: int | None = None

    @property
    def named_place(self) -> PlaceId:
        """The place that the order names, which only a game with a map has a blank for."""
        return getattr(self, "place", "")

    def bill(self, scope: Scope, carry: RoundingCarry) -> Bill:
        """What it comes to, or `Refused`. It changes nothing."""
        raise NotImplementedError

    def take_effect(self, position: FactionPosition, bill: Bill) -> None:
        """Do all but the paying."""
        raise NotImplementedError

    def say(self, position: FactionPosition, bill: Bill, *, done: bool) -> str:
        raise NotImplementedError

    def check_against_other_orders(self, draft: HomebrewDraft, bill: Bill) -> None:
        """Refuse what the faction's other orders in this turn rule out."""

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        bill = self.bill(scope, draft.projected(Plan).carry)
        self.check_against_other_orders(draft, bill)
        scope.own = scope.own.on_a_copy()
        own = scope.own
        for currency, amount in bill.money.items():
            own.nation.funds[currency.id] -= amount
        try_out(scope, losses_of(own.faction, bill.goods))
        self.take_effect(own, bill)
        tidy_up(own, own.turn)
        warning = f"The moderator will judge whether you have {listed(bill.doubts)}." if bill.doubts else ""
        if self.named_place and not bill.place:
            warning = sentences(warning, f"{own.rows[self.item].name} does not stand in any one place")
        meaning = self.say(own, bill, done=False)
        return PlannedQuote(meaning, bill.money, warning, units=bill.count, leaves=own.nation, carry=bill.carry)

    def _things(self, position: FactionPosition, bill: Bill) -> str:
        where = f" in {position.map.name(bill.place)}" if bill.place else ""
        return counted(position.rows[self.item].name, bill.count) + where


class BuyFromCatalogue(CatalogueOrder):
    """Buy something from the catalogue. `/catalogue` shows what there is."""

    kind = "catalogue-buy"
    form = "buy [{quantity}] {item} [for {spend}]"
    verbs = (
        *("build", "construct", "produce", "manufacture", "make", "purchase", "procure", "order", "commission"),
        *("recruit", "raise", "train", "hire", "research", "spend", "lay down", NO_VERB),
    )

    quantity: Annotated[int | None, HowMany("number"), Field(ge=1, le=MOST_AT_ONCE)] = None
    item: Annotated[str, RowName(_NOUN, for_sale, takes_any=True)]
    spend: Spend = None

    def bill(self, scope: Scope, carry: RoundingCarry) -> Bill:
        book = scope.book
        row = consider(scope, self.item)
        place = self._place_for(scope.own, row)
        doubts = require_available(scope.at(place), row)
        each = price_today(scope, row)
        count = self.quantity or self._count_for_the_sum(each)
        self._require_room(scope.own, row, count)
        total = {good: amount * count for good, amount in each.items()}
        money = {book.currency(good.stat): total.pop(good) for good in list(total) if good.stat in book.currencies}
        cost, carry = carry.charge(book, f"{self.kind}/{self.item}", money)
        if self.spend is not None and self.spend not in cost.values():
            raise Refused(f"{counted(row.name, count)} would cost {show_purse(cost) or 'nothing'}, not {self.spend}.")
        goods = in_whole_units(book, total, ceil)
        for good, amount in goods.items():
            if amount > (supply := supply_of(scope.own, good)):
                raise Refused(f"That takes {say_good(book, good, amount)}, and you have {number(decimal_of(supply))}.")
        return Bill(count, place, money=cost, goods=goods, carry=carry, doubts=doubts, discount=deep_discount(scope))

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        plan.rows_bought[self.item] += units_of(quote)

    def _count_for_the_sum(self, each: Goods) -> int:
        if self.spend is None or not each:
            return 1
        return min(max(int(Fraction(self.spend) / next(iter(each.values()))), 1), MOST_AT_ONCE)

    def _place_for(self, own: FactionPosition, row: CatalogueRow) -> PlaceId:
        if not (row.place and own.board):
            return ""
        place = self.named_place or next(own.board.capital_first(own.faction), "")
        if not place:
            raise Refused(f"{row.name} stands in a place, and you have none.")
        if place not in own.board.owned(own.faction):
            raise Refused(f"{own.board.name(place)} is not yours.")
        return place

    def _require_room(self, own: FactionPosition, row: CatalogueRow, count: int) -> None:
        so_far = held_by_key(own.book, own.nation)[self.item] + being_built(own.nation, self.item)
        if row.most is not None and so_far + count > row.most:
            already = f", and you have or are building {number(so_far)}" if so_far else ""
            raise Refused(f"The most that you may have of {row.name} is {number(row.most)}{already}.")

    def check_against_other_orders(self, draft: HomebrewDraft, bill: Bill) -> None:
        row = draft.view.own.rows[self.item]
        so_far = draft.projected(Plan).rows_bought[self.item]
        if row.per_turn is not None and so_far + bill.count > row.per_turn:
            already = f", and you have ordered {number(so_far)}" if so_far else ""
            raise Refused(f"The limit for {row.name} is {number(row.per_turn)} a turn{already}.")

    def take_effect(self, position: FactionPosition, bill: Bill) -> None:
        row = position.rows[self.item]
        batch = Batch(item=self.item, count=bill.count, due=position.turn + row.turns - 1, place=bill.place)
        if row.turns:
            position.nation.building.append(batch)
        else:
            deliver(position, batch)
        if bill.discount is not None:
            note_discount(position.nation, self.item, bill.discount)

    def say(self, position: FactionPosition, bill: Bill, *, done: bool) -> str:
        turns = position.rows[self.item].turns
        things = self._things(position, bill)
        ready = f", ready in turn {position.turn + turns}" if turns else ""
        if done:
            cost = say_goods(position.book, _total_of(bill)) or "nothing"
            return f"You bought {things} for {cost}{ready}."
        using = f", using {say_goods(position.book, bill.goods)}" if bill.goods else ""
        return f"Buy {things}{using}{ready}."


def require_available(scope: Scope, row: CatalogueRow, *, in_any_place: bool = False) -> list[str]:
    """Refuse a row that the faction cannot buy at any price. Gives back the needs that only the moderator can judge."""
    own = scope.own
    settings = settings_of(scope)
    if not own.rows.is_open_to(row.key, own.faction, own.nation.name):
        raise Refused(f"{row.name} is {who_may(own, row)}.")
    require_condition(scope, row.name, requires=settings.requires, needs=settings.needs)
    needs = (need for need in needs_of(scope.book, own.rows, row) if not (in_any_place and need.is_of_a_place))
    unmet = [need for need in needs if not need.is_met(scope)]
    if lacking := [need.words for need in unmet if need.tests]:
        raise Refused(f"{row.name} needs {listed(lacking)}.")
    return [need.words for need in unmet]


def deliver(position: FactionPosition, batch: Batch) -> None:
    """Give a faction a finished batch."""
    add_things(position.book, position.nation, position.rows[batch.item].name, batch.count)
    if batch.place:
        add_to_site(position.nation, batch.item, batch.place, batch.count)


def _total_of(bill: Bill) -> Goods:
    """A bill's money and goods together."""
    money = {Good(currency.id): Fraction(amount) for currency, amount in bill.money.items()}
    return money | bill.goods


class GiveUp(CatalogueOrder):
    """An order to part with things, for a share of today's price."""

    def how_many(self, position: FactionPosition, place: PlaceId) -> int:
        """How many the faction could part with."""
        raise NotImplementedError

    def too_few(self, things: str) -> str:
        raise NotImplementedError

    def bill(self, scope: Scope, carry: RoundingCarry) -> Bill:
        own = scope.own
        row = consider(scope, self.item)
        place = self.named_place if row.place else ""
        there_are = self.how_many(own, place)
        count = there_are if self.quantity == ALL else self.quantity or 1
        if not 0 < count <= there_are:
            where = f" in {own.map.name(place)}" if place else ""
            how_few = f"only {number(there_are)}" if there_are else "no"
            raise Refused(self.too_few(f"{how_few} {row.name}{where}"))
        goods = negated(resale_today(scope, row, count))
        money = {
            currency: decimal_of(goods.pop(Good(key)))
            for key, currency in own.book.currencies.items()
            if Good(key) in goods
        }
        return Bill(count, place, money, goods, carry)

    def check_against_other_orders(self, draft: HomebrewDraft, bill: Bill) -> None:
        if draft.projected(Plan).rows_bought[self.item] and not self.how_many(draft.view.own, bill.place):
            raise Refused("You have only just ordered that. `/order cancel` takes an order back, at no cost.")

    def _returning(self, position: FactionPosition, bill: Bill, *, done: bool) -> str:
        """The words for what it brings, unless that is only money on a receipt, which shows it by itself."""
        if not done and bill.money and not bill.goods:
            return ""
        proceeds = say_goods(position.book, negated(_total_of(bill))) or "nothing"
        return f" for {proceeds}"


_SomeOrAll = Annotated[int | None, HowMany("number", takes_all=True), Field(ge=ALL, le=MOST_AT_ONCE)]


class Sell(GiveUp):
    """Sell something back to the catalogue, for a share of its price. You can spend that at once."""

    kind = "catalogue-sell"
    form = "sell [{quantity}] {item}"
    verbs = ("scrap", "demolish", "dismantle", "decommission", "disband")

    quantity: _SomeOrAll = None
    item: Annotated[str, RowName(f"{_NOUN} that you own", owned)]

    def how_many(self, position: FactionPosition, place: PlaceId) -> int:
        if place:
            return position.nation.standing_in(place, self.item)
        return held_by_key(position.book, position.nation)[self.item]

    def too_few(self, things: str) -> str:
        return f"You have {things}."

    def check_against_other_orders(self, draft: HomebrewDraft, bill: Bill) -> None:
        super().check_against_other_orders(draft, bill)
        own = draft.projected(Plan).position
        name = draft.view.own.rows[self.item].name
        gifts = (order.arrival(own.book) for order in draft.earlier(Send))
        spare = self.how_many(own, "") - sum(int(gift.value) for gift in gifts if gift.item == name)
        if bill.count > spare:
            raise Refused(f"You have only {number(spare)} {name} that you are not sending away.")

    def take_effect(self, position: FactionPosition, bill: Bill) -> None:
        add_things(position.book, position.nation, position.rows[self.item].name, -bill.count)
        if bill.place:
            add_to_site(position.nation, self.item, bill.place, -bill.count)

    def say(self, position: FactionPosition, bill: Bill, *, done: bool) -> str:
        verb = "You sold" if done else "Sell"
        return f"{verb} {self._things(position, bill)}{self._returning(position, bill, done=done)}."


class CancelBuilding(GiveUp):
    """Stop work on something from the catalogue, for what selling it would bring."""

    kind = "catalogue-cancel"
    form = "cancel building [{quantity}] {item}"
    verbs = tuple(
        f"{verb} {work}"
        for verb in ("cancel", "stop", "halt", "abandon")
        for work in ("building", "construction", "production", "work")
    )

    quantity: _SomeOrAll = None
    item: Annotated[str, RowName(f"{_NOUN} that you are building", under_way)]

    def how_many(self, position: FactionPosition, place: PlaceId) -> int:
        return being_built(position.nation, self.item, place)

    def too_few(self, things: str) -> str:
        return f"You are building {things}."

    def take_effect(self, position: FactionPosition, bill: Bill) -> None:
        """Drop the batches, those that are furthest from being ready first."""
        left = bill.count
        kept = []
        for batch in sorted(position.nation.building, key=lambda one: one.due)[::-1]:
            gone = min(left, batch.count) if batch.item == self.item and bill.place in ("", batch.place) else 0
            left -= gone
            if gone < batch.count:
                kept.append(batch.model_copy(update={"count": batch.count - gone}))
        position.nation.building = kept[::-1]

    def say(self, position: FactionPosition, bill: Bill, *, done: bool) -> str:
        verb = "You gave up building" if done else "Give up building"
        return f"{verb} {self._things(position, bill)}{self._returning(position, bill, done=done)}."


def carry_out(turn: HomebrewTurn, given: Given[CatalogueOrder], carry: RoundingCarry) -> RoundingCarry:
    """Carry out an order at a fresh price, since an earlier one may have failed. Returns the faction's carry."""
    order = given.order
    faction = given.faction
    name = position_in(turn, faction).rows[order.item].name
    scope = TurnScope.of(turn, faction, name, f"{order.kind}/{given.fingerprint}")
    bill = order.bill(scope, carry)
    payments = {currency: amount for currency, amount in bill.money.items() if amount > 0}
    if any(amount > given.quote.cost.get(currency, 0) for currency, amount in payments.items()):
        raise Refused(f"By then the price had risen to {show_purse(payments)}.")
    turn.require(faction, payments)
    if bill.doubts and not _is_allowed(scope, name, bill.doubts):
        raise Refused(f"The moderator found that you lack {listed(bill.doubts)}.")
    for currency, amount in bill.money.items():
        if amount > 0:
            turn.pay(faction, currency, amount, f"{SECTION}: {name}")
        else:
            refund(turn, faction, {currency: -amount}, f"Sales: {name}")
    commit(turn, faction, losses_of(faction, bill.goods), f"{SECTION}: {name}")
    order.take_effect(scope.own, bill)
    tidy_up(scope.own, turn.number)
    turn.tell(only(faction), order.kind, SECTION, order.say(scope.own, bill, done=True))
    return bill.carry


def _is_allowed(scope: TurnScope, name: str, doubts: Sequence[str]) -> bool:
    ruling = Ruling(
        key=f"needs/{scope.label}",
        question=f"{scope.own.nation.name} is buying {name}. Does it have {listed(doubts)}?",
        audience=only(scope.own.faction),
        options={"yes": "Approve", "no": "Refuse, at no cost"},
        default="yes",
        about=f"On buying {name}:",
    )
    return scope.turn.ask(ruling) == "yes"
