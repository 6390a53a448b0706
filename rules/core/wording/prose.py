"""Writing numbers and lists the way a sentence wants them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from rules.core.arithmetic import rounded

_VOWEL_NUMBER = re.compile(r"8|1[18](?!\d)")


def number(value: Decimal | int, places: int | None = None) -> str:
    """A number as `1,200` or `1.5`: grouped, and never padded."""
    exact = Decimal(value) if places is None else rounded(Decimal(value), places)
    # Adding 0 turns -0 into 0.
    return f"{exact.normalize() + 0:,f}"


def is_blank(text: str) -> bool:
    """Whether it shows nothing. Discord lets through a text of zero-width characters alone."""
    return all(char.isspace() or unicodedata.category(char) == "Cf" for char in text)


def signed(value: Decimal | int) -> str:
    """A number with its sign, as `+2` or `-1`. Zero has none."""
    return f"+{number(value)}" if value > 0 else number(value)


def percent(points: Decimal | int) -> str:
    return f"{number(points, 2)}%"


def count(amount: Decimal | int, noun: str, plural: str = "") -> str:
    """An amount with its noun: `1 city`, `3 cities`."""
    if amount != 1:
        noun = plural or pluralise(noun)
    return f"{number(amount)} {noun}"


def pluralise(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def indefinite(noun: str) -> str:
    """A noun with its article: `a city`, `an embassy`, `an 80%`."""
    vowel_sound = noun[:1].lower() in "aeiou" and not noun.lower().startswith(("uni", "eu"))
    article = "an" if vowel_sound or _VOWEL_NUMBER.match(noun) else "a"
    return f"{article} {noun}"


def listed(items: Iterable[str], conjunction: str = "and", most: int | None = None) -> str:
    """The items as `A, B and C`, or with `most`, as `A, B and 4 more`."""
    words = list(items)
    if most is not None and len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def sentence(text: str) -> str:
    """The text with a capital and a full stop, leaving the names inside as they are."""
    capitalised = text[:1].upper() + text[1:]
    return capitalised if text.endswith((".", "?", "!")) else f"{capitalised}."


def shortened(text: str, most: int) -> str:
    """The text as one line of at most `most` characters."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - 1].rstrip()}…"


def ordinal(place: int) -> str:
    suffix = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def itemised(terms: Mapping[str, int]) -> list[str]:
    """Each term that is not zero, as `morale +2` or `chaos -1`."""
    return [f"{name} {signed(amount)}" for name, amount in terms.items() if amount]


def who_wins(names: Sequence[str]) -> str:
    return f"{names[0]} wins" if len(names) == 1 else f"{listed(names)} share the win"
