from decimal import Decimal

import pytest

from rules.core.contract.nation_changes import Merger, Renaming, Retirement, Split
from rules.core.orders import Offer
from rules.core.orders.forms import write_order
from rules.core.reading.post import read_post
from rules.homebrew import RULES
from rules.homebrew.house.sections.catalogue import CatalogueRow
from rules.homebrew.mechanics.deals.orders import DealOrder
from rules.homebrew.state.things import Design
from tests.rules.homebrew.bargaining import amend, by_computer, change, gold, page_text, sign

MARKET = """
stats.iron = { start = 10, decimals = 0, transferable = true }
stats.army = { items = ["Riders", "Pikemen"], start = "5 Riders", transferable = true }
stats.lands = { items = ["Lisbon", "New Holland"], visible = "public" }
stats.tech = { rungs = ["Stone", "Bronze", "Steel", "Steam"], teachable = true }
stats.arts = { items = ["Writing", "Sailing"], teachable = true }
claims.claim = { stat = "lands" }
treaties.peace = { relation = "peace" }
treaties.war = { relation = "war" }
treaties.alliance = {}
"""


@pytest.fixture
def market(game):
    def set_up(rules=""):
        table = game(MARKET + rules)
        table["brill"].lists["lands"] = {"Lisbon": 1}
        table["avon"].ladders["tech"] = "Steel"
        table["avon"].lists["arts"] = {"Writing": 1}
        return table

    return set_up


def booked(table, text):
    draft = table.draft("avon")
    pieces = read_post(text, RULES.order_kinds(table.state.house), lambda: draft, lambda order, standing: None)
    return [write_order(piece.order, draft) for piece in pieces if piece.order]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("offer Brill 20 gold and 3 riders for Lisbon", "offer Brill 20 Gold and 3 Riders for Lisbon"),
        (
            "We offer Brill 2 iron, a rider and 5g in exchange for New Holland",
            "offer Brill 2 Iron, 1 Riders and 5 Gold for New Holland",
        ),
        ("offer 20 to Brill for Lisbon", "offer Brill 20 Gold for Lisbon"),
        ("sell 5 iron to Brill for 12 gold", "offer Brill 5 Iron for 12 Gold"),
        ("offer Brill 2 gold a turn for 5 turns for Lisbon", "offer Brill 2 Gold a turn for 5 turns for Lisbon"),
        ("offer Brill 10 gold for 12 gold in four turns", "offer Brill 10 Gold for 12 Gold in 4 turns"),
        (
            "offer Brill 10 gold for 4 gold per turn for 3 turns starting next turn",
            "offer Brill 10 Gold for 4 Gold a turn for 3 turns starting in 1 turn",
        ),
        ("trade Brill 2 iron every turn for 5 gold/turn", "offer Brill 2 Iron a turn for 5 Gold a turn"),
        ("offer Brill 2 gold a year for 5 years", "offer Brill 2 Gold a turn for 5 turns"),
        ("lend Brill 10 gold for 12 gold in 2 seasons", "offer Brill 10 Gold for 12 Gold in 2 turns"),
        ("offer Brill 1 iron each round for 2 gold per month", "offer Brill 1 Iron a turn for 2 Gold a turn"),
        ("offer Brill 2 gold a month: no war for 2 years", "offer Brill 2 Gold a turn: no war for 2 years"),
        ("ask Brill for Lisbon", "ask Brill for Lisbon"),
        ("buy 5 iron from Brill for 20 gold", "ask Brill for 5 Iron in return for 20 Gold"),
        ("ask Brill for 5 iron for 20 gold", "ask Brill for 5 Iron in return for 20 Gold"),
        ("offer Brill 5 gold for peace", "offer Brill 5 Gold for peace"),
        ("offer Brill 5 gold for an alliance", "offer Brill 5 Gold for an alliance"),
        ("offer Brill a deal: neither of us enters Italy", "offer Brill: neither of us enters Italy"),
        ("offer Brill a deal: 20 gold for Lisbon", "offer Brill 20 Gold for Lisbon"),
        ("offer Brill tech for 20 gold in secret", "offer Brill a level of Tech for 20 Gold in secret"),
        ("propose a secret deal to Brill: we split Cray", "offer Brill in secret: we split Cray"),
        (
            "offer Brill Bronze and Writing for 5 gold: no resale",
            "offer Brill Tech Bronze and Writing for 5 Gold: no resale",
        ),
        ("ask Brill for 1 iron and 5 gold", "ask Brill for 1 Iron and 5 Gold"),
        ("offer Brill for 5 gold and 3 iron", "offer Brill for 5 Gold and 3 Iron"),
        ("give Brill 3 iron for 5 gold", "offer Brill 3 Iron for 5 Gold"),
        ("lend Brill 10 gold for 12 gold in 2 turns", "offer Brill 10 Gold for 12 Gold in 2 turns"),
        ("teach Brill Writing", "offer Brill Writing"),
        ("counter Brill 18 gold for Lisbon", "counter Brill 18 Gold for Lisbon"),
    ],
)
def test_deals_as_people_type_them(market, typed, meant):
    table = market()
    assert booked(table, typed) == booked(table, meant) == [meant]


@pytest.mark.parametrize(
    ("rules", "typed", "meant"),
    [
        ("", "offer Brill peace", ["propose peace to Brill"]),
        ("", "offer Brill peace and an alliance", ["propose peace to Brill", "propose alliance to Brill"]),
        ("", "secretly offer Brill 5 gold", ["secret: offer Brill 5 gold"]),
        ("", "give Brill 5 gold and 3 iron", ["send 5 Gold to Brill", "send 3 Iron to Brill"]),
        ("", "give Brill 5 gold every turn", ["send 5 Gold to Brill"]),
        ("treaties.deal = {}", "offer Brill a deal", ["propose deal to Brill"]),
        (
            "actions.offer = { target = true, written = true, outcomes = [{ name = 'Done' }] }",
            "offer Brill: 5 gold",
            ["offer Brill: 5 gold"],
        ),
    ],
)
def test_words_that_meant_another_order_still_do(market, rules, typed, meant):
    table = market(rules)
    assert booked(table, typed) == meant
    assert not isinstance(table.read(meant[0], table.draft("avon")), DealOrder)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("offer Brill 21 gold", "only 20"),
        ("offer Brill 15 gold and 6 gold a turn for 2 turns", "only 20"),
        ("offer Brill 6 riders", "only 5"),
        ("offer Brill Lisbon", "does not hold"),
        ("offer Brill Steam", "has not reached"),
        ("offer Brill Sailing", "does not have"),
        ("offer Brill gold for Lisbon", "how much"),
        ("offer Brill 1.5 iron", "split"),
        ("offer Brill -5 gold", "more than 0"),
        ("offer Brill 2 tech", "a turn for 2 turns"),
        ("ask Brill for Lisbon a turn for 2 turns", "only once"),
        ("offer Brill 1 gold a turn for 500 turns", "100"),
        ("offer Brill 1 gold a turn for 1 iron a turn for 3 turns", "term"),
        ("offer Brill 1 gold a month for 2 years", "a month and a year"),
        ("offer Brill 1 gold a month for 9 iron in 2 years", "a month and a year"),
        ("offer Brill a deal", "what changes hands"),
        ("ask Brill for peace", "propose"),
    ],
)
def test_what_cannot_be_offered(market, typed, cause):
    assert cause in market().refusal("avon", typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("offer Brill 2 armies for 5 gold", "Units on the map"),
        ("sell 1 army to Brill for 5 gold", "Units on the map"),
        ("offer Brill 5 gold for 1 iron and 2 armies", "Units on the map"),
        ("offer Brill 2 prestige for 5 gold", "do not let Prestige"),
        ("offer Brill 2 unrest for 5 gold", "did not understand"),
    ],
)
def test_what_cannot_change_hands_is_named_unless_it_is_hidden(game, typed, cause):
    table = game("""
    stats.iron = { start = 1, transferable = true }
    stats.prestige = { start = 3 }
    stats.unrest = { start = 3, visible = "moderator" }
    map = {}
    units.armies = { start = 2 }
    """)
    assert cause in table.refusal("avon", typed)


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [("transferable", "1 Tank and 1 TANK", "only 1"), ("teachable", "Tank and TANK", "twice")],
)
def test_one_thing_cannot_be_given_twice_by_spelling_it_two_ways(game, kind, typed, cause):
    table = game(f'stats.kit = {{ type = "list", visible = "public", {kind} = true }}')
    table["avon"].lists["kit"] = {"Tank": 1}
    table["brill"].lists["kit"] = {"TANK": 1}
    assert cause in table.refusal("avon", f"offer Cray {typed}")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("counter Brill in secret: hello", "counter Brill in secret: hello"),
        ("offer Brill a secret deal: hello", "offer Brill in secret: hello"),
        ("offer Brill 1 gold, in secret", "offer Brill 1 Gold in secret"),
        ("offer Brill 1 gold and a secret pact", "offer Brill 1 Gold and a secret pact"),
        ("offer Brill a secret pact in secret: hello", "offer Brill a secret pact in secret: hello"),
    ],
)
def test_asking_for_secrecy_gives_nothing_that_is_called_secret(market, typed, meant):
    table = market("treaties.secret_pact = {}")
    assert booked(table, typed) == [meant]


def test_everything_changes_hands_at_once_and_is_news(market):
    table = market()
    sign(table, "offer Brill 12 gold and 3 riders for Lisbon and 4 iron: and no hard feelings")
    assert gold(table) == (8, 32, 20)
    assert table["avon"].lists | {"arts": {}} == {"army": {"Riders": 2}, "lands": {"Lisbon": 1}, "arts": {}}
    assert (table["brill"].lists["army"], table["brill"].lists["lands"]) == ({"Riders": 8}, {})
    assert (table["avon"].numbers["iron"], table["brill"].numbers["iron"]) == (14, 6)
    assert "Lisbon" in table.told("cray")
    assert "no hard feelings" in table.told("cray")


@pytest.mark.parametrize("answer", [[], ["decline Avon deal"], ["accept Avon deal", "send 8 iron to Cray"]])
def test_nothing_moves_unless_both_agree_and_both_can(market, answer):
    table = market()
    table.play({"avon": "offer Brill 12 gold for Lisbon and 4 iron", "brill": answer})
    assert gold(table) == (20, 20, 20)
    assert table["brill"].lists["lands"] == {"Lisbon": 1}
    assert "Brill" in table.told("avon")
    assert ("Iron" in table.told("brill")) == ("send 8 iron to Cray" in answer)
    assert "Iron" not in table.told("avon")


def test_a_place_that_is_sold_twice_goes_to_one_buyer_and_only_that_one_pays(market):
    table = market()
    offers = ["offer Avon Lisbon for 5 gold", "offer Cray Lisbon for 5 gold"]
    table.play({"brill": offers, "avon": "accept Brill deal", "cray": "accept Brill deal"})
    outcomes = [(table[buyer].funds["gold"], table[buyer].lists["lands"]) for buyer in ("avon", "cray")]
    assert sorted(outcomes, key=str) == [(15, {"Lisbon": 1}), (20, {})]


@pytest.mark.parametrize(
    ("terms", "purses"),
    [
        ("3 gold a turn for 3 turns", [17, 14, 11, 11]),
        ("10 gold for 12 gold in 2 turns", [10, 10, 22, 22]),
        ("9 gold for 5 gold a turn for 2 turns starting next turn", [11, 16, 21, 21]),
    ],
)
def test_payments_fall_due_turn_by_turn_and_then_the_deal_is_over(market, terms, purses):
    table = market()
    sign(table, f"offer Brill {terms}")
    seen = [gold(table)[0]]
    for _ in purses[1:]:
        table.play()
        seen.append(gold(table)[0])
    assert (seen, table.state.deals) == (purses, [])


def test_the_status_and_the_forecast_show_what_remains(market):
    table = market()
    sign(table, "offer Brill 3 gold a turn for 4 turns for 2 iron in 2 turns")
    status = page_text(table, "avon", "diplomacy")
    assert "3 Gold a turn in turns 2 to 4" in status
    assert "2 Iron in turn 3" in status
    assert "14 Gold" in page_text(table, "avon", "nation")
    assert RULES.warnings(table.draft("avon")) == []
    assert len(RULES.warnings(table.draft("avon", "send 15 gold to Cray"))) == 1


@pytest.fixture
def debtor(market):
    """Avon owes Brill 15 gold for 1 iron in turns 2 and 3, and has 5."""
    table = market("stats.honour = { start = 3 }\ndeals.penalty.add = { honour = -1 }")
    sign(table, "offer Brill 15 gold a turn for 3 turns for 1 iron a turn for 3 turns")
    return table


@pytest.mark.parametrize(("verdict", "stages"), [(None, [1]), ("owed", [1]), ("forgiven", [2]), ("ended", [])])
def test_a_default_moves_nothing_is_reported_and_is_a_ruling(debtor, verdict, stages):
    [ruling] = debtor.play(answers={"default/*": verdict} if verdict else None).rulings
    assert (gold(debtor), debtor["avon"].numbers) == ((5, 35, 20), {"iron": 11, "honour": 2})
    [news] = debtor.events("deal-defaulted")
    assert news.audience.public
    assert [("Avon" in news.told_to(side).text, "Brill" in news.told_to(side).text) for side in ("avon", "brill")] == [
        (False, True),
        (True, False),
    ]
    assert [event.audience.factions for event in debtor.events("deal-shortfall")] == [("avon",)]
    assert [deal.stage for deal in debtor.state.deals] == stages
    assert not ruling.routine


def test_only_the_first_default_holds_the_turn_and_the_debt_is_paid_when_it_can_be(debtor):
    debtor.play()
    assert [ruling.routine for ruling in debtor.play().rulings] == [True]
    debtor.play({"cray": "send 10 gold to Avon"})
    assert gold(debtor) == (0, 50, 10)


@pytest.mark.parametrize(
    ("terms", "ender", "defaults"),
    [
        ("1 gold a turn for 1 iron a turn", "avon", 0),
        ("5 gold for 6 gold in 3 turns", "avon", 0),
        ("5 gold for 6 gold in 3 turns", "brill", 1),
    ],
)
def test_ending_a_deal_is_a_default_only_for_a_side_that_still_owes(market, terms, ender, defaults):
    table = market()
    sign(table, f"offer Brill {terms}")
    before = gold(table)
    other = "Brill" if ender == "avon" else "Avon"
    table.play({ender: f"end deal with {other}"})
    assert (len(table.events("deal-defaulted")), table.state.deals, gold(table)) == (defaults, [], before)


@pytest.mark.parametrize("terms", ["5 gold for 6 gold in 3 turns", "6 gold in 3 turns for 5 gold"])
def test_a_deal_that_both_sides_end_is_nobodys_default(market, terms):
    table = market()
    sign(table, f"offer Brill {terms}")
    table.play({"avon": "end deal with Brill", "brill": "end deal with Avon"})
    assert (len(table.events("deal-ended")), table.events("deal-defaulted"), table.state.deals) == (1, [], [])


def test_what_a_newer_deal_brings_in_can_pay_an_older_one(market):
    table = market()
    sign(table, "offer Brill 10 gold a turn")
    table.play({"cray": "offer Avon 10 gold a turn starting next turn", "avon": "accept Cray"})
    assert (gold(table), RULES.warnings(table.draft("avon"))) == ((0, 40, 20), [])
    table.play()
    assert (gold(table), table.events("deal-defaulted")) == ((0, 50, 10), [])


@pytest.mark.parametrize("thing", ["Writing", "Bronze", "an alliance", "the Leopard licence"])
def test_a_promise_of_what_the_other_side_has_since_come_by_is_kept(market, thing):
    table = market()
    table.state.designs["leopard"] = Design(row=CatalogueRow(name="Leopard"), owner="avon")
    sign(table, f"offer Brill {thing} in 1 turn for 5 gold in 1 turn")
    table["brill"].lists["arts"] = {"Writing": 1}
    table["brill"].ladders["tech"] = "Bronze"
    table.state.treaties = {"alliance": {"brill": {"avon": None}}}
    table.state.designs["leopard"] = Design(row=CatalogueRow(name="Leopard"), owner="avon", licences={"brill": False})
    assert RULES.warnings(table.draft("avon")) == []
    table.play()
    assert (gold(table), table.events("deal-defaulted"), table.state.deals) == ((25, 15, 20), [], [])
    assert (table["brill"].lists["arts"], table["brill"].ladders["tech"]) == ({"Writing": 1}, "Bronze")


def test_a_deal_that_falls_through_does_not_count_the_other_sides_secret_treaties(market):
    table = market('stats.clout = { start = 7 }\ntreaties.pact = { secret = true, most = "clout - 6" }')
    table.state.treaties = {"pact": {"brill": {"cray": None}}}
    sign(table, "offer Brill 1 gold and a pact")
    assert len(table.events("deal-failed")) == 2
    assert "fell through" in table.told("avon")
    assert "1" in table.refusal("brill", "propose pact to Avon")
    assert "1" not in table.told("avon")


def test_a_secret_deal_and_its_default_reach_nobody_else(market):
    table = market()
    without = market()
    sign(table, "offer Brill 15 gold a turn for 2 turns in secret: hush")
    without.play()
    assert "hush" in table.told("brill")
    assert (table.told("cray"), table.view("cray")) == (without.told("cray"), without.view("cray"))
    table.play()
    assert [event.audience.factions for event in table.events("deal-defaulted") if not event.audience.public] == [
        ("avon", "brill")
    ]


def test_asking_gives_away_nothing_that_is_private(market):
    rich = market()
    poor = market()
    poor["brill"].numbers["iron"] = Decimal(0)
    poor["brill"].ladders["tech"] = "Steam"
    line = "offer Brill tech for 9 iron"
    assert rich.quote("avon", line) == poor.quote("avon", line)
    assert rich.quote("avon", "ask Cray for Lisbon").warning


@pytest.mark.parametrize(
    ("avon", "brill", "price"),
    [
        pytest.param([], ["counter Avon Lisbon for 18 gold"], 0, id="a counter is no consent"),
        pytest.param(["accept Brill deal"], ["counter Avon Lisbon for 18 gold"], 18, id="the counter is accepted"),
        pytest.param(["accept Brill deal"], ["counter Avon Lisbon for 18 gold", "accept Avon deal"], 18, id="both are"),
        pytest.param([], ["counter Avon Lisbon for 18 gold", "accept Avon deal"], 12, id="the first offer is"),
        pytest.param([], ["ask Avon for 12 gold for Lisbon"], 12, id="the same terms are consent"),
    ],
)
def test_haggling_signs_one_deal_at_most(market, avon, brill, price):
    table = market()
    offer = table.draft("avon", "offer Brill 12 gold for Lisbon").orders
    reply = table.draft("brill", *brill, offers=[Offer("avon", offer[0])]).orders
    answer = table.draft("avon", "offer Brill 12 gold for Lisbon", *avon, offers=[Offer("brill", reply[0])]).orders
    by_computer(table, {"avon": answer, "brill": reply})
    assert gold(table) == (20 - price, 20 + price, 20)
    assert len(table.events("deal-signed")) == (1 if price else 0)


def test_technology_is_given_level_by_level_up_to_the_givers_own(market):
    table = market()
    levels = []
    for _ in range(3):
        sign(table, "offer Brill tech")
        levels.append(table["brill"].ladders["tech"])
    assert (levels, table["avon"].ladders["tech"]) == (["Bronze", "Steel", "Steel"], "Steel")
    assert table.events("deal-failed")


def test_technology_is_sold_level_by_level(market):
    table = market()
    sign(table, "sell Brill tech a turn for 2 turns and Writing for 6 gold a turn for 2 turns")
    assert (table["brill"].ladders["tech"], gold(table)) == ("Bronze", (26, 14, 20))
    table.play()
    assert (table["brill"].ladders["tech"], gold(table)) == ("Steel", (32, 8, 20))
    assert table["avon"].lists["arts"] == table["brill"].lists["arts"] == {"Writing": 1}


def test_a_deal_waits_while_the_pupil_has_caught_up(market):
    table = market()
    sign(table, "sell Brill tech a turn for 2 turns for 6 gold a turn for 2 turns")
    table["brill"].ladders["tech"] = "Steel"
    assert RULES.warnings(table.draft("avon")) == []
    table.play()
    assert (gold(table), table.events("deal-defaulted"), len(table.events("deal-delayed"))) == ((26, 14, 20), [], 1)
    table["avon"].ladders["tech"] = "Steam"
    table.play()
    assert (table["brill"].ladders["tech"], gold(table), table.state.deals) == ("Steam", (32, 8, 20), [])


def test_two_teachers_give_one_level_and_only_one_is_paid(market):
    table = market()
    table["cray"].ladders["tech"] = "Steam"
    offer = "offer Brill tech for 5 gold"
    table.play({"avon": offer, "cray": offer, "brill": ["accept Avon deal", "accept Cray deal"]})
    assert (table["brill"].ladders["tech"], sorted(gold(table))) == ("Bronze", [15, 20, 25])


def test_a_named_level_cannot_be_skipped_to(market):
    table = market()
    sign(table, "offer Brill Steel")
    assert (table["brill"].ladders["tech"], len(table.events("deal-failed"))) == ("Stone", 2)


def test_peace_can_be_bought(market):
    table = market()
    table.play({"brill": "declare war against Avon"})
    sign(table, "offer Brill 15 gold for peace")
    assert ([tie.treaty for tie in table.state.ties_of("avon")], gold(table)) == (["peace"], (5, 35, 20))


def test_a_licence_in_a_deal_is_for_good(market):
    table = market()
    table.state.designs["leopard_3"] = Design(row=CatalogueRow(name="Leopard 3"), owner="avon")
    assert "not a design of Cray" in table.refusal("cray", "offer Brill the Leopard 3 licence")
    sign(table, "offer Brill a license for Leopard 3 for 7 gold")
    assert (table.state.designs["leopard_3"].licences, gold(table)) == ({"brill": False}, (27, 13, 20))


def test_swapping_money_in_a_deal_does_not_dodge_the_bank(game):
    table = game("stats.points = { start = 10, bank = 2, transferable = true }")
    sign(table, "offer Brill 10 points for 10 points")
    assert table.events("deal-signed")
    assert [nation.funds["points"] for nation in table.state.factions.values()] == [2, 2, 2]


@pytest.mark.parametrize(("sight", "is_named"), [("", True), ("sight = 1", False)])
def test_land_on_a_map_changes_hands_and_fog_keeps_its_name_from_the_news(game, sight, is_named):
    table = game(f"[map]\n{sight}")
    board = table.state.board()
    place = board.capital("avon")
    sign(table, f"offer Brill {board.name(place)} for 5 gold")
    assert (table.state.places[place].owner, gold(table)) == ("brill", (25, 15, 20))
    assert board.name(place) in table.told("brill")
    assert (board.name(place) in table.told("cray")) == is_named


def test_the_rules_can_limit_deals(market, game):
    assert "needs an alliance" in market('deals = { requires = "with.alliance", needs = "an alliance" }').refusal(
        "avon", "offer Brill 5 gold"
    )
    assert booked(market("deals.land = false"), "ask Brill for Lisbon\nask Cray for 1 iron") == ["ask Cray for 1 Iron"]
    assert booked(game("deals.requires = false"), "offer Brill 5 gold\nsend 1 to Cray") == ["send 1 to Cray"]


@pytest.mark.parametrize(
    ("terms", "is_signed"),
    [
        ("1 gold", True),
        ("7 gold for 2 iron", True),
        ("6 gold for 2 iron", False),
        ("5 gold for a rider", True),
        ("3 gold for a rider", False),
        ("20 gold for Lisbon", False),
        ("20 gold in 2 turns for 1 gold", False),
        ("5 gold for 4 gold in 2 turns", True),
        ("10 gold for 1 gold a turn", False),
        ("4 gold a turn for 1 iron a turn", True),
        ("1 gold for an alliance", True),
        ("20 gold: you obey us", False),
    ],
)
def test_the_computer_takes_a_deal_only_if_it_gains_and_risks_nothing(market, terms, is_signed):
    table = market("deals.worth = { iron = 3 }\npurchases.riders = { price = 4, add.army.riders = 1, computer = 0 }")
    by_computer(table, {"avon": table.draft("avon", f"offer Brill {terms}").orders}, "brill")
    assert bool(table.events("deal-signed")) == is_signed


@pytest.mark.parametrize(
    ("event", "sides"),
    [
        (Renaming(faction="avon", name="Albion"), [("avon", "brill")]),
        (Split(parent="avon", name="Wessex"), [("avon", "brill")]),
        (Merger(absorbed="avon", heir="cray"), [("cray", "brill")]),
        (Merger(absorbed="avon", heir="brill"), []),
        (Retirement(faction="brill"), []),
    ],
)
def test_a_deal_follows_its_nations(market, event, sides):
    table = market()
    sign(table, "offer Brill 2 gold a turn")
    change(table, event)
    table.play()
    assert [deal.sides for deal in table.state.deals] == sides
    assert len(table.events("deal-kept")) == len(sides)


def test_an_heir_can_tell_its_own_deal_from_one_that_it_inherits(market):
    table = market()
    offers = {"avon": "offer Brill 1 gold a turn", "cray": "offer Brill 2 gold a turn"}
    table.play(offers | {"brill": ["accept Avon deal", "accept Cray deal"]})
    change(table, Merger(absorbed="avon", heir="cray"))
    first, second = (deal.terms for deal in table.state.deals)
    table.play({"cray": "end deal with Brill 2"})
    assert [deal.terms for deal in table.state.deals] == [first] != [second]


@pytest.mark.parametrize(("rules", "stand"), [("", 1), ("deals.requires = false", 0)])
@pytest.mark.parametrize(("oil", "is_payable"), [("1", True), ("0.5", False)])
def test_no_deal_outlasts_the_rules_that_let_it_be_paid_and_ended(game, rules, stand, oil, is_payable):
    table = game("stats.oil = { start = 10, decimals = 2, transferable = true }")
    sign(table, f"offer Brill {oil} oil a turn")
    preview = amend(table, f"stats.oil = {{ start = 10, decimals = 0, transferable = true }}\n{rules}")
    assert len(table.state.deals) == (stand if is_payable else 0)
    assert ("Avon with Brill" in preview) == (not table.state.deals)


def test_an_amendment_ends_only_the_deals_that_it_must(market):
    table = market()
    offers = ["offer Brill 1 iron a turn", "offer Cray 1 iron and 1 gold a turn for 3 turns"]
    table.play({"avon": offers, "brill": "accept Avon deal", "cray": "accept Avon deal"})
    assert "Avon with Brill" in amend(table, MARKET.replace("decimals = 0, transferable = true", "decimals = 0"))
    table.play()
    assert ([deal.recipient for deal in table.state.deals], gold(table)) == (["cray"], (18, 20, 22))
    assert page_text(table, "avon", "diplomacy")


@pytest.mark.parametrize(
    ("rules", "place"),
    [
        ("deals.worth = { silver = 2 }", "deals.worth.silver"),
        ('deals.requires = "target.gold > 1"', "deals.requires"),
        ("deals.penalty.add = { honour = -1 }", "deals.penalty.add.honour"),
    ],
)
def test_faults_in_the_section_are_found(fault, rules, place):
    assert place in fault(rules)
