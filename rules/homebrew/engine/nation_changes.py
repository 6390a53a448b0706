"""The changes of nations that a turn's effects call for. They wait for its end, so that no rule loses its faction."""

from dataclasses import dataclass, field
from fractions import Fraction

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.turns.turn import once_a_turn
from rules.homebrew.engine.scope import Scope
from rules.homebrew.house.sections.nations import NationEffect
from rules.homebrew.state.world import HomebrewTurn


@dataclass
class PendingNationChange:
    """A founding, split, merger, renaming or retirement that waits for the turn's end."""

    effect: NationEffect
    cause: FactionId
    """The faction whose rule it was."""
    subject: FactionId
    """The one that it happens to. Empty where a nation is added."""
    other: FactionId
    """The other side of the rule, if it has two."""
    name: str
    amount: Fraction | None
    """Its `share` or its `land`."""
    places: list[PlaceId] = field(default_factory=list)


@once_a_turn
def pending_nation_changes(turn: HomebrewTurn) -> list[PendingNationChange]:
    return []


def request_nation_change(turn: HomebrewTurn, scope: Scope, effect: NationEffect) -> None:
    """Note a change of nations for the turn's end.

    One rule makes one nation of one name in a turn, however many places or factions it strikes.
    """
    own = scope.own.faction
    target = scope.target.own.faction if scope.target else ""
    subject, other = (target, own) if "target" in (effect.of, effect.merge, effect.retire) else (own, target)
    if effect.add is not None:
        subject = ""
        other = ""
    elif effect.split is not None and scope.place:
        subject = scope.own.map.places[scope.place].owner or subject
    name = scope.sentence(effect.name)
    waiting = pending_nation_changes(turn)
    same = (one for one in waiting if one.effect is effect and (one.subject, one.name) == (subject, name))
    if (pending := next(same, None)) is None:
        formula = effect.share or effect.land
        pending = PendingNationChange(effect, own, subject, other, name, scope.number(formula) if formula else None)
        waiting.append(pending)
    if scope.place and scope.place not in pending.places:
        pending.places.append(scope.place)
