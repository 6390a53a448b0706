"""A faction as its orders so far leave it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.orders import Order, Projection, Quote
from rules.homebrew.engine.consequences import Consequences
from rules.homebrew.engine.position import Position
from rules.homebrew.engine.rounding import Tab
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.work import SheetWork, Work
from rules.homebrew.house.sections.shared import Offering
from rules.homebrew.state.nation import Nation
from rules.homebrew.state.provinces import Province
from rules.homebrew.view import HomebrewDraft, HomebrewView


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan(Quote):
    """A quote that later orders build on, so that a second level of research costs more than the first."""

    rule: Offering | None = field(default=None, compare=False, repr=False)
    """The rule whose limits its `units` count toward."""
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
        if quote.rule:
            self.ordered[quote.rule.name] += quote.units
            self.ordered_in_group[quote.rule.group or ""] += quote.units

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


def units_of(quote: Quote) -> int:
    return quote.units if isinstance(quote, Plan) else 1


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
