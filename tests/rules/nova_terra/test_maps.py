import math

import pytest

from bot.render.pictures.geometry import encloses
from rules.core.balance.simulation import started
from rules.core.maps.pictures import Marker
from rules.nova_terra import RULES
from rules.nova_terra.geography import HOME_WATERS_NM, shore_radius
from rules.nova_terra.maps.seascape import island_under_site, shores
from rules.nova_terra.state import Site


def chart(state, faction, name="world"):
    view = RULES.view(state, faction)
    return RULES.maps(view)[name](view)


def is_water(point, homes):
    sea, *islands = (patch.outline for patch in (*shores(homes), *island_under_site(point, homes)) if patch.edge)
    return encloses(sea, point) and not any(encloses(island, point) for island in islands)


def test_every_faction_and_the_public_see_the_same_sea():
    state = started(RULES, 4, 1)
    assert {chart(state, faction).scenery for faction in state.seats} == {RULES.world_map(state, False).scenery}


def test_a_nation_has_one_colour_in_every_chart_and_keeps_it_when_another_retires():
    state = started(RULES, 4, 1)
    first, *_, last = sorted(state.seats)
    colours = {key.label: key.colour for key in RULES.world_map(state, False).legend}
    assert len({colours[state.name_of(faction)] for faction in state.seats}) == 4
    state.factions[first].active = False
    nation = state.factions[last]
    names = {nation.name, nation.cities[nation.capital].name}
    for name in ("world", "neighbours", "home"):
        markers = [one for one in chart(state, last, name).shapes if isinstance(one, Marker) and one.label in names]
        assert {marker.colour for marker in markers} == {colours[nation.name]}


def test_the_shores_stay_where_they_are_when_a_site_is_found_or_a_nation_retires():
    state = started(RULES, 4, 1)
    before = chart(state, "aurelia")
    outermost = max(state.factions.keys() - {"aurelia"}, key=lambda key: math.hypot(*state.factions[key].home))
    state.factions[outermost].active = False
    state.sites["new"] = Site(name="New", at=(round(shore_radius(state.homes)), 0))
    after = chart(state, "aurelia")
    land = shores(state.homes)
    assert after.scenery.patches[: len(land)] == before.scenery.patches[: len(land)] == land
    assert (after.size, after.scenery.origin) == (before.size, before.scenery.origin)


@pytest.mark.parametrize("seats", [2, 6, 20])
def test_home_waters_are_water_and_any_site_is_on_land(seats):
    homes = started(RULES, seats, 1).homes
    ring = [(math.cos(step * math.tau / 24), math.sin(step * math.tau / 24)) for step in range(24)]
    sea, *islands = (patch.outline for patch in shores(homes) if patch.edge)
    assert islands
    assert all(encloses(sea, home) for home in homes)
    assert (
        min(math.dist(home, corner) for home in homes for land in (sea, *islands) for corner in land) > HOME_WATERS_NM
    )
    radius = shore_radius(homes)
    assert not any(is_water((round(x * radius), round(y * radius)), homes) for x, y in ring)
