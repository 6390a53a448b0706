"""Every operator and function that a formula may use."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction

from rules.core.arithmetic import divide_up
from rules.core.wording.words import fold

Value = Fraction | str
"""As in a spreadsheet, true is 1 and false is 0."""

LARGEST = 10**12
MOST_BITS = 2048
"""Of a numerator or denominator along the way. `1.05 ^ 300` fits."""
MOST_PLACES = 12
MOST_ARGUMENTS = 50
_POWER_DIGITS = 30


class FormulaError(ValueError):
    """A formula cannot be read or worked out. The message finishes the sentence “The formula …”."""


@dataclass(frozen=True, slots=True)
class Function:
    """An operator or a function, with the fewest and the most arguments that it takes."""

    fewest: int
    most: int
    compute: Callable[..., Fraction | int] | None
    """None for those that work out only the arguments that they need."""


def as_number(value: Value) -> Fraction:
    if isinstance(value, str):
        raise FormulaError(f"needs a number where it has the text “{value}”")
    return value


def call(name: str, *arguments: Value) -> Fraction:
    """Apply an operator or a function to values."""
    if name in ("=", "<>") and all(isinstance(one, str) for one in arguments):
        are_same = len({fold(str(one)).strip() for one in arguments}) == 1
        return Fraction(are_same if name == "=" else not are_same)
    compute = FUNCTIONS[name].compute
    assert compute is not None
    try:
        result = compute(*map(as_number, arguments))
    except ZeroDivisionError:
        raise FormulaError("divides by zero") from None
    if isinstance(result, int):
        result = Fraction(result)
    if _bits(result) > MOST_BITS:
        raise FormulaError("makes a number with too many digits")
    return result


def _bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if max(_bits(base) - 1, 1) * abs(exponent) > MOST_BITS:
        raise FormulaError("makes a number with too many digits")
    if exponent.denominator == 1:
        return base ** int(exponent)
    if base < 0:
        raise FormulaError("raises a negative number to a power that is not whole")
    if base == 0:
        return base ** (1 if exponent > 0 else -1)
    # Unlike floats, decimals come out the same on every machine.
    exact = Context(prec=_POWER_DIGITS)
    power = exact.power(exact.divide(*base.as_integer_ratio()), exact.divide(*exponent.as_integer_ratio()))
    return round_half_up(Fraction(power), MOST_PLACES)


def _rounding(divide: Callable[[int, int], int]) -> Callable[..., Fraction]:
    """A function that rounds a number's size as `divide` rounds a quotient. Integers are far quicker than fractions."""

    def to_places(number: Fraction, places: Fraction | int = 0) -> Fraction:
        if places != int(places) or abs(int(places)) > MOST_PLACES:
            raise FormulaError(f"can round only to a whole number of places, up to {MOST_PLACES}")
        numerator, denominator = number.as_integer_ratio()
        sign = -1 if numerator < 0 else 1
        scale = 10 ** abs(int(places))
        if places < 0:
            return Fraction(sign * divide(abs(numerator), denominator * scale) * scale)
        return Fraction(sign * divide(abs(numerator) * scale, denominator), scale)

    return to_places


round_half_up = _rounding(lambda amount, by: (2 * amount + by) // (2 * by))


def _square_root(number: Fraction) -> Fraction:
    if number < 0:
        raise FormulaError("takes the square root of a negative number")
    return Fraction(math.isqrt(math.floor(number * 100**MOST_PLACES)), 10**MOST_PLACES)


FUNCTIONS = {
    "+": Function(2, 2, operator.add),
    "-": Function(2, 2, operator.sub),
    "*": Function(2, 2, operator.mul),
    "/": Function(2, 2, operator.truediv),
    "^": Function(2, 2, _power),
    "=": Function(2, 2, operator.eq),
    "<>": Function(2, 2, operator.ne),
    "<": Function(2, 2, operator.lt),
    "<=": Function(2, 2, operator.le),
    ">": Function(2, 2, operator.gt),
    ">=": Function(2, 2, operator.ge),
    "ABS": Function(1, 1, abs),
    "AND": Function(1, MOST_ARGUMENTS, None),
    "CEILING": Function(1, 2, lambda number, step=1: math.ceil(number / step) * step),
    "CHOOSE": Function(2, MOST_ARGUMENTS, None),
    "DICE": Function(2, 2, None),
    "FLOOR": Function(1, 2, lambda number, step=1: math.floor(number / step) * step),
    "HITS": Function(3, 3, None),
    "IF": Function(2, 3, None),
    "INT": Function(1, 1, math.floor),
    "MAX": Function(1, MOST_ARGUMENTS, lambda *numbers: max(numbers)),
    "MIN": Function(1, MOST_ARGUMENTS, lambda *numbers: min(numbers)),
    "MOD": Function(2, 2, operator.mod),
    "NOT": Function(1, 1, operator.not_),
    "OR": Function(1, MOST_ARGUMENTS, None),
    "ROUND": Function(1, 2, round_half_up),
    "ROUNDDOWN": Function(1, 2, _rounding(operator.floordiv)),
    "ROUNDUP": Function(1, 2, _rounding(divide_up)),
    "SQRT": Function(1, 1, _square_root),
    "SUM": Function(1, MOST_ARGUMENTS, lambda *numbers: sum(numbers)),
}

THROWS = ("DICE", "HITS")
"""Those whose number of dice is itself worked out."""

SUMMARIES: dict[str, Callable[[list[Fraction]], Fraction | int]] = {
    "COUNT": lambda values: sum(map(bool, values)),
    "HIGHEST": lambda values: max(values, default=0),
    "LOWEST": lambda values: min(values, default=0),
    "TOTAL": sum,
}
"""Each takes a collection, and a formula for one of its members."""

RANK = "RANK"
"""Takes a stat, and is read as a summary of `nations`."""

ITEMS = "items"
HELD = "item.held"
"""How many of an item the faction owns, which is how many times it counts in a summary."""
COLLECTIONS = {
    "owned": "place",
    "land": "place",
    "places": "place",
    "neighbours": "neighbour",
    "nations": "nation",
    ITEMS: "item",
}
"""What a formula calls the member of each."""
