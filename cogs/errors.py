"""Errors that a command raises before it reaches its use case."""

from discord import app_commands

from bot.app import Turnkeeper
from cogs.base import Interaction
from cogs.replies import reply_to, report_error
from rules.core.errors import Refused


async def on_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    cause: BaseException = error
    if isinstance(error, app_commands.CommandInvokeError):
        cause = error.original
    elif isinstance(error, app_commands.TransformerError):
        cause = Refused("That person is not a member of this server.")
    await report_error(reply_to(interaction), cause)


async def setup(bot: Turnkeeper) -> None:
    bot.tree.error(on_error)
