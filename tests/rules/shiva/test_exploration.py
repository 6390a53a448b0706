import pytest

from rules.shiva import RULES
from rules.shiva.state import Leader
from rules.shiva.terms import Centre, Office, Origin, Region

TO_INDIA = [Region.WAF, Region.IOS]


def known(table, faction="avon"):
    return set(table.view(faction).markets)


@pytest.mark.pins("voyages", "explorers")
def test_exploration_bill(table):
    table.arrange("avon", voyages=[Region.WAF])
    lines = ["voyage to IOS", "two explorers to Ghana and Benin", "trade centre in Avonford because wool"]
    assert table.cost("avon", *lines) == 9
    assert table.refusal("avon", *lines, "voyage to ESA") == "You can fund only one voyage a turn."


@pytest.mark.pins("voyages", "named-leaders")
@pytest.mark.parametrize(
    ("face", "skill", "tried", "charted", "half", "squadrons"),
    [
        pytest.param(31, 0, False, True, False, 5, id="success"),
        pytest.param(30, 0, False, False, True, 5, id="partial"),
        pytest.param(11, 0, False, False, True, 5, id="barely partial"),
        pytest.param(10, 0, False, False, False, 4, id="lost"),
        pytest.param(11, 0, True, True, False, 5, id="a second try"),
        pytest.param(21, 2, False, True, False, 5, id="a skilled captain"),
    ],
)
def test_voyages(table, face, skill, tried, charted, half, squadrons):
    captain = {Office.CAPTAIN: Leader(name="Vasco", since=1, skill=skill)}
    table.arrange("avon", leaders=captain, half_charted=[Region.WAF] if tried else [])
    table.play({"avon": "voyage to West Africa"}, dice={"voyage/avon": face})
    nation = table["avon"]
    assert (Region.WAF in known(table), bool(nation.half_charted), nation.squadrons) == (charted, half, squadrons)
    assert table.booked("avon", "Voyages") == -3


@pytest.mark.pins("voyages", "explorers")
@pytest.mark.parametrize(
    ("position", "lines", "why"),
    [
        ({}, ["voyage to Indian Ocean"], "You can sail to West Africa or Eastern North America"),
        ({}, ["voyage to Europe"], "already know Europe"),
        ({"squadrons": 0}, ["voyage to West Africa"], "needs a squadron"),
        ({}, ["raid Brillford with 5 squadrons", "voyage to West Africa"], "needs a squadron"),
        ({"overland_routes": [Region.IOS]}, ["voyage to Indo-Pacific"], "No sea that you know"),
        ({}, ["voyage to West Africa", "explorer to Ghana"], "did not understand “Ghana”"),
        ({}, ["explore overland to Australasia"], "No road"),
        ({"voyages": [Region.WAF]}, ["two explorers to Ghana"], "a land of its own for each"),
        ({"voyages": [Region.WAF]}, ["explorer to Ghana", "explorers to Benin, Ghana"], "already bound for Ghana"),
        ({"voyages": [Region.WAF]}, ["explorer to West Africa"], "send an explorer to Ghana, Benin, Guinea or Senegal"),
        ({}, ["explorer to Brillford"], "`propose trading post to Brill in Brillford`"),
    ],
)
def test_journeys_that_cannot_be_made(table, position, lines, why):
    table.arrange("avon", **position)
    assert why in table.refusal("avon", *lines)


def test_ocean_ships_may_come_later_and_new_ones_sail_at_once(table):
    table.arrange("avon", squadrons=0)
    table.house_rule(ocean_ships_from=2)
    assert "before turn 2" in table.refusal("avon", "build 5 squadrons", "voyage to WAF")
    table.play()
    table.play({"avon": ["build 5 squadrons", "voyage to WAF"]}, dice={"voyage/*": 99})
    assert Region.WAF in known(table)


@pytest.mark.pins("explorers")
@pytest.mark.parametrize(("face", "opened"), [(31, True), (30, False)])
def test_an_overland_route_comes_with_a_trading_post(table, face, opened):
    table.play({"avon": "explorer to the Indian Ocean"}, dice={"overland/*": face})
    assert (Region.IOS in known(table), table.booked("avon", "Explorers")) == (opened, -1)
    assert [post.region for post in table["avon"].posts.values()] == ([Region.IOS] if opened else [])


@pytest.mark.pins("explorers")
@pytest.mark.parametrize(
    ("orders", "dice", "answers", "posts"),
    [
        pytest.param(["explorer to Ghana"], {}, {}, ["ghana"], id="grey land"),
        pytest.param(["explorer to Goa"], {"consent/*": 60}, {}, ["goa"], id="a ruler agrees"),
        pytest.param(["explorer to Goa"], {"consent/*": 61}, {}, [], id="a ruler refuses"),
        pytest.param(["explorer to Goa"], {"consent/*": 61}, {"consent/*": "yes"}, ["goa"], id="overruled"),
        pytest.param(["attack Goa with 10 divisions", "explorer to Goa"], {"battle/*": 1}, {}, ["goa"], id="by force"),
    ],
)
def test_trading_posts(table, orders, dice, answers, posts):
    table.arrange("avon", voyages=TO_INDIA)
    table.play({"avon": orders}, dice=dice, answers=answers)
    assert (list(table["avon"].posts), table.booked("avon", "Explorers")) == (posts, -1)


def test_an_explorer_whose_land_is_taken_first_stays_home_and_the_others_go(table):
    for faction in ("avon", "brill"):
        table.arrange(faction, voyages=[Region.WAF])
    orders = {"avon": "explorers to Ghana and Benin", "brill": "attack Ghana with 10 divisions"}
    table.play(orders, dice={"battle/*": 1})
    assert (list(table["avon"].posts), table.booked("avon", "Explorers")) == (["benin"], -1)
    assert "Brill held Ghana by then" in table.told("avon")


def test_a_ruler_hears_one_request_a_turn(table):
    table.arrange("avon", voyages=TO_INDIA, posts=["Goa"])
    table.play({"avon": ["TC in Goa: pepper", "found colony in Goa"]}, dice={"consent/*": 1})
    assert (table["avon"].posts["goa"].centres, table["avon"].colonies) == ({Centre.TRADE: Origin.BUILT}, {})
    assert "only one request" in table.told("avon")


@pytest.mark.pins("explorers", "trade-centers")
def test_a_post_and_then_a_trade_centre_in_another_nations_city_each_need_its_consent(table):
    ask = "propose trading post to Brill in Brillford"
    table.play({"avon": ask})
    assert (table["avon"].posts, table.booked("avon", "Explorers")) == ({}, 0)
    table.play({"avon": ask, "brill": "accept Avon trading post"})
    assert (list(table["avon"].posts), table.booked("avon", "Explorers")) == (["brillford"], -1)
    assert "Brill must agree" in table.refusal("avon", "TC in Brillford: cloth")
    table.play({"avon": "propose charter to Brill", "brill": "accept Avon trade charter"})
    table.play({"avon": "TC in Brillford: cloth"})
    assert "Trading posts: Brillford (TC)" in table.page("avon", "nation")


@pytest.mark.pins("map-trading")
@pytest.mark.parametrize(
    "orders",
    [
        {"avon": "sell map of West Africa to Brill for 5 EP", "brill": "accept Avon map sale"},
        {"brill": "buy map of West Africa from Avon for 5 EP", "avon": "accept Brill map purchase"},
    ],
)
def test_a_map_is_copied_and_its_price_arrives_next_turn_whatever_the_bank_holds(table, orders):
    table.arrange("avon", voyages=[Region.WAF])
    table.play(orders)
    assert known(table, "avon") == known(table, "brill") == {Region.EUR, Region.WAF}
    assert (table.booked("avon", "Maps"), table.booked("brill", "Maps"), table.booked("avon", "Over")) == (5, -5, 0)


@pytest.mark.pins("map-trading")
def test_a_bought_voyage_lies_unused_until_it_is_linked_to_home(table):
    table.arrange("avon", voyages=[Region.WAF, Region.ESA, Region.WSA])
    table.arrange("brill", voyages=[Region.ENA])
    purchase = "buy map of WSA from Avon for 0 EP"
    assert "no use until" in table.quote("brill", purchase).warning
    table.play({"brill": purchase, "avon": "accept Brill map purchase"})
    assert known(table, "brill") == {Region.EUR, Region.ENA}
    table.play({"brill": "voyage to ESA"}, dice={"voyage/*": 99})
    assert known(table, "brill") == {Region.EUR, Region.ENA, Region.ESA, Region.WSA}
    assert "no map of Eastern South America that Brill lacks" in table.refusal("avon", "sell ESA to Brill for 1 EP")


@pytest.mark.pins("circumnavigation")
def test_circumnavigation_gate(table):
    table.arrange("avon", voyages=[Region.WAF, Region.ESA])
    assert table.cost("avon", "circumnavigate west") == 4
    assert "must know the Indo-Pacific or Australasia" in table.refusal("avon", "circumnavigate east")
    assert "only one voyage" in table.refusal("avon", "voyage to IOS", "circumnavigate west")


@pytest.mark.pins("circumnavigation")
@pytest.mark.parametrize(
    ("home", "voyages", "allowed"),
    [
        (Region.EUR, [Region.WAF, Region.IOS, Region.IP], {"east"}),
        (Region.WAF, [Region.ESA], {"west"}),
        (Region.EAS, [Region.WNA], {"east"}),
        (Region.IOS, [Region.WAF, Region.ESA], {"west"}),
        (Region.ESA, [Region.WAF], set()),
        (Region.ESA, [Region.WAF, Region.IOS], {"east", "west"}),
    ],
)
def test_each_continent_has_its_own_gates(table, home, voyages, allowed):
    table.arrange("avon", home=home, voyages=voyages)
    draft = table.draft("avon")
    ways = {way for way in ("east", "west") if table.draft("avon").try_add(table.read(f"circumnavigate {way}", draft))}
    assert ways == allowed


@pytest.mark.pins("circumnavigation")
@pytest.mark.parametrize(
    ("face", "found", "skill", "squadrons"), [(61, 2, 1, 5), (60, 1, 0, 5), (31, 1, 0, 5), (30, 0, 0, 4)]
)
def test_round_the_world(table, face, found, skill, squadrons):
    table.arrange("avon", voyages=[Region.WAF, Region.ESA])
    table.play({"avon": ["appoint captain Vasco: bold", "circumnavigate west"]}, dice={"voyage/*": face})
    nation = table["avon"]
    assert (len(known(table)) - 3, nation.skill(Office.CAPTAIN), nation.squadrons) == (found, skill, squadrons)


def test_the_map_shows_only_what_is_known_and_a_pacific_route_leaves_by_the_edges(table):
    table.arrange("cathay", voyages=[Region.WNA])
    view = table.view("cathay")
    maps = RULES.maps(view)
    world = maps["world"](view)
    crossings = [x for shape in world.shapes if hasattr(shape, "end") for x, _ in (shape.start, shape.end)]
    assert list(maps) == ["world", "East Asia", "Western North America"]
    assert min(crossings) < 0 < world.size[0] < max(crossings)
    assert "Macau" in maps["East Asia"](view).alt_text


@pytest.mark.pins("trade-centers")
def test_a_signed_charter_is_on_both_nations_pages(table):
    table.play({"avon": "propose trading post to Brill in Brillford", "brill": "accept Avon trading post"})
    assert "Trading posts: Brillford" in table.page("avon", "nation")
    table.play({"avon": "propose charter to Brill", "brill": "accept Avon trade charter"})
    assert "Trading posts: Brillford (chartered)" in table.page("avon", "nation")
    shown = {key: [line for line in table.page(key, "diplomacy") if "Brillford" in line] for key in table.state.seats}
    assert shown == {
        "avon": ["Brillford: yours, by leave of Brill"],
        "brill": ["Brillford: granted to Avon"],
        "cathay": [],
    }
