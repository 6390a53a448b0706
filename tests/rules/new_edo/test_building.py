import pytest

from rules.new_edo.assets import Structure
from rules.new_edo.mechanics.fieldwork import exposed_kits
from rules.new_edo.terms import Building, Good, UnitKind


def store_kits(table, many, kind=Building.HABDOME):
    for _ in range(many):
        key, number = table["avon"].next_number(kind)
        table["avon"].kits[key] = Structure(kind=kind, number=number, zone="avon-c3")


@pytest.fixture
def level(table):
    """The harvest equals the food bill, so that only building moves the stock."""
    table.terrain("C2", "marsh")
    return table


@pytest.mark.pins("prefabrication", "stockpile")
@pytest.mark.parametrize(
    ("orders", "left"), [(["build AMU"], (24, 13, 27)), (["build AMU", "link C3 to B3"], (22, 13, 25))]
)
def test_build_costs(level, orders, left):
    level.order(*orders)
    assert level.stock() == left


@pytest.mark.pins("prefabrication")
def test_exact_funds(level):
    level.fund(B=1, R=1, M=9)
    assert "costs 10M, and you have 9M left" in level.refusal("avon", "build Flyer Factory")
    level.fund(M=10)
    level.order("build Flyer Factory")
    assert (level.stock(), list(level["avon"].kits)) == ((0, 0, 0), ["flyer-factory-1"])


@pytest.mark.pins("difficulty", "assembly")
@pytest.mark.parametrize(("terrain", "turns"), [("savannah", 1), ("desert", 2), ("escarpment", 3)])
@pytest.mark.parametrize(
    ("order", "kind"), [("fence B3", Building.FENCE), ("erect Warehouse in B3", Building.WAREHOUSE)]
)
def test_terrain_slows_field_work(table, terrain, turns, order, kind):
    table.terrain("B3", terrain)
    store_kits(table, 1, Building.WAREHOUSE)
    assert table.turns_until(lambda: table["avon"].having(kind), order) == turns


@pytest.mark.pins("assembly", "links", "difficulty")
@pytest.mark.parametrize(
    ("order", "turns"), [("build Warehouse in A1", 2), ("build Warehouse in Wild A1", 3), ("link C3 to C4", 1)]
)
def test_from_order_to_standing(table, order, turns):
    assert table.turns_until(lambda: len(table["avon"].structures) == 8, order) == turns


@pytest.mark.pins("prefabrication", "assembly")
def test_one_job_at_a_time_and_a_refund_until_it_begins(level):
    level.order("build Warehouse", "build Habdome", "build Power Plant", "fence C2", "fence C2")
    assert list(level["avon"].kits) == ["warehouse-1"]
    level.order("cancel job 3", "cancel job 4", "cancel job 5")
    assert (level.booked("avon", "Refund"), level["avon"].jobs) == (3 + 0 + 2, {})
    assert list(level["avon"].kits) == ["warehouse-1", "habdome-3"]


@pytest.mark.pins("assembly")
def test_interrupted_work_pauses(table):
    table.terrain("B3", "lake")
    table.order("fence B3")
    table.order("deploy Construction Vehicle 1 to A1")
    assert table["avon"].jobs["job-1"].done == 1
    assert table.turns_until(lambda: table["avon"].having(Building.FENCE)) == 2


@pytest.mark.pins("prefabrication")
@pytest.mark.parametrize(("industry", "turns"), [(False, 3), (True, 1)])
def test_an_industrial_unit_speeds_the_smc(big, industry, turns):
    big.grant("Technology Centre")
    if industry:
        big.put("Industrial Unit")
    assert big.turns_until(lambda: big["avon"].kits, "build Technology Centre") == turns


@pytest.mark.pins("links", "prefabrication", "unit-production")
@pytest.mark.parametrize(
    ("orders", "why"),
    [
        (["link C3 to A3"], "it can run to C2, D3, C4 or B3"),
        (["link C2 to C3"], "linked already"),
        (["build fake Habdome in C3"] * 7, "C3 is full"),
        (["fence B3"] * 5, "Every side of B3 is fenced"),
        (["fake Habdome in A1"] * 12 + ["fake Habdome in A2"] * 9, "20 jobs waiting"),
        (["erect Habdome in C3"], "no spare Habdome kit"),
        (["make Bulk Carrier"], "at the Vehicle Factory, and you have none"),
        (["make Pacifier"], "`import Pacifier`"),
        (["fake Spaceport in C3"], "only like a basic structure"),
        (["repair SMC 1"], "not damaged"),
        (["demolish SMC 1", "dismantle SMC 1"], "already mean to demolish"),
    ],
)
def test_jobs_that_are_refused(table, orders, why):
    assert why in table.refusal("avon", *orders)


@pytest.mark.pins("storage")
def test_a_warehouse_shelters_twenty_kits(table):
    table.put("Warehouse")
    store_kits(table, 23)
    assert len(exposed_kits(table["avon"], table.state.house, 1)) == 3
    assert not [roll for roll in table.play().rolls if roll.label.startswith("weather")]
    table.play(dice={"weather/*": 2})
    assert len(table["avon"].kits) == 23
    table.play(dice={"weather/*": 1})
    assert len(table["avon"].kits) == 20


@pytest.mark.pins("deconstruction")
def test_moving_a_structure_costs_a_mineral_and_keeps_its_damage(table):
    key = table.put("Warehouse", damage=1)
    table.order("move Warehouse 1 to B3")
    assert (key in table["avon"].kits, table.booked("avon", "Jobs")) == (True, -1)
    table.play()
    assert (table["avon"].structures[key].zone, table["avon"].structures[key].damage) == ("avon-b3", 1)
    table.order("dismantle Warehouse 1")
    assert table.cost("avon", "erect Warehouse in A1") == 1


@pytest.mark.pins("deconstruction")
@pytest.mark.parametrize("kind", ["Link", "Landing Field", "Spaceport", "Recreation Dome", "Farm", "Deep Cover"])
def test_what_cannot_be_moved_can_be_demolished(table, kind):
    key = "link-1" if kind == "Link" else table.put(kind)
    assert "cannot be moved" in table.refusal("avon", f"dismantle {kind} 1")
    table.order(f"demolish {kind} 1")
    assert key not in {*table["avon"].structures, *table["avon"].kits}
    assert table.stock()[1:] == (15, 30)


@pytest.mark.pins("unit-production", "military")
@pytest.mark.parametrize(
    ("factory", "unit", "price", "enlisted"),
    [
        ("Vehicle Factory", "Survey ATV", 3, 0),
        ("Flyer Factory", "RPV", 3, 0),
        ("Training Centre", "Survey Team", 1, 0),
        ("Training Centre", "Security Team", 3, 1),
        ("Military Training Centre", "Armour", 14, 1),
    ],
)
def test_each_factory_makes_its_own(big, factory, unit, price, enlisted):
    big.put(factory, "C2")
    big.order(f"make {unit}")
    made = list(big["avon"].units.values())[-1]
    assert (made.kind, made.zone) == (unit, "avon-c2")
    assert (-big.booked("avon", "Jobs"), 20 - big["avon"].colonists) == (price, enlisted)


@pytest.mark.pins("unit-production")
def test_training_waits_for_an_idle_colonist(table):
    table.put("Training Centre")
    table["avon"].colonists = 8
    assert "waits for an idle colonist" in table.quote("avon", "train Security Team").warning
    table.order("train Security Team")
    assert (len(table["avon"].jobs), table["avon"].colonists) == (1, 8)


@pytest.mark.pins("scrapping")
@pytest.mark.parametrize(("vehicle", "minerals"), [("AirTrans", 2), ("Piloted Flyer", 1), ("Bulk Carrier", 1)])
def test_scrapping(big, vehicle, minerals):
    big.put("Flyer Factory")
    big.put("Vehicle Factory")
    key = big.put(vehicle)
    idle = big.supply().idle
    big.order(f"scrap {vehicle} 1")
    assert [(line.currency.id, line.amount) for line in big.record.ledger if "Scrap" in line.reason] == [
        ("minerals", minerals)
    ]
    assert (key in big["avon"].units, big.supply().idle) == (False, idle + 1)
    assert "no vehicle" in big.refusal("avon", "scrap Security Team 1")


@pytest.mark.pins("tech-credits")
def test_buying_plans(table):
    table.fund(TC=20)
    orders = []
    balances = []
    for plan in ("Advanced AMU", "Hi-density habdome", "Shuttle Landing Field", "Advanced power plant"):
        orders.append(f"buy {plan}")
        balances.append(list(table.draft("avon", *orders).left.values())[-1])
    assert balances == [11, 3, 1, 0]
    assert "costs 2 TC, and you have 0 TC" in table.refusal("avon", *orders, "buy Heavy Airtrans")
    assert "needs its plan" in table.refusal("avon", *orders, "build Landing Field")
    table.order(*orders)
    assert table.quote("avon", "build Landing Field").cost
    assert "have that plan already" in table.refusal("avon", "buy Landing Field")


@pytest.mark.pins("tech-credits")
def test_plan_prices_are_the_books(table):
    book = """Advanced AMU 9, Advanced CommCen 4, Advanced power plant 1, Barracks 100, Biological Research Station 7,
        Commercial Zone 20, Deep Cover 30, Farm 20, Heavy Airtrans 2, Hi-density habdome 8, HSD Factory 150,
        Hyperlynium Plant 150, Industrial Unit 60, Medical Centre 11, Militia Armoury 5, Orbital Shipyard 120,
        Orbital Trading Station 50, Recreation dome 15, Residential Zone 20, Riot Squad 10, Security Station 6,
        Shuttle Landing Field 2, Space Defence System 150, Spaceport 17, Technology Centre 75, Training Facility 12,
        Transformers 20, Flying Survey Team 10"""
    table.fund(TC=150)
    prices = dict(entry.strip().rsplit(" ", 1) for entry in book.split(","))
    assert {name: str(*table.quote("avon", f"buy {name}").cost.values()) for name in prices} == prices
    assert len(table.state.house.plans) == len(prices)


@pytest.mark.pins("prerequisites")
def test_a_technology_centre_opens_plans_but_not_other_needs(big):
    centre = big.put("Technology Centre")
    assert "needs an Industrial Unit first" in big.refusal("avon", "build Barracks")
    assert "Certificate" in big.refusal("avon", "build Farm")
    assert "needs its plan" in big.refusal("avon", "shut Technology Centre 1", "build Space Defence")
    big.order("build Space Defence")
    del big["avon"].structures[centre]
    big.wait(2)
    assert list(big["avon"].kits) == ["space-defence-1"]


@pytest.mark.pins("biosystem-certificate")
def test_the_useless_research_station_earns_the_certificate(big):
    big.grant("Farm")
    big.put("Biological Research Station")
    big.play()
    assert [event.audience.factions for event in big.events("research-hint")] == [("avon",)]
    big.order("shut Biological Research Station 1")
    big.order("reopen Biological Research Station 1")
    assert "Certificate" in big.refusal("avon", "build Farm")
    big.play()
    assert big.quote("avon", "build Farm").cost
    topic = next(one for one in big.rules.topics(big.state.house) if one.id == "biosystem-certificate")
    assert ["3 turns" in str(topic.page(moderator=moderator)) for moderator in (False, True)] == [False, True]


@pytest.mark.pins("export-boosts", "prerequisites")
def test_a_spaceport_replaces_a_landing_field(big):
    big.grant("Spaceport")
    big.put("Landing Field")
    assert "C2 has none" in big.refusal("avon", "build Spaceport in C2")
    assert big.turns_until(lambda: big["avon"].having(Building.SPACEPORT), "build Spaceport in C3") == 3
    assert not big["avon"].having(Building.LANDING_FIELD)


@pytest.mark.pins("orbital-industry")
def test_an_orbital_needs_no_vehicle_or_power_but_must_be_fed(big):
    big.grant("Orbital Shipyard")
    del big["avon"].units["construction-vehicle-1"]
    assert big.turns_until(lambda: big.events("orbital"), "build Orbital Shipyard") == 3
    assert "only one" in big.refusal("avon", "build Orbital Shipyard")
    big.order("make Marines")
    assert (big.booked("avon", "Food: Orbital"), big.zone_of("marines-1")) == (-5, "C3")
    big.order("make Interplanetary Ship")
    for plant in big["avon"].having(Building.BIOMASS_PLANT).values():
        plant.shut = True
    big.fund(B=44)
    assert "Orbital Shipyard 1 will stop" in big.warnings()
    big.play()
    assert [job.done for job in big["avon"].jobs.values()] == [1]


@pytest.mark.pins("orbital-industry")
def test_a_starship_takes_a_generator_and_three_works(big):
    big.put("HSD Facility", "orbit")
    big.put("Hyperlynium Plant")
    big.order("make generator", "keep 1 generator")
    assert "needs an Orbital Shipyard" in big.refusal("avon", "make starship")
    big.put("Orbital Shipyard", "orbit")
    assert big.turns_until(lambda: big.events("ship-built"), "make starship") == 3
    assert (big["avon"].last_turn.exported, big["avon"].stock(Good.GENERATOR)) == (1000, 0)
    assert "1 × Hyperspace Generator" in big.refusal("avon", "make starship")


@pytest.mark.pins("deep-cover")
def test_a_bunker_is_dug_first(big):
    big.grant("Deep Cover")
    assert "no empty bunker" in big.refusal("avon", "build Warehouse in B3 under cover")
    big.order("bunker in B3", "build Warehouse in B3 under cover")
    big.play({"brill": "travel CEO to Avon A1"})
    assert big["avon"].structures["warehouse-1"].hit_points(big.state.house) == 7
    assert big["brill"].sightings["avon-b3"]["avon"].structures == ["Deep Cover"]


@pytest.mark.pins("transformers")
def test_a_refit(big):
    big.put("Vehicle Factory")
    key = big.put("Security GCV")
    assert "buy Transformer" in big.refusal("avon", "disguise GCV as Bulk Carrier")
    big.grant("Transformer")
    big.order("disguise GCV as Bulk Carrier")
    assert (big["avon"].units[key].looks, big.booked("avon", "Jobs")) == (UnitKind.BULK_CARRIER, -5)
