"""Whom a faction's units fight, and whose land they may cross."""

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.house.sections.treaties import Relation
from rules.homebrew.state.board import Board
from rules.homebrew.state.provinces import Province


class Relations:
    """How one faction stands toward each other.

    Factions are at peace until war is declared; but under rules with no war to declare, they are at war.
    """

    def __init__(self, position: FactionPosition) -> None:
        self.faction = position.faction
        treaties = position.book.treaties
        can_declare = any(treaty.relation is Relation.WAR for treaty in treaties.values())
        self._usual = Relation.PEACE if can_declare else Relation.WAR
        self.by_treaty: dict[FactionId, Relation] = {}
        for relation in (Relation.PEACE, Relation.PASSAGE, Relation.WAR):
            self.by_treaty |= {
                tie.other: relation for tie in position.ties if treaties[tie.treaty].relation is relation
            }

    def fights(self, other: FactionId | None) -> bool:
        return other is not None and other != self.faction and self.by_treaty.get(other, self._usual) is Relation.WAR

    def may_enter(self, province: Province) -> bool:
        owner = province.owner
        return owner is None or owner == self.faction or self.by_treaty.get(owner, self._usual) is not Relation.PEACE

    def enemies_in(self, province: Province) -> list[FactionId]:
        return list(filter(self.fights, province.units))

    def must_halt_in(self, province: Province) -> bool:
        return self.fights(province.owner) or bool(self.enemies_in(province))

    def can_take(self, board: Board, place: PlaceId) -> bool:
        """Whether its units would take the place, if they held it."""
        owner = board.places[place].owner
        if owner is not None:
            return self.fights(owner)
        return place not in board.geography.seas and board.book.map is not None and board.book.map.occupy
