"""A computer player for rules that it has never seen. It leans as each rule's `computer` formula tells it to."""

from random import Random

from rules.core.orders import Order
from rules.homebrew.forecast import forecast
from rules.homebrew.mechanics.listing import MECHANICS
from rules.homebrew.orders import order_kinds
from rules.homebrew.toolkit.computer_player import Computer, Wish
from rules.homebrew.view import HomebrewDraft

MOST_ORDERS = 12
MOST_TRIES = 24


def propose(draft: HomebrewDraft, random: Random) -> None:
    computer = Computer(draft, random, order_kinds(draft.view.house), forecast)
    for mechanic in MECHANICS:
        mechanic.propose(computer)


def play(draft: HomebrewDraft, random: Random) -> None:
    computer = Computer(draft, random, order_kinds(draft.view.house), forecast)
    for mechanic in MECHANICS:
        mechanic.play_first(computer)
    _spend(computer, [wish for mechanic in MECHANICS for wish in mechanic.wishes(computer)])
    for mechanic in MECHANICS:
        mechanic.play_last(computer)


def _spend(computer: Computer, wishes: list[Wish]) -> None:
    """Pick among what is still possible, until nothing is."""
    draft = computer.draft
    for _ in range(MOST_TRIES):
        weights = [wish.keenness() for wish in wishes]
        if not any(weights) or len(draft.entries) >= MOST_ORDERS:
            return
        [wish] = computer.random.choices(wishes, weights)
        affordable = (order for order in wish.orders() if not wish.must_be_solvent or _stays_solvent(draft, order))
        if not (any(map(draft.try_add, affordable)) and wish.repeatable):
            wishes.remove(wish)


def _stays_solvent(draft: HomebrewDraft, order: Order) -> bool:
    """It keeps half its units' upkeep in hand, so that they never eat its whole income."""
    trial = draft.copy()
    if not trial.try_add(order):
        return False
    coming = forecast(trial)
    balance = coming.position.nation.balance
    return not coming.disbanded and all(balance(money) >= coming.upkeep.get(money, 0) / 2 for money in draft.budget)
