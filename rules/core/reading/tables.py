"""Turns a table's row into the line that it stands for, by what the columns are headed."""

import re
from collections.abc import Sequence

from rules.core.wording.hedges import hedge_in
from rules.core.wording.words import stems

_SAYS_NOTHING = frozenset(
    stems(
        """order item action what name type unit ship target nation faction country who description details thing
        project design class structure task asset stat purchase spending area category"""
    )
)
_PATTERNS = {
    word: pattern
    for words, pattern in (
        ("cost price total spend spent", "cost {}"),
        ("qty quantity count number amount many", "{}"),
        ("note notes comment remark reason why", "({})"),
        ("to destination recipient", "to {}"),
        ("where location place yard city zone", "at {}"),
    )
    for word in stems(words)
}
_LONGEST_TITLE = 100
_NUMBERING = ("#", "no", "no.", "nr", "n")


def cells_of(text: str) -> list[str] | None:
    """The cells of a Markdown row or of one pasted from a spreadsheet, or None if the line is no row."""
    row = text.strip()
    if "|" not in row and not re.search(r"[^\W\d]\t|\t.*\t", row):
        return None
    return [cell.strip(" *_`") for cell in re.split(r"[|\t]", row.strip("|"))]


def is_header(cells: Sequence[str]) -> bool:
    """Whether the row names columns, for a table that has no rule under its first row."""
    known = [cell for cell in cells if cell.lower() in _NUMBERING or _is_column_name(cell)]
    return len(cells) > 1 and 2 * len(known) >= len(cells) and not any(map(str.isdigit, "".join(cells)))


def _is_column_name(cell: str) -> bool:
    return bool(stems(cell)) and all(word in _SAYS_NOTHING or word in _PATTERNS for word in stems(cell))


def row_as_line(cells: Sequence[str], header: Sequence[str]) -> str:
    """A table's row as the words that a player would have typed."""
    parts: list[str] = []
    for column, cell in enumerate(cells):
        title = header[column][:_LONGEST_TITLE] if column < len(header) else ""
        if not any(map(str.isalnum, cell)) and not hedge_in(cell):
            continue
        if title.lower() in _NUMBERING and column == 0:
            parts.append(f"{cell.rstrip('.')}.")
        elif re.search(r"qty|quantity|count|number|many", title, re.I) and cell.isdecimal():
            parts.append(f"x{cell}")
        else:
            parts.append(_with_title(cell, title))
    return " ".join(parts)


def _with_title(cell: str, title: str) -> str:
    """A cell with the words that its column's title adds.

    A title that is not known to be harmless stays in the line, where the reader must account for it.
    """
    words = [word for word in stems(title) if word not in _SAYS_NOTHING]
    unknown = " ".join(word for word in words if word not in _PATTERNS)
    if unknown and cell[0].isdigit() and unknown != "turn":
        return f"{cell} {unknown}"
    if unknown:
        return f"{unknown} {cell}"
    return _PATTERNS[words[0]].format(cell) if words else cell
