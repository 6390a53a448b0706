"""Repairs, overhauls and scrapping, and the parts that they leave over."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from typing import Annotated, ClassVar

from pydantic import Field

from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.turns.events import only
from rules.core.turns.turn import Given
from rules.nova_terra.assets import Job, Ship, UnitId
from rules.nova_terra.blanks import AMOUNT, CuedAmount, OwnShip, ShipList
from rules.nova_terra.design.figures import Design, ShipPart
from rules.nova_terra.dockyard import payments, share_of_tonnage, yards_of
from rules.nova_terra.forces import overhaul_due
from rules.nova_terra.house import DOLLARS, NovaHouse, dollars, share
from rules.nova_terra.mechanics.yardwork import (
    SECTION,
    OptionalYard,
    YardBooking,
    YardOrder,
    Yards,
    choose_yard,
    idle_ship,
    work_the_yards,
)
from rules.nova_terra.navy import Navy, names_of
from rules.nova_terra.plan import Plan
from rules.nova_terra.state import NovaTurn
from rules.nova_terra.terms import Task
from rules.nova_terra.view import NovaDraft


def worth_of_fittings(design: Design, house: NovaHouse) -> Decimal:
    """What a design's armament, machinery and armour are worth, at refit rates."""
    parts = (ShipPart.ARMAMENT, ShipPart.MACHINERY, ShipPart.ARMOUR)
    return sum((design.weight(part) * house.part_prices[part] for part in parts), Decimal(0))


def short_stay(ship: Ship, house: NovaHouse) -> int:
    """The turns that an overhaul, a refurbishment or scrapping takes."""
    return house.turns_in(share(house.yard_time_share, Decimal(ship.build_months)))


class Servicing(YardOrder):
    """A yard order that gives each of several ships the same kind of job."""

    verb: ClassVar[str]
    extra_words = "yard"

    ships: ShipList
    yard: OptionalYard = None

    def needs_it(self, ship: Ship, navy: Navy) -> bool:
        """Whether a group such as `all warships` takes her in."""
        raise NotImplementedError

    def job(self, ship: Ship, design: Design, house: NovaHouse) -> Job:
        raise NotImplementedError

    def units(self, navy: Navy) -> list[UnitId]:
        wanting = [key for key, ship in navy.nation.ships.items() if not ship.job and self.needs_it(ship, navy)]
        if not (keys := navy.expand(self.ships, wanting)):
            raise Refused("None of those needs it.")
        return keys

    def bookings(self, navy: Navy) -> list[YardBooking]:
        ships = {key: idle_ship(navy, key) for key in self.units(navy)}
        designs = {key: navy.nation.design_of(ship, navy.house) for key, ship in ships.items()}
        return [
            YardBooking(key, ship, choose_yard(navy, designs[key], self.yard), self.job(ship, designs[key], navy.house))
            for key, ship in ships.items()
        ]

    def opening(self, navy: Navy, bookings: Sequence[YardBooking]) -> str:
        return f"{self.verb} {names_of(booking.ship for booking in bookings)}"


class Repair(Servicing):
    """Mend damaged ships at a yard that could have built them. `repair all ships` takes in every damaged one."""

    kind = "repair"
    form = "repair {ships} [at {yard}]"
    verbs = ("mend", "fix")
    example = "repair all ships"
    verb = "Repair"

    def needs_it(self, ship: Ship, navy: Navy) -> bool:
        return ship.condition < 100

    def job(self, ship: Ship, design: Design, house: NovaHouse) -> Job:
        if not (damage := 100 - ship.condition):
            raise Refused(f"{ship.name} is not damaged.")
        part = share(house.repair_share, Decimal(damage))
        wreckage = share(damage, min(worth_of_fittings(design, house), ship.cost))
        return Job(
            task=Task.REPAIR,
            price=share(part, ship.cost),
            turns=house.turns_in(share(part, Decimal(ship.build_months))),
            tons=share(part, Decimal(design.normal_t)),
            mends=damage,
            scrap_value=share(house.damaged_parts_share, share(house.scrap_share, wreckage)),
        )


class Overhaul(Servicing):
    """Return ships to their as-built state, which is due every ten years. `overhaul all ships` takes those due."""

    kind = "overhaul"
    form = "overhaul {ships} [at {yard}]"
    example = "overhaul all ships"
    verb = "Overhaul"

    def needs_it(self, ship: Ship, navy: Navy) -> bool:
        return overhaul_due(ship, navy.house) <= navy.turn

    def job(self, ship: Ship, design: Design, house: NovaHouse) -> Job:
        price = share(house.overhaul_share, ship.cost)
        return Job(
            task=Task.OVERHAUL, price=price, turns=short_stay(ship, house), tons=share_of_tonnage(price, ship, design)
        )


_KEPT = CuedAmount(AMOUNT.noun, AMOUNT.pattern, AMOUNT.units, ("keeping", "keep"))


class Scrap(YardOrder):
    """Break up a ship, finished or not, for part of her cost. Fittings that you keep pay towards later work."""

    kind = "scrap"
    form = "scrap {ship} [at {yard}] [keeping {kept}]"
    verbs = ("break up", "decommission")
    extra_words = "yard fittings parts keep old"
    example = "scrap Valiant keeping $1"

    ship: OwnShip
    yard: OptionalYard = None
    kept: Annotated[Decimal, _KEPT, Field(ge=0)] = Decimal(0)

    def units(self, navy: Navy) -> list[UnitId]:
        return [self.ship]

    def cancels(self) -> tuple[UnitId, ...]:
        return (self.ship,)

    def bookings(self, navy: Navy) -> list[YardBooking]:
        ship = navy.ship(self.ship)
        house = navy.house
        if ship.job and ship.job.task is not Task.CONSTRUCTION:
            raise Refused(f"{ship.name} is in the yard for {ship.job.task}.")
        design = navy.nation.design_of(ship, house)
        worth = ship.job.paid if ship.job else ship.cost
        most = min(worth_of_fittings(design, house), worth) if ship.launched else 0
        if self.kept > most:
            raise Refused(f"{ship.name} has {dollars(most)} of fittings to keep.")
        if not ship.launched and ship.place not in navy.nation.harbours:
            raise Refused(f"{ship.name} lies on a slip that you no longer hold.")
        job = Job(
            task=Task.SCRAPPING,
            price=Decimal(0),
            turns=short_stay(ship, house),
            tons=Decimal(0),
            parts_kept=self.kept,
            scrap_value=share(house.scrap_share, worth - self.kept),
        )
        yard = choose_yard(navy, design, self.yard if ship.launched else ship.place)
        return [YardBooking(self.ship, ship, yard, job)]

    def opening(self, navy: Navy, bookings: Sequence[YardBooking]) -> str:
        return f"Scrap {bookings[0].ship.name}"

    def outlook(self, draft: NovaDraft, navy: Navy, bookings: Sequence[YardBooking]) -> tuple[str, str]:
        kept = f", and you keep {dollars(self.kept)} of fittings" if self.kept else ""
        return f"She fetches {dollars(bookings[0].job.scrap_value)} the turn after{kept}.", ""


class UseSpares(Order):
    """Put the fittings that you have kept towards what is still owed on a ship in the yard, at their full worth."""

    kind = "use-spares"
    form = "use spares on {ship}"
    verbs = ("use fittings", "use parts", "reuse")
    extra_words = "spare kept"
    example = "use spares on Valiant"
    one_per = ("ship",)

    ship: OwnShip

    def check(self, draft: NovaDraft) -> Quote:
        nation = draft.view.nation
        ship = nation.ships[self.ship]
        _require_spares(draft)
        if ship.job is None or not ship.job.owed:
            raise Refused(f"Nothing is owed for {ship.name}.")
        if ship.place not in yards_of(nation):
            raise Refused(f"{ship.name} lies at none of your yards.")
        room_t = draft.projected(Plan).queue(ship.place).schedule.room_t[0]
        if not (most := _spares_that_fit(ship.job, nation.spare_parts, room_t)):
            raise Refused("Her yard has no capacity left this turn. `fund` some work more slowly to make room.")
        return Quote(f"Put up to {dollars(most)} of spares into {ship.name}.")


class SellSpares(Order):
    """Scrap all the fittings that you have kept, for part of their worth."""

    kind = "sell-spares"
    form = "sell spares"
    verbs = ("scrap spares", "sell fittings", "sell parts", "scrap parts")
    extra_words = "all kept"
    example = "sell spares"
    one_per = ()

    def check(self, draft: NovaDraft) -> Quote:
        _require_spares(draft)
        value = share(draft.view.house.scrap_share, draft.view.nation.spare_parts)
        return Quote(f"Scrap your spares for up to {dollars(value)}, paid next turn.")


def _require_spares(draft: NovaDraft) -> None:
    if not draft.view.nation.spare_parts:
        raise Refused("You have no spares. They come from refits, and from `scrap <ship> keeping <amount>`.")


def collect_scrap(turn: NovaTurn) -> None:
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        if due := nation.scrap_due:
            nation.scrap_due = Decimal(0)
            turn.earn(faction, DOLLARS, due, "Scrap")
            turn.tell(only(faction), "scrap-paid", "Economy", f"Scrap brought in {dollars(due)}.")


def run_the_yards(turn: NovaTurn) -> None:
    """Pay for the yards' jobs, then put spares into them. Like money, spares go in only as fast as a yard can work."""
    turn.carry_out(UseSpares, partial(_use_spares, work_the_yards(turn)))


def dispose_of_spares(turn: NovaTurn) -> None:
    turn.carry_out(SellSpares, _sell_spares)


def _use_spares(yards: Yards, turn: NovaTurn, given: Given[UseSpares]) -> None:
    nation = turn.state.factions[given.faction]
    ship = nation.ships.get(given.order.ship)
    if ship is None or ship.job is None or not ship.job.owed or not nation.spare_parts:
        raise Refused("By then there were no spares left, or nothing for them to pay.")
    if not (used := _spares_that_fit(ship.job, nation.spare_parts, yards.room_at(given.faction, ship.place))):
        raise Refused("The yard had no capacity left to fit them.")
    nation.spare_parts -= used
    yards.credit(given.faction, ship.place, ship.job, used)
    turn.tell(only(given.faction), "spares-used", SECTION, f"{dollars(used)} of spares went into {ship.name}.")


def _spares_that_fit(job: Job, spares: Decimal, room_t: Decimal) -> Decimal:
    return payments([job.model_copy(update={"pace": spares})], room_t)[0]


def _sell_spares(turn: NovaTurn, given: Given[SellSpares]) -> None:
    nation = turn.state.factions[given.faction]
    value = share(turn.state.house.scrap_share, nation.spare_parts)
    nation.spare_parts = Decimal(0)
    nation.scrap_due += value
    turn.tell(only(given.faction), "spares-sold", SECTION, f"Your spares went for {dollars(value)}, paid next turn.")
