"""The checks that mechanics make of their sections. Each fault is noted with its place in the file."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rules.core.errors import Refused
from rules.core.wording.prose import listed
from rules.core.wording.words import nearest
from rules.homebrew.engine.effects import is_of_a_place
from rules.homebrew.formulas.evaluation import gives_text
from rules.homebrew.formulas.functions import COLLECTIONS, ITEMS, FormulaError
from rules.homebrew.formulas.syntax import (
    BRACES,
    OVER,
    Constant,
    did_you_mean,
    key_of,
    names_in,
    parse,
    reads_as_name,
    throws_dice,
)
from rules.homebrew.house.bindings import Binding, BindingHolder, BindingKind, general_name
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import read_holding, read_label
from rules.homebrew.house.declarations import declared
from rules.homebrew.house.sections.nations import NationEffect
from rules.homebrew.house.sections.shared import MONEY, Effects, FurtherEffects, Orderable
from rules.homebrew.house.sections.territory import NOBODY, OWNER
from rules.homebrew.house.stats import Stat, StatType, Visible
from rules.homebrew.house.vocabulary import ANYTHING, PLACE, RESERVED, TARGET, About


class RuleChecker(BindingHolder):
    """Collects the faults of a rule book. Each check is given `where` in the file it is looking."""

    def __init__(self, book: RuleBook) -> None:
        self.book = book
        self.problems: list[str] = []
        self.doubts: list[str] = []
        """What is allowed, and may be a slip."""

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Note a refusal or a formula's fault inside the block as a problem."""
        try:
            yield
        except FormulaError as error:
            self.problems.append(f"{where}: the formula {error}")
        except Refused as refusal:
            self.problems.append(f"{where}: {str(refusal).rstrip('.')}")

    def formula(
        self,
        where: str,
        formula: str | None,
        about: About = (),
        *,
        dice: bool = False,
        for_players: bool = False,
        may_be_text: bool = False,
    ) -> None:
        """Check a formula's names, type and dice.

        `for_players` where an order is checked against it, which must give nothing away.
        """
        if formula is None:
            return
        with self.at(where):
            terms = self.book.vocabulary.terms_of(formula, about, self.bindings)
            if gives_text(formula, lambda name: terms[name].is_text) and not may_be_text:
                raise FormulaError("gives text where a number is needed")
            if throws_dice(formula) and not dice:
                raise FormulaError("throws dice, which only rolls, effects and their texts can")
            hidden = [name for name, term in terms.items() if term.visible is Visible.MODERATOR]
            if for_players and hidden:
                raise FormulaError(f"uses `{hidden[0]}`, which the player cannot see and would learn from it")

    def not_negative(self, where: str, formula: str | None, cure: str = "write 0 or more") -> None:
        """Check that a setting is not a number below 0, where that would count as 0."""
        tree = parse(formula) if formula else None
        if isinstance(tree, Constant) and not isinstance(tree.value, str) and tree.value < 0:
            self.problems.append(f"{where}: it cannot be below 0; {cure}")

    def about_the_world(self, where: str, *formulas: str) -> None:
        """Check formulas that are about no one faction."""
        for formula in formulas:
            with self.at(where):
                if set(names_in(formula)) - {"turn"} or throws_dice(formula):
                    raise FormulaError(f"`{formula}` is about no one faction, so it can use only `turn`")
                gives_text(formula, lambda _: False)

    def subjects(self, where: str, *, target: bool = False, place: bool = False) -> About:
        """What the formulas of a rule with those settings may speak of."""
        if place and self.book.map is None:
            self.problems.append(f"{where}: this needs a [map] section, even an empty one")
        return [subject for subject, has_it in ((TARGET, target), (PLACE, place)) if has_it]

    def money(self, key: str) -> None:
        """Refuse a key that is not a money stat's."""
        if not self.book.currencies:
            raise Refused('this needs a stat with `type = "money"`')
        if key != MONEY and key not in self.book.currencies:
            raise Refused(f"`{key}` is not a money stat{did_you_mean(nearest(key, self.book.currencies))}")

    def price(self, where: str, price: Mapping[str, str], about: About = ()) -> None:
        for key, formula in price.items():
            with self.at(where):
                self.money(key)
            self.formula(where, formula, about, for_players=True)
            self.not_negative(where, formula, "to pay the faction, put the sum under `add`")

    def orderable(self, where: str, rule: Orderable, about: About = ()) -> None:
        """Check the price, terms and limits of something that can be ordered."""
        self.price(f"{where}.price", rule.price, about)
        self.formula(f"{where}.requires", rule.requires, about, for_players=True)
        self.formula(f"{where}.computer", rule.computer, about, for_players=True)
        limits = RuleChecker(self.book)
        limits.formula(f"{where}.per_turn", rule.per_turn, for_players=True)
        self.problems += limits.problems
        self.not_negative(f"{where}.per_turn", rule.per_turn, "leave it out for no limit")
        if rule.group is not None and rule.group not in self.book.groups:
            hint = did_you_mean(nearest(rule.group, self.book.groups))
            self.problems.append(f"{where}.group: `{rule.group}` has no limit under [groups]{hint}")

    def sentence(self, where: str, text: str, about: About) -> None:
        for formula in BRACES.findall(text):
            self.formula(where, formula, about, dice=True, may_be_text=True)

    def effects(self, where: str, effects: Effects, about: About = ()) -> None:
        self.additions(where, effects.add, about)
        for name, value in effects.set.items():
            with self.at(f"{where}.set.{name}"):
                stat = self._changeable(name, about)
                if stat is self.book.place_stats.get(OWNER):
                    self._owner(value, about)
                elif stat.is_words:
                    self._words(f"{where}.set.{name}", stat, value, about)
                else:
                    self.formula(f"{where}.set.{name}", value, about, dice=True)
        self.sentence(f"{where}.text", effects.text, about)
        self.sentence(f"{where}.news", effects.news, about)
        if effects.nation:
            self._nation_effect(f"{where}.nation", effects.nation, about)
        for row, further in enumerate(effects.then, 1):
            self._further(f"{where}.then.{row}", further, about)

    def _words(self, where: str, stat: Stat, text: str, about: About) -> None:
        reasons = {one: self.book.vocabulary.why_only_words(one, about, self.bindings) for one in BRACES.findall(text)}
        for words, reason in reasons.items():
            if reason:
                self.doubts.append(f"{where}: `{{{words}}}` is kept as it is written, since as a formula it {reason}")
        if all(reasons.values()):
            read_holding(stat, text)

    def _owner(self, value: str, about: About) -> None:
        nations = [name for name, binding in self.bindings.items() if binding.kind is BindingKind.NATION]
        allowed = ["faction", *({TARGET} & set(about)), *nations, NOBODY]
        if key_of(value) not in allowed:
            raise Refused("a place's owner can be set to " + listed((f'"{name}"' for name in allowed), "or"))

    def _further(self, where: str, further: FurtherEffects, about: About) -> None:
        with self.temporary_bindings():
            self.fixed(f"{where}.fixed", further.fixed, about, dice=True)
            for setting, formula in (("after", further.after), ("times", further.times)):
                self.formula(f"{where}.{setting}", formula, about, dice=True)
                self.not_negative(f"{where}.{setting}", formula)
            self.occasion(where, further, about)

    def occasion(self, where: str, further: FurtherEffects, about: About) -> None:
        """Check the part of an effect that is worked out each time that it happens."""
        with self.temporary_bindings(), self.at(f"{where}.each"):
            if further.each:
                about = self._go_through(further.each, about)
            self.formula(f"{where}.when", further.when, about, dice=True)
            self.effects(where, further, about)

    def _go_through(self, each: str, about: About) -> About:
        lists = self.book.stats_of(StatType.LIST)
        if each not in lists:
            if each in self.book.stats or each not in COLLECTIONS:
                choices = listed(
                    (f'"{name}"' for name in (*COLLECTIONS, *lists) if name != ITEMS or name in lists), "or"
                )
                raise Refused(f"it goes through {choices}")
            self.book.vocabulary.term(OVER + each, about)
        if (member := self.book.vocabulary.member_of(each)) is None:
            return [*about, PLACE]
        name, kind = member
        if not self.book.vocabulary.subject_of(name):
            raise Refused(f"its formulas would call each one `{name}`, which is the key of something else")
        self.bind({name: Binding(kind=kind)})
        return about

    def fixed(self, where: str, fixed: Mapping[str, str], about: About, *, dice: bool = False) -> None:
        """Check each value, and bind its name."""
        for name, formula in fixed.items():
            self.new_name(f"{where}.{name}", name)
            self.formula(f"{where}.{name}", formula, about, dice=dice, may_be_text=True)
            self.bind({name: declared(self.book, formula, self.bindings)})

    def new_name(self, where: str, name: str) -> None:
        """Check that a rule's own name means nothing else to formulas."""
        book = self.book
        taken = (*RESERVED, *ANYTHING, *book.stats, *book.treaties, *book.units, *book.blocs, *self.bindings)
        if name in taken or "." in name or not reads_as_name(name):
            self.problems.append(f"{where}: formulas would read `{name}` as something else; give it another key")

    def _nation_effect(self, where: str, effect: NationEffect, about: About) -> None:
        self.sentence(f"{where}.{effect.operation}", effect.name, about)
        self.formula(f"{where}.share", effect.share, about, dice=True)
        self.formula(f"{where}.land", effect.land, about, dice=True)
        with self.at(where):
            if effect.needs_a_target and TARGET not in about:
                raise Refused("this needs a second faction, so it belongs in an action with `target = true`")
            if effect.land and self.book.map is None:
                raise Refused("`land` needs a [map] section, even an empty one")
            if effect.name and not BRACES.search(effect.name):
                read_label(effect.name)

    def additions(self, where: str, additions: Mapping[str, str], about: About) -> None:
        for name, formula in additions.items():
            with self.at(f"{where}.add.{name}"):
                if self._changeable(name, about).type is StatType.TEXT:
                    raise Refused("nothing can be added to text; use `set`")
            self.formula(f"{where}.add.{name}", formula, about, dice=True)

    def known_stat(self, key: str, stats: Mapping[str, Stat]) -> Stat:
        if key not in stats:
            raise Refused(f"there is no stat called `{key}`{did_you_mean(nearest(key, stats))}")
        return stats[key]

    def _changeable(self, name: str, about: About) -> Stat:
        general = general_name(name, self.bindings)
        of_a_place = is_of_a_place(self.book, general)
        subject = PLACE if of_a_place else TARGET
        key, _, item = general.removeprefix(f"{subject}.").partition(".")
        stat = self.known_stat(key, self.book.place_stats if of_a_place else self.book.stats)
        if stat.type is StatType.FORMULA:
            raise Refused(f"`{key}` is a formula; change one of the stats that it is made of")
        if item and stat.type is not StatType.LIST:
            raise Refused(f"`{key}` has no items")
        if not item and stat.type is StatType.LIST:
            raise Refused(f"`{key}` is a list; name an item, as in `{key}.riders`")
        self.book.vocabulary.bound_term(name, about, self.bindings)
        if item:
            read_label(item.replace("_", " "))
        return stat
