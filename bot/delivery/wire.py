"""A part as discord.py sends it."""

from functools import lru_cache
from io import BytesIO
from typing import Any

import discord

from bot.messages import Button
from bot.render.markup import with_names
from bot.render.parts import MessagePart

COLOUR = 0x2F6F8F
_EMBEDS_HINT = "-# Do my messages look empty? Turn on embeds and link previews, under User Settings → Chat."


class _Upload(discord.File):
    """A file whose bytes are freed when `send` closes it. discord.py would leave them to the garbage collector."""

    def close(self) -> None:
        super().close()
        self.fp.close()


def send_arguments(part: MessagePart, footer: str = "") -> dict[str, Any]:
    """The keywords of discord.py's `send` for a part."""
    colour = COLOUR if part.colour is None else part.colour
    embed = discord.Embed(title=part.title or None, description=with_names(part.text) or None, colour=colour)
    if footer:
        embed.set_footer(text=footer)
    arguments: dict[str, Any] = {"embed": embed}
    content = " ".join(f"<@{user_id}>" for user_id in part.ping)
    if part.explains_embeds:
        content = f"{content}\n{_EMBEDS_HINT}".strip()
    if content:
        arguments["content"] = content
    if part.ping:
        pinged = [discord.Object(user_id) for user_id in part.ping]
        arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=pinged)
    if part.files:
        arguments["files"] = [
            _Upload(BytesIO(file.data), file.name, description=file.alt_text or None) for file in part.files
        ]
    if picture := next((file for file in part.files if file.alt_text), None):
        embed.set_image(url=f"attachment://{picture.name}")
    if part.buttons:
        arguments["view"] = _view_of(tuple(part.buttons))
    return arguments


def posted_button(button: Button) -> discord.ui.Button[Any]:
    style = discord.ButtonStyle[button.style]
    return discord.ui.Button(label=button.label, style=style, custom_id=button.press.custom_id)


@lru_cache(maxsize=64)
def _view_of(buttons: tuple[Button, ...]) -> discord.ui.View:
    """Cached, since every faction's report and panel have the same buttons."""
    view = discord.ui.View(timeout=None)
    for button in buttons:
        view.add_item(posted_button(button))
    # A finished view is only sent, not kept in memory. The cogs answer its buttons by their ids.
    view.stop()
    return view
