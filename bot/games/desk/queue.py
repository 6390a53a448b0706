"""The one list of what waits for a moderator: rulings, free orders, players' messages and applications."""

from collections.abc import Sequence

from bot.games.access import Moderator, query
from bot.games.cycle.cases import Case, raised_cases
from bot.games.cycle.review import case_line, hold_ends, progress, turn_buttons
from bot.games.desk import admissions
from bot.games.desk.tickets import ticket_lines
from bot.games.replies.screens import Menu, Screen, Tap
from bot.games.shared.applications import application_lines, waiting_applications
from bot.games.shared.notices import announcements_of, readers, update_of
from bot.messages import Message
from bot.store.tables import Phase
from bot.text import RichText, spaced
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, shortened

_LISTED_BRIEFLY = 5


@query(Moderator)
def show(moderator: Moderator, *, everything: bool) -> Message:
    campaign = moderator.campaign
    turn = campaign.rows.turn()
    phase = campaign.game.phase
    tickets = ticket_lines(campaign)
    cases = [] if phase is Phase.ENDED else raised_cases(campaign)
    lead: list[str] = []
    if phase is Phase.HELD and turn.held_until:
        lead.append(
            RichText("Turn {} is held. {} {}", turn.number, progress(cases), hold_ends(campaign, turn.held_until))
        )
    elif cases:
        lead.append(f"{progress(cases)} That is as of the last preview, and orders may have changed since.")
    if phase is Phase.LOCKED and campaign.game.has_failed:
        lead.append(f"Turn {turn.number} has met a fault. Undo what my notice on the desk lists, then `/turn resolve`.")
    if tickets:
        lead.append(f"{count(len(tickets), 'ticket')}, oldest first. Answer with `/mod reply`.")
    if applications := waiting_applications(campaign):
        lead.append(f"{count(len(applications), 'application')} for a nation.")
    notices = [
        Line(label=f"To {readers(campaign, notice.audience)}", quote=shortened(notice.quote, 200))
        for notice in announcements_of(turn)
    ]
    if update_of(turn):
        notices.append(Line("`/mod update` opens it.", "Your update"))
    rest = [case for case in cases if not case.waits]
    sections = [
        Section("To judge", [case_line(case) for case in cases if case.waits]),
        Section("Tickets" if cases else "", tickets),
        Section("Applications", application_lines(campaign)),
        Section("Judged", _brief_list([case for case in rest if case.row.settled], everything=everything)),
        Section("Routine", _brief_list([case for case in rest if not case.row.settled], everything=everything)),
        Section("To go out with the results", notices),
    ]
    page = Page("The queue", spaced(*lead) if lead else "Nothing is waiting.", sections)
    buttons = turn_buttons(campaign, cases) if cases or phase is Phase.HELD else []
    taps = [Tap(f"{one.number} · {one.name}", admissions.show(str(one.number))) for one in applications]
    if taps:
        return Screen(page, buttons, menus=[Menu("Open an application", taps)], stays=True)
    return Message(page, buttons)


def _brief_list(cases: Sequence[Case], *, everything: bool) -> list[Line]:
    """List the first few rulings, or `everything`."""
    if not cases:
        return []
    shown = cases if everything else cases[:_LISTED_BRIEFLY]
    note = "`/mod rule` changes any of these."
    if len(shown) < len(cases):
        note += f" `/mod queue everything: True` lists {len(cases) - len(shown)} more."
    return [*map(case_line, shown), Line(note=note)]
