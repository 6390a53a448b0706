import pytest

from rules.shiva import accounts
from rules.shiva.accounts import total
from rules.shiva.state import Garrison, ServiceRecord
from rules.shiva.terms import Region, Stat

ATTACK = "attack Brillford with 10 divisions"


@pytest.mark.pins("recruitment", "hired-troops")
def test_recruit_rates(table):
    table.play({"avon": ["3 EP on divisions", "1 EP: squadrons"], "brill": "3 EP on mercenaries"})
    assert (table["avon"].divisions, table["avon"].squadrons) == (25, 10)
    assert "You hired 24 divisions" in table.told("brill")
    assert table["brill"].army.size == 10


@pytest.mark.pins("recruitment")
def test_a_players_own_sums_are_checked(table):
    assert table.refusal("avon", "1 EP: ten divisions") == "That costs 2 EP, not 1 EP."
    assert table.quote("avon", "3 EP: ten divisions").warning == "That costs 2 EP, not 3 EP."
    assert table.quote("avon", "recruit 7 divisions").warning == "The same price would buy 10."
    assert table.quote("avon", "recruit 15 divisions").warning == "Upkeep rises to 1 EP a turn."


@pytest.mark.pins("population", "recruitment")
def test_population_caps_the_standing_army_only(table):
    assert "room for 5 more" in table.refusal("avon", "recruit 25 divisions", "recruit 10 divisions")
    assert "room for 0 more" in table.refusal("avon", "recruit 30 divisions", ATTACK, "recruit 5 divisions")
    assert table.cost("avon", "recruit 30 divisions", "hire 48 divisions") == 12


@pytest.mark.pins("hired-troops")
def test_before_standing_armies_troops_can_only_be_hired(table):
    table.house_rule(standing_armies_from=3)
    assert "`hire` troops instead" in table.refusal("avon", "recruit 5 divisions")
    assert table.cost("avon", "hire 8 divisions", "build 5 squadrons") == 2


@pytest.mark.pins("recruitment")
def test_disbanding(table):
    assert "5 squadrons free" in table.refusal("avon", "disband 6 squadrons")
    table.play({"avon": "disband 4 divisions and 2 squadrons"})
    assert (table["avon"].divisions, table["avon"].squadrons) == (6, 3)


@pytest.mark.pins("upkeep")
@pytest.mark.parametrize(
    ("divisions", "squadrons", "each"), [(20, 15, 0), (21, 16, 1), (40, 30, 1), (41, 31, 2), (99, 99, 2)]
)
def test_army_tiers_and_fleet_tiers(table, divisions, squadrons, each):
    nation = table.arrange("avon", divisions=divisions, squadrons=squadrons)
    assert accounts.upkeep(nation, table.state.house) == {"Army": each, "Fleet": each, "Overseas": 0}


@pytest.mark.pins("overseas-upkeep")
def test_overseas_added(table):
    abroad = {"ghana": Garrison(region=Region.WAF, standing=20)}
    nation = table.arrange("avon", divisions=25, squadrons=16, garrisons=abroad)
    assert total(accounts.upkeep(nation, table.state.house)) == 5


@pytest.mark.pins("overseas-upkeep")
@pytest.mark.parametrize(
    ("lines", "cost"),
    [
        pytest.param(["station 11 divisions in Benin"], 2, id="rounded up"),
        pytest.param(["station 4 divisions in Benin", "attack Guinea with 6 divisions"], 1, id="on the total"),
        pytest.param(["station 20 divisions in Ghana"], 0, id="a colony's garrison"),
        pytest.param(
            ["station 20 divisions in Ghana", "attack Guinea with 20 divisions from Ghana"], 2, id="that attacks"
        ),
        pytest.param(
            ["recruit 5 divisions in Ghana", "attack Guinea with 5 divisions from Ghana"], 1, id="colonial troops"
        ),
        pytest.param(["hire 16 divisions", "attack Guinea with 16 divisions"], 4, id="hired troops"),
        pytest.param([ATTACK], 0, id="next door"),
    ],
)
def test_the_first_turn_overseas_is_paid_with_the_order(table, lines, cost):
    table.arrange("avon", divisions=20, voyages=[Region.WAF], colonies=["Ghana"], posts=["Benin"])
    assert table.cost("avon", *lines) == cost
    before = table["avon"].treasury
    table.play({"avon": lines})
    assert table["avon"].treasury - total(table["avon"].income) == before - cost


@pytest.mark.pins("overseas-upkeep")
def test_later_turns_overseas_come_out_of_income_until_the_recall(table):
    table.arrange("avon", voyages=[Region.WAF], posts=["Benin"])
    table.play({"avon": "station 5 divisions in Benin"})
    assert table["avon"].income["Upkeep"] == -1
    assert table.cost("avon", "station 5 divisions in Benin") == 0
    table.play({"avon": "recall from Benin"})
    assert (table["avon"].army.standing, table["avon"].garrisons, table.booked("avon", "Upkeep")) == (10, {}, 0)


@pytest.mark.pins("contingency-orders")
@pytest.mark.parametrize(
    ("ep", "bought", "raised"),
    [
        pytest.param(10, (2, 2), 16, id="unspent EP first"),
        pytest.param(9, (1, 2), 16, id="then the first listed"),
    ],
)
def test_a_contingency_draws_on_the_bank_and_then_on_what_is_listed(table, ep, bought, raised):
    table.arrange("brill", ep=ep)
    orders = [
        "improve Agriculture",
        "improve Education",
        "If attacked, hire 16 divisions; take it from Education, Agriculture",
    ]
    table.play({"avon": ATTACK, "brill": orders})
    assert (table["brill"].stats[Stat.EDUCATION], table["brill"].stats[Stat.AGRICULTURE]) == bought
    assert table.booked("brill", "Contingency") == -2
    assert f"10 divisions against {10 + raised}" in table.told("avon")


@pytest.mark.pins("contingency-orders")
def test_a_contingency_stands_costs_nothing_in_peace_and_can_be_cancelled(table):
    table.play({"brill": "if attacked, recruit 10 standing divisions", "avon": "declare war on Brill"})
    assert table.booked("brill", "Contingency") == 0
    table.play({"avon": "attack Brillford with 1 division"}, dice={"battle/*": 100})
    assert (table.booked("brill", "Contingency"), table["brill"].divisions) == (-2, 20)
    table.play({"avon": "attack Brillford with 1 division", "brill": "cancel contingency"})
    assert table.booked("brill", "Contingency") == 0


def test_a_contingency_leaves_unlisted_spending_alone_and_raises_what_it_can(table):
    table.arrange("brill", ep=4)
    table.play({"avon": ATTACK, "brill": ["voyage to West Africa", "if attacked hire 16 divisions"]})
    assert (table.booked("brill", "Voyages"), table.booked("brill", "Contingency")) == (-3, -1)
    assert "raised 8 divisions" in table.told("brill")


def test_a_contingency_keeps_to_the_army_cap(table):
    orders = ["recruit 25 divisions", "if attacked recruit 20 standing divisions"]
    table.play({"avon": "attack Brillford with 1 division", "brill": orders}, dice={"battle/*": 100})
    assert table["brill"].divisions == 40


@pytest.mark.pins("force-quality")
def test_land_and_sea_quality_are_bought_apart(table):
    table.play({"avon": "improve army quality"})
    assert (table["avon"].stats[Stat.ARMY], table["avon"].stats[Stat.NAVY], table.booked("avon", "Army")) == (3, 1, -3)


@pytest.mark.pins("force-quality")
def test_veteran_needs_two_battles_of_that_arm_in_one_war(table):
    table.arrange("avon", {Stat.ARMY: 4, Stat.NAVY: 2})
    for _ in range(2):
        assert "significant war" in table.refusal("avon", "improve army quality")
        table.play({"avon": "attack Brillford with 2 divisions"}, dice={"battle/*": 100})
    assert "significant war" in table.refusal("avon", "improve navy quality")
    table.play({"avon": "improve army quality"})
    assert "Elite cannot be bought" in table.refusal("avon", "improve army quality")


@pytest.mark.pins("force-quality")
@pytest.mark.parametrize(
    ("quality", "confidence", "streak", "face", "after"),
    [
        pytest.param(5, 5, 2, 1, 6, id="a confident veteran's third victory"),
        pytest.param(5, 3, 2, 1, 5, id="not confident enough"),
        pytest.param(4, 5, 2, 1, 4, id="not a veteran"),
        pytest.param(5, 5, -2, 1, 5, id="a victory ends a run of defeats"),
        pytest.param(3, 2, -2, 100, 2, id="a third defeat"),
        pytest.param(0, 2, -2, 100, 0, id="a rabble already"),
    ],
)
def test_runs_of_victory_and_defeat(table, quality, confidence, streak, face, after):
    table.arrange(
        "avon", {Stat.ARMY: quality, Stat.MORALE: confidence}, services={Stat.ARMY: ServiceRecord(streak=streak)}
    )
    table.play({"avon": ATTACK}, dice={"battle/*": face})
    assert table["avon"].stats[Stat.ARMY] == after
