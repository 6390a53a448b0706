"""A faction's posts in full, with the booked lines marked, as their authors and the moderators read them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.games.campaign import Campaign
from bot.games.playing.post_files import files_numbered
from bot.games.playing.posts import Mark, Post, posts_of
from bot.games.playing.signed_orders import signed_orders_of
from bot.messages import File
from bot.render.parts import plain_text
from bot.store.tables import OrderSheetRow
from bot.text import Emphasis, PersonName, RichText, code
from rules.core.orders import Filed
from rules.core.reading.pieces import Fate
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed, shortened

# About four Discord messages. The rest of a longer post is in a file.
_MOST_CHARACTERS_SHOWN = 12_000


@dataclass(frozen=True, slots=True)
class ShownPosts:
    sections: Sequence[Section]
    files: Sequence[File]


def shown_posts(campaign: Campaign, row: OrderSheetRow) -> ShownPosts:
    """Every post that stands on an order sheet, with its pictures."""
    posts = posts_of(row)
    on_sheet = [signed.order for signed in signed_orders_of(row)]
    sections = []
    files = []
    for post in posts:
        attached = files_numbered(campaign, post.files)
        files += [file for file in attached if file.data]
        heading = RichText("{}, by {}", Emphasis(f"Post {post.number}"), PersonName(post.author_id, post.author))
        sections.append(Section("", [Line(heading), *_marked_lines(post, on_sheet), *_file_lines(attached)]))
    if sum(_size(line) for section in sections for line in section.lines) <= _MOST_CHARACTERS_SHOWN:
        return ShownPosts(sections, files)
    whole = File("posts.txt", plain_text(Page("", "", posts_in_full(campaign, row))).encode())
    return ShownPosts(
        [*_opening(sections), Section("", [f"That is the start. {whole.name} has it all."])], [whole, *files]
    )


def posts_in_full(campaign: Campaign, row: OrderSheetRow) -> list[Section]:
    """Every post on an order sheet, for a text file, which only names the pictures."""
    on_sheet = [signed.order for signed in signed_orders_of(row)]
    return [
        Section(
            f"Post {post.number}, by {post.author}",
            [*_marked_lines(post, on_sheet), *_file_lines(files_numbered(campaign, post.files))],
        )
        for post in posts_of(row)
    ]


def _size(line: str | Line) -> int:
    return len(line) if isinstance(line, str) else len(line.text) + len(line.quote) + len(line.note)


def _opening(sections: Sequence[Section]) -> Iterator[Section]:
    """As much of the sections' beginning as is shown."""
    room = _MOST_CHARACTERS_SHOWN
    for section in sections:
        lines = []
        for line in section.lines:
            room -= _size(line)
            if room >= 0:
                lines.append(line)
        yield replace(section, lines=lines)


def _file_lines(files: Sequence[File]) -> list[Line]:
    names = [file.name if file.data else f"{file.name or 'a file'} (no longer kept)" for file in files]
    return [Line(listed(names), "Attached")] if names else []


def _marked_lines(post: Post, on_sheet: list[Filed]) -> Iterator[Line]:
    """A post's lines, each with what became of it.

    The player's words are quoted and the marks are not, so that no post can pass a line off as booked.
    """
    by_line = defaultdict(list)
    for mark in post.marks:
        by_line[mark.line].append(mark)
    for number, text in enumerate(post.text.splitlines(), 1):
        marks = by_line[number]
        if text.strip():
            yield Line(quote=text)
        is_mixed = len({mark.order is None for mark in marks}) > 1
        notes = Counter((_note(mark, on_sheet, beside_an_order=is_mixed), mark.order is not None) for mark in marks)
        for (note, is_order), times in notes.items():
            if note:
                yield Line(f"{note} ×{times}" if times > 1 and is_order else note)


def _note(mark: Mark, on_sheet: list[Filed], *, beside_an_order: bool) -> str:
    """What to say under a piece. A booked one takes its order out of `on_sheet`, so each order is marked once."""
    if mark.order is not None:
        if mark.order not in on_sheet:
            return f"↩️ Since cancelled or replaced: {code(mark.note)}"
        on_sheet.remove(mark.order)
        return f"✅ Booked: {code(mark.note)}"
    why = "" if mark.fate is Fate.PROSE else f" {mark.note}"
    if beside_an_order:
        return f"💬 Not booked: “{shortened(mark.text, 60)}”{why}"
    return f"💬 Not booked.{why}" if why else ""
