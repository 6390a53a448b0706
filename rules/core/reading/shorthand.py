"""Orders that leave out their verb, such as `2 sloops`, and how they differ from a list of what one has."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rules.core.orders import Order
from rules.core.orders.forms import form_of
from rules.core.orders.levels import DIRECTIONS
from rules.core.orders.slots import Name, Number, Text
from rules.core.reading.search import DASHES, Attempt, FilledBlank, word_before
from rules.core.wording.harmless import is_harmless
from rules.core.wording.numerals import number_at
from rules.core.wording.words import Token, read_number, stems, tokenise, verb_stems

ACQUIRING = frozenset(
    stems(
        """buy build raise recruit train add get new more another extra additional spend pay invest put make purchase
        order increase expand launch"""
    )
)
HOLDINGS = frozenset(
    stems("army navy fleet forces units ships troops garrison stats status current holdings assets inventory strength")
)
_OF_WHAT_EXISTS = frozenset(stems("send our my their its with to"))
_WORDS_OF_INTENT = frozenset({"to", "at", "in", *DIRECTIONS})
_COUNT_OR_INCREASE = re.compile(r"(?:\bx|×) ?\d|(?<!:) \+\d", re.I)


def as_purchase(text: str) -> str:
    """Words from which a price, a count or a heading has been set aside, marked as something to acquire."""
    return f"order {text}"


def has_own_verb(order: Order, text: str) -> bool:
    """Whether the text has the verb of the order's kind, or any verb of acquiring."""
    words = {verb for word in stems(text) for verb in verb_stems(word)}
    return any(map(words.issuperset, form_of(type(order)).phrases)) or not words.isdisjoint(ACQUIRING)


def starts_with_verb(order: Order, text: str) -> bool:
    """Whether the text opens with the order's verb. The `Survey` of a later `Survey Team 1` will not do."""
    tokens = tokenise(text)
    first = next((token for at, token in enumerate(tokens) if not is_harmless(tokens, at)), None)
    is_verb = first is not None and not form_of(type(order)).words.isdisjoint(verb_stems(first.stem))
    return is_verb and has_own_verb(order, text)


def _has_a_dash_for_to(values: Sequence[FilledBlank], line: str, tokens: Sequence[Token]) -> bool:
    """Whether a dash stands for `to`, as in `2 armies Paris - Metz`.

    With nothing in front, two names and a dash could be any remark.
    """
    return any(
        (start.blank.lead_in, end.blank.lead_in) == ("from", "to")
        and line[tokens[start.end - 1].end : tokens[end.start].start].strip() in DASHES
        for start, end in pairwise(values[1:])
    )


def may_show_intent(line: str, tokens: Sequence[Token], money: frozenset[str]) -> bool:
    """Whether the line has any sign that `shows_intent` accepts. If not, no shorthand is worth searching for."""
    if any(token.stem in _WORDS_OF_INTENT for token in tokens) or any(dash in line for dash in DASHES):
        return True
    if _acquires(line, tokens, money) or _has_count(line, tokens):
        return True
    # `shows_intent` sets free text aside. If only filler is left, its count is the first token.
    return number_at(line, tokens, 0) is not None


def shows_intent(attempt: Attempt, line: str, tokens: Sequence[Token], money: frozenset[str]) -> bool:
    """Whether something other than a verb makes the line an order: a price, a count, a place or a destination."""
    values = attempt.reading.values
    if values and isinstance(values[-1].blank.slot, Text):
        line = line[: tokens[values[-1].start].start]
        tokens = tokens[: values[-1].start]
    lead_ins = {value.blank.lead_in: word_before(tokens, value.start) for value in values}
    if any(value.blank.required and value.blank.lead_in == "to" for value in values):
        return lead_ins["to"] == "to" or _has_a_dash_for_to(values, line, tokens)
    if _acquires(line, tokens, money):
        return True
    if any(tokens[value.start].stem in DIRECTIONS for value in values if isinstance(value.blank.slot, Name)):
        # As in `lower Chauvinism by 2`.
        return True
    label, colon, _ = line.partition(":")
    if colon and not HOLDINGS.isdisjoint(stems(label)):
        return False
    if any(token.stem in _OF_WHAT_EXISTS for token in tokens):
        return False
    if _has_count(line, tokens):
        return True
    has_place = lead_ins.get("at") in ("at", "in") or lead_ins.get("in") in ("at", "in")
    is_placed = has_place and tokens[0].stem not in ("at", "in")
    # `Scout 1 at Vega` is where a ship lies.
    return is_placed and not any(isinstance(value.blank.slot, Number) for value in values)


def _has_count(line: str, tokens: Sequence[Token]) -> bool:
    """Whether the line opens with a number, or has one such as `x2` or `+2`."""
    first = next((at for at in range(len(tokens)) if not is_harmless(tokens, at)), 0)
    return bool(number_at(line, tokens, first) or _COUNT_OR_INCREASE.search(line))


def _acquires(line: str, tokens: Sequence[Token], money: frozenset[str]) -> bool:
    """Whether the line has a verb of acquiring, or a price."""
    return any(not ACQUIRING.isdisjoint(verb_stems(token.stem)) for token in tokens) or _has_price(line, tokens, money)


def _has_price(line: str, tokens: Sequence[Token], money: frozenset[str]) -> bool:
    return "$" in line or any(
        unit.stem in money and read_number(amount.text) is not None for amount, unit in pairwise(tokens)
    )
