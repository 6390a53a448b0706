"""Divides a sentence into orders that share words, as `embassy with Corvane and Meridia` does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.orders import Order
from rules.core.orders.forms import form_of, given_blanks
from rules.core.orders.slots import Number
from rules.core.reading.phrases import Meaning, read_phrase
from rules.core.reading.sentences import split_outside_quotes
from rules.core.reading.shorthand import has_own_verb
from rules.core.reading.situation import Situation
from rules.core.wording.words import is_number, tokenise

JOINT = re.compile(r"(?:,\s*|\s+)(?:and then|and also|and|then|plus|as well as|but|&|\+|\|)\s+|,\s+", re.I)
_PREPOSITIONS = ("at", "in", "to", "with", "on", "into", "against", "for", "using", "toward", "onto")
_EACH = re.compile(r"\b(?:each|apiece)\b(?! turn)", re.I)
_MOST_PARTS = 20
_MOST_SHARED = 10


@dataclass(frozen=True, slots=True)
class ListedOrder:
    """One order of a list."""

    text: str
    """As it was typed."""
    wording: str
    """With the words that it shares."""
    meaning: Meaning


def parts_of(text: str) -> list[str]:
    """The text cut at each comma, `and` or `then` outside quotation marks."""
    return split_outside_quotes(text, JOINT)


def read_list(text: str, situation: Situation) -> list[ListedOrder]:
    """Every part as an order, or nothing if any part is none or could be two."""
    each = bool(_EACH.search(text))
    typed = parts_of(text)
    if not 1 < len(typed) <= _MOST_PARTS:
        return []
    texts = [re.sub(r"\b(?:each|apiece)(?: of)?\b(?! turn)", "", part, flags=re.I).strip() for part in typed]
    for ending in _endings(texts, each=each):
        parts = _with_ending(typed, texts, ending, situation, each=each)
        if parts:
            return parts
    return []


def _meaning(wording: str, situation: Situation) -> Meaning | None:
    meaning = read_phrase(wording, situation)
    return meaning if isinstance(meaning, Meaning) else None


def _endings(texts: Sequence[str], *, each: bool) -> Iterator[str]:
    """What the last part may say for all, such as `at Highwater`. An amount is shared only with `each`."""
    last = texts[-1]
    tokens = tokenise(last)[1:][-_MOST_SHARED:]
    has_place = any(token.stem in _PREPOSITIONS for token in tokenise(texts[0])[1:])
    endings = [(token.stem in _PREPOSITIONS, last[token.start :]) for token in tokens]
    if each:
        yield from (ending for _, ending in reversed(endings) if _has_amount(ending) and not _has_amount(texts[0]))
    elif not has_place:
        yield from (ending for is_place, ending in endings if is_place and not _has_amount(ending))
    yield ""
    if each or has_place:
        yield from (ending for is_place, ending in endings if is_place and not _has_amount(ending))


def _has_amount(text: str) -> bool:
    """Whether it holds a number that is not the end of a name, as that of `C3` or `Scout 1` is."""
    tokens = tokenise(text)
    for at, token in enumerate(tokens):
        follows_a_capital = at > 0 and tokens[at - 1].text.istitle()
        # In `Build 2 sloops`, the capital only opens the sentence.
        follows_the_verb = at == 1 and len(tokens) > 2
        if is_number(token.text) and (follows_the_verb or not follows_a_capital):
            return True
    return False


def _has_own_amount(text: str) -> bool:
    return _has_amount(text) or bool(re.match(r"\W*(?:an?|another|(?:the )?(?:rest|remainder))\b", text, re.I))


def _with_ending(
    typed: Sequence[str], texts: Sequence[str], ending: str, situation: Situation, *, each: bool
) -> list[ListedOrder]:
    """Every part as an order, with that ending added to all but the last; or nothing."""
    wording = f"{texts[0]} {ending}".strip()
    first = _meaning(wording, situation)
    if first is None:
        return []
    parts = [ListedOrder(typed[0], wording, first)]
    leader = 0
    for at in range(1, len(texts)):
        text = texts[at] if at == len(texts) - 1 else f"{texts[at]} {ending}".strip()
        found = _following(text, texts[leader], parts[leader].meaning.orders[0], situation, each=each)
        if found is None:
            return []
        wording, meaning = found
        parts.append(ListedOrder(typed[at], wording, meaning))
        if wording == text and has_own_verb(meaning.orders[0], text):
            leader = at
    # `Build a dome and survey in C3` says where to survey. Only a part that is nothing alone borrows from another verb.
    if ending and leader > 0 and _meaning(texts[0], situation):
        return []
    return parts


def _following(text: str, leader: str, led: Order, situation: Situation, *, each: bool) -> tuple[str, Meaning] | None:
    """A later part's wording and meaning, by itself or with the opening words of the part that leads it."""
    text = _with_unit(text, leader)
    alone = _meaning(text, situation)
    if alone and has_own_verb(alone.orders[0], text):
        # In `break our pact with Brill and alliance with Cray`, the alliance is not being proposed.
        shared = (
            _meaning(f"{opening} {text}", situation) for opening in _openings(leader)[:2] if not _has_amount(opening)
        )
        is_clear = all(other is None or other.orders == alone.orders for other in shared)
        return (text, alone) if is_clear else None
    if alone and not each and not has_own_verb(led, leader):
        return text, alone
    for opening in _openings(leader):
        meaning = _meaning(f"{opening} {text}", situation)
        if meaning and _is_parallel(text, opening, led, meaning.orders[0], each=each):
            return f"{opening} {text}", meaning
    is_buying = () in form_of(type(led)).shorthands
    return (text, alone) if alone and is_buying and not each and _has_own_amount(text) else None


def _openings(leader: str) -> list[str]:
    """The runs of words that the leading part starts with, shortest first."""
    return [leader[: token.end] for token in tokenise(leader)[:-1][:_MOST_SHARED]]


def _with_unit(text: str, leader: str) -> str:
    """The text with the leader's unit, as `1 into agriculture` takes it from `2 EP into education`."""
    bare = re.match(rf"(\d+)(?= (?:{'|'.join(_PREPOSITIONS)}) )", text, re.I)
    unit = re.search(rf"\d ?([^\W\d]+) (?:{'|'.join(_PREPOSITIONS)}) ", leader, re.I)
    return f"{bare[1]} {unit[1]}{text[bare.end() :]}" if bare and unit else text


def _is_parallel(text: str, opening: str, led: Order, order: Order, *, each: bool) -> bool:
    """Whether the two orders' amounts are clear. `$2 to Brill and Cray` may be $2 each, or $2 in all."""
    amounts = [blank.name for blank in given_blanks(led) if isinstance(blank.slot, Number)]
    if each:
        is_as_full = {blank.name for blank in given_blanks(led)} <= {blank.name for blank in given_blanks(order)}
        return is_as_full and all(getattr(order, name) == getattr(led, name) for name in amounts)
    borrows = any(isinstance(blank.slot, Number) for blank in given_blanks(order)) and _has_amount(opening)
    could_share = amounts and any(isinstance(blank.slot, Number) for blank in form_of(type(order)).blanks)
    return not borrows and (_has_own_amount(text) or not could_share)
