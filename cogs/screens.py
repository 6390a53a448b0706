"""Taps on a `Screen`: its buttons, its menus, the boxes that they open, and the answers to its question."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import discord

from bot.app import Turnkeeper
from bot.delivery.live_screens import LiveScreen
from bot.games.access import Caller, Request
from bot.games.playing.expired import EXPIRED, expired_reply
from bot.games.replies.forms import TEXT, Form, FormField
from bot.games.replies.screens import Answer, Prompt
from bot.games.running.questions import given_back
from bot.games.running.service import Done
from bot.messages import Action, Message, Press, say
from cogs.base import ButtonHandler, GameCog
from cogs.callers import Interaction, caller_of
from cogs.forms import show_form, values_of
from cogs.replies import acknowledge, reply_to, send_message
from rules.core.errors import Refused

SECONDS_FOR_A_PEER = 1


class ScreenTaps(GameCog):
    def buttons(self) -> Mapping[Action, ButtonHandler]:
        return {Action.SCREEN: self._tapped}

    def forms(self) -> Mapping[Action, ButtonHandler]:
        return {Action.SCREEN: self._tapped}

    async def _tapped(self, interaction: Interaction, press: Press) -> None:
        data: Any = interaction.data
        # A menu's option carries its subject as its value.
        subject = data["values"][0] if data.get("values") else press.subject
        found = self.bot.screens.find(subject)
        if found is None:
            await self._expired(interaction)
            return
        live, index = found
        tap = live.taps[index]
        caller = replace(caller_of(interaction), tapped=tap.label)
        if isinstance(tap.then, Answer):
            await self._answer(interaction, live, tap.then)
        elif isinstance(tap.then, Prompt):
            await self._prompt(interaction, caller, live, index, tap.then)
        elif live.closed or index in live.used:
            # A second tap, made before the first had been answered.
            await interaction.response.defer()
        elif live.screen.stays:
            live.used.add(index)
            await interaction.response.edit_message(view=live.view())
            await self.serve(reply_to(interaction), caller, self.work(tap.then))
        else:
            live.used.add(index)
            try:
                await self._move_on(interaction, caller, live, tap.then)
            finally:
                live.used.discard(index)

    async def _answer(self, interaction: Interaction, live: LiveScreen, answer: Answer) -> None:
        asked = live.screen.asks
        if live.closed or asked is None or interaction.user.id != asked.person.id:
            raise Refused("That question is not waiting for your answer.")
        live.closed = True
        if answer.caller is not None:
            await interaction.response.edit_message(view=None)
            caller = replace(answer.caller, manages_server=caller_of(interaction).manages_server)
            await self.serve(reply_to(interaction), caller, live.work)
            return
        await interaction.response.edit_message(content="Cancelled. Nothing has changed.", embed=None, view=None)
        if asked.written:
            await send_message(reply_to(interaction), given_back(asked.written))

    async def _prompt(
        self, interaction: Interaction, caller: Caller, live: LiveScreen, index: int, prompt: Prompt
    ) -> None:
        """Open the prompt's box, or take what was typed into it."""
        if interaction.type is discord.InteractionType.modal_submit:
            caller = replace(caller, tapped="", written=caller.written if prompt.long else "")
            await self._move_on(interaction, caller, live, prompt.then(values_of(interaction)[TEXT]))
        else:
            box = FormField(TEXT, prompt.label, filled=prompt.filled, long=prompt.long)
            form = Form(prompt.title, Action.SCREEN, live.subject(index), [box])
            await show_form(interaction, form, live.game_id, live.turn)

    async def _move_on(
        self, interaction: Interaction, caller: Caller, live: LiveScreen, request: Request[Message]
    ) -> None:
        """Put the reply in the screen's place. A refusal or a question comes below, and leaves it for another try."""
        await interaction.response.defer()

        async def in_its_place(**arguments: Any) -> None:
            if live.closed or "files" in arguments:
                await reply_to(interaction)(**arguments)
                return
            live.closed = True
            arguments.setdefault("view", None)
            await interaction.edit_original_response(**arguments)

        await self.serve(reply_to(interaction), caller, self.work(request), show=in_its_place)

    async def _expired(self, interaction: Interaction) -> None:
        if self.bot.database.file is None:
            # While two processes overlap on PostgreSQL both hear the tap, and the other may have sent this screen.
            await asyncio.sleep(SECONDS_FOR_A_PEER)
        await acknowledge(interaction)

        async def answer_as_expired(caller: Caller) -> Done[Message]:
            try:
                return await self.bot.games.run(caller, expired_reply())
            except Refused:
                return Done(say(EXPIRED), game_id=0, needs_building=False)

        caller = caller_of(interaction)
        await self.serve(reply_to(interaction), caller, answer_as_expired)
        if caller.written:
            await send_message(reply_to(interaction), given_back(caller.written))


async def setup(bot: Turnkeeper) -> None:
    await bot.add_cog(ScreenTaps(bot))
