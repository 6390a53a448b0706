import re

import pytest

from rules.shiva.terms import Region

RAIDS = ["attack Ghana with 6 divisions and 1 squadron", "attack Benin with 2 divisions and 1 squadron"]
REPULSED = {"battle/*": 100}


@pytest.fixture
def table(table):
    """Avon has two colonies with no militia and no fleet, and Brill can reach them."""
    table.house_rule(militia_per_colonists=0)
    table.arrange("avon", voyages=[Region.WAF], colonies=["Ghana", "Benin"], squadrons=0)
    table.arrange("brill", voyages=[Region.WAF])
    return table


def defenders(table):
    """The divisions that met each attack, in the order of the battles."""
    found = (re.search(r"divisions? against (\d+)", event.text) for event in table.events("battle"))
    return [int(match[1]) if match else 0 for match in found]


@pytest.mark.pins("contingency-orders")
@pytest.mark.parametrize(
    ("shared", "order", "attacks", "met"),
    [
        pytest.param(True, "hire 16 divisions", RAIDS, [12, 4], id="in proportion to the attackers"),
        pytest.param(False, "hire 16 divisions", RAIDS, [16, 0], id="one place, by the older house rule"),
        pytest.param(True, "hire 80 divisions as needed", RAIDS, [12, 4], id="two for each attacker"),
        pytest.param(True, "hire 8 divisions as needed", RAIDS, [6, 2], id="and no more than was ordered"),
        pytest.param(
            True, "hire 16 divisions", [RAIDS[0], "attack Avonford with 2 divisions"], [12, 14], id="home is a front"
        ),
        pytest.param(
            True, "hire 80 divisions as needed", ["attack Avonford with 5 divisions"], [10], id="the army is enough"
        ),
    ],
)
def test_where_the_hired_troops_muster(table, shared, order, attacks, met):
    table.house_rule(contingency_shared=shared)
    table.play({"avon": f"if attacked {order}", "brill": attacks}, dice=REPULSED)
    assert defenders(table) == met
    assert table["avon"].garrisons == {}


@pytest.mark.pins("contingency-orders", "overseas-upkeep")
@pytest.mark.parametrize(("ep", "raised", "hire", "passage"), [(12, 16, 2, 2), (3, 10, 2, 1), (2, 8, 1, 1)])
def test_troops_hired_overseas_pay_the_overseas_cost(table, ep, raised, hire, passage):
    table.arrange("avon", ep=ep)
    table.play({"avon": "if attacked hire 16 divisions", "brill": RAIDS[0]}, dice=REPULSED)
    assert defenders(table) == [raised]
    assert (table.booked("avon", "Contingency"), table.booked("avon", "Overseas")) == (-hire, -passage)


def test_spending_is_not_cancelled_for_troops_that_it_cannot_pay_for(table):
    table.arrange("avon", ep=1)
    table.play({"avon": ["1 EP on Education", "if attacked hire 8 divisions from Education"], "brill": RAIDS[0]})
    assert (defenders(table), table.booked("avon", "Education")) == ([0], -1)


def test_a_contingency_draws_on_what_was_set_aside_for_the_bank(table):
    table.play({"avon": ["bank 12 EP", "if attacked hire 8 divisions"], "brill": RAIDS[0]}, dice=REPULSED)
    assert defenders(table) == [8]


@pytest.mark.pins("contingency-orders")
@pytest.mark.parametrize(
    ("when", "avon", "brill", "raised"),
    [
        ("if war breaks out", [], ["declare war on Avon"], 10),
        ("if war breaks out", [], ["raid Avonford with 1 squadron"], 10),
        ("if war breaks out", ["declare war on Brill"], ["declare war on Avon"], 10),
        ("if war breaks out", ["declare war on Brill"], [], 0),
        ("if attacked", [], ["declare war on Avon"], 0),
    ],
)
def test_a_war_that_breaks_out_fires_it_once(table, when, avon, brill, raised):
    table.play({"avon": [f"{when}, recruit 10 standing divisions", *avon], "brill": brill})
    table.play()
    assert table["avon"].divisions == 10 + raised


def test_contingencies_fire_in_the_order_in_which_their_nations_were_first_attacked(table):
    table.arrange("cathay", voyages=[Region.IP, Region.IOS, Region.WAF], colonies=["Guinea"], squadrons=0)
    ready = "if attacked hire 8 divisions"
    table.play({"brill": ["declare war on Avon", "declare war on Cathay"], "avon": ready, "cathay": ready})
    attacks = ["raid Avonford with 1 squadron", "attack Guinea with 2 divisions and 1 squadron", RAIDS[1]]
    table.play({"brill": attacks})
    assert [event.audience.factions for event in table.events("contingency-fired")] == [("avon",), ("cathay",)]
