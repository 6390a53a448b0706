from decimal import Decimal

import pytest

from bot.render.dice import show_dice
from rules.core.dice import Roll
from rules.core.dice.checks import Band, at_least, at_most
from rules.core.turns.turn import Record

KEPT = at_most(25, "kept", "taken")
VOYAGE = Band("lost", 19), Band("turned back", 49), Band("all the way", passes=True)
HITS = at_least(4, "hit", "missed")


def d(sides, *faces, label="a"):
    return Roll(label, sides, faces, False)


@pytest.mark.parametrize(
    ("rolls", "shown"),
    [
        ([d(100, 25).judged("Avon", KEPT)], "Avon, d100: 25 → kept (25 or less)"),
        ([d(100, 26).judged("Avon", KEPT)], "Avon, d100: 26 → taken (26 or more)"),
        ([d(100, 29).judged("Avon", KEPT, {"aid": -5, "nil": 0})], "Avon, d100: 29 − 5 (aid) = 24 → kept (25 or less)"),
        (
            [d(100, 26).judged("Avon", KEPT, {"aid": Decimal("-0.5")})],
            "Avon, d100: 26 − 0.5 (aid) = 25.5 → taken (over 25)",
        ),
        (
            [d(100, 29).judged("Avon", KEPT, secret_modifiers={"bribes": -17})],
            "Avon, d100: 29, moved by secret bribes → kept (25 or less)",
        ),
        ([d(100, 9).judged("Avon", KEPT, secret_modifiers={"bribes": -7})], "Avon, d100: 9 → kept (25 or less)"),
        (
            [d(100, 12).judged("Voyage", VOYAGE, {"captain": 20})],
            "Voyage, d100: 12 + 20 (captain) = 32 → turned back (20 to 49)",
        ),
        (
            [d(6, 2, 1).judged("Avon"), d(6, 5, 2, label="b").judged("Brill", modifiers={"forts": 1})],
            "Avon, 2d6: 2 + 1 = 3 · Brill, 2d6: 5 + 2 + 1 (forts) = 8",
        ),
        (
            [d(6, 4, 1).judged("Guns", HITS, each=True), d(6, 6, label="b").judged("Guns", HITS, each=True)],
            "Guns, d6: 4, 1 and 6 → 2 hit (4 or more), 1 missed (3 or less)",
        ),
        (
            [d(6, 3, 1).judged("Guns", HITS, secret_modifiers={"sights": 1}, each=True)],
            "Guns, d6: 3 and 1, moved by secret sights → 1 hit (4 or more), 1 missed (3 or less)",
        ),
        ([d(6, 2, 1), d(6, 5, label="b")], "d6: 2, 1 and 5"),
    ],
)
def test_a_roll_explains_itself(rolls, shown):
    stored = Record(events=[], ledger=[], rolls=rolls, rulings=[], refused={}).model_dump_json()
    assert show_dice(rolls) == show_dice(Record.model_validate_json(stored).rolls) == f"🎲 {shown}"


def test_a_secret_roll_says_so():
    assert (show_dice([]), show_dice([], secret_roll=True)) == ("", "🎲 Rolled in secret")
