"""Erasing one user's personal data. What their faction did belongs to the game, and stays."""

import zlib
from dataclasses import dataclass
from typing import Any

from sqlmodel import String, cast, col, delete, or_, select, union, update

from bot.games import places
from bot.games.access import Caller
from bot.games.campaign import Campaign
from bot.games.people import roster
from bot.games.playing.kept_posts import withdraw_post
from bot.games.playing.posts import posts_of
from bot.games.playing.signed_orders import signed_orders_of
from bot.games.running.service import Done, Games, chore
from bot.games.shared import applications
from bot.games.shared.layout import reshape_in_background
from bot.games.storage.stored_messages import read_message, write_message
from bot.messages import Message, say
from bot.render.people import without_person
from bot.store.database import unpack
from bot.store.tables import (
    Application,
    AuditEntry,
    Game,
    Grant,
    LoggedRoll,
    Member,
    OrderSheetRow,
    Outgoing,
    Phase,
    Seat,
    Stage,
    Ticket,
    TicketFile,
    Turn,
)
from bot.store.transactions import Transaction
from bot.text import ERASED_ID, ERASED_NAME
from rules.core.errors import Refused
from rules.core.wording.prose import count, listed

_ON_A_TICKET = (Ticket.author_id, Ticket.claimed_by, Ticket.answered_by)


async def forget(games: Games, caller: Caller, other: int | None) -> Done[Message]:
    """Erase the caller's own data everywhere, or with Manage Server another's, in that server alone."""
    user_id = other or caller.person.id
    own = user_id == caller.person.id
    if not (own or caller.manages_server):
        raise Refused("Erasing someone else's data takes the Manage Server permission.")
    guild_id = None if own else caller.guild_id
    game_ids = await games.database.read(lambda session: _games_that_know(session, user_id, guild_id))
    whose, where = ("your", "") if own else ("their", " in this server")
    if not game_ids:
        raise Refused(f"No game{where} holds any of {whose} data.")
    caller.confirm(
        f"Erase {whose} data from {count(len(game_ids), 'game')}{where}? That ends {whose} seats and any "
        f"moderating, and removes {whose} name, id, posts and messages to the moderators. It cannot be undone."
    )
    for game_id in game_ids:
        await _erase(games, game_id, user_id)
    done = f"I have erased {whose} data from {count(len(game_ids), 'game')}. Messages already posted in Discord stay."
    return Done(say(done), game_ids[0], needs_building=False)


def _has_id(column: Any, user_id: int) -> Any:
    return cast(column, String).contains(str(user_id))


def _games_that_know(session: Transaction, user_id: int, guild_id: int | None) -> list[int]:
    traces = union(
        select(Member.game_id).where(Member.user_id == user_id),
        select(Grant.game_id).where(Grant.user_id == user_id),
        select(LoggedRoll.game_id).where(LoggedRoll.user_id == user_id),
        select(Ticket.game_id).where(or_(*(col(one) == user_id for one in _ON_A_TICKET))),
        select(Application.game_id).where(Application.user_id == user_id),
        select(AuditEntry.game_id).where(_in_audit_entry(user_id)),
        select(Seat.game_id).where(_has_id(Seat.insiders, user_id)),
        select(Turn.game_id).join(OrderSheetRow).where(_has_id(OrderSheetRow.signed_orders, user_id)),
        select(Turn.game_id).join(OrderSheetRow).where(_has_id(OrderSheetRow.posts, user_id)),
    )
    waiting = session.exec(select(Outgoing.game_id, Outgoing.part))
    mentioned = {game_id for game_id, part in waiting if _mentions(part, user_id)}
    found = select(Game.id).where(or_(col(Game.id).in_(traces), col(Game.id).in_(mentioned)))
    return list(session.exec(found if guild_id is None else found.where(Game.guild_id == guild_id)))


def _mentions(message: bytes, user_id: int) -> bool:
    try:
        return str(user_id).encode() in unpack(message)
    except zlib.error:
        return False


def _in_audit_entry(user_id: int) -> Any:
    return or_(
        AuditEntry.user_id == user_id, _has_id(AuditEntry.command, user_id), _has_id(AuditEntry.summary, user_id)
    )


@dataclass(frozen=True, slots=True)
class _Subject:
    """The user whose data is being erased."""

    id: int
    names: set[str]
    """All that the game has known them by, gathered as each record is erased."""


@chore
def _erase(campaign: Campaign, user_id: int) -> None:
    subject = _Subject(user_id, set())
    # The last two go by the names that the others gather.
    for erase in (
        _erase_membership,
        _erase_signed_orders,
        _erase_posts,
        _erase_tickets,
        _erase_applications,
        _erase_rolls,
        _erase_audit_entries,
        _erase_waiting_messages,
    ):
        erase(campaign, subject)


def _erase_membership(campaign: Campaign, subject: _Subject) -> None:
    game = campaign.game
    session = campaign.session
    if not campaign.position.readable:
        _erase_membership_without_rules(campaign, subject)
        return
    if member := campaign.rows.member(subject.id):
        subject.names.add(member.name)
        if member.moderator:
            news = "A moderator has stepped down. Anyone with Manage Server can appoint one, with `/game promote`."
            campaign.outbox.post(places.ANNOUNCEMENTS, say(news))
        member.moderator = False
        if member.faction:
            roster.vacate(campaign, member, member.faction, "A player")
        else:
            session.delete(member)
    # The builder takes their roles away, and with them the last rows that hold their id.
    reshape_in_background(campaign)
    if game.evicted_at:
        session.exec(delete(Grant).where(col(Grant.game_id) == game.id, col(Grant.user_id) == subject.id))
    known = _erase_insiders(campaign, subject)
    if known and game.phase is not Phase.ENDED:
        warning = (
            f"Someone who knew the secrets of {listed((campaign.state.name_of(one.faction) for one in known), most=3)} "
            "has had their data erased. I can no longer stop them from taking another free seat."
        )
        campaign.outbox.post(places.DESK, say(warning))


def _erase_membership_without_rules(campaign: Campaign, subject: _Subject) -> None:
    """Remove them from a game that cannot be read.

    The builder needs the state, so their roles are left to the moderators.
    """
    game = campaign.game
    session = campaign.session
    if member := campaign.rows.member(subject.id):
        subject.names.add(member.name)
        session.delete(member)
        news = "Someone has had their data erased. Until this game opens again, only you can take away their roles."
        campaign.outbox.post(places.DESK, say(news))
    session.exec(delete(Grant).where(col(Grant.game_id) == game.id, col(Grant.user_id) == subject.id))
    _erase_insiders(campaign, subject)


def _erase_insiders(campaign: Campaign, subject: _Subject) -> list[Seat]:
    """Forget which seats' secrets they know, and return those seats."""
    known = [seat for seat in campaign.rows.seats().values() if subject.id in seat.insiders]
    for seat in known:
        seat.insiders = [one for one in seat.insiders if one != subject.id]
    return known


def _erase_signed_orders(campaign: Campaign, subject: _Subject) -> None:
    theirs = (
        select(OrderSheetRow)
        .join(Turn)
        .where(Turn.game_id == campaign.game.id, _has_id(OrderSheetRow.signed_orders, subject.id))
    )
    for sheet in campaign.session.exec(theirs):
        signed_orders = signed_orders_of(sheet)
        subject.names.update(
            signed.author for signed in signed_orders if signed.author_id == subject.id and signed.author
        )
        unsigned = {"author_id": ERASED_ID, "author": ERASED_NAME}
        sheet.signed_orders = [
            signed.model_dump() | (unsigned if signed.author_id == subject.id else {}) for signed in signed_orders
        ]


def _erase_posts(campaign: Campaign, subject: _Subject) -> None:
    """Erase their posts' words and pictures, as with messages to the moderators. The orders that they gave stay."""
    theirs = (
        select(OrderSheetRow)
        .join(Turn)
        .where(Turn.game_id == campaign.game.id, _has_id(OrderSheetRow.posts, subject.id))
    )
    for sheet in campaign.session.exec(theirs).all():
        for post in posts_of(sheet):
            if post.author_id == subject.id:
                subject.names.add(post.author)
                withdraw_post(campaign, sheet, post)


def _erase_tickets(campaign: Campaign, subject: _Subject) -> None:
    """Empty their tickets. The rows stay, since buttons at the desk hold their numbers."""
    ours = col(Ticket.game_id) == campaign.game.id
    for ticket in campaign.session.exec(select(Ticket).where(ours, Ticket.author_id == subject.id)):
        subject.names.add(ticket.author)
        ticket.author_id = ERASED_ID
        ticket.author = ERASED_NAME
        ticket.text = ""
        ticket.answer = ""
        ticket.closed_at = ticket.closed_at or campaign.now
        attached = col(TicketFile.game_id) == ticket.game_id, col(TicketFile.ticket) == ticket.number
        campaign.session.exec(delete(TicketFile).where(*attached))
    campaign.session.exec(update(Ticket).where(ours, col(Ticket.claimed_by) == subject.id).values(claimed_by=None))
    campaign.session.exec(update(Ticket).where(ours, col(Ticket.answered_by) == subject.id).values(answered_by=None))


def _erase_applications(campaign: Campaign, subject: _Subject) -> None:
    """Empty their applications. A nation that one founded stays."""
    for application in applications.applications_of(campaign):
        if application.user_id == subject.id:
            subject.names.add(application.applicant)
            if application.stage is Stage.WAITING:
                applications.close(campaign, application, Stage.WITHDRAWN, "Withdrawn.")
            application.user_id = ERASED_ID
            application.applicant = ERASED_NAME
            application.flag = ""
            application.picture = b""
            application.answers = {}
            application.reason = ""


def _erase_rolls(campaign: Campaign, subject: _Subject) -> None:
    """Take their name off their rolls. The dice stay, so that the game can still be verified."""
    theirs = select(LoggedRoll).where(LoggedRoll.game_id == campaign.game.id, LoggedRoll.user_id == subject.id)
    for roll in campaign.session.exec(theirs):
        subject.names.add(roll.roller)
        roll.user_id = ERASED_ID
        roll.roller = ERASED_NAME
        roll.reason = ""


def _erase_audit_entries(campaign: Campaign, subject: _Subject) -> None:
    for entry in campaign.session.exec(select(AuditEntry).where(AuditEntry.game_id == campaign.game.id)):
        entry.command = without_person(entry.command, subject.id, subject.names)
        entry.summary = without_person(entry.summary, subject.id, subject.names)
        if entry.user_id == subject.id:
            entry.user_id = ERASED_ID


def _erase_waiting_messages(campaign: Campaign, subject: _Subject) -> None:
    for row in campaign.session.exec(select(Outgoing).where(Outgoing.game_id == campaign.game.id)):
        try:
            part = read_message(row.part)
        except (zlib.error, ValueError, Refused):
            # It may name them, and cannot be sent. The outbox says that one was damaged.
            row.part = b""
            continue
        if part.author == subject.id:
            campaign.session.delete(row)
        else:
            part.title = without_person(part.title, subject.id, subject.names)
            part.text = without_person(part.text, subject.id, subject.names)
            part.ping = [user_id for user_id in part.ping if user_id != subject.id]
            row.part = write_message(part)
