"""A trial of strength on one d100: the attacker's chance is A² / (A² + D²)."""

from dataclasses import dataclass
from decimal import Decimal

from rules.core.arithmetic import rounded
from rules.core.dice.checks import at_most
from rules.core.dice.rolls import Dice, Roll


@dataclass(frozen=True, slots=True)
class Contest:
    won: bool
    """By the attacker."""
    chance: int
    rolls: tuple[Roll, ...]
    """Empty if one side had no strength."""


def winning_chance(attack: Decimal | int, defence: Decimal | int) -> int:
    """The attacker's chance in percent.

    Only a side with no strength is sure to lose, and if neither has any, that is the attacker.
    """
    if attack <= 0:
        return 0
    if defence <= 0:
        return 100
    return min(max(int(rounded(100 * Decimal(attack) ** 2 / (attack**2 + defence**2))), 1), 99)


def contest(
    dice: Dice,
    label: str,
    attack: Decimal | int,
    defence: Decimal | int,
    *,
    public: bool = False,
    title: str = "The attack",
) -> Contest:
    """Roll for an attack, unless one side has no strength."""
    chance = winning_chance(attack, defence)
    if chance in (0, 100):
        return Contest(chance == 100, chance, ())
    roll = dice.roll(label, 100, public=public).judged(title, at_most(chance, "won", "lost"))
    return Contest(roll.passed, chance, (roll,))
