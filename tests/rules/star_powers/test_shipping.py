import pytest

from rules.star_powers.state import TradingPost
from rules.star_powers.terms import Cargo


@pytest.mark.pins("travel", "tech-effects", "missed-orders")
@pytest.mark.parametrize(
    ("kind", "drive", "to", "turns"),
    [("transport", 1, "Rigel", 1), ("transport", 1, "Far", 3), ("scout", 1, "Far", 2), ("warship", 4, "Far", 1)],
)
def test_a_trip_counts_the_turn_of_departure_and_needs_no_further_orders(table, kind, drive, to, turns):
    table.teach("avon", interstellar=drive)
    table.place("avon", "sol", kind)
    table.play({"avon": f"send {kind} 1 to {to}"})
    for _ in range(turns - 1):
        assert to.lower() not in table["avon"].sightings
        assert "cannot turn in flight" in table.refusal("avon", f"send {kind} 1 to Vega")
        table.play(silent=["avon"])
    assert table["avon"].ships[f"{kind}-1"].is_at(to.lower())
    assert to.lower() in table["avon"].sightings
    assert [to in event.text for event in table.events("arrival")] == [True]


@pytest.mark.pins("travel")
def test_where_ships_cannot_be_sent(table):
    table.place("avon", "sol", "scout", 2)
    assert "already at Sol" in table.refusal("avon", "send Scout 1 to Sol")
    assert "already moves Scout 2" in table.refusal("avon", "send Scout 1, Scout 2 to Vega", "send Scout 2 to Far")
    table.teach("avon", interstellar=0)
    assert "Interstellar Travel 1" in table.refusal("avon", "send Scout 1 to Vega")


@pytest.mark.pins("travel", "missed-orders")
def test_a_scheduled_run_loops_through_silence_until_it_is_halted(table):
    table.place("avon", "sol", "transport")
    table.play({"avon": "route Transport 1 via Vega unload, Sol load 30 civilians"})
    assert table.world("vega").people == {"avon": 30}
    table.wait(4, silent=["avon"])
    assert (table.world("vega").population, table.world("sol").population) == (90, 4910)
    table.play({"avon": "halt Transport 1"})
    table.wait(2)
    assert table["avon"].ships["transport-1"].is_at("vega")


@pytest.mark.pins("travel")
def test_a_run_never_takes_the_last_civilian(table):
    table.settle("vega", "avon", 40)
    table.place("avon", "vega", "transport")
    table.play({"avon": "route Transport 1 via Vega load civilians, Sol unload"})
    assert table.world("vega").people == {"avon": 1}


@pytest.mark.pins("travel")
@pytest.mark.parametrize(
    ("order", "problem"),
    [
        ("route Transport 1 via Vega", "2 to 6 stops"),
        ("route Transport 1 via Sol, Vega, Dust, Fume, Far, Rigel, Zorna", "2 to 6 stops"),
        ("route Transport 1 via Sol, Vega, Vega", "follows itself"),
        ("route Transport 1 via Sol load, Vega unload", "what to load"),
        ("route Transport 1 via Sol load 0 armies, Vega unload", "1 or more"),
        ("route Scout 1 via Sol load armies, Vega unload", "Only a transport"),
    ],
)
def test_runs_that_make_no_sense(table, order, problem):
    table.place("avon", "sol", "transport")
    table.place("avon", "sol", "scout")
    assert problem in table.refusal("avon", order)


@pytest.mark.pins("cargo")
def test_a_hold_is_filled_by_size_and_emptied_by_kind(table):
    table.place("avon", "sol", "transport")
    table.place("avon", "sol", "army", 2)
    table.place("avon", "sol", "mission")
    table.world("sol").luxuries = 3
    loads = [f"load {what} onto Transport 1" for what in ("armies", "a mission", "2 luxuries", "civilians")]
    assert "room for 0 luxury lots" in table.refusal("avon", *loads, "load luxuries onto Transport 1")
    assert "0 armies left" in table.refusal("avon", loads[0], loads[0])
    table.play({"avon": loads})
    assert table["avon"].ships["transport-1"].cargo == {"civilian": 20, "army": 2, "mission": 1, "luxury": 2}
    table.play(
        {"avon": ["send Transport 1 to Far", "unload 1 army from Transport 1", "unload people from Transport 1"]}
    )
    table.wait(2)
    assert (table.armies("avon", "far"), table.world("far").people) == (1, {"avon": 20})
    assert table["avon"].ships["transport-1"].cargo == {"army": 1, "mission": 1, "luxury": 2}


@pytest.mark.pins("cargo")
def test_only_own_nationals_can_be_loaded(table):
    table.settle("vega", "brill", 50, rules=False)
    table.settle("vega", "avon", 60)
    table.place("avon", "vega", "transport")
    assert "60 civilians left" in table.refusal("avon", "load 61 civilians onto Transport 1")


@pytest.mark.pins("colonising")
def test_case_colonise(table):
    table.place("avon", "sol", "transport", 3)
    worlds = ("Vega", "Dust", "Fume")
    table.play({"avon": [f"carry 1 civilian to {to} on Transport {ship}" for ship, to in enumerate(worlds, 1)]})
    assert (table.vp("avon", "Colonising"), table.reputation("avon", "Landing")) == (16, -2)
    assert {table.world(key.lower()).ruler for key in worlds} == {"avon"}


@pytest.mark.pins("colonising")
@pytest.mark.parametrize(
    ("theirs", "lot", "founder"), [(9, {}, "avon"), (11, {}, "brill"), (10, {"colonise/*": 2}, "brill")]
)
def test_the_largest_party_founds_the_colony(table, theirs, lot, founder):
    table.place("avon", "sol", "transport")
    table.place("brill", "rigel", "transport")
    orders = {one: f"carry {size} civilians to Vega on Transport 1" for one, size in (("avon", 10), ("brill", theirs))}
    table.play(orders, dice=lot)
    assert {one: table.vp(one, "Colonising") for one in orders} == {"avon": 0, "brill": 0, founder: 10}


@pytest.mark.pins("colonising")
@pytest.mark.parametrize(("key", "charted", "settlers"), [("vega", True, 100), ("vega", False, 1), ("dust", True, 1)])
def test_colonise_risks_a_full_load_only_on_a_world_known_to_be_fit(table, key, charted, settlers):
    table.place("avon", "sol", "transport")
    table.place("avon" if charted else "brill", key, "scout")
    table.introduce("avon", "brill")
    table.play({"avon": [f"colonise {key} using Transport 1", "ally with Brill"], "brill": "ally with Avon"})
    assert table.world(key).people == {"avon": settlers}


@pytest.mark.pins("colonising", "world-loss")
def test_evacuating_costs_only_the_award_and_resettling_scores_again(table):
    table.settle("vega", "avon", 100)
    table.fund("avon", vp=10_000)
    table.place("avon", "vega", "transport")
    assert "last people" in table.quote("avon", "load civilians onto Transport 1").warning
    table.play({"avon": "load civilians onto Transport 1"})
    assert (table.vp("avon", "Emptying", "Losing"), table.reputation("avon", "Emptying")) == (-10, -5)
    assert table.world("vega").ruler is None
    table.play({"avon": "unload from Transport 1"})
    assert table.vp("avon", "Colonising") == 10


@pytest.mark.pins("population", "radiation", "reputation")
def test_settlers_who_do_not_fit_stay_aboard_and_poison_adds_to_the_price(table):
    table.settle("fume", "avon", 15)
    table.world("fume").poisoned_turns = 2
    table.place("avon", "sol", "transport")
    assert "costs 3 reputation" in table.quote("avon", "carry 8 civilians to Fume on Transport 1").warning
    table.play({"avon": "carry 8 civilians to Fume on Transport 1"})
    assert table["avon"].ships["transport-1"].civilians == 3
    assert table.reputation("avon", "Landing") == -15
    assert "kept 3 civilians aboard" in table.told("avon")


@pytest.mark.pins("luxury-goods")
@pytest.mark.parametrize(
    ("ruler", "people", "lots", "vp", "reputation", "paid"),
    [("brill", 10, 2, 1, 1, 60), ("brill", 9, 1, 1, 0, 30), ("brill", 10, 4, 1, 1, 75), ("avon", 10, 2, 0, 1, 0)],
)
def test_luxuries_are_rewarded_once_for_each_world(table, ruler, people, lots, vp, reputation, paid):
    table.settle("vega", ruler, people)
    table.world("sol").luxuries = 8
    table.place("avon", "sol", "transport", 2)
    table.play({"avon": [f"carry {lots} luxuries to Vega on Transport {ship}" for ship in (1, 2)]})
    assert [table.vp(one, "Luxuries") for one in ("avon", "brill")] == [vp, vp]
    assert (table.reputation("avon", "Luxuries"), table.money("avon", "Luxuries")) == (reputation, paid)
    assert (table["avon"].ships["transport-1"].cargo, table.world("vega").luxuries) == ({}, 0)


@pytest.mark.pins("luxury-goods")
@pytest.mark.parametrize(("move", "why"), [([], "made on Sol"), (["send Transport 1 to Vega"], "nobody lives on Vega")])
def test_where_luxuries_cannot_be_delivered(table, move, why):
    table.world("sol").luxuries = 2
    table.place("avon", "sol", "transport")
    table.play({"avon": ["load luxuries onto Transport 1", "unload from Transport 1", *move]})
    assert table["avon"].ships["transport-1"].cargo == {Cargo.LUXURY: 2}
    assert why in table.told("avon")


@pytest.mark.pins("trading-posts", "trade-missions")
def test_a_mission_becomes_a_post_that_pays_both_sides(met):
    met.place("avon", "rigel", "mission", 2)
    met.place("avon", "sol", "mission")
    assert "another power holds" in met.refusal("avon", "found post at Sol")
    met.play({"avon": "found post at Rigel"})
    assert (met.money("avon", "Founding"), len(met["avon"].troops["rigel"])) == (-200, 1)
    assert (met.money("avon", "Trading"), met.money("brill", "Hosting"), met.vp("avon", "Trading")) == (10, 10, 1)
    assert "already has" in met.refusal("avon", "found post at Rigel")


@pytest.mark.pins("trading-posts")
def test_a_post_passes_to_the_captor_of_its_world(met):
    met.settle("vega", "brill", 50)
    met.world("vega").post = TradingPost(owner="avon")
    met.place("cray", "vega", "army")
    met.play()
    assert met.world("vega").post.owner == "cray"
    assert "passed to Cray" in met.told("avon")
