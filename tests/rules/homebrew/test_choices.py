"""The stats, colour and capital that players set for themselves."""

import pytest

from rules.core.orders.forms import write_order
from tests.rules.homebrew.small_map import MapTable

RULES = """
stats.tech = { start = 3 }
stats.religion = { type = "text", visible = "public" }
stats.motto = { type = "text" }
stats.government = { rungs = ["Tribe", "Monarchy", "Republic"] }
stats.tax = { min = 0, max = 40, decimals = 0, unit = "{}%" }
purchases.research = { price = 1, add = { tech = 1 } }

[nations.players_set]
religion = 'AND(tech >= 4, religion = "")'
motto = true
government = true
tax = true
colour = true
capital = true
"""


@pytest.mark.parametrize(
    ("line", "stat", "value"),
    [
        ("set motto to Ever onward, never back!", "motto", "Ever onward, never back!"),
        ("Motto: to the stars", "motto", "to the stars"),
        ('set our motto to "Peace and bread"', "motto", "Peace and bread"),
        ("motto = Plus Ultra", "motto", "Plus Ultra"),
        ("change government to republic", "government", "Republic"),
        ("set tax to 15%", "tax", 15),
        ("tax: 12", "tax", 12),
    ],
)
def test_a_player_sets_a_stat(line, stat, value):
    table = MapTable(RULES)
    draft = table.draft("avon", line)
    assert table.read(write_order(draft.orders[0], draft), draft) == draft.orders[0]
    table.play({"avon": line})
    assert table["avon"].holding(stat, table.state.house.stats[stat]) == value
    assert "Avon has set" in table.told("avon")
    assert "Avon has set" not in table.told("brill")


def test_a_religion_is_named_once_and_only_at_tech_four():
    table = MapTable(RULES)
    assert "tech >= 4" in table.refusal("avon", "name religion Sun Cult")
    table.play({"avon": "buy research"})
    table.play({"avon": "name religion Sun Cult"})
    assert table["avon"].texts["religion"] == "Sun Cult"
    assert "Sun Cult" in table.told("brill")
    assert "only while" in table.refusal("avon", "name religion Moon Cult")


def test_a_purchase_in_the_same_turn_can_meet_the_condition():
    table = MapTable(RULES)
    table.play({"avon": ["buy research", "set religion: Sun Cult"]})
    assert table["avon"].texts["religion"] == "Sun Cult"


def test_a_player_picks_a_colour_and_a_capital():
    table = MapTable(RULES)
    table.play({"avon": ["set color to dark red", "move capital to Weald"], "brill": "colour: #00FF80"})
    assert (table["avon"].colour, table["brill"].colour) == ("#8b0000", "#00ff80")
    assert (table.at("Weald").capital, table.at("Avonby").capital) == (True, False)
    assert "Avon already has" in table.refusal("cray", "set colour to 8B0000")


@pytest.mark.parametrize(
    ("line", "cause"),
    [("set tax to 41", "more than 40"), ("set colour to plaid", "no colour"), ("set capital to Moor", "not yours")],
)
def test_a_wrong_value_is_refused(line, cause):
    assert cause in MapTable(RULES).refusal("avon", line)


def test_a_stat_that_is_not_listed_cannot_be_set():
    assert MapTable(RULES).refusal("avon", "set tech to 9")
