"""`/diplomacy`, and the buttons on a proposal."""

from collections.abc import Mapping
from typing import Literal

from discord import app_commands

from bot.app import Turnkeeper
from bot.games.desk import own_votes
from bot.games.playing import ballots, bargaining, routes, talks
from bot.messages import Action
from cogs.autocomplete import Choices
from cogs.base import ButtonHandler, GameCog, Interaction
from rules.core.orders import Route


class DiplomacyCommands(GameCog):
    diplomacy = app_commands.Group(name="diplomacy", description="Deal with other factions.")

    @diplomacy.command()
    @app_commands.describe(faction="To whom", treaty="What you propose", terms="Anything else that it needs")
    async def propose(self, interaction: Interaction, faction: str, treaty: str, terms: str = "") -> None:
        """Put a proposal to another faction."""
        await self.run(interaction, routes.give_by_kind(Route.PROPOSE, treaty, f"to {faction}", terms))

    @diplomacy.command()
    @app_commands.describe(faction="With whom")
    async def deal(self, interaction: Interaction, faction: str) -> None:
        """Offer another faction this for that, in a form."""
        await self.open_form(interaction, bargaining.deal_form(faction))

    @diplomacy.command()
    async def vote(self, interaction: Interaction) -> None:
        """Vote on what is before your blocs this turn."""
        await self.run(interaction, ballots.ballot_paper())

    @diplomacy.command()
    @app_commands.describe(answer="Your answer", proposal="Which one, if you have several")
    async def respond(
        self, interaction: Interaction, answer: Literal["accept", "decline"], proposal: str | None = None
    ) -> None:
        """Answer a proposal, or change your answer."""
        await self.run(interaction, routes.respond(proposal, accept=answer == "accept"))

    @diplomacy.command(name="break")
    @app_commands.describe(faction="With whom", treaty="What you end, or how", details="Anything else that it needs")
    async def break_off(self, interaction: Interaction, faction: str, treaty: str, details: str = "") -> None:
        """End a treaty, or declare war."""
        await self.run(interaction, routes.give_by_kind(Route.BREAK, treaty, faction, details))

    @diplomacy.command()
    async def status(self, interaction: Interaction) -> None:
        """Your treaties, deals and blocs, and the proposals on the table."""
        await self.run(interaction, routes.diplomacy_status())

    @diplomacy.command()
    @app_commands.describe(faction="To whom", text="What you say")
    async def message(self, interaction: Interaction, faction: str, text: str) -> None:
        """Send another faction a private message."""
        await self.run(interaction, talks.send_message(faction, text))

    @diplomacy.command()
    @app_commands.describe(factions="Whom to call, with commas between them", subject="What it is about")
    async def conference(self, interaction: Interaction, factions: str, subject: str = "") -> None:
        """Open a private channel for your faction and those that you choose."""
        await self.run(interaction, talks.open_conference(factions, subject))

    @diplomacy.command()
    async def leave(self, interaction: Interaction) -> None:
        """Take your faction out of a conference: this one, or one that you choose."""
        await self.run(interaction, talks.leave_conference())

    def buttons(self) -> Mapping[Action, ButtonHandler]:
        return {
            Action.ACCEPT_OFFER: self.button_for(lambda subject: routes.answer_button(subject, accept=True)),
            Action.DECLINE_OFFER: self.button_for(lambda subject: routes.answer_button(subject, accept=False)),
            Action.LEAVE_CONFERENCE: self.button_for(lambda subject: talks.leave_conference(int(subject))),
            Action.COUNTER_OFFER: self.button_opening(bargaining.counter_form),
            Action.VOTE: self.button_for(lambda subject: ballots.ballot_paper()),
            Action.VOTE_AT_DESK: self.button_for(lambda subject: own_votes.ballot_paper(int(subject))),
        }

    def forms(self) -> Mapping[Action, ButtonHandler]:
        return {Action.PUT_DEAL: self.form_for(bargaining.put_deal)}

    @propose.autocomplete("faction")
    @deal.autocomplete("faction")
    @break_off.autocomplete("faction")
    @message.autocomplete("faction")
    async def _factions(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, routes.faction_names(), typed)

    @conference.autocomplete("factions")
    async def _guests(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, talks.guest_lists(typed), typed)

    @propose.autocomplete("treaty")
    async def _proposals(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, routes.kind_names(Route.PROPOSE), typed)

    @propose.autocomplete("terms")
    async def _terms(self, interaction: Interaction, typed: str) -> Choices:
        treaty = interaction.namespace.treaty or ""
        faction = interaction.namespace.faction or ""
        return await self.suggest(interaction, routes.detail_names(Route.PROPOSE, treaty, faction), typed)

    @break_off.autocomplete("treaty")
    async def _breaches(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, routes.kind_names(Route.BREAK), typed)

    @respond.autocomplete("proposal")
    async def _offers(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, routes.waiting_offers(), typed)


async def setup(bot: Turnkeeper) -> None:
    await bot.add_cog(DiplomacyCommands(bot))
