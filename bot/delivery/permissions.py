"""The least that the bot needs from a server, and what room a server has."""

import discord

from bot.games.access import ServerRoom
from rules.core.wording.prose import listed

IN_CHANNELS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
ESSENTIAL = IN_CHANNELS | discord.Permissions(manage_channels=True, manage_roles=True)
PASSED_ON = discord.Permissions(
    use_application_commands=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_private_threads=True,
)
"""A bot can allow or deny in a channel only what it holds itself. Games run without these, which it once left out."""
NEEDED = ESSENTIAL | PASSED_ON

MOST_CHANNELS = 500
MOST_ROLES = 250

# Where Discord's settings screen and its API disagree.
_SHOWN_AS = {"read_messages": "View Channels", "send_messages_in_threads": "Send Messages in Threads"}


def invite_url(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED, scopes=("bot", "applications.commands"))


def lacking(me: discord.Member, wanted: discord.Permissions = ESSENTIAL) -> list[str]:
    """Those of the permissions that the bot does not hold, as Discord's settings name them."""
    missing = wanted & ~me.guild_permissions
    return [_SHOWN_AS.get(name, name.replace("_", " ").title()) for name, is_missing in missing if is_missing]


def advice_on_permissions(me: discord.Member) -> str | None:
    """What a server should add, if games run there but the bot cannot set all that their channels need."""
    if not (names := lacking(me, PASSED_ON)):
        return None
    return (
        f"Give my role {listed(names)}, under Server Settings → Roles. I can pass on or withhold only what I hold, so "
        "until then players may be unable to use commands in their channels, or able to talk in threads where they "
        "should only read."
    )


def room_in(guild: discord.Guild) -> ServerRoom | None:
    """What the server has room for, and what the bot lacks there. None while Discord cannot show the server."""
    if guild.unavailable:
        return None
    return ServerRoom(
        lacking(guild.me), channels=MOST_CHANNELS - len(guild.channels), roles=MOST_ROLES - len(guild.roles)
    )
