"""What an atlas is made from, and whom it is for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.render.reports import Results
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.model import FactionId
from rules.core.turns.events import MODERATORS, Audience, everyone, only

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Edition:
    """Whom an atlas is for. By default, the public."""

    faction: FactionId | None = None
    whole: bool = False
    """With everyone's secrets."""
    editable: bool = False
    """The moderator's copy, which can edit the places sheet."""

    def audience_in(self, state: AnyState) -> Audience:
        """Whose knowledge the edition holds in that state.

        Before its birth and after its fall, a faction sees what the public does.
        """
        if self.whole:
            return MODERATORS
        if self.faction is not None and self.faction in state.seats:
            return only(self.faction)
        return everyone()


PUBLIC = Edition()
EVERYTHING = Edition(whole=True)
MODERATORS_COPY = Edition(whole=True, editable=True)


@dataclass(frozen=True, slots=True)
class Moment:
    """One stop of the slider."""

    state: AnyState
    results: Results | None = None
    """Those of the turn that left the state. None for the present, if it has changed since the last turn."""


@dataclass(frozen=True, slots=True)
class AtlasSource:
    """All that an atlas is made from."""

    name: str
    rules: AnyRuleSet
    story: str
    """The scenario's."""
    moments: Iterable[Moment]
    """Oldest first. It is read once, since a long game's states would not all fit in memory."""
    map_files: Mapping[str, bytes]
    """By digest."""
    pictures: Mapping[str, bytes]
    """Those of the moderators' updates, by key."""
