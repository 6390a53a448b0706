"""Places: their stats, the formulas over them, buildings and claims."""

from fractions import Fraction

import pytest

from rules.homebrew import RULES
from rules.homebrew.engine.position import position_of
from rules.homebrew.engine.scope import Scope
from rules.homebrew.forecast import forecast_of
from tests.rules.homebrew.small_map import IDS, UNITS, MapTable, small_atlas

STATS = """
stats.fort = { min = 0, max = 2 }
stats.soil = { rungs = ["Poor", "Rich"], values = [1, 4] }
stats.tax = { formula = "place.soil + 2 * place.capital" }
places.Weald = { soil = "Rich" }
"""
CLAIM = """claims.claim = { price = "1 + place.from_capital", requires = "place.distance = 1", rivals = "%s" }"""


@pytest.mark.parametrize(
    ("formula", "place", "value"),
    [
        ("COUNT(owned)", "", 2),
        ("TOTAL(owned, place.tax)", "", 3 + 4),
        ("HIGHEST(owned, place.tax) - LOWEST(owned, place.tax)", "", 1),
        ("COUNT(land)", "", 8),
        ("COUNT(places, place.sea)", "", 2),
        ('COUNT(places, place.owner = "Brill")', "", 2),
        ("COUNT(owned, COUNT(neighbours, neighbour.sea))", "", 1),
        ("TOTAL(nations, nation.gold)", "", 60),
        ("COUNT(nations, nation.army > army)", "", 1),
        ("army + place.army", "Weald", 2 + 2),
        ("TOTAL(neighbours, neighbour.mine)", "Glen", 1),
        ('place.terrain = "hills"', "Moor", 1),
        ("place.coast", "Moor", 1),
        ("place.distance", "Ford", 1),
        ("place.distance", "Isle", 2),
        ("place.from_capital", "Crayby", 3),
        ("place.linked", "Glen", 1),
        ("place.linked", "Isle", 0),
        ("place.stretch", "Glen", 2),
        ("place.soil.level", "Weald", 2),
    ],
)
def test_a_formula_sees_places_and_nations(formula, place, value):
    table = MapTable(UNITS, settings=STATS).station("avon", "Weald", army=2).station("brill", "Moor", army=3)
    assert Scope(position_of(table.state, "avon")).at(IDS.get(place, "")).value(formula) == Fraction(value)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ('stats.x.formula = "COUNT(owned)"', "no [map]"),
        ('map = {}\nstats.x.formula = "place.sea"', "no place here"),
        ('map = {}\nstats.x.formula = "TOTAL(owned, place.tax)"', "`place.tax`, which is not defined"),
        ('map = {}\nstats.x.formula = "COUNT(provinces)"', "owned, land, places, neighbours"),
        ('map = {}\nstats.x.formula = "COUNT(neighbours)"', "no place here"),
        ('stats.x.formula = "TOTAL(nations, nation.x)"', "circular"),
        ('purchases.x.price = "TOTAL(nations, nation.gold)"', "cannot see"),
        ('map.sight = 1\npurchases.x.price = "COUNT(places)"', "cannot see"),
        ('map = {}\nunits.army.strength = "side.units"', "only under [battles]"),
        ("map = {}\nunits.army.carries = 2", "sea = true"),
        ("units.army.price = 1", "needs a [map]"),
        ("claims.claim.price = 1", "or a [map]"),
        ("map = {}\nunits.gold.price = 1", "rename it"),
        ("map = {}\nunits.army.price = 1\nstats.side.start = 1", "needs the word `side`"),
        ('map = {}\nsteps = [{ name = "X", place = true, set = { place.owner = "Brill" } }]', '"faction" or "nobody"'),
    ],
)
def test_a_fault_is_found_at_upload(fault, rules, cause):
    assert cause in fault(rules)


@pytest.mark.parametrize("word", ["place", "nation", "neighbour", "side", "enemy", "owned", "places", "count", "map"])
def test_an_old_file_keeps_the_words_that_maps_now_use(game, word):
    table = game(f"""
stats.{word} = {{ items = ["Fort"], start = "2 Fort" }}
stats.worth.formula = "{word}.fort * 10 + {word}"
purchases.more = {{ price = "{word}.fort", add = {{ {word}.fort = 1, gold = "worth" }} }}
""")
    table.play({"avon": "buy more"})
    assert (table["avon"].lists[word], table["avon"].funds["gold"]) == ({"Fort": 3}, 20 - 2 + 22)


def test_a_building_stands_in_a_place_of_ones_own_and_pays_from_the_same_turn():
    table = MapTable(
        """purchases.fort = { place = true, price = "2 + place.fort", add = { place.fort = 1 } }
stats.income.formula = "TOTAL(owned, place.fort)"
steps = [{ name = "Tolls", add = { gold = "income" } }]""",
        settings=STATS,
    )
    assert "not yours" in table.refusal("avon", "build fort in Moor")
    assert "no higher" in table.refusal("avon", "build 2 forts in Weald", "build fort in Weald")
    orders = ["build 2 forts in Weald", "build fort"]
    foreseen = forecast_of(table.draft("avon", *orders)).position.nation.funds["gold"]
    table.play({"avon": orders})
    assert (table.at("Weald").numbers, table.at("Avonby").numbers) == ({"fort": 2}, {"fort": 1})
    assert table["avon"].funds["gold"] == foreseen == 20 - (2 + 3 + 2) + 3
    table.play({"avon": "build fort"})
    assert "+1 Fort in Avonby (making 2)" in table.told("avon")


def test_an_event_runs_place_by_place_and_can_set_one_free():
    table = MapTable(
        """[[events]]
name = "Revolt"
place = true
when = "NOT(place.capital)"
chance = 50
set = { place.owner = "nobody" }"""
    )
    table.play(dice={f"chance/event-revolt/{IDS['Weald']}/*": 1, "chance/*": 10_000})
    assert [table.owner(place) for place in ("Avonby", "Weald", "Moor")] == ["avon", None, "brill"]


def test_an_action_changes_anothers_place_and_shows_the_actor_no_private_stat():
    table = MapTable(
        """actions.stir = { place = true, outcomes = [{ name = "Done", add = { place.unrest = 2 } }] }""",
        settings='stats.unrest = { start = 71, visible = "private" }',
    )
    table.play({"avon": "stir in Moor"})
    assert table.at("Moor").numbers == {"unrest": 73}
    assert "73" in table.told("brill")
    assert "73" not in table.told("avon")
    assert table.events("targeted")
    assert "Avon" not in table.told("brill")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["claim Isle"], "needs"),
        (["claim Moor"], "belongs to Brill"),
        (["claim Sound"], "is a sea"),
        (["claim Atlantis"], "did not understand"),
    ],
)
def test_a_claim_is_refused_with_its_cause(lines, cause):
    assert cause in MapTable(CLAIM % "dice").refusal("avon", *lines)


def test_a_claim_is_priced_by_its_place_and_leads_on_to_the_next():
    table = MapTable(CLAIM % "dice")
    assert "needs" in table.refusal("brill", "claim Glen")
    assert table.cost("brill", f"claim {IDS['Ford']}", "claim Glen") == 3 + 4
    assert RULES.map_rules.claim(table.view("brill"), [IDS["Glen"], IDS["Ford"]]) == ["claim Ford", "claim Glen"]


@pytest.mark.parametrize(
    ("rivals", "answers", "winner"),
    [
        ("dice", {}, "avon"),
        ("force", {}, "brill"),
        ("moderator", {}, "avon"),
        ("moderator", {"claim/*": "Brill"}, "brill"),
        ("moderator", {"claim/*": "Nobody"}, None),
    ],
)
def test_rival_claims_are_settled_as_the_file_says_and_losers_are_refunded(rivals, answers, winner):
    table = MapTable(UNITS + CLAIM % rivals).station("brill", "Moor", army=1)
    dice = {} if rivals == "force" else {"claim/*/avon": 6, "claim/*/brill": 1}
    table.play({"avon": "claim Ford", "brill": ["claim Ford", "claim Glen"]}, dice=dice, answers=answers)
    assert (table.owner("Ford"), table.owner("Glen")) == (winner, "brill" if winner == "brill" else None)
    assert [table.booked(faction) for faction in ("avon", "brill")] == [
        -2 if winner == "avon" else 0,
        -7 if winner == "brill" else 0,
    ]


def test_under_fog_a_claim_on_an_unseen_place_gives_nothing_away_until_the_turn():
    table = MapTable("claims.claim.price = 2", small_atlas(), "sight = 1")
    assert table.quote("avon", "claim Brillby").cost == table.quote("avon", "claim Isle").cost
    table.play({"avon": "claim Brillby", "cray": "claim Isle"})
    assert (table.owner("Brillby"), table.booked("avon")) == ("brill", 0)
    assert "Isle" in table.told("cray")
    assert "Isle" not in table.told("avon")


def test_under_fog_a_failed_claim_does_not_say_whose_the_place_is():
    table = MapTable("claims.claim.price = 2", small_atlas(), "sight = 1")
    table.play({"avon": "claim Crayby"})
    [failure] = table.events("order-failed")
    assert ("Crayby" in failure.text, "Cray" in failure.text.replace("Crayby", "")) == (True, False)


def test_a_claims_condition_is_not_tested_again_on_what_is_left_after_its_price():
    table = MapTable('claims.claim = { price = 15, requires = "gold >= 15" }')
    table.play({"avon": "claim Ford"})
    assert (table.owner("Ford"), table.booked("avon")) == ("avon", -15)


def test_a_claims_condition_does_not_see_the_claims_that_others_make_in_the_same_turn():
    beside_nobody_new = "COUNT(neighbours, AND(neighbour.since = turn, NOT(neighbour.mine))) = 0"
    table = MapTable(f'claims.claim.requires = "{beside_nobody_new}"')
    table.play({"avon": "claim Ford", "cray": "claim Glen"})
    assert (table.owner("Ford"), table.owner("Glen")) == ("avon", "cray")


@pytest.mark.parametrize(
    ("leader", "path", "other"), [("brill", ["Ford", "Glen"], "cray"), ("cray", ["Glen", "Ford"], "brill")]
)
def test_a_claim_that_rested_on_a_lost_one_is_no_rival_for_its_place(leader, path, other):
    roll = f'IF(faction = "Avon", 3, 1 + (faction = "{leader.title()}"))'
    table = MapTable(f"""claims.claim = {{ requires = "place.distance = 1", roll = '{roll}' }}""")
    claims = [f"claim {place}" for place in path]
    table.play({"avon": claims[0], leader: claims, other: claims[1]})
    assert [table.owner(place) for place in path] == ["avon", other]
    assert len(table.events("claim-contested")) == 1


def test_a_claim_that_was_cheap_only_because_of_a_lost_one_is_refunded():
    table = MapTable('claims.claim.price = "IF(place.linked, 1, 5)"')
    table.play({"avon": "claim Ford", "brill": ["claim Ford", "claim Glen"]}, dice={"claim/*/avon": 6, "claim/*": 1})
    assert (table.owner("Ford"), table.owner("Glen"), table.booked("brill")) == ("avon", None, 0)


@pytest.mark.parametrize(("settings", "foreseen"), [("", 25), ("sight = 1", 20)])
def test_under_fog_a_forecast_does_not_count_unseen_units_as_none(settings, foreseen):
    step = 'steps = [{ name = "Fear", add = { gold = "TOTAL(nations, nation.army)" } }]'
    table = MapTable(UNITS + step, settings=settings).station("brill", "Brillby", army=4)
    table.station("avon", "Weald", army=1)
    assert forecast_of(table.draft("avon")).position.nation.funds["gold"] == foreseen
