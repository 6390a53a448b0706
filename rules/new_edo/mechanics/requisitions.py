"""Ore that a colony buys from its sponsor."""

from typing import Annotated

from rules.core.arithmetic import added_up, divide_up
from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.turns.events import only
from rules.core.turns.turn import Given
from rules.new_edo.blanks import ORE, amounts
from rules.new_edo.goods import CURRENCIES, Goods, purse, show_goods
from rules.new_edo.house import EdoHouse
from rules.new_edo.mechanics.exports import export_value
from rules.new_edo.mechanics.technology import require_contact
from rules.new_edo.state import Colony, EdoTurn
from rules.new_edo.terms import Good
from rules.new_edo.view import EdoDraft

SECTION = "Your sponsor"


def requisition_price(colony: Colony, house: EdoHouse, load: Goods) -> int:
    """The credits that a load of ore costs.

    It follows what the colony could export the ore for, so that sending it back gains nothing.
    """
    worth = export_value(load, {one.kind for one in colony.structures.values()}, house)
    return divide_up(worth * house.requisition_percent, 100)


class Requisition(Order):
    """Spend tech credits on ore from your sponsor. It comes on this turn's shuttle, for use from the next."""

    kind = "requisition"
    form = "requisition {ore}"
    verbs = ("request",)
    extra_words = "from sponsor"
    example = "requisition 3M, 1R"
    one_per = ()

    ore: Annotated[tuple[tuple[int, Good], ...], amounts("amount", ORE)]

    def check(self, draft: EdoDraft) -> Quote:
        house = draft.view.house
        load = added_up(self.ore)
        if not house.requisition_limit:
            raise Refused("In this game no sponsor sends ore.")
        if not load:
            raise Refused("Ask for at least one unit of ore.")
        if load.total() > house.requisition_limit:
            raise Refused(f"The shuttle has room for {house.requisition_limit} units of ore, not {load.total()}.")
        price = requisition_price(draft.view.colony, house, load)
        require_contact(draft)
        return Quote(
            f"Have your sponsor send {show_goods(load)}, for use from next turn.", purse({Good.CREDITS: price})
        )


def deliver_requisitions(turn: EdoTurn) -> None:
    turn.carry_out(Requisition, _deliver)


def _deliver(turn: EdoTurn, given: Given[Requisition]) -> None:
    if turn.state.factions[given.faction].this_turn.shuttle_lost:
        raise Refused("The shuttle was shot down.")
    turn.charge(given, "Requisition")
    load = added_up(given.order.ore)
    for ore, amount in load.items():
        turn.earn(given.faction, CURRENCIES[ore], amount, "Requisition")
    turn.tell(only(given.faction), "requisition", SECTION, f"The shuttle brought {show_goods(load)}.")
