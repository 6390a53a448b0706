"""Buying from a catalogue, keeping what was bought, and selling it."""

from decimal import Decimal

import pytest

from rules.core.balance.simulation import simulate
from rules.core.dice import Secrets
from rules.core.errors import Refused
from rules.core.history.resolve import Inputs, copy_of, resolve, with_computer_orders
from rules.core.orders.forms import write_order
from rules.homebrew import RULES
from rules.homebrew.engine.position import position_of
from rules.homebrew.engine.scope import Scope
from rules.homebrew.forecast import forecast_of
from rules.homebrew.formulas.functions import LARGEST
from tests.rules.homebrew.shop import rule, things, upload
from tests.rules.table import LoadedDice

RULE_BOOK = """
stats.iron = { start = 5, min = 0, decimals = 0 }
stats.tech = { start = 1 }
stats.roads = { rungs = ["Dirt", "Gravel", "Paved"], start = "Gravel" }
stats.secrets = { type = "list", start = "Radar" }
purchases.science = { price = 1, add = { tech = 1 } }
"""
SHEET = """
Name,Type,Price,Upkeep,Yield,Turns to build,Needs,Who may,Limit,Limit per turn,Attack
Steelworks,Industry,8,,3,2,,,2,,
Leopard 2A4,Tank,4,1,,,,,,,9
Leopard 2A6,Tank,5,1,,1,Steelworks,,,,11
T-34,Tank,2,,,,,"Brill, Cray",,,4
155mm Howitzer,Gun,"1 gold, 2 iron",,,,,,,,3
Rifle,Gun,0.004,,,,,,,,
F/A-18E (Block III),Plane,3,,,,,,,2,7
Tanker,Ship,1,,,,,,,,
Gold Mine,Works,1,,,,,,,,
Dock 2,Works,2,,,,,,,,
Dock 3,Works,3,,,,,,,,
Relic,Gun,,,,,,,,,
"""


@pytest.fixture
def shop(game):
    def stocked(sheet=SHEET, rules=""):
        table = game(RULE_BOOK + rules)
        upload(table, sheet)
        return table

    return stocked


@pytest.mark.parametrize(
    ("line", "cost", "owned"),
    [
        ("buy 3 Leopard 2A4", 12, {"Leopard 2A4": 3}),
        ("build a leopard 2a4", 4, {"Leopard 2A4": 1}),
        ("produce three Leopard 2A4s", 12, {"Leopard 2A4": 3}),
        ("buy Leopard 2A4 x2", 8, {"Leopard 2A4": 2}),
        ("2 Leopard 2A4", 8, {"Leopard 2A4": 2}),
        ("buy 2 Leopard 2A4 for 8 gold", 8, {"Leopard 2A4": 2}),
        ("spend 8 gold on Leopard 2A4", 8, {"Leopard 2A4": 2}),
        ("buy 2 155mm Howitzers", 2, {"155mm Howitzer": 2}),
        ("buy 155mm Howitzer", 1, {"155mm Howitzer": 1}),
        ("buy 2 howitzers", 2, {"155mm Howitzer": 2}),
        ("buy 2 F/A-18E (Block III)", 6, {"F/A-18E (Block III)": 2}),
        ("buy 2 planes", 6, {"F/A-18E (Block III)": 2}),
        ("build 2 Gold Mines", 2, {"Gold Mine": 2}),
        ("build 2 Dock 3", 6, {"Dock 3": 2}),
        ("build Dock level 3", 3, {"Dock 3": 1}),
        ("build two level 2 docks", 4, {"Dock 2": 2}),
        ("buy 1,000 rifles", 4, {"Rifle": 1000}),
        ("buy 1 rifle", Decimal("0.01"), {"Rifle": 1}),
    ],
)
def test_buying(shop, line, cost, owned):
    table = shop()
    draft = table.draft("avon", line)
    assert table.read(write_order(draft.orders[0], draft), draft) == draft.orders[0]
    table.play({"avon": line})
    assert (table.cost("brill", line), -table.booked("avon", "Spending"), things(table)) == (cost, cost, owned)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["buy 6 Leopard 2A4"], "24 Gold"),
        (["buy leopard"], "Leopard 2A6"),
        (["buy 2 tanks"], "Which is it?"),
        (["buy 1 gold"], "also needs"),
        (["buy 2 Leopadr 2A4"], "`buy 2 Leopard 2A4`"),
        (["buy Leopard 2A6"], "needs Steelworks"),
        (["buy Steelworks", "buy Leopard 2A6"], "needs Steelworks"),
        (["buy T-34"], "Brill and Cray"),
        (["buy Relic"], "not for sale"),
        (["buy 2 howitzers", "buy howitzer"], "2 Iron, and you have 1"),
        (["buy Steelworks", "buy 2 Steelworks"], "is 2, and you have or are building 1"),
        (["buy 2 F/A-18E", "buy F/A-18E"], "2 a turn"),
        (["sell Leopard 2A4"], "no Leopard 2A4"),
        (["buy Leopard 2A4", "sell Leopard 2A4"], "/order cancel"),
        (["cancel building Steelworks"], "no Steelworks"),
    ],
)
def test_what_is_refused(shop, lines, cause):
    assert cause in shop().refusal("avon", *lines)


def test_a_building_is_of_use_after_its_turns(shop):
    table = shop()
    table.play({"avon": "build Steelworks"})
    assert things(table) == {}
    table.play()
    assert (things(table), table.state.turn, table.booked("avon")) == ({"Steelworks": 1}, 3, 0)
    table.play({"avon": "buy Leopard 2A6"})
    assert (things(table), table.booked("avon")) == ({"Steelworks": 1, "Leopard 2A6": 1}, 3 - 5)


@pytest.mark.parametrize(
    ("needs", "is_met"),
    [
        ("Tech 1", True),
        ("Tech level 2", False),
        ("5 iron", True),
        ("Iron 6+", False),
        ("Gravel", True),
        ("Dirt roads", True),
        ("Roads: Paved", False),
        ("gold > 19", True),
        ("AND(gold > 19, tech > 1)", False),
        ("2 Mills", True),
        ("Mill x3", False),
        ("Mill and Paved", False),
        ("Paved or Mill", True),
        ("Radar, Mill", True),
        ("Science", False),
    ],
)
def test_needs(shop, needs, is_met):
    table = shop(f'Name,Price,Needs\nMill,1,\nFort,1,"{needs}"')
    rule(table, "+2 Mills", "avon")
    if is_met:
        assert table.quote("avon", "buy Fort").warning == ""
    else:
        assert "Fort needs" in table.refusal("avon", "buy Fort")


def test_an_earlier_order_can_meet_a_need(shop):
    table = shop("Name,Price,Needs\nFort,1,Tech 2")
    table.play({"avon": ["buy science", "buy Fort"]})
    assert things(table) == {"Fort": 1}


@pytest.mark.parametrize(("answers", "owned"), [({}, {"Port": 1}), ({"needs/*": "no"}, {})])
def test_a_need_that_cannot_be_tested_is_a_ruling(shop, answers, owned):
    table = shop("Name,Price,Needs\nPort,5,A coastline")
    table.play({"avon": "buy Port"}, answers=answers)
    assert (len(table.record.rulings), things(table), table.booked("avon")) == (1, owned, -5 * len(owned))


def test_upkeep_is_taken_even_into_debt_and_rounded_once(shop):
    table = shop("Name,Price,Upkeep\nMan,0,0.004")
    table.play({"avon": "recruit 10,000 Man"})
    assert table["avon"].funds["gold"] == 20 - 40


def test_what_lacks_its_supplies_stands_idle(shop):
    table = shop('Name,Price,Upkeep,Yield\nRifle,1,,\nArsenal,0,"1 gold, 2 iron","10 Rifles, +1 tech"')
    table.play({"avon": "buy 3 Arsenals"})
    assert things(table) == {"Arsenal": 3, "Rifle": 20}
    assert (table["avon"].numbers, table.booked("avon")) == ({"iron": 1, "tech": 3}, -3)
    assert len(table.events("things-idle")) == 1


def test_a_price_can_be_in_other_rows(shop):
    table = shop('Name,Price\nRifle,0.1\nPlatoon,"2 gold, 30 Rifles"')
    table.play({"avon": ["buy 40 Rifles", "raise Platoon"]})
    assert things(table) == {"Rifle": 10, "Platoon": 1}
    table.play({"avon": "disband Platoon"})
    assert (things(table), table.booked("avon")) == ({"Rifle": 25}, 1)


def test_things_last_their_turns_whoever_has_them(shop):
    table = shop("Name,Price,Lasts\nBoat,1,3")
    held = []
    for orders in ({"avon": "buy 2 Boats"}, {"avon": ["buy Boat", "send 1 Boat to Brill"]}, {}, {}):
        table.play(orders)
        held.append((things(table).get("Boat", 0), things(table, "brill").get("Boat", 0)))
    assert held == [(2, 0), (2, 1), (1, 0), (0, 0)]


@pytest.mark.parametrize(("die", "left"), [(5000, 22), (5001, 23)])
def test_a_part_of_one_wears_out_by_chance(shop, die, left):
    table = shop("Name,Price,Wear\nCart,0,10%")
    table.play({"avon": "buy 25 Carts"}, dice={"wear/avon/cart": die})
    assert things(table) == {"Cart": left}


@pytest.mark.parametrize(
    ("rules", "line", "brings", "left"),
    [
        ("", "sell 2 Leopard 2A4", 4, 1),
        ("", "sell leopard", 2, 2),
        ("", "sell 2 tanks", 4, 1),
        ("", "scrap all Leopard 2A4", 6, 0),
        ('catalogue.resale = "33.3%"', "sell leopard", Decimal("1.33"), 2),
        ("""catalogue.price_factor = 'IF(item.name = "Leopard 2A4", 2, 1)'""", "sell leopard", 4, 2),
    ],
)
def test_selling(shop, rules, line, brings, left):
    table = shop(rules=rules)
    rule(table, "+3 Leopard 2A4", "avon")
    table.play({"avon": line})
    assert (table.booked("avon", "Sales"), things(table).get("Leopard 2A4", 0)) == (brings, left)


def test_what_a_sale_brings_can_be_spent_at_once(shop):
    table = shop()
    rule(table, "+2 Leopard 2A4", "avon")
    table.play({"avon": ["sell 2 Leopard 2A4", "buy 24 science"]})
    assert (table["avon"].funds["gold"], table["avon"].numbers["tech"]) == (0, 25)


def test_what_is_sold_cannot_be_sent_too(shop):
    table = shop()
    rule(table, "+2 Leopard 2A4", "avon")
    assert "only 1" in table.refusal("avon", "sell Leopard 2A4", "send 2 Leopard 2A4 to Brill")
    assert "only 1" in table.refusal("avon", "send 1 Leopard 2A4 to Brill", "sell 2 Leopard 2A4")


def test_cancelling_returns_what_a_sale_would(shop):
    table = shop()
    table.play({"avon": "build 2 Steelworks"})
    table.play({"avon": "cancel building Steelworks"})
    assert (table.booked("avon"), things(table)) == (4, {"Steelworks": 1})


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("items", 5),
        ("items.leopard_2a4", 3),
        ("TOTAL(items, item.attack)", 3 * 9 + 2 * 3),
        ('COUNT(items, item.type = "Tank")', 3),
        ("TOTAL(items, item.price, item.attack < 5)", 2),
        ("HIGHEST(items, item.attack)", 9),
    ],
)
def test_formulas_sum_over_what_is_owned(shop, formula, value):
    table = shop()
    table.play({"avon": ["buy 3 Leopard 2A4", "buy 2 howitzers"]})
    assert Scope(position_of(table.state, "avon")).number(formula) == value


def test_the_forecast_is_what_the_turn_brings(shop):
    table = shop(SHEET + "Mine,,2,1,2 iron,,,,,,")
    rule(table, "+1 Steelworks; +2 Leopard 2A4", "avon")
    lines = ["sell Leopard 2A4", "buy science", "buy Leopard 2A6", "buy Mine", "buy howitzer"]
    foreseen = forecast_of(table.draft("avon", *lines)).position.nation
    table.play({"avon": lines})
    avon = table["avon"]
    assert (foreseen.funds, foreseen.numbers, foreseen.lists) == (avon.funds, avon.numbers, avon.lists)


@pytest.mark.parametrize(
    ("effect", "avon", "brill"),
    [
        ("+3 Leopard 2A4", 4, 0),
        ("-5 leopard 2a4", 0, 0),
        ("Leopard 2A4: 7", 7, 0),
        ("Brill Leopard 2A4 +2", 1, 2),
        ("Brill +2 Leopard 2A4", 1, 2),
        ("+2 Leopard 2A4 for Brill", 1, 2),
    ],
)
def test_a_moderator_gives_and_takes_by_name(shop, effect, avon, brill):
    table = shop()
    rule(table, f"+1 Leopard 2A4; {effect}", "avon")
    assert [things(table, faction).get("Leopard 2A4", 0) for faction in ("avon", "brill")] == [avon, brill]


def test_a_gift_needs_a_faction(shop):
    with pytest.raises(Refused, match="whose"):
        rule(shop(), "+1 Leopard 2A4")


def test_a_rule_file_can_have_rows_and_start_factions_with_them(game):
    table = game(
        'stats.items = { type = "list", start = "2 mills" }\n'
        'catalogue.items.Mill = { price = 5, yield = 2, wear = "50%" }'
    )
    table.play()
    assert (things(table), table.booked("avon")) == ({"Mill": 1}, 4)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("catalogue.items.Mill = { price = { wood = 2 } }", "`wood`"),
        ("stats.items = {}\ncatalogue = {}", "catalogue.stat"),
        ("catalogue.items.Mill = { price = 2 }\npurchases.mills = {}", "Mill"),
        ('catalogue.resale = "item.worth"', "item.worth"),
        ("catalogue.resale = 50", '"50%"'),
    ],
)
def test_faults_in_a_rule_file(fault, rules, cause):
    assert cause in fault(rules)


@pytest.mark.parametrize(
    ("offer", "tanks"),
    [
        ("offer Brill 6 gold for 1 Leopard 2A4", 2),
        ("offer Brill 3 gold for 1 Leopard 2A4", 1),
        ("offer Brill 1 Leopard 2A4 for 1 gold", 0),
        ("offer Brill 1 Leopard 2A4 for 3 gold", 1),
    ],
)
def test_the_computer_asks_the_price_for_a_thing_and_pays_its_resale(shop, offer, tanks):
    table = shop(rules="catalogue.computer = 0\n")
    rule(table, "+1 Leopard 2A4; Brill +1 Leopard 2A4", "avon")
    orders = {"avon": table.draft("avon", offer).orders}
    orders = with_computer_orders(RULES, table.state, orders, ["brill"], Secrets.from_seed("deal"))
    table.state = resolve(RULES, table.state, Inputs(orders), LoadedDice()).state
    assert things(table).get("Leopard 2A4", 0) == tanks


def test_the_computer_invests_and_stays_out_of_debt(shop):
    table = shop(rules='steps = [{ name = "Taxes", add = { gold = 6 } }]')
    turns = list(simulate(RULES, table.state, 12, seed=1))
    assert [played.outcome.record.refused for played in turns] == [{}] * 12
    assert all(nation.funds["gold"] >= 0 for played in turns for nation in played.outcome.state.factions.values())
    assert all(nation.lists["items"]["Steelworks"] for nation in turns[-1].outcome.state.factions.values())


def test_the_computer_sells_what_it_cannot_keep(shop):
    table = shop()
    rule(table, "+30 Leopard 2A4", "avon")
    [played] = simulate(RULES, table.state, 1, seed=1)
    nation = played.outcome.state.factions["avon"]
    assert nation.funds["gold"] >= 0
    assert 0 < nation.lists["items"]["Leopard 2A4"] < 30


@pytest.mark.parametrize(
    ("factor", "brings"),
    [("1 + item.held", 5), ("1 + items", 5), ("size + 1", 5), ("2", 10), ("10 / MAX(items, 1)", 5)],
)
def test_a_sale_gains_nothing_from_a_price_that_the_sellers_own_things_drove_up(game, factor, brings):
    table = game(f"""
stats.items = {{ type = "list", start = "10 Mill" }}
stats.size.formula = "COUNT(items)"
catalogue = {{ price_factor = "{factor}", items.Mill.price = 1 }}""")
    quoted = table.cost("avon", "sell 10 Mills")
    table.play({"avon": "sell 10 Mills"})
    assert (-quoted, table["avon"].funds["gold"] - 20) == (brings, brings)


@pytest.mark.parametrize("figures", ["yield.items.rabbit = 1000", "upkeep = 1e11", "yield = 1e11"])
def test_things_that_outgrow_every_figure_break_no_turn(game, figures):
    table = game(f"""
stats.items = {{ type = "list", start = "1000000000 Rabbit" }}
catalogue.items.Rabbit = {{ price = 1e11, {figures} }}""")
    table.wait(3)
    assert copy_of(table.state).factions["avon"].lists["items"]["Rabbit"] <= LARGEST
    table.play({"avon": "sell all Rabbits"})
    assert copy_of(table.state).factions["avon"].lists["items"] == {}


@pytest.mark.parametrize(("turns", "parting"), [(0, "sell 2 Mills"), (3, "cancel building 2 Mills")])
@pytest.mark.parametrize(("discount", "brings"), [("10% / 3", Decimal("0.66")), ("20%", 4), ("80%", 10)])
def test_a_sale_brings_no_more_than_was_paid_at_a_deep_discount(game, turns, parting, discount, brings):
    table = game(f"""
catalogue = {{ price_factor = "IF(turn = 1, {discount}, 1)", items.Mill = {{ price = 10, turns = {turns} }} }}""")
    table.play({"avon": "buy 2 Mills"})
    quoted = -table.cost("avon", parting)
    table.play({"avon": parting})
    assert (quoted, table.booked("avon", "Sales"), table["avon"].discounts) == (brings, brings, {})


def test_a_resale_that_needs_one_to_be_held_does_not_stop_the_first_being_bought(game):
    table = game('catalogue = { resale = "1 / item.held", items.Mill.price = 10 }')
    table.play({"avon": "buy Mill"})
    assert things(table) == {"Mill": 1}
