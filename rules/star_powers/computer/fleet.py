"""Scouting, settling and trading."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial

from rules.core.orders import Order
from rules.star_powers.computer.judgment import REACH, idle, is_guarded, markets, mission_sites, nearest, neighbours
from rules.star_powers.mechanics.cargo import Carry, Colonise, Unload
from rules.star_powers.mechanics.routes import Halt, Schedule
from rules.star_powers.mechanics.travel import Journey, Send
from rules.star_powers.plan import Plan
from rules.star_powers.state import CargoLot, Ship, ShipId, Stop, WorldId
from rules.star_powers.terms import Cargo, UnitKind, WorldKind
from rules.star_powers.view import StarDraft, StarView

SPARES_SETTLERS = 1500
"""The civilians that a world must have before any are taken from it."""
_GROWN = 45
_CROWDED = 55
"""Percentages of a world's room. People breed until it is full, so ferries keep taking some away."""
_MOST_RUNS = 1
_VILLAGE = 600
"""A colony with fewer people is worth settlers from any world."""
_BLIND_LANDINGS = 8
"""It sends a settler to this many of the nearest stars without waiting for a chart."""


def _destinations(draft: StarDraft, kind: UnitKind) -> set[WorldId]:
    ships = draft.view.power.ships
    ordered = {order.world for order in draft.earlier(Journey) if ships[order.fleet[0]].kind is kind}
    return ordered | {ship.at for ship in ships.values() if ship.kind is kind and ship.voyage}


def _within_reach(view: StarView, origin: WorldId) -> list[WorldId]:
    centre = view.stars[origin]
    # Most of a large galaxy is ruled out without a distance.
    west, east = centre.x - REACH, centre.x + REACH
    return [
        key
        for key, star in view.stars.items()
        if west <= star.x <= east and abs(star.y - centre.y) <= REACH and centre.distance(star) <= REACH
    ]


def explore(draft: StarDraft) -> None:
    """Send each idle scout to the nearest uncharted star, or else to one that it has not seen for long."""
    view = draft.view
    sightings = view.power.sightings
    within_reach = cache(partial(_within_reach, view))
    for key, scout in idle(draft, UnitKind.SCOUT).items():
        taken = _destinations(draft, UnitKind.SCOUT)
        around = [one for one in within_reach(view.capital or scout.at) if one not in taken]
        stale = [one for one in around if one in sightings and view.turn - sightings[one].turn > 8]
        uncharted = [one for one in around if one not in sightings]
        if target := nearest(view, scout.at, uncharted or stale):
            draft.try_add(Send(ships=(key,), world=target))


def _percent_full(view: StarView) -> dict[WorldId, int]:
    """How full each of its fecund worlds is. Landing on the others costs reputation."""
    most = view.house.worlds[WorldKind.FECUND].most_people
    return {key: one.population * 100 // most for key, one in view.worlds.items() if one.kind is WorldKind.FECUND}


def crowded(view: StarView) -> list[WorldId]:
    """Its worlds that have settlers to spare."""
    full = _percent_full(view)
    return [key for key in full if full[key] >= _CROWDED and view.stock(key, Cargo.CIVILIAN) >= SPARES_SETTLERS]


def growing(view: StarView) -> list[WorldId]:
    """Its worlds that have room for settlers, and are safe for them."""
    full = _percent_full(view)
    sightings = view.power.sightings
    return [
        key
        for key in full
        if full[key] < _GROWN
        and not view.worlds[key].poisoned_turns
        and not (key in sightings and is_guarded(view, sightings[key]))
    ]


def unsettled(view: StarView) -> dict[WorldId, WorldKind]:
    """The charted worlds within reach that are empty and not poisoned."""
    return {key: seen.kind for key, seen in neighbours(view).items() if not (seen.people or seen.poisoned)}


class _Dispatcher:
    """Finds work for one turn's idle transports."""

    def __init__(self, draft: StarDraft) -> None:
        self.draft = draft
        self.view = draft.view
        self.crowded = crowded(self.view)
        self.growing = growing(self.view)
        self.unsettled = unsettled(self.view)
        self.mission_sites = mission_sites(self.view)
        self.markets = markets(self.view)
        transports = [ship for ship in self.view.power.ships.values() if ship.kind is UnitKind.TRANSPORT]
        self.bound = Counter(ship.at for ship in transports if ship.voyage)

    def employ(self, key: ShipId, ship: Ship) -> None:
        for job in self._jobs(key, ship):
            if self.draft.try_add(job):
                if isinstance(job, Journey):
                    self.bound[job.world] += 1
                return

    def _jobs(self, key: ShipId, ship: Ship) -> Iterator[Order]:
        """What a transport could do, the best first."""
        view = self.view
        if ship.at in view.worlds:
            if ship.troops or (ship.civilians and ship.at in self.growing):
                yield Unload(ship=key)
            if ship.at == view.capital:
                yield from self._trade(key, ship)
            if self.draft.projected(Plan).holds.stock(ship.at, Cargo.CIVILIAN) >= SPARES_SETTLERS:
                yield from self._settle(key, ship)
        ports = self.growing if ship.civilians else self.crowded
        port = min(ports, key=lambda one: self._cost(ship, one), default=view.capital)
        if port and ship.at not in (*ports, port):
            yield Send(ships=(key,), world=port)

    def _cost(self, ship: Ship, world: WorldId) -> int:
        """How poor a destination a world is. Near worlds come first, until others are on their way there."""
        return 4 * self.view.trip_turns(ship, world) + self.bound[world]

    def _nearest_unvisited(self, ship: Ship, worlds: Iterable[WorldId]) -> WorldId | None:
        return nearest(self.view, ship.at, (one for one in worlds if not self.bound[one]))

    def _trade(self, key: ShipId, ship: Ship) -> Iterator[Order]:
        view = self.view
        if site := self._nearest_unvisited(ship, self.mission_sites):
            yield Carry(amount=1, cargo=Cargo.MISSION, world=site, ship=key)
        runs = sum(1 for one in view.power.ships.values() if one.route) + len(self.draft.earlier(Schedule))
        market = nearest(view, ship.at, self.markets)
        if market and view.stock(ship.at, Cargo.LUXURY) and runs < _MOST_RUNS:
            lots = CargoLot(cargo=Cargo.LUXURY, amount=max(view.house.luxury_lots_paid, 1))
            sale = Stop(world=market, unload=(CargoLot(cargo=Cargo.LUXURY),))
            yield Schedule(ship=key, stops=(Stop(world=ship.at, load=(lots,)), sale))

    def _settle(self, key: ShipId, ship: Ship) -> Iterator[Order]:
        view = self.view
        fecund = [one for one, kind in self.unsettled.items() if kind is WorldKind.FECUND]
        if world := self._nearest_unvisited(ship, fecund):
            yield Colonise(world=world, ship=key)
        # Without a number, one settler goes: the first to land holds the world, and more would cost reputation.
        uncharted = [one for one in view.stars_outward[:_BLIND_LANDINGS] if one not in view.power.sightings]
        if world := self._nearest_unvisited(ship, [*self.unsettled, *uncharted]):
            yield Colonise(world=world, ship=key)
        young = [one for one in self.growing if ship.at in self.crowded or view.worlds[one].population < _VILLAGE]
        if young:
            world = min(young, key=lambda one: self._cost(ship, one) + view.worlds[one].population // _VILLAGE)
            yield Carry(cargo=Cargo.CIVILIAN, world=world, ship=key)


def employ_transports(draft: StarDraft, mustering: int = 0) -> None:
    """Give each idle transport work. `mustering` of them gather at the capital for an invasion."""
    view = draft.view
    dispatcher = _Dispatcher(draft)
    for key, ship in sorted(view.power.ships.items()):
        if any(stop.world not in (view.worlds if stop.load else dispatcher.markets) for stop in ship.route):
            draft.try_add(Halt(ship=key))
    capital = view.capital
    if capital:
        mustering -= dispatcher.bound[capital]
    ships = idle(draft, UnitKind.TRANSPORT)
    for key in sorted(ships, key=lambda key: view.distance(ships[key].at, capital or ships[key].at)):
        if capital and mustering > 0 and not ships[key].cargo:
            mustering -= 1
            draft.try_add(Send(ships=(key,), world=capital))
        else:
            dispatcher.employ(key, ships[key])
