from decimal import Decimal

import pytest

from rules.nova_terra.forces import attack_of, defence_of
from tests.rules.nova_terra.table import give_industry, give_marines, give_ship, give_transport

BATTALION = {"HQ": 1, "LI": 3, "HI": 1, "APC": 5}


def companies(table):
    return {force.name: force.companies for force in table["avon"].forces.values()}


@pytest.mark.pins("marine-units")
@pytest.mark.parametrize(
    ("company", "price", "figures"),
    [
        ("light infantry", "0.01", "Attack 1 when mobilized, defence 1, 50 t"),
        ("heavy infantry", "0.01", "Attack 2 when mobilized, defence 1, 50 t"),
        ("HQ", "0.02", "Attack 1 when mobilized, defence 1, 50 t"),
        ("APC", "0.03", "Attack 1 when mobilized, defence 2, 120 t"),
        ("guntrack", "0.05", "Attack 2 when mobilized, defence 3, 120 t"),
        ("engineer", "0.02", "Attack 0 when mobilized, defence 1, 50 t"),
    ],
)
def test_the_companies(table, company, price, figures):
    table.play({"avon": f"raise 1 {company}"})
    assert table.booked("avon", "Marines") == -Decimal(price)
    assert figures in table.told("avon")
    assert figures not in table.told("brill")


@pytest.mark.pins("battalions", "marine-units")
def test_battalion_sum(table):
    table.play({"avon": "raise a battalion of 1 HQ, 3 LI, 1 HI and 5 APC"})
    assert table.booked("avon", "Marines") == Decimal("-0.21")
    assert "mechanised. Attack 11 when mobilized, defence 15, 850 t." in table.told("avon")


@pytest.mark.pins("battalions")
def test_a_battalion_has_one_hq_and_ten_companies_at_most(table):
    assert "exactly one HQ" in table.refusal("avon", "raise battalion of 9 LI")
    assert "exactly one HQ" in table.refusal("avon", "raise battalion of 2 HQ, 8 LI")
    assert "not 11" in table.refusal("avon", "raise battalion of 1 HQ, 10 LI")
    table.play({"avon": "raise battalion of 1 HQ, 9 LI times 3 as Guards"})
    assert companies(table) == {"Guards": {"HQ": 3, "LI": 27}}


@pytest.mark.pins("marine-readiness")
@pytest.mark.parametrize(
    ("readiness", "upkeep", "attack", "defence"),
    [("mobilized", "0.0105", "11", 15), ("active", "0.00525", "5.5", 15), ("reserve", "0.0021", "0", 0)],
)
def test_marine_upkeep_levels(table, readiness, upkeep, attack, defence):
    give_marines(table, "Guards", BATTALION, readiness=readiness)
    table.play()
    guards = table["avon"].forces["guards"]
    house = table.state.house
    assert table.booked("avon", "Upkeep") == -Decimal(upkeep)
    assert (attack_of(guards, house, 1), defence_of(guards, house)) == (Decimal(attack), defence)


@pytest.mark.pins("marine-readiness")
@pytest.mark.parametrize(
    ("orders", "attacks"),
    [
        (["raise 11 LI as Fresh", "mobilize Fresh"], ("5.5", "11")),
        (["mobilize Guards"], ("5.5", "11")),
        (["activate Guards"], ("2.75", "5.5")),
    ],
)
def test_attack_is_halved_in_the_first_turn_of_service(table, orders, attacks):
    give_marines(table, "Guards", BATTALION, readiness="reserve")
    table.play({"avon": orders})
    force = list(table["avon"].forces.values())[-1]
    assert tuple(attack_of(force, table.state.house, turn) for turn in (1, 2)) == tuple(map(Decimal, attacks))


@pytest.mark.pins("marine-transport", "misc-weight")
@pytest.mark.parametrize(
    ("place", "needed"), [("Avon East", 850), ("Cape Regret", 3400)], ids=["under a day", "longer"]
)
def test_embark_weight(table, place, needed):
    give_marines(table, "Guards", BATTALION)
    give_ship(table, "Mule", 9000, figures={"misc_t": needed + 24, "radars": 1})
    assert f"needs {needed:,} t of spare weight" in table.refusal("avon", f"ferry Guards to {place}")
    give_ship(table, "Mule", 9000, figures={"misc_t": needed + 25, "radars": 1})
    table.play({"avon": f"ferry Guards to {place}"})
    assert table["avon"].forces["guards"].place == table["avon"].ships["mule"].place == place.lower().replace(" ", "-")


@pytest.mark.pins("marine-transport")
def test_only_the_ships_that_are_needed_go_and_each_carries_one_load(table):
    for name in ("Guards", "Rifles", "Pioneers"):
        give_marines(table, name, BATTALION)
    give_transport(table, "Mule", 900)
    give_transport(table, "Ox", 2000)
    orders = ["ferry Guards to Avon East", "ferry Rifles to Avon West"]
    assert "the ships have 0 t" in table.refusal("avon", *orders, "ferry Pioneers to Avon South")
    table.play({"avon": orders})
    assert {key: ship.place for key, ship in table["avon"].ships.items()} == {"ox": "avon-east", "mule": "avon-west"}


def test_forces_regroup_and_take_orders_in_the_same_turn(table):
    give_marines(table, "Guards", BATTALION)
    give_transport(table)
    assert "some must stay" in table.refusal("avon", "detach 4 LI from Guards")
    table.play({"avon": ["detach 2 LI from Guards as Scouts", "detach 5 APC from Guards", "ferry Scouts to Avon East"]})
    assert "can join it" in table.refusal("avon", "merge Scouts into Guards")
    table.play({"avon": ["merge all marines into Guards", "disband Scouts"]})
    assert companies(table) == {"Guards": {**BATTALION, "LI": 1}}


@pytest.mark.pins("terraforming", "industry-dirt-farm")
@pytest.mark.parametrize(("roll", "km2", "infantry"), [(80, 1, 2), (81, 0, 2), (95, 0, 2), (96, 0, 1)])
def test_terraforming_odds(table, roll, km2, infantry):
    give_marines(table, "Pioneers", {"HI": 2, "Engineer": 1})
    give_industry(table, "Dirt Farm")
    assert table.cost("avon", "terraform Cape Regret with Pioneers") == 0
    table.play({"avon": "terraform Cape Regret with Pioneers"}, dice={"terraform/*": roll})
    assert (table.state.sites["cape-regret"].terraformed_km2, companies(table)["Pioneers"]["HI"]) == (km2, infantry)


@pytest.mark.pins("terraforming", "industry-dirt-farm")
def test_each_km2_takes_infantry_engineers_and_a_dirt_farm(table):
    give_marines(table, "Pioneers", {"LI": 3, "Engineer": 2})
    give_industry(table, "Dirt Farm")
    assert "soil for 1 km²" in table.refusal("avon", "terraform 2 km2 at Cape Regret with Pioneers")
    for city in ("avon-west", "avon-south"):
        give_industry(table, "Dirt Farm", city)
    assert "3 Engineers" in table.refusal("avon", "terraform 3 km² at Cape Regret with Pioneers")
    table.play({"avon": "terraform 2 km² at Cape Regret with Pioneers"}, dice={"terraform/*": 1})
    assert table.state.sites["cape-regret"].terraformed_km2 == 2


@pytest.mark.pins("exploration")
@pytest.mark.parametrize(
    ("dice", "sites", "condition"),
    [
        ({"explore/*": 30}, 2, 100),
        ({"explore/*": 31}, 1, 100),
        ({"explore/*": 95}, 1, 100),
        ({"explore/*": 96, "accident/*": 3}, 1, 85),
    ],
)
def test_exploration(table, dice, sites, condition):
    give_ship(table, "Beagle")
    assert "mobilize Beagle" in table.refusal("avon", "explore with Beagle")
    table.play({"avon": ["mobilize Beagle", "explore with Beagle"]}, dice=dice)
    assert (len(table.state.sites), table["avon"].ships["beagle"].condition) == (sites, condition)
    assert table.events("site-found") or table.events("explored")
