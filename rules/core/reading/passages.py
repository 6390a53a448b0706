"""Reads the sentences of one line together, since one may set a condition on another or take it back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.core.reading.clause import NotAnOrder, Unclear, Withheld
from rules.core.reading.corrections import taken_back
from rules.core.reading.headings import UNCLEAR_LEAD, Heading, is_pleasantry, is_sum
from rules.core.reading.outline import OutlinedLine
from rules.core.reading.phrases import LONGEST_REWORDED
from rules.core.reading.post_lines import without_list_mark
from rules.core.reading.sentences import sentences_of, split_at_semicolons
from rules.core.reading.situation import Situation
from rules.core.reading.statements import Statement, has_text, read_sentence, understood
from rules.core.wording.hedges import Hedge, hedge_in, is_fragment, qualifies_previous

_CONTINUES = re.compile(
    r"\W*(?:at|in|to|with|for|on|from|by|using|named|called|paying|into|onto|via|so that|->|→)\s", re.I
)
_COUNTS_AGAIN = re.compile(r"\W*(?:make (?:it|that) \w+|\w+ of (?:them|those|these)|twice|x ?\d+|\d+x?)\W*", re.I)


def joined_with_next(outlined: OutlinedLine, following: OutlinedLine, situation: Situation) -> OutlinedLine | None:
    """The two lines as one, if they are one instruction that is split over them."""
    first = outlined.line
    second = following.line
    is_apart = second.after_gap or second.struck or second.quoted or (second.is_item and second.indent <= first.indent)
    if outlined.is_heading or following.is_heading or is_apart or outlined.hedge or following.hedge:
        return None
    if not (first.text and second.text) or max(len(first.text), len(second.text)) > LONGEST_REWORDED:
        return None
    text = f"{first.text} {second.text}"
    joined = replace(outlined, line=replace(first, text=text))
    if _COUNTS_AGAIN.fullmatch(second.text):
        return joined
    if is_pleasantry(second.text):
        return None
    goes_on = _CONTINUES.match(second.text) and not first.text.endswith((".", "!"))
    stands_alone = [bool(understood(line.text, outlined.headings, situation)) for line in (first, second)]
    if goes_on and second.text[0].islower() and not all(stands_alone):
        return joined
    if not goes_on and any(stands_alone):
        return None
    return joined if len(understood(text, outlined.headings, situation)) == 1 else None


def read_line(outlined: OutlinedLine, situation: Situation) -> Iterator[Statement]:
    """The statements of one line. They are read lazily, since a sentence may name what the one before it makes."""
    text = outlined.line.text
    headings = outlined.headings
    if outlined.hedge:
        yield Statement(text) if is_pleasantry(text) or is_sum(text) else _withheld(text, outlined.hedge)
        return
    if outlined.line.struck:
        # `~~Disband~~ 5 divisions` does not recruit them.
        headings = (*headings, UNCLEAR_LEAD)
    sentences = _sentences(text, headings, situation)
    prose: list[Statement] = []
    for statement in _statements(sentences, headings, situation):
        if type(statement.refusal) is NotAnOrder:
            prose.append(statement)
            continue
        yield from _as_one(prose)
        prose = []
        yield statement
    yield from _as_one(prose)


def _withheld(text: str, hedge: Hedge) -> Statement:
    return Statement(text, refusal=Withheld(hedge, text))


def _as_one(prose: Sequence[Statement]) -> Iterator[Statement]:
    """Sentences of prose that follow one another, as one statement."""
    if len(prose) > 1:
        text = " ".join(statement.text for statement in prose)
        yield Statement(text, refusal=NotAnOrder.for_prose(text))
    else:
        yield from prose


def _sentences(text: str, headings: Sequence[Heading], situation: Situation) -> list[str]:
    """The line's sentences, unless it is one order that runs over several."""
    sentences = sentences_of(text)
    if len(sentences) < 2:
        return [text]
    sentences[1:] = [without_list_mark(sentence)[0] for sentence in sentences[1:]]
    whole = understood(text, headings, situation)
    if len(whole) != 1 or (whole[0].meaning and len(whole[0].meaning.orders) > 1):
        return sentences
    is_free_text = whole[0].meaning is not None and has_text(whole[0].meaning.orders[0]) and ":" in sentences[0]
    parts = split_at_semicolons(text) if is_free_text else sentences
    return parts if all(understood(part, headings, situation) for part in parts) else [text]


def _statements(sentences: Sequence[str], headings: Sequence[Heading], situation: Situation) -> Iterator[Statement]:
    """Each sentence's statements, withheld where a sentence near it qualifies it."""
    onward: Hedge | None = None
    last_condition = _last_condition(sentences, headings, situation)
    for at, sentence in enumerate(sentences):
        following = sentences[at + 1] if at + 1 < len(sentences) else ""
        if onward:
            yield Statement(sentence) if is_pleasantry(sentence) else _withheld(sentence, onward)
            continue
        statements = read_sentence(sentence, headings, situation)
        is_order = any(statement.wording for statement in statements)
        if is_order and qualifies_previous(following) and not understood(following, headings, situation):
            yield _withheld(sentence, hedge_in(following) or Hedge.CONDITION)
        elif is_order and at < last_condition:
            yield _withheld(sentence, Hedge.CONDITION)
        elif is_order and _COUNTS_AGAIN.fullmatch(following):
            yield Statement(sentence, refusal=Unclear("Give the number in the order itself."))
        elif is_order and _is_taken_back(sentence, following, situation):
            yield _withheld(sentence, Hedge.CORRECTED)
        else:
            yield from statements
        if not is_order:
            onward = _reaching_on(sentence, following)


def _last_condition(sentences: Sequence[str], headings: Sequence[Heading], situation: Situation) -> int:
    """The place of the last sentence like `But only if they attack`, which may govern every one before it; or 0."""
    for at in range(len(sentences) - 1, 0, -1):
        sentence = sentences[at]
        is_condition = hedge_in(sentence) is Hedge.CONDITION and qualifies_previous(sentence)
        if is_condition and not understood(sentence, headings, situation):
            return at
    return 0


def _is_taken_back(sentence: str, following: str, situation: Situation) -> bool:
    return bool(taken_back(following, [sentence])) and not understood(following, (), situation)


def _reaching_on(sentence: str, following: str) -> Hedge | None:
    """The hedge that covers the rest of the line."""
    label, colon, _ = sentence.partition(":")
    if colon and (hedge := hedge_in(label)):
        return hedge
    hedge = hedge_in(sentence)
    is_unfinished = not sentence.rstrip("*_").endswith((".", "!")) or is_fragment(sentence)
    follows_on = bool(re.match(r"\W*(?:then|and|also)\b", following, re.I))
    if hedge in (Hedge.CONDITION, Hedge.QUOTATION) or (hedge is Hedge.OTHER_TURN and (is_unfinished or follows_on)):
        return hedge
    return None
