"""A player's post as it is kept on an order sheet: its whole text, and what became of each piece."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from bot.store.tables import OrderSheetRow
from rules.core.model import Frozen
from rules.core.orders import Filed
from rules.core.reading.pieces import Fate
from rules.core.wording.words import slug


class Mark(Frozen):
    """What became of one piece of a post. Headings and sums have none."""

    line: int
    """Counted from 1."""
    text: str
    fate: Fate
    note: str = ""
    """A booked order as the game writes it, or why the piece was not booked."""
    order: Filed | None = None

    @property
    def is_for_moderator(self) -> bool:
        return self.fate in (Fate.PROSE, Fate.WITHHELD, Fate.REFUSED)


class Post(Frozen):
    """What a player wrote, whole."""

    number: int
    """Among its faction's posts in the turn. A withdrawn post keeps only this, so that no other takes it."""
    author_id: int = 0
    author: str = ""
    text: str = ""
    marks: Sequence[Mark] = ()
    files: Sequence[Annotated[int, Field(ge=1, lt=2**31 - 1)]] = ()
    """The numbers of its pictures, among the game's `PostFile` rows."""

    @property
    def stands(self) -> bool:
        return bool(self.text or self.files)

    @property
    def needs_moderator(self) -> bool:
        return bool(self.files) or any(mark.is_for_moderator for mark in self.marks)


def posts_of(row: OrderSheetRow) -> list[Post]:
    """The posts that stand, oldest first."""
    return [post for post in map(Post.model_validate, row.posts) if post.stands]


def remarks_on(place: str, posts: Sequence[Post]) -> list[str]:
    """What was not booked, and names the place or comes straight after an order that does."""
    remarks = []
    for post in posts:
        order_line = None
        for mark in post.marks:
            names_it = f"-{slug(place)}-" in f"-{slug(mark.note if mark.order else mark.text)}-"
            if mark.order:
                order_line = mark.line if names_it else None
            elif mark.is_for_moderator and (names_it or order_line in (mark.line, mark.line - 1)):
                remarks.append(mark.text)
    return remarks


def next_number(row: OrderSheetRow) -> int:
    """The number for a faction's next post this turn."""
    return max((post["number"] for post in row.posts), default=0) + 1


def put_post(row: OrderSheetRow, post: Post) -> None:
    """Store a post, in place of any with its number."""
    others = [stored for stored in row.posts if stored["number"] != post.number]
    row.posts = sorted([*others, post.model_dump(mode="json")], key=lambda stored: stored["number"])
