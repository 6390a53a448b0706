"""An order kind's text form: its verb and blanks, and how an order is written out."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rules.core.orders.order import BLANK, Draft, Order, is_given, slot_of
from rules.core.orders.slots import Slot
from rules.core.wording.words import stems

_OPTIONAL = re.compile(r"\[([^\]]*)\]")


class Shorthand(str):
    """Among a kind's `verbs`, words that stand in for the verb only beside a price, a count or a destination.

    So `5 divisions` recruits them, and `Army: 5 divisions` does not.
    """


NO_VERB = Shorthand("")
"""Among a kind's `verbs`, lets its blanks alone be shorthand, as in `2 sloops`. Not for an order that destroys."""


@dataclass(frozen=True, slots=True)
class Blank:
    """One `{blank}` of an order kind's form, and the slot that reads it."""

    name: str
    slot: Slot
    required: bool
    lead_in: str
    """The word in front of it in the form, such as `at`."""


@dataclass(frozen=True, slots=True)
class Form:
    """An order kind's `form`, taken apart for the reader."""

    kind: type[Order]
    verb: str
    phrases: tuple[tuple[str, ...], ...]
    """The stems of the verb and of each of its synonyms."""
    blanks: tuple[Blank, ...]
    words: frozenset[str]
    """Every word that may appear in this kind of order without being a value."""
    shorthands: tuple[tuple[str, ...], ...] = ()
    """The stems of what can stand in for the verb."""

    @property
    def usage(self) -> str:
        """The form as help shows it: `found city <name> [at <site>]`."""
        nouns = {blank.name: blank.slot.noun for blank in self.blanks}
        return BLANK.sub(lambda found: _placeholder(nouns[found[1]]), self.kind.form)


def _placeholder(noun: str) -> str:
    return noun.strip("“”") if noun.startswith("“") else f"<{noun}>"


@lru_cache(maxsize=1024)
def form_of(kind: type[Order]) -> Form:
    """The kind's verbs and blanks, or a `TypeError` if its form and its fields disagree."""
    verb = re.split(r"[\[{:]", kind.form)[0].strip()
    blanks = []
    for found in BLANK.finditer(kind.form):
        name = found[1]
        slot = slot_of(kind, name, Slot)
        # The words since the verb, the last blank or the last optional part.
        between = stems(re.split(r"[}\]]", kind.form[len(verb) : found.start()])[-1])
        lead_in = between[-1] if between else ""
        blanks.append(Blank(name, slot, kind.model_fields[name].is_required(), lead_in))
    phrases = tuple(stems(phrase) for phrase in (verb, *kind.verbs) if not isinstance(phrase, Shorthand))
    words = {*stems(BLANK.sub(" ", kind.form)), *stems(kind.extra_words)}
    shorthands = tuple(stems(phrase) for phrase in kind.verbs if isinstance(phrase, Shorthand))
    words.update(*phrases, *shorthands, *(blank.slot.noted_stems for blank in blanks))
    return Form(kind, verb, phrases, tuple(blanks), frozenset(words), shorthands)


def given_blanks(order: Order) -> list[Blank]:
    """The blanks that the order fills, leaving out those at their default."""
    return [blank for blank in form_of(type(order)).blanks if is_given(order, blank.name)]


def write_order(order: Order, draft: Draft[Any]) -> str:
    """The order as a player would type it."""
    written = {blank.name: blank.slot.write(getattr(order, blank.name), draft) for blank in given_blanks(order)}

    def if_given(optional_part: re.Match[str]) -> str:
        words = optional_part[1]
        return words if all(name in written for name in BLANK.findall(words)) else ""

    form = _OPTIONAL.sub(if_given, order.form)
    # A field at its default is left out even where the form has no brackets round it.
    form = BLANK.sub(lambda found: found[0] if found[1] in written else "", form)
    return BLANK.sub(lambda found: written[found[1]], " ".join(form.split()).replace(" :", ":"))
