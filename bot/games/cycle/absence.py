"""Players who fall silent: counting their misses, and handing their seat to the computer."""

from collections.abc import Collection

from bot.games import places
from bot.games.campaign import Campaign
from bot.games.playing.signed_orders import has_spoken
from bot.games.settings import settings_of
from bot.messages import Action, Button, Message, Press, join_button, say
from bot.store.tables import Member, Seat, Turn
from rules.core.model import FactionId
from rules.core.state import SETUP_TURN
from rules.core.wording.pages import Page
from rules.core.wording.prose import count, listed


def heard_factions(campaign: Campaign) -> set[FactionId]:
    """The factions whose players have given some sign this turn."""
    return {faction for faction, sheet in campaign.rows.order_sheets().items() if has_spoken(sheet)}


def silent_factions(campaign: Campaign) -> list[FactionId]:
    """The factions whose players have given no sign this turn. Ready with no orders is not silence."""
    heard = heard_factions(campaign)
    return [faction for faction in campaign.seating.human_factions() if faction not in heard]


def misses_left(campaign: Campaign, seat: Seat) -> int | None:
    """How many more turns a seat can miss before the computer takes over. None if it never does."""
    allowed = settings_of(campaign.game).takeover
    return max(allowed - seat.misses, 1) if allowed else None


def take_attendance(campaign: Campaign, turn: Turn, silent: Collection[FactionId]) -> None:
    """Count a published turn's misses, warn those near the limit, and hand the computer the seats that pass it."""
    seats = campaign.rows.seats()
    misses_count = turn.number != SETUP_TURN and not _was_published_before(campaign, turn)
    lost = []
    for faction, team in campaign.seating.teams().items():
        seat = seats[faction]
        if faction not in silent:
            seat.misses = 0
        elif misses_count:
            last_chance = misses_left(campaign, seat) == 1
            seat.misses += 1
            if last_chance:
                _hand_to_computer(campaign, seat, team)
                lost.append(campaign.seating.public_name(seat))
            elif misses_left(campaign, seat) == 1:
                campaign.outbox.post_to(faction, say(_last_warning(seat)))
    if lost:
        news = f"The computer now plays {listed(lost)}, until a player returns or a newcomer joins."
        campaign.outbox.post(places.TALK, Message(Page("", news), [join_button(campaign.game.id)]))


def _was_published_before(campaign: Campaign, turn: Turn) -> bool:
    """Whether an earlier attempt at the turn was published, and so has been counted already."""
    if turn.attempt == 1:
        return False
    attempts = campaign.rows.attempts_at(turn.number)
    return any(one.result_id is not None for one in attempts if one.id != turn.id)


def _last_warning(seat: Seat) -> str:
    return (
        f"You have missed {count(seat.misses, 'turn')} in a row. After one more, the computer takes over your seat. "
        "Any order, or just `/ready`, keeps it."
    )


def _hand_to_computer(campaign: Campaign, seat: Seat, team: list[Member]) -> None:
    for member in team:
        member.away = True
    lead = (
        f"You have missed {count(seat.misses, 'turn')} in a row, so the computer plays for you. "
        "Press the button or give any order to take your seat back. Until you do, a newcomer may take it."
    )
    back = Button("I am back", Press(Action.RETURN_TO_SEAT, campaign.game.id), "success")
    campaign.outbox.post_to(
        seat.faction, Message(Page("The computer has taken over", lead), [back], ping=[one.user_id for one in team])
    )
