"""Finding the tables in a worksheet: under titles, side by side, on their side, or with a price for each level."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, zip_longest
from unicodedata import normalize

from rules.core.contract.grid import Cell, Grid
from rules.core.wording.prose import shortened
from rules.core.wording.words import stems
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.catalogue import CATEGORY_COLUMNS, is_secret
from rules.homebrew.mechanics.catalogue.spreadsheet.figures import counted_stats, money_key
from rules.homebrew.mechanics.catalogue.spreadsheet.headings import (
    AMOUNTS,
    LEVEL,
    ColumnHeading,
    level_in,
    read_heading,
)

BLANK = Cell("", "")
_STARTS_WITH_A_FIGURE = re.compile(r"[-+−$€£ ]*\d")
_MARKUP = re.compile(r"\*\*|__|`|^#+ |^[-=:_ ]{3,}$|[\u200b\ufeff]")
_UNNAMED_WORKSHEET = re.compile(r"(?:sheet|feuille?|tabelle|hoja|table|catalog(?:ue)?) ?\d*", re.I)
_ONLY_A_NAME = "it is alone on its row"
_MOST_ROWS_TO_TURN = 60


@dataclass(frozen=True, slots=True)
class TableRow:
    title: str
    """The nearest above it, or its worksheet's name."""
    cells: Sequence[Cell]
    """One for each of its table's headings."""


@dataclass
class PriceTable:
    """One row of headings, and the rows under it."""

    headings: list[ColumnHeading]
    address: str
    rows: list[TableRow] = field(default_factory=list)
    is_by_level: bool = False
    """It had a column of prices for each level."""

    def column(self, index: int) -> list[Cell]:
        return [row.cells[index] for row in self.rows]


@dataclass
class FoundTables:
    """The tables of a spreadsheet, and a line for each cell that is in none."""

    tables: list[PriceTable] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def leave_out(self, cell: Cell, why: str) -> None:
        self.left_out.append(f"{cell.address} “{shortened(cell.text, 40)}”: {why}.")


def find_tables(book: RuleBook, grids: Sequence[Grid]) -> FoundTables:
    found_tables = FoundTables()
    for grid in grids:
        rows = [row for row in map(_without_markup, grid) if _filled(row)]
        rows = list(_with_headings_joined(book, rows))
        if _is_a_bare_list(book, rows):
            rows = [[Cell("Name", ""), Cell("Price", "")], *rows]
        elif len(rows) <= _MOST_ROWS_TO_TURN and _lies_on_its_side(book, rows):
            rows = _turned(rows)
        for band in _bands(book, rows):
            _read_band(book, band, found_tables)
    return found_tables


def _without_markup(row: Sequence[Cell]) -> list[Cell]:
    return [replace(cell, text=_MARKUP.sub("", normalize("NFC", cell.text)).strip()) for cell in row]


def _filled(row: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in row if cell.is_filled]


def _headings_in(book: RuleBook, row: Sequence[Cell]) -> list[ColumnHeading]:
    """The row as headings, or none. A row of headings has a price or several levels, and no figures."""
    filled = _filled(row)
    is_lone_title = len(filled) < 2 and (not filled or filled[0] is row[0])
    if is_lone_title or any(_STARTS_WITH_A_FIGURE.match(cell.text) and len(cell.text) < 20 for cell in filled[:3]):
        return []
    headings = [_heading_of(book, cell) for cell in row]
    if sum(bool(level_in(cell.text)) for cell in filled) > 1:
        return headings
    prices = [one for one in headings if one.setting == "price"]
    is_named = any(one.setting in ("name", LEVEL) for one in headings)
    has_figures = any(_STARTS_WITH_A_FIGURE.match(cell.text) for cell in filled)
    is_plain = any(one.is_sure and one.is_plain for one in prices)
    if has_figures:
        return headings if is_plain and is_named else []
    return headings if is_plain or (prices and is_named) else []


def _heading_of(book: RuleBook, cell: Cell) -> ColumnHeading:
    """Read a cell as a heading.

    A column that the workbook hides is kept from the players, unless it is plainly a setting that play needs.
    """
    heading = read_heading(book, " ".join(cell.text.split()))
    is_needed = heading.setting not in ("", "help") and heading.is_sure and heading.is_plain
    if cell.is_hidden and cell.text and not is_needed and not is_secret(key_of(cell.text)):
        return ColumnHeading(f"Hidden {heading.text}")
    return heading


def _with_headings_joined(book: RuleBook, rows: Grid) -> Iterator[list[Cell]]:
    """Two rows of headings as one, as when Cost stands over Gold and Iron."""
    index = 0
    while index < len(rows):
        joined = _joined(book, *rows[index : index + 2]) if index + 1 < len(rows) else None
        yield joined or rows[index]
        index += 2 if joined else 1


def _joined(book: RuleBook, upper: Sequence[Cell], lower: Sequence[Cell]) -> list[Cell] | None:
    has_figures = any(_STARTS_WITH_A_FIGURE.match(cell.text) for cell in lower)
    if has_figures or len(_filled(lower)) < 2 or not _headings_in(book, upper):
        return None
    stats = counted_stats(book)
    group = ColumnHeading("")
    joined = []
    is_a_pair = bool(upper[0].text) and not lower[0].text
    for above, below in zip_longest(upper, lower, fillvalue=BLANK):
        group = read_heading(book, above.text) if above.text else group
        if not below.text:
            joined.append(above)
        elif group.setting in AMOUNTS and below.text != group.text and not level_in(below.text):
            is_a_pair = is_a_pair or stems(below.text) in stats
            joined.append(replace(below, text=f"{group.text} ({below.text})"))
        elif is_secret(key_of(group.text)) and below.text != group.text:
            joined.append(replace(below, text=f"{group.text} ({below.text})"))
        else:
            joined.append(below)
    return joined if is_a_pair and _headings_in(book, joined) else None


def _is_a_bare_list(book: RuleBook, rows: Grid) -> bool:
    """Whether the rows are lines such as `Infantry: 5 gold`, with no headings."""
    pairs = [row for row in rows if len(_filled(row)) > 1]
    are_priced = all(len(_filled(row)) == 2 and _STARTS_WITH_A_FIGURE.match(row[1].text) for row in pairs)
    return bool(pairs) and are_priced and not any(_headings_in(book, row) for row in (*rows, *_turned(rows)[:1]))


def _turned(rows: Grid) -> Grid:
    wide = (row for row in rows if len(_filled(row)) > 1)
    return [list(column) for column in zip_longest(*wide, fillvalue=BLANK) if _filled(column)]


def _lies_on_its_side(book: RuleBook, rows: Grid) -> bool:
    if any(_headings_in(book, row) for row in rows):
        return False
    return any(_headings_in(book, column) for column in _turned(rows)[:1])


def _bands(book: RuleBook, rows: Grid) -> Iterator[Grid]:
    """Split the rows where tables stand side by side.

    Tables that stand side by side each start with the same heading, or after a blank column, with a price.
    """
    headings = next(filter(None, (_headings_in(book, row) for row in rows)), [])
    first = next((one.text for one in headings if one.text), "")
    starts = [0]
    for index, (before, heading) in enumerate(pairwise(headings), 1):
        starts_again = heading.text == first or (not before.text and heading.setting in ("name", LEVEL))
        sides = (headings[starts[-1] : index], headings[index:])
        if starts_again and all(any(one.setting == "price" for one in side) for side in sides):
            starts.append(index)
    for start, end in pairwise([*starts, None]):
        yield [row[start:end] for row in rows if _filled(row[start:end])]


def _read_band(book: RuleBook, rows: Grid, found_tables: FoundTables) -> None:
    table = None
    title = ""
    titles = list[Cell]()
    for row in rows:
        first, *others = _filled(row)
        if headings := _headings_in(book, row):
            table = PriceTable(headings, first.address)
            titles = []
            found_tables.tables.append(table)
        elif all(cell.text == first.text for cell in others) and not _is_a_lone_figure(table, row):
            title = first.text.strip(" :-=")
            titles.append(first)
        elif table is None:
            found_tables.leave_out(first, "it is above the headings")
        else:
            has_types = any(key_of(heading.text) in CATEGORY_COLUMNS for heading in table.headings)
            unused_titles = titles if has_types else titles[:-1]
            for unused in unused_titles:
                found_tables.leave_out(unused, _ONLY_A_NAME)
            titles = []
            cells = [*row, *[BLANK] * len(table.headings)][: len(table.headings)]
            for stray in _filled(row[len(table.headings) :]):
                found_tables.leave_out(stray, "it has no heading")
            table.rows.append(TableRow(title or _worksheet_of(first), cells))
    for unused in titles:
        found_tables.leave_out(unused, _ONLY_A_NAME)
    found_tables.tables[:] = [_by_level(book, one) for one in found_tables.tables]


def _is_a_lone_figure(table: PriceTable | None, row: Sequence[Cell]) -> bool:
    """Whether a row's one text is an amount, so that the row lacks its name and is no title."""
    return table is not None and any(
        cell.is_filled and heading.setting in AMOUNTS and _STARTS_WITH_A_FIGURE.match(cell.text)
        for heading, cell in zip(table.headings, row, strict=False)
    )


def _worksheet_of(cell: Cell) -> str:
    name = cell.address.rpartition("!")[0]
    return "" if _UNNAMED_WORKSHEET.fullmatch(name) else name


def _by_level(book: RuleBook, table: PriceTable) -> PriceTable:
    """A table with a column of prices for each level, as one with a row for each."""
    levels = {index: level for index, one in enumerate(table.headings) if (level := level_in(one.text))}
    if len(levels) < 2 or any(one.setting == "price" for one in table.headings):
        return table
    kept = [index for index in range(len(table.headings)) if index not in levels]
    added = [ColumnHeading("Level", LEVEL), ColumnHeading("Price", "price", money_key(book))]
    rows = []
    for row in table.rows:
        for index, level in levels.items():
            price = row.cells[index]
            if price.is_filled:
                rows.append(TableRow(row.title, [*(row.cells[one] for one in kept), Cell(level, price.address), price]))
    return PriceTable([*(table.headings[index] for index in kept), *added], table.address, rows, is_by_level=True)
