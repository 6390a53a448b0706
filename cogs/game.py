"""`/game`: a game's life from creation to deletion, and who plays and moderates it."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot import limits
from bot.app import Turnkeeper
from bot.games import settings
from bot.games.access import Caller, Request
from bot.games.cycle import closing, ending, timekeeping
from bot.games.desk import applying, configuration
from bot.games.lifecycle import creation, deletion, repair
from bot.games.people import seating, staff
from bot.games.record import atlas, chronicle, dice_check, export, importing
from bot.games.record.archive_files import joined
from bot.games.running.service import Done
from bot.messages import Action, Message
from bot.render.suggestions import with_remark
from cogs.autocomplete import Choices, choices
from cogs.base import ButtonHandler, GameCog, Interaction, caller_of
from cogs.callers import human
from cogs.inputs import read_file, read_map_upload, read_text
from cogs.replies import acknowledge, reply_to
from rules.core.contract.scenario import FEWEST_SEATS, MOST_SEATS
from rules.registry import RULE_SETS


class GameCommands(GameCog):
    game = app_commands.Group(name="game", description="Set up a game, or take a seat in one.", guild_only=True)

    @game.command()
    @app_commands.describe(
        ruleset="Which game to play",
        name="What to call it",
        factions="How many seats. The computer plays any without a player",
        scenario="A TOML file to use instead of the starter scenario",
        map="A picture of your own map, for homebrew, freeform or realms",
        places="The map's places sheet, if you have one",
        painted="A copy of the map in the nations' colours, which sets the owners",
    )
    async def create(
        self,
        interaction: Interaction,
        ruleset: str,
        name: str,
        factions: app_commands.Range[int, FEWEST_SEATS, MOST_SEATS] | None = None,
        scenario: discord.Attachment | None = None,
        map: discord.Attachment | None = None,
        places: discord.Attachment | None = None,
        painted: discord.Attachment | None = None,
    ) -> None:
        """Create a game with its channels, and become its moderator."""
        await acknowledge(interaction)
        text = await read_text(scenario) if scenario else None
        upload = await read_map_upload(map, places, painted)
        await self.serve(
            reply_to(interaction),
            caller_of(interaction),
            lambda caller: creation.create_game(self.bot.games, caller, ruleset, name, factions, text, upload),
        )

    @game.command()
    @app_commands.describe(faction="The seat", player="Who will play it", role="Their role, in a team game")
    async def assign(
        self, interaction: Interaction, faction: str, player: discord.Member, role: str | None = None
    ) -> None:
        """Moderators: give someone a seat, or add them to its team."""
        await self.run(interaction, seating.assign(faction, human(player), role))

    @game.command()
    @app_commands.describe(player="Who is leaving", newcomer="Who takes their place")
    async def replace(self, interaction: Interaction, player: str, newcomer: discord.Member) -> None:
        """Moderators: give a player's place to someone else, with its history and a briefing."""
        await self.run(interaction, seating.replace(player, human(newcomer)))

    @game.command()
    @app_commands.describe(player="Who is leaving")
    async def unseat(self, interaction: Interaction, player: str) -> None:
        """Moderators: take a player out of the game."""
        await self.run(interaction, seating.remove(player))

    @game.command()
    @app_commands.describe(person="Who will moderate")
    async def promote(self, interaction: Interaction, person: discord.Member) -> None:
        """Moderators, or Manage Server: add a moderator."""
        await self.run(interaction, staff.promote(human(person)))

    @game.command()
    @app_commands.describe(moderator="Who stops moderating")
    async def demote(self, interaction: Interaction, moderator: str) -> None:
        """Moderators, or Manage Server: remove a moderator."""
        await self.run(interaction, staff.demote(moderator))

    @game.command()
    @app_commands.describe(person="Who will moderate in your place")
    async def handover(self, interaction: Interaction, person: discord.Member) -> None:
        """Moderators: step down in favour of someone else."""
        await self.run(interaction, staff.hand_over(human(person)))

    @game.command()
    @app_commands.describe(
        faction="The seat that you want; otherwise the first free one", role="Your role, in a team game"
    )
    async def join(self, interaction: Interaction, faction: str | None = None, role: str | None = None) -> None:
        """Take a seat."""
        await self.run(interaction, seating.join(faction, role))

    @game.command()
    @app_commands.describe(flag="A picture, to add to the application that you have sent")
    async def apply(self, interaction: Interaction, flag: discord.Attachment | None = None) -> None:
        """Ask for a nation of your own making, in a form that the moderators approve."""
        if flag is None:
            await self.open_form(interaction, applying.form())
            return
        await acknowledge(interaction)
        await self.run(interaction, applying.add_flag(await read_file(flag)))

    @game.command()
    async def leave(self, interaction: Interaction) -> None:
        """Give up your seat."""
        await self.run(interaction, seating.leave())

    @game.command()
    async def start(self, interaction: Interaction) -> None:
        """Moderators: open the first turn."""
        await self.run(interaction, closing.start())

    @game.command()
    async def pause(self, interaction: Interaction) -> None:
        """Moderators: stop the clock. Orders are still taken."""
        await self.run(interaction, timekeeping.pause())

    @game.command()
    async def resume(self, interaction: Interaction) -> None:
        """Moderators: start the clock again."""
        await self.run(interaction, timekeeping.resume())

    @game.command(name="settings")
    @app_commands.describe(**settings.DESCRIPTIONS)
    async def configure(
        self,
        interaction: Interaction,
        early: bool | None = None,
        reminders: bool | None = None,
        grace: str | None = None,
        graces: int | None = None,
        takeover: int | None = None,
        review: Literal["needed", "always", "never"] | None = None,
        hold: str | None = None,
    ) -> None:
        """Show how the game is run. Moderators: change it."""
        await self.run(interaction, configuration.show_or_change(dict(iter(interaction.namespace))))

    @game.command()
    async def end(self, interaction: Interaction) -> None:
        """Moderators: end the game and post the standings."""
        await self.run(interaction, ending.end())

    @game.command()
    async def export(self, interaction: Interaction) -> None:
        """The game as one file. Until it ends, a player gets only what their faction knows."""
        await acknowledge(interaction)
        await self.serve(reply_to(interaction), caller_of(interaction), partial(export.export_game, self.bot.games))

    @game.command(name="atlas")
    @app_commands.describe(edition="Only what is public, what your faction knows, a finished game, or the moderator's")
    async def send_atlas(self, interaction: Interaction, edition: atlas.EditionName = "public") -> None:
        """The whole campaign as one web page: maps, nations, charts and every update."""
        await acknowledge(interaction)
        work = partial(atlas.send_atlas, self.bot.games, name=edition)
        await self.serve(reply_to(interaction), caller_of(interaction), work)

    @game.command(name="import")
    @app_commands.describe(
        file="A moderator's /game export",
        name="What to call it here",
        **{f"file{number}": "Another piece, if it came in several" for number in range(2, limits.EXPORT_FILES + 1)},
    )
    async def bring_in(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        name: str | None = None,
        file2: discord.Attachment | None = None,
        file3: discord.Attachment | None = None,
        file4: discord.Attachment | None = None,
        file5: discord.Attachment | None = None,
        file6: discord.Attachment | None = None,
        file7: discord.Attachment | None = None,
        file8: discord.Attachment | None = None,
    ) -> None:
        """Continue an exported game in this server, and become its moderator."""
        await acknowledge(interaction)
        pieces = (file, file2, file3, file4, file5, file6, file7, file8)
        data = joined([await read_file(piece) for piece in pieces if piece])
        await self.serve(
            reply_to(interaction),
            caller_of(interaction),
            lambda caller: importing.import_game(self.bot.games, caller, data, name),
        )

    @game.command(name="repair")
    async def mend(self, interaction: Interaction) -> None:
        """Moderators: rebuild deleted channels and roles, restore permissions, and deliver what waited."""
        await self._run_with_builder(interaction, repair.begin(), self.bot.builder.repair)

    @game.command()
    async def delete(self, interaction: Interaction) -> None:
        """Moderators: delete the game, with its channels and roles."""
        await self._run_with_builder(interaction, deletion.begin(), self.bot.builder.demolish)

    async def _run_with_builder(
        self, interaction: Interaction, request: Request[None], job: Callable[[int], Awaitable[Message]]
    ) -> None:
        """Run a use case that gives leave, and then the builder's job, which gives the reply."""

        async def work(caller: Caller) -> Done[Message]:
            game_id = (await self.bot.games.run(caller, request)).game_id
            return Done(await job(game_id), game_id, needs_building=False)

        await acknowledge(interaction)
        await self.serve(reply_to(interaction), caller_of(interaction), work)

    def buttons(self) -> Mapping[Action, ButtonHandler]:
        return {
            Action.CHECK_DICE: self.button_for(lambda subject: dice_check.check(int(subject))),
            Action.READ_CHRONICLE: self.button_for(lambda _: chronicle.whole()),
            Action.RETURN_TO_SEAT: self.button_for(lambda _: seating.come_back()),
            Action.JOIN_GAME: self.button_for(lambda _: seating.join(None, None)),
        }

    @create.autocomplete("ruleset")
    async def _rule_sets(self, interaction: Interaction, typed: str) -> Choices:
        return choices({key: with_remark(rules.title, rules.summary) for key, rules in RULE_SETS.items()}, typed)

    @assign.autocomplete("faction")
    @join.autocomplete("faction")
    async def _seats(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, seating.seat_names(), typed)

    @replace.autocomplete("player")
    @unseat.autocomplete("player")
    async def _players(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, seating.player_names(), typed)

    @demote.autocomplete("moderator")
    async def _moderators(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, staff.moderator_names(), typed)

    @assign.autocomplete("role")
    @join.autocomplete("role")
    async def _roles(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, seating.role_names(), typed)


async def setup(bot: Turnkeeper) -> None:
    await bot.add_cog(GameCommands(bot))
