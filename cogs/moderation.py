"""`/mod`, and the buttons on a ticket."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Literal

import discord
from discord import app_commands

from bot.app import Turnkeeper
from bot.games.access import Caller
from bot.games.desk import (
    amendments,
    announcements,
    catalogues,
    editing,
    filed_answers,
    judging,
    maps,
    own_factions,
    preview,
    proxy,
    queue,
    revisions,
    stat_sheets,
    tickets,
    turn_file,
    updates,
)
from bot.games.desk.verdicts import Reply
from bot.games.replies.forms import whole_text
from bot.games.running.service import Done
from bot.games.shared import audit
from bot.messages import Action, Message
from cogs.autocomplete import Choices
from cogs.base import ButtonHandler, GameCog, Interaction, caller_of
from cogs.inputs import read_file, read_files, read_map_upload, read_text
from cogs.replies import acknowledge, reply_to


class ModeratorCommands(GameCog):
    mod = app_commands.Group(name="mod", description="The moderators' desk.", guild_only=True)

    @mod.command(name="queue")
    @app_commands.describe(everything="List all the routine and judged rulings too")
    async def show_queue(self, interaction: Interaction, everything: bool = False) -> None:
        """What waits for a moderator: rulings, free orders and players' messages."""
        await self.run(interaction, queue.show(everything=everything))

    @mod.command()
    @app_commands.describe(
        ruling="Its number. On its own, this shows it",
        answer="Your decision",
        story="Text to go out with the results, or: none",
        effects="Changes to make after the turn, such as: money +50; money -10%",
    )
    async def rule(
        self,
        interaction: Interaction,
        ruling: str,
        answer: str | None = None,
        story: str | None = None,
        effects: str | None = None,
    ) -> None:
        """Answer a ruling or judge a free order, in a held or previewed turn."""
        reply = Reply(answer, story, effects)
        await self.run(interaction, judging.show(ruling) if reply == Reply() else judging.rule(ruling, reply))

    @mod.command()
    @app_commands.describe(
        path="What to change. Type a few words, such as a faction and a stat",
        value="12 sets it, +5 and -5 change it, =-5 is minus five, remove drops an entry",
        reason="For the audit. Players read it if it is their money or a house rule",
    )
    async def edit(
        self, interaction: Interaction, path: str, value: str, reason: app_commands.Range[str, 1, 1000]
    ) -> None:
        """Change any value in the game, or a house rule."""
        await self.run(interaction, editing.edit(path, value, reason))

    @mod.command()
    @app_commands.describe(faction="Whose eyes to use", page="A status page or map, or: orders, report, ledger")
    async def view(self, interaction: Interaction, faction: str, page: str | None = None) -> None:
        """See the game as a faction does."""
        await self.run(interaction, proxy.view(faction, page))

    @mod.command()
    @app_commands.describe(faction="Whose order it is", text="The order to give", cancel="An order to take back")
    async def order(
        self, interaction: Interaction, faction: str, text: str | None = None, cancel: str | None = None
    ) -> None:
        """Give or cancel an order for a faction, even in a held turn."""
        await self.run(
            interaction, proxy.order(faction, text, cancel) if text or cancel else proxy.view(faction, "orders")
        )

    @mod.command()
    @app_commands.describe(
        message="What to say",
        to="Factions, with commas between; otherwise everyone",
        when="By default, now",
        file="Something to attach",
    )
    async def announce(
        self,
        interaction: Interaction,
        message: str,
        to: str = "",
        when: Literal["now", "with the results"] = "now",
        file: discord.Attachment | None = None,
    ) -> None:
        """Tell everyone or some factions something, now or with the turn's results."""
        await acknowledge(interaction)
        files = [await read_file(file)] if file else []
        await self.run(interaction, announcements.announce(message, to, files, with_results=when != "now"))

    @mod.command()
    @app_commands.describe(
        faction="One that has no players", message="What it says", to="A faction to write to; otherwise everyone"
    )
    async def say(self, interaction: Interaction, faction: str, message: str, to: str = "") -> None:
        """Speak in a faction's name, in public or in a private letter."""
        await self.run(interaction, own_factions.speak(faction, message, to))

    @mod.command()
    @app_commands.describe(file="The file, with your answers in it")
    async def orders(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        """Get the turn's posts, orders and rulings in one file, or send it back answered."""
        await acknowledge(interaction)
        await self.run(interaction, filed_answers.take(await read_text(file)) if file else turn_file.write())

    @mod.command()
    @app_commands.describe(
        file="Markdown or plain text, or a zip with its pictures. Otherwise a form opens",
        picture="A picture for it. Send more by themselves",
        picture2="Another",
        picture3="Another",
        picture4="Another",
    )
    async def update(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        picture: discord.Attachment | None = None,
        picture2: discord.Attachment | None = None,
        picture3: discord.Attachment | None = None,
        picture4: discord.Attachment | None = None,
    ) -> None:
        """Write this turn's story, to go out before its results."""
        attachments = [one for one in (file, picture, picture2, picture3, picture4) if one]
        if not attachments:
            await self.open_form(interaction, updates.form())
            return
        await acknowledge(interaction)
        await self.run(interaction, updates.send(await read_files(attachments)))

    @mod.command()
    @app_commands.describe(ticket="Its number", message="Your answer", file="Something to attach")
    async def reply(
        self, interaction: Interaction, ticket: str, message: str, file: discord.Attachment | None = None
    ) -> None:
        """Answer a ticket, in its faction's channel."""
        await acknowledge(interaction)
        await self.run(interaction, tickets.reply(ticket, message, [await read_file(file)] if file else []))

    @mod.command(name="audit")
    @app_commands.describe(turn="Only this turn's", page="Older entries")
    async def show_audit(
        self,
        interaction: Interaction,
        turn: app_commands.Range[int, 0, 10**6] | None = None,
        page: app_commands.Range[int, 1, 10**6] = 1,
    ) -> None:
        """Everything that the moderators have done, newest first."""

        async def work(caller: Caller) -> Done[Message]:
            former = await self.bot.games.run(caller, audit.former_members(turn, page))
            return await self.bot.games.run(caller, audit.show(turn, page, await self._names_of(former.value)))

        await acknowledge(interaction)
        await self.serve(reply_to(interaction), caller_of(interaction), work)

    async def _names_of(self, user_ids: Iterable[int]) -> dict[int, str]:
        """The names of those users that Discord can give."""
        names = {}
        for user_id in user_ids:
            with suppress(discord.HTTPException):
                names[user_id] = (self.bot.get_user(user_id) or await self.bot.fetch_user(user_id)).display_name
        return names

    @mod.command()
    @app_commands.describe(file="An edited sheet to read back", format="For the sheet that you are given")
    async def sheet(
        self, interaction: Interaction, file: discord.Attachment | None = None, format: revisions.SheetFormat = "xlsx"
    ) -> None:
        """Get every faction's stats as a spreadsheet, or send one back."""
        await acknowledge(interaction)
        request = stat_sheets.import_sheet(await read_file(file)) if file else stat_sheets.export_sheet(format)
        await self.run(interaction, request)

    @mod.command()
    @app_commands.describe(file="A sheet of names and prices", format="For the sheet that you are given")
    async def catalogue(
        self, interaction: Interaction, file: discord.Attachment | None = None, format: revisions.SheetFormat = "xlsx"
    ) -> None:
        """Get the catalogue of things to buy as a spreadsheet, or send one."""
        await acknowledge(interaction)
        await self.run(interaction, catalogues.take(await read_file(file)) if file else catalogues.export(format))

    @mod.command(name="map")
    @app_commands.describe(
        file="A picture of the map, a copy painted in the nations' colours, or the places sheet",
        places="The places sheet, to go with a picture",
        painted="A copy in the nations' colours, to go with a picture or a sheet",
        format="For the sheet that you are given",
    )
    async def send_map(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        places: discord.Attachment | None = None,
        painted: discord.Attachment | None = None,
        format: revisions.SheetFormat = "xlsx",
    ) -> None:
        """Get the whole map and its places sheet, or send a map or a sheet."""
        await acknowledge(interaction)
        upload = await read_map_upload(file, places, painted)
        await self.run(interaction, maps.take(upload, format) if upload else maps.show(format))

    @mod.command()
    @app_commands.describe(place="Its name or number", to="A faction, or: nobody")
    async def cede(self, interaction: Interaction, place: str, to: str) -> None:
        """Give a place on the map to a faction, or to nobody."""
        await self.run(interaction, maps.cede(place, to))

    @mod.command()
    @app_commands.describe(file="The new rule file")
    async def amend(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        """Get your own game's rule file, or replace it after a preview."""
        await acknowledge(interaction)
        await self.run(interaction, amendments.amend(await read_text(file)) if file else amendments.export_rules())

    @mod.command()
    @app_commands.describe(
        name="Such as Stability",
        type="By default a number, or text if players set it and it has no start",
        visible="By default private to each faction",
        start="Its value for every faction",
        rungs="For a ladder, lowest first: Dirt, Gravel, Paved",
        formula="To work it out from other stats: 2 * farms",
        players_set="Players write it themselves, as in: set religion: Sun Cult",
    )
    async def stat(
        self,
        interaction: Interaction,
        name: str,
        type: Literal["number", "money", "ladder", "list", "text", "formula"] | None = None,
        visible: Literal["public", "private", "moderator"] = "private",
        start: str = "",
        rungs: str = "",
        formula: str = "",
        players_set: bool = False,
    ) -> None:
        """Add a stat to a freeform or homebrew game."""
        settings = {
            "name": name,
            "type": type or "",
            "visible": visible,
            "start": start,
            "rungs": rungs,
            "formula": formula,
            "players_set": "yes" if players_set else "",
        }
        await self.run(interaction, amendments.add_stat(settings))

    def buttons(self) -> Mapping[Action, ButtonHandler]:
        return {
            Action.REPLY_TICKET: self.button_opening(tickets.reply_form),
            Action.CLAIM_TICKET: self.button_for(tickets.claim),
            Action.CLOSE_TICKET: self.button_for(tickets.close),
        }

    def forms(self) -> Mapping[Action, ButtonHandler]:
        return {Action.REPLY_TICKET: self.form_for(lambda ticket, values: tickets.reply(ticket, whole_text(values)))}

    @reply.autocomplete("ticket")
    async def _tickets(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, tickets.ticket_names(), typed)

    @rule.autocomplete("ruling")
    async def _rulings(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, judging.ruling_names(), typed)

    @rule.autocomplete("answer")
    async def _answers(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, judging.answer_names(interaction.namespace.ruling or ""), typed)

    @edit.autocomplete("path")
    async def _paths(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, editing.path_names(typed), "")

    @edit.autocomplete("value")
    async def _values(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, editing.value_names(interaction.namespace.path or "", typed), typed)

    @view.autocomplete("faction")
    @order.autocomplete("faction")
    @say.autocomplete("to")
    async def _seats(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, preview.seat_names(), typed)

    @say.autocomplete("faction")
    async def _speakers(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, own_factions.speaker_names(), typed)

    @cede.autocomplete("place")
    async def _places(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, maps.place_names(), typed)

    @cede.autocomplete("to")
    async def _owners(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, maps.owner_names(), typed)

    @view.autocomplete("page")
    async def _pages(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, proxy.page_names(interaction.namespace.faction or ""), typed)

    @order.autocomplete("cancel")
    async def _orders(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, proxy.order_names(interaction.namespace.faction or ""), typed)

    @announce.autocomplete("to")
    async def _audiences(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, announcements.audience_names(typed), typed)


async def setup(bot: Turnkeeper) -> None:
    await bot.add_cog(ModeratorCommands(bot))
