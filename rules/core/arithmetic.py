"""Rounding and adding up, the way rule books do."""

from collections import Counter
from collections.abc import Iterable
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import reduce
from operator import add
from typing import TypeVar

K = TypeVar("K")


def rounded(value: Decimal, places: int = 0) -> Decimal:
    """The value rounded half up, as rule books round."""
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def whole_cents(amount: Decimal) -> Decimal:
    """As much of an amount as can be spent in whole cents."""
    return amount.quantize(Decimal("0.01"), ROUND_DOWN) if amount % Decimal("0.01") else amount


def divide_up(amount: int, by: int) -> int:
    return -(-amount // by)


def decimal_of(fraction: Fraction) -> Decimal:
    return Decimal(fraction.numerator) / fraction.denominator


def float_sum(numbers: Iterable[float]) -> float:
    """The numbers added from the left. `sum` does so only up to Python 3.11, and a last digit can turn a battle."""
    return reduce(add, numbers, 0.0)


def added_up(counted: Iterable[tuple[int, K]]) -> Counter[K]:
    """`3 riders, 1 archer, 2 riders` as 5 riders and 1 archer. What comes to nothing is left out."""
    totals: Counter[K] = Counter()
    for amount, what in counted:
        totals[what] += amount
    return +totals
