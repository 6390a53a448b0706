"""What `turnkeeper check` says of a stat sheet."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from bot.statsheets.columns import columns_of
from bot.statsheets.files import Cell, Grid
from bot.statsheets.layout import contents_of, possible_numbers, require_clear
from bot.statsheets.reading import read_stat_sheet
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.errors import Refused


def as_written(grids: Sequence[Grid]) -> Mapping[str, object]:
    """Each name with its values by heading, read with no game to hold them against."""
    found: dict[str, dict[str, str | Decimal]] = {}
    for grid in grids:
        # With no game to ask, any words may be a heading.
        contents = contents_of(grid, lambda cell: bool(cell.text) and not possible_numbers(cell))
        for stat_value in contents.stat_values:
            if not stat_value.heading.text:
                raise Refused(f"{stat_value.value.address}: It has a value and no heading.")
            found.setdefault(stat_value.name.text, {})[stat_value.heading.text] = _value(stat_value.value)
        for path, value in contents.paths:
            found.setdefault("Everything else", {})[path.text] = _value(value)
    if not found:
        raise Refused("I found no stats there. A sheet needs a row of headings, and a row for each faction.")
    return found


def _value(cell: Cell) -> str | Decimal:
    numbers = possible_numbers(cell)
    try:
        require_clear(cell, as_number=bool(numbers))
    except Refused as refusal:
        raise Refused(f"{cell.address}: {refusal}") from None
    return numbers[0] if numbers else cell.text


def as_applied(rules: AnyRuleSet, state: AnyState, grids: Sequence[Grid]) -> Mapping[str, object]:
    """Each seat as it would stand in a new game once the stat sheet was read in."""
    reading = read_stat_sheet(rules, state, grids)
    columns = columns_of(rules, reading.state)
    seats = {state.name_of(seat): {one.heading: one.show(seat) for one in columns} for seat in state.seats}
    return {**seats, "notes": reading.notes} if reading.notes else seats
