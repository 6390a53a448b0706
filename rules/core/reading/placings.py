"""The `in Paris` of `3 armies in Paris (9c)`, in a game whose purchases have no place: the moderator keeps the map."""

import re

from rules.core.orders.forms import form_of
from rules.core.orders.slots import Number
from rules.core.reading.phrases import Meaning, read_phrase
from rules.core.reading.prices import split_price
from rules.core.reading.shorthand import has_own_verb
from rules.core.reading.situation import Situation
from rules.core.wording.hedges import hedge_in
from rules.core.wording.words import stems

_PLACING = re.compile(r" (?:in|at) (?:the )?((?:[A-ZÀ-Þ][^\W\d]+[ -]?){1,3})(?=\s*(?:[(\[=.!]|[-–—] |$))")
_TIMES = frozenset(
    stems(
        """spring summer autumn fall winter january february march april may june july august september october
        november december war wartime peace peacetime reserve"""
    )
)


def without_placing(text: str, situation: Situation) -> str | None:
    """The purchase alone, if a verb or a price shows that it is one and its kind could not take a place."""
    found = _PLACING.search(text)
    if not found or hedge_in(text) or "put" in stems(text) or situation.draft is None:
        return None
    place = set(stems(found[1]))
    if place & _TIMES or any(place <= set(stems(name)) for name in situation.draft.view.others.values()):
        return None
    purchase = f"{text[: found.start()]} {text[found.end() :]}".strip()
    meaning = read_phrase(purchase, situation)
    if not isinstance(meaning, Meaning):
        return None
    form = form_of(type(meaning.orders[0]))
    has_no_place = bool(form.shorthands) and all(isinstance(blank.slot, Number) for blank in form.blanks)
    is_bought = has_own_verb(meaning.orders[0], purchase) or split_price(purchase, situation.money) is not None
    return purchase if has_no_place and is_bought else None
