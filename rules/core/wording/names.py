"""Made-up names, for the factions and places that a scenario leaves unnamed."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, product
from random import Random

from pydantic import Field

from rules.core.model import Frozen
from rules.core.wording.words import slug

LONGEST_NAME = 40
"""For anything that a player or a map names."""


class NameParts(Frozen):
    """The starts and ends of made-up names. Any start joins any end."""

    starts: list[str] = Field(default=["Nova"], min_length=1, max_length=200)
    ends: list[str] = Field(default=[""], min_length=1, max_length=200)

    def names(self, random: Random, taken: Iterable[str] = ()) -> Iterator[str]:
        """An endless run of names, none of them taken and none twice."""
        used = set(map(slug, taken))
        joined = [start + end for start, end in product(self.starts, self.ends)]
        random.shuffle(joined)
        for number in count(1):
            for bare in joined:
                name = bare if number == 1 else f"{bare} {number}"
                if slug(name) not in used:
                    used.add(slug(name))
                    yield name


def unused_name(wanted: str, is_taken: Callable[[str], bool], numbered: str = "{} {}") -> str:
    """`wanted`, or else the first of `wanted 2`, `wanted 3` and so on whose id is free."""
    names = (numbered.format(wanted, number) if number > 1 else wanted for number in count(1))
    return next(name for name in names if not is_taken(slug(name)))
