"""Saying that a faction has finished its orders."""

from bot.games import places
from bot.games.access import Player, action, query
from bot.games.campaign import Campaign
from bot.games.playing.controls import ready_button
from bot.games.playing.order_access import chief_over
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.returning import welcome_back
from bot.games.replies.screens import AfterAttending
from bot.games.settings import settings_of
from bot.games.shared.deadline_text import deadline_line
from bot.games.shared.readiness import lock_if_all_ready, ready_factions
from bot.messages import Message, say
from bot.render.orders import order_text
from bot.store.tables import Phase
from bot.text import DateAndTime, RichText, spaced
from rules.core.errors import Refused
from rules.core.wording.pages import Page, Section
from rules.core.wording.prose import count

_MOST_FAILURES_SHOWN = 10


@action(Player)
def set_ready(player: Player, *, ready: bool | None) -> Message:
    """Make the faction ready, or not. None, as `/ready` has it, switches from one to the other."""
    campaign = player.campaign
    number = player.view.turn
    campaign.require_started()
    campaign.require_open()
    welcome_back(campaign, player.member)
    if chief := chief_over(player):
        raise Refused(f"Only {chief} can lock or unlock your team's orders.")
    sheet = OrderSheet.of(campaign, player.faction)
    was_ready = sheet.row.ready
    if ready is None:
        # Whoever has answered a question was asked about being ready, and not about taking that back.
        ready = bool(player.caller.answered) or not was_ready
    sheet.row.ready = ready
    campaign.session.add(sheet.row)
    campaign.follow_up.stale_panels.add(player.faction)
    buttons = [ready_button(campaign.game.id, ready=sheet.row.ready)]
    if not sheet.row.ready:
        standing = "no longer ready" if was_ready else "not ready"
        return Message(Page("", f"You are {standing} for turn {number}."), buttons)

    orders = count(len(sheet.signed_orders), "order")
    standing = "already ready" if was_ready else "ready"
    lead = f"You are {standing} for turn {number}, with {orders}."
    concerns = _concerns(sheet)
    if lock_if_all_ready(campaign):
        if concerns:
            question = f"You are the last, so turn {number} would resolve at once. Are you ready all the same?"
            player.confirm(question, Message(Page("Before you finish", "", [Section("", concerns)])))
        lead += " So is everyone else."
        return AfterAttending(Page("", f"{lead} Orders are closed."), outcome=_what_came_of(number, lead))
    text = spaced(lead, _outlook(campaign))
    return Message(Page("", text, [Section("There is still time", concerns)]), buttons)


def _concerns(sheet: OrderSheet) -> list[str]:
    """What the faction may regret: orders that will fail, unanswered proposals, and the rule set's warnings."""
    draft = sheet.draft
    failing = [entry for entry in draft.entries if entry.quote is None]
    lines = [f"{order_text(one.order, draft)} will fail. {one.problem}" for one in failing[:_MOST_FAILURES_SHOWN]]
    if len(failing) > _MOST_FAILURES_SHOWN:
        lines.append(f"So will {len(failing) - _MOST_FAILURES_SHOWN} more, which `/order list` shows.")
    return [*lines, *sheet.warnings()]


def _outlook(campaign: Campaign) -> str:
    """Say what the turn still waits for."""
    game = campaign.game
    if game.paused_at:
        return "The game is paused, so the turn waits for the moderator."
    waiting = campaign.seating.teams().keys() - ready_factions(campaign)
    if waiting and settings_of(game).early:
        return f"The turn waits for {count(len(waiting), 'other faction')}."
    if game.deadline:
        return RichText("The turn resolves at its deadline, {}.", DateAndTime(game.deadline))
    return "The moderator resolves it."


@query(Player)
def _what_came_of(player: Player, number: int, lead: str) -> Message:
    """Say whether the turn that this player closed is out, or with the moderator."""
    campaign = player.campaign
    if campaign.state.turn > number:
        links = [places.channel_of(player.faction)]
        return Message(Page("", f"{lead} The turn is resolved, and your report is on its way."), links=links)
    if campaign.game.phase is Phase.LOCKED:
        return say(f"{lead} Orders are closed. I will call you when the results are out.")
    return say(spaced(lead, deadline_line(campaign)))
