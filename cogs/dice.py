"""`/roll`."""

from discord import app_commands

from bot.app import Turnkeeper
from bot.games.playing import rolls
from bot.games.running.finding import NoGame, WhichGame
from cogs.base import GameCog, Interaction, caller_of
from cogs.replies import reply_to, send_message


class DiceCommands(GameCog):
    @app_commands.command()
    @app_commands.describe(
        dice="Such as 2d6+3, d100, 1d20+5 >= 15 to hit, 6#4d6d1, 3d6! or 5d10>=7",
        reason="What it is for",
        secret="Show it only to you and the moderators",
    )
    async def roll(
        self, interaction: Interaction, dice: str, reason: app_commands.Range[str, 0, 500] = "", secret: bool = False
    ) -> None:
        """Roll dice."""
        caller = caller_of(interaction)
        # Rolled before deferring, which fixes who sees the reply: a refusal is for the caller alone.
        message = rolls.roll_freely(caller.person.name, dice, reason)
        await interaction.response.defer(ephemeral=secret)
        try:
            message = (await self.bot.games.run(caller, rolls.roll(dice, reason, secret=secret))).value
        except WhichGame:
            message = rolls.roll_freely(caller.person.name, dice, reason, rolls.UNLOGGED)
        except NoGame:
            pass
        await send_message(reply_to(interaction, public=not secret), message)


async def setup(bot: Turnkeeper) -> None:
    await bot.add_cog(DiceCommands(bot))
