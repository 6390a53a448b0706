"""Puts names in place of the tags that Discord sends for people, roles, channels and emoji."""

import re
from collections.abc import Mapping
from typing import Any

import discord

from bot.games.people.acquaintances import names_known_to

_TAG = re.compile(r"<(?P<kind>@&|@!?|#|a?(?P<emoji>:\w+:))(?P<id>\d{1,18}|[1-8]\d{18})>")
_USER_KINDS = ("@", "@!")


def is_tag(text: str) -> bool:
    return _TAG.fullmatch(text) is not None


def with_tags_named(text: str, people: Mapping[int, str], guild: discord.Guild | None) -> str:
    """The text as its writer saw it. A tag for something unknown stays."""

    def name(tag: re.Match[str]) -> str:
        key = int(tag["id"])
        if tag["emoji"]:
            return tag["emoji"]
        if tag["kind"] in _USER_KINDS and key in people:
            return f"@{people[key]}"
        if tag["kind"] == "@&" and guild and (role := guild.get_role(key)):
            return f"@{role.name.removeprefix('@')}"
        if tag["kind"] == "#" and guild and (channel := guild.get_channel_or_thread(key)):
            return f"#{channel.name}"
        return tag[0]

    return _TAG.sub(name, text)


async def people_tagged_in(text: str, interaction: discord.Interaction[Any]) -> dict[int, str]:
    """The names of those tagged in a text: from what Discord sent with it, or else from the caller's games."""
    tagged = {int(tag["id"]) for tag in _TAG.finditer(text) if tag["kind"] in _USER_KINDS}
    data: Any = interaction.data
    resolved = data.get("resolved", {})
    names = {}
    for key, user in resolved.get("users", {}).items():
        nickname = resolved.get("members", {}).get(key, {}).get("nick")
        names[int(key)] = nickname or user.get("global_name") or user["username"]
    if unnamed := tagged - names.keys():
        names |= await names_known_to(interaction.client.database, interaction.user.id, unnamed)
    return names
