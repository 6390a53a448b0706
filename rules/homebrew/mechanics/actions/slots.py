"""How the numbers, items and names that an action asks for are typed, and which are offered."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from rules.core.errors import Refused
from rules.core.money import pattern_for
from rules.core.orders import Draft, scores
from rules.core.orders.slots import Match, Number, Options, Slot, Typed
from rules.core.wording.words import stems, write_number
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house.bindings import Binding, BindingKind
from rules.homebrew.house.vocabulary import PLACE, TARGET
from rules.homebrew.mechanics.actions.answers import allowance_of, answers_in, bind_answers, least_of, most_of
from rules.homebrew.plan import Plan, preview_scope
from rules.homebrew.view import HomebrewDraft

_THE_MOST = "most"
_WORDS_FOR_THE_MOST = frozenset(stems("all everything max maximum"))
_SHARES_OFFERED = (Decimal("0.1"), Decimal("0.25"), Decimal("0.5"), Decimal("0.75"))


@dataclass(frozen=True, eq=False)
class ActionAmount(Number):
    """A blank for a number: `120`, `4 years`, or `all` for the most that the rules allow."""

    action: str = field(kw_only=True)
    key: str = field(kw_only=True)
    foreign_units: frozenset[str] = field(kw_only=True)
    """The stems that mark a number as meant for another of the order's blanks."""
    things: Slot | None = field(kw_only=True)
    """The blank for what it counts, if there is one."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        if typed.stem(at) in _WORDS_FOR_THE_MOST and not typed.number(at + 1):
            yield Match(_THE_MOST, at + 1, scores.UNLIKELY)
        if typed.stem(at) in ("a", "an") and typed.stem(at + 1):
            if typed.stem(at + 1) in self._countable_units:
                yield Match(Decimal(1), at + 2, scores.LIKELY)
            elif self.things and self.pattern == "{}" and any(self.things.read(typed, at + 1)):
                yield Match(Decimal(1), at + 1, scores.UNLIKELY)
        found = typed.number(at)
        sign = ["$"] if typed.stem(at - 1) == "$" else []
        if found is None or self.foreign_units.isdisjoint({typed.stem(found[1]), *sign}):
            yield from super().read(typed, at)

    @property
    def _countable_units(self) -> tuple[str, ...]:
        """The units of which `a year` or `an army` is one. `A gold loan` names no sum."""
        unit = self.pattern.removeprefix("{} ")
        return stems(" ".join((unit, *self.units))) if pattern_for(self.pattern, Decimal(1)) != self.pattern else ()

    def write(self, value: Decimal | int, draft: Draft[Any]) -> str:
        return self.show(Decimal(value))

    def show(self, amount: Decimal) -> str:
        return pattern_for(self.pattern, amount).replace("{}", write_number(amount))

    def settle(self, value: Any, others: Mapping[str, Any], draft: Draft[Any]) -> Any:
        if value != _THE_MOST:
            return value
        with suppress(FormulaError):
            if (most := self._bounds(draft, others)[1]) is not None:
                return most
        raise Refused(f"Give the {self.noun} in figures.")

    def stand_ins(self, draft: Draft[Any]) -> Sequence[Decimal]:
        """Its bounds and some round numbers between them, where they are known before the other blanks are."""
        try:
            least, most = self._bounds(draft, {})
        except FormulaError:
            return ()
        if most is None:
            return [least]
        between = (_two_figures(most * share) for share in _SHARES_OFFERED)
        return [least, *(one for one in between if least < one < most), most]

    def _bounds(self, draft: HomebrewDraft, fields: Mapping[str, Any]) -> tuple[Decimal, Decimal | None]:
        return bounds_of(draft, self.action, self.key, {name: one for name, one in fields.items() if one != _THE_MOST})


class Delay(ActionAmount):
    """The `3 turns` of `sail in 3 turns`."""

    may_be_a_delay = True


def bounds_of(draft: HomebrewDraft, action: str, key: str, fields: Mapping[str, Any]) -> tuple[Decimal, Decimal | None]:
    """The least and the most that a blank takes, given the order's other fields."""
    rule = draft.view.house.actions[action]
    scope = _scope_for(draft, action, fields)
    used = draft.projected(Plan).blank_totals[action].get(allowance_of(rule, key, fields), Decimal(0))
    return least_of(scope, rule.blanks[key]), most_of(scope, rule.blanks[key], used)


def _scope_for(draft: HomebrewDraft, action: str, fields: Mapping[str, Any]) -> Scope:
    """A scope for an order with only these fields filled. A formula that needs any other cannot be worked out."""
    rule = draft.view.house.actions[action]
    scope = preview_scope(draft, fields.get("target"))
    if rule.target and "target" not in fields:
        scope.bind({TARGET: Binding(kind=BindingKind.NATION)})
    if rule.place and "place" not in fields:
        scope.bind({PLACE: Binding(kind=BindingKind.PLACE)})
    return bind_answers(scope.at(fields.get("place", "")), rule.blanks, answers_in(fields, rule.blanks))


def _two_figures(amount: Decimal) -> Decimal:
    return Decimal(int(round(amount, 1 - amount.adjusted())))


def items_of(stat: str, draft: HomebrewDraft) -> Options:
    """All that the list may hold, if it names them, or else those that the faction has."""
    items = draft.view.house.stats[stat].items or draft.projected(Plan).position.nation.lists[stat]
    return {item: item for item in items}
