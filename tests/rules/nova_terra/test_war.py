import re
from decimal import Decimal

import pytest

from rules.nova_terra.mechanics.occupation import occupy
from rules.nova_terra.mechanics.reports import update_entry
from rules.nova_terra.state import Partnership, Relation
from rules.nova_terra.terms import Stat
from tests.rules.nova_terra.table import give_marines, give_ship, give_transport, go_to_war

INVASION = "invade Brill East with Guards"


@pytest.fixture(autouse=True)
def _battles_by_one_roll(table):
    """As in games that began before `ship_by_ship`, which test_battles.py covers."""
    table.house_rule(ship_by_ship=False, fleets_sortie=False)


@pytest.fixture
def war(table):
    go_to_war(table)
    return table


def conditions(table):
    return {key: ship.condition for faction in table.state.seats for key, ship in table[faction].ships.items()}


def size(table, faction="avon"):
    return sum(force.size for force in table[faction].forces.values())


def hold(table, output=200, garrison=0, city="brill-east"):
    """Avon occupies one of Brill's cities."""
    table["brill"].cities[city].output = Decimal(output)
    occupy(table.state, city, "brill", "avon")
    if garrison:
        give_marines(table, "Guards", {"LI": garrison}, place=city)
    for faction in ("avon", "brill"):
        update_entry(table.state, faction, with_figures=True)


def two_to_one(table):
    give_ship(table, "Lion", 20_000, readiness="mobilized")
    give_ship(table, "Lamb", 10_000, "brill", readiness="mobilized")


@pytest.mark.pins("naval-combat")
@pytest.mark.parametrize(
    ("roll", "left", "places"),
    [
        pytest.param(80, {"lion": 90, "lamb": 20}, ("brill-north", "brill-east"), id="the stronger wins"),
        pytest.param(81, {"lion": 80, "lamb": 60}, ("avon-north", "brill-north"), id="the weaker wins"),
    ],
)
def test_a_naval_battle_damages_both_and_sends_the_loser_home(war, roll, left, places):
    two_to_one(war)
    war.play({"avon": "sail Lion to Brill North"}, dice={"naval battle/*": roll, "naval damage/*": 4})
    assert conditions(war) == left
    assert (war["avon"].ships["lion"].place, war["brill"].ships["lamb"].place) == places
    assert "in a naval battle off Brill North" in war.told("cray")
    war_news = [event for event in war.record.events if event.section == "War"]
    assert any("%" in event.text for event in war_news)
    assert not any("%" in event.text for event in war_news if event.audience.public)


@pytest.mark.pins("naval-combat")
def test_a_ship_at_nothing_sinks_and_reserves_lose_unrolled(war):
    give_ship(war, "Lion", readiness="mobilized")
    give_ship(war, "Lamb", 30_000, "brill", readiness="reserve")
    record = war.play({"avon": "attack Brill North with the fleet"}, dice={"naval damage/*": 5})
    assert conditions(war) == {"lion": 100}
    assert "Brill lost Lamb" in war.told("cray")
    assert not [roll for roll in record.rolls if roll.label.startswith("naval battle")]


@pytest.mark.pins("naval-combat")
@pytest.mark.parametrize(
    ("answer", "left"), [("defender", {"lion": 80, "lamb": 60}), ("none", {"lion": 100, "lamb": 100})]
)
def test_the_moderator_may_replace_a_naval_result(war, answer, left):
    two_to_one(war)
    dice = {"naval battle/*": 1} | ({"naval damage/*": 4} if answer != "none" else {})
    war.play({"avon": "sail Lion to Brill North"}, dice=dice, answers={"naval-battle/*": answer})
    assert conditions(war) == left


@pytest.mark.pins("naval-combat", "reports")
def test_nations_at_peace_pass_unharmed_and_unseen_and_cobelligerents_add_up(table):
    two_to_one(table)
    give_ship(table, "Wolf", 10_000, "cray", readiness="mobilized")
    table.play({"avon": "sail Lion to Brill North", "cray": "sail Wolf to Brill North"})
    assert "Lion" in table.told("avon")
    assert "Lion" not in table.told("brill")
    go_to_war(table)
    go_to_war(table, "cray")
    assert "at odds of 90%" in table.play().rulings[0].context


@pytest.fixture
def landing(war):
    """100 HI, attack 200, against a city of $1,000: 50 militia, defence 75."""
    give_marines(war, "Guards", {"HI": 100})
    give_transport(war)
    return war


@pytest.mark.pins("marine-combat", "occupation")
def test_a_landing_is_fought_week_by_week_and_the_winner_occupies(landing):
    landing.play({"avon": INVASION}, dice={"landing/*/week 2": 100, "landing/*": 1, "revolt/*": 100})
    (battle,) = landing.events("land-battle")
    assert re.findall(r"(\d+) against (\d+)", battle.text) == [
        ("100", "75"),
        ("186", "68"),
        ("167", "65"),
        ("155", "57"),
    ]
    assert landing.marks("land-battle") == [64, 88, 87, 88]
    assert [roll.passed for roll in battle.rolls] == [True, False, True, True]
    assert "Avon stormed Brill East and took it from Brill. The attackers lost 10 companies" in landing.told("cray")
    assert (size(landing), landing["avon"].forces["guards"].place) == (90, "brill-east")
    assert (landing["brill"].output, list(landing["avon"].held)) == (3000, ["brill-east"])


@pytest.mark.pins("marine-combat")
@pytest.mark.parametrize(("hq", "warship", "attack"), [(0, True, 100), (2, False, 100), (2, True, 125)])
def test_an_hq_spots_for_warships(landing, hq, warship, attack):
    give_marines(landing, "Guards", {"HI": 100 - hq // 2, "HQ": hq})
    give_ship(landing, "Lion")
    escort = ["sail Lion to Brill East"] if warship else []
    landing.play({"avon": [INVASION, *escort]})
    assert f"{attack} against 75" in landing.told("brill")


@pytest.mark.pins("marine-combat", "culture-roll")
@pytest.mark.parametrize(("determination", "left"), [(50, 85), (51, 0)], ids=["escape", "surrender"])
def test_the_beaten_escape_on_determination(landing, determination, left):
    landing.play({"avon": INVASION}, dice={"landing/*": 100, "retreat/avon/*": determination})
    assert (size(landing), landing["avon"].held) == (left, {})
    assert [force.place for force in landing["avon"].forces.values()] == (["avon-north"] if left else [])


@pytest.mark.pins("marine-readiness", "marine-combat")
def test_defenders_fight_and_reserves_are_lost_with_their_city(landing):
    give_marines(landing, "Watch", {"GT": 10}, "brill", place="brill-east", readiness="active")
    give_marines(landing, "Sleepers", {"GT": 99}, "brill", place="brill-east", readiness="reserve")
    landing.play({"avon": INVASION}, dice={"landing/*": 1, "retreat/brill/*": 1, "revolt/*": 100})
    assert "against 120" in landing.told("avon")
    assert {key: force.place for key, force in landing["brill"].forces.items()} == {"watch": "brill-north"}


@pytest.mark.pins("marine-combat")
@pytest.mark.parametrize(("answer", "held"), [("attacker", ["brill-east"]), ("none", [])])
def test_the_moderator_may_replace_the_result_of_a_landing(landing, answer, held):
    landing.house_rule(revolt_chance=0)
    landing.play({"avon": INVASION}, dice={"landing/*": 100}, answers={"landing/*": answer})
    assert (list(landing["avon"].held), size(landing) < 100) == (held, bool(held))


@pytest.mark.pins("marine-transport", "naval-combat")
def test_troops_sink_with_their_ship_and_a_lost_battle_stops_the_landing(war):
    give_marines(war, "Guards", {"HI": 100})
    for name in ("Mule", "Ox"):
        give_transport(war, name, 10_000)
    give_ship(war, "Lamb", 10_000, "brill", place="brill-east")
    war["brill"].cities["brill-east"].at = (9000, 9000)
    war.play({"avon": INVASION}, dice={"naval battle/*": 100, "naval damage/*/mule": 10, "naval damage/*": 1})
    assert (size(war), war["avon"].forces["guards"].place, war.events("land-battle")) == (50, "avon-north", [])


@pytest.mark.pins("war-and-peace")
def test_an_invasion_needs_a_war_which_may_be_declared_in_the_same_turn(table):
    give_marines(table, "Guards", {"HI": 100})
    give_transport(table)
    assert "`declare war on Brill` first" in table.refusal("avon", INVASION)
    table.play({"avon": ["declare war on Brill", INVASION]})
    assert table.events("land-battle")


@pytest.mark.pins("war-and-peace")
def test_peace_calls_off_a_landing(landing):
    landing.play({"avon": [INVASION, "propose peace to Brill"], "brill": "accept Avon"})
    assert (bool(landing.events("landing-cancelled")), size(landing)) == (True, 100)


@pytest.mark.pins("occupation")
@pytest.mark.parametrize(
    ("output", "garrison", "yields"),
    [("200", 100, 100), ("200", 99, 0), ("200.01", 100, 0), ("200.01", 101, "100.005")],
)
def test_garrison_boundary(table, output, garrison, yields):
    hold(table, output, garrison)
    record = table.play(dice={} if yields else {"revolt/*": 100})
    assert table.booked("avon", "Tax") == (4000 + Decimal(yields)) / 50
    assert table.booked("brill", "Tax") == 60
    assert bool(record.rolls) == (not yields)


@pytest.mark.pins("occupation", "arms-supply")
@pytest.mark.parametrize(("arms", "roll", "militia"), [(0, 25, 50), (0, 26, None), (2, 27, 52), (2, 28, None)])
def test_uprising_odds_and_militia(table, arms, roll, militia):
    hold(table, garrison=50)
    dice = {"revolt/*": roll} | ({"arm/*": 1} if arms else {})
    table.play({"cray": ["arm Brill East"] * arms}, dice=dice)
    battles = [event.text.partition(" attacked")[0] for event in table.events("land-battle")]
    assert battles == ([f"Brill East's militia ({militia} companies)"] if militia else [])


@pytest.mark.pins("arms-supply")
def test_a_false_delivery_reads_like_a_true_one_and_the_occupier_sees_neither(table):
    hold(table, garrison=100)
    start = table.state
    heard = []
    for roll in (1, 85):
        table.state = start
        table.play({"brill": "smuggle arms into Brill East"}, dice={"arm/*": roll})
        heard.append((table.told("brill"), table.told("avon"), table.view("avon"), dict(table.state.arms_caches)))
    assert heard[0][:3] == heard[1][:3]
    assert [one[3] for one in heard] == [{"brill-east": 1}, {}]


@pytest.mark.pins("occupation")
def test_an_occupied_harbour_idles_and_comes_back_with_a_successful_uprising(table):
    table.play({"brill": "lay down Sloop named First"})
    hold(table, garrison=10, city="brill-north")
    assert "no shipyard" in table.refusal("brill", "lay down Sloop")
    table.play(dice={"revolt/*": 100})
    assert (table["brill"].ships["first"].job.turns_done, table.booked("brill", "Shipbuilding")) == (1, 0)
    table.play(dice={"revolt/*": 1, "revolt battle/*": 1, "retreat/*": 100})
    assert "threw out the garrison and rejoined Brill" in table.told("cray")
    assert (str(table["brill"].harbours["brill-north"]), table["avon"].held, size(table)) == ("P2 port, S2 yard", {}, 0)


@pytest.mark.pins("occupation")
@pytest.mark.parametrize(
    ("invader", "allied", "holder"), [("brill", False, None), ("cray", True, None), ("cray", False, "cray")]
)
def test_an_occupied_city_can_be_taken_from_its_occupier(table, invader, allied, holder):
    table.house_rule(revolt_chance=0)
    hold(table)
    go_to_war(table, invader, "avon")
    table.state.relate("brill", "cray", Relation(embassy=allied, alliance=allied))
    give_marines(table, "Guards", {"HI": 10}, invader)
    give_transport(table, faction=invader)
    table.play({invader: INVASION})
    assert [key for key in table.state.factions if table[key].held] == ([holder] if holder else [])
    assert ("brill-east" in table["brill"].cities) == (holder is None)


@pytest.mark.pins("occupation")
def test_an_occupier_can_withdraw(table):
    hold(table, garrison=100)
    table.play({"avon": "withdraw from Brill East"})
    assert (table["brill"].output, table["avon"].forces["guards"].place) == (3200, "avon-north")


@pytest.mark.pins("propaganda-culture")
def test_an_occupied_culture_moves_ten_points_a_year_at_a_dollar_each_and_only_by_consent(table):
    hold(table, garrison=100)
    assert "did not understand" in table.refusal("cray", "sway Militarism up 1 in Brill East")
    table.play({"avon": ["sway Militarism down 7 in Brill East", "permit Cray in Brill East"]})
    assert table.booked("avon", "Covert") == -7
    assert "only 3 more points" in table.refusal("cray", "sway Militarism up 4 in Brill East")
    table.play({"cray": "sway Militarism up 3 in Brill East"})
    assert (table["avon"].held["brill-east"].culture[Stat.MILITARISM], table["brill"].culture[Stat.MILITARISM]) == (
        46,
        50,
    )


@pytest.mark.pins("occupied-partnership")
@pytest.mark.parametrize(("militarism", "paid", "upkeep", "economy"), [(50, 10, 5, 4200), (51, 0, 0, 4000)])
def test_a_matched_city_rolls_alone_and_as_a_partner_needs_no_garrison(table, militarism, paid, upkeep, economy):
    table.house_rule(revolt_chance=0)
    hold(table)
    table["avon"].culture[Stat.DETERMINATION] = 51
    assert "Determination is 50, not 51" in table.refusal("avon", "integrate Brill East")
    table["avon"].culture[Stat.DETERMINATION] = 50
    record = table.play({"avon": "integrate Brill East"}, dice={"*/Chauvinism": 51, "*/Militarism": militarism})
    assert (len(record.rolls), table.booked("avon", "Treaties")) == (2, -paid)
    table.play()
    assert (table.booked("avon", "Treaties"), table.view("avon").economy) == (-upkeep, economy)


@pytest.mark.pins("occupied-partnership", "amalgamation")
def test_a_partner_city_is_annexed_after_ten_years(table):
    hold(table)
    table["avon"].held["brill-east"].partner_turns = 29
    assert "1 more turn" in table.refusal("avon", "annex Brill East")
    table.play()
    table.play({"avon": "annex Brill East"})
    assert (table["avon"].output, table["avon"].held, table.view("avon").treaty_upkeep) == (4200, {}, 0)


@pytest.mark.pins("amalgamation")
def test_an_absorbed_nation_brings_its_forces_and_harbours(table):
    for faction in ("avon", "minor"):
        give_marines(table, "1st Marines", {"LI": 5}, faction)
    table.state.relate(
        "avon", "minor", Relation(embassy=True, alliance=True, partnership=Partnership(patron="avon", turns=30))
    )
    table.play({"avon": "amalgamate Minor", "brill": "sabotage Minor North"})
    assert (size(table), sorted(table["avon"].harbours)) == (10, ["avon-north", "minor-north"])


@pytest.mark.pins("military-sabotage")
@pytest.mark.parametrize(("tons", "roll", "condition"), [(2000, 6, 40), (500, 1, 90), (8000, 6, 85), (90_000, 1, 99)])
def test_a_limpet_mine_is_scaled_by_tonnage(table, tons, roll, condition):
    give_ship(table, "Lamb", tons, "brill")
    table.play({"avon": "sabotage Lamb"}, dice={"limpet/*": 1, "limpet damage/*": roll})
    assert conditions(table) == {"lamb": condition}
    assert "Lamb was holed" in table.told("brill")
    assert "Lamb" not in table.told("cray")


@pytest.mark.pins("military-sabotage")
@pytest.mark.parametrize(("timing", "odds"), [("", "86%"), ("after the battle", "80%")])
def test_a_limpet_mine_goes_off_before_the_battle_unless_timed_for_after(war, timing, odds):
    give_ship(war, "Lion", 4000, readiness="mobilized")
    give_ship(war, "Lamb", 2000, "brill", readiness="mobilized")
    dice = {"limpet/*": 1, "limpet damage/*": 2, "naval battle/*": 1, "naval damage/*": 1}
    record = war.play({"avon": ["sail Lion to Brill North", f"limpet Lamb {timing}"]}, dice=dice)
    assert (odds in record.rulings[0].context, conditions(war)["lamb"]) == (True, 60)


@pytest.mark.pins("military-sabotage")
@pytest.mark.parametrize(("wait", "condition"), [(1, 70), (2, 100)], ids=["she goes there", "too late"])
def test_a_placed_mine_waits_for_her_until_the_year_ends(table, wait, condition):
    give_ship(table, "Lamb", 2000, "brill")
    table.play({"avon": "limpet Lamb at Cape Regret"}, dice={"limpet/*": 1, "limpet damage/*": 3})
    table.wait(wait)
    assert conditions(table) == {"lamb": 100}
    table.play({"brill": "sail Lamb to Cape Regret"})
    assert conditions(table) == {"lamb": condition}


@pytest.mark.pins("espionage")
@pytest.mark.parametrize(
    ("mission", "truth"),
    [
        ("shadow Lamb", "Brill's Lamb lies at Brill West, at 60%"),
        ("scout Brill West", "Brill has 1 ship and 40 companies of marines under arms at Brill West"),
        ("spy on Brill about war orders", "Brill is sending ships to Avon East, but not to invade"),
    ],
)
def test_the_rest_of_the_spys_menu(war, mission, truth):
    give_ship(war, "Lamb", 2000, "brill", place="brill-west", condition=60)
    give_marines(war, "Watch", {"LI": 40}, "brill", place="brill-west")
    start = war.state
    answers = []
    for roll in (1, 85):
        war.state = start
        war.play({"avon": mission, "brill": "sail Lamb to Avon East"}, dice={f"{mission.split()[0]}/*": roll})
        answers += [event.text for event in war.events("spy-report")]
    true, false = answers
    assert true == f"Your spy reports that {truth}."
    assert false != true
    assert false.split()[:6] == true.split()[:6]


def test_orders_against_a_city_that_the_moderator_removed_fail_cleanly(landing):
    give_ship(landing, "Lion")
    del landing["brill"].cities["brill-east"]
    record = landing.play({"avon": ["sail Lion to Brill East", "scout Brill East", INVASION]})
    assert record.refused == {"sail": 1, "scout": 1, "invade": 1}
