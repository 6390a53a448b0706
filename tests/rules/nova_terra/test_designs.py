from decimal import Decimal

import pytest

from rules.core.errors import Refused
from rules.nova_terra import guidelines
from rules.nova_terra.design.figures import ShipType, Tech
from rules.nova_terra.design.typed import read_figures
from rules.nova_terra.house import NovaHouse
from rules.nova_terra.state import Discovery, Relation, Trade
from tests.rules.nova_terra.table import HULL, SOUND, UNARMED, give_industry, give_ship

HOUSE = NovaHouse()


@pytest.mark.pins("ship-cost")
@pytest.mark.parametrize(
    ("kind", "tons", "price"),
    [
        ("warship", 12_344, "12.34"),
        ("warship", 12_345, "12.35"),
        ("destroyer", 1500, "1.88"),
        ("submarine", 750, "1.50"),
        ("MTB", 45, "0.09"),
        ("auxiliary", 9999, "2.50"),
    ],
)
def test_type_prices(kind, tons, price):
    assert guidelines.price_of(ShipType(kind), tons, HOUSE) == Decimal(price)


@pytest.mark.pins("ship-cost")
@pytest.mark.parametrize(("armour", "quoted"), [(99, "an auxiliary"), (100, "a warship")])
def test_armament_threshold(table, armour, quoted):
    meaning = table.quote("avon", f"design Wasp: 10,000 t, armament 100 t, armour {armour} t, no guns, {SOUND}").meaning
    assert meaning.startswith(f"Wasp: {quoted}")
    assert ("at $2.50" if armour == 99 else "at $10 ") in meaning


@pytest.mark.pins("ship-construction")
@pytest.mark.parametrize(
    ("tons", "turns"),
    [
        *zip([249, 250, 999, 1000, 5999, 6000, 19_999, 20_000, 59_000], [1, 2, 3, 4, 5, 6, 7, 8, 11], strict=True),
        (59_999, 11),
        (60_000, 12),
        (70_000, 13),
    ],
)
def test_build_bands(tons, turns):
    assert HOUSE.turns_in(guidelines.build_months(ShipType.WARSHIP, tons, HOUSE)) == turns
    assert guidelines.build_months(ShipType.MTB, tons, HOUSE) == 8


@pytest.mark.pins("ship-design", "ship-cost", "technology", "misc-weight")
@pytest.mark.parametrize(
    ("legal", "illegal", "cause"),
    [
        ("block 0.40", "block 0.39", "block coefficient is under 0.40"),
        ("shafts 4", "shafts 5", "more than 4 shafts"),
        ("engine year 1950", "engine year 1951", "yours can be of 1950"),
        ("guns 450 mm, armament 400 t", "guns 451 mm", "guns are at most 450 mm"),
        ("torpedoes 610 mm", "torpedoes 611 mm", "torpedoes are at most 610 mm"),
        ("torpedoes 550 mm, torpedo length 6 m", "torpedoes 551 mm, torpedo length 6 m", "must be 7 m long"),
        ("boats 80 t, radars 1, ordnance 15 t", "boats 80 t, radars 1, ordnance 15.1 t", "need 201 t of misc"),
        ("mines", "torpedo bulkheads", "needs research into torpedo bulkheads"),
        ("destroyer, 30 knots, cshs 0.5", "destroyer, 29.9 knots", "must make 30 knots"),
        ("destroyer, 31 kn, normal 2400 t, light 2000 t", "destroyer, 31 kn, normal 2400 t", "at most 2,000 t light"),
        ("warship", "auxiliary", "2% or more is what makes a warship"),
        ("light 2000 t", "light 2001 t", "light displacement is more"),
        ("misc 750 t", "misc 751 t", "leave under 20% for the hull"),
        ("misc 750 t", "misc 1151 t", "weights add up to more"),
        ("machinery 155 t", "machinery 0 t", "needs at least 155 t of machinery"),
        ("guns 380 mm", "guns 381 mm", "more than all its armament"),
    ],
)
def test_the_limits_of_a_design(table, legal, illegal, cause):
    assert table.quote("avon", f"design Wasp from Sloop: {legal}").meaning.startswith("Wasp: a")
    assert cause in table.refusal("avon", f"design Wasp from Sloop: {illegal}")


@pytest.mark.pins("ship-cost")
def test_an_mtb_needs_few_figures_and_is_small(table):
    assert table.quote("avon", f"design Gnat: MTB, 249 t, {HULL}").warning == ""
    assert "at most 249 t" in table.refusal("avon", f"design Gnat: MTB, 250 t, {HULL}")


@pytest.mark.pins("ship-design")
@pytest.mark.parametrize(
    ("figures", "flaws"),
    [
        ("strength 0.99, stability 0.99, seakeeping 0.99", ["a weak hull", "poor stability", "poor seakeeping"]),
        ("destroyer, strength 0.6, cshs 0.5, seakeeping 0.5", []),
        ("destroyer, cshs 0.49, seakeeping 0.49", ["a weak hull", "poor seakeeping"]),
        ("5999 t, 30 knots, length 120 m, beam 10 m", []),
        ("5999 t, 30 knots, length 121 m, beam 10 m", ["too slim a hull"]),
        ("6000 t, 30 knots, length 101 m, beam 10 m", ["too slim a hull"]),
        ("5999 t, 29 knots, length 101 m, beam 10 m", ["too slim a hull"]),
    ],
)
def test_flaws(figures, flaws):
    assert guidelines.flaws(read_figures(figures), HOUSE) == flaws


@pytest.mark.pins("ship-design")
@pytest.mark.parametrize(
    ("readiness", "dice", "condition"),
    [("mobilized", {"risk/*": 5, "accident/*": 4}, 80), ("mobilized", {"risk/*": 6}, 100), ("active", {}, 100)],
)
def test_a_flaw_risks_an_incident_while_mobilized(table, readiness, dice, condition):
    give_ship(table, "Wobbler", figures={"stability": "0.9"}, readiness=readiness)
    record = table.play(dice=dice)
    assert table["avon"].ships["wobbler"].condition == condition
    assert any(roll.label.startswith("risk") for roll in record.rolls) == bool(dice)


def test_the_stock_designs_are_whole_legal_and_sound():
    for design in HOUSE.stock_designs.values():
        problems = guidelines.missing_figures(design), guidelines.breaches(design, HOUSE, (), 1950)
        assert (*problems, guidelines.flaws(design, HOUSE)) == ([], [], []), design.name
    assert not [key for key in HOUSE.starting_ships if guidelines.anachronisms(HOUSE.stock_designs[key], HOUSE)]


@pytest.mark.parametrize(
    ("typed", "field", "value"),
    [
        ("Normal displacement: 1,500 tons", "normal_t", 1500),
        ("1499.5t", "normal_t", 1500),
        ("32,5 kts; beam 9 m", "speed_kn", Decimal("32.5")),
        ("length 400 ft", "length_m", Decimal("121.92")),
        ('8" guns, guns 12 cm', "guns_mm", (203, 120)),
        ("2 shafts", "shafts", 2),
        ("with AA and DP guns", "technology", (Tech.AA_GUNS,)),
    ],
)
def test_figures_as_people_type_them(typed, field, value):
    assert getattr(read_figures(typed), field) == value


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("stabilty 1.1", "Did you mean stability?"),
        ("speed 30 t", "`speed <number> kn`"),
        ("normal 900 t speed 30 kn", "more than one number"),
        ("beam 9 m, beam 10 m", "contradicts"),
        ("normal 0 t", "No ship can have normal 0"),
        ("normal 1.500 t", "could be read two ways"),
    ],
)
def test_bad_figures_name_their_cause(typed, message):
    with pytest.raises(Refused) as refused:
        read_figures(typed)
    assert message in str(refused.value)


@pytest.mark.pins("ship-design")
def test_an_unfinished_design_is_kept_until_it_is_finished(table):
    quote = table.quote("avon", "design Wasp: 10,000 t")
    assert "$10 as a warship or $2.50 as an auxiliary" in quote.meaning
    table.play({"avon": "design Wasp: 10,000 t"})
    assert "It still needs: speed, length" in table.refusal("avon", "lay down Wasp")
    table.play({"avon": [f"design Wasp: {UNARMED}", "lay down Wasp named First"]})
    assert table["avon"].ships["first"].cost == Decimal("2.50")
    assert "cannot change" in table.refusal("avon", "design Wasp: 32 knots")


@pytest.mark.pins("industry-machinery")
@pytest.mark.parametrize(
    ("plant", "served", "other"), [("", "Sloop", "Destroyer"), ("for destroyers", "Destroyer", "Sloop")]
)
def test_a_machinery_plant_adds_two_years_for_one_kind_of_hull(table, plant, served, other):
    table.play({"avon": [f"build Machinery Plant in Avon {city} {plant}" for city in ("East", "West")]})
    assert table.quote("avon", f"design Wasp from {served}: engine year 1952")
    assert "yours can be of 1952" in table.refusal("avon", f"design Wasp from {served}: engine year 1953")
    assert "yours can be of 1950" in table.refusal("avon", f"design Wasp from {other}: engine year 1952")


@pytest.mark.pins("industry-arsenal")
def test_large_guns_and_torpedoes_need_an_arsenal_at_home_or_by_trade(table):
    assert table.cost("avon", "lay down Light Cruiser") > 0
    assert "`tool <city> for 203 mm guns`" in table.refusal("avon", "lay down Heavy Cruiser")
    assert table.cost("avon", "build Arsenal in Avon East", "tool Avon East for 203 mm guns", "lay down Heavy Cruiser")
    give_industry(table, "Arsenal", "brill-east", calibres=["533 mm torpedoes"])
    assert "533 mm torpedoes" in table.refusal("avon", "lay down Destroyer")
    table.state.relate("avon", "brill", Relation(embassy=True, trade=Trade(first_turn=1)))
    assert table.cost("avon", "lay down Destroyer") > 0


@pytest.mark.pins("industry-arsenal")
def test_an_arsenal_has_two_lines_and_retooling_idles_it_for_a_year(table):
    give_industry(table, "Arsenal", calibres=["203 mm guns"])
    assert "2 calibres" in table.refusal("avon", "tool Avon East for 203 mm guns, 305 mm guns, 381 mm guns")
    table.play({"avon": "tool Avon East for 533 mm torpedoes"})
    assert table.view("avon").calibres == {"203 mm guns", "533 mm torpedoes"}
    assert "no Arsenal" in table.refusal("avon", "retool Avon East for 381 mm guns", "lay down Battleship")
    table.play({"avon": "retool Avon East for 381 mm guns"})
    table.play()
    assert table.view("avon").calibres == set()
    table.play()
    assert table.view("avon").calibres == {"381 mm guns", "533 mm torpedoes"}


@pytest.mark.pins("technology")
@pytest.mark.parametrize(("turn", "locked"), [(27, 13), (30, 14)], ids=["no aircraft in year 9", "year 10"])
def test_a_year_with_a_naval_battle_unlocks_a_technology(table, turn, locked):
    table.state.turn = turn
    table.state.naval_battle_this_year = True
    record = table.play(dice={"technology": 1})
    assert [roll.sides for roll in record.rolls if roll.label == "technology"] == [locked]
    table.wait(3)
    assert list(table.state.unlocked) == [Tech.TORPEDO_BULKHEADS]


@pytest.mark.pins("technology")
def test_research_costs_twenty_and_takes_three_turns(table):
    table.state.unlocked[Tech.LARGER_DESTROYERS] = Discovery(price=20, turns=3, only_for=["avon"])
    leader = "design Leader from Destroyer: light 2500 t, normal 2900 t"
    assert "not an unlocked technology" in table.refusal("brill", "research larger destroyers")
    table.play({"avon": "research larger destroyers"})
    assert table.booked("avon", "Research") == -20
    table.play()
    assert "at most 2,000 t" in table.refusal("avon", leader)
    table.play()
    assert "a destroyer of 2,900 t" in table.quote("avon", leader).meaning


@pytest.mark.pins("industry-arsenal")
@pytest.mark.parametrize("building", ["lay down Wasp", "refurbish First as Wasp"])
def test_a_design_cannot_change_under_an_order_that_was_checked_against_it(table, building):
    sloop = table.state.house.stock_designs["sloop"]
    give_ship(table, "First", figures=sloop.model_dump(exclude={"name", "normal_t"}))
    orders = ["design Wasp from Sloop: 25 knots", building, "design Wasp: guns 450 mm"]
    assert "An earlier order builds" in table.refusal("avon", *orders)


@pytest.mark.pins("ship-design")
def test_a_design_that_gives_no_machinery_must_still_leave_room_for_it(table):
    figures = f"normal 2000 t, {UNARMED}".replace("misc 0 t", "misc {} t")
    assert table.quote("avon", f"design Ark: {figures.format(1266)}")
    assert "for the hull" in table.refusal("avon", f"design Ark: {figures.format(1267)}")
