"""Round numbers for a chart's axes, and figures short enough to stand beside it."""

import math
from collections.abc import Collection
from decimal import Context, Decimal
from itertools import count

_SUFFIXES = ("", "k", "M", "B", "T")
_FOUR_DIGITS = Context(prec=4)


def figure(value: Decimal | int) -> str:
    """A value in full below 100,000, and otherwise to four digits: 12,345.5, 123.5k, 1.2M, 3e18."""
    size = abs(Decimal(value))
    sign = "−" if value < 0 else ""
    if size == 0 or 100 <= size < 100_000:
        return f"{sign}{size:,.2f}".rstrip("0").rstrip(".")
    size = size.normalize(_FOUR_DIGITS)
    if not -5 < size.adjusted() < 3 * len(_SUFFIXES):
        return f"{sign}{size:e}".replace("+", "")
    thousands = max(size.adjusted() // 3, 0)
    return f"{sign}{size.scaleb(-3 * thousands):f}{_SUFFIXES[thousands]}"


def value_ticks(values: Collection[Decimal | int]) -> list[Decimal]:
    """At least two evenly spaced round values, which enclose all of `values`."""
    low = Decimal(min(values))
    high = Decimal(max(values))
    size = max(abs(low), abs(high))
    if size == 0:
        high = Decimal(1)
    elif low == high:
        low = min(low, Decimal(0))
        high = max(high, Decimal(0))
    # No finer than `figure` can tell apart, and no fractions of things that come whole.
    finest = max((high - low) / 6, size / 500)
    if all(value == int(value) for value in values):
        finest = max(finest, Decimal(1))
    step = _round_step(finest)
    first = math.floor(low / step)
    last = math.ceil(high / step)
    return [step * index for index in range(first, max(last, first + 1) + 1)]


def turn_ticks(first: int, last: int) -> range:
    step = int(_round_step(max(Decimal(last - first) / 7, Decimal(1))))
    return range(math.ceil(first / step) * step, last + 1, step)


def _round_step(at_least: Decimal) -> Decimal:
    steps = (Decimal(digit).scaleb(power) for power in count(at_least.adjusted()) for digit in (1, 2, 5))
    return next(step for step in steps if step >= at_least)
