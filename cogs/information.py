"""Looking things up."""

from discord import app_commands

from bot.app import Turnkeeper
from bot.games.access import Caller
from bot.games.playing import catalogue, information, manual, press
from bot.games.running.finding import NoGame, WhichGame
from bot.games.running.service import Done
from bot.messages import Message
from cogs.autocomplete import MOST_CHOICES, Choices, choices
from cogs.base import GameCog, Interaction, caller_of
from cogs.command_help import command_labels, command_page
from cogs.replies import acknowledge, reply_to

_WHICH_TURN = "Which turn; otherwise the latest"


class InformationCommands(GameCog):
    @app_commands.command()
    @app_commands.describe(page="Which page; otherwise the main one")
    async def status(self, interaction: Interaction, page: str | None = None) -> None:
        """Your faction's position and budget."""
        await self.run(interaction, information.status(page))

    @app_commands.command()
    @app_commands.describe(name="Which map, nation or place; otherwise the main map")
    async def map(self, interaction: Interaction, name: str | None = None) -> None:
        """The world as your faction knows it."""
        await self.run(interaction, information.show_map(name))

    @app_commands.command(name="catalogue")
    @app_commands.describe(search="A name or a category, or part of one")
    async def browse(self, interaction: Interaction, search: str = "") -> None:
        """Browse what there is to buy, and buy or sell by tapping."""
        await self.run(interaction, catalogue.browse(search))

    @app_commands.command()
    @app_commands.describe(figure="What to chart")
    async def chart(self, interaction: Interaction, figure: str | None = None) -> None:
        """A figure over time."""
        await self.run(interaction, information.show_chart(figure))

    @app_commands.command()
    @app_commands.describe(turn=_WHICH_TURN)
    async def report(self, interaction: Interaction, turn: int | None = None) -> None:
        """Your faction's report on a turn."""
        await self.run(interaction, information.report(turn))

    @app_commands.command()
    @app_commands.describe(turn=_WHICH_TURN)
    async def ledger(self, interaction: Interaction, turn: int | None = None) -> None:
        """Everything that you earned and spent in a turn."""
        await self.run(interaction, information.ledger(turn))

    @app_commands.command()
    @app_commands.describe(turn=_WHICH_TURN, story="News of your own, to publish in your faction's name")
    async def news(self, interaction: Interaction, turn: int | None = None, story: str | None = None) -> None:
        """Read the gazette, or publish a story."""
        await self.run(interaction, press.publish_story(story) if story else information.news(turn))

    @app_commands.command()
    @app_commands.describe(topic="What to explain; otherwise the list of topics")
    async def rules(self, interaction: Interaction, topic: str | None = None) -> None:
        """This game's rules, with today's figures."""
        await self.run(interaction, manual.explain_rules(topic))

    @app_commands.command()
    @app_commands.describe(order="An order or a command to explain")
    async def help(self, interaction: Interaction, order: str | None = None) -> None:
        """The commands, and this game's orders."""
        command = command_page(self.bot.tree, order) if order else None

        async def explain(caller: Caller) -> Done[Message]:
            try:
                return await self.bot.games.run(caller, manual.explain(order, command))
            except (NoGame, WhichGame) as no_single_game:
                if command is None and isinstance(no_single_game, WhichGame):
                    raise
                message = Message(command) if command else manual.help_without_a_game()
                return Done(message, game_id=0, needs_building=False)

        await acknowledge(interaction)
        await self.serve(reply_to(interaction), caller_of(interaction), explain)

    @status.autocomplete("page")
    async def _pages(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, information.page_names(), typed)

    @map.autocomplete("name")
    async def _maps(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, information.map_names(), typed)

    @browse.autocomplete("search")
    async def _rows(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, catalogue.names(typed), "")

    @chart.autocomplete("figure")
    async def _charts(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, information.chart_names(), typed)

    @rules.autocomplete("topic")
    async def _topics(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, manual.topic_names(), typed)

    @help.autocomplete("order")
    async def _kinds(self, interaction: Interaction, typed: str) -> Choices:
        commands = choices(command_labels(self.bot.tree), typed)
        orders = [] if typed.startswith("/") else await self.suggest(interaction, manual.kind_names(), typed)
        return [*orders, *commands][:MOST_CHOICES]


async def setup(bot: Turnkeeper) -> None:
    await bot.add_cog(InformationCommands(bot))
