"""Orders that rearrange a team's own colony, and the colony as those on its sheet would leave it.

Each is checked against that planned colony, so a later order can build on an earlier one. The turn begins by applying
the same orders to the real colony.
"""

from rules.core.errors import Refused
from rules.core.orders import Order, Projection, Quote
from rules.core.orders.forms import write_order
from rules.new_edo.state import Colony, EdoTurn, Setting
from rules.new_edo.supply import Supply, allot
from rules.new_edo.view import EdoDraft, EdoView


class ColonyOrder(Order):
    """An order that changes only the team's own colony, and does so as the turn begins."""

    def apply(self, colony: Colony, setting: Setting) -> None:
        """Change the colony. Called only once `check` has passed on the same colony."""
        raise NotImplementedError

    def add_to(self, plan: "Plan", quote: Quote) -> None:
        self.apply(plan.colony_to_change(), plan.view)


class SettlingOrder(ColonyOrder):
    """An order that answers questions, such as where one unit goes. Teammates must not answer one twice unawares."""

    def settles(self) -> set[str]:
        """The questions that it answers."""
        raise NotImplementedError

    def replaces(self, earlier: Order) -> bool:
        if super().replaces(earlier):
            return True
        questions = earlier.settles() if isinstance(earlier, SettlingOrder) else set()
        return bool(questions) and questions <= self.settles()

    def add_to(self, plan: "Plan", quote: Quote) -> None:
        super().add_to(plan, quote)
        plan.settled.update(dict.fromkeys(self.settles(), self))

    def require_unsettled(self, draft: EdoDraft) -> None:
        """Refuse if it covers an earlier order only in part, and so cannot simply replace it."""
        settled = draft.projected(Plan).settled
        if clashes := self.settles() & settled.keys():
            earlier = write_order(settled[min(clashes)], draft)
            raise Refused(f"That clashes with `{earlier}`. Use `/order cancel` on it first.")


class Plan(Projection[EdoView]):
    """The colony as the orders so far leave it."""

    def __init__(self, view: EdoView) -> None:
        super().__init__(view)
        self.colony = view.colony
        self.settled: dict[str, SettlingOrder] = {}
        """The order that answers each question."""
        self.promised_bulk = 0
        """The goods and kits that its own gifts and offers would send."""
        self._supply: Supply | None = None

    def colony_to_change(self) -> Colony:
        """The colony, for an order to write itself into. The view's own is copied first."""
        if self.colony is self.view.colony:
            self.colony = Colony.model_validate_json(self.colony.model_dump_json())
        self._supply = None
        return self.colony

    @property
    def supply(self) -> Supply:
        if self._supply is None:
            self._supply = allot(self.colony, self.view.house)
        return self._supply


def apply_orders(turn: EdoTurn) -> None:
    for given in turn.orders(ColonyOrder):
        given.order.apply(turn.state.factions[given.faction], turn.state)
