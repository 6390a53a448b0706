import pytest

from rules.new_edo.geography import ZoneSide
from rules.new_edo.terms import Building, UnitKind

NO_LOSSES = {"loss/*": 6}
STAND = "stance evict ratio 99"
FIELD = "Wild B3"


def field(table, faction, *kinds, zone=FIELD):
    return [table.put(kind, zone, faction) for kind in kinds]


def rearm(table, kind, **arms):
    units = table.state.house.model_dump()["units"]
    units[kind]["arms"] = arms
    table.house_rule(units=units)


def fate(table, faction, unit):
    zone = table[faction].units[unit].zone
    continent = table.state.continent
    if continent.maps_apart(zone, "wild-b3"):
        return "next map"
    return {0: "holds", 1: "next zone"}[continent.distance(zone, "wild-b3")]


@pytest.mark.pins("face-off", "combat")
def test_the_books_example_three_teams_force_two_out(table):
    scouts = {faction: field(table, faction, "Survey Team")[0] for faction in ("avon", "brill")}
    three = field(table, "avon", *["Security Team"] * 3, zone="Wild A1")
    two = field(table, "brill", *["Security Team"] * 2, zone="Wild E5")
    rearm(table, "Survey Team", defence=0)
    table.play({"avon": "stance evict", "brill": "stance evict"}, dice=NO_LOSSES)
    assert (
        "attack of 4 with a defence of 6 and Brill met an attack of 6 with a defence of 4. "
        "Brill was driven out of the zone." in table.told("avon")
    )
    assert [fate(table, "brill", unit) for unit in (scouts["brill"], *two)] == ["next zone"] * 3
    assert table.zone_of(two[0], "brill") == "Wild C3"
    assert fate(table, "avon", scouts["avon"]) == "holds"
    assert {table.zone_of(unit) for unit in three} == {"Wild A1"}
    assert "Wild B3" in table.told("brill")
    assert "Wild B3" not in table.told("cray")


@pytest.mark.pins("combat")
@pytest.mark.parametrize(("attack", "result"), [(6, "holds"), (7, "next zone"), (11, "next zone"), (12, "next map")])
def test_withdrawal_thresholds(table, attack, result):
    rearm(table, "Armour", ground=attack, defence=99)
    field(table, "avon", "Armour")
    teams = field(table, "brill", *["Security Team"] * 3)
    table.play({"avon": STAND, "brill": STAND}, dice=NO_LOSSES)
    assert fate(table, "brill", teams[0]) == result
    assert ("wild-b3" in table["brill"].last_turn.contested) == (result == "holds")


@pytest.mark.pins("combat", "censure")
@pytest.mark.parametrize(
    ("intruder", "harvest", "attacks"), [("Bulk Carrier", 30, 0), ("Survey Team", 30, 0), ("Security ATV", 10, 1)]
)
def test_only_arms_stop_a_rivals_work_and_that_is_an_attack(table, intruder, harvest, attacks):
    table.house_rule(censure_turns=4)
    table.put("Survey Team", "C2")
    field(table, "brill", intruder, zone="Avon C2")
    table.play({"avon": "hold Security Team 1", "brill": STAND}, dice=NO_LOSSES if attacks else {})
    assert table.events("face-off")
    assert (table.booked("avon", "Harvest"), len(table.events("attack"))) == (harvest, attacks)


@pytest.mark.pins("combat", "decoys")
def test_a_bluff_that_the_unarmed_call_kills_nobody(table):
    [scout] = field(table, "avon", "Survey Team")
    [carrier] = field(table, "brill", "Bulk Carrier")
    table.play({"avon": f"decoy Security GCV in {FIELD}"})
    table.play({"brill": STAND})
    assert table.zone_of("decoy-1") == "C3"
    assert (fate(table, "avon", scout), fate(table, "brill", carrier)) == ("holds", "holds")
    assert not [roll for event in table.events("face-off-story") for roll in event.rolls]


@pytest.mark.pins("combat")
def test_both_sides_can_be_driven_off(table):
    rearm(table, "Armour", ground=9, defence=4)
    rearm(table, "Pacifier", ground=5, defence=4)
    [armour] = field(table, "avon", "Armour")
    [pacifier] = field(table, "brill", "Pacifier")
    table.play({"avon": STAND, "brill": STAND}, dice=NO_LOSSES)
    assert (table.zone_of(armour), table.zone_of(pacifier, "brill")) == ("Wild A3", "A3")


@pytest.mark.pins("combat")
@pytest.mark.parametrize(("enemy", "faced"), [(["Survey Team"], 5), (["RPV"], 3), (["Survey Team", "RPV"], 8)])
def test_power_counts_against_what_the_enemy_has(table, enemy, faced):
    field(table, "avon", "Regular Infantry")
    field(table, "brill", *enemy)
    table.play({"avon": STAND, "brill": STAND}, dice=NO_LOSSES)
    assert f"Brill met an attack of {faced} " in table.told("brill")


@pytest.mark.pins("combat")
def test_each_of_three_sides_faces_all_who_are_hostile_to_it(table):
    for faction in ("avon", "brill", "cray"):
        field(table, faction, "Security Team")
    table.play({"avon": [STAND, "befriend Brill"], "brill": [STAND, "befriend Avon"], "cray": STAND}, dice=NO_LOSSES)
    assert (
        "attack of 2 with a defence of 2, Brill met an attack of 2 with a defence of 2 and Cray met an attack of 4"
        in table.told("cray")
    )


@pytest.mark.pins("casualties", "military")
@pytest.mark.parametrize(("kind", "winner_loses", "loser_loses"), [("Security Team", 1, 2), ("Regular Infantry", 0, 1)])
def test_losses(table, kind, winner_loses, loser_loses):
    sides = {"avon": field(table, "avon", *[kind] * 4), "brill": field(table, "brill", *[kind] * 3)}
    dice = {f"loss/{side}/{unit}": face for side, units in sides.items() for face, unit in enumerate(units, 1)}
    table.play({"avon": STAND, "brill": STAND}, dice=dice)
    lost = [sum(unit not in table[side].units for unit in units) for side, units in sides.items()]
    assert lost == [winner_loses, loser_loses] == [table[side].last_turn.people_lost for side in sides]
    assert table["brill"].colonists == 10


@pytest.mark.pins("casualties", "transport", "unit-production")
def test_crew_and_passengers_die_with_their_vehicle(table):
    gcv, team = field(table, "avon", "Security GCV", "Security Team")
    assert "no Security Team aboard" in table.refusal("avon", "deploy GCV to A1")
    field(table, "brill", "Pacifier")
    record = table.order("load Security Team 2 onto GCV", STAND, dice={"loss/*": 2})
    assert "Brill met an attack of 5 " in table.told("avon")
    assert not {gcv, team} & table["avon"].units.keys()
    assert (table["avon"].colonists, table["avon"].last_turn.people_lost) == (9, 2)
    assert sum(roll.label.startswith("loss/avon") for roll in record.rolls) == 1


@pytest.mark.pins("face-off")
@pytest.mark.parametrize(
    ("kind", "zone", "tier"),
    [
        ("Military Flyer", "Wild A1", 1),
        ("Armour", "Wild A1", 2),
        ("Marines", "Wild A1", 3),
        ("Military Flyer", "Cray A1", 4),
        ("Armour", "A1", 5),
        ("Marines", "A1", 6),
        ("Repair Vehicle", "Wild A1", 7),
        ("Repair Vehicle", "A1", 8),
        ("Armour", "Cray A1", 8),
    ],
)
@pytest.mark.parametrize("short", [False, True])
def test_the_tiers(table, kind, zone, tier, short):
    field(table, "avon", "Survey Team")
    field(table, "brill", "Survey Team")
    table.put(kind, zone, reserve=True)
    limit = tier - 1 if short else tier
    table.play({"avon": f"stance evict tier {limit}", "brill": "stance share tier 9"})
    assert (f"raising to tier {tier}." in table.told("brill")) == (kind in table.told("brill")) == (not short)


@pytest.mark.pins("face-off")
def test_the_ninth_tier_is_what_is_made_this_turn(table):
    table.put("Training Centre")
    field(table, "avon", "Survey Team")
    field(table, "brill", "Survey Team")
    table.order("stance evict tier 9", "train Security Team", "train Security Team")
    assert "Avon had a Security Team and a Survey Team, raising to tier 9." in table.told("brill")
    assert (table.booked("avon", "Jobs"), len(table["avon"].jobs), table["avon"].colonists) == (-6, 1, 9)


@pytest.mark.pins("face-off")
def test_after_the_lowest_limit_a_side_raises_only_once_more(table):
    field(table, "avon", "Survey Team")
    field(table, "brill", "Survey Team")
    for kind, zone in (("Marines", "Wild A1"), ("Armour", "A1"), ("Regular Infantry", "A1")):
        table.put(kind, zone)
    table.order("stance evict tier 9")
    assert "Avon had Armour, Marines and a Survey Team, raising to tier 5. " in table.told("brill")


@pytest.mark.pins("face-off")
@pytest.mark.parametrize(
    ("visitor", "zone", "orders", "result"),
    [
        pytest.param("Survey Team", "C3", [], None, id="the unarmed may visit"),
        pytest.param("Security Team", "B3", [], None, id="open ground is shared"),
        pytest.param("Security Team", "C3", [], "came to a fight", id="armed strangers are evicted"),
        pytest.param("Security Team", "C3", ["befriend Brill"], None, id="friends are not"),
        pytest.param("Security Team", "C3", ["stance share in C3"], None, id="a zone's stance wins"),
        pytest.param("Pacifier", "C3", [], "came to a fight", id="never from one's own structures"),
        pytest.param("Pacifier", "C3", ["stance guard ratio 2"], "Avon backed down", id="unless a ratio is written"),
        pytest.param("Survey Team", "C3", ["stance evict"], "Brill backed down", id="twice the defence"),
    ],
)
def test_when_there_is_a_face_off(table, visitor, zone, orders, result):
    table.put("Survey Team", "B3")
    table.put(visitor, f"Avon {zone}", "brill")
    table.order(*orders)
    assert [result in event.text for event in table.events("face-off-story")] == ([True, True] if result else [])


@pytest.mark.pins("face-off", "survey")
def test_yielding_is_free_and_ends_the_days_work(table):
    [armour] = field(table, "avon", "Armour")
    [scout] = field(table, "brill", "Survey Team")
    record = table.play({"avon": "stance yield", "brill": "stance evict ratio 99"})
    assert (fate(table, "avon", armour), fate(table, "brill", scout)) == ("next zone", "holds")
    table.play({"avon": ["stance evict", "deploy Armour 1 to Wild B3"], "brill": "stance yield"})
    assert not [roll for roll in (*record.rolls, *table.record.rolls) if roll.label.startswith("loss")]
    assert not [roll for roll in table.record.rolls if roll.label.startswith("survey")]


@pytest.mark.pins("face-off", "law-and-order")
@pytest.mark.parametrize(("orders", "called"), [([], False), (["reserve Security Team 1"], True)])
def test_police_answer_only_if_told_to_and_then_keep_no_order(table, orders, called):
    table.put("Survey Team", "B3")
    table.put("Marines", "A1")
    table.put("Survey Team", "Avon B3", "brill")
    table.order("stance evict", "hold Marines 1", *orders)
    assert ("Security Team" in table.told("brill"), table["avon"].last_turn.chaotic) == (called, called)
    assert ("Marines" in table.told("brill"), table.zone_of("security-team-1")) == (False, "C3")


@pytest.mark.pins("face-off")
def test_a_unit_joins_only_one_face_off(table):
    for zone in ("A1", "A2"):
        table.put("Survey Team", zone)
        table.put("Survey Team", f"Avon {zone}", "brill")
    table.put("Marines", "E5")
    table.order("stance evict")
    assert table.told("brill").count("Marines") == 1


@pytest.mark.pins("transport", "deployment")
def test_passengers_go_with_their_carrier_at_its_tier(big):
    big.put("Heavy Airtrans")
    big.put("Security ATV")
    big.put("Marines")
    assert "room for 1 foot team" in big.refusal("avon", "load Marines 1, Security Team 1 onto Security ATV 1")
    loads = ["load Marines 1 onto Security ATV 1", "load Security ATV 1 onto Heavy Airtrans 1"]
    assert "3 foot teams or 1 vehicle" in big.refusal("avon", *loads, "load Security Team 1 onto Heavy Airtrans 1")
    field(big, "avon", "Survey Team")
    field(big, "brill", "Survey Team")
    big.order(*loads, "deploy Heavy Airtrans 1 to Wild A1", "stance evict tier 1")
    assert "a Heavy Airtrans carrying a Security ATV carrying Marines" in big.told("brill")
    assert big.zone_of("marines-1") == "Wild A1"
    big.order("deploy Marines 1 to B1")
    assert (big.zone_of("marines-1"), big.zone_of("security-atv-1")) == ("B1", "Wild A1")


@pytest.mark.pins("player-markers")
@pytest.mark.parametrize(("die", "zone"), [(1, "avon-c3"), (2, "wild-a3")])
def test_a_player_who_is_thrown_out_may_be_grounded(table, die, zone):
    field(table, "brill", "Security Team")
    table.play({"avon": "travel Security Chief to Wild B3", "brill": "stance evict"}, dice={"risk/*": die})
    assert table["avon"].markers["Security Chief"].zone == zone
    if die == 1:
        assert "cannot travel this turn" in table.refusal("avon", "travel Security Chief to A1")
        table.play()
    table.order("travel Security Chief with CV", "deploy CV to Cray A1")
    assert "cray-c3" in table["avon"].sightings


@pytest.mark.pins("fixed-defences")
def test_turrets_stay_roll_for_loss_and_fall_silent(table):
    lost = table.put("SCA Turret")
    kept = table.put("Missile Turret")
    field(table, "brill", "Pacifier", "Regular Infantry", zone="Avon C3")
    orders = {"brill": "raid Avon with Regular Infantry 1 targeting Habdome"}
    table.play(orders, dice={f"loss/avon/{lost}": 2, **NO_LOSSES})
    assert (
        "Avon met an attack of 12 with a defence of 9 and Brill met an attack of 8 with a defence of 12"
        in table.told("avon")
    )
    assert (lost in table["avon"].structures, kept in table["avon"].structures) == (False, True)
    assert [one.damage for one in table["avon"].having(Building.HABDOME).values()] == [1, 1]


@pytest.mark.pins("structure-damage", "morale")
def test_two_hits_destroy_and_one_stops(table):
    plant = table.put("Power Plant", "A1")
    store = table.put("Warehouse", "A1")
    field(table, "brill", "Security Team", "Security Team", "Regular Infantry", zone="A1")
    table.play({"brill": "raid Avon A1 with Security Team 2, Security Team 3 targeting Power Plant"})
    assert (plant in table["avon"].structures, table["avon"].structures[store].damage) == (False, 0)
    assert "demoralised" in table.warnings()
    table.put("Habdome", "A1")
    table.play({"brill": "raid Avon A1 with Regular Infantry 1"})
    assert table.supply().stopped[store] == "damaged"


@pytest.mark.pins("structure-damage")
@pytest.mark.parametrize(
    ("defender", "escort", "damage"),
    [
        ("Survey Team", None, 1),
        ("Security Team", None, 0),
        ("Security Team", "Security Team", 0),
        ("Security Team", "Armour", 1),
    ],
)
def test_raiders_strike_only_if_no_defender_holds(table, defender, escort, damage):
    store = table.put("Warehouse", "A1")
    table.put(defender, "A1")
    field(table, "brill", "Marines", *filter(None, [escort]), zone="Avon A1")
    table.play({"brill": "raid Avon A1 with Marines 1"}, dice=NO_LOSSES if escort else {})
    assert table["avon"].structures[store].damage == damage


@pytest.mark.parametrize(("escorts", "why"), [([], "driven off"), (["Security Team"], "defenders held")])
def test_a_foiled_raid_says_why(table, escorts, why):
    table.put("Warehouse", "A1")
    table.put("Security Team", "A1")
    field(table, "brill", "Marines", *escorts, zone="Avon A1")
    table.play({"brill": "raid Avon A1 with Marines 1"}, dice=NO_LOSSES if escorts else {})
    [foiled] = table.events("raid-foiled")
    assert why in foiled.text


@pytest.mark.pins("structure-damage", "transport")
@pytest.mark.parametrize(("raiders", "carrier_ends"), [("Marines 1", "C3"), ("AirTrans 1", "Avon A1")])
def test_a_passenger_raids_with_or_without_its_carrier(table, raiders, carrier_ends):
    store = table.put("Warehouse", "A1")
    table.put("Marines", faction="brill", aboard=table.put("AirTrans", faction="brill"))
    table.play({"brill": f"raid Avon A1 with {raiders}"})
    assert (table["avon"].structures[store].damage, table.zone_of("airtrans-1", "brill")) == (1, carrier_ends)


@pytest.mark.pins("storage", "structure-damage")
def test_raiders_can_wreck_an_exposed_kit(table):
    table.order("build Habdome", "deploy Security Team 1 to Cray A1")
    table.play({"brill": "raid Avon with Security Team 1 kits first"})
    assert not table["avon"].kits
    assert "wrecked the kit of Habdome 3" in table.told("avon")


@pytest.mark.pins("structure-damage", "deep-cover")
@pytest.mark.parametrize(("mender", "turns"), [("Construction Vehicle", 4), ("Repair Vehicle", 2)])
def test_repairs(table, mender, turns):
    key = table.put("Warehouse", covered=True, damage=4)
    assert key in table.supply().working
    table.put(mender)
    assert table.cost("avon", "repair Warehouse 1") == 4
    assert table.turns_until(lambda: not table["avon"].structures[key].damage, "repair Warehouse 1") == turns


@pytest.mark.pins("perimeter", "deployment")
@pytest.mark.parametrize(
    ("sides", "unit", "friend", "enters"),
    [
        (4, "Survey Team", False, False),
        (3, "Survey Team", False, True),
        (4, "RPV", False, True),
        (4, "Survey Team", True, True),
    ],
)
def test_four_fences_seal_a_zone(table, sides, unit, friend, enters):
    for side in list(ZoneSide)[:sides]:
        table.put("Fence", "B3", side=side)
    key = table.put(unit, "A1", "brill")
    table.play({"brill": f"deploy {unit} 1 to Avon B3", "avon": ["befriend Brill"] if friend else []})
    assert table.zone_of(key, "brill") == ("Avon B3" if enters else "A1")


@pytest.mark.pins("perimeter")
def test_raiders_must_breach_the_fence_first(table):
    fences = {side: table.put("Fence", "B3", side=side) for side in ZoneSide}
    store = table.put("Warehouse", "B3")
    table.put("Marines", "A3", "cray")
    table.play({"cray": "raid Avon B3 with Marines 1"})
    assert [key for key, one in table["avon"].structures.items() if one.damage] == [fences[ZoneSide.WEST]]
    table.play({"cray": "raid Avon B3 with Marines 1 targeting Warehouse"})
    assert table["avon"].structures[store].damage == 1


@pytest.mark.pins("decoys")
def test_a_decoy_can_win_by_bluff_and_is_shown_up_in_a_fight(table):
    decoy = "decoy Security GCV in Wild B3"
    assert "only 3 decoys" in table.refusal("avon", *[decoy] * 4)
    assert "only like a mobile unit" in table.refusal("avon", "decoy Armour in C3")
    field(table, "brill", "Security Team")
    table.order(decoy, "stance evict")
    assert "Brill backed down" in table.told("brill")
    assert "Security GCV" in table.told("brill")
    assert "decoy" not in table.told("brill").lower()
    record = table.play({"brill": [STAND, "deploy Security Team 2 to Wild B3"]}, dice=NO_LOSSES)
    assert "Avon was bluffing with a Security GCV" in table.told("brill")
    assert not [roll for roll in record.rolls if "decoy" in roll.label]
    assert (table.zone_of("decoy-1"), fate(table, "brill", "security-team-2")) == ("C3", "holds")
    table.order("decoy Marines in A1 replacing Decoy 1")
    assert (table["avon"].units["decoy-1"].looks, table.zone_of("decoy-1")) == ("Marines", "A1")


@pytest.mark.pins("transformers")
@pytest.mark.parametrize(
    ("zone", "tier", "joins"), [(FIELD, 0, False), (FIELD, 1, True), ("Wild A1", 3, False), ("Wild A1", 4, True)]
)
def test_a_transformer_joins_one_tier_late(table, zone, tier, joins):
    field(table, "avon", "Survey Team")
    field(table, "brill", "Survey Team")
    table.put("Security Team", zone, aboard=table.put("Security GCV", zone, poses_as=UnitKind.BULK_CARRIER))
    table.order(f"stance evict tier {tier}")
    assert ("Security GCV" in table.told("brill")) == ("Brill backed down" in table.told("brill")) == joins


@pytest.mark.pins("riot-squads")
@pytest.mark.parametrize(("release", "turns"), [(False, 4), (True, 1)])
def test_a_riot_squad_takes_one_prisoner(table, release, turns):
    field(table, "avon", "Riot Squad", "Armour")
    field(table, "brill", "Survey Team", "Survey Team")
    table.play({"avon": STAND, "brill": STAND}, dice={"loss/brill/*": 1, **NO_LOSSES})
    assert (len(table.state.prisoners), table["brill"].colonists, table["brill"].last_turn.people_lost) == (1, 8, 2)
    orders = ["release prisoners of Brill"] if release else []
    assert table.turns_until(lambda: "survey-team-3" in table["brill"].units, *orders) == turns
    assert table["brill"].colonists == 9


@pytest.mark.pins("militia")
@pytest.mark.parametrize("order", ["call out militia", "stance guard with militia"])
def test_the_militia_drills_once_and_stops_all_work(table, order):
    table.fund(B=100)
    assert "Militia Armoury" in table.refusal("avon", "drill militia")
    table.put("Militia Armoury")
    assert "must first" in table.refusal("avon", "call out militia")
    table.order("drill militia", "build Habdome")
    assert (table.booked("avon", "Harvest"), table.booked("avon", "Food"), table["avon"].kits) == (0, -20, {})
    table.put("Armour", "Avon C3", "brill")
    table.order(order, dice={"loss/avon/militia-1": 1, **NO_LOSSES})
    assert "Brill met an attack of 11 with a defence of 9" in table.told("avon")
    assert (table.booked("avon", "Harvest"), table["avon"].colonists) == (0, 9)
    table.play()
    assert table.booked("avon", "Harvest") == 30


@pytest.mark.pins("fixed-defences", "exports")
@pytest.mark.parametrize(("die", "hit"), [(3, False), (4, True)])
def test_space_defence_against_shuttles_and_orbit(big, die, hit):
    big.put("Space Defence")
    assert "of its own" in big.refusal("avon", "fire at Brill shuttle", "fire at Brill orbital")
    big.put("Space Defence")
    yard = big.put("Orbital Shipyard", "orbit", "brill")
    big["brill"].colonists = 9
    orders = {"avon": ["fire at Brill shuttle", "fire at Brill orbital"], "brill": ["export 5R", "recruit"]}
    big.play(orders, dice={"space/*": die, "recruit/brill": 6})
    brill = big["brill"]
    assert (brill.last_turn.exported, brill.colonists, brill.structures[yard].damage) == (
        (0, 9, 1) if hit else (50, 10, 0)
    )
    assert (big.stock("brill")[1], "Avon" in big.told("cray")) == (10, True)
