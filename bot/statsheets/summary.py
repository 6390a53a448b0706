"""What `turnkeeper check` says of a stat sheet."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from bot.statsheets.columns import columns_of
from bot.statsheets.files import Cell, Grid
from bot.statsheets.layout import lay_out, readings, require_clear
from bot.statsheets.reading import read_sheet
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.errors import Refused


def as_written(grids: Sequence[Grid]) -> Mapping[str, object]:
    """With no game to hold it against: each name, with its values by heading."""
    found: dict[str, dict[str, str | Decimal]] = {}
    for grid in grids:
        # With no game to ask, any words may be a heading.
        layout = lay_out(grid, lambda cell: bool(cell.text) and not readings(cell))
        for entry in layout.entries:
            if not entry.heading.text:
                raise Refused(f"{entry.value.address}: It has a value and no heading.")
            found.setdefault(entry.name.text, {})[entry.heading.text] = _value(entry.value)
        for path, value in layout.paths:
            found.setdefault("Everything else", {})[path.text] = _value(value)
    if not found:
        raise Refused("I found no stats there. A sheet needs a row of headings, and a row for each faction.")
    return found


def _value(cell: Cell) -> str | Decimal:
    try:
        require_clear(cell, as_number=bool(numbers := readings(cell)))
    except Refused as refusal:
        raise Refused(f"{cell.address}: {refusal}") from None
    return numbers[0] if numbers else cell.text


def as_applied(rules: AnyRuleSet, state: AnyState, grids: Sequence[Grid]) -> Mapping[str, object]:
    """Each seat as it would stand in a new game once the sheet was read in."""
    reading = read_sheet(rules, state, grids)
    columns = columns_of(rules, reading.state)
    seats = {state.name_of(seat): {one.heading: one.show(seat) for one in columns} for seat in state.seats}
    return {**seats, "notes": reading.notes} if reading.notes else seats
