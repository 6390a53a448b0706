"""The ways that a player reaches the moderators: `/pm`, a DM, a mention, a reply, and the message menu."""

from collections import deque
from collections.abc import Callable, Sequence
from datetime import datetime

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import Turnkeeper
from bot.games.access import Request
from bot.games.desk import tickets
from bot.games.playing import posting
from bot.messages import File, Message
from cogs.base import GameCog, Interaction, caller_of
from cogs.inputs import read_file, read_files
from cogs.message_contents import attachments_of, text_of
from cogs.replies import Send, acknowledge, reply_to, report_error
from rules.core.errors import Refused

OpenTicket = Callable[[str, Sequence[File]], Request[Message]]

_EDITS_REMEMBERED = 1000
_SEND_ON = "In your faction's channel, hold or right-click it and choose Apps → Send to the moderators; or use `/pm`."
_ROLE_HINT = f"That mentions my role and not me, so I cannot read it, and it is no ticket. {_SEND_ON}"
_FORWARD_HINT = f"I cannot read a forward in a server, so it is no ticket. {_SEND_ON}"
_REPLY_HINT = f"Discord did not show me that reply, which happens when its ping is off, so it is no ticket. {_SEND_ON}"


class MessageCommands(GameCog):
    def __init__(self, bot: Turnkeeper) -> None:
        super().__init__(bot)
        self._edits_heard: deque[tuple[int, datetime | None]] = deque(maxlen=_EDITS_REMEMBERED)

    @app_commands.command()
    @app_commands.describe(message="What you want to say", file="Something to attach")
    async def pm(self, interaction: Interaction, message: str, file: discord.Attachment | None = None) -> None:
        """Send the moderators a private message."""
        await acknowledge(interaction)
        await self.run(interaction, tickets.open_ticket(message, [await read_file(file)] if file else []))

    async def cog_load(self) -> None:
        for name, callback in (("Send to the moderators", self.send_on), ("Post as my orders", self.post_as_orders)):
            self.bot.tree.add_command(app_commands.guild_only(app_commands.ContextMenu(name=name, callback=callback)))

    async def post_as_orders(self, interaction: Interaction, message: discord.Message) -> None:
        await acknowledge(interaction)
        if message.author.id != interaction.user.id:
            raise Refused("Only a message of your own can be your orders.")
        await self._hand_to(reply_to(interaction), interaction, message, posting.give_message)

    async def send_on(self, interaction: Interaction, message: discord.Message) -> None:
        await acknowledge(interaction)
        await self._hand_to(reply_to(interaction), interaction, message, tickets.open_ticket_from_channel)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._hear(message, tickets.open_ticket)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        message = event.message
        # Discord also reports a pin, or a link's preview, as an edit. Those leave the time of the last edit as it was.
        edit = (message.id, message.edited_at)
        if message.edited_at and self._is_for_me(message) and edit not in self._edits_heard:
            self._edits_heard.append(edit)
            await self._hear(message, tickets.open_ticket_for_edit)

    def _is_for_me(self, message: discord.Message) -> bool:
        """Whether it is a direct message, a mention or a reply with its ping on: all that Discord lets the bot read."""
        if message.author.bot or message.is_system():
            return False
        return message.guild is None or self.bot.user in message.mentions

    async def _hear(self, message: discord.Message, use_case: OpenTicket) -> None:
        if self._is_for_me(message):
            if message.guild is None:
                await self._hand_to(message.channel.send, message, message, use_case)
            # Outside a faction's channel a mention is only conversation.
            elif await self._is_in_own_channel(message):
                await self._hand_to(message.reply, message, message, use_case)
        elif hint := await self._hint(message):
            await report_error(message.reply, Refused(hint))

    async def _hint(self, message: discord.Message) -> str | None:
        """What to tell someone whose message seems meant for the bot, if Discord keeps its text from the bot."""
        if message.author.bot or message.is_system() or message.guild is None:
            return None
        # Else each such message would earn a 403, and Discord bans a host for too many.
        if not _can_reply(message, message.guild.me):
            return None
        if any(role.managed and role in message.guild.me.roles for role in message.role_mentions):
            return _ROLE_HINT
        answered = message.reference.resolved if message.reference else None
        if message.message_snapshots:
            hint = _FORWARD_HINT
        elif isinstance(answered, discord.Message) and answered.author == self.bot.user:
            hint = _REPLY_HINT
        else:
            return None
        return hint if await self._is_in_own_channel(message) else None

    async def _is_in_own_channel(self, message: discord.Message) -> bool:
        try:
            await self.bot.games.run(caller_of(message), tickets.check_channel())
        except Refused:
            return False
        return True

    async def _hand_to(
        self, send: Send, source: Interaction | discord.Message, message: discord.Message, use_case: OpenTicket
    ) -> None:
        """Hand a message's words and files to a use case, and reply."""
        try:
            files = await read_files(attachments_of(message))
        except Refused as refusal:
            await report_error(send, refusal)
            return
        text = text_of(message, self.bot.user.id if self.bot.user else 0)
        if message.guild and message.reference and not (message.content or files or text):
            await report_error(send, Refused(_REPLY_HINT))
        else:
            await self.serve(send, caller_of(source), self.work(use_case(text, files)))


def _can_reply(message: discord.Message, me: discord.Member) -> bool:
    held = message.channel.permissions_for(me)
    in_thread = isinstance(message.channel, discord.Thread)
    return held.read_message_history and (held.send_messages_in_threads if in_thread else held.send_messages)


async def setup(bot: Turnkeeper) -> None:
    await bot.add_cog(MessageCommands(bot))
