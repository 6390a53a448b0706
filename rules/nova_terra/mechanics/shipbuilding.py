"""Laying ships down, and towing an unfinished one to another yard."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rules.core.errors import Refused
from rules.core.orders import Quote
from rules.core.orders.forms import NO_VERB
from rules.core.orders.slots import NewName, Number
from rules.core.turns.events import only
from rules.core.turns.turn import Given
from rules.core.wording.prose import listed, number
from rules.core.wording.words import slug
from rules.nova_terra.assets import Job, PlaceId, UnitId
from rules.nova_terra.blanks import YARD, OwnShip, Pace
from rules.nova_terra.design.figures import Design, DesignId
from rules.nova_terra.forces import new_ship
from rules.nova_terra.guidelines import calibres_needed
from rules.nova_terra.mechanics.arsenals import arsenals, calibres_on_hand
from rules.nova_terra.mechanics.designing import DESIGN, breaches_for, finished_design
from rules.nova_terra.mechanics.yardwork import SECTION, OptionalYard, YardBooking, YardOrder, choose_yard
from rules.nova_terra.navy import Navy
from rules.nova_terra.plan import Assignment, Plan
from rules.nova_terra.state import NovaTurn
from rules.nova_terra.terms import Task
from rules.nova_terra.view import NovaDraft

MOST_AT_ONCE = 50


def require_buildable(draft: NovaDraft, design: Design, already_aboard: Design | None = None) -> None:
    """Refuse a design that today's technology and arsenals do not allow.

    A refit needs no arsenal for the weapons that she has already.
    """
    house = draft.view.house
    if faults := breaches_for(draft.view.nation, design, house):
        raise Refused(f"{design.name} is not allowed: {'; '.join(faults)}.")
    needed = calibres_needed(design, house) - (calibres_needed(already_aboard, house) if already_aboard else set())
    if lacking := sorted(needed - calibres_on_hand(draft)):
        first = "" if arsenals(draft) else "`industry Arsenal in <city>`, then "
        raise Refused(
            f"{design.name} needs {listed(lacking)}, which no Arsenal of yours or of a trading partner supplies now. "
            f"Order {first}`tool <city> for {', '.join(lacking[: house.arsenal_calibres])}`."
        )


class LayDown(YardOrder):
    """Start building ships to a stock design or one of your own. `/status designs` lists them."""

    kind = "lay-down"
    form = "lay down [{ships}] {design} [named {name}] [at {yard}] [paying {pace}]"
    verbs = ("build", "construct", "construction", "buy", "commission", "produce", "purchase", NO_VERB)
    extra_words = "class ships new x yard more another additional extra"
    example = "lay down 2 Sloop"

    ships: Annotated[int, Number("number of ships"), Field(gt=0, le=MOST_AT_ONCE)] = 1
    design: Annotated[DesignId, DESIGN]
    name: Annotated[str, NewName("name")] = ""
    yard: OptionalYard = None
    pace: Pace = None

    def units(self, navy: Navy) -> list[UnitId]:
        return []

    def _name(self, index: int) -> str:
        return f"{self.name} {index + 1}" if self.ships > 1 else self.name

    @property
    def _keys(self) -> list[UnitId]:
        """The ids of the ships, if the order names them."""
        return [slug(self._name(index)) for index in range(self.ships)] if self.name else []

    def bookings(self, navy: Navy) -> list[YardBooking]:
        design = finished_design(navy.nation, self.design, navy.house)
        yard = choose_yard(navy, design, self.yard)
        bookings = []
        for index in range(self.ships):
            ship = new_ship(self._name(index) if self.name else design.name, self.design, design, yard, navy.house)
            ship.launched = False
            turns = navy.house.turns_in(ship.build_months)
            job = Job(
                task=Task.CONSTRUCTION, price=ship.cost, turns=turns, tons=Decimal(design.normal_t), pace=self.pace
            )
            bookings.append(YardBooking(None, ship, yard, job, named=bool(self.name)))
        return bookings

    def opening(self, navy: Navy, bookings: Sequence[YardBooking]) -> str:
        design = navy.nation.design_of(bookings[0].ship, navy.house)
        named = f" as {self.name}" if self.name else ""
        return f"Lay down {self.ships} × {design.name}{named}"

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        plan = draft.projected(Plan)
        if not view.steel:
            raise Refused("You have no steel. Open a Steelworks, or trade with a nation that has one.")
        require_buildable(draft, finished_design(plan.nation, self.design, view.house))
        if len(view.nation.ships) + plan.ships_laid_down + self.ships > view.house.most_ships:
            raise Refused(f"A nation can keep {view.house.most_ships} ships.")
        taken = (view.nation.ships, plan.nation.forces, plan.new_ships)
        if any(key in keys for key in self._keys for keys in taken):
            raise Refused(f"You already have a unit called {self.name}.")
        return super().check(draft)

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        plan.ships_laid_down += self.ships
        plan.new_ships.update(self._keys)
        plan.designs_ordered.add(self.design)

    def outlook(self, draft: NovaDraft, navy: Navy, bookings: Sequence[YardBooking]) -> tuple[str, str]:
        design = navy.nation.design_of(bookings[0].ship, navy.house)
        place = bookings[0].yard
        depth = (navy.nation.cities.get(place) or draft.view.sites[place]).depth_m
        shallow = (
            f"She draws {number(design.draught_m)} m, and the harbour has {depth} m: `dredge` it before her launch."
        )
        return "", shallow if depth is not None and design.draught_m > depth else ""


class Tow(Assignment):
    """Move a ship that is afloat but in a yard's hands to another yard, where the work goes on from next turn."""

    kind = "tow"
    form = "tow {ship} to {yard}"
    example = "tow Valiant to Highwater"

    ship: OwnShip
    yard: Annotated[PlaceId, YARD]

    def units(self, navy: Navy) -> list[UnitId]:
        ship = navy.ship(self.ship)
        navy.require_free(self.ship)
        if ship.job is None:
            raise Refused(f"{ship.name} is in no yard, and can `sail` by herself.")
        if not ship.launched:
            raise Refused(f"{ship.name} has not been launched, so she cannot be moved.")
        if ship.place == self.yard:
            raise Refused(f"{ship.name} is there already.")
        choose_yard(navy, navy.nation.design_of(ship, navy.house), self.yard)
        return [self.ship]

    def check(self, draft: NovaDraft) -> Quote:
        navy = draft.projected(Plan).navy
        return Quote(f"Tow {navy.names(self.units(navy))} to {navy.geography.name(self.yard)}.")


def tow_ships(turn: NovaTurn) -> None:
    turn.carry_out(Tow, _tow)


def _tow(turn: NovaTurn, given: Given[Tow]) -> None:
    navy = Navy.of(turn.state, given.faction)
    ship = navy.ship(given.order.ship)
    if given.order.yard not in navy.nation.harbours:
        raise Refused("That yard was lost this turn.")
    ship.place = given.order.yard
    turn.tell(only(given.faction), "towed", SECTION, f"{ship.name} was towed to {navy.geography.name(ship.place)}.")
