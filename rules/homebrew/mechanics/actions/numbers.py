"""What an action's rules say about each number that it asks for: its unit, and what it counts."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from rules.core.orders.slots import Slot
from rules.core.wording.words import stem, stems
from rules.homebrew.formulas.syntax import key_of, names_in
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.actions import Action
from rules.homebrew.house.sections.blanks import ActionBlank
from rules.homebrew.house.sections.shared import Effects, FurtherEffects
from rules.homebrew.mechanics.actions.answers import numbers_among
from rules.homebrew.mechanics.actions.slots import ActionAmount, Delay
from rules.homebrew.mechanics.actions.wording import ActionWording
from rules.homebrew.toolkit.blanks import money_words

_SHORT_UNITS = {"%": ("percent", "pct"), "year": ("y", "yr", "yrs"), "month": ("mo", "mos", "mth")}
_WORDS_FOR_TURNS = ("turns", "rounds")
_WORDS_BEFORE_A_DELAY = frozenset(("in", "after", "within"))


def number_slots(
    book: RuleBook, action: str, wording: ActionWording, things: Mapping[str, Slot]
) -> dict[str, ActionAmount]:
    """The slot for each number that an action asks for. `things` are the action's blanks for an item or a choice."""
    rule = book.actions[action]
    units = {key: _units(book, blank, wording.units.get(key, "")) for key, blank in numbers_among(rule.blanks)}
    for key, some in units.items():
        if _counts_turns(rule, key):
            some.extend(_WORDS_FOR_TURNS)
    marks = {key: {word for unit in some for word in stems(unit.replace("{}", " "))} for key, some in units.items()}
    every_mark = frozenset().union(*marks.values())
    slots = {}
    for key, (pattern, *synonyms) in units.items():
        slot_type = Delay if _is_a_delay(rule, wording, key) else ActionAmount
        slots[key] = slot_type(
            _noun(book, rule.blanks[key], pattern),
            pattern,
            tuple(synonyms),
            action=action,
            key=key,
            foreign_units=every_mark - marks[key],
            things=next((slot for thing, slot in things.items() if _counts(rule, wording, key, thing)), None),
        )
    return slots


def _noun(book: RuleBook, blank: ActionBlank, pattern: str) -> str:
    """What a blank is called, such as `number of years`, so that its usage shows the unit."""
    unit = pattern.removeprefix("{} ")
    is_counted = unit.isalpha() and unit not in money_words(book)
    return f"number of {unit}" if is_counted else blank.name.lower()


def _units(book: RuleBook, blank: ActionBlank, in_form: str) -> list[str]:
    """The pattern in which the number is written, then the other words for its unit."""
    pattern = blank.unit if "{}" in blank.unit else f"{{}} {blank.unit}".strip()
    if not blank.unit and in_form:
        pattern = in_form
    word = pattern.replace("{}", " ").strip()
    if (stat := book.stats.get(key_of(word))) and key_of(word) in book.currencies:
        pattern = stat.pattern
    is_money = word in money_words(book) or key_of(word) in book.currencies
    synonyms = money_words(book) if is_money and len(book.currencies) == 1 else [word]
    return [pattern, *synonyms, in_form.replace("{}", " "), *_SHORT_UNITS.get(stem(word), ())]


def _all_that_follows(*rules: Effects) -> Iterator[FurtherEffects]:
    for effects in rules:
        for further in effects.then:
            yield further
            yield from _all_that_follows(further)


def _counts_turns(rule: Action, key: str) -> bool:
    """Whether `4 turns` can stand for `4 years`, as it cannot where `times = "12 * term"`."""
    later = _all_that_follows(rule, *rule.outcomes)
    return any(key == further.after or (key == further.times and further.every == 1) for further in later)


def _is_a_delay(rule: Action, wording: ActionWording, key: str) -> bool:
    """Whether `in 3 turns` is its answer. For any other number, those words put the whole order off."""
    if any(gap.key == key and _WORDS_BEFORE_A_DELAY.intersection(gap.before) for gap in wording.gaps):
        return True
    return any(further.after and key in names_in(further.after) for further in _all_that_follows(rule, *rule.outcomes))


def _counts(rule: Action, wording: ActionWording, key: str, thing: str) -> bool:
    """Whether `a pike` answers both blanks. It does not where the number is the pike's price."""
    blank = rule.blanks[key]
    limits = (name for formula in (blank.max, blank.per_turn) if formula for name in names_in(formula))
    side_by_side = ((one.key, other.key) for one, other in pairwise(wording.gaps) if not other.before)
    return (key, thing) in side_by_side or f"{rule.blanks[thing].of}.{thing}" in limits
