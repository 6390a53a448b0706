"""Plays one game, with scripts in some seats, and keeps what the measures count."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from rules.core.balance.simulation import Played
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.contract.scenario import Scenario
from rules.core.dice import Dice, Secrets
from rules.core.history.resolve import Inputs, computer_proposals, offers_in, resolve, with_computer_orders
from rules.core.model import FactionId
from rules.core.money import Currency
from rules.core.orders import Draft
from rules.core.state import SETUP_TURN

Script = Callable[[Draft[Any]], None]
"""Gives a seat's orders, on every turn from set-up on."""


@dataclass(frozen=True, slots=True)
class TurnAccount:
    """One seat's money in one turn."""

    income: Decimal
    lost: Decimal
    """Taken away for want of a use."""
    hoarded: Decimal
    """The change in what it holds beyond one turn's income and its reserve."""


@dataclass
class GameSummary:
    """What was counted in one game."""

    seats: list[FactionId]
    """As the game began."""
    state: AnyState
    """As it finished."""
    places: dict[FactionId, int] = field(default_factory=dict)
    ending: str = ""
    """The way in which it ended; empty if it was stopped."""
    accounts: dict[FactionId, list[TurnAccount]] = field(default_factory=dict)
    events: list[Counter[str]] = field(default_factory=list)
    """Each turn's events by kind, from turn 1."""
    conflict_turns: int = 0
    public_turns: int = 0
    """Turns with something for the gazette."""
    orders: Counter[str] = field(default_factory=Counter)
    failed: Counter[str] = field(default_factory=Counter)

    @property
    def turns(self) -> int:
        return len(self.events)

    def share_of_win(self, seat: FactionId) -> float:
        """The seat's share of first place, which those that tie for it divide."""
        winners = [key for key, place in self.places.items() if place == min(self.places.values())]
        return 1 / len(winners) if seat in winners else 0


def new_game(rules: AnyRuleSet, seed: int, scenario: Scenario | None = None, seats: int | None = None) -> AnyState:
    """The state before the start."""
    scenario = scenario or rules.read_scenario()
    state: AnyState = rules.set_up(scenario, seats or scenario.seats, Dice(Secrets.from_seed(f"{seed}/0")))
    return state


def play_turns(
    rules: AnyRuleSet, state: AnyState, seed: int, last_turn: int, scripts: Mapping[FactionId, Script]
) -> Iterator[Played[Any]]:
    """Play to the end or to `last_turn`. The computer has the seats that have no script."""
    while not state.ending and state.turn <= last_turn:
        secrets = Secrets.from_seed(f"{seed}/{state.turn}")
        computers = [seat for seat in state.seats if seat not in scripts]
        orders = computer_proposals(rules, state, computers, secrets)
        for seat, script in scripts.items():
            if state.factions[seat].active:
                draft = rules.draft(rules.view(state, seat), (), offers_in(orders)[seat])
                script(draft)
                orders[seat] = draft.orders
        inputs = Inputs(with_computer_orders(rules, state, orders, computers, secrets))
        outcome = resolve(rules, state, inputs, Dice(secrets))
        yield Played(state, inputs, secrets, outcome)
        state = outcome.state


def play_game(
    rules: AnyRuleSet,
    state: AnyState,
    seed: int,
    turns: int | None = None,
    scripts: Mapping[FactionId, Script] | None = None,
) -> GameSummary:
    """Play a `new_game` through, and sum it up."""
    game = GameSummary(state.seats, state, accounts={seat: [] for seat in state.seats})
    money = rules.balance.money or next(iter(rules.budget(rules.view(state, game.seats[0]))), None)
    for played in play_turns(rules, state, seed, turns or rules.balance.turns, scripts or {}):
        game.state = played.outcome.state
        if played.before.turn != SETUP_TURN:
            _count_turn(rules, game, played)
            if money:
                _count_money(rules, game, played, money)
    places = {standing.faction: standing.place for standing in rules.standings(game.state)}
    # Some games do not rank a seat that is out.
    game.places = {seat: places.get(seat, len(game.seats)) for seat in game.seats}
    if game.state.ending:
        game.ending = rules.balance.way_of_ending(game.state)
    return game


def _count_turn(rules: AnyRuleSet, game: GameSummary, played: Played[Any]) -> None:
    record = played.outcome.record
    game.events.append(Counter(event.kind for event in record.events))
    if any(map(rules.balance.is_conflict, record.events)):
        game.conflict_turns += 1
    if any(event.audience.public for event in record.events):
        game.public_turns += 1
    game.orders.update(order.kind for orders in played.inputs.orders.values() for order in orders)
    game.failed.update(record.refused)


def _count_money(rules: AnyRuleSet, game: GameSummary, played: Played[Any], money: Currency) -> None:
    measures = rules.balance
    for seat, accounts in game.accounts.items():
        lines = [line for line in played.outcome.record.ledger if line.faction == seat and line.currency == money]
        income = sum((line.amount for line in lines if line.amount > 0 and measures.is_income(line)), Decimal(0))
        lost = sum((-line.amount for line in lines if line.amount < 0 and measures.is_waste(line)), Decimal(0))
        last_income = accounts[-1].income if accounts else income
        before = _hoard(rules, played.before, seat, money, last_income)
        accounts.append(TurnAccount(income, lost, _hoard(rules, game.state, seat, money, income) - before))


def _hoard(rules: AnyRuleSet, state: AnyState, seat: FactionId, money: Currency, income: Decimal) -> Decimal:
    """What a seat holds beyond one turn's income and its reserve."""
    held: Decimal = state.factions[seat].balance(money)
    return max(held - income - rules.balance.reserve(state, seat), Decimal(0))
