"""Turns a command's text options into what their writer meant, before any command or autocomplete reads them."""

from typing import Any

import discord
from discord import app_commands

from bot.app import Turnkeeper
from bot.render.suggestions import without_remarks
from cogs.mentions import is_tag, people_tagged_in, with_tags_named


async def _tidy_options(interaction: discord.Interaction[Any], /) -> bool:
    """Drop a suggestion's remark and name each tag. `extras` keeps each option with its tags, for the audit."""
    command = interaction.command
    if not isinstance(command, app_commands.Command):
        return True
    suggested = {parameter.display_name for parameter in command.parameters if parameter.autocomplete}
    level: Any = interaction.data
    # A subcommand is its group's only option.
    for _ in command.qualified_name.split()[1:]:
        level = level["options"][0]
    for option in level.get("options", ()):
        if option["type"] != discord.AppCommandOptionType.string.value:
            continue
        is_suggested = option["name"] in suggested
        text = without_remarks(option["value"]) if is_suggested else option["value"]
        interaction.extras[option["name"]] = text
        # A tag alone picks someone from a list, where two may share a name.
        if not (is_suggested and is_tag(text)):
            text = with_tags_named(text, await people_tagged_in(text, interaction), interaction.guild)
        option["value"] = text
    return True


async def setup(bot: Turnkeeper) -> None:
    bot.tree.interaction_check = _tidy_options  # type: ignore[method-assign]
