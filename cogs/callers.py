"""Who is asking, and what the control that they used was shown for."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.delivery.permissions import room_in
from bot.games.access import Caller, Person
from bot.messages import Press
from cogs.forms import written_in
from rules.core.errors import Refused

Interaction = discord.Interaction[Any]


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(user.id, user.display_name)


def human(member: discord.Member) -> Person:
    """The member as someone who is to be given a seat or a role. A bot is refused."""
    if member.bot:
        raise Refused("A bot cannot take a seat or moderate. The computer already plays every seat that has no player.")
    return person_of(member)


def press_of(interaction: Interaction) -> Press | None:
    """What a button, menu or form of ours asks for. None for a command."""
    data: Any = interaction.data or {}
    return Press.parse(data.get("custom_id", ""))


def caller_of(source: Interaction | discord.Message) -> Caller:
    """Who sent an interaction or a message, and from where."""
    guild = source.guild
    caller = Caller(
        person=person_of(source.author if isinstance(source, discord.Message) else source.user),
        guild_id=guild.id if guild else None,
        channel_id=_channel_id(source),
        room=lambda: room_in(guild) if guild else None,
    )
    if isinstance(source, discord.Message):
        return caller
    caller = replace(caller, command=_as_typed(source), manages_server=source.permissions.manage_guild)
    if (press := press_of(source)) is None:
        return caller
    return replace(
        caller,
        game_id=press.game_id or None,
        turn=press.turn,
        tapped=_label_of(press, source.message),
        message_id=source.message.id if source.message else None,
        written=written_in(source),
    )


def _channel_id(source: Interaction | discord.Message) -> int | None:
    """The channel that it came from. A thread counts as the channel that it is in."""
    channel = source.channel
    if isinstance(channel, discord.Thread):
        return channel.parent_id
    return channel.id if channel else None


def _label_of(press: Press, message: discord.Message | None) -> str:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)] if message else []
    buttons = (item for row in rows for item in row.children if isinstance(item, discord.Button))
    return next((button.label or "" for button in buttons if button.custom_id == press.custom_id), "")


def _as_typed(interaction: Interaction) -> str:
    """The command with its options, as the audit shows it."""
    if not isinstance(interaction.command, app_commands.Command):
        return ""
    words = [f"/{interaction.command.qualified_name}"]
    for name, value in interaction.namespace:
        shown = value.filename if isinstance(value, discord.Attachment) else getattr(value, "mention", value)
        # With its tags, by which `/forget` finds a person.
        words.append(f"{name}: {interaction.extras.get(name, shown)}")
    return " ".join(words)
