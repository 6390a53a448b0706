"""What happened, and who may know."""

from dataclasses import dataclass, replace
from enum import IntEnum

from rules.core.dice import Roll
from rules.core.model import FactionId


@dataclass(frozen=True, slots=True)
class Audience:
    """Who may know of something: everyone, or only some factions. Moderators are part of every audience."""

    public: bool
    factions: tuple[FactionId, ...]

    def includes(self, faction: FactionId) -> bool:
        return self.public or faction in self.factions


def only(*factions: FactionId) -> Audience:
    """An audience of those factions alone."""
    return Audience(False, tuple(sorted(set(factions))))


def everyone(*concerned: FactionId) -> Audience:
    """The audience of the gazette. The factions `concerned` find it in their own reports as well."""
    return Audience(True, tuple(sorted(set(concerned))))


MODERATORS = only()

STORY = "story"
"""The kind of event that holds a moderator's story about a ruling."""
FOR_THE_RECORD = "for-the-record"
"""The kind of event that notes what a moderator did, such as seeing the dice early."""


class Weight(IntEnum):
    """How much an event matters. The weightiest event that a reader may see is the headline of their report."""

    ROUTINE = 0
    """Told while there is little of it, and else counted in one line, with the rest a tap away."""
    NOTABLE = 1
    """Always told, unless a crowded turn leaves no room."""
    MAJOR = 2
    """Told first, and the last to be left out."""


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened in a turn, and who is told of it."""

    audience: Audience
    kind: str
    """A stable tag for tests and statistics, such as `uprising`."""
    section: str
    """The heading that it is reported under."""
    text: str
    """Plain sentences. Never Markdown: the renderer escapes all of it."""
    weight: Weight = Weight.ROUTINE
    rolls: tuple[Roll, ...] = ()
    """Dice that the whole audience may see. No other die reaches a player."""
    quote: str = ""
    """A player's or moderator's own words, set apart from the bot's."""
    ruling: str = ""
    """The key of the ruling that decided it. The moderator's story about that ruling is told beside it."""
    secret_roll: bool = False
    """A die that its audience may not see had a part in it."""
    personal: tuple[tuple[FactionId, str], ...] = ()
    """The text as each faction reads it in its own report, where that differs."""

    def told_to(self, faction: FactionId) -> "Event":
        """The event as that faction reads it in its own report."""
        text = dict(self.personal).get(faction)
        return self if text is None else replace(self, text=text)
