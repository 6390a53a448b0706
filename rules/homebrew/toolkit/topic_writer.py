"""Puts the parts of a rule book into words, for a reader with a given clearance."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from rules.core.orders import Order
from rules.core.orders.forms import form_of
from rules.core.wording.prose import listed, number, sentence
from rules.homebrew.engine.effects import is_of_a_place, stat_named
from rules.homebrew.engine.wording import sentences
from rules.homebrew.formulas.syntax import Constant, names_in, parse
from rules.homebrew.house.bindings import Binding, BindingHolder, general_name
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import starting, write_holding
from rules.homebrew.house.declarations import declared
from rules.homebrew.house.sections.shared import Effects, FurtherEffects, Orderable
from rules.homebrew.house.stats import Stat, Visible
from rules.homebrew.house.vocabulary import TARGET
from rules.homebrew.toolkit.rule_orders import RuleOrder

OrderT = TypeVar("OrderT", bound=Order)
TopicText = tuple[str, list[str]]
"""A topic's title and its lines, of which the empty ones are left out."""

SECRET = "a secret formula"
_EACH = {
    "nations": "the nations",
    "owned": "your places",
    "land": "the places on land",
    "places": "the places",
    "neighbours": "its neighbours",
}
_SEEN_BY = {Visible.PUBLIC: "Public", Visible.PRIVATE: "Private", Visible.MODERATOR: "For moderators only"}


class TopicWriter(BindingHolder):
    """Words the parts of a rule book, and leaves out what the reader may not see."""

    def __init__(self, book: RuleBook, kinds: Sequence[type[Order]], clearance: Visible) -> None:
        self.book = book
        self._kinds = kinds
        self._clearance = clearance
        self.sees_all = clearance is Visible.MODERATOR

    def kinds_of(self, base: type[OrderT]) -> list[type[OrderT]]:
        return [kind for kind in self._kinds if issubclass(kind, base)]

    def usage(self, kind: type[Order]) -> str:
        return f"Write `{form_of(kind).usage}`, as in `{kind.example}`."

    def topic(self, kind: type[RuleOrder], *lines: str, payer: str = "") -> TopicText:
        """The topic of something that can be ordered, with the lines that are its mechanic's own."""
        return kind.rule.name, [kind.rule.help, *self._terms(kind.rule, payer), *lines, self.usage(kind)]

    def _terms(self, rule: Orderable, payer: str) -> Iterator[str]:
        if rule.price:
            yield " ".join(filter(None, ("It costs", payer, f"{self.price(rule.price)}.")))
        if rule.requires:
            yield sentence(f"It needs {rule.needs or self.formula(rule.requires)}")
        if rule.per_turn:
            yield f"The limit is {self.formula(rule.per_turn)} a turn."
        if rule.group:
            fellows = listed(other.name for other in self.book.orderables.values() if other.group == rule.group)
            yield f"{fellows} share a limit of {self.formula(self.book.groups[rule.group])} a turn."

    def _stat(self, name: str) -> Stat | None:
        return stat_named(self.book, general_name(name, self.bindings))

    def _sees(self, name: str) -> bool:
        stat = self._stat(name)
        return stat is None or stat.visible.seen_at(self._clearance)

    def formula(self, formula: str) -> str:
        if isinstance(parse(formula), Constant):
            return formula
        return f"`{formula}`" if all(map(self._sees, names_in(formula))) else SECRET

    def price(self, price: Mapping[str, str]) -> str:
        patterns = {self.book.currency(key).pattern: formula for key, formula in price.items()}
        amounts = (pattern.replace("{}", self.formula(formula)) for pattern, formula in patterns.items())
        return listed(amounts) or "nothing"

    def effects(self, effects: Effects) -> str:
        nation = effects.nation.in_words if effects.nation else ""
        at_once = ", ".join(filter(None, (self.changes(effects.add, effects.set), nation)))
        shown = (self._further(further) for further in effects.then if self.sees_all or not further.secret)
        return "; ".join(filter(None, (at_once, *shown)))

    def _further(self, further: FurtherEffects) -> str:
        with self.temporary_bindings():
            values = self.fixed(further.fixed)
            terms = list(self._timing(further))
            if further.each:
                members = _EACH.get(further.each) or f"your {self.book.stats[further.each].name}"
                terms.append(f"for each of {members}")
                if member := self.book.vocabulary.member_of(further.each):
                    self.bind({member[0]: Binding(kind=member[1])})
            if further.when:
                terms.append(f"if {self.formula(further.when)}")
            if not (changes := self.effects(further)):
                return ""
        return ", ".join([*terms, changes]) + (f" (where {values})" if values else "")

    def _timing(self, further: FurtherEffects) -> Iterator[str]:
        after = further.after or "1"
        start = {"0": "this turn", "1": "next turn"}.get(after) or f"{self.formula(after)} turns later"
        if further.times:
            interval = "each turn" if further.every == 1 else f"every {further.every} turns"
            yield f"{interval}, {self.formula(further.times)} times, beginning {start}"
        elif further.after:
            yield start

    def fixed(self, fixed: Mapping[str, str]) -> str:
        """Say what each name stands for, and bind it."""
        values = []
        for name, formula in fixed.items():
            values.append(f"`{name}` is {self.formula(formula)}")
            self.bind({name: declared(self.book, formula, self.bindings)})
        return listed(values)

    def changes(self, add: Mapping[str, str], set_: Mapping[str, str]) -> str:
        parts = []
        for name, value in set_.items():
            if self._sees(name) and (stat := self._stat(name)):
                shown = value if stat.is_words else self.formula(value)
                parts.append(f"{self._named(name, stat)} becomes {shown}")
        for name, formula in add.items():
            if self._sees(name) and (stat := self._stat(name)):
                parts.append(f"{self._named(name, stat)} {self._change(formula)}")
        return ", ".join(parts)

    def _change(self, formula: str) -> str:
        if not isinstance(parse(formula), Constant):
            return f"changes by {self.formula(formula)}"
        return formula if formula[0] in "+-−" else f"+{formula}"

    def _named(self, name: str, stat: Stat) -> str:
        general = general_name(name, self.bindings)
        subject = name.partition(".")[0]
        if is_of_a_place(self.book, general):
            return f"the {subject}'s {stat.name}"
        item = general.removeprefix(f"{TARGET}.").partition(".")[2]
        if item in self.bindings:
            own = f"that {item.replace('_', ' ')} in {stat.name}"
        elif item:
            own = stat.member(item) or item.replace("_", " ")
        else:
            own = stat.name
        return f"the {subject}'s {own}" if general.startswith(f"{TARGET}.") else own

    def stat(self, stat: Stat) -> str:
        if not stat.visible.seen_at(self._clearance):
            return ""
        parts = [_SEEN_BY[stat.visible], stat.help]
        if stat.formula:
            parts.append(f"It is {self.formula(stat.formula)}")
        elif start := write_holding(stat, starting(stat)):
            parts.append(f"It starts at {start}")
        if stat.rungs:
            parts.append(f"Its rungs are {listed(write_holding(stat, rung) for rung in stat.rungs)}")
        if stat.min is not None:
            parts.append(f"It is at least {number(stat.min)}")
        if stat.max is not None:
            parts.append(f"It is at most {number(stat.max)}")
        if stat.bank:
            parts.append(f"You can carry over {self.formula(stat.bank)} unspent")
        if stat.transferable:
            parts.append("You can `send` it to others")
        if stat.teachable:
            parts.append("You can teach it to others in a deal")
        return f"{stat.name}: {sentences(*parts)}"
