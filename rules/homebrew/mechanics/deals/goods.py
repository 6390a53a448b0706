"""Money, other amounts and items, which the giver loses. The key is `stat`, or `stat.Item` for an item of a list."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

from rules.core.errors import Refused
from rules.core.reading.prices import names_of
from rules.core.wording.words import write_number
from rules.homebrew.engine.committing import commit
from rules.homebrew.engine.effects import StatChange
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.stats import Stat, StatType, Visible
from rules.homebrew.mechanics.banking import note_payment
from rules.homebrew.mechanics.catalogue.computer import worth_of
from rules.homebrew.mechanics.deals.tradable import SECTION, Tradable
from rules.homebrew.mechanics.transfers import require_movable
from rules.homebrew.state.deals import Delivery, Lot
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.view import HomebrewView

_SUGGESTED_AMOUNTS = (1, 5, 10, 50)


def known_items(view: HomebrewView, key: str) -> Iterable[str]:
    """The items of a list. If it may hold anything, those that the faction has or can see."""
    stat = view.house.stats[key]
    catalogue = view.house.catalogue
    if stat.items:
        return stat.items
    items = list(view.own.nation.lists[key])
    if catalogue and catalogue.stat == key:
        items += [row.name for row in view.own.rows.values()]
    if stat.visible is Visible.PUBLIC:
        items += [item for other in view.foreign.values() for item in other.nation.lists[key]]
    return dict.fromkeys(items)


def has_item(stat: Stat, item: str) -> bool:
    """Whether the stat is a list that may hold that item."""
    return stat.type is StatType.LIST and bool(item) and (item in stat.items or not stat.items)


def count_held(position: FactionPosition, stat: str, item: str) -> int | None:
    """How many of an item a faction has. None if the list is hidden from the reader."""
    if (held := position.nation.lists.get(stat)) is None:
        return None
    return sum(amount for name, amount in held.items() if key_of(name) == key_of(item))


def listed_worth(scope: Scope, key: str) -> Fraction | None:
    """A thing's `worth` under `[deals]`, which may price an item or its whole list."""
    stat, _, member = key.partition(".")
    worth = scope.book.deals.worth
    formula = worth.get(f"{stat}.{key_of(member)}") or worth.get(stat)
    return scope.number(formula) if formula else None


def commit_changes(turn: HomebrewTurn, delivery: Delivery, changes: list[StatChange]) -> None:
    """Make a delivery's changes to both sides."""
    name_of = turn.state.name_of
    commit(turn, delivery.giver, changes, f"{SECTION}: to {name_of(delivery.taker)}")
    commit(turn, delivery.taker, changes, f"{SECTION}: from {name_of(delivery.giver)}")


def _transferable(book: RuleBook) -> dict[str, Stat]:
    """The stats that are goods. A list that is claimed into holds places, which are another `Tradable`."""
    claimed = {claim.stat for claim in book.claims.values()}
    return {key: stat for key, stat in book.stats.items() if stat.transferable and key not in claimed}


class Goods(Tradable):
    kind = "goods"

    def names(self, view: HomebrewView) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for key, stat in _transferable(view.house).items():
            if stat.type is StatType.LIST:
                names |= {f"{key}.{item}": [item] for item in known_items(view, key)}
            elif currency := view.house.currencies.get(key):
                names[key] = [stat.name, *names_of(currency)]
            else:
                names[key] = [stat.name, *map(str.strip, stat.pattern.split("{}"))]
        return names

    def suggestions(self, view: HomebrewView, *, own: bool) -> Iterator[Lot]:
        for key, stat in _transferable(view.house).items():
            if stat.type is not StatType.LIST:
                yield from (self.lot(key, amount) for amount in _SUGGESTED_AMOUNTS)
            else:
                items = view.own.nation.lists[key] if own else stat.items
                yield from (self.lot(f"{key}.{item}") for item in items)

    def exists(self, position: FactionPosition, key: str) -> bool:
        name, _, item = key.partition(".")
        stat = _transferable(position.book).get(name)
        return stat is not None and (has_item(stat, item) if item else stat.type is not StatType.LIST)

    def name(self, position: FactionPosition, key: str) -> str:
        stat, _, item = key.partition(".")
        return item or position.book.stats[stat].name

    def say(self, position: FactionPosition, lot: Lot) -> str:
        if currency := position.book.currencies.get(lot.key):
            return currency.show(lot.amount)
        return f"{write_number(lot.amount)} {self.name(position, lot.key)}"

    def decimals(self, book: RuleBook, key: str) -> int:
        return book.stats[key].decimals if key in book.stats else 0

    def can_recur(self, key: str) -> bool:
        return True

    def require(self, giver: FactionPosition, taker: FactionPosition, lot: Lot) -> None:
        stat, _, item = lot.key.partition(".")
        require_movable(giver, stat, item)
        spare = self._spare(giver, lot.key)
        if spare is not None and spare < lot.amount:
            held = self.say(giver, lot.model_copy(update={"amount": max(spare, 0)}))
            raise Refused(f"{giver.nation.name} has only {held} to give.")

    def _spare(self, position: FactionPosition, key: str) -> Decimal | int | None:
        name, _, item = key.partition(".")
        if item:
            return count_held(position, name, item)
        stat = position.book.stats[name]
        held: Decimal | None = position.nation.stats_like(stat).get(name)
        return None if held is None else held - max(stat.lowest, Decimal(0))

    def changes(self, delivery: Delivery) -> list[StatChange]:
        stat, _, item = delivery.lot.key.partition(".")
        amount = Fraction(delivery.lot.amount)
        return [StatChange(delivery.giver, stat, -amount, item), StatChange(delivery.taker, stat, amount, item)]

    def hand_over(self, turn: HomebrewTurn, delivery: Delivery) -> None:
        commit_changes(turn, delivery, self.changes(delivery))
        if currency := turn.state.house.currencies.get(delivery.lot.key):
            note_payment(turn, delivery.giver, delivery.taker, currency, delivery.lot.amount)

    def worth(self, scope: Scope, key: str, *, giving: bool) -> Fraction | None:
        if scope.book.currencies and key == scope.book.currency().id:
            return Fraction(1)
        listed = listed_worth(scope, key)
        if listed is None and (row := _row_of(scope.own, key)):
            return worth_of(scope, row, giving=giving)
        return _shop_price(scope, key) if listed is None else listed


def _row_of(position: FactionPosition, key: str) -> str:
    """The key of the catalogue's row that a lot is of, if any."""
    stat, _, item = key.partition(".")
    catalogue = position.book.catalogue
    return key_of(item) if catalogue and stat == catalogue.stat and key_of(item) in position.rows else ""


def _shop_price(scope: Scope, key: str) -> Fraction | None:
    """What one costs, if a purchase adds it and does nothing else."""
    stat, _, item = key.partition(".")
    name = f"{stat}.{key_of(item)}" if item else stat
    for purchase in scope.book.purchases.values():
        if list(purchase.add) == [name] and purchase.price and not (purchase.set or purchase.place):
            price = scope.price(purchase.price)
            gain = scope.number(purchase.add[name])
            if list(price) == [scope.book.currency()] and gain > 0:
                return Fraction(price[scope.book.currency()]) / gain
    return None


GOODS = Goods()
