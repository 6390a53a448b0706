"""`/covert`."""

from discord import app_commands

from bot.app import Turnkeeper
from bot.games.playing import orders, routes
from cogs.autocomplete import Choices
from cogs.base import GameCog, Interaction
from rules.core.orders import Route


class CovertCommands(GameCog):
    covert = app_commands.Group(name="covert", description="Operations that only you and the moderators see.")

    @covert.command()
    @app_commands.describe(
        mission="The kind of operation", target="Whom or what it is aimed at", details="Anything else that it needs"
    )
    async def launch(self, interaction: Interaction, mission: str, target: str = "", details: str = "") -> None:
        """Order a covert operation."""
        await self.run(interaction, routes.give_by_kind(Route.COVERT, mission, target, details))

    @covert.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """This turn's covert operations."""
        await self.run(interaction, orders.show(Route.COVERT))

    @launch.autocomplete("mission")
    async def _missions(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, routes.kind_names(Route.COVERT), typed)

    @launch.autocomplete("target")
    async def _targets(self, interaction: Interaction, typed: str) -> Choices:
        mission = interaction.namespace.mission or ""
        return await self.suggest(interaction, routes.target_names(Route.COVERT, mission), typed)

    @launch.autocomplete("details")
    async def _details(self, interaction: Interaction, typed: str) -> Choices:
        mission = interaction.namespace.mission or ""
        target = interaction.namespace.target or ""
        return await self.suggest(interaction, routes.detail_names(Route.COVERT, mission, target), typed)


async def setup(bot: Turnkeeper) -> None:
    await bot.add_cog(CovertCommands(bot))
