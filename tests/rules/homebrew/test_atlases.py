"""Where a game's map comes from, and how a moderator changes it."""

from random import Random

import pytest

from rules.core.balance.simulation import simulate, started
from rules.core.contract.edit import Edit
from rules.core.errors import Refused
from rules.core.history.changes import Amended, SetUp
from rules.core.history.edits import apply_edits
from rules.homebrew import FREEFORM, REALMS, REALMS_ON_EARTH, RULES
from rules.homebrew.atlases.continent import continent
from rules.homebrew.atlases.homelands import hinterlands
from rules.homebrew.atlases.sources import outlines_for, shipped
from rules.homebrew.state.geography import Geography, StoredMap
from tests.rules.homebrew.small_map import IDS, UNITS, MapTable, small_atlas
from tests.rules.homebrew.table import EXAMPLES, example_game
from tests.rules.table import LoadedDice, Table

MAP = RULES.map_rules


def amended(table, amendment):
    table.state = Amended(edits=amendment.edits, reason="A test").apply(RULES, table.state, LoadedDice()).state
    return "\n".join(line for section in amendment.summary for line in section.lines)


def with_effect(table, line, own=()):
    edited = apply_edits(RULES, table.state, [MAP.read_effect(table.state, line, own)])
    table.state = edited.state
    return str(edited.differences[0])


@pytest.fixture
def table():
    table = MapTable(UNITS, settings='stats.fort.max = 3\nstats.faith.type = "text"')
    return table.station("brill", "Moor", army=2).station("avon", "Sound", fleet=1)


def test_a_sheets_owners_become_factions_and_its_columns_stats_and_units():
    row = {"owner": "Dun Mor", "columns": {"Wealth": "1,200", "Faith": "Old", "Armies": "4"}}
    atlas = small_atlas(Ford=row).model_copy(update={"colours": {"Dun Mor": "#123456"}})
    change = SetUp(scenario=REALMS.starter.read_text(encoding="utf-8"), seats=5, atlas=atlas)
    world = change.apply(REALMS, None, LoadedDice()).state
    ford = world.places[IDS["Ford"]]
    assert (ford.stats, ford.units) == ({"wealth": 1200, "faith": "Old"}, {"dun-mor": {"infantry": 4}})
    assert world.factions["dun-mor"].colour == "#123456"
    assert all(world.board().capital(faction) for faction in world.seats)
    with pytest.raises(Refused, match="names 4 owners"):
        change.model_copy(update={"seats": 3}).apply(REALMS, None, LoadedDice())


def test_freeform_takes_a_map_in_the_middle_of_a_game_and_its_players_claim():
    table = Table(FREEFORM, started(FREEFORM, 2, 1))
    first, second = table.state.seats
    owners = {name: {"owner": None, "columns": {}} for name in IDS} | {"Avonby": {"owner": table[first].name}}
    amended(table, MAP.amend(table.state, small_atlas(**owners)))
    assert "border" in table.refusal(first, "claim Crayby")
    table.play({first: "claim Ford", second: "claim Crayby"})
    assert [table.state.places[IDS[name]].owner for name in ("Ford", "Crayby")] == [first, second]


def test_todays_map_sent_back_changes_nothing(table):
    with_effect(table, "+2 fort in Moor")
    with pytest.raises(Refused, match="already has"):
        MAP.amend(table.state, MAP.atlas_of(table.state))


def test_a_revised_map_keeps_what_stands_in_the_places_that_it_still_has(table):
    with_effect(table, "+2 fort in Moor")
    said = amended(
        table, MAP.amend(table.state, small_atlas(["Weald"], Moor={"name": "High Moor"}, Glen={"owner": "Cray"}))
    )
    assert (table.at("Moor").stats, table.armies("brill"), table.owner("Glen")) == (
        {"fort": 2},
        {"High Moor": 2},
        "cray",
    )
    assert "Avon loses Weald" in said
    table.play({"brill": "move 1 army from High Moor to Ford"})
    assert table.owner("Ford") == "brill"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"owner": "Atlantis"}, "Atlantis"),
        ({"columns": {"fort": "9"}}, "Ford, fort: Fort cannot be more than 3"),
        ({"columns": {"armies": "2"}}, "need an owner"),
        ({"columns": {"capital": "maybe"}}, "neither yes nor no"),
        ({"columns": {"???": "1"}}, "cannot be a stat"),
    ],
)
def test_a_bad_row_is_refused_with_its_cause(table, row, cause):
    with pytest.raises(Refused, match=cause):
        MAP.amend(table.state, small_atlas(Ford=row))


def test_new_rules_keep_the_map_and_say_what_it_loses(table):
    with_effect(table, "+3 fort in Moor")
    text = RULES.own_rules.write(table.state).replace("[units.army", "[units.foot").replace('max = "3"', 'max = "1"')
    said = amended(table, RULES.own_rules.amend(table.state, text.replace('name = "Army"', "")))
    assert "Brill (2 armies)" in said
    assert "Moor (3 → 1)" in said
    assert (table.at("Moor").units, table.at("Sound").units, table.owner("Moor")) == (
        {},
        {"avon": {"fleet": 1}},
        "brill",
    )


def test_an_amendment_that_adds_a_map_section_deals_a_continent(game):
    table = game()
    amended(table, RULES.own_rules.amend(table.state, RULES.own_rules.write(table.state) + "\n[map]\nstart = 2"))
    assert [len(table.state.board().owned(faction)) for faction in table.state.seats] == [2, 2, 2]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Moor to Avon", "Moor: Brill → Avon"),
        ("cede ford, Glen and 9 to cray.", "Ford, Glen and Isle: nobody → Cray"),
        ("Weald -> nobody", "Weald: Avon → nobody"),
        ("+2 armies in Moor", "Armies in Moor (Brill): 2 → 4"),
        ("-5 armies in Moor", "Armies in Moor (Brill): 2 → 0"),
        ("+1 horse in Moor for Avon", "Horses in Moor (Avon): 0 → 1"),
        ("+1 army in Ford", "Armies in Ford (Cray): 0 → 1"),
        ("-1 fleet in the Sound", "Fleets in Sound (Avon): 1 → 0"),
        ("+9 fort in Moor", "Fort in Moor: 0 → 3"),
        ("faith of Moor: Ways to Heaven", "Faith in Moor: (empty) → Ways to Heaven"),
    ],
)
def test_an_effect_in_plain_words(table, line, said):
    assert with_effect(table, line, own=["cray"]) == said


@pytest.mark.parametrize(
    "line", ["+5 gold", "motto: Moor to Avon", "avon gold -2", "+5 gold to Avon", "gold +5 to Avon"]
)
def test_other_effects_are_left_to_the_bot(table, line):
    assert MAP.read_effect(table.state, line, ["avon"]) is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Mooor to Avon", "Did you mean Moor"),
        ("Sound to Avon", "is a sea"),
        ("+1 fleet in Moor", "cannot stand"),
        ("Moor to Zed", "Zed"),
    ],
)
def test_a_bad_effect_names_its_cause(table, line, cause):
    with pytest.raises(Refused, match=cause):
        with_effect(table, line)


def test_ceding_a_capital_seats_another(table):
    table.state = apply_edits(RULES, table.state, [MAP.cede(table.state, IDS["Brillby"], "cray")]).state
    assert [table.at(place).capital for place in ("Brillby", "Moor", "Crayby")] == [False, True, True]


def test_a_retired_faction_leaves_the_map_and_the_game_plays_on(table):
    table.state = apply_edits(RULES, table.state, [Edit(path="factions.brill.active", value="no")]).state
    assert (table.owner("Moor"), table.armies("brill")) == (None, {})
    assert len(list(simulate(RULES, table.state, 2, 1))) == 2


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("atlas", ""),
        ("atlas", "{}"),
        ("places.3", "remove"),
        ("places.8.owner", "avon"),
        ("places.3.owner", "zed"),
        ("house.map", "none"),
        ("places.3.units.brill.+fleet", "1"),
        ("house.units.army", "remove"),
    ],
)
def test_an_edit_that_would_break_the_map_is_refused(table, path, value):
    with pytest.raises(Refused):
        apply_edits(RULES, table.state, [Edit(path=path, value=value)])


@pytest.mark.parametrize("source", ["earth", "europe", 16, 90, 700])
def test_every_place_can_be_reached_and_has_a_shape(source):
    is_shipped = isinstance(source, str)
    atlas = shipped(source).atlas if is_shipped else continent(source, Random(source))
    geography = Geography(StoredMap(atlas=atlas, source=source if is_shipped else "continent"))
    assert len(geography.stretches(atlas.places)) == 1
    assert is_shipped or len(geography.stretches(geography.land)) == 1
    assert {key for key, rings in outlines_for(geography).items() if len(rings[0]) > 3} == set(atlas.places)


@pytest.mark.parametrize(("rules", "seats"), [(REALMS, 2), (REALMS, 6), (REALMS, 20), (REALMS_ON_EARTH, 8)])
@pytest.mark.parametrize("seed", [1, 2])
def test_everyone_starts_with_as_many_places_and_about_as_much_room(rules, seats, seed):
    world = started(rules, seats, seed)
    board = world.board()
    room = hinterlands(board.geography, [board.capital(faction) for faction in world.seats], set(board.geography.land))
    assert {len(board.owned(faction)) for faction in world.seats} == {3}
    assert 3 * min(room) >= 2 * max(room)


def sent_back(table, **rows):
    """Send today's places sheet back with those changes to its rows, and return the preview."""
    atlas = MAP.atlas_of(table.state)
    places = dict(atlas.places)
    for name, row in rows.items():
        place = places[IDS[name]]
        places[IDS[name]] = place.model_copy(update=row | {"columns": place.columns | row.get("columns", {})})
    return amended(table, MAP.amend(table.state, atlas.model_copy(update={"places": places})))


@pytest.mark.parametrize(("faction", "place"), [("avon", "Weald"), ("brill", "Moor")])
def test_a_new_capital_on_a_sheet_counts_above_or_below_the_old_one(table, faction, place):
    assert place in sent_back(table, **{place: {"columns": {"Capital": "yes"}}})
    assert table.state.board().capital(faction) == IDS[place]


@pytest.mark.parametrize("place", ["Avonby", "Crayby"])
def test_a_capital_that_a_sheet_hands_over_does_not_become_its_new_owners(table, place):
    sent_back(table, **{place: {"owner": "Brill"}})
    assert (table.owner(place), table.state.board().capital("brill")) == ("brill", IDS["Brillby"])


def test_ships_given_to_two_coasts_of_one_sea_add_up():
    atlas = small_atlas(Avonby={"columns": {"fleet": "1"}}, Isle={"owner": "Avon", "columns": {"fleet": "2"}})
    assert MapTable(UNITS, atlas).at("Sound").units == {"avon": {"fleet": 3}}


def test_the_preview_of_a_sheet_tells_of_units_that_only_change_places(table):
    said = sent_back(table, Moor={"columns": {"Armies": "0"}}, Brillby={"columns": {"Armies": "2"}})
    assert [place for place in ("Moor", "Brillby", "Weald") if place in said] == ["Moor", "Brillby"]


@pytest.mark.parametrize("name", ["uknes2", "imperium"])
def test_a_rule_file_for_a_shipped_map_can_be_played_on_ones_own(name):
    text = next(path for path in EXAMPLES if path.stem == name).read_text(encoding="utf-8")
    unowned = small_atlas(**{place: {"owner": None, "columns": {}} for place in IDS})
    table = Table(RULES, SetUp(scenario=text, seats=2, atlas=unowned).apply(RULES, None, LoadedDice()).state)
    assert table.state.places.keys() == unowned.places.keys()
    table = example_game(name)
    amended(table, MAP.amend(table.state, unowned))
    assert table.state.places.keys() == unowned.places.keys()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Avon takes Ford", "Ford to Avon"),
        ("Avon annexes Moor and Glen from Brill", "Moor and Glen to Avon"),
        ("Brill cedes Moor to Avon", "Moor to Avon"),
        ("Moor becomes neutral", "Moor to nobody"),
        ("Brill loses an army in Moor", "-1 army in Moor for Brill"),
        ("Cray gains 2 armies in Ford", "+2 armies in Ford for Cray"),
        ("remove 1 army from Moor", "-1 army in Moor"),
        ("destroy all armies in Moor", "armies in Moor: 0"),
        ("add a fort to Moor", "+1 fort in Moor"),
        ("Moor +2 armies", "+2 armies in Moor"),
        ("Moor fort +1", "+1 fort in Moor"),
        ("Avon gains 5", None),
        ("Avon gold +5", None),
        ("motto: Avon takes Ford", None),
    ],
)
def test_effects_are_read_as_moderators_word_them(table, typed, meant):
    edit = MAP.read_effect(table.state, typed, ())
    assert (edit.value if edit else None) == meant


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ({"name": "Fording"}, "Ford → Fording"),
        ({"terrain": "marsh"}, "Ford (marsh)"),
        ({"sea": True}, "Now sea: Ford"),
    ],
)
def test_the_preview_names_what_a_sheet_changes_about_a_place(table, row, named):
    assert named in sent_back(table, Ford=row)


def test_the_preview_names_borders_that_come_and_go(table):
    said = sent_back(
        table,
        Isle={"borders": (IDS["Sound"], IDS["Glen"])},
        Glen={"borders": (IDS["Ford"], IDS["Weald"], IDS["Isle"])},
        Crayby={"borders": ()},
    )
    assert "New borders: Glen–Isle." in said
    assert "Borders that go: Glen–Crayby." in said


def test_a_column_of_the_moderators_notes_is_kept_from_players(table):
    sent_back(table, Avonby={"columns": {"GM only": "cursed", "Notes": "doomed", "Wine": "good"}})
    assert list(RULES.view(table.state, "avon").board.places[IDS["Avonby"]].words.values()) == ["good"]


def test_a_place_with_a_nations_name_can_be_zoomed_to(table):
    sent_back(table, Glen={"name": "Brill"})
    view = RULES.view(table.state, "avon")
    subjects = [RULES.paintings(view)[name](view).focus[0] for name in ("Brill", "Brill (place)")]
    assert subjects == [IDS["Moor"], IDS["Glen"]]


@pytest.fixture
def lobby():
    change = SetUp(scenario=REALMS.starter.read_text(encoding="utf-8"), seats=3, atlas=small_atlas())
    return Table(RULES, change.apply(RULES, None, LoadedDice()).state)


def test_before_the_start_a_sheets_new_owners_take_over_landless_factions_or_are_founded(lobby):
    sent_back(lobby, Crayby={"owner": "Rome"}, Isle={"owner": "Carthage"})
    board = lobby.state.board()
    assert [board.names[one] for one in lobby.state.seats] == ["Avon", "Brill", "Rome", "Carthage"]
    assert [board.name(board.capital(one)) for one in ("cray", "carthage")] == ["Crayby", "Isle"]
    assert board.all_troops("carthage") == board.all_troops("cray") == board.all_troops("avon") != {}


def test_before_the_start_a_faction_whose_land_is_drawn_away_is_dealt_more(lobby):
    amended(lobby, MAP.amend(lobby.state, small_atlas(["Crayby"])))
    assert lobby.state.board().all_troops("cray") == lobby.state.board().all_troops("avon") != {}
    assert lobby.state.board().capital("cray")


def test_each_kind_on_a_counter_has_letters_of_its_own_which_the_key_explains():
    table = MapTable(UNITS + "units.hussar = {}\nunits.howitzer = {}").station(
        "avon", "Weald", army=3, horse=1, hussar=2
    )
    painting = MAP.overview(table.state, False)
    assert [force.text for force in painting.looks[IDS["Weald"]].forces] == ["3+1H+2Hu"]
    assert painting.notes == ["H horses", "Hu hussars"]
