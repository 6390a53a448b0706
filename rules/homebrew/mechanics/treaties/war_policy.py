"""Whom a computer player fights, and with whom it makes peace."""

from collections.abc import Iterable

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.homebrew.engine.relations import Relations
from rules.homebrew.house.sections.treaties import Relation
from rules.homebrew.view import HomebrewView

_WORTH_OF_A_PLACE = 0.5
"""In units, for the ones that it will pay for."""
_CLEARLY_STRONGER = 1.25


class WarPolicy:
    """How the computer weighs its neighbours."""

    def __init__(self, view: HomebrewView) -> None:
        self._board = view.own.map
        self._faction = view.faction
        self._relations = Relations(view.own)
        board = self._board
        near = board.geography.distances(board.owned(view.faction), within=1)
        overseas = [place for sea in near if sea in board.geography.seas for place in board.geography.land_beside(sea)]
        self._has_room = any(board.places[one].owner is None for one in near if one not in board.geography.seas)
        self._neighbours = self._owners(near) or self._owners(overseas)
        self._enemies = sorted(filter(self._relations.fights, view.others))

    def _owners(self, places: Iterable[PlaceId]) -> list[FactionId]:
        owners = {self._board.places[place].owner for place in places}
        return sorted(owner for owner in owners if owner and owner != self._faction)

    def _power(self, faction: FactionId) -> float:
        return sum(self._board.all_troops(faction).values()) + _WORTH_OF_A_PLACE * len(self._board.owned(faction))

    def _outmatches(self, other: FactionId) -> bool:
        return self._power(self._faction) > _CLEARLY_STRONGER * self._power(other)

    def approach(self, relation: Relation) -> tuple[FactionId | None, float]:
        """Whom it would seek that relation with, and the chance that it does so this turn."""
        if relation is Relation.WAR:
            unbound = [other for other in self._neighbours if other not in self._relations.by_treaty]
            if not unbound or self._has_room or set(self._enemies) & set(self._neighbours):
                return None, 0
            weakest = min(unbound, key=self._power)
            if self._power(weakest) > self._power(self._faction):
                return None, 0
            return weakest, 0.7 if self._outmatches(weakest) else 0.35
        if relation is Relation.PEACE:
            return max(filter(self._wants_peace, self._enemies), key=self._power, default=None), 0.15
        unbound = [other for other in self._neighbours if other not in (*self._relations.by_treaty, *self._enemies)]
        return max(unbound, key=self._power, default=None), 0.03

    def _wants_peace(self, enemy: FactionId) -> bool:
        return enemy not in self._neighbours or self._power(enemy) > self._power(self._faction)

    def welcomes(self, relation: Relation, other: FactionId) -> bool:
        """Whether it accepts: it binds its hands toward nobody that it could beat, and opens its land to no enemy."""
        if relation is Relation.PASSAGE and other in self._enemies:
            return False
        return other not in self._neighbours or not self._outmatches(other)
