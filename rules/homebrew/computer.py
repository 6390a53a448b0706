"""A computer player for rules that it has never seen. It leans as each rule's `computer` formula tells it to."""

from random import Random

from rules.core.orders import Order
from rules.homebrew.forecast import forecast_of
from rules.homebrew.mechanics.listing import MECHANICS
from rules.homebrew.orders import order_kinds
from rules.homebrew.toolkit.computer_player import ComputerPlayer, SpendingOption
from rules.homebrew.view import HomebrewDraft

MOST_ORDERS = 12
MOST_TRIES = 24


def propose(draft: HomebrewDraft, random: Random) -> None:
    """Add the computer's proposals to a draft, before any faction answers."""
    computer = ComputerPlayer(draft, random, order_kinds(draft.view.house), forecast_of)
    for mechanic in MECHANICS:
        mechanic.propose(computer)


def play(draft: HomebrewDraft, random: Random) -> None:
    """Add the rest of the computer's orders to a draft."""
    computer = ComputerPlayer(draft, random, order_kinds(draft.view.house), forecast_of)
    for mechanic in MECHANICS:
        mechanic.play_first(computer)
    _spend(computer, [option for mechanic in MECHANICS for option in mechanic.spending_options(computer)])
    for mechanic in MECHANICS:
        mechanic.play_last(computer)


def _spend(computer: ComputerPlayer, options: list[SpendingOption]) -> None:
    """Pick among what is still possible, until nothing is."""
    draft = computer.draft
    for _ in range(MOST_TRIES):
        weights = [option.keenness_now() for option in options]
        if not any(weights) or len(draft.entries) >= MOST_ORDERS:
            return
        [option] = computer.random.choices(options, weights)
        affordable = (order for order in option.orders() if not option.must_be_solvent or _stays_solvent(draft, order))
        was_ordered = any(draft.try_add(order) for order in affordable)
        if not was_ordered or not option.repeatable:
            options.remove(option)


def _stays_solvent(draft: HomebrewDraft, order: Order) -> bool:
    """Whether the order leaves half of its units' upkeep in hand, so that they never eat its whole income."""
    trial = draft.copy()
    if not trial.try_add(order):
        return False
    forecast = forecast_of(trial)
    balance = forecast.position.nation.balance
    return not forecast.disbanded and all(balance(money) >= forecast.upkeep.get(money, 0) / 2 for money in draft.budget)
