"""Finds the ways in which a line's words can fill one kind of order, in any order and among filler."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from rules.core.orders import Draft, scores
from rules.core.orders.forms import Blank, Form
from rules.core.orders.levels import Level
from rules.core.orders.slots import Match, NewName, Number, Text, Typed
from rules.core.wording.harmless import COPULAS, is_harmless
from rules.core.wording.words import Token, misspelling, verb_stems

PROSE_WORDS = 4
DASHES = ("-", "–", "—")
_READINGS_KEPT = 3
_ARTICLES = ("the", "a", "an")


@dataclass(frozen=True, slots=True)
class FilledBlank:
    """What fills a blank, and the tokens that it came from."""

    blank: Blank
    value: Any
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class PartialReading:
    """One way to read a line as one kind of order, up to some token."""

    verb_left: tuple[str, ...]
    """The stems of the verb that it has yet to meet."""
    is_shorthand: bool
    values: tuple[FilledBlank, ...] = ()
    filled: frozenset[str] = frozenset()
    score: float = scores.PLAIN


@dataclass(frozen=True, slots=True)
class Attempt:
    """A reading that got as far along the line as it could."""

    form: Form
    reading: PartialReading
    reached: int
    """How many tokens it accounts for."""

    @property
    def missing(self) -> list[Blank]:
        return [blank for blank in self.form.blanks if blank.required and blank.name not in self.reading.filled]


def attempts_at(
    line: str, tokens: Sequence[Token], forms: Sequence[Form], draft: Draft[Any], *, guessing: bool, needs_verb: bool
) -> Iterator[Attempt]:
    """For each form whose verb is in the line, the best readings that get furthest along it.

    Unless it `needs_verb`, a form's shorthand will do.
    """
    present = {word for token in tokens for word in verb_stems(token.stem)}
    if guessing:
        verbs = frozenset(word for form in forms for phrase in form.phrases for word in phrase)
        for unknown in present - verbs:
            present.update(_words_meant(unknown, verbs))
    options: dict[Any, Any] = {}
    for form in forms:
        if not any(map(present.issuperset, form.phrases if needs_verb else (*form.phrases, *form.shorthands))):
            continue
        starts = [PartialReading(phrase, is_shorthand=False) for phrase in form.phrases if present.issuperset(phrase)]
        starts += [
            PartialReading(phrase, is_shorthand=True, score=scores.SHORTHAND)
            for phrase in form.shorthands
            if present.issuperset(phrase)
        ]
        lead_ins = frozenset(blank.lead_in for blank in form.blanks if blank.lead_in)
        typed = Typed(line, tokens, draft, lead_ins, frozenset(form.phrases[0]), guessing, options)
        yield from _search(form, starts, typed)


@lru_cache(maxsize=1024)
def _words_meant(typed: str, known: frozenset[str]) -> frozenset[str]:
    """The known words that the typed one may be a misspelling of."""
    return frozenset(word for word in known if misspelling(typed, word))


def _search(form: Form, starts: list[PartialReading], typed: Typed) -> Iterator[Attempt]:
    frontier = {0: starts}
    at = 0
    readings = starts
    while frontier:
        at = min(frontier)
        readings = _best_of_each_sort(frontier.pop(at))
        if at < len(typed.tokens):
            for end, reading in _advance(form, readings, typed, at):
                frontier.setdefault(end, []).append(reading)
    # Stuck before reaching its verb, a line is prose that happens to contain one.
    yield from (Attempt(form, reading, at) for reading in readings if not reading.verb_left)


def _best_of_each_sort(readings: list[PartialReading]) -> list[PartialReading]:
    """The few best readings among each group that has the same words and blanks still to find."""
    groups: dict[object, dict[frozenset[tuple[str, Any]], PartialReading]] = {}
    for reading in sorted(readings, key=lambda reading: -reading.score):
        group = groups.setdefault((reading.verb_left, reading.is_shorthand, reading.filled), {})
        if len(group) < _READINGS_KEPT:
            group.setdefault(frozenset((one.blank.name, one.value) for one in reading.values), reading)
    return [reading for group in groups.values() for reading in group.values()]


def _advance(
    form: Form, readings: Sequence[PartialReading], typed: Typed, at: int
) -> Iterator[tuple[int, PartialReading]]:
    """Each way to account for the token at `at`: as part of the verb, as filler, or as the start of a value."""
    word = typed.tokens[at].stem
    is_filler = is_harmless(typed.tokens, at) or not form.words.isdisjoint(verb_stems(word))
    is_misspelt_filler = typed.guessing and bool(_words_meant(word, form.words))
    matches = {blank.name: list(blank.slot.read(typed, at)) for blank in form.blanks}
    for reading in readings:
        yield from ((at + 1, onward) for onward in _as_verb(reading, word, guessing=typed.guessing))
        # As in `our motto is…`.
        introduces_value = word in COPULAS and not (reading.verb_left or reading.values or reading.is_shorthand)
        if is_filler or introduces_value or _numbers_the_action(form, reading, typed, at):
            yield at + 1, reading
        elif is_misspelt_filler:
            yield at + 1, replace(reading, score=reading.score + scores.MISSPELT)
        for blank in form.blanks:
            if blank.name in reading.filled:
                continue
            for match in matches[blank.name]:
                if (fit := _fit(form, blank, match, reading, typed, at)) is not None:
                    values = (*reading.values, FilledBlank(blank, match.value, at, match.end))
                    filled = reading.filled | {blank.name}
                    score = reading.score + fit + match.score
                    yield match.end, PartialReading(reading.verb_left, reading.is_shorthand, values, filled, score)


def _numbers_the_action(form: Form, reading: PartialReading, typed: Typed, at: int) -> bool:
    """Whether the token is the `2` of `Plot 2: Corvane: bribe the priests`, in a kind that has no amount."""
    if reading.verb_left or reading.values or not re.fullmatch(r"[1-9]", typed.stem(at)):
        return False
    is_written = any(blank.required and isinstance(blank.slot, Text) for blank in form.blanks)
    has_amount = any(isinstance(blank.slot, Number) for blank in form.blanks)
    return is_written and not has_amount and bool(re.match(r"\s*[-–—:.)]", typed.before(at + 1)))


def _as_verb(reading: PartialReading, word: str, *, guessing: bool) -> Iterator[PartialReading]:
    """Each way in which the word could be one of the verb's that the reading has yet to meet."""
    for index, wanted in enumerate(reading.verb_left):
        if wanted in verb_stems(word):
            gain = scores.VERB_WORD
        elif guessing and (likeness := misspelling(word, wanted)):
            gain = scores.MISSPELT + likeness
        else:
            continue
        if reading.values:
            gain += scores.OUT_OF_ORDER
        rest = reading.verb_left[:index] + reading.verb_left[index + 1 :]
        yield replace(reading, verb_left=rest, score=reading.score + gain)


def word_before(tokens: Sequence[Token], at: int) -> str:
    """The word in front of a token, passing over articles."""
    return next((tokens[index].stem for index in reversed(range(at)) if tokens[index].stem not in _ARTICLES), "")


def _fit(form: Form, blank: Blank, match: Match, reading: PartialReading, typed: Typed, at: int) -> float | None:
    """How well a value for `blank` fits here, or None if it cannot come here at all."""
    previous = word_before(typed.tokens, at)
    announced = bool(blank.lead_in) and (previous == blank.lead_in or {previous, blank.lead_in} == {"called", "named"})
    if isinstance(blank.slot, Text):
        return _fit_of_text(blank, reading, typed, at, announced=announced and typed.tokens[at - 1].stem == previous)
    place = form.blanks.index(blank)
    if announced:
        fit = scores.MARKED
    elif _needs_announcing(form, blank, match, typed, at):
        return None
    else:
        fit = scores.WRONG_LEAD_IN if previous in typed.lead_ins else scores.PLAIN
    if any(other.name in reading.filled for other in form.blanks[place + 1 :]):
        fit += scores.OUT_OF_ORDER
    skipped = [other for other in form.blanks[:place] if other.name not in reading.filled]
    return fit + scores.BLANK_SKIPPED * len(skipped)


def _needs_announcing(form: Form, blank: Blank, match: Match, typed: Typed, at: int) -> bool:
    """Whether the value would be a guess without its lead-in word."""
    slot = blank.slot
    previous = word_before(typed.tokens, at)
    if isinstance(slot, NewName):
        if blank.required:
            # `We found gold` is no city.
            is_marked = match.score == scores.QUOTED or previous in ("called", "named") or not match.value.islower()
            return not is_marked and not typed.verb <= {token.stem for token in typed.tokens}
        return bool(blank.lead_in) and not (match.score == scores.QUOTED and blank.lead_in == "named")
    if not isinstance(slot, Number) or isinstance(slot, Level):
        return False
    if previous == "to" and typed.tokens[at].stem != "to" and form.phrases[0][-1:] != ("to",):
        # `Raise the army to 20` names a total, and the blank holds how many more.
        return True
    follows_a_number = any(isinstance(other.slot, Number) for other in form.blanks[: form.blanks.index(blank)])
    return follows_a_number and not blank.required and slot.pattern != "{}" and match.score < scores.MARKED


def _fit_of_text(blank: Blank, reading: PartialReading, typed: Typed, at: int, *, announced: bool) -> float | None:
    if reading.verb_left:
        return None
    if ":" in typed.before(at) or announced:
        return scores.TEXT_ANNOUNCED + scores.WORD_BEFORE_TEXT * at
    if typed.guessing and not reading.values and reading.score < scores.PLAIN:
        # Any line at all would be a misspelt verb and its text, as `Security Team 1 at C2` is of `secret`.
        return None
    # Unannounced, text would swallow a misspelt value, or give up its own first words as one.
    only_required = all(value.blank.required for value in reading.values)
    is_prose = not reading.values or len(typed.tokens) - at >= PROSE_WORDS
    goes_on_listing = bool(reading.values) and not {"and", "or"}.isdisjoint((typed.stem(at - 1), typed.stem(at)))
    if blank.required and only_required and is_prose and not (reading.is_shorthand or goes_on_listing):
        return scores.TEXT_UNANNOUNCED + scores.WORD_BEFORE_TEXT * at
    return None
