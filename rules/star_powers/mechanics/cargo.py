"""Cargo orders, and loading. What happens on unloading is in `landings`."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Number
from rules.core.turns.turn import Given
from rules.core.wording.prose import count
from rules.star_powers.accounts import free_hold, landing_cost
from rules.star_powers.blanks import CARGO, THING_SYNONYMS, AnyWorld, CargoAmount, Transport, WorldToSettle
from rules.star_powers.charts import Sighting
from rules.star_powers.mechanics.travel import Journey
from rules.star_powers.plan import Plan
from rules.star_powers.round import Round
from rules.star_powers.state import CargoLot, Ship, ShipId, WorldId
from rules.star_powers.terms import Cargo, UnitKind, WorldKind
from rules.star_powers.view import StarDraft, StarView
from rules.star_powers.wording import lot_name, noun, plural, ship_name

_SETTLERS = Number("number", "{} civilians", THING_SYNONYMS[Cargo.CIVILIAN])


class Loading(Order):
    """An order that puts cargo aboard a transport."""

    amount: CargoAmount = None
    ship: Transport

    def freight(self, sightings: Mapping[WorldId, Sighting]) -> tuple[Cargo, int | None]:
        """What to load, and how much unless it is all that fits."""
        raise NotImplementedError

    def taken(self, draft: StarDraft) -> tuple[str, str]:
        """What would be loaded after the orders before this one, and any warning; or `Refused`."""
        view = draft.view
        ship = view.power.ships[self.ship]
        if ship.voyage:
            raise Refused(f"{ship_name(self.ship)} is in flight until turn {ship.voyage.arrives}.")
        cargo, wanted = self.freight(view.power.sightings)
        where = view.place(ship.at)
        stock, room = draft.projected(Plan).holds.stock_and_room(self.ship, cargo)
        if stock < (wanted or 1):
            raise Refused(f"You have {count(stock, noun(cargo))} left to load at {where}.")
        if room < (wanted or 1):
            raise Refused(f"{ship_name(self.ship)} has room for {count(room, noun(cargo))}.")
        amount = wanted or min(stock, room)
        last = cargo is Cargo.CIVILIAN and amount == stock
        warning = f"Those are your last people on {where}. Emptying a world costs victory points." if last else ""
        return f"{count(amount, noun(cargo))} at {where}", warning

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)  # A delivery is also a journey.
        cargo, amount = self.freight(plan.view.power.sightings)
        plan.holds.load(self.ship, cargo, amount)


class _NamedCargo(Loading):
    cargo: Annotated[Cargo, CARGO]

    def freight(self, sightings: Mapping[WorldId, Sighting]) -> tuple[Cargo, int | None]:
        return self.cargo, self.amount


class Load(_NamedCargo):
    """Put cargo aboard a transport before it moves. Without a number, it takes as much as fits."""

    kind = "load"
    form = "load [{amount}] {cargo} onto {ship}"
    verbs = ("embark", "board", "put")
    extra_words = "aboard all"
    example = "load 2 armies onto Transport 1"

    def check(self, draft: StarDraft) -> Quote:
        what, warning = self.taken(draft)
        return Quote(f"{ship_name(self.ship)} loads {what}.", warning=warning)


class _Delivery(Loading, Journey):
    """An order that loads a transport, flies it to a world and unloads it there."""

    world: AnyWorld

    @property
    def fleet(self) -> tuple[ShipId, ...]:
        return (self.ship,)

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        eta = self.eta(draft)
        what, warning = self.taken(draft)
        cargo, _ = self.freight(view.power.sightings)
        return Quote(
            f"{ship_name(self.ship)} loads {what} to unload at {view.place(self.world)}, {eta}.",
            warning=f"{warning} {landing_warnings(view, [(self.world, cargo)])}".strip(),
        )


class Carry(_NamedCargo, _Delivery):
    """Load a transport, fly it to a world and unload it there. Without a number, it takes as much as fits."""

    kind = "carry"
    form = "carry [{amount}] {cargo} to {world} on {ship}"
    verbs = ("ferry", "take", "deliver", "send", "move")
    extra_words = "aboard using by all"
    example = "carry 2 armies to Vega on Transport 1"


class Colonise(_Delivery):
    """Carry civilians to a world. Without a number, a full load goes to a charted fecund world, or else one."""

    kind = "colonise"
    form = "colonise {world} [with {amount}] using {ship}"
    verbs = ("colonize", "settle")
    extra_words = "aboard by have use"
    example = "colonise Vega using Transport 1"

    world: WorldToSettle
    amount: Annotated[int | None, _SETTLERS, Field(gt=0)] = None

    def freight(self, sightings: Mapping[WorldId, Sighting]) -> tuple[Cargo, int | None]:
        sighting = sightings.get(self.world)
        fit = sighting is not None and sighting.kind is WorldKind.FECUND and not sighting.poisoned
        if self.amount is None and not fit:
            return Cargo.CIVILIAN, 1
        return Cargo.CIVILIAN, self.amount


class Unload(Order):
    """Unload a transport once it has moved: this turn if it stays or arrives, or else at the end of its trip."""

    kind = "unload"
    form = "unload [{amount}] [{cargo}] from {ship}"
    verbs = ("land", "disembark", "drop")
    extra_words = "all everything off cargo arrival"
    example = "unload from Transport 1"
    one_per = ("ship", "cargo")

    amount: CargoAmount = None
    cargo: Annotated[Cargo | None, CARGO] = None
    ship: Transport

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        name = ship_name(self.ship)
        if self.amount and not self.cargo:
            raise Refused(f"Say what to unload, such as `unload {self.amount} civilians from {name}`.")
        plan = draft.projected(Plan)
        aboard = plan.holds.aboard(self.ship)
        landing = aboard & {self.cargo} if self.cargo else aboard
        if not landing:
            missing = plural(self.cargo) if self.cargo else "cargo"
            raise Refused(f"{name} has no {missing} aboard.")
        world = plan.destinations.get(self.ship, view.power.ships[self.ship].at)
        what = lot_name(CargoLot(cargo=self.cargo, amount=self.amount))
        return Quote(
            f"{name} unloads {what} where its move ends, which as ordered so far is {view.place(world)}.",
            warning=landing_warnings(view, ((world, cargo) for cargo in sorted(landing))),
        )


def landing_warnings(view: StarView, landings: Iterable[tuple[WorldId, Cargo]]) -> str:
    """What a player should know before landing each cargo on its world, each warning once."""
    warnings = dict.fromkeys(_landing_warning(view, world, cargo) for world, cargo in landings)
    return " ".join(warning for warning in warnings if warning)


def _landing_warning(view: StarView, world: WorldId, cargo: Cargo) -> str:
    sighting = view.power.sightings.get(world)
    where = view.place(world)
    if cargo is Cargo.LUXURY:
        return ""
    if sighting is None:
        return f"You have not charted {where}. It may be inhabited, or so harsh that landing costs reputation."
    price = landing_cost(sighting.kind, view.house, poisoned=sighting.poisoned)
    if cargo is Cargo.CIVILIAN and price:
        return f"Each civilian landed on {where} costs {price} reputation, and you have {view.power.reputation}."
    natives = view.known.get(sighting.ruler) if sighting.ruler else None
    if natives and natives.autonomous and world not in view.power.troops and world not in view.civilians:
        return f"This may be {natives.name}'s first contact, which can kill natives and cost you victory points."
    return ""


def load_ships(round_: Round) -> None:
    """Load the transports as ordered, and note what each is to unload once it has moved."""
    round_.carry_out(Loading, _load)
    for given in round_.turn.orders(Unload):
        order = given.order
        round_.powers[given.faction].ships[order.ship].unloading.append(
            CargoLot(cargo=order.cargo, amount=order.amount)
        )


def _load(round_: Round, given: Given[Loading]) -> None:
    order = given.order
    power = round_.powers[given.faction]
    ship = power.ships[order.ship]
    # The quote went by the sightings that the turn began with, and a new ally's may since have replaced them.
    cargo, wanted = order.freight(round_.opening[given.faction].sightings)
    amount = take_aboard(round_, given.faction, ship, cargo, wanted)
    if isinstance(order, _Delivery):
        ship.unloading.append(CargoLot(cargo=cargo, amount=amount or None))
    else:
        news = f"{ship_name(order.ship)} loaded {count(amount, noun(cargo))} at {round_.place(ship.at)}."
        round_.tell(given.faction, "loaded", "Fleet", news)


def take_aboard(round_: Round, faction: FactionId, ship: Ship, cargo: Cargo, most: int | None, leave: int = 0) -> int:
    """Load what there is and what fits, and return how much that was. `leave` civilians stay behind."""
    power = round_.powers[faction]
    world = round_.worlds[ship.at]
    house = round_.house
    room = free_hold(ship, round_.opening[faction].tech, house) // house.cargo_sizes[cargo]
    wanted = min(room, most or room)
    if cargo is Cargo.CIVILIAN:
        spare = max(world.people.get(faction, 0) - leave, 0)
        taken = round_.remove_people(faction, ship.at, faction, min(wanted, spare))
        ship.civilians += taken
        if taken and not world.people:
            round_.evacuated.add((faction, ship.at))
    elif cargo is Cargo.LUXURY:
        taken = min(wanted, world.luxuries) if world.ruler == faction else 0
        if taken:
            world.luxuries -= taken
            ship.luxuries[ship.at] = ship.luxuries.get(ship.at, 0) + taken
    else:
        units = power.landed(ship.at, UnitKind(cargo))[:wanted]
        power.withdraw(ship.at, units)
        ship.troops += units
        taken = len(units)
    return taken
