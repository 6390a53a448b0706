"""The forum game of tech levels as a rule file, a mechanic at a time."""

from decimal import Decimal

import pytest

from rules.homebrew.pages.maps import overview
from tests.rules.homebrew.small_map import IDS, MapTable

TECH = ["Bronze", "Wheel", "Sail", "Writing", "Masonry", "Steel", "Compass"]


def at_tech(avon=1, brill=1):
    table = MapTable(example="tech-levels")
    for faction, level in (("avon", avon), ("brill", brill)):
        table[faction].ladders["tech"] = TECH[level - 1]
        table[faction].funds["points"] = Decimal(50)
    return table


@pytest.mark.parametrize(
    ("ladder", "price", "reached"),
    [
        pytest.param("economy", 4, "Markets", id="the economy ladder and its price"),
        pytest.param("tech", 4, "Wheel", id="the tech ladder and its price"),
        pytest.param("education", 3, "Scribes", id="the education ladder and its price"),
    ],
)
def test_a_ladder_is_climbed_at_a_price(ladder, price, reached):
    table = at_tech()
    table.play({"avon": f"buy {ladder}"})
    assert (table.booked("avon", "Spending"), table["avon"].ladders[ladder]) == (-price, reached)


def test_the_economy_sets_the_income():
    table = at_tech()
    table["avon"].ladders["economy"] = "Banks"
    table.play()
    assert (table.booked("avon"), table.booked("brill")) == (8, 3)


def test_each_level_costs_more_and_education_makes_it_cheaper():
    table = at_tech(avon=5, brill=5)
    table["avon"].ladders["education"] = "Schools"
    assert (table.cost("avon", "buy tech"), table.cost("brill", "buy tech")) == (10, 12)


@pytest.mark.parametrize(
    ("level", "orders"),
    [
        pytest.param(2, ["raise a chariot"], id="tech 2 unlocks chariots"),
        pytest.param(3, ["raise a galley"], id="tech 3 unlocks ships"),
        pytest.param(4, ["set religion: Sun Cult"], id="at tech 4 a player names a religion"),
        pytest.param(5, ["found city Ur in Weald"], id="tech 5 unlocks cities"),
        pytest.param(7, ["settle Ford", "settle Glen"], id="tech 7 lifts the limit on expansion"),
    ],
)
def test_what_a_level_unlocks(level, orders):
    assert at_tech(level - 1).refusal("avon", *orders)
    table = at_tech(level)
    assert table.play({"avon": orders}).refused == {}


def test_tech_can_be_given_level_by_level_up_to_the_givers_own():
    table = at_tech(avon=3)
    reached = []
    table.play({"avon": "offer Brill tech each turn for 3 turns", "brill": "accept Avon"})
    for _ in range(3):
        reached.append(table["brill"].ladders["tech"])
        table.play()
    assert (reached, table["avon"].ladders["tech"]) == (["Wheel", "Sail", "Sail"], "Sail")


def test_tech_can_be_sold():
    table = at_tech(avon=3)
    table.play({"avon": "offer Brill tech for 10 points", "brill": "accept Avon"})
    assert (table["brill"].ladders["tech"], table.booked("avon"), table.booked("brill")) == ("Wheel", 3 + 10, 3 - 10)


def test_the_first_to_tech_7_gets_a_prize():
    table = at_tech(avon=6, brill=6)
    prizes = []
    for faction in ("avon", "brill"):
        table.play({faction: "buy tech"})
        prizes.append([table.booked(one, "First") for one in ("avon", "brill")])
    assert prizes == [[15, 0], [0, 0]]


def test_new_cities_appear_on_the_map():
    table = at_tech(avon=5)
    table["brill"].ladders["economy"] = "Guilds"
    growth = {f"chance/event-a-town-grows/{IDS['Moor']}/*": 1, "chance/*": 10_000}
    table.play({"avon": "found a city called New Ur in Weald"}, dice=growth)
    looks = overview(table.state, for_moderators=False).looks
    marked = {place: list(look.landmarks) for place, look in looks.items() if look.landmarks}
    assert marked == {IDS["Weald"]: ["New Ur"], IDS["Moor"]: ["Moor Town"]}
