"""The kinds of blank that an order's text form can have, and how each is read and written."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import Any, ClassVar

from rules.core.errors import Refused
from rules.core.orders import scores
from rules.core.orders.order import Draft, FieldCheck
from rules.core.wording.harmless import FILLERS
from rules.core.wording.hedges import hedge_in
from rules.core.wording.names import LONGEST_NAME as LONGEST_NAME
from rules.core.wording.new_names import QUOTES, plain_name_ends
from rules.core.wording.numerals import number_at
from rules.core.wording.prose import indefinite, listed, shortened
from rules.core.wording.words import SHORTEST_PREFIX, Token, resemblance, stems, write_number

Options = Mapping[Any, str]

MOST_WORDS_IN_A_NAME = 30
LONGEST_TEXT = 20_000
MISSPELT = scores.MISSPELT
_NEVER_A_NAME = FILLERS | {"all", "may", "can", "out", "off", "one", "two", "ten", "war"}


@dataclass(frozen=True, slots=True)
class Typed:
    """A line being read as one kind of order."""

    source: str
    tokens: Sequence[Token]
    draft: Draft[Any]
    lead_ins: frozenset[str]
    """The words that announce a blank in this kind's form."""
    verb: frozenset[str]
    guessing: bool
    """Misspellings count too. What is read this way is only ever suggested."""
    listed_options: dict[Callable[[Draft[Any]], Options], Options] = field(default_factory=dict)
    """Shared by all the kinds that the line is read as, since many have the same blanks."""

    def options(self, listing: Callable[[Draft[Any]], Options]) -> Options:
        """What a slot's `options` gives, worked out once for the whole line."""
        try:
            is_listed = listing in self.listed_options
        except TypeError:
            # A plug-in's callable may have no hash.
            return listing(self.draft)
        if not is_listed:
            self.listed_options[listing] = listing(self.draft)
        return self.listed_options[listing]

    def before(self, index: int) -> str:
        """The spaces and punctuation in front of a token."""
        start = self.tokens[index - 1].end if index else 0
        end = self.tokens[index].start if index < len(self.tokens) else len(self.source)
        return self.source[start:end]

    def stem(self, index: int) -> str:
        """A token's stem, or nothing beyond either end of the line."""
        return self.tokens[index].stem if 0 <= index < len(self.tokens) else ""

    def number(self, index: int) -> tuple[Decimal, int] | None:
        """The number that starts at a token, with any `x` beside it, and the index of the first token after it."""
        if self.stem(index) == "x":
            return number_at(self.source, self.tokens, index + 1)
        found = self.figure(index)
        if found and self.stem(found[1]) == "x":
            return found[0], found[1] + 1
        return found

    def figure(self, index: int) -> tuple[Decimal, int] | None:
        """The number that starts at a token, with no `x`, and the index of the first token after it.

        Where money is written as `$5k`, that is 5 of it and not 5,000.
        """
        found = number_at(self.source, self.tokens, index)
        if found and found[1] == index + 2 and self._is_in_a_unit(index):
            return number_at(self.source, self.tokens[: index + 1], index)
        return found

    def _is_in_a_unit(self, index: int) -> bool:
        """Whether a currency's sign stands before the token, and the rest of its unit is the next token."""
        written = self.source[: self.tokens[index + 1].end].casefold()
        patterns = (currency.pattern for currency in self.draft.budget if not currency.pattern.startswith("{}"))
        return any(written.endswith(pattern.replace("{}", self.tokens[index].text).casefold()) for pattern in patterns)


@dataclass(frozen=True, slots=True)
class Match:
    """One way to read a value from a line."""

    value: Any
    end: int
    """The index of the first token after it."""
    score: float = scores.PLAIN
    """From `rules.core.orders.scores`."""


@dataclass(frozen=True, eq=False)
class Slot(FieldCheck):
    """How one blank of an order is read, written and offered. It annotates the order's field.

    A game with a notation of its own subclasses it.
    """

    # Plug-ins add fields of their own, so a new attribute here needs a name that none would have chosen.
    noted_stems: ClassVar[frozenset[str]] = frozenset()
    """Stems that it takes note of wherever they stand in the line, such as `raise`."""

    noun: str
    """What goes here, to finish “this order needs a …”."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        """Every way to read a value that starts at token `at`."""
        raise NotImplementedError

    def settle(self, value: Any, others: Mapping[str, Any], draft: Draft[Any]) -> Any:
        """The field's value, given what `read` found here and for the order's other blanks; or `Refused`."""
        return value

    def names_in_group(self, group: str, draft: Draft[Any]) -> list[str]:
        """The names that `all <group>` stands for."""
        return []

    def write(self, value: Any, draft: Draft[Any]) -> str:
        """The value as a player would type it, so that `read` reads it back."""
        return str(value)

    def choices(self, draft: Draft[Any]) -> Options | None:
        """The values on offer now, or None if it is not a matter of choosing."""
        return None

    def describe(self, value: Any, draft: Draft[Any]) -> str:
        """A few words on what a choice is, for a menu."""
        return ""

    def completions(self, line: str, draft: Draft[Any]) -> Iterator[str]:
        """Ways to finish a line with a value that may not be among its `choices`, for autocomplete."""
        return iter(())

    def stand_ins(self, draft: Draft[Any]) -> Sequence[Any]:
        """Likely values of a blank that has to be typed, by which the form tells whether its order is possible."""
        return ()


@dataclass(frozen=True, eq=False)
class Number(Slot):
    """A number, with or without its unit. It is whole or decimal by the field's type, and bounded by its `Field`."""

    may_be_a_delay: ClassVar[bool] = False

    pattern: str = "{}"
    units: tuple[str, ...] = ()
    """Other words for the unit in `pattern`."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        units = {unit for phrase in (self.pattern.replace("{}", " "), *self.units) for unit in stems(phrase)}
        tokens = typed.tokens
        start = at + 1 if tokens[at].stem == "$" and "$" in units else at
        if (found := typed.number(start)) is None:
            return
        value, end = found
        is_times = "x" in (typed.stem(start), typed.stem(end - 1))
        if not is_times or self.pattern == "{}" or typed.stem(end) in units:
            yield Match(value, end, scores.MARKED if start > at else scores.PLAIN)
        while typed.stem(end) in units:
            end += 1
            if typed.stem(end - 1) != "a":
                yield Match(value, end, scores.MARKED)

    def write(self, value: Decimal | int, draft: Draft[Any]) -> str:
        return self.pattern.replace("{}", write_number(value))


def percentage(noun: str) -> Number:
    return Number(noun, "{}%", ("percent", "per cent", "pct"))


@dataclass(frozen=True, eq=False)
class Name(Slot):
    """One of the things that the faction knows of, by its name, a synonym or the start of its name."""

    options: Callable[[Draft[Any]], Options]
    synonyms: Mapping[Any, tuple[str, ...]] = field(default_factory=dict)
    countable: bool = field(default=False, kw_only=True)
    """It names a kind of thing, so that `2 Habdomes` is the order twice."""
    groups: Callable[[Draft[Any], Any], Sequence[str]] | None = field(default=None, kw_only=True)
    """What an option is one of, for `all sloops`. By default, the slot's noun and its name without its number."""
    about: Callable[[Draft[Any], Any], str] | None = field(default=None, kw_only=True)
    """What an option is, for a menu."""

    def choices(self, draft: Draft[Any]) -> Options:
        return self.options(draft)

    def describe(self, value: Any, draft: Draft[Any]) -> str:
        return self.about(draft, value) if self.about else ""

    def names_in_group(self, group: str, draft: Draft[Any]) -> list[str]:
        def groups_of(value: Any, label: str) -> Sequence[str]:
            return self.groups(draft, value) if self.groups else (self.noun, label.rstrip("0123456789"))

        options = self.choices(draft).items()
        return [label for value, label in options if stems(group) in map(stems, groups_of(value, label))]

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        ahead = tuple(token.stem for token in typed.tokens[at : at + MOST_WORDS_IN_A_NAME])
        options = typed.options(self.options)
        if not ahead:
            return
        if not typed.guessing and not self.synonyms and ahead[0] not in _all_spelt_out(*options.values()):
            return
        for value, label in options.items():
            for name in (label, *self.synonyms.get(value, ())):
                if not typed.guessing and ahead[0] not in _spelt_out(name):
                    continue
                words = stems(name)
                for length, score in _ways_to_name(words, ahead[: len(words) + 1], typed.guessing):
                    exact = typed.source.startswith(name, typed.tokens[at].start)
                    yield Match(value, at + length, score + scores.TO_THE_LETTER if exact else score)

    def write(self, value: Any, draft: Draft[Any]) -> str:
        return self.options(draft).get(value, str(value))

    def verify(self, value: Any, draft: Draft[Any]) -> None:
        if value not in (options := self.options(draft)):
            others = f" Choose {listed(options.values(), 'or', most=6)}." if options else ""
            raise Refused(f"That is not {indefinite(self.noun)} that you can name now.{others}")


@lru_cache(maxsize=8192)
def _spelt_out(name: str) -> str:
    """A name's stems as one string, to rule out most names at a glance."""
    return " ".join(stems(name))


@lru_cache(maxsize=512)
def _all_spelt_out(*names: str) -> str:
    """The stems of a whole list of names as one string, since most words are in none of them."""
    return "\n".join(map(_spelt_out, names))


@lru_cache(maxsize=16384)
def _ways_to_name(name: tuple[str, ...], ahead: tuple[str, ...], guessing: bool) -> Sequence[tuple[int, float]]:
    """How many of the words ahead could stand for the name, and how well. At most one more than it has are read."""
    if name and ahead[: len(name)] == name:
        return [(len(name), len(name) * scores.WORD_OF_NAME)]
    ways: list[tuple[int, float]] = []
    whole_name = " ".join(name)
    for length in range(1, min(len(name), len(ahead)) + 1):
        typed = " ".join(ahead[:length])
        # A cut-short number is another number: `Scout 1` is not the start of `Scout 12`.
        ending = " " if typed[-1].isdigit() else ""
        if len(typed) < SHORTEST_PREFIX or f" {typed}{ending}" not in f" {whole_name} ":
            continue
        # `Not` is not the start of Nottingham, nor `the` of Thebes.
        if not hedge_in(typed) and typed not in _NEVER_A_NAME:
            ways.append((length, scores.START_OF_NAME if whole_name.startswith(typed) else scores.MIDDLE_OF_NAME))
    if guessing:
        for length in range(max(1, len(name) - 1), min(len(name) + 1, len(ahead)) + 1):
            if likeness := resemblance(" ".join(ahead[:length]), whole_name):
                ways.append((length, MISSPELT + likeness))
    return ways


def choice(noun: str, members: type[StrEnum], synonyms: Mapping[Any, tuple[str, ...]] | None = None) -> Name:
    """One member of an enum, named by its value."""
    options = {member: member.value for member in members}
    return Name(noun, lambda _: options, synonyms or {})


def other_faction(noun: str) -> Name:
    """One of the other factions that this one knows of."""
    return Name(noun, lambda draft: draft.view.others)


def flag(words: str, *synonyms: str) -> Name:
    """A slot for a bool that is False unless the words are there."""
    return Name(f"“{words}”", lambda _: {True: words}, {True: synonyms})


@dataclass(frozen=True, eq=False)
class Several(Slot):
    """A tuple of values, such as `Ariel, Puck and Oberon`."""

    each: Slot

    def choices(self, draft: Draft[Any]) -> Options | None:
        return self.each.choices(draft)

    def describe(self, value: Sequence[Any], draft: Draft[Any]) -> str:
        return self.each.describe(value[-1], draft)

    def names_in_group(self, group: str, draft: Draft[Any]) -> list[str]:
        return self.each.names_in_group(group, draft)

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        values: tuple[Any, ...] = ()
        score = scores.PLAIN
        while at < len(typed.tokens) and (matches := list(self.each.read(typed, at))):
            best = max(matches, key=lambda match: (match.end, match.score))
            tied = dict.fromkeys(one.value for one in matches if (one.end, one.score) == (best.end, best.score))
            score += best.score
            yield from (Match((*values, value), best.end, score) for value in tied)
            if len(tied) > 1:
                return
            values = (*values, best.value)
            at = best.end
            if typed.stem(at) in ("and", "then"):
                at += 1

    def write(self, value: Sequence[Any], draft: Draft[Any]) -> str:
        return ", ".join(self.each.write(item, draft) for item in value)

    def verify(self, value: Sequence[Any], draft: Draft[Any]) -> None:
        for item in value:
            self.each.verify(item, draft)


@dataclass(frozen=True, eq=False)
class Counted(Slot):
    """A `(number, name)` pair, such as `3 riders`. Without a number it is one."""

    what: Name

    def choices(self, draft: Draft[Any]) -> Options:
        return self.what.choices(draft)

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        for name in self.what.read(typed, at):
            is_times = typed.stem(name.end) == "x" or "×" in typed.before(name.end)
            if is_times and (times := typed.number(name.end)):
                yield Match((times[0], name.value), times[1], name.score + scores.LIKELY)
            else:
                yield Match((1, name.value), name.end, name.score)
        if (found := typed.number(at)) and found[1] < len(typed.tokens):
            for name in self.what.read(typed, found[1]):
                yield Match((found[0], name.value), name.end, name.score + scores.LIKELY)

    def write(self, value: tuple[Decimal | int, Any], draft: Draft[Any]) -> str:
        return f"{write_number(value[0])} {self.what.write(value[1], draft)}"

    def verify(self, value: tuple[Decimal | int, Any], draft: Draft[Any]) -> None:
        if value[0] <= 0:
            raise Refused(f"The number of each {self.what.noun} must be more than 0.")
        self.what.verify(value[1], draft)


@dataclass(frozen=True, eq=False)
class NewName(Slot):
    """A name of the player's own making. In quotes it may hold any word."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        tokens = typed.tokens
        if typed.before(at).rstrip("*_").endswith(tuple(QUOTES)):
            for end in range(at + 1, len(tokens) + 1):
                closing = next((index for index, char in enumerate(typed.before(end)) if char in QUOTES), None)
                if closing is not None:
                    yield Match(typed.source[tokens[at].start : tokens[end - 1].end + closing], end, scores.QUOTED)
                    return
        for end in plain_name_ends(typed.source, tokens, at, typed.lead_ins | typed.verb):
            yield Match(typed.source[tokens[at].start : tokens[end - 1].end], end, (end - at) * scores.WORD_OF_NEW_NAME)

    def write(self, value: str, draft: Draft[Any]) -> str:
        return f'"{value}"'

    def verify(self, value: str, draft: Draft[Any]) -> None:
        if len(value) > LONGEST_NAME:
            raise Refused(f"“{shortened(value, LONGEST_NAME)}” is too long: a name has at most {LONGEST_NAME} letters.")
        if not any(char.isalnum() for char in value) or not all(char.isalnum() or char in " '’-.&," for char in value):
            raise Refused("A name may hold only letters, digits, spaces and ' - . , &")


@dataclass(frozen=True, eq=False)
class Text(Slot):
    """The rest of the line, word for word. It comes last in a form, after a colon."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        opening = typed.before(at).split(":", 1)[-1].lstrip(" \t\n,*_-–—")
        yield Match((opening + typed.source[typed.tokens[at].start :]).strip(), len(typed.tokens))

    def verify(self, value: str, draft: Draft[Any]) -> None:
        if len(value) > LONGEST_TEXT:
            raise Refused(f"That is {len(value):,} characters long; the most is {LONGEST_TEXT:,}.")
