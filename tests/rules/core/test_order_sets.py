import pytest

from rules.core.balance.simulation import started
from rules.core.orders.forms import write_order
from rules.core.reading.order_sets import read_order_set
from rules.registry import find_rules
from tests.rules.table import Table

RULES = find_rules("nova-terra")
ASIDE = "(aside)"
QUESTION = "(question)"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((f"{mark}tax 2%", ["tax 2%"]) for mark in ("- ", "-", "• ", "* ", "1. ", "1.", "3) ", "(a) ", "#2: ")),
        *((f"{mark}tax 2%", ["tax 2%"]) for mark in ("**1.** ", "iv) ", "1 - ", "- [x] ", "\ufeff", "💰 ", "[*]")),
        *((f"{left}tax 2%{right}", ["tax 2%"]) for left, right in ("“”", '""', "``", ("[b]", "[/b]"), ("__", "__."))),
        ("2.5% tax", ["tax 2.5%"]),
        ("2% tax", ["tax 2%"]),
        ("“found city New Hope”", ['found city "New Hope"']),
        ("tax 2%; spy on Corvane;", ["tax 2%", "spy on Corvane"]),
        ("tax 2%; spy on Atlantis", ["tax 2%", QUESTION]),
        ("free: ring the bells; all of them", ["free: ring the bells; all of them"]),
        ("send $1 to Corvane: thanks; tax 2%", ["transfer $1 to Corvane: thanks", "tax 2%"]),
        ("tax 2% and then spy on Corvane", ["tax 2%", "spy on Corvane"]),
        ("Tax 1,5%. Watch Corvane.", ["tax 1.5%", "watch Corvane"]),
        ("spy on Corvane and Meridia", ["spy on Corvane", "spy on Meridia"]),
        ("> - tax 2%", [QUESTION]),
        (
            "## Economy\ntax 2%\n**Foreign affairs**\nEspionage:\nspy on Corvane",
            [ASIDE, "tax 2%", ASIDE, ASIDE, "spy on Corvane"],
        ),
        ("Last turn 40 + tax 12 - upkeep 3 = 49\ntax 2%\nTotal: $3", [ASIDE, "tax 2%", ASIDE]),
        ("Turn 3 orders\nThe Navy\ntax 2%", [ASIDE, ASIDE, "tax 2%"]),
        ("Host a regatta\n3) **bank** the rest\nbless 3 ships\ntax 2%", [QUESTION, ASIDE, QUESTION, "tax 2%"]),
        ("Civil 1: spy on Corvane", ["spy on Corvane"]),
        ("Embassy to Corvane ($1)", ["propose embassy to Corvane"]),
        ("Diplomacy: embassy to Corvane = $1", ["propose embassy to Corvane"]),
        ("If attacked: declare war on Corvane", [QUESTION]),
        ("propose an embassy\nto Corvane", ["propose embassy to Corvane"]),
        ("spy Corvain\ntax 2%", [QUESTION, "tax 2%"]),
        ("watch Atlantis\ntax 2%", [QUESTION, "tax 2%"]),
        ("spy on Corvane tresury", [QUESTION]),
        ("I’d like to set our tax to 2%", ["tax 2%"]),
        ("We'll keep taxes at 2% this year", ["tax 2%"]),
        ("tax 6% per year", [QUESTION]),
        ("Tax rate: 2% (same as before)", ["tax 2%"]),
        ("declare war on Corvane (only if they attack)", [QUESTION]),
        ("found a new city 'Port Hope'", ['found city "Port Hope"']),
        ("found new city hope", ['found city "hope"']),
        ("found city new hope", ['found city "new hope"']),
        ("Send an ambassador to Corvane", ["propose embassy to Corvane"]),
        ("Send spies to Corvane", ["spy on Corvane"]),
        ("Hello", [QUESTION]),
    ],
)
def test_order_sets_as_forum_players_write_them(typed, meant):
    table = Table(RULES, started(RULES, 3, 1))
    draft = table.draft("aurelia")
    items = read_order_set(typed, lambda line: table.read(line, draft))

    def shown(item):
        if item.order:
            return write_order(item.order, draft)
        return QUESTION if item.refusal else ASIDE

    assert [shown(item) for item in items] == meant
