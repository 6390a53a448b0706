"""A power as its orders so far leave it: its payments, its ships' moves and cargo, and its worlds' build orders."""

from collections import Counter

from rules.core.orders import Order, Projection, Quote
from rules.star_powers.accounts import TurnPayments, free_hold
from rules.star_powers.house import TREASURY
from rules.star_powers.state import Build, ShipId, WorldId
from rules.star_powers.terms import Cargo
from rules.star_powers.view import StarDraft, StarView


class Holds:
    """What the loading ordered so far takes from each world, and puts into each ship."""

    def __init__(self, view: StarView) -> None:
        self.view = view
        self.taken: Counter[tuple[WorldId, Cargo]] = Counter()
        self.loaded: Counter[tuple[ShipId, Cargo]] = Counter()

    def load(self, key: ShipId, cargo: Cargo, amount: int | None) -> None:
        """Put cargo aboard a ship: without an amount, as much as there is and fits."""
        if amount is None:
            amount = min(self.stock_and_room(key, cargo))
        self.taken[self.view.power.ships[key].at, cargo] += amount
        self.loaded[key, cargo] += amount

    def stock(self, world: WorldId, cargo: Cargo) -> int:
        """How much of a cargo is left on a world."""
        return self.view.stock(world, cargo) - self.taken[world, cargo]

    def stock_and_room(self, key: ShipId, cargo: Cargo) -> tuple[int, int]:
        """How much of a cargo is left beside a ship, and how much of it would fit."""
        power = self.view.power
        house = self.view.house
        filled = sum(size * self.loaded[key, kind] for kind, size in house.cargo_sizes.items())
        hold = free_hold(power.ships[key], power.tech, house) - filled
        return self.stock(power.ships[key].at, cargo), hold // house.cargo_sizes[cargo]

    def aboard(self, key: ShipId) -> set[Cargo]:
        """The kinds of cargo that a ship has, or is to load."""
        return {*self.view.power.ships[key].cargo, *(cargo for cargo in Cargo if self.loaded[key, cargo])}


class Plan(Projection[StarView]):
    """What a power's earlier orders this turn mean for its later ones."""

    def __init__(self, view: StarView) -> None:
        super().__init__(view)
        self.payments = TurnPayments.standing(view.power)
        self.holds = Holds(view)
        self.moved: set[ShipId] = set()
        """The ships that have an order to travel, run a route or halt."""
        self.destinations: dict[ShipId, WorldId] = {}
        """Where each ship that has an order to travel is bound."""
        self.builds: dict[WorldId, Build | None] = {}
        """Each world's new build order, which is None if it is to stop building."""


class PaymentOrder(Order):
    """An order that changes what is paid as the turn begins, and so may decide whether research is afforded."""

    def changed(self, payments: TurnPayments, view: StarView) -> TurnPayments:
        """The payments as this order leaves them."""
        raise NotImplementedError

    def quote(self, draft: StarDraft, meaning: str, warning: str = "") -> Quote:
        """A quote whose cost is the difference that the order makes to all of those payments."""
        power = draft.view.power
        house = draft.view.house
        before = draft.projected(Plan).payments
        after = self.changed(before, draft.view)
        if before.research is after.research:
            bought = before.research_cost(power, house)
            buys = after.research_cost(power, house)
            if bought and not buys:
                warning = f"{warning} It leaves too little for this turn's research, which waits.".strip()
            elif buys and not bought:
                meaning += " That leaves enough for this turn's research, which is counted in the cost."
        difference = after.total(power, house) - before.total(power, house)
        return Quote(meaning, {TREASURY: difference} if difference else {}, warning, on_credit=True)

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.payments = self.changed(plan.payments, plan.view)
