"""Technology, which the giver keeps. The key is `stat` for its next level, or `stat.Name` for one rung or item."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from rules.core.errors import Refused
from rules.homebrew.engine.effects import StatChange
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.scope import Scope
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.stats import Stat, StatType
from rules.homebrew.mechanics.deals.goods import commit_changes, count_held, has_item, known_items, listed_worth
from rules.homebrew.mechanics.deals.tradable import Tradable
from rules.homebrew.state.deals import Delivery, Lot
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.view import HomebrewView


def _teachable(book: RuleBook, *kinds: StatType) -> dict[str, Stat]:
    return {key: stat for key, stat in book.stats_of(*kinds).items() if stat.teachable}


def _level(position: FactionPosition, key: str) -> Decimal | int | None:
    """How far a faction has got in a stat. None if that is hidden from the reader."""
    stat = position.book.stats[key]
    held: Decimal | str | None = position.nation.stats_like(stat).get(key)
    return stat.rungs.index(held) if isinstance(held, str) else held


class Levels(Tradable):
    """The levels of a ladder or a number that can be taught."""

    kind = "level"

    def _stats(self, book: RuleBook) -> dict[str, Stat]:
        return _teachable(book, StatType.NUMBER, StatType.LADDER)

    def names(self, view: HomebrewView) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for key, stat in self._stats(view.house).items():
            names[key] = [stat.name, f"level of {stat.name}", f"{stat.name} level"]
            names |= {f"{key}.{rung}": [rung, f"{stat.name} {rung}"] for rung in stat.rungs[1:]}
        return names

    def suggestions(self, view: HomebrewView, *, own: bool) -> Iterator[Lot]:
        return map(self.lot, self._stats(view.house))

    def exists(self, position: FactionPosition, key: str) -> bool:
        name, _, rung = key.partition(".")
        stat = self._stats(position.book).get(name)
        return stat is not None and (not rung or rung in stat.rungs[1:])

    def name(self, position: FactionPosition, key: str) -> str:
        name, _, rung = key.partition(".")
        stat = position.book.stats[name]
        if not rung:
            return f"a level of {stat.name}"
        return rung if rung.startswith(stat.name) else f"{stat.name} {rung}"

    def can_recur(self, key: str) -> bool:
        return "." not in key

    def one_a_turn(self, key: str) -> str:
        return key.partition(".")[0]

    def require(self, giver: FactionPosition, taker: FactionPosition, lot: Lot) -> None:
        name, _, rung = lot.key.partition(".")
        stat = giver.book.stats[name]
        taught = _level(giver, name)
        learnt = _level(taker, name)
        if rung:
            wanted = stat.rungs.index(rung)
            if taught is not None and taught < wanted:
                raise Refused(f"{giver.nation.name} has not reached {rung}.")
            if learnt is not None and learnt != wanted - 1:
                raise Refused(f"{rung} is not the next level of {stat.name} for {taker.nation.name}.")
        elif self.is_outgrown(giver, taker, lot):
            raise Refused(f"{giver.nation.name} is not a level ahead of {taker.nation.name} in {stat.name}.")

    def is_had(self, taker: FactionPosition, delivery: Delivery) -> bool:
        name, _, rung = delivery.lot.key.partition(".")
        learnt = _level(taker, name)
        return bool(rung) and learnt is not None and learnt >= taker.book.stats[name].rungs.index(rung)

    def is_outgrown(self, giver: FactionPosition, taker: FactionPosition, lot: Lot) -> bool:
        name, _, rung = lot.key.partition(".")
        taught = _level(giver, name)
        learnt = _level(taker, name)
        return not rung and taught is not None and learnt is not None and taught < learnt + 1

    def changes(self, delivery: Delivery) -> list[StatChange]:
        return [StatChange(delivery.taker, delivery.lot.key.partition(".")[0], Fraction(1))]

    def hand_over(self, turn: HomebrewTurn, delivery: Delivery) -> None:
        commit_changes(turn, delivery, self.changes(delivery))

    def worth(self, scope: Scope, key: str, *, giving: bool) -> Fraction | None:
        return listed_worth(scope, key)


class Discoveries(Tradable):
    """The items of a list that can be taught."""

    kind = "discovery"

    def names(self, view: HomebrewView) -> dict[str, list[str]]:
        lists = _teachable(view.house, StatType.LIST)
        return {f"{key}.{item}": [item] for key in lists for item in known_items(view, key)}

    def suggestions(self, view: HomebrewView, *, own: bool) -> Iterator[Lot]:
        for key in _teachable(view.house, StatType.LIST):
            known = view.own.nation.lists[key]
            yield from (self.lot(f"{key}.{item}") for item in known_items(view, key) if (item in known) == own)

    def exists(self, position: FactionPosition, key: str) -> bool:
        name, _, item = key.partition(".")
        stat = _teachable(position.book, StatType.LIST).get(name)
        return stat is not None and has_item(stat, item)

    def name(self, position: FactionPosition, key: str) -> str:
        return key.partition(".")[2]

    def require(self, giver: FactionPosition, taker: FactionPosition, lot: Lot) -> None:
        stat, _, item = lot.key.partition(".")
        if count_held(giver, stat, item) == 0:
            raise Refused(f"{giver.nation.name} does not have {item}.")
        if count_held(taker, stat, item):
            raise Refused(f"{taker.nation.name} already has {item}.")

    def is_had(self, taker: FactionPosition, delivery: Delivery) -> bool:
        stat, _, item = delivery.lot.key.partition(".")
        return bool(count_held(taker, stat, item))

    def changes(self, delivery: Delivery) -> list[StatChange]:
        stat, _, item = delivery.lot.key.partition(".")
        return [StatChange(delivery.taker, stat, Fraction(1), item)]

    def hand_over(self, turn: HomebrewTurn, delivery: Delivery) -> None:
        commit_changes(turn, delivery, self.changes(delivery))

    def worth(self, scope: Scope, key: str, *, giving: bool) -> Fraction | None:
        return listed_worth(scope, key)
