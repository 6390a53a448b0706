"""A moderator's update: the passages that it is kept as, and the messages that they make."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.messages import File, Message
from bot.render.markup import Markup, plain
from bot.render.parts import WIDEST_LINE, width
from rules.core.turns.events import Audience, Event
from rules.core.wording.pages import Line, Page, Section

# Best first: between lines, between sentences, between words.
_SEAMS = (r"\n", r"(?<=[.!?…。])\s|(?<=[.!?…][\"”’»)*_])\s", r"\s")
_HEADING = re.compile(r"#{1,3} [^\n]*")
_FENCE = "```"
_LONGEST_HEADING = 500


class PassageKind(StrEnum):
    """The values are the kinds of stored events, so they never change."""

    TEXT = "update-text"
    PICTURE = "update-picture"
    MAP = "update-map"
    STATS = "update-stats"


_KINDS = frozenset(PassageKind)


@dataclass(frozen=True, slots=True)
class Passage:
    """A block of an update. It is kept as an event of its turn, so that it goes wherever the record goes."""

    audience: Audience
    kind: PassageKind
    body: str = ""
    """One block of Markdown that mentions nobody; or a picture's key, or its file's name while that is awaited."""
    caption: str = ""

    @property
    def words(self) -> str:
        """Its body without the Markdown."""
        return plain(Markup(self.body))

    @property
    def event(self) -> Event:
        return Event(self.audience, self.kind.value, "The update", self.caption, quote=self.body)


Insert = File | Section
"""What is shown for a picture, the map or the table."""


def is_passage(event: Event) -> bool:
    return event.kind in _KINDS


def passages_in(events: Iterable[Event]) -> list[Passage]:
    return [Passage(one.audience, PassageKind(one.kind), one.quote, one.text) for one in filter(is_passage, events)]


def update_messages(title: str, passages: Sequence[Passage], insert_for: Callable[[Passage], Insert]) -> list[Message]:
    """The messages of an update. Discord shows a picture below its message's text, so each ends a message."""
    messages: list[Message] = []
    sections: list[Section] = []

    def end_message(*files: File) -> None:
        messages.append(Message(Page("" if messages else title, "", sections.copy()), files=files))
        sections.clear()

    for passage in passages:
        if passage.kind is PassageKind.TEXT:
            _add_text(sections, passage.body)
            continue
        insert = insert_for(passage)
        if isinstance(insert, File):
            end_message(insert)
        else:
            sections.append(insert)
    if any(section.lines for section in sections):
        end_message()
    return messages


def _add_text(sections: list[Section], block: str) -> None:
    """Add a block in pieces that each fit one line of a page, which no message cuts. A heading joins the first."""
    above = sections[-1].lines[-1] if sections and sections[-1].lines else None
    heading = ""
    if isinstance(above, Markup) and width(above) < _LONGEST_HEADING and _HEADING.fullmatch(above.rpartition("\n")[2]):
        heading = f"{sections.pop().lines[-1]}\n"
    first, *rest = _pieces(block, WIDEST_LINE - width(heading))
    sections.extend(Section("", [Markup(piece)]) for piece in (heading + first, *rest))


def _pieces(block: str, room: int) -> list[str]:
    if width(block) <= room:
        return [block]
    if block.startswith(_FENCE):
        inside = block.partition("\n")[2].removesuffix(_FENCE).rstrip()
        return [f"{_FENCE}\n{piece}\n{_FENCE}" for piece in _cut(inside, room - 2 * len(f"{_FENCE}\n"))]
    if block.startswith("> "):
        return [piece if piece.startswith(">") else f"> {piece}" for piece in _cut(block, room - len("> "))]
    return list(_cut(block, room))


def _cut(text: str, room: int) -> Iterator[str]:
    """A block that is too long for one message, cut at its best seams."""
    while width(text) > room:
        fitting = text[:room] if width(text[:room]) <= room else text[: room // 2]
        seams = ([found.start() for found in re.finditer(seam, fitting) if found.start()] for seam in _SEAMS)
        at = next((found[-1] for found in seams if found), len(fitting))
        yield text[:at]
        text = text[at:].lstrip("\n").removeprefix(" ")
    yield text


def note(text: str) -> Section:
    """An insert that says what would be there."""
    return Section("", [Line(note=text)])
