"""Reading a places sheet."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from PIL import ImageColor

from bot.maps.model import PlaceRow, PlacesSheetContents
from bot.statsheets.files import Cell, Grid, read_grids
from rules.core.errors import Refused
from rules.core.orders.slots import LONGEST_NAME
from rules.core.wording.names import unused_name
from rules.core.wording.prose import shortened
from rules.core.wording.words import nearest, read_number, slug, write_number

HEADINGS = {
    "number": ("no", "id"),
    "name": ("place", "place-name", "province", "territory"),
    "x": (),
    "y": (),
    "sea": ("water", "is-sea"),
    "owner": ("nation", "faction"),
    "colour": ("color",),
    "terrain": (),
    "drop": ("dropped",),
    "add borders": ("straits", "strait"),
    "remove borders": (),
    "wraps": ("wrap", "world-wraps"),
    "lettered": (),
    "borders found": ("borders",),
}
"""Ours, with the other words that are taken for them. Any other column is the moderator's own."""
NOBODY = ("nobody", "none", "no-one", "unowned")

_MEANINGS = {slug(word): heading for heading, others in HEADINGS.items() for word in (heading, *others)}
_SWITCHES = ("wraps", "lettered")
"""They are about the whole map, and a yes in any row counts."""
_YES = ("yes", "y", "true", "1", "x", "✓", "✔")
_NO = ("no", "n", "false", "0", "-")
_STAT_MARK = " (stat)"
_MOST_FAULTS = 8
_COMMA_NUMBER = re.compile(r"[-+]?([1-9]\d{0,2}([.\s]\d{3}){1,4}(,\d{1,9})?|\d{1,15},\d{1,9})")


def read_places_sheet(data: bytes, name: str) -> PlacesSheetContents:
    """Read an XLSX or CSV file of places. It is refused whole if any row is wrong, with the first few faults."""
    headings, lines = _table(read_grids(data, name), name)
    rows = []
    colours = {}
    faults = []
    switches: dict[str, bool] = {}
    for line in lines:
        cells = {heading: cell for heading, cell in zip(headings, line, strict=False) if heading}
        try:
            _check_cells(cells, line[len(headings) :])
            row = _row(cells, line[0], headings)
            rows.append(row)
            for switch in _SWITCHES:
                if (truth := _truth(cells.get(switch))) is not None:
                    switches[switch] = truth or switches.get(switch, False)
            if row.owner and (colour := _colour(cells.get("colour"))):
                colours[row.owner] = colour
        except Refused as fault:
            faults.append(str(fault))
    if faults:
        more = [f"And {len(faults) - _MOST_FAULTS} more."] if len(faults) > _MOST_FAULTS else []
        raise Refused("\n".join([f"Nothing was taken from {name}.", *faults[:_MOST_FAULTS], *more]))
    names = _usable_names(rows)
    warnings = [
        f"“{shortened(written, 60)}” is too long or too like another name, so I call it {name}."
        for written, name in names.items()
        if name != written
    ]
    renamed = tuple(replace(row, name=names.get(row.name or "")) for row in rows)
    return PlacesSheetContents(renamed, switches.get("wraps"), colours, tuple(warnings), switches.get("lettered"))


def _usable_names(rows: Sequence[PlaceRow]) -> dict[str, str]:
    """A short and distinct name for each name as written.

    Only rows whose names are written just alike are one place.
    """
    names: dict[str, str] = {}
    taken = set[str]()
    for written in dict.fromkeys(row.name for row in rows if row.name):
        name = written
        if len(name) > LONGEST_NAME or slug(name) in taken:
            name = unused_name(shortened(name, LONGEST_NAME - 4), lambda one: one in taken)
        names[written] = name
        taken.add(slug(name))
    return names


def find_place(typed: str, names: Mapping[int, str], address: str) -> int:
    """The number of the place that is meant by a whole name, or else by a number.

    After `#`, figures are a number even if a place has them as its name.
    """
    wanted = slug(typed)
    figures = typed.removeprefix("#")
    is_number = figures.isdecimal() and len(figures) < 10 and int(figures) in names
    if is_number and typed.startswith("#"):
        return int(figures)
    for number, name in names.items():
        if slug(name) == wanted:
            return number
    if is_number:
        return int(figures)
    guess = nearest(typed, names.values())
    advice = f"Did you mean {guess}?" if guess else "A new place needs a row with its name, x and y."
    raise Refused(f"{address}: there is no place “{shortened(typed, 60)}”. {advice}")


def place_of_row(row: PlaceRow, names: Mapping[int, str]) -> int:
    """The number of the place that a row with no point is about."""
    return find_place(f"#{row.number}" if row.number else str(row.name), names, row.address)


def stat_heading(stat: str) -> str:
    """The heading of a stat's column, marked if the stat is called what one of our columns is called."""
    return stat + _STAT_MARK if slug(stat) in _MEANINGS else stat


def _table(grids: Sequence[Grid], name: str) -> tuple[list[str], Grid]:
    """The headings, which may stand under a title, and the rows below them."""
    for grid in grids:
        for index, line in enumerate(grid[:20]):
            headings = [_heading(cell) for cell in line]
            ours = set(headings) & HEADINGS.keys()
            if len(ours) >= 2 and ours & {"name", "number", "x"}:
                _check_headings(headings, line)
                return headings, [row for row in grid[index + 1 :] if not _is_no_place(row, line)]
    raise Refused(f"{name} is not a places sheet. It needs a row of headings with name, x and y.")


def _is_no_place(row: Sequence[Cell], headings: Sequence[Cell]) -> bool:
    """Whether a row is the headings again, a row of totals, or the end of a code block."""
    texts = [cell.text for cell in row]
    return texts == [cell.text for cell in headings] or texts[0].casefold() in ("total", "totals", "```")


def _heading(cell: Cell) -> str:
    return "number" if cell.text == "#" else _MEANINGS.get(slug(cell.text), " ".join(cell.text.split()))


def _check_headings(headings: Sequence[str], line: Sequence[Cell]) -> None:
    for index, heading in enumerate(headings):
        if heading and slug(heading) in map(slug, headings[:index]):
            raise Refused(f"{line[index].address}: there are two columns for {heading}. Rename or remove one.")
    if ("x" in headings) != ("y" in headings):
        raise Refused(f"{line[0].address}: a point needs both an x column and a y column.")


def _check_cells(cells: Mapping[str, Cell], beyond: Sequence[Cell]) -> None:
    for cell in cells.values():
        if cell.fault:
            raise Refused(f"{cell.address}: {cell.fault}")
    for cell in beyond:
        if cell.text:
            raise Refused(f"{cell.address}: “{shortened(cell.text, 40)}” is under no heading.")


def _row(cells: Mapping[str, Cell], first: Cell, headings: Sequence[str]) -> PlaceRow:
    address = "Row " + re.sub(r".*?(\d+)$", r"\1", first.address, flags=re.DOTALL)
    x, y, number = (_whole_number(cells.get(heading)) for heading in ("x", "y", "number"))
    if (x is None) != (y is None):
        raise Refused(f"{address}: a point needs both x and y.")
    point = None if x is None or y is None else (x, y)
    name = _name(cells.get("name"), longest=1000)
    owner = _text(cells.get("owner"))
    if not (point or number or name):
        raise Refused(f"{address}: say which place this is, by its x and y, its number or its name.")
    return PlaceRow(
        address=address,
        number=number,
        name=name,
        point=point,
        sea=_truth(cells.get("sea"), yes="sea", no="land"),
        owner="" if owner and slug(owner) in (*NOBODY, "") else _name(cells.get("owner")),
        terrain=_name(cells.get("terrain")),
        dropped=bool(_truth(cells.get("drop"), yes="drop")),
        straits=_entries(cells.get("add borders")) if "add borders" in headings else None,
        barriers=_entries(cells.get("remove borders")) if "remove borders" in headings else None,
        columns={
            heading.removesuffix(_STAT_MARK): _value(cell)
            for heading, cell in cells.items()
            if heading not in HEADINGS and cell.text
        },
    )


def _text(cell: Cell | None) -> str | None:
    if cell is None:
        return None
    return " ".join(cell.text.split()) or None


def _name(cell: Cell | None, longest: int = LONGEST_NAME) -> str | None:
    text = _text(cell)
    if cell and text and not (slug(text) and len(text) <= longest):
        problem = f"is over {longest} characters" if slug(text) else "has no letter or digit"
        raise Refused(f"{cell.address}: “{shortened(text, 60)}” {problem}.")
    return text


def _value(cell: Cell) -> str:
    """The cell's text, with `1.200,5` as `1200.5`, since only here is it known how the file writes numbers."""
    if not (cell.decimal_commas and _COMMA_NUMBER.fullmatch(cell.text)):
        return cell.text
    return write_number(Decimal(re.sub(r"[.\s]", "", cell.text).replace(",", ".")))


def _whole_number(cell: Cell | None) -> int | None:
    if cell is None or not cell.text:
        return None
    try:
        number = read_number(_value(cell))
    except Refused as refusal:
        raise Refused(f"{cell.address}: {refusal}") from None
    if number is None or number < 0:
        raise Refused(f"{cell.address}: “{shortened(cell.text, 40)}” should be a number from 0 up.")
    return int(number)


def _truth(cell: Cell | None, yes: str = "yes", no: str = "no") -> bool | None:
    if cell is None or not cell.text:
        return None
    word = cell.text.casefold()
    if word not in (*_YES, *_NO, yes, no):
        raise Refused(f"{cell.address}: “{shortened(cell.text, 40)}” should be yes or no.")
    return word in (*_YES, yes)


def _entries(cell: Cell | None) -> tuple[str, ...]:
    return tuple(entry.strip() for entry in re.split(r"[;\n]", cell.text) if entry.strip()) if cell else ()


def _colour(cell: Cell | None) -> str | None:
    if cell is None or not cell.text:
        return None
    typed = cell.text.replace(" ", "")
    try:
        red, green, blue, *_ = ImageColor.getrgb(f"#{typed}" if re.fullmatch(r"[0-9a-fA-F]{6}", typed) else typed)
    except ValueError:
        raise Refused(f"{cell.address}: “{shortened(cell.text, 40)}” is no colour. Write red or #cc3300.") from None
    return "#" + bytes(min(part, 255) for part in (red, green, blue)).hex()
