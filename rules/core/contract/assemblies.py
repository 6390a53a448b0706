"""Groups of factions that the rules keep. The bot gives each a channel, and puts its votes there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.core.model import FactionId
from rules.core.orders import Order


@dataclass(frozen=True, slots=True)
class Ballot:
    """Something to vote on in the open turn."""

    name: str
    question: str
    choices: Mapping[str, Order]
    """The order that casts each vote, by its label."""
    quote: str = ""
    """The mover's own words."""


@dataclass(frozen=True, slots=True)
class Assembly:
    """A group of factions that votes. Its name and its members are public, and its ballots are for the members."""

    key: str
    """Never used again for another, which would inherit its channel."""
    name: str
    members: Sequence[FactionId]
    ballots: Sequence[Ballot] = ()
