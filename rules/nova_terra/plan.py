"""A nation as its earlier orders this turn leave it, so that later ones can build on them."""

from collections import Counter
from decimal import Decimal
from typing import ClassVar

from rules.core.errors import Refused
from rules.core.orders import Order, Projection, Proposal, Quote
from rules.nova_terra.assets import PlaceId, UnitId
from rules.nova_terra.design.figures import DesignId
from rules.nova_terra.dockyard import YardQueue
from rules.nova_terra.house import DOLLARS, NovaHouse
from rules.nova_terra.navy import Navy
from rules.nova_terra.state import Nation
from rules.nova_terra.view import NovaDraft, NovaView


class Plan(Projection[NovaView]):
    """A nation as its orders so far leave it. Each kind of order that later ones depend on writes itself in."""

    def __init__(self, view: NovaView) -> None:
        super().__init__(view)
        filed = {"designs": dict(view.nation.designs), "sketches": dict(view.nation.sketches)}
        self.navy = Navy(view.nation.model_copy(update=filed), view.house, view.geography, view.turn)
        self.tasks: list[tuple[Assignment, list[UnitId]]] = []
        """Each order that has taken units, with those units."""
        self.designs_ordered: set[DesignId] = set()
        """The designs to which this turn's orders build or refit a ship."""
        self.ships_laid_down = 0
        self.new_ships: set[UnitId] = set()
        """The ships that this turn's orders lay down under a name of their own."""
        self.new_cities: dict[PlaceId, str] = {}
        self.projects: Counter[PlaceId | None] = Counter()
        """The cities, ports and yards that are begun at each place."""
        self.large_harbours: set[PlaceId | None] = set()
        """The places where a new port or yard takes the slot of an industry."""
        self.refit_bills = Decimal(0)
        """The price of the basic refits, which spares pay first."""
        self.proposals: set[Proposal] = set()
        self._queues: dict[PlaceId, YardQueue] = {}

    @property
    def nation(self) -> Nation:
        """The nation, with the designs that have been filed and the units as they have been mustered."""
        return self.navy.nation

    def queue(self, place: PlaceId) -> YardQueue:
        """The jobs at a yard, with those that have been ordered."""
        if place not in self._queues:
            self._queues[place] = YardQueue(self.view.nation, place, self.view.house, self.view.turn)
        return self._queues[place]

    def reassign(self, navy: Navy) -> list[tuple["Assignment", list[UnitId]]]:
        """Give the tasks out again in a navy that a muster has changed, or refuse if one can no longer be done."""
        tasks = []
        for order, before in self.tasks:
            is_unaffected = navy.changed.isdisjoint(before) and navy.taken.isdisjoint(before)
            units = before if is_unaffected and not order.picks_units else order.units(navy)
            navy.taken.update(units)
            tasks.append((order, units))
        return tasks


class Muster(Order):
    """An order that raises, regroups or readies units.

    It acts as the turn starts, before upkeep is paid.
    """

    verb: ClassVar[str]
    """The verb that opens its receipt, such as `Raise`."""
    past_verb: ClassVar[str]
    """The verb in its report, such as `raised`."""

    def apply(self, navy: Navy) -> str:
        """Make the change and give the words that follow its verb, or refuse before changing anything."""
        raise NotImplementedError

    def price(self, house: NovaHouse) -> Decimal:
        return Decimal(0)

    def check(self, draft: NovaDraft) -> Quote:
        plan = draft.projected(Plan)
        navy = plan.navy.copy()
        meaning = f"{self.verb} {self.apply(navy)}"
        try:
            plan.reassign(navy)
        except Refused as refusal:
            raise Refused(f"That would undo one of your earlier orders. {refusal}") from None
        cost = self.price(navy.house) + navy.upkeep_of(navy.changed) - plan.navy.upkeep_of(navy.changed)
        return Quote(meaning, {DOLLARS: cost} if cost else {})

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.navy = plan.navy.copy()
        self.apply(plan.navy)
        plan.tasks = plan.reassign(plan.navy)


class Assignment(Order):
    """An order that gives ships or marines their one task for the turn."""

    @property
    def picks_units(self) -> bool:
        """Whether it takes units that it does not name, so that any muster may change which."""
        return False

    def units(self, navy: Navy) -> list[UnitId]:
        """The units that it takes. Raises `Refused` if they cannot do it."""
        raise NotImplementedError

    def add_to(self, plan: Plan, quote: Quote) -> None:
        if units := self.units(plan.navy):
            plan.navy.taken.update(units)
            plan.tasks.append((self, units))
