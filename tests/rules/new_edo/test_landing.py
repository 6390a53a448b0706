from collections import Counter

import pytest

from rules.core.balance.simulation import simulate, started
from rules.core.contract.edit import Edit
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.new_edo import RULES
from rules.new_edo.geography import ZoneSide
from rules.new_edo.terms import Good


def kinds(things):
    return Counter(str(one.kind) for one in things.values())


@pytest.mark.pins("landing", "stockpile", "power-and-staff")
def test_the_standard_landing(table):
    assert kinds(table["avon"].structures) == {
        "Command Centre": 1,
        "SMC": 1,
        "Biomass Plant": 1,
        "Power Plant": 1,
        "Habdome": 2,
        "Link": 1,
    }
    assert kinds(table["avon"].units) == {"Construction Vehicle": 1, "Security Team": 1}
    assert (table.stock(), table["avon"].colonists) == ((25, 15, 30), 10)
    supply = table.supply()
    assert (supply.power, supply.spare_power, supply.beds, supply.stopped) == (10, 3, 10, {})
    table.play()
    assert table.booked("avon", "Food") == -20


@pytest.mark.pins("landing")
def test_extras_and_layout(unlanded):
    unlanded.play({"helix": ["extras Habdome, Link", "layout Habdome 3 in C4"], "kestrel": "extras Security Team"})
    helix = unlanded["helix"]
    assert [one.to for one in helix.structures.values() if one.to] == ["helix-c2", "helix-c4"]
    assert (helix.structures["habdome-3"].zone, helix.colonists) == ("helix-c4", 10)
    assert kinds(helix.units)["Survey Team"] == 0
    assert kinds(unlanded["kestrel"].units)["Security Team"] == 3
    assert kinds(unlanded["meridian"].units)["Survey Team"] == 2
    assert "only before the game starts" in unlanded.refusal("helix", "extras Habdome, Link")


@pytest.mark.pins("landing")
@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("extras Power Plant, Power Plant", "only 1 × Power Plant"),
        ("extras Habdome", "Choose 2 extras, not 1"),
        ("extras Habdome, Link, Fence", "Choose 2 extras, not 3"),
        ("extras Link, Fence toward north", "already runs north"),
        ("layout SMC 1 in A1", "only along its links: C2 or C3"),
        ("survey B3", "must wait until the game has started"),
    ],
)
def test_landings_that_are_refused(unlanded, order, why):
    assert why in unlanded.refusal("helix", order)


@pytest.mark.pins("continent", "landing")
@pytest.mark.parametrize(("side", "seed"), [(5, 1), (5, 2), (4, 3)])
def test_every_start_is_fair(side, seed):
    scenario = RULES.read_scenario().model_copy(update={"house": {"map_side": side}})
    world = started(RULES, 8, seed, scenario)
    continent = world.continent
    assert [region in world.factions for region in continent.ring] == [True, False] * 8
    for colony in world.factions.values():
        around = continent.neighbours(colony.base)
        assert len(continent.zones(colony.home)) == side * side
        assert [continent.terrain(zone) for zone in (around[ZoneSide.NORTH], colony.base, around[ZoneSide.SOUTH])] == [
            "jungle",
            "savannah",
            "jungle",
        ]
        nearby = [site for zone in around.values() for site in world.sites.get(zone, {}).values() if not site.deep]
        assert {site.ore for site in nearby} == {Good.MERCURY, Good.MINERALS}
        assert not colony.finds


@pytest.mark.pins("continent")
def test_the_maps_form_a_ring(table):
    continent = table.state.continent
    assert continent.neighbours("avon-a1") == {"east": "avon-b1", "south": "avon-a2", "west": "wild-3-e1"}
    assert [continent.maps_apart("avon-c3", f"{key}-c3") for key in continent.ring] == [0, 1, 2, 3, 2, 1]
    assert continent.distance("avon-a1", "wild-3-d2") == 3


@pytest.mark.pins("terrain", "deep-sites", "mining")
def test_terrain_sets_the_odds_and_dice_the_sizes():
    world = started(RULES, 60, 5)
    zones = [zone for region in world.continent.ring[1::2] for zone in world.continent.zones(region)]

    def share(terrain, ore, *, deep=False):
        those = [
            world.sites.get(zone, {}).values() for zone in zones if terrain in (None, world.continent.terrain(zone))
        ]
        return 100 * sum(any((one.ore, one.deep) == (ore, deep) for one in sites) for sites in those) / len(those)

    assert share("desert", Good.MERCURY) == pytest.approx(70, abs=10)
    assert share("escarpment", Good.MINERALS) == pytest.approx(70, abs=10)
    assert share("jungle", Good.MERCURY) == pytest.approx(10, abs=5)
    assert share("lake", Good.MERCURY) < 6
    assert share(None, Good.MINERALS, deep=True) == pytest.approx(15, abs=3)
    assert Counter(map(world.continent.terrain, zones))["jungle"] / len(zones) == pytest.approx(0.25, abs=0.04)
    sites = [site for sites in world.sites.values() for site in sites.values()]
    assert {site.left for site in sites if site.ore is Good.MERCURY and not site.deep} == set(range(10, 61, 5))
    assert {site.left for site in sites if site.ore is Good.MINERALS and site.deep} == set(range(32, 193, 16))


@pytest.mark.pins("teams", "turn-sequence")
def test_roles_and_calendar(table):
    assert RULES.roles[:3] == ("Chief Executive", "Head of Resources and Planning", "Security Chief")
    assert [RULES.calendar(table.state.house, turn) for turn in (4, 5)] == [
        "Q4 of year 1",
        "Q1 of year 2",
    ]


@pytest.mark.pins("written-orders", "deployment")
def test_a_silent_team_carries_on_and_starts_nothing(table):
    table.order("build Warehouse in C2", "deploy Security Team 1 to B3", "keep 14R", "stance evict in B3")
    table.wait(2, silent=["avon"])
    avon = table["avon"]
    assert (avon.structures["warehouse-1"].zone, avon.jobs, table.zone_of("security-team-1")) == ("avon-c2", {}, "B3")
    assert (avon.stance_in("avon-b3").attitude, table.stock()[1]) == ("evict", 14)


@pytest.mark.pins("written-orders", "turn-sequence")
def test_an_order_that_fails_in_the_turn_says_why_and_costs_nothing(table):
    table.fund(B=0)
    table.put("Security Team", "Avon C2", "brill")
    table.put("Security Team", "C2")
    # The deadlock in the jungle comes before the harvest, and the harvest before the building.
    table.play({"avon": "build Warehouse in C3", "brill": "stance evict ratio 9"}, dice={"loss/*": 6})
    assert "`build Warehouse in C3`: It costs 2B, and only 0B was left by then." in table.told("avon")
    assert (table.booked("avon", "Jobs"), table["avon"].kits, table["avon"].jobs) == (0, {}, {})


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ("factions.avon.units.security-team-1.zone", "Z9", "no zone Z9"),
        ("factions.avon.base", "nowhere", "like avon-c3"),
        ("factions.avon.units.security-team-1.aboard", "ark", "cannot be aboard"),
        ("house.structures.Habdome.cost", "3 dollars", "1B 2R 3M"),
        ("continent.maps.avon.rows.1", "sa sa", "each row needs 5"),
    ],
)
def test_a_moderators_slip_is_caught_at_once(table, path, value, why):
    with pytest.raises(Refused, match=why):
        apply_edits(RULES, table.state, [Edit(path=path, value=value)])


def test_computer_teams_play_a_whole_game_in_earnest():
    history = list(simulate(RULES, started(RULES, 4, 3), 30, 3))
    end = history[-1].outcome.state
    events = Counter(one.kind for turn in history for one in turn.outcome.record.events)
    orders = Counter(order.kind for turn in history for sheet in turn.inputs.orders.values() for order in sheet)
    assert (len(history), "wins" in end.ending) == (24, True)
    assert len(orders) >= 20
    assert sum(sum(turn.outcome.record.refused.values()) for turn in history) < orders.total() * 0.03
    assert all(colony.active and colony.total_exported > 500 and colony.plans for colony in end.factions.values())
    assert events["vision-kept"] > events["vision-broken"]
    assert not events["bailout"]
