"""Things that stand in places, designs and licences, and what becomes of them when the game changes."""

import pytest

from rules.core.balance.simulation import simulate
from rules.core.contract.edit import Edit
from rules.core.contract.nation_changes import Merger, Renaming, Retirement, Split
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.core.history.resolve import copy_of
from rules.homebrew import RULES
from rules.homebrew.engine.position import position_of
from rules.homebrew.engine.scope import Scope
from tests.rules.homebrew.shop import rows, rule, things, upload
from tests.rules.homebrew.small_map import DIPLOMACY, IDS, UNITS, MapTable
from tests.rules.homebrew.table import rule_file

SHEET = """
Name,Price,Yield,Turns,On the map,Lasts,Needs,Who may,Attack,Engine,GM notes
Mill,2,1,,yes,,,,,,
Port,2,,,yes,,place.coast,,,,
Castle,2,,3,yes,,,,,,
Tank,2,,,,5,,,9,Diesel,Too cheap
Ship,1,,3,,,,Avon,,,
"""
DESIGN = 'design "Tiger" from Tank: price 3, attack 11. A longer gun.'


@pytest.fixture
def table():
    table = MapTable(f"{UNITS}{DIPLOMACY}stats.iron.start = 9\ncatalogue.design_price = 5")
    upload(table, SHEET)
    return table


@pytest.fixture
def designed(table):
    table.play({"avon": DESIGN}, answers={"design/*": "yes"})
    return table


def sites(table, faction, key):
    names = {number: name for name, number in IDS.items()}
    return {names[place]: count for place, count in table[faction].sites.get(key, {}).items()}


def edit(table, *edits):
    table.state = apply_edits(RULES, table.state, edits).state


def test_a_building_stands_where_it_is_built_or_in_the_capital(table):
    table.play({"avon": ["build 2 Mills in Weald", "build Mill"]})
    assert sites(table, "avon", "mill") == {"Weald": 2, "Avonby": 1}
    assert Scope(position_of(table.state, "avon")).at(IDS["Weald"]).number("place.items.mill") == 2
    table.play({"avon": "demolish Mill in Avonby"})
    assert (things(table), sites(table, "avon", "mill")) == ({"Mill": 2}, {"Weald": 2})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("build Mill in Moor", "not yours"),
        ("build Port in Weald", "place.coast"),
        ("sell Mill in Weald", "no Mill in Weald"),
        ("send 1 Mill to Brill", "stands in a place"),
        ("offer Brill 1 Mill for 2 gold", "stands in a place"),
    ],
)
def test_what_a_place_rules_out(table, line, cause):
    table.play({"avon": ["build Mill", "build Port in Avonby"]})
    assert cause in table.refusal("avon", line)


def test_a_units_name_is_never_part_of_a_rows(table):
    upload(table, "Name,Price\nArmy Depot,2")
    rule(table, "+1 Army Depot", "avon")
    assert table.cost("avon", "sell depot") == -1
    assert "did not understand" in table.refusal("avon", "sell 1 army")


def test_buildings_go_with_conquered_land_finished_or_not(table):
    table.play({"avon": ["build 2 Mills in Weald", "build Castle in Weald"]})
    table.station("cray", "Glen", army=3).bind("war", "cray", "avon")
    table.play({"cray": "move 3 armies from Glen to Weald"})
    assert (table.booked("avon", "Yield"), table.booked("cray", "Yield")) == (0, 2)
    assert copy_of(table.state) == table.state
    table.play()
    assert (things(table), things(table, "cray")) == ({}, {"Mill": 2, "Castle": 1})


def test_buildings_go_with_land_that_a_moderator_cedes(table):
    rule(table, "+2 Mills in Weald; +1 Mill; Weald to Brill", "avon")
    assert (sites(table, "avon", "mill"), sites(table, "brill", "mill")) == ({"Avonby": 1}, {"Weald": 2})
    assert (things(table), things(table, "brill")) == ({"Mill": 1}, {"Mill": 2})


@pytest.mark.parametrize("seed", range(3))
def test_places_and_ages_agree_with_the_count_through_a_computers_game(table, seed):
    for played in simulate(RULES, table.state, 6, seed):
        state = played.outcome.state
        assert copy_of(state) == state
        for faction, nation in state.factions.items():
            held = nation.lists["items"]
            assert sum(nation.sites.get("mill", {}).values()) == held.get("Mill", 0)
            assert sum(one.count for one in nation.ages.get("tank", ())) == held.get("Tank", 0)
            assert {state.places[place].owner for sites in nation.sites.values() for place in sites} <= {faction}
    assert any(nation.sites for nation in state.factions.values())


def test_an_approved_design_is_its_owners_row(designed):
    assert rows(designed)["Tiger"] == {
        "price": {"money": 3},
        "lasts": 5,
        "help": "A longer gun.",
        "columns": {"attack": "11", "engine": "Diesel"},
    }
    assert (designed.booked("avon"), designed.cost("avon", "buy 2 Tigers")) == (-5, 6)
    assert "licence" in designed.refusal("brill", "buy Tiger")


@pytest.mark.parametrize(
    ("figures", "settings"),
    [
        ("cost: 10 gold, 2 iron; build time 3", {"price": {"money": 10, "iron": 2}, "turns": 3}),
        ("price 1,200, 12 attack", {"price": {"money": 1200}, "columns": {"attack": "12"}}),
        ("Price 2.5. Engine: twin turbine", {"price": {"money": 2.5}, "columns": {"engine": "twin turbine"}}),
        ("price 2. Attack is its whole purpose", {"price": {"money": 2}, "help": "Attack is its whole purpose"}),
        ("price 2, needs Mill", {"price": {"money": 2}, "needs": "Mill"}),
    ],
)
def test_a_designs_figures(table, figures, settings):
    table.play({"avon": f"design Tiger: {figures}"}, answers={"design/*": "yes"})
    assert rows(table)["Tiger"] == settings


@pytest.mark.parametrize(
    ("answers", "price"),
    [
        ({}, None),
        ({"design/*": "no"}, None),
        ({"design/*": "change"}, None),
        ({"design/*": "change", "*/figures-1": "price 7"}, 7),
        ({"design/*": "change", "*/figures-1": "prize 7"}, None),
        ({"design/*": "change", "*/figures-1": "prize 7", "*/figures-2": "price 8"}, 8),
    ],
)
def test_the_moderator_has_the_last_word_on_a_design(table, answers, price):
    table.play({"avon": DESIGN}, answers=answers)
    assert rows(table).get("Tiger", {}).get("price") == ({"money": price} if price else None)
    assert table.booked("avon") == (-5 if price else 0)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["design Tanks: price 1"], "already"),
        (["design Tiger: a fine tank"], "needs a price"),
        (["design Tiger: price 1, attack: huge"], "is a number"),
        ([DESIGN, "design Lion: price 1"], "1 design"),
        (["license Tank to Brill"], "not a design of yours"),
    ],
)
def test_designs_that_are_refused(table, lines, cause):
    assert cause in table.refusal("avon", *lines)


def test_two_designs_cannot_take_one_name(table):
    table.play({"avon": DESIGN, "brill": DESIGN}, answers={"design/*": "yes"})
    assert sorted((table.booked("avon"), table.booked("brill"))) == [-5, 0]


def test_a_licence_lasts_until_it_is_revoked(designed):
    designed.play({"avon": "license Tiger to Brill"})
    designed.play({"avon": "revoke Tiger from Brill", "brill": "buy Tiger"})
    assert things(designed, "brill") == {"Tiger": 1}
    assert "licence" in designed.refusal("brill", "buy Tiger")


def test_a_licence_that_was_bought_cannot_be_revoked(designed):
    designed.play({"avon": "offer Brill Tiger licence for 5 gold", "brill": "accept Avon"})
    assert designed.cost("brill", "buy Tiger") == 3
    assert "cannot be revoked" in designed.refusal("avon", "revoke Tiger from Brill")


def test_a_split_divides_things_and_shares_designs(designed):
    designed.play({"avon": ["build 3 Mills in Weald", "build Mill", "buy 2 Tanks", "buy 2 Ships"]})
    designed.play()
    edit(designed, Edit.of_nations(Split(name="Dale", parent="avon", places="Weald")))
    assert (things(designed), things(designed, "dale")) == ({"Mill": 1, "Tank": 1}, {"Mill": 3, "Tank": 1})
    assert designed["dale"].ages == designed["avon"].ages
    assert [batch.count for faction in ("avon", "dale") for batch in designed[faction].building] == [1, 1]
    assert designed.cost("dale", "buy Tiger") == 3
    assert "cannot be revoked" in designed.refusal("avon", "revoke Tiger from Dale")


def test_an_heir_takes_things_work_and_designs(designed):
    designed.play({"avon": ["build Mill in Weald", "buy Tank", "buy Ship", "license Tiger to Cray"]})
    ages = designed["avon"].ages
    edit(designed, Edit.of_nations(Merger(absorbed="avon", heir="brill")))
    heir = designed["brill"]
    design = designed.state.designs["tiger"]
    assert (things(designed, "brill"), sites(designed, "brill", "mill")) == ({"Mill": 1, "Tank": 1}, {"Weald": 1})
    assert (heir.ages, [batch.item for batch in heir.building]) == (ages, ["ship"])
    assert (design.owner, design.licences) == ("brill", {"cray": True})


def test_a_renamed_nation_keeps_its_rows_and_designs(designed):
    edit(designed, Edit.of_nations(Renaming(faction="avon", name="Greater Avon")))
    assert designed.cost("avon", "buy Ship", "buy Tiger") == 4
    assert "Greater Avon" in designed.refusal("brill", "buy Ship")


def test_a_licence_outlasts_its_designer(designed):
    designed.play({"avon": ["license Tiger to Brill", "build Mill", "build Castle"]})
    edit(designed, Edit.of_nations(Retirement(faction="avon")))
    designed.play({"brill": "buy Tiger"})
    assert (things(designed, "brill"), things(designed), designed["avon"].building) == ({"Tiger": 1}, {}, [])


def test_new_rules_keep_the_sheet_and_all_that_came_of_it(designed):
    designed.play({"avon": ["build Mill in Weald", "buy Tiger", "buy Ship"]})
    before = designed.state
    assert "Diesel" in str(RULES.catalogue.write(before))
    assert "Diesel" not in RULES.own_rules.write(before)
    edit(designed, *RULES.own_rules.amend(before, rule_file(f"{UNITS}stats.iron.start = 9")).edits)
    edit(designed, *RULES.own_rules.add_stat(designed.state, {"name": "Luck"}).edits)
    assert (designed.state.house.catalogue.rows, designed.state.designs) == (
        before.house.catalogue.rows,
        before.designs,
    )
    kept = {"building", "sites", "ages", "lists"}
    assert designed["avon"].model_dump(include=kept) == before.factions["avon"].model_dump(include=kept)


def test_new_rules_cannot_drop_a_stat_that_the_sheet_counts_in(table):
    upload(table, "Name,Price\nMill,2 iron")
    with pytest.raises(Refused, match="Mill counts in `iron`"):
        RULES.own_rules.amend(table.state, rule_file(UNITS))


def test_a_new_sheet_keeps_what_is_owned_and_the_designs(designed):
    designed.play({"avon": ["buy Tank", "buy Ship", "buy Mill"]})
    upload(designed, "Name,Price,Yield\nMill,9,4")
    assert list(rows(designed)) == ["Tiger", "Mill", "Tank", "Ship"]
    assert "not for sale" in designed.refusal("avon", "buy Tank")
    designed.play({"avon": "sell Tank"})
    assert designed.booked("avon") == 1 + 4


def test_a_sheet_can_change_a_design_and_keeps_its_licences(designed):
    designed.play({"avon": "license Tiger to Brill"})
    upload(designed, "Name,Price,Designer\nTiger,8,Avon\nLion,6,Cray")
    assert (designed.cost("brill", "buy Tiger"), designed.cost("cray", "buy Lion")) == (8, 6)
    assert "licence" in designed.refusal("brill", "buy Lion")


def test_what_is_destroyed_as_its_place_falls_is_not_captured():
    table = MapTable("""
catalogue.items.Fort = { price = 1, place = true }
actions.raze = { target = true, place = true, set.place.owner = "faction", add.target.items.fort = -1 }""")
    table.play({"avon": "build 3 Forts in Weald"})
    table.play({"brill": "raze Avon in Weald"})
    assert (things(table), things(table, "brill")) == ({}, {"Fort": 2})


@pytest.mark.parametrize(("name", "designs"), [("Relic", []), ("Shrine", ["shrine"])])
def test_a_design_cannot_put_a_price_on_what_somebody_already_has(table, name, designs):
    things(table, "brill")["Relic"] = 50
    table.play({"avon": f'design "{name}": price 1000'}, answers={"design/*": "yes"} if designs else None)
    assert list(table.state.designs) == designs
