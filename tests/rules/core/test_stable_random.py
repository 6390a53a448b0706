"""The expected values are those that `random.Random` gave under Python 3.11, when the first games were stored."""

import hashlib
import random

import pytest

from rules.core.dice import Dice, Secrets
from rules.core.dice.stable_random import StableRandom


def shuffled(source, size):
    source.shuffle(pack := list(range(size)))
    return pack


DRAWS = {
    "random": lambda source, size: source.random(),
    "uniform": lambda source, size: source.uniform(-1, size),
    "randint": lambda source, size: source.randint(-3, size),
    "a wide range": lambda source, size: source.randrange(7**size),
    "a stepped range": lambda source, size: (source.randrange(0, size, 3), source.randrange(size, 0, -4)),
    "choice": lambda source, size: source.choice(range(size)),
    "choices": lambda source, size: source.choices(range(size), k=3),
    "weighted choices": lambda source, size: source.choices(range(size), range(1, size + 1), k=3),
    "shuffle": shuffled,
    "sample": lambda source, size: [source.sample(range(size), k) for k in (0, 1, 5, 6, 21, 22) if k <= size],
    "counted sample": lambda source, size: source.sample("ab", 2, counts=[size, 2]),
}


def digest(source, draw):
    return hashlib.sha256(repr([draw(source, size) for size in range(1, 300)]).encode()).hexdigest()[:12]


PINNED = {
    "random": "b2e509ec5ede",
    "uniform": "138f8adb4c05",
    "randint": "a5f8ad926fbc",
    "a wide range": "f3b244decce4",
    "a stepped range": "a8fc8bb86e0f",
    "choice": "3f24e0ae2aca",
    "choices": "7f6fd86ee3db",
    "weighted choices": "f67465e7564e",
    "shuffle": "ade44c606a68",
    "sample": "5579d2988efb",
    "counted sample": "b51ef49ae256",
}


@pytest.mark.parametrize("name", DRAWS)
def test_a_sequence_never_changes_even_if_pythons_own_does(name, monkeypatch):
    for method in ("_randbelow", "uniform", "randint", "randrange", "choice", "choices", "shuffle", "sample"):
        monkeypatch.setattr(random.Random, method, None)
    assert digest(StableRandom(2**200 + 1), DRAWS[name]) == PINNED[name]


def test_the_dice_give_it_to_games():
    assert isinstance(Dice(Secrets.from_seed("any")).random("world"), StableRandom)


@pytest.mark.parametrize(
    ("draw", "error"),
    [
        (lambda source: source.choice([]), IndexError),
        (lambda source: source.randint(2, 1), ValueError),
        (lambda source: source.sample("ab", 3), ValueError),
        (lambda source: source.choices("ab", [0, 0]), ValueError),
    ],
)
def test_an_impossible_draw_raises_what_python_would(draw, error):
    with pytest.raises(error):
        draw(StableRandom(1))
