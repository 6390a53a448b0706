"""`/order`."""

from collections.abc import Mapping

import discord
from discord import app_commands

from bot.app import Turnkeeper
from bot.games.access import Caller
from bot.games.playing import completion, kept_posts, order_form, orders, posting
from bot.games.replies.forms import whole_text
from bot.games.running.finding import WhichGame
from bot.games.running.service import Done
from bot.messages import Action, Button, Message, Press
from bot.uploads import decode_text, is_picture
from cogs.autocomplete import Choices
from cogs.base import ButtonHandler, GameCog, Interaction, caller_of
from cogs.forms import values_of
from cogs.inputs import read_files
from cogs.replies import acknowledge, reply_to, send_message
from rules.core.errors import Refused
from rules.core.wording.pages import Page

Picture = discord.Attachment | None

_REPLACE = "replace"
_FORMS_REMEMBERED = 1000
_POST_OPTIONS = {
    "picture": "A map or other picture for the moderator",
    "picture2": "A second picture",
    "picture3": "A third picture",
    "replace": "Take back your last post, and its orders",
}


def _given(*pictures: Picture) -> list[discord.Attachment]:
    return [picture for picture in pictures if picture is not None]


class OrderCommands(GameCog):
    order = app_commands.Group(name="order", description="Give, list and cancel this turn's orders.")

    def __init__(self, bot: Turnkeeper) -> None:
        super().__init__(bot)
        self._awaiting_text: dict[str, list[discord.Attachment]] = {}
        """The pictures of each `/order paste`, by its id. There is no time to fetch them before its form opens."""

    @order.command()
    @app_commands.describe(
        text="The order, such as: tax 2%",
        standing="Give it every turn until you cancel it",
        picture=_POST_OPTIONS["picture"],
        replace=_POST_OPTIONS["replace"],
    )
    async def add(
        self,
        interaction: Interaction,
        text: str,
        standing: bool = False,
        picture: Picture = None,
        replace: bool = False,
    ) -> None:
        """Give an order for this turn."""
        await acknowledge(interaction)
        files = await read_files(_given(picture))
        await self.run(interaction, posting.give(text, files, standing=standing, replacing=replace))

    @order.command()
    async def form(self, interaction: Interaction) -> None:
        """Build an order from menus of what you can do now."""
        await self.run(interaction, order_form.choose_kind())

    @order.command()
    async def repeat(self, interaction: Interaction) -> None:
        """Give last turn's orders again."""
        await self.run(interaction, orders.repeat())

    @order.command()
    @app_commands.describe(order="Its number or its words")
    async def standing(self, interaction: Interaction, order: str) -> None:
        """Have one of your orders given every turn, or stop that."""
        await self.run(interaction, orders.toggle_standing(order))

    @order.command()
    @app_commands.describe(**_POST_OPTIONS)
    async def paste(
        self,
        interaction: Interaction,
        picture: Picture = None,
        picture2: Picture = None,
        picture3: Picture = None,
        replace: bool = False,
    ) -> None:
        """Post your orders as you would on a forum."""
        subject = _REPLACE if replace else ""
        if pictures := _given(picture, picture2, picture3):
            subject += f"/{interaction.id}"
            self._awaiting_text[str(interaction.id)] = pictures
            if len(self._awaiting_text) > _FORMS_REMEMBERED:
                del self._awaiting_text[next(iter(self._awaiting_text))]
        try:
            await self.open_form(interaction, posting.paste_form(subject))
        except WhichGame as asked:
            # A question's answer cannot open a form, so each game has a button that does.
            buttons = [Button(one.name, Press(Action.PASTE_ORDERS, one.id, subject, one.turn)) for one in asked.games]
            await send_message(reply_to(interaction), Message(Page("", str(asked)), buttons))

    async def _pasted(self, interaction: Interaction, press: Press) -> None:
        """Take a submitted post, with the pictures of the command that opened its form."""
        await acknowledge(interaction)
        mode, _, command_id = press.subject.partition("/")

        async def post(caller: Caller) -> Done[Message]:
            if command_id and command_id not in self._awaiting_text:
                raise Refused("I no longer have that form's pictures, so nothing has changed. Please post it again.")
            files = await read_files(self._awaiting_text.get(command_id, ()))
            text = whole_text(values_of(interaction))
            return await self.bot.games.run(caller, posting.give(text, files, posted=True, replacing=mode == _REPLACE))

        await self.serve(reply_to(interaction), caller_of(interaction), post)

    @order.command()
    @app_commands.describe(file="Your post as a text file, or your painted map", **_POST_OPTIONS)
    async def upload(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        picture: Picture = None,
        picture2: Picture = None,
        picture3: Picture = None,
        replace: bool = False,
    ) -> None:
        """Post the orders in a text file, or the claims that you painted on the map."""
        await acknowledge(interaction)
        first, *others = await read_files(_given(file, picture, picture2, picture3))
        if is_picture(first.data):
            text = ""
            files = [first, *others]
        else:
            text = decode_text(first.data, first.name)
            files = others
        await self.run(interaction, posting.give(text, files, posted=True, replacing=replace))

    @order.command()
    @app_commands.describe(turn="An earlier turn")
    async def post(self, interaction: Interaction, turn: app_commands.Range[int, 0, 100_000] | None = None) -> None:
        """Reread your post in full, with its booked lines marked, or take it back."""
        await self.run(interaction, kept_posts.reread(turn))

    @order.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """Your orders so far, with what they cost."""
        await self.run(interaction, orders.show())

    @order.command()
    @app_commands.describe(order="Its number or its words, or: all")
    async def cancel(self, interaction: Interaction, order: str) -> None:
        """Take an order back."""
        await self.run(interaction, orders.cancel(order))

    def buttons(self) -> Mapping[Action, ButtonHandler]:
        return {Action.PASTE_ORDERS: self.button_opening(posting.paste_form)}

    def forms(self) -> Mapping[Action, ButtonHandler]:
        return {Action.PASTE_ORDERS: self._pasted}

    @add.autocomplete("text")
    async def _complete(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, completion.complete_order(typed), "")

    @cancel.autocomplete("order")
    @standing.autocomplete("order")
    async def _given_orders(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, orders.order_names(), typed)


async def setup(bot: Turnkeeper) -> None:
    await bot.add_cog(OrderCommands(bot))
