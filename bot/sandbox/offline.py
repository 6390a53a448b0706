"""An offline server in which the bot holds only the invite link's permissions."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import discord
from simcord import ChannelHandle, Env, GuildHandle, InteractionResult, MemberActor

from bot.app import Turnkeeper, create_bot
from bot.clock import Clock, wall_clock
from bot.delivery.permissions import NEEDED
from bot.settings import Settings
from rules.core.contract.ruleset import AnyRuleSet

# How long one action may take. Resolving a large game on a busy machine needs more than simcord's default; but
# simcord also sits out any timer that is due within this time, so it stays under the outbox's first retry.
_PATIENCE_SECONDS = 25


@dataclass
class OfflineServer:
    """A simcord server with the bot, a moderator and a #general channel."""

    env: Env
    guild: GuildHandle
    lobby: ChannelHandle
    moderator: MemberActor

    @classmethod
    async def open(cls, env: Env, name: str = "Offline server") -> "OfflineServer":
        guild = env.create_guild(name)
        own_role = next(role for role in env.backend.get_guild(guild.id).roles.values() if role.managed)
        # simcord still asks for Manage Messages where Discord asks for Pin Messages. The bot uses it for nothing else.
        held = NEEDED | discord.Permissions(manage_messages=True)
        env.backend.edit_role(guild.id, own_role.id, {"permissions": held.value})
        managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        server = cls(
            env,
            guild,
            guild.create_text_channel("general"),
            guild.add_member(env.create_user("Moderator"), roles=[managers]),
        )
        await env.settle()
        return server

    @property
    def bot(self) -> Turnkeeper:
        assert isinstance(self.env.bot, Turnkeeper)
        return self.env.bot

    def person(self, name: str) -> MemberActor:
        return self.guild.add_member(self.env.create_user(name))

    def text_channels(self) -> list[ChannelHandle]:
        channels = self.env.backend.get_guild(self.guild.id).channel_ids
        found = (self.env.backend.get_channel(channel_id) for channel_id in channels)
        return [ChannelHandle(self.env, self.guild, one) for one in found if one.type == discord.ChannelType.text.value]

    def channel(self, name: str) -> ChannelHandle:
        """The newest text channel with that name."""
        return [channel for channel in self.text_channels() if channel.name == name][-1]

    def category_of(self, channel: ChannelHandle) -> str:
        """The name of the heading that it is listed under: its category's, or else the server's."""
        parent_id = self.env.backend.get_channel(channel.id).parent_id
        return str(self.env.backend.get_channel(parent_id).name) if parent_id else self.guild.name

    def set_clock(self) -> None:
        """Bring simcord's clock up to the bot's."""
        _catch_up_with(self.env, self.bot)

    def can_read(self, person: MemberActor, channel: ChannelHandle) -> bool:
        allowed = self.env.backend.compute_permissions(self.guild.id, person.id, channel.id)
        return discord.Permissions(allowed).view_channel

    def home_of(self, person: MemberActor) -> ChannelHandle:
        """The first private channel that they can read: a moderator's desk, or a player's faction. Else the lobby."""
        for channel in self.text_channels():
            overwrites = self.env.backend.get_channel(channel.id).overwrites
            hidden = any(
                one.target_id == self.guild.id and discord.Permissions(one.deny).view_channel for one in overwrites
            )
            # A bloc's channel can be older than that of a faction that joined later.
            if hidden and self.can_read(person, channel) and not str(channel.name).startswith("bloc-"):
                return channel
        return self.lobby

    async def create_game(
        self, rules: AnyRuleSet, name: str, scenario: str | None = None, **options: Any
    ) -> InteractionResult:
        if scenario is not None:
            options["scenario"] = ("scenario.toml", scenario.encode())
        return await self.moderator.slash(self.lobby, "game create", ruleset=rules.id, name=name, **options)


def _catch_up_with(env: Env, bot: Turnkeeper) -> None:
    env.backend.advance_clock(max((bot.games.clock() - env.now()).total_seconds(), 0))


def offline_bot(folder: Path, clock: Clock = wall_clock, **settings: Any) -> Turnkeeper:
    """A bot whose database is in that folder. The host's own settings are left unread, and messages are not paced."""
    file = str(folder.absolute() / "turnkeeper.db")
    offline = Settings.model_construct(
        database_url=file, shard_ids=(0,), messages_a_second=10_000, turn_seconds=_PATIENCE_SECONDS - 5
    )
    return create_bot(offline.model_copy(update=settings), clock)


@asynccontextmanager
async def offline_server(bot: Turnkeeper) -> AsyncIterator[OfflineServer]:
    """Run the bot on a new offline server until the block ends, then raise any error that it met."""
    # Not `simcord.run`, which must be left in the task that entered it, as a pytest fixture cannot.
    env = Env(bot, settle_timeout=_PATIENCE_SECONDS)
    # simcord's calendar starts on a fixed day, which would show every deadline as months away.
    _catch_up_with(env, bot)
    env.backend.bot_user.name = "Turnkeeper"
    await env.start()
    try:
        yield await OfflineServer.open(env)
    finally:
        assert isinstance(env.bot, Turnkeeper)
        await env.bot.stop_work()
        await env.shutdown()
    env.raise_errors()
