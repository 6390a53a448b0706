"""Comparing what is really in a server with what a game should have."""

from collections.abc import Collection, Mapping

import discord

from bot.delivery.overwrites import by_id, overwrite_for, own_overwrite
from bot.games.lifecycle.repair import Findings
from bot.games.shared.layout import ChannelPlan, ServerLayout
from bot.store.tables import DiscordPlace


async def survey(
    guild: discord.Guild, layout: ServerLayout, places: Mapping[str, DiscordPlace], users: Collection[int]
) -> Findings:
    """Find which channels and roles are missing or altered, who has left, and who holds which role."""
    findings = Findings()
    ids = {key: place.discord_id for key, place in places.items()}
    roles = {ids[plan.key]: plan.key for plan in layout.roles if plan.key in ids and guild.get_role(ids[plan.key])}
    findings.missing = {plan.key for plan in layout.roles} - set(roles.values())
    for plan in layout.channels:
        await _look_at(guild, plan, ids, findings)
    for user_id in users:
        try:
            member = await guild.fetch_member(user_id)
        except discord.NotFound:
            findings.departed.add(user_id)
        else:
            findings.names[user_id] = member.display_name
            findings.held |= {(roles[role.id], user_id) for role in member.roles if role.id in roles}
    return findings


async def _look_at(guild: discord.Guild, plan: ChannelPlan, ids: Mapping[str, int], findings: Findings) -> None:
    try:
        # Discord need not list a channel that the bot cannot see, so unlisted is not deleted.
        channel = guild.get_channel(ids[plan.key]) or await guild.fetch_channel(ids[plan.key])
    except (KeyError, discord.NotFound):
        findings.missing.add(plan.key)
    except discord.Forbidden:
        findings.locked.add(plan.key)
    else:
        if isinstance(channel, discord.Thread) or not channel.permissions_for(guild.me).view_channel:
            findings.locked.add(plan.key)
        elif by_id(channel.overwrites) != _planned(guild, plan, ids) or (plan.category and channel.category is None):
            findings.altered.add(plan.key)


def _planned(
    guild: discord.Guild, plan: ChannelPlan, ids: Mapping[str, int]
) -> dict[int | None, discord.PermissionOverwrite]:
    me = guild.me
    roles = {ids.get(role) if role else guild.id: overwrite_for(access, me) for role, access in plan.access.items()}
    return {me.id: own_overwrite(me), **roles}
