"""Reading a set of orders with any function that reads one. `rules.core.reading.post` tells more of each piece."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.core.errors import Refused
from rules.core.orders import Order
from rules.core.reading.clause import NotAnOrder
from rules.core.reading.pieces import Fate
from rules.core.reading.post import pieces_of
from rules.core.reading.post_lines import lines_of
from rules.core.reading.situation import Situation

Reader = Callable[[str], Order]


@dataclass(frozen=True, slots=True)
class OrderSetItem:
    """One thing that a set says. With neither an order nor a refusal, it is a heading or the player's own sum."""

    line: int
    text: str
    order: Order | None = None
    refusal: Refused | None = None


def order_lines(text: str) -> list[tuple[int, str]]:
    """Each line that says something, with its number and without its bullet, strike-through or quotation."""
    return [(line.index, line.text) for line in lines_of(text) if line.text]


def read_order_set(text: str, read: Reader) -> Iterator[OrderSetItem]:
    """Each thing that the text says. It is read lazily, so that `read` can know of the orders before."""
    for piece in pieces_of(text, Situation(read)):
        if piece.fate is Fate.ASIDE and piece.text == text.strip():
            yield OrderSetItem(
                piece.line, piece.text, refusal=NotAnOrder("There is no order in that. `/help` lists them.")
            )
        else:
            yield OrderSetItem(piece.line, piece.text, piece.order, piece.refusal)
