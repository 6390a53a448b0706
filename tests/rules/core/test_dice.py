import hashlib
import hmac
from collections import Counter
from itertools import islice

import pytest

from rules.core.dice import Dice, Secrets, faces
from rules.core.dice.notation import throw
from rules.core.dice.typed_rolls import TypedRoll, read_roll
from rules.core.errors import Refused

SECRETS = Secrets.from_seed("dice")


def test_a_die_is_the_documented_hmac():
    digest = hmac.new(SECRETS.open.encode(), b"global trend|0", hashlib.sha256).hexdigest()
    assert Dice(SECRETS).roll("global trend", 6, public=True).faces == (int(digest, 16) % 6 + 1,)


def test_a_roll_owes_nothing_to_the_rolls_before_it():
    busy = Dice(SECRETS)
    busy.roll("another", 100, 5)
    assert busy.roll("mine", 100, 5) == Dice(SECRETS).roll("mine", 100, 5)


def test_a_repeated_label_and_the_other_secret_give_other_dice():
    dice = Dice(SECRETS)
    rolls = [dice.roll("x", 100, 5), dice.roll("x", 100, 5), Dice(SECRETS).roll("x", 100, 5, public=True)]
    assert len({roll.faces for roll in rolls}) == 3


def test_faces_come_up_evenly():
    counts = Counter(islice(faces(SECRETS.open, "fair", 6), 12_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(1850 < times < 2150 for times in counts.values())


def rolled(sides, times):
    return list(islice(faces("secret", "roll/1", sides), times))


@pytest.mark.parametrize(
    ("notation", "total"),
    [
        ("2d6+3", sum(rolled(6, 2)) + 3),
        ("D100", rolled(100, 1)[0]),
        ("d%", rolled(100, 1)[0]),
        ("4D6KH3", sum(sorted(rolled(6, 4))[1:])),
        ("4d6dl1", sum(sorted(rolled(6, 4))[1:])),
        ("2d20kl", min(rolled(20, 2))),
        ("9d10>=7", sum(face >= 7 for face in rolled(10, 9))),
        ("9d10 < 3", sum(face < 3 for face in rolled(10, 9))),
        ("(2d1 + 1) × 3 − 2", 7),
        ("1 + 2d1*3", 7),
        ("7d1/2", 3),
        ("-d1", -1),
        ("1000d1", 1000),
    ],
)
def test_notation(notation, total):
    assert throw(notation, "secret", "roll").total == total


def test_each_highest_face_explodes_into_another_die():
    stream = faces("secret", "roll/1", 2)
    owed = 20
    expected = 0
    while owed:
        face = next(stream)
        expected += face
        if face != 2:
            owed -= 1
    assert throw("20d2!", "secret", "roll").total == expected > 40


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("1001d6", "more than 1,000 dice"),
        ("600d6+600d6", "more than 1,000 dice"),
        ("d1!", "never stop"),
        ("d0", "1 to 1,000,000 sides"),
        ("d6/0", "divides by zero"),
        ("(" * 30 + "d6" + ")" * 30, "nested"),
        ("d6+" * 100, "characters long"),
        ("(d6", "closing bracket"),
        ("2d6 for luck", "“for luck”"),
        ("2+2", "no dice"),
        ("", "unfinished"),
    ],
)
def test_endless_oversized_and_garbled_rolls_are_refused(notation, cause):
    with pytest.raises(Refused) as refused:
        throw(notation, "secret", "roll")
    assert cause in str(refused.value)


@pytest.mark.parametrize(
    ("typed", "notation", "repeats", "comment"),
    [
        ("2d6 for luck", "2d6", 1, "for luck"),
        ("2d6 + 3 Kill the Ox", "2d6 + 3", 1, "Kill the Ox"),
        ("d20+1, (3rd Army)", "d20+1", 1, "(3rd Army)"),
        ("2d6 - harvest", "2d6", 1, "harvest"),
        ("d20#drop the 2d6 gate", "d20", 1, "drop the 2d6 gate"),
        ("6#4d6d1 # stats", "4d6d1", 6, "stats"),
        ("6x 4d6", "4d6", 6, ""),
        ("6x4d6kh3", "4d6kh3", 6, ""),
        ("3 1d20+2 arrows", "1d20+2", 3, "arrows"),
        ("d20+2 3 times", "d20+2", 3, ""),
        ("d20 twice for luck", "d20", 2, "for luck"),
        ("roll 3d6", "3d6", 1, ""),
        ("4d6 drop lowest", "4d6dl", 1, ""),
        ("4d6 keep the highest 3", "4d6kh3", 1, ""),
        ("d20 with advantage to hit", "2d20kh1", 1, "to hit"),
        ("2d6 plus 3", "2d6+3", 1, ""),
        ("2x1d8", "2x1d8", 1, ""),
        ("2d6 x 10 gold", "2d6 x 10", 1, "gold"),
        ("2 d6 k1", "2 d6 k1", 1, ""),
        ("1d20+5 >= 15 to hit", "1d20+5 >= 15", 1, "to hit"),
        ("5+1d20>=15", "(5+1d20) >=15", 1, ""),
        ("1d8+2d4>=9", "(1d8+2d4) >=9", 1, ""),
        ("d100 ≤ 45", "(d100) <= 45", 1, ""),
        ("2d20kh1 > 9", "(2d20kh1) > 9", 1, ""),
        ("2d6 vs DC 5 climbing", "(2d6) >= 5", 1, "climbing"),
        ("d20 vs Corvane", "d20", 1, "vs Corvane"),
        ("5d10 >= 7", "5d10 >= 7", 1, ""),
        ("2+5d10>=7", "2+5d10>=7", 1, ""),
        ("d6 for https://example.org/2d6/a_b#top", "d6", 1, "for https://example.org/2d6/a_b#top"),
        ("d6 // https://example.org/#top", "d6", 1, "https://example.org/#top"),
    ],
)
def test_a_typed_roll_is_dice_with_repeats_and_a_comment(typed, notation, repeats, comment):
    assert read_roll(typed) == TypedRoll(notation, repeats, comment)


@pytest.mark.parametrize(
    "typed",
    [
        *["2d6 plus luck", "2d6 with advantage", "4d6 drop lowest two", "d100 under 30", "d100 attack (+10)"],
        *["d20 attack +5", "d20 and 2d6", "d20 + strength"],
        *["d20 +3str", "4d6r1", "2d6d8", "2d6 d1", "21#d6", "0#d6", "luck", "d20+1 >= 1d6"],
    ],
)
def test_words_that_could_change_a_roll_are_never_taken_for_a_comment(typed):
    with pytest.raises(Refused):
        throw(read_roll(typed).notation, "secret", "roll")


@pytest.mark.parametrize(
    ("notation", "total", "success", "counted"),
    [
        ("1d1+5 >= 6", 6, True, ()),
        ("(2d1) > 2", 2, False, ()),
        ("4d1d1", 3, None, ()),
        ("2d1 >= 7", 0, None, (1, 1)),
        ("3d1cs=1 >= 2", 3, True, (1, 1, 1)),
        pytest.param("5+1d1 >= 6", 5, None, (1,), id="as the first release logged it"),
    ],
)
def test_a_test_counts_the_dice_before_it_or_else_judges_the_total(notation, total, success, counted):
    thrown = throw(notation, "secret", "roll")
    assert (thrown.total, thrown.success, thrown.counted) == (total, success, counted)


@pytest.mark.parametrize("typed", ["{}#d6", "d6 {} times", "d20 >= {}", "{}d6 vs 3"])
def test_a_number_too_long_to_convert_is_refused(typed):
    with pytest.raises(Refused):
        read_roll(typed.format("9" * 5000))
