"""A turn is a pure function. Preview, publish, replay and simulation all call `resolve`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.core.contract.ruleset import RuleSet
from rules.core.dice import Dice, Secrets, private_random
from rules.core.model import FactionId
from rules.core.orders import Offer, Order, Proposal
from rules.core.state import SETUP_TURN, State
from rules.core.turns.rulings import Answer
from rules.core.turns.turn import Record, Turn
from rules.core.wording.persons import in_storable_form

S = TypeVar("S", bound=State[Any, Any])

Orders = Mapping[FactionId, Sequence[Order]]


@dataclass(frozen=True, slots=True)
class Inputs:
    """What people gave for a turn: each faction's orders, the answers to rulings, and which seats were silent."""

    orders: Orders = field(default_factory=dict)
    answers: Mapping[str, Answer] = field(default_factory=dict)
    silent: frozenset[FactionId] = frozenset()


@dataclass(frozen=True, slots=True)
class Outcome(Generic[S]):
    """The state after a change, and the record of what happened."""

    state: S
    record: Record


def resolve(
    rules: RuleSet[S, Any], state: S, inputs: Inputs, dice: Dice, effects: Callable[[Turn[S]], None] | None = None
) -> Outcome[S]:
    """Play one turn, and return the next state and what happened.

    `state` is left as it was. `effects` runs after the last step.
    """
    offers = offers_in(inputs.orders)
    drafts = {
        faction: rules.draft(rules.view(state, faction), orders, offers[faction])
        for faction, orders in inputs.orders.items()
        if orders and state.factions[faction].active
    }
    turn = Turn(copy_of(state), dice, drafts, inputs.answers, inputs.silent)
    steps = rules.opening_steps if state.turn == SETUP_TURN else rules.steps
    for step in steps:
        step(turn)
    turn.state.turn += 1
    if effects:
        effects(turn)
    for step in rules.closing_words:
        step(turn)
    return Outcome(in_storable_form(turn.state), turn.record())


def take_over(rules: RuleSet[S, Any], state: S, faction: FactionId, dice: Dice) -> Outcome[S]:
    """Seat a newcomer at one of `rules.late_joining.candidates`, between turns."""
    assert rules.late_joining is not None
    turn = Turn(copy_of(state), dice, {}, {})
    rules.late_joining.take_over(turn, faction)
    return Outcome(in_storable_form(turn.state), turn.record())


def copy_of(state: S) -> S:
    """A copy of a state, made through JSON.

    That is several times faster than a deep copy, and shows that the state can be stored.
    """
    return type(state).model_validate_json(state.model_dump_json())


def offers_in(orders: Orders) -> defaultdict[FactionId, list[Offer]]:
    """The proposals among everyone's orders, by recipient."""
    offers = defaultdict(list)
    for faction in sorted(orders):
        for order in orders[faction]:
            if isinstance(order, Proposal):
                offers[order.to].append(Offer(faction, order))
    return offers


def computer_proposals(
    rules: RuleSet[S, Any], state: S, factions: Iterable[FactionId], secrets: Secrets
) -> dict[FactionId, list[Order]]:
    """What the computer proposes for its seats as a turn opens."""
    if state.turn == SETUP_TURN:
        return {}
    proposals = {}
    for faction in factions:
        draft = rules.draft(rules.view(state, faction))
        rules.propose(draft, private_random(secrets.sealed, f"propose/{faction}"))
        proposals[faction] = draft.orders
    return proposals


def with_computer_orders(
    rules: RuleSet[S, Any], state: S, orders: Orders, factions: Iterable[FactionId], secrets: Secrets
) -> dict[FactionId, Sequence[Order]]:
    """Everyone's orders, once the computer has finished those of its seats."""
    offers = offers_in(orders)
    finished = dict(orders)
    if state.turn == SETUP_TURN:
        return finished
    for faction in factions:
        draft = rules.draft(rules.view(state, faction), orders.get(faction, ()), offers[faction])
        rules.play(draft, private_random(secrets.sealed, f"play/{faction}"))
        finished[faction] = draft.orders
    return finished
