"""The audit's entries. They are stored as plain text with Discord's tags for users and times, and shown by name."""

import re
from collections.abc import Mapping

from bot.render.markup import plain, tagged_users, with_tags
from bot.store.tables import AuditEntry
from bot.text import UNKNOWN_NAME, PersonName, RichText, TimeAgo
from rules.core.wording.pages import Line
from rules.core.wording.prose import shortened

_LONGEST_SHOWN = 400
_PICKED_USER = re.compile(r"( (?:player|moderator): )(\d{15,20})\b")


def summary_to_store(text: str) -> str:
    """A summary as an entry keeps it: plain text, with a tag in place of each `PersonName` and each time."""
    return plain(text)


def users_in(entry: AuditEntry) -> set[int]:
    """The ids of an entry's author, and of everyone whom it names."""
    return {entry.user_id} | tagged_users(f"{entry.summary} {_command(entry)}")


def audit_line(entry: AuditEntry, names: Mapping[int, str]) -> Line:
    """An entry as the audit lists it, given its users' names."""
    summary = with_tags(shortened(entry.summary, _LONGEST_SHOWN), names)
    command = with_tags(shortened(_command(entry), _LONGEST_SHOWN), names)
    author = PersonName(entry.user_id, names.get(entry.user_id, UNKNOWN_NAME))
    note = RichText("{}, {}, in turn {}", author, TimeAgo(entry.at), entry.turn)
    return Line(summary, note=RichText("{} · {}", note, command) if command else note)


def _command(entry: AuditEntry) -> str:
    """The command as it was typed, with a tag for anyone who was picked from a list of suggestions."""
    return _PICKED_USER.sub(r"\1<@\2>", entry.command)
