"""Sending ships between the stars."""

from collections import defaultdict

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.forms import NO_VERB
from rules.star_powers.accounts import speed, trip_turns
from rules.star_powers.blanks import AnyWorld, OwnShips
from rules.star_powers.plan import Plan
from rules.star_powers.round import Round
from rules.star_powers.state import Ship, ShipId, Voyage, WorldId
from rules.star_powers.terms import Tech
from rules.star_powers.view import StarDraft
from rules.star_powers.wording import ship_name, ship_names


class MoveOrder(Order):
    """An order that says where ships go. A ship takes one a turn."""

    @property
    def fleet(self) -> tuple[ShipId, ...]:
        raise NotImplementedError

    def replaces(self, earlier: Order) -> bool:
        return isinstance(earlier, MoveOrder) and set(earlier.fleet) <= set(self.fleet)

    def require_free(self, draft: StarDraft) -> None:
        moved = draft.projected(Plan).moved
        busy = [key for key in self.fleet if key in moved]
        if busy:
            raise Refused(f"An earlier order this turn already moves {ship_names(busy)}. Cancel it first.")

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.moved.update(self.fleet)


class Journey(MoveOrder):
    """An order that sends ships to one world."""

    world: WorldId

    def eta(self, draft: StarDraft) -> str:
        """When the last ship gets there, or `Refused` if any cannot go."""
        view = draft.view
        self.require_free(draft)
        require_star_drive(draft)
        for key in self.fleet:
            ship = view.power.ships[key]
            if ship.voyage:
                due = f"It reaches {view.place(ship.at)} in turn {ship.voyage.arrives}."
                raise Refused(f"{ship_name(key)} cannot turn in flight. {due}")
            if ship.at == self.world:
                raise Refused(f"{ship_name(key)} is already at {view.place(ship.at)}.")
        turns = {view.trip_turns(view.power.ships[key], self.world) for key in self.fleet}
        if max(turns) == 1:
            return "arriving this turn"
        last = view.turn + max(turns) - 1
        return f"arriving by turn {last}" if len(turns) > 1 else f"arriving in turn {last}"

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        plan.destinations.update(dict.fromkeys(self.fleet, self.world))


def require_star_drive(draft: StarDraft) -> None:
    if not draft.view.power.level(Tech.INTERSTELLAR):
        raise Refused(f"Leaving a world needs {Tech.INTERSTELLAR.label} 1.")


class Send(Journey):
    """Send ships to a world. They chart it on arrival, and meet whoever is there. This ends a scheduled run."""

    kind = "send"
    form = "send {ships} to {world}"
    verbs = ("move", "go", "fly", "explore", "return", "head", "travel", "jump", "dispatch", NO_VERB)
    extra_words = "back toward system"
    example = "send Scout 1 to Vega"

    ships: OwnShips
    world: AnyWorld

    @property
    def fleet(self) -> tuple[ShipId, ...]:
        return tuple(dict.fromkeys(self.ships))

    def check(self, draft: StarDraft) -> Quote:
        return Quote(f"Send {ship_names(self.fleet)} to {draft.view.place(self.world)}, {self.eta(draft)}.")


def move_ships(round_: Round) -> None:
    """Start the ordered trips and the next legs of scheduled runs, and end the trips that are due."""
    _depart(round_)
    for faction, power in round_.each_power():
        can_leave = round_.opening[faction].tech.get(Tech.INTERSTELLAR, 0) > 0
        for key, ship in power.ships.items():
            if ship.route and can_leave and ship.voyage is None and ship.at != ship.route[0].world:
                _set_out(round_, faction, ship, ship.route[0].world)
            if ship.voyage and ship.voyage.arrives <= round_.number:
                ship.voyage = None
                round_.arrivals[faction].append(key)


def _depart(round_: Round) -> None:
    under_way: defaultdict[FactionId, defaultdict[tuple[WorldId, int], list[ShipId]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for given in round_.turn.orders(Journey):
        world = given.order.world
        for key in given.order.fleet:
            due = _set_out(round_, given.faction, round_.powers[given.faction].ships[key], world)
            if due != round_.number:
                under_way[given.faction][world, due].append(key)
    for faction, convoys in under_way.items():
        news = (
            f"{ship_names(keys)} left for {round_.place(world)}, due in turn {due}."
            for (world, due), keys in convoys.items()
        )
        round_.tell(faction, "departure", "Fleet", " ".join(news))


def _set_out(round_: Round, faction: FactionId, ship: Ship, destination: WorldId) -> int:
    """Start a ship's trip, and return the turn in which it arrives."""
    stars = round_.galaxy.stars
    pace = speed(ship.kind, round_.opening[faction].tech, round_.house)
    turns = trip_turns(stars[ship.at], stars[destination], pace)
    ship.voyage = Voyage(origin=ship.at, departed=round_.number, arrives=round_.number + turns - 1)
    ship.at = destination
    return ship.voyage.arrives
