"""What goes in a message's place when Discord will not take it as it is."""

from http import HTTPStatus

import discord

from bot.messages import File
from bot.render.markup import escape, with_names
from bot.render.parts import MessagePart
from rules.core.wording.prose import listed, shortened

UNREADABLE = MessagePart(
    text="A message that belonged here was damaged in storage. `/report` repeats a turn's results."
)


def is_refusal_of_content(error: discord.HTTPException) -> bool:
    return error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def stand_ins(part: MessagePart) -> list[MessagePart]:
    """What to try in a refused part's place, best first: it without its files, then its words as a file."""
    names = shortened(listed(file.name for file in part.files), 40)
    # A part's text leaves this much room under Discord's limit.
    missing = f"\n-# Discord refused {escape(names)}." if part.files else ""
    without_files = [part.model_copy(update={"files": [], "text": part.text + missing})] if part.files else []
    words = File("message.txt", f"{part.title}\n{with_names(part.text)}".strip().encode(errors="replace"))
    as_file = MessagePart(text=f"Discord refused this message, so its words are attached.{missing}", ping=part.ping)
    return [*without_files, as_file.model_copy(update={"files": [words]})]
