"""Sends the bot an interaction as Discord's app would, or refuses as the app would."""

from collections.abc import Mapping

from discord import AppCommandOptionType as OptionType
from discord import InteractionType

from scripts.loopback import payloads, validation
from scripts.loopback.errors import NotOffered
from scripts.loopback.payloads import BOT_ID, Json, Typist
from scripts.loopback.state import DiscordState, InteractionCall

Upload = tuple[str, bytes]
Value = str | int | float | bool | Upload
"""A user is given by id."""

_IN_GUILD = 0
_IN_DIRECT_MESSAGE = 1


def send_command(
    state: DiscordState, typist: Typist, command: str, values: Mapping[str, Value], focused: str = ""
) -> InteractionCall:
    """Send a slash command. With an option in focus, it asks for suggestions instead."""
    name, *subcommands = command.split()
    declared = _usable_command(state, typist, name)
    data: Json = {"id": declared["id"], "name": name, "type": 1, "resolved": {}}
    level = data
    for subcommand in subcommands:
        declared = _option(declared, subcommand)
        level["options"] = [{"type": declared["type"], "name": subcommand}]
        level = level["options"][0]
    missing = [one["name"] for one in declared.get("options", []) if one.get("required") and one["name"] not in values]
    if missing and not focused:
        raise NotOffered(f"/{command} needs {missing}.")
    level["options"] = []
    for key, value in values.items():
        option = _option(declared, key)
        if key == focused:
            if not option.get("autocomplete"):
                raise NotOffered(f"{key} has no suggestions.")
            entered = {"value": str(value).strip(), "focused": True}
        else:
            entered = {"value": _entered(state, typist, option, value, data["resolved"])}
        level["options"].append({"type": option["type"], "name": key, **entered})
    return send(state, typist, InteractionType.autocomplete if focused else InteractionType.application_command, data)


def use(state: DiscordState, typist: Typist, message: Json, control: Json, **chosen: list[str]) -> InteractionCall:
    """Press a button, or choose `values` from a menu."""
    data = {"custom_id": control["custom_id"], "component_type": control["type"], **chosen}
    return send(state, typist, InteractionType.component, data, message)


def send(
    state: DiscordState, typist: Typist, kind: InteractionType, data: Json, message: Json | None = None
) -> InteractionCall:
    interaction_id = payloads.new_id()
    interaction: Json = {
        "id": interaction_id,
        "application_id": BOT_ID,
        "type": kind.value,
        "token": str(interaction_id),
        "version": 1,
        "attachment_size_limit": validation.LARGEST_FILE,
        "data": data,
        **_origin(state, typist),
    }
    if message is not None:
        interaction["message"] = message
    call = state.calls[interaction["token"]] = InteractionCall(interaction)
    state.gateway.dispatch(typist.guild_id, "INTERACTION_CREATE", interaction)
    return call


def _origin(state: DiscordState, typist: Typist) -> Json:
    if not typist.guild_id:
        state.direct_channels.add(typist.channel_id)
        user = payloads.user(typist.user_id)
        channel = {"id": typist.channel_id, "type": payloads.DIRECT, "recipients": [user]}
        return {"context": _IN_DIRECT_MESSAGE, "channel": channel, "user": user}
    guild = state.guilds[typist.guild_id]
    held = guild.permissions(typist.user_id, typist.channel_id)
    if not (guild.available and held.view_channel):
        raise NotOffered("They cannot see that channel.")
    return {
        "context": _IN_GUILD,
        "guild_id": guild.id,
        "channel": guild.channels[typist.channel_id],
        "member": guild.members[typist.user_id] | {"permissions": str(held.value)},
        "app_permissions": str(guild.permissions(BOT_ID, typist.channel_id).value),
    }


def _usable_command(state: DiscordState, typist: Typist, name: str) -> Json:
    command: Json | None = state.commands.get(name)
    if command is None:
        raise NotOffered(f"/{name} is not registered.")
    context = _IN_GUILD if typist.guild_id else _IN_DIRECT_MESSAGE
    if context not in (command.get("contexts") or [context]):
        raise NotOffered(f"/{name} is not offered there.")
    if typist.guild_id:
        held = state.guilds[typist.guild_id].permissions(typist.user_id, typist.channel_id)
        if not (held.send_messages and held.use_application_commands):
            raise NotOffered("A command needs Send Messages and Use Application Commands.")
        if int(command.get("default_member_permissions") or 0) & ~held.value:
            raise NotOffered(f"/{name} is hidden from them.")
    return command


def _option(declared: Json, name: str) -> Json:
    options: list[Json] = declared.get("options", [])
    for option in options:
        if option["name"] == name:
            return option
    raise NotOffered(f"{declared['name']} has no {name}.")


def _entered(state: DiscordState, typist: Typist, option: Json, value: Value, resolved: Json) -> Value:
    """The value as it is sent. A user or file is also added to `resolved`."""
    if isinstance(value, tuple):
        attachment = state.attach(*value)
        resolved.setdefault("attachments", {})[str(attachment["id"])] = attachment
        return str(attachment["id"])
    if option["type"] == OptionType.user.value:
        member = state.guilds[typist.guild_id].members.get(int(value))
        resolved.setdefault("users", {})[str(value)] = member["user"] if member else payloads.user(int(value))
        if member:
            resolved.setdefault("members", {})[str(value)] = member
        return str(value)
    value = value.strip() if isinstance(value, str) else value
    if isinstance(value, str):
        fits = option.get("min_length", 0) <= len(value) <= option.get("max_length", 6000)
    else:
        fits = option.get("min_value", value) <= value <= option.get("max_value", value)
    choices = [choice["value"] for choice in option.get("choices", [])]
    is_text = option["type"] == OptionType.string.value
    if not fits or isinstance(value, str) != is_text or (choices and value not in choices):
        raise NotOffered(f"{option['name']} does not take {value!r}.")
    return value
