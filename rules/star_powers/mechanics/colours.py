"""The colours in which powers are shown."""

from typing import Annotated

from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.slots import choice
from rules.core.turns.turn import Given
from rules.star_powers.blanks import POWER
from rules.star_powers.round import Round
from rules.star_powers.terms import Colour
from rules.star_powers.view import StarDraft


class ChooseColour(Order):
    """Change your colour for everyone, or how another power is shown to you alone. It has no effect on play."""

    kind = "colour"
    form = "colour [{power}] {colour}"
    verbs = ("color", "paint")
    extra_words = "change as"
    example = "colour teal"
    one_per = ("power",)

    power: Annotated[FactionId | None, POWER] = None
    colour: Annotated[Colour, choice("colour", Colour)]

    def check(self, draft: StarDraft) -> Quote:
        if self.power:
            return Quote(f"From next turn, your maps show {draft.view.others[self.power]} in {self.colour}.")
        return Quote(f"From next turn, your colour is {self.colour}.")


def change_colours(round_: Round) -> None:
    round_.carry_out(ChooseColour, _recolour)


def _recolour(round_: Round, given: Given[ChooseColour]) -> None:
    power = round_.powers[given.faction]
    order = given.order
    if order.power:
        power.contacts[order.power].colour = order.colour
        news = f"Your maps now show {round_.name(order.power)} in {order.colour}."
    else:
        power.colour = order.colour
        news = f"Your colour is now {order.colour}."
    round_.tell(given.faction, "colour", "Diplomacy", news)
