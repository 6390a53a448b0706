"""Shuffles and samples that come out the same under every Python, so that old games replay."""

from bisect import bisect
from collections.abc import Iterable, MutableSequence, Sequence
from itertools import accumulate
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")

_WORD = 32


class StableRandom(Random):
    """A `Random` whose methods keep the results that they had when the first games were stored.

    Python promises only the Mersenne Twister's stream from an integer seed, and not what `Random` makes of it.
    """

    def _below(self, limit: int) -> int:
        if limit <= 0:
            raise ValueError("There is nothing to draw from.")
        while (drawn := self._bits(limit.bit_length())) >= limit:
            continue
        return drawn

    def _bits(self, wanted: int) -> int:
        """A number of that many random bits, low words first. The last word gives its highest bits."""
        drawn = 0
        for shift in range(0, wanted, _WORD):
            spare = max(shift + _WORD - wanted, 0)
            drawn |= (self.getrandbits(_WORD) >> spare) << shift
        return drawn

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if stop is None:
            start, stop = 0, start
        return start + step * self._below(-((start - stop) // step))

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        if not len(seq):
            raise IndexError("There is nothing to choose from.")
        return seq[self._below(len(seq))]

    def choices(  # type: ignore[override]
        self,
        population: Sequence[T],
        weights: Sequence[float] | None = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[T]:
        if weights is not None:
            cum_weights = list(accumulate(weights))
        if cum_weights is None:
            return [population[int(self.random() * len(population))] for _ in range(k)]
        if len(cum_weights) != len(population) or cum_weights[-1] <= 0:
            raise ValueError("There must be a weight for each choice, and some must be above zero.")
        total = float(cum_weights[-1])
        last = len(population) - 1
        return [population[bisect(cum_weights, self.random() * total, hi=last)] for _ in range(k)]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for place in range(len(x) - 1, 0, -1):
            other = self._below(place + 1)
            x[place], x[other] = x[other], x[place]

    def sample(self, population: Sequence[T], k: int, *, counts: Iterable[int] | None = None) -> list[T]:
        if counts is not None:
            population = [item for item, times in zip(population, counts, strict=True) for _ in range(times)]
        if not 0 <= k <= len(population):
            raise ValueError(f"{k} cannot be drawn from {len(population)}.")
        if len(population) <= _largest_dealt(k):
            return self._deal(list(population), k)
        places: dict[int, None] = {}
        while len(places) < k:
            places.setdefault(self._below(len(population)))
        return [population[place] for place in places]

    def _deal(self, pack: list[T], cards: int) -> list[T]:
        hand = []
        for _ in range(cards):
            place = self._below(len(pack))
            hand.append(pack[place])
            pack[place] = pack[-1]
            pack.pop()
        return hand


def _largest_dealt(wanted: int) -> int:
    """The largest population from which a sample of that size is dealt like cards, and not picked by place."""
    if wanted <= 5:
        return 21
    power = 4
    while power < 3 * wanted:
        power *= 4
    return 21 + power
