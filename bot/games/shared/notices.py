"""What the moderators add to a turn's results: announcements, their update, and notes for the record."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from bot.games.campaign import Campaign
from bot.render.updates import Passage, is_passage, passages_in
from bot.store.tables import Phase, Turn
from rules.core.turns.events import FOR_THE_RECORD, Audience, Event, everyone
from rules.core.wording.prose import listed

ANNOUNCEMENT = "announcement"
_EVENTS = TypeAdapter(list[Event])


def notices_of(turn: Turn) -> list[Event]:
    return _EVENTS.validate_python(turn.notices)


def set_notices(turn: Turn, notices: Sequence[Event]) -> None:
    turn.notices = _EVENTS.dump_python(list(notices), mode="json")


def announcements_of(turn: Turn) -> list[Event]:
    return [notice for notice in notices_of(turn) if notice.kind == ANNOUNCEMENT]


def update_of(turn: Turn) -> list[Passage]:
    """The passages of the update that goes out with a turn."""
    return passages_in(notices_of(turn))


def written_for(turn: Turn) -> list[Event]:
    """The announcements and the update, which another attempt at the turn keeps."""
    return [notice for notice in notices_of(turn) if notice.kind == ANNOUNCEMENT or is_passage(notice)]


def note_peek(campaign: Campaign, what_was_done: str) -> None:
    """Have the gazette say that a moderator saw the dice while orders were open, and so could pass them on."""
    if campaign.game.phase is Phase.OPEN:
        note_in_gazette(campaign.rows.turn(), f"A moderator {what_was_done} while orders were open.")


def note_in_gazette(turn: Turn, text: str) -> None:
    """Add a note for the record to a turn's results, once."""
    notice = Event(everyone(), FOR_THE_RECORD, "For the record", text)
    if notice not in notices_of(turn):
        set_notices(turn, [*notices_of(turn), notice])


def readers(campaign: Campaign, audience: Audience) -> str:
    """Name those who read an event, for a moderator."""
    factions = campaign.state.factions
    names = (factions[key].name if key in factions else key for key in audience.factions)
    return "everyone" if audience.public else listed(names, most=6) or "the moderators"
