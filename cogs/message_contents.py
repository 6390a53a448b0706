"""The words and files of a user's message, wherever Discord keeps them."""

import re

import discord

from bot.render.markup import Markup, plain
from cogs.mentions import with_tags_named


def text_of(message: discord.Message, bot_id: int) -> str:
    """A message's words, with people named, the mention of the bot left out, and anything forwarded after them."""
    people = {user.id: user.display_name for user in message.mentions}
    paragraphs = [re.sub(f"<@!?{bot_id}>", "", message.content).strip()]
    paragraphs += [f"Sticker: {sticker.name}" for sticker in message.stickers]
    for forwarded in message.message_snapshots:
        # A link's preview is an embed too, but only a rich one holds what a bot said.
        embeds = (embed for embed in forwarded.embeds if embed.type == "rich")
        said = (plain(Markup(text)) for embed in embeds for text in (embed.title, embed.description) if text)
        if words := "\n".join(filter(None, [forwarded.content, *said])):
            paragraphs.append(f"Forwarded:\n{words}")
    return with_tags_named("\n\n".join(filter(None, paragraphs)), people, message.guild)


def attachments_of(message: discord.Message) -> list[discord.Attachment]:
    """A message's own files, and those of anything forwarded."""
    return message.attachments + [file for forwarded in message.message_snapshots for file in forwarded.attachments]
