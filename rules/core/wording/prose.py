"""Writing numbers and lists the way a sentence wants them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from rules.core.arithmetic import rounded

_VOWEL_NUMBER = re.compile(r"8|1[18](?!\d)")


def number(value: Decimal | int, places: int | None = None) -> str:
    """`1,200` or `1.5`: grouped, and never padded."""
    exact = Decimal(value) if places is None else rounded(Decimal(value), places)
    return f"{exact.normalize() + 0:,f}"


def is_blank(text: str) -> bool:
    """Whether it shows nothing. Discord lets through a text of zero-width characters alone."""
    return all(char.isspace() or unicodedata.category(char) == "Cf" for char in text)


def signed(value: Decimal | int) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def percent(points: Decimal | int) -> str:
    return f"{number(points, 2)}%"


def count(amount: Decimal | int, noun: str, plural: str = "") -> str:
    """`1 city`, `3 cities`."""
    return f"{number(amount)} {noun if amount == 1 else plural or pluralise(noun)}"


def pluralise(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def indefinite(noun: str) -> str:
    """`a city`, `an embassy`, `an 80%`."""
    vowel_sound = noun[:1].lower() in "aeiou" and not noun.lower().startswith(("uni", "eu"))
    return f"{'an' if vowel_sound or _VOWEL_NUMBER.match(noun) else 'a'} {noun}"


def listed(items: Iterable[str], conjunction: str = "and", most: int | None = None) -> str:
    """`A, B and C`, or with `most`, `A, B and 4 more`."""
    words = list(items)
    if most is not None and len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def sentence(text: str) -> str:
    """Capitalised and closed, leaving the names inside as they are."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def shortened(text: str, most: int) -> str:
    """One line of at most `most` characters."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - 1].rstrip()}…"


def ordinal(place: int) -> str:
    suffix = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def itemised(terms: Mapping[str, int]) -> list[str]:
    """`morale +2`, `chaos -1`: those that are not zero."""
    return [f"{name} {signed(amount)}" for name, amount in terms.items() if amount]


def who_wins(names: Sequence[str]) -> str:
    return f"{listed(names)} {'wins' if len(names) == 1 else 'share the win'}"
