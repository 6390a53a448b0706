"""The right to buy a player's design, by the design's key. Once it is paid for, its owner cannot take it back."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.mechanics.deals.tradable import Tradable
from rules.homebrew.state.deals import Delivery, Lot
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.view import HomebrewView

_SPELLINGS = ("licence", "license")


class Licences(Tradable):
    kind = "licence"

    def names(self, view: HomebrewView) -> dict[str, list[str]]:
        return {
            key: [form.format(word, design.row.name) for word in _SPELLINGS for form in ("{1} {0}", "{0} for {1}")]
            for key, design in view.own.designs.items()
        }

    def suggestions(self, view: HomebrewView, *, own: bool) -> Iterator[Lot]:
        return (self.lot(key) for key, design in view.own.designs.items() if (design.owner == view.faction) == own)

    def exists(self, position: FactionPosition, key: str) -> bool:
        return key in position.designs

    def name(self, position: FactionPosition, key: str) -> str:
        return f"the {position.designs[key].row.name} licence"

    def require(self, giver: FactionPosition, taker: FactionPosition, lot: Lot) -> None:
        design = giver.designs[lot.key]
        if design.owner != giver.faction:
            raise Refused(f"{design.row.name} is not a design of {giver.nation.name}.")
        if design.licences.get(taker.faction) is False:
            raise Refused(f"{taker.nation.name} already has that licence for good.")

    def is_had(self, taker: FactionPosition, delivery: Delivery) -> bool:
        return taker.designs[delivery.lot.key].licences.get(taker.faction) is False

    def hand_over(self, turn: HomebrewTurn, delivery: Delivery) -> None:
        designs = turn.state.designs
        key = delivery.lot.key
        licences = {**designs[key].licences, delivery.taker: False}
        designs[key] = designs[key].model_copy(update={"licences": licences})
