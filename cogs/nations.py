"""`/mod nation`, and the buttons and forms of applications and of the moderators' own factions."""

from collections.abc import Mapping
from typing import Literal

import discord
from discord import app_commands

from bot.app import Turnkeeper
from bot.games.desk import admissions, applying, maps, nations, own_factions, preview
from bot.games.desk.nations import NewNation
from bot.games.replies.forms import whole_text
from bot.messages import Action
from bot.store.tables import RunBy
from cogs.autocomplete import Choices
from cogs.base import ButtonHandler, GameCog, Interaction
from cogs.callers import human

Runner = Literal["moderator", "moderator and computer", "players"]

_RUN_BY = {"moderator": RunBy.MODERATOR, "moderator and computer": RunBy.MODERATOR_AIDED, "players": RunBy.PLAYERS}
_OF_A_NEW_NATION = {
    "name": "What the new nation is called",
    "colour": "Such as dark red, or #cc3300",
    "player": "Who will play it. Otherwise the computer does, until somebody joins",
    "run_by": "A faction that the moderator runs takes no joiners",
}


class NationCommands(app_commands.Group, name="nation", description="Found, split, merge and run nations."):
    def __init__(self, cog: GameCog) -> None:
        super().__init__()
        self.cog = cog

    @app_commands.command()
    @app_commands.describe(
        places="Free places, with commas between. The first is its capital",
        stats="Any that differ from the start: gold 50; religion: Sun Cult",
        **_OF_A_NEW_NATION,
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        player: discord.Member | None = None,
        places: str = "",
        colour: str = "",
        stats: str = "",
        run_by: Runner = "players",
    ) -> None:
        """Found a nation, before or during the game."""
        nation = NewNation(name, places, colour, stats, human(player) if player else None, _RUN_BY[run_by])
        await self.cog.run(interaction, nations.add(nation))

    @app_commands.command()
    @app_commands.describe(
        faction="The one that splits",
        places="Those that break away, with commas between. The first is the capital",
        share="The percentage that breaks away. By default that of the places, or half",
        stats="Exactly what it takes of some stats or units: gold 50; armies 3",
        **_OF_A_NEW_NATION,
    )
    async def split(
        self,
        interaction: Interaction,
        faction: str,
        name: str,
        places: str = "",
        share: app_commands.Range[float, 0, 100] | None = None,
        player: discord.Member | None = None,
        colour: str = "",
        stats: str = "",
        run_by: Runner = "players",
    ) -> None:
        """Have part of a faction break away, with its share of the land, forces and stats."""
        nation = NewNation(name, places, colour, stats, human(player) if player else None, _RUN_BY[run_by])
        await self.cog.run(interaction, nations.split(faction, nation, share))

    @app_commands.command()
    @app_commands.describe(faction="The one that is absorbed", into="The one that takes all that it has")
    async def merge(self, interaction: Interaction, faction: str, into: str) -> None:
        """Make one faction part of another."""
        await self.cog.run(interaction, nations.merge(faction, into))

    @app_commands.command()
    @app_commands.describe(faction="Which one", name="Its new name")
    async def rename(self, interaction: Interaction, faction: str, name: str) -> None:
        """Rename a faction, with its channel and role."""
        await self.cog.run(interaction, nations.rename(faction, name))

    @app_commands.command()
    @app_commands.describe(faction="Which one")
    async def retire(self, interaction: Interaction, faction: str) -> None:
        """Take a faction out of the game."""
        await self.cog.run(interaction, nations.retire(faction))

    @app_commands.command()
    @app_commands.describe(faction="Which one", by="By default the moderator alone. Players hands it back")
    async def run(self, interaction: Interaction, faction: str, by: Runner = "moderator") -> None:
        """Run a faction yourself: it takes no joiners, and its letters come to the desk."""
        await self.cog.run(interaction, own_factions.run(faction, _RUN_BY[by]))

    @app_commands.command()
    async def questions(self, interaction: Interaction) -> None:
        """Write the questions that /game apply asks."""
        await self.cog.open_form(interaction, admissions.questions_form())

    @split.autocomplete("faction")
    @merge.autocomplete("faction")
    @merge.autocomplete("into")
    @rename.autocomplete("faction")
    @retire.autocomplete("faction")
    @run.autocomplete("faction")
    async def _seats(self, interaction: Interaction, typed: str) -> Choices:
        return await self.cog.suggest(interaction, preview.seat_names(), typed)

    @add.autocomplete("places")
    @split.autocomplete("places")
    async def _places(self, interaction: Interaction, typed: str) -> Choices:
        owner = interaction.namespace.faction or ""
        return await self.cog.suggest(interaction, maps.place_lists(owner, typed), "")


class NationControls(GameCog):
    def buttons(self) -> Mapping[Action, ButtonHandler]:
        return {
            Action.APPLY: self.button_opening(lambda _: applying.form()),
            Action.READ_REASON: self.button_for(applying.reason),
            Action.APPROVE_APPLICATION: self.button_for(lambda subject: admissions.approve(subject, {})),
            Action.CHANGE_APPLICATION: self.button_opening(admissions.change_form),
            Action.DECLINE_APPLICATION: self.button_opening(admissions.decline_form),
            Action.SET_QUESTIONS: self.button_opening(lambda _: admissions.questions_form()),
            Action.ACCEPT_AT_DESK: self.button_for(lambda subject: own_factions.answer(subject, accept=True)),
            Action.DECLINE_AT_DESK: self.button_for(lambda subject: own_factions.answer(subject, accept=False)),
            Action.COUNTER_AT_DESK: self.button_opening(own_factions.counter_form),
        }

    def forms(self) -> Mapping[Action, ButtonHandler]:
        return {
            Action.APPLY: self.form_for(lambda _, values: applying.submit(values)),
            Action.CHANGE_APPLICATION: self.form_for(admissions.approve),
            Action.COUNTER_AT_DESK: self.form_for(own_factions.counter),
            Action.DECLINE_APPLICATION: self.form_for(
                lambda subject, values: admissions.decline(subject, whole_text(values))
            ),
            Action.SET_QUESTIONS: self.form_for(lambda _, values: admissions.set_questions(whole_text(values))),
        }


async def setup(bot: Turnkeeper) -> None:
    """Add `/mod nation`. It is loaded after `cogs.moderation`, which makes `/mod`."""
    cog = NationControls(bot)
    mod = bot.tree.get_command("mod")
    assert isinstance(mod, app_commands.Group)
    mod.add_command(NationCommands(cog))
    await bot.add_cog(cog)
