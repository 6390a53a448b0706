"""A faction has one colour: on the map, in charts, on its reports and in the atlas."""

from dataclasses import replace

import pytest

from bot.atlas.model import PUBLIC
from bot.games.playing import figures
from bot.games.storage.positions import Position
from rules.core.balance.simulation import started
from rules.core.history.resolve import Outcome
from rules.homebrew import REALMS
from rules.registry import RULE_SETS
from tests.atlas.making import atlas_of, contents_of
from tests.atlas.visiting import grid_game


def colours_on_the_map(rules, state):
    names = set(map(state.name_of, state.seats))
    return {key.label: key.colour for key in rules.whole_map(state, with_secrets=True).legend if key.label in names}


@pytest.mark.parametrize("ruleset", ["shiva", "nova-terra", "new-edo"])
def test_a_chart_has_the_colours_of_the_map(ruleset):
    rules = RULE_SETS[ruleset]
    position = Position(rules, started(rules, 3, 0))
    charts = figures.measure(position)[position.state.seats[0]]
    chart = figures.chart(position, {1: charts}, next(iter(charts)))
    on_the_map = colours_on_the_map(rules, position.state)
    assert on_the_map
    assert on_the_map.items() <= chart.colours.items()


async def test_a_report_has_the_colour_of_its_faction(server):
    players = await server.play()
    state = await server.state()
    on_the_map = colours_on_the_map(RULE_SETS["nova-terra"], state)
    reports = [next(one for one in player.home.history() if one.attachments) for player in players]
    assert [str(report.embeds[0].colour) for report in reports] == [
        on_the_map[state.name_of(faction)] for faction in state.seats
    ]


def test_an_atlas_with_no_map_has_them_too():
    _, start = grid_game()
    unseen = replace(REALMS, map_rules=None)
    contents = contents_of(atlas_of(unseen, [Outcome(start.state, start.record)], PUBLIC))
    nations = contents["shelf"][contents["frames"][0]["nations"]]
    assert {one["name"]: one["colour"] for one in nations} == colours_on_the_map(REALMS, start.state)
