import pytest

from rules.core.errors import Refused
from rules.homebrew import RULES
from tests.rules.computer_games import new_state
from tests.rules.homebrew.table import example_game, rule_file
from tests.rules.table import Table


@pytest.fixture
def game():
    """`game(rules)` seats Avon, Brill and Cray, each with 20 gold, under those lines of a rule file."""
    return lambda rules="": Table(RULES, new_state(RULES, 3, rule_file(rules)))


@pytest.fixture
def example():
    return example_game


@pytest.fixture
def fault():
    """What is said of a rule file with those lines."""

    def read(rules):
        with pytest.raises(Refused) as refused:
            RULES.read_scenario(rule_file(rules))
        return str(refused.value)

    return read
