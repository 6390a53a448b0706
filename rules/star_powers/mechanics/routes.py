"""Scheduled runs: a loop of stops, each with its cargo orders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from rules.core.errors import Refused
from rules.core.orders import Quote, scores
from rules.core.orders.slots import Match, Name, Slot, Typed
from rules.core.turns.turn import Given
from rules.core.wording.words import read_number
from rules.star_powers.blanks import CARGO, WORLD, OwnShip, ShipToSchedule
from rules.star_powers.mechanics.cargo import landing_warnings, take_aboard
from rules.star_powers.mechanics.travel import MoveOrder, require_star_drive
from rules.star_powers.round import Round
from rules.star_powers.state import CargoLot, ShipId, Stop
from rules.star_powers.terms import Cargo, UnitKind
from rules.star_powers.view import StarDraft, StarView
from rules.star_powers.wording import lot_name, ship_name

_ACTIONS = ("unload", "load")
_LINKS = ("and", "then", "to", "at", "on", "the", "back", "all", "everything")


@dataclass
class _StopReader:
    """Reads `Vega load 50 civilians, Rigel unload`, or `load 50 civilians at Vega, unload at Rigel`."""

    typed: Typed
    at: int
    score: float = scores.PLAIN

    def stops(self) -> Iterator[Stop]:
        actions_first = self._word() in _ACTIONS
        while True:
            lots = self._actions() if actions_first else {}
            if (world := self._name(WORLD)) is None:
                return
            yield Stop.model_validate({"world": world, **(lots if actions_first else self._actions())})

    def _word(self) -> str:
        """Skip any linking words, and return the next word's stem. At the end it is empty."""
        tokens = self.typed.tokens
        while self.at < len(tokens) and tokens[self.at].stem in _LINKS:
            self.at += 1
        return tokens[self.at].stem if self.at < len(tokens) else ""

    def _name(self, slot: Name) -> str | None:
        """Read the name that comes next, unless there is none or two fit equally well."""
        matches = list(slot.read(self.typed, self.at)) if self._word() else []
        best = max(matches, key=lambda match: (match.score, match.end), default=None)
        if best is None or any(one.score == best.score and one.value != best.value for one in matches):
            return None
        self.at = best.end
        self.score += best.score
        return str(best.value)

    def _actions(self) -> dict[str, list[CargoLot]]:
        lots: dict[str, list[CargoLot]] = {}
        while (action := self._word()) in _ACTIONS:
            self.at += 1
            named = []
            while lot := self._lot():
                named.append(lot)
            lots.setdefault(action, []).extend(named or [CargoLot()])
        return lots

    def _lot(self) -> CargoLot | None:
        word = self.typed.tokens[self.at].text if self._word() else ""
        amount = 1 if word.lower() in ("a", "an") else read_number(word)
        start = self.at
        if amount is not None:
            self.at += 1
        if (cargo := self._name(CARGO)) is None:
            self.at = start
            return None
        if amount is not None and (amount < 1 or amount % 1):
            raise Refused("An amount of cargo should be a whole number, 1 or more.")
        return CargoLot(cargo=Cargo(cargo), amount=None if amount is None else int(amount))


@dataclass(frozen=True, eq=False)
class _Stops(Slot):
    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        reader = _StopReader(typed, at)
        stops: tuple[Stop, ...] = ()
        for stop in reader.stops():
            stops = (*stops, stop)
            yield Match(stops, reader.at, reader.score)

    def stand_ins(self, draft: StarDraft) -> list[tuple[Stop, ...]]:
        return [tuple(Stop(world=world) for world in list(draft.view.nearest_stars)[:2])]

    def write(self, value: Sequence[Stop], draft: StarDraft) -> str:
        return stops_in_words(value, draft.view)

    def verify(self, value: Sequence[Stop], draft: StarDraft) -> None:
        for stop in value:
            WORLD.verify(stop.world, draft)


def stops_in_words(stops: Sequence[Stop], view: StarView) -> str:
    def words(stop: Stop) -> Iterator[str]:
        yield view.place(stop.world)
        yield from (f"unload {lot_name(lot)}".removesuffix(" everything") for lot in stop.unload)
        yield from (f"load {lot_name(lot)}" for lot in stop.load)

    return ", ".join(" ".join(words(stop)) for stop in stops)


class Schedule(MoveOrder):
    """Have a ship loop between worlds until told otherwise. After each world, say what to `unload` and `load` there."""

    kind = "route"
    form = "route {ship} via {stops}"
    verbs = ("schedule", "run", "patrol", "shuttle")
    extra_words = "between from"
    example = "route Transport 1 via Vega load 50 civilians, Rigel unload"

    ship: ShipToSchedule
    stops: Annotated[tuple[Stop, ...], _Stops("list of stops")]

    @property
    def fleet(self) -> tuple[ShipId, ...]:
        return (self.ship,)

    @property
    def loop(self) -> list[Stop]:
        """The stops, less a last one that only names the start again, as people often do."""
        if self.stops[-1] == Stop(world=self.stops[0].world):
            return list(self.stops[:-1])
        return list(self.stops)

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        stops = self.loop if self.stops else []
        self.require_free(draft)
        require_star_drive(draft)
        if not 2 <= len(stops) <= view.house.most_stops:
            raise Refused(f"A run needs 2 to {view.house.most_stops} stops.")
        for index, stop in enumerate(stops):
            if stop.world == stops[index - 1].world:
                raise Refused(f"{view.place(stop.world)} follows itself. Give all its cargo orders at one stop.")
        if view.power.ships[self.ship].kind is not UnitKind.TRANSPORT and any(one.load or one.unload for one in stops):
            raise Refused("Only a transport carries cargo.")
        loaded = {lot.cargo for stop in stops for lot in stop.load}
        if None in loaded:
            raise Refused("Say what to load at each stop, such as `load 50 civilians`.")
        landings = []
        for stop in stops:
            unloaded = [cargo for cargo in Cargo if any(lot.cargo in (None, cargo) for lot in stop.unload)]
            landings += [(stop.world, cargo) for cargo in unloaded if cargo in loaded]
        meaning = f"{ship_name(self.ship)} loops until told otherwise: {stops_in_words(stops, view)}."
        return Quote(meaning, warning=landing_warnings(view, landings))


class Halt(MoveOrder):
    """End a ship's scheduled run and cancel its unloading. A ship in flight still finishes its trip."""

    kind = "halt"
    form = "halt {ship}"
    verbs = ("stop", "hold")
    example = "halt Transport 1"

    ship: OwnShip

    @property
    def fleet(self) -> tuple[ShipId, ...]:
        return (self.ship,)

    def check(self, draft: StarDraft) -> Quote:
        self.require_free(draft)
        return Quote(f"{ship_name(self.ship)} waits at {draft.view.place(draft.view.power.ships[self.ship].at)}.")


def set_routes(round_: Round) -> None:
    """End the run of each ship that has new orders, and begin the new runs."""
    round_.carry_out(MoveOrder, _set_route)


def _set_route(round_: Round, given: Given[MoveOrder]) -> None:
    ships = round_.powers[given.faction].ships
    order = given.order
    for key in order.fleet:
        ships[key].route = []
    if isinstance(order, Schedule):
        ship = ships[order.ship]
        stops = order.loop
        here = next((index for index, stop in enumerate(stops) if stop.world == ship.at), 0)
        ship.route = stops[here:] + stops[:here]
        round_.tell(given.faction, "route", "Fleet", f"{ship_name(order.ship)} began its scheduled run.")
    elif isinstance(order, Halt):
        ships[order.ship].unloading = []
        round_.tell(given.faction, "route", "Fleet", f"You halted {ship_name(order.ship)}.")


def load_scheduled_runs(round_: Round) -> None:
    """Load each ship that is at its run's next stop, and turn the run on by one."""
    for faction, power in round_.each_power():
        for _, ship in sorted(power.ships.items()):
            if ship.route and ship.is_at(ship.route[0].world):
                stop = ship.route.pop(0)
                ship.route.append(stop)
                for lot in stop.load:
                    if lot.cargo:
                        # A run never takes a world's last civilian.
                        take_aboard(round_, faction, ship, lot.cargo, lot.amount, leave=1)
