"""Numbers that take several tokens: `1 000`, `twenty-five`, `two hundred`, `a dozen`, `two and a half` and `5k`."""

from collections.abc import Sequence
from decimal import Decimal

from rules.core.wording.words import Token, read_number

_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000, "k": 1000, "million": 1_000_000}
_FEW = {"single": 1, "pair": 2, "couple": 2}
_HALF = Decimal("0.5")
_HALVED = ("percent", "per", "%", *_MULTIPLES)
"""What `half a` is a number before. A bare `half` is a share of something."""
_MOST_GROUPS = 4


def number_at(source: str, tokens: Sequence[Token], at: int) -> tuple[Decimal, int] | None:
    """The number that starts at token `at`, and the index of the first token after it."""
    if at >= len(tokens):
        return None
    word = tokens[at].stem
    if word in _FEW:
        return Decimal(_FEW[word]), at + (2 if _stem(tokens, at + 1) == "of" else 1)
    if word == "half" and _stem(tokens, at + 1) == "a" and _stem(tokens, at + 2) in _HALVED:
        return _multiplied(tokens, _HALF, at + 2)
    if word in _MULTIPLES and at and tokens[at - 1].stem == "a":
        return _multiplied(tokens, Decimal(1), at)
    value = read_number(tokens[at].text)
    if value is None:
        return None
    if value > 0 and [_stem(tokens, at + ahead) for ahead in (1, 2, 3)] == ["and", "a", "half"]:
        return _multiplied(tokens, value + _HALF, at + 4)
    if word.isalpha():
        return _multiplied(tokens, *_in_words(tokens, value, at + 1))
    return _multiplied(tokens, *_in_groups(source, tokens, value, at + 1))


def _stem(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].stem if at < len(tokens) else ""


def _spelt(tokens: Sequence[Token], at: int) -> Decimal | None:
    return read_number(tokens[at].text) if _stem(tokens, at).isalpha() else None


def _in_words(tokens: Sequence[Token], value: Decimal, end: int) -> tuple[Decimal, int]:
    """The number with any units that follow it, as in `twenty five`, and where it ends."""
    units = _spelt(tokens, end)
    if value >= 20 and units is not None and 0 < units < 10:
        return value + units, end + 1
    return value, end


def _in_groups(source: str, tokens: Sequence[Token], value: Decimal, end: int) -> tuple[Decimal, int]:
    """The number with any groups of three digits that follow it, as in `1 000`, and where it ends."""
    digits = tokens[end - 1].text
    if not digits.lstrip("+-−–$").isdecimal() or not 0 < abs(value) < 1000:
        return value, end
    for token in tokens[end : end + _MOST_GROUPS]:
        if len(token.text) != 3 or not token.text.isdecimal() or source[tokens[end - 1].end : token.start] != " ":
            break
        value = (abs(value) * 1000 + int(token.text)).copy_sign(value)
        end += 1
    return value, end


def _multiplied(tokens: Sequence[Token], value: Decimal, end: int) -> tuple[Decimal, int]:
    """The number times any `dozen` or `hundred` that follows it, and where it ends."""
    multiple = _MULTIPLES.get(_stem(tokens, end))
    if multiple is None:
        return value, end
    value *= multiple
    after = end + (2 if _stem(tokens, end + 1) == "and" else 1)
    rest = _spelt(tokens, after)
    if multiple < 100 or rest is None:
        return value, end + 1
    rest, after = _in_words(tokens, rest, after + 1)
    if multiple > 100 and _stem(tokens, after) == "hundred":
        rest, after = _multiplied(tokens, rest, after)
    return value + rest, after
