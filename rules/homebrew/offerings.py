"""What every order that comes from a rule book shares: its price, its prerequisite and its limits."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, TypeVar

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.money import Purse
from rules.core.orders import Order, Projection, Quote
from rules.core.wording.prose import number
from rules.homebrew.consequences import Consequences
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.formulas.work import SheetWork, Work
from rules.homebrew.house import Offering
from rules.homebrew.land.provinces import Province
from rules.homebrew.pending import MOST_PENDING
from rules.homebrew.scope import Position, Scope
from rules.homebrew.state import Nation
from rules.homebrew.tab import Tab
from rules.homebrew.view import HomebrewDraft, HomebrewView

OrderT = TypeVar("OrderT", bound=Order)

STOCK_IDEA = "as our advisers recommend"
"""What the computer writes where the rule file gives it no ideas."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan(Quote):
    """A quote that later orders build on, so that a second level of research costs more than the first."""

    units: int = 1
    leaves: Nation | None = None
    """The nation after it, if it changes the nation at once."""
    places: Mapping[PlaceId, Province] = field(default_factory=dict)
    """Those that it changes at once, as it leaves them."""
    tab: Tab | None = None
    """After it, if it buys something."""
    sequel: Consequences = field(default_factory=Consequences, compare=False, repr=False)
    """What is foreseen of its effects, beyond those that `leaves` shows."""
    work: SheetWork = field(default_factory=SheetWork, compare=False, repr=False)
    """Of the whole sheet so far."""


class PlannedSheet(Projection[HomebrewView]):
    """A faction's position, limits and formula work, as its orders so far leave them."""

    def __init__(self, view: HomebrewView) -> None:
        super().__init__(view)
        self.position = replace(view.own, board=view.board and view.board.fork())
        self.work = SheetWork()
        self.tab = Tab()
        self.ordered: Counter[str] = Counter()
        """By the name of the rule."""
        self.ordered_in_group: Counter[str] = Counter()
        self._opening = Scope(view.own)
        self._limits: dict[str, int] = {}
        self.last_checked: tuple[Order, SheetWork] | None = None

    def take(self, order: Order, quote: Quote) -> None:
        if not isinstance(quote, Plan):
            return
        self.work = quote.work
        self.tab = quote.tab or self.tab
        if quote.leaves:
            self.position = replace(self.position, nation=quote.leaves)
        for place, province in quote.places.items():
            self.position.map.put(place, province)
        if isinstance(order, RuleOrder):
            self.ordered[order.rule.name] += quote.units
            self.ordered_in_group[order.rule.group or ""] += quote.units

    def limit(self, formula: str) -> int:
        """As it stood when the turn opened."""
        if formula not in self._limits:
            self._limits[formula] = max(int(self._opening.number(formula)), 0)
        return self._limits[formula]

    def work_so_far(self, draft: HomebrewDraft) -> SheetWork:
        """A copy to go on counting in. An order that stays on the sheet though refused counts too."""
        if self.last_checked and draft.entries:
            order, work = self.last_checked
            if draft.entries[-1].order is order and draft.entries[-1].quote is None:
                self.work = work
        return SheetWork(self.work.steps, dict(self.work.remembered))


class PlannedOrder(Order):
    """An order whose check works out formulas, which count toward its sheet's limit."""

    @property
    def aim(self) -> FactionId | None:
        """The faction that its formulas call `target`."""
        return None

    def check(self, draft: HomebrewDraft) -> Quote:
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

    def keep_to_limits(self, sheet: PlannedSheet, units: int) -> None:
        rule = self.rule
        if rule.per_turn:
            _limit(sheet.limit(rule.per_turn), sheet.ordered[rule.name], units, rule.name)
        if rule.group:
            named = f"the {rule.group.replace('_', ' ')} group"
            _limit(sheet.limit(sheet.view.house.groups[rule.group]), sheet.ordered_in_group[rule.group], units, named)


def units_of(quote: Quote) -> int:
    return quote.units if isinstance(quote, Plan) else 1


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


def planned(draft: HomebrewDraft) -> Position:
    """The faction's position once the purchases in its draft are made."""
    return draft.projected(PlannedSheet).position


def scope_of(draft: HomebrewDraft, target: FactionId | None = None) -> Scope:
    """For pricing one more order, with what is left of the sheet's limit on work."""
    sheet = draft.projected(PlannedSheet)
    return Scope(sheet.position, draft.view.foreign[target] if target else None, sheet.work_so_far(draft))


def preview_scope(draft: HomebrewDraft, target: FactionId | None = None) -> Scope:
    """For pages and computer players, whose work is no part of the sheet's."""
    sheet = draft.projected(PlannedSheet)
    work = Work(remembered=dict(sheet.work.remembered))
    return Scope(sheet.position, draft.view.foreign[target] if target else None, work)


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
