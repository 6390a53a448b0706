"""Rule files to test on."""

from pathlib import Path

from rules.homebrew import RULES
from tests.rules.computer_games import new_state
from tests.rules.table import Table

EXAMPLES = sorted((Path(__file__).parents[3] / "examples" / "rules").glob("*.toml"))


def rule_file(rules):
    return f"""
version = 1
ruleset = "homebrew"
title = "A test"
factions = ["Avon", "Brill", "Cray"]
stats.gold = {{ type = "money", start = 20, transferable = true }}
{rules}
"""


def example_game(name):
    """Aurelia, Corvane and Dunmark at one of the example games."""
    texts = {path.stem: path.read_text(encoding="utf-8") for path in EXAMPLES} | {"starter": None}
    return Table(RULES, new_state(RULES, 3, texts[name]))
