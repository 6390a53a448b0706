"""Names the obstacle that keeps a sentence from being an order."""

import re
from collections.abc import Sequence

from rules.core.errors import Refused
from rules.core.reading.clause import NotAnOrder, Unclear, Withheld
from rules.core.reading.headings import LABEL, Heading, read_heading
from rules.core.reading.phrases import Meaning, read_phrase, wordings
from rules.core.reading.prices import write_money
from rules.core.reading.shorthand import has_own_verb
from rules.core.reading.situation import Situation
from rules.core.wording.prose import shortened
from rules.core.wording.words import stems

_ENDS_IN_FIGURE = re.compile(r"(\D{1,60}?):? (\d{1,6})")
_ITEM_WORDS = 2
"""Under a heading that is a verb, so few words are its object, and no prose."""


def refusal_of(text: str, headings: Sequence[Heading], situation: Situation) -> Refused:
    """Why the sentence gives no order under these headings, with a suggestion if one is safe."""
    label = LABEL.match(text)
    if label:
        heading = read_heading(label[1], situation)
        is_verb = not situation.verbs.isdisjoint(stems(label[1]))
        if heading.text and (heading.hedge or (heading.is_harmless and not is_verb)):
            text = text[label.end() :]
            headings = [*headings, heading]
            label = None
    lent = [heading for heading in headings if not heading.is_harmless]
    in_full = ": ".join([*(heading.text for heading in lent), text])
    if hedge := next((heading.hedge for heading in headings if heading.hedge), None):
        return Withheld(hedge, in_full)
    refusal = _nearest(in_full, situation)
    verb = headings[-1].text if headings and not lent and not headings[-1].is_holdings else ""
    if type(refusal) is NotAnOrder and len(stems(text)) <= _ITEM_WORDS and set(stems(verb)) & situation.verbs:
        refusal = _nearest(f"{verb}: {text}", situation)
    if isinstance(refusal, Withheld | Unclear):
        return refusal
    if headings and headings[-1].is_spending and (meant := _as_spending(text, situation)):
        return Refused(f"Is that what you spend? Did you mean `{meant}`?", suggestion=meant)
    if label and not lent:
        lent = [read_heading(label[1], situation)]
        text = text[label.end() :]
    doubt = lent or [heading for heading in headings[-1:] if heading.is_holdings]
    meaning = read_phrase(text, situation)
    if doubt and isinstance(meaning, Meaning) and len(meaning.orders) == 1:
        is_safe = has_own_verb(meaning.orders[0], text) or not lent
        if is_safe and (meant := situation.written(meaning.orders[0])):
            question = f"I cannot tell what “{shortened(doubt[-1].text, 40)}” means for it. Do you want `{meant}` now?"
            return Refused(question, suggestion=meant)
    if lent and isinstance(refusal, NotAnOrder) and isinstance(meaning, Refused):
        own = _nearest(text, situation)
        return refusal if isinstance(own, NotAnOrder) else own
    return refusal


def _as_spending(text: str, situation: Situation) -> str:
    """The order that `Education 2` is, if its figure is money."""
    found = _ENDS_IN_FIGURE.fullmatch(text)
    if not found or situation.draft is None or len(situation.draft.budget) != 1:
        return ""
    order = situation.outcome(f"{found[1]} {write_money(next(iter(situation.draft.budget)), int(found[2]))}")
    return "" if isinstance(order, Refused) else situation.written(order)


def _nearest(text: str, situation: Situation) -> Refused:
    """The refusal that names the real obstacle, which is seldom a price or a remark."""
    refusal = read_phrase(text, situation)
    if isinstance(refusal, Withheld | Unclear):
        return refusal
    *_, shortest = (wording for wording in wordings(text, situation) if not wording.has_origin)
    for wording in dict.fromkeys((shortest.text, text)):
        outcome = situation.explain(wording)
        if isinstance(outcome, Refused):
            if outcome.suggestion.startswith("free:"):
                outcome.suggestion = f"free: {text}"
            elif ":" in outcome.suggestion and wording != text:
                # It ends in the player's own words, of which the remark that was set aside may be a part.
                in_full = situation.explain(text)
                return in_full if isinstance(in_full, Refused) and ":" in in_full.suggestion else outcome
            return outcome
        if shortest.priced and (meant := situation.written(outcome)):
            question = f"I cannot tell what {shortest.priced.price} is for. Did you mean `{meant}`?"
            return Refused(question, suggestion=meant)
    return NotAnOrder.for_prose(text)
