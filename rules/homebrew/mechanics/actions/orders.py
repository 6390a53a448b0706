"""An order for an action, and what it costs and promises."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import ClassVar

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.money import pattern_for
from rules.core.orders import Quote
from rules.core.orders.forms import form_of
from rules.core.orders.slots import Number, Slot
from rules.core.wording.links import links_in
from rules.core.wording.prose import number
from rules.homebrew.engine.advance_notice import foretold
from rules.homebrew.engine.consequences import Consequences, EffectCalculator, fix_values
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.house.bindings import Binding
from rules.homebrew.house.sections.actions import Action
from rules.homebrew.house.sections.blanks import BlankType
from rules.homebrew.house.vocabulary import RESULT
from rules.homebrew.mechanics.actions.answers import (
    Answers,
    allowance_of,
    answers_in,
    bind_answers,
    field_of,
    least_of,
    most_of,
    numbers_among,
)
from rules.homebrew.plan import Allowance, Plan, PlannedQuote
from rules.homebrew.toolkit.rule_orders import RuleOrder, priced, require_room_for
from rules.homebrew.view import HomebrewDraft


class ActionOrder(RuleOrder):
    """An order for one of the rule book's actions. `kinds.py` declares a subclass for each."""

    rule: ClassVar[Action]

    @classmethod
    def repeatable(cls) -> bool:
        """Whether it can be given again, as it cannot with a picture, which stays with its own turn."""
        return all(blank.type is not BlankType.PICTURE for blank in cls.rule.blanks.values())

    @property
    def target_faction(self) -> FactionId | None:
        return getattr(self, "target", None)

    @property
    def named_place(self) -> PlaceId:
        return getattr(self, "place", "")

    @property
    def answers(self) -> Answers:
        return answers_in(vars(self), self.rule.blanks)

    @property
    def writing(self) -> str:
        return getattr(self, "text", "") or self._answer_of(BlankType.TEXT)

    @property
    def picture(self) -> str:
        """A link, which may stand in its text, or the name of a file that came with it."""
        if all(blank.type is not BlankType.PICTURE for blank in self.rule.blanks.values()):
            return ""
        return self._answer_of(BlankType.PICTURE) or next((link[0] for link in links_in(self.writing)), "")

    def _answer_of(self, kind: BlankType) -> str:
        return next((self.answers[key] for key, blank in self.rule.blanks.items() if blank.type is kind), "")

    def set_up(self, scope: Scope) -> Scope:
        """Give the scope the order's place, its answers and the action's `fixed` values."""
        pictures = {key: self.picture for key, blank in self.rule.blanks.items() if blank.type is BlankType.PICTURE}
        bind_answers(scope.at(self.named_place), self.rule.blanks, {**self.answers, **pictures})
        fix_values(scope, self.rule.fixed)
        return scope

    def title(self, scope: Scope) -> str:
        subjects = [scope.target.own.nation.name] if scope.target else []
        if self.named_place:
            subjects.append(scope.own.map.name(self.named_place))
        subjects += self._answers_in_words(scope)
        return f"{self.rule.name} ({', '.join(subjects)})" if subjects else self.rule.name

    def _answers_in_words(self, scope: Scope) -> Iterator[str]:
        for key, blank in self.rule.blanks.items():
            slot = self._slot(key)
            answer = self.answers[key]
            if isinstance(slot, Number):
                amount = pattern_for(slot.pattern, answer).replace("{}", number(answer))
                yield f"{blank.name.lower()} {amount}" if slot.pattern == "{}" else amount
            elif blank.type is BlankType.NATION:
                yield scope.own.nations[answer].nation.name
            elif blank.type is BlankType.PLACE:
                yield scope.own.map.name(answer)
            elif answer and blank.type not in (BlankType.TEXT, BlankType.PICTURE):
                yield answer

    def allowance(self, key: str) -> Allowance:
        return allowance_of(self.rule, key, vars(self))

    def count_toward(self, used: dict[Allowance, Decimal]) -> None:
        for key, _ in numbers_among(self.rule.blanks):
            allowance = self.allowance(key)
            used[allowance] = used.get(allowance, Decimal(0)) + self.answers[key]

    def require_within_bounds(self, scope: Scope, keys: Iterable[str], used: Mapping[Allowance, Decimal]) -> None:
        """Refuse a number that is out of bounds.

        `used` is what the turn's earlier orders have put in each of those blanks.
        """
        for key in keys:
            blank = self.rule.blanks[key]
            earlier = used.get(self.allowance(key), Decimal(0))
            answer = self.answers[key]
            least = least_of(scope, blank)
            most = most_of(scope, blank, earlier)
            noun = self._slot(key).noun
            if most is not None and answer > most:
                so_far = f", after the {number(earlier)} of your earlier orders" if blank.per_turn and earlier else ""
                raise Refused(f"The {noun} can be at most {number(max(most, Decimal(0)))}{so_far}.")
            if answer < least:
                raise Refused(f"The {noun} must be at least {number(least)}.")

    def _slot(self, key: str) -> Slot:
        return next(blank.slot for blank in form_of(type(self)).blanks if blank.name == field_of(key))

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        rule = self.rule
        self.set_up(scope)
        used = draft.projected(Plan).blank_totals[self.key]
        self.require_within_bounds(scope, dict(numbers_among(rule.blanks)), used)
        price = priced(scope, rule)
        pictures = [blank for blank in rule.blanks.values() if blank.type is BlankType.PICTURE]
        if pictures and pictures[0].default is None and not self.picture:
            raise Refused(f"{rule.name} needs a picture. Attach one as `picture:`, or put a link in the order.")
        follow_up = self.foreseen(scope)
        require_room_for(draft, follow_up)
        return PlannedQuote(
            sentences(self.title(scope), self._fate(), *foretold(follow_up, scope)), price, follow_up=follow_up
        )

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        self.count_toward(plan.blank_totals[self.key])

    def foreseen(self, scope: Scope) -> Consequences:
        """What it does to its own faction whatever the dice and the moderator say. The scope is set up."""
        rule = self.rule
        scope.bind({RESULT: Binding.unknown_number() if rule.roll else Binding.of(Fraction(0))})
        certain = rule.outcomes if rule.is_certain else ()
        return EffectCalculator(scope, rule.name, scope.own.faction).of(rule, *certain)

    def _fate(self) -> str:
        rule = self.rule
        if rule.roll:
            return "The dice decide it, and the moderator has the last word" if rule.judged else "The dice decide it"
        return "The moderator judges it" if rule.judged else ""
