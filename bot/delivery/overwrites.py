"""What each kind of access comes to in a channel's permissions."""

from collections.abc import Collection

import discord

from bot.delivery.permissions import ESSENTIAL, IN_CHANNELS, PASSED_ON
from bot.games.shared.layout import Access

Overwrites = dict[discord.Role | discord.Member | discord.Object, discord.PermissionOverwrite]

_NOTHING = discord.Permissions.none()
_READING = discord.Permissions(view_channel=True, read_message_history=True)
# Send Messages has no effect in a thread.
_TALKING = discord.Permissions(send_messages=True, send_messages_in_threads=True, create_public_threads=True)
_ALLOWED_AND_DENIED = {
    Access.NONE: (_NOTHING, discord.Permissions(view_channel=True)),
    Access.READ: (_READING, _TALKING | discord.Permissions(create_private_threads=True)),
    Access.WRITE: (
        _READING | _TALKING | discord.Permissions(attach_files=True, use_application_commands=True),
        _NOTHING,
    ),
}


def overwrite_for(access: Access, me: discord.Member) -> discord.PermissionOverwrite:
    allowed, denied = _ALLOWED_AND_DENIED[access]
    return discord.PermissionOverwrite.from_pair(allowed & _settable(me), denied & _settable(me))


def own_overwrite(me: discord.Member) -> discord.PermissionOverwrite:
    return discord.PermissionOverwrite.from_pair((IN_CHANNELS | PASSED_ON) & _settable(me), _NOTHING)


def has_own_overwrite(channel: discord.abc.GuildChannel) -> bool:
    allowed, _ = channel.overwrites_for(channel.guild.me).pair()
    return allowed >= IN_CHANNELS


def is_outdated(channel: discord.abc.GuildChannel) -> bool:
    """Whether the bot now holds permissions that it could not set when it last did this channel's."""
    me = channel.guild.me
    allowed, denied = channel.overwrites_for(me).pair()
    return has_own_overwrite(channel) and not (allowed | denied) >= (PASSED_ON & me.guild_permissions)


def is_deleted_role(target: discord.Role | discord.Member | discord.Object) -> bool:
    return isinstance(target, discord.Object) and target.type is discord.Role


def by_id(overwrites: Overwrites) -> dict[int, discord.PermissionOverwrite]:
    return {target.id: overwrite for target, overwrite in overwrites.items() if not overwrite.is_empty()}


async def set_each(channel: discord.abc.GuildChannel, planned: Overwrites, game_roles: Collection[int]) -> None:
    """Set the game's own overwrites one by one, and leave the server's.

    Sending the server's back fails if they name a permission that the bot lacks.
    """
    present = by_id(channel.overwrites)
    unplanned = {target: None for target in channel.overwrites if target.id in game_roles}
    for target, overwrite in (unplanned | planned).items():
        if not isinstance(target, discord.Object) and present.get(target.id) != overwrite:
            await channel.set_permissions(target, overwrite=overwrite)


def _settable(me: discord.Member) -> discord.Permissions:
    """The permissions to set. An essential one is never left out, so a private channel is private or not made."""
    return ESSENTIAL | me.guild_permissions
