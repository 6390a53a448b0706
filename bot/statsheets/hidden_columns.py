"""The columns that a workbook hides."""

import re
from dataclasses import replace

from rules.core.contract.grid import Grid

_COLUMN_TAG = re.compile(rb"<(?:\w+:)?col\s([^<>]*)>")
_ATTRIBUTE = re.compile(rb"""\b(min|max|hidden)=["'](\w+)["']""")


def with_hidden_marked(grid: Grid, worksheet_xml: bytes) -> Grid:
    widest = max(map(len, grid), default=0)
    hidden = set[int]()
    for tag in _COLUMN_TAG.findall(worksheet_xml):
        attributes = dict(_ATTRIBUTE.findall(tag))
        if attributes.get(b"hidden") in (b"1", b"true"):
            hidden.update(range(int(attributes[b"min"]), min(int(attributes[b"max"]), widest) + 1))
    if not hidden:
        return grid
    return [
        [replace(cell, is_hidden=True) if column in hidden else cell for column, cell in enumerate(row, 1)]
        for row in grid
    ]
