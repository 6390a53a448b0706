from random import Random

import pytest

from rules.core.orders import Offer
from rules.core.orders.forms import write_order
from rules.core.orders.responses import Accept
from rules.shiva import RULES
from rules.shiva.mechanics.map_sales import BuyMap
from rules.shiva.terms import Region


@pytest.mark.parametrize(("taken", "price", "sold"), [(0, 2, False), (0, 6, False), (0, 7, True), (3, 4, True)])
def test_the_computer_prices_a_map_by_the_land_that_it_opens(table, taken, price, sold):
    table.arrange("avon", voyages=[Region.WAF])
    table.arrange("cathay", colonies=["Ghana", "Benin", "Guinea"][:taken])
    draft = table.draft("avon", offers=[Offer("brill", BuyMap(to="avon", region=Region.WAF, price=price))])
    RULES.play(draft, Random(0))
    assert bool(draft.earlier(Accept)) is sold


def test_the_computer_is_ready_for_an_attack_on_the_first_turn(table):
    draft = table.draft("avon")
    RULES.play(draft, Random(0))
    table.arrange("brill", divisions=20)
    lines = [write_order(order, table.draft("avon")) for order in draft.orders]
    table.play({"avon": lines, "brill": "attack Avonford with 20 divisions"})
    assert "20 divisions against 40" in table.told("brill")
