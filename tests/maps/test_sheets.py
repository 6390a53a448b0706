"""The places sheet out and back, a painted copy, and a revised picture."""

import json

import pytest
from openpyxl import load_workbook
from PIL import Image, ImageDraw
from typer.testing import CliRunner

from benchmarks.sample_maps import BLACK, SEA, WHITE, saved
from bot.cli import app
from bot.maps.decoding import decode
from bot.maps.owners import is_painted_copy, read_owners
from bot.maps.sheet_reading import read_places_sheet
from bot.maps.sheet_writing import write_places_sheet
from rules.core.errors import Refused
from tests.maps.drawn import (
    BORDERS,
    GRID,
    LAND,
    NAMES_CSV,
    SQUARES,
    amended,
    borders,
    by_name,
    filled,
    name_at,
    neighbours,
    numbers,
    point,
    read,
    row,
    sheet,
)

RED = (200, 30, 30)
GREEN = (40, 160, 60)


@pytest.fixture(scope="module")
def named():
    return read(GRID.draw()).map


def test_a_row_sets_what_it_says_and_the_rest_stays(named):
    lines = ["Number;Name;Owner;Color;Terrain;Sea;Gold", "9;Lisbon;Spain;red;hills;;1,5", ";C2;nobody;;;yes;"]
    atlas = amended(named, *lines).map.atlas
    lisbon = atlas.places["9"]
    flooded = atlas.places["10"]
    assert (lisbon.name, lisbon.owner, lisbon.terrain, lisbon.columns) == ("Lisbon", "Spain", "hills", {"Gold": "1.5"})
    assert (flooded.name, flooded.owner, flooded.sea) == ("C2", "", True)
    assert atlas.colours == {"Spain": "#ff0000"}
    assert atlas.places["11"] == named.atlas.places["11"]


def test_a_continental_sheet_with_totals_reads_like_a_clean_one():
    rows = sheet("Places", "name;x;y;gold", "Lyon;1.200;80,0;1 200,50", "Total;1.200;80;1 200,50").rows
    assert [(one.name, one.point, one.columns) for one in rows] == [("Lyon", (1200, 80), {"gold": "1200.5"})]


def test_rows_without_points_go_by_the_numbers_of_the_picture_alone():
    plain = read(GRID.draw(), None).map.atlas
    number = numbers(plain)[name_at(plain, *point("D3"))]
    atlas = read(GRID.draw(), sheet("number,name", f"{number},Paris")).map.atlas
    assert name_at(atlas, *point("D3")) == "Paris"


def test_rows_with_one_name_are_joined_and_can_be_parted_again(named):
    joined = amended(named, "name,x,y", row("B2"), row("B2", at="F4")).map
    assert neighbours(joined.atlas, "B2") == {"A2", "B1", "C2", "B3", "E4", "F3", "G4", "F5"}
    assert amended(joined, "name,terrain", "C3,hills").map.picture.labels == joined.picture.labels
    assert borders(amended(joined, "name,x,y", row("B2"), row("F4")).map.atlas) == BORDERS


def test_a_dropped_region_stays_dropped_until_a_row_names_it(named):
    dropped = amended(amended(named, "name,drop", "A1,yes").map, "name,terrain", "C3,hills").map
    assert by_name(dropped.atlas).keys() == SQUARES.keys() - {"A1"}
    assert borders(amended(dropped, "name,x,y", row("A1")).map.atlas) == BORDERS


def test_straits_are_added_and_borders_removed_until_their_cells_are_cleared(named):
    heading = "name,add borders,remove borders"
    changed = amended(amended(named, heading, 'B2,"F4, 27",c2').map, "name,terrain", "B2,hills").map
    assert neighbours(changed.atlas, "B2") == {"A2", "B1", "B3", "F4"}
    assert borders(amended(changed, heading, "B2,,").map.atlas) == BORDERS


def test_a_place_left_with_no_neighbour_is_reported(named):
    [warning] = amended(named, "name,remove borders", "A1,A2; B1").warnings
    assert "no neighbour: A1." in warning


def test_a_world_that_wraps_joins_east_to_west(named):
    atlas = amended(amended(named, "name,wraps", "A1,yes").map, "name,terrain", "B2,hills").map.atlas
    assert borders(atlas) - BORDERS == {frozenset((f"A{number}", f"G{number}")) for number in range(1, 6)}


def test_names_that_only_look_alike_or_are_too_long_stay_places_of_their_own():
    reading = read(GRID.draw(), sheet("name,x,y", row("Axum", "B2"), row("axum", "C2"), row("Long" * 20, "D2")))
    assert len(reading.map.atlas.places) == len(SQUARES)
    assert neighbours(reading.map.atlas, "axum 2") >= {"Axum", "Long" * 8 + "Lon…"}
    assert len(reading.warnings) == 2


@pytest.mark.parametrize("as_csv", [True, False])
def test_a_sheet_sent_back_untouched_changes_nothing(named, as_csv):
    lines = [
        "name,x,y,drop,add borders,remove borders,wraps,owner,colour,code,gold",
        row("=SUM(1)", at="B2") + ",,E3,C2,yes,Côte,#123456,007,2.5",
        row("=SUM(1)", at="F4"),
        row("A1") + ",yes",
    ]
    before = amended(named, *lines).map
    file = write_places_sheet(before.atlas, before.picture.corrections, as_csv=as_csv)
    assert read(before.picture.picture, read_places_sheet(file, "places"), before).map == before
    assert borders(read(before.picture.picture, read_places_sheet(file, "places")).map.atlas) == borders(before.atlas)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["nation,gold", "Spain,3"], "not a places sheet"),
        (["name,x", "B2,3"], "x column and a y column"),
        (["name,x,y,Province", "B2,3,4,B2"], "two columns for name"),
        (["name,x,y", "B2,left,4", "C2,3,"], r"(?s)B2: “left”.*Row 3"),
        (["name,x,y", "B2,3,4000"], "Row 2.*outside the picture"),
        (["name,x,y", "Lisbon, Portugal,3,4"], "D2.*no heading"),
        (["name,sea", "B2,perhaps"], "B2.*yes or no"),
        (["name,owner,colour", "B2,Spain,reddish"], "C2.*no colour"),
        (["name,owner", "Atlantis,Spain"], "Row 2.*no place “Atlantis”"),
        (["name,add borders", "B2,Atlantis"], "Row 2.*no place “Atlantis”"),
        (["name,add borders,remove borders", "B2,C2,C2"], "both adds and removes"),
        (["number,name", "9,C2"], "Row 2.*already called C2"),
    ],
)
def test_a_wrong_sheet_is_refused_with_its_cell_and_cause(named, lines, cause):
    with pytest.raises(Refused, match=cause):
        amended(named, *lines)


def extended():
    image = Image.new("RGB", (700, 460), SEA)
    image.paste(GRID.draw(), (110, 45))
    return image


@pytest.mark.parametrize(
    "draw",
    [
        lambda: GRID.draw(line=3),
        lambda: GRID.draw().resize((980, 700)),
        extended,
        lambda: GRID.draw().crop((25, 18, 560, 400)),
    ],
    ids=["redrawn", "scaled", "extended", "cropped"],
)
def test_a_revised_picture_keeps_its_places_names_and_straits(named, draw):
    before = amended(named, "name,add borders,terrain", "B2,F4,hills").map
    atlas = read(draw(), None, before).map.atlas
    assert {name: numbers(atlas)[name] for name in LAND} == {name: numbers(before.atlas)[name] for name in LAND}
    assert neighbours(atlas, "B2") >= {"C2", "B3", "F4"}
    assert neighbours(atlas, "D3") == {"C3", "E3", "D2", "D4"}
    assert by_name(atlas)["B2"].terrain == "hills"


def test_a_revision_numbers_new_places_afresh_and_drops_lost_ones(named):
    image = GRID.draw()
    pen = ImageDraw.Draw(image)
    pen.rectangle([388, 170, 412, 230], WHITE)
    pen.line([(76, 262), (162, 262)], BLACK, 2)
    reading = read(image, None, named)
    atlas = reading.map.atlas
    [lost] = SQUARES.keys() - by_name(atlas).keys()
    assert lost in ("E3", "F3")
    assert by_name(atlas)["B4"].point[1] > 262
    assert "B4" in neighbours(atlas, "Place 36")


def owners(atlas):
    return {place.name: place.owner for place in atlas.places.values() if place.owner}


@pytest.mark.parametrize("save", [saved, lambda image: saved(image.resize((840, 600)), "JPEG")], ids=["PNG", "JPEG"])
def test_a_painted_copy_sets_owners_named_by_the_sheet_or_the_colour(named, save):
    game_map = amended(named, "name,owner,colour", "B2,Spain,", "A1,Ireland,#22aa44").map
    painted = save(filled(B2=RED, C2=RED, E3=GREEN, F4=(250, 250, 10)))
    atlas = read_owners(game_map, painted, "painted")
    assert owners(atlas) == {"A1": "Ireland", "B2": "Spain", "C2": "Spain", "E3": "Ireland", "F4": "Yellow"}
    assert by_name(atlas)["D3"].owner == ""


def test_in_a_game_a_colour_goes_to_the_nation_that_has_it_or_holds_its_land(named):
    today = amended(named, "name,owner,colour", "B2,Spain,blue", "F4,Ireland,#22aa44").map.atlas
    atlas = read_owners(named, saved(filled(B2=RED, C2=RED, E3=GREEN)), "painted", today)
    assert owners(atlas) == {"B2": "Spain", "C2": "Spain", "E3": "Ireland"}
    with pytest.raises(Refused, match="no faction is left for the yellow of F4"):
        read_owners(named, saved(filled(B2=RED, E3=GREEN, F4=(250, 250, 10))), "painted", today)


def test_a_map_that_is_itself_painted_can_be_its_own_copy():
    game_map = read(filled(B2=RED, C2=RED)).map
    assert owners(read_owners(game_map, game_map.picture.picture, "map")).keys() == {"B2", "C2"}


@pytest.mark.parametrize(("draw", "cause"), [(GRID.draw, "no place painted"), (extended, "not the shape")])
def test_a_copy_that_sets_nothing_is_refused(named, draw, cause):
    with pytest.raises(Refused, match=cause):
        read_owners(named, saved(draw()), "painted")


@pytest.mark.parametrize(
    ("draw", "is_copy"),
    [
        pytest.param(lambda: filled(B2=RED), True, id="painted"),
        pytest.param(lambda: GRID.draw(line=3), False, id="redrawn"),
        pytest.param(lambda: filled(**dict.fromkeys(LAND, GREEN)), False, id="all land restyled"),
        pytest.param(extended, False, id="extended"),
    ],
)
def test_a_painted_copy_is_told_from_a_revision(named, draw, is_copy):
    data = saved(draw())
    assert is_painted_copy(named, decode(data, "copy"), read(data, None, named).map.atlas) is is_copy


def test_the_command_line_prints_places_and_writes_the_picture_and_sheet(tmp_path):
    GRID.draw().save(tmp_path / "map.png")
    (tmp_path / "places.csv").write_text(NAMES_CSV)
    options = ["--places", str(tmp_path / "places.csv"), "--out", str(tmp_path / "out"), "--json"]
    places = json.loads(CliRunner().invoke(app, ["check", str(tmp_path / "map.png"), *options]).output)["places"]
    assert {frozenset((place["name"], other)) for place in places for other in place["borders"]} == BORDERS
    assert [place["name"] for place in places if not place["sea"]] == LAND
    assert load_workbook(tmp_path / "out/places.xlsx").active.max_row == len(SQUARES) + 2
    assert Image.open(tmp_path / "out/places.png").width > 1000


@pytest.mark.parametrize("stat", ["Terrain", "Water", "Nation", "Gold"])
def test_a_stat_that_is_named_like_one_of_our_columns_comes_back_as_it_went(named, stat):
    places = named.atlas.places | {"9": named.atlas.places["9"].model_copy(update={"columns": {stat: "7"}})}
    written = write_places_sheet(
        named.atlas.model_copy(update={"places": places}), named.picture.corrections, as_csv=True
    )
    assert [one.columns for one in read_places_sheet(written, "places.csv").rows if one.columns] == [{stat: "7"}]


def test_where_places_are_named_by_figures_a_border_goes_by_name_and_survives_the_written_sheet(named):
    game_map = amended(named, "number,name,add borders", "27,9,", "1,A1,9").map
    assert "27" in game_map.atlas.places["1"].borders
    game_map = amended(game_map, "number,add borders", "3,#9").map
    written = write_places_sheet(game_map.atlas, game_map.picture.corrections, as_csv=True).decode("utf-8-sig")
    assert amended(game_map, written).map.atlas.places["3"].borders == ("2", "4", "9", "10")
