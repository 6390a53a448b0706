from rules.core.dice import Dice, Secrets
from rules.core.turns.turn import Turn, once_a_turn
from tests.rules.posting import starter_table


@once_a_turn
def visitors(turn):
    return []


def new_turn():
    return Turn(starter_table("shiva").state, Dice(Secrets.from_seed("turn")), {}, {})


def test_working_is_shared_through_one_turn_until_it_is_forgotten():
    turn = new_turn()
    visitors(turn).append("Avon")
    assert visitors(turn) == ["Avon"]
    assert visitors(new_turn()) == []
    turn.forget(visitors)
    assert visitors(turn) == []
