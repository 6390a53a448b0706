"""Raising units, paying them, and moving them."""

import pytest

from rules.core.history.edits import apply_edits
from rules.core.orders.forms import write_order
from rules.core.reading.post import read_post
from rules.homebrew import RULES
from rules.homebrew.forecast import forecast_of
from tests.rules.homebrew.small_map import DIPLOMACY, IDS, UNITS, MapTable, small_atlas


@pytest.fixture
def table():
    return MapTable(UNITS + DIPLOMACY + 'battles.stances = ["steady", "at all costs"]').station(
        "avon", "Avonby", army=3
    )


def booked(table, text):
    draft = table.draft("avon")
    read_post(text, RULES.order_kinds(table.state.house), lambda: draft, lambda order, _: draft.add(order))
    return [write_order(order, draft) for order in draft.orders]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2 armies Avonby -> Ford", "move 2 armies from Avonby to Ford"),
        ("march an army to the Glen", "move 1 army to Glen"),
        ("take Ford with two armies", "move 2 armies to Ford"),
        ("All armies march from Avonby to Ford", "move all armies from Avonby to Ford"),
        ("send our armies to Ford", "move all armies to Ford"),
        ("move 1 army from 1 to 2", "move 1 army from Avonby to Ford"),
        ("attack Ford at all costs: by night", "move to Ford at all costs: by night"),
        ("defend Avonby: behind the river", "hold Avonby: behind the river"),
        ("recruit 2 horses in Weald", "raise Horse ×2 in Weald"),
        ("ship 2 armies from Avonby to Ford", "move 2 armies from Avonby to Ford"),
        ("garrison Weald with 1 army", "move 1 army to Weald"),
        ("expand into Ford", "move to Ford"),
        ("claim Ford", "move to Ford"),
        ("capture Ford using 2 armies from Avonby", "move 2 armies from Avonby to Ford"),
        ("invade Ford from Avonby with everything", "move everything from Avonby to Ford"),
        ("send all our troops to Ford", "move everything to Ford"),
        ("disband 2 armies at Avonby", "disband 2 armies in Avonby"),
        ("move 2 armies Avonby - Ford", "move 2 armies from Avonby to Ford"),
        ("2 armies Avonby - Ford", "move 2 armies from Avonby to Ford"),
        ("army Avonby–Ford", "move 1 army from Avonby to Ford"),
        ("move Avonby-Ford", "move from Avonby to Ford"),
        ("move half my armies from Avonby to Ford", "move half the armies from Avonby to Ford"),
        ("send half of the army to Ford", "move half the armies to Ford"),
        ("attack Ford with half our troops", "move half to Ford"),
        ("move half from Avonby to Ford", "move half from Avonby to Ford"),
        ("move 2 armies to Glen via Weald", "move 2 armies to Glen via Weald"),
        ("march 2 armies through Weald and Glen to Ford", "move 2 armies to Ford via Weald, Glen"),
        ("move 1 army from Avonby to Glen by way of Weald", "move 1 army from Avonby to Glen via Weald"),
        ("move 2 armies to Weald, then Glen", "move 2 armies to Glen via Weald"),
        ("move 2 armies to Weald and then on to Glen", "move 2 armies to Glen via Weald"),
        ("move 2 armies to Weald, then Glen, then Ford", "move 2 armies to Ford via Weald, Glen"),
        ("move 1 army to Weald, then take Glen: by night", "move 1 army to Glen via Weald: by night"),
        ("move 1 army to Weald, then 1 army to Ford", "move 1 army to Weald; move 1 army to Ford"),
        ("move 1 army to Weald, then Avonby to Ford", "move 1 army to Weald; move from Avonby to Ford"),
        ("take Weald with 2 armies, then Glen", "move 2 armies to Glen via Weald"),
        ("move Avonby to Weald, then Glen", "move from Avonby to Glen via Weald"),
        ("move 1 army to Weald from Avonby, then Glen", "move 1 army from Avonby to Glen via Weald"),
        ("attack Ford: first the bridge, then Glen", "move to Ford: first the bridge, then Glen"),
        ("Avonby - Ford", ""),
        ("take Ford and Weald", "move to Ford; move to Weald"),
    ],
)
def test_orders_are_read_as_people_type_them(table, typed, meant):
    for text in (typed, meant):
        assert "; ".join(booked(table, text)) == meant


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["move 4 armies from Avonby to Ford"], "only 3 armies"),
        (["move 2 armies from Avonby to Ford", "move 2 armies from Avonby to Weald"], "only 1 army left"),
        (["move from Weald to Ford"], "no units in Weald"),
        (["move 1 army to Moor"], "Declare war first"),
        (["move 1 army to Sound"], "only ships"),
        (["move 1 army to Isle"], "no open way"),
        (["move 2 to Ford"], "did not understand"),
        (["take Ford Glen"], "did not understand"),
        (["move 2 armies Avonby - Ford - Glen"], "via"),
        (["move 2 armies Avonby - Weald - Glen - Ford"], "via"),
        (["move 1 army to Glen via Moor"], "no open way"),
        (["move 1 army to Glen via Glen"], "once"),
        (["move 1 army to Ford via Sound"], "not by ferry"),
        (["move 2 armies to Ford", "move half the armies to Weald"], "too few"),
        (["raise fleet", "move 1 fleet from Sound to Deep"], "too new"),
        (["raise fleet", "move 1 army to Isle"], "no open way"),
        (["raise fleet in Weald"], "no coast"),
        (["raise fleet in Deep"], "no coast on Deep"),
        (["raise army in Ford"], "not yours"),
    ],
)
def test_an_order_is_refused_with_its_cause(table, lines, cause):
    assert cause in table.refusal("avon", *lines)


def test_new_units_can_march_at_once_and_take_unowned_land(table):
    table.play({"avon": ["raise 2 armies", "move 5 armies to Ford", "raise fleet"]})
    assert (table.armies("avon"), table.owner("Ford")) == ({"Ford": 5}, "avon")
    assert (table.at("Sound").units, table.booked("avon")) == ({"avon": {"fleet": 1}}, -10)


def test_units_take_no_unowned_land_where_it_must_be_claimed():
    table = MapTable(UNITS, settings="occupy = false").station("avon", "Avonby", army=1)
    table.play({"avon": "take Ford"})
    assert (table.armies("avon"), table.owner("Ford")) == ({"Ford": 1}, None)


def test_a_force_goes_at_the_pace_of_its_slowest_and_a_long_march_goes_on(table):
    table.station("avon", "Avonby", horse=2)
    table.play({"avon": ["move 1 horse to Glen", "move 1 army, 1 horse from Avonby to Glen"]})
    assert table.at("Glen").units == {"avon": {"horse": 1}}
    table.play()
    assert (table.at("Glen").units, table.state.journeys) == ({"avon": {"army": 1, "horse": 2}}, [])


def test_a_march_keeps_to_the_places_that_it_was_to_go_by(table):
    stands = []
    for orders in ({"avon": "move 3 armies to Ford via Weald and Glen"}, {}, {}):
        table.play(orders)
        stands.append(table.armies("avon"))
    assert (stands, table.state.journeys) == ([{"Weald": 3}, {"Glen": 3}, {"Ford": 3}], [])


@pytest.mark.parametrize(
    ("order", "stands"),
    [
        ("move 2 armies to Weald, then Glen", {"Avonby": 1, "Weald": 6}),
        ("move 4 armies to Glen via Weald", {"Avonby": 3, "Glen": 4}),
        ("move half the armies to Weald", {"Avonby": 2, "Weald": 5}),
    ],
)
def test_a_garrison_on_the_way_stays_if_others_can_go_and_is_no_part_of_a_half(table, order, stands):
    table.station("avon", "Weald", army=4)
    table.play({"avon": order})
    assert table.armies("avon") == stands


@pytest.mark.parametrize(
    "way",
    [
        "from Avonby - Weald - Glen",
        "to Weald - Glen - Ford",
        "to Weald - Glen-Ford",
        "to Weald - Glen -> Ford",
        "to Weald - Glen, Ford",
        "to Weald - Glen and Ford",
        "to Weald - Glen via Ford",
        "to Weald - the Glen",
        "to Weald - Glen: by night",
    ],
)
def test_the_rest_of_a_chain_in_a_post_is_no_plan(table, way):
    assert booked(table, f"move 2 armies {way}") == []


@pytest.mark.parametrize(
    ("mark", "plan"),
    [
        (" -", "Glen must not know"),
        (" -", "Glen and Ford must not know"),
        (":", "Glen - keep it guessing"),
        (":", "Ford-side ambush"),
    ],
)
def test_a_plan_may_open_with_a_place(table, mark, plan):
    assert booked(table, f"move 2 armies to Weald{mark} {plan}") == [f"move 2 armies to Weald: {plan}"]


def test_half_leaves_the_odd_unit_and_a_sea_can_be_named_as_the_way(table):
    table.station("avon", "Sound", fleet=1)
    table.play({"avon": "move half to Isle via Sound"})
    assert table.armies("avon") == {"Avonby": 2, "Isle": 1}


@pytest.mark.parametrize(("order", "ends_in"), [("hold Ford", "Ford"), ("move 3 armies to Avonby", "Avonby")])
def test_another_order_ends_a_long_march(table, order, ends_in):
    table.play({"avon": "move all armies to Glen"})
    assert table.armies("avon") == {"Ford": 3}
    table.play({"avon": order})
    assert (table.armies("avon"), table.state.journeys) == ({ends_in: 3}, [])


def test_a_war_can_be_declared_and_begun_in_one_turn_and_a_force_halts_in_enemy_land(table):
    table.station("avon", "Ford", horse=1)
    table.play({"avon": ["declare war against Brill", "move 1 horse to Brillby"]})
    assert [table.owner(place) for place in ("Moor", "Brillby")] == ["avon", "brill"]


def test_ships_ferry_as_many_as_they_have_room_for_over_a_chain_of_seas(table):
    table.station("avon", "Sound", fleet=1).station("avon", "Deep", fleet=1).bind("war", "avon", "brill")
    assert "room for only 2" in table.refusal("avon", "move from Avonby to Isle")
    assert "no open way" in table.refusal("avon", "move 2 armies to Isle", "move 1 army to Isle")
    table.play({"avon": ["move 1 army to Isle", "move 1 army to Moor"]})
    assert table.armies("avon") == {"Avonby": 1, "Moor": 1, "Isle": 1}


def test_fleets_fight_only_at_war_and_a_new_enemy_stops_the_ferry(table):
    table.station("avon", "Sound", fleet=1).station("brill", "Sound", fleet=1)
    table.play()
    assert not table.events("battle")
    table.play({"avon": "move 1 army to Isle", "brill": "declare war against Avon"})
    assert (len(table.events("battle")), table.armies("avon")) == (1, {"Avonby": 3})


@pytest.mark.parametrize(("avon", "brill", "owner"), [(2, 1, "avon"), (1, 2, "brill"), (2, 2, None)])
def test_at_peace_the_larger_force_takes_an_empty_place_and_equals_leave_it_disputed(table, avon, brill, owner):
    table.station("brill", "Moor", army=2)
    table.play({"avon": f"move {avon} armies to Ford", "brill": f"move {brill} armies to Ford"})
    assert (table.owner("Ford"), len(table.at("Ford").units)) == (owner, 1 if owner else 2)


def test_enemies_never_pass_each_other_and_the_weaker_is_attacked(table):
    table.station("brill", "Ford", army=2).bind("war", "avon", "brill")
    table.play({"avon": "move all armies to Ford", "brill": "move all armies to Avonby"}, dice={"battle/*": 1})
    assert [ruling.key for ruling in table.record.rulings] == [f"battle/{IDS['Ford']}/avon"]
    assert table.owner("Avonby") == "avon"


def test_allies_cross_each_others_land_and_go_home_when_the_alliance_ends(table):
    table.station("avon", "Ford", army=1).bind("alliance", "brill", "avon")
    table.play({"avon": "move from Ford to Moor"})
    assert (table.armies("avon"), table.owner("Moor")) == ({"Avonby": 3, "Moor": 1}, "brill")
    table.play({"brill": "end alliance with Avon"})
    assert table.armies("avon") == {"Avonby": 4}


def test_peace_ends_a_war_before_anyone_marches_and_war_tears_up_a_peace(table):
    table.station("avon", "Ford", army=1).bind("war", "avon", "brill")
    kinds = {kind.kind for kind in RULES.order_kinds(table.state.house)}
    assert kinds & {"end-alliance", "end-war"} == {"end-alliance"}
    table.play({"brill": "propose peace to Avon", "avon": ["accept Brill peace", "move from Ford to Moor"]})
    assert (table.owner("Moor"), [one[0] for one in table.state.all_treaties()]) == ("brill", ["peace"])
    table.play({"avon": "declare war against Brill"})
    assert [one[0] for one in table.state.all_treaties()] == ["war"]


def test_upkeep_comes_after_income_and_the_unpaid_desert():
    table = MapTable(
        """units.army.upkeep = 5\nunits.horse.upkeep = 4\nsteps = [{ name = "Tax", add = { gold = 4 } }]"""
    )
    table.station("avon", "Avonby", army=4, horse=3)
    assert "2 horses" in RULES.warnings(table.draft("avon"))[0]
    assert not RULES.warnings(table.draft("avon", "disband 2 horses in Avonby"))
    table.play()
    assert (table.at("Avonby").units, table["avon"].funds["gold"]) == ({"avon": {"army": 4, "horse": 1}}, 0)


def test_a_number_of_units_is_not_sent_from_every_place_along_with_all_of_another_kind(table):
    table.station("avon", "Avonby", horse=1).station("avon", "Weald", army=1, horse=1)
    assert "from" in table.refusal("avon", "move all armies, 1 horse to Ford")
    table.play({"avon": "move all armies, 1 horse from Avonby to Ford"})
    assert table.at("Ford").units == {"avon": {"army": 3, "horse": 1}}


@pytest.mark.parametrize("order", ["disband 1 fleet in Sound", None])
def test_ships_that_are_disbanded_ferry_nobody(table, order):
    table.station("avon", "Sound", fleet=1)
    table.play({"avon": ["move 1 army to Isle", *filter(None, [order])]})
    assert table.owner("Isle") == (None if order else "avon")


def test_a_long_march_shrinks_with_its_units_and_ends_with_them():
    table = MapTable("units.army.upkeep = 10").station("avon", "Avonby", army=3)
    table.play({"avon": "move all armies to Brillby"})
    assert [journey.units for journey in table.state.journeys] == [{"army": 2}]
    gone = RULES.map_rules.read_effect(table.state, "-2 armies in Ford", [])
    assert apply_edits(RULES, table.state, [gone]).state.journeys == []


def test_everything_is_every_kind_from_every_place_but_no_ship(table):
    table.station("avon", "Weald", horse=1).station("avon", "Sound", fleet=1)
    table.play({"avon": "move everything to Ford"})
    assert table.at("Ford").units == {"avon": {"army": 3, "horse": 1}}
    assert table.at("Sound").units == {"avon": {"fleet": 1}}


def on_slow_ground(steps):
    table = MapTable(UNITS, small_atlas(Ford={"terrain": "Mountain"}), f"slow.mountains = {steps}")
    return table.station("avon", "Avonby", army=1, horse=1)


@pytest.mark.parametrize(("unit", "steps", "turns"), [("army", 1, 1), ("army", 3, 3), ("horse", 2, 1), ("horse", 3, 2)])
@pytest.mark.parametrize("is_repeated", [False, True])
def test_slow_ground_takes_as_long_as_is_quoted_even_if_the_order_is_given_again(unit, steps, turns, is_repeated):
    table = on_slow_ground(steps)
    order = f"move 1 {unit} from Avonby to Ford"
    assert table.draft("avon", order).entries[0].quote.detachments[0].turns == turns
    owners = []
    for turn in range(turns):
        table.play({"avon": order} if is_repeated or not turn else {})
        owners.append(table.owner("Ford"))
    assert owners == [None] * (turns - 1) + ["avon"]


def test_the_way_goes_round_slow_ground():
    table = on_slow_ground(2)
    table.play({"avon": "move 1 horse to Glen"})
    assert table.at("Glen").units == {"avon": {"horse": 1}}


@pytest.mark.parametrize(("armies", "is_warned"), [(1, False), (2, True)])
def test_taking_units_off_a_march_is_pointed_out(table, armies, is_warned):
    table.play({"avon": "move 3 armies from Avonby to Glen"})
    draft = table.station("avon", "Ford", army=1).draft("avon", f"move {armies} armies from Ford to Avonby")
    assert ("Glen" in draft.entries[0].quote.warning) == is_warned


@pytest.mark.parametrize(("orders", "places"), [([], 4), (["hold Ford"], 3)])
def test_the_forecast_counts_on_marches_that_are_under_way(table, orders, places):
    table.play({"avon": "move 3 armies from Avonby to Glen"})
    assert len(forecast_of(table.draft("avon", *orders)).position.map.owned("avon")) == places
