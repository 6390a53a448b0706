import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.nova_terra import RULES, dockyard
from rules.nova_terra.assets import Job
from rules.nova_terra.house import NovaHouse
from tests.rules.nova_terra.table import give_design, give_harbour, give_industry, give_money, give_ship, turns_until


def ship(table, key="first"):
    return table["avon"].ships[key]


@pytest.mark.pins("ship-construction", "ship-launch", "ship-upkeep")
def test_a_ship_is_paid_evenly_launched_halfway_and_kept_from_the_turn_after(table):
    assert "done at the end of turn 5" in table.quote("avon", "lay down Sloop").meaning
    table.play({"avon": "lay down Sloop named First"})
    story = []
    for _ in range(6):
        story.append((-table.booked("avon", "Shipbuilding"), -table.booked("avon", "Upkeep"), ship(table).launched))
        table.play()
    paid = Decimal("0.4")
    assert story == [*[(paid, 0, False)] * 2, *[(paid, 0, True)] * 3, (0, Decimal("0.04"), True)]


@pytest.mark.pins("ship-construction", "ship-launch")
@pytest.mark.parametrize(
    ("pace", "launch", "completion"),
    [pytest.param("$2", 3, 5, id="money cannot hurry her"), pytest.param("$0.25", 4, 8, id="nor time pay for her")],
)
def test_both_time_and_money_are_needed(table, pace, launch, completion):
    table.play({"avon": f"lay down Sloop named First paying {pace} a turn"})
    assert turns_until(table, lambda: ship(table).launched) == launch
    assert turns_until(table, lambda: ship(table).job is None) + launch - 1 == completion


@pytest.mark.pins("ship-construction")
def test_funding_can_halt_and_resume_the_work(table):
    table.play({"avon": "lay down Sloop named First"})
    assert table.cost("avon", "fund First at $0") == Decimal("-0.4")
    table.play({"avon": "fund First at $0"})
    table.play()
    assert ship(table).job.paid == Decimal("0.4")
    table.play({"avon": "fund First"})
    assert table.booked("avon", "Shipbuilding") == Decimal("-0.8")


@pytest.mark.pins("shipyards")
def test_capacity_is_one_pool_served_oldest_first_and_never_banked(table):
    give_design(table, "Giant", 24_000)
    table.wait(2)
    orders = ["lay down Giant named First", "lay down Giant named Second", "lay down Sloop named Third"]
    assert table.cost("avon", *orders) == 5
    promised = [int(re.search(r"turn (\d+)", entry.quote.meaning)[1]) for entry in table.draft("avon", *orders).entries]
    table.play({"avon": orders})
    assert [ship(table, key).job.paid for key in ("first", "second", "third")] == [3, 2, 0]
    finished = {}
    while len(finished) < 3:
        table.play()
        finished |= {key: one.overhauled for key, one in table["avon"].ships.items() if one.job is None}
    assert [finished[key] for key in ("first", "second", "third")] == promised == [10, 12, 12]


@given(st.lists(st.tuples(st.integers(1, 6000), st.integers(1, 60_000), st.integers(1, 11)), max_size=8))
@settings(max_examples=60)
def test_a_yard_never_exceeds_its_capacity_or_overpays(plans):
    jobs = [
        Job(task="construction", price=Decimal(cents) / 100, tons=tons, turns=turns) for cents, tons, turns in plans
    ]
    paid = dockyard.payments(jobs, Decimal(5000))
    assert sum(map(dockyard.tons_used, jobs, paid)) <= 5000
    assert all(0 <= amount <= job.price for job, amount in zip(jobs, paid, strict=True))


@pytest.mark.pins("shipyards")
@pytest.mark.parametrize(
    ("size", "tons", "figures", "able"),
    [
        (0, 999, {}, True),
        (0, 1000, {}, False),
        (0, 999, {"armour_t": 10}, False),
        (0, 999, {"armour_t": 10, "gun_armour_only": True}, True),
        (0, 750, {"type": "submarine"}, False),
        (0, 45, {"type": "MTB"}, False),
        (1, 5999, {"armour_t": 900}, True),
        (1, 6000, {}, False),
        (2, 90_000, {}, True),
    ],
)
def test_a_yards_limits_bar_building_and_repair(table, size, tons, figures, able):
    give_harbour(table, "avon-north", yard=size)
    give_ship(table, "First", tons, figures=figures, condition=50)
    for order in ("lay down Class tsriF", "repair First"):
        if able:
            assert table.cost("avon", order) > 0
        else:
            assert "The yard at Avon North takes" in table.refusal("avon", order)


@pytest.mark.pins("ship-launch")
def test_a_launched_hull_can_be_towed_and_nothing_more(table):
    give_harbour(table, "avon-east", yard=1)
    table.play({"avon": "lay down Sloop named First"})
    assert "not been launched" in table.refusal("avon", "tow First to Avon East")
    table.wait(2)
    assert "in the yard for construction" in table.refusal("avon", "sail First to Avon East")
    table.play({"avon": "tow First to Avon East"})
    table.play()
    assert (ship(table).place, ship(table).job) == ("avon-east", None)


@pytest.mark.pins("industry-steelworks")
def test_without_steel_nothing_is_laid_down_but_work_goes_on(table):
    table.play({"avon": "lay down Sloop named First"})
    table["avon"].cities["avon-south"].industry = None
    assert "no steel" in table.refusal("avon", "lay down Sloop")
    assert turns_until(table, lambda: ship(table).job is None) == 5


@pytest.mark.pins("reports")
def test_a_design_is_disclosed_in_outline_when_laid_down_and_in_full_when_launched(table):
    def entry():
        draft = table.draft("brill")
        return str(RULES.pages(draft.view)["Avon"](draft))

    table.play({"avon": ["design Wasp from Sloop: 26.5 knots", "lay down Wasp named First"]})
    assert "Avon laid down First (Wasp: 100 × 11 × 3.6 m, no barbettes)." in table.told("brill")
    assert "Avon spent $0.40 on shipbuilding." in table.told("brill")
    assert "First (on the slip)" in entry()
    assert "26.5" not in entry() + repr(table.view("brill"))
    table.wait(2)
    assert "Avon launched First (Wasp: a warship of 2,000 t and 26.5 knots" in table.told("brill")
    assert "speed 26.5 kn" in entry()


@pytest.mark.pins("shipyard-expansion")
def test_yard_expansion(table):
    give_harbour(table, "avon-north", yard=1)
    table.play({"avon": ["expand yard at Avon North to S3", "lay down Sloop paying $2 a turn"]})
    assert (table.booked("avon", "Harbours"), table.booked("avon", "Shipbuilding")) == (-40, -1)
    assert "up to 5,999 t" in table.refusal("avon", "lay down Light Cruiser")
    assert turns_until(table, lambda: table["avon"].harbours["avon-north"].yard.size == 3) == 4
    assert dockyard.capacity(table["avon"].harbours["avon-north"].yard, NovaHouse()) == 10_000


@pytest.mark.pins("shipyard-expansion", "ports", "shipyards")
@pytest.mark.parametrize(
    ("order", "price", "turns", "built"),
    [
        ("yard S0 at Avon East", 5, 2, "S0 yard"),
        ("yard S2 at Avon East", 25, 4, "S2 yard"),
        ("yard S3 at Avon North paying $5 a turn", 25, 5, "P2 port, S3 yard"),
        ("port P0 at Avon East", 0, 1, "P0 port"),
        ("port P2 at Avon East", 14, 2, "P2 port"),
        ("port P3 at Avon North", 9, 1, "P3 port, S2 yard"),
        ("port P0 at Cape Regret", 2, 1, "P0 port"),
        ("port P1 at Cape Regret", 4, 1, "P1 port"),
    ],
)
def test_prices_and_times_of_ports_and_yards(table, order, price, turns, built):
    give_industry(table, "Construction", "avon-west")
    assert f"for ${price}, ready at the end of turn {turns}." in table.quote("avon", f"build {order}").meaning
    table.play({"avon": f"build {order}"})
    assert turns_until(table, lambda: built in map(str, table["avon"].harbours.values())) == turns


@pytest.mark.pins("industry-construction")
def test_a_construction_industry_runs_one_remote_project_at_a_time(table):
    assert "Construction industry" in table.refusal("avon", "build port P1 at Cape Regret")
    give_industry(table, "Construction")
    assert "Construction industry" in table.refusal("avon", "build P1 at Cape Regret", "found Hope at Cape Regret")
    table.play({"avon": "build port P2 at Cape Regret"})
    assert "Construction industry" in table.refusal("avon", "build yard S1 at Cape Regret")
    table.play()
    assert table.cost("avon", "build yard S1 at Cape Regret") == 10


@pytest.mark.pins("city-industry")
def test_a_large_port_or_yard_is_the_citys_industry(table):
    assert "counts as its industry" in table.refusal("avon", "build a Boutique in Avon North")
    assert "counts as its industry" in table.refusal("avon", "build P2 at Avon East", "build a Boutique in Avon East")
    table.play({"avon": "build port P1 at Avon South"})
    assert table.view("avon").steel
    assert "replaces the city's Steelworks" in table.quote("avon", "build port P2 at Avon South").warning
    table.play({"avon": "build port P2 at Avon South"})
    assert not table.view("avon").steel


@pytest.mark.pins("ports")
@pytest.mark.parametrize(
    ("tons", "readiness", "upkeep"), [(50_000, "active", "1"), (62_500, "active", "1.5"), (62_500, "reserve", "0.3125")]
)
def test_tonnage_beyond_the_ports_pays_double(table, tons, readiness, upkeep):
    give_ship(table, "First", tons, readiness=readiness)
    table.play()
    assert table.booked("avon", "Upkeep") == -Decimal(upkeep)


@pytest.mark.pins("harbour-depth")
def test_depth_is_rolled_once_for_a_place_and_dredged_by_the_metre(table):
    table.play({"avon": ["build port P0 at Avon East", "build yard S0 at Avon East"]}, dice={"depth/avon-east": 2})
    assert table["avon"].cities["avon-east"].depth_m == 10
    assert (table.cost("avon", "dredge Avon East by 3 m"), table.cost("avon", "dredge Avon North by 3 m")) == (3, 6)
    table.play({"avon": "dredge Avon East by 3 m"})
    assert table["avon"].cities["avon-east"].depth_m == 13


@pytest.mark.pins("harbour-depth")
@pytest.mark.parametrize(
    ("draught", "dice", "condition"),
    [("9", {}, 100), ("9.1", {"risk/*": 11}, 100), ("9.1", {"risk/*": 10, "accident/*": 6}, 70)],
)
def test_a_ship_too_deep_for_her_harbour_may_ground(table, draught, dice, condition):
    table["avon"].cities["avon-north"].depth_m = 9
    give_ship(table, "First", figures={"draught_m": draught})
    record = table.play(dice=dice)
    assert (ship(table).condition, len(record.rolls)) == (condition, len(dice))


@pytest.mark.pins("no-deficit")
def test_running_work_is_paid_before_new_orders_and_slows_when_money_is_short(table):
    table.play({"avon": "lay down Sloop named First"})
    table["avon"].tax = Decimal(0)
    give_money(table, "0.3")
    assert "left" in table.refusal("avon", "spy on Brill")
    assert "You are $0.10 short" in RULES.warnings(table.draft("avon"))[0]
    table.play()
    assert (ship(table).job.paid, table["avon"].funds["dollars"]) == (Decimal("0.7"), 0)
    assert "slows the work on First" in table.told("avon")
