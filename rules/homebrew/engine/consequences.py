"""All that a rule's effects come to, with those under its `then`. Nothing here changes the game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rules.core.model import FactionId
from rules.homebrew.engine.effects import StatChange, changes_of, holder_of, stat_named
from rules.homebrew.engine.scope import Scope, Unknowable
from rules.homebrew.formulas.functions import FormulaError, round_half_up
from rules.homebrew.house.bindings import Binding, BindingKind, general_name
from rules.homebrew.house.sections.shared import LONGEST_TERM, Effects, FurtherEffects
from rules.homebrew.house.stats import Visible
from rules.homebrew.state.pending import PendingEffect

_STEPS_TO_PUT_OFF = 50


@dataclass
class Consequences:
    """What a rule's effects come to, before any is made."""

    changes: list[StatChange] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    news_items: list[str] = field(default_factory=list)
    pending: list[PendingEffect] = field(default_factory=list)
    failures: list[FormulaError] = field(default_factory=list)
    """Why some of it could not be worked out."""

    @property
    def text(self) -> str:
        return " ".join(dict.fromkeys(filter(None, self.texts)))

    @property
    def news(self) -> str:
        return " ".join(dict.fromkeys(filter(None, self.news_items)))


def fix_values(scope: Scope, fixed: Mapping[str, str]) -> None:
    """Bind each name in turn, so that a later one can use an earlier."""
    for name, formula in fixed.items():
        is_secret = scope.book.vocabulary.is_secret(formula, scope.bindings)
        try:
            binding = Binding.of(scope.value(formula), is_secret=is_secret)
        except Unknowable:
            binding = Binding(kind=BindingKind.NUMBER, is_secret=is_secret)
        scope.bind({name: binding})


class EffectCalculator:
    """Works effects out in a scope. For a `reader` it is a forecast, of only what that faction would see change."""

    def __init__(self, scope: Scope, cause: str, reader: FactionId | None = None, copies: int = 1) -> None:
        self._scope = scope
        self._cause = cause
        self._reader = reader
        self._copies = copies
        self._found = Consequences()

    def of(self, *rules: Effects) -> Consequences:
        """Work out the effects of those rules."""
        for effects in rules:
            self._take(effects)
        return self._found

    def of_further(self, then: tuple[FurtherEffects, ...]) -> Consequences:
        """Work out the effects under a `then`, and put off those that come later."""
        for further in then:
            if further.secret and self._reader:
                continue
            try:
                self._follow(further)
            except FormulaError as error:
                self._found.failures.append(error)
        return self._found

    def of_occasion(self, further: FurtherEffects) -> Consequences:
        """Work out one time that an effect happens: for each member, if its condition holds."""
        try:
            with self._scope.restored():
                for _ in _members(self._scope, further.each):
                    self.provided(further.when, further)
        except FormulaError as error:
            self._found.failures.append(error)
        return self._found

    def provided(self, condition: str | None, effects: Effects) -> Consequences:
        """Work out the effects if the condition holds."""
        try:
            if self._scope.holds(condition):
                self._take(effects)
        except FormulaError as error:
            if self._could_matter(effects):
                self._found.failures.append(error)
        return self._found

    def _could_matter(self, effects: Effects) -> bool:
        shown = (further for further in effects.then if not further.secret)
        return any(map(self._is_wanted, (*effects.set, *effects.add))) or any(map(self._could_matter, shown))

    def _take(self, effects: Effects) -> None:
        if effects.nation and self._reader is None:
            self._scope.request_nation_change(effects.nation)
        for name, value in effects.set.items():
            self._change(name, {}, {name: value})
        for name, formula in effects.add.items():
            self._change(name, {name: formula}, {})
        if self._reader is None:
            self._found.texts.append(self._scope.sentence(effects.text))
            self._found.news_items.append(self._scope.sentence(effects.news))
        self.of_further(effects.then)

    def _change(self, name: str, add: Mapping[str, str], set_: Mapping[str, str]) -> None:
        if not self._is_wanted(name):
            return
        try:
            for change in changes_of(self._scope, add, set_):
                self._found.changes.append(change.times(self._copies))
        except FormulaError as error:
            self._found.failures.append(error)

    def _is_wanted(self, name: str) -> bool:
        if self._reader is None:
            return True
        stat = stat_named(self._scope.book, general_name(name, self._scope.bindings))
        is_visible = stat is not None and stat.visible is not Visible.MODERATOR
        return is_visible and holder_of(self._scope, name) == self._reader

    def _follow(self, further: FurtherEffects) -> None:
        with self._scope.restored():
            fix_values(self._scope, further.fixed)
            if further.is_delayed:
                self._put_off(further)
            else:
                self.of_occasion(further)

    def _put_off(self, further: FurtherEffects) -> None:
        scope = self._scope
        after = self._turns(further.after or "1")
        times = self._turns(further.times or "1")
        if times:
            scope.work.spend(_STEPS_TO_PUT_OFF)
            pending = PendingEffect(
                faction=scope.own.faction,
                name=further.name or self._cause,
                effects=further,
                due=scope.own.turn + after,
                times=times,
                target=scope.target.own.faction if scope.target else None,
                place=scope.place,
                bindings=dict(scope.bindings),
                copies=self._copies,
                is_secret=further.secret,
            )
            self._found.pending.append(pending)

    def _turns(self, formula: str) -> int:
        return min(max(int(round_half_up(self._scope.number(formula))), 0), LONGEST_TERM)


def _members(scope: Scope, each: str | None) -> Iterator[None]:
    """Sets the scope at each member in turn. With no `each` there is one occasion."""
    if each is None:
        yield
        return
    is_list = each in scope.book.stats
    members = list(scope.own.nation.lists.get(each, ()) if is_list else scope.members(each))
    scope.work.spend(len(members))
    is_secret = is_list and scope.book.stats[each].visible is Visible.MODERATOR
    called = scope.book.vocabulary.member_of(each)
    for member in members:
        if called:
            name, kind = called
            scope.bind({name: Binding(kind=kind, value=member, is_secret=is_secret)})
        else:
            scope.at(member)
        yield
