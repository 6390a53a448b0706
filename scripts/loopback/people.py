"""People who play from a script: they type, press, choose and read only where Discord would let them."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from discord import InteractionType, Permissions

from scripts.loopback import interactions, payloads, validation
from scripts.loopback.errors import NotOffered
from scripts.loopback.guild import Guild
from scripts.loopback.interactions import Upload, Value
from scripts.loopback.payloads import BOT_ID, Json, Typist
from scripts.loopback.process import until
from scripts.loopback.state import DiscordState, InteractionCall

_PATIENCE_SECONDS = 60
_SECONDS_FOR_A_LATE_PART = 10
_SECONDS_BETWEEN_PARTS = 0.05


def text_of(messages: Iterable[Json]) -> str:
    """The messages as they read on screen, with buttons and menu options in brackets."""
    lines = []
    for message in messages:
        lines.append(message["content"])
        for embed in message["embeds"]:
            lines += [embed.get("title", ""), embed.get("description", "")]
        for control in validation.controls(message["components"]):
            lines.append(" ".join(f"[{one.get('label')}]" for one in control.get("options", [control])))
    return re.sub(r"\\(\W|_)", r"\1", "\n".join(filter(None, lines))).replace("\N{ZERO WIDTH SPACE}", "")


@dataclass(frozen=True, slots=True)
class BotReply:
    """The bot's answer to one interaction. It shows later parts and edits as they arrive."""

    call: InteractionCall

    def __contains__(self, words: str) -> bool:
        return words in str(self)

    def __repr__(self) -> str:
        return f"Form: {self.call.form['title']}" if self.call.form else text_of(self.call.messages)


class Person:
    """A member of a server. A channel is given by its name or id, and None is their direct messages with the bot."""

    def __init__(self, state: DiscordState, guild: Guild, name: str, *, manager: bool = False) -> None:
        self._state = state
        self._guild = guild
        self.name = name
        self.id = payloads.new_id()
        self.join_server()
        if manager:
            rights = Permissions(
                view_channel=True, send_messages=True, use_application_commands=True, manage_guild=True
            )
            guild.set_roles(self.id, [guild.add_role("Managers", rights.value)["id"]])

    def join_server(self) -> None:
        self._guild.members[self.id] = payloads.member(self.id, self.name)

    def leave_server(self) -> None:
        del self._guild.members[self.id]

    def permissions(self, channel: str | int) -> Permissions:
        return self._guild.permissions(self.id, self._at(channel).channel_id)

    def read(self, channel: str | int | None) -> str:
        return text_of(self._history(channel))

    async def slash(self, channel: str | int | None, command: str, /, **values: Value) -> BotReply:
        return await _answer(interactions.send_command(self._state, self._at(channel), command, values))

    async def suggestions(
        self, channel: str | int | None, command: str, option: str, typed: str = "", /, **values: Value
    ) -> dict[str, str]:
        """The values that the bot suggests for an option, by their labels."""
        call = interactions.send_command(self._state, self._at(channel), command, {**values, option: typed}, option)
        return {choice["name"].strip(): choice["value"] for choice in (await _answer(call)).call.choices}

    async def press(self, label: str, where: BotReply | str | int | None) -> BotReply:
        """Press the newest button with that label, in a reply or a channel."""
        if isinstance(where, BotReply):
            # It may be on a part that is still on its way.
            with suppress(TimeoutError):
                await until(lambda: f"[{label}]" in where, _SECONDS_FOR_A_LATE_PART)
        for message, control in self._controls(where):
            if control["type"] == validation.BUTTON and control.get("label") == label:
                return await self._use(message, control)
        raise NotOffered(f"There is no button called {label}.")

    async def choose(self, label: str, where: BotReply | str | int | None) -> BotReply:
        for message, control in self._controls(where):
            for option in control.get("options", []):
                if option["label"] == label:
                    return await self._use(message, control, values=[option["value"]])
        raise NotOffered(f"No menu offers {label}.")

    async def submit(self, shown: BotReply, *answers: str | Upload | None) -> BotReply:
        """Fill in a form from the top. None leaves a field as it is."""
        if (form := shown.call.form) is None:
            raise NotOffered(f"That is not a form: {shown}")
        fields = [one for one in form["components"] if one["type"] in (validation.ROW, validation.LABEL)]
        data: Json = {"custom_id": form["custom_id"], "components": [], "resolved": {"attachments": {}}}
        for number, field in enumerate(fields):
            [control] = validation.controls([field])
            filled = self._filled(control, answers[number] if number < len(answers) else None, data["resolved"])
            inside = {"components": [filled]} if field["type"] == validation.ROW else {"component": filled}
            data["components"].append({"type": field["type"], **inside})
        opener = shown.call.interaction
        typist = self._at(opener["channel"]["id"])
        return await _answer(
            interactions.send(self._state, typist, InteractionType.modal_submit, data, opener.get("message"))
        )

    def say(self, channel: str | int | None, text: str) -> None:
        typist = self._at(channel)
        if typist.guild_id and not self.permissions(typist.channel_id).send_messages:
            raise NotOffered("They cannot send messages there.")
        say(self._state, typist, text)

    def start_thread(self, channel: str | int, name: str) -> int:
        if not self.permissions(channel).create_public_threads:
            raise NotOffered("They cannot start a thread there.")
        thread = payloads.thread(payloads.new_id(), name, self._at(channel).channel_id, self.id)
        return int(self._guild.add_channel(thread)["id"])

    def _at(self, channel: str | int | None) -> Typist:
        if channel is None or channel == self.id:
            return Typist(0, self.id, self.id)
        return Typist(
            self._guild.id, self._guild.channel_named(channel) if isinstance(channel, str) else channel, self.id
        )

    def _history(self, channel: str | int | None) -> Sequence[Json]:
        typist = self._at(channel)
        if typist.guild_id and not self.permissions(typist.channel_id).read_message_history:
            raise NotOffered("They cannot read that channel.")
        return self._state.channels[typist.channel_id]

    def _controls(self, where: BotReply | str | int | None) -> list[tuple[Json, Json]]:
        """The buttons and menus that can be used, newest first, each with its message."""
        messages = where.call.messages if isinstance(where, BotReply) else self._history(where)
        return [
            (message, control)
            for message in reversed(messages)
            for control in validation.controls(message["components"])
            if not control.get("disabled")
        ]

    async def _use(self, message: Json, control: Json, **chosen: list[str]) -> BotReply:
        return await _answer(interactions.use(self._state, self._at(message["channel_id"]), message, control, **chosen))

    def _filled(self, control: Json, answer: str | Upload | None, resolved: Json) -> Json:
        filled: Json = {"type": control["type"], "custom_id": control["custom_id"]}
        if isinstance(answer, tuple):
            attachment = self._state.attach(*answer)
            resolved["attachments"][str(attachment["id"])] = attachment
            filled["values"] = [str(attachment["id"])]
        elif control["type"] == validation.TEXT_INPUT:
            filled["value"] = (control.get("value") or "") if answer is None else answer
            if len(filled["value"]) > (control.get("max_length") or 4000):
                raise NotOffered("That is too long for its field.")
        else:
            options = control.get("options", [])
            filled["values"] = [
                one["value"] for one in options if one["label"] == answer or (answer is None and one.get("default"))
            ]
        if control.get("required", True) and not (filled.get("value") or filled.get("values")):
            raise NotOffered("A required field is empty.")
        return filled


def say(state: DiscordState, typist: Typist, text: str) -> None:
    """Post a message. The bot is shown its words only if it is direct, or mentions the bot."""
    message: Json = payloads.message(typist.channel_id, payloads.user(typist.user_id)) | {"content": text.strip()}
    message["mentions"] = [payloads.user(int(found)) for found in re.findall(r"<@!?(\d+)>", text)]
    message["mention_roles"] = [int(found) for found in re.findall(r"<@&(\d+)>", text)]
    state.channels[typist.channel_id].append(message)
    if not typist.guild_id:
        state.direct_channels.add(typist.channel_id)
        state.gateway.dispatch(0, "MESSAGE_CREATE", message)
        return
    guild = state.guilds[typist.guild_id]
    member = guild.members[typist.user_id]
    message["author"] = member["user"]
    if guild.permissions(BOT_ID, typist.channel_id).view_channel:
        hidden = {} if any(user["id"] == BOT_ID for user in message["mentions"]) else {"content": ""}
        state.gateway.dispatch(guild.id, "MESSAGE_CREATE", message | hidden | {"guild_id": guild.id, "member": member})


async def _answer(call: InteractionCall) -> BotReply:
    await asyncio.wait_for(call.reply, _PATIENCE_SECONDS)
    # Nothing marks the last part of a reply.
    parts = 0
    while parts < len(call.messages):
        parts = len(call.messages)
        await asyncio.sleep(_SECONDS_BETWEEN_PARTS)
    return BotReply(call)
