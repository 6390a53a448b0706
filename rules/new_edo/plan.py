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
    def apply(self, colony: Colony, setting: Setting) -> None:
        """Change the colony. Called only once `check` has passed on the same colony."""
        raise NotImplementedError


class SettlingOrder(ColonyOrder):
    """An order that answers questions, such as where one unit goes. Teammates must not answer one twice unawares."""

    def settles(self) -> set[str]:
        """The questions that it answers."""
        raise NotImplementedError

    def replaces(self, earlier: Order) -> bool:
        questions = earlier.settles() if isinstance(earlier, SettlingOrder) else None
        return super().replaces(earlier) or bool(questions and questions <= self.settles())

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
        self._supply: Supply | None = None

    def take(self, order: Order, quote: Quote) -> None:
        if not isinstance(order, ColonyOrder):
            return
        if self.colony is self.view.colony:
            self.colony = Colony.model_validate_json(self.colony.model_dump_json())
        order.apply(self.colony, self.view)
        self._supply = None
        if isinstance(order, SettlingOrder):
            self.settled.update(dict.fromkeys(order.settles(), order))

    @property
    def supply(self) -> Supply:
        if self._supply is None:
            self._supply = allot(self.colony, self.view.house)
        return self._supply


def planned(draft: EdoDraft) -> Colony:
    """The planned colony, to read and never to change. It moves on as orders are added."""
    return draft.projected(Plan).colony


def planned_supply(draft: EdoDraft) -> Supply:
    """Who gets power and staff in the planned colony."""
    return draft.projected(Plan).supply


def apply_orders(turn: EdoTurn) -> None:
    for given in turn.orders(ColonyOrder):
        given.order.apply(turn.state.factions[given.faction], turn.state)
