import pytest

from rules.core.history.resolve import offers_in
from rules.new_edo import RULES
from rules.new_edo.terms import Good

VISION = "vision: " + "We shall build a dome and a Warehouse. " * 3


def credits(table, faction="avon"):
    return table[faction].stock(Good.CREDITS)


@pytest.mark.pins("exports", "tech-credits")
def test_the_standing_export_and_its_credits(table):
    table["avon"].keep = {}
    assert "The shuttle will take 9R, 10M" in table.warnings()
    table.play()
    assert (table.stock(), table["avon"].last_turn.exported, credits(table)) == ((35, 6, 20), 130, 26)
    table.play()
    assert (table.stock()[0], credits(table)) == (40, 27)
    table.play()
    assert (table["avon"].total_exported, credits(table)) == (145, 29)
    table.order("export nothing")
    assert table.stock() == (50, 6, 20)
    table.order("keep 0M")
    assert table.stock() == (40, 6, 0)


@pytest.mark.pins("export-boosts")
@pytest.mark.parametrize(
    ("boosts", "value"),
    [
        ([], 100),
        (["Landing Field"], 130),
        (["Landing Field", "Landing Field"], 130),
        (["Spaceport"], 160),
        (["Spaceport", "Landing Field", "Commercial Zone"], 170),
        (["Spaceport", "Orbital Trading Station"], 320),
    ],
)
def test_export_boosts(big, boosts, value):
    for kind in boosts:
        big.put(kind, "orbit" if "Orbital" in kind else "C3")
    assert f"worth {value}" in big.quote("avon", "export 10R").meaning
    big.order("export 10R")
    assert big["avon"].last_turn.exported == value


@pytest.mark.pins("export-boosts")
def test_a_trading_station_halves_exports_while_it_is_built(big):
    big.put("Spaceport")
    big.grant("Orbital Trading Station")
    values = []
    for orders in (["build Orbital Trading Station"], [], [], []):
        big.order(*orders, "export 1R, 1B")
        values.append(big["avon"].last_turn.exported)
    assert values == [8, 8, 8, 35]


@pytest.mark.pins("communications", "exports")
def test_the_radio(table):
    assert (RULES.voice(table.view("avon")).in_public, RULES.voice(table.view("avon")).in_private) == (True, set())
    table.put("Advanced CommCen", faction="brill")
    assert RULES.voice(table.view("brill")).in_private == {"avon", "cray"}
    table["avon"].structures["command-centre-1"].damage = 1
    table["avon"].keep = {}
    assert not RULES.voice(table.view("avon")).in_public
    assert "cannot reach your sponsor" in table.refusal("avon", "buy Landing Field")
    table.play()
    assert table.booked("avon", "Exports") == 0


@pytest.mark.pins("share-price")
@pytest.mark.parametrize(
    ("turn", "orders", "silent", "move"),
    [
        pytest.param(4, [], False, 1, id="a well-run colony"),
        pytest.param(4, [], True, -1, id="silence"),
        pytest.param(4, ["deploy Security Team 1 to A1"], False, -1, id="chaos"),
        pytest.param(5, [], False, -1, id="no exports after the first year"),
        pytest.param(5, ["export 3R, 19B"], False, 3, id="exports"),
        pytest.param(4, [VISION], False, 2, id="vision"),
    ],
)
def test_share_moves(table, turn, orders, silent, move):
    table.state.turn = turn
    table.order(*orders, silent=["avon"] if silent else [])
    assert table["avon"].share_price == 100 + move
    assert f"Avon {move:+}" in table.told("brill")
    assert RULES.public_figures(table.state)["Share price"]["Avon"] == 100 + move


@pytest.mark.pins("share-price")
def test_diversity_vision_chance_and_the_floor(big):
    big.house_rule(market_swing=1, grace_turns=99, technology_points=0, broken_promise_points=0)
    assert "at least 100 characters" in big.quote("avon", "vision: Dig.").warning
    moves = []
    for orders, face in (([VISION], 2), ([], 1), ([], 3), ([], 2), (["vision: Dig."], 2)):
        big.order(*orders, dice={"market/avon": face})
        moves.append(big["avon"].last_turn.share_move)
    assert moves == [3, 2, 4, 3, 2]
    big.play(answers={"shares/avon": "-500"})
    assert big["avon"].share_price == 1


@pytest.mark.pins("sponsor", "military")
def test_rewards_come_once_and_troops_can_be_imported(table):
    table.fund(TC=40)
    assert "share price of 120" in table.refusal("avon", "import Pacifier")
    for price, infantry in ((198, 0), (199, 1), (199, 1), (410, 3), (1_000_000_000, 8), (1_000_000_000, 8)):
        table["avon"].share_price = price
        table.play()
        assert sum(unit.kind == "Regular Infantry" for unit in table["avon"].units.values()) == infantry
    table.order("import Pacifier")
    assert (table.zone_of("pacifier-1"), credits(table), table["avon"].colonists) == ("C3", 0, 10)


@pytest.mark.pins("sponsor", "game-end")
def test_a_colony_that_never_exports_is_warned_and_closed(table):
    table.house_rule(warning_turns=4, closing_turns=8)
    exporters = {"brill": ["export 1B", "travel CEO to Avon"], "cray": "export 1B"}
    warned = []
    for _ in range(7):
        table.play(exporters)
        warned.append(bool(table.events("sponsor-warning")))
    assert warned == [False] * 3 + [True] * 4
    table.play(exporters, answers={"closure/avon": "spare"})
    table.play(exporters)
    assert (table["avon"].active, table["avon"].structures, table["brill"].sightings) == (False, {}, {})
    assert all(page(table.draft("avon")).title for page in RULES.pages(table.view("avon")).values())
    assert not table.state.ending
    table["cray"].colonists = 0
    table.play()
    assert table.state.ending == "Brill wins, as the last colony on New Edo."


@pytest.mark.pins("game-end")
@pytest.mark.parametrize(
    ("edges", "ending"),
    [
        ({"avon": {"total_exported": 9}, "brill": {"share_price": 101}}, "Brill wins"),
        ({"avon": {"colonists": 9, "total_exported": 9}}, "Avon wins"),
        ({"avon": {"colonists": 9}}, "Brill and Cray share the win"),
        ({key: {"colonists": 0} for key in ("avon", "brill", "cray")}, "Every colony has closed"),
    ],
)
def test_the_ending(table, edges, ending):
    table.state.turn = 23
    table.play()
    assert not table.state.ending
    for faction, figures in edges.items():
        for name, value in figures.items():
            setattr(table[faction], name, value)
    table.play()
    assert table.state.ending.startswith(ending)


@pytest.mark.pins("trade", "transport")
def test_credits_move_freely_and_goods_by_carrier(table):
    table.house_rule(shuttle_freight=0)
    table.fund(TC=50)
    assert "room for 0" in table.refusal("avon", "give 1M to Brill")
    table.put("Bulk Carrier")
    table.order("build Habdome")
    gifts = ["give 50 credits and 15M to Brill", "give 4R and Habdome kit to Cray"]
    assert "room for 0" in table.refusal("avon", *gifts, "give 1B to Cray")
    table.order(*gifts)
    assert (credits(table, "brill"), table.stock("brill")[2], table.stock("cray")[1]) == (50, 45, 19)
    assert (list(table["cray"].kits), table["avon"].kits) == (["habdome-3"], {})


@pytest.mark.pins("trade")
@pytest.mark.parametrize(
    ("answer", "done"),
    [
        (["accept Avon trade"], True),
        (["offer 3 TC to Avon for 2R, 5M"], True),
        (["offer 3 TC to Avon for 2R, 5M", "accept Avon trade"], True),
        (["offer 2 TC to Avon for 2R, 5M"], False),
        (["decline Avon trade"], False),
    ],
)
def test_a_swap_happens_once_if_both_agree(table, answer, done):
    table.put("Bulk Carrier")
    table.fund("brill", TC=9)
    table.play({"avon": "offer 5M, 2R to Brill for 3 TC", "brill": answer})
    assert (table.stock()[1:], credits(table)) == (((13, 25), 3) if done else ((15, 30), 0))
    assert [set(event.audience.factions) for event in table.events("swap")] == ([{"avon", "brill"}] if done else [])
    assert not any(event.audience.includes("cray") for event in table.events("swap"))


@pytest.mark.pins("trade")
def test_offers_acceptances_and_gifts_share_the_room_for_freight(table):
    table.fund("brill", TC=9)
    offers = offers_in({"brill": table.draft("brill", "offer 3 TC to Avon for 4M").orders})["avon"]
    draft = table.draft("avon", "accept Brill trade", "offer 3M to Cray for 1 TC", "give 2M to Cray", offers=offers)
    assert not draft.try_add(table.read("give 2M to Brill", draft))
    assert draft.try_add(table.read("give 1M to Brill", draft))


@pytest.mark.pins("trade")
def test_a_swap_is_all_or_nothing(table):
    table.house_rule(shuttle_freight=0)
    table.put("Bulk Carrier", "A1")
    table.put("Security Team", "Avon A1", "cray")
    table.fund("brill", TC=9)
    table.play({"avon": "offer 5M to Brill for 3 TC", "brill": "accept Avon trade", "cray": "stance evict"})
    assert (table.stock()[2], credits(table, "brill")) == (30, 9)
    assert "fell through" in table.told("brill")
