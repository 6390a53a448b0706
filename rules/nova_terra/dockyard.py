"""How a shipyard shares out its capacity. Quotes, forecasts and the turn itself all use this, so they agree."""

from collections.abc import Iterable, Sequence
from copy import copy
from decimal import ROUND_DOWN, Decimal

from rules.nova_terra.assets import FINEST_PAYMENT, Expansion, Facility, Job, PaidWork, PlaceId, Ship, UnitId
from rules.nova_terra.design.figures import Design, ShipType, Sketch, Tech, tons
from rules.nova_terra.house import NovaHouse, share
from rules.nova_terra.state import Nation

_FORECAST_TURNS = 150
_NEGLIGIBLE_T = 1
"""Rounded payments leave a little of a full yard's capacity over, which a forecast does not hand on."""
_INTRICATE = (ShipType.DESTROYER, ShipType.MTB, ShipType.SUBMARINE)


def yards_of(nation: Nation) -> dict[PlaceId, Facility]:
    """A nation's open yards, the largest first."""
    yards = {place: harbour.yard for place, harbour in sorted(nation.harbours.items()) if harbour.yard.size is not None}
    return dict(sorted(yards.items(), key=lambda item: -(item[1].size or 0)))


def obstacle(yard: Facility, design: Sketch, house: NovaHouse) -> str:
    """Why the yard could not build such a ship, if it could not."""
    limits = house.yards[yard.size or 0]
    if limits.largest_ship_t and (design.normal_t or 0) > limits.largest_ship_t:
        return f"takes ships of up to {tons(limits.largest_ship_t)}"
    intricate = design.type in _INTRICATE or design.hull_armour or Tech.AIRCRAFT in (design.technology or ())
    if limits.simple_ships_only and intricate:
        return "takes no destroyer, MTB, submarine, carrier or armoured hull"
    return ""


def able_yards(nation: Nation, design: Sketch, house: NovaHouse) -> list[PlaceId]:
    return [place for place, yard in yards_of(nation).items() if not obstacle(yard, design, house)]


def capacity(yard: Facility, house: NovaHouse) -> Decimal:
    """The tonnes that a yard can work on in a turn."""
    full = Decimal(0 if yard.size is None else house.yards[yard.size].capacity_t)
    return share(house.expanding_capacity, full) if yard.expansion else full


def queue_at(nation: Nation, place: PlaceId) -> list[tuple[UnitId, Job]]:
    waiting = [(key, ship.job) for key, ship in sorted(nation.ships.items()) if ship.job and ship.place == place]
    return sorted(waiting, key=lambda pair: pair[1].queued)


def payments(jobs: Iterable[Job], room_t: Decimal) -> list[Decimal]:
    """What each job is paid in a turn, in the order given, while the yard's capacity lasts."""
    paid = []
    for job in jobs:
        amount = job.instalment
        if amount and job.tons:
            amount = min(amount, (room_t * job.price / job.tons).quantize(FINEST_PAYMENT, ROUND_DOWN))
            room_t = max(room_t - tons_used(job, amount), Decimal(0))
        paid.append(amount)
    return paid


def tons_used(job: Job, payment: Decimal) -> Decimal:
    """The yard capacity that a payment towards a job uses up."""
    return payment * job.tons / job.price if payment else Decimal(0)


def ship_instalments(nation: Nation, house: NovaHouse) -> Decimal:
    """What the jobs in a nation's yards are paid this turn."""
    total = Decimal(0)
    for place, yard in yards_of(nation).items():
        jobs = [job for _, job in queue_at(nation, place)]
        total += sum(payments(jobs, capacity(yard, house)))
    return total


def harbour_instalments(nation: Nation) -> Decimal:
    return sum((works.instalment for one in nation.harbours.values() for works in one.expansions), Decimal(0))


def last_turn_of(works: PaidWork, turn: int) -> int | None:
    """The turn at whose end work that no yard holds up is done. None if it is not being paid for."""
    works = works.model_copy()
    for now in range(turn, turn + _FORECAST_TURNS):
        works.paid += works.instalment
        works.turns_done += 1
        if works.done:
            return now
    return None


class YardSchedule:
    """A yard's capacity in this turn and those to come, less what the jobs booked so far will take."""

    def __init__(self, yard: Facility, house: NovaHouse, turn: int) -> None:
        self.turn = turn
        self.room_t = [capacity(yard, house)] * _FORECAST_TURNS
        last = last_turn_of(yard.expansion, 0) if yard.expansion else None
        if last is not None:
            enlarged = capacity(Facility(size=yard.planned_size), house)
            self.room_t[last + 1 :] = [enlarged] * (_FORECAST_TURNS - last - 1)
        self._first_free = 0

    def copy(self) -> "YardSchedule":
        copied = copy(self)
        copied.room_t = list(self.room_t)
        return copied

    def book(self, job: Job) -> int | None:
        """Put a job last in the queue. Returns the turn at whose end it is done, if money does not run short."""
        while self._first_free < _FORECAST_TURNS and self.room_t[self._first_free] < _NEGLIGIBLE_T:
            self._first_free += 1
        start = self._first_free if job.owed and job.tons else 0
        job = job.model_copy(update={"turns_done": job.turns_done + start})
        for ahead in range(start, _FORECAST_TURNS):
            amount = payments([job], self.room_t[ahead])[0]
            self.room_t[ahead] = max(self.room_t[ahead] - tons_used(job, amount), Decimal(0))
            job.paid += amount
            job.turns_done += 1
            if job.done:
                return self.turn + ahead
            if job.owed and job.pace == 0:
                break
        return None


def last_turns(jobs: Sequence[Job], yard: Facility, house: NovaHouse, turn: int) -> list[int | None]:
    """The turn at whose end each job will be done, if money does not run short."""
    schedule = YardSchedule(yard, house, turn)
    return [schedule.book(job) for job in jobs]


class YardQueue:
    """One yard and its jobs, oldest first. Adding a job does not go through those ahead of it again."""

    def __init__(self, nation: Nation, place: PlaceId, house: NovaHouse, turn: int) -> None:
        self.yard = nation.harbours[place].yard
        self.house = house
        self.turn = turn
        self.work = [(nation.ships[key], job) for key, job in queue_at(nation, place)]
        self._schedule: YardSchedule | None = None

    @property
    def jobs(self) -> list[Job]:
        return [job for _, job in self.work]

    @property
    def schedule(self) -> YardSchedule:
        if self._schedule is None:
            self._schedule = YardSchedule(self.yard, self.house, self.turn)
            for job in self.jobs:
                self._schedule.book(job)
        return self._schedule

    def add(self, ship: Ship, job: Job) -> None:
        self.work.append((ship, job))
        if self._schedule is not None:
            self._schedule.book(job)

    def replace(self, ship: Ship, job: Job | None) -> None:
        """Change a ship's running job, or with None, end it."""
        index = next(index for index, (queued, _) in enumerate(self.work) if queued.job is ship.job)
        if job:
            self.work[index] = (ship, job)
        else:
            del self.work[index]
        self._schedule = None

    def expand(self, expansion: Expansion) -> None:
        self.yard = Facility(size=self.yard.size, expansion=expansion)
        self._schedule = None


def share_of_tonnage(price: Decimal, ship: Ship, design: Design) -> Decimal:
    """The capacity that a job takes: as much of her tonnage as its price is of hers."""
    return design.normal_t * price / ship.cost if ship.cost else Decimal(0)
