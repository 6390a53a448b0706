"""The order kinds that a rule book gives its players."""

from functools import lru_cache

from rules.core.orders import Order
from rules.homebrew.house.book import RuleBook
from rules.homebrew.mechanics.listing import MECHANICS


def order_kinds(book: RuleBook) -> tuple[type[Order], ...]:
    return _declared(book.as_json)


@lru_cache(maxsize=256)
def _declared(book_json: str) -> tuple[type[Order], ...]:
    """The kinds for a rule book, cached because declaring one takes a millisecond and every command asks for all."""
    book = RuleBook.model_validate_json(book_json)
    return tuple(kind for mechanic in MECHANICS for kind in mechanic.order_kinds(book))
