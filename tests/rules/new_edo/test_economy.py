import pytest

from rules.new_edo.mechanics.population import morale
from rules.new_edo.terms import Building, Good


@pytest.mark.pins("biomass-harvest", "terrain")
@pytest.mark.parametrize(
    ("terrain", "net"), [("jungle", 10), ("marsh", 0), ("savannah", -10), ("mountains", -10), ("desert", -20)]
)
def test_harvest_rates(table, terrain, net):
    table.terrain("C3", terrain)
    del table["avon"].structures["link-1"]
    table.play()
    assert table.stock()[0] == 25 + net


@pytest.mark.pins("biomass-harvest")
def test_a_zone_is_stripped(table):
    table.fund(B=500)
    table.state.harvested = {"avon-c2": 530, "avon-c3": 150}
    yields = []
    for _ in range(4):
        table.play()
        yields.append(table.booked("avon", "Harvest"))
    assert yields == [30, 30, 10, 0]


@pytest.mark.pins("biomass-harvest")
def test_a_plant_can_be_told_where_to_harvest(table):
    assert "No link leads" in table.refusal("avon", "harvest C4")
    table.order("harvest C3")
    table.play()
    assert table.booked("avon", "Harvest: C3") == 10
    table.order("harvest")
    assert table.booked("avon", "Harvest: C2") == 30


@pytest.mark.pins("biomass-harvest", "links")
def test_rivals_split_a_short_stock(table):
    for kind in ("Biomass Plant", "Power Plant", "Habdome"):
        table.put(kind, "Avon C2", "brill")
    table.state.harvested["avon-c2"] = 600 - 41
    table.play()
    assert sorted([table.booked("avon", "Harvest"), table.booked("brill", "Harvest: Avon")]) == [20, 21]


@pytest.mark.pins("mining")
@pytest.mark.parametrize(
    ("mine", "ore", "size", "yields"),
    [("Mining Unit", "Minerals", 10, [3, 3, 3, 1, 0]), ("Advanced Mining Unit", "Red Mercury", 12, [6, 6, 1, 1])],
)
def test_a_mine_runs_down(table, mine, ore, size, yields):
    table.put(mine, site=table.site("C3", ore, size, known_to=["avon"]))
    mined = []
    for _ in yields:
        table.play()
        mined.append(table.booked("avon", "Mining"))
    assert mined == yields


@pytest.mark.pins("mining", "links", "turn-sequence")
def test_a_mine_needs_a_find_and_a_link_and_works_from_the_next_turn(table):
    assert "no free site in B3" in table.refusal("avon", "build mine in B3")
    table.site("B3", "Minerals", 18, known_to=["avon"])
    assert "`link` B3 to a Biomass Plant" in table.quote("avon", "build mine in B3").warning
    assert "no free site" in table.refusal("avon", "build mine in B3", "build mine in B3")
    table.order("build mine in B3")
    table.play()
    assert "holds 18 Minerals" in table.told("avon")
    assert "Mining Unit 1 (no link to a Biomass Plant)" in table.warnings()
    table.order("link C3 to B3")
    assert table.booked("avon", "Mining") == 0
    table.play()
    assert table.booked("avon", "Mining") == 3


@pytest.mark.pins("mining")
def test_rivals_who_finish_on_one_site_draw_lots(table):
    table.site("Wild C3", "Minerals", 18, known_to=["avon", "brill"])
    table.play({"avon": "build mine in Wild C3", "brill": "build mine in Wild C3"})
    table.wait(2)
    outcomes = [
        ("mining-unit-1" in table[key].structures, "mining-unit-1" in table[key].kits) for key in ("avon", "brill")
    ]
    assert sorted(outcomes) == [(False, True), (True, False)]


@pytest.mark.pins("links", "power-and-staff")
def test_power_is_pooled_only_along_ones_own_links(table):
    turret = table.put("SCA Turret", "Wild A3")
    factory = table.put("Vehicle Factory", "A1")
    table.put("Power Plant", "A1")
    for start, end in (("C3", "D3"), ("D3", "E3")):
        table.link(start, end)
    table.link("Avon E3", "Wild A3", "brill")
    assert table.supply().stopped == {turret: "no power", factory: "no link to housing"}
    table.link("E3", "Wild A3")
    assert turret in table.supply().working


@pytest.mark.pins("power-and-staff")
def test_shortages_follow_the_priority(table):
    older = table.put("Vehicle Factory")
    newer = table.put("Flyer Factory", since=1)
    table["avon"].colonists = 8
    scout = table.put("Survey Team")
    drone = table.put("RPV")
    assert table.supply().stopped == {newer: "no power", scout: "no staff"}
    assert drone in table.supply().working
    assert "no staff" in table.refusal("avon", "deploy Survey Team 1 to A1")
    assert "Will not work: Flyer Factory 1 (no power); Survey Team 1 (no staff)." in table.warnings()
    table.order("priority Flyer Factory")
    assert older in table.supply().stopped
    table.order("shut SMC 1")
    assert table.supply().stopped == {"smc-1": "shut", scout: "no staff"}
    table.order("reopen SMC 1", "priority")
    assert newer in table.supply().stopped


@pytest.mark.pins("housing-and-food")
@pytest.mark.parametrize(
    ("extra", "bill", "beds"),
    [
        (["Habdome"], 30, 15),
        (["Hi-Density Habdome"], 40, 20),
        (["Farm"], 10, 10),
        (["Farm"] * 3, 0, 10),
        (["Residential Zone"], 20, 30),
        (["Residential Zone", "Hi-Density Habdome", "Farm"], 10, 30),
    ],
)
def test_the_food_bill(table, extra, bill, beds):
    for kind in extra:
        table.put(kind)
    table.play()
    assert (-table.booked("avon", "Food"), table.supply().beds) == (bill, beds)


@pytest.mark.pins("housing-and-food")
def test_only_an_empty_dome_can_be_shut(table):
    assert "5 colonists need it" in table.refusal("avon", "shut Habdome 2")
    table.put("Habdome")
    table.order("shut Habdome 2")
    assert (table.booked("avon", "Food"), table.supply().beds) == (-20, 10)


@pytest.mark.pins("housing-and-food")
def test_open_air_housing_closes_the_domes_for_good(big):
    big.grant("Residential Zone")
    big["avon"].research_turns = 3
    big["avon"].colonists = 33
    assert "every dome closes" in big.quote("avon", "build Residential Zone in C3").warning
    homes = big.put("Residential Zone")
    assert "3 colonists will leave this turn" in big.warnings()
    big.play()
    assert big["avon"].colonists == 30
    del big["avon"].structures[homes]
    assert big.supply().beds == 0
    assert "will not go back" in big.refusal("avon", "build Habdome in C3")


@pytest.mark.pins("housing-and-food")
@pytest.mark.parametrize(("orders", "left"), [((), 0), (("repair Power Plant 1",), 10)])
def test_colonists_wait_one_turn_for_the_power(table, orders, left):
    table.fund(B=100)
    table["avon"].structures["power-plant-1"].damage = 1
    table.play()
    assert (table["avon"].colonists, len(table.events("homeless"))) == (10, 1)
    table.order(*orders)
    assert (table["avon"].colonists, table["avon"].active) == (left, bool(left))


@pytest.mark.pins("starvation")
@pytest.mark.parametrize(
    ("larder", "spare_domes", "dead"), [(20, 0, 0), (19, 0, 1), (15, 0, 1), (14, 0, 2), (20, 1, 0)]
)
def test_famine(table, larder, spare_domes, dead):
    table.fund(B=larder)
    for _ in range(spare_domes):
        table.put("Habdome")
    table["avon"].structures["biomass-plant-1"].shut = True
    assert ("Famine" in table.warnings()) == bool(dead)
    table.play(dice={"recruit/avon": 2} if dead else {})
    assert (table["avon"].colonists, table.stock()[0], len(table.events("dome-shut"))) == (10 - dead, 0, spare_domes)


@pytest.mark.pins("law-and-order")
@pytest.mark.parametrize(
    ("people", "police", "chaotic"),
    [
        (20, [], False),
        (21, [], True),
        (40, ["Security Team"], False),
        (80, ["Riot Squad"], False),
        (81, ["Riot Squad"], True),
        (140, ["Security Station"], False),
        (141, ["Security Station"], True),
    ],
)
def test_policing(table, people, police, chaotic):
    for kind in police:
        table.put(kind)
    table["avon"].colonists = people - len(table["avon"].units) + 1
    assert ("Chaos" in table.warnings()) == chaotic
    table.play()
    assert table["avon"].last_turn.chaotic == chaotic


@pytest.mark.pins("law-and-order")
def test_a_team_away_from_the_housing_polices_nobody(table):
    assert "police for 0" in table.warnings("deploy Security Team 1 to B3")


@pytest.mark.pins("recruitment")
def test_recruits_beyond_the_beds_are_not_banked(table):
    table["avon"].colonists = 6
    table.order("recruit", dice={"recruit/avon": 6})
    assert table["avon"].colonists == 10
    assert "no room for 2 more" in table.told("avon")
    table["avon"].colonists = 6
    table.play(dice={"recruit/avon": 1})
    assert table["avon"].colonists == 7
    table.order("stop recruiting")
    assert table["avon"].colonists == 7


@pytest.mark.pins("recruitment", "morale")
def test_every_penalty_at_once(table):
    table["avon"].last_turn.people_lost = table["avon"].last_turn.structures_lost = 1
    table.put("Medical Centre", faction="brill")
    table.put("Education Facility", faction="brill")
    table.order("deploy Security Team 1 to A1", dice={"recruit/avon": 2})
    assert table["avon"].colonists == 7
    [roll] = next(event.rolls for event in table.events("recruited") if event.audience.includes("avon"))
    modifiers = {modifier.name: modifier.amount for modifier in roll.check.modifiers}
    assert modifiers == {"last turn's losses": -1, "chaos": -1, "demoralised": -2, "disadvantaged": -1}


@pytest.mark.pins("morale")
@pytest.mark.parametrize(
    ("amenities", "colonists", "bonus"),
    [
        (["Medical Centre", "Medical Centre"], 10, 1),
        (["Medical Centre", "Education Facility", "Commercial Zone", "Residential Zone", "Recreation Dome"], 20, 5),
        (["Recreation Dome"], 38, 1),
        (["Recreation Dome"], 39, 0),
        (["Recreation Dome"] * 2, 39, 1),
    ],
)
def test_amenities(big, amenities, colonists, bonus):
    for kind in amenities:
        big.put(kind)
    big["avon"].colonists = colonists
    assert morale(big["avon"], big.state.house, big.supply().working) == bonus


@pytest.mark.pins("morale", "recruitment")
def test_morale_adds_to_the_roll_and_one_point_disadvantages_nobody(table):
    table.put("Medical Centre")
    table["avon"].colonists = 7
    table.order("recruit", dice={"recruit/avon": 1})
    assert (table["avon"].colonists, table.events("disadvantaged")) == (9, [])


@pytest.mark.pins("survey")
@pytest.mark.parametrize(
    ("terrain", "attempts"), [("savannah", [3, 4, 4, 3, 4]), ("marsh", [2, 3, 4, 2, 3]), ("mountains", [1, 2, 3, 1, 2])]
)
def test_survey_attempts(big, terrain, attempts):
    big.terrain("B3", terrain)
    kinds = ("Survey Team", "Survey ATV", "Advanced Survey Team", "RPV", "Piloted Flyer")
    units = [big.put(kind, "B3") for kind in kinds]
    record = big.play(dice={"survey/*": 1})
    assert [sum(f"/{unit}/" in roll.label for roll in record.rolls) for unit in units] == attempts


@pytest.mark.pins("survey")
def test_yes_maybe_and_no(table):
    table.put("Survey Team")
    for ore in ("Red Mercury", "Red Mercury", "Minerals"):
        table.site("B3", ore, 20)
    table.order("survey B3, D3", dice={"survey/*": 3})
    assert (table["avon"].finds, "B3 may have Red Mercury." in table.told("avon")) == ({}, True)
    table.play(dice={"survey/*": 4})
    assert [(find.ore, find.left) for find in table["avon"].finds.values()] == [(Good.MERCURY, None)] * 2
    assert "B3 has no more Red Mercury." in table.told("avon")
    table.play(dice={"survey/*": 4})
    assert (len(table["avon"].finds), table.zone_of("survey-team-1")) == (3, "B3")
    table.play(dice={"survey/*": 4})
    assert "D3 has no Red Mercury and no Minerals." in table.told("avon")
    assert "Nothing is left to find for Survey Team 1" in table.warnings()
    assert "nothing more to find" in table.refusal("avon", "survey B3")


@pytest.mark.pins("survey")
def test_each_attempt_can_name_its_ore(table):
    table.put("Survey Team")
    for ore in ("Red Mercury", "Minerals", "Minerals"):
        table.site("B3", ore, 20)
    table.order("survey B3 for minerals, mercury, minerals", dice={"survey/*": 6})
    assert [find.ore for find in table["avon"].finds.values()] == ["Minerals", "Red Mercury", "Minerals"]


@pytest.mark.pins("deep-sites", "difficulty")
def test_a_deep_site_is_missed_then_found_then_dug_out(table):
    table.terrain("B3", "marsh")
    table.site("B3", "Minerals", 60, deep=True)
    table.put("Survey Team", "B3")
    table.play(dice={"survey/*": 6})
    assert not table["avon"].finds
    table.put("Advanced Survey Team", "B3")
    table.play(dice={"survey/*": 3})
    assert "dig B3" in table.refusal("avon", "build mine in B3")
    table.order("dig B3", "build mine in B3", dice={"dig/*": 2})
    table.house_rule(weather_die=10**9)
    assert table.turns_until(lambda: table["avon"].having(Building.MINE)) == 3 + 2
