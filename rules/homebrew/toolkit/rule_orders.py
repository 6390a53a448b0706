"""What every order that comes from a rule book shares: its price, its prerequisite and its limits."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.money import Purse
from rules.core.orders import Order, Quote
from rules.core.wording.prose import number
from rules.homebrew.engine.consequences import Consequences
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.formulas.work import OrderSheetWork
from rules.homebrew.house.sections.shared import Orderable
from rules.homebrew.plan import Plan, PlannedQuote, pricing_scope, units_of
from rules.homebrew.state.pending import MOST_PENDING
from rules.homebrew.view import HomebrewDraft

OrderT = TypeVar("OrderT", bound=Order)

STOCK_IDEA = "as our advisers recommend"
"""What the computer writes where the rule file gives it no ideas."""


class PlannedOrder(Order):
    """An order whose check works out formulas, which count toward its order sheet's limit."""

    @property
    def target_faction(self) -> FactionId | None:
        """The faction that its formulas call `target`."""
        return None

    def check(self, draft: HomebrewDraft) -> PlannedQuote:
        plan = draft.projected(Plan)
        scope = pricing_scope(draft, self.target_faction)
        assert isinstance(scope.work, OrderSheetWork)
        plan.last_checked = self, scope.work
        with formulas_refusing():
            quote = self.quote_in(draft, scope)
            self.keep_to_limits(plan, quote.units)
        return replace(quote, work=scope.work)

    def add_to(self, plan: Plan, quote: Quote) -> None:
        assert isinstance(quote, PlannedQuote)
        plan.work = quote.work
        if quote.carry:
            plan.carry = quote.carry
        if quote.leaves:
            plan.position = replace(plan.position, nation=quote.leaves)
        for place, province in quote.places.items():
            plan.position.map.put(place, province)

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        """Check and price the order, in a scope of the faction as its earlier orders leave it."""
        raise NotImplementedError

    def keep_to_limits(self, plan: Plan, units: int) -> None:
        """Refuse it if the faction has already ordered all that a turn allows."""


class RuleOrder(PlannedOrder):
    """An order with the terms and limits of an entry of the rule book. `declare` makes a subclass for each."""

    key: ClassVar[str]
    rule: ClassVar[Orderable]

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        plan.ordered[self.rule.name] += units_of(quote)
        plan.ordered_in_group[self.rule.group or ""] += units_of(quote)

    def keep_to_limits(self, plan: Plan, units: int) -> None:
        rule = self.rule
        if rule.per_turn:
            _limit(plan.limit(rule.per_turn), plan.ordered[rule.name], units, rule.name)
        if rule.group:
            named = f"the {rule.group.replace('_', ' ')} group"
            _limit(plan.limit(plan.view.house.groups[rule.group]), plan.ordered_in_group[rule.group], units, named)


def _limit(most: int, used: int, units: int, named: str) -> None:
    if used + units > most:
        so_far = f", and you have ordered {number(used)}" if used else ""
        raise Refused(f"The limit for {named} is {number(most)} a turn{so_far}.")


@contextmanager
def formulas_refusing() -> Iterator[None]:
    """Turn a formula's fault inside the block into a refusal."""
    try:
        yield
    except FormulaError as error:
        raise Refused(f"The rules cannot work that out now: a formula {error}. Tell the moderator.") from None


def require_condition(scope: Scope, subject: str, *, requires: str | None, needs: str) -> None:
    """Refuse unless the formula `requires` holds. `needs` is the same in the moderator's words, if there are any."""
    if not scope.holds(requires):
        condition = needs.rstrip(".") or f"`{requires}`"
        raise Refused(f"{subject} needs {condition}.")


def require(scope: Scope, rule: Orderable) -> None:
    """Refuse a faction that does not meet the rule's `requires`."""
    require_condition(scope, rule.name, requires=rule.requires, needs=rule.needs)


def require_room_for(draft: HomebrewDraft, follow_up: Consequences) -> None:
    """Refuse an order with effects to come, if the faction has the most of those already."""
    if follow_up.pending and sum(one.faction == draft.view.faction for one in draft.view.pending) >= MOST_PENDING:
        raise Refused(f"You have {MOST_PENDING} effects still to come, which is the most. Wait until some have ended.")


def price_of(scope: Scope, rule: Orderable) -> Purse:
    """The rule's price, without the currencies that come to nothing."""
    return {currency: amount for currency, amount in scope.price(rule.price).items() if amount}


def priced(scope: Scope, rule: Orderable) -> Purse:
    """The rule's price, or a refusal if the faction does not meet its terms."""
    require(scope, rule)
    return price_of(scope, rule)


def is_stock_text(words: str, ideas: Sequence[str]) -> bool:
    """Whether the moderator wrote the words, or nobody did, so that the turn need not wait for them to be read."""
    return words == STOCK_IDEA or words in ideas


def declare(base: type[OrderT], help_text: str, **settings: Any) -> type[OrderT]:
    """An order kind, given what a class statement would set."""
    return type(base.__name__, (base,), {"__module__": base.__module__, "__doc__": help_text, **settings})
