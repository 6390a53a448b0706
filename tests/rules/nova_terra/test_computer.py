from collections import Counter
from functools import cache
from random import Random

import pytest

from rules.core.balance.simulation import simulate, started
from rules.nova_terra import RULES
from rules.nova_terra.computer.diplomacy import intrigue
from rules.nova_terra.mechanics.frontier import Terraform
from rules.nova_terra.mechanics.missions import Sabotage
from rules.nova_terra.terms import Stat
from tests.rules.nova_terra.table import give_industry

SCENARIO = """
version = 1
ruleset = "nova-terra"
title = "A hawk and a dove"
house = { npcs_per_seat = 2, starting_ships = { patrol-cruiser = 4, transport = 6 } }
nations = [
    { name = "Hawk", culture = { Chauvinism = 90, Militarism = 99, Determination = 80 } },
    { name = "Dove", culture = { Chauvinism = 10, Militarism = 5, Determination = 20 } },
]
"""


@cache
def history():
    return list(simulate(RULES, started(RULES, 2, 1, RULES.read_scenario(SCENARIO)), 20, 1))


def orders_of(faction):
    return Counter(order.kind for played in history() for order in played.inputs.orders[faction])


def test_a_martial_culture_makes_war_and_peace_and_a_gentle_one_neither():
    events = Counter(event.kind for played in history() for event in played.outcome.record.events)
    assert {"war", "invade", "ferry", "peace"} <= set(orders_of("hawk"))
    assert {"naval-battle", "city-taken", "peace-signed"} <= set(events)
    assert not {"war", "invade"} & set(orders_of("dove"))
    assert events["war"] == orders_of("hawk")["war"]


def test_both_build_fleets_with_many_kinds_of_order_and_few_refused():
    orders = orders_of("hawk") + orders_of("dove")
    refused = sum(sum(one.outcome.record.refused.values()) for one in history())
    assert len(orders) >= 15
    assert refused < orders.total() / 10
    first = history()[0].before
    last = history()[-1].outcome.state
    for faction in last.seats:
        assert len(last.factions[faction].ships) > len(first.factions[faction].ships)
        assert 3000 < last.factions[faction].output < 8000


def test_no_treasury_is_ever_overdrawn():
    nations = [nation for played in history() for nation in played.outcome.state.factions.values()]
    assert min(amount for nation in nations for amount in nation.funds.values()) >= 0


@pytest.mark.parametrize("seats", [2, 60])
def test_every_map_keeps_its_markers_on_the_sheet(seats):
    state = started(RULES, seats, 1)
    view = RULES.view(state, "aurelia")
    for name in ("world", "neighbours", "home", "Corvane"):
        chart = RULES.maps(view)[name](view)
        points = [shape.at for shape in chart.shapes if hasattr(shape, "symbol")]
        assert len(set(points)) == len(points) >= 5
        assert all(0 < x < chart.size[0] and 0 < y < chart.size[1] for x, y in points)


def test_it_puts_all_its_dirt_farms_to_work(table):
    for city in ("avon-east", "avon-west"):
        give_industry(table, "Dirt Farm", city)
    draft = table.draft("avon")
    RULES.play(draft, Random(0))
    assert [order.km2 for order in draft.earlier(Terraform)] == [2]


@pytest.mark.parametrize(("turn", "rivals_score", "missions"), [(20, 4100, 2), (20, 3900, 0), (5, 4100, 0)])
def test_in_the_last_years_it_sabotages_a_rival_who_is_ahead(table, turn, rivals_score, missions):
    table.state.house = table.state.house.model_copy(update={"final_year": 10})
    table.state.turn = turn
    for key in table.state.seats:
        nation = table[key]
        nation.entry = nation.entry.model_copy(update={"score": 4000 if key == "avon" else rivals_score})
    table["avon"].culture[Stat.MILITARISM] = 0
    draft = table.draft("avon")
    intrigue(draft, Random(0))
    assert len(draft.earlier(Sabotage)) == missions
