"""The words in which an action is ordered: its own `form`, or one made from its blanks."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.wording.harmless import FILLERS
from rules.core.wording.words import stem
from rules.homebrew.house.sections.actions import Action
from rules.homebrew.house.sections.blanks import BlankType
from rules.homebrew.house.sections.order_forms import FormGap, split_form

_LINKING_WORDS = FILLERS | {"from", "by", "against", "over", "after", "within", "as", "via", "using", "per", "or"}


@dataclass(frozen=True, slots=True)
class ActionWording:
    """An action's form, taken apart."""

    verb: str
    gaps: list[FormGap]
    ending: tuple[str, ...]
    units: dict[str, str]
    """For each number that the form gives a unit, a pattern such as `{} years`."""


def wording_of(rule: Action) -> ActionWording:
    if not rule.form:
        return ActionWording(rule.name.lower(), list(_usual_gaps(rule)), (), {})
    gaps, ending = split_form(rule.form)
    words = [list(gap.before) for gap in gaps] + [list(ending)]
    units = {}
    for position, gap in enumerate(gaps):
        blank = rule.blanks.get(gap.key)
        if blank is None or blank.type is not BlankType.NUMBER:
            continue
        if unit := _take_unit(words[position], words[position + 1]):
            units[gap.key] = unit
    length = len(words[0])
    while length > 1 and stem(words[0][length - 1]) in _LINKING_WORDS:
        length -= 1
    verb = " ".join(words[0][:length])
    words[0] = words[0][length:]
    return ActionWording(
        verb, [FormGap(tuple(one), gap.key) for one, gap in zip(words, gaps, strict=False)], tuple(words[-1]), units
    )


def _take_unit(before: list[str], after: list[str]) -> str:
    """Remove a number's unit from the words round it: the `$` of `${sum}`, or the `years` of `{term} years`."""
    if before and before[-1] == "$":
        return f"{before.pop()}{{}}"
    if after and after[0] == "%":
        return f"{{}}{after.pop(0)}"
    if after and after[0][0].isalpha() and stem(after[0]) not in _LINKING_WORDS:
        return f"{{}} {after.pop(0).rstrip(',')}"
    return ""


def _usual_gaps(rule: Action) -> Iterator[FormGap]:
    """The gaps of an action with no `form`, as in `attack <faction> with <number>`."""
    follows_a_number = False
    for position, key in enumerate(rule.typed_blanks):
        kind = rule.blanks[key].type if key in rule.blanks else None
        if kind is BlankType.PLACE or (kind is None and key == "place"):
            yield FormGap(("in",), key)
        elif kind is BlankType.NUMBER and position:
            yield FormGap(("for",) if follows_a_number else ("with",), key)
        elif kind is BlankType.NAME and position:
            yield FormGap(("named",), key)
        else:
            yield FormGap((), key)
        if kind is BlankType.NUMBER:
            follows_a_number = True
