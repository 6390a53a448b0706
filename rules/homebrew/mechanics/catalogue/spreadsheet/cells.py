"""Reading one cell of a catalogue."""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from unicodedata import normalize

from rules.core.errors import Refused
from rules.core.wording.prose import shortened
from rules.core.wording.words import nearest, slug, stems
from rules.homebrew.formulas.functions import LARGEST
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.parts import LONGEST_PROSE
from rules.homebrew.house.sections.catalogue import MOST_TURNS, CatalogueRow
from rules.homebrew.mechanics.catalogue.spreadsheet.figures import (
    NUMBER,
    SCALES,
    Notation,
    counted_stats,
    money_key,
    scale_in,
)
from rules.homebrew.mechanics.catalogue.spreadsheet.headings import AMOUNTS, ColumnHeading

NOT_FOR_SALE = "not for sale"
_BLANKS = frozenset(("", "none", "nothing", "nil", "n-a", "na", "aucun", "aucune", "rien", "keine", "ninguno"))
_FREE = frozenset(("free", "gratuit", "gratuite", "kostenlos", "gratis"))
_UNPRICED = frozenset((slug(NOT_FOR_SALE), "tbd", "tba", "unavailable"))
_AT_ONCE = frozenset(("instant", "instantly", "immediate", "at-once", "now", "immediat", "instantane", "sofort"))
_UNLIMITED = frozenset(("unlimited", "no-limit", "any", "infinite", "forever", "for-ever", "permanent", "illimite"))
_YES = frozenset(("yes", "y", "true", "x", "1", "oui", "vrai", "ja", "si"))
_NO = frozenset(("no", "n", "false", "0", "non", "faux", "nein"))
_TIME_UNITS = {
    word: unit
    for unit, words in {
        "turn": "turn t round tour runde runden turno",
        "day": "day d jour j tag tage dia",
        "week": "week wk semaine woche wochen semana",
        "month": "month mo mois monat monate mes meses",
        "year": "year yr y an annee jahr jahre ano",
    }.items()
    for word in stems(words)
}
_PER_TURN = re.compile(r"(?: (?:per|a|each|par|pro|por) | ?/ ?)(\w+)\.?(?=$|[,;])", re.I)
_BETWEEN_AMOUNTS = re.compile(r"[;\n]|,(?!\d)|(?<=[^\d\s]),| (?:and|et|und|y|&|\+|/) (?=[-+$€£]?\d)| (?=[-+]\d)")
_SIGN = r"(?P<sign>[-+]?) ?"
_AMOUNT_FIRST = re.compile(
    rf"{_SIGN}(?P<symbol>[^\w\s.-]*|[A-Z]{{1,2}}\$) ?(?P<minus>-?)(?P<digits>{NUMBER})(?P<unit>.*)"
)
_AMOUNT_LAST = re.compile(rf"(?P<unit>.+?)(?:: ?| [x×]? ?){_SIGN}(?P<digits>{NUMBER})(?P<symbol>)(?P<minus>)")
_FIGURE = re.compile(rf"(?P<minus>-?)\+?(?P<digits>{NUMBER}) ?(?P<unit>%|[^\W\d]+\.?)?")
_PLACES = Decimal("1e-10")


def is_blank(text: str) -> bool:
    """Whether a cell says nothing. A dash says nothing, but a tick does."""
    return slug(text) in _BLANKS and not set(text) & set("✓✔✅")


def is_unpriced(text: str) -> bool:
    return is_blank(text) or slug(text) in _UNPRICED


def _plain(text: str) -> str:
    return _plain_spaces(normalize("NFKC", text).replace("−", "-").replace("–", "-"))


class CellReader:
    """Reads the cells of a catalogue's rows. `row_called` finds the rows that a price or a yield may be in."""

    def __init__(
        self, book: RuleBook, row_called: Callable[[str], CatalogueRow | None], notation: Notation | None = None
    ) -> None:
        self._book = book
        self._row_called = row_called
        self._notation = notation or Notation()
        self._stats = counted_stats(book)
        self.time_unit = ""
        """What the spreadsheet counts turns in, if that is not turns."""

    def setting(self, setting: str, text: str) -> object:
        """The value of any setting but `name` and `who`."""
        if setting in AMOUNTS:
            return self.amounts(ColumnHeading("", setting, money_key(self._book)), text)
        if setting in ("needs", "help"):
            return "" if is_blank(text) else _prose(text)
        if setting == "place":
            return _is_yes(text)
        if setting == "wear":
            return self._wear(text)
        return self._limit(text) if setting in ("most", "per_turn") else self._turns(text)

    def amounts(self, heading: ColumnHeading, text: str) -> dict[str, Decimal]:
        amounts: dict[str, Decimal] = {}
        if is_blank(text) or slug(text) in _FREE:
            return amounts
        timeless = _PER_TURN.sub(lambda found: "" if stems(found[1])[0] in _TIME_UNITS else found[0], _plain(text))
        for part in filter(None, map(str.strip, _BETWEEN_AMOUNTS.split(timeless))):
            name, amount = self._amount(heading, part)
            if amount < 0 and heading.setting == "price":
                raise Refused("A price cannot be less than 0. What a thing brings in is its yield.")
            # Many lists write an upkeep as the loss that it is.
            amounts[name] = amounts.get(name, 0) + (abs(amount) if heading.setting == "upkeep" else amount)
        return {name: _within_bounds(amount) for name, amount in amounts.items() if amount}

    def _amount(self, heading: ColumnHeading, text: str) -> tuple[str, Decimal]:
        if stems(text) not in self._stats and (item := self._name_of(text)):
            return item, Decimal(1)
        forms = [found for form in (_AMOUNT_FIRST, _AMOUNT_LAST) if (found := form.fullmatch(text))]
        for found in forms:
            for name, scale in self._units(heading, found["symbol"], found["unit"].strip()):
                if not self._book.can_count_in(name):
                    raise Refused("The game has no money. Add some with `/mod stat`.")
                sign = -1 if "-" in (found["sign"], found["minus"]) else 1
                return name, sign * self._notation.read(found["digits"]) * scale
        if not forms or forms[0].re is _AMOUNT_LAST or not forms[0]["unit"].strip()[:1].isalpha():
            raise Refused(f"“{shortened(text, 40)}” is not an amount. Write `12`, or `10 gold, 2 iron`.")
        unit = shortened(forms[0]["unit"], 40)
        guess = self._stat_like(unit)
        cure = f"Did you mean {guess}?" if guess else "`/mod stat` adds one."
        raise Refused(f"“{unit}” is no row, and no number that players can see. {cure}")

    def _stat_like(self, unit: str) -> str | None:
        return nearest(unit, (stat.name for key, stat in self._book.stats.items() if self._book.can_count_in(key)))

    def learn_currency(self, prices: Iterable[str]) -> str:
        """Take a unit for the game's money if it is unknown and the only one in the prices, and return it."""
        forms = [_AMOUNT_FIRST.fullmatch(_BETWEEN_AMOUNTS.split(_plain(text))[0].strip()) for text in prices]
        units = {stems(found["unit"]): found["unit"].strip() for found in forms if found and stems(found["unit"])}
        if len(units) != 1:
            return ""
        [(words, unit)] = units.items()
        if not unit.isalpha() or words[0] in SCALES or self._name_of(unit) or self._stat_like(unit):
            return ""
        self._stats[words] = money_key(self._book)
        return unit

    def _units(self, heading: ColumnHeading, symbol: str, unit: str) -> Iterator[tuple[str, Decimal]]:
        """What a number with those marks is in, and what to multiply it by."""
        words = stems(unit)
        if name := self._stats.get(stems(f"{symbol} {unit}")) or self._name_of(unit):
            # A stat whose unit is `$ {} m` already counts in millions.
            yield name, heading.scale if name == heading.stat else Decimal(1)
        scale = SCALES.get(words[0]) if words else None
        rest = re.sub(r"^[^\W\d]+\.?", "", unit) if scale else unit
        rest = re.sub(r"^ ?(?:x |× ?|of |de |d['’])", "", rest)
        if stems(rest) in ((), ("$",)):
            yield heading.stat, scale_in(self._book, heading.stat, scale) if scale else heading.scale
        elif name := self._name_of(rest):
            yield name, scale_in(self._book, name, scale) if scale else Decimal(1)

    def _name_of(self, words: str) -> str:
        """A stat, a row or an item of a list, as a row's amounts call it."""
        book = self._book
        wanted = stems(words)
        if not wanted or wanted in self._stats:
            return self._stats.get(wanted, "")
        if book.catalogue and (row := self._row_called(words)):
            return f"{book.catalogue.stat}.{row.key}"
        items = (
            f"{key}.{key_of(item)}" for key, stat in book.stats.items() for item in stat.items if stems(item) == wanted
        )
        return next(filter(book.can_count_in, items), "")

    def _figure(self, text: str) -> tuple[Decimal, str]:
        """A number that is not below 0, and the word after it."""
        if (found := _FIGURE.fullmatch(_plain(text))) is None or found["minus"]:
            raise Refused(f"“{shortened(text, 40)}” is not a number of 0 or more.")
        return self._notation.read(found["digits"]), found["unit"] or ""

    def _turns(self, text: str) -> int:
        if is_blank(text) or slug(text) in _AT_ONCE | _UNLIMITED:
            return 0
        turns, word = self._figure(text)
        unit = _TIME_UNITS.get(stems(word)[0]) if word else "turn"
        if unit is None or turns % 1 or turns > MOST_TURNS:
            raise Refused(f"“{shortened(text, 40)}” is not a whole number of turns, up to {MOST_TURNS:,}.")
        if unit != "turn":
            if self.time_unit not in ("", unit):
                raise Refused(f"Some times are in {self.time_unit}s and some in {unit}s. Write them all in turns.")
            self.time_unit = unit
        return int(turns)

    def _limit(self, text: str) -> int | None:
        if is_blank(text) or slug(text) in _UNLIMITED:
            return None
        most, word = self._figure(text)
        if word or most % 1:
            raise Refused(f"“{shortened(text, 40)}” is not a whole number.")
        return int(most)

    def _wear(self, text: str) -> Decimal:
        if is_blank(text):
            return Decimal(0)
        share, sign = self._figure(_PER_TURN.sub("", text))
        if not sign and 0 < share < 1:
            raise Refused(f"{text} could be read two ways. Write {(share * 100).normalize():f}% or {text}%.")
        if sign not in ("", "%") or share > 100:
            raise Refused(f"“{shortened(text, 40)}” is not a share from 0% to 100%.")
        return share

    def own_cell(self, text: str) -> str:
        """A cell of the moderator's own columns. A number is spelt as formulas read it."""
        if not slug(text) or slug(text) == "n-a":
            return "" if is_blank(text) else text
        found = _FIGURE.fullmatch(_plain(text).strip("$€£¥ "))
        if found is None or found["unit"] not in (None, "%") or re.search(r"^0\d|\d{13}|\..*\.\d\d?$", found["digits"]):
            return _prose(text)
        return f"{found['minus']}{self._notation.read(found['digits']).normalize():f}{found['unit'] or ''}"


def _within_bounds(amount: Decimal) -> Decimal:
    if abs(amount) > LARGEST:
        raise Refused(f"That is beyond the largest figure, {LARGEST:,}.")
    return Decimal(f"{amount.quantize(_PLACES).normalize():f}")


def _prose(text: str) -> str:
    if len(text) > LONGEST_PROSE:
        raise Refused(f"That is {len(text):,} characters long; the most is {LONGEST_PROSE:,}.")
    return _plain_spaces(text)


def _plain_spaces(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", text).strip()


def _is_yes(text: str) -> bool:
    if is_blank(text) or slug(text) in _NO:
        return False
    if slug(text) and slug(text) not in _YES:
        raise Refused(f"“{shortened(text, 40)}” should be yes or no.")
    return True
