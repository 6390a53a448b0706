"""The ruling on a faction's posts: the moderator's reply to whatever in them was not booked."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.model import FactionId
from rules.core.turns.events import Weight, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Turn

_KEY = "posted-orders/"


def post_ruling(faction: FactionId, name: str, summary: str, *, routine: bool) -> Ruling:
    """The ruling on one faction's posts.

    It holds none of the player's words, which can then be erased without altering the game's history.
    """
    return Ruling(
        key=f"{_KEY}{faction}",
        question=f"What comes of {name}'s post?",
        audience=only(faction),
        default="",
        context=summary,
        about="In reply to your post:",
        routine=routine,
    )


def poster_of(ruling: Ruling) -> FactionId | None:
    """The faction whose posts a ruling is about, or None if it is about something else."""
    return ruling.key.removeprefix(_KEY) if ruling.key.startswith(_KEY) else None


def answer_posts(turn: Turn[Any], rulings: Sequence[Ruling], answers: Mapping[str, object]) -> None:
    """Ask each ruling, and tell a faction whose post went unanswered."""
    for ruling in rulings:
        turn.ask(ruling)
        if ruling.key not in answers and not ruling.routine:
            text = "Your post had no reply from the moderator. Only the orders that were booked from it counted."
            turn.tell(ruling.audience, "post-unanswered", "Your own plans", text, weight=Weight.ROUTINE)
