"""A faction as its orders so far leave it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from rules.core.caching import cached_property
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.orders import Order, Projection, Quote
from rules.core.wording.words import slug
from rules.homebrew.engine.consequences import Consequences
from rules.homebrew.engine.rounding import RoundingCarry
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.work import OrderSheetWork, Work
from rules.homebrew.state.board import Board
from rules.homebrew.state.nation import Nation
from rules.homebrew.state.provinces import Province
from rules.homebrew.unit_planner import UnitPlanner
from rules.homebrew.view import HomebrewDraft, HomebrewView

Allowance = tuple[str | None, ...]
"""What a `per_turn` is counted for: a blank's key, and the answers that the limit belongs to."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PlannedQuote(Quote):
    """A quote that later orders build on, so that a second level of research costs more than the first."""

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
    """Of the whole order sheet so far."""


class Plan(Projection[HomebrewView]):
    """A faction as its orders so far leave it: its position, what it has used of each limit, and its formula work."""

    def __init__(self, view: HomebrewView) -> None:
        super().__init__(view)
        self.position = replace(view.own, board=view.board.fork() if view.board else None)
        self.work = OrderSheetWork()
        self.carry = RoundingCarry()
        self.ordered: Counter[str] = Counter()
        """By the name of the rule."""
        self.ordered_in_group: Counter[str] = Counter()
        self.blank_totals: defaultdict[str, dict[Allowance, Decimal]] = defaultdict(dict)
        """By an action's key: what its orders have put in its blanks for numbers."""
        self.rows_bought: Counter[str] = Counter()
        """From the catalogue, by key."""
        self.sent: defaultdict[str, Decimal] = defaultdict(Decimal)
        """How much of each thing goes to other factions."""
        self._opening = Scope(view.own)
        self._limits: dict[str, int] = {}
        self.last_checked: tuple[Order, OrderSheetWork] | None = None
        """The last order to be checked and the work up to its end, which counts even if it was refused."""

    @cached_property
    def board_after_claims(self) -> Board:
        """The map if the faction's claims all succeed, so that one claim can lead on to the next."""
        return self.view.own.map.fork()

    @cached_property
    def taken_places(self) -> set[tuple[str, str]]:
        """The places in lists that anyone holds or the faction has claimed, by their list and their slug."""
        return {(stat, slug(place)) for stat, places in self.view.taken.items() for place in places}

    @cached_property
    def unit_planner(self) -> UnitPlanner:
        return UnitPlanner(self.view)

    def limit(self, formula: str) -> int:
        """What a limit's formula came to when the turn opened."""
        if formula not in self._limits:
            self._limits[formula] = max(int(self._opening.number(formula)), 0)
        return self._limits[formula]

    def work_so_far(self, draft: HomebrewDraft) -> OrderSheetWork:
        """A copy of the count of work, to go on with. An order that stays in the draft though refused counts too."""
        if self.last_checked and draft.entries:
            order, work = self.last_checked
            if draft.entries[-1].order is order and draft.entries[-1].quote is None:
                self.work = work
        return OrderSheetWork(self.work.steps, dict(self.work.remembered))


def units_of(quote: Quote) -> int:
    """How many of a thing an order is for."""
    return quote.units if isinstance(quote, PlannedQuote) else 1


def pricing_scope(draft: HomebrewDraft, target: FactionId | None = None) -> Scope:
    """A scope for pricing one more order, with what is left of the order sheet's limit on work."""
    plan = draft.projected(Plan)
    return Scope(plan.position, draft.view.foreign[target] if target else None, plan.work_so_far(draft))


def preview_scope(draft: HomebrewDraft, target: FactionId | None = None) -> Scope:
    """A scope for pages and computer players, whose work does not count toward the order sheet's limit."""
    plan = draft.projected(Plan)
    work = Work(remembered=dict(plan.work.remembered))
    return Scope(plan.position, draft.view.foreign[target] if target else None, work)
