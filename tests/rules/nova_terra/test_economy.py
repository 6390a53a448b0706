from decimal import Decimal

import pytest

from rules.core.dice import Dice, Secrets
from rules.core.errors import Refused
from rules.nova_terra import RULES
from rules.nova_terra.house import DOLLARS
from rules.nova_terra.state import Relation, Trade
from rules.nova_terra.terms import Industry, Stat
from tests.rules.nova_terra.table import give_industry, give_money, give_ship


def set_up(extra="", seats=2):
    scenario = RULES.read_scenario(f'version = 1\nruleset = "nova-terra"\ntitle = "T"\n{extra}')
    return RULES.set_up(scenario, seats, Dice(Secrets.from_seed("set-up")))


@pytest.mark.pins("nation-setup", "culture-stats", "npc-nations")
def test_a_nation_left_unspecified_gets_the_defaults():
    world = set_up('nations = [{ name = "Avon", culture = { Militarism = 99 } }]')
    avon = world.factions["avon"]
    assert [city.output for city in avon.cities.values()] == [500] * 8
    assert [city.industry for city in avon.cities.values()][1] is Industry.STEELWORKS
    assert avon.culture == {Stat.CHAUVINISM: 50, Stat.MILITARISM: 99, Stat.DETERMINATION: 50}
    minors = [nation for nation in world.factions.values() if not nation.seat]
    assert len(minors) == 2
    assert all(500 <= nation.output <= 2000 for nation in minors)


@pytest.mark.pins("nation-setup")
@pytest.mark.parametrize(
    ("outputs", "problem"),
    [
        ([2000, 1000, 1000], "4 to 12 cities, not 3"),
        ([3000, 500, 451, 49], "at least $50"),
        ([1000, 1000, 1000, 1001], "add up to $4,001"),
    ],
)
def test_illegal_cities_are_refused(outputs, problem):
    cities = ", ".join(f'{{ name = "C{index}", output = {output} }}' for index, output in enumerate(outputs))
    with pytest.raises(Refused) as refused:
        set_up(f'nations = [{{ name = "Avon", cities = [{cities}] }}]')
    assert problem in str(refused.value)


@pytest.mark.pins("taxation")
def test_safe_tax(table):
    for _ in range(3):
        record = table.play()
        assert table.booked("avon", "Tax") == 80
        assert not [roll for roll in record.rolls if roll.label.startswith("uprising")]


@pytest.mark.pins("taxation")
@pytest.mark.parametrize(
    ("rate", "at_war", "roll", "tax", "output"),
    [
        pytest.param("3%", False, 20, 0, 3950, id="20% a point"),
        pytest.param("3%", False, 21, 120, 4000, id="escaped"),
        pytest.param("2.5%", False, 11, 100, 4000, id="pro rata"),
        pytest.param("10%", False, 91, 400, 4000, id="capped at 90%"),
        pytest.param("3%", True, 11, 120, 4000, id="halved at war"),
    ],
)
def test_uprisings(table, rate, at_war, roll, tax, output):
    table.state.relate("avon", "brill", Relation(war=at_war))
    table.play({"avon": f"tax {rate}"}, dice={"uprising/avon": roll})
    assert (table.booked("avon", "Tax"), table["avon"].output) == (tax, output)


@pytest.mark.pins("year-cycle")
def test_the_economic_turn_comes_with_a_years_first_game_turn(table):
    table.play({"avon": "tax 1.5%"})
    assert "cut only as a year opens, next in turn 4" in table.refusal("avon", "tax 1%")
    assert "only as a year opens" in table.refusal("avon", "found city Hope")
    assert table.cost("avon", "tax 2%") == -20
    table.wait(2)
    assert table.state.house.date_of(table.state.turn) == "Early Year 2"
    assert table.cost("avon", "found city Hope") == 10


@pytest.mark.pins("economic-growth")
@pytest.mark.parametrize(
    ("tax", "die", "growth"),
    [
        pytest.param("2%", 4, 80, id="6% a year follows the trend"),
        pytest.param("1%", 4, 140, id="low tax adds half a point for each"),
        pytest.param("1.1%", 4, 120, id="yearly tax is rounded up"),
        pytest.param("2%", 1, -40, id="a slump"),
        pytest.param("10%", 1, -400, id="the floor"),
    ],
)
def test_growth(table, tax, die, growth):
    table.house_rule(uprising_cap=0)
    table.play({"avon": f"tax {tax}"})
    table.play()
    table.play(dice={"global trend": die})
    table.play()
    assert table["avon"].output == 4000 + growth
    assert table["minor"].output == 900 + 9 * (die - 2)


@pytest.mark.pins("economic-growth")
def test_growth_is_allotted_and_the_rest_spread_by_size(table):
    table["avon"].growth_due = Decimal(100)
    assert "$40 of growth left" in table.refusal("avon", "allot $60 to Avon North", "allot $41 to Avon East")
    table.play({"avon": "allot $60 to Avon North"})
    assert table["avon"].output == 4100
    assert table["avon"].cities["avon-north"].output == Decimal("1070.44")


@pytest.mark.pins("surplus")
@pytest.mark.parametrize(
    ("surplus", "dice", "kept"),
    [
        pytest.param("40.00", {}, "40.00", id="exactly 1% is safe"),
        pytest.param("40.01", {"surplus/avon/*": 50}, "40.01", id="Determination holds"),
        pytest.param("40.01", {"surplus/avon/*": 51}, "0", id="all of it is lost"),
    ],
)
def test_surplus_boundary(table, surplus, dice, kept):
    table.state.turn = 3
    table["avon"].tax = Decimal(0)
    give_money(table, surplus)
    record = table.play(dice=dice)
    assert table["avon"].balance(DOLLARS) == Decimal(kept)
    assert any(roll.label.startswith("surplus/avon") for roll in record.rolls) == bool(dice)


@pytest.mark.pins("no-deficit")
def test_nobody_overspends_and_loans_are_transfers(table):
    assert table.refusal("avon", "lend $80.01 to Brill") == "That costs $80.01, and you have $80 left."
    table.play({"avon": "lend $80 to Brill: until spring"})
    assert (table["avon"].balance(DOLLARS), table["brill"].balance(DOLLARS)) == (0, 160)
    assert "until spring" in table.told("brill")
    assert "until spring" not in table.told("cray")


@pytest.mark.pins("no-deficit")
def test_an_order_that_an_uprising_leaves_unpaid_fails_and_costs_nothing(table):
    table.play({"avon": ["tax 3%", "found city Hope"]}, dice={"uprising/avon": 1})
    assert "It costs $10, and only $0 was left" in table.told("avon")
    assert ("hope" in table["avon"].cities, table["avon"].balance(DOLLARS)) == (False, 0)


@pytest.mark.pins("city-founding")
@pytest.mark.parametrize(("km2", "where", "price"), [(0, "", 10), (3, "", 7), (9, "", 5), (5, "on land", 5)])
def test_city_prices(table, km2, where, price):
    table.state.sites["cape-regret"].terraformed_km2 = km2
    table["avon"].cities["avon-east"].industry = Industry.CONSTRUCTION
    table.play({"avon": f"found city Hope at Cape Regret {where}"})
    assert table.booked("avon", "Cities") == -price
    assert table["avon"].cities["hope"].output == 0


@pytest.mark.pins("industry-construction", "city-founding")
def test_a_remote_city_needs_a_construction_industry_of_its_own(table):
    assert "Construction industry" in table.refusal("avon", "found city Hope at Cape Regret")
    table["avon"].cities["avon-east"].industry = Industry.CONSTRUCTION
    assert "Construction" in table.refusal("avon", "found Hope at Cape Regret", "found Glory at Cape Regret")
    assert "5 km²" in table.refusal("avon", "found Hope at Cape Regret on land")


@pytest.mark.pins("city-industry", "aircraft")
def test_one_permanent_industry_for_a_city_of_200(table):
    table["avon"].cities["avon-west"].output = Decimal("199.99")
    assert "needs $200" in table.refusal("avon", "build a boutique in Avon West")
    assert "nothing until aircraft" in table.quote("avon", "build aircraft works in Avon East").warning
    table.play({"avon": "build a boutique in Avon East"})
    assert "already has" in table.refusal("avon", "build an arsenal in Avon East")


@pytest.mark.pins("industry-boutique", "national-economy", "city-industry")
@pytest.mark.parametrize(("output", "trade"), [(200, 240), (199, 200)], ids=["working", "dormant"])
def test_a_boutique_adds_a_point_on_its_owners_side(table, output, trade):
    table.state.relate("avon", "brill", Relation(embassy=True, trade=Trade(first_turn=1)))
    give_industry(table, "Boutique", output=Decimal(output))
    assert table.view("avon").economy == 3000 + output + trade
    assert table.view("brill").economy == 4200


@pytest.mark.pins("industry-steelworks")
def test_steel_is_made_or_imported(table):
    assert table.view("avon").steel
    table["avon"].cities["avon-south"].industry = None
    assert not table.view("avon").steel
    table.state.relate("avon", "brill", Relation(embassy=True, trade=Trade(first_turn=1)))
    assert table.view("avon").steel


@pytest.mark.pins("taxation")
def test_tax_can_be_cut_to_nothing_whatever_the_upkeep(table):
    give_ship(table, "First", 25_000)
    assert "$0.50 short" in table.quote("avon", "tax 0%").warning
    table.play({"avon": "tax 0%"})
    assert table["avon"].tax == 0


@pytest.mark.pins("city-industry")
@pytest.mark.parametrize(("owned", "price"), [(0, 0), (1, 40), (2, 160)])
def test_each_further_industry_of_a_kind_costs_more(table, owned, price):
    give_money(table, 200)
    for city in ("avon-south", "avon-west")[:owned]:
        give_industry(table, "Boutique", city)
    table.play({"avon": "industry Boutique in Avon East"})
    assert table.booked("avon", "Cities") == -price


@pytest.mark.pins("city-founding")
def test_a_city_gets_no_harbour_in_the_year_that_it_is_built(table):
    assert "being built until turn 4" in table.refusal("avon", "found city New Hope", "build yard S1 at New Hope")
    table.play({"avon": "found city New Hope"})
    for order in ("build yard S1 at New Hope", "build port P0 at New Hope"):
        assert "being built until turn 4" in table.refusal("avon", order)
    table.wait(2)
    assert table.cost("avon", "build yard S1 at New Hope") == 10
