"""What a roll is judged by. The rules take their outcome from the same record that the players are shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class Band:
    """An outcome, for the scores above the band before it and up to `most`, if it has an upper end."""

    outcome: str
    most: int | None = None
    passes: bool = False


@dataclass(frozen=True, slots=True)
class Modifier:
    """Something that is added to a roll, under the name that players see."""

    name: str
    amount: Decimal
    secret: bool = False
    """Its amount is never shown, and it is named only if it changed the outcome."""


@dataclass(frozen=True, slots=True)
class Check:
    """The modifiers of a roll, and the outcomes that its score can have."""

    title: str
    """Who threw, or for what."""
    bands: tuple[Band, ...] = ()
    """Lowest first. There are none if the score itself is the result."""
    modifiers: tuple[Modifier, ...] = ()
    each: bool = False
    """Each die is judged alone."""

    def score(self, thrown: int) -> Decimal:
        return sum((modifier.amount for modifier in self.modifiers), Decimal(thrown))

    def band_at(self, score: Decimal) -> Band:
        return next(band for band in self.bands if band.most is None or score <= band.most)


def at_most(mark: int, passed: str, failed: str) -> Sequence[Band]:
    """The bands of a roll that passes at `mark` or under."""
    return Band(passed, mark, passes=True), Band(failed)


def at_least(mark: int, passed: str, failed: str) -> Sequence[Band]:
    """The bands of a roll that passes at `mark` or over."""
    return Band(failed, mark - 1), Band(passed, passes=True)
