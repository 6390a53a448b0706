"""What a state keeps of effects that are still to come."""

from pydantic import Field

from rules.core.maps.atlas import PlaceId
from rules.core.model import Count, FactionId, Frozen, Positive
from rules.homebrew.house.bindings import Binding, BindingKind
from rules.homebrew.house.parts import Label
from rules.homebrew.house.sections.shared import FurtherEffects

MOST_PENDING = 500
"""Of one faction's effects that are still to come, beyond which it can order no more."""
MOST_KEPT = 2000
"""Likewise, beyond which no rule can leave it more."""


class PendingEffect(Frozen):
    """An effect that is still to come.

    It holds its own copy of the rule, so an amendment leaves a running loan on its old terms.
    """

    faction: FactionId
    name: Label
    effects: FurtherEffects
    due: Count
    """The turn at whose end it next happens."""
    times: Positive
    """How many times it has yet to happen."""
    target: FactionId | None = None
    place: PlaceId = ""
    bindings: dict[str, Binding] = Field(default_factory=dict)
    copies: Positive = 1
    """How many units of a purchase it is for."""
    has_begun: bool = False
    is_secret: bool = False
    """Not even its own faction knows of it."""
    is_covert: bool = False
    """Others are not told whose doing it is."""

    @property
    def last_turn(self) -> int:
        return self.due + (self.times - 1) * self.effects.every

    @property
    def nations(self) -> set[FactionId]:
        """Every faction that it involves."""
        return {self.faction, *filter(None, (self.target, *self._bound(BindingKind.NATION)))}

    @property
    def places(self) -> set[PlaceId]:
        return set(filter(None, (self.place, *self._bound(BindingKind.PLACE))))

    def _bound(self, kind: BindingKind) -> list[str | None]:
        return [binding.value for binding in self.bindings.values() if binding.kind is kind]

    def is_known_to(self, reader: FactionId) -> bool:
        """Whether a faction knows of it.

        A target learns of it once it has felt it. So does its own faction, where the outcome was covert.
        """
        if self.is_secret or (self.is_covert and not self.has_begun):
            return False
        return reader == self.faction or (reader == self.target and self.has_begun and not self.is_covert)

    def without_secrets(self) -> "PendingEffect":
        bindings = {name: Binding(kind=one.kind) if one.is_secret else one for name, one in self.bindings.items()}
        return self.model_copy(update={"bindings": bindings})
