from decimal import Decimal

import pytest

from rules.core.dice import Dice, Secrets
from rules.nova_terra import RULES
from rules.nova_terra.forces import price_of_companies
from rules.nova_terra.state import Relation, World
from rules.nova_terra.terms import Stat
from tests.rules.table import Table


@pytest.fixture
def lobby():
    """The starter scenario for Aurelia and Corvane, before the start."""
    return Table(RULES, RULES.set_up(RULES.read_scenario(), 2, Dice(Secrets.from_seed("lobby"))))


def outputs(nation):
    return {city.name: city.output for city in nation.cities.values()}


@pytest.mark.pins("nation-setup")
def test_starting_assets(lobby):
    nation = lobby["aurelia"]
    house = lobby.state.house
    assert {place: str(harbour) for place, harbour in nation.harbours.items()} == {"highwater": "P2 port, S2 yard"}
    assert sum(ship.cost for ship in nation.ships.values()) == 40
    assert sum(price_of_companies(force.companies, house) for force in nation.forces.values()) == 2
    assert {ship.overhauled for ship in nation.ships.values()} <= set(range(-27, 1, 3))
    assert len({ship.overhauled for ship in nation.ships.values()}) > 1


@pytest.mark.pins("npc-nations")
@pytest.mark.parametrize("at_war", [False, True])
def test_a_minor_nation_keeps_up_its_forces_in_peace_for_free(lobby, at_war):
    lobby.play()
    key, minor = next((key, nation) for key, nation in lobby.state.factions.items() if not nation.seat)

    def strength():
        nation = lobby[key]
        return sum(force.size for force in nation.forces.values()), sum(ship.cost for ship in nation.ships.values())

    standing = strength()
    marines, fleet = standing
    assert marines == sum(city.output // 20 for city in minor.cities.values())
    assert minor.output / 50 - Decimal("0.45") < fleet <= minor.output / 50
    minor.ships = {}
    minor.forces = {}
    lobby.state.relate("aurelia", key, Relation(war=at_war))
    lobby.wait(3)
    assert (strength(), lobby.booked(key)) == ((0, 0) if at_war else standing, 0)


@pytest.mark.pins("nation-setup", "culture-stats")
def test_a_player_founds_a_nation_of_their_own(lobby):
    orders = [
        "rename nation Free Atolls",
        "motto: We were here first.",
        "culture Militarism 51, Chauvinism 0",
        "capital Greywall $1,500 exporting steel",
        "city Kiln $1000 with Arsenal",
        "city Highwater $1000",
        "city Little Hope $500",
        "starting design Lancer from Sloop: 26 knots",
        "starting fleet 5 Lancer, 4 Transports",
        "starting marines 100 HI and 10 engineers",
    ]
    lobby.play({"aurelia": orders})
    nation = lobby["aurelia"]
    assert (nation.name, nation.motto) == ("Free Atolls", "We were here first.")
    assert nation.culture == {Stat.CHAUVINISM: 0, Stat.MILITARISM: 51, Stat.DETERMINATION: 60}
    assert outputs(nation) == {"Greywall": 1500, "Kiln": 1000, "Highwater": 1000, "Little Hope": 500}
    assert [city.industry for city in nation.cities.values()] == [None, "Arsenal", "Steelworks", None]
    assert sorted(ship.design for ship in nation.ships.values()) == ["lancer"] * 5 + ["transport"] * 4
    assert (
        {unit.place for unit in (*nation.ships.values(), *nation.forces.values())} == {*nation.harbours} == {"greywall"}
    )
    assert "greywall" in lobby.view("corvane").foreign["aurelia"].cities
    assert lobby.quote("corvane", "embassy to Free Atolls")
    assert "only before the game starts" in lobby.refusal("aurelia", "rename nation Avon")


@pytest.mark.pins("nation-setup")
@pytest.mark.parametrize(
    ("given", "result"),
    [
        pytest.param([3100], [3100, 300, 300, 300], id="too few cities are made up"),
        pytest.param([500] * 5, [800] * 5, id="output left over is spread"),
    ],
)
def test_an_unfinished_list_of_cities_still_makes_a_legal_nation(lobby, given, result):
    lobby.play({"aurelia": [f"city Town{index} ${output}" for index, output in enumerate(given)]})
    assert list(outputs(lobby["aurelia"]).values()) == result


@pytest.mark.pins("nation-setup", "technology")
@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        (["rename nation corvane"], "already a nation"),
        (["culture Militarism 100"], "at most 99"),
        (["city Ironmouth $500"], "already a place"),
        (["city Tiny $49"], "at least $50"),
        (["city Vast $3851"], "Only $3,850 is left"),
        (["city Greywall $900 with Boutique"], "count as its industry"),
        (["city Greywall $900", "city Tiny $199 with Boutique"], "needs $200"),
        ([f"city Town{index} $100" for index in range(13)], "at most 12 cities"),
        (["starting fleet 21 Sloop"], "cost $42"),
        (["starting fleet 1 Light Cruiser"], "hull armour and barbettes"),
        (["starting fleet 1 Destroyer"], "torpedoes and a destroyer's hull"),
        (["starting design Lancer from Sloop: guns 156 mm", "starting fleet Lancer"], "guns over 155 mm"),
        (["starting marines 201 LI"], "cost $2.01"),
    ],
)
def test_the_scenarios_limits_hold(lobby, orders, cause):
    assert cause in lobby.refusal("aurelia", *orders)


def test_two_nations_that_choose_the_same_names_stay_apart(lobby):
    orders = ["rename nation Atlantis", "city Greywall $1000"]
    lobby.play({"aurelia": orders, "corvane": orders})
    assert [nation.name for nation in lobby.state.factions.values()].count("Atlantis") == 1
    assert {lobby[key].capital for key in lobby.state.seats} == {"greywall", "greywall-2"}


@pytest.mark.parametrize(("field", "value"), [("place", "atlantis"), ("design", "ironclad")])
def test_a_state_that_refers_to_nothing_is_refused(lobby, field, value):
    setattr(next(iter(lobby["aurelia"].ships.values())), field, value)
    with pytest.raises(ValueError, match=f"the {field} “{value}”, and there is none"):
        World.model_validate_json(lobby.state.model_dump_json())


@pytest.mark.pins("culture-stats")
@pytest.mark.parametrize(
    "orders",
    [
        ["culture Chauvinism 0, Militarism 99, Determination 99"],
        ["culture Chauvinism 0, Militarism 51", "culture Determination 61"],
    ],
)
def test_no_culture_is_best_at_everything(lobby, orders):
    assert "you have 210" in lobby.refusal("aurelia", *orders)


@pytest.mark.pins("city-industry")
def test_a_nation_starts_with_one_industry_of_a_kind_unless_they_are_free(lobby):
    cities = ["city Greywall $1000", "city Kiln $500 with Boutique", "city Loom $500 with Boutique"]
    assert "one Boutique at most" in lobby.refusal("aurelia", *cities)
    lobby.house_rule(industry_price=0)
    assert lobby.quote("aurelia", *cities)
