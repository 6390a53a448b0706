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
    """A link to a picture, or the name of the attached file. Its field's default is the empty text."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        if typed.stem(at) != "http":
            return
        for link in links_in(typed.source):
            if link.start() == typed.tokens[at].start:
                up_to_its_end = [token for token in typed.tokens if token.start < link.end()]
                yield Match(link[0], len(up_to_its_end), scores.MARKED)

    def stand_ins(self, draft: Draft[Any]) -> Sequence[str]:
        return ["https://example.com/picture.png"]


def with_picture(order: Order, attached: Sequence[str]) -> Order:
    """The order with the attached files' names in its blank for a picture, if it has one that is still empty."""
    if not attached:
        return order
    for blank in form_of(type(order)).blanks:
        if isinstance(blank.slot, Picture) and not getattr(order, blank.name):
            return order.model_copy(update={blank.name: ", ".join(attached)})
    return order
