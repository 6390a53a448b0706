"""Dice that anyone can check: each roll is an HMAC of a turn's secret and the roll's own label."""

import hashlib
import hmac
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import count, islice
from random import Random
from typing import TypeVar

from rules.core.dice.checks import Band, Check, Modifier
from rules.core.dice.stable_random import StableRandom
from rules.core.model import Frozen

T = TypeVar("T")

_SPAN = 2**256


class Secrets(Frozen):
    """A turn's two secrets, in hex. The open one is published with the results, the sealed one when the game ends."""

    open: str
    sealed: str

    @classmethod
    def from_seed(cls, seed: str) -> "Secrets":
        """Repeatable secrets, for simulations and tests."""
        open_, sealed = (hashlib.sha256(f"{seed}/{which}".encode()).hexdigest() for which in ("open", "sealed"))
        return cls(open=open_, sealed=sealed)


def commitment(secret: str) -> str:
    """The hash that is posted when a turn opens: SHA-256 of the secret as it is later printed."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _draw(secret: str, message: str) -> int:
    return int.from_bytes(hmac.digest(secret.encode(), message.encode(), "sha256"))


def faces(secret: str, label: str, sides: int) -> Iterator[int]:
    """The endless run of dice that a secret gives for a label."""
    fair_below = _SPAN - _SPAN % sides
    for index in count():
        if (drawn := _draw(secret, f"{label}|{index}")) < fair_below:
            yield drawn % sides + 1


def private_random(secret: str, label: str) -> Random:
    """A generator for choices that are not rolls of the game, such as a computer player's whims."""
    return StableRandom(_draw(secret, f"random|{label}"))


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice that were thrown under one label, and what they are judged by."""

    label: str
    sides: int
    faces: tuple[int, ...]
    public: bool
    check: Check | None = field(default=None, compare=False)
    """It is the same roll whatever it is judged by."""

    @property
    def total(self) -> int:
        return sum(self.faces)

    def judged(
        self,
        title: str,
        bands: Sequence[Band] = (),
        modifiers: Mapping[str, Decimal | int] | None = None,
        *,
        secret_modifiers: Mapping[str, Decimal | int] | None = None,
        each: bool = False,
    ) -> "Roll":
        """The roll with its check, by which it gives its outcome and explains itself when it is shown."""
        applied = (*_modifiers(modifiers or {}, secret=False), *_modifiers(secret_modifiers or {}, secret=True))
        return replace(self, check=Check(title, tuple(bands), applied, each))

    @property
    def score(self) -> Decimal:
        """The total with its modifiers."""
        return self.check.score(self.total) if self.check else Decimal(self.total)

    @property
    def band(self) -> Band:
        assert self.check is not None
        return self.check.band_at(self.score)

    @property
    def passed(self) -> bool:
        return self.band.passes

    @property
    def die_bands(self) -> list[Band]:
        """The band of each die, where each is judged alone."""
        assert self.check is not None
        return [self.check.band_at(self.check.score(face)) for face in self.faces]

    @property
    def hits(self) -> int:
        """How many dice pass, where each is judged alone."""
        return sum(band.passes for band in self.die_bands)


def _modifiers(amounts: Mapping[str, Decimal | int], *, secret: bool) -> list[Modifier]:
    return [Modifier(name, Decimal(amount), secret) for name, amount in amounts.items() if amount]


class Dice:
    """One turn's dice.

    A label says what a roll is for and whose it is (`uprising/aurelia`), never where its order stood in a list, so
    that changing one order moves no other roll. A label that is used again gets a number.
    """

    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self._uses: Counter[str] = Counter()
        self.rolls: list[Roll] = []

    def roll(self, label: str, sides: int, times: int = 1, *, public: bool = False) -> Roll:
        """Throw dice under a label, and log them.

        A roll is `public` only if it is shown to everyone: its secret is published with the results.
        """
        self._uses[label] += 1
        if self._uses[label] > 1:
            label = f"{label}#{self._uses[label]}"
        secret = self._secrets.open if public else self._secrets.sealed
        roll = Roll(label, sides, self._faces(secret, label, sides, times), public)
        self.rolls.append(roll)
        return roll

    def _faces(self, secret: str, label: str, sides: int, times: int) -> tuple[int, ...]:
        return tuple(islice(faces(secret, label, sides), times))

    def pick(self, label: str, options: Sequence[T]) -> T:
        """One of the options, by a logged roll."""
        return options[self.roll(label, len(options)).total - 1]

    def break_tie(self, label: str, tied: Sequence[T]) -> T:
        """One of those that are tied. No die is rolled if there is only one."""
        return self.pick(label, tied) if len(tied) > 1 else tied[0]

    def by_lot(self, label: str, ids: Iterable[str]) -> list[str]:
        """The ids in a secret order that owes nothing to the order they came in."""
        return sorted(ids, key=lambda item: _draw(self._secrets.sealed, f"lot|{label}|{item}"))

    def random(self, label: str) -> Random:
        """A sealed generator, for making a world where logging each die would help nobody."""
        return private_random(self._secrets.sealed, label)
