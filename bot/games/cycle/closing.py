"""A moderator closing a turn by hand: starting the game, resolving, and publishing."""

from bot.games import places
from bot.games.access import Moderator, action
from bot.games.campaign import Campaign
from bot.games.cycle.cases import raised_cases
from bot.games.cycle.review import case_line, defaults_taken
from bot.games.shared.readiness import everyone_is_ready, ready_factions
from bot.games.shared.turns import advance, life_of
from bot.messages import Message
from bot.schedule.turn_life import TurnLife
from bot.store.tables import Phase
from bot.text import RichText, TimeAgo
from rules.core.errors import Refused
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed

_MOST_RULINGS_LISTED = 10


@action(Moderator)
def start(moderator: Moderator) -> Message:
    """Start the game, by resolving its lobby as turn 0."""
    campaign = moderator.campaign
    campaign.require_running()
    if campaign.game.phase is not Phase.LOBBY:
        raise Refused(f"{campaign.game.name} has already started.")
    advance(campaign, TurnLife.start)
    played = len(campaign.seating.teams())
    moderated = len(campaign.seating.moderators_factions())
    shares = [f"{count(played, 'seat')} for players"]
    if moderated:
        shares.append(f"{moderated} for the moderators")
    shares.append(f"{len(campaign.state.seats) - played - moderated} for the computer")
    return Message(Page("", f"{campaign.game.name} is starting, with {listed(shares)}."), links=[places.ANNOUNCEMENTS])


@action(Moderator)
def resolve_now(moderator: Moderator) -> Message:
    """Close the turn's orders now, or publish it if it is held."""
    campaign = moderator.campaign
    number = campaign.state.turn
    campaign.require_started()
    life = life_of(campaign)
    if life.phase is Phase.HELD:
        moderator.confirm(f"Turn {number} is held for review. Publish it as it stands?", _unjudged(campaign))
    elif life.phase is Phase.OPEN and not life.has_given_notice(campaign.now) and not everyone_is_ready(campaign):
        question = RichText("Turn {} opened only {}. Resolve it already?", number, TimeAgo(life.opened_at))
        moderator.confirm(question, _unready(campaign))
    advance(campaign, TurnLife.resolve)
    return Message(Page("", f"Turn {number} is resolving."), links=[places.ANNOUNCEMENTS])


@action(Moderator)
def publish(moderator: Moderator, turn_id: int | None = None) -> Message:
    """Send the turn out with no further review. A button gives the `turn_id` that it was shown for."""
    campaign = moderator.campaign
    number = campaign.state.turn
    campaign.require_started()
    if turn_id not in (None, campaign.game.turn_id):
        raise Refused("That turn has already been published.")
    life = life_of(campaign)
    if life.phase is Phase.OPEN:
        question = f"Turn {number} is still open. Close its orders, and publish it unreviewed?"
        moderator.confirm(question, _unready(campaign))
    elif not life.was_reviewed:
        moderator.confirm(f"Turn {number} is only now being worked out. Publish it unreviewed?")
    advance(campaign, TurnLife.publish)
    lead = f"Turn {number} is being published. {defaults_taken(raised_cases(campaign))}"
    return Message(Page("", lead.strip()), links=[places.ANNOUNCEMENTS])


def _unready(campaign: Campaign) -> Message | None:
    """Name the factions that closing the turn would cut short."""
    ready = ready_factions(campaign)
    names = [campaign.state.name_of(faction) for faction in campaign.seating.teams() if faction not in ready]
    if not names:
        return None
    return Message(Page("", "", [Section("", [Line(listed(names, most=10), "Not ready")])]))


def _unjudged(campaign: Campaign) -> Message | None:
    """List the rulings that still wait, each with the answer that publishing would give it."""
    waiting = [case for case in raised_cases(campaign) if case.waits]
    if not waiting:
        return None
    lines = [case_line(case) for case in waiting[:_MOST_RULINGS_LISTED]]
    if len(waiting) > _MOST_RULINGS_LISTED:
        lines.append(Line(f"And {len(waiting) - _MOST_RULINGS_LISTED} more, which `/mod queue` lists."))
    return Message(Page("", defaults_taken(waiting), [Section("Not judged", lines)]))
