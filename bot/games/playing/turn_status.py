"""`/turn status`."""

from bot.games.access import Visitor, query
from bot.games.shared.deadline_text import deadline_line
from bot.games.shared.readiness import ready_factions
from bot.messages import Message
from bot.store.tables import Phase
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed


@query(Visitor)
def show(visitor: Visitor) -> Message:
    """Show the deadline and who is ready, and nothing about their orders."""
    campaign = visitor.campaign
    campaign.require_running()
    teams = campaign.seating.teams()
    ready = ready_factions(campaign)
    names = {
        key: campaign.seating.public_name(seat)
        for key, seat in campaign.rows.seats().items()
        if key in campaign.state.seats
    }
    moderated = campaign.seating.moderators_factions()
    lobby = campaign.game.phase is Phase.LOBBY
    groups = {
        "Ready": [key for key in names if key in teams and key in ready],
        "Seated" if lobby else "Not ready": [key for key in names if key in teams and key not in ready],
        "Run by the moderators": moderated,
        "Free" if lobby else "Played by the computer": [key for key in names if key not in (*teams, *moderated)],
    }
    lines = [Line(listed(names[key] for key in keys), label) for label, keys in groups.items() if keys]
    title = f"{campaign.game.name} · {campaign.turn_name}"
    return Message(Page(title, deadline_line(campaign), [Section("", lines)]))
