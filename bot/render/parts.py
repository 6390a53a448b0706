"""Cutting a message into parts that fit Discord's limits."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

from pydantic import BaseModel, ConfigDict

from bot.maps import jobs
from bot.maps.model import MapToPaint
from bot.messages import Button, File, Message, Picture, Press
from bot.render.commonmark import story_blocks
from bot.render.markup import LINK, Markup, escape, from_rich_text, inline, plain, with_names, with_tags
from bot.render.pictures import Chart, draw_chart, draw_map
from bot.text import ERASED_ID, RichText, Story
from rules.core.wording.pages import Line, Page
from rules.core.wording.prose import shortened

T = TypeVar("T")

LONGEST_PART = 4000
LONGEST_TITLE = 120
"""Escaping can double it, and Discord allows 256."""
LONGEST_ALT_TEXT = 1024
LONGEST_BUTTON_LABEL = 80
MOST_PINGS = 50
MOST_BUTTONS = 25
MOST_FILES = 10
MOST_FILE_BYTES = 20 * 2**20
"""In one message. Discord refuses a request of over 25 MB."""
# Escaping can double a line too, and Discord may count an emoji as two characters.
_LONGEST_LINE = 950
# What one line can take of a part, beside a heading and a label.
WIDEST_LINE = 3000
# Escaping can double it, and Discord allows 2,000 with the status.
_LONGEST_CARD_QUOTE = 800
_BLANK = "…"


class MessagePart(BaseModel):
    """One Discord message. It is stored in the outbox as JSON."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    title: str = ""
    text: str = ""
    colour: int | None = None
    ping: list[int] = []
    author: int | None = None
    buttons: list[Button] = []
    files: list[File] = []
    explains_embeds: bool = False
    card: str = ""
    revises_card: bool = False
    """It is no new message: its text goes above the card's messages, and its buttons replace theirs."""


def width(text: str) -> int:
    """The most characters that Discord may count in it: an emoji can be two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut_to(text: str, most: int) -> str:
    """The text as one line, no wider than that."""
    line = shortened(text, most)
    while width(line) > most:
        line = shortened(line, len(line) - 1)
    return line


def control_label(text: str, most: int = LONGEST_BUTTON_LABEL) -> str:
    """A label that Discord accepts on a button or a menu's option."""
    return cut_to(text, most) or _BLANK


def distinct_buttons(buttons: Sequence[Button]) -> list[Button]:
    """The first button for each press, with a label that fits. Discord refuses two that share an id."""
    firsts: dict[Press, Button] = {}
    for button in buttons:
        firsts.setdefault(button.press, Button(control_label(button.label), button.press, button.style))
    return list(firsts.values())


def drawn(picture: Picture) -> File:
    """Draw a picture, which is a job for a worker process."""
    if isinstance(picture, MapToPaint):
        image = jobs.paint(picture)
    else:
        image = draw_chart(picture) if isinstance(picture, Chart) else draw_map(picture)
    return File("picture.png", image, cut_to(picture.alt_text, LONGEST_ALT_TEXT))


def to_parts(message: Message) -> list[MessagePart]:
    """A message as Discord will take it. Any picture is drawn here, unless `drawn` has made a file of it."""
    page = message.page
    parts = [MessagePart(text=text, colour=page.colour, author=message.author) for text in _fill(markdown_lines(page))]
    parts[0].title = escape(shortened(page.title, LONGEST_TITLE))
    parts[0].ping = [user_id for user_id in dict.fromkeys(message.ping) if user_id != ERASED_ID][:MOST_PINGS]
    parts[0].explains_embeds = message.explains_embeds
    files = list(message.files)
    if message.picture:
        files.append(drawn(message.picture))
    loads = zip_longest(_batches(distinct_buttons(message.buttons), MOST_BUTTONS), _file_batches(files))
    for index, (buttons, attached) in enumerate(loads):
        if index:
            parts.append(MessagePart(colour=page.colour, author=message.author))
        parts[-1].buttons = buttons or []
        parts[-1].files = attached or []
    parts[-1].card = message.card
    for part in parts:
        if not (part.title or part.text or any(file.alt_text for file in part.files)):
            part.text = _BLANK
    return [*(part for earlier in message.preceded_by for part in to_parts(earlier)), *parts]


def card_revision(card: str, status: str, buttons: Sequence[Button], quote: str) -> MessagePart:
    """The part that puts a status line and any quote above a card's messages, and replaces their buttons."""
    text = inline(status)
    if quote:
        text += f"\n> {escape(cut_to(quote, _LONGEST_CARD_QUOTE))}"
    return MessagePart(text=text, buttons=list(buttons), card=card, revises_card=True)


def _batches(items: list[T], size: int) -> list[list[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _file_batches(files: Iterable[File]) -> list[list[File]]:
    batches: list[list[File]] = []
    for file in files:
        together = [*batches[-1], file] if batches else []
        if 0 < len(together) <= MOST_FILES and sum(len(one.data) for one in together) <= MOST_FILE_BYTES:
            batches[-1] = together
        else:
            batches.append([file])
    return batches


def markdown_lines(page: Page) -> Iterator[str]:
    """A page's lead and sections as Discord's Markdown, in lines that each fit a part."""
    paragraphs = [page.lead] if isinstance(page.lead, Markup | RichText) else page.lead.splitlines()
    for paragraph in paragraphs:
        yield from _wrapped(paragraph)
    for section in page.sections:
        lines = [Line(line) if isinstance(line, str) else line for line in section.lines if line]
        if lines:
            # The heading travels with its first line, so that no part ends on it.
            heading = f"\n### {escape(shortened(section.title, LONGEST_TITLE))}\n" if section.title else "\n"
            bullet = "- " if section.title and len(lines) > 1 else ""
            for index, text in enumerate(text for line in lines for text in _line(line, bullet)):
                yield text if index else heading + text


def _line(line: Line, bullet: str) -> Iterator[str]:
    colon = ":" if line.text else ""
    label = f"**{escape(shortened(line.label, 300))}{colon}** " if line.label else ""
    texts = _wrapped(line.text)
    if label and not texts:
        texts = [""]
    for index, text in enumerate(texts):
        yield text if index else f"{bullet}{label}{text}".rstrip()
    yield from (f"> {text}" for text in _quoted(line.quote))
    yield from (f"*{text}*" for text in _wrapped(line.note))


def _quoted(words: str) -> Iterator[str]:
    if isinstance(words, Story):
        for line in "\n\n".join(story_blocks(words)).splitlines():
            yield from _wrapped(Markup(line)) or [""]
    else:
        for paragraph in words.strip().splitlines():
            yield from map(escape, _pieces(paragraph) or [""])


def _wrapped(text: str) -> list[str]:
    """The text as Markdown, in lines that each fit a part."""
    if isinstance(text, RichText):
        text = from_rich_text(text)
    if not isinstance(text, Markup):
        return [inline(piece) for piece in _pieces(text)]
    if width(text) > WIDEST_LINE:
        # Cut as it is, a piece could start with a user's "#", or inside their code. So its words are escaped anew.
        return [with_tags(piece, {}) for piece in _pieces(plain(Markup(with_names(text))))]
    return [text] if text.strip() else []


def _pieces(text: str) -> list[str]:
    """Lines that fit a part once they are escaped. A long link has a line to itself, so that it stays whole."""
    if len(text) <= _LONGEST_LINE:
        return [text] if text.strip() else []
    pieces = []
    for line in textwrap.wrap(text, _LONGEST_LINE, break_on_hyphens=False, break_long_words=False):
        if LINK.search(line) and width(escape(line)) <= WIDEST_LINE:
            pieces.append(line)
        else:
            pieces += textwrap.wrap(line, _LONGEST_LINE, break_on_hyphens=False)
    return pieces


def _fill(lines: Iterable[str]) -> list[str]:
    """Join lines into as few texts as will each fit a part."""
    texts = [""]
    used = 0
    for line in lines:
        size = width(line) + 1
        if used + size > LONGEST_PART:
            texts.append("")
            used = 0
        texts[-1] += f"{line}\n"
        used += size
    return [text.strip().replace("\n\n###", "\n###") for text in texts]


def plain_text(page: Page) -> str:
    """A page for a terminal or a text file."""
    lines = [page.title, page.lead]
    for section in page.sections:
        if section.lines:
            # Empty lines are dropped below, so a space stands for the blank line.
            lines.append(f"\n{section.title}".rstrip(" ") if section.title else " ")
        for line in (Line(line) if isinstance(line, str) else line for line in section.lines):
            lines.append(": ".join(filter(None, (line.label, line.text))))
            lines += [f"  > {quoted}" for quoted in line.quote.splitlines()]
            if line.note:
                lines.append(f"  {line.note}")
    return "\n".join(line.rstrip() for line in lines if line)
