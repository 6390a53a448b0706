"""The blanks of the catalogue's orders, which stay quick among 2,000 names."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import islice
from typing import Any

from rapidfuzz import fuzz, process

from rules.core.errors import Refused
from rules.core.orders import Draft, scores
from rules.core.orders.slots import MOST_WORDS_IN_A_NAME, Match, Name, Typed
from rules.core.wording.words import Token, stems, write_number
from rules.homebrew.engine.item_facts import in_money
from rules.homebrew.house.book import RuleBook
from rules.homebrew.plan import Plan
from rules.homebrew.state.rows import CatalogueRows
from rules.homebrew.state.stock import held_by_key
from rules.homebrew.toolkit.blanks import Quantity, money_words
from rules.homebrew.view import HomebrewDraft

ALL = 0
"""As a number to sell: as many as there are."""
_MOST_ON_MENUS = 100
_RIVALS_KEPT = 5
_WORDS_GUESSED_AT = 4
_LEVEL_WORDS = frozenset(stems("level lvl tier niveau stufe nivel"))


def can_afford(draft: HomebrewDraft, key: str) -> bool:
    """Whether the faction may buy one at the listed price, counting only the game's money."""
    view = draft.view
    rows = draft.view.own.rows
    left = max(next(iter(draft.left.values()), Decimal(0)), Decimal(0))
    return rows.is_open_to(key, view.faction, view.name) and in_money(view.house, rows[key].price) <= left


def for_sale(draft: HomebrewDraft) -> dict[str, str]:
    """A menu's worth of rows, starting with those that the faction already has."""
    own = draft.view.own
    rows = draft.view.own.rows
    keys = dict.fromkeys([*(key for key in held_by_key(own.book, own.nation) if key in rows), *rows])
    affordable = list(islice((key for key in keys if can_afford(draft, key)), _MOST_ON_MENUS))
    return {key: rows[key].name for key in affordable or islice(keys, _MOST_ON_MENUS)}


def owned(draft: HomebrewDraft) -> dict[str, str]:
    own = draft.projected(Plan).position
    rows = draft.view.own.rows
    return {key: rows[key].name for key in held_by_key(own.book, own.nation) if key in rows}


def under_way(draft: HomebrewDraft) -> dict[str, str]:
    own = draft.view.own
    return {batch.item: own.rows[batch.item].name for batch in own.nation.building}


def own_designs(draft: HomebrewDraft) -> dict[str, str]:
    own = draft.view.own
    return {key: design.row.name for key, design in own.designs.items() if design.owner == own.faction}


@dataclass(frozen=True, eq=False)
class RowName(Name):
    """Any row, by its name or a part of it. Its `options` are only those worth offering."""

    takes_any: bool = field(default=False, kw_only=True)
    """Otherwise the options are all that an order can use, and win any tie."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        rows: CatalogueRows = typed.draft.view.own.rows
        typed = replace(typed, tokens=[*typed.tokens[:at], *map(_singular, typed.tokens[at:])])
        ahead = [token.stem for token in typed.tokens[at : at + MOST_WORDS_IN_A_NAME]]
        spellings = rows.spellings()
        usable = {} if self.takes_any else {key: spellings[key] for key in typed.options(self.options)}
        keys = [*_fitting(usable, ahead), *_fitting(spellings, ahead)]
        if typed.guessing:
            keys += _resembling(spellings, ahead)
        names = {key: rows[key].name for key in keys}
        by_name = Name(self.noun, lambda _: names).read(typed, at)
        book = typed.draft.view.house
        for match in (*by_name, *_by_category(book, ahead, at, usable), *_by_level(rows, ahead, at)):
            # `Disband 1 infantry` is about the rule book's own, and never an Infantry Fighting Vehicle.
            if match.score < scores.PLAIN and tuple(ahead[: match.end - at]) in _other_names(book):
                continue
            score = match.score + (scores.WINS_A_TIE / 2 if match.value in usable else 0)
            # The plural of `T-34` is a word of its own.
            is_plural = typed.stem(match.end) == "s" and typed.before(match.end) in ("", "'", "’")
            yield replace(match, score=score, end=match.end + 1 if is_plural else match.end)

    def completions(self, line: str, draft: Draft[Any]) -> Iterator[str]:
        rows = draft.view.own.rows
        words = line.split()
        options = self.options(draft)
        if len(words) == 1:
            yield from (f"{line} {name}" for name in options.values())
        for start in range(1, len(words)):
            if words[start].isdecimal() and start + 1 < len(words):
                # It says how many.
                continue
            keys = rows.matching(" ".join(words[start:]))
            if keys := [key for key in keys if self.takes_any or key in options]:
                if self.takes_any:
                    keys.sort(key=lambda key: not can_afford(draft, key))
                yield from (" ".join((*words[:start], rows[key].name)) for key in keys)
                return

    def write(self, value: str, draft: Draft[Any]) -> str:
        row = draft.view.own.rows.get(value)
        return str(row.name) if row else value.replace("_", " ")

    def describe(self, value: str, draft: Draft[Any]) -> str:
        return str(draft.view.own.rows[value].category)

    def names_in_group(self, group: str, draft: Draft[Any]) -> list[str]:
        return []

    def verify(self, value: str, draft: Draft[Any]) -> None:
        if value not in draft.view.own.rows:
            raise Refused("That is no longer in the catalogue.")


def _singular(token: Token) -> Token:
    """The token without its `s`, since the `A4s` of `Leopard 2A4s` is too short to have lost its plural."""
    is_plural = token.stem.endswith("s") and token.stem[-2:-1].isdigit()
    return replace(token, stem=token.stem[:-1]) if is_plural else token


def _fitting(spellings: Mapping[str, str], ahead: Sequence[str]) -> Iterator[str]:
    """For each run of the words ahead, the few names that have it: first the whole name, then those it starts."""
    phrase = ""
    for word in ahead:
        phrase += f" {word}"
        spellings = {key: name for key, name in spellings.items() if phrase in name}
        if not spellings:
            return
        ranks = {key: (not name.startswith(phrase), len(name)) for key, name in spellings.items()}
        yield from sorted(ranks, key=lambda one: ranks[one])[:_RIVALS_KEPT]


def _by_category(book: RuleBook, ahead: Sequence[str], at: int, usable: Container[str]) -> Iterator[Match]:
    """Match the rows of a category, so that `3 tanks` is a question among several tanks, and never a Tanker."""
    assert book.catalogue is not None
    for length in range(1, min(len(ahead), _WORDS_GUESSED_AT) + 1):
        keys = book.catalogue.keys_by_category.get(f" {' '.join(ahead[:length])} ", [])
        for key in sorted(keys, key=lambda key: key not in usable)[:_RIVALS_KEPT]:
            yield Match(key, at + length, scores.START_OF_NAME)


def _by_level(rows: CatalogueRows, ahead: Sequence[str], at: int) -> Iterator[Match]:
    """Match `Shipyard level 2` and `level 2 Shipyard` to the row Shipyard 2."""
    mark = next((index for index, word in enumerate(ahead[:-1]) if word in _LEVEL_WORDS), None)
    if mark is None:
        return
    ends = range(3, len(ahead) + 1) if mark == 0 else [mark + 2]
    for end in ends:
        if row := rows.called(" ".join((*ahead[:mark], *ahead[mark + 2 : end], ahead[mark + 1]))):
            yield Match(row.key, at + end, end * scores.WORD_OF_NAME)


def _other_names(book: RuleBook) -> set[tuple[str, ...]]:
    rules = (*book.purchases.values(), *book.units.values())
    names = [*money_words(book), *(name for rule in rules for name in rule.spoken_names)]
    return set(map(stems, names + [stat.name for stat in book.stats.values()]))


def _resembling(spellings: Mapping[str, str], ahead: Sequence[str]) -> Iterator[str]:
    for length in range(1, min(len(ahead), _WORDS_GUESSED_AT) + 1):
        nearest = process.extract(f" {' '.join(ahead[:length])} ", spellings, scorer=fuzz.ratio, limit=2)
        yield from (key for _, _, key in nearest)


def _starts_with_money(typed: Typed, at: int) -> bool:
    """Whether a row such as Gold Mine is named there, so that the number before it is no sum."""
    view = typed.draft.view
    ahead = [token.stem for token in typed.tokens[at : at + MOST_WORDS_IN_A_NAME]]
    if tuple(ahead[:1]) not in map(stems, money_words(view.house)):
        return False
    return any(view.own.rows.called(" ".join(ahead[:end])) for end in range(2, len(ahead) + 1))


@dataclass(frozen=True, eq=False)
class HowMany(Quantity):
    """A blank for a number of things, which is not misled by a name that starts with a number or a money."""

    takes_all: bool = field(default=False, kw_only=True)

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        if self.takes_all and typed.stem(at) == "all":
            yield Match(ALL, at + 1, scores.LIKELY)
        if (found := typed.number(at)) and found[0] and _starts_with_money(typed, found[1]):
            yield Match(*found, scores.QUOTED)
        for match in super().read(typed, at):
            if match.value == ALL and self.takes_all:
                continue
            yield match
            # `3 155mm Howitzers` are not 3,155 of anything.
            if match.end > at + 1 and typed.stem(at).isdecimal() and typed.stem(at + 1).isdecimal():
                yield Match(Decimal(typed.stem(at)), at + 1)

    def write(self, value: Decimal | int, draft: Draft[Any]) -> str:
        return "all" if value == ALL else write_number(value)
