"""A moderator setting the schedule, moving a deadline, and pausing. Only a new schedule moves the usual hour."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

from bot.games import places
from bot.games.access import Moderator, action
from bot.games.campaign import Campaign
from bot.games.cycle.deadlines import grace_of
from bot.games.settings import settings_of
from bot.games.shared.deadline_text import deadline_line
from bot.games.shared.readiness import lock_if_all_ready, ready_factions
from bot.games.shared.turns import advance, life_of
from bot.messages import Message, say
from bot.schedule.durations import write_duration
from bot.schedule.moments import NewDeadline, names_one_moment, read_new_deadline
from bot.schedule.schedules import read_schedule
from bot.schedule.turn_life import TurnLife
from bot.schedule.zones import describe_zone
from bot.store.tables import Game, Phase
from bot.text import DateAndTime, RichText
from rules.core.errors import Refused
from rules.core.wording.pages import Page, Section
from rules.core.wording.prose import count, listed


@action(Moderator)
def set_schedule(moderator: Moderator, typed: str) -> Message:
    """Set when turns fall due. One date moves only this turn's deadline."""
    campaign = moderator.campaign
    game = campaign.game
    campaign.require_running()
    if names_one_moment(typed) and game.phase is not Phase.LOBBY:
        return _move_deadline(moderator, typed, ["That is one date, so the schedule stays as it is."])
    cadence = read_schedule(typed)
    was_due = game.deadline
    life = advance(campaign, TurnLife.reschedule, cadence, campaign.now)
    game.schedule = " ".join(typed.split())
    if life.phase is Phase.OPEN:
        news = RichText("The schedule has changed. {}", deadline_line(campaign))
        campaign.outbox.post(places.ANNOUNCEMENTS, say(news))
    if not (deadlines := _coming_deadlines(life, campaign.now)):
        return say("Turns now have no deadline. They resolve when everyone is ready, or on `/turn resolve`.")
    zone = f"Times are in {describe_zone(cadence.zone)}. They are shown here in your own zone." if cadence.cron else ""
    notes = [_brought_forward(life, was_due), _grace_note(game, life)]
    sections = [
        Section(_deadlines_heading(life), [RichText("{}", DateAndTime(one)) for one in deadlines]),
        Section("", notes),
    ]
    return Message(Page("Schedule set", zone, sections))


def _coming_deadlines(life: TurnLife, now: datetime) -> list[datetime]:
    first = life.deadline if life.phase is Phase.OPEN else life.cadence.deadline_for_turn_opened(now, life.scheduled_at)
    if first is None:
        return []
    return [first, *islice(life.cadence.after(first, life.scheduled_at), 2)]


def _deadlines_heading(life: TurnLife) -> str:
    """Name what must happen before the coming deadlines hold, if anything must."""
    steps = []
    if life.phase is Phase.LOBBY:
        steps.append("start")
    if life.paused_at:
        steps.append("resume")
    if life.phase is Phase.HELD:
        steps.append("publish")
    return f"The next three deadlines, if you {listed(steps)} now" if steps else "The next three deadlines"


def _brought_forward(life: TurnLife, was_due: datetime | None) -> str:
    """Warn that the open turn has lost time, such as an extension, or say nothing if it has not."""
    if life.phase is not Phase.OPEN or life.paused_at:
        return ""
    if was_due is None or life.deadline is None or life.deadline >= was_due:
        return ""
    return RichText("That brings this turn forward from {}. `/turn extend` moves it back.", DateAndTime(was_due))


def _grace_note(game: Game, life: TurnLife) -> str:
    grace = grace_of(game, life)
    times = count(settings_of(game).graces, "time")
    if not grace:
        return ""
    return f"A deadline waits {write_duration(grace)} for a silent faction, {times} each. See `/game settings`."


@action(Moderator)
def extend(moderator: Moderator, typed: str | None) -> Message:
    """Move the deadline to the time that was typed, or to the next usual one."""
    return _move_deadline(moderator, typed, [])


def _move_deadline(moderator: Moderator, typed: str | None, doubts: Sequence[str]) -> Message:
    """Move the deadline, or the end of the hold. It asks first if there are `doubts`, or if the new time raises any."""
    campaign = moderator.campaign
    number = campaign.state.turn
    campaign.require_started()
    before = life_of(campaign)
    new = _new_deadline(before, before.held_until or before.deadline or campaign.now, campaign.now, typed)
    advance(campaign, TurnLife.extend, new.when)
    doubts = [*doubts, *_doubts_about(new, before, campaign.now)]
    if doubts or new.doubtful:
        local = new.when.astimezone(ZoneInfo(new.zone or before.cadence.zone))
        moderator.confirm(" ".join([*doubts, f"Set that deadline, {local:%A %d %B %Y at %H:%M %Z}?"]))
    if before.phase is Phase.HELD:
        news = RichText("Turn {} stays with the moderator until {}.", number, DateAndTime(new.when))
    else:
        change = "is cut short" if before.deadline and new.when < before.deadline else "is extended"
        news = RichText("Turn {} {}. {}", number, change, deadline_line(campaign))
    campaign.outbox.post(places.ANNOUNCEMENTS, say(news))
    return say(RichText("{} I read that in {}.", news, describe_zone(new.zone)) if new.zone else news)


def _new_deadline(life: TurnLife, deadline: datetime, now: datetime, typed: str | None) -> NewDeadline:
    if typed is not None:
        return read_new_deadline(typed, deadline, now, life.cadence)
    if usual := next(life.cadence.after(deadline, life.scheduled_at), None):
        return NewDeadline(usual)
    raise Refused("This game has no usual deadline to move on to. Say how long, such as `2h` or `1 day`.")


def _doubts_about(new: NewDeadline, life: TurnLife, now: datetime) -> Iterator[str]:
    present = life.held_until or life.deadline
    if present and new.when < present:
        yield "That is sooner than the present deadline."
    if life.phase is not Phase.HELD and new.when < life.earliest_fair_deadline(now):
        yield f"That gives players less than their usual {write_duration(life.tempo.notice)} of notice."


@action(Moderator)
def pause(moderator: Moderator) -> Message:
    campaign = moderator.campaign
    campaign.require_started()
    life = advance(campaign, TurnLife.pause)
    news = "The game is paused." if life.phase is Phase.LOCKED else deadline_line(campaign)
    campaign.outbox.post(places.ANNOUNCEMENTS, say(news))
    return say(f"{campaign.game.name} is paused, until `/game resume`.")


@action(Moderator)
def resume(moderator: Moderator) -> Message:
    campaign = moderator.campaign
    campaign.require_started()
    advance(campaign, TurnLife.resume)
    if lock_if_all_ready(campaign):
        standing = f"Everyone is ready, so orders for turn {campaign.state.turn} are closed."
    else:
        standing = deadline_line(campaign)
    news = RichText("{} has resumed. {}", campaign.game.name, standing)
    campaign.outbox.post(places.ANNOUNCEMENTS, Message(Page("", news), ping=_unready_players(campaign)))
    return say(news)


def _unready_players(campaign: Campaign) -> list[int]:
    ready = ready_factions(campaign)
    return [one.user_id for faction, team in campaign.seating.teams().items() if faction not in ready for one in team]
