from decimal import Decimal

import pytest

from rules.core.turns.rulings import Answer
from rules.homebrew.house.cells import read_amount
from rules.homebrew.house.stats import Stat

SCIENCE = """
stats.science = { start = 1, max = 5 }
purchases.research = { price = "2 * science", add = { science = 1 } }
"""
ROADS = """
stats.roads = { rungs = ["Dirt", "Gravel", "Paved"] }
purchases.roads = { price = "3 * roads", instalments = true, add = { roads = 1 } }
"""
PROJECTS = 'stats.income = {}\nprojects = { price = 15, bonus = "+2 income", at_once = 1 }'


@pytest.mark.parametrize(
    ("lines", "cost", "science"),
    [
        (["buy research"], 2, 2),
        (["buy 3 research"], 2 + 4 + 6, 4),
        (["buy research", "buy research"], 2 + 4, 3),
        (["spend 6 gold on research"], 6, 3),
    ],
)
def test_each_level_is_priced_after_the_one_before(game, lines, cost, science):
    table = game(SCIENCE)
    assert table.cost("avon", *lines) == cost
    table.play({"avon": lines})
    assert (table.booked("avon"), table["avon"].numbers["science"]) == (-cost, science)


@pytest.mark.parametrize(
    ("rules", "lines", "message"),
    [
        (SCIENCE, ["buy 5 research"], "Science can go no higher."),
        (SCIENCE, ["buy 2 research for 5"], "Research ×2 costs 6 Gold, not 5."),
        (SCIENCE, ["buy 1001 research"], "at most 1,000"),
        ("purchases.fort = { price = 11 }", ["buy fort", "buy fort"], "That costs 11 Gold, and you have 9 Gold left."),
        ("purchases.fort = { per_turn = 2 }", ["buy 2 forts", "buy fort"], "2 a turn, and you have ordered 2."),
        ("purchases.fort = { most = 1 }", ["buy fort", "buy fort"], "only 1 time in a game"),
        ('purchases.fort = { requires = "turn > 1" }', ["buy fort"], "Fort needs `turn > 1`."),
        ('purchases.fort = { requires = "turn > 1", needs = "a year" }', ["buy fort"], "Fort needs a year."),
        ('purchases.fort = { price = "1 / (turn - 1)" }', ["buy fort"], "a formula divides by zero"),
        (
            'groups.civil = 1\npurchases.fort = { group = "civil" }\npurchases.mill = { group = "civil" }',
            ["buy fort", "buy mill"],
            "The limit for the civil group is 1 a turn",
        ),
        (PROJECTS, ['project "Dam": water', 'project "Mint": coins'], "only 1 project under way"),
        ("", ["send 21 to Brill"], "you have 20 Gold left"),
        ("", ["send gold to Brill"], "Say how much"),
        ("stats.guns = { start = 3, transferable = true }", ["send 2 guns to Brill"] * 2, "only 1 of Guns"),
    ],
)
def test_an_order_is_refused_on_entry(game, rules, lines, message):
    assert message in game(rules).refusal("avon", *lines)


def test_a_prerequisite_may_be_bought_earlier_in_the_same_turn(game):
    table = game('purchases.dock = { price = 1 }\npurchases.ship = { price = 2, requires = "bought.dock" }')
    table.play({"avon": ["buy dock", "buy 2 ships"]})
    assert table.told("avon") == "You bought Dock and Ship ×2 for 5 Gold."


def test_a_price_may_be_in_two_kinds_of_money(game):
    table = game('stats.iron = { type = "money", start = 5 }\npurchases.ship = { price = { gold = 4, iron = 2 } }')
    table.play({"avon": "buy 2 ships"})
    assert table["avon"].funds == {"gold": 12, "iron": 1}


def test_instalments_add_up_and_nobody_overpays(game):
    table = game(ROADS)
    table.play({"avon": "fund roads with 1"})
    assert (table["avon"].ladders, table["avon"].paid) == ({"roads": "Dirt"}, {"roads": 1})
    assert table.quote("avon", "fund roads with 9").warning
    table.play({"avon": ["fund roads with 9", "fund roads"]})
    assert (table["avon"].ladders, table["avon"].paid, table.booked("avon")) == ({"roads": "Paved"}, {}, -2 - 6)
    assert table.refusal("avon", "fund roads") == "Roads can go no higher."


def test_a_refused_reason_costs_nothing_and_the_next_order_is_priced_afresh(game):
    table = game(SCIENCE.replace("price", "approval = true, price"))
    orders = {"avon": ["buy research: we pray", "buy research: we build a laboratory"]}
    first = table.play(orders).rulings[0]
    table = game(SCIENCE.replace("price", "approval = true, price"))
    table.play(orders, answers={first.key: "no"})
    assert (first.quote, first.routine) == ("we pray", False)
    assert (table.booked("avon"), table["avon"].numbers["science"]) == (-2, 2)
    assert "did not approve" in table.told("avon")


def test_a_project_is_priced_by_the_moderator_and_finishes_into_its_bonus_once(game):
    table = game(PROJECTS)
    answers = {"project-price/*": "8", "project-bonus/*": Answer(value="+3 income, -1 gold")}
    table.play({"avon": 'project "Great Canal" with 6: for barges'}, answers=answers)
    assert "Work began on Great Canal (6/8). It will give +3 Income, -1 Gold." in table.told("avon")
    table.play({"avon": "5 gold: great canal"})
    table.play()
    assert (table["avon"].numbers["income"], table["avon"].funds["gold"]) == (3, 20 - 8 - 1)


@pytest.mark.parametrize(
    ("bonus", "why"), [("+3 incme", "Did you mean Income?"), ("+99999999999999 income", "largest")]
)
def test_a_bonus_that_cannot_be_read_is_asked_again(game, bonus, why):
    table = game(PROJECTS)
    record = table.play({"avon": 'project "Dam": water'}, answers={"project-bonus/avon/dam": bonus})
    assert why in record.rulings[-1].context
    assert table["avon"].projects["dam"].bonus == {"income": 2}


@pytest.mark.parametrize("price", ["0", "0.000000000001"])
def test_a_project_priced_at_nothing_is_refused(game, price):
    table = game(PROJECTS)
    table.play({"avon": 'project "Dam" with 5: water'}, answers={"project-price/*": price})
    assert (table["avon"].projects, table.booked("avon")) == ({}, 0)


def test_money_numbers_and_items_can_be_sent(game):
    table = game(
        "stats.guns = { start = 3, transferable = true }\n"
        'stats.fleet = { type = "list", start = "2 Sloops, Ark", transferable = true }'
    )
    table.play({"avon": ["send 1,5 to Brill: for the grain", "give Brill 2 guns", "cede the Ark to Cray"]})
    assert (table["brill"].funds["gold"], table["brill"].numbers["guns"]) == (Decimal("21.5"), 5)
    assert (table["avon"].lists["fleet"], table["cray"].lists["fleet"]) == ({"Sloops": 2}, {"Sloops": 2, "Ark": 2})
    assert "grain" in table.told("brill")
    assert "grain" not in table.told("cray")


@pytest.mark.parametrize("kind", ["money", "number"])
@pytest.mark.parametrize(
    ("unit", "one"),
    [
        ("Claims", "Claim"),
        ("supplies", "supply"),
        ("Taxes", "Tax"),
        ("Prizes", "Prize"),
        ("action points", "action point"),
        *((unit, unit) for unit in ("Gold", "Biomass", "Status", "Gas", "Logistics", "Heroes", "Loaves", "Species")),
    ],
)
def test_one_of_a_unit_is_singular_and_reads_back(kind, unit, one):
    stat = Stat(name="Stock", type=kind, unit=unit)
    shown = [stat.show(Decimal(amount)) for amount in (1, 2)]
    assert shown == [f"1 {one}", f"2 {unit}"]
    assert [read_amount(stat, text) for text in shown] == [1, 2]
