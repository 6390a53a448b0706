"""What the clock does to a turn: reminders, the grace period, the lock, and the end of a hold."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.games import places
from bot.games.campaign import Campaign
from bot.games.cycle.absence import heard_factions, misses_left, silent_factions
from bot.games.cycle.cases import raised_cases
from bot.games.cycle.review import defaults_taken
from bot.games.playing.order_sheet import OrderSheet
from bot.games.settings import settings_of
from bot.games.shared.deadline_text import due_line
from bot.games.shared.readiness import ready_factions
from bot.games.shared.turns import advance, life_of
from bot.games.storage.positions import require_installed_rules
from bot.messages import Message, say
from bot.schedule.turn_life import TurnLife
from bot.store.tables import Game, Phase, Seat
from bot.text import DateAndTime, RichText
from rules.core.wording.pages import Page, Section
from rules.core.wording.prose import count


def answer_alarm(campaign: Campaign) -> None:
    """Do what an open or held turn's alarm was set for, and tell those concerned."""
    before = life_of(campaign)
    if not before.is_due(campaign.now):
        return
    # Without its rules a game takes no orders, so its turn must stay open.
    require_installed_rules(campaign.session, campaign.game)
    awaited = [] if before.graced else _seats_owed_grace(campaign)
    grace = grace_of(campaign.game, before) if awaited else timedelta(0)
    life = advance(campaign, TurnLife.ring, grace)
    if before.phase is Phase.HELD:
        text = f"The hold on turn {campaign.state.turn} has run out, so I am publishing it."
        campaign.outbox.post(places.DESK, say(f"{text} {defaults_taken(raised_cases(campaign))}"))
    elif life.deadline and life.deadline != before.deadline:
        _charge_for_grace(campaign, awaited, life.deadline)
    elif life.phase is Phase.OPEN and settings_of(campaign.game).reminders:
        _remind(campaign)


def _remind(campaign: Campaign) -> None:
    ready = ready_factions(campaign)
    silent = silent_factions(campaign)
    seats = campaign.rows.seats()
    for faction, team in campaign.seating.teams().items():
        if faction in ready:
            continue
        sheet = OrderSheet.of(campaign, faction)
        given = count(len(sheet.signed_orders), "order") if sheet.signed_orders else "no orders"
        lines = [f"You have given {given}. Use `/ready` when you have finished."]
        if faction in silent and misses_left(campaign, seats[faction]) == 1:
            lines.append("If this turn passes in silence too, the computer takes over your seat.")
        sections = [Section("", lines), Section("As things stand", sheet.warnings())]
        page = Page(f"Reminder · {campaign.turn_name}", due_line(campaign.game.deadline), sections)
        campaign.outbox.post_to(faction, Message(page, ping=[member.user_id for member in team]))


def grace_of(game: Game, life: TurnLife) -> timedelta:
    """How long a deadline waits for a silent faction in this game."""
    settings = settings_of(game)
    if not settings.graces:
        return timedelta(0)
    return life.tempo.grace if settings.grace is None else settings.grace


def _seats_owed_grace(campaign: Campaign) -> list[Seat]:
    """The silent seats that still have a grace period left."""
    allowed = settings_of(campaign.game).graces
    seats = campaign.rows.seats()
    unheard = {member.faction for member in campaign.rows.members() if member.faction} - heard_factions(campaign)
    owed = {faction for faction in unheard if seats[faction].graces_used < allowed}
    if not owed:
        # By the rows alone, so that locking a rush of turns parses no state.
        return []
    teams = campaign.seating.teams()
    return [seats[faction] for faction in campaign.seating.human_factions() if faction in teams and faction in owed]


def _charge_for_grace(campaign: Campaign, awaited: Sequence[Seat], until: datetime) -> None:
    """Announce the new deadline, for which each awaited seat pays with one of its grace periods."""
    news = RichText(
        "The deadline has passed with players still to be heard from. Orders now close {}.", DateAndTime(until)
    )
    campaign.outbox.post(places.ANNOUNCEMENTS, Message(Page(f"Grace period · {campaign.turn_name}", news)))
    teams = campaign.seating.teams()
    for seat in awaited:
        seat.graces_used += 1
        left = settings_of(campaign.game).graces - seat.graces_used
        lead = RichText(
            "You have given no orders, so the turn waits until {}. {}",
            DateAndTime(until),
            f"Your faction has {count(left, 'grace period')} left." if left else "This is your last grace period.",
        )
        page = Page("The deadline has passed", lead, [Section("", ["With nothing to order, just use `/ready`."])])
        campaign.outbox.post_to(seat.faction, Message(page, ping=[member.user_id for member in teams[seat.faction]]))
