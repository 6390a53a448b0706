"""What a row's price, upkeep and yield are made of: money, other numbers, and items of lists."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from rules.core.arithmetic import decimal_of
from rules.core.model import FactionId
from rules.core.wording.prose import listed, number
from rules.homebrew.engine.effects import StatChange
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.formulas.functions import LARGEST
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.shared import MONEY


class Good(NamedTuple):
    """A stat, or one item of a list, that a row can cost or yield."""

    stat: str
    item: str = ""
    """Of a list, by its name."""


Goods = dict[Good, Fraction]


def goods_of(position: FactionPosition, amounts: Mapping[str, Decimal], times: Fraction | int = 1) -> Goods:
    """A row's price, upkeep or yield as goods, multiplied by `times`."""
    goods: Goods = {}
    for name, amount in amounts.items():
        if amount and times:
            good = _good_called(position, name)
            goods[good] = goods.get(good, 0) + Fraction(amount) * times
    return goods


def _good_called(position: FactionPosition, name: str) -> Good:
    book = position.book
    key, _, item = name.partition(".")
    if key == MONEY and key not in book.stats:
        return Good(book.currency().id)
    if not item:
        return Good(key)
    if book.catalogue and key == book.catalogue.stat and (row := position.rows.get(item)):
        return Good(key, row.name)
    return Good(key, book.stats[key].member(item) or item.replace("_", " ").title())


def supply_of(position: FactionPosition, good: Good) -> Fraction:
    """How much the faction can part with."""
    stat = position.book.stats[good.stat]
    held = position.nation.holding(good.stat, stat)
    if isinstance(held, dict):
        return Fraction(sum(count for name, count in held.items() if key_of(name) == key_of(good.item)))
    return Fraction(max(Decimal(held) - max(stat.lowest, Decimal(0)), Decimal(0)))


def in_whole_units(book: RuleBook, goods: Goods, rounding: Callable[[Fraction], int]) -> Goods:
    """Each amount, rounded up or down to what its stat can hold."""
    units = {good: Fraction(1 if good.item else book.stats[good.stat].smallest) for good in goods}
    return {good: whole * units[good] for good, amount in goods.items() if (whole := rounding(amount / units[good]))}


def within_largest(goods: Goods) -> Goods:
    """The goods cut down to what a stat holds, since a count times an amount can be far beyond that."""
    return {good: min(max(amount, Fraction(-LARGEST)), Fraction(LARGEST)) for good, amount in goods.items()}


def gains_of(faction: FactionId, goods: Goods) -> Iterator[StatChange]:
    """The changes that give a faction the goods."""
    return (StatChange(faction, good.stat, amount, good.item) for good, amount in goods.items())


def losses_of(faction: FactionId, goods: Goods) -> Iterator[StatChange]:
    """The changes that take the goods from a faction."""
    return gains_of(faction, negated(goods))


def negated(goods: Goods) -> Goods:
    return {good: -amount for good, amount in goods.items()}


def say_good(book: RuleBook, good: Good, amount: Fraction) -> str:
    stat = book.stats[good.stat]
    figure = decimal_of(amount)
    if good.stat in book.currencies:
        return stat.show(figure)
    return f"{number(figure, 4)} {good.item or stat.name}"


def say_goods(book: RuleBook, goods: Goods) -> str:
    """Word the goods, as in `12 gold and 2 Iron`."""
    return listed(say_good(book, good, amount) for good, amount in goods.items())
