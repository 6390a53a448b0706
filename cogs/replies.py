"""Sending a reply or a refusal."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot.delivery.refusals import FAILURES, reason
from bot.delivery.wire import send_arguments
from bot.logs import kind_of
from bot.messages import Message
from bot.render.markup import inline
from bot.render.parts import LONGEST_PART, to_parts
from bot.work.threads import in_thread
from rules.core.errors import Refused
from rules.core.wording.prose import shortened

Send = Callable[..., Awaitable[Any]]
"""Takes the keywords of discord.py's `send`."""

_log = logging.getLogger(__name__)
# Escaping can double it, and Discord allows 2,000.
_LONGEST_REFUSAL = 950
_FEW_LINES = 30
_ALREADY_ACKNOWLEDGED = 40060


async def acknowledge(interaction: discord.Interaction[Any]) -> None:
    """Defer the reply. Discord allows three seconds for this, and then fifteen minutes for the reply."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=True)


def reply_to(interaction: discord.Interaction[Any], *, public: bool = False) -> Send:
    """A way to answer an interaction, whether or not it has been acknowledged."""

    async def send(**arguments: Any) -> None:
        if interaction.response.is_done():
            # The command may have deleted the very channel that it was typed in.
            with suppress(discord.NotFound):
                await interaction.followup.send(ephemeral=not public, **arguments)
        else:
            await interaction.response.send_message(ephemeral=not public, **arguments)

    return send


async def send_message(send: Send, message: Message, view: discord.ui.View | None = None) -> None:
    """Send a message in parts. A view goes on the last, in place of the message's own buttons."""
    parts = to_parts(message) if _is_short(message) else await in_thread(to_parts, message)
    for part in parts:
        arguments = send_arguments(part)
        if view and part is parts[-1]:
            arguments["view"] = view
        await send(**arguments)


def _is_short(message: Message) -> bool:
    """Whether it is quicker to cut into parts here than to hand to a thread."""
    lines = [line for section in message.page.sections for line in section.lines]
    is_alone = not (message.picture or message.preceded_by)
    return is_alone and len(lines) <= _FEW_LINES and len(str(message.page)) <= LONGEST_PART


async def report_error(send: Send, error: BaseException) -> None:
    """Tell someone why their command failed: the one error handler.

    A refusal is passed on as it is. Anything else is a fault of ours.
    """
    if isinstance(error, Refused):
        text = str(error)
    elif isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED:
        # While two processes overlap, both hear each command, and the first to acknowledge it does the work.
        return
    elif isinstance(error, discord.HTTPException | discord.RateLimited):
        _log.error("Discord failed a command: %s", kind_of(error))
        text = f"Discord stopped me ({reason(error)}). Check whether it took effect before you try again."
    else:
        _log.error("A command failed.", exc_info=error)
        text = "Something went wrong on my side. Check whether it took effect before you try again."
    with suppress(*FAILURES):
        await send(content=inline(shortened(text, _LONGEST_REFUSAL)))


async def report_lost_reply(send: Send, error: Exception) -> None:
    """Say that a command has taken effect although its reply failed, so that nobody repeats it."""
    _log.error("A command's reply failed.", exc_info=error)
    cause = f" ({reason(error)})" if isinstance(error, FAILURES) else ""
    with suppress(*FAILURES):
        await send(content=inline(f"I could not show my reply{cause}. Anything that the command changes is done."))
