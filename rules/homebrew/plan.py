"""A faction as its orders so far leave it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.orders import Order, Projection, Quote
from rules.homebrew.engine.consequences import Consequences
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.rounding import RoundingCarry
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.work import OrderSheetWork, Work
from rules.homebrew.house.sections.shared import Orderable
from rules.homebrew.state.nation import Nation
from rules.homebrew.state.provinces import Province
from rules.homebrew.view import HomebrewDraft, HomebrewView


@dataclass(frozen=True, slots=True, kw_only=True)
class PlannedQuote(Quote):
    """A quote that later orders build on, so that a second level of research costs more than the first."""

    rule: Orderable | None = field(default=None, compare=False, repr=False)
    """The rule whose limits its `units` count toward."""
    units: int = 1
    leaves: Nation | None = None
    """The nation after it, if it changes the nation at once."""
    places: Mapping[PlaceId, Province] = field(default_factory=dict)
    """Those that it changes at once, as it leaves them."""
    carry: RoundingCarry | None = None
    """After it, if it buys something."""
    follow_up: Consequences = field(default_factory=Consequences, compare=False, repr=False)
    """What is foreseen of its effects, beyond those that `leaves` shows."""
    work: OrderSheetWork = field(default_factory=OrderSheetWork, compare=False, repr=False)
    """Of the whole sheet so far."""


class Plan(Projection[HomebrewView]):
    """A faction's position, limits and formula work, as its orders so far leave them."""

    def __init__(self, view: HomebrewView) -> None:
        super().__init__(view)
        self.position = replace(view.own, board=view.board and view.board.fork())
        self.work = OrderSheetWork()
        self.carry = RoundingCarry()
        self.ordered: Counter[str] = Counter()
        """By the name of the rule."""
        self.ordered_in_group: Counter[str] = Counter()
        self._opening = Scope(view.own)
        self._limits: dict[str, int] = {}
        self.last_checked: tuple[Order, OrderSheetWork] | None = None

    def take(self, order: Order, quote: Quote) -> None:
        if not isinstance(quote, PlannedQuote):
            return
        self.work = quote.work
        self.carry = quote.carry or self.carry
        if quote.leaves:
            self.position = replace(self.position, nation=quote.leaves)
        for place, province in quote.places.items():
            self.position.map.put(place, province)
        if quote.rule:
            self.ordered[quote.rule.name] += quote.units
            self.ordered_in_group[quote.rule.group or ""] += quote.units

    def limit(self, formula: str) -> int:
        """As it stood when the turn opened."""
        if formula not in self._limits:
            self._limits[formula] = max(int(self._opening.number(formula)), 0)
        return self._limits[formula]

    def work_so_far(self, draft: HomebrewDraft) -> OrderSheetWork:
        """A copy to go on counting in. An order that stays on the sheet though refused counts too."""
        if self.last_checked and draft.entries:
            order, work = self.last_checked
            if draft.entries[-1].order is order and draft.entries[-1].quote is None:
                self.work = work
        return OrderSheetWork(self.work.steps, dict(self.work.remembered))


def units_of(quote: Quote) -> int:
    return quote.units if isinstance(quote, PlannedQuote) else 1


def planned_position(draft: HomebrewDraft) -> FactionPosition:
    """The faction's position once the purchases in its draft are made."""
    return draft.projected(Plan).position


def pricing_scope(draft: HomebrewDraft, target: FactionId | None = None) -> Scope:
    """For pricing one more order, with what is left of the sheet's limit on work."""
    plan = draft.projected(Plan)
    return Scope(plan.position, draft.view.foreign[target] if target else None, plan.work_so_far(draft))


def preview_scope(draft: HomebrewDraft, target: FactionId | None = None) -> Scope:
    """For pages and computer players, whose work is no part of the sheet's."""
    plan = draft.projected(Plan)
    work = Work(remembered=dict(plan.work.remembered))
    return Scope(plan.position, draft.view.foreign[target] if target else None, work)
