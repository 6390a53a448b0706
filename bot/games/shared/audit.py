"""The record of everything that a game's moderators have done."""

import re
from collections.abc import Mapping
from math import ceil

from sqlalchemy import ColumnElement
from sqlmodel import col, func, select

from bot.games.access import Caller, Moderator, query
from bot.games.campaign import Campaign
from bot.messages import Message
from bot.render.markup import ERASED_ID, UNKNOWN_NAME, ago, markup, plain, tagged_users, user, with_tags
from bot.store.tables import AuditEntry
from rules.core.errors import Refused
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, sentence, shortened

_A_PAGE = 15
_LONGEST_SHOWN = 400
_PICKED_USER = re.compile(r"( (?:player|moderator): )(\d{15,20})\b")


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
            summary=plain(summary),
        )
    )


def record_reply(campaign: Campaign, caller: Caller, reply: object) -> None:
    """Add an entry for a use case that wrote none, from the first words of its reply."""
    words = (reply.page.title, reply.page.lead) if isinstance(reply, Message) else ()
    record(campaign, caller, " ".join(sentence(plain(text)) for text in words if text))


@query(Moderator)
def former_members(moderator: Moderator, turn: int | None, page: int) -> set[int]:
    """The users on that page who are no longer in the game, so that only Discord knows their names."""
    named = set()
    for entry in _entries(moderator.campaign, turn, page):
        named |= {entry.user_id} | tagged_users(f"{entry.summary} {_command(entry)}")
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
    lines = [_line(entry, names) for entry in _entries(campaign, turn, page)]
    return Message(Page("The audit", lead, [Section("", lines)]))


def _conditions(campaign: Campaign, turn: int | None) -> list[ColumnElement[bool]]:
    of_game = col(AuditEntry.game_id) == campaign.game.id
    return [of_game] if turn is None else [of_game, col(AuditEntry.turn) == turn]


def _entries(campaign: Campaign, turn: int | None, page: int) -> list[AuditEntry]:
    newest_first = select(AuditEntry).where(*_conditions(campaign, turn)).order_by(col(AuditEntry.number).desc())
    return list(campaign.session.exec(newest_first.offset((page - 1) * _A_PAGE).limit(_A_PAGE)))


def _command(entry: AuditEntry) -> str:
    """As it was typed, with a tag for anyone who was picked from a list of suggestions."""
    return _PICKED_USER.sub(r"\1<@\2>", entry.command)


def _line(entry: AuditEntry, names: Mapping[int, str]) -> Line:
    summary = with_tags(shortened(entry.summary, _LONGEST_SHOWN), names)
    command = with_tags(shortened(_command(entry), _LONGEST_SHOWN), names)
    author = user(entry.user_id, names.get(entry.user_id, UNKNOWN_NAME))
    note = markup("{}, {}, in turn {}", author, ago(entry.at), str(entry.turn))
    return Line(summary, note=markup("{} · {}", note, command) if command else note)
