import pytest

from rules.new_edo.geography import ZoneSide

pytestmark = pytest.mark.pins("perimeter")

TWO_ZONES = {"A3": ("north", "south", "west"), "B3": ("north", "south", "east")}


def fence_in(table, ring=TWO_ZONES, faction="avon"):
    return {
        (zone, side): table.put("Fence", f"Avon {zone}", faction, side=ZoneSide(side))
        for zone, sides in ring.items()
        for side in sides
    }


@pytest.mark.parametrize(
    ("ring", "enters"),
    [
        pytest.param(TWO_ZONES, False, id="a ring round two zones"),
        pytest.param({**TWO_ZONES, "A3": ("north", "south")}, True, id="a gap in the other zone"),
        pytest.param({**TWO_ZONES, "B3": ("north", "south"), "C3": ("west",)}, False, id="a length on the far side"),
    ],
)
@pytest.mark.parametrize("order", ["deploy Security Team 1 to Avon B3", "travel CEO to Avon B3"])
def test_a_closed_ring_of_any_size_keeps_rivals_out(table, ring, enters, order):
    fence_in(table, ring)
    table.play({"brill": order})
    assert ("avon-b3" in table["brill"].zones()) == enters
    assert bool(table.events("barred")) != enters


@pytest.mark.parametrize(("zone", "ends"), [("Avon A3", "Avon A3"), ("C3", "Avon B3")])
def test_whoever_is_inside_can_move_there_but_not_leave(table, zone, ends):
    fence_in(table)
    key = table.put("Survey Team", "Avon B3", "brill")
    table.play({"brill": f"deploy Survey Team 1 to {zone}"})
    assert table.zone_of(key, "brill") == ends


@pytest.mark.parametrize(
    ("carrier", "waits_in", "orders", "ends"),
    [
        pytest.param("Bulk Carrier", "Avon B3", ["load"], "C3", id="no boarding through a fence"),
        pytest.param("Bulk Carrier", "Avon B3", ["load", "alight"], "C3", id="nor boarding and getting off"),
        pytest.param("Bulk Carrier", "C3", ["load", "go", "alight"], "C3", id="nor leaving a carrier that is barred"),
        pytest.param("Bulk Carrier", "Avon E5", ["load"], "Avon E5", id="a carrier in the open"),
        pytest.param("AirTrans", "Avon B3", ["load"], "Avon B3", id="a flyer fetches its passenger"),
        pytest.param("AirTrans", "C3", ["load", "go", "alight"], "Avon A3", id="and sets it down inside"),
    ],
)
def test_only_a_flyer_takes_passengers_across(table, carrier, waits_in, orders, ends):
    fence_in(table)
    table.put(carrier, waits_in, "brill")
    key = table.put("Survey Team", faction="brill")
    lines = {
        "load": f"load Survey Team 1 onto {carrier} 1",
        "go": f"deploy {carrier} 1 to Avon B3",
        "alight": "deploy Survey Team 1 to Avon A3",
    }
    table.play({"brill": [lines[order] for order in orders]})
    assert table.zone_of(key, "brill") == ends


def test_raiders_breach_a_wide_ring_where_it_is_nearest_their_goal(table):
    ring = {f"{column}{row}": [] for column in "BCD" for row in "234"}
    for zone, sides in ring.items():
        sides += [side for mark, side in zip("BD24", ("west", "east", "north", "south"), strict=True) if mark in zone]
    fences = fence_in(table, ring)
    table.put("Marines", faction="brill")
    table.play({"brill": "raid Avon C3 with Marines 1"})
    assert table.zone_of("marines-1", "brill") == "Avon E3"
    assert [key for key, one in table["avon"].structures.items() if one.damage] == [fences["D3", "east"]]


@pytest.mark.parametrize(("waits_in", "joins"), [("Avon A3", True), ("Avon E5", False)])
def test_a_face_off_calls_no_reserve_through_a_fence(table, waits_in, joins):
    fence_in(table)
    table.put("Survey Team", "B3")
    table.put("Survey Team", "Avon B3", "brill")
    table.put("Marines", waits_in, "brill")
    table.play({"avon": "stance share", "brill": "stance evict"})
    assert ("Marines" in table.events("face-off-story")[0].text) == joins
