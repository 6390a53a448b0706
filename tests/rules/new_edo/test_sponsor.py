"""Visions, what credits buy, censure and relief."""

import pytest

from rules.new_edo.house import EdoHouse
from rules.new_edo.mechanics.vision import structures_named
from rules.new_edo.terms import Building, Good, UnitKind

PADDING = " Nothing will stand in our way." * 4
VISION = f"vision: We will put up a dome and a Power Plant.{PADDING}"
BUILD = ["build Habdome in C3", "build Power Plant in C3"]
NO_LOSSES = {"loss/*": 6}


@pytest.fixture
def backed(table):
    """Sponsors send relief, as they do by default."""
    table.house_rule(relief_crew=EdoHouse().relief_crew, grace_turns=99)
    return table


def move(table, faction="avon"):
    """The last share move, without the point for good management."""
    log = table[faction].last_turn
    return log.share_move - (-1 if log.chaotic or log.famine else 1)


@pytest.mark.pins("vision")
@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Two more MINES, then a spaceport!", ["Mining Unit", "Spaceport"]),
        ("an Advanced Mining Unit and domes, domes", ["Advanced Mining Unit", "Habdome"]),
        ("a mine, or rather an advanced mine", ["Advanced Mining Unit"]),
        ("links, fences and lorem ipsum", []),
    ],
)
def test_what_a_vision_names(text, named):
    assert structures_named(text) == named


@pytest.mark.pins("vision")
@pytest.mark.parametrize(
    ("orders", "moves"),
    [
        pytest.param([VISION, *BUILD], [1, 1, 1, 1, 0], id="promises kept"),
        pytest.param([VISION, BUILD[0]], [1, 1, 1, -7, 0], id="one broken"),
        pytest.param([VISION, "dismantle Power Plant 1 to C3", BUILD[0]], [1, 1, 1, -7, 0], id="moving one is no news"),
        pytest.param([f"vision: We will put up a dome.{PADDING}", *BUILD], [0] * 5, id="too few promises"),
        pytest.param(["vision: " + "x" * 100], [0] * 5, id="mere length"),
    ],
)
def test_a_vision_pays_only_if_it_is_delivered(backed, orders, moves):
    backed.fund(B=500)
    seen = []
    for turn in range(5):
        backed.order(*(orders if turn == 0 else ()))
        seen.append(move(backed))
    assert seen == moves


@pytest.mark.pins("vision")
def test_a_promise_cannot_be_put_off_by_a_new_vision_or_by_the_end(backed):
    backed.state.turn = 23
    backed.order(VISION)
    assert "Power Plant" in backed.warnings()
    assert "Power Plant" not in backed.warnings(*BUILD)
    backed.order(f"vision: We will put up a Warehouse and a Farm.{PADDING}")
    assert (backed["avon"].vision_turn, move(backed)) == (23, -7)


@pytest.mark.pins("share-price")
def test_each_advanced_kind_at_work_adds_two_points(table):
    for kind in ("Landing Field", "Landing Field", "Militia Armoury", "Heavy Airtrans", "Warehouse"):
        table.put(kind)
    table.put("Farm", damage=1)
    table.play()
    assert move(table) == 6


@pytest.mark.pins("tech-credits")
def test_a_dividend_takes_only_the_credits_that_make_whole_points(table):
    table.fund(TC=40)
    assert "10 TC" in table.refusal("avon", "dividend 9")
    table.order("dividend 39 TC")
    assert (move(table), table["avon"].stock(Good.CREDITS)) == (3, 10)


@pytest.mark.pins("tech-credits")
@pytest.mark.parametrize(("port", "price"), [(None, 17), ("Landing Field", 21), ("Spaceport", 27)])
def test_requisitioned_ore_costs_more_as_it_would_fetch_more(table, port, price):
    table.fund(TC=100)
    if port:
        table.put(port, shut=True)
    assert "room for 10" in table.refusal("avon", "requisition 11M")
    table.order("requisition 3M, 1R")
    assert (table.stock()[1:], table["avon"].stock(Good.CREDITS)) == ((16, 33), 100 - price)


@pytest.mark.pins("trade")
def test_the_shuttle_carries_a_small_trade(table):
    assert "room for 0" in table.refusal("avon", "give 10M to Brill", "give 1M to Cray")
    table.order("give 10M to Brill")
    assert table.stock("brill")[2] == 40


@pytest.mark.pins("censure")
@pytest.mark.parametrize(
    ("zone", "orders", "censured"),
    [
        pytest.param("Avon A1", ["raid Avon A1 with Marines 1"], True, id="a raid"),
        pytest.param("Wild A1", ["raid Wild A1 with Marines 1"], True, id="a raid in the wilds"),
        pytest.param("Brill A1", ["raid A1 with Marines 1"], False, id="clearing its own map"),
        pytest.param("Avon A1", ["deploy Marines 1 to Avon A1", "stance evict"], True, id="an eviction at their home"),
        pytest.param("Wild A1", ["deploy Marines 1 to Wild A1", "stance evict"], False, id="an eviction in the wilds"),
    ],
)
def test_what_counts_as_an_attack(table, zone, orders, censured):
    table.put("Warehouse", zone)
    table.put("Survey Team", zone)
    table.put("Marines", faction="brill")
    table.play({"brill": orders})
    assert table.events("raid") or table.events("face-off")
    assert [event.audience.public for event in table.events("attack")] == ([True] if censured else [])
    assert move(table, "brill") == (-5 if censured else 0)
    assert list(table.view("cray").censures) == (["brill"] if censured else [])


@pytest.mark.pins("censure")
@pytest.mark.parametrize(("wait", "cost"), [(3, 0), (4, -5)])
def test_a_reprisal_is_free_while_the_censure_lasts(backed, wait, cost):
    for faction in ("avon", "brill"):
        backed.put("Warehouse", "A1", faction)
    backed.play({"brill": "raid Avon A1 with Security Team 1"})
    backed.play({"brill": "deploy Security Team 1 to C3"})
    backed.wait(wait - 1)
    backed.play({"cray": "raid Brill A1 with Security Team 1"})
    assert (len(backed.events("attack")), move(backed, "cray")) == (1, cost)


@pytest.mark.pins("relief")
def test_a_raid_on_the_power_at_the_landing_closes_nobody(backed):
    for _ in range(2):
        backed.put("Security Team", faction="brill")
    raid = ["deploy Security Team 2, Security Team 3 to Avon C3", "stance evict ratio 99"]
    raid.append("raid Avon C3 with Security Team 1 targeting Power Plant")
    backed.play({"brill": raid}, dice=NO_LOSSES)
    assert backed.events("raided")
    assert not backed.supply().stopped
    backed.play({"brill": raid}, dice=NO_LOSSES)
    assert backed.events("raid-foiled")
    assert (backed["avon"].colonists, backed["avon"].last_turn.bailed_out) == (10, False)


@pytest.mark.pins("relief")
def test_a_colony_outlives_an_overwhelming_raid_every_turn(backed):
    party = [backed["brill"].units[backed.put("Pacifier", faction="brill")].name for _ in range(9)]
    for _ in range(10):
        escort = ", ".join(party[:5])
        raiders = ", ".join(party[5:])
        backed.play({"brill": [f"deploy {escort} to Avon C3", f"raid Avon C3 with {raiders}"]})
        assert backed.events("raided")
    avon = backed["avon"]
    assert (avon.active, avon.colonists >= 6, avon.last_turn.bailed_out) == (True, True, False)
    assert backed.supply().count(Building.POWER_PLANT, Building.COMMAND_CENTRE, Building.BIOMASS_PLANT) == 3


@pytest.mark.pins("relief")
@pytest.mark.parametrize(
    ("orders", "colonists", "bailed_out"),
    [
        pytest.param([], 10, False, id="a sound colony"),
        pytest.param(["dismantle SMC 1"], 10, False, id="a kit is not a loss"),
        pytest.param(["demolish SMC 1"], 10, True, id="its last SMC"),
        pytest.param([], 0, True, id="its last colonist"),
    ],
)
def test_relief_without_an_attack_is_a_bailout(backed, orders, colonists, bailed_out):
    backed["avon"].colonists = colonists
    backed.fund(M=0)
    backed.order(*orders)
    assert (backed["avon"].colonists, backed.stock()[2]) == (max(colonists, 6), 6 if bailed_out else 0)
    backed.play()
    assert move(backed) == (-10 if bailed_out else 0)
    assert {unit.kind for unit in backed["avon"].units.values()} == {UnitKind.BUILDER, UnitKind.SECURITY_TEAM}


@pytest.mark.pins("fixed-defences")
@pytest.mark.parametrize(
    ("kind", "zone", "die", "survives"),
    [
        ("Military Flyer", "Avon A1", 4, False),
        ("Military Flyer", "Avon A1", 3, True),
        ("Military Flyer", "Wild A1", None, True),
        ("RPV", "Avon A1", None, True),
    ],
)
def test_space_defence_fires_on_a_military_flyer_over_its_map(big, kind, zone, die, survives):
    big.put("Space Defence")
    flyer = big.put(kind, zone, "brill")
    record = big.order("fire at Brill flyer", dice={"space/*": die} if die else {})
    assert (flyer in big["brill"].units, record.refused) == (survives, {} if die else {"fire": 1})
    assert big["avon"].censure is None


@pytest.mark.pins("links")
@pytest.mark.parametrize("kind", ["Landing Field", "Farm", "Warehouse", "Militia Armoury"])
def test_what_draws_no_power_still_needs_a_link(table, kind):
    key = table.put(kind, "B3")
    table.put("Warehouse", "B3")
    assert key in table.supply().stopped
    assert "link" in table.quote("avon", "build Warehouse in B3").warning
    table.link("C3", "B3")
    assert key in table.supply().working
    assert not table.quote("avon", "build Warehouse in B3").warning


@pytest.mark.pins("fixed-defences", "transformers")
def test_a_space_defence_takes_a_transformer_for_what_it_looks_like(big):
    big.put("Space Defence")
    flyer = big.put("AirTrans", "Avon A1", "brill", poses_as=UnitKind.MILITARY_FLYER)
    record = big.order("fire at Brill flyer", dice={"space/*": 6})
    assert (flyer in big["brill"].units, record.refused) == (False, {})
    (shot,) = big.events("space-shot")
    assert ("Military Flyer" in shot.text, "AirTrans" in shot.text) == (True, False)
