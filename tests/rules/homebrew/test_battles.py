"""Avon attacks Moor, which is Brill's, from Ford."""

import pytest

from rules.homebrew import RULES
from tests.rules.homebrew.small_map import IDS, UNITS, MapTable

ONE_ROUND = "battles = { rounds = 1 }"
ATTACK = {"avon": "move from Ford to Moor"}


def front(rules=ONE_ROUND, attackers=4, defenders=3, units=UNITS, settings=""):
    table = MapTable(units + rules, settings=settings)
    return table.station("avon", "Ford", army=attackers).station("brill", "Moor", army=defenders)


def dice(avon, brill):
    return {"battle/*/1/avon": avon, "battle/*/1/brill": brill}


@pytest.mark.parametrize(
    ("thrown", "owner", "avon", "brill"),
    [
        pytest.param(dice(1, 1), "avon", {"Moor": 4}, {"Brillby": 3}, id="the stronger takes the field"),
        pytest.param(dice(1, (5, 1, 1)), "brill", {"Ford": 3}, {"Moor": 3}, id="a tie is the defender's"),
        pytest.param(dice((6, 5, 4, 1), (6, 1, 1)), "avon", {"Moor": 3}, {"Brillby": 1}, id="both lose at once"),
        pytest.param(dice(6, 6), "avon", {"Moor": 1}, {}, id="no survivors"),
    ],
)
def test_a_battle_by_the_dice(thrown, owner, avon, brill):
    table = front()
    table.play(ATTACK, dice=thrown)
    assert (table.owner("Moor"), table.armies("avon"), table.armies("brill")) == (owner, avon, brill)


@pytest.mark.parametrize(
    ("answer", "owner", "avon", "brill"),
    [
        ("attacker", "avon", {"Moor": 3}, {"Brillby": 1}),
        ("attacker-rout", "avon", {"Moor": 3}, {}),
        ("defender", "brill", {"Ford": 2}, {"Moor": 2}),
        ("defender-rout", "brill", {}, {"Moor": 2}),
        ("neither", "brill", {"Ford": 4}, {"Moor": 3}),
    ],
)
def test_the_moderator_changes_the_result_with_one_answer(answer, owner, avon, brill):
    table = front()
    table.play(ATTACK, dice=dice((6, 5, 4, 1), (6, 1, 1)), answers={"battle/*": answer})
    assert (table.owner("Moor"), table.armies("avon"), table.armies("brill")) == (owner, avon, brill)
    assert bool(table.events("battle")[0].rolls) == (answer == "attacker")


@pytest.mark.parametrize(
    ("judged", "plan", "waits"), [("true", "", True), ("false", "", False), ("false", ": in the bog", True)]
)
def test_a_battle_is_one_ruling_with_its_dice_and_plans_that_no_enemy_reads(judged, plan, waits):
    table = front(f"battles = {{ rounds = 1, judged = {judged} }}")
    [ruling] = table.play(ATTACK | {"brill": f"hold Moor{plan}"}, dice=dice(1, 1)).rulings
    assert (ruling.default, len(ruling.rolls), not ruling.routine) == ("attacker", 2, waits)
    assert "4 armies" in ruling.context
    assert ("bog" in ruling.quote) == bool(plan)
    assert "bog" not in table.told("avon")


def test_terrain_and_forts_count_for_the_defender():
    units = """units.army.strength = 'IF(side.attacking, 1, 1 + place.fort + (place.terrain = "hills"))'\n"""
    table = front(attackers=5, defenders=2, units=units, settings="stats.fort.start = 1")
    table.play(ATTACK, dice=dice((1,) * 5, (1,) * 6))
    assert table.owner("Moor") == "brill"


@pytest.mark.parametrize(("stance", "rolls"), [("", 0), (" at all costs", 2)])
def test_an_outnumbered_attacker_turns_back_unless_it_is_pressed(stance, rolls):
    retreat = 'AND(side.units < enemy.units, side.stance = "wary")'
    table = front(f"""battles = {{ rounds = 1, stances = ["wary", "at all costs"], retreat = '{retreat}' }}""", 2, 3)
    record = table.play({"avon": f"move from Ford to Moor{stance}"}, dice=dice(1, 1) if rolls else {})
    assert (len(record.rolls), table.armies("avon")) == (rolls, {"Ford": 2})


def test_the_first_kinds_fall_first_and_rounds_go_on_with_what_is_left():
    table = front('battles = { rounds = 2, hits = "side.units - 1" }', 2, 3).station("avon", "Ford", horse=2)
    table.play(ATTACK)
    assert table.at("Moor").units == {"avon": {"horse": 2}}


def test_a_loser_with_no_way_out_is_captured_and_a_lost_capital_is_replaced():
    table = MapTable(UNITS + ONE_ROUND).station("avon", "Moor", army=4).station("brill", "Brillby", army=1)
    table.state.board().give(IDS["Isle"], "brill")
    table.play({"avon": "move 3 armies from Moor to Brillby"}, dice=dice(1, 1))
    assert (table.armies("brill"), table.owner("Brillby"), table.at("Brillby").capital) == ({}, "avon", False)
    assert table.at("Isle").capital


def test_battles_come_before_income():
    table = front(ONE_ROUND + '\nsteps = [{ name = "Tax", add = { gold = "COUNT(owned)" } }]')
    table.play(ATTACK, dice=dice(1, 1))
    assert (table.booked("avon"), table.booked("brill")) == (3, 1)


def test_allies_fight_as_one_side_and_share_their_losses():
    table = front('battles = { rounds = 1, hits = "3" }\ntreaties.pact.relation = "passage"', 4, 5)
    table.bind("pact", "avon", "cray").station("cray", "Ford", army=2)
    record = table.play(ATTACK | {"cray": "move from Ford to Moor"})
    assert (len(record.rulings), table.owner("Moor")) == (1, "avon")
    assert table.at("Moor").units == {"avon": {"army": 2}, "cray": {"army": 1}}


def test_a_third_side_fights_the_winner():
    table = front('battles = { rounds = 1, hits = "1" }', 5, 1).station("cray", "Ford", army=2)
    record = table.play(ATTACK | {"cray": "move from Ford to Moor"})
    assert (len(record.rulings), table.at("Moor").units) == (2, {"avon": {"army": 3}})


@pytest.mark.parametrize(("settings", "cray_hears"), [("", True), ("sight = 1", False), ("sight = 3", True)])
def test_only_those_who_can_see_a_battle_hear_of_it_or_see_it_painted(settings, cray_hears):
    table = front(settings=settings)
    table.play(ATTACK, dice=dice(1, 1))
    view = table.view("cray")
    look = RULES.paintings(view)["world"](view).looks[IDS["Moor"]]
    assert ("Moor" in table.told("cray")) == cray_hears
    assert {look.battle, look.changed, bool(look.forces), not look.fogged} == {cray_hears}


def test_a_plan_goes_with_a_long_march_and_holds_the_turn_of_its_battle():
    table = MapTable(UNITS + "battles = { rounds = 1, judged = false }")
    table.station("avon", "Avonby", army=2).station("brill", "Moor", army=1)
    table.play({"avon": "move from Avonby to Moor: through the bog"})
    [ruling] = table.play().rulings
    assert ("bog" in ruling.quote, ruling.routine) == (True, False)


def test_an_attacker_that_the_moderator_turns_back_loses_nothing_even_with_its_way_back_cut():
    table = front().station("cray", "Glen", army=1)
    table.play(ATTACK | {"cray": "move from Glen to Ford"}, answers={"battle/*": "neither"})
    assert (table.owner("Ford"), table.armies("avon")) == ("cray", {"Avonby": 4})


def test_armies_too_large_for_a_die_each_still_fight():
    table = front(attackers=60_000, defenders=30_000)
    [ruling] = table.play(ATTACK).rulings
    assert (ruling.default, table.owner("Moor")) == ("attacker", "avon")
    assert table.armies("avon")["Moor"] == pytest.approx(50_000, rel=0.05)


@pytest.mark.parametrize(("visible", "is_told"), [("public", True), ("private", False), ("moderator", False)])
def test_a_strength_that_rests_on_a_secret_is_told_only_to_the_moderator(visible, is_told):
    units = f'stats.drill = {{ start = 7, visible = "{visible}" }}\nunits.army.strength = "drill + side.attacking"\n'
    table = front(units=units)
    [ruling] = table.play(ATTACK, dice=dice(1, 1)).rulings
    [account] = table.events("battle")
    assert ("strength 32" in ruling.context, "strength 32" in account.text) == (True, is_told)
    # A side throws a die for each point of its strength.
    assert {len(roll.faces) for roll in ruling.rolls} == {21, 32}
    assert (bool(account.rolls), account.secret_roll) == (is_told, not is_told)


def test_the_card_says_whose_dice_were_whose():
    [ruling] = front().play(ATTACK, dice=dice((6, 5, 4, 1), (3, 2, 2))).rulings
    assert {roll.check.title: roll.faces for roll in ruling.rolls} == {"Avon": (6, 5, 4, 1), "Brill": (3, 2, 2)}
