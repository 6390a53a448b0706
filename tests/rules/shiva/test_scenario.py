import pytest

from rules.core.balance.simulation import simulate, started
from rules.core.contract.edit import Edit
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.shiva import RULES
from rules.shiva.terms import Continent, Region, Stat

HEAD = 'version = 1\nruleset = "shiva"\ntitle = "Test"\n'
NATION = '[[nations]]\nname = "Avon"\nhome = "Europe"\n'


def test_the_starters_six_nations_span_every_continent_and_no_two_are_alike():
    nations = started(RULES, 6, 1).factions.values()
    assert {nation.home.continent for nation in nations} == set(Continent)
    assert len({tuple(nation.stats.values()) for nation in nations}) == 6


def test_a_scenario_needs_nothing_but_a_title_and_can_change_one_cell_of_a_table():
    world = started(RULES, 3, 1, RULES.read_scenario(f"{HEAD}[house.ladders.Education]\nprice = 2\n"))
    assert (len(world.lands), str(world.house.ladders[Stat.EDUCATION])) == (40, "-2 to +5")
    assert "costs 2 EP for each point" in {topic.id: topic.rule for topic in RULES.topics(world.house)}["stat-upgrades"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"{NATION}stats = {{ Education = 9 }}", "Avon's Education must be at least -2 and at most 5"),
        (f'{NATION}cities = ["Goa"]\n[lands]\nEurope = ["Goa"]', "“Goa” is not"),
        (NATION.replace("Europe", "Atlantis"), "nations.1.home"),
        ("house = { religion_culture = [1] }", "a figure for each step of Religion"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_cause(text, why):
    with pytest.raises(Refused, match=why):
        started(RULES, 2, 1, RULES.read_scenario(HEAD + text))


def test_a_moderator_can_edit_a_stat_but_not_off_its_ladder(table):
    edited = apply_edits(RULES, table.state, [Edit(path="factions.avon.stats.army quality", value="6")])
    assert edited.state.factions["avon"].stats[Stat.ARMY] == 6
    with pytest.raises(Refused, match="at most 7"):
        apply_edits(RULES, table.state, [Edit(path="factions.avon.stats.religion", value="8")])


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ("factions.avon.cities.avonton", "remove", "capital must be one of its cities"),
        ("factions.avon.posts.+atlantis", '{ name = "Atlantis", region = "Europe" }', "no such place"),
    ],
)
def test_an_edit_cannot_leave_a_nation_holding_nowhere(table, path, value, why):
    with pytest.raises(Refused, match=why):
        apply_edits(RULES, table.state, [Edit(path=path, value=value)])


def test_a_city_that_a_moderator_removes_can_no_longer_be_attacked(table):
    table.state = apply_edits(RULES, table.state, [Edit(path="factions.brill.cities.brillford", value="remove")]).state
    assert "did not understand “Brillford”" in table.refusal("avon", "attack Brillford with 5 divisions")


def test_the_game_goes_on_after_a_moderator_retires_a_nation(table):
    table.arrange("avon", voyages=[Region.WAF])
    table.arrange("brill", voyages=[Region.WAF], colonies=["Ghana"])
    table.play({"avon": "propose trading post to Brill in Brillford", "brill": "accept Avon trading post"})
    table.state = apply_edits(RULES, table.state, [Edit(path="factions.brill.active", value="no")]).state
    assert "Against the natives" in table.quote("avon", "attack Ghana with 5 divisions").meaning
    assert "left the game" in table.refusal("avon", "attack Brillford with 5 divisions")
    assert len(list(simulate(RULES, table.state, 3, 1))) == 3
