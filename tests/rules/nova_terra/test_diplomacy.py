from decimal import Decimal
from itertools import permutations

import pytest

from rules.core.history.resolve import offers_in
from rules.nova_terra.state import Pact, Partnership, Relation, Trade
from rules.nova_terra.terms import Stat

WILLING = {"*/Chauvinism": 100}


def relate(table, other, **treaties):
    table.state.relate("avon", other, Relation(embassy=True, **treaties))


def standing(table, one, other):
    return str(table.state.between(one, other))


def agree(table, treaty, dice):
    table.play({"avon": f"propose {treaty} to Brill", "brill": "accept Avon"}, dice=dice)


@pytest.mark.pins("embassy", "culture-roll")
@pytest.mark.parametrize(
    ("guest", "host", "result", "paid"), [(51, 51, "embassy", -1), (50, 100, "informal", 0), (100, 50, "informal", 0)]
)
def test_an_embassy_needs_both_over_their_chauvinism(table, guest, host, result, paid):
    agree(table, "embassy", {"embassy/avon/*": guest, "embassy/brill/*": host})
    assert standing(table, "avon", "brill") == result
    assert (table.booked("avon", "Treaties"), table.booked("brill", "Treaties")) == (paid, 0)


@pytest.mark.pins("culture-roll", "npc-nations")
def test_players_must_consent_and_minor_nations_just_roll(table):
    orders = {"avon": ["embassy to Brill", "embassy to Cray", "embassy to Minor"], "cray": "decline Avon"}
    table.play(orders, dice=WILLING)
    assert [standing(table, "avon", other) for other in ("brill", "cray", "minor")] == [
        "informal",
        "informal",
        "embassy",
    ]
    assert "Brill did not answer" in table.told("avon")
    assert "proposal has lapsed" in table.told("avon")
    assert "Cray declined" in table.told("avon")


@pytest.mark.pins("culture-roll")
def test_two_nations_that_propose_the_same_get_one_attempt(table):
    record = table.play({"avon": "embassy to Brill", "brill": "embassy to Avon"}, dice={"embassy/*": 1})
    assert len(record.rolls) == 2


def test_a_treaty_that_both_ask_for_is_budgeted_once(table):
    relate(table, "brill")
    offers = offers_in({"brill": table.draft("brill", "propose trade to Avon").orders})["avon"]
    for lines in permutations(["propose trade to Brill", "accept Brill"]):
        assert list(table.draft("avon", *lines, offers=offers).left.values()) == [40]


@pytest.mark.pins("non-aggression-pact")
@pytest.mark.parametrize(("militarism", "result"), [(51, "embassy, pact"), (50, "embassy")])
def test_a_pact_needs_militarism_to_fail_and_runs_its_term(table, militarism, result):
    assert "formal relations first" in table.refusal("avon", "propose pact to Brill")
    relate(table, "brill")
    agree(table, "pact for 2 turns", {**WILLING, "*/Militarism": militarism})
    table.play()
    assert standing(table, "avon", "brill") == result
    table.play()
    assert standing(table, "avon", "brill") == "embassy"


@pytest.mark.pins("trade-agreement")
def test_trade_both_ways(table):
    relate(table, "brill")
    del table["brill"].cities["brill-west"]
    table["brill"].trade_base = Decimal(3000)
    agree(table, "trade", WILLING)
    assert (table.booked("avon", "Treaties"), table.booked("brill", "Treaties")) == (-40, -30)
    assert table.booked("avon", "Tax") == 80
    assert (table.view("avon").trade, table.view("brill").trade) == ({"brill": 150}, {"avon": 200})


@pytest.mark.pins("trade-agreement")
def test_trade_waits_for_the_last_instalment(table):
    relate(table, "brill")
    table["brill"].tax = Decimal("0.75")
    agree(table, "trade", WILLING)
    assert (table.booked("brill", "Treaties"), table.view("avon").trade) == (-30, {})
    table.play()
    assert (table.booked("brill", "Treaties"), table.view("avon").trade) == (-10, {"brill": 200})


@pytest.mark.pins("trade-agreement")
def test_trade_is_based_on_the_start_of_last_year(table):
    relate(table, "brill", trade=Trade(first_turn=1))
    values = []
    for _ in range(2):
        table.wait(2)
        table.play(dice={"global trend": 6})
        values.append(table.view("avon").trade["brill"])
    assert values == [200, 208]


@pytest.mark.pins("embargo")
def test_an_embargo_stops_both_at_once_and_lifts_next_year_for_no_fee(table):
    relate(table, "brill", trade=Trade(first_turn=1))
    table.play({"brill": "embargo Avon"})
    assert (table.booked("avon", "Tax"), table.booked("brill", "Tax")) == (80, 80)
    agree(table, "trade", WILLING)
    assert (table.booked("avon", "Treaties"), table.view("avon").trade) == (0, {})
    table.play()
    assert table.view("avon").trade == {"brill": 200}


@pytest.mark.pins("military-alliance")
def test_each_ally_pays_and_an_unpaid_alliance_lapses(table):
    relate(table, "brill")
    agree(table, "alliance", {"*/Militarism": 50})
    assert table.booked("avon", "Treaties") == table.booked("brill", "Treaties") == -1
    table.play()
    assert table.booked("avon", "Treaties") == table.booked("brill", "Treaties") == Decimal("-0.1")
    table["avon"].tax = Decimal(0)
    table["avon"].funds = {}
    table.play()
    assert standing(table, "avon", "brill") == "embassy"


@pytest.mark.pins("military-alliance")
@pytest.mark.parametrize(("answer", "result"), [("declare war on Cray", "embassy, alliance"), ([], "embassy")])
def test_a_player_answers_a_call_to_arms_or_loses_the_ally(table, answer, result):
    relate(table, "brill", alliance=True)
    table.play({"cray": "declare war on Avon"})
    assert "Avon calls you to arms" in table.told("brill")
    table.play({"brill": answer})
    assert standing(table, "avon", "brill") == result


@pytest.mark.pins("npc-nations")
@pytest.mark.parametrize(
    ("roll", "with_cray", "with_avon"), [(50, "at war", "embassy, alliance"), (51, "informal", "embassy")]
)
def test_a_minor_ally_joins_on_a_militarism_success(table, roll, with_cray, with_avon):
    relate(table, "minor", alliance=True)
    table.play({"cray": "declare war on Avon"}, dice={"call to arms/*": roll})
    assert (standing(table, "minor", "cray"), standing(table, "minor", "avon")) == (with_cray, with_avon)


@pytest.mark.pins("partnership")
def test_partnership_price(table):
    relate(table, "minor", alliance=True)
    assert "alliance and running trade" in table.refusal("avon", "propose partnership to Minor")
    relate(table, "minor", alliance=True, trade=Trade(first_turn=1))
    table.house_rule(trade_rate=0)
    table.play({"avon": "propose partnership to Minor"}, dice={**WILLING, "*/Militarism": 1})
    assert table.booked("avon", "Treaties: partnership") == -45
    table.play()
    assert (table.booked("avon", "Treaties"), table.booked("minor")) == (-5, 0)


@pytest.mark.pins("partnership")
def test_a_puppet_shares_wars_peace_and_embargoes(table):
    relate(table, "minor", alliance=True, partnership=Partnership(patron="avon"))
    relate(table, "cray", trade=Trade(first_turn=1))
    table.state.relate("minor", "cray", Relation(embassy=True, trade=Trade(first_turn=1)))
    table.play({"avon": ["embargo Cray", "declare war on Brill"]})
    assert (standing(table, "minor", "cray"), standing(table, "minor", "brill")) == (
        "embassy, trade embargoed",
        "at war",
    )
    agree(table, "peace", {})
    assert standing(table, "minor", "brill") == "informal"


@pytest.mark.pins("amalgamation")
def test_thirty_unbroken_turns_absorb_a_puppet(table):
    relate(table, "minor", alliance=True, partnership=Partnership(patron="avon", turns=29))
    assert "1 more turn" in table.refusal("avon", "amalgamate Minor")
    table.play()
    table.play({"avon": "amalgamate Minor"})
    assert (table["avon"].output, table["minor"].active, table.view("avon").treaty_upkeep) == (4900, False, 0)


@pytest.mark.pins("embassy", "amalgamation")
def test_suspension_freezes_treaties_and_resets_the_clock(table):
    relate(table, "brill", alliance=True, trade=Trade(first_turn=1), partnership=Partnership(patron="avon", turns=20))
    table.play({"brill": "suspend relations with Avon"})
    assert (table.view("avon").trade, table.view("avon").treaty_upkeep) == ({}, 0)
    agree(table, "embassy", WILLING)
    assert table.booked("avon", "Treaties") == 0
    assert (table.view("avon").trade, table.state.between("avon", "brill").partnership.turns) == ({"brill": 200}, 1)


@pytest.mark.pins("war-and-peace")
def test_war_voids_treaties_and_peace_is_informal(table):
    relate(table, "brill", alliance=True, trade=Trade(first_turn=1), pact=Pact())
    table.play({"avon": "declare war on Brill"})
    assert "in breach of a pact" in table.told("cray")
    assert table.state.between("avon", "brill") == Relation(war=True)
    agree(table, "peace", {})
    assert table.state.between("avon", "brill") == Relation()


@pytest.mark.pins("war-and-peace", "npc-nations")
@pytest.mark.parametrize(("roll", "result"), [(50, "at war"), (51, "informal")])
def test_a_minor_nation_makes_peace_when_its_determination_fails(table, roll, result):
    table.state.relate("avon", "minor", Relation(war=True))
    table.play({"avon": "propose peace to Minor"}, dice={"peace/minor/*": roll})
    assert standing(table, "avon", "minor") == result


@pytest.mark.pins("propaganda-roll")
@pytest.mark.parametrize(
    ("help_", "hindrance", "roll", "result"),
    [
        pytest.param(2, 0, 41, "embassy", id="five points a dollar"),
        pytest.param(2, 0, 40, "informal", id="and no more"),
        pytest.param(2, 1, 45, "informal", id="buyers net together"),
        pytest.param(9, 0, 25, "informal", id="capped at 25"),
        pytest.param(9, 4, 26, "embassy", id="capped after netting"),
    ],
)
def test_propaganda_shifts_one_roll_and_is_used_up(table, help_, hindrance, roll, result):
    orders = {
        "avon": ["embassy to Minor", f"propaganda ${help_} for embassy in Minor"],
        "cray": [f"propaganda ${hindrance} against embassy in Minor"] if hindrance else [],
    }
    table.play(orders, dice={"embassy/minor/*": roll, "embassy/avon/*": 100})
    assert (standing(table, "avon", "minor"), table.state.campaigns) == (result, [])


@pytest.mark.pins("propaganda-roll")
def test_unused_propaganda_lapses_with_the_year(table):
    table.play({"avon": "propaganda $1 for trade in Minor"})
    table.play()
    assert table.view("avon").campaigns
    table.play()
    assert not table.view("avon").campaigns


@pytest.mark.pins("propaganda-culture")
def test_culture_moves_five_points_a_year_at_five_dollars_each(table):
    table.play({"avon": "sway Militarism up 3"})
    assert (table["avon"].culture[Stat.MILITARISM], table.booked("avon", "Covert")) == (53, -15)
    assert "only 2 more points" in table.refusal("avon", "sway Militarism down 3")
    table.wait(2)
    assert table.cost("avon", "sway Militarism down 5") == 25
