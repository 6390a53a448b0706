"""Making many edits at once between turns, after a preview."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.games.access import Moderator
from bot.games.desk import editing
from bot.messages import File, Message
from rules.core.contract.edit import Edit
from rules.core.wording.pages import Line, Page, Section

SheetFormat = Literal["xlsx", "csv"]

_MOST_LINES_SHOWN = 30


def revise(
    moderator: Moderator,
    edits: Sequence[Edit],
    reason: str,
    summary: Sequence[Section],
    done: str,
    files: Sequence[File] = (),
) -> Message:
    """Show what the edits do and, once that is confirmed, make them. Players may read `reason`."""
    prepared = editing.prepare(moderator.campaign, edits, reason)
    name_of = moderator.campaign.state.name_of
    lost = [f"{name_of(faction)}: {order}" for faction, one in prepared.expected.items() for order in one.dropped]
    preview = preview_of(reason, [*summary, Section("Orders that will be dropped", lost)])
    moderator.confirm("Make these changes?", replace(preview, files=[*preview.files, *files]))
    said = "; ".join(_text(line) for section in summary for line in section.lines)
    return Message(Page("", done, [editing.put_in_force(moderator, prepared, f"{reason}: {said}")]))


def _text(line: str | Line) -> str:
    return line if isinstance(line, str) else line.text


def preview_of(title: str, sections: Sequence[Section]) -> Message:
    """Show what a revision would do. A long list is cut short, and attached in full."""
    if all(len(section.lines) <= _MOST_LINES_SHOWN for section in sections):
        return Message(Page(title, "", sections))
    shown = []
    for section in sections:
        lines = list(section.lines[:_MOST_LINES_SHOWN])
        if more := len(section.lines) - len(lines):
            lines.append(f"And {more:,} more, in the attached file.")
        shown.append(Section(section.title, lines))
    whole = "\n\n".join("\n".join([one.title, *map(_text, one.lines)]) for one in sections if one.lines)
    return Message(Page(title, "", shown), files=[File("changes.txt", whole.encode())])
