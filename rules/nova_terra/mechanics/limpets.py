"""Military sabotage: mines that are fixed to a hull, and go off at their time and place."""

from decimal import Decimal
from typing import Annotated

from rules.core.arithmetic import rounded
from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.slots import flag
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.core.wording.persons import Who
from rules.nova_terra.assets import PlaceId
from rules.nova_terra.blanks import PLACE, ForeignShip, foreign_ship
from rules.nova_terra.mechanics.covert import SECTION, Mission, Operations
from rules.nova_terra.mechanics.hazards import mishap
from rules.nova_terra.state import Limpet, NovaTurn, World
from rules.nova_terra.view import NovaDraft


class ShipMission(Mission):
    ship: ForeignShip

    def target(self, world: World) -> FactionId:
        return foreign_ship(self.ship)[0]

    def ship_name(self, world: World) -> str:
        nation, key = foreign_ship(self.ship)
        entry = world.factions[nation].entry.ships.get(key)
        return f"{Who(nation, world.name_of(nation)).whose} {entry.name if entry else 'ship'}"

    def ship_as_known(self, draft: NovaDraft) -> str:
        nation, key = foreign_ship(self.ship)
        return f"{draft.view.others[nation]}'s {draft.view.foreign[nation].ships[key].name}"


class PlantLimpet(ShipMission):
    """Fix a mine to a foreign ship. It goes off before this turn's battles, or after them, or at a place you name."""

    kind = "limpet"
    form = "limpet {ship} [at {place}] [{after_battle}]"
    verbs = ("sabotage", "mine")
    extra_words = "military plant ship against when she reaches"
    example = "limpet Valiant of Corvane after battle"

    place: Annotated[PlaceId | None, PLACE] = None
    after_battle: Annotated[bool, flag("after battle", "after the battle", "afterwards")] = False

    def title(self, world: World) -> str:
        return f"sabotage of {self.ship_name(world)}"

    def check(self, draft: NovaDraft) -> Quote:
        where = f", once she is at {draft.view.geography.name(self.place)} this year" if self.place else ""
        when = "after" if self.after_battle else "before"
        return self.priced(draft, f"Mine {self.ship_as_known(draft)}, to go off {when} any battle{where}.")


def plant(operations: Operations, given: Given[PlantLimpet], is_true: bool) -> None:
    turn = operations.turn
    world = turn.state
    order = given.order
    text = f"Your divers report a limpet mine on {order.ship_name(world)}."
    turn.tell(only(given.faction), "sabotage-report", SECTION, text, weight=Weight.NOTABLE, secret_roll=True)
    if is_true:
        nation, ship = foreign_ship(order.ship)
        roll = turn.dice.roll(f"limpet damage/{given.faction}/{order.ship}", world.house.limpet_die)
        world.limpets.append(
            Limpet(nation=nation, ship=ship, place=order.place, after_battle=order.after_battle, roll=roll.total)
        )


def detonate(turn: NovaTurn, *, after_battle: bool) -> None:
    """Set off the limpets whose time and place have come. The rest lapse with the year."""
    world = turn.state
    house = world.house
    waiting = []
    for limpet in world.limpets:
        nation = world.factions[limpet.nation]
        if (ship := nation.ships.get(limpet.ship)) is None:
            continue
        if limpet.after_battle != after_battle or limpet.place not in (None, ship.place):
            waiting.append(limpet)
            continue
        scale = min(Decimal(house.limpet_full_effect_t) / nation.design_of(ship, house).normal_t, Decimal(1))
        points = max(int(rounded(limpet.roll * house.limpet_damage * scale)), 1)
        mishap(turn, limpet.nation, limpet.ship, points, "was holed by an explosion under her hull")
    world.limpets = [] if after_battle and house.closes_year(turn.number) else waiting
