"""Repainting a map, and reading the claims that a player paints on it."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw

from benchmarks.sample_maps import SEA, WHITE, saved
from bot.maps.drawing.claims import read_claims
from bot.maps.drawing.marking import read_mark
from bot.maps.drawing.numbered import numbered_picture
from bot.maps.drawing.painter import paint
from rules.core.errors import Refused
from rules.core.maps.paintings import Force, March, Painting, PlaceLook
from rules.core.maps.pictures import Key
from tests.maps.drawn import GRID, LAND, SQUARES, amended, colours_in, filled, numbers, opened, point, read, spot

RED = "#c83232"
BLUE = "#3232c8"


@pytest.fixture(scope="module")
def game_map():
    return read(GRID.draw()).map


def painting(game_map, focus=(), **looks):
    ids = numbers(game_map.atlas)
    looks = looks or {"B2": PlaceLook(RED, [Force(RED, "3")], capital=True), "C2": PlaceLook(RED, changed=True)}
    return Painting(
        "Turn 1",
        "",
        game_map.atlas,
        looks={ids[name]: look for name, look in looks.items()},
        marches=[March(ids["B2"], ids["B3"], RED)],
        legend=[Key(label="Spain", colour=RED, symbol="area")],
        focus=[ids[name] for name in focus],
    )


def test_owners_colour_their_places_and_the_rest_is_as_the_moderator_drew_it(game_map):
    looks = {"C3": PlaceLook(RED), "D3": PlaceLook(BLUE, changed=True), "E3": PlaceLook(fogged=True)}
    looks["F3"] = PlaceLook(forces=[Force(BLUE, "12")])
    image = opened(paint(painting(game_map, **looks), game_map.picture))
    assert [colours_in(image, name)[0] for name in ("C3", "D3", "F2", "G3")] == [
        (200, 50, 50),
        (50, 50, 200),
        WHITE,
        SEA,
    ]
    assert colours_in(image, "D3")[1] == (186, 186, 236), "stripes"
    assert max(colours_in(image, "E3")[0]) < 220
    assert colours_in(image, "F3")[1] == (50, 50, 200), "the counter"


def test_colours_that_only_told_provinces_apart_are_not_taken_for_owners():
    game_map = read(filled(**{name: (40 + 12 * index, 140, 30) for index, name in enumerate(LAND)})).map
    image = opened(paint(painting(game_map), game_map.picture))
    assert len({colours_in(image, name)[0] for name in LAND[2:]}) == 1


def test_a_focus_zooms_in(game_map):
    frame = read_mark(np.asarray(opened(paint(painting(game_map, focus=["F4"]), game_map.picture)))).frame
    x, y = frame.drawn(point("F4"))
    assert frame.width < 300
    assert 200 < x < frame.drawn_size[0] - 200
    assert 200 < y < frame.drawn_size[1] - 200


def test_a_map_that_the_rules_outline_is_painted_too(game_map):
    outlines = {
        key: [[(x - 40, y - 40), (x + 40, y - 40), (x + 40, y + 40), (x - 40, y + 40)]]
        for name, key in numbers(game_map.atlas).items()
        for x, y in [point(name)]
    }
    atlas = game_map.atlas.model_copy(update={"picture": ""})
    image = opened(paint(replace(painting(game_map), atlas=atlas, outlines=outlines), None))
    red, _, blue = colours_in(image, "G3")[0]
    assert colours_in(image, "B2")[0] == (200, 50, 50)
    assert blue > red + 30


def test_the_numbered_picture_tints_neighbours_apart_and_only_the_sea_blue(game_map):
    image = opened(numbered_picture(game_map.atlas, game_map.picture))
    scale = image.width / game_map.atlas.size[0]
    tints = {name: image.getpixel(tuple((part - 22) * scale for part in point(name))) for name in SQUARES}
    assert {name for name in SQUARES if tints[name] != tints["A1"]} == set(LAND)
    assert tints["D3"] not in [tints[name] for name in ("C3", "E3", "D2", "D4")]


def test_a_map_with_no_sea_is_drawn():
    game_map = read(GRID.draw(sea=WHITE)).map
    assert not any(place.sea for place in game_map.atlas.places.values())
    assert opened(numbered_picture(game_map.atlas, game_map.picture)).width > 1000
    assert colours_in(opened(paint(painting(game_map), game_map.picture)), "A1")[0] == WHITE


SAVED = {
    "PNG": saved,
    "JPEG": lambda image: saved(image, "JPEG", quality=70),
    "shrunk": lambda image: saved(image.resize((image.width * 2 // 3, image.height * 2 // 3)), "JPEG", quality=85),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("focus", [[], ["D3"]], ids=["whole", "zoomed"])
def test_a_fill_a_dab_or_a_cross_claims_a_place_and_a_spill_does_not(game_map, focus, save):
    shown = painting(game_map, focus)
    image = opened(paint(shown, game_map.picture))
    assert read_claims(save(image), "claims", [shown], game_map.picture) == []
    pen = ImageDraw.Draw(image)
    ImageDraw.floodfill(image, spot(image, "C3", 0, 20), (250, 200, 200))
    pen.rectangle([spot(image, "D4", -20, -30), spot(image, "D4", 48, -10)], RED)
    for slant in (-15, 15):
        pen.line([spot(image, "D2", -slant, 0), spot(image, "D2", slant, 30)], BLUE, 8)
    claimed = read_claims(save(image), "claims", [replace(shown, focus=())], game_map.picture)
    assert {game_map.atlas.places[key].name for key in claimed} == {"C3", "D4", "D2"}


def test_claims_can_be_painted_on_the_moderators_own_file(game_map):
    claimed = read_claims(saved(filled(E3=(0, 160, 0))), "claims", [painting(game_map)], game_map.picture)
    assert claimed == [numbers(game_map.atlas)["E3"]]


def test_a_picture_of_something_else_holds_no_claims(game_map):
    assert (
        read_claims(saved(Image.effect_noise((560, 400), 80)), "flag", [painting(game_map)], game_map.picture) is None
    )


def test_an_old_or_cropped_map_is_refused(game_map):
    old = paint(painting(game_map), game_map.picture)
    with pytest.raises(Refused, match="fresh one"):
        read_claims(old, "claims", [painting(game_map, B2=PlaceLook(BLUE))], game_map.picture)
    with pytest.raises(Refused, match="cropped"):
        read_claims(
            saved(opened(old).crop((0, 0, opened(old).width, 500))), "claims", [painting(game_map)], game_map.picture
        )


def test_a_lettered_picture_keeps_its_own_names_until_a_sheet_says_otherwise(game_map):
    lettered = amended(game_map, "name,lettered", "A1,no", "B2,yes").map
    kept = amended(lettered, "name,terrain", "B2,hills").map
    undone = amended(kept, "name,lettered", "A1,no").map
    pictures = [opened(paint(painting(one), one.picture)) for one in (game_map, kept, undone)]
    assert [colours_in(image, "E3") == [WHITE] for image in pictures] == [False, True, False]


def test_counters_at_the_edge_do_not_cover_each_other(game_map):
    colours = [RED, BLUE, "#32c832", "#c8c832"]
    look = PlaceLook(forces=[Force(colour, "120+40C+12A") for colour in colours])
    pixels = np.asarray(opened(paint(painting(game_map, G3=look), game_map.picture)))[:-100]
    areas = [(pixels == ImageColor.getrgb(colour)).all(axis=2).sum() for colour in colours[1:]]
    assert min(areas) > 0.9 * max(areas) > 0


def test_a_fleet_is_drawn_out_at_sea_though_the_seas_point_is_on_the_shore(game_map):
    key = numbers(game_map.atlas)["A3"]
    ashore = game_map.atlas.places[key].model_copy(update={"point": (79, 200)})
    atlas = game_map.atlas.model_copy(update={"places": game_map.atlas.places | {key: ashore}})
    shown = replace(painting(game_map, A3=PlaceLook(forces=[Force(BLUE, "2")])), atlas=atlas)
    assert (50, 50, 200) in colours_in(opened(paint(shown, game_map.picture)), "A3")
