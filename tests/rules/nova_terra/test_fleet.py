from decimal import Decimal

import pytest

from rules.nova_terra.design.figures import Tech
from rules.nova_terra.forces import ship_strength
from tests.rules.nova_terra.table import (
    ARMED,
    give_design,
    give_industry,
    give_marines,
    give_money,
    give_ship,
    turns_until,
)

WEIGHTS = {"armament_t": 1000, "machinery_t": 2000, "armour_t": 1000, "stores_t": 500, "misc_t": 100}


def first(table):
    return table["avon"].ships["first"]


def work(table, order):
    """What the job on First costs in all, and the turns that it takes."""
    table.play({"avon": order})
    spent = -table.booked("avon", "Shipbuilding")
    turns = 1
    while first(table).job:
        table.play()
        spent -= table.booked("avon", "Shipbuilding")
        turns += 1
    return spent, turns


@pytest.mark.pins("ship-upkeep")
@pytest.mark.parametrize(("order", "upkeep"), [("mobilize First", "1"), ([], "0.50"), ("reserve First", "0.125")])
def test_ship_upkeep_levels(table, order, upkeep):
    give_ship(table, "First", 25_000)
    assert table.cost("avon", *filter(None, [order])) == Decimal(upkeep) - Decimal("0.50")
    table.play({"avon": order})
    assert table.booked("avon", "Upkeep") == -Decimal(upkeep)


@pytest.mark.pins("naval-combat", "ship-upkeep", "ship-overhaul")
@pytest.mark.parametrize(
    ("state", "strength"),
    [
        pytest.param({}, 10, id="her cost"),
        pytest.param({"condition": 60}, 6, id="damaged"),
        pytest.param({"readiness": "active"}, 5, id="active"),
        pytest.param({"readiness": "reserve"}, 0, id="reserve"),
        pytest.param({"green_in_turn": 1}, 5, id="just out of reserve"),
        pytest.param({"overhauled": -31}, 10, id="under a year overdue"),
        pytest.param({"overhauled": -32}, Decimal("9.5"), id="a year overdue"),
        pytest.param({"overhauled": -99}, 5, id="at worst half"),
        pytest.param({"figures": {**ARMED, "type": "auxiliary"}}, Decimal("0.25"), id="auxiliary"),
        pytest.param({"figures": {}}, 0, id="unarmed"),
    ],
)
def test_fighting_strength(table, state, strength):
    give_ship(table, "First", 10_000, **{"readiness": "mobilized", "figures": ARMED, **state})
    assert ship_strength(table["avon"], first(table), table.state.house, 1) == strength


@pytest.mark.pins("aircraft")
@pytest.mark.parametrize(("research", "cap", "strength"), [(1, 25, "10"), (0, 25, "11"), (0, 7, "10.7")])
def test_aircraft_works_add_strength_once_aircraft_are_known(table, research, cap, strength):
    table.house_rule(aircraft_bonus_cap=cap)
    give_ship(table, "First", 10_000, figures=ARMED, readiness="mobilized")
    for city in ("avon-east", "avon-west"):
        give_industry(table, "Aircraft Works", city)
    table["avon"].research[Tech.AIRCRAFT] = research
    assert ship_strength(table["avon"], first(table), table.state.house, 1) == Decimal(strength)


@pytest.mark.pins("no-deficit")
def test_a_shortfall_lays_up_the_dearest_first(table):
    give_ship(table, "First", 25_000)
    give_ship(table, "Second", 10_000)
    table["avon"].tax = Decimal(0)
    give_money(table, "0.4")
    table.play()
    assert [ship.readiness for ship in table["avon"].ships.values()] == ["reserve", "active"]
    assert table.booked("avon", "Upkeep") == Decimal("-0.325")


@pytest.mark.pins("no-deficit")
def test_unpaid_reserves_rust_and_disband(table):
    give_ship(table, "First")
    give_ship(table, "Hulk", condition=5)
    give_marines(table, "Guards", {"LI": 10})
    table["avon"].tax = Decimal(0)
    table.play()
    assert ({key: ship.condition for key, ship in table["avon"].ships.items()}, table["avon"].forces) == (
        {"first": 95},
        {},
    )


@pytest.mark.pins("ship-repair", "shipyards")
@pytest.mark.parametrize(("damage", "price", "turns"), [(25, "2.50", 1), (26, "2.60", 2)])
def test_repair_boundary(table, damage, price, turns):
    give_ship(table, "First", 20_000, condition=100 - damage)
    assert work(table, "repair First") == (Decimal(price), turns)
    assert first(table).condition == 100
    assert "not damaged" in table.refusal("avon", "repair First")


@pytest.mark.pins("shipyards", "ship-upkeep")
def test_a_repair_takes_capacity_and_its_ship_pays_the_reserve_rate(table):
    give_ship(table, "First", 20_000, condition=20)
    assert table.cost(
        "avon", "repair First", "lay down Sloop paying $2 a turn", "lay down Transport paying $2"
    ) == Decimal("4.25")
    table.play({"avon": "repair First"})
    table.play()
    assert table.booked("avon", "Upkeep") == Decimal("-0.1")


@pytest.mark.pins("ship-overhaul")
@pytest.mark.parametrize(("tons", "price", "turns"), [(1990, "0.199", 1), (2000, "0.20", 2)])
def test_overhaul_boundary(table, tons, price, turns):
    give_ship(table, "First", tons, overhauled=-29, condition=90)
    give_ship(table, "Second", tons, overhauled=-28)
    assert work(table, "overhaul all ships") == (Decimal(price), turns)
    assert (first(table).overhauled, first(table).condition) == (turns, 90)


@pytest.mark.pins("refurbishment")
def test_refurbishment_lines(table):
    give_ship(table, "First", 8000, figures=WEIGHTS, overhauled=-20)
    order = "refurbish First installing 333 t armament, 125 t armour, 50 t stores with new trim"
    assert (
        "$1.60 base + $0.67 armament + $0.13 armour + $0.03 stores + $1.60 hull" in table.quote("avon", order).meaning
    )
    assert work(table, order) == (Decimal("4.03"), 2)
    assert first(table).overhauled == 2


@pytest.mark.pins("reconstruction")
def test_reconstruction_basic(table):
    give_ship(table, "First", 20_000, figures=WEIGHTS)
    assert work(table, "reconstruct First installing 1000 t machinery") == (7, 3)


@pytest.mark.pins("reconstruction")
def test_reconstruction_charges_for_growth_and_leaves_the_first_cost(table):
    give_ship(table, "First", 20_000, figures=WEIGHTS)
    give_design(table, "Long", 21_000, **{**WEIGHTS, "stores_t": 900, "length_m": 110})
    assert work(table, "reconstruct First as Long") == (Decimal("7.20"), 3)
    assert (first(table).design, first(table).cost) == ("long", 20)


@pytest.mark.pins("basic-refit", "refurbishment", "reconstruction")
@pytest.mark.parametrize(
    ("change", "allowed"),
    [
        ({"armament_t": 1020}, ["refit", "refurbish", "reconstruct"]),
        ({"armour_t": 1200}, ["refurbish", "reconstruct"]),
        ({"draught_m": "4.4", "speed_kn": 19}, ["refurbish", "reconstruct"]),
        ({"machinery_t": 2001}, ["reconstruct"]),
        ({"stores_t": 501}, ["reconstruct"]),
        ({"barbettes": 1}, ["reconstruct"]),
        ({"technology": ["torpedo bulkheads"]}, ["reconstruct"]),
        ({"length_m": 110}, ["reconstruct"]),
        ({"length_m": 111}, []),
        ({"type": "submarine"}, []),
        ({"draught_m": "1.6"}, []),
        ({"beam_m": 24}, []),
        ({"normal_t": 8400}, ["refurbish", "reconstruct"]),
        ({"normal_t": 16_000}, []),
        ({"normal_t": 9600, "length_m": 110, "draught_m": "4.4"}, ["reconstruct"]),
        ({"technology": ["well decks"]}, ["reconstruct"]),
        ({"seakeeping": "1.2"}, ["refurbish", "reconstruct"]),
    ],
)
def test_what_each_refit_may_change(table, change, allowed):
    table["avon"].research = dict.fromkeys((Tech.TORPEDO_BULKHEADS, Tech.WELL_DECKS), 0)
    give_ship(table, "First", 8000, figures={**WEIGHTS, "seakeeping": 1})
    figures = {**WEIGHTS, "seakeeping": 1, **change}
    give_design(table, "Later", figures.pop("normal_t", 8000), **figures)
    draft = table.draft("avon")
    orders = {verb: table.read(f"{verb} First as Later", draft) for verb in ("refit", "refurbish", "reconstruct")}
    assert [verb for verb, order in orders.items() if table.draft("avon").try_add(order)] == allowed


@pytest.mark.pins("basic-refit", "component-salvage")
def test_a_basic_refit_is_instant_and_swapping_back_is_free(table):
    give_ship(table, "First", 8000, figures=WEIGHTS)
    paid = []
    for _ in range(2):
        table.play({"avon": ["refit First installing 50 t armament", "sail First to Avon North"]})
        paid.append(-table.booked("avon", "Shipbuilding"))
    assert paid == [Decimal("0.10"), 0]
    table.play({"avon": "sail First to Cape Regret"})
    assert "must lie in a harbour" in table.refusal("avon", "refit First installing 50 t armament")


@pytest.mark.pins("ship-scrapping")
def test_scrap_with_fittings(table):
    give_ship(table, "First", 12_000, figures=WEIGHTS, condition=40)
    assert "has $7 of fittings" in table.refusal("avon", "scrap First keeping $7.01")
    assert table.cost("avon", "scrap First keeping $2", "lay down Light Cruiser paying $8") == 5
    table.play({"avon": "scrap First keeping $2"})
    assert turns_until(table, lambda: not table["avon"].ships) == 2
    assert (table.booked("avon", "Upkeep"), table.booked("avon", "Scrap")) == (0, 0)
    table.play()
    assert (table.booked("avon", "Scrap"), table["avon"].spare_parts) == (Decimal("2.50"), 2)


@pytest.mark.pins("ship-scrapping")
def test_an_unfinished_ship_is_scrapped_for_a_quarter_of_what_was_paid(table):
    table.play({"avon": "lay down Sloop named First"})
    table.play({"avon": "scrap First"})
    assert turns_until(table, lambda: table.booked("avon", "Scrap")) == 3
    assert table.booked("avon", "Scrap") == Decimal("0.1")
    assert not table.events("launched")


@pytest.mark.pins("component-salvage")
def test_spares_pay_in_full_or_scrap_for_a_quarter(table):
    table["avon"].spare_parts = Decimal(2)
    table.play({"avon": "lay down Sloop named First"})
    table.play({"avon": ["use spares on First", "sell spares"]})
    assert (first(table).job.owed, table["avon"].spare_parts, table["avon"].scrap_due) == (0, 0, Decimal("0.2"))


@pytest.mark.pins("component-salvage")
def test_the_damaged_parts_from_a_repair_fetch_an_eighth(table):
    give_ship(table, "First", 20_000, figures=WEIGHTS, condition=80)
    table.play({"avon": "repair First"})
    assert table["avon"].scrap_due == Decimal(7) * Decimal("0.2") / 8


def test_a_ship_takes_one_task_a_turn(table):
    give_ship(table, "First", condition=50)
    assert "already has orders" in table.refusal("avon", "sail First to Cape Regret", "repair First")
    assert "already has orders" in table.refusal("avon", "repair First", "sail First to Cape Regret")
    assert "undo one of your earlier" in table.refusal("avon", "sail First to Cape Regret", "reserve First")


@pytest.mark.pins("basic-refit")
def test_a_basic_refit_cures_no_flaw_and_charges_for_new_guns_of_the_old_weight(table):
    figures = {**WEIGHTS, "guns_mm": (120,), "stability": "0.95"}
    give_ship(table, "First", 8000, figures=figures)
    give_design(table, "Steady", 8000, **{**figures, "stability": 1})
    give_design(table, "Heavy", 8000, **{**figures, "guns_mm": (152,)})
    give_design(table, "Mixed", 8000, **{**figures, "guns_mm": (120, 76)})
    assert "cannot cure poor stability" in table.refusal("avon", "refit First as Steady")
    assert [table.cost("avon", f"refit First as {name}") for name in ("Heavy", "Mixed")] == [2, Decimal("0.4")]


@pytest.mark.pins("component-salvage", "shipyards")
def test_spares_use_the_yards_capacity_as_money_does(table):
    table["avon"].spare_parts = Decimal(8)
    table.play({"avon": "lay down Light Cruiser named First paying $1 a turn"})
    assert "no capacity left" in table.refusal("avon", "fund First at $5 a turn", "use spares on First")
    table.play({"avon": "use spares on First"})
    assert (first(table).job.paid, table["avon"].spare_parts) == (6, 4)
