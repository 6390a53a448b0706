"""What every order that comes from a rule book shares: its price, its prerequisite and its limits."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.money import Purse
from rules.core.orders import Order
from rules.core.wording.prose import number
from rules.homebrew.engine.consequences import Consequences
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.formulas.work import SheetWork
from rules.homebrew.house.sections.shared import Offering
from rules.homebrew.plan import Plan, PlannedSheet, scope_of
from rules.homebrew.state.pending import MOST_PENDING
from rules.homebrew.view import HomebrewDraft

OrderT = TypeVar("OrderT", bound=Order)

STOCK_IDEA = "as our advisers recommend"
"""What the computer writes where the rule file gives it no ideas."""


class PlannedOrder(Order):
    """An order whose check works out formulas, which count toward its sheet's limit."""

    @property
    def aim(self) -> FactionId | None:
        """The faction that its formulas call `target`."""
        return None

    def check(self, draft: HomebrewDraft) -> Plan:
        sheet = draft.projected(PlannedSheet)
        scope = scope_of(draft, self.aim)
        assert isinstance(scope.work, SheetWork)
        sheet.last_checked = self, scope.work
        with formulas_refusing():
            plan = self.plan(draft, scope)
            self.keep_to_limits(sheet, plan.units)
        return replace(plan, work=scope.work)

    def plan(self, draft: HomebrewDraft, scope: Scope) -> Plan:
        raise NotImplementedError

    def keep_to_limits(self, sheet: PlannedSheet, units: int) -> None:
        """Refuse it if the faction has already ordered all that a turn allows."""


class RuleOrder(PlannedOrder):
    """`declare` makes a subclass for each entry of the rule book."""

    key: ClassVar[str]
    rule: ClassVar[Offering]

    def check(self, draft: HomebrewDraft) -> Plan:
        return replace(super().check(draft), rule=self.rule)

    def keep_to_limits(self, sheet: PlannedSheet, units: int) -> None:
        rule = self.rule
        if rule.per_turn:
            _limit(sheet.limit(rule.per_turn), sheet.ordered[rule.name], units, rule.name)
        if rule.group:
            named = f"the {rule.group.replace('_', ' ')} group"
            _limit(sheet.limit(sheet.view.house.groups[rule.group]), sheet.ordered_in_group[rule.group], units, named)


def _limit(most: int, used: int, units: int, named: str) -> None:
    if used + units > most:
        so_far = f", and you have ordered {number(used)}" if used else ""
        raise Refused(f"The limit for {named} is {number(most)} a turn{so_far}.")


@contextmanager
def formulas_refusing() -> Iterator[None]:
    try:
        yield
    except FormulaError as error:
        raise Refused(f"The rules cannot work that out now: a formula {error}. Tell the moderator.") from None


def require(scope: Scope, rule: Offering) -> None:
    if not scope.holds(rule.requires):
        raise Refused(f"{rule.name} needs {rule.needs.rstrip('.') or f'`{rule.requires}`'}.")


def require_room_for(draft: HomebrewDraft, sequel: Consequences) -> None:
    if sequel.pending and sum(one.faction == draft.view.faction for one in draft.view.pending) >= MOST_PENDING:
        raise Refused(f"You have {MOST_PENDING} effects still to come, which is the most. Wait until some have ended.")


def price_of(scope: Scope, rule: Offering) -> Purse:
    return {currency: amount for currency, amount in scope.price(rule.price).items() if amount}


def priced(scope: Scope, rule: Offering) -> Purse:
    require(scope, rule)
    return price_of(scope, rule)


def is_stock(words: str, ideas: Sequence[str]) -> bool:
    """The moderator wrote it, or nobody did, so the turn need not wait for it to be read."""
    return words == STOCK_IDEA or words in ideas


def declare(base: type[OrderT], help_text: str, **settings: Any) -> type[OrderT]:
    """An order kind, given what a class statement would set."""
    return type(base.__name__, (base,), {"__module__": base.__module__, "__doc__": help_text, **settings})
