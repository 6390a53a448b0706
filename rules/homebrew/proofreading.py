"""Finds, at upload, the faults of a rule book that lie between its parts. Each is reported with its place."""

from collections.abc import Collection, Iterator, Mapping

from rules.core.wording.words import stems
from rules.homebrew.formulas.syntax import reads_as_name
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.vocabulary import RESERVED
from rules.homebrew.mechanics.listing import MECHANICS
from rules.homebrew.mechanics.nations.ministers import faults_of_ministers
from rules.homebrew.toolkit.rule_checker import RuleChecker

MOST_REPORTED = 6
ALL_FORMULA_STATS = 8000
"""Characters. Any one formula may call on them all, so this bounds its work."""
_BUILT_IN_ORDERS = ("free", "secret", "accept", "decline", "send", "project", "fund")


def proofread(book: RuleBook, earlier: RuleBook | None = None) -> None:
    """Raise `ValueError` for a book's faults.

    Those that the game's `earlier` book has too were allowed in their day.
    """
    for check in (_faults_of_names, _faults_of_rules):
        problems = list(check(book))
        if problems and earlier is not None:
            allowed = list(check(earlier))
            problems = [problem for problem in problems if problem not in allowed]
        if len(problems) > MOST_REPORTED:
            problems[MOST_REPORTED:] = [f"and {len(problems) - MOST_REPORTED} more"]
        if problems:
            raise ValueError("; ".join(problems))


def _faults_of_names(book: RuleBook) -> Iterator[str]:
    """The keys and names that clash. They come first, since every formula is misread until they are mended."""
    taken = set(RESERVED)
    named: dict[str, Collection[str]] = {
        "stats": book.stats,
        "treaties": book.treaties,
        "units": book.units,
        "blocs": book.blocs,
    }
    for section, keys in named.items():
        for key in keys:
            if key in taken or not reads_as_name(key):
                yield f"{section}.{key}: formulas would read `{key}` as something else; rename it"
        taken.update(keys)
    if sum(len(stat.formula or "") for stat in book.stats.values()) > ALL_FORMULA_STATS:
        yield f"stats: the formulas come to more than {ALL_FORMULA_STATS:,} characters in all"
    yield from _clashes({f"stats.{key}": stat.name for key, stat in book.stats.items()})
    built_in = {f"the order `{verb}`": verb for verb in _BUILT_IN_ORDERS}
    orders = built_in | {where: rule.name for where, rule in book.orderables.items()}
    yield from _clashes(orders)
    for key, charter in book.blocs.items():
        motions = {f"blocs.{key}.motions.{one}": rule.name for one, rule in charter.motions.items()}
        yield from (clash for clash in _clashes(orders | motions) if clash.startswith("blocs."))
    yield from _clashes({f"blocs.{key}": charter.name for key, charter in book.blocs.items()})


def _clashes(names: Mapping[str, str]) -> Iterator[str]:
    places: dict[frozenset[str], str] = {}
    for place, name in names.items():
        if (first := places.setdefault(frozenset(stems(name)), place)) != place:
            yield f"{place}: “{name}” cannot be told from {first}; give it another `name`"


def doubts_about(book: RuleBook) -> list[str]:
    """What a rule book may say, but is likely to be a slip."""
    return _read_through(book).doubts[:MOST_REPORTED]


def _read_through(book: RuleBook) -> RuleChecker:
    checker = RuleChecker(book)
    for mechanic in MECHANICS:
        mechanic.check_rules(checker)
    return checker


def _faults_of_rules(book: RuleBook) -> Iterator[str]:
    checker = _read_through(book)
    yield from checker.problems
    # Only a sound book has order kinds.
    if book.nations.ministers and not checker.problems:
        yield from faults_of_ministers(book, (kind for mechanic in MECHANICS for kind in mechanic.order_kinds(book)))
