import pytest

from rules.core.balance.simulation import simulate, started
from rules.shiva import RULES, accounts
from rules.shiva.accounts import total
from rules.shiva.forecast import forecast
from rules.shiva.state import TurnSoFar
from rules.shiva.terms import Centre, Region, Stat


def with_confidence(table, confidence, control, **fields):
    stats = {Stat.CIVIL: 0, Stat.INFRASTRUCTURE: 1, Stat.AGRICULTURE: 1, Stat.EDUCATION: confidence - 2}
    return table.arrange("avon", stats | {Stat.CONTROL: control}, **fields)


@pytest.mark.pins("domestic-economy")
@pytest.mark.parametrize(
    ("population", "confidence", "control", "centres", "domestic"),
    [
        pytest.param(5, 6, 2, 0, 3, id="domestic-exact"),
        pytest.param(5, 6, 2, 2, 5, id="domestic-exact, two centres"),
        pytest.param(4, 4, 1, 0, 2, id="domestic-fractions, 7/3"),
        pytest.param(4, 4, 0, 0, 3, id="domestic-fractions, 8/3"),
        pytest.param(1, 0, 5, 0, 0, id="never below 0"),
    ],
)
def test_domestic_economy(table, population, confidence, control, centres, domestic):
    nation = with_confidence(table, confidence, control, population=population, unplaced_centres=centres)
    assert accounts.domestic(nation, table.state.house) == domestic


@pytest.mark.pins("economy")
def test_economy_sum(table):
    nation = with_confidence(table, 7, 0, population=5, divisions=41, so_far=TurnSoFar(wealth_home=2, fortune=-1))
    earned = accounts.earnings(nation, table.state.house, contacted=10)
    assert (list(earned.values()), total(earned)) == ([4, 3, 1, 2, -2, -1], 7)


@pytest.mark.pins("economy")
@pytest.mark.parametrize(
    ("freedom", "control", "net"), [(2, 2, 0), (3, 2, 0), (4, 2, 1), (5, 0, 2), (2, 3, 0), (0, 3, -1)]
)
def test_net_freedom_rounds_toward_zero(table, freedom, control, net):
    nation = table.arrange("avon", {Stat.FREEDOM: freedom, Stat.CONTROL: control})
    assert accounts.net_freedom(nation, table.state.house) == net


def test_a_default_nation_starts_with_five_ep(table):
    assert table["avon"].income == {"Domestic economy": 2, "Trade": 3}


@pytest.mark.pins("economy")
@pytest.mark.parametrize(
    ("divisions", "left"),
    [pytest.param(41, (21, 31), id="4 EP short"), pytest.param(3, (0, 24), id="2 EP short, with too few divisions")],
)
def test_a_nation_that_cannot_pay_gets_one_ep_and_its_troops_desert(table, divisions, left):
    table.arrange("avon", {Stat.CONTROL: 4}, ep=0, population=1, divisions=divisions, squadrons=31)
    assert "troops will desert" in RULES.warnings(table.draft("avon"))[0]
    table.play()
    assert (table["avon"].treasury, table["avon"].divisions, table["avon"].squadrons) == (1, *left)


@pytest.mark.pins("banking")
@pytest.mark.parametrize(("unspent", "banked"), [(11, 11), (12, 12), (13, 12)])
def test_bank_boundary(table, unspent, banked):
    table.arrange("avon", ep=unspent)
    table.play({"avon": "bank the rest"})
    assert table["avon"].treasury == banked + total(table["avon"].income)


@pytest.mark.pins("turn-orders", "banking")
def test_a_silent_player_banks_and_is_warned_of_waste(table):
    table.play(silent=["avon"])
    assert table["avon"].treasury == 17
    (warning,) = RULES.warnings(table.draft("avon"))
    assert "5 EP will be lost" in warning


@pytest.mark.pins("banking")
@pytest.mark.parametrize(("ep", "asked", "reserved"), [(12, 2, 2), (1, 2, 1), (20, 15, 12), (-5, 2, 0)])
def test_banking_an_amount_keeps_it_from_later_orders(table, ep, asked, reserved):
    table.arrange("avon", ep=ep)
    assert table.cost("avon", f"bank {asked} EP") == reserved
    assert bool(table.quote("avon", f"bank {asked} EP").warning) is (reserved < asked)


def test_what_is_set_aside_is_still_there_next_turn(table):
    assert "10 EP left" in table.refusal("avon", "bank 2 EP", "11 EP on mercenaries")
    orders = ["bank 2 EP", "10 EP on mercenaries"]
    assert forecast(table.draft("avon", *orders)).banked == 2
    table.play({"avon": orders})
    assert table["avon"].treasury == 2 + total(table["avon"].income)


@pytest.mark.pins("trade")
@pytest.mark.parametrize(
    ("population", "contacted", "trade"),
    [
        pytest.param(4, 30, (1, 1, 1), id="30 of output"),
        pytest.param(4, 31, (1, 1, 2), id="31 of output"),
        pytest.param(4, 200, (1, 1, 2), id="held to the domestic economy"),
        pytest.param(8, 200, (1, 2, 3), id="a larger nation"),
    ],
)
def test_trade(table, population, contacted, trade):
    terms = accounts.trade(table.arrange("avon", population=population), table.state.house, contacted)
    assert (terms["Trade centres"], terms["Population"], terms["Contacts"]) == trade


@pytest.mark.pins("trade", "world-regions")
def test_contacts_count_known_regions_without_ones_own_share(table):
    table.arrange("avon", overland_routes=[Region.EAS])
    table.play(dice={"output/*": 4})
    assert table.view("avon").contacted_output == (8 + 2) + (12 + 2)
    assert table.view("avon").world_economy == 55 + 3 * 2


@pytest.mark.pins("world-regions")
def test_output_swings_with_the_die_and_suffers_for_a_turn_after_a_battle(table):
    table.play({"avon": "attack Brillford with 5 divisions"}, dice={"output/*": 1})
    assert [table.state.markets[region].percent for region in (Region.EUR, Region.EAS)] == [50, 70]
    table.play(dice={"output/*": 3})
    assert table.state.markets[Region.EUR].percent == 90


@pytest.mark.pins("unrest-and-events", "government-control", "culture")
@pytest.mark.parametrize(
    ("stats", "orders", "neighbour", "chance"),
    [
        pytest.param({}, [], 1, "0%", id="content"),
        pytest.param({Stat.RELIGION: 7}, [], 1, "12%", id="fanaticism 3, less Confidence 3"),
        pytest.param({Stat.CONTROL: 0}, [], 1, "2%", id="no control"),
        pytest.param({Stat.CONTROL: 3, Stat.FREEDOM: 3}, [], 1, "2%", id="free and controlled"),
        pytest.param({}, ["control to 5"], 1, "12%", id="a jump of three, to repression"),
        pytest.param({}, ["religion to Secular"], 1, "2%", id="a change of religion"),
        pytest.param({}, [], 5, "2%", id="a neighbour 4 ahead"),
        pytest.param({}, [], 4, "0%", id="a neighbour 3 ahead"),
        pytest.param(
            {Stat.RELIGION: 7, Stat.CIVIL: 4, Stat.AGRICULTURE: 5, Stat.EDUCATION: -2}, [], 5, "7%", id="unswayed"
        ),
    ],
)
def test_the_chance_of_unrest(table, stats, orders, neighbour, chance):
    table.arrange("avon", stats)
    table.arrange("brill", {Stat.EDUCATION: neighbour})
    assert any(line.startswith(f"Chance of unrest: {chance}") for line in table.page("avon", "forecast", *orders))
    if points := int(chance[:-1]):
        table.play({"avon": orders}, dice={"unrest/avon": points})
        assert table.marks("unrest") == [points]


@pytest.mark.pins("unrest-and-events")
@pytest.mark.parametrize(("divisions", "civil"), [(19, -1), (20, 0)])
def test_unrest_costs_income_stops_centres_and_twice_running_is_a_revolt(table, divisions, civil):
    table.arrange("avon", {Stat.RELIGION: 7}, divisions=divisions)
    table.play(dice={"unrest/avon": 12})
    assert (table.booked("avon", "Events"), table["avon"].stats[Stat.CIVIL]) == (-2, 0)
    assert "unrest" in table.refusal("avon", "trade centre in Avonford because wool")
    table.play(dice={"unrest/avon": 12})
    assert table["avon"].stats[Stat.CIVIL] == civil
    table.play(dice={"unrest/avon": 100})
    assert table.cost("avon", "trade centre in Avonford because wool") == 4


@pytest.mark.pins("unrest-and-events")
@pytest.mark.parametrize(("face", "change"), [(1, -1), (2, 0), (9, 0), (10, 1)])
def test_events(table, face, change):
    table.house_rule(event_ep=1)
    table.play(dice={"event/avon": face})
    assert table.booked("avon", "Events") == change


@pytest.mark.pins("economic-centers")
@pytest.mark.parametrize(
    ("orders", "city"),
    [(["economic centre in Avonwick"], "avonwick"), (["EC named Newport"], "newport"), ([], "avonton")],
)
def test_economic_centres_come_are_placed_and_go(table, orders, city):
    assert "no economic centre" in table.refusal("avon", "economic centre in Avonwick")
    table.arrange("avon", population=10)
    table.play()
    assert (table["avon"].unplaced_centres, table["avon"].income["Domestic economy"]) == (1, 5)
    table.play({"avon": orders})
    assert (table["avon"].economic_centres, table["avon"].income["Domestic economy"]) == ([city], 5)
    table.play({"avon": "control to 4"})
    assert (table["avon"].economic_centres, table["avon"].income["Domestic economy"]) == ([], 3)


def test_the_newest_economic_centre_is_lost_first(table):
    table.arrange("avon", population=10, economic_centres=["avonwick", "avonford"])
    table.play()
    assert table["avon"].economic_centres == ["avonwick"]


def test_with_every_city_taken_an_economic_centre_gets_a_new_one(table):
    table.arrange("avon", population=60, economic_centres=list(table["avon"].cities), unplaced_centres=1)
    table.play()
    assert table["avon"].economic_centres[-1] == "new-avonton"


@pytest.mark.pins("trade-centers")
def test_a_trade_centre_by_instalments(table):
    table.play({"avon": "3 EP: trade centre in Avonford because of its wool"})
    assert "Avonford (TC 3/4)" in "".join(table.page("avon", "nation"))
    table.play({"avon": "finish the trade centre in Avonford"}, dice={"output/*": 1})
    assert (table.booked("avon", "Centres"), table["avon"].income["Trade"]) == (-1, 4)


@pytest.mark.pins("trade-centers", "religious-centers")
@pytest.mark.parametrize(
    ("position", "lines", "why"),
    [
        ({}, ["trade centre in Avonford"], "needs a reason"),
        ({}, ["TC in Avonton: more wool"], "already a trade centre"),
        ({}, ["TC in Brillford: wool"], "not your city"),
        ({"population": 8}, ["TC in Avonford: wool", "TC in Avonwick: tin"], "only one trade centre a turn"),
        ({"population": 3}, ["TC in Avonford: wool"], "support only 1 trade centre"),
        ({"stats": {Stat.RELIGION: 3}}, ["RC in Avonford: relics"], "secular"),
        ({"posts": ["Antwerp"]}, ["RC in Antwerp: relics"], "must be a trade centre first"),
    ],
)
def test_where_centres_cannot_be_built(table, position, lines, why):
    table.arrange("avon", **position)
    assert why in table.refusal("avon", *lines)


@pytest.mark.pins("religious-centers")
def test_one_city_can_be_capital_trade_centre_and_religious_centre(table):
    table.play({"avon": "religious centre in Avonton because a saint lies there"})
    assert (table.booked("avon", "Centres"), table.state.entries["avon"].culture) == (-4, 3)
    assert "Avonton (capital, TC, RC)" in "".join(table.page("avon", "nation"))


@pytest.mark.pins("trade-centers")
def test_a_battle_at_the_city_stops_its_centre_at_no_cost(table):
    orders = {"avon": "TC in Avonford: wool", "brill": "attack Avonford with 1 division"}
    table.play(orders, dice={"battle/*": 100})
    assert (Centre.TRADE in table["avon"].cities["avonford"].centres, table.booked("avon", "Centres")) == (False, 0)
    assert "stopped the work" in table.told("avon")


def test_the_forecast_is_what_the_turn_pays_when_no_die_intervenes(table):
    table.house_rule(output_per_pip=0)
    table.play()
    table.arrange(
        "avon", ep=30, divisions=20, growth_points=38, voyages=[Region.WAF], colonies=["Ghana"], posts=["Benin"]
    )
    orders = [
        "improve Education",
        "control to 1",
        "TC in Avonford: wool",
        "recruit 5 divisions",
        "station 5 divisions in Benin",
        "improve Colonial Leadership",
        "transfer 2 wealth from Ghana",
    ]
    ahead = forecast(table.draft("avon", *orders))
    table.play({"avon": orders})
    assert (
        ahead.income == table["avon"].income == {"Domestic economy": 3, "Trade": 4, "Colonial wealth": 2, "Upkeep": -2}
    )
    assert ahead.banked + total(ahead.income) == table["avon"].treasury


def test_the_workings_show_each_sum(table):
    assert {
        "Domestic economy: 2 [(Population 4 + Confidence 3 − Control 2) ÷ 3, rounded]",
        "Trade: 3 [Trade centres +1, Population +1, Contacts +1]",
        "National Confidence: 3 [Education +1, Infrastructure +1, Agriculture +1]",
        "Culture: 2 [Education +1, Religion +1]",
    } <= set(table.page("avon", "workings"))


@pytest.mark.parametrize("seed", range(2))
def test_the_computer_plays_the_whole_game_and_is_seldom_refused(seed):
    history = list(simulate(RULES, started(RULES, 6, seed), 20, seed))
    kinds = [order.kind for played in history for orders in played.inputs.orders.values() for order in orders]
    events = {event.kind for played in history for event in played.outcome.record.events}
    assert len(set(kinds)) >= 8
    assert sum(sum(played.outcome.record.refused.values()) for played in history) < len(kinds) / 10
    assert {"colony-founded", "war-declared", "battle", "peace", "map-sold"} <= events
