"""Putting people into seats and taking them out, whoever asked for it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games import places
from bot.games.access import Person, Visitor
from bot.games.campaign import Campaign
from bot.games.playing.briefing import briefing
from bot.games.playing.ministers import team_roles
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.returning import welcome_back
from bot.games.playing.saving import withdraw_computer_orders
from bot.games.shared import history
from bot.games.shared.deadline_text import deadline_line
from bot.games.shared.layout import reshape
from bot.games.shared.readiness import lock_if_all_ready
from bot.messages import Message, join_button, say
from bot.render.people import untagged
from bot.store.tables import Member, Phase, RunBy, Seat
from bot.text import PersonName, RichText, list_of
from rules.core.errors import Refused
from rules.core.history.changes import TakenOver
from rules.core.model import FactionId
from rules.core.state import SETUP_TURN
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count
from rules.core.wording.words import pick


def pick_member(typed: str, members: Sequence[Member], noun: str) -> Member:
    """Find a member by name, id or mention. It goes by the game's own list, since they may have left the server."""
    by_id = {member.user_id: member for member in members}
    return by_id[pick(untagged(typed), {key: member.name for key, member in by_id.items()}, noun)]


def enrol(campaign: Campaign, person: Person) -> Member:
    """A person's row as a member of the game, which is added if they have none."""
    member = campaign.rows.member(person.id)
    if member is None:
        member = Member(game_id=campaign.game.id, user_id=person.id, name=person.name)
    member.name = person.name
    campaign.session.add(member)
    return member


def drop_if_idle(campaign: Campaign, member: Member) -> None:
    """Remove a member who neither plays nor moderates."""
    if member.faction is None and not member.moderator:
        campaign.session.remove(member)


def secrets_matter(campaign: Campaign) -> bool:
    """Whether a seat has secrets yet. Before the start it has none, unless who the factions are is one."""
    return campaign.game.phase is not Phase.LOBBY or campaign.rules.hides_factions


def note_insider(campaign: Campaign, seat: Seat, user_id: int) -> None:
    """Note that a user who leaves a seat still knows its secrets."""
    if secrets_matter(campaign) and user_id not in seat.insiders:
        seat.insiders = [*seat.insiders, user_id]


def seat(asker: Visitor, person: Person, faction: FactionId, role: str | None, replacing: Member | None = None) -> None:
    """Put a person in a faction's team, brief them, and tell everyone."""
    campaign = asker.campaign
    if campaign.game.phase is Phase.LOCKED:
        # The newcomer is too late to give orders, so the computer still finishes the seat's.
        campaign.rows.turn().human_seats = campaign.seating.human_factions()
    news = _take_over(campaign, faction)
    member = enrol(campaign, person)
    seats = campaign.rows.seats()
    newcomer = member.faction != faction
    if not newcomer:
        welcome_back(campaign, member)
    elif member.faction:
        note_insider(campaign, seats[member.faction], person.id)
    absentees = [one for one in campaign.rows.members() if one.faction == faction and one.away]
    for absentee in absentees:
        unseat(campaign, absentee)
    teammates = [one for one in campaign.seating.teams().get(faction, []) if one.user_id != person.id]
    role = _team_role(campaign, role, teammates)
    member.faction = faction
    member.team_role = role
    member.away = False
    seats[faction].has_channel = True
    seats[faction].run_by = RunBy.PLAYERS
    reshape(campaign, asker.caller.room())
    if newcomer:
        if not teammates:
            _start_afresh(campaign, seats[faction], member)
        _brief(campaign, member, faction, news)
        _announce(campaign, seats[faction], member, [replacing] if replacing else absentees)


def is_late(campaign: Campaign) -> bool:
    """Whether a newcomer would join a game under way.

    Until the first turn resolves, an empty seat is still a fresh start.
    """
    return campaign.rules.late_joining is not None and campaign.state.turn > SETUP_TURN + 1


def _take_over(campaign: Campaign, faction: FactionId) -> str:
    """Have the rules make a faction ready for its first player, and return what they are told.

    It is for the first alone, or leaving and rejoining would wipe its slate.
    """
    seat = campaign.rows.seats().get(faction)
    if seat and campaign.state.factions[faction].seat and (seat.has_channel or not is_late(campaign)):
        return ""
    record = history.apply_change(campaign, TakenOver(faction=faction))
    return " ".join(event.text for event in record.events if event.audience.includes(faction))


def _team_role(campaign: Campaign, typed: str | None, teammates: list[Member]) -> str:
    roles = team_roles(campaign)
    if typed and not roles:
        raise Refused(f"{campaign.rules.title} has no team roles.")
    held = {member.team_role: member for member in teammates}
    if not typed:
        return next((role for role in roles if role not in held), "")
    role = pick(typed, {name: name for name in roles}, "role")
    if role in held:
        raise Refused(f"{held[role].name} is already that team's {role}.")
    return role


def _start_afresh(campaign: Campaign, seat: Seat, member: Member) -> None:
    """Clear a seat for its new player.

    They do not answer for the last one's absences, but nobody sheds their own by rejoining.
    """
    if member.user_id not in seat.insiders:
        seat.graces_used = seat.misses = 0
    if campaign.game.phase is Phase.OPEN:
        withdraw_computer_orders(campaign, seat.faction)


def _brief(campaign: Campaign, member: Member, faction: FactionId, news: str) -> None:
    if campaign.game.phase is not Phase.LOBBY:
        sections = [Section("", [news]), Section("To catch up", _ways_to_catch_up(campaign, faction))]
        page = Page(f"You join in {campaign.turn_name}", deadline_line(campaign), sections)
        campaign.outbox.post_to(faction, Message(page))
    campaign.outbox.post_to(faction, replace(briefing(campaign, member, faction), explains_embeds=True))


def _ways_to_catch_up(campaign: Campaign, faction: FactionId) -> list[str | Line]:
    lines: list[str | Line] = []
    if campaign.state.turn > 1:
        lines.append(Line("what happened in any earlier turn.", "/report"))
    lines.append(Line("your position and budget.", "/status"))
    if campaign.game.phase is Phase.OPEN:
        sheet = OrderSheet.of(campaign, faction)
        if inherited := len(sheet.signed_orders):
            lines.append(Line(f"{count(inherited, 'order')} already given, which you may change.", "/order list"))
        lines += sheet.unanswered()
    return lines


def _announce(campaign: Campaign, seat: Seat, member: Member, displaced: Sequence[Member]) -> None:
    news = RichText("{} now plays {}", PersonName(member.user_id, member.name), campaign.seating.public_name(seat))
    if displaced:
        news = RichText("{}, in place of {}", news, list_of([PersonName(one.user_id, one.name) for one in displaced]))
    news = RichText("{}.", news)
    if member.moderator:
        news = RichText("{} They are also a moderator, who can see every secret.", news)
    message = Message(Page("", news), ping=[one.user_id for one in displaced])
    campaign.outbox.post(places.ANNOUNCEMENTS if member.moderator else places.TALK, message)


def unseat(campaign: Campaign, member: Member) -> None:
    """Take a member out of their faction, and tell nobody."""
    if member.faction is not None:
        note_insider(campaign, campaign.rows.seats()[member.faction], member.user_id)
    member.faction = None
    member.team_role = ""
    member.away = False
    drop_if_idle(campaign, member)
    reshape(campaign, None)


def vacate(campaign: Campaign, member: Member, faction: FactionId, called: str | PersonName) -> None:
    """Unseat a member with nobody to follow, and tell everyone."""
    unseat(campaign, member)
    if campaign.game.phase is Phase.ENDED:
        return
    news = RichText("{} has left {}.", called, campaign.seating.public_name(campaign.rows.seats()[faction]))
    if faction in campaign.state.seats and faction not in campaign.seating.readers():
        invitation = Page("", RichText("{} The computer plays it until someone joins.", news))
        campaign.outbox.post(places.TALK, Message(invitation, [join_button(campaign.game.id)]))
    else:
        campaign.outbox.post(places.TALK, say(news))
    lock_if_all_ready(campaign)
