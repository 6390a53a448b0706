"""Dice that anyone can check, what a roll is judged by, and dice as players write them."""

from rules.core.dice.rolls import Dice, Roll, Secrets, commitment, faces, private_random

__all__ = ["Dice", "Roll", "Secrets", "commitment", "faces", "private_random"]
