"""Voting in a bloc for a faction that the moderators run."""

from functools import partial

from bot.games.access import Moderator, Proxy, action, query
from bot.games.playing import ballots
from bot.games.shared import audit
from bot.messages import Message
from rules.core.errors import Refused
from rules.core.orders import Order


def _voter(moderator: Moderator, seat: int) -> Proxy:
    campaign = moderator.campaign
    campaign.require_open()
    for faction in campaign.seating.moderators_factions():
        if campaign.rows.seats()[faction].number == seat:
            return Proxy(campaign, moderator.caller, moderator.member, faction)
    raise Refused("The moderators no longer run that faction.")


@query(Moderator)
def ballot_paper(moderator: Moderator, seat: int, start: int = 0) -> Message:
    return ballots.paper(_voter(moderator, seat), start, partial(cast, seat), partial(ballot_paper, seat))


@action(Moderator)
def cast(moderator: Moderator, seat: int, vote: Order) -> Message:
    voter = _voter(moderator, seat)
    receipt = ballots.cast(vote).run(voter)
    audit.record(moderator.campaign, moderator.caller, f"For {voter.view.name}: voted on a motion.")
    # Its buttons would act for whoever pressed them.
    return Message(receipt.page)
