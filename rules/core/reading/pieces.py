"""What became of each piece of a post."""

from dataclasses import dataclass
from enum import StrEnum

from rules.core.errors import Refused
from rules.core.orders import Order
from rules.core.reading.clause import NotAnOrder, Withheld
from rules.core.reading.post_lines import PostLine
from rules.core.wording.hedges import Hedge


class Fate(StrEnum):
    """What the reader did with a piece of a post."""

    BOOKED = "booked"
    ASIDE = "aside"
    """A heading, a sum or a pleasantry, which needs nobody."""
    NEAR_MISS = "near miss"
    """Its refusal suggests the order that was probably meant."""
    REFUSED = "refused"
    """It was meant as one of the game's orders, and its refusal names the obstacle."""
    WITHHELD = "withheld"
    """It is not ordered now. Its `hedge` says why."""
    PROSE = "prose"
    """No order of the game's, and so for the moderator."""


class Superseded(Refused):
    """A later line of the same post corrects this one, so nobody need look at it."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A line, or the part of one that has a fate of its own. Only a booked piece has an order."""

    line: int
    """Its line in the post, from 1, counting blank ones."""
    number: str
    """The player's own number or letter for that line, if it is in a numbered list."""
    text: str
    fate: Fate
    order: Order | None = None
    standing: bool = False
    """The player asked for it every turn."""
    note: str = ""
    """Something to tell the player of a booked order, such as that it costs more than they wrote."""
    refusal: Refused | None = None
    """For all but booked pieces and asides. A suggestion that starts with `free:` sends the words to the moderator."""

    @property
    def hedge(self) -> Hedge | None:
        return self.refusal.hedge if isinstance(self.refusal, Withheld) else None

    @property
    def place(self) -> str:
        """Where it is, as the player would say."""
        return f"Item {self.number}" if self.number else f"Line {self.line}"


def aside(line: PostLine, text: str) -> Piece:
    return Piece(line.index, line.number, text, Fate.ASIDE)


def unbooked(line: PostLine, text: str, refusal: Refused, *, standing: bool = False) -> Piece:
    return Piece(line.index, line.number, text, fate_of(refusal), standing=standing, refusal=refusal)


def fate_of(refusal: Refused) -> Fate:
    if isinstance(refusal, Withheld):
        return Fate.WITHHELD
    if refusal.suggestion and not refusal.suggestion.startswith("free:"):
        return Fate.NEAR_MISS
    return Fate.PROSE if isinstance(refusal, NotAnOrder) else Fate.REFUSED
