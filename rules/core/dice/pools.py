"""A group of dice, as both `/roll` and rule files write it: `2d6`, `d%`, `4d6kh3`, `4d6d1`, `3d6!`, `5d10cs>=7`."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.core.errors import Refused

POOL = re.compile(
    r"""(?P<times>\d*)\s*d(?P<sides>\d+|%)(?P<explodes>!)?
        (?:(?P<select>\s*(?:kh|kl|k|dh|dl)|d(?=\d))(?P<amount>\d*))?
        (?:\s*(?:cs\s*)?(?P<test>[<>]=?|=)\s*(?P<target>\d+))?""",
    re.VERBOSE | re.ASCII,
)
TESTS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le, "=": operator.eq}


@dataclass(frozen=True, slots=True)
class Landed:
    """How a pool's dice fell."""

    kept: list[int]
    dropped: list[int]
    value: int
    """The sum of the dice that were kept; or, if the pool has a test, how many of them pass it."""


@dataclass(frozen=True, slots=True)
class Pool:
    """Some dice of one size, and what is done with them."""

    times: int
    sides: int
    explodes: bool = False
    select: str = ""
    """`k` or `d`, to keep or drop `amount` dice, then `h` or `l` for the highest or lowest."""
    amount: int = 1
    test: str = ""
    target: int = 0

    @classmethod
    def of(cls, found: re.Match[str]) -> "Pool":
        """The pool that a match of `POOL` spells."""
        select = (found["select"] or "").strip()
        pool = cls(
            times=int(found["times"] or 1),
            sides=100 if found["sides"] == "%" else int(found["sides"]),
            explodes=bool(found["explodes"]),
            select={"k": "kh", "d": "dl"}.get(select, select),
            amount=int(found["amount"] or 1),
            test=found["test"] or "",
            target=int(found["target"] or 0),
        )
        if pool.explodes and pool.sides == 1:
            raise Refused("An exploding d1 would never stop.")
        # `2d6d8` is likelier to lack a plus than to mean no dice.
        if select == "d" and pool.amount >= pool.times:
            raise Refused(f"{found[0]} would drop every die. To add more dice, put + before them.")
        return pool

    def land(self, draw: Callable[[int], Sequence[int]]) -> Landed:
        """Throw it. `draw` gives that many more dice."""
        fresh = draw(self.times)
        rolled = list(fresh)
        while self.explodes and self.sides in fresh:
            fresh = draw(fresh.count(self.sides))
            rolled += fresh
        keep = len(rolled)
        if self.select:
            rolled.sort(reverse=self.select in ("kh", "dl"))
            keep = self.amount if self.select.startswith("k") else max(len(rolled) - self.amount, 0)
        kept = rolled[:keep]
        value = sum(TESTS[self.test](face, self.target) for face in kept) if self.test else sum(kept)
        return Landed(kept, rolled[keep:], value)
