import pytest

from rules.core.history.resolve import copy_of
from rules.core.maps.pictures import FOREST, PLAINS, Area, Marker, Route
from rules.new_edo import RULES
from rules.new_edo.geography import ZoneSide
from rules.new_edo.terms import Building, UnitKind


def shown(table, faction):
    view = table.view(faction)
    pages = [page(table.draft(faction)) for page in RULES.pages(view).values()]
    events = [event for event in table.record.events if event.audience.includes(faction)]
    return pages, [draw(view) for draw in RULES.maps(view).values()], events


@pytest.mark.pins("reconnaissance")
def test_presence_shows_the_layout_and_only_close_by_the_units(table):
    table.play()
    assert not table["avon"].sightings
    table.order("deploy CV to Brill A1")
    seen = table["avon"].sightings["brill-c3"]["brill"]
    assert (seen.structures.count("Habdome"), seen.links, seen.units) == (2, ["brill-c2"], [])
    assert [event.audience.factions for event in table.events("sighting")] == [("avon",)]
    table.order("deploy CV to Brill C3")
    assert table["avon"].sightings["brill-c3"]["brill"].units == ["Construction Vehicle", "Security Team"]
    table.put("Warehouse", faction="brill")
    table.play({"brill": "stance evict"})
    remembered = table["avon"].sightings["brill-c3"]["brill"].structures
    assert "Habdome" in remembered
    assert "Warehouse" not in remembered


@pytest.mark.pins("overflight", "reconnaissance")
def test_an_overflight_counts_things(table):
    table.put("RPV")
    record = table.order("overfly Brill with RPV 1")
    assert "a Security Team there. In all it has 10 colonists and 25B, 15R, 30M." in table.told("avon")
    assert "Avon's RPV flew over C3" in table.told("brill")
    assert table["avon"].sightings["brill-c3"]["brill"].units == ["Construction Vehicle", "Security Team"]
    assert (table.zone_of("rpv-1"), [roll for roll in record.rolls if "survey" in roll.label]) == ("C3", [])


@pytest.mark.pins("overflight", "fixed-defences")
@pytest.mark.parametrize(
    ("flyer", "defence", "zone", "orders", "die", "result"),
    [
        ("RPV", "Missile Turret", "C3", [], 3, "driven off"),
        ("RPV", "Missile Turret", "C3", [], 2, "shot down"),
        ("RPV", "Missile Turret", "C2", [], None, "flew over"),
        ("RPV", "Missile Turret", "C3", ["befriend Avon"], None, "flew over"),
        ("RPV", "Space Defence", "C2", [], None, "flew over"),
        ("Military Flyer", "Missile Turret", "C3", [], None, "flew over"),
        ("Military Flyer", "Space Defence", "C2", [], 2, "driven off"),
    ],
)
def test_air_defences(table, flyer, defence, zone, orders, die, result):
    key = table.put(flyer)
    table.put(defence, zone, "brill")
    table.put("Power Plant", faction="brill")
    table.play({"avon": f"overfly Brill with {flyer} 1", "brill": orders}, dice={"loss/*": die} if die else {})
    assert result in table.told("avon")
    assert (key in table["avon"].units, bool(table["avon"].sightings)) == (result != "shot down", not die)


@pytest.mark.pins("fakes")
@pytest.mark.parametrize("die", range(1, 7))
def test_fake_tests(table, die):
    table.play({"brill": "build fake Missile Turret in C3"})
    table.play()
    assert "First `deploy`" in table.refusal("avon", "test Missile Turret in Brill")
    orders = ["deploy CV to Brill", "test Missile Turret in Brill", "test SMC in Brill"]
    assert "only 2 tests" in table.refusal("avon", *orders, "test Habdome in Brill")
    table.order(*orders, dice={"test/*": die})
    told = table.told("avon")
    seen = table["avon"].sightings["brill-c3"]["brill"].structures
    assert ("is a fake" in told) == ("SMC in Brill C3 is real" in told) == ("fake Missile Turret" in seen) == (die >= 5)


@pytest.mark.pins("fakes")
def test_one_structure_is_not_tested_twice_in_a_turn(table):
    table.order("deploy CV to Brill", "test SMC in Brill", "test SMC in Brill", dice={"test/*": 1})
    assert "no untested SMC" in table.told("avon")


@pytest.mark.pins("fakes")
def test_a_fake_turret_deters_until_an_attack_exposes_it(table):
    table.put("Fake", "A1", poses_as=Building.SCA_TURRET)
    table.put("Fake", "A2", poses_as=Building.SMC)
    table.play({"brill": "deploy Security Team 1 to Avon A1"})
    assert "Brill backed down" in table.told("brill")
    table.play({"brill": "raid Avon A2 with Security Team 1"})
    assert "damaged a fake SMC" in table.told("brill")
    table.play({"brill": ["deploy Security Team 1 to Avon A1", "stance guard ratio 9"]}, dice={"loss/*": 6})
    assert table["brill"].sightings["avon-a1"]["avon"].structures == ["fake SCA Turret"]


@pytest.mark.pins("fakes", "decoys", "transformers", "deep-cover")
@pytest.mark.parametrize(
    "orders",
    [
        ["overfly Brill B3 with Military Flyer 1", "test Warehouse in Brill B3"],
        ["deploy CV to Brill B3", "test SCA Turret in Brill B3", "test Warehouse in Brill B3"],
        ["deploy Security Team 1 to Brill B3"],
    ],
)
def test_shams_look_real_in_every_message_and_picture(table, orders):
    # The public share price counts a working Farm, wherever it is hidden.
    table.house_rule(technology_points=0)
    table.put("Military Flyer", "Cray A1", reserve=False)
    table.put("Power Plant", "B3", "brill")
    table.play({"brill": "stance guard tier 0", "avon": "stance guard tier 0"})
    start = table.state
    seen = []
    for sham in (False, True):
        table.state = copy_of(start)
        for kind in (Building.WAREHOUSE, Building.SCA_TURRET):
            table.put("Fake" if sham else kind, "B3", "brill", poses_as=kind if sham else None)
        table.put("Farm" if sham else "Warehouse", "B3", "brill", covered=True)
        table.put(
            "Decoy" if sham else "Security Team", "B3", "brill", poses_as=UnitKind.SECURITY_TEAM if sham else None
        )
        truck = table.put("Security GCV" if sham else "Bulk Carrier", "B3", "brill")
        if sham:
            table["brill"].units[truck].poses_as = UnitKind.BULK_CARRIER
            table.put("Security Team", "B3", "brill", aboard=truck)
        table.order(*orders, dice={"test/*": 1} if orders[1:] else {})
        seen.append(shown(table, "avon"))
    assert seen[0] == seen[1]
    assert "Bulk Carrier" in table.told("avon")


@pytest.mark.pins("continent", "reconnaissance")
def test_the_map_draws_what_the_team_knows(table):
    table.site("B3", "Red Mercury", 20, known_to=["avon"])
    table.site("D3", "Minerals", 20)
    table.put("Fence", side=ZoneSide.EAST)
    table.put("Mining Unit", "Avon E5", "brill")
    table.put("Armour", "Avon A5", "brill")
    table.play()
    view = table.view("avon")
    drawn = RULES.maps(view)["home"](view)
    markers = {
        (int(one.at[0]), int(one.at[1]), one.symbol, one.label) for one in drawn.shapes if isinstance(one, Marker)
    }
    assert markers == {
        (1, 2, "circle", "Mercury"),
        (2, 2, "square", "6 buildings"),
        (2, 2, "triangle", "Builder"),
        (2, 2, "triangle", "Guard"),
        (4, 4, "square", "Mine"),
    }
    assert {("C2", FOREST), ("E5", PLAINS)} < {(one.label, one.colour) for one in drawn.shapes if isinstance(one, Area)}
    assert sorted(one.dashed for one in drawn.shapes if isinstance(one, Route)) == [False, True]
    assert "Brill's structures" in [key.label for key in drawn.legend]
