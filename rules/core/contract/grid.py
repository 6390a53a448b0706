"""A worksheet as rows of cells."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Cell:
    """One cell of a worksheet, as text."""

    text: str
    address: str
    """`B4`, `Stats!B4` or `Line 4`."""
    decimal_commas: bool = False
    """Its file writes one and a half as `1,5`, so `1,200` may not be twelve hundred."""
    fault: str = ""
    """Why its value cannot be used."""
    is_hidden: bool = False
    """The workbook hides its column."""

    @property
    def is_filled(self) -> bool:
        return bool(self.text or self.fault)


Grid = list[list[Cell]]
