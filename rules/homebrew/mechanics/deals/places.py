"""Land that changes hands: a place on the map, or one in a list that is claimed into."""

from collections.abc import Iterator
from fractions import Fraction

from rules.core.errors import Refused
from rules.homebrew.engine.effects import StatChange
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.turn import map_in
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.deals import LAND
from rules.homebrew.mechanics.deals.goods import GOODS, commit_changes, count_held, has_item, listed_worth
from rules.homebrew.mechanics.deals.tradable import Tradable
from rules.homebrew.state.deals import Delivery, Lot
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.view import HomebrewView


class MapPlaces(Tradable):
    """Places on the map. The key is the place's number. Units that stand there stay their owner's."""

    kind = "land"

    def names(self, view: HomebrewView) -> dict[str, list[str]]:
        if view.board is None or not view.house.deals.land:
            return {}
        return {place: [view.board.name(place)] for place in view.board.geography.land}

    def suggestions(self, view: HomebrewView, *, own: bool) -> Iterator[Lot]:
        if view.board is None or not view.house.deals.land:
            return
        owned = view.board.owned(view.faction)
        if own:
            yield from map(self.lot, owned)
            return
        for place in view.board.geography.distances(owned, within=1):
            if view.board.places[place].owner in view.others:
                yield self.lot(place)

    def exists(self, position: FactionPosition, key: str) -> bool:
        board = position.board
        is_land = board is not None and key in board.geography.names and key not in board.geography.seas
        return is_land and position.book.deals.land

    def name(self, position: FactionPosition, key: str) -> str:
        return position.map.name(key)

    def is_public(self, book: RuleBook, key: str) -> bool:
        return book.map is not None and book.map.sight is None

    def require(self, giver: FactionPosition, taker: FactionPosition, lot: Lot) -> None:
        board = giver.map
        is_known = board.sees(lot.key) or board.viewer == giver.faction
        if is_known and board.places[lot.key].owner != giver.faction:
            raise Refused(f"{giver.nation.name} does not hold {board.name(lot.key)}.")

    def hand_over(self, turn: HomebrewTurn, delivery: Delivery) -> None:
        map_in(turn).give(delivery.lot.key, delivery.taker)

    def worth(self, scope: Scope, key: str, *, giving: bool) -> Fraction | None:
        if giving and scope.own.map.places[key].capital:
            return None
        return listed_worth(scope.at(key), LAND)


class ListedPlaces(Tradable):
    """Places in a list that is claimed into. The key is `stat.Name`."""

    kind = "listed-place"

    def names(self, view: HomebrewView) -> dict[str, list[str]]:
        lists = view.taken if view.house.deals.land else {}
        places = {stat: view.house.stats[stat].items or sorted(taken) for stat, taken in lists.items()}
        return {f"{stat}.{place}": [place] for stat in places for place in places[stat]}

    def suggestions(self, view: HomebrewView, *, own: bool) -> Iterator[Lot]:
        for key in self.names(view):
            stat, _, place = key.partition(".")
            if place in view.taken[stat] and (place in view.own.nation.lists[stat]) == own:
                yield self.lot(key)

    def exists(self, position: FactionPosition, key: str) -> bool:
        book = position.book
        stat, _, place = key.partition(".")
        is_claimed_into = any(claim.stat == stat for claim in book.claims.values())
        return book.deals.land and is_claimed_into and has_item(book.stats[stat], place)

    def name(self, position: FactionPosition, key: str) -> str:
        return key.partition(".")[2]

    def require(self, giver: FactionPosition, taker: FactionPosition, lot: Lot) -> None:
        stat, _, place = lot.key.partition(".")
        if not count_held(giver, stat, place):
            raise Refused(f"{giver.nation.name} does not hold {place}.")

    def changes(self, delivery: Delivery) -> list[StatChange]:
        return GOODS.changes(delivery)

    def hand_over(self, turn: HomebrewTurn, delivery: Delivery) -> None:
        commit_changes(turn, delivery, self.changes(delivery))

    def worth(self, scope: Scope, key: str, *, giving: bool) -> Fraction | None:
        return listed_worth(scope, key)
