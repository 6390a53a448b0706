"""What happens to a server without any command: channels and roles change, people return, the bot is removed."""

import discord
from discord.ext import commands

from bot.app import Turnkeeper
from cogs.base import GameCog, Interaction


class ServerEvents(GameCog):
    @commands.Cog.listener()
    async def on_guild_channel_update(self, _: discord.abc.GuildChannel, channel: discord.abc.GuildChannel) -> None:
        self.bot.server_watcher.look_at([channel.guild])

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self.bot.server_watcher.role_deleted(role)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, role: discord.Role) -> None:
        if before.permissions != role.permissions and role in role.guild.me.roles:
            await self.bot.resume_in(role.guild)

    @commands.Cog.listener()
    async def on_member_update(self, before: discord.Member, member: discord.Member) -> None:
        if member == member.guild.me and before.guild_permissions != member.guild_permissions:
            await self.bot.resume_in(member.guild)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def _arrived(self, guild: discord.Guild) -> None:
        await self.bot.resume_in(guild)

    @commands.Cog.listener("on_interaction")
    @commands.Cog.listener("on_message")
    async def _seen(self, source: Interaction | discord.Message) -> None:
        person = source.author if isinstance(source, discord.Message) else source.user
        if isinstance(person, discord.Member) and not person.bot:
            await self.bot.returning_members.check(person)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _moved(self, _: discord.Guild) -> None:
        await self.bot.note_servers()


async def setup(bot: Turnkeeper) -> None:
    await bot.add_cog(ServerEvents(bot))
