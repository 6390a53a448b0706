"""The computer on a map."""

from random import Random

import pytest

from rules.core.balance.simulation import simulate, started
from rules.core.orders.forms import write_order
from rules.homebrew import REALMS, RULES
from tests.rules.homebrew.small_map import IDS, MapTable

RULE_FILE = "units.army.computer = 0\nunits.fleet = { sea = true, carries = 2, computer = 0 }"


def orders_of(table, faction):
    draft = table.draft(faction)
    RULES.play(draft, Random(1))
    return [write_order(order, draft) for order in draft.orders]


@pytest.fixture
def table():
    """Avon holds all the free land but the Isle, and is at war with everyone."""
    table = MapTable(RULE_FILE)
    for place in ("Ford", "Glen"):
        table.state.board().give(IDS[place], "avon")
    return table


@pytest.mark.parametrize(("defenders", "attacks"), [(2, True), (4, True), (5, False), (9, False)])
def test_it_attacks_only_at_good_odds(table, defenders, attacks):
    table.station("avon", "Ford", army=6).station("brill", "Moor", army=defenders)
    assert orders_of(table, "avon") == (["move 6 armies from Ford to Moor"] if attacks else [])


def test_it_reinforces_a_threatened_border(table):
    table.station("avon", "Avonby", army=3).station("brill", "Moor", army=9)
    assert orders_of(table, "avon") == ["move 3 armies from Avonby to Ford"]


def test_it_ferries_one_unit_to_an_empty_island(table):
    table.station("avon", "Avonby", army=1).station("avon", "Sound", fleet=1)
    assert orders_of(table, "avon") == ["move 1 army from Avonby to Isle"]


def test_in_realms_it_fills_the_land_then_fights_and_pays_its_way():
    history = list(simulate(REALMS, started(REALMS, 4, 1), 12, 1))
    kinds = [event.kind for played in history for event in played.outcome.record.events]
    board = history[5].outcome.state.board()
    assert sum(board.places[place].owner is None for place in board.geography.land) < len(board.geography.land) / 6
    assert kinds.count("battle") > 2 >= kinds.count("deserted")
    assert [played.outcome.record.refused for played in history] == [{}] * 12
