"""Which place each row of a places sheet is about. A place keeps its number from one upload to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.maps.arrays import Labels
from bot.maps.labels import ISLET
from bot.maps.model import Pin, PlaceRow
from bot.maps.sheet_reading import place_of_row
from rules.core.errors import Refused
from rules.core.wording.words import slug


@dataclass(frozen=True, slots=True)
class EarlierPlaces:
    """The places that the map had, laid over today's picture."""

    labels: Labels
    pins: Sequence[Pin]
    names: Mapping[int, str]
    last_number: int

    def number_at(self, row: PlaceRow) -> int:
        """The number that the row's place had, or 0 if it points at none."""
        if row.point is None:
            return place_of_row(row, self.names)
        number = int(self.labels[row.point[1], row.point[0]])
        return 0 if number == ISLET else number


@dataclass(frozen=True, slots=True)
class NumberedRows:
    """The rows of a places sheet and the earlier pins, once each has its place's number."""

    rows: list[tuple[PlaceRow, int]]
    """Each with its place's number, which is 0 if it is dropped."""
    carried: list[tuple[Pin, int]]
    """The earlier pins as the sheet leaves them, each with the number that it had."""
    last_number: int


@dataclass(frozen=True, slots=True)
class _RowMatch:
    """A row, and the earlier place that it points to."""

    row: PlaceRow
    key: str
    """Shared by the rows of one place."""
    old_number: int


def _match(row: PlaceRow, earlier: EarlierPlaces) -> _RowMatch:
    old_number = earlier.number_at(row)
    name = row.name or earlier.names.get(old_number, "")
    return _RowMatch(row, slug(name) or row.address, old_number)


def number_rows(rows: Sequence[PlaceRow], earlier: EarlierPlaces) -> NumberedRows:
    """Give each row the number of its place.

    Rows with one name are one place. It takes over the place that its first row points to, if that is free.
    """
    matches = [_match(row, earlier) for row in rows]
    kept = [match for match in matches if not match.row.dropped]
    numbers: dict[str, int] = {}
    taken = set[int]()

    def precedence(match: _RowMatch) -> tuple[bool, bool]:
        """A row that keeps its place's name comes first, and then one that states its number."""
        is_renamed = slug(earlier.names.get(match.old_number, "")) != match.key
        return is_renamed, match.row.number != match.old_number

    def give(key: str, number: int) -> None:
        if number and key not in numbers and number not in taken:
            numbers[key] = number
            taken.add(number)

    for match in sorted(kept, key=precedence):
        give(match.key, match.old_number)
    for match in kept:
        if match.row.number and match.row.number > earlier.last_number:
            give(match.key, match.row.number)
    last = max([earlier.last_number, *taken])
    for match in kept:
        if match.key not in numbers:
            last += 1
            give(match.key, last)
    check_number(last)

    numbered = []
    successors = {}
    for match in matches:
        number = 0 if match.row.dropped else numbers[match.key]
        numbered.append((match.row, number))
        if match.old_number and match.old_number not in taken:
            successors[match.old_number] = number
    carried = [
        (pin.model_copy(update={"number": successors.get(pin.number, pin.number)}), pin.number) for pin in earlier.pins
    ]
    return NumberedRows(numbered, carried, last)


def check_number(number: int) -> None:
    if number >= ISLET:
        raise Refused(f"This map has used up its {ISLET - 1:,} place numbers. Start a game with it afresh.")
