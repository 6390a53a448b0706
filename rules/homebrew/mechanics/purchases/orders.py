"""An order to buy, and what it comes to when each unit is priced after the ones before it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, ClassVar, TypeVar

from pydantic import Field

from rules.core.arithmetic import decimal_of
from rules.core.errors import Refused
from rules.core.instalments import Instalments
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.money import Currency, show_purse
from rules.core.wording.prose import count
from rules.homebrew.engine.advance_notice import foretold
from rules.homebrew.engine.consequences import Consequences, EffectCalculator
from rules.homebrew.engine.effects import (
    AppliedChange,
    StatChange,
    describe,
    foreseen,
    is_of_a_place,
    stat_named,
    try_out,
)
from rules.homebrew.engine.rounding import RoundingCarry
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.formulas.functions import as_number
from rules.homebrew.formulas.syntax import Constant, parse
from rules.homebrew.house.sections.purchases import Purchase
from rules.homebrew.house.stats import Visible
from rules.homebrew.plan import Plan, PlannedQuote
from rules.homebrew.toolkit.blanks import MOST_AT_ONCE, OrderText, Quantity, Spend
from rules.homebrew.toolkit.rule_orders import RuleOrder, formulas_refusing, require, require_room_for
from rules.homebrew.view import HomebrewDraft

MOST_ONE_BY_ONE = 1000


@dataclass
class Basket:
    """What an order comes to, worked out on a copy of the nation."""

    carry: RoundingCarry
    """After it."""
    cost: dict[Currency, Decimal] = field(default_factory=dict)
    completed: int = 0
    progress: Instalments[Decimal] | None = None
    changes: list[StatChange] = field(default_factory=list)
    applied_changes: list[AppliedChange] = field(default_factory=list)


class Buy(RuleOrder):
    """An order for one of the rule book's purchases."""

    rule: ClassVar[Purchase]
    is_steady: ClassVar[bool]
    """Every unit costs and gives the same."""

    spend: Spend = None

    @property
    def given_reason(self) -> str:
        return str(getattr(self, "reason", ""))

    @property
    def named_place(self) -> PlaceId:
        """The place that the order names, if any."""
        return getattr(self, "place", "")

    def sites(self, scope: Scope) -> Iterable[PlaceId]:
        """The faction's places in which it could be made, the likeliest first."""
        board = scope.own.map
        faction = scope.own.faction
        if self.named_place and board.places[self.named_place].owner != faction:
            raise Refused(f"{board.name(self.named_place)} is not yours.")
        return [self.named_place] if self.named_place else board.capital_first(faction)

    def locate(self, scope: Scope) -> None:
        """Set the scope at the first site that meets the rule's terms, if the rule wants one."""
        if not self.rule.place:
            return
        refusals = []
        for place in self.sites(scope):
            try:
                require_available(scope.at(place), self.key, self.rule)
            except Refused as refusal:
                refusals.append(refusal)
            else:
                return
        raise refusals[0] if refusals else Refused(f"You have no place for {self.rule.name}.")

    def deliveries(self, scope: Scope) -> list[StatChange]:
        """What each one that is bought does."""
        return foreseen(scope, self.rule.add, self.rule.set)[0]

    def follow_up(self, scope: Scope, units: int, reader: FactionId | None = None) -> Consequences:
        """What its `then` comes to, once so many are bought."""
        return EffectCalculator(scope, self.rule.name, reader, units).of_further(self.rule.then if units else ())

    def fill(self, scope: Scope, quoted: Mapping[Currency, Fraction], carry: RoundingCarry) -> Basket:
        """Price the order, and make it on the scope's copy of the nation."""
        raise NotImplementedError

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        scope.own = scope.own.on_a_copy()
        self.locate(scope)
        basket = self.fill(scope, {}, draft.projected(Plan).carry)
        name = self.rule.name
        follow_up = self.follow_up(scope, basket.completed, draft.view.faction)
        require_room_for(draft, follow_up)
        if basket.completed:
            opening = f"Buy {self.rule.several(basket.completed)}"
        else:
            opening = f"Pay toward {name} ({basket.progress})"
        meaning = sentences(
            opening,
            describe(scope.book, basket.applied_changes),
            *foretold(follow_up, scope),
            "The moderator must approve it" if self.rule.approval else "",
        )
        overpaid = self.spend is not None and self.spend > sum(basket.cost.values())
        warning = "That is more than is owed, so you keep the rest." if overpaid else ""
        places = scope.own.board.changes if scope.own.board else {}
        return PlannedQuote(
            meaning,
            basket.cost,
            warning,
            units=max(basket.completed, 1),
            leaves=scope.own.nation,
            places=places,
            carry=basket.carry,
            follow_up=follow_up,
        )

    def _pay(self, scope: Scope, basket: Basket, price: Mapping[Currency, Decimal]) -> None:
        for currency, amount in price.items():
            if amount:
                basket.cost[currency] = basket.cost.get(currency, Decimal(0)) + amount
                scope.own.nation.funds[currency.id] -= amount
        scope.forget()

    def _deliver(self, scope: Scope, basket: Basket, units: int = 1) -> None:
        nation = scope.own.nation
        changes = [change.times(units) for change in self.deliveries(scope)]
        basket.applied_changes += try_out(scope, changes)
        basket.changes += changes
        basket.completed += units
        nation.bought[self.key] = nation.bought.get(self.key, 0) + units


BuyT = TypeVar("BuyT", bound=Buy)


def unit_price(scope: Scope, rule: Purchase) -> dict[Currency, Decimal]:
    """The price of one, unrounded, since it is an order's total that is rounded."""
    return {currency: decimal_of(amount) for currency, amount in scope.exact_price(rule.price).items()}


def require_available(scope: Scope, key: str, rule: Purchase) -> None:
    """Refuse a purchase that the faction cannot make one more of."""
    if rule.most and scope.own.nation.bought.get(key, 0) >= rule.most:
        raise Refused(f"{rule.name} can be bought only {count(rule.most, 'time')} in a game.")
    require(scope, rule)
    _require_room(scope, rule)


def _require_room(scope: Scope, rule: Purchase) -> None:
    """Refuse to raise a stat that can go no higher. A hidden stat is let be, as refusing would show it."""
    book = scope.book
    own = scope.own
    for name, formula in rule.add.items():
        stat = stat_named(book, name)
        gain = parse(formula)
        if stat and stat.visible is not Visible.MODERATOR and isinstance(gain, Constant) and as_number(gain.value) > 0:
            top = stat.rungs[-1] if stat.rungs else stat.max
            if is_of_a_place(book, name):
                if own.map.holding(scope.place, name.partition(".")[2], own.faction) == top:
                    raise Refused(f"{stat.name} in {own.map.name(scope.place)} can go no higher.")
            elif name in book.stats and own.nation.holding(name, stat) == top:
                raise Refused(f"{stat.name} can go no higher.")


class BuyOutright(Buy):
    """An order that pays the whole price of one or more."""

    quantity: Annotated[int | None, Quantity("number"), Field(ge=1, le=MOST_AT_ONCE)] = None

    def fill(self, scope: Scope, quoted: Mapping[Currency, Fraction], carry: RoundingCarry) -> Basket:
        fill_basket = self._all_at_once if self.is_steady else self._one_by_one
        basket = fill_basket(scope, quoted, carry)
        if self.spend is not None and self.spend not in basket.cost.values():
            price = show_purse(basket.cost) or "nothing"
            raise Refused(f"{self.rule.name} ×{basket.completed} costs {price}, not {self.spend}.")
        return basket

    def _all_at_once(self, scope: Scope, quoted: Mapping[Currency, Fraction], carry: RoundingCarry) -> Basket:
        require_available(scope, self.key, self.rule)
        each = scope.exact_price(self.rule.price, quoted)
        basket = Basket(carry)
        units = self.quantity or self._units_for_the_sum(max(each.values(), default=Fraction(0)))
        if units > 1:
            self._require_the_last(scope, each, units, carry)
        self._charge(scope, basket, _multiplied(each, units), carry)
        self._deliver(scope, basket, units)
        return basket

    def _units_for_the_sum(self, each: Fraction) -> int:
        if self.spend is None or not each:
            return 1
        return min(max(int(Fraction(self.spend) / each), 1), MOST_AT_ONCE)

    def _require_the_last(
        self, scope: Scope, each: Mapping[Currency, Fraction], units: int, carry: RoundingCarry
    ) -> None:
        """Refuse the order unless its last unit could be bought after all the others."""
        trial = Scope(scope.own.on_a_copy(), work=scope.work).at(scope.place)
        basket = Basket(carry)
        with formulas_refusing():
            self._charge(trial, basket, _multiplied(each, units - 1), carry)
            self._deliver(trial, basket, units - 1)
            require_available(trial, self.key, self.rule)

    def _one_by_one(self, scope: Scope, quoted: Mapping[Currency, Fraction], carry: RoundingCarry) -> Basket:
        if (self.quantity or 1) > MOST_ONE_BY_ONE:
            raise Refused(
                f"What {self.rule.name} costs or gives can change with each one, so an order can have at most "
                f"{MOST_ONE_BY_ONE:,}."
            )
        basket = Basket(carry)
        total = dict[Currency, Fraction]()
        while not basket.completed or self._wants_more(basket):
            require_available(scope, self.key, self.rule)
            for currency, amount in scope.exact_price(self.rule.price, quoted).items():
                total[currency] = total.get(currency, 0) + amount
            self._charge(scope, basket, total, carry)
            self._deliver(scope, basket)
        return basket

    def _charge(self, scope: Scope, basket: Basket, total: Mapping[Currency, Fraction], carry: RoundingCarry) -> None:
        """Bring what the basket has paid up to the rounded total."""
        cost, basket.carry = carry.charge(scope.book, self.kind, total)
        self._pay(scope, basket, {money: amount - basket.cost.get(money, 0) for money, amount in cost.items()})

    def _wants_more(self, basket: Basket) -> bool:
        if self.quantity or self.spend is None:
            return basket.completed < (self.quantity or 1)
        return basket.completed < MOST_ONE_BY_ONE and 0 < max(basket.cost.values(), default=0) < self.spend


def _multiplied(price: Mapping[Currency, Fraction], units: int) -> dict[Currency, Fraction]:
    return {currency: amount * units for currency, amount in price.items()}


class PayToward(Buy):
    """An order that pays an instalment."""

    def fill(self, scope: Scope, quoted: Mapping[Currency, Fraction], carry: RoundingCarry) -> Basket:
        require_available(scope, self.key, self.rule)
        nation = scope.own.nation
        basket = Basket(carry)
        [(currency, price)] = scope.price(self.rule.price, quoted).items()
        so_far = Instalments(nation.paid.pop(self.key, Decimal(0)), price)
        basket.progress = so_far.after(self.spend)
        self._pay(scope, basket, {currency: so_far.taken(self.spend)})
        if basket.progress.complete:
            self._deliver(scope, basket)
        else:
            nation.paid[self.key] = basket.progress.paid
        return basket


class BuyWithReason(BuyOutright):
    reason: Annotated[str, OrderText("reason")]


class PayTowardWithReason(PayToward):
    reason: Annotated[str, OrderText("reason")]
