"""Buying things: outright or in instalments, and with the moderator's approval where the rule book wants it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Annotated, Any

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.money import Currency, show_purse
from rules.core.orders import Order
from rules.core.orders.forms import Shorthand
from rules.core.turns.events import Weight, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, listed
from rules.core.wording.words import write_number
from rules.homebrew.engine.committing import announce, commit, follow_through
from rules.homebrew.engine.effects import AppliedChange, describe
from rules.homebrew.engine.rounding import RoundingCarry
from rules.homebrew.engine.turn import position_in
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.purchases import Purchase
from rules.homebrew.mechanics.catalogue import trading
from rules.homebrew.mechanics.purchases.orders import (
    Basket,
    Buy,
    BuyOutright,
    BuyT,
    BuyWithReason,
    PayToward,
    PayTowardWithReason,
)
from rules.homebrew.mechanics.purchases.steadiness import is_steady
from rules.homebrew.plan import Plan, PlannedQuote, preview_scope, units_of
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.blanks import MOST_AT_ONCE, money_words
from rules.homebrew.toolkit.computer_player import ComputerPlayer, SpendingOption
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Loss, Mechanic
from rules.homebrew.toolkit.place_blanks import PlaceName, own_places
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.rule_orders import STOCK_IDEA, PlannedOrder, declare, is_stock_text
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft

SECTION = "Spending"
_VERBS = "buy build raise recruit hire improve upgrade invest fund spend pay purchase train construct research develop"
_SITES_LOOKED_AT = 24
_SITES_CHOSEN = 3
_MOST_WITH_TERMS = 100
_EXTRA_WORDS = "x more new another extra additional toward towards put add get expand increase by cost costing"


def order_kinds(book: RuleBook) -> Iterator[type[Buy]]:
    for key, rule in book.purchases.items():
        manner = ", all at once or a part at a time" if rule.instalments else ""
        yield declare_purchase(
            book,
            _base_of(rule),
            key,
            rule,
            kind=f"buy-{key}",
            usual_verb="fund" if rule.instalments else "buy",
            usual_help=f"Pay for {rule.name}{manner}.",
        )


def _base_of(rule: Purchase) -> type[Buy]:
    if rule.instalments:
        return PayTowardWithReason if rule.approval else PayToward
    return BuyWithReason if rule.approval else BuyOutright


def declare_purchase(
    book: RuleBook, base: type[BuyT], key: str, rule: Purchase, *, kind: str, usual_verb: str, usual_help: str
) -> type[BuyT]:
    """The order kind that buys a purchase or a unit."""
    verb = f"{next(iter(rule.verbs), usual_verb)} {rule.name}"
    form = f"{verb} [{{quantity}}] [for {{spend}}]"
    example = verb
    site: dict[str, object] = {}
    if rule.instalments:
        form = f"{verb} [with {{spend}}]"
        example = f"{verb} with 1"
    if rule.place:
        form = f"{verb} [{{quantity}}] [in {{place}}] [for {{spend}}]"
        site = {"__annotations__": {"place": Annotated[PlaceId, PlaceName("place", own_places)]}, "place": ""}
    if rule.approval:
        form = f"{form}: {{reason}}"
        example = f"{example}: {next(iter(rule.ideas), STOCK_IDEA)}"
    names = rule.spoken_names
    verbs = [f"{word} {name}" for word in (*rule.verbs, *_VERBS.split()) for name in names]
    return declare(
        base,
        rule.help or usual_help,
        **site,
        kind=kind,
        key=key,
        rule=rule,
        is_steady=is_steady(book, key, rule),
        form=form,
        verbs=(*verbs, *map(Shorthand, names)),
        extra_words=" ".join((_EXTRA_WORDS, *money_words(book))),
        example=example,
    )


@dataclass
class _EverydayPurchases:
    """A faction's everyday purchases, which are told in one line."""

    bought: Counter[str] = field(default_factory=Counter)
    rules: dict[str, Purchase] = field(default_factory=dict)
    cost: defaultdict[Currency, Decimal] = field(default_factory=lambda: defaultdict(Decimal))
    applied_changes: list[AppliedChange] = field(default_factory=list)
    carry: RoundingCarry = field(default_factory=RoundingCarry)


def make_purchases(turn: HomebrewTurn) -> None:
    """Carry out purchases and the catalogue's orders, in the order given."""
    receipts: defaultdict[FactionId, _EverydayPurchases] = defaultdict(_EverydayPurchases)

    def spend(turn: HomebrewTurn, given: Given[Any]) -> None:
        receipt = receipts[given.faction]
        if isinstance(given.order, Buy):
            _buy(turn, given, receipt)
        elif isinstance(given.order, trading.CatalogueOrder):
            receipt.carry = trading.carry_out(turn, given, receipt.carry)

    turn.carry_out(PlannedOrder, spend)
    for faction, receipt in receipts.items():
        if receipt.bought:
            goods = listed(receipt.rules[name].several(times) for name, times in receipt.bought.items())
            opening = f"You bought {goods} for {show_purse(receipt.cost) or 'nothing'}"
            text = sentences(opening, describe(turn.state.house, receipt.applied_changes))
            turn.tell(only(faction), "purchases", SECTION, text)


def _buy(turn: HomebrewTurn, given: Given[Buy], receipt: _EverydayPurchases) -> None:
    rule = given.order.rule
    faction = given.faction
    nation = turn.state.factions[given.faction]
    label = f"{given.order.kind}/{faction}/{given.fingerprint}"
    scope = TurnScope(turn, position_in(turn, faction).on_a_copy(), rule.name, label)
    given.order.locate(scope)
    basket = _priced_afresh(scope, given, receipt.carry)
    turn.require(faction, basket.cost)
    if rule.approval and not _approved(turn, given, label):
        raise Refused("The moderator did not approve it.")
    receipt.carry = basket.carry
    for currency, amount in basket.cost.items():
        turn.pay(faction, currency, amount, f"{SECTION}: {rule.name}")
    follow_up = given.order.follow_up(scope, basket.completed)
    applied_changes = commit(turn, faction, [*basket.changes, *follow_up.changes], f"{SECTION}: {rule.name}")
    follow_through(turn, faction, follow_up, rule.name)
    nation.paid = scope.own.nation.paid
    nation.bought = scope.own.nation.bought
    cost = show_purse(basket.cost) or "nothing"
    if not basket.completed:
        turn.tell(only(faction), "instalment", SECTION, f"You paid {cost} toward {rule.name} ({basket.progress}).")
        return
    if rule.nation:
        scope.request_nation_change(rule.nation)
    if rule.text or follow_up.text or rule.instalments:
        verb = "paid off" if rule.instalments else "bought"
        opening = f"You {verb} {rule.several(basket.completed)}"
        text = sentences(
            f"{opening} for {cost}", scope.sentence(rule.text), follow_up.text, describe(scope.book, applied_changes)
        )
        turn.tell(only(faction), "purchase", SECTION, text, weight=Weight.NOTABLE)
    else:
        receipt.bought[rule.name] += basket.completed
        receipt.rules[rule.name] = rule
        receipt.applied_changes += applied_changes
        for currency, amount in basket.cost.items():
            receipt.cost[currency] += amount
    announce(turn, "News", f"{scope.sentence(rule.news)} {follow_up.news}".strip(), faction)


def _priced_afresh(scope: TurnScope, given: Given[Buy], carry: RoundingCarry) -> Basket:
    """Price an order again, as an earlier one may have failed. Refuse it if that is more than its quote."""
    quoted = given.quote.cost
    units = units_of(given.quote)
    each = {currency: Fraction(amount) / units for currency, amount in quoted.items()}
    basket = given.order.fill(scope, each, carry)
    if any(amount > quoted.get(currency, 0) for currency, amount in basket.cost.items()):
        raise Refused(f"By then the price had risen to {show_purse(basket.cost)}.")
    return basket


def _approved(turn: HomebrewTurn, given: Given[Buy], label: str) -> bool:
    order = given.order
    ruling = Ruling(
        key=f"approve/{label}",
        question=f"Is {turn.state.name_of(given.faction)}'s reason for {order.rule.name} good enough?",
        audience=only(given.faction),
        options={"yes": "Approve", "no": "Refuse, at no cost"},
        default="yes",
        quote=order.given_reason,
        about=f"On {order.rule.name}:",
        routine=is_stock_text(order.given_reason, order.rule.ideas),
    )
    return turn.ask(ruling) == "yes"


def foresee(draft: HomebrewDraft, forecast: Forecast) -> None:
    """Add what purchases bring to a balance, which cannot be spent until the next turn, and their later effects."""
    prices = [
        entry.quote.cost
        for entry in draft.entries
        if entry.quote and isinstance(entry.order, Buy | trading.CatalogueOrder)
    ]
    for currency in draft.left:
        paid = sum(price.get(currency, 0) for price in prices)
        sales = draft.projected(Plan).position.nation.balance(currency) + paid - draft.view.own.nation.balance(currency)
        forecast.position.nation.funds[currency.id] += sales
    for entry in draft.entries:
        if isinstance(entry.order, Buy) and isinstance(entry.quote, PlannedQuote):
            forecast.expect(entry.order.rule.name, entry.quote.follow_up)


def _check_rules(checker: RuleChecker) -> None:
    for key, purchase in checker.book.purchases.items():
        where = f"purchases.{key}"
        about = checker.subjects(where, place=purchase.place)
        checker.orderable(where, purchase, about)
        checker.effects(where, purchase, about)
        if purchase.instalments and len(purchase.price) != 1:
            checker.problems.append(f"{where}.price: instalments need a price in one kind of money")
        if purchase.instalments and purchase.place:
            checker.problems.append(f"{where}: what is made in a place cannot be paid for in instalments")


def _own_kinds(kinds: Iterable[type[Buy]], book: RuleBook) -> list[type[Buy]]:
    """The kinds that buy no unit. Units have their own topics, and their own place in the computer's plans."""
    return [kind for kind in kinds if kind.key not in book.units]


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    for kind in _own_kinds(writer.kinds_of(Buy), writer.book):
        yield writer.topic(kind, *terms_of(writer, kind.rule))


def terms_of(writer: TopicWriter, rule: Purchase) -> Iterator[str]:
    """The lines of `/rules` that say what a purchase gives, and on what terms."""
    if changes := writer.effects(rule):
        yield f"It gives: {changes}."
    if rule.most:
        yield f"You can buy it {count(rule.most, 'time')} in a game."
    if rule.instalments:
        yield "You may pay in instalments. It comes when the whole price is paid."
    if rule.approval:
        yield "Give a reason after a colon. If the moderator refuses it, you pay nothing."


def _carry_over(old: World, new: World) -> Iterator[Loss]:
    book = new.house
    for faction, nation in old.factions.items():
        moved = new.factions[faction]
        moved.bought = {
            key: times for key, times in nation.bought.items() if key in book.purchases or key in book.units
        }
        for key, paid in nation.paid.items():
            if key in book.purchases and book.purchases[key].instalments:
                moved.paid[key] = paid
            elif paid:
                yield (
                    f"Instalments on {old.house.purchases[key].name} are lost",
                    f"{nation.name} ({write_number(paid)})",
                )


def _spending_options(computer: ComputerPlayer) -> Iterator[SpendingOption]:
    for kind in _own_kinds(computer.kinds_of(Buy), computer.draft.view.house):
        if kind.rule.place:
            yield from _options_by_place(computer, kind)
        else:
            yield SpendingOption(
                partial(computer.keenness, kind), partial(_orders, computer, kind), must_be_solvent=True
            )


def _options_by_place(computer: ComputerPlayer, kind: type[Buy]) -> Iterator[SpendingOption]:
    """An option for each of the best sites, which share its keenness. A large realm looks at only some places."""
    scope = preview_scope(computer.draft)
    places = list(own_places(computer.draft))
    places = computer.random.sample(places, min(len(places), _SITES_LOOKED_AT))
    best = computer.best_places(scope, kind.rule, places)[:_SITES_CHOSEN]
    for keenness, place in best:
        orders = partial(_orders, computer, kind, place)
        yield SpendingOption(keenness / len(best), orders, repeatable=False, must_be_solvent=True)


def _orders(computer: ComputerPlayer, kind: type[Buy], place: PlaceId = "") -> Iterator[Order]:
    draft = computer.draft
    rule = kind.rule
    fields: dict[str, object] = {"reason": computer.idea(rule.ideas)} if rule.approval else {}
    if place:
        fields["place"] = place
    elif not rule.instalments and (several := bulk(draft, kind)) > 1:
        yield kind.model_validate({**fields, "quantity": several})
    yield kind.model_validate(fields)
    if rule.instalments:
        currency = draft.view.house.currency(next(iter(rule.price)))
        if (left := int(draft.left[currency])) > 0:
            yield kind.model_validate({**fields, "spend": left})


def bulk(draft: HomebrewDraft, kind: type[Buy], place: PlaceId = "") -> int:
    """How many the computer buys: what a quarter of its means will, so that it does not run out of orders first."""
    rule = kind.rule
    try:
        price = preview_scope(draft).at(place).exact_price(rule.price)
    except FormulaError:
        return 1
    most = min((int(Fraction(draft.left[money]) / 4 / each) for money, each in price.items() if each), default=1)
    is_unlimited = kind.is_steady and not (rule.requires or rule.most or rule.per_turn or rule.group)
    return min(most, MOST_AT_ONCE if is_unlimited else _MOST_WITH_TERMS)


MECHANIC = Mechanic(
    order_kinds=order_kinds,
    check_rules=_check_rules,
    topics=_topics,
    carry_over=_carry_over,
    spending_options=_spending_options,
)
