import pytest

from bot.render.pictures.geometry import Box
from bot.render.pictures.ground import Ground
from bot.render.pictures.labels import place_labels
from rules.core.maps.pictures import Area, Marker, Route
from rules.new_edo import RULES
from rules.new_edo.maps.contents import UNDER_WAY, ContentGroup, markers, short_name
from rules.new_edo.maps.terrain import square
from rules.new_edo.terms import EDGE_WORKS, Building, UnitKind
from tests.rules.new_edo.table import zone_id


def home_map(table):
    view = table.view("avon")
    return RULES.maps(view)["home"](view)


def lines_in(table, column, row):
    shapes = home_map(table).shapes
    return [one.label for one in shapes if isinstance(one, Marker) and tuple(map(int, one.at)) == (column, row)]


@pytest.mark.parametrize(
    ("sites", "lines"),
    [
        pytest.param([(None, False)], ["Minerals"], id="one site of unknown size"),
        pytest.param([(None, False), (None, False)], ["2 sites"], id="two are not two minerals"),
        pytest.param([(2, False)], ["2 left"], id="two minerals"),
        pytest.param([(30, False), (None, True)], ["30 left", "Deep site"], id="one being mined, over a deep one"),
    ],
)
def test_ore(table, sites, lines):
    for left, deep in sites:
        key = table.site("A1", "Minerals", 30, deep=deep, known_to=["avon"])
        table["avon"].finds[key].left = left
    assert lines_in(table, 0, 0) == lines


def test_work_under_way_is_drawn_where_it_will_stand(big):
    assert [one for one in home_map(big).shapes if getattr(one, "colour", None) == UNDER_WAY] == []
    big.order("build Habdome in B3", "link C3 to D3", "link D3 to E3", "fence A1 east")
    work = [one for one in home_map(big).shapes if getattr(one, "colour", None) == UNDER_WAY]
    assert [(int(one.at[0]), int(one.at[1]), one.label) for one in work if isinstance(one, Marker)] == [(1, 2, "Dome")]
    assert {one.dashed for one in work if isinstance(one, Route)} == {False, True}
    assert len([key for key in home_map(big).legend if key.colour == UNDER_WAY]) == 3


@pytest.mark.parametrize("many", [1, 2, 12])
def test_whatever_a_zone_holds_is_written_whole_on_one_line(many):
    side = 74
    clipped = []
    for kind in {*Building, *UnitKind} - {*EDGE_WORKS, UnitKind.TRANSFORMER}:
        [marker] = markers(zone_id("A1"), [ContentGroup.of(0, "square", [short_name(kind)] * many, "building")])
        at = 10 + marker.at[0] * side, 40 + marker.at[1] * side
        shapes = [Area(square((10, 40), side), 0), Marker(at, 0, marker.symbol, marker.size, marker.label)]
        labels = place_labels(shapes, Ground(shapes, Box(10, 40, 380, 410), (255, 255, 255)), 5.5)
        if [(label.block.rows[0][0].words, label.alignment) for label in labels] != [(marker.label, 0)]:
            clipped.append(marker.label)
    assert clipped == []
