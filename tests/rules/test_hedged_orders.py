"""Whatever the order, in whatever game, words that hold it back or add to it are never passed over."""

from functools import cache
from itertools import product
from random import Random

import pytest

from rules.core.balance.simulation import simulate
from rules.core.history.resolve import offers_in
from rules.core.orders.forms import write_order
from rules.core.reading.post import read_post
from rules.core.reading.statements import has_text
from tests.rules.computer_games import history_of
from tests.rules.subjects import all_subjects
from tests.rules.test_any_orders import any_order

BEFORE = [
    "If Zed attacks, {}",
    "If the harvest is good:\n- {}",
    "**Unless we hear otherwise**\n{}",
    "Should it come to that; {}",
    "Do not {}",
    "Never {}",
    "Do NOT:\n1. {}",
    "Cancelled:\n{}",
    "Next turn: {}",
    "## Next year\n\n### Economy\n- {}",
    "Turn 99:\n- {}",
    "In two turns, {}",
    "Plan B: {}",
    "~~{}~~",
    "[s]{}[/s]",
    "> {}",
    "[quote=Zed]{}[/quote]",
    "Should we {}?",
    "{}\nbut only if it rains",
    "{}\nActually, scratch that",
]
# After free text these are part of the text, which the moderator reads.
AFTER = ["{} if it rains", "{} (unless it rains)", "{} next turn", "{} - next year", "{}, but not yet", "{}?"]
ADDITIONS = ["zebra", "reluctantly", "half", "except", "17", "x17"]
TRIES = 12


def _read(text, kinds, draft):
    """What the reader would book. Whether the rules then allow it is left out, so that they hide no misreading."""
    return [piece for piece in read_post(text, kinds, lambda: draft, lambda order, standing: None) if piece.order]


def _drafts(subject):
    rules = subject.rules
    history = simulate(rules, subject.chaos.start(0), 6, 3) if subject.chaos.start else history_of(subject)[:6]
    for played in history:
        offers = offers_in(played.inputs.orders)
        for faction in played.before.seats:
            yield rules.draft(rules.view(played.before, faction), offers=offers[faction])
    if subject.rare_draft:
        yield subject.rare_draft()


@cache
def _orders(subject):
    """An order of every kind, with its text and the draft that it reads in."""
    rules = subject.rules
    random = Random(3)
    found = {}
    for draft in _drafts(subject):
        kinds = rules.order_kinds(draft.view.house)
        for kind, _ in product(kinds, range(TRIES)):
            if kind not in found and (order := any_order(subject, kind, draft, random)):
                text = write_order(order, draft)
                if [piece.order for piece in _read(text, kinds, draft)] == [order]:
                    found[kind] = order, text, draft
        if len(found) == len(kinds):
            break
    assert [kind.kind for kind in kinds if kind not in found] == []
    return kinds, list(found.values())


@pytest.fixture(params=all_subjects(), ids=lambda subject: subject.name)
def subject(request):
    return request.param


def test_a_condition_a_negation_a_later_turn_or_a_strike_through_never_books_the_order(subject):
    kinds, orders = _orders(subject)
    random = Random(1)
    booked = [
        wrapper.format(text)
        for order, text, draft in orders
        for wrapper in random.sample(BEFORE if has_text(order) else BEFORE + AFTER, 5)
        if _read(wrapper.format(text), kinds, draft)
    ]
    assert not booked, booked


def test_an_added_word_or_number_never_books_the_same_order_silently(subject):
    kinds, orders = _orders(subject)
    random = Random(1)
    unnoticed = []
    for order, text, draft in orders:
        words = text.split()
        addition = random.choice(ADDITIONS)
        for at in {0, 1, len(words)}:
            longer = " ".join([*words[:at], addition, *words[at:]])
            if [(piece.order, piece.note) for piece in _read(longer, kinds, draft)] == [(order, "")]:
                unnoticed.append(longer)
    assert not unnoticed, unnoticed
