"""`[catalogue]`, and its rows."""

import json
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from rules.core.caching import cached_property
from rules.core.model import Count, Frozen
from rules.core.wording.words import misspelling, stems
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.parts import (
    ANY_CASE,
    FEW,
    Figure,
    Formula,
    Key,
    Prose,
    RuleFilePart,
    as_text,
    checked_item,
    flattened,
    with_name,
)
from rules.homebrew.house.sections.shared import MONEY, Price

MOST_ROWS = 2000
MOST_COLUMNS = 40
LONGEST_UPLOAD = 1_000_000
"""Characters, as it is stored."""
MOST_TURNS = 1000
NOBODY = "nobody"
"""In `who`: the row is not for sale."""

CATEGORY_COLUMNS = (
    *("category", "type", "item_type", "unit_type", "building_type", "class", "kind", "group", "branch"),
    *("categorie", "kategorie", "typ", "tipo"),
)
_NUMBER = re.compile(r"-?[0-9]{1,13}(\.[0-9]{1,12})?%?")
_SECRET_WORDS = frozenset(
    (
        *("secret", "secrets", "hidden", "private", "confidential", "gm", "gms", "mod", "mods"),
        *("moderator", "moderators", "staff", "mj", "geheim", "secreto", "oculto"),
    )
)


class ColumnType(StrEnum):
    NUMBER = "number"
    TEXT = "text"


def _amounts(written: Any) -> Any:
    return flattened(written) if isinstance(written, Mapping) else {MONEY: written}


def _several(written: Any) -> Any:
    return [written] if isinstance(written, str) else written


def _without_percent_sign(written: Any) -> Any:
    return written.rstrip("% ") if isinstance(written, str) else written


Amounts = Annotated[dict[str, Figure], FEW, BeforeValidator(_amounts)]
"""A number in the game's money, or a table by the names that an effect's `add` takes."""
CellWords = Annotated[Prose, BeforeValidator(as_text)]


class CatalogueRow(Frozen):
    """One row. Its figures are plain numbers, so that 2,000 of them need no parsing."""

    model_config = ConfigDict(serialize_by_alias=True)

    name: Annotated[str, AfterValidator(checked_item)]
    help: Prose = ""
    price: Amounts = Field(default_factory=dict)
    upkeep: Amounts = Field(default_factory=dict)
    yields: Amounts = Field(default_factory=dict, alias="yield")
    turns: Annotated[Count, Field(le=MOST_TURNS)] = 0
    needs: Prose = ""
    who: Annotated[tuple[Prose, ...], FEW, BeforeValidator(_several)] = ()
    """The only factions that may buy it, by id or name."""
    most: Count | None = None
    """Owned and being built, at one time."""
    per_turn: Count | None = None
    place: bool = False
    lasts: Annotated[Count, Field(le=MOST_TURNS)] = 0
    """Turns. At 0, for ever."""
    wear: Annotated[Decimal, Field(ge=0, le=100), BeforeValidator(_without_percent_sign)] = Decimal(0)
    """The percentage that is lost each turn."""
    columns: Annotated[dict[Key, CellWords], Field(max_length=MOST_COLUMNS)] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _other_settings_are_columns(cls, data: Any) -> Any:
        if not isinstance(data, Mapping) or _ROW_SETTINGS.issuperset(data):
            return data
        others = {key: value for key, value in data.items() if key not in _ROW_SETTINGS}
        for key in others:
            alike = (one for one in _ROW_SETTINGS - data.keys() if misspelling(key_of(key), one) > 0.75)
            if meant := next(alike, None):
                raise ValueError(f"did you mean `{meant}`? If “{key}” is a column of your own, write `columns.{key}`")
        settings = {key: value for key, value in data.items() if key in _ROW_SETTINGS}
        written = settings.get("columns", {})
        return {**settings, "columns": {**written, **others} if isinstance(written, Mapping) else written}

    @model_validator(mode="after")
    def _costs_are_not_negative(self) -> Self:
        if any(amount < 0 for amount in (*self.price.values(), *self.upkeep.values())):
            raise ValueError("a price or an upkeep cannot be less than 0; what it brings in is its `yield`")
        return self

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def category(self) -> str:
        return next((self.columns[key] for key in CATEGORY_COLUMNS if key in self.columns), "")


_ROW_SETTINGS = frozenset(field.alias or name for name, field in CatalogueRow.model_fields.items())


def number_in(cell: str) -> Decimal | None:
    """The value of a cell of the moderator's own columns, such as `12` or `5%`."""
    if not _NUMBER.fullmatch(cell):
        return None
    return Decimal(cell[:-1]) / 100 if cell.endswith("%") else Decimal(cell)


def spelling(name: str) -> str:
    """A name's stems between spaces, in which words can be looked for as text."""
    return f" {' '.join(stems(name))} "


def is_secret(column: str) -> bool:
    """Whether its heading, such as `GM notes`, keeps a column from the players."""
    return not _SECRET_WORDS.isdisjoint(column.split("_"))


class UploadedRows(Frozen):
    """The rows that a moderator uploaded."""

    headings: dict[str, str] = Field(default_factory=dict)
    """Of the moderator's own columns, by key."""
    rows: tuple[CatalogueRow, ...] = ()

    def packed(self) -> str:
        """The rows as text, column by column, which is half the size.

        Every snapshot holds it, and a text is quick to copy.
        """
        rows = [row.model_dump(mode="json", exclude_defaults=True) for row in self.rows]
        owns = [row.pop("columns", {}) for row in rows]
        stored = {"version": 1, "headings": self.headings, "settings": _by_column(rows), "columns": _by_column(owns)}
        return json.dumps(stored, ensure_ascii=False, separators=(",", ":"))


def _by_column(rows: list[dict[str, Any]]) -> dict[str, list[Any]]:
    return {key: [row.get(key) for row in rows] for key in dict.fromkeys(key for row in rows for key in row)}


class _PackedRows(Frozen):
    version: Annotated[int, Field(le=1)]
    headings: dict[str, str]
    settings: dict[str, Annotated[list[Any], Field(max_length=2 * MOST_ROWS)]]
    columns: dict[str, list[str | None]]


def _row_of(columns: Mapping[str, list[Any]], number: int) -> dict[str, Any]:
    return {key: cells[number] for key, cells in columns.items() if number < len(cells) and cells[number] is not None}


@lru_cache(maxsize=16)
def unpacked(text: str) -> UploadedRows:
    """Read what `UploadedRows.packed` wrote."""
    if not text:
        return UploadedRows()
    packed = _PackedRows.model_validate_json(text)
    rows = (
        CatalogueRow.model_validate({**_row_of(packed.settings, number), "columns": _row_of(packed.columns, number)})
        for number in range(len(packed.settings.get("name", ())))
    )
    return UploadedRows(headings=packed.headings, rows=tuple(rows))


def _readable(text: str) -> str:
    try:
        unpacked(text)
    except ValueError:
        raise ValueError("this is changed only with `/mod catalogue`") from None
    return text


def _named(rows: Any) -> Any:
    """Name each row: `[catalogue.items."Leopard 2A4"]` has its own words as its name unless it gives another."""
    if not isinstance(rows, Mapping):
        return rows
    return {key: with_name(key, row) for key, row in rows.items()}


class Catalogue(RuleFilePart):
    """The catalogue's settings, and its rows from the rule file and from a spreadsheet."""

    stat: Key = "items"
    """The list in which a faction's things are counted."""
    resale: Formula = "50%"
    price_factor: Formula = "1"
    requires: Formula | None = None
    needs: Prose = ""
    """`requires` in words."""
    computer: Formula = "1"
    designs: Formula = "1"
    """How many a faction may submit in a turn."""
    design_price: Price = Field(default_factory=dict)
    columns: Annotated[dict[Key, Annotated[ColumnType, ANY_CASE]], FEW] = Field(default_factory=dict)
    """Those that formulas use before any row has them."""
    items: Annotated[dict[str, CatalogueRow], FEW, BeforeValidator(_named)] = Field(default_factory=dict)
    sheet: Annotated[str, Field(max_length=LONGEST_UPLOAD), AfterValidator(_readable)] = ""
    """`UploadedRows`, packed."""

    @cached_property
    def rows(self) -> Mapping[str, CatalogueRow]:
        """Every row, by key. An uploaded one takes the place of one of the same name in the rule file."""
        return {**_by_key(self.items.values()), **_uploaded_rows(self.sheet)}

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        return {key: spelling(row.name) for key, row in self.rows.items()}

    @cached_property
    def keys_by_spelling(self) -> Mapping[str, str]:
        return {name: key for key, name in self.spellings.items()}

    @cached_property
    def keys_by_category(self) -> Mapping[str, list[str]]:
        """The keys of each category's rows, by the category's `spelling`."""
        keys: dict[str, list[str]] = {}
        for key, row in self.rows.items():
            keys.setdefault(spelling(row.category), []).append(key)
        return keys

    @cached_property
    def column_types(self) -> Mapping[str, ColumnType]:
        """The type of each of the moderator's own columns but the secret ones. Any text makes a column one of text."""
        written = _types_of(self.items.values())
        uploaded = _uploaded_types(self.sheet)
        texts = {key: kind for key, kind in written.items() if kind is ColumnType.TEXT}
        return {**written, **uploaded, **texts, **self.columns}

    def heading(self, column: str) -> str:
        return unpacked(self.sheet).headings.get(column) or column.replace("_", " ").capitalize()


def _by_key(rows: Iterable[CatalogueRow]) -> dict[str, CatalogueRow]:
    return {row.key: row for row in rows}


@lru_cache(maxsize=16)
def _uploaded_rows(sheet: str) -> Mapping[str, CatalogueRow]:
    return _by_key(unpacked(sheet).rows)


@lru_cache(maxsize=16)
def _uploaded_types(sheet: str) -> Mapping[str, ColumnType]:
    return _types_of(unpacked(sheet).rows)


def _types_of(rows: Iterable[CatalogueRow]) -> dict[str, ColumnType]:
    types: dict[str, ColumnType] = {}
    for row in rows:
        for key, cell in row.columns.items():
            if types.get(key) is not ColumnType.TEXT:
                types[key] = ColumnType.TEXT if number_in(cell) is None else ColumnType.NUMBER
    return {key: kind for key, kind in types.items() if not is_secret(key)}
