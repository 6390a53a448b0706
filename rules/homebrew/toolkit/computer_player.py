"""What each mechanic's computer moves are made with."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.orders import Order
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house.sections.shared import Orderable
from rules.homebrew.plan import preview_scope
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.rule_orders import STOCK_IDEA, RuleOrder
from rules.homebrew.view import HomebrewDraft

OrderT = TypeVar("OrderT", bound=Order)


@dataclass(frozen=True, eq=False)
class SpendingOption:
    """Something that the computer might spend on."""

    keenness: float | Callable[[], float]
    """A function where it changes as orders are given."""
    orders: Callable[[], Iterable[Order]]
    """The best first, then what to settle for."""
    repeatable: bool = True
    must_be_solvent: bool = False
    """It is ordered only if the turn's end would still find everything paid for."""

    def keenness_now(self) -> float:
        return self.keenness() if callable(self.keenness) else self.keenness


@dataclass(frozen=True)
class ComputerPlayer:
    """The computer at one faction's draft."""

    draft: HomebrewDraft
    random: Random
    kinds: Sequence[type[Order]]
    forecast: Callable[[HomebrewDraft], Forecast]

    def kinds_of(self, base: type[OrderT]) -> list[type[OrderT]]:
        return [kind for kind in self.kinds if issubclass(kind, base)]

    def scope(self, target: FactionId | None = None) -> Scope:
        return preview_scope(self.draft, target)

    def keenness(self, kind: type[RuleOrder], target: FactionId | None = None) -> float:
        return keenness_in(self.scope(target), kind.rule)

    def someone(self) -> FactionId | None:
        """Another faction, at random."""
        others = self.draft.view.others
        return self.random.choice(sorted(others)) if others else None

    def idea(self, ideas: Sequence[str]) -> str:
        """One of the ideas that the draft has not used yet."""
        used = {getattr(order, "text", "") for order in self.draft.orders}
        return self.random.choice([idea for idea in ideas if idea not in used] or [STOCK_IDEA])

    def best_places(self, scope: Scope, rule: Orderable, places: Iterable[PlaceId]) -> list[tuple[float, PlaceId]]:
        """The places that meet the rule's terms and that it wants at all, the keenest first and equals in any order."""
        wanted = []
        for place in places:
            with suppress(FormulaError):
                if scope.at(place).holds(rule.requires) and (keenness := keenness_in(scope, rule)):
                    wanted.append((keenness, place))
        self.random.shuffle(wanted)
        return sorted(wanted, key=lambda choice: -choice[0])

    def best_place(self, scope: Scope, rule: Orderable, places: Iterable[PlaceId]) -> tuple[float, PlaceId]:
        """The first of `best_places`, or a keenness of 0 if there is none."""
        return next(iter(self.best_places(scope, rule, places)), (0, ""))


def keenness_in(scope: Scope, rule: Orderable) -> float:
    """How much the computer wants something, by its rule's `computer` formula. 0 if that fails."""
    try:
        return max(float(scope.number(rule.computer)), 0)
    except FormulaError:
        return 0
