"""Naval battles that are fought ship by ship. Those decided by one roll are in test_war.py."""

import pytest

from benchmarks.nova_terra_duels import duel
from rules.nova_terra import RULES
from rules.nova_terra.battle.profiles import attack_on, fleet_wide, minefield_t, profile_of
from rules.nova_terra.design.figures import Design, Tech
from rules.nova_terra.design.typed import read_figures
from rules.nova_terra.forces import new_ship
from rules.nova_terra.house import NovaHouse
from rules.nova_terra.state import Partnership, Relation
from rules.nova_terra.tactics import Range
from rules.nova_terra.terms import Readiness, Stat
from tests.rules.nova_terra.table import give_marines, give_transport, go_to_war

HOUSE = NovaHouse()
INVASION = "invade Brill East with Guards"


def design(text):
    """A stock design, perhaps with changes: `sloop`, or `sloop: 30 knots`."""
    stock, _, changes = text.partition(": ")
    return Design(**HOUSE.stock_designs[stock].amended(read_figures(changes)).model_dump())


def give_fleet(table, faction, text, ships=1, place=None):
    nation = table[faction]
    plan = design(text)
    key = f"class-{len(nation.designs)}"
    nation.designs[key] = plan
    for _ in range(ships):
        name = f"{nation.name}{len(nation.ships) + 1}"
        ship = new_ship(name, key, plan, place or nation.capital, table.state.house)
        ship.readiness = Readiness.MOBILIZED
        nation.ships[name.lower()] = ship


def damage_to(table, faction, ships):
    return 100 * ships - sum(ship.condition for ship in table[faction].ships.values())


def winner(table):
    (news,) = table.events("naval-battle")
    return news.text.partition(" beat ")[0]


@pytest.fixture
def war(table):
    go_to_war(table)
    return table


@pytest.mark.pins("naval-combat", "ships-in-battle")
@pytest.mark.parametrize(
    ("stock", "prey", "counter"),
    [
        ("cutter", "attack-submarine", "sloop"),
        ("sloop", "torpedo-boat", "patrol-cruiser"),
        ("patrol-cruiser", "sloop", "attack-submarine"),
        ("patrol-submarine", "torpedo-boat", "cutter"),
        ("torpedo-boat", "battleship", "destroyer"),
        ("attack-submarine", "heavy-cruiser", "destroyer"),
        ("destroyer", "attack-submarine", "light-cruiser"),
        ("light-cruiser", "patrol-cruiser", "heavy-cruiser"),
        ("heavy-cruiser", "light-cruiser", "battleship"),
        ("battleship", "heavy-cruiser", "attack-submarine"),
    ],
)
def test_at_equal_cost_each_stock_warship_has_its_prey_and_its_counter(stock, prey, counter):
    assert duel(design(stock), design(prey), HOUSE, trials=6) > 0.8
    assert duel(design(stock), design(counter), HOUSE, trials=6) < 0.2


@pytest.mark.pins("ships-in-battle")
@pytest.mark.parametrize(
    ("better", "worse"),
    [
        pytest.param("destroyer", "destroyer: no guns, no torpedoes, armament 0 t, ordnance 0 t", id="any arms"),
        pytest.param("light-cruiser: armament 800 t", "light-cruiser: armament 400 t", id="more guns"),
        pytest.param("heavy-cruiser", "heavy-cruiser: guns 120 mm", id="guns that pierce"),
        pytest.param("sloop", "sloop: guns 300 mm", id="guns that suit the hull"),
        pytest.param("light-cruiser", "light-cruiser: no armour", id="armour"),
        pytest.param("sloop: 28 knots", "sloop: 16 knots", id="speed"),
        pytest.param("sloop", "sloop: seakeeping 0.4", id="seakeeping"),
        pytest.param("light-cruiser: guns 76 mm, torpedoes 533 mm", "light-cruiser: guns 76 mm", id="torpedoes"),
    ],
)
def test_the_cleverer_of_two_designs_of_one_price_wins(better, worse):
    assert duel(design(better), design(worse), HOUSE, trials=24) > 0.7


@pytest.mark.pins("ships-in-battle")
def test_arms_and_armour_count_only_as_far_as_the_hull_can_work_them():
    claimed = profile_of(design("light-cruiser: armament 3000 t, armour 3000 t, machinery 0 t"), HOUSE.battle)
    # 57% of 8,000 t, less 1,542 t of engines for 32 knots and 150 t of troop space.
    assert round(6000 - claimed.overload_t) == 2868


@pytest.mark.pins("technology-in-battle", "technology")
@pytest.mark.parametrize(
    ("shooter", "known", "fitted", "target", "protection", "distance", "factor"),
    [
        ("light-cruiser", Tech.RADAR_FIRE_CONTROL, "", "sloop", "", Range.MEDIUM, 1.2),
        ("light-cruiser", Tech.CAPPED_SHELLS, "", "heavy-cruiser", "", Range.MEDIUM, 1.45),
        ("sloop", None, "ASW mortars", "attack-submarine", "", Range.LONG, 1.6),
        ("sloop", None, "AA and DP guns", "torpedo-boat", "", Range.CLOSE, 1.5),
        ("torpedo-boat", None, "", "battleship", "torpedo bulkheads", Range.CLOSE, 0.6),
        ("sloop", Tech.ASW_MORTARS, "", "attack-submarine", "", Range.LONG, 1),
    ],
)
def test_what_a_technology_does_to_a_ships_fire(shooter, known, fitted, target, protection, distance, factor):
    plain = attack_on(profile_of(design(shooter), HOUSE.battle), profile_of(design(target), HOUSE.battle), distance)
    advanced = profile_of(design(f"{shooter}: {fitted}"), HOUSE.battle, fleet_wide([known]))
    harm, _ = attack_on(advanced, profile_of(design(f"{target}: {protection}"), HOUSE.battle), distance)
    assert harm / plain[0] == pytest.approx(factor, abs=0.01)


@pytest.mark.pins("technology-in-battle")
def test_missiles_reach_far_through_armour_and_aa_guns_stop_half():
    sloop, rocketeer, target, guarded = (
        profile_of(design(text), HOUSE.battle)
        for text in ("sloop", "sloop: missiles and rockets", "battleship", "battleship: AA and DP guns")
    )
    harms = [attack_on(*pair, Range.LONG)[0] for pair in ((sloop, target), (rocketeer, target), (rocketeer, guarded))]
    assert harms == pytest.approx([0, 79.2, 39.6])


@pytest.mark.pins("technology-in-battle")
@pytest.mark.parametrize(
    ("tech", "enemy"),
    [
        (Tech.LONG_RANGE_SONAR, "attack-submarine"),
        (Tech.LONG_RANGE_RADAR, "destroyer"),
        (Tech.UNDERWAY_REFUELLING, "heavy-cruiser"),
    ],
)
def test_a_fleet_fares_better_for_what_its_nation_knows(war, tech, enemy, no_sum_of_floats):
    give_fleet(war, "avon", "heavy-cruiser", 6)
    give_fleet(war, "brill", enemy, 6)
    start = war.state
    margins = []
    for research in ({}, {tech: 0}):
        war.state = start
        war["avon"].research = research
        war.play({"avon": "sail all warships to Brill North"}, dice={"sea state/*": 1, "gunnery/*": 3})
        margins.append(damage_to(war, "brill", 6) - damage_to(war, "avon", 6))
    assert margins[1] > margins[0]


@pytest.mark.pins("ships-in-battle", "technology-in-battle")
@pytest.mark.parametrize(("attacker", "condition"), [("avon", 97), ("brill", 100)], ids=["at home", "abroad"])
def test_mines_strike_only_in_their_layers_own_waters(war, attacker, condition):
    give_fleet(war, "avon", "attack-submarine: normal 10000 t")
    give_fleet(war, "brill", "patrol-cruiser: mines, ordnance 112 t")
    defender = "Brill" if attacker == "avon" else "Avon"
    war.play({attacker: f"sail all warships to {defender} North"})
    assert war["avon"].ships["avon1"].condition == condition
    plain, magnetic = (
        profile_of(design(f"sloop: mines, ordnance 20 t, {more}"), HOUSE.battle) for more in ("", "magnetic mines")
    )
    assert minefield_t(magnetic) == 2 * minefield_t(plain) > 0


@pytest.mark.pins("naval-combat", "reports")
def test_a_battle_is_told_ship_by_ship_to_each_side_and_only_its_sinkings_to_the_world(war):
    give_fleet(war, "avon", "battleship")
    give_fleet(war, "brill", "sloop", 2)
    war.play({"avon": "sail Avon1 to Brill North"})
    assert (winner(war), war["brill"].ships, war["avon"].ships["avon1"].place) == ("Avon", {}, "brill-north")
    assert "Avon1 (Battleship) sank Brill" in war.told("avon")
    assert "Brill2 (Sloop) was sunk by Avon1's gunfire" in war.told("brill")
    assert "127 mm guns of Brill's Sloop could hardly pierce" in war.told("brill")
    assert "Brill lost Brill1 (Sloop) and Brill2 (Sloop)" in war.told("cray")
    assert "Avon1" not in war.told("cray")


@pytest.mark.pins("naval-combat")
def test_the_beaten_go_home_and_a_ship_in_reserve_does_not_fire(war):
    give_fleet(war, "avon", "cutter")
    give_fleet(war, "brill", "battleship")
    war["brill"].ships["brill1"].readiness = Readiness.RESERVE
    war.play({"avon": "sail Avon1 to Brill North"})
    assert (winner(war), damage_to(war, "avon", 1)) == ("Avon", 0)
    assert war["brill"].ships["brill1"].place != "brill-north"


@pytest.mark.pins("naval-combat")
@pytest.mark.parametrize(
    ("answer", "place", "condition"), [("defender", "avon-north", 50), ("none", "brill-north", 100)]
)
def test_the_moderator_may_replace_the_result(war, answer, place, condition):
    give_fleet(war, "avon", "battleship")
    give_fleet(war, "brill", "sloop")
    war.play({"avon": "sail Avon1 to Brill North"}, answers={"naval-battle/*": answer})
    assert (war["avon"].ships["avon1"].place, war["brill"].ships["brill1"].condition) == (place, condition)


@pytest.fixture
def landing(war):
    give_marines(war, "Guards", {"HI": 100})
    give_transport(war)
    return war


@pytest.mark.pins("war-orders")
@pytest.mark.parametrize(
    ("sorties", "readiness", "lands"), [(True, "active", False), (True, "reserve", True), (False, "active", True)]
)
def test_a_fleet_in_home_waters_comes_out_to_meet_a_landing(landing, sorties, readiness, lands):
    landing.house_rule(fleets_sortie=sorties)
    give_fleet(landing, "brill", "cutter")
    landing["brill"].ships["brill1"].readiness = Readiness(readiness)
    landing.play({"avon": INVASION})
    assert (bool(landing.events("land-battle")), landing["brill"].ships["brill1"].place) == (lands, "brill-north")


@pytest.mark.pins("war-orders")
def test_a_fleet_that_is_beaten_at_home_meets_no_landing(landing):
    give_fleet(landing, "brill", "battleship")
    give_fleet(landing, "avon", "battleship")
    landing["brill"].ships["brill1"].readiness = Readiness.ACTIVE
    landing.play({"avon": [INVASION, "sail all warships to Brill North"]})
    assert (winner(landing), bool(landing["brill"].ships), bool(landing.events("land-battle"))) == ("Avon", True, True)


@pytest.mark.pins("war-orders", "partnership", "military-alliance")
@pytest.mark.parametrize("partnership", [Partnership(patron="brill"), None], ids=["puppet", "ally"])
@pytest.mark.parametrize("helps", [True, False])
def test_a_minor_ally_that_is_in_the_war_sends_its_warships(landing, partnership, helps):
    landing.house_rule(minor_allies_help=helps)
    landing.state.relate("brill", "minor", Relation(embassy=True, alliance=True, partnership=partnership))
    go_to_war(landing, "avon", "minor")
    give_fleet(landing, "minor", "sloop")
    landing.play({"avon": INVASION})
    assert (len(landing.events("naval-battle")), len(landing.events("land-battle"))) == (helps, not helps)
    assert (f"{landing['minor'].name} sent 1 warship" in landing.told("avon")) == helps


@pytest.mark.pins("marine-combat")
@pytest.mark.parametrize(("chauvinism", "militia"), [(0, 25), (50, 50), (90, 70)])
def test_a_people_that_distrusts_foreigners_turns_out_more_militia(landing, chauvinism, militia):
    landing["brill"].culture[Stat.CHAUVINISM] = chauvinism
    landing.play({"avon": INVASION})
    assert f"Brill's defenders ({militia})" in landing.told("avon")


@pytest.mark.pins("technology-in-battle")
def test_marines_from_well_decks_attack_in_full_in_the_first_week(war):
    give_marines(war, "Guards", {"HI": 100})
    give_fleet(war, "avon", "transport: well decks", 4)
    war.play({"avon": INVASION})
    assert "200 against 75" in war.told("avon")


@pytest.mark.pins("ship-design")
def test_a_quote_says_what_a_design_beats_and_what_it_cannot_carry(table):
    meaning = table.quote("avon", "design Wasp from Sloop: armament 500 t").meaning
    assert "300 t of its arms and armour is more than its hull can work" in meaning
    beats, _, fears = meaning.partition("should fear")
    assert ("Attack Submarine" in beats, "Battleship" in fears) == (True, True)


@pytest.mark.parametrize("ship_by_ship", [True, False])
def test_the_rule_book_tells_of_the_battles_that_the_house_fights(ship_by_ship):
    topics = {topic.id: topic for topic in RULES.topics(NovaHouse(ship_by_ship=ship_by_ship))}
    assert ("A² / (A² + D²)" in topics["naval-combat"].ours) == (not ship_by_ship)
    assert ("ships-in-battle" in topics) == ship_by_ship
