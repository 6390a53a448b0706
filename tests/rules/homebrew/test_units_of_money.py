"""Money is read back in whatever unit the rule file writes it."""

import pytest

from rules.core.balance.simulation import started
from rules.core.orders.forms import write_order
from rules.core.reading.post import read_post
from rules.homebrew import RULES
from tests.rules.table import Table

GAME = """
version = 1
ruleset = "homebrew"
title = "A test"
factions = ["Avon", "Brill"]
stats.budget = { type = "money", start = 200, transferable = true, unit = "UNIT" }
stats.oil = { start = 10, transferable = true }
purchases.oil = { price = 25, add = { oil = 1 } }
actions.bribe = { blanks.sum.unit = "budget", price = "sum", add = { oil = 1 } }
"""


@pytest.fixture(params=["${}", "${}m", "${} bn", "${}k", "${} million", "£{}m", "€{}", "{}M", "{} EP"])
def table(request):
    return Table(RULES, started(RULES, 2, 1, RULES.read_scenario(GAME.replace("UNIT", request.param))))


def posted(table, text):
    draft = table.draft("avon")
    pieces = read_post(text, RULES.order_kinds(table.state.house), lambda: draft, lambda order, _: draft.add(order))
    assert not any(piece.note for piece in pieces)
    return draft


@pytest.mark.parametrize(
    "order",
    ["send {} to Brill", "give Brill {}", "offer Brill {} for 2 oil", "buy 2 oil from Brill for {}", "bribe {}",
     "buy 2 oil ({})", "{}: buy 2 oil", "spend {} on oil", "loan Brill {} for 3 oil in 2 turns"],
)  # fmt: skip
def test_an_amount_can_be_typed_as_it_is_shown(table, order):
    money = table.state.house.currency()
    draft = posted(table, order.format(money.show(50)))
    assert draft.left[money] == 150
    assert posted(table, write_order(draft.orders[0], draft)).orders == draft.orders


def test_a_count_is_still_multiplied(table):
    table["avon"].funds["budget"] += 50_000
    assert table.cost("avon", "buy 2k oil") == 50_000


@pytest.mark.parametrize("words", ["cost 3, turns 2", "a wall, whatever the cost 3"])
def test_a_cost_among_a_players_own_words_is_left_as_it_is(game, words):
    table = game("catalogue = {}\nactions.vow = { written = true, add.gold = 1 }")
    for order in (f'design "Tiger": price 1, {words}', f"vow: {words}"):
        draft = posted(table, order)
        assert write_order(draft.orders[0], draft) == order
