"""Spreadsheet files as grids of cells, however they were saved.

openpyxl loads NumPy, so it is imported where it is used: in a worker, and not as the bot starts.
"""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from bot.statsheets.hidden_columns import with_hidden_marked
from bot.statsheets.merged_cells import merged_ranges, with_merges_filled
from bot.uploads import decode_text
from rules.core.contract.grid import Cell as Cell
from rules.core.contract.grid import Grid as Grid
from rules.core.errors import Refused
from rules.core.wording.words import MOST_DIGITS, write_number

MOST_CELLS = 500_000
MOST_ROWS = 100_000
UNPACKED_BYTES = 30 * 2**20

_DELIMITERS = "\t;,|"
_LOOKS_LIKE_A_FORMULA = re.compile(r"[\s']*[=+\-@]")
_LABELLED_LINE = re.compile(r"([^:,;\t]{1,60}):(.*)")
_COMMA_DECIMAL = re.compile(r"[-+−]?[\d.]+,(\d\d?|\d{4,})")
_SCIENTIFIC = re.compile(r"-?\d([.,]\d+)?[Ee][-+]\d\d")
_EMPHASIS = re.compile(r"\*\*|__|\[/?[biu]\]|^\s*(#+|[-*•]) ", re.IGNORECASE)

Rows = Sequence[Sequence[str | Decimal]]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\3\4")


def read_grids(data: bytes, name: str) -> list[Grid]:
    """A file's cells: a grid for each worksheet, without blank rows."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refused(f"{name} is an old or password-protected Excel file. Save it as .xlsx or .csv.")
    grids = _read_workbook(data, name) if is_workbook(data) else [_read_text(decode_text(data, name))]
    return [[row for row in grid if any(cell.is_filled for cell in row)] for grid in grids]


def _bounded(rows: Iterable[Sequence[Any]]) -> Iterator[tuple[int, Sequence[Any]]]:
    """Number the rows from 1, and refuse a file with too many rows or cells."""
    cells = 0
    for number, row in enumerate(rows, 1):
        cells += len(row)
        if cells > MOST_CELLS or number > MOST_ROWS:
            raise Refused(f"A sheet may have up to {MOST_ROWS:,} rows and {MOST_CELLS:,} cells, blank ones included.")
        yield number, row


def _address(row: int, column: int) -> str:
    from openpyxl.utils import get_column_letter

    return f"{get_column_letter(column)}{row}" if column <= 16_384 else f"Row {row}"


def _read_text(text: str) -> Grid:
    lines = text.split("\n", MOST_ROWS)
    if _is_labelled(lines):
        return [_labelled_row(number, line) for number, [line] in _bounded([line] for line in lines)]
    declared = re.match(r'"?sep=([\t;,|])"?\n', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda one: _regularity(text, one))
    try:
        rows = _split(text, delimiter)
    except Refused:
        # Spaces after a closing quote are harmless.
        rows = _split(re.sub(rf'" +(?={re.escape(delimiter)}|\n|$)', '"', text), delimiter)
    commas = delimiter == ";" or any(_COMMA_DECIMAL.fullmatch(value.strip()) for _, row in rows for value in row)
    return [
        [Cell(_unescaped(value), _address(number, column), commas) for column, value in enumerate(row, 1)]
        for number, row in rows
    ]


def _split(text: str, delimiter: str) -> list[tuple[int, Sequence[str]]]:
    """The numbered rows of delimited text. It is read strictly, or a stray quote would swallow the rows below it."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return list(_bounded(reader))
    except csv.Error:
        raise Refused(f"At or before line {reader.line_num}, a closing quote is missing or out of place.") from None


def _is_labelled(lines: Sequence[str]) -> bool:
    """Whether the text is `Label: value` lines under each nation's name, as in a forum post."""
    written = [line for line in lines[:200] if line.strip()]
    labelled = [line for line in written if _LABELLED_LINE.match(line)]
    return bool(labelled) and 2 * len(labelled) >= len(written)


def _labelled_row(number: int, line: str) -> list[Cell]:
    return [Cell(part.strip(), f"Line {number}") for part in _EMPHASIS.sub("", line).split(":", 1)]


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """How many of the first rows this delimiter cuts into the same number of cells, and that number."""
    sample = csv.reader(io.StringIO(text[:50_000]), delimiter=delimiter, skipinitialspace=True)
    widths = Counter(len(row) for row in sample if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _unescaped(value: str) -> str:
    text = value.strip()
    if _SCIENTIFIC.fullmatch(text):
        return write_number(Decimal(text.replace(",", ".")))
    return text[1:] if text.startswith("'") and _LOOKS_LIKE_A_FORMULA.match(text) else text


def _read_workbook(data: bytes, name: str) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            # zipfile never unpacks more than an entry declares, so the declared sizes can be trusted.
            if sum(entry.file_size for entry in archive.infolist()) > UNPACKED_BYTES:
                raise Refused(f"{name} unpacks to more than {UNPACKED_BYTES // 2**20} MB, which no stat sheet does.")
            values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            formulas = load_workbook(io.BytesIO(data), read_only=True, data_only=False)
            shown = [worksheet.title for worksheet in values.worksheets if worksheet.sheet_state == "visible"]
            sources = _worksheets_xml(data)
            grids = []
            for title in shown:
                grid = _read_worksheet(values[title], formulas[title], f"{title}!" if len(shown) > 1 else "")
                grid = with_merges_filled(grid, merged_ranges(sources[title]))
                grids.append(with_hidden_marked(grid, sources[title]))
            return grids
    except Refused:
        raise
    except Exception:
        # A damaged file can fail anywhere in the zip, XML or spreadsheet layers, each with errors of its own.
        raise Refused(f"{name} is not a workbook that I can read. Save it as .xlsx or .csv.") from None


def _worksheets_xml(workbook: bytes) -> dict[str, bytes]:
    """Each worksheet's XML, by title.

    openpyxl's read-only mode, which bounds memory, tells nothing of merged cells or hidden columns.
    """
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(workbook), read_only=True)
    reader.read_manifest()
    reader.read_workbook()
    return {worksheet.name: reader.archive.read(part.target) for worksheet, part in reader.parser.find_sheets()}


def _read_worksheet(values: Any, formulas: Any, prefix: str) -> Grid:
    values.reset_dimensions()
    formulas.reset_dimensions()
    return [
        [
            _workbook_cell(cell, formula, prefix + _address(number, column))
            for column, (cell, formula) in enumerate(zip(row, written, strict=True), 1)
        ]
        for (number, row), written in zip(_bounded(values.iter_rows()), formulas.iter_rows(), strict=True)
    ]


def _workbook_cell(cell: Any, formula: Any, address: str) -> Cell:
    value = cell.value
    if value is None:
        if formula.data_type == "f" and cell.data_type == "n":
            return Cell("", address, fault="Its formula has no saved result. Open the file and save it again.")
        return Cell("", address)
    if cell.data_type in ("e", "d"):
        fault = f"It shows {value}." if cell.data_type == "e" else "The spreadsheet has turned it into a date."
        return Cell(str(value), address, fault=fault)
    if isinstance(value, bool):
        return Cell("yes" if value else "no", address)
    if isinstance(value, int | float):
        # Beyond these places is only the noise of binary fractions.
        amount = Decimal(f"{round(value, 12):.{MOST_DIGITS}g}")
        return Cell(f"{write_number(amount * 100)}%" if "%" in cell.number_format else write_number(amount), address)
    return Cell(str(value).strip(), address)


def write_csv(tables: Mapping[str, Rows]) -> bytes:
    """The tables as one CSV file, with a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    for rows in tables.values():
        writer.writerows(map(_escaped, row) for row in rows)
        writer.writerow([])
    return text.getvalue().encode("utf-8-sig")


def _escaped(value: str | Decimal) -> str:
    """A value as CSV text that no spreadsheet will run as a formula."""
    if isinstance(value, Decimal):
        return write_number(value)
    return f"'{value}" if _LOOKS_LIKE_A_FORMULA.match(value) else value


def write_xlsx(tables: Mapping[str, Rows]) -> bytes:
    """A workbook with a worksheet for each table. Each table's first row is its title, and its second the headings."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for title, rows in tables.items():
        worksheet = workbook.create_sheet(title)
        worksheet.freeze_panes = "B3"
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                _fill(worksheet.cell(number, column), value, bold=number <= 2)
        for column, values in enumerate(zip(*rows[1:], strict=True), 1):
            longest = max(len(str(value)) for value in values)
            worksheet.column_dimensions[get_column_letter(column)].width = min(longest + 3, 50)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _fill(cell: Any, value: str | Decimal, *, bold: bool) -> None:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font

    if isinstance(value, Decimal) and len(value.normalize().as_tuple().digits) <= MOST_DIGITS:
        cell.value = value
    elif value != "":
        cell.value = write_number(value) if isinstance(value, Decimal) else ILLEGAL_CHARACTERS_RE.sub(" ", value)
        # As text, so that it is no formula now, and neither a formula nor a date once it is edited.
        cell.data_type = "s"
        cell.number_format = "@"
    if bold:
        cell.font = Font(bold=True)
