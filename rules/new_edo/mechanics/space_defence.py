"""The shots of a Space Defence at shuttles, orbitals and military flyers."""

from collections import Counter
from enum import StrEnum
from typing import Annotated

from rules.core.dice.checks import at_least
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.slots import choice
from rules.core.turns.events import Weight, everyone
from rules.core.turns.turn import Given
from rules.new_edo.assets import AssetId
from rules.new_edo.blanks import Rival
from rules.new_edo.geography import ORBIT, ZoneId, map_of
from rules.new_edo.house import EdoHouse
from rules.new_edo.mechanics.casualties import destroy_unit
from rules.new_edo.mechanics.censure import censure_warning, note_attack
from rules.new_edo.mechanics.raids import SECTION, damage
from rules.new_edo.plan import Plan
from rules.new_edo.state import Colony, EdoTurn
from rules.new_edo.supply import allot
from rules.new_edo.terms import Building
from rules.new_edo.view import EdoDraft


class SpaceTarget(StrEnum):
    SHUTTLE = "shuttle"
    ORBITAL = "orbital"
    FLYER = "flyer"


class Fire(Order):
    """Fire a Space Defence at a rival's shuttle, at its orbitals, or at its military flyer on that map. All see it."""

    kind = "fire"
    form = "fire at {rival} {quarry}"
    verbs = ("shoot",)
    extra_words = "down space defence"
    example = "fire at Kestrel shuttle"

    rival: Rival
    quarry: Annotated[
        SpaceTarget,
        choice(
            "target",
            SpaceTarget,
            {SpaceTarget.ORBITAL: ("orbit", "station", "shipyard"), SpaceTarget.FLYER: ("military flyer",)},
        ),
    ]

    def check(self, draft: EdoDraft) -> Quote:
        view = draft.view
        if len(draft.earlier(Fire)) >= draft.projected(Plan).supply.count(Building.SPACE_DEFENCE):
            raise Refused("Each shot needs a working Space Defence of its own.")
        meaning = f"Fire at {view.others[self.rival]}'s {self.quarry}, hitting on {view.house.space_roll} or more."
        return Quote(meaning, warning="" if self.quarry is SpaceTarget.FLYER else censure_warning(view.house))


def fire_into_space(turn: EdoTurn) -> None:
    fired = Counter[FactionId]()
    for given in turn.orders(Fire):
        fired[given.faction] += 1
        try:
            _fire(turn, given, fired[given.faction])
        except Refused as refusal:
            turn.refuse(given, str(refusal))


def _fire(turn: EdoTurn, given: Given[Fire], shot: int) -> None:
    world = turn.state
    order = given.order
    colony = world.factions[given.faction]
    rival = world.factions[order.rival]
    working = allot(colony, world.house).working.values()
    batteries = [one.zone for one in working if one.kind is Building.SPACE_DEFENCE]
    if shot > len(batteries):
        raise Refused("The Space Defence had stopped by then.")
    targets = _in_range(rival, order.quarry, batteries, world.house)
    if order.quarry is SpaceTarget.ORBITAL and not targets:
        raise Refused(f"{rival.name} has nothing in orbit.")
    if order.quarry is SpaceTarget.FLYER and not targets:
        raise Refused(f"{rival.name} had no military flyer on the map of a Space Defence.")
    target = next(iter(turn.dice.by_lot(f"space/{given.faction}", targets)), "")
    zone = rival.units[target].zone if order.quarry is SpaceTarget.FLYER else ORBIT
    note_attack(turn, given.faction, order.rival, zone)
    roll = turn.dice.roll(f"space/{given.faction}/{order.rival}/{order.quarry}", 6, public=True)
    roll = roll.judged(f"{colony.name}'s shot", at_least(world.house.space_roll, "hit", "missed"))
    whose = turn.who(order.rival).whose
    if not roll.passed:
        result = f"fired at {whose} {order.quarry} and missed"
    elif order.quarry is SpaceTarget.SHUTTLE:
        rival.this_turn.shuttle_lost = True
        result = f"shot down {whose} shuttle"
    elif order.quarry is SpaceTarget.FLYER:
        result = f"shot down {whose} {rival.units[target].looks}"
        destroy_unit(turn, order.rival, target)
    else:
        kind = rival.structures[target].kind
        result = f"{damage(turn, order.rival, target, given.faction)} {whose} {kind}"
    news = f"{turn.who(given.faction)} {result}."
    audience = everyone(given.faction, order.rival)
    turn.tell(audience, "space-shot", SECTION, news, weight=Weight.MAJOR, rolls=[roll])


def _in_range(rival: Colony, quarry: SpaceTarget, batteries: list[ZoneId], house: EdoHouse) -> list[AssetId]:
    """The rival's orbitals, or whatever looks like its military flyers on the maps of those zones."""
    if quarry is SpaceTarget.FLYER:
        maps = set(map(map_of, batteries))
        return [
            key
            for key, unit in rival.units.items()
            if house.units[unit.looks].military and house.units[unit.looks].flies and map_of(unit.zone) in maps
        ]
    return [key for key, one in rival.structures.items() if one.zone == ORBIT]
