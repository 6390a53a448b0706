import pytest

from rules.core.dice.contests import contest, winning_chance
from tests.rules.table import LoadedDice


@pytest.mark.parametrize(
    ("attack", "defence", "chance"),
    [(1, 1, 50), (3, 2, 69), (2, 1, 80), (3, 1, 90), (100, 1, 99), (1, 100, 1), (1, 0, 100), (0, 1, 0), (0, 0, 0)],
)
def test_the_odds(attack, defence, chance):
    assert winning_chance(attack, defence) == chance


@pytest.mark.parametrize(("face", "won"), [(80, True), (81, False)])
def test_the_attacker_wins_at_or_under_the_chance(face, won):
    assert contest(LoadedDice({"fight": face}), "fight", 2, 1).won is won


@pytest.mark.parametrize(("attack", "defence", "won"), [(1, 0, True), (0, 1, False)])
def test_no_strength_loses_unrolled(attack, defence, won):
    dice = LoadedDice()
    assert contest(dice, "fight", attack, defence).won is won
    assert dice.rolls == []
