from decimal import Decimal

import pytest

from rules.core.errors import Refused
from rules.core.turns.rulings import Answer
from rules.shiva import RULES
from rules.shiva.forces import land_strength, sea_strength
from rules.shiva.mechanics.battles import losses
from rules.shiva.state import Troops
from rules.shiva.terms import Centre, Origin, Region, Stat

ATTACK = "attack Brillford with 10 divisions"
WON = {"battle/*": 1}
LOST = {"battle/*": 100}
TO_ASIA = [Region.WAF, Region.IOS, Region.IP, Region.EAS]


@pytest.mark.pins("battles")
@pytest.mark.parametrize(
    ("troops", "stats", "skill", "strength"),
    [
        pytest.param(Troops(standing=10), {Stat.ARMY: 0, Stat.MORALE: 0}, 0, "10", id="a rabble"),
        pytest.param(Troops(standing=10), {}, 0, "16.8", id="conscripts of average confidence"),
        pytest.param(Troops(hired=10), {}, 0, "21.6", id="hired professionals"),
        pytest.param(Troops(standing=10), {Stat.MILITARY: 2}, 1, "21", id="well led"),
    ],
)
def test_strength(table, troops, stats, skill, strength):
    assert land_strength(troops, table.arrange("avon", stats).stats, skill, table.state.house) == Decimal(strength)


def test_strength_at_sea(table):
    assert sea_strength(10, table["avon"].stats, 0, table.state.house) == Decimal("14.4")


@pytest.mark.pins("battles")
@pytest.mark.parametrize(("smaller", "winner", "loser"), [(10, 1, 3), (9, 0, 3), (1, 0, 1), (25, 2, 8)])
def test_losses(table, smaller, winner, loser):
    assert losses(smaller, table.state.house) == (winner, loser)


@pytest.mark.pins("battles", "army-confidence")
@pytest.mark.parametrize(
    ("face", "holder", "divisions", "confidence"), [(39, "avon", (9, 7), (3, 1)), (40, "brill", (7, 9), (1, 3))]
)
def test_equal_armies_favour_the_one_on_its_own_land(table, face, holder, divisions, confidence):
    assert table.quote("avon", ATTACK).warning == "This means war with Brill."
    table.play({"avon": ATTACK}, dice={"battle/brillford": face})
    assert table.state.place("brillford").owner == holder
    assert (table["avon"].divisions, table["brill"].divisions) == divisions
    assert (table["avon"].stats[Stat.MORALE], table["brill"].stats[Stat.MORALE]) == confidence
    assert [war.sides for war in table.state.wars] == [("avon", "brill")]
    assert [event.audience.includes("cathay") for event in table.events("war-declared")] == [True]


@pytest.mark.pins("army-confidence")
def test_confidence_moves_one_step_however_many_battles(table):
    table.play({"avon": ["attack Brillford with 5 divisions", "attack Brillwick with 5 divisions"]}, dice=WON)
    assert (table["avon"].stats[Stat.MORALE], table["brill"].stats[Stat.MORALE]) == (3, 1)


@pytest.mark.pins("battles")
def test_armies_that_march_out_leave_their_homes_open(table):
    table.play({"avon": ATTACK, "brill": "attack Avonford with 10 divisions"})
    assert (table.state.place("brillford").owner, table.state.place("avonford").owner) == ("avon", "brill")
    assert [event.rolls for event in table.events("battle")] == [(), ()]


@pytest.mark.pins("battles", "stories-and-projects")
def test_both_plans_reach_the_moderator_who_can_tilt_the_odds(table):
    orders = {"avon": f"{ATTACK}: cross the marsh by night", "brill": "defend: flood the marsh"}
    tilted = {"battle/*": Answer(value="20%", story="The marsh was dry.")}
    (ruling,) = table.play(orders, answers=tilted).rulings
    assert (ruling.quote, ruling.routine) == ("Avon: cross the marsh by night\nBrill: flood the marsh", False)
    assert table.marks("battle") == [48]
    assert [event.audience.includes("brill") for event in table.events("battle")] == [True]
    assert "by night" in ruling.quote
    assert "by night" not in table.told("brill")


def test_a_battle_without_plans_does_not_wait_for_the_moderator(table):
    assert [ruling.routine for ruling in table.play({"avon": ATTACK}).rulings] == [True]


@pytest.mark.pins("battles")
@pytest.mark.parametrize(("face", "holder", "fleets"), [(50, "avon", (5, 3)), (51, "cathay", (3, 5))])
def test_a_landing_must_win_at_sea_first(table, face, holder, fleets):
    table.arrange("avon", voyages=TO_ASIA)
    table.arrange("cathay", divisions=0)
    table.play({"avon": "attack Cathayford with 10 divisions and 5 squadrons"}, dice={"sea-battle/*": face})
    assert table.state.place("cathayford").owner == holder
    assert (table["avon"].squadrons, table["cathay"].squadrons, table["avon"].divisions) == (*fleets, 10)
    assert list(table["avon"].garrisons) == (["cathayford"] if holder == "avon" else [])


@pytest.mark.pins("unrest-and-events")
def test_a_lost_battle_is_a_grievance(table):
    table.play({"avon": ATTACK}, dice=LOST | {"unrest/avon": 2})
    assert "Unrest broke out over defeat" in table.told("avon")
    assert table.marks("unrest") == [2]


def test_squadrons_alone_fight_only_at_sea(table):
    table.play({"avon": "raid Brillford with 5 squadrons"}, dice={"sea-battle/*": 1})
    assert (table.state.place("brillford").owner, table["brill"].squadrons) == ("brill", 3)


@pytest.mark.parametrize(
    ("position", "line", "why", "suggestion"),
    [
        ({}, "attack Brillford", "Say how many divisions", ATTACK),
        ({}, "attack Brillford with 11 divisions", "10 divisions free at home", ""),
        ({}, "attack Brillton with 5 divisions", "falls only after its other cities", ""),
        ({}, "attack Antwerp with 5 divisions", "cannot be conquered", ""),
        ({}, "attack Avonford with 5 divisions", "yours already", ""),
        ({"voyages": [Region.WAF], "squadrons": 0}, "attack Ghana with 5 divisions", "need a squadron", ""),
        (
            {"voyages": TO_ASIA},
            "attack Cathayford with 5 divisions",
            "past their fleet",
            "attack Cathayford with 5 divisions 5 squadrons",
        ),
    ],
)
def test_attacks_that_cannot_be_made(table, position, line, why, suggestion):
    table.arrange("avon", **position)
    with pytest.raises(Refused, match=why) as refused:
        table.draft("avon", line)
    assert refused.value.suggestion == suggestion


def test_a_place_sees_one_battle_and_the_second_army_pays_nothing(table):
    for faction in ("avon", "brill"):
        table.arrange(faction, voyages=[Region.WAF])
    table.play(dict.fromkeys(("avon", "brill"), "attack Ghana with 10 divisions"))
    assert len(table.events("battle")) == 1
    assert sorted(table.booked(faction, "Overseas") for faction in ("avon", "brill")) == [-1, 0]


@pytest.mark.pins("battles", "population")
def test_a_nation_is_taken_city_by_city_and_its_colonies_go_with_the_last(table):
    table.arrange("avon", divisions=20)
    table.arrange("brill", divisions=0, voyages=[Region.WAF], colonies=["Ghana"])
    populations = []
    for city in ("Brillford", "Brillmouth", "Brillwick", "Brillton"):
        table.play({"avon": f"attack {city} with 5 divisions", "brill": "1 EP on Education"})
        populations.append((table["avon"].population, table["brill"].population))
    assert populations == [(4, 4), (5, 3), (5, 3), (6, 2)]
    assert (table.state.seats, list(table["avon"].colonies), table.state.wars) == (["avon", "cathay"], ["ghana"], [])
    assert "Ghana: 2/5, 1 group of colonists" in table.page("avon", "nation")
    assert RULES.maps(table.view("avon"))["world"](table.view("avon")).alt_text


def test_the_game_ends_with_one_nation_left(table):
    table["cathay"].active = False
    table.arrange("brill", divisions=0, cities={"brillton": table["brill"].cities["brillton"]})
    table.play({"avon": "attack Brillton with 5 divisions"})
    assert table.state.ending == "Avon is the last nation standing."


def test_a_nation_that_takes_a_city_as_it_loses_its_last_lives_on(table):
    table.arrange("brill", cities={"brillton": table["brill"].cities["brillton"]})
    table.play({"avon": "attack Brillton with 10 divisions", "brill": "attack Avonford with 10 divisions"})
    assert (table["brill"].active, table["brill"].capital) == (True, "avonford")


@pytest.mark.pins("trade-centers", "economic-centers")
@pytest.mark.parametrize(("face", "centres"), [(25, {}), (26, {Centre.TRADE: Origin.WON})])
def test_a_captured_trade_centre_may_be_ruined_and_an_economic_centre_is_a_plain_city(table, face, centres):
    table.arrange("brill", population=10, economic_centres=["brillford"])
    table["brill"].cities["brillford"].centres[Centre.TRADE] = Origin.BUILT
    table.play({"avon": ATTACK}, dice=WON | {"ruin/*": face})
    assert (table["avon"].cities["brillford"].centres, table["avon"].economic_centres) == (centres, [])
    assert table.cost("avon", "TC in Avonford: wool") == 4


@pytest.mark.pins("religious-centers")
@pytest.mark.parametrize(("faith", "culture"), [("Brillism", 3), ("Avonism", 2)])
def test_a_captured_religious_centre_serves_only_its_own_faith(table, faith, culture):
    table.arrange("avon", faith=faith)
    table.play({"brill": "RC in Brillford: relics"})
    table.play({"avon": ATTACK}, dice=WON)
    assert (table.state.entries["avon"].culture, table.state.entries["brill"].culture) == (culture, 2)


@pytest.mark.pins("battles")
@pytest.mark.parametrize(
    ("answer", "at_war"), [(["accept Avon peace"], False), (["propose peace to Avon"], False), ([], True)]
)
def test_peace_needs_both_and_calls_off_the_turns_attacks(table, answer, at_war):
    assert "not at war" in table.refusal("avon", "propose peace to Brill")
    table.play({"avon": "declare war on Brill"})
    table.play({"avon": ["propose peace to Brill", ATTACK], "brill": answer})
    assert (bool(table.state.wars), bool(table.events("battle"))) == (at_war, at_war)
    assert len(table.events("peace")) == (0 if at_war else 1)


def test_an_enemys_garrison_defends_its_trading_post_which_the_victor_takes(table):
    table.arrange("avon", voyages=[Region.WAF])
    table.arrange("brill", voyages=[Region.WAF], posts=["Ghana"], squadrons=1)
    table.play({"brill": ["station 5 divisions in Ghana", "declare war on Avon"]})
    table.play({"avon": "attack Ghana with 10 divisions"}, dice=WON)
    assert "Avon took Ghana from Brill" in table.told("brill")
    assert (list(table["avon"].posts), table["brill"].posts, table["brill"].army.standing) == (["ghana"], {}, 8)
