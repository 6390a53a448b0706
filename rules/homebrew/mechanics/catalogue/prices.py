"""What a row costs a faction today, and what selling it brings."""

from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from math import floor

from rules.core.arithmetic import decimal_of
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house.sections.catalogue import Catalogue, CatalogueRow
from rules.homebrew.mechanics.catalogue.goods import Goods, goods_of, in_whole_units, within_largest
from rules.homebrew.state.stock import held_by_key

_FINEST = 10**10
"""A stored figure has ten decimals."""


def settings_of(scope: Scope) -> Catalogue:
    assert scope.book.catalogue is not None
    return scope.book.catalogue


def consider(scope: Scope, key: str) -> CatalogueRow:
    """Make a row the `item` of the scope's formulas."""
    row = scope.own.rows[key]
    scope.item = row, held_by_key(scope.book, scope.own.nation)[key]
    return row


def _price_factor(scope: Scope) -> Fraction:
    return max(scope.number(settings_of(scope).price_factor, Fraction(1)), Fraction(0))


def price_today(scope: Scope, row: CatalogueRow) -> Goods:
    """The unrounded price of one, for the row that the scope is considering."""
    return goods_of(scope.own, row.price, _price_factor(scope))


def deep_discount(scope: Scope) -> Decimal | None:
    """Today's share of the listed price, if a sale at the listed price would bring more."""
    factor = _price_factor(scope)
    # A `resale` that divides by how many are held cannot be worked out before the first is bought.
    with suppress(FormulaError):
        if factor >= scope.number(settings_of(scope).resale):
            return None
    return decimal_of(Fraction(floor(factor * _FINEST), _FINEST)) if factor < 1 else None


def resale_share(scope: Scope, row: CatalogueRow) -> Fraction:
    """The share of the listed price that a sale brings."""
    share = max(scope.number(settings_of(scope).resale), Fraction(0)) * _resale_factor(scope, row)
    return min(share, Fraction(scope.own.nation.discounts.get(row.key, share)))


def resale_today(scope: Scope, row: CatalogueRow, count: int) -> Goods:
    """What selling so many brings, rounded down."""
    goods = goods_of(scope.own, row.price, resale_share(scope, row) * count)
    return in_whole_units(scope.book, within_largest(goods), floor)


def _resale_factor(scope: Scope, row: CatalogueRow) -> Fraction:
    """The price factor for a sale.

    No more than if the faction owned nothing, or it could buy in bulk and sell at the price that this drove up.
    """
    factor = _price_factor(scope)
    settings = settings_of(scope)
    own = scope.own
    bare = own.nation.model_copy(update={"lists": {**own.nation.lists, settings.stat: {}}, "sites": {}})
    newcomer = Scope(replace(own, nation=bare), work=scope.work).at(scope.place)
    newcomer.item = row, 0
    try:
        return min(factor, _price_factor(newcomer))
    except FormulaError:
        return factor
