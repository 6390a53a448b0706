import pytest

from rules.core.dice import Dice, Secrets
from rules.core.history.resolve import take_over
from rules.star_powers.state import TradingPost, Unit
from rules.star_powers.terms import Tech

PARTIES = {"civilians": ["civilian"], "armies": ["civilian", "army"], "mission": ["civilian", "army", "mission"]}
TABLES = {
    "civilians": "xenophobes hostile indifferent friendly friendly worshippers",
    "armies": "xenophobes xenophobes hostile hostile indifferent worshippers",
    "mission": "xenophobes indifferent friendly friendly friendly worshippers",
}


def embark(table, faction, cargo, civilians=10):
    troops = [Unit(kind=kind) for kind in cargo if kind != "civilian"]
    table.place(faction, "zorna", "transport", civilians=civilians if "civilian" in cargo else 0, troops=troops)
    return {faction: "unload from Transport 1"}


def land(table, cargo, losses=1, posture=3, **dice):
    table.play(embark(table, "avon", cargo), dice={"contact-losses/*": losses, "contact-posture/*": posture, **dice})


@pytest.mark.pins("first-contact", "trade-missions")
@pytest.mark.parametrize("interplanetary", [1, 2, 3])
@pytest.mark.parametrize(
    ("party", "die", "cell"),
    [(party, die, cell) for party, row in TABLES.items() for die, cell in enumerate(row.split(), 1)],
)
def test_case_contact_tables(table, party, die, cell, interplanetary):
    table.teach("zorn", interplanetary=interplanetary)
    land(table, PARTIES[party], posture=die)
    expected = "friendly" if die == 6 and interplanetary >= 2 else cell
    assert table.posture == (expected if expected == "indifferent" else f"{expected} avon")
    (news,) = table.events("posture")
    assert not news.audience.includes("avon")
    assert expected in news.text
    assert [event.audience.includes("avon") for event in table.events("first-contact")] == [True]
    assert cell not in table.told("avon")


@pytest.mark.pins("first-contact")
@pytest.mark.parametrize(
    ("cargo", "levels", "die", "people", "armies", "penalty"),
    [
        pytest.param("civilian", 1, 5, 31, 2, 25, id="case-contact-losses"),
        pytest.param("civilian", 0, 6, 61, 3, 200, id="case-contact-worst"),
        ("civilian", 1, 2, 0, 0, 0),
        ("civilian", 0, 1, 11, 1, 10),
        ("civilian", 0, 2, 21, 1, 15),
        ("civilian", 0, 4, 41, 2, 50),
        ("civilian", 0, 5, 51, 2, 100),
        pytest.param("mission", 0, 5, 31, 2, 25, id="a mission softens it, and makes contact alone"),
    ],
)
def test_the_shock_of_first_contact(table, cargo, levels, die, people, armies, penalty):
    table.settle("zorna", "zorn", 101)
    table.teach("zorn", medicine=0, shields=levels)
    table.place("zorn", "zorna", "army", 4)
    land(table, [cargo], losses=die)
    assert (101 - table.world("zorna").people["zorn"], 4 - table.armies("zorn", "zorna")) == (people, armies)
    assert (table.vp("avon", "First"), table.reputation("avon", "First")) == (-penalty, -penalty // 2)


@pytest.mark.pins("first-contact")
def test_equals_owe_no_penalty(table):
    table["avon"].tech = table["zorn"].tech = {Tech.SHIELDS: 1}
    land(table, ["civilian"], losses=6)
    assert (table.world("zorna").people["zorn"], table.vp("avon", "First")) == (600, 0)


@pytest.mark.pins("first-contact")
@pytest.mark.parametrize(("level", "sides"), [(0, 3), (1, 3), (2, 6), (3, 6)])
@pytest.mark.parametrize(("die", "gain"), [(1, 1), (2, 0)])
def test_first_contact_may_teach_xeno_tech(table, level, sides, die, gain):
    table.teach("avon", xeno=level)
    land(table, ["civilian"], **{"contact-insight/*": die})
    assert (table.rolled("contact-insight")[0].sides, table["avon"].level(Tech.XENO)) == (sides, level + gain)


@pytest.mark.pins("first-contact")
@pytest.mark.parametrize(("civilians", "lot", "visitor"), [(99, {}, "brill"), (100, {"contact-party/*": 1}, "avon")])
def test_the_party_with_most_control_points_makes_the_contact(table, civilians, lot, visitor):
    orders = embark(table, "avon", ["civilian"], civilians) | embark(table, "brill", ["army"])
    table.play(orders, dice={"contact-posture/*": 6, **lot})
    assert table.posture == f"worshippers {visitor}"


@pytest.mark.pins("first-contact", "contact")
def test_orbit_and_luxuries_make_no_first_contact(table):
    table.place("avon", "zorna", "transport", luxuries={"sol": 1})
    table.play({"avon": "unload from Transport 1"})
    assert (table.posture, list(table.view("avon").others)) == ("uncontacted", ["zorn"])


@pytest.mark.pins("posture-shifts")
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("uncontacted", "hostile avon"),
        ("friendly brill", "hostile avon"),
        ("indifferent", "hostile avon"),
        ("hostile brill", "xenophobes avon"),
        ("xenophobes brill", "xenophobes brill"),
        ("worshippers brill", "worshippers brill"),
        ("worshippers avon", "xenophobes avon"),
    ],
)
def test_gunfire_worsens_a_posture_once_a_turn(met, before, after):
    met.set_posture(before)
    met.place("avon", "zorna", "warship")
    met.place("avon", "zorna", "army")
    met.play({"avon": ["bombard Zorn civilians at Zorna", "attack Zorn civilians at Zorna"]})
    assert len(met.events("strike")) == 2
    assert met.posture == after


@pytest.mark.pins("posture-shifts", "first-contact", "turn-sequence")
def test_a_bombardment_forestalls_the_first_contact_of_the_same_turn(met):
    met.place("brill", "zorna", "warship")
    met.play(embark(met, "avon", ["civilian"]) | {"brill": "bombard Zorn civilians at Zorna"})
    assert (met.posture, met.events("first-contact")) == ("hostile brill", [])


@pytest.mark.pins("posture-shifts")
@pytest.mark.parametrize(
    ("before", "their_level", "die", "after"),
    [
        ("xenophobes brill", 0, 1, "hostile brill"),
        ("hostile brill", 0, 1, "indifferent"),
        ("indifferent", 0, 1, "friendly avon"),
        ("indifferent", 0, 2, "indifferent"),
        ("hostile brill", 1, None, "hostile brill"),
        ("friendly brill", 0, None, "friendly brill"),
        ("worshippers brill", 0, None, "worshippers brill"),
        ("uncontacted", 1, None, "indifferent"),
        ("uncontacted", 0, 1, "friendly avon"),
    ],
)
def test_a_gift_of_technology_may_improve_a_posture(met, before, their_level, die, after):
    met.set_posture(before)
    met.teach("zorn", weapons=their_level)
    met.play({"avon": "teach Weapons to Zorn"}, dice={"gift/*": die} if die else {})
    assert met.posture == after
    assert [roll.sides for roll in met.rolled("gift/")] == ([2] if die else [])


@pytest.mark.pins("posture-shifts", "trade-missions")
@pytest.mark.parametrize(
    ("presence", "die", "after"),
    [("mission", 1, "friendly avon"), ("post", 1, "friendly avon"), ("post", 2, "indifferent"), ("", 0, "indifferent")],
)
def test_trade_may_improve_a_posture(met, presence, die, after):
    met.set_posture("indifferent")
    met.place("avon", "zorna", "transport", luxuries={"sol": 1})
    if presence == "mission":
        met.place("avon", "zorna", "mission")
    met.world("zorna").post = TradingPost(owner="avon" if presence == "post" else "brill")
    met.play({"avon": "unload from Transport 1"}, dice={"trade/*": die} if die else {})
    assert (met.posture, [roll.sides for roll in met.rolled("trade/")]) == (after, [3] if die else [])


@pytest.mark.pins("alien-postures", "posture-shifts")
@pytest.mark.parametrize(
    ("posture", "attacked"),
    [
        ("xenophobes avon", {"avon", "brill"}),
        ("hostile avon", {"avon"}),
        ("indifferent", set()),
        ("friendly avon", set()),
        ("worshippers cray", {"avon", "brill"}),
    ],
)
@pytest.mark.parametrize(("kind", "arena"), [("army", "ground"), ("warship", "space")])
def test_whom_aliens_attack_and_that_return_fire_is_forgiven(met, posture, attacked, kind, arena):
    met.set_posture(posture)
    met["zorn"].contacts["cray"].allied_since = met["cray"].contacts["zorn"].allied_since = 1
    for one in met.state.factions:
        met.place(one, "zorna", kind, 2)
    met.play()
    assert {roll.label.rsplit("/")[-1] for roll in met.rolled(f"{arena}/zorna/zorn")} == attacked
    assert met.posture == posture


@pytest.mark.pins("alien-postures")
@pytest.mark.parametrize(("die", "others_left"), [(1, 70), (2, 100)])
def test_xenophobes_kill_those_they_hate_and_sometimes_others(met, die, others_left):
    met.set_posture("xenophobes avon")
    met.place("zorn", "zorna", "army", 2)
    met.world("zorna").people |= {"avon": 100, "brill": 100}
    met.play(dice={"rampage/*": die, "assault/*": 6})
    assert met.world("zorna").people["avon"] < 100
    assert met.world("zorna").people["brill"] == others_left


@pytest.mark.pins("alien-postures", "alliances")
def test_friendly_aliens_court_until_answered_and_then_lose_interest(met):
    met.set_posture("friendly avon")
    met.play({"brill": "ally with Zorn"})
    assert met["zorn"].allies == []
    assert "`ally with Zorn`" in met.told("avon")
    assert "`ally with Zorn`" in met.warnings("avon")
    met.play({"avon": "ally with Zorn"})
    assert (met["zorn"].allies, met.posture, met.vp("zorn", "New alliance")) == (["avon"], "indifferent", 10)


@pytest.mark.pins("alien-postures")
def test_worshippers_hand_over_everything_the_turn_after_allying(met):
    met.set_posture("worshippers avon")
    met.place("zorn", "zorna", "army", 3)
    met.play({"avon": "ally with Zorn"})
    treasury = met["zorn"].treasury
    assert met.world("zorna").ruler == "zorn"
    met.play({"brill": "message Zorn: farewell"})
    assert (met.world("zorna").ruler, met.world("zorna").people, met.armies("avon", "zorna")) == (
        "avon",
        {"avon": 1000},
        3,
    )
    assert (met.money("avon", "Tribute"), met["zorn"].active, met["avon"].allies) == (treasury, False, [])
    assert met.vp("zorn", "Losing") == met.vp("avon", "Breaking") == 0


@pytest.mark.pins("posture-visibility")
@pytest.mark.parametrize(
    ("posture", "own_level", "civilians", "army_level", "seen"),
    [
        ("hostile avon", 1, 1, None, ""),
        ("hostile avon", 4, 0, None, ""),
        ("hostile avon", 4, 0, 1, ""),
        ("hostile avon", 2, 1, None, "hostile"),
        ("hostile brill", 0, 1, 3, "neutral"),
        ("xenophobes brill", 3, 1, None, "hostile"),
        ("worshippers brill", 2, 1, None, "hostile"),
        ("worshippers avon", 2, 1, None, "friendly"),
        ("friendly brill", 2, 1, None, "neutral"),
        ("friendly brill", 4, 1, 0, "friendly to Brill"),
        ("worshippers avon", 0, 0, 4, "worshippers of you"),
        ("hostile cray", 4, 1, None, "hostile to a power that you have not met"),
    ],
)
def test_what_xeno_tech_reveals(table, posture, own_level, civilians, army_level, seen):
    table.introduce("avon", "brill", "zorn")
    table.set_posture(posture)
    table.teach("avon", xeno=own_level)
    table.world("zorna").add_people("avon", civilians)
    if army_level is not None:
        table.place("avon", "zorna", "army", xeno_tech=army_level)
    assert table.view("avon").known["zorn"].posture == seen
    assert (f"posture: {seen}" in table.page("avon", "diplomacy")) == bool(seen)


@pytest.mark.pins("powers", "reputation-bands")
def test_an_autonomous_power_keeps_its_people_content_and_garrisoned_and_has_no_reputation(table):
    table.house_rule(people_per_garrison=500)
    table.settle("zorna", "zorn", 1999)
    table.wait(5)
    assert (table.armies("zorn", "zorna"), table.money("zorn", "Public works"), table.vp("zorn")) == (3, -2, 4)
    assert table.money("zorn", "Production") == 100
    assert "reputation" not in table["zorn"].funds


@pytest.mark.pins("late-join")
def test_a_newcomer_takes_over_an_autonomous_power(table):
    table.fund("avon", vp=4000)
    table.fund("zorn", vp=1000, treasury=120)
    table.teach("zorn", weapons=3)
    table.place("zorn", "zorna", "army", 5)
    table["cray"].seat = False
    assert table.rules.late_joining.candidates(table.state) == ["cray", "zorn"]
    table.state = take_over(table.rules, table.state, "zorn", Dice(Secrets.from_seed("join"))).state
    zorn = table["zorn"]
    entry = table.state.entries["zorn"]
    assert (zorn.seat, zorn.posture, zorn.vp, zorn.reputation, zorn.treasury) == (True, None, 1000, 25, 500)
    assert (entry.own_vp, entry.leading_vp, zorn.level(Tech.WEAPONS), table.armies("zorn", "zorna")) == (
        1000,
        4000,
        3,
        5,
    )
    assert sorted(zorn.ships) == ["scout-1", "transport-1", "transport-2", "warship-1"]
    table.play({"zorn": "send Scout 1 to Sol"} | embark(table, "avon", ["civilian"]))
    assert table["zorn"].ships["scout-1"].is_at("sol")
    assert not table.events("first-contact")


@pytest.mark.pins("powers", "alien-postures")
@pytest.mark.parametrize(("interplanetary", "warships"), [(0, 0), (1, 1)])
def test_aliens_who_can_build_warships_do_and_turn_them_on_the_ships_that_they_hate(met, interplanetary, warships):
    met.teach("zorn", interplanetary=interplanetary)
    met.set_posture("hostile avon")
    met.wait(7)
    assert len(met["zorn"].ships) == warships
    for visitor in ("avon", "brill"):
        met.place(visitor, "zorna", "scout")
    met.play(dice={"space/zorna/zorn/*": 6} if warships else None)
    assert (len(met["avon"].ships), len(met["brill"].ships)) == (1 - warships, 1)
    assert ("Zorn attacked you" in met.told("avon")) == bool(warships)


@pytest.mark.pins("powers")
def test_rebels_have_no_posture_and_so_build_no_warships(table):
    table.teach("zorn", interplanetary=1)
    table["zorn"].posture = None
    table.wait(7)
    assert table["zorn"].ships == {}
