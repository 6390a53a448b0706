"""Naming a table's rows, which a list by type and level leaves to the reader."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.contract.grid import Cell
from rules.core.errors import Refused
from rules.core.wording.prose import shortened
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.parts import ITEM_SIGNS, LONGEST_ITEM
from rules.homebrew.house.sections.catalogue import CATEGORY_COLUMNS, is_secret
from rules.homebrew.mechanics.catalogue.spreadsheet.cells import is_blank
from rules.homebrew.mechanics.catalogue.spreadsheet.headings import LEVEL, level_in
from rules.homebrew.mechanics.catalogue.spreadsheet.layout import PriceTable, TableRow

_NOT_IN_A_NAME = re.compile(rf"[^\w {re.escape(ITEM_SIGNS)}]|_")
_LOOKALIKES = str.maketrans("“”‘—‑[]", '""\'--()')


@dataclass
class NamedRow:
    table: PriceTable
    source: TableRow
    name: str
    """Empty if it has none."""
    cell: Cell
    """For messages."""


def name_rows(table: PriceTable) -> list[NamedRow]:
    """Name each row by the column of names, or else the texts on its left, or else its title; then by its level."""
    naming = _naming_columns(table)
    levels = _columns_of(table, LEVEL)
    parts: dict[int, str] = {}
    stems_and_levels = []
    for row in table.rows:
        level = row.cells[levels[0]].text if levels else ""
        for index in naming:
            # In a table of levels, a name is often written only beside the first.
            if row.cells[index].text or not level:
                parts = {one: text for one, text in parts.items() if one < index} | {index: row.cells[index].text}
        if naming:
            words = " ".join(text for text in parts.values() if not is_blank(text))
        else:
            words = row.title if level else ""
        stems_and_levels.append((words, level_in(level) or level))
    uses = Counter(key_of(words) for words, _ in stems_and_levels)
    named = []
    for row, (words, level) in zip(table.rows, stems_and_levels, strict=True):
        is_enough = bool(_columns_of(table, "name")) and uses[key_of(words)] == 1 and not table.is_by_level
        cell = next(one for one in (*(row.cells[index] for index in naming), *row.cells, _at(table)) if one.text)
        named.append(NamedRow(table, row, words if is_enough or not words else f"{words} {level}".strip(), cell))
    return named


def _at(table: PriceTable) -> Cell:
    return Cell("…", table.address)


def _columns_of(table: PriceTable, setting: str) -> list[int]:
    return [index for index, heading in enumerate(table.headings) if heading.setting == setting]


def _naming_columns(table: PriceTable) -> list[int]:
    if names := _columns_of(table, "name"):
        return names
    first_figure = min(_columns_of(table, LEVEL) or _columns_of(table, "price"))
    texts = [
        index
        for index, heading in enumerate(table.headings[:first_figure])
        if not heading.setting
        and not is_secret(key_of(heading.text))
        and any(re.search(r"[^\W\d]", cell.text) for cell in table.column(index))
    ]
    is_last_enough = bool(texts) and len({cell.text for cell in table.column(texts[-1])}) == len(table.rows)
    return texts[-1:] if is_last_enough and not _columns_of(table, LEVEL) else texts


def cleaned(name: str) -> str:
    """The name without what an order or a list of things could not hold, such as commas and emoji."""
    plain = " ".join(_NOT_IN_A_NAME.sub(" ", name.translate(_LOOKALIKES)).split()).lstrip(ITEM_SIGNS + " ")
    if not key_of(plain):
        raise Refused(f"“{shortened(name, 40)}” cannot be a name, which needs a letter or a digit.")
    if len(plain) > LONGEST_ITEM:
        raise Refused(f"That name has {len(plain)} characters; the most is {LONGEST_ITEM}.")
    return plain


def tell_apart(rows: Sequence[NamedRow]) -> None:
    """Give namesakes their nation, their type or their title in brackets, if one of those differs."""
    namesakes = defaultdict(list)
    for row in rows:
        namesakes[key_of(row.name)].append(row)
    for group in (group for key, group in namesakes.items() if key and len(group) > 1):
        for marks in zip(*map(_marks_of, group), strict=True):
            if len(set(map(key_of, marks))) == len(group):
                for row, mark in zip(group, marks, strict=True):
                    row.name = f"{row.name} ({mark})" if key_of(mark) else row.name
                break


def _marks_of(row: NamedRow) -> tuple[str, str, str]:
    cells = list(zip(row.table.headings, row.source.cells, strict=True))
    who = next((cell.text for heading, cell in cells if heading.setting == "who"), "")
    category = next((cell.text for heading, cell in cells if key_of(heading.text) in CATEGORY_COLUMNS), "")
    return who, category, row.source.title
