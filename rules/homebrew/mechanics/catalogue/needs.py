"""A row's `needs`, such as `2 Steelworks, Tech 3`: what the rules can test, and what is left to the moderator."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.core.wording.words import stems
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.functions import as_number
from rules.homebrew.formulas.syntax import key_of, names_in
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.catalogue import CatalogueRow
from rules.homebrew.house.stats import Stat, StatType, Visible
from rules.homebrew.house.vocabulary import ITEM, PLACE
from rules.homebrew.state.rows import CatalogueRows
from rules.homebrew.toolkit.rule_checker import RuleChecker

_BETWEEN_NEEDS = re.compile(r"[;\n]|,(?!\d{3}\b)")
_AND = re.compile(r" (?:and|et|und|y|&|\+) ", re.I)
_OR = re.compile(r" (?:or|ou|oder|o|/) ", re.I)
_NUMBER = r"(?P<least>\d{1,3}(?:,\d{3}){1,3}|\d{1,12}(?:\.\d{1,2})?)"
_LEVEL = r"(?:level|lvl|lv|tier|niveau|niv|stufe|nivel)\b\.?"
_LEAST_LAST = re.compile(rf"(?P<name>.+?)[ :]*(?P<level>{_LEVEL})? ?(?P<sign>>=|≥|\bx|×)? ?{_NUMBER}\+?", re.I)
_LEAST_FIRST = re.compile(rf"(?:at least |{_LEVEL} ?)?{_NUMBER}\+? ?(?:x |×)? ?(?P<name>.+)", re.I)


@dataclass(frozen=True, slots=True)
class _AtLeast:
    name: str
    """As a formula would have it."""
    least: Fraction = Fraction(1)


_Test = _AtLeast | str
"""Text is a formula."""


@dataclass(frozen=True, slots=True)
class Need:
    """One thing that a row needs."""

    words: str
    tests: tuple[_Test, ...] = ()
    """Any one will do. With none, it is for the moderator to say."""

    @property
    def is_of_a_place(self) -> bool:
        formulas = (test for test in self.tests if isinstance(test, str))
        return any(name.startswith(f"{PLACE}.") for formula in formulas for name in names_in(formula))

    def is_met(self, scope: Scope) -> bool:
        """Whether the faction has it. Words that the rules cannot test are met by an item of that name in any list."""
        if not self.tests:
            lists = scope.own.nation.lists
            known = (key for key in lists if scope.book.stats[key].visible is not Visible.MODERATOR)
            return any(stems(item) == stems(self.words) for key in known for item in lists[key])
        return any(
            scope.holds(test) if isinstance(test, str) else as_number(scope.look_up(test.name)) >= test.least
            for test in self.tests
        )


def needs_of(book: RuleBook, rows: CatalogueRows, row: CatalogueRow) -> list[Need]:
    return list(_NeedsReader(book, rows, row).needs()) if row.needs else []


class _NeedsReader:
    """Reads a row's `needs`. A name may itself hold `and` or `or`, so words are tried whole before they are cut."""

    def __init__(self, book: RuleBook, rows: CatalogueRows, row: CatalogueRow) -> None:
        self._book = book
        self._rows = rows
        self._row = row
        self._stats = {key: stat for key, stat in book.stats.items() if stat.visible is not Visible.MODERATOR}

    def needs(self) -> Iterator[Need]:
        text = self._row.needs
        parts = [text] if "(" in text and self._is_formula(text) else _BETWEEN_NEEDS.split(text)
        for part in filter(None, (one.strip(" .") for one in parts)):
            pieces = [self._need(piece) for piece in _AND.split(part)]
            if len(pieces) == 1 or (any(piece.tests for piece in pieces) and not self._test(part)):
                yield from pieces
            else:
                yield self._need(part)

    def _need(self, words: str) -> Need:
        if test := self._test(words):
            return Need(words, (test,))
        choices = [self._test(choice) for choice in _OR.split(words)]
        return Need(words, tuple(filter(None, choices)) if all(choices) else ())

    def _test(self, words: str) -> _Test | None:
        if by_name := self._one_of(words):
            return by_name
        for found in filter(None, (_LEAST_LAST.fullmatch(words), _LEAST_FIRST.fullmatch(words))):
            if by_number := self._some_of(found):
                return by_number
        return words if self._is_formula(words) else None

    def _of_row(self, words: str) -> str:
        row = self._rows.called(words)
        return f"{self._book.catalogue.stat}.{row.key}" if row and self._book.catalogue else ""

    def _one_of(self, words: str) -> _AtLeast | None:
        """The test for words that name a row, a rung, an item of a list or a purchase."""
        if name := self._of_row(words):
            return _AtLeast(name)
        wanted = stems(words)
        for key, stat in self._stats.items():
            if member := _member_called(stat, wanted):
                if stat.rungs:
                    return _AtLeast(f"{key}.level", Fraction(stat.rungs.index(member) + 1))
                return _AtLeast(f"{key}.{key_of(member)}")
        bought = (key for key, purchase in self._book.purchases.items() if stems(purchase.name) == wanted)
        return next((_AtLeast(f"bought.{key}") for key in bought), None)

    def _some_of(self, found: re.Match[str]) -> _AtLeast | None:
        words = found["name"]
        least = Fraction(found["least"].replace(",", ""))
        # `Shipyard level 2` is the row Shipyard 2, but `2 Shipyards` is not.
        if re.search(_LEVEL, found[0], re.I) and (by_level := self._of_row(f"{words} {found['least']}")):
            return _AtLeast(by_level)
        for key, stat in self._stats.items():
            is_text = self._book.vocabulary.term(key).is_text
            if not is_text and stems(words) in (stems(stat.name), stems(key), stems(stat.pattern)):
                return _AtLeast(key, least)
        is_a_count = found.re is _LEAST_FIRST or found["sign"]
        name = self._of_row(words) if is_a_count else ""
        return _AtLeast(name, least) if name else None

    def _is_formula(self, words: str) -> bool:
        checker = RuleChecker(self._book)
        about = [ITEM, PLACE] if self._row.place and self._book.map else [ITEM]
        checker.formula("needs", words, about, for_players=True)
        return not checker.problems and bool(names_in(words))


def _member_called(stat: Stat, wanted: tuple[str, ...]) -> str | None:
    """The rung or item that words such as `Paved`, `Roads: Paved` or `Paved roads` name."""
    name = stems(stat.name)
    members = stat.items if stat.type is StatType.LIST else stat.rungs
    return next((one for one in members if wanted in (stems(one), name + stems(one), stems(one) + name)), None)
