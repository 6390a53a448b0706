"""Works out what a formula asks about a row of the catalogue, such as `item.attack`."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from rules.homebrew.formulas.functions import Value
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.facts import ITEM_NUMBERS, ITEM_TEXTS
from rules.homebrew.house.sections.catalogue import CatalogueRow, ColumnType, number_in
from rules.homebrew.house.sections.shared import MONEY


def fact_of(book: RuleBook, item: CatalogueRow, held: int, name: str) -> Value:
    """The value of `item.` and that name.

    A blank cell is 0, or no text. A price, an upkeep or a yield is its part in the game's money.
    """
    assert book.catalogue is not None
    if name in ITEM_TEXTS:
        return item.name if name == "name" else item.category
    if name in ("price", "upkeep", "yield"):
        return Fraction(in_money(book, item.yields if name == "yield" else getattr(item, name)))
    if name in ITEM_NUMBERS:
        return Fraction(held if name == "held" else getattr(item, name))
    cell = item.columns.get(name, "")
    return cell if book.catalogue.column_types.get(name) is ColumnType.TEXT else Fraction(number_in(cell) or 0)


def in_money(book: RuleBook, amounts: Mapping[str, Decimal]) -> Decimal:
    """The part of a price, an upkeep or a yield that is in the game's money."""
    money = (MONEY, next(iter(book.currencies), MONEY))
    return sum((amount for key, amount in amounts.items() if key in money), Decimal(0))
