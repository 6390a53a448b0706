"""A blank for a picture, which is filled by a link or by a file that came with the order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.orders import scores
from rules.core.orders.forms import form_of
from rules.core.orders.order import Draft, Order
from rules.core.orders.slots import Match, Slot, Typed
from rules.core.wording.links import links_in


@dataclass(frozen=True, eq=False)
class Picture(Slot):
    """Its field's default is the empty text. It holds a link, or the name of the attached file."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        for link in links_in(typed.source) if typed.stem(at) == "http" else ():
            if link.start() == typed.tokens[at].start:
                yield Match(link[0], sum(token.start < link.end() for token in typed.tokens), scores.MARKED)

    def stand_ins(self, draft: Draft[Any]) -> Sequence[str]:
        return ["https://example.com/picture.png"]


def with_picture(order: Order, attached: Sequence[str]) -> Order:
    """The order with the attached files' names in its blank for a picture, if it has one that is still empty."""
    for blank in form_of(type(order)).blanks if attached else ():
        if isinstance(blank.slot, Picture) and not getattr(order, blank.name):
            return order.model_copy(update={blank.name: ", ".join(attached)})
    return order
