"""Dice as players write them: pools with arithmetic and brackets, and perhaps a target, as in `1d20+5 >= 15`."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice

from rules.core.dice.pools import POOL, TESTS, Pool
from rules.core.dice.rolls import faces
from rules.core.errors import Refused
from rules.core.wording.prose import shortened

MOST_DICE = 1000
MOST_SIDES = 1_000_000
LONGEST = 200
DEEPEST = 20
_FACES_SHOWN = 100

_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "*", "x": "*", "÷": "/", "≥": ">=", "≤": "<=", "`": ""})
_NUMBER = re.compile(r"\d+", re.ASCII)
_TEST = re.compile(r"([<>]=?|=)\s*(-?\d+)", re.ASCII)
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_HINT = "Try `2d6+3`, `d100`, `4d6kh3`, `3d6!` or `5d10>=7`."


@dataclass(frozen=True, slots=True)
class Thrown:
    """The result of an expression of dice."""

    total: int
    working: str
    """The expression with each die shown: `4d6kh3 [6, 5, 3, dropped 1] + 2`."""
    success: bool | None = None
    """Whether the total passed the test that ends the roll, if one does."""
    counted: tuple[int, ...] = ()
    """The dice that were tested one by one. If there are any, the total is a count of hits."""


def normal_spelling(notation: str) -> str:
    """The notation in lower case, with the signs that a keyboard has."""
    return notation.lower().translate(_TYPOGRAPHY)


def throw(notation: str, secret: str, label: str) -> Thrown:
    """Roll an expression. Its n-th group of dice is drawn under the label `label/n`. Division rounds down."""
    if len(notation) > LONGEST:
        raise Refused(f"That roll is {len(notation):,} characters long; the most is {LONGEST}.")
    return _Reader(normal_spelling(notation), secret, label).whole()


class _Reader:
    """Parses an expression by recursive descent, throwing its dice as it meets them."""

    def __init__(self, text: str, secret: str, label: str) -> None:
        self._rest = text.strip()
        self._secret = secret
        self._label = label
        self._groups = 0
        self._dice = 0
        self._counted: list[int] = []

    def whole(self) -> Thrown:
        thrown = replace(self._sum(0), counted=tuple(self._counted))
        if test := _TEST.fullmatch(self._rest):
            success = TESTS[test[1]](thrown.total, int(test[2]))
            thrown = replace(thrown, working=f"{thrown.working} {test[1]} {test[2]}", success=success)
        elif self._rest:
            raise self._confused()
        if not self._groups:
            raise Refused(f"There are no dice in that. {_HINT}")
        return thrown

    def _take(self, symbols: str) -> str:
        """Consume the next character if it is one of `symbols`, and return it; else return nothing."""
        if not self._rest or self._rest[0] not in symbols:
            return ""
        symbol = self._rest[0]
        self._rest = self._rest[1:].lstrip()
        return symbol

    def _chain(self, symbols: str, operand: Callable[[int], Thrown], depth: int) -> Thrown:
        left = operand(depth)
        while symbol := self._take(symbols):
            right = operand(depth)
            if symbol == "/" and not right.total:
                raise Refused("That roll divides by zero.")
            left = Thrown(_OPERATORS[symbol](left.total, right.total), f"{left.working} {symbol} {right.working}")
        return left

    def _sum(self, depth: int) -> Thrown:
        return self._chain("+-", self._product, depth)

    def _product(self, depth: int) -> Thrown:
        return self._chain("*/", self._operand, depth)

    def _operand(self, depth: int) -> Thrown:
        if depth > DEEPEST:
            raise Refused(f"That roll is nested more than {DEEPEST} deep.")
        if sign := self._take("+-"):
            inner = self._operand(depth + 1)
            return Thrown(-inner.total if sign == "-" else inner.total, sign + inner.working)
        if self._take("("):
            inner = self._sum(depth + 1)
            if not self._take(")"):
                raise self._confused() if self._rest else Refused("That roll is missing a closing bracket.")
            return Thrown(inner.total, f"({inner.working})")
        term = POOL.match(self._rest) or _NUMBER.match(self._rest)
        if not term:
            raise self._confused()
        self._rest = self._rest[term.end() :].lstrip()
        return self._group(term) if term.re is POOL else Thrown(int(term[0]), term[0])

    def _confused(self) -> Refused:
        problem = f"I did not understand “{shortened(self._rest, 20)}”." if self._rest else "That roll is unfinished."
        return Refused(f"{problem} {_HINT}")

    def _group(self, term: re.Match[str]) -> Thrown:
        pool = Pool.of(term)
        if not 1 <= pool.sides <= MOST_SIDES:
            raise Refused(f"A die has 1 to {MOST_SIDES:,} sides.")
        # Explosions are not counted: refusing a roll for its luck would let a player discard it. They die out anyway.
        self._dice += pool.times
        if self._dice > MOST_DICE:
            raise Refused(f"That is more than {MOST_DICE:,} dice.")
        self._groups += 1
        stream = faces(self._secret, f"{self._label}/{self._groups}", pool.sides)
        landed = pool.land(lambda times: list(islice(stream, times)))
        if pool.test:
            self._counted += landed.kept
        shown = _list(landed.kept)
        if landed.dropped:
            shown += f", dropped {_list(landed.dropped)}"
        return Thrown(landed.value, f"{''.join(term[0].split())} [{shown}]")


def _list(rolled: list[int]) -> str:
    more = f" and {len(rolled) - _FACES_SHOWN} more" if len(rolled) > _FACES_SHOWN else ""
    return ", ".join(map(str, rolled[:_FACES_SHOWN])) + more
