"""What every job in a shipyard shares: its booking, its instalments, and its completion."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.prose import listed, percent
from rules.core.wording.words import slug
from rules.nova_terra.assets import Job, PlaceId, Ship, UnitId
from rules.nova_terra.blanks import PACE, YARD, OwnShip
from rules.nova_terra.design.figures import Design, tons
from rules.nova_terra.dockyard import (
    able_yards,
    capacity,
    last_turns,
    obstacle,
    payments,
    queue_at,
    tons_used,
    yards_of,
)
from rules.nova_terra.house import DOLLARS, dollars
from rules.nova_terra.names import ship_names
from rules.nova_terra.navy import Navy, names_of
from rules.nova_terra.plan import Assignment, Plan
from rules.nova_terra.state import NovaTurn
from rules.nova_terra.terms import Task
from rules.nova_terra.view import NovaDraft

SECTION = "Shipyards"
LEDGER = "Shipbuilding"

OptionalYard = Annotated[PlaceId | None, YARD]


@dataclass(frozen=True, slots=True)
class YardBooking:
    """A job that an order would start, with its ship and its yard."""

    key: UnitId | None
    """None for a ship that is being laid down."""
    ship: Ship
    yard: PlaceId
    job: Job
    named: bool = True


class YardOrder(Assignment):
    """An order that starts jobs in a shipyard."""

    def bookings(self, navy: Navy) -> list[YardBooking]:
        """The jobs that it starts, or `Refused`. It changes nothing."""
        raise NotImplementedError

    def cancels(self) -> tuple[UnitId, ...]:
        """The ships whose running work it ends."""
        return ()

    def opening(self, navy: Navy, bookings: Sequence[YardBooking]) -> str:
        """The first words of its quote, such as `Repair Valiant`."""
        raise NotImplementedError

    def outlook(self, draft: NovaDraft, navy: Navy, bookings: Sequence[YardBooking]) -> tuple[str, str]:
        """Any more that its quote should say, and any warning."""
        return "", ""

    def check(self, draft: NovaDraft) -> Quote:
        plan = draft.projected(Plan)
        navy = plan.navy
        for key in self.units(navy):
            navy.require_free(key)
        bookings = self.bookings(navy)
        first_payment = Decimal(0)
        finishes = []
        for place in dict.fromkeys(booking.yard for booking in bookings):
            schedule = plan.queue(place).schedule.copy()
            jobs = [booking.job for booking in bookings if booking.yard == place]
            first_payment += sum(payments(jobs, schedule.room_t[0]))
            finishes += [schedule.book(job) for job in jobs]
        price = sum(booking.job.price for booking in bookings)
        last = None if None in finishes else max(filter(None, finishes))
        more, warning = self.outlook(draft, navy, bookings)
        if last is None or last >= navy.turn + max(booking.job.turns for booking in bookings):
            warning = f"{warning} The yard's capacity, or the pace of payment, makes it later than its least time."
        yards = listed(dict.fromkeys(navy.geography.name(booking.yard) for booking in bookings))
        ready = f"done at the end of turn {last}" if last else "with no end in sight"
        in_all = f" for {dollars(price)} in all" if price else ""
        meaning = f"{self.opening(navy, bookings)} at {yards}{in_all}, {ready}."
        return Quote(f"{meaning} {more}".strip(), {DOLLARS: first_payment} if first_payment else {}, warning.strip())

    def add_to(self, plan: Plan, quote: Quote) -> None:
        for ship in map(plan.navy.ship, self.cancels()):
            if ship.job and ship.place in plan.view.nation.harbours:
                plan.queue(ship.place).replace(ship, None)
        for booking in self.bookings(plan.navy):
            plan.queue(booking.yard).add(booking.ship, booking.job)
        super().add_to(plan, quote)


def choose_yard(navy: Navy, design: Design, named: PlaceId | None) -> PlaceId:
    """The yard that was named, or else the largest that can do the work. Refuses if it cannot."""
    yards = yards_of(navy.nation)
    if named is None and (able := able_yards(navy.nation, design, navy.house)):
        return able[0]
    place = named or next(iter(yards), None)
    if place is None:
        raise Refused("You have no shipyard: `build yard S2 at <place>`.")
    if problem := obstacle(yards[place], design, navy.house):
        raise Refused(f"The yard at {navy.geography.name(place)} {problem}, and {design.name} is {design}.")
    return place


def idle_ship(navy: Navy, key: UnitId) -> Ship:
    """The ship with that id. Refuses one that is in a yard's hands."""
    ship = navy.ship(key)
    if ship.job:
        raise Refused(f"{ship.name} is in the yard for {ship.job.task}.")
    return ship


def _instalments(pace: Decimal | None) -> str:
    return "even instalments" if pace is None else f"instalments of up to {dollars(pace)} a turn"


class Fund(Order):
    """Set what a ship in the yard is paid each turn. $0 halts the work; no amount returns to even instalments."""

    kind = "fund"
    form = "fund {ship} [at {pace}]"
    verbs = ("pay",)
    example = "fund Valiant at $3 a turn"
    one_per = ("ship",)

    ship: OwnShip
    pace: Annotated[Decimal | None, PACE, Field(ge=0)] = None

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        ship = view.nation.ships[self.ship]
        if ship.job is None or not ship.job.owed or ship.place not in yards_of(view.nation):
            raise Refused(f"Nothing is owed for {ship.name} at any of your yards.")
        plan = draft.projected(Plan)
        plan.navy.require_free(self.ship)
        queue = plan.queue(ship.place)
        yard = queue.yard
        before = queue.jobs
        index = next(index for index, job in enumerate(before) if job is ship.job)
        after = [*before[:index], ship.job.model_copy(update={"pace": self.pace}), *before[index + 1 :]]
        old, new = (sum(payments(jobs, capacity(yard, view.house))) for jobs in (before, after))
        last = last_turns(after[: index + 1], yard, view.house, view.turn)[index]
        ready = f"She is done at the end of turn {last}." if last else "The work stands still."
        return Quote(f"Pay for {ship.name} in {_instalments(self.pace)}. {ready}", {DOLLARS: Decimal(new - old)})

    def add_to(self, plan: Plan, quote: Quote) -> None:
        ship = plan.navy.ship(self.ship)
        assert ship.job is not None
        plan.queue(ship.place).replace(ship, ship.job.model_copy(update={"pace": self.pace}))


class Yards:
    """The capacity that is left in each yard this turn, and what each nation has spent there."""

    def __init__(self, turn: NovaTurn) -> None:
        self.turn = turn
        self.room: dict[tuple[FactionId, PlaceId], Decimal] = {}
        self.starved: dict[FactionId, list[Ship]] = defaultdict(list)

    def room_at(self, faction: FactionId, place: PlaceId) -> Decimal:
        yard = self.turn.state.factions[faction].harbours[place].yard
        return self.room.setdefault((faction, place), capacity(yard, self.turn.state.house))

    def credit(self, faction: FactionId, place: PlaceId, job: Job, amount: Decimal) -> None:
        self.room[faction, place] = max(self.room_at(faction, place) - tons_used(job, amount), Decimal(0))
        job.paid += amount

    def pay(self, faction: FactionId, place: PlaceId, ship: Ship, job: Job) -> None:
        due = payments([job], self.room_at(faction, place))[0]
        amount = min(due, max(self.turn.state.factions[faction].balance(DOLLARS), Decimal(0)))
        if amount < due:
            self.starved[faction].append(ship)
        self.turn.pay(faction, DOLLARS, amount, f"{LEDGER}: {job.task} of {ship.name}")
        self.credit(faction, place, job, amount)

    def start(self, turn: NovaTurn, given: Given[YardOrder]) -> None:
        navy = Navy.of(turn.state, given.faction)
        nation = turn.state.factions[given.faction]
        bookings = given.order.bookings(navy)
        if any(booking.job.price for booking in bookings) and given.quote.cost and nation.balance(DOLLARS) <= 0:
            raise Refused("No money was left for its first instalment.")
        taken = {*nation.ships, *nation.forces}
        for booking in bookings:
            ship = booking.ship
            job = booking.job
            if booking.key is None and (not booking.named or slug(ship.name) in taken):
                ship.name = next(ship_names(nation, turn.dice.random(f"ship names/{given.faction}")))
            job.queued = 1 + max((other.job.queued for other in nation.ships.values() if other.job), default=0)
            ship.place = booking.yard
            ship.job = job
            nation.ships[booking.key or slug(ship.name)] = ship
            self.pay(given.faction, booking.yard, ship, job)
        _announce(turn, given.faction, navy, bookings)


def _announce(turn: NovaTurn, faction: FactionId, navy: Navy, bookings: Sequence[YardBooking]) -> None:
    first = bookings[0]
    ships = names_of(booking.ship for booking in bookings)
    if first.job.task is Task.CONSTRUCTION:
        design = navy.nation.design_of(first.ship, navy.house)
        news = f"{turn.who(faction)} laid down {ships} ({design.name}: {design.outline})."
        turn.tell(everyone(faction), "laid-down", SECTION, news)
    else:
        turn.tell(only(faction), "docked", SECTION, f"{ships} went into the yard for {first.job.task}.")


def work_the_yards(turn: NovaTurn) -> Yards:
    """Pay for running jobs, the oldest first, then start new ones in the capacity that is left."""
    turn.carry_out(Fund, _fund)
    yards = Yards(turn)
    cancelled = {(given.faction, key) for given in turn.orders(YardOrder) for key in given.order.cancels()}
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        for place in yards_of(nation):
            for key, job in queue_at(nation, place):
                if (faction, key) not in cancelled:
                    yards.pay(faction, place, nation.ships[key], job)
    turn.carry_out(YardOrder, yards.start)
    for faction, ships in yards.starved.items():
        text = f"Money ran short, which slows the work on {names_of(ships)}."
        turn.tell(only(faction), "work-slowed", SECTION, text, weight=Weight.NOTABLE)
    return yards


def _fund(turn: NovaTurn, given: Given[Fund]) -> None:
    ship = Navy.of(turn.state, given.faction).ship(given.order.ship)
    assert ship.job is not None
    ship.job.pace = given.order.pace
    if ship.job.pace == 0:
        text = f"You halted the work on {ship.name}."
    else:
        text = f"You now pay for {ship.name} in {_instalments(ship.job.pace)}."
    turn.tell(only(given.faction), "funded", SECTION, text)


def advance_jobs(turn: NovaTurn) -> None:
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        launched = []
        done = defaultdict(list)
        for key, ship in sorted(nation.ships.items()):
            if (job := ship.job) is None or ship.place not in yards_of(nation):
                continue
            job.turns_done += 1
            afloat = job.task is Task.CONSTRUCTION and job.progress >= turn.state.house.launch_progress
            if afloat and not ship.launched:
                ship.launched = True
                launched.append(ship)
            if job.done:
                _finish(turn, faction, key, job)
                done[job.task].append(ship)
        _report_launches(turn, faction, launched)
        for task, ships in done.items():
            _report_completion(turn, faction, task, ships)


def _finish(turn: NovaTurn, faction: FactionId, key: UnitId, job: Job) -> None:
    nation = turn.state.factions[faction]
    ship = nation.ships[key]
    ship.job = None
    ship.design = job.design or ship.design
    ship.condition = min(ship.condition + job.mends, 100)
    nation.spare_parts += job.parts_kept
    nation.scrap_due += job.scrap_value
    if job.task is Task.SCRAPPING:
        del nation.ships[key]
    elif job.task is not Task.REPAIR:
        ship.overhauled = turn.number


def _report_launches(turn: NovaTurn, faction: FactionId, ships: Iterable[Ship]) -> None:
    nation = turn.state.factions[faction]
    classes = defaultdict(list)
    for ship in ships:
        classes[nation.design_of(ship, turn.state.house)].append(ship)
    for design, sisters in classes.items():
        stock = slug(design.name) in turn.state.house.stock_designs
        figures = f"{design.name}, {tons(design.normal_t)}" if stock else f"{design.name}: {design}"
        news = f"{turn.who(faction)} launched {names_of(sisters)} ({figures})."
        turn.tell(everyone(faction), "launched", SECTION, news, weight=Weight.NOTABLE)


def _report_completion(turn: NovaTurn, faction: FactionId, task: Task, ships: Sequence[Ship]) -> None:
    names = names_of(ships)
    if task is Task.CONSTRUCTION:
        text = f"{names} joined the fleet."
    elif task is Task.SCRAPPING:
        text = f"{names} went for scrap, which is paid for next turn."
    else:
        conditions = listed(dict.fromkeys(percent(ship.condition) for ship in ships))
        mended = f", at {conditions}" if task is Task.REPAIR else ""
        text = f"{names} came out of {task}{mended}."
    turn.tell(
        only(faction),
        f"{task}-done",
        SECTION,
        text,
        weight=Weight.NOTABLE if task is Task.CONSTRUCTION else Weight.ROUTINE,
    )
