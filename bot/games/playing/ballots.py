"""Putting a bloc's votes before its members, and taking each member's."""

from collections.abc import Callable, Iterable

from bot.games import places
from bot.games.access import Player, Request, action, query
from bot.games.campaign import Campaign
from bot.games.playing.booking import Booking
from bot.games.playing.receipts import receipt_for
from bot.games.replies.screens import Menu, Screen, Tap
from bot.games.shared.layout import assemblies_with_channels
from bot.messages import Action, Button, Message, Press
from rules.core.contract.assemblies import Ballot
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order
from rules.core.wording.pages import Line, Page, Section

_BALLOTS_A_SCREEN = 4


def _agenda(ballots: Iterable[Ballot]) -> Section:
    return Section("", [Line(ballot.question, ballot.name, quote=ballot.quote) for ballot in ballots])


def _ballots_before(campaign: Campaign, faction: FactionId) -> list[Ballot]:
    own = (assembly for assembly in campaign.rules.assemblies(campaign.state) if faction in assembly.members)
    return [ballot for assembly in own for ballot in assembly.ballots]


def post_agendas(campaign: Campaign) -> None:
    """Post a new turn's votes in each bloc's channel, and at the desk for each faction that the moderators run."""
    for assembly in assemblies_with_channels(campaign):
        if assembly.ballots:
            lead = f"Debate here, and vote before turn {campaign.state.turn} resolves."
            page = Page(f"Before {assembly.name}", lead, [_agenda(assembly.ballots)])
            vote = Button("Vote", Press(Action.VOTE, campaign.game.id), "primary")
            campaign.outbox.post(places.assembly(assembly.key), Message(page, [vote]))
    for faction in campaign.seating.moderators_factions():
        if ballots := _ballots_before(campaign, faction):
            vote = Button(
                "Vote", Press(Action.VOTE_AT_DESK, campaign.game.id, str(campaign.rows.seats()[faction].number))
            )
            campaign.outbox.post_to(faction, Message(Page("Put to the vote", "", [_agenda(ballots)]), [vote]))


@query(Player)
def ballot_paper(player: Player, start: int = 0) -> Message:
    player.campaign.require_open()
    return paper(player, start, cast, ballot_paper)


def paper(
    player: Player, start: int, vote: Callable[[Order], Request[Message]], turn_to: Callable[[int], Request[Message]]
) -> Screen:
    """One screen of a faction's ballots. Its taps lead to `vote`, and to `turn_to` for the next screen."""
    ballots = _ballots_before(player.campaign, player.faction)
    if not ballots:
        raise Refused(f"{player.view.name} has nothing to vote on this turn.")
    start %= len(ballots)
    end = start + _BALLOTS_A_SCREEN
    menus = [
        Menu(ballot.name, [Tap(label, vote(order)) for label, order in ballot.choices.items()])
        for ballot in ballots[start:end]
    ]
    more = [Tap("More…", turn_to(end))] if end < len(ballots) else []
    page = Page(
        f"The votes of {player.view.name}",
        "You can change a vote until the turn resolves.",
        [_agenda(ballots[start:end])],
    )
    return Screen(page, menus=menus, taps=more, stays=True)


@action(Player)
def cast(player: Player, vote: Order) -> Message:
    booking = Booking.open(player)
    booking.add(vote)
    booking.save()
    return receipt_for(booking)
