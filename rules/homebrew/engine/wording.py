"""How values and sentences are put into words."""

from decimal import Decimal
from fractions import Fraction

from rules.core.arithmetic import decimal_of
from rules.core.wording.prose import number, sentence
from rules.core.wording.words import write_number
from rules.homebrew.formulas.functions import Value, round_half_up


def in_figures(amount: Fraction) -> Decimal:
    """An amount rounded to two decimals."""
    return decimal_of(round_half_up(amount, 2))


def in_words(value: Value) -> str:
    """A formula's value as it stands in a sentence."""
    if isinstance(value, str):
        return value
    # A year takes no comma.
    return write_number(in_figures(value)) if abs(value) < 10_000 else number(in_figures(value))


def sentences(*parts: str) -> str:
    """Join the parts as sentences, and leave out the empty ones."""
    return " ".join(part if part.endswith(("”", '"')) else sentence(part) for part in parts if part)
