"""A treaty as part of a bargain, by its key. It binds both sides, whichever of them offers it."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from rules.core.errors import Refused
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.scope import Scope, Unknowable
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.treaties import Treaty
from rules.homebrew.mechanics.deals.goods import listed_worth
from rules.homebrew.mechanics.deals.tradable import Tradable
from rules.homebrew.mechanics.treaties.limits import require_free
from rules.homebrew.mechanics.treaties.mechanic import conclude
from rules.homebrew.state.deals import Delivery, Lot
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.rule_orders import formulas_refusing
from rules.homebrew.view import HomebrewView


def _negotiable(book: RuleBook) -> dict[str, Treaty]:
    """The treaties whose own order has no price or limit that a deal would get round."""
    return {
        key: rule
        for key, rule in book.treaties.items()
        if not (rule.is_unequal or rule.price or rule.per_turn or rule.group)
    }


def _has_room(scope: Scope, key: str) -> bool:
    """Whether the faction may have one more of a treaty.

    The cause is not given, as it may be a secret treaty or a private figure.
    """
    try:
        require_free(scope, key)
    except Refused:
        return False
    return True


class Treaties(Tradable):
    kind = "treaty"

    def names(self, view: HomebrewView) -> dict[str, list[str]]:
        return {key: [rule.name, *rule.aliases] for key, rule in _negotiable(view.house).items()}

    def suggestions(self, view: HomebrewView, *, own: bool) -> Iterator[Lot]:
        return map(self.lot, () if own else _negotiable(view.house))

    def exists(self, position: FactionPosition, key: str) -> bool:
        return key in _negotiable(position.book)

    def name(self, position: FactionPosition, key: str) -> str:
        return position.book.treaties[key].spoken

    def is_public(self, book: RuleBook, key: str) -> bool:
        return not book.treaties[key].secret

    def require(self, giver: FactionPosition, taker: FactionPosition, lot: Lot) -> None:
        rule = giver.book.treaties[lot.key]
        if giver.has(lot.key, taker.faction) or taker.has(lot.key, giver.faction):
            raise Refused(f"That {rule.name.lower()} is already in force.")
        for scope in (Scope(giver, taker), Scope(taker, giver)):
            with formulas_refusing(), suppress(Unknowable):
                if not (scope.holds(rule.requires) and _has_room(scope, lot.key)):
                    raise Refused(f"{scope.own.nation.name} does not meet the terms of {rule.spoken}.")

    def is_had(self, taker: FactionPosition, delivery: Delivery) -> bool:
        return taker.has(delivery.lot.key, delivery.giver)

    def hand_over(self, turn: HomebrewTurn, delivery: Delivery) -> None:
        conclude(turn, delivery.lot.key, delivery.giver, delivery.taker)

    def worth(self, scope: Scope, key: str, *, giving: bool) -> Fraction | None:
        return listed_worth(scope, key)
