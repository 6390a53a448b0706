"""Numbers as price lists write them, and the stats that they can be in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from rules.core.contract.grid import Cell
from rules.core.errors import Refused
from rules.core.wording.words import stems
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import read_figure
from rules.homebrew.house.sections.shared import MONEY
from rules.homebrew.house.stats import StatType

NUMBER = r"(?:\d{1,3}(?:[ '’]\d{3})+(?!\d)|\d+|(?=\.\d))(?:[.,]\d+)*"
_SCALES = {
    10**3: "k thousand mille milliers tausend tsd mil",
    10**6: "m mn mm mio mill million millionen millones",
    10**9: "b bn bil billion md mds mrd milliard milliarden",
    10**12: "tn trillion",
}
SCALES = {word: Decimal(scale) for scale, words in _SCALES.items() for word in stems(words)}
_ANY_MONEY = "money cash credit dollar euro franc pound coin usd eur gbp argent geld dinero"
_TWO_READINGS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


@dataclass(frozen=True, slots=True)
class Notation:
    """What a file's other numbers show of the meaning of `1.200` and `1,200`."""

    groups_with: str = ""
    has_decimal_commas: bool = False

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> "Notation":
        cells = list(cells)
        text = "\n".join(cell.text for cell in cells)
        marks = [mark for mark in ".," if re.search(rf"\d[{mark}]\d{{3}}(?:[{mark}]\d{{3}}\b|[^{mark}\w\s]\d)", text)]
        return cls(marks[0] if len(marks) == 1 else "", any(cell.decimal_commas for cell in cells))

    def read(self, digits: str) -> Decimal:
        digits = re.sub("[ '’]", "", digits)
        if (found := _TWO_READINGS.fullmatch(digits)) is None:
            return read_figure(digits)
        whole = digits.replace(found[1], "")
        if self.groups_with:
            return Decimal(whole if found[1] == self.groups_with else digits.replace(",", "."))
        if found[1] == "." or self.has_decimal_commas:
            raise Refused(f"{digits} could be read two ways. Write {whole} or {digits}0.")
        return Decimal(whole)


def money_key(book: RuleBook) -> str:
    """What a row calls the game's money."""
    return book.currency().id if book.currencies and MONEY in book.stats else MONEY


def scale_in(book: RuleBook, name: str, scale: Decimal) -> Decimal:
    """What a word such as `million` multiplies by, for a stat whose own unit may be `$ {} m`."""
    stat = book.stats.get(name) or book.stats.get(next(iter(book.currencies), ""))
    units = stems(stat.unit) if stat and "." not in name else ()
    return scale / next((SCALES[word] for word in units if word in SCALES), 1)


def counted_stats(book: RuleBook) -> dict[tuple[str, ...], str]:
    """The numbers that a price or a yield can be in, as a row calls each, by the stems of every word for it."""
    found: dict[tuple[str, ...], str] = {(word,): money_key(book) for word in stems(_ANY_MONEY)}
    for key, stat in reversed(book.stats_of(StatType.MONEY, StatType.NUMBER).items()):
        if book.can_count_in(key):
            is_the_money = key == next(iter(book.currencies), None)
            names = (stems(stat.pattern), stems(key), stems(stat.name))
            found |= {name: money_key(book) if is_the_money else key for name in names if name}
    return found
