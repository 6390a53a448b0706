import math
import random
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal
from io import BytesIO
from itertools import combinations, pairwise, product
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from bot.render.pictures import Chart, draw_chart, draw_map
from bot.render.pictures.axes import figure, turn_ticks, value_ticks
from bot.render.pictures.backdrop import backdrop_of
from bot.render.pictures.colours import INK, PALETTE, WHITE, contrast, ink_on, rgb, soft_ink_on, stroke_on
from bot.render.pictures.geometry import WIDTH, Box
from bot.render.pictures.ground import Ground
from bot.render.pictures.labels import place_labels
from bot.render.pictures.lettering import Style, shortened, stencil
from bot.render.pictures.png import pack_rows, png_of_strips
from rules.core.maps import pictures
from rules.core.maps.pictures import (
    BLUE,
    GREEN,
    NIGHT,
    PAPER,
    RED,
    Area,
    Caption,
    Key,
    Map,
    Marker,
    Patch,
    Route,
    Scenery,
    Symbol,
)
from tests.shown import assert_only_in

FRAME = Box(10, 40, 380, 410)
RADIUS = 5
NAMES = ["Sol", "Côte d’Azur", "Новгород", "The Most Serene Republic of the Outer Isles", "W" * 80]
FILLS = [value for name, value in vars(pictures).items() if name.isupper() and isinstance(value, str)]


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"]).convert("RGB")


def pixels(png):
    return {colour: count for count, colour in opened(png).getcolors(1 << 24)}


def chunks_of(png):
    file = BytesIO(png[8:])
    while header := file.read(8):
        size, kind = struct.unpack(">I4s", header)
        body = file.read(size)
        assert int.from_bytes(file.read(4)) == zlib.crc32(kind + body)
        yield kind, body


def map_of(*shapes, **fields):
    return Map(**{"title": "", "alt_text": "", "size": (100, 100), "shapes": shapes} | fields)


def rectangle(left, top, right, bottom):
    return Box(left, top, right, bottom).corners


def placed(*shapes):
    return place_labels(shapes, Ground(shapes, FRAME, rgb(PAPER)), RADIUS)


def words(label):
    return " ".join(text.words for row in label.block.rows for text in row)


def overlap(one, other):
    return one.left < other.right and other.left < one.right and one.top < other.bottom and other.top < one.bottom


def scattered(seed, count):
    dice = random.Random(seed)

    def spot():
        return dice.uniform(FRAME.left, FRAME.right), dice.uniform(FRAME.top, FRAME.bottom)

    return [
        Area([spot(), spot(), spot()], pictures.FOREST, dice.choice(NAMES)),
        Route(spot(), spot(), RED, dashed=True),
        *(Caption(corner, dice.choice(NAMES)) for corner in FRAME.corners),
        *(
            Marker(spot(), index, label=dice.choice(NAMES), note=dice.choice(["", "3 fleets"]))
            for index in range(count)
        ),
    ]


def test_pictures_are_the_same_bytes_from_any_thread():
    jobs = [(draw_map, map_of(*scattered(seed, 20), size=(390, 420))) for seed in range(3)]
    jobs.append((draw_chart, Chart("Gold", {name: {1: 5, 2: len(name)} for name in NAMES})))
    alone = [draw(subject) for draw, subject in jobs]
    stencil.cache_clear()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda job: job[0](job[1]), jobs * 2)) == alone * 2
    assert len(set(alone)) == len(jobs)


def test_everything_that_a_map_says_shows():
    area = Area(rectangle(0, 0, 40, 40), pictures.SEA)
    route = Route((10, 90), (90, 90), RED)
    marker = Marker((70, 50), BLUE)
    maps = [
        map_of(),
        map_of(title="Shiva"),
        map_of(background=NIGHT),
        *(map_of(shape) for shape in (area, replace(area, label="A1"), route, replace(route, dashed=True))),
        map_of(replace(route, width=0.5)),
        *(map_of(replace(marker, **change)) for change in ({"size": 2}, {"label": "Sol"}, {"note": "Sol"})),
        *(map_of(replace(marker, symbol=symbol)) for symbol in get_args(Symbol)),
        *(map_of(legend=[Key("Key", RED, symbol)]) for symbol in ("area", "line", "dashes", "star")),
        map_of(Caption((50, 50), "Here be dragons")),
    ]
    assert len({draw_map(each) for each in maps}) == len(maps)


def test_every_named_fill_keeps_its_exact_colour():
    stripes = [Area(rectangle(8 * index, 0, 8 * index + 8, 100), fill) for index, fill in enumerate(FILLS)]
    seen = pixels(draw_map(map_of(*stripes)))
    assert [fill for fill in FILLS if seen.get(rgb(fill), 0) < 10_000] == []


def test_scenery_is_cut_off_at_the_maps_edge_and_moves_with_its_origin():
    island = Patch(tuple(rectangle(50, -500, 900, 900)), pictures.FOREST)
    half, whole = (
        pixels(draw_map(map_of(scenery=Scenery(pictures.SEA, (island,), origin)))) for origin in ((0, 0), (60, 0))
    )
    assert half[rgb(pictures.SEA)] == pytest.approx(half[rgb(pictures.FOREST)], rel=0.01)
    assert whole[rgb(pictures.FOREST)] == pytest.approx(2 * half[rgb(pictures.FOREST)], rel=0.01)
    assert whole[rgb(PAPER)] == half[rgb(PAPER)]


def test_one_readers_shapes_never_stay_on_the_scenery_that_the_next_one_shares():
    plain = map_of(scenery=Scenery(pictures.SEA, ()))
    first = draw_map(plain)
    marked = draw_map(replace(plain, shapes=[Marker((50, 50), RED, label="Secret base")]))
    assert draw_map(plain) == first != marked


def test_a_map_is_the_same_whichever_maps_were_drawn_before_it():
    shared = scattered(1, 12)
    dice = random.Random(1)
    maps = [
        map_of(*dice.sample(shared, 14), *scattered(seed, 1)[-1:], size=(390, 420), scenery=Scenery(pictures.SEA, ()))
        for seed in range(4)
    ]
    one_after_another = [draw_map(each) for each in maps]
    alone = []
    for each in maps:
        # A new backdrop shares no strip with an earlier one.
        backdrop_of.cache_clear()
        alone.append(draw_map(each))
    assert one_after_another == alone
    assert len(set(alone)) == len(maps)


@pytest.mark.parametrize("heights", [[1], [48, 48, 5], [300, 1, 299]])
def test_strips_that_are_packed_apart_make_one_sound_png(heights):
    noise = np.random.default_rng(1).integers(0, 256, (sum(heights), 200, 3), np.uint8)
    png = png_of_strips([pack_rows(strip) for strip in np.split(noise, np.cumsum(heights[:-1], dtype=int))])
    assert np.array_equal(opened(png), noise)
    # Pillow stops at the last row, and never looks at the checksum after it.
    stream = b"".join(body for kind, body in chunks_of(png) if kind == b"IDAT")
    assert len(zlib.decompress(stream)) == noise.size + len(noise)


def test_fine_print_is_left_out_of_a_picture():
    shapes = [Area(rectangle(100, 100, 200, 200), RED, "A1"), Marker((250, 250), RED, label="Sol")]
    assert [words(label) for label in placed(*shapes)] == ["A1", "Sol"]
    assert placed(*(replace(shape, fine_print=True) for shape in shapes)) == []


def test_only_a_speck_of_fine_print_loses_its_marker():
    speck, dot = (Marker((50, 50), RED, size=size, fine_print=True) for size in (0.1, 0.5))
    assert draw_map(map_of(speck)) == draw_map(map_of())
    assert len({draw_map(map_of(one)) for one in (speck, dot, replace(speck, fine_print=False))}) == 3


def test_a_palette_index_wraps():
    assert draw_map(map_of(Marker((5, 5), len(PALETTE) + RED))) == draw_map(map_of(Marker((5, 5), RED)))


def test_routes_between_the_same_places_all_show():
    seen = pixels(draw_map(map_of(Route((10, 50), (90, 50), BLUE), Route((90, 50), (10, 50), GREEN))))
    assert min(seen[rgb(BLUE)], seen[rgb(GREEN)]) > 1000


def test_a_marker_off_the_map_is_held_at_its_edge():
    assert draw_map(map_of(Marker((1e9, -5), RED))) == draw_map(map_of(Marker((100, 0), RED)))


@pytest.mark.parametrize("size", [(1, 1), (1000, 1), (1, 1000)])
def test_a_map_of_any_shape_fits_a_phone(size):
    width, height = opened(draw_map(map_of(Marker((0, 0), RED, label="Sol"), size=size))).size
    assert width == 2 * WIDTH
    assert height < 1.5 * width


def test_a_map_with_no_size_is_refused_by_name():
    with pytest.raises(ValueError, match="'Void' needs a positive size"):
        draw_map(map_of(title="Void", size=(0, 5)))


@pytest.mark.parametrize(("seed", "count"), list(product(range(3), [5, 40, 300])))
def test_labels_stay_on_the_picture_and_off_markers_and_each_other(seed, count):
    shapes = scattered(seed, count)
    boxes = [label.box for label in placed(*shapes)]
    markers = [Box.around(shape.at, 2 * RADIUS, 2 * RADIUS) for shape in shapes if isinstance(shape, Marker)]
    assert len(boxes) >= 5
    assert all(Box(0, FRAME.top - 8, WIDTH, FRAME.bottom + 8).holds(box) for box in boxes)
    letters = [box.grown(-0.5) for box in boxes]  # the leading of two rows may be shared
    assert not any(overlap(*pair) for pair in [*combinations(letters, 2), *product(boxes, markers)])


def test_earlier_shapes_win_the_room():
    labels = placed(*(Marker((200, 200), RED, label=f"Fleet {number}") for number in range(40)))
    assert [words(label) for label in labels[:3]] == ["Fleet 0", "Fleet 1", "Fleet 2"]
    assert len(labels) < 40


def test_a_note_is_given_up_before_the_name():
    cell = Area(rectangle(100, 100, 150, 150), pictures.PLAINS)
    [label] = placed(cell, Marker((125, 125), RED, label="Mine", note="12 ore and 3 idle workers"))
    assert words(label) == "Mine"


def test_a_zone_is_named_in_its_corner_and_keeps_its_words_inside():
    zone = Box(100, 100, 174, 174)
    name, mine = placed(Area(zone.corners, pictures.HILLS, "B2"), Marker((164, 140), RED, label="Mine", note="ore 3"))
    assert math.dist(name.box[:2], zone[:2]) < 5
    assert words(mine) == "Mine ore 3"
    assert zone.holds(mine.box)


def test_a_star_inside_a_ring_is_labelled_beside_the_ring():
    [label] = placed(Marker((200, 200), RED, label="Sol"), Marker((200, 200), BLUE, "ring", size=3))
    assert label.leader is None
    assert label.box.left > 200 + 3 * RADIUS


def test_a_label_is_not_set_over_a_neighbour():
    row = [Marker((x, 200), BLUE) for x in (238, 262)]
    [label] = placed(Marker((250, 200), RED, label="Barades"), *row)
    assert label.leader is not None


def test_a_label_steps_aside_from_a_route():
    [label] = placed(Route((250, 200), (380, 200), RED), Marker((250, 200), RED, label="Sol"))
    assert label.box.right < 250


def test_accented_and_cyrillic_letters_have_glyphs_of_their_own():
    letters = "eéèệüøłЖжЯΩ日"  # the last is not in the font, and shows as a box
    for style in (Style(10), Style(10, bold=True)):
        assert len({stencil(shortened(letter, style, 50)).tobytes() for letter in letters}) == len(letters)


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        pytest.param("Zu\u0308rich", "Zürich", id="a loose accent"),
        pytest.param("🇫🇷 France 🦀", "France", id="emoji that the font lacks"),
        pytest.param("New\nEdo\t\x00", "New Edo", id="control characters"),
        pytest.param("**Rome** ★", "**Rome** ★", id="marks stay as typed"),
        pytest.param("W" * 5000, "W" * 9 + "…", id="too long"),
    ],
)
def test_names_are_drawn_on_one_line(typed, drawn):
    assert shortened(typed, Style(10), 104).words == drawn


def test_text_and_lines_can_be_read_on_any_fill():
    for fill in product(range(0, 256, 51), range(0, 256, 15), range(0, 256, 51)):
        assert min(contrast(ink_on(fill), fill), contrast(soft_ink_on(fill), fill)) >= 4.5
        assert min(contrast(stroke_on(index, fill), fill) for index in range(len(PALETTE))) >= 2


@pytest.mark.parametrize(("fill", "ink", "other"), [(NIGHT, WHITE, INK), (pictures.DESERT, INK, WHITE)])
def test_a_label_takes_its_ink_from_what_lies_under_it(fill, ink, other):
    seen = pixels(draw_map(map_of(Area(rectangle(0, 0, 100, 100), fill), Marker((50, 50), RED, label="Helm"))))
    assert seen[ink] > 50 > seen.get(other, 0)


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (0, "0"),
        (100, "100"),
        (Decimal("12.50"), "12.5"),
        (Decimal("0.004"), "0.004"),
        (Decimal("-1234.5"), "−1,234.5"),
        (99_999, "99,999"),
        (123_456, "123.5k"),
        (999_999, "1M"),
        (-7 * 10**9, "−7B"),
        (3 * 10**400, "3e400"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_figures_are_short(value, written):
    assert figure(value) == written


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        pytest.param([84, 168], [80, 100, 120, 140, 160, 180], id="ordinary"),
        pytest.param([2, 3], [2, 3], id="whole things have no fractions"),
        pytest.param([0, 0], [0, 1], id="all zero"),
        pytest.param([40], [0, 10, 20, 30, 40], id="a flat line is measured from zero"),
        pytest.param([-3], [-3, -2, -1, 0], id="flat and negative"),
    ],
)
def test_the_value_axis(values, ticks):
    assert value_ticks(values) == ticks


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.integers(-(10**40), 10**40) | st.decimals(-(10**6), 10**6, places=4), min_size=1, max_size=3))
def test_the_value_axis_encloses_any_values_with_distinct_labels(values):
    ticks = value_ticks(values)
    assert ticks[0] <= min(values) <= max(values) <= ticks[-1]
    assert 2 <= len(ticks) <= 9
    assert all(figure(lower) != figure(higher) for lower, higher in pairwise(ticks))


@pytest.mark.parametrize(("first", "last", "ticks"), [(3, 3, [3]), (0, 2, [0, 1, 2]), (1, 365, [100, 200, 300])])
def test_the_turn_axis(first, last, ticks):
    assert list(turn_ticks(first, last)) == ticks


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param({"Rome": {1: 5}}, id="one point"),
        pytest.param({"Rome": {1: 0, 2: 0}, "Gaul": {1: 0, 2: 0}}, id="flat"),
        pytest.param({"Rome": {1: -5, 2: Decimal("-0.25")}}, id="negative"),
        pytest.param({"Rome": {1: -(10**400), 2: 10**400}}, id="huge"),
        pytest.param({"Rome": {9: 1, 2: 4}, "Gaul": {}, "": {5: 2}}, id="gaps, disorder and no name"),
        pytest.param({name: {1: 1, 2: 99_999} for name in NAMES}, id="long names"),
        pytest.param({f"Nation {rank}": {1: rank, 2: 2 * rank} for rank in range(60)}, id="last of sixty"),
        pytest.param({f"Nation {rank}": {1: rank, 2: 0} for rank in range(60)}, id="sixty end together"),
    ],
)
def test_a_chart_shows_the_viewers_line_and_stays_inside_its_margins(lines):
    png = draw_chart(Chart("Treasury " * 20, lines))
    image = opened(png)
    inked = ImageChops.difference(image, Image.new("RGB", image.size, PAPER)).getbbox()
    assert Box(0, 0, *image.size).grown(-4).holds(Box(*inked))
    assert pixels(png)[rgb(BLUE)] > 200


def test_the_viewers_line_is_the_boldest_unless_the_chart_is_public():
    chart = Chart("Shares", {"Rome": {1: 1, 2: 1}, "Gaul": {1: 2, 2: 2}})
    own = pixels(draw_chart(chart))
    public = pixels(draw_chart(replace(chart, public=True)))
    assert own[rgb(BLUE)] > 1.5 * public[rgb(BLUE)]
    assert own[rgb(BLUE)] > 2 * own[rgb(RED)]


def test_a_line_has_its_factions_own_colour():
    chart = Chart("Shares", {"Rome": {1: 1, 2: 1}, "Gaul": {1: 2, 2: 2}}, colours={"Rome": "#123456"})
    drawn = pixels(draw_chart(chart))
    assert {rgb("#123456"), rgb(RED)} <= drawn.keys()
    assert_only_in(rgb(BLUE), pixels(draw_chart(replace(chart, colours={}))), not_in=drawn)


def test_a_chart_without_figures_says_so():
    chart = Chart("Gold", {"Rome": {}})
    assert chart.alt_text == "Line chart: Gold. No figures yet."
    image = opened(draw_chart(chart))
    assert len(image.crop((0, 70, *image.size)).getcolors(1 << 24)) > 1


def test_alt_text_tells_the_viewers_line_and_then_the_leaders():
    chart = Chart("Gold", {"Rome": {1: 9, 4: 2}, "Gaul": {4: 5}, "Nile": {1: 1, 4: 1200}, "Troy": {1: 3, 4: 3}})
    assert chart.alt_text == (
        "Line chart: Gold. Rome: 2 on turn 4, down from 9 on turn 1. Nile: 1,200 on turn 4, up from 1 on turn 1. "
        "Gaul: 5 on turn 4. Troy: 3 on turn 4, as on turn 1."
    )


@pytest.mark.parametrize("padding", [0, 2000])
def test_alt_text_fits_discords_limit_and_counts_what_it_leaves_out(padding):
    text = Chart("T" * padding, {f"N{rank}{'x' * padding}": {1: rank} for rank in range(60)}).alt_text
    assert len(text) <= 1024
    assert "N0" in text
    assert text.endswith(f"And {60 - text.count('on turn')} more.")
