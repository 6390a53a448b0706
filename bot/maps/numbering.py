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
class _Claim:
    """A row, and the earlier place that it points to."""

    row: PlaceRow
    key: str
    """Shared by the rows of one place."""
    old_number: int


def _claim(row: PlaceRow, earlier: EarlierPlaces) -> _Claim:
    old_number = earlier.number_at(row)
    name = row.name or earlier.names.get(old_number, "")
    return _Claim(row, slug(name) or row.address, old_number)


def number_rows(rows: Sequence[PlaceRow], earlier: EarlierPlaces) -> NumberedRows:
    """Give each row the number of its place.

    Rows with one name are one place. It takes over the place that its first row points to, if that is free.
    """
    claims = [_claim(row, earlier) for row in rows]
    kept = [claim for claim in claims if not claim.row.dropped]
    numbers: dict[str, int] = {}
    taken = set[int]()

    def precedence(claim: _Claim) -> tuple[bool, bool]:
        """A row that keeps its place's name comes first, and then one that states its number."""
        is_renamed = slug(earlier.names.get(claim.old_number, "")) != claim.key
        return is_renamed, claim.row.number != claim.old_number

    def give(key: str, number: int) -> None:
        if number and key not in numbers and number not in taken:
            numbers[key] = number
            taken.add(number)

    for claim in sorted(kept, key=precedence):
        give(claim.key, claim.old_number)
    for claim in kept:
        if claim.row.number and claim.row.number > earlier.last_number:
            give(claim.key, claim.row.number)
    last = max([earlier.last_number, *taken])
    for claim in kept:
        if claim.key not in numbers:
            last += 1
            give(claim.key, last)
    check_number(last)

    numbered = []
    successors = {}
    for claim in claims:
        number = 0 if claim.row.dropped else numbers[claim.key]
        numbered.append((claim.row, number))
        if claim.old_number and claim.old_number not in taken:
            successors[claim.old_number] = number
    carried = [
        (pin.model_copy(update={"number": successors.get(pin.number, pin.number)}), pin.number) for pin in earlier.pins
    ]
    return NumberedRows(numbered, carried, last)


def check_number(number: int) -> None:
    if number >= ISLET:
        raise Refused(f"This map has used up its {ISLET - 1:,} place numbers. Start a game with it afresh.")
