"""Finds the earlier lines that a later one takes back, as `EDIT: scratch the army, buy a navy instead` does."""

import re
from collections.abc import Sequence

from rules.core.wording.harmless import FILLERS
from rules.core.wording.hedges import hedge_in
from rules.core.wording.words import stems

LINES_IN_REACH = 40

_OPENING = r"[\W_]*(?:(?:edit(?:ed)?|update|p\.?s|actually|wait|oops|sorry|oh|no|on\ssecond\sthoughts?)\b\W+){0,3}"
_REPLACES = re.compile(
    rf"""{_OPENING}(?:correction|(?:make|change)\ (?:that|it)\ (?:to\ |an?\ |two|three|\W?\d)
         |(?:i|we)\ meant|no\W+wait|wait\W+no\b
         |that\ should\ (?:be|have)|instead\b(?!\ of)|scratch\b|.{{0,200}}\binstead\W*$)""",
    re.I | re.X,
)
_CANCELS = re.compile(
    rf"{_OPENING}(?:cancel|forget(?: about)?|ignore|disregard|drop|skip|remove|no|do not|don['’]?t)\b([^,;.]{{1,80}})",
    re.I,
)
_CHANGES = re.compile(r"\b(?:edit|scratch|strike|drop|remove|delete|change|replace|swap|should be|instead)\b", re.I)
_NUMBERS = r"\d{1,2}(?:(?:,|,?\ and|\ &|\ or)\ \#?\d{1,2}){0,9}\b"
_ITEMS = re.compile(
    rf"""(?:\#|\b(?:no\.|numbers?|orders?|items?|lines?|points?|steps?)\ ?\#?){_NUMBERS}
       | \b(?:cancel|forget|ignore|disregard|drop|skip|remove|scratch|strike|delete|postpone|do)
         \ {_NUMBERS}(?=\W*$|,|\ (?:only|if|unless|when|next|later|please|above)\b)
       | \bthe\ (?P<ordinal>first|second|third|fourth|fifth|last)\ (?:one|order|item|line)\b""",
    re.I | re.X,
)
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": 0}
_EMPTY_WORDS = FILLERS | set(stems("after all that those instead please edit ps"))


def taken_back(sentence: str, earlier: Sequence[str]) -> list[int]:
    """The places in `earlier` of the lines that the sentence replaces or cancels."""
    if _REPLACES.match(sentence):
        words = {word for word in _content_words(sentence) if word.isalpha()}
        shared = [len(words & _content_words(text)) for text in earlier]
        most = max(shared, default=0)
        if most:
            return [at for at, count in enumerate(shared) if count == most]
        return [len(earlier) - 1] if earlier else []
    cancelled = _CANCELS.match(sentence)
    words = _content_words(cancelled[1]) if cancelled else set()
    if not words:
        return []
    return [at for at, text in enumerate(earlier) if words <= _content_words(text)]


def items_taken_back(sentence: str) -> list[int]:
    """The numbers in `scratch #2` or `do 1 and 3 only if they attack`. The last item is 0."""
    found = list(_ITEMS.finditer(sentence))
    if not found or not (hedge_in(sentence) or _CHANGES.search(sentence)):
        return []
    numbers = [int(number) for one in found for number in re.findall(r"\d+", one[0])]
    return numbers + [_ORDINALS[one["ordinal"].lower()] for one in found if one["ordinal"]]


def _content_words(text: str) -> set[str]:
    return set(stems(text[:400])) - _EMPTY_WORDS
