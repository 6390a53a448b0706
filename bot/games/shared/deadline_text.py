"""Saying when orders are due."""

from datetime import datetime

from bot.games.campaign import Campaign
from bot.store.tables import Phase
from bot.text import DateAndTime, RichText


def deadline_line(campaign: Campaign) -> str:
    """Where the turn stands, in a sentence or two for players."""
    game = campaign.game
    if game.phase is Phase.OPEN:
        paused = "The game is paused. Orders are still taken, and a deadline will be set when it resumes."
        return paused if game.paused_at else due_line(game.deadline)
    if game.phase is Phase.HELD:
        held = f"Orders are closed, and turn {campaign.state.turn} is with the moderator."
        until = campaign.rows.turn().held_until
        if game.paused_at or until is None:
            return f"The game is paused. {held}"
        return RichText("{} The results should be out by {}.", held, DateAndTime(until))
    if game.phase is Phase.LOCKED and game.has_failed:
        return "Orders are closed, and all are kept. The turn has met a fault, and its moderators have been told."
    return {
        Phase.LOBBY: "The game has not started.",
        Phase.LOCKED: "Orders are closed.",
        Phase.ENDED: "The game has ended.",
    }[game.phase]


def due_line(deadline: datetime | None) -> str:
    """Say when orders are due, or that there is no deadline."""
    if deadline is None:
        return "There is no deadline for now. Use `/ready` when you have finished."
    return RichText("Orders are due {}.", DateAndTime(deadline))
