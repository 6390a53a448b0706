"""The score: Renown for each turn's greatness, for patronage, and for the wonders that patrons compete to raise."""

from math import isqrt

from rules.core.errors import Refused
from rules.core.orders import Quote
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.prose import itemised, number
from rules.shiva import accounts
from rules.shiva.accounts import total
from rules.shiva.blanks import Payment
from rules.shiva.house import EP, ShivaHouse, ep
from rules.shiva.mechanics.spending import SPENDING_WORDS, SpendingOrder, costing, require_funded
from rules.shiva.names import WONDER_NAMES
from rules.shiva.state import ShivaTurn
from rules.shiva.view import ShivaDraft

SECTION = "Renown"


def renown_for(gift: int, house: ShivaHouse) -> int:
    """What one turn's patronage brings. Its first step costs 1 EP, its second 2 more, its third 3 more."""
    steps = (isqrt(8 * gift + 1) - 1) // 2
    return steps * house.renown_per_step


def surplus(unspent: int, house: ShivaHouse, turn: int) -> int:
    """The EP that could not be spent in any later turn."""
    kept = house.bank_cap if house.lasts_until(turn + 1) else 0
    return max(unspent - kept, 0)


class Patronise(SpendingOrder):
    """Turn EP into Renown, and bid for the next wonder. Without an amount, give whatever the bank cannot hold."""

    kind = "patronage"
    form = "patronise the arts [for {ep}]"
    verbs = ("patronise", "patronize", "patronage")
    extra_words = f"{SPENDING_WORDS} sciences give surplus"
    example = "patronise the arts for 6 EP"
    one_per = ()
    section = "Patronage"

    ep: Payment = None

    def quote(self, draft: ShivaDraft) -> Quote:
        if not draft.view.house.ranked_by_renown:
            raise Refused("This game keeps no Renown, so patronage would bring nothing.")
        if self.ep is None:
            return Quote("Give the arts whatever the bank cannot hold as the turn ends, for Renown.")
        return Quote(f"Patronage that brings {renown_for(self.ep, draft.view.house)} Renown.", costing(self.ep))


def give_patronage(turn: ShivaTurn) -> None:
    """Take each patron's gift. It comes after all other spending, so that it is known what the bank cannot hold."""
    turn.carry_out(Patronise, _give)


def _give(turn: ShivaTurn, given: Given[Patronise]) -> None:
    nation = turn.state.factions[given.faction]
    require_funded(turn, given)
    gift = given.order.ep or surplus(nation.treasury, turn.state.house, turn.number)
    turn.pay(given.faction, EP, gift, given.order.purpose)
    nation.so_far.gift = gift
    nation.patronage += gift


def next_wonder(house: ShivaHouse, turn: int) -> int | None:
    """The turn at whose end the next wonder is raised, if there is one to come."""
    return min((due for due in house.wonder_turns if due >= turn and house.lasts_until(due)), default=None)


def raise_wonder(turn: ShivaTurn) -> None:
    """Give a wonder that is due to the greatest patron, by lot if there is a tie.

    Only the winner starts again from nothing.
    """
    world = turn.state
    house = world.house
    patrons = [faction for faction in turn.factions if world.factions[faction].patronage]
    if not (house.ranked_by_renown and patrons and turn.number in house.wonder_turns):
        return
    winner = max(patrons, key=lambda faction: world.factions[faction].patronage)
    nation = world.factions[winner]
    wonder = WONDER_NAMES[house.wonder_turns.index(turn.number) % len(WONDER_NAMES)]
    news = f"{turn.who(winner).has} raised {wonder}. "
    news += f"It took {ep(nation.patronage)} of patronage, and brings {house.wonder_renown} Renown."
    turn.tell(everyone(winner), "wonder", SECTION, news, weight=Weight.MAJOR)
    nation.patronage = 0
    nation.so_far.raised_wonder = True


def count_renown(turn: ShivaTurn) -> None:
    """Add the turn's Renown to each nation's score."""
    world = turn.state
    house = world.house
    if not house.ranked_by_renown:
        return
    for faction in turn.factions:
        nation = world.factions[faction]
        earned = accounts.renown_from_stats(
            nation, house, accounts.contacted_output(faction, nation, house, world.markets)
        )
        earned["Patronage"] = renown_for(nation.so_far.gift, house)
        earned["Wonder"] = house.wonder_renown if nation.so_far.raised_wonder else 0
        nation.renown += total(earned)
        news = f"Your Renown stands at {number(nation.renown)} ({', '.join(itemised(earned))})."
        turn.tell(only(faction), "renown", SECTION, news)
