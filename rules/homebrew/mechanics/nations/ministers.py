"""The checks and the topic of `[nations.ministers]`."""

from collections.abc import Iterable, Iterator

from rules.core.orders import Order
from rules.core.orders.forms import form_of
from rules.core.orders.ministers import LEADER, powers_in_words
from rules.core.orders.responses import Accept, Decline
from rules.core.turns.free_orders import FreeOrder, SecretOrder
from rules.core.wording.prose import listed
from rules.core.wording.words import slug, stems
from rules.homebrew.house.book import RuleBook
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter

_IN_EVERY_GAME = (Accept, Decline, FreeOrder, SecretOrder)


def faults_of_ministers(book: RuleBook, kinds: Iterable[type[Order]]) -> Iterator[str]:
    openings = (form_of(kind).verb for kind in (*kinds, *_IN_EVERY_GAME))
    verbs = {stems(opening)[:1]: opening.split()[0] for opening in openings}
    for title, powers in book.nations.ministers.items():
        if slug(title) == slug(LEADER):
            yield f"nations.ministers.{title}: every nation has a {LEADER}, who may give any order; leave it out"
        for power in powers:
            if stems(power)[:1] not in verbs:
                known = listed((f"`{verb}`" for verb in sorted(verbs.values())), "or")
                yield f"nations.ministers.{title}: no order starts as `{power}` does; start it with {known}"


def topics(writer: TopicWriter) -> Iterator[TopicText]:
    if ministers := writer.book.nations.ministers:
        lead = f"A nation's {LEADER} may give any order, and readies the team. Each minister may give only some."
        yield "Ministers", [lead, *(f"{title}: {powers_in_words(powers)}." for title, powers in ministers.items())]
