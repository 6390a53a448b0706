"""Putting a phrase about time into one spelling, so that its readers need know only that."""

import re

from rules.core.wording.words import read_number

_TYPOGRAPHY = str.maketrans({"–": "-", "—": "-", "−": "-", "’": "'", "`": "", "“": "", "”": "", '"': ""})
_TENS_AND_UNITS = re.compile(
    r"\b(twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)[ -](one|two|three|four|five|six|seven|eight|nine)\b"
)
_SPELLINGS = (
    (r"(?<![a-z])([ap])\.m\b\.?", r"\1m"),
    (r"(?<=[a-z])'s\b|\bo'?clock\b|\bplease\b|\bsharp\b", ""),
    (r"(?<=[a-z])\.(?=[\s,]|$)", ""),
    (r"(?<=\d)-(?=(?:min|hour|hr|day|week))", " "),
    (r"(?<![\d:.,])(\d{1,3}) (?=\d{3} ?[mh])", r"\1,"),
    (r"\b(?:a )?couple(?: of)?\b", "2"),
)


def tidy(typed: str) -> str:
    """The phrase in lower case, with numbers as digits, and no quotation marks, emphasis or closing punctuation."""
    text = " ".join(typed.lower().translate(_TYPOGRAPHY).split()).strip("'*_.! ")
    text = _TENS_AND_UNITS.sub(lambda found: str(int(_as_digits(found[1])) + int(_as_digits(found[2]))), text)
    text = re.sub(r"\b[a-z]+\b", lambda found: _as_digits(found[0]), text)
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    return " ".join(text.split())


def _as_digits(word: str) -> str:
    number = read_number(word)
    return word if number is None else str(number)
