"""Rolling between rival claims to one place."""

from collections.abc import Mapping

from rules.core.dice import Roll
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.house.sections.claims import Claim
from rules.homebrew.state.world import HomebrewTurn

SECTION = "Claims"
MOST_ROUNDS = 5
"""Rivals who are still level after so many rolls draw lots."""


def roll_off(
    turn: HomebrewTurn, rivals: Mapping[FactionId, Claim], label: str, *, public: bool, place: PlaceId = ""
) -> tuple[FactionId, list[Roll]]:
    """Have rivals roll for a place. Returns the winner, and every roll that it took."""
    leaders = sorted(rivals)
    rolls = []
    for round_ in range(MOST_ROUNDS):
        if len(leaders) == 1:
            break
        totals = {}
        for faction in leaders:
            scope = TurnScope.of(turn, faction, rivals[faction].name, label).at(place)
            throw = scope.roll(rivals[faction].roll, public=public)
            name = turn.state.name_of(faction)
            totals[faction] = throw.total
            rolls += throw.by(f"{name} again" if round_ else name)
        leaders = [faction for faction in leaders if totals[faction] == max(totals.values())]
    return turn.dice.by_lot(label, leaders)[0], rolls
