"""What every cog does: run one use case for whoever is asking, and give one reply."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import discord
from discord.ext import commands

from bot.app import Turnkeeper
from bot.delivery.live_screens import Work
from bot.delivery.receipts import receipt
from bot.games.access import Caller, NeedsAnswer, Request
from bot.games.replies.forms import Form
from bot.games.replies.screens import AfterAttending, Screen
from bot.games.running.finding import WhichGame
from bot.games.running.questions import given_back, question_screen, which_game_screen
from bot.games.running.service import Done
from bot.messages import Action, Message, Press
from cogs.autocomplete import Choices, choices
from cogs.callers import Interaction as Interaction
from cogs.callers import caller_of as caller_of
from cogs.callers import press_of
from cogs.forms import show_form, values_of
from cogs.replies import Send, acknowledge, reply_to, report_error, report_lost_reply, send_message
from rules.core.errors import Refused

ButtonHandler = Callable[[Interaction, Press], Awaitable[None]]

_SECONDS_FOR_A_TURN = 10


class GameCog(commands.Cog):
    """The base of every cog that runs use cases."""

    def __init__(self, bot: Turnkeeper) -> None:
        self.bot = bot

    def buttons(self) -> Mapping[Action, ButtonHandler]:
        """The posted buttons that this cog answers."""
        return {}

    def forms(self) -> Mapping[Action, ButtonHandler]:
        """The submitted forms that this cog answers."""
        return {}

    async def run(self, interaction: Interaction, request: Request[Message]) -> None:
        """Acknowledge the interaction, run its use case and reply."""
        await acknowledge(interaction)
        with self.bot.panels.after_the_reply():
            await self.serve(reply_to(interaction), caller_of(interaction), self.work(request))

    async def open_form(self, interaction: Interaction, request: Request[Form]) -> None:
        """Show the form that a query gives. Discord allows three seconds for it, and no deferring."""
        done = await self.bot.games.glance(caller_of(interaction), request)
        await show_form(interaction, done.value, done.game_id, done.turn)

    def button_for(self, use_case: Callable[[str], Request[Message]]) -> ButtonHandler:
        """A handler that gives a use case the button's subject."""
        return lambda interaction, press: self.run(interaction, use_case(press.subject))

    def button_opening(self, use_case: Callable[[str], Request[Form]]) -> ButtonHandler:
        """A handler that shows the form for the button's subject."""
        return lambda interaction, press: self.open_form(interaction, use_case(press.subject))

    def form_for(self, use_case: Callable[[str, Mapping[str, str]], Request[Message]]) -> ButtonHandler:
        """A handler that gives a use case the form's subject, and what was filled in."""
        return lambda interaction, press: self.run(interaction, use_case(press.subject, values_of(interaction)))

    def work(self, request: Request[Message]) -> Work:
        """A use case as something that can be run for any caller."""
        return lambda caller: self.bot.games.run(caller, request)

    async def serve(self, send: Send, caller: Caller, work: Work, *, show: Send | None = None) -> None:
        """Do the work and reply, through `show` if given; or ask what it needs to know, and do it once answered."""
        try:
            done = await work(caller)
        except NeedsAnswer as asked:
            await self._send(send, question_screen(asked), asked.caller.game_id or 0, asked.caller.turn, work)
        except WhichGame as asked:
            await self._send(send, which_game_screen(asked, caller), 0, None, work)
        except Exception as error:
            await report_error(send, error)
            if caller.written:
                with suppress(discord.HTTPException):
                    await send_message(send, given_back(caller.written))
        else:
            try:
                done = await self._settled(caller, done)
                message = await receipt(self.bot.builder, done)
                await self._send(show or send, message.for_turn(done.turn), done.game_id, done.turn, work)
            except Exception as error:
                await report_lost_reply(send, error)

    async def _settled(self, caller: Caller, done: Done[Message]) -> Done[Message]:
        """If the command closed a turn, wait a moment so as to say what came of that."""
        if isinstance(done.value, AfterAttending):
            with suppress(TimeoutError, Refused):
                async with asyncio.timeout(_SECONDS_FOR_A_TURN):
                    await self.bot.scheduler.attended(done.game_id)
                return await self.bot.games.run(replace(caller, game_id=done.game_id), done.value.outcome)
        return done

    async def _send(self, send: Send, message: Message, game_id: int, turn: int | None, work: Work) -> None:
        view = self.bot.screens.open(message, game_id, turn, work).view() if isinstance(message, Screen) else None
        await send_message(send, message, view)

    async def suggest(
        self, interaction: Interaction, request: Request[Mapping[str, str] | Sequence[str]], typed: str
    ) -> Choices:
        """Run a query for an option's suggestions. Whoever may not ask is offered nothing."""
        try:
            done = await self.bot.games.glance(caller_of(interaction), request)
        except Refused:
            return []
        return choices(done.value, typed)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if (press := press_of(interaction)) is None:
            return
        handlers = self.forms() if interaction.type is discord.InteractionType.modal_submit else self.buttons()
        if handler := handlers.get(press.action):
            try:
                await handler(interaction, press)
            except Exception as error:
                await report_error(reply_to(interaction), error)
