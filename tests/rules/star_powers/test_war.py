import pytest

from rules.star_powers.state import TradingPost, Unit

SIX_FACES_TWICE = (1, 2, 3, 4, 5, 6) * 2


@pytest.mark.pins("space-combat", "tech-effects")
@pytest.mark.parametrize(
    ("weapons", "shields", "hits"),
    [(0, 0, 4), (1, 0, 6), (2, 2, 4), pytest.param(4, 0, 10, id="a 1 misses"), pytest.param(0, 4, 2, id="a 6 hits")],
)
def test_hits_in_space(met, weapons, shields, hits):
    met.teach("avon", weapons=weapons)
    met.teach("brill", shields=shields)
    met.place("avon", "vega", "warship", 3)
    met.place("brill", "vega", "scout", 12)
    met.play({"avon": "fire on Brill at Vega"}, dice={"space/vega/avon/*": SIX_FACES_TWICE})
    assert len(met["brill"].ships) == 12 - hits


@pytest.mark.pins("ground-combat", "tech-effects")
@pytest.mark.parametrize(("own", "theirs", "hits"), [(0, 0, 4), (2, 1, 6), (0, 1, 2)])
def test_hits_on_the_ground(met, own, theirs, hits):
    met.teach("avon", ground=own)
    met.teach("brill", ground=theirs)
    met.place("avon", "vega", "army", 4)
    met.place("brill", "vega", "mission", 8)
    met.play({"avon": "attack Brill at Vega"}, dice={"ground/vega/avon/*": SIX_FACES_TWICE})
    assert len(met["brill"].troops["vega"]) == 8 - hits


@pytest.mark.pins("space-combat", "cargo", "turn-sequence")
def test_fire_is_returned_at_once_and_falls_on_armed_ships_first(met):
    met.place("avon", "sol", "warship")
    met.place("brill", "vega", "warship")
    met.place("brill", "vega", "transport", 1, civilians=50, damage=1)
    orders = {"avon": ["send Warship 1 to Vega", "fire on Brill at Vega"], "brill": "unload from Transport 1"}
    met.play(orders, dice={"space/*": 6})
    assert met["avon"].ships == met["brill"].ships == met.world("vega").people == {}
    assert "You lost 1 warship; Brill lost 1 transport and 1 warship." in met.told("avon")
    assert met["avon"].sightings["vega"].turn == 1


@pytest.mark.pins("space-combat")
def test_unarmed_ships_are_screened_and_nobody_fires_unbidden(met):
    met.place("avon", "vega", "warship")
    met.place("brill", "vega", "warship")
    met.place("brill", "vega", "scout", 5)
    met.play()
    assert not met.rolled("space")
    met.play({"avon": "fire on Brill at Vega"}, dice={"space/vega/avon/*": (6, 6, 1, 1), "space/*": 1})
    assert [ship.damage for ship in met["brill"].ships.values()] == [2, 0, 0, 0, 0, 0]


@pytest.mark.pins("missed-orders", "space-combat")
@pytest.mark.parametrize(
    ("orders", "silent", "fights"),
    [([], [], True), ([], ["avon"], False), (["cease fire"], [], False), (["cease fire at Sol"], [], True)],
)
def test_an_attack_stands_until_silence_or_a_ceasefire(met, orders, silent, fights):
    for one in ("avon", "brill"):
        met.place(one, "vega", "warship")
    met.play({"avon": "fire on Brill at Vega"}, dice={"space/*": 1})
    met.play({"avon": orders}, silent=silent)
    assert bool(met.events("battle")) == fights


@pytest.mark.pins("space-combat")
def test_an_attack_needs_forces_there_or_on_their_way(met):
    met.place("avon", "sol", "warship")
    met.play({"avon": "fire on Brill at Far"})
    assert "no warship at Far" in met.told("avon")
    met.play({"avon": ["fire on Brill at Far", "send Warship 1 to Far"]})
    met.wait(2)
    assert met["avon"].attacks
    met.play({"avon": "send Warship 1 to Sol"})
    assert not met["avon"].attacks


@pytest.mark.pins("space-combat", "alliances")
@pytest.mark.parametrize(("their_ships_at", "vp"), [("vega", -20), ("rigel", 0)])
def test_firing_on_an_ally_breaks_the_alliance_first(table, their_ships_at, vp):
    table.ally("avon", "brill")
    table.place("avon", "vega", "warship")
    table.place("brill", their_ships_at, "warship")
    table.play({"avon": "fire on Brill at Vega"})
    assert (table.vp("avon", "Breaking"), table.vp("brill", "Breaking"), bool(table["brill"].allies)) == (vp, 0, not vp)


@pytest.mark.pins("experience")
@pytest.mark.parametrize(("battles", "dice"), [(0, 3), (1, 4), (2, 4), (3, 5), (5, 5), (6, 6)])
@pytest.mark.parametrize(("opponent", "learns"), [("warship", 1), ("transport", 0)])
def test_experience_adds_dice_and_comes_from_armed_opponents(met, battles, dice, opponent, learns):
    met.place("avon", "vega", "warship", battles=battles, regular_from=99)
    met.place("brill", "vega", opponent)
    met.play({"avon": "fire on Brill at Vega"}, dice={"space/*": 1})
    assert len(met.rolled("space/vega/avon")[0].faces) == dice
    assert met["avon"].ships["warship-1"].battles == battles + learns


@pytest.mark.pins("space-combat")
@pytest.mark.parametrize(("key", "damage"), [("sol", 0), ("rigel", 0), ("capella", 2), ("vega", 2)])
def test_damage_mends_at_an_own_or_allied_world(table, key, damage):
    table.ally("avon", "brill")
    table.place("avon", key, "warship", damage=2)
    table.play()
    assert table["avon"].ships["warship-1"].damage == damage


@pytest.mark.pins("bombardment", "ground-combat", "vp-penalties", "villains")
@pytest.mark.parametrize(
    ("order", "villain", "killed", "vp", "reputation"),
    [
        ("bombard Brill civilians", None, 80, -13, -7),
        ("bombard Brill civilians", "brill", 80, 0, 0),
        pytest.param("bombard Cray civilians", "cray", 80, -13, -7, id="bombardment goes by the ruler"),
        ("attack Brill civilians", None, 30, -8, -4),
        pytest.param("attack Cray civilians", "cray", 30, 0, 0, id="armies go by nationality"),
        pytest.param("attack Cray civilians", "brill", 30, -8, -4, id="a villain's subjects are not villains"),
        ("bombard Cray post", None, 0, -30, -16),
        ("bombard Cray post", "brill", 0, -25, -13),
        ("attack Cray post", "cray", 0, -25, -13),
    ],
)
def test_the_price_of_a_strike(met, order, villain, killed, vp, reputation):
    met.settle("rigel", "cray", 100, rules=False)
    met.world("rigel").post = TradingPost(owner="cray")
    met.place("avon", "rigel", "warship")
    met.place("avon", "rigel", "army")
    if villain:
        met.fund(villain, reputation=-1)
    met.play({"avon": f"{order} at Rigel"}, dice={"*/rigel/avon/*": 5})
    deeds = ("Bombarding", "Killing", "Attacking")
    assert (met.vp("avon", *deeds), met.reputation("avon", *deeds)) == (vp, reputation)
    assert (met.world("rigel").population, met.world("rigel").post is None) == (5100 - killed, "post" in order)


@pytest.mark.pins("trading-posts")
def test_missing_a_post_costs_as_much(met):
    met.world("rigel").post = TradingPost(owner="cray")
    met.place("avon", "rigel", "army")
    met.play({"avon": "attack Cray post at Rigel"}, dice={"assault/*": 4})
    assert (met.vp("avon", "Attacking"), met.world("rigel").post.damage) == (-25, 0)


@pytest.mark.pins("bombardment", "ground-combat")
def test_a_space_battle_prevents_bombardment_and_a_garrison_a_massacre(met):
    for one in ("avon", "brill"):
        met.place(one, "rigel", "warship")
        met.place(one, "rigel", "army")
    orders = ["bombard Brill civilians at Rigel", "attack Brill civilians at Rigel"]
    met.play({"avon": orders, "brill": "fire on Avon at Rigel"}, dice={"space/*": 1})
    assert not met.events("strike")
    assert [event.audience.factions for event in met.events("attack-foiled")] == [("avon",), ("avon",)]


@pytest.mark.pins("bombardment", "radiation")
@pytest.mark.parametrize(("hits", "people"), [(4, 5000), (5, 2990)])
def test_heavy_bombardment_poisons_a_world_for_ten_turns(met, hits, people):
    met.place("avon", "rigel", "warship", 2)
    met.place("brill", "rigel", "army", 2)
    met.play({"avon": "bombard Brill at Rigel"}, dice={"bombard/*": (5,) * hits + (4,) * (8 - hits)})
    assert (met.armies("brill", "rigel"), met.vp("avon", "Bombarding")) == (0, -5)
    met.wait(11)
    assert met.world("rigel").population == people


@pytest.mark.pins("colonising")
def test_killing_the_last_civilians_costs_the_award_but_dying_out_does_not(met):
    met.settle("vega", "brill", 5)
    met.settle("dust", "brill", 1)
    met.world("dust").poisoned_turns = 1
    met.place("avon", "vega", "army")
    met.play({"avon": "attack Brill civilians at Vega"}, dice={"assault/*": 6})
    assert [met.vp(one, "Emptying") for one in ("avon", "brill")] == [-10, 0]
    assert [met.world(key).ruler for key in ("vega", "dust")] == [None, None]


@pytest.mark.pins("control-points", "villains")
@pytest.mark.parametrize(
    ("people", "kind", "standing", "ruler"),
    [
        (99, "army", "", "avon"),
        (100, "army", "", None),
        (101, "army", "", "brill"),
        (199, "army", "villain", "avon"),
        (201, "army", "villain", "brill"),
        (9, "mission", "", "avon"),
        (11, "mission", "", "brill"),
        (1, "army", "ally", "brill"),
    ],
)
def test_control(met, people, kind, standing, ruler):
    met.settle("vega", "brill", people)
    met.place("avon", "vega", kind)
    if standing == "villain":
        met.fund("avon", reputation=-1)
    if standing == "ally":
        met.ally("avon", "brill")
    met.play()
    assert met.world("vega").ruler == ruler


@pytest.mark.pins("control-points", "production")
def test_armies_hold_no_empty_world_and_a_disputed_one_makes_nothing(met):
    met.place("avon", "dust", "army")
    met.world("vega").people = {"avon": 500, "brill": 500}
    met.play()
    assert (met.world("dust").ruler, met.money("avon", "Production")) == (None, 313)


@pytest.mark.pins("world-loss")
@pytest.mark.parametrize(
    ("worlds", "armies", "had", "lost", "captured"),
    [
        pytest.param({"vega": 2000}, 21, (1000, 600), (100, 60), 60, id="case-world-loss"),
        pytest.param({"vega": 2000}, 20, (1000, 600), (100, 60), 0, id="uncontrolled: the money vanishes"),
        pytest.param({"vega": 2000, "far": 2000}, 21, (1000, 600), (200, 120), 120, id="one base for both"),
        pytest.param({"vega": 2000}, 21, (-50, -50), (0, 0), 0, id="nothing from a negative amount"),
    ],
)
def test_losing_worlds(met, worlds, armies, had, lost, captured):
    met.settle("rigel", "brill", 10_000 - sum(worlds.values()))
    met.fund("brill", vp=had[0], treasury=had[1] + met["brill"].public_works)
    for key, people in worlds.items():
        met.settle(key, "brill", people)
        met.place("avon", key, "army", armies)
    met.play()
    assert (-met.vp("brill", "Losing"), -met.money("brill", "Losing"), met.reputation("brill", "Losing")) == (*lost, 0)
    assert (met.money("avon", "Capturing"), met.vp("avon", "Capturing")) == (captured, 0)


@pytest.mark.pins("homeworld")
def test_a_homeworld_may_be_named_only_after_the_old_one_is_lost(met):
    met.settle("vega", "avon", 100)
    assert "Sol is your homeworld" in met.refusal("avon", "homeworld Vega")
    met.place("brill", "sol", "army", 51)
    met.play()
    met.play()
    assert met["avon"].homeworld is None
    met.play({"avon": ["homeworld Vega", "public works 0"]}, dice={"revolt/vega": 36})
    met.play()
    assert (met["avon"].homeworld, met.rolled("revolt/vega")) == ("vega", [])


@pytest.mark.pins("revolt", "villains")
@pytest.mark.parametrize(
    ("foreigners", "villain", "chance"), [(0, False, 1), (1, False, 3), (0, True, 3), (1, True, 5)]
)
@pytest.mark.parametrize("over", [0, 1])
def test_the_odds_of_a_revolt(table, foreigners, villain, chance, over):
    table.settle("vega", "avon", 101)
    table.world("vega").add_people("brill", foreigners)
    table.fund("avon", reputation=-1 if villain else 25)
    table.play({"avon": "public works 0"}, dice={"revolt/vega": chance + over})
    assert table.world("vega").people["avon"] == (101 if over else 50)
    assert table.rolled("revolt/vega")[0].sides == 36


@pytest.mark.pins("revolt", "homeworld")
@pytest.mark.parametrize(
    ("works", "scenario", "at_risk"), [(6, True, []), (0, False, ["vega"]), (0, True, ["sol", "vega"])]
)
def test_which_worlds_can_revolt(table, works, scenario, at_risk):
    table.house_rule(homeworlds_revolt=scenario)
    table.settle("vega", "avon", 100)
    table.play({"avon": f"public works {works}"})
    assert [roll.label for roll in table.rolled("revolt/")] == [f"revolt/{key}" for key in at_risk]


@pytest.mark.pins("revolt")
@pytest.mark.parametrize(
    ("kind", "battles", "chance"),
    [
        ("army", 0, 3),
        ("army", 1, 3),
        ("army", 3, 1),
        ("army", 6, 0),
        ("transport", 0, 2),
        ("transport", 1, 1),
        ("transport", 3, 0),
        ("transport", 6, 0),
    ],
)
def test_which_units_join_a_revolt_even_without_civilians(table, kind, battles, chance):
    table.settle("vega", "brill", 10)
    table.world("vega").ruler = "avon"
    table.place("avon", "vega", kind, 6, battles=battles, regular_from=99)
    dice = {f"defect/vega/{kind}": 1, "revolt-side/*": 1}
    dice |= {f"defect/vega/{kind}#{face}": face for face in range(2, 7)}
    table.play({"avon": "public works 0"}, dice={"revolt/vega": 1, **(dice if chance else {})})
    assert [len(list(table[one].units())) for one in ("avon", "brill")] == [6 - chance, chance]


@pytest.mark.pins("breakaway-powers", "revolt")
def test_rebels_become_a_power_that_only_witnesses_know(table):
    table.settle("vega", "avon", 101)
    table.place("avon", "vega", "transport", civilians=7, troops=[Unit(kind="army")])
    table.play({"avon": "public works 0"}, dice={"revolt/vega": 1, "defect/*": 1})
    rebels = table["free-vega"]
    assert (rebels.seat, rebels.posture, rebels.homeworld, rebels.tech) == (False, None, None, table["avon"].tech)
    assert (table.world("vega").ruler, rebels.ships["transport-1"].cargo) == ("free-vega", {"civilian": 7, "army": 1})
    assert (table.view("avon").others, table.view("brill").others) == ({"free-vega": "Free Vega"}, {})
    table.play({"avon": "teach Weapons to Free Vega"})
    assert table["free-vega"].posture is None
