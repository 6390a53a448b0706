"""What players say around an order without changing it, and `every turn`, which makes it stand."""

import re

from rules.core.reading.situation import Situation
from rules.core.wording.hedges import hedge_in
from rules.core.wording.words import is_number, stems

_STANDING = re.compile(
    r"\(?\b(?:(?:every|each|per) turn(?: from now on)?|from now on|until further notice"
    r"|until (?:cancell?ed|i say otherwise)"
    r"|(?:as a )?standing orders?|recurring)\b\)?|\(standing\)|(?<=\d) ?(?:/| a )turn\b",
    re.I,
)
_PURPOSES = """defend protect guard help boost support deter patrol strengthen keep show secure cover prepare ensure
    celebrate honour honor thank replace feed house counter discourage punish escort bolster encourage see find"""
_REASON = re.compile(
    rf""",?\s(?:because|since(?=\ (?:we|they|it|i|our|their)\b)|as(?=\ (?:we|they|i)\ )|so\ (?:that|we|they|i|as\ to)
        |in\ order\ to|to\ (?:{"|".join(_PURPOSES.split())}|pay\ for|be\ safe)
        |for\ (?:(?:our|the|home|coastal)\ )?(?:defen[cs]e|protection|safety|security|war\ effort|glory|navy|army)
        |as\ (?:agreed|promised|planned|discussed|usual|before|always|a\ (?:gift|gesture|token|sign|warning)))\b""",
    re.I | re.X,
)
_TAIL = re.compile(r"\s*(?:\(([^()]{1,120})\)|(?:\s[-–—]|,)\s([^(),]{1,120}))[\s.!*_]*$")
_REMARK = re.compile(
    r"""(?:same\ as\ (?:before|last\ \w+|usual|always)|(?:no\ change|unchanged)|as\ (?:before|last\ \w+)|again
       |urgent(?:ly)?|important|(?:top|high)\ priority|finally|at\ last|sorry|lol|thank\ you|cheers|obviously|of\ course
       |(?:we|i|they)\ (?:really\ |badly\ )?(?:need|deserve|can\ afford|owe|love|like|hate)\ (?!not\b).*
       |(?:it['’]?s|it\ is|she['’]?s|she\ is|they['’]re|they\ are)\ (?:too|so|very|about|old|obsolete|cheap|useless)\b.*
       |too\ \w+|obsolete|for\ (?:the|our)\ (?-i:[a-z\ ]+))""",
    re.I | re.X,
)
_PROGRESS = re.compile(r"[(\[](?:now )?\d+ ?/ ?\d+(?: ?(?:->|→|=>|to) ?\d+ ?/ ?\d+)?(?: paid)?[)\]]", re.I)
_CONTRAST = re.compile(
    r"(?:,? \(?(?:instead of|rather than)|(?:,| and| but) not| \(not) ([^,;()]{1,60})\)?[\s.!]*$", re.I
)
_ORIGIN = re.compile(r"\bfrom ((?:[^\s,]+ ){1,3}?)(?=to |-+>|→)", re.I)
_LONG_TERM_REASON = re.compile(r"\b(?:not|no|\w+n['’]t|never|might|soon|already|stop|avoid|later|future)\b", re.I)


def split_standing(text: str) -> tuple[str, bool]:
    """The text without `every turn`, and whether it had it."""
    rest, found = _STANDING.subn(" ", text)
    return rest.strip(), bool(found)


def without_progress(text: str) -> str:
    """The text without the player's own count of instalments, as in `(0/4 -> 3/4)`."""
    return _PROGRESS.sub(" ", text).strip()


def without_remark(text: str) -> str:
    """The text without a closing reason or stock remark.

    One with a figure or a condition could change the order, and stays.
    """
    if tail := _TAIL.search(text):
        remark = (tail[1] or tail[2]).strip(" .!")
        is_stock = _REMARK.fullmatch(remark) and (_is_plain(remark) or remark.lower().startswith(("same", "as last")))
        if is_stock or (_REASON.match(f" {remark}") and _is_plain(remark)):
            return text[: tail.start()]
    if reason := _REASON.search(text):
        rest = text[reason.end() :]
        if _is_plain(rest) and not re.search(r"[,;:]|\b(?:and|but|then)\b", rest):
            return text[: reason.start()]
    return text


def _is_plain(remark: str) -> bool:
    return not hedge_in(_LONG_TERM_REASON.sub("", remark)) and not any(map(is_number, stems(remark)))


def without_contrast(text: str, situation: Situation) -> str:
    """The text without `instead of a Cutter` or `, not Habdome 1`. `, not yet` names no other thing, and stays."""
    found = _CONTRAST.search(text)
    if not found:
        return text
    other = [word for word in stems(found[1]) if word not in ("a", "an", "the", "to", "at", "in", "with", "on")]
    order = text[: found.start()]
    units = {"%", "$", *map(str.lower, situation.money)}
    is_named = all(word in situation.names or word.isdecimal() or word in units for word in other)
    return order if other and is_named and not set(other) <= set(stems(order)) else text


def without_origin(text: str, situation: Situation) -> str:
    """The text without the `from Sol` of `move Scout 1 from Sol to Vega`, since a named unit starts where it is."""
    found = _ORIGIN.search(text)
    if not found or situation.draft is None:
        return text
    place = stems(found[1])
    is_faction = any(set(place) <= set(stems(name)) for name in situation.draft.view.others.values())
    if is_faction or not situation.names.issuperset(place):
        return text
    return text[: found.start()] + text[found.end() :]
