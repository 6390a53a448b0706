"""A channel's messages as Markdown."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

import discord


def message_text(message: discord.Message) -> str:
    pieces = [message.content]
    for embed in message.embeds:
        pieces += [f"## {embed.title}" if embed.title else "", embed.description or ""]
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    pieces.append(" ".join(_control(item) for row in rows for item in row.children))
    for file in message.attachments:
        pieces.append(f"📎 {file.filename}: {file.description}" if file.description else f"📎 {file.filename}")
    return "\n".join(filter(None, pieces))


def _control(item: object) -> str:
    if isinstance(item, discord.SelectMenu):
        return f"<{item.placeholder}: {' | '.join(option.label for option in item.options)}>"
    return f"[{item.label}]" if isinstance(item, discord.Button) else ""


def readable(text: str, names: Mapping[int, str]) -> str:
    """The text, with mentions and times as a client would show them."""
    text = re.sub(r"<([@#])[!&]?(\d+)>", lambda found: found[1] + names.get(int(found[2]), "unknown"), text)
    text = re.sub(r" \(<t:\d+:R>\)", "", text)
    return re.sub(
        r"<t:(\d+):\w>", lambda found: f"{datetime.fromtimestamp(int(found[1]), UTC):%d %b %Y %H:%M} UTC", text
    )
