"""A workbook's merged cells, whose value belongs to every row and column that they cover."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.contract.grid import Cell, Grid

_MERGED_CELL = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["']""")


class MergedRange(NamedTuple):
    """Counted from 1, and inclusive."""

    left: int
    top: int
    right: int
    bottom: int


def merged_ranges(worksheet_xml: bytes) -> list[MergedRange]:
    from openpyxl.worksheet.cell_range import CellRange

    return [MergedRange(*CellRange(one.decode()).bounds) for one in _MERGED_CELL.findall(worksheet_xml)]


def with_merges_filled(grid: Grid, ranges: Iterable[MergedRange]) -> Grid:
    """The grid with each range's first cell all through it. A title, alone on its row, is not spread along it."""
    filled = [list(row) for row in grid]
    widths = [sum(cell.is_filled for cell in row) for row in grid]
    widest = max(map(len, grid), default=0)
    for left, top, right, bottom in ranges:
        if top > len(grid) or left > len(grid[top - 1]) or not grid[top - 1][left - 1].is_filled:
            continue
        last = min(right, widest) if widths[top - 1] > 1 else left
        for index in range(top - 1, min(bottom, len(grid))):
            # A row with nothing of its own is only the lower half of a tall one.
            if widths[index]:
                row = filled[index]
                row += [Cell("", "")] * (last - len(row))
                row[left - 1 : last] = [grid[top - 1][left - 1]] * (last - left + 1)
    return filled
