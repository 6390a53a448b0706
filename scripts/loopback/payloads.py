"""The least of Discord's JSON that discord.py accepts."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import discord

Json = dict[str, Any]

BOT_ID = 1234567890
TOKEN = "MTIzNDU2Nzg5MA.loopback.not-a-real-token"
TEXT = 0
DIRECT = 1
CATEGORY = 4
THREAD = 11
EPHEMERAL = 1 << 6


@dataclass(frozen=True, slots=True)
class Typist:
    """Someone in a channel. For direct messages the server is 0, and the channel is the user's id."""

    guild_id: int
    channel_id: int
    user_id: int


class Snowflakes:
    """Ids that rise, and that carry the time as Discord's do."""

    def __init__(self) -> None:
        self._last = 0

    def __call__(self) -> int:
        self._last = max(self._last + 1, discord.utils.time_snowflake(datetime.now(UTC)))
        return self._last


new_id = Snowflakes()


def on_the_wire(data: Any, key: str = "") -> Any:
    """The data with its ids as strings, as Discord sends them."""
    if isinstance(data, dict):
        return {name: on_the_wire(value, name) for name, value in data.items()}
    if isinstance(data, list):
        return [on_the_wire(item, key) for item in data]
    is_id = key in ("id", "roles", "mention_roles") or key.endswith("_id")
    return str(data) if is_id and isinstance(data, int) else data


def user(user_id: int, name: str = "someone") -> Json:
    return {"id": user_id, "username": name, "discriminator": "0", "avatar": None, "bot": user_id == BOT_ID}


def application() -> Json:
    about = {"id": BOT_ID, "name": "Turnkeeper", "description": "", "icon": None, "verify_key": ""}
    return about | {"bot_public": False, "bot_require_code_grant": False, "owner": user(1)}


def ready(shard: list[int], guild_ids: list[int], address: str) -> Json:
    session = {"v": 10, "session_id": "loopback", "resume_gateway_url": address, "shard": shard}
    guilds = [{"id": guild_id, "unavailable": True} for guild_id in guild_ids]
    return session | {"user": user(BOT_ID), "application": {"id": BOT_ID, "flags": 0}, "guilds": guilds}


def member(user_id: int, name: str = "someone", roles: Iterable[int] = ()) -> Json:
    return {"user": user(user_id, name), "roles": list(roles), "joined_at": datetime.now(UTC).isoformat(), "flags": 0}


def role(role_id: int, name: str, permissions: int = 0, position: int = 0) -> Json:
    looks = {"colors": {"primary_color": 0}, "position": position}
    return {"id": role_id, "name": name, "permissions": str(permissions), **looks}


def channel(
    channel_id: int, name: str, kind: int = TEXT, overwrites: Iterable[Json] = (), parent_id: int | None = None
) -> Json:
    about = {"id": channel_id, "name": name, "type": kind, "position": 0, "parent_id": parent_id}
    return about | {"permission_overwrites": [one | {"id": int(one["id"])} for one in overwrites]}


def thread(thread_id: int, name: str, parent_id: int, owner_id: int) -> Json:
    metadata = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": datetime.now(UTC).isoformat()}
    about = {"owner_id": owner_id, "message_count": 0, "member_count": 1, "thread_metadata": metadata}
    return channel(thread_id, name, THREAD, parent_id=parent_id) | about


def message(channel_id: int, author: Json) -> Json:
    """A message with nothing in it yet."""
    blank: Json = {
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
    }
    flags = {"type": 0, "flags": 0, "pinned": False, "mention_everyone": False, "tts": False}
    times = {"timestamp": datetime.now(UTC).isoformat(), "edited_timestamp": None}
    return blank | flags | times | {"id": new_id(), "channel_id": channel_id, "author": author}
