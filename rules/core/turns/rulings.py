"""Judgment calls: a typed question for the moderator, with a default so that the game never waits."""

from decimal import Decimal

from rules.core.dice import Roll
from rules.core.errors import Refused
from rules.core.model import FactionId, Frozen
from rules.core.turns.events import Audience
from rules.core.wording.prose import number
from rules.core.wording.words import pick, read_number, write_number


class Ruling(Frozen):
    """A question for the moderator.

    With `options` the answer is one of their keys, with `bounds` a number, and with neither any text.
    """

    key: str
    """Says what is being judged (`battle/port-sorrow`), so that it stays the same when the turn is resolved again."""
    question: str
    audience: Audience
    """Who reads the story that comes with the answer. The question itself is for moderators only."""
    default: str
    options: dict[str, str] | None = None
    bounds: tuple[Decimal, Decimal] | None = None
    context: str = ""
    quote: str = ""
    about: str = ""
    """Introduces the story, so its audience reads this too."""
    rolls: tuple[Roll, ...] = ()
    routine: bool = False
    """The default is good enough that the turn need not be held for a human."""
    scene: str = ""
    parties: tuple[FactionId, ...] = ()
    """The moderator is shown what these factions' posts say about the place that is its `scene`."""

    def read(self, typed: str) -> str:
        """A typed answer as the rules will get it, or `Refused`."""
        if self.options is not None:
            return pick(typed, self.options, "answer")
        if self.bounds is None:
            return typed.strip()
        low, high = self.bounds
        value = read_number(typed.replace("%", ""))
        if value is None or not low <= value <= high:
            raise Refused(f"The answer must be a number from {number(low)} to {number(high)}.")
        return write_number(value)


class Answer(Frozen):
    """A moderator's answer to a ruling, and any story for its audience."""

    value: str
    story: str = ""
