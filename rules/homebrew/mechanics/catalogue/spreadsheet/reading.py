"""A moderator's spreadsheet as rows of the catalogue, with an account of how it was understood."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from rules.core.contract.grid import Cell, Grid
from rules.core.errors import Refused
from rules.core.model import FactionId, explain
from rules.core.wording.prose import count, listed, shortened
from rules.core.wording.words import is_number, nearest, slug, stems
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.facts import ITEM_NUMBERS
from rules.homebrew.house.sections.catalogue import (
    CATEGORY_COLUMNS,
    MOST_COLUMNS,
    MOST_ROWS,
    NOBODY,
    CatalogueRow,
    spelling,
)
from rules.homebrew.mechanics.catalogue.spreadsheet.cells import CellReader, is_blank, is_unpriced
from rules.homebrew.mechanics.catalogue.spreadsheet.figures import Notation, counted_stats, money_key
from rules.homebrew.mechanics.catalogue.spreadsheet.headings import AMOUNTS, DESIGNER, LEVEL, WRITTEN, ColumnHeading
from rules.homebrew.mechanics.catalogue.spreadsheet.layout import PriceTable, find_tables
from rules.homebrew.mechanics.catalogue.spreadsheet.names import NamedRow, cleaned, name_rows, tell_apart
from rules.homebrew.state.world import World

_MOST_FAULTS = 8
_EVERYONE = frozenset(("all", "any", "anyone", "everyone", "everybody", "all-nations", "tous", "alle", "todos"))
_NO_ONE = frozenset((NOBODY, "no-one", "personne", "niemand", "nadie"))
_SUMS = frozenset(("total", "totals", "subtotal", "sum", "grand_total", "sous_total", "summe"))


@dataclass
class ImportedCatalogue:
    """The rows of a spreadsheet, and how it was understood."""

    rows: list[CatalogueRow] = field(default_factory=list)
    designers: dict[str, FactionId] = field(default_factory=dict)
    """By the row's key."""
    headings: dict[str, str] = field(default_factory=dict)
    """Of the moderator's own columns, by key."""
    meanings: dict[str, ColumnHeading] = field(default_factory=dict)
    """Of the other columns, by their own words."""
    notes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def read_catalogue(world: World, book: RuleBook, grids: Sequence[Grid]) -> ImportedCatalogue:
    """Read a spreadsheet's rows.

    `book` is the world's, with a catalogue. Every fault is refused together, by its cell.
    """
    return _SpreadsheetReader(world, book, grids).read()


class _SpreadsheetReader:
    def __init__(self, world: World, book: RuleBook, grids: Sequence[Grid]) -> None:
        assert book.catalogue is not None
        self._book = book
        self._found_tables = find_tables(book, grids)
        self._factions = {slug(name): key for key, nation in world.factions.items() for name in (key, nation.name)}
        self._names = {key: nation.name for key, nation in world.factions.items()}
        others = (*book.catalogue.rows.values(), *(design.row for design in world.designs.values()))
        self._known = {spelling(row.name): row for row in others}
        self._notation = Notation.of(cell for grid in grids for row in grid for cell in row)
        self._cells = self._new_cell_reader()
        self._imported = ImportedCatalogue(left_out=self._found_tables.left_out)
        self._faults = list[str]()
        self._strangers: dict[str, None] = {}

    def _new_cell_reader(self) -> CellReader:
        return CellReader(self._book, lambda words: self._known.get(spelling(words)), self._notation)

    @contextmanager
    def _at(self, cell: Cell) -> Iterator[None]:
        try:
            if cell.fault:
                self._faults.append(f"{cell.address}: {cell.fault}")
            yield
        except Refused as refusal:
            if not cell.fault:
                self._faults.append(f"{cell.address}: {refusal}")

    def read(self) -> ImportedCatalogue:
        tables = self._found_tables.tables
        if not tables:
            raise Refused(
                "I found no table of prices. It needs a row of headings, with Name and Price among them. "
                "`/mod catalogue` gives you a sheet to fill in."
            )
        for table in tables:
            self._choose_name_column(table)
        named = self._with_names([row for table in tables for row in name_rows(table)])
        if len(named) > 2 * MOST_ROWS:
            raise Refused(f"That is {len(named):,} rows; the most is {MOST_ROWS:,}.")
        self._known |= {spelling(row.name): CatalogueRow.model_construct(name=row.name) for row in named}
        for table in tables:
            self._settle_headings(table)
        self._learn_currency(tables)
        by_title = len({row.source.title for row in named}) > 1
        first_of: dict[str, tuple[CatalogueRow, Cell]] = {}
        for row in named:
            if item := self._item(row, by_title=by_title):
                self._add(item, row.cell, first_of)
        self._require_no_faults()
        self._take_notes()
        return self._imported

    def _learn_currency(self, tables: Sequence[PriceTable]) -> None:
        if not self._book.currencies:
            return
        prices = []
        for table in tables:
            for index, heading in enumerate(table.headings):
                if heading.setting == "price" and heading.stat == money_key(self._book):
                    prices += [cell.text for cell in table.column(index)]
        if unit := self._cells.learn_currency(prices):
            self._note(f"I took “{unit}” for {self._book.stats[self._book.currency().id].name}.")

    def _choose_name_column(self, table: PriceTable) -> None:
        """Keep one column of names, where there are several such as `Unit` and `Name`."""
        names = [index for index, one in enumerate(table.headings) if one.setting == "name"]
        variety = {index: len({cell.text for cell in table.column(index)}) for index in names}
        for index in sorted(names, key=lambda one: (not table.headings[one].is_sure, -variety[one]))[1:]:
            table.headings[index] = table.headings[index].as_own()

    def _with_names(self, rows: list[NamedRow]) -> list[NamedRow]:
        tell_apart(rows)
        kept = []
        for row in rows:
            if not row.name or key_of(row.name) in _SUMS:
                self._found_tables.leave_out(row.cell, "it is a total" if row.name else "its row has no name")
                continue
            with self._at(replace(row.cell, fault="")):
                kept.append(replace(row, name=cleaned(row.name)))
        return kept

    def _settle_headings(self, table: PriceTable) -> None:
        """Make a column the moderator's own if its heading was a bad guess, or says again what another says."""
        taken: dict[tuple[str, str], ColumnHeading] = {}
        by_claim = sorted(enumerate(table.headings), key=lambda one: (not one[1].is_sure, not one[1].is_plain))
        for index, heading in by_claim:
            cells = [cell for cell in table.column(index) if cell.is_filled]
            if not key_of(heading.text) and heading.setting != "price":
                if heading.text != "#" and not self._has_names(table, index):
                    for cell in cells:
                        self._found_tables.leave_out(cell, "it has no heading")
            elif heading.setting in ("", LEVEL):
                table.headings[index] = heading.as_own()
            elif heading.setting != "needs" and (rival := taken.get((heading.setting, heading.stat))):
                table.headings[index] = heading.as_own()
                self._note(f"“{heading.text}” is only shown, since “{rival.text}” gives the {heading.setting}.")
            elif not heading.is_sure and not self._fits(heading, cells):
                table.headings[index] = heading.as_own()
            else:
                taken[heading.setting, heading.stat] = heading
                self._imported.meanings[heading.text] = heading

    def _has_names(self, table: PriceTable, index: int) -> bool:
        return any(spelling(cell.text) in self._known for cell in table.column(index)) or index == 0

    def _fits(self, heading: ColumnHeading, cells: Sequence[Cell]) -> bool:
        if heading.setting in ("who", DESIGNER):
            names = {slug(name) for cell in cells for name in _listed_in(cell.text)}
            return not names or not names.isdisjoint(self._factions) or names <= _EVERYONE | _NO_ONE
        if heading.setting in ("name", "price"):
            return True
        if heading.setting == "needs":
            return bool(heading.stat) or not any(is_number(cell.text) for cell in cells)
        trial = self._new_cell_reader()
        for cell in cells:
            try:
                if heading.setting in AMOUNTS:
                    trial.amounts(heading, cell.text)
                else:
                    trial.setting(heading.setting, cell.text)
            except Refused as refusal:
                self._note(f"“{heading.text}” is only shown, because of {cell.address}: {refusal}")
                return False
        return True

    def _item(self, row: NamedRow, *, by_title: bool) -> CatalogueRow | None:
        settings: dict[str, Any] = {"name": row.name, **{setting: {} for setting in AMOUNTS}}
        columns = dict[str, str]()
        is_priced = False
        for heading, cell in zip(row.table.headings, row.source.cells, strict=True):
            if not cell.is_filled or not (heading.setting or key_of(heading.text)):
                continue
            with self._at(cell):
                if heading.setting == "price" and is_unpriced(cell.text):
                    continue
                if heading.setting in AMOUNTS:
                    is_priced = is_priced or heading.setting == "price"
                    for name, amount in self._cells.amounts(heading, cell.text).items():
                        settings[heading.setting][name] = settings[heading.setting].get(name, 0) + amount
                elif heading.setting == "needs":
                    need = f"{heading.stat} {cell.text}".strip() if is_number(cell.text) else cell.text
                    needs = (settings.get("needs"), self._cells.setting("needs", need))
                    settings["needs"] = ", ".join(map(str, filter(None, needs)))
                elif heading.setting == "who":
                    settings["who"] = self._who(cell.text)
                elif heading.setting == DESIGNER:
                    self._note_designer(row.name, cell.text)
                elif heading.setting not in ("", "name"):
                    settings[heading.setting] = self._cells.setting(heading.setting, cell.text)
                elif not heading.setting and (text := self._cells.own_cell(cell.text)):
                    columns[self._column_key(heading.text, columns)] = text
        if by_title and row.source.title and columns.keys().isdisjoint(CATEGORY_COLUMNS):
            columns[self._column_key("Category", columns)] = shortened(row.source.title, 80)
        if not is_priced:
            settings["who"] = (NOBODY,)
        try:
            return CatalogueRow.model_validate({**settings, "columns": dict(list(columns.items())[:MOST_COLUMNS])})
        except ValidationError as error:
            self._faults.append(f"{row.cell.address}: {explain(error)}")
            return None

    def _column_key(self, heading: str, taken: dict[str, str]) -> str:
        key = key_of(heading)
        while key in taken or key in (*ITEM_NUMBERS, "name"):
            key = f"{key}_2"
            heading = f"{heading} 2"
        self._imported.headings.setdefault(key, shortened(heading, 80))
        return key

    def _who(self, text: str) -> tuple[str, ...]:
        """Read who may buy a row: factions by id, so that they can be renamed, and others by name for newcomers."""
        if is_blank(text) or slug(text) in _EVERYONE:
            return ()
        if slug(text) in _NO_ONE:
            return (NOBODY,)
        names = [text] if slug(text) in self._factions else _listed_in(text)
        names = [part for name in names for part in self._cut_at_and(name)]
        self._strangers |= dict.fromkeys(name for name in names if slug(name) not in self._factions)
        return tuple(dict.fromkeys(self._factions.get(slug(name), name) for name in names))

    def _cut_at_and(self, name: str) -> list[str]:
        return [name] if slug(name) in self._factions else name.split(" and ")

    def _note_designer(self, name: str, text: str) -> None:
        if is_blank(text):
            return
        if slug(text) not in self._factions:
            raise Refused(f"A designer is a faction, and there is none called “{shortened(text, 40)}”.")
        self._imported.designers[key_of(name)] = self._factions[slug(text)]

    def _add(self, item: CatalogueRow, cell: Cell, first_of: dict[str, tuple[CatalogueRow, Cell]]) -> None:
        earlier, where = first_of.setdefault(item.key, (item, cell))
        if earlier is item:
            self._imported.rows.append(item)
        elif earlier == item:
            self._found_tables.leave_out(cell, f"it repeats {where.address}")
        else:
            self._faults.append(f"{cell.address}: {where.address} is called {earlier.name} too. Rename one of them.")

    def _require_no_faults(self) -> None:
        faults = list(dict.fromkeys(self._faults))
        if len(faults) > _MOST_FAULTS:
            faults[_MOST_FAULTS:] = [f"And {len(faults) - _MOST_FAULTS:,} more."]
        if faults:
            raise Refused("\n".join(["Nothing was changed, because of these cells.", *faults]))
        if len(self._imported.headings) > MOST_COLUMNS:
            raise Refused(f"That is {len(self._imported.headings)} columns of your own; the most is {MOST_COLUMNS}.")

    def _note(self, note: str) -> None:
        if note not in self._imported.notes:
            self._imported.notes.append(note)

    def _take_notes(self) -> None:
        if unit := self._cells.time_unit:
            self._note(f"Each {unit} counts as one turn.")
        in_money = [one for one in self._imported.meanings.values() if one.stat == money_key(self._book)]
        if len({one.scale == 1 for one in in_money}) > 1:
            unscaled = listed(f"“{one.text}”" for one in in_money if one.scale == 1)
            self._note(f"Only some headings say thousands or millions. I took the numbers under {unscaled} as written.")
        for name in self._strangers:
            guess = nearest(name, self._names.values())
            cure = f"Did you mean {guess}?" if guess else "One that joins under that name can buy its rows."
            self._note(f"No faction is called “{shortened(name, 40)}”. {cure}")
        if unpriced := [row.name for row in self._imported.rows if row.who == (NOBODY,)]:
            self._note(f"Not for sale: {count(len(unpriced), 'row')}, {listed(unpriced, most=5)}.")
        stats = counted_stats(self._book)
        priced_in = {one.stat for one in self._imported.meanings.values()}
        for heading in self._imported.headings.values():
            if stats.get(stems(heading), "") not in ("", *priced_in):
                uses = (f"`{WRITTEN[setting]} ({heading})`" for setting in AMOUNTS)
                self._note(f"“{heading}” is only shown. To have it count, head it {listed(uses, 'or')}.")


def _listed_in(text: str) -> list[str]:
    names = (re.sub(r"^(?:only|and) | only$", "", name.strip(), flags=re.I) for name in re.split(r"[,;/\n]", text))
    return [name for name in names if not is_blank(name)]
