"""Naming a new homeworld."""

from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.turns.events import Weight
from rules.core.turns.turn import Given
from rules.star_powers.blanks import OwnWorld
from rules.star_powers.round import Round
from rules.star_powers.view import StarDraft


class NameHomeworld(Order):
    """If you have no homeworld, make one of your worlds it. A homeworld never revolts. The choice cannot be changed."""

    kind = "homeworld"
    form = "homeworld {world}"
    verbs = ("home world", "capital")
    extra_words = "designate name new as"
    example = "homeworld Vega"
    one_per = ()

    world: OwnWorld

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        if view.power.homeworld:
            raise Refused(f"{view.place(view.power.homeworld)} is your homeworld for as long as you hold it.")
        return Quote(f"{view.place(self.world)} is your homeworld from next turn.")


def name_homeworlds(round_: Round) -> None:
    round_.carry_out(NameHomeworld, _name_homeworld)


def _name_homeworld(round_: Round, given: Given[NameHomeworld]) -> None:
    key = given.order.world
    if round_.worlds[key].ruler != given.faction:
        raise Refused(f"You lost {round_.place(key)} this turn.")
    round_.powers[given.faction].homeworld = key
    round_.tell(given.faction, "homeworld", "Worlds", f"{round_.place(key)} is now your homeworld.", Weight.NOTABLE)
