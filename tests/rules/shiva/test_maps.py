import math

import pytest

from bot.render.pictures.geometry import encloses
from rules.core.balance.simulation import started
from rules.core.maps.pictures import Marker
from rules.shiva import RULES
from rules.shiva.house import ShivaHouse
from rules.shiva.maps.globe import provinces_for, the_globe
from rules.shiva.state import CityOrLand
from rules.shiva.terms import Region


def drawn(state, faction, name):
    view = RULES.view(state, faction)
    return RULES.maps(view)[name](view)


def spots(map):
    """By name: each marker's colour, and its place on the globe."""
    left, top = map.scenery.origin
    markers = (shape for shape in map.shapes if isinstance(shape, Marker))
    return {one.label: (one.colour, round(one.at[0] + left), round(one.at[1] + top)) for one in markers}


def painted(map, colour):
    return {patch.outline for patch in map.scenery.patches if patch.edge == colour}


def test_every_place_of_the_starter_scenario_has_its_real_province():
    state = started(RULES, 18, 1)
    places = [
        state.place(key) for key in (*state.lands, *(key for one in state.factions.values() for key in one.cities))
    ]
    provinces = provinces_for(places)
    assert [key for key, province in provinces.items() if province.place != key or not province.outlines] == []
    assert provinces["lisbon"].at[0] < provinces["goa"].at[0] < provinces["macau"].at[0]
    assert provinces["london"].at[1] < provinces["lisbon"].at[1] < provinces["benguela"].at[1]


def test_every_voyage_of_the_book_has_a_lane():
    voyages = {frozenset((one, other)) for one, rule in ShivaHouse().regions.items() for other in rule.by_sea}
    assert {frozenset(lane.ends) for lane in the_globe().sea_lanes} == voyages


@pytest.mark.parametrize("region", Region)
def test_made_up_places_are_on_their_regions_land(region):
    places = [
        CityOrLand(f"town-{number}", "Town", region, f"nation-{number % 5}", is_city=True) for number in range(30)
    ]
    outlines = the_globe().regions[region].outlines
    for province in provinces_for(places).values():
        assert any(encloses(outline, province.at) or math.dist(outline[0], province.at) < 15 for outline in outlines)


def test_more_places_than_provinces_each_have_a_spot():
    places = [CityOrLand(f"town-{number}", "Town", Region.ANZ, "avon", is_city=True) for number in range(200)]
    assert len({province.at for province in provinces_for(places).values()}) == len(places)


def test_a_place_has_the_same_spot_and_colour_for_everyone():
    state = started(RULES, 30, 1)
    portugal, castile = (spots(drawn(state, faction, "Europe")) for faction in ("portugal", "castile"))
    assert portugal == castile
    assert portugal.items() <= spots(RULES.world_map(state, True)).items()
    assert portugal["Lisbon"][0] == portugal["Porto"][0] != portugal["Toledo"][0]


def test_a_colony_is_painted_only_for_those_who_know_its_region():
    state = started(RULES, 6, 1)
    state.lands["ghana"].owner = "portugal"
    colour = spots(drawn(state, "portugal", "Europe"))["Lisbon"][0]
    ghana = set(provinces_for([state.place("ghana")])["ghana"].outlines)
    maps = {faction: drawn(state, faction, "world") for faction in ("portugal", "songhai", "castile")}
    maps |= {"public": RULES.world_map(state, False), "moderators": RULES.world_map(state, True)}
    assert [reader for reader, map in maps.items() if ghana <= painted(map, colour)] == [
        "portugal",
        "songhai",
        "moderators",
    ]
