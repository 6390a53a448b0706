"""The orders that offer, counter and end deals."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.money import Currency
from rules.core.orders import Draft, Order, Quote, Route
from rules.core.orders.bargains import Bargain, TypedTerms
from rules.core.orders.slots import Name, Text, flag
from rules.core.reading.values import build_order, read_value
from rules.core.wording.prose import listed, sentence
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.parts import LONGEST_PROSE
from rules.homebrew.mechanics.deals.blanks import SECRECY, Lots, require_sound
from rules.homebrew.mechanics.deals.goods import GOODS
from rules.homebrew.mechanics.deals.listing import TRADABLES
from rules.homebrew.mechanics.deals.treaties import Treaties
from rules.homebrew.mechanics.deals.wording import a_deal, deal_names, say_lots, say_terms, what_remains
from rules.homebrew.plan import PlannedQuote, preview_scope
from rules.homebrew.state.deals import DealTerms, Lot, due_at
from rules.homebrew.toolkit.blanks import OtherFaction
from rules.homebrew.toolkit.rule_orders import PlannedOrder, declare, formulas_refusing, require_condition
from rules.homebrew.view import HomebrewDraft

MOST_IN_FORCE = 50

_GIVES = Lots("thing to give", is_own=True, is_first=True)
_GETS = Lots("thing to get", is_own=False, is_first=False)
_EXTRA_WORDS = "deal agreement bargain return exchange"


class DealOrder(PlannedOrder, Bargain):
    """An order that puts a deal to another faction."""

    subject = "deal"
    replacement_group = "deal"
    gives_way = True

    to: OtherFaction
    gives: Annotated[tuple[Lot, ...], _GIVES] = ()
    gets: Annotated[tuple[Lot, ...], _GETS] = ()
    secret: Annotated[bool, flag(*SECRECY)] = False
    clauses: Annotated[str, Text("clauses"), Field(max_length=LONGEST_PROSE)] = ""

    @model_validator(mode="after")
    def _is_more_than_treaties(self) -> Self:
        if {lot.ware for lot in self.offered.lots} == {Treaties.kind} and not self.clauses:
            raise ValueError("a treaty by itself is no deal, so `propose` it")
        return self

    @property
    def target_faction(self) -> FactionId:
        return self.to

    @property
    def offered(self) -> DealTerms:
        return DealTerms(gives=self.gives, gets=self.gets, clauses=self.clauses, secret=self.secret)

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        terms = self.offered
        other = draft.view.others[self.to]
        _require_whole(terms)
        _require_able(draft, scope, terms)
        deal = a_deal(terms)
        opening = f"Answer {other} with {deal}" if self.is_counter else f"Offer {other} {deal}"
        return PlannedQuote(_meaning(scope, opening, terms), _cost(scope.book, terms), _warning(scope, terms))

    def terms(self, draft: HomebrewDraft, proposer: FactionId) -> Quote:
        terms = self.offered.from_the_other_side()
        scope = preview_scope(draft, proposer)
        opening = f"Agree to {a_deal(terms)} with {draft.view.others[proposer]}"
        try:
            require_sound(draft.view, terms.gives)
            require_sound(draft.view, terms.gets)
            with formulas_refusing():
                _require_able(draft, scope, terms)
        except Refused as refusal:
            # The card shows only this, and a counter needs the terms.
            raise Refused(f"{refusal} {_meaning(scope, 'Its terms', terms)}") from None
        cost = Counter(_cost(scope.book, terms))
        for own in draft.earlier(DealOrder):
            # Only one of the two will be signed, so the same money does for both.
            if own.to == proposer and (own.is_counter or self.is_counter):
                cost -= Counter(_cost(scope.book, own.offered))
        return Quote(_meaning(scope, opening, terms), dict(cost), _warning(scope, terms))

    @classmethod
    def from_typed(cls, to: FactionId, typed: TypedTerms, draft: Draft[Any]) -> Self:
        values = {"to": to, "clauses": typed.clauses.strip(), "secret": typed.secret}
        sides = {"gives": _read_side(typed.gives, _GIVES, draft), "gets": _read_side(typed.gets, _GETS, draft)}
        order = build_order(cls, values | sides)
        assert isinstance(order, cls)
        return order

    def typed_by_recipient(self, draft: Draft[Any]) -> TypedTerms:
        own = draft.view.own
        return TypedTerms(say_lots(own, self.gets), say_lots(own, self.gives), self.clauses, self.secret)


def _read_side(text: str, blank: Lots, draft: HomebrewDraft) -> tuple[Lot, ...]:
    if text.strip(" \n.-").lower() in ("", "nothing", "none"):
        return ()
    lots: tuple[Lot, ...] = read_value(text, blank, draft)
    return lots


def _require_whole(terms: DealTerms) -> None:
    if not terms.lots and not terms.clauses:
        raise Refused("Say what changes hands, or write clauses after a colon.")
    if len({lot.times is None for lot in terms.lots if lot.times != 1}) > 1:
        raise Refused("Give every payment that recurs a term, as in `for 5 turns`, or give none of them one.")
    once = [lot.thing for lot in terms.lots if not TRADABLES[lot.ware].can_recur(lot.key)]
    if len(set(once)) < len(once):
        raise Refused("That names the same thing twice.")


def require_allowed(scope: Scope) -> None:
    """Refuse a faction that the rules do not let deal with the scope's target."""
    rules = scope.book.deals
    require_condition(scope, "A deal", requires=rules.requires, needs=rules.needs)


def _require_able(draft: HomebrewDraft, scope: Scope, terms: DealTerms) -> None:
    """Refuse terms whose first part the faction cannot do. The other side may yet buy or be sent what it lacks."""
    assert scope.target is not None
    require_allowed(scope)
    if len(draft.view.deals) >= MOST_IN_FORCE:
        raise Refused(f"You have {MOST_IN_FORCE} deals in force, which is the most. End one first.")
    for lot in due_at(0, terms.gives):
        TRADABLES[lot.ware].require(scope.own, scope.target.own, lot)


def _cost(book: RuleBook, terms: DealTerms) -> dict[Currency, Decimal]:
    money = (lot for lot in due_at(0, terms.gives) if lot.ware == GOODS.kind and lot.key in book.currencies)
    return {book.currency(lot.key): lot.amount for lot in money}


def _meaning(scope: Scope, opening: str, terms: DealTerms) -> str:
    lasts = "It runs until either side ends it" if any(lot.times is None for lot in terms.lots) else ""
    clauses = f"Its clauses: “{terms.clauses}”" if terms.clauses else ""
    return sentences(f"{opening}: {say_terms(scope.own, terms)}", lasts, clauses)


def _warning(scope: Scope, terms: DealTerms) -> str:
    assert scope.target is not None
    try:
        for lot in due_at(0, terms.gets):
            TRADABLES[lot.ware].require(scope.target.own, scope.own, lot)
    except Refused as refusal:
        return f"As things stand it would fall through. {refusal}"
    if any(lot.times is None for lot in terms.gets) and any(lot.times for lot in terms.gives):
        return f"With no term, {scope.target.own.nation.name} can stop paying when it likes, and keep what you gave."
    return ""


class OfferDeal(DealOrder):
    """Offer this for that: now, in some turns, or each turn for a term. It happens whole or not at all."""

    kind = "deal"
    form = "offer {to} [{gives}] [for {gets}] [{secret}] [: {clauses}]"
    verbs = ("propose", "sell", "trade", "swap", "exchange", "give", "lend", "loan", "cede", "teach")
    extra_words = _EXTRA_WORDS


class CounterDeal(DealOrder):
    """Answer a deal with your own terms. Only one of the two is signed."""

    kind = "deal-counter"
    form = "counter {to} [{gives}] [for {gets}] [{secret}] [: {clauses}]"
    verbs = ("counteroffer",)
    extra_words = f"{_EXTRA_WORDS} offer"
    is_counter = True

    @classmethod
    def repeatable(cls) -> bool:
        return False


class AskDeal(DealOrder):
    """Offer a deal, naming first what you get."""

    kind = "deal-ask"
    form = "ask {to} for {gets} [in return for {gives}] [{secret}] [: {clauses}]"
    verbs = ("buy", "request", "demand", "borrow")
    extra_words = f"{_EXTRA_WORDS} from"

    gets: Annotated[tuple[Lot, ...], Lots("thing to get", is_own=False, is_first=True)]
    gives: Annotated[tuple[Lot, ...], Lots("thing to give", is_own=True, is_first=False)] = ()


class EndDeal(Order):
    """End a deal. It is a default if you still owe anything under it."""

    kind = "deal-end"
    form = "end deal with {deal}"
    verbs = ("break deal", "cancel deal")
    example = "end deal with Corvane"
    route = Route.BREAK
    one_per: ClassVar[tuple[str, ...] | None] = ("deal",)
    gives_way = True

    deal: Annotated[str, Name("deal", lambda draft: deal_names(draft.view))]

    def check(self, draft: HomebrewDraft) -> Quote:
        view = draft.view
        deal = next(deal for deal in view.deals if deal.key == self.deal)
        other = deal.other_than(view.faction)
        to_give = listed(what_remains(view.own, deal, deal.debts_of(view.faction)))
        to_get = listed(what_remains(view.own, deal, deal.debts_of(other)))
        warning = ""
        if to_give:
            warning = f"That is a default: you still owe {to_give}."
        elif to_get:
            warning = sentence(f"you give up {to_get}")
        return Quote(f"End the deal of turn {deal.signed} with {view.others[other]}.", warning=warning)


@lru_cache(maxsize=256)
def _with_example(kind: type[Order], example: str) -> type[Order]:
    """The kind with another example. Declaring one is slow, so rule books with the same example share it."""
    return declare(kind, kind.help(), example=example)


def order_kinds(book: RuleBook) -> Iterator[type[Order]]:
    if book.deals.are_forbidden:
        return
    money = next((one for key, one in book.currencies.items() if book.stats[key].transferable), None)
    if money:
        offer = f"{money.show(10)} for {money.show(12)} in 3 turns"
        wish = money.show(10)
    else:
        offer = "a deal: neither of us crosses the river"
        wish = "Oxmouth"
    yield _with_example(OfferDeal, f"offer Corvane {offer}")
    yield _with_example(CounterDeal, f"counter Corvane {offer}")
    if book.map or book.claims or any(stat.transferable or stat.teachable for stat in book.stats.values()):
        yield _with_example(AskDeal, f"ask Corvane for {wish}")
    yield EndDeal
