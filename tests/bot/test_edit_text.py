import pytest

from bot.games.desk.edit_text import find_value
from bot.games.desk.effect_text import read_effects
from rules.core.balance.simulation import started
from rules.core.errors import Refused
from rules.nova_terra import RULES
from rules.registry import find_rules

WORLD = started(RULES, 2, 0, RULES.read_scenario())
MONEY = "factions.aurelia.funds.dollars"


@pytest.mark.parametrize(
    ("typed", "effects"),
    [
        ("+50 dollars", [(MONEY, "+50")]),
        ("-$1,200 Dollars", [(MONEY, "-$1,200")]),
        ("+5 treasury; money -2; +$3", [(MONEY, "+5"), (MONEY, "-2"), (MONEY, "+$3")]),
        ("dollars += 5", [(MONEY, "+ 5")]),
        ("dollars = -5", [(MONEY, "= -5")]),
        ("- tax +1\n\n• Corvane › tax: 3", [("factions.aurelia.tax", "+1"), ("factions.corvane.tax", "3")]),
        (
            "corvane dollars −2; motto: Onward: ever",
            [(MONEY.replace("aurelia", "corvane"), "−2"), ("factions.aurelia.motto", "Onward: ever")],
        ),
        ("cities.Highwater.output -100", [("factions.aurelia.cities.highwater.output", "-100")]),
        ('sites.+ur: { name = "Ur" }', [("sites.+ur", '{ name = "Ur" }')]),
        ("", []),
    ],
)
def test_effects_as_a_moderator_types_them_on_a_ruling_of_aurelias(typed, effects):
    assert [(edit.path, edit.value) for edit in read_effects(RULES, WORLD, typed, ["aurelia"])] == effects


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("+50 dollars", "could be .*`factions.aurelia.funds.dollars` or `factions.corvane.funds.dollars`"),
        ("aurelia.txa: 3", "Did you mean `factions.aurelia.tax`"),
        ("aurelia whales +1", "no “aurelia whales”. `/mod edit` suggests"),
        ("highest tax: 50", "is a house rule"),
        ("make them rich", "cannot read the effect"),
        ("aurelia.tax +1;" * 51, "the most for one ruling is 50"),
    ],
)
def test_an_unclear_effect_is_refused_when_the_ruling_is_no_one_factions(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_effects(RULES, WORLD, typed, ["aurelia", "corvane"])


@pytest.mark.parametrize(
    ("ruleset", "word", "currency"),
    [
        ("nova-terra", "treasury", "dollars"),
        ("shiva", "money", "ep"),
        ("star-powers", "TP", "treasury"),
        ("new-edo", "TC", "tech-credits"),
        ("freeform", "gold", "treasury"),
    ],
)
def test_a_balance_is_found_by_what_players_call_it(ruleset, word, currency):
    rules = find_rules(ruleset)
    state = started(rules, 2, 0, rules.read_scenario())
    seat = state.seats[0]
    assert find_value(rules, state, f"{state.name_of(seat)} {word}").path == f"factions.{seat}.funds.{currency}"
