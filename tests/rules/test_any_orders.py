"""Orders chosen at random reach what the computer never tries. Whatever they are, the game stays whole."""

from random import Random

import pytest
from pydantic import ValidationError

from rules.core.balance.simulation import started
from rules.core.dice import Dice, Secrets
from rules.core.history.resolve import Inputs, copy_of, offers_in, resolve, take_over
from rules.core.orders import Proposal
from rules.core.orders.forms import form_of, write_order
from rules.core.orders.responses import Accept
from rules.core.orders.slots import Counted, NewName, Several, Text
from rules.core.reading.clause import read_order
from rules.core.state import SETUP_TURN
from tests.rules.subjects import all_subjects

NAMES = ("Ajax", "Hope", "Port Royal", "Sloop", "Highwater", "Wren")
TURNS_BETWEEN_NEWCOMERS = 12


def any_value(chaos, slot, draft, random):
    """A value for a blank, by chance. None if there is nothing to choose."""
    if chaos.own_value and (value := chaos.own_value(slot, draft, random)) is not None:
        return value
    if isinstance(slot, Text | NewName):
        return random.choice(chaos.texts if isinstance(slot, Text) else NAMES)
    if isinstance(slot, Several):
        values = [any_value(chaos, slot.each, draft, random) for _ in range(random.choice((1, 1, 2)))]
        return None if None in values else tuple(values)
    if isinstance(slot, Counted):
        return random.choice(chaos.numbers), any_value(chaos, slot.what, draft, random)
    if (choices := slot.choices(draft)) is None:
        return random.choice(chaos.numbers)
    return random.choice(list(choices)) if choices else None


def any_order(subject, kind, draft, random):
    """An order of that kind with its blanks filled by chance, or None if the values do not make one."""
    blanks = [blank for blank in form_of(kind).blanks if blank.required or random.random() < 0.4]
    values = {blank.name: any_value(subject.chaos, blank.slot, draft, random) for blank in blanks}
    try:
        return kind(**{name: value for name, value in values.items() if value is not None})
    except ValidationError:
        return None


def add_any_orders(subject, draft, kinds, tries, random):
    if not kinds:
        return draft
    for kind in random.choices(kinds, k=tries):
        order = any_order(subject, kind, draft, random)
        if order is None:
            continue
        before = draft.with_orders(draft.orders) if random.random() < 0.1 else None
        if draft.try_add(order) and before:
            assert read_order(write_order(order, before), subject.rules.order_kinds(draft.view.house), before) == order
    return draft


def any_drafts(subject, state, random):
    """A draft of random orders for each seat. Proposals come first, so that they can be answered."""
    rules = subject.rules
    chaos = subject.chaos
    kinds = [kind for kind in rules.order_kinds(state.house) if kind.before_start == (state.turn == SETUP_TURN)]
    proposals = [kind for kind in kinds if issubclass(kind, Proposal)]
    others = [kind for kind in kinds if kind not in proposals]
    others += [kind for kind in kinds for name in (*chaos.favoured, *[Accept.kind] * 3) if kind.kind == name]
    views = {key: rules.view(state, key) for key in state.seats}
    proposed = {
        key: add_any_orders(subject, rules.draft(view), proposals, 3, random).orders for key, view in views.items()
    }
    offers = offers_in(proposed)
    drafts = {key: rules.draft(view, proposed[key], offers[key]) for key, view in views.items()}
    return {key: add_any_orders(subject, draft, others, chaos.tries, random) for key, draft in drafts.items()}


def look_at_everything(rules, draft):
    assert all(page(draft).title for page in rules.pages(draft.view).values())
    assert all(draw(draft.view).shapes for draw in list(rules.maps(draft.view).values())[:2])
    assert all(paint(draft.view).atlas.places for paint in list(rules.paintings(draft.view).values())[:2])
    assert all(rules.warnings(draft))
    if draft.view.turn != SETUP_TURN:
        rules.play(draft.with_orders([]), Random(0))


def resolve_both_ways(rules, state, inputs, secrets):
    before = state.digest()
    reordered = copy_of(state)
    reordered.factions = dict(reversed(reordered.factions.items()))
    outcome = resolve(rules, state, inputs, Dice(secrets))
    assert state.digest() == before
    assert resolve(rules, reordered, inputs, Dice(secrets)).state.digest() == outcome.state.digest()
    assert copy_of(outcome.state) == outcome.state
    return outcome


@pytest.mark.parametrize(
    ("subject", "seed"),
    [pytest.param(one, seed, id=f"{one.name}-{seed}") for one in all_subjects() for seed in one.chaos.seeds],
)
def test_random_orders_leave_the_game_whole(subject, seed):
    rules = subject.rules
    chaos = subject.chaos
    random = Random(seed)
    state = chaos.start(seed) if chaos.start else started(rules, 3, seed, rules.read_scenario(subject.scenario))
    given = 0
    happened = set()
    while state.turn <= chaos.turns and not state.ending:
        secrets = Secrets.from_seed(f"{seed}/{state.turn}")
        newcomer_due = rules.late_joining and state.turn % TURNS_BETWEEN_NEWCOMERS == 0
        if newcomer_due and (candidates := rules.late_joining.candidates(state)):
            state = take_over(rules, state, random.choice(candidates), Dice(secrets)).state
        drafts = any_drafts(subject, state, random)
        if state.turn % chaos.turns_between_looks == 0:
            for draft in drafts.values():
                look_at_everything(rules, draft)
        outcome = resolve_both_ways(rules, state, Inputs({key: one.orders for key, one in drafts.items()}), secrets)
        state = outcome.state
        if chaos.check:
            chaos.check(state, outcome.record)
        given += sum(len(draft.orders) for draft in drafts.values())
        happened.update(event.kind for event in outcome.record.events)
    assert given >= chaos.turns
    assert happened >= set(chaos.must_happen)
