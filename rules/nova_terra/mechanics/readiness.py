"""Readiness, the upkeep that goes with it, and what happens when that cannot be paid."""

from decimal import Decimal
from typing import ClassVar

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.nova_terra.assets import Force, Ship, UnitId
from rules.nova_terra.blanks import UnitList
from rules.nova_terra.forces import fleet_upkeep, force_upkeep, marine_upkeep, military_upkeep, ship_upkeep
from rules.nova_terra.house import DOLLARS, NovaHouse
from rules.nova_terra.mechanics.hazards import SECTION, damage
from rules.nova_terra.navy import Navy, names_of
from rules.nova_terra.plan import Muster
from rules.nova_terra.state import Nation, NovaTurn
from rules.nova_terra.terms import Readiness


class SetReadiness(Muster):
    level: ClassVar[Readiness]
    new_state: ClassVar[str] = ""

    units: UnitList

    def apply(self, navy: Navy) -> str:
        nation = navy.nation
        finished = [key for key, ship in nation.ships.items() if not ship.unfinished]
        units = {key: navy.unit(key) for key in navy.expand(self.units, {*finished, *nation.forces})}
        if not (changed := {key: unit for key, unit in units.items() if unit.readiness is not self.level}):
            raise Refused("That would change nothing.")
        for key, unit in changed.items():
            green_in_turn = navy.turn if unit.readiness is Readiness.RESERVE else unit.green_in_turn
            navy.put(key, unit.model_copy(update={"readiness": self.level, "green_in_turn": green_in_turn}))
        return f"{names_of(changed.values())}{self.new_state}."


class Mobilize(SetReadiness):
    """Bring ships or marines to full fighting strength, at the highest upkeep. Name them, or `all warships`."""

    kind = "mobilize"
    form = "mobilize {units}"
    verbs = ("mobilise",)
    example = "mobilize all warships"
    level = Readiness.MOBILIZED
    verb = "Mobilize"
    past_verb = "mobilized"


class Activate(SetReadiness):
    """Keep ships or marines on everyday duty, at a middling upkeep and less than full strength."""

    kind = "activate"
    form = "activate {units}"
    verbs = ("active", "demobilize", "demobilise", "stand down")
    extra_words = "put duty"
    example = "activate all auxiliaries"
    level = Readiness.ACTIVE
    verb = "Put"
    past_verb = "put"
    new_state = " on active duty"


class Reserve(SetReadiness):
    """Lay up ships or marines. They cost least, and can neither move nor fight."""

    kind = "reserve"
    form = "reserve {units}"
    verbs = ("mothball", "lay up")
    extra_words = "put place move"
    example = "reserve all marines"
    level = Readiness.RESERVE
    verb = "Put"
    past_verb = "put"
    new_state = " in reserve"


def muster(turn: NovaTurn) -> None:
    turn.carry_out(Muster, _muster)


def _muster(turn: NovaTurn, given: Given[Muster]) -> None:
    price = given.order.price(turn.state.house)
    turn.require(given.faction, {DOLLARS: price})
    text = f"You {given.order.past_verb} {given.order.apply(Navy.of(turn.state, given.faction))}"
    turn.pay(given.faction, DOLLARS, price, "Marines: new companies")
    turn.tell(only(given.faction), "mustered", "Your forces", text)


def pay_upkeep(turn: NovaTurn) -> None:
    world = turn.state
    house = world.house
    for faction in turn.factions:
        nation = world.factions[faction]
        if not nation.seat:
            continue
        if not nation.can_pay(DOLLARS, military_upkeep(nation, house)):
            _lay_up_the_dearest(turn, faction)
        if nation.can_pay(DOLLARS, military_upkeep(nation, house)):
            turn.pay(faction, DOLLARS, fleet_upkeep(nation, house), "Upkeep: ships")
            turn.pay(faction, DOLLARS, marine_upkeep(nation, house), "Upkeep: marines")
        else:
            _pay_what_it_can(turn, faction)


def _upkeep(unit: Ship | Force, house: NovaHouse) -> Decimal:
    return ship_upkeep(unit, house) if isinstance(unit, Ship) else force_upkeep(unit, house)


def _dearest_first(nation: Nation, house: NovaHouse) -> list[tuple[UnitId, Ship | Force]]:
    units: dict[UnitId, Ship | Force] = {**nation.ships, **nation.forces}
    paid = [(key, unit) for key, unit in units.items() if _upkeep(unit, house)]
    return sorted(paid, key=lambda item: (-_upkeep(item[1], house), item[0]))


def _lay_up_the_dearest(turn: NovaTurn, faction: FactionId) -> None:
    nation = turn.state.factions[faction]
    house = turn.state.house
    laid_up = []
    for _, unit in _dearest_first(nation, house):
        in_service = unit.can_sail if isinstance(unit, Ship) else unit.readiness is not Readiness.RESERVE
        if in_service and not nation.can_pay(DOLLARS, military_upkeep(nation, house)):
            unit.readiness = Readiness.RESERVE
            laid_up.append(unit)
    if laid_up:
        text = f"You could not pay your upkeep, so {names_of(laid_up)} went into reserve."
        turn.tell(only(faction), "shortfall", SECTION, text, weight=Weight.MAJOR)


def _pay_what_it_can(turn: NovaTurn, faction: FactionId) -> None:
    """Pay for the cheapest units first. Unpaid marines disband, and unpaid ships decay."""
    nation = turn.state.factions[faction]
    house = turn.state.house
    paid = Decimal(0)
    rusting = []
    sunk = []
    disbanded = []
    for key, unit in reversed(_dearest_first(nation, house)):
        if nation.can_pay(DOLLARS, paid + _upkeep(unit, house)):
            paid += _upkeep(unit, house)
        elif isinstance(unit, Force):
            disbanded.append(nation.forces.pop(key))
        elif damage(nation, key, house.neglect_damage):
            sunk.append(unit)
        else:
            rusting.append(unit)
    turn.pay(faction, DOLLARS, paid, "Upkeep: part of the reserve")
    for units, fate in (
        (rusting, f"lost {house.neglect_damage}% of condition"),
        (sunk, "sank"),
        (disbanded, "disbanded"),
    ):
        if units:
            turn.tell(only(faction), "neglect", SECTION, f"Unpaid, {names_of(units)} {fate}.", weight=Weight.MAJOR)
