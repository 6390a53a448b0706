"""Where a name of the player's own making ends, when no quotation marks say so."""

import re
from collections.abc import Iterator, Sequence

from rules.core.wording.hedges import hedges_in
from rules.core.wording.words import Token, read_number, stems

QUOTES = "\"“”„«»'‘’"
_MOST_WORDS = 6
_NEVER_FIRST = ("a", "an", "the", "called", "named", "of")
# A capital letter makes any of these part of a name, as in `Port In Storm`.
_NOT_IN_A_NAME = frozenset(
    stems(
        """and or but for to at in into with from by near as x please thanks now then too also again each every this
        that it them us our their more some any another several many few all both nothing something somewhere anywhere
        here there instead except only because so is are was were will would asap twice cities provinces"""
    )
)
_PARTICLES = frozenset(stems("of the on upon by de da di do du del la le van von der den al el ibn bin y based"))
_NEEDS_ANOTHER_WORD = frozenset(stems("new port fort saint st san cape mount north south east west great little old"))
_PLACES = frozenset(stems("bay town harbour harbor port reef point island isle rock coast landing haven river valley"))
_BREAK = re.compile(rf"[:;,(\[=!?{QUOTES}]|\s[-–—]|[×/|]")


def plain_name_ends(source: str, tokens: Sequence[Token], at: int, reserved: frozenset[str]) -> Iterator[int]:
    """The index after each word with which a name that starts at token `at` could end."""
    if tokens[at].text in _NEVER_FIRST or _is_count(tokens, at):
        return
    last = min(at + _MOST_WORDS, len(tokens))
    opening = tokens[at].start
    hedged = [opening + found.start() for _, found in hedges_in(source[opening : tokens[last - 1].end + 20])]
    for index in range(at, last):
        token = tokens[index]
        is_hedge = token.start in hedged and not (index == at and token.text.istitle() and _is_last(tokens, index))
        if is_hedge or token.text in reserved or (index == at and token.stem in reserved and _is_last(tokens, index)):
            return
        if not token.text[0].isalnum() or (not token.text.istitle() and token.stem in _NOT_IN_A_NAME):
            return
        if index > at and not _goes_on(source, tokens[at], tokens[index - 1], token):
            return
        if token.text not in _PARTICLES:
            yield index + 1


def _is_last(tokens: Sequence[Token], index: int) -> bool:
    return index + 1 == len(tokens)


def _is_count(tokens: Sequence[Token], at: int) -> bool:
    """Whether the token is a count, as `2` and `two` are. `2nd Marines` and `Two Rivers` are names."""
    if read_number(tokens[at].text) is None:
        return False
    if _is_last(tokens, at):
        return True
    following = tokens[at + 1]
    is_ordinal = following.start == tokens[at].end and following.stem in ("st", "nd", "rd", "th")
    return not is_ordinal and not (tokens[at].text.istitle() and following.text.istitle())


def _goes_on(source: str, first: Token, previous: Token, token: Token) -> bool:
    """Whether the name that began at `first` runs on from `previous` into `token`."""
    gap = source[previous.end : token.start]
    ends_sentence = "." in gap and len(previous.text) > 2
    if _BREAK.search(gap) or ends_sentence:
        return False
    if first.text[0].isupper() and token.text.islower() and " " in gap:
        # Someone who gives a name capitals has left it behind when the capitals stop.
        is_place = token.stem in _PLACES and previous.text.istitle()
        return is_place or token.stem in _PARTICLES or previous.stem in _NEEDS_ANOTHER_WORD
    return True
