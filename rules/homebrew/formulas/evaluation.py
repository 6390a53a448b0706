"""What a formula comes to, and, before it is ever used, whether that is a number or text."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from math import ceil
from typing import Protocol

from rules.core.dice.pools import Pool
from rules.homebrew.formulas.functions import (
    HELD,
    ITEMS,
    LARGEST,
    SUMMARIES,
    FormulaError,
    Value,
    as_number,
    call,
    round_half_up,
)
from rules.homebrew.formulas.syntax import EVERY_MEMBER, MOST_SIDES, Call, Constant, Name, Node, Summary, parse

MOST_DICE_THROWN = 1000


class Surroundings(Protocol):
    """What a formula needs from outside: its names' values, dice and collections."""

    def look_up(self, name: str) -> Value: ...

    def throw(self, times: int, sides: int, hits_on: int | None = None) -> Sequence[int]: ...

    def size_of(self, collection: str) -> int: ...

    def over(self, collection: str, steps: int, work_out: Callable[[], Fraction | None]) -> list[Fraction | None]:
        """What `work_out` comes to for each member of a collection, at so many steps a member."""


Compiled = Callable[[Surroundings], Value]

_FALSE = Fraction(0)
_TRUE = Fraction(1)


def evaluate(formula: str, around: Surroundings) -> Value:
    """What a formula comes to. Raises `FormulaError` if it cannot be worked out."""
    return _bounded(_compiled_formula(formula)(around))


def _bounded(value: Value) -> Value:
    if not isinstance(value, str) and abs(value.numerator) > LARGEST * value.denominator:
        raise FormulaError(f"comes to more than {LARGEST:,}")
    return value


@lru_cache(maxsize=8192)
def _compiled_formula(formula: str) -> Compiled:
    """The formula as nested functions, which run several times faster than a walk over the tree."""
    return _compiled(parse(formula))


def _compiled(node: Node) -> Compiled:
    match node:
        case Constant(value):
            return lambda around: value
        case Name(name):
            return lambda around: around.look_up(name)
        case Pool(sides=sides):
            return lambda around: Fraction(node.land(lambda times: around.throw(times, sides)).value)
        case Summary("COUNT", collection, Constant(value)) if value and node.where is EVERY_MEMBER:
            return lambda around: Fraction(around.size_of(collection))
        case Summary():
            return partial(_summary, node, _compiled(node.each), _compiled(node.where))
        case Call(function, arguments):
            parts = [_compiled(argument) for argument in arguments]
            if function in _LAZY:
                return partial(_LAZY[function], parts)
            return lambda around: call(function, *[part(around) for part in parts])


def _summary(node: Summary, each: Compiled, where: Compiled, around: Surroundings) -> Value:
    counts_copies = node.collection == ITEMS and node.function in ("COUNT", "TOTAL")

    def work_out() -> Fraction | None:
        if not as_number(where(around)):
            return None
        value = as_number(_bounded(each(around)))
        if not counts_copies:
            return value
        held = as_number(around.look_up(HELD))
        if node.function == "COUNT":
            return held if value else _FALSE
        return held * value

    values = [value for value in around.over(node.collection, node.steps, work_out) if value is not None]
    return Fraction(sum(values) if counts_copies else SUMMARIES[node.function](values))


def _if(parts: list[Compiled], around: Surroundings) -> Value:
    if as_number(parts[0](around)):
        return parts[1](around)
    return parts[2](around) if len(parts) > 2 else _FALSE


def _choose(parts: list[Compiled], around: Surroundings) -> Value:
    place = int(as_number(parts[0](around)))
    if not 1 <= place < len(parts):
        raise FormulaError(f"asks CHOOSE for value {place} of {len(parts) - 1}")
    return parts[place](around)


def _and(parts: list[Compiled], around: Surroundings) -> Value:
    return _TRUE if all(as_number(part(around)) for part in parts) else _FALSE


def _or(parts: list[Compiled], around: Surroundings) -> Value:
    return _TRUE if any(as_number(part(around)) for part in parts) else _FALSE


def _dice(parts: list[Compiled], around: Surroundings) -> Value:
    return _total_of_dice(parts, around)


def _hits(parts: list[Compiled], around: Surroundings) -> Value:
    return _total_of_dice(parts, around, hits_on=ceil(as_number(parts[2](around))))


def _total_of_dice(parts: list[Compiled], around: Surroundings, hits_on: int | None = None) -> Fraction:
    """Throw dice for their sum or their hits.

    Where there are too many dice to throw, as many as can be thrown stand for them all.
    """
    times, sides = (int(round_half_up(as_number(part(around)))) for part in parts[:2])
    if not 1 <= sides <= MOST_SIDES:
        raise FormulaError(f"can throw dice of 1 to {MOST_SIDES:,} sides")
    if times <= 0:
        return Fraction(0)
    faces = around.throw(min(times, MOST_DICE_THROWN), sides, hits_on)
    total = sum(faces) if hits_on is None else sum(face >= hits_on for face in faces)
    return round_half_up(Fraction(total * times, len(faces)))


_LAZY = {"IF": _if, "CHOOSE": _choose, "AND": _and, "OR": _or, "DICE": _dice, "HITS": _hits}
"""Those that work out only the arguments that they need, or that throw dice."""


def gives_text(formula: str, is_text: Callable[[str], bool]) -> bool:
    """Whether a formula gives text, given which names do. Raises `FormulaError` if it mixes text and numbers."""
    return _is_text(parse(formula), is_text)


def _is_text(node: Node, is_text: Callable[[str], bool]) -> bool:
    if isinstance(node, Constant):
        return isinstance(_bounded(node.value), str)
    if isinstance(node, Summary) and (_is_text(node.each, is_text) or _is_text(node.where, is_text)):
        raise FormulaError(f"gives {node.function} text where a number is needed")
    if not isinstance(node, Call):
        return isinstance(node, Name) and is_text(node.name)
    texts = [_is_text(argument, is_text) for argument in node.arguments]
    if node.function in ("=", "<>") and all(texts):
        return False
    if node.function in ("IF", "CHOOSE") and not texts[0] and len(texts) > 2 and all(texts[1:]):
        return True
    if any(texts):
        raise FormulaError(f"mixes text and numbers at {node.function}; a ladder's rung is written as `roads.gravel`")
    return False
