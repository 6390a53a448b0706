import pytest

from rules.star_powers.state import JoiningScores, TradingPost
from rules.star_powers.terms import Tech, WorldKind


@pytest.mark.pins("vp-income")
def test_case_turn_income(table):
    table.teach("avon", shields=2)
    table.settle("sol", "avon", 1000)
    for key, kind in {
        "vega": "fecund",
        "dust": "barren",
        "far": "barren",
        "zorna": "barren",
        "fume": "hostile",
    }.items():
        table.world(key).kind = WorldKind(kind)
        table.world(key).people = {}
        table.settle(key, "avon", 1)
    table.world("rigel").post = TradingPost(owner="avon")
    table.ally("avon", "brill")
    table.play()
    assert table.vp("avon") == 32
    assert [table.vp("avon", source) for source in ("Technology", "Worlds", "Trading", "Alliances")] == [14, 15, 1, 2]


@pytest.mark.pins("reputation")
@pytest.mark.parametrize(
    ("before", "after"), [(-3, 2), (24, 29), (25, 29), (29, 33), (30, 33), (35, 37), (40, 41), (44, 45), (45, 45)]
)
def test_case_rebound(table, before, after):
    table.fund("avon", reputation=before)
    table.play()
    assert table["avon"].reputation == after
    assert ("went from villainous to OK" in table.told("avon")) == (before < 0)


@pytest.mark.pins("reputation")
def test_a_turns_changes_are_summed_before_the_cap(met):
    met.fund("avon", reputation=50)
    met.play({"avon": ["give 50 to Brill", "public works 0"]})
    assert met["avon"].reputation == 50


@pytest.mark.pins("reputation-bands")
@pytest.mark.parametrize(("reputation", "vp"), [(50, 6), (49, 4), (40, 4), (39, 2), (25, 2), (24, 0), (-1, 0)])
@pytest.mark.parametrize("people", [20_000, 29_999])
def test_case_reputation_vp(table, reputation, vp, people):
    table.settle("sol", "avon", people)
    table.fund("avon", reputation=reputation)
    table.play()
    assert table.vp("avon", "Reputation") == vp


@pytest.mark.pins("villains")
@pytest.mark.parametrize(("reputation", "vp"), [(0, 12), (-1, 0)])
def test_villains_get_nothing_for_public_works(table, reputation, vp):
    table.fund("avon", reputation=reputation)
    table.play({"avon": "public works 100"})
    assert table.vp("avon", "Public works", "Very happy") == vp


@pytest.mark.pins("game-end")
@pytest.mark.parametrize(
    ("vp", "levels", "ending"),
    [(31_999, 34, ""), (32_000, 34, "Avon wins with 32,000 VP"), (100, 35, "Brill wins with 1,0")],
)
def test_case_end_boundary(table, vp, levels, ending):
    table.house_rule(winning_tech_vp=0)
    table["avon"].tech = dict.fromkeys(Tech, 4) | {Tech.XENO: levels - 32}
    table.fund("avon", vp=vp - 2 * levels - 4 - 1)
    table.fund("brill", vp=1000)
    table.play()
    assert table["avon"].vp == vp
    assert ending in table.state.ending
    assert bool(table.state.ending) == bool(ending)


@pytest.mark.pins("game-end")
@pytest.mark.parametrize(
    ("levels", "lead", "prize", "winner"), [(34, 0, 0, ""), (35, 7000, 8000, "Avon"), (35, 9000, 8000, "Brill")]
)
def test_the_last_level_of_technology_earns_a_prize_that_may_win(table, levels, lead, prize, winner):
    table["avon"].tech = dict.fromkeys(Tech, 4) | {Tech.XENO: levels - 32}
    table.fund("brill", vp=lead)
    table.play()
    assert table.vp("avon", "Mastery") == prize
    assert [name for name in ("Avon", "Brill") if f"{name} wins" in table.state.ending] == ([winner] if winner else [])


@pytest.mark.pins("deficit")
@pytest.mark.parametrize(
    ("treasury", "works", "vp", "reputation"),
    [
        pytest.param(0, 313, 0, 0, id="production pays for it all"),
        pytest.param(0, 322, 0, 0, id="9 TP are overlooked"),
        pytest.param(1000, 2313, -100, -50, id="1,000 of it is borrowed"),
        pytest.param(-5000, 413, -10, -5, id="only new debt counts"),
        pytest.param(-5000, 10, 0, 0, id="repaying earns nothing"),
    ],
)
def test_borrowing_costs_what_it_would_earn_in_public_works(table, treasury, works, vp, reputation):
    table.fund("avon", treasury=treasury)
    table["avon"].public_works = works
    assert ("new debt" in table.warnings("avon")) == bool(vp)
    table.play()
    assert (table.vp("avon", "Borrowing"), table.reputation("avon", "Borrowing")) == (vp, reputation)


def test_public_works_on_credit_make_a_villain_and_earn_no_more_than_the_money_would(table):
    table.fund("avon", treasury=10_000)
    table.play({"avon": "public works 5000"})
    table.wait(10)
    assert table["avon"].villain
    assert table["avon"].vp < (10_000 + 11 * 313) // 10


@pytest.mark.pins("control-points", "production")
@pytest.mark.parametrize(
    ("settlers", "output", "reputation"),
    [pytest.param(0, 125, -8, id="held by armies"), pytest.param(4000, 375, 0, id="held by settlers")],
)
def test_subjects_make_half_and_holding_them_by_force_costs_reputation(table, settlers, output, reputation):
    table.settle("vega", "brill", 4000, rules=False)
    table.world("vega").ruler = "avon"
    table.world("vega").add_people("avon", settlers)
    table.place("avon", "vega", "army", 41)
    table.play()
    assert (table.money("avon", "Production"), table.reputation("avon", "Occupation")) == (313 + output, reputation)


@pytest.mark.pins("game-end")
@pytest.mark.parametrize(
    ("edge", "ending"), [("", "Avon, Brill and Cray share the win"), ("people", "Brill wins"), ("tech", "Cray wins")]
)
def test_the_last_turn_and_its_ties(table, edge, ending):
    table.state.turn = 149
    if edge:
        table.settle("rigel", "brill", 5001)
    if edge == "tech":
        table.teach("cray", shields=1)
        table.fund("cray", vp=-4)
    table.play()
    assert not table.state.ending
    table.play()
    assert ending in table.state.ending


@pytest.mark.pins("game-end", "powers")
def test_a_power_with_nothing_is_out_but_ranked_and_the_last_player_ends_the_game(met):
    met.world("rigel").people = met.world("capella").people = {}
    met.place("cray", "far", "scout")
    met.play()
    assert (met.state.seats, met.state.ending) == (["avon", "cray"], "")
    assert "Brill is no more" in met.told("avon")
    met.play({"cray": "scrap Scout 1"})
    assert "No rivals are left. Avon wins" in met.state.ending
    assert {standing.faction for standing in met.rules.standings(met.state)} == {"avon", "brill", "cray"}


@pytest.mark.pins("ranking")
@pytest.mark.parametrize(
    ("joined_with", "leader_had", "ended_with", "shown", "place"),
    [
        pytest.param(1000, 4000, 15_000, "50.0%", 2, id="case-victory-percent"),
        pytest.param(1000, 4000, 0, "-3.6%", 3, id="negative"),
        pytest.param(0, 31_000, 2000, "200.0%", 1, id="above the winner"),
        pytest.param(0, 33_000, 3, "300.0%", 1, id="a divisor below 1"),
    ],
)
def test_the_victory_percentage(table, joined_with, leader_had, ended_with, shown, place):
    table.fund("avon", vp=32_000)
    table.fund("brill", vp=ended_with)
    table.state.entries["brill"] = JoiningScores(own_vp=joined_with, leading_vp=leader_had)
    standing = next(one for one in table.rules.standings(table.state) if one.faction == "brill")
    assert (standing.score.split()[0], standing.place) == (shown, place)
