"""What a player put in an action's blanks, as its formulas see it, and whether the rules allow it."""

from collections.abc import Iterator, Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from fractions import Fraction
from typing import Any

from rules.core.arithmetic import decimal_of
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.functions import round_half_up
from rules.homebrew.formulas.syntax import names_in
from rules.homebrew.house.bindings import Binding
from rules.homebrew.house.declarations import kind_of
from rules.homebrew.house.sections.actions import Action
from rules.homebrew.house.sections.blanks import ActionBlank, BlankType
from rules.homebrew.plan import Allowance

Answers = Mapping[str, Any]
"""By the blank's key: a number, an id or words."""
_EXACT_PLACES = 9


def field_of(key: str) -> str:
    """The name of a blank's field in the order, where a moderator's key must not meet one of ours."""
    return f"blank_{key}"


def answers_in(fields: Mapping[str, Any], blanks: Mapping[str, ActionBlank]) -> Answers:
    """The answers to an action's blanks, among an order's fields."""
    return {key: fields[field_of(key)] for key in blanks if field_of(key) in fields}


def allowance_of(rule: Action, key: str, fields: Mapping[str, Any]) -> Allowance:
    """What an order's answer counts toward.

    A limit that is all about another answer, as `arsenal.weapon` is, holds for each such answer by itself.
    """
    paths = [name.split(".") for name in names_in(rule.blanks[key].per_turn or "0")]
    numbers = dict(numbers_among(rule.blanks))
    answers = []
    for other in rule.typed_blanks:
        if other not in numbers and paths and all(other in path for path in paths):
            field = field_of(other) if other in rule.blanks else other
            answers.append(fields.get(field))
    return key, *answers


def bind_answers(scope: Scope, blanks: Mapping[str, ActionBlank], answers: Answers) -> Scope:
    """Give the scope a name for each blank. A blank that has no answer yet is unknown to the formulas."""
    for key, blank in blanks.items():
        answer = answers.get(key)
        value = Fraction(answer) if isinstance(answer, Decimal) else answer
        scope.bind({key: Binding(kind=kind_of(scope.book, blank), value=None if answer is None else str(value))})
        for figure in blank.figures:
            row = blank.options.get(str(answer))
            scope.bind({f"{key}.{figure}": Binding.of(Fraction(row[figure])) if row else Binding.unknown_number()})
    return scope


def least_of(scope: Scope, blank: ActionBlank) -> Decimal:
    """The smallest number that a blank takes."""
    return _on_a_step(scope.number(blank.min), blank, ROUND_CEILING) if blank.min else _step(blank)


def most_of(scope: Scope, blank: ActionBlank, used: Decimal = Decimal(0)) -> Decimal | None:
    """The largest number that a blank takes, if it has a limit.

    `used` is what the turn's earlier orders have put in it.
    """
    limits = [scope.number(blank.max)] if blank.max else []
    if blank.per_turn:
        limits.append(scope.number(blank.per_turn) - Fraction(used))
    return _on_a_step(min(limits), blank, ROUND_FLOOR) if limits else None


def _step(blank: ActionBlank) -> Decimal:
    return Decimal(1).scaleb(-blank.decimals)


def _on_a_step(value: Fraction, blank: ActionBlank, rounding: str) -> Decimal:
    return decimal_of(round_half_up(value, _EXACT_PLACES)).quantize(_step(blank), rounding)


def numbers_among(blanks: Mapping[str, ActionBlank]) -> Iterator[tuple[str, ActionBlank]]:
    return ((key, blank) for key, blank in blanks.items() if blank.type is BlankType.NUMBER)
