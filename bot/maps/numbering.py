"""Which place each row of a sheet is about. A place keeps its number from one sheet to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.maps.arrays import Labels
from bot.maps.labels import ISLET
from bot.maps.model import Pin, Row
from bot.maps.sheet import place_of_row
from rules.core.errors import Refused
from rules.core.wording.words import slug


@dataclass(frozen=True, slots=True)
class Earlier:
    """The places that the map had, laid over today's picture."""

    labels: Labels
    pins: Sequence[Pin]
    names: Mapping[int, str]
    last_number: int

    def number_at(self, row: Row) -> int:
        if row.point is None:
            return place_of_row(row, self.names)
        number = int(self.labels[row.point[1], row.point[0]])
        return 0 if number == ISLET else number


@dataclass(frozen=True, slots=True)
class Numbered:
    rows: list[tuple[Row, int]]
    """Each with its place's number, which is 0 if it is dropped."""
    carried: list[tuple[Pin, int]]
    """The earlier pins as the sheet leaves them, each with the number that it had."""
    last_number: int


def number_rows(rows: Sequence[Row], earlier: Earlier) -> Numbered:
    """Rows with one name are one place. It takes over the place that its first row points to, if that is free."""
    found = [earlier.number_at(row) for row in rows]
    keys = [slug(row.name or earlier.names.get(old, "")) or row.address for row, old in zip(rows, found, strict=True)]
    numbers: dict[str, int] = {}
    taken = set[int]()
    kept = [(row, key, old) for row, key, old in zip(rows, keys, found, strict=True) if not row.dropped]

    def is_unchanged(row: Row, key: str, old: int) -> bool:
        return slug(earlier.names.get(old, "")) == key

    def give(key: str, number: int) -> None:
        if number and key not in numbers and number not in taken:
            numbers[key] = number
            taken.add(number)

    for _, key, old in sorted(kept, key=lambda one: (not is_unchanged(*one), one[0].number != one[2])):
        give(key, old)
    for row, key, _ in kept:
        if row.number and row.number > earlier.last_number:
            give(key, row.number)
    last = max([earlier.last_number, *taken])
    for _, key, _ in kept:
        if key not in numbers:
            last += 1
            give(key, last)
    check_number(last)

    numbered = [(row, 0 if row.dropped else numbers[key]) for row, key in zip(rows, keys, strict=True)]
    fates = {old: number for (_, number), old in zip(numbered, found, strict=True) if old and old not in taken}
    carried = [
        (pin.model_copy(update={"number": fates.get(pin.number, pin.number)}), pin.number) for pin in earlier.pins
    ]
    return Numbered(numbered, carried, last)


def check_number(number: int) -> None:
    if number >= ISLET:
        raise Refused(f"This map has used up its {ISLET - 1:,} place numbers. Start a game with it afresh.")
