"""Reads the value of one blank, and builds an order from its values."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from rules.core.errors import Refused
from rules.core.explanations import cause_of
from rules.core.orders import Draft, Order
from rules.core.orders.forms import form_of
from rules.core.orders.slots import NewName, Slot, Text, Typed
from rules.core.wording.prose import sentence, shortened
from rules.core.wording.words import tokenise

LONGEST_COMMAND = 120
"""Words read one by one. Only free text, which is taken whole, runs longer."""


def read_value(text: str, slot: Slot, draft: Draft[Any]) -> Any:
    """The whole of `text` as the value of one blank."""
    if isinstance(slot, Text | NewName) and text.strip():
        return " ".join(text.split()).strip('"“”') if isinstance(slot, NewName) else text.strip()
    tokens = tokenise(text)[:LONGEST_COMMAND]
    typed = Typed(text, tokens, draft, frozenset(), frozenset(), guessing=False)
    matches = [match for match in (slot.read(typed, 0) if tokens else ()) if match.end == len(tokens)]
    top = max((match.score for match in matches), default=0)
    values = {match.value for match in matches if match.score == top}
    if len(values) != 1:
        problem = "could be more than one" if values else "is no"
        raise Refused(f"“{shortened(text, 60)}” {problem} {slot.noun} that I know. Try again.")
    return slot.settle(values.pop(), {}, draft)


def build_order(kind: type[Order], values: Mapping[str, Any]) -> Order:
    """The order with those values, or `Refused` with the blank at fault."""
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        nouns = {blank.name: blank.slot.noun for blank in form_of(kind).blanks}
        noun = nouns.get(str(problem["loc"][0]), "order") if problem["loc"] else "order"
        cause = cause_of(problem)
        raise Refused(sentence(f"the {noun} {cause}" if cause.startswith("should") else cause)) from None
