"""Upkeep and life support, which are paid even into debt, and disbanding to save them."""

from typing import Annotated

from pydantic import Field

from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Name
from rules.core.turns.events import Weight
from rules.core.turns.turn import Given
from rules.core.wording.prose import count
from rules.star_powers.accounts import life_support, upkeep
from rules.star_powers.blanks import HOW_MANY, THING_SYNONYMS, AnyWorld, OwnShips
from rules.star_powers.house import TREASURY, tp
from rules.star_powers.round import Round
from rules.star_powers.terms import UnitKind
from rules.star_powers.view import StarDraft
from rules.star_powers.wording import noun, plural, ship_name, ship_names

_TROOPS = Name("unit", lambda _: {kind: noun(kind) for kind in (UnitKind.ARMY, UnitKind.MISSION)}, THING_SYNONYMS)


class Scrap(Order):
    """Scrap empty ships to save their upkeep. There is no refund."""

    kind = "scrap"
    form = "scrap {ships}"
    verbs = ("disband", "scuttle")
    example = "scrap Warship 1"

    ships: OwnShips

    def check(self, draft: StarDraft) -> Quote:
        laden = [key for key in self.ships if draft.view.power.ships[key].cargo]
        warning = f"This fails unless you first unload {ship_names(laden)}." if laden else ""
        return Quote(f"Scrap {ship_names(set(self.ships))}, with no refund.", warning=warning)


class Disband(Order):
    """Disband armies or trade missions on a world, the least experienced first. There is no refund."""

    kind = "disband"
    form = "disband [{quantity}] {unit} at {world}"
    verbs = ("dismiss",)
    example = "disband 1 army at Vega"
    one_per = ("unit", "world")

    quantity: Annotated[int, HOW_MANY, Field(ge=1)] = 1
    unit: Annotated[UnitKind, _TROOPS]
    world: AnyWorld

    def check(self, draft: StarDraft) -> Quote:
        there = len(draft.view.power.landed(self.world, self.unit))
        where = draft.view.place(self.world)
        if there < self.quantity:
            raise Refused(f"You have {count(there, noun(self.unit))} on {where}.")
        return Quote(f"Disband {count(self.quantity, noun(self.unit))} on {where}, with no refund.")


def pay_upkeep(round_: Round) -> None:
    """Scrap and disband as ordered, then pay for the remaining units and for life support."""
    round_.carry_out(Scrap, _scrap)
    round_.carry_out(Disband, _disband)
    realms = round_.galaxy.realms()
    house = round_.house
    for faction, power in round_.each_power():
        support = sum(life_support(world, house) for world in realms[faction].values())
        round_.turn.pay(faction, TREASURY, upkeep(power, house), "Upkeep")
        round_.turn.pay(faction, TREASURY, support, "Life support")
        if power.treasury < 0:
            news = f"You are {tp(-power.treasury)} in debt. No unit can be finished until that is cleared."
            round_.tell(faction, "deficit", "Production", news, Weight.NOTABLE)


def _scrap(round_: Round, given: Given[Scrap]) -> None:
    ships = round_.powers[given.faction].ships
    keys = sorted(ships.keys() & given.order.ships)
    if not keys:
        raise Refused("There was nothing left to scrap.")
    if laden := next((key for key in keys if ships[key].cargo), None):
        raise Refused(f"{ship_name(laden)} still has cargo aboard.")
    for key in keys:
        del ships[key]
    round_.tell(given.faction, "disbanded", "Fleet", f"You scrapped {ship_names(keys)}.")


def _disband(round_: Round, given: Given[Disband]) -> None:
    power = round_.powers[given.faction]
    order = given.order
    where = round_.place(order.world)
    units = sorted(power.landed(order.world, order.unit), key=lambda unit: (unit.battles, -unit.regular_from))
    units = units[: order.quantity]
    if not units:
        raise Refused(f"You had no {plural(order.unit)} left on {where}.")
    power.withdraw(order.world, units)
    round_.tell(given.faction, "disbanded", "Fleet", f"You disbanded {count(len(units), noun(order.unit))} on {where}.")
