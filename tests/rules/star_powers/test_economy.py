import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.star_powers.accounts import shared_out
from rules.star_powers.state import Build
from rules.star_powers.terms import Grade, Tech, UnitKind, WorldKind


@pytest.mark.pins("production")
@pytest.mark.parametrize(("people", "industry", "made"), [(5000, 0, 250), (5000, 1, 313), (5000, 4, 500), (1, 0, 1)])
def test_production_goes_to_the_treasury(table, people, industry, made):
    table.settle("sol", "avon", people)
    table.teach("avon", industry=industry)
    table.play()
    assert table.money("avon", "Production") == made


@pytest.mark.pins("builds", "experience")
def test_a_build_order_stands_until_it_is_filled_and_the_rest_is_banked(table):
    table.play({"avon": "build 3 warships"})
    assert list(table["avon"].ships) == ["warship-1", "warship-2"]
    assert table.world("sol").build == Build(kind="warship", quantity=1, work=13)
    assert table.money("avon", "Production") == 0
    table.play(silent=["avon"])
    assert table.money("avon", "Production") == 313 + 13 - 150
    assert table.world("sol").build is None
    first = table["avon"].ships["warship-1"]
    assert [first.grade(table.state.house, turn) for turn in (10, 11)] == [Grade.RECRUIT, Grade.REGULAR]


@pytest.mark.pins("builds")
@pytest.mark.parametrize(
    ("order", "refund", "work"),
    [("stop building at Vega", 40, None), ("build an army at Vega", 40, 7), ("build 2 warships at Vega", 0, 47)],
)
def test_cancelling_pays_in_the_work_so_far(table, order, refund, work):
    table.settle("vega", "avon", 100)
    table.world("vega").build = Build(kind="warship", quantity=1, work=40)
    table.play({"avon": order})
    build = table.world("vega").build
    assert (table.money("avon", "Cancelled"), build and build.work) == (refund, work)


@pytest.mark.pins("builds")
def test_what_cannot_be_built(table):
    assert "one build order" in table.refusal("avon", "build scout", "build army at Sol")
    table.teach("avon", interplanetary=0)
    assert "Interplanetary Travel 1" in table.refusal("avon", "build scout")


@pytest.mark.pins("upkeep")
def test_every_unit_is_paid_for_even_into_debt_unless_it_is_disbanded(table):
    for kind in ("scout", "transport", "warship", "army", "mission"):
        table.place("avon", "sol", kind)
    table.fund("avon", treasury=-1000)
    table.play({"avon": "load 1 army onto Transport 1"})
    assert table.money("avon", "Upkeep") == -(1 + 2 + 5 + 2 + 1)
    table.play({"avon": ["scrap Warship 1 and Scout 1", "disband mission at Sol", "scrap Transport 1"]})
    assert table.money("avon", "Upkeep") == -4
    assert "Transport 1 still has cargo" in table.told("avon")


@pytest.mark.pins("life-support")
def test_case_life_support(table):
    for key, kind, people in [
        ("dust", "barren", 10),
        ("vega", "barren", 11),
        ("fume", "hostile", 2),
        ("far", "hostile", 3),
    ]:
        table.world(key).kind = WorldKind(kind)
        table.settle(key, "avon", people)
    table.settle("sol", "avon", 9000)
    table.play()
    assert table.money("avon", "Life support") == -(1 + 2 + 1 + 2)


@pytest.mark.pins("deficit")
def test_case_deficit(table):
    table.world("sol").people = {}
    table.world("sol").ruler = None
    table.settle("fume", "avon", 16)
    table.fund("avon", treasury=3)
    table["avon"].public_works = 0
    table.world("fume").build = Build(kind="army", quantity=1, work=48)
    table.play(dice={"revolt/*": 36})
    assert table["avon"].treasury == -5
    table.play(dice={"revolt/*": 36})
    assert (table.world("fume").build, table.armies("avon", "fume")) == (None, 0)
    assert table.money("avon", "Production") == 50


@pytest.mark.pins("mood")
@pytest.mark.parametrize(
    ("people", "spent", "vp", "reputation"),
    [
        pytest.param(5000, 4, 0, -5, id="case-mood: unhappy"),
        pytest.param(5000, 5, 1, 0, id="case-mood: just content"),
        pytest.param(5000, 14, 1, 0, id="case-mood: still content"),
        pytest.param(5000, 15, 2, 2, id="case-mood: very happy"),
        pytest.param(5001, 5, 0, -5, id="case-mood-fraction: unhappy"),
        pytest.param(5001, 6, 1, 0, id="case-mood-fraction: content"),
    ],
)
def test_mood(table, people, spent, vp, reputation):
    table.settle("sol", "avon", people)
    assert ("unhappy" in table.warnings("avon", f"public works {spent}")) == (reputation < 0)
    table.play({"avon": f"public works {spent}"})
    moods = ("Unhappy", "Content", "Very happy")
    assert (table.vp("avon", *moods), table.reputation("avon", *moods)) == (vp, reputation)


@pytest.mark.pins("public-works", "vp-income")
@pytest.mark.parametrize(("spent", "vp"), [(19, 0), (20, 2), (29, 2), (30, 3)])
def test_case_works_spend_vp(table, spent, vp):
    table.settle("sol", "avon", 40_000)
    table.play({"avon": f"public works {spent}"})
    assert table.vp("avon", "Public works", "Content", "Very happy") == vp


@pytest.mark.pins("public-works")
@pytest.mark.parametrize(
    ("treasury", "standing", "ordered", "paid", "warned"),
    [
        pytest.param(101, 10, 50, 50, False, id="case-works-limit: legal"),
        pytest.param(101, 10, 51, 50, True, id="case-works-limit: cut"),
        pytest.param(-5, 80, 80, 80, False, id="unchanged is paid into debt"),
        pytest.param(-5, 80, 79, 0, True, id="a change cancels the old order"),
    ],
)
def test_the_limit_on_public_works(table, treasury, standing, ordered, paid, warned):
    table.fund("avon", treasury=treasury)
    table["avon"].public_works = standing
    assert bool(table.quote("avon", f"public works {ordered}").warning) == warned
    table.play({"avon": f"public works {ordered}"})
    assert (table.money("avon", "Public works"), table["avon"].public_works) == (-paid, paid)


@pytest.mark.pins("research")
@pytest.mark.parametrize(("treasury", "level"), [(799, 0), (800, 1)])
def test_case_research_gate(table, treasury, level):
    table.fund("avon", treasury=treasury)
    table["avon"].public_works = 0
    assert bool(table.quote("avon", "research Medicine").warning) == (level == 0)
    table.play({"avon": "research Medicine"})
    assert (table["avon"].level(Tech.MEDICINE), table.money("avon", "Research")) == (level, -400 * level)


@pytest.mark.pins("research", "missed-orders")
def test_research_repeats_at_rising_prices_until_the_field_is_finished(table):
    table.fund("avon", treasury=100_000)
    paid = []
    for turn in range(5):
        if turn == 0:
            table.play({"avon": "research Shields"})
        else:
            table.play(silent=["avon"])
        paid.append(-table.money("avon", "Research"))
    assert (paid, table["avon"].research) == ([400, 1600, 3600, 6400, 0], None)
    assert "highest level" in table.refusal("avon", "research Shields")


@pytest.mark.pins("research")
@pytest.mark.parametrize(
    ("treasury", "orders", "left"),
    [
        pytest.param(1000, [], 590, id="standing research is set aside"),
        pytest.param(809, [], 799, id="but not while it waits"),
        pytest.param(1000, ["research Medicine"], 590, id="ordering it again costs no more"),
        pytest.param(4000, ["research Industry"], 2390, id="another field takes its place"),
        pytest.param(1000, ["research Industry"], 990, id="even one that must wait"),
        pytest.param(1000, ["stop research"], 990, id="stopping frees it"),
        pytest.param(1000, ["public works 300"], 700, id="public works crowd it out"),
        pytest.param(809, ["public works 5"], 404, id="or make room for it"),
        pytest.param(850, ["research Shields", "give 50 to Brill"], 790, id="a later gift crowds it out"),
    ],
)
def test_what_is_left_to_spend_is_what_the_turn_leaves(met, treasury, orders, left):
    met.fund("avon", treasury=treasury)
    met["avon"].research = Tech.MEDICINE
    assert list(met.draft("avon", *orders).left.values()) == [left]
    met.play({"avon": orders})
    assert treasury + met.money("avon", "Research", "Public works", "Gift") == left


@pytest.mark.pins("research")
def test_research_can_be_stopped(table):
    table.fund("avon", treasury=5000)
    table["avon"].research = Tech.SHIELDS
    table.play({"avon": "stop research"})
    assert table["avon"].level(Tech.SHIELDS) == 0


@pytest.mark.pins("tech-effects", "turn-sequence")
def test_a_new_level_scores_at_once_and_works_from_the_next_turn(table):
    table.fund("avon", treasury=3210)
    table.play({"avon": "research Industry"})
    assert (table.vp("avon", "Technology"), table.money("avon", "Production")) == (12, 313)
    table.play()
    assert table.money("avon", "Production") == 375


@pytest.mark.pins("tech-effects")
def test_an_army_keeps_the_xeno_tech_that_it_was_built_with(table):
    table.teach("avon", xeno=2)
    table.play({"avon": "build army"})
    table.teach("avon", xeno=4)
    table.play({"avon": "build army"})
    assert [army.xeno_tech for army in table["avon"].landed("sol", UnitKind.ARMY)] == [2, 4]


@pytest.mark.pins("population", "tech-effects")
@pytest.mark.parametrize(
    ("key", "people", "medicine", "after"),
    [
        ("vega", {"avon": 101}, 0, {"avon": 105}),
        ("vega", {"avon": 100}, 2, {"avon": 105}),
        ("dust", {"avon": 101}, 0, {"avon": 103}),
        ("dust", {"avon": 199}, 0, {"avon": 200}),
        ("fume", {"avon": 20}, 4, {"avon": 20}),
        pytest.param("vega", {"avon": 7470, "brill": 2490}, 0, {"avon": 7500, "brill": 2500}, id="room is shared"),
    ],
)
def test_growth(table, key, people, medicine, after):
    table.let_live()
    table.house_rule(assimilation=0, revolt_chance=0, revolt_with_foreigners=0)
    table.teach("avon", medicine=medicine)
    table.world(key).people = people
    table.world(key).ruler = "avon"
    table.play()
    assert table.world(key).people == after


@settings(derandomize=True, max_examples=60)
@given(st.integers(-5, 300), st.dictionaries(st.sampled_from("abcd"), st.integers(0, 200)))
def test_shares_fill_the_room_and_exceed_no_want(room, wants):
    shares = shared_out(room, wants)
    assert sum(shares.values()) == min(max(room, 0), sum(wants.values()))
    assert all(0 <= shares[key] <= want for key, want in wants.items())


@pytest.mark.pins("assimilation", "villains")
@pytest.mark.parametrize(("xeno", "reputation", "left"), [(0, 25, 98), (3, 25, 95), (3, -1, 101)])
def test_assimilation(table, xeno, reputation, left):
    table.house_rule(assimilation=2)
    table.settle("sol", "brill", 101, rules=False)
    table.teach("avon", xeno=xeno)
    table.fund("avon", reputation=reputation)
    table.play()
    assert table.world("sol").people == {"avon": 5101 - left, "brill": left}


@pytest.mark.pins("random-events", "homeworld", "radiation")
@pytest.mark.parametrize(
    ("key", "event", "people", "made"),
    [
        pytest.param("vega", 1, [900] * 5, 57, id="plague"),
        pytest.param("vega", 2, [1000, 950, 902, 856, 856], 63, id="flare"),
        pytest.param("vega", 3, [1000] * 5, 126, id="boom"),
        pytest.param("sol", 1, [1000] * 5, 63, id="no plague at home"),
        pytest.param("sol", 2, [1000] * 5, 63, id="no flare at home"),
        pytest.param("sol", 3, [1000] * 5, 126, id="a boom at home"),
    ],
)
def test_planetary_events(table, key, event, people, made):
    table.house_rule(event_chance=1)
    table.world("sol").people = {}
    table.world("sol").ruler = None
    table.settle(key, "avon", 1000)
    seen = []
    production = []
    for turn in range(5):
        table.play(dice={f"event/{key}": 1, "event-kind/*": event, "event/*": 2} if turn == 0 else {"event/*": 2})
        seen.append(table.world(key).population)
        production.append(table.money("avon", "Production"))
    assert (seen, production[1]) == (people, made)
    assert production[2] <= 63


@pytest.mark.pins("terraforming")
def test_case_terraform(table):
    table.settle("fume", "avon", 2)
    assert "Terraforming 2" in table.refusal("avon", "terraform Fume")
    table.teach("avon", terraforming=3)
    for becomes, price, vp in [("barren", 100, 100), ("fecund", 200, 200)]:
        table.play({"avon": "terraform Fume"})
        table.wait(8)
        assert (table.money("avon", "Terraforming"), table.vp("avon", "Terraforming")) == (-price, 0)
        table.play()
        assert (table.world("fume").kind, table.vp("avon", "Terraforming")) == (becomes, vp)
    assert "no better" in table.refusal("avon", "terraform Fume")


@pytest.mark.pins("terraforming")
def test_terraforming_pauses_in_debt_and_ends_by_order_or_with_the_world(table):
    for key in ("fume", "dust"):
        table.settle(key, "avon", 2)
        table.world(key).terraformed_turns = 4
    table.fund("avon", treasury=-1000)
    table.play()
    assert (table.world("fume").terraformed_turns, table.money("avon", "Terraforming")) == (4, 0)
    table.place("brill", "fume", "army")
    table.play({"avon": "stop terraforming Dust"})
    assert [table.world(key).terraformed_turns for key in ("fume", "dust")] == [None, None]


def test_the_forecast_warns_of_debt(table):
    table.fund("avon", treasury=20)
    table.place("avon", "sol", "warship", 3)
    assert table.warnings("avon") == ""
    assert "about 5 TP in debt" in table.warnings("avon", "build 9 warships")
    table.play({"avon": "build 90 luxuries"})
    assert table["avon"].treasury == -5
