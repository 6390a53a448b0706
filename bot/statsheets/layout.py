"""Finds who and what each value on a stat sheet is about, knowing only the names of its stats and factions."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest

from bot.statsheets.files import Cell, Grid
from rules.core.errors import Refused
from rules.core.wording.prose import shortened
from rules.core.wording.words import read_number, slug

FACTION = "Faction"
PATH_HEADINGS = ("Path", "Value", "What it is")
"""Of a table with a row for each value that has no column."""

_NAME_HEADINGS = ("faction", "nation", "country", "state", "power", "team", "name")
_MOST_HEADING_ROWS = 3
_BLANK = Cell("", "")
_TWO_READINGS = re.compile(r"[^\d]*?[1-9]\d{0,2}([.,])\d{3}[^\d]*")


@dataclass(frozen=True, slots=True)
class StatValue:
    """A value on a stat sheet, with the cells that say whose it is and which stat."""

    name: Cell
    heading: Cell
    value: Cell


@dataclass(frozen=True, slots=True)
class GridContents:
    """What one grid of a stat sheet holds."""

    titles: list[str]
    stat_values: list[StatValue]
    """Without the blank ones."""
    paths: list[tuple[Cell, Cell]]


def contents_of(grid: Grid, is_known: Callable[[Cell], bool]) -> GridContents:
    """Sort a grid's cells into titles, factions' values, and values by path.

    `is_known` says whether a cell names a stat or a faction, which tells headings from the groups above them.
    """
    start = next((index for index, row in enumerate(grid) if _heads_paths(row)), len(grid))
    table = grid[:start]
    paths = [(row[0], row[1]) for row in grid[start + 1 :] if len(row) > 1 and row[1].is_filled]
    titles = [row[0].text for row in table[:3] if _width(row) == 1]
    stat_values = _in_blocks(table) if _is_in_blocks(table) else _in_rows(table, is_known)
    return GridContents(titles, list(stat_values), paths)


def _width(row: list[Cell]) -> int:
    return sum(cell.is_filled for cell in row)


def _heads_paths(row: list[Cell]) -> bool:
    return [slug(cell.text) for cell in row[:2]] == [slug(heading) for heading in PATH_HEADINGS[:2]]


def _names_column(row: list[Cell]) -> int | None:
    headings = [slug(cell.text).removesuffix("-name").removesuffix("s") for cell in row]
    return next((headings.index(word) for word in _NAME_HEADINGS if word in headings), None)


def _is_in_blocks(table: Grid) -> bool:
    """Whether the table has each name alone on its row, then a label and a value on each row below."""
    pairs = [row for row in table if _width(row) > 1]
    if not pairs or any(_width(row) > 2 for row in pairs):
        return False
    if _is_from_labelled_text(pairs[0]):
        return True
    labels = [slug(row[0].text) for row in pairs]
    return len(set(labels)) < len(labels) and _names_column(pairs[0]) is None


def _is_from_labelled_text(row: list[Cell]) -> bool:
    return row[0].address.startswith("Line")


def _in_blocks(table: Grid) -> Iterator[StatValue]:
    name = None
    for row in table:
        if len(row) > 1 and row[1].is_filled:
            if _names_column(row[:1]) is not None:
                name = row[1]
            elif name:
                yield StatValue(name, row[0], row[1])
        elif len(row) == 1 or not _is_from_labelled_text(row) or name is None:
            name = row[0]


def _in_rows(table: Grid, is_known: Callable[[Cell], bool]) -> Iterator[StatValue]:
    top = [row for row in table[:30] if _width(row) > 1]
    if not top:
        return
    # A title may run to a few cells, but the headings are about as wide as the widest row.
    widest = max(map(_width, top))
    named = (row for row in top if _names_column(row) is not None)
    headings = next(named, None) or next(row for row in top if _width(row) >= widest - 1)
    first = last = table.index(headings)
    for index, row in enumerate(table[first + 1 : first + _MOST_HEADING_ROWS], first + 1):
        if is_known(row[0]) and _names_column(row[:1]) is None:
            break
        lower = [_lowest_filled(column) for column in zip_longest(headings, row, fillvalue=_BLANK)]
        if _known_headings(lower, is_known) > _known_headings(headings, is_known):
            headings = lower
            last = index
    heading_rows = [_texts(row) for row in table[first : last + 1]]
    rows = [row for row in table[last + 1 :] if _texts(row) not in heading_rows]
    names = _names_column(headings)
    if names is None:
        names = min((next(index for index, cell in enumerate(row) if cell.is_filled) for row in rows), default=0)
    for row in rows:
        name = row[names] if names < len(row) else _BLANK
        for index, (heading, value) in enumerate(zip_longest(headings, row, fillvalue=_BLANK)):
            if value is not name and value.is_filled and (heading.text or index > names):
                yield StatValue(name, heading, value)


def _known_headings(row: list[Cell], is_known: Callable[[Cell], bool]) -> int:
    return len({cell.text for cell in row if is_known(cell)})


def _lowest_filled(column: Sequence[Cell]) -> Cell:
    return next((cell for cell in reversed(column) if cell.is_filled), column[-1])


def _texts(row: list[Cell]) -> list[str]:
    return [cell.text for cell in row if cell.text]


def possible_numbers(cell: Cell) -> list[Decimal]:
    """The numbers that a cell could be: none, one, or for `1.200` two."""
    if mark := _doubtful_mark(cell):
        both = (read_number(cell.text.replace(mark, "")), read_number(cell.text.replace(mark, ".") + "0"))
        return [one for one in both if one is not None]
    if not any(map(str.isdigit, cell.text)):
        return []
    try:
        amount = read_number(cell.text)
    except Refused:
        return []
    return [] if amount is None else [amount]


def _doubtful_mark(cell: Cell) -> str | None:
    """The stop or comma in a number such as `1.200`, if it could mark either thousands or decimals."""
    found = _TWO_READINGS.fullmatch(cell.text)
    return found[1] if found and (found[1] == "." or cell.decimal_commas) else None


def require_clear(cell: Cell, *, as_number: bool) -> None:
    """Refuse a cell that has a fault, or whose number could be read two ways."""
    if cell.fault:
        raise Refused(cell.fault)
    if as_number and (mark := _doubtful_mark(cell)):
        digits = re.sub(r"[^\d.,]", "", cell.text)
        whole = digits.replace(mark, "")
        raise Refused(f"{shortened(cell.text, 30)} could be read two ways. Write {whole} or {digits}0.")
