"""Nouvelle Ère as a rule file, a mechanic at a time. `tests/cogs/test_nouvelle_ere.py` has those of its commands."""

from decimal import Decimal

import pytest

from rules.core.contract.nation_changes import Founding
from rules.homebrew import RULES
from tests.rules.homebrew.small_map import IDS, MapTable
from tests.rules.homebrew.test_nations import change

MAP = "https://example.com/front.png"
ATTACK = f"attack Brill in Moor with 4000 soldiers {MAP}: across the ford at dawn"
NO_REVOLT = {"chance/*": 10_000}


@pytest.fixture
def table():
    return MapTable(example="nouvelle-ere")


def stock(table, faction="avon"):
    return table[faction].lists["items"]


def budget(table):
    lines = (line for line in table.record.ledger if (line.faction, line.currency.id) == ("avon", "treasury"))
    return sum(line.amount for line in lines if line.reason == "Budget")


def conquer(table):
    table.play({"avon": ATTACK}, answers={"judge/*": "conquered"}, dice=NO_REVOLT)


def play_to_the_budget(table, **options):
    table.wait(14 - table.state.turn, **options)


def test_a_turn_is_a_month(table):
    assert RULES.calendar(table.state.house, 14) == "Month 2 of year 2"


def test_the_yearly_budget_is_half_of_gdp(table):
    play_to_the_budget(table)
    assert budget(table) == 500


def test_four_diplomatic_annexations_a_year(table):
    assert table["avon"].funds["diplomacy"] == 4
    table.play({"avon": ["annex Ford", "annex Glen"]})
    assert (table.at("Glen").owner, table["avon"].funds["diplomacy"]) == ("avon", 2)
    play_to_the_budget(table)
    assert table["avon"].funds["diplomacy"] == 4


def test_political_points_annex_too(table):
    table.play({"avon": "decree Ford"})
    assert (table.at("Ford").owner, table["avon"].funds["politics"]) == ("avon", 1)


def test_an_annexation_raises_next_years_gdp(table):
    table.play({"avon": "annex Ford"})
    table.wait(11)
    assert table["avon"].numbers["gdp"] == 1000
    table.play()
    assert (table["avon"].numbers["gdp"], table["brill"].numbers["gdp"]) == (1150, 1000)


def test_a_region_that_is_lost_within_the_year_raises_only_its_conquerors_gdp(table):
    table.play({"brill": "annex Ford"})
    table.play({"avon": ATTACK.replace("Moor", "Ford")}, answers={"judge/*": "conquered"}, dice=NO_REVOLT)
    play_to_the_budget(table, dice=NO_REVOLT)
    assert (table["avon"].numbers["gdp"], table["brill"].numbers["gdp"]) == (1150, 1000)


def test_monthly_pay_and_unrest_without_it(table):
    table["brill"].funds["treasury"] = Decimal(4)
    table.play()
    assert [(table.booked(one), table[one].numbers["unrest"]) for one in ("avon", "brill")] == [(-5, 0), (0, 2)]


def test_sending_money_and_arms(table):
    table.play({"avon": ["send 50 M to Brill", "send 1000 rifles to Brill"]})
    assert table.booked("brill") == 50 - 5
    assert stock(table, "brill")["Rifle"] > 3400 > 1600 > stock(table)["Rifle"]


@pytest.mark.parametrize(
    ("months", "order"),
    [(5, "annex Glen"), (12, f"attack Brill in Moor with 100 soldiers {MAP}: at dawn")],
    ids=["annex", "fight"],
)
def test_newcomers_wait_before_they_annex_or_fight(table, months, order):
    change(table, Founding(name="Dale", places="Ford", size=1))
    table.wait(months - 1)
    assert "needs" in table.refusal("dale", order)
    table.play()
    assert table.quote("dale", order)


def test_buildings_by_type_and_level(table):
    assert "Farm 1" in table.refusal("avon", "build Farm 2")
    assert table.cost("avon", "build Farm 1", "build Farm 2") == 20 + 50


def test_a_building_stands_in_a_region(table):
    table.play({"avon": "build Farm 1 in Weald"})
    assert table["avon"].standing_in(IDS["Weald"]) == 1


def test_selling_returns_half(table):
    table.play({"avon": "build Farm 1"})
    table.play({"avon": "sell Farm 1"})
    assert table.booked("avon") == 10 - 5


def test_production_takes_months(table):
    table.play({"avon": "build Factory 1"})
    assert "Factory 1" not in stock(table)
    table.play()
    assert stock(table)["Factory 1"] == 1


def test_equipment_wears_out(table):
    table.play()
    assert stock(table)["Rifle"] == 2475


def test_soldiers_are_recruited_by_the_thousand(table):
    table.play({"avon": "recruit 20 thousand soldiers"})
    assert (table.booked("avon", "Spending"), table["avon"].numbers["soldiers"]) == (-40, 25_000)


def test_troops_gain_experience_slowly_in_camp_and_quickly_at_the_front(table):
    table.play({"avon": ATTACK, "cray": "drill"}, answers={"judge/*": "repulsed"})
    table.wait(5)
    assert [table[one].ladders["experience"] for one in ("avon", "cray")] == ["Trained", "Raw"]
    table.play()
    assert table["cray"].ladders["experience"] == "Trained"


@pytest.mark.parametrize(("gdp", "monthly"), [(1000, "10.2"), (900, "10.5")], ids=["first", "fourth"])
def test_loans_of_a_chosen_sum_and_term_at_a_rate_that_depends_on_rank(table, gdp, monthly):
    change(table, Founding(name="Dale", places="Ford", size=1))
    table["avon"].numbers["gdp"] = Decimal(gdp)
    table.play({"avon": "borrow 120 for 1 year"})
    assert table.booked("avon", "Actions") == 120
    repaid = []
    for _ in range(13):
        table.play()
        repaid.append(-table.booked("avon", "Repayment"))
    assert (repaid, table["avon"].numbers["debt"]) == ([Decimal(monthly)] * 12 + [0], 0)


def test_small_countries_can_be_annexed_whole(table):
    assert "one region" in table.refusal("avon", "absorb Brill")
    table.play({"avon": "absorb Cray"}, answers={"judge/*": "annexed"})
    assert (table.at("Crayby").owner, table["cray"].active) == ("avon", False)


def test_a_war_plan_has_a_picture_and_numbers_and_staff_judge_it(table):
    assert "picture" in table.refusal("avon", ATTACK.replace(MAP, ""))
    conquer(table)
    [ruling] = table.record.rulings
    assert (MAP in ruling.context, "4,000" in ruling.question, ruling.routine) == (True, True, False)
    assert (table.at("Moor").owner, table["avon"].numbers["soldiers"]) == ("avon", 4600)


def test_conquered_land_yields_less(table):
    conquer(table)
    play_to_the_budget(table, dice=NO_REVOLT)
    assert budget(table) == 1150 / 2 - 75


def test_conquered_land_may_revolt(table):
    conquer(table)
    table.play(dice={"chance/*": 1})
    assert table.state.name_of(table.at("Moor").owner) == "Free Moor"


def test_players_design_equipment_with_five_to_seven_patents_a_year(table):
    table.play({"avon": 'design "Carbine" from Rifle: firepower 2'}, answers={"design/*": "approve"})
    assert (list(table.state.designs), table["avon"].funds["patents"]) == (["carbine"], 4)
    patents = []
    for _ in range(3):
        table.wait(12)
        patents.append(table["avon"].funds["patents"])
    assert patents == [6, 7, 7]


def test_licences_between_countries(table):
    stock(table, "brill")["Factory 1"] = 1
    table.play({"avon": 'design "Carbine" from Rifle: firepower 2'}, answers={"design/*": "approve"})
    assert table.refusal("brill", "buy 1000 Carbine")
    table.play({"avon": "license Carbine to Brill"})
    assert table.cost("brill", "buy 1000 Carbine") == 2


def test_at_most_two_puppets_which_can_have_none(table):
    change(table, Founding(name="Dale", places="Ford", size=1))
    demands = ["demand puppet from Brill", "demand puppet from Cray"]
    table.play({"avon": demands, "brill": "accept Avon", "cray": "accept Avon"})
    assert len(table.state.ties_of("avon")) == 2
    assert table.refusal("avon", "demand puppet from Dale")
    assert table.refusal("brill", "demand puppet from Dale")
