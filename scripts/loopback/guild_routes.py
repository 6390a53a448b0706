"""The routes for a server's roles, members and channels."""

import re

from discord import Permissions

from scripts.loopback import payloads
from scripts.loopback.buckets import RENAME_CHANNEL
from scripts.loopback.errors import Error, ErrorResponse
from scripts.loopback.guild import Guild
from scripts.loopback.payloads import BOT_ID, Json
from scripts.loopback.requests import BotRequest, Routes

_MOST_ROLES = 250
_MOST_CHANNELS = 500
_MOST_IN_A_CATEGORY = 50
_MANAGE_CHANNELS = Permissions(manage_channels=True)
_MANAGE_ROLES = Permissions(manage_roles=True)


def _guild(request: BotRequest) -> Guild:
    return request.state.guild(request.id("guild"))


def _get_guild(request: BotRequest) -> Json:
    return {
        key: value for key, value in _guild(request).payload().items() if key not in ("channels", "threads", "members")
    }


def _get_role(request: BotRequest) -> Json:
    if (role := _guild(request).roles.get(request.id("role"))) is None:
        raise ErrorResponse(Error.UNKNOWN_ROLE)
    return role


def _create_role(request: BotRequest) -> Json:
    guild = _guild(request)
    permissions = int(request.body.get("permissions", 0))
    guild.require(_MANAGE_ROLES | Permissions(permissions))
    if len(guild.roles) >= _MOST_ROLES:
        raise ErrorResponse(Error.TOO_MANY_ROLES)
    return guild.add_role(_name(request), permissions)


def _edit_role(request: BotRequest) -> Json:
    _guild(request).require_above(request.id("role"))
    return _guild(request).edit_role(request.id("role"), name=_name(request))


def _delete_role(request: BotRequest) -> None:
    _guild(request).require_above(request.id("role"))
    _guild(request).delete_role(request.id("role"))


def _get_member(request: BotRequest) -> Json:
    if (member := _guild(request).members.get(request.id("user"))) is None:
        raise ErrorResponse(Error.UNKNOWN_MEMBER)
    return member


def _give_role(request: BotRequest) -> None:
    _guild(request).require_above(request.id("role"))
    _guild(request).set_roles(request.id("user"), {*_get_member(request)["roles"], request.id("role")})


def _take_role(request: BotRequest) -> None:
    _guild(request).require_above(request.id("role"))
    _guild(request).set_roles(request.id("user"), set(_get_member(request)["roles"]) - {request.id("role")})


def _list_channels(request: BotRequest) -> list[Json]:
    guild = _guild(request)
    return [one for one in guild.payload()["channels"] if guild.permissions(BOT_ID, one["id"]).view_channel]


def _create_channel(request: BotRequest) -> Json:
    guild = _guild(request)
    kind = request.body.get("type", payloads.TEXT)
    guild.require(_MANAGE_CHANNELS)
    if len(guild.payload()["channels"]) >= _MOST_CHANNELS:
        raise ErrorResponse(Error.TOO_MANY_CHANNELS)
    name = _channel_name(request, kind)
    overwrites = _overwrites(request.body.get("permission_overwrites", []), guild)
    return guild.add_channel(payloads.channel(payloads.new_id(), name, kind, overwrites, _parent(request, guild)))


def _get_channel(request: BotRequest) -> Json:
    guild = request.state.guild_of(request.id("channel"))
    guild.require(Permissions.none(), request.id("channel"))
    return guild.channels[request.id("channel")]


def _edit_channel(request: BotRequest) -> Json:
    channel = _get_channel(request)
    guild = request.state.guild_of(channel["id"])
    changes: Json = {}
    guild.require(_MANAGE_CHANNELS, channel["id"])
    if "permission_overwrites" in request.body:
        guild.require(_MANAGE_ROLES, channel["id"])
        changes["permission_overwrites"] = _overwrites(request.body["permission_overwrites"], guild)
    if "parent_id" in request.body:
        changes["parent_id"] = _parent(request, guild)
    if "name" in request.body:
        request.state.buckets.spend_unannounced(RENAME_CHANNEL, request.path["channel"])
        changes["name"] = _channel_name(request, channel["type"])
    return guild.edit_channel(channel["id"], **changes)


def _replace_overwrite(request: BotRequest, sent: list[Json]) -> None:
    channel = _get_channel(request)
    guild = request.state.guild_of(channel["id"])
    guild.require(_MANAGE_ROLES, channel["id"])
    others = [one for one in channel["permission_overwrites"] if one["id"] != request.id("target")]
    guild.edit_channel(channel["id"], permission_overwrites=others + _overwrites(sent, guild))


def _set_overwrite(request: BotRequest) -> None:
    _replace_overwrite(request, [request.body | {"id": request.id("target")}])


def _delete_channel(request: BotRequest) -> Json:
    guild = request.state.guild_of(request.id("channel"))
    guild.require(_MANAGE_CHANNELS, request.id("channel"))
    return guild.delete_channel(request.id("channel"))


def _name(request: BotRequest) -> str:
    name = str(request.body["name"]).strip()
    if not 1 <= len(name) <= 100:
        raise ErrorResponse(Error.INVALID_FORM, "name: must be between 1 and 100 in length")
    return name


def _channel_name(request: BotRequest, kind: int) -> str:
    return re.sub(r"\s+", "-", _name(request).lower()) if kind == payloads.TEXT else _name(request)


def _parent(request: BotRequest, guild: Guild) -> int | None:
    if request.body.get("parent_id") is None:
        return None
    parent_id = int(request.body["parent_id"])
    if guild.channels.get(parent_id, {}).get("type") != payloads.CATEGORY:
        raise ErrorResponse(Error.INVALID_FORM, "parent_id: Category does not exist")
    if sum(one["parent_id"] == parent_id for one in guild.channels.values()) >= _MOST_IN_A_CATEGORY:
        raise ErrorResponse(Error.INVALID_FORM, "parent_id: Maximum number of channels in category reached (50)")
    return parent_id


def _overwrites(sent: list[Json], guild: Guild) -> list[Json]:
    """The overwrites as they are stored, unless the bot may not set them.

    A bot can allow or deny only what it holds, and Manage Roles only as an administrator.
    """
    overwrites = [one | {"id": int(one["id"])} for one in sent]
    held = guild.permissions(BOT_ID)
    settable = held if held.administrator else held & ~_MANAGE_ROLES
    for overwrite in overwrites:
        if not (held.manage_roles and settable >= Permissions(int(overwrite["allow"]) | int(overwrite["deny"]))):
            raise ErrorResponse(Error.MISSING_PERMISSIONS)
    return [one | {"allow": str(one["allow"]), "deny": str(one["deny"])} for one in overwrites]


ROUTES: Routes = {
    "GET /guilds/{guild}": _get_guild,
    "GET /guilds/{guild}/roles": lambda request: list(_guild(request).roles.values()),
    "POST /guilds/{guild}/roles": _create_role,
    "GET /guilds/{guild}/roles/{role}": _get_role,
    "PATCH /guilds/{guild}/roles/{role}": _edit_role,
    "DELETE /guilds/{guild}/roles/{role}": _delete_role,
    "GET /guilds/{guild}/members/{user}": _get_member,
    "PUT /guilds/{guild}/members/{user}/roles/{role}": _give_role,
    "DELETE /guilds/{guild}/members/{user}/roles/{role}": _take_role,
    "GET /guilds/{guild}/channels": _list_channels,
    "POST /guilds/{guild}/channels": _create_channel,
    "GET /channels/{channel}": _get_channel,
    "PATCH /channels/{channel}": _edit_channel,
    "DELETE /channels/{channel}": _delete_channel,
    "PUT /channels/{channel}/permissions/{target}": _set_overwrite,
    "DELETE /channels/{channel}/permissions/{target}": lambda request: _replace_overwrite(request, []),
}
