"""The record of everything that a game's moderators have done."""

from collections.abc import Mapping
from math import ceil

from sqlalchemy import ColumnElement
from sqlmodel import col, func, select

from bot.games.access import Caller, Moderator, query
from bot.games.campaign import Campaign
from bot.messages import Message
from bot.render.audit import audit_line, summary_to_store, users_in
from bot.store.tables import AuditEntry
from bot.text import ERASED_ID
from rules.core.errors import Refused
from rules.core.wording.pages import Page, Section
from rules.core.wording.prose import count, sentence

_A_PAGE = 15


def record(campaign: Campaign, caller: Caller, summary: str) -> None:
    """Add an entry to the audit."""
    game_id = campaign.game.id
    last = select(func.max(AuditEntry.number)).where(AuditEntry.game_id == game_id)
    stored = campaign.session.stored(last)[0] or 0
    unwritten = [row.number for row in campaign.session.new if isinstance(row, AuditEntry)]
    campaign.follow_up.is_audited = True
    campaign.session.add(
        AuditEntry(
            game_id=game_id,
            number=max([stored, *unwritten]) + 1,
            turn=campaign.rows.turn().number,
            at=campaign.now,
            user_id=caller.person.id,
            command=caller.command,
            summary=summary_to_store(summary),
        )
    )


def record_reply(campaign: Campaign, caller: Caller, reply: object) -> None:
    """Add an entry for a use case that wrote none, from the first words of its reply."""
    words = (reply.page.title, reply.page.lead) if isinstance(reply, Message) else ()
    record(campaign, caller, " ".join(sentence(summary_to_store(text)) for text in words if text))


@query(Moderator)
def former_members(moderator: Moderator, turn: int | None, page: int) -> set[int]:
    """The users on that page who are no longer in the game, so that only Discord knows their names."""
    named = set()
    for entry in _entries(moderator.campaign, turn, page):
        named |= users_in(entry)
    return named - {ERASED_ID} - {member.user_id for member in moderator.campaign.rows.members()}


@query(Moderator)
def show(moderator: Moderator, turn: int | None, page: int, former_names: Mapping[int, str]) -> Message:
    """Show one page of the audit, for one turn or for all."""
    campaign = moderator.campaign
    total = campaign.session.exec(select(func.count()).where(*_conditions(campaign, turn))).one()
    pages = max(ceil(total / _A_PAGE), 1)
    if page > pages:
        raise Refused(f"The audit has only {count(pages, 'page')}.")
    when = "" if turn is None else f" in turn {turn}"
    lead = f"{count(total, 'action')}{when}, newest first."
    if pages > 1:
        lead += f" This is page {page} of {pages}."
    names = {**former_names, **campaign.rows.member_names()}
    lines = [audit_line(entry, names) for entry in _entries(campaign, turn, page)]
    return Message(Page("The audit", lead, [Section("", lines)]))


def _conditions(campaign: Campaign, turn: int | None) -> list[ColumnElement[bool]]:
    of_game = col(AuditEntry.game_id) == campaign.game.id
    return [of_game] if turn is None else [of_game, col(AuditEntry.turn) == turn]


def _entries(campaign: Campaign, turn: int | None, page: int) -> list[AuditEntry]:
    newest_first = select(AuditEntry).where(*_conditions(campaign, turn)).order_by(col(AuditEntry.number).desc())
    return list(campaign.session.exec(newest_first.offset((page - 1) * _A_PAGE).limit(_A_PAGE)))
