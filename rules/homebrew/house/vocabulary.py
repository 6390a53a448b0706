"""The names that a rule book's formulas may use, and who may know the value of each."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from rules.core.wording.words import nearest
from rules.homebrew.formulas.evaluation import gives_text
from rules.homebrew.formulas.functions import ITEMS, FormulaError
from rules.homebrew.formulas.syntax import OVER, did_you_mean, key_of, names_in, throws_dice, uses_in
from rules.homebrew.house.bindings import NO_BINDINGS, Binding, BindingKind, Bindings, general_name, without
from rules.homebrew.house.facts import PlaceFact, item_names
from rules.homebrew.house.sections.blocs import Charter
from rules.homebrew.house.sections.catalogue import Catalogue
from rules.homebrew.house.sections.purchases import Purchase
from rules.homebrew.house.sections.territory import Territory
from rules.homebrew.house.sections.treaties import JUNIOR, SENIOR, Treaty
from rules.homebrew.house.sections.units import Unit
from rules.homebrew.house.stats import Stat, StatType, Visible

TARGET = "target"
RESULT = "result"
RESERVED = ("turn", "faction", TARGET, RESULT, "with", "bought", "true", "false")

# These are not reserved: where a stat or a treaty has one as its key, it means the stat or the treaty.
PLACE = "place"
NEIGHBOUR = "neighbour"
NATION = "nation"
SIDE = "side"
ENEMY = "enemy"
ITEM = "item"
JOINED = "joined"

About = Collection[str]
"""The subjects that a formula may speak of beside its own faction, such as `TARGET` and `PLACE`."""
ANYTHING: About = (TARGET, RESULT, PLACE, NEIGHBOUR, NATION, SIDE, ENEMY, ITEM)

DEEPEST_SUMMARY = 4
_MEMBERS = {"nations": (NATION, BindingKind.NATION), "neighbours": (NEIGHBOUR, BindingKind.PLACE)}
_OUT_OF_PLACE = {
    PLACE: "there is no place here; give the rule `place = true`, or write `TOTAL(owned, …)` round it",
    NEIGHBOUR: "it is not inside a summary of `neighbours`",
    NATION: "it is not inside a summary of `nations`",
    SIDE: "there is no battle here",
    ENEMY: "that is known only under [battles]",
    ITEM: "it is not inside a summary of `items`",
}
_BEFORE_A_BATTLE = ("attacking", "stance")


@dataclass(frozen=True, slots=True)
class FormulaTerm:
    """What is known of a name before play: who may see its value, and whether that is text."""

    visible: Visible
    is_text: bool = False


@dataclass(frozen=True, slots=True)
class FormulaInputs:
    """All that a formula stat's value rests on."""

    names: tuple[str, ...]
    """The faction's own."""
    uses_map: bool
    uses_more: bool
    """Other nations, or the catalogue's rows, so that `names` cannot tell whether it has changed."""


@dataclass(frozen=True, kw_only=True)
class Definitions:
    """The parts of a rule book that give formulas their names."""

    stats: Mapping[str, Stat]
    place_stats: Mapping[str, Stat]
    purchases: Mapping[str, Purchase]
    treaties: Mapping[str, Treaty]
    blocs: Mapping[str, Charter]
    units: Mapping[str, Unit]
    catalogue: Catalogue | None
    map: Territory | None


class Vocabulary:
    """Says what each name in a formula stands for. Making one raises `ValueError` for a faulty formula stat."""

    def __init__(self, defined: Definitions) -> None:
        self._defined = defined
        self._fog = defined.map is not None and defined.map.sight is not None
        on_the_map = Visible.PRIVATE if self._fog else Visible.PUBLIC
        self._own = {key: FormulaTerm(on_the_map) for key in defined.units} | dict(_plain_terms(defined))
        self._paired = {f"with.{key}": FormulaTerm(Visible.PRIVATE) for key in defined.treaties}
        self._paired |= {f"with.{key}": FormulaTerm(Visible.PUBLIC) for key in defined.blocs}
        self._paired[TARGET] = FormulaTerm(Visible.PUBLIC, is_text=True)
        self._of_places = dict(_place_terms(defined, on_the_map))
        counts = ("attacking", "strength", "units", "lost", *defined.units)
        self._of_sides = {name: FormulaTerm(Visible.PRIVATE) for name in counts}
        self._of_sides["stance"] = FormulaTerm(Visible.PRIVATE, is_text=True)
        self._of_items = {
            name: FormulaTerm(Visible.PRIVATE, is_text) for name, is_text in item_names(defined.catalogue).items()
        }
        self.inputs: dict[str, FormulaInputs] = {}
        """Of each formula stat. That of a place has `place.` before its key."""
        self._learn_formula_stats()

    def subject_of(self, name: str) -> str:
        """What the name speaks of, if that is a place, a neighbour, a nation or a side. Otherwise nothing."""
        first = name.partition(".")[0]
        return first if first in _OUT_OF_PLACE and first not in self._own else ""

    def is_of_things_in_a_place(self, name: str) -> bool:
        """Whether it is like `place.items` or `place.items.fort`, which count the catalogue's things."""
        catalogue = self._defined.catalogue
        path = name.split(".")
        if catalogue is None or catalogue.stat in self._of_places or self._defined.map is None:
            return False
        return self.subject_of(name) in (PLACE, NEIGHBOUR) and path[1:2] == [catalogue.stat] and len(path) <= 3

    def term(self, name: str, about: About = ()) -> FormulaTerm:
        """What a name is, or `FormulaError` if it means nothing here.

        What is private to a target or another nation is for moderators only.
        """
        first, _, rest = name.partition(".")
        if name == RESULT and RESULT in about:
            return FormulaTerm(Visible.PRIVATE)
        if name.startswith(OVER):
            return self._collection(name.removeprefix(OVER), about)
        if first in (TARGET, "with") and TARGET not in about:
            raise FormulaError(f"uses `{name}`, but there is no target here")
        if subject := self.subject_of(name):
            return self._of_subject(subject, name, about)
        if first == TARGET and (theirs := self._own_term(rest)):
            return _as_others_see(theirs)
        if term := self._paired.get(name) or self._own_term(name):
            return term
        known = list(self._own)
        if TARGET in about:
            known += [*self._paired, *(f"{TARGET}.{own}" for own in self._own)]
        raise _undefined(name, known)

    def terms_of(self, formula: str, about: About, bindings: Bindings = NO_BINDINGS) -> dict[str, FormulaTerm]:
        """What each name in a formula is. Inside a summary, its member hides a binding of the same name."""
        return {
            name: self.bound_term(name, {*about, *members}, without(bindings, members))
            for name, members in uses_in(formula)
        }

    def why_only_words(self, text: str, about: About, bindings: Bindings) -> str:
        """Why what stands between a `set` text's braces is no formula. Empty if it is one.

        The first release kept all braces as they were written, so these cannot be faults.
        """
        try:
            terms = self.terms_of(text, about, bindings)
            gives_text(text, lambda name: terms[name].is_text)
        except FormulaError as error:
            return str(error)
        return "" if terms or throws_dice(text) else "has nothing to work out"

    def bound_term(self, name: str, about: About, bindings: Bindings) -> FormulaTerm:
        """As `term`, for a rule with those bindings."""
        first = name.partition(".")[0]
        if binding := bindings.get(name):
            return FormulaTerm(
                Visible.MODERATOR if binding.is_secret else Visible.PRIVATE, binding.kind is not BindingKind.NUMBER
            )
        if self.bound_item(name, bindings):
            name = name.rpartition(".")[0]
        if (binding := bindings.get(first)) is None or not binding.subject:
            return self._term_among(name, about, bindings)
        general = general_name(name, bindings)
        try:
            return self.term(general, {*about, binding.subject})
        except FormulaError as error:
            raise FormulaError(str(error).replace(f"`{binding.subject}.", f"`{first}.")) from None

    def _term_among(self, name: str, about: About, bindings: Bindings) -> FormulaTerm:
        """As `term`, but a misspelt blank is pointed to its own name."""
        try:
            return self.term(name, about)
        except FormulaError:
            if name.partition(".")[0] not in ANYTHING and nearest(name, bindings):
                raise _undefined(name, list(bindings)) from None
            raise

    def bound_item(self, name: str, bindings: Bindings) -> Binding | None:
        """The binding that says which item of a list is meant, in a name such as `arsenal.weapon`."""
        *path, last = name.split(".")
        binding = bindings.get(last)
        stat = self._defined.stats.get(path[-1]) if path else None
        is_list = stat is not None and stat.type is StatType.LIST
        return binding if is_list and binding and binding.kind in (BindingKind.ITEM, BindingKind.TEXT) else None

    def member_of(self, each: str) -> tuple[str, BindingKind] | None:
        """What an `each` calls its member. None for places, at which the rule itself is set."""
        if each not in self._defined.stats:
            return _MEMBERS.get(each)
        return ITEM, self.kind_of_item(each)

    def kind_of_item(self, stat: str) -> BindingKind:
        """The kind of binding that an item of that list is. Only the catalogue's things have columns."""
        return (
            BindingKind.ITEM if self._defined.catalogue and self._defined.catalogue.stat == stat else BindingKind.TEXT
        )

    def is_secret(self, formula: str, bindings: Bindings) -> bool:
        """Whether its value could tell a faction something that it cannot see."""
        return any(
            term.visible is Visible.MODERATOR
            or (term.visible is Visible.PRIVATE and self.subject_of(general_name(name, bindings)) in (PLACE, NEIGHBOUR))
            for name, term in self.terms_of(formula, ANYTHING, bindings).items()
        )

    def can_work_out(self, formula: str, clearance: Visible) -> bool:
        """Whether a reader with that clearance sees all that the formula uses."""
        return all(self.term(name, ANYTHING).visible.seen_at(clearance) for name in names_in(formula))

    def _collection(self, collection: str, about: About) -> FormulaTerm:
        if collection == "nations":
            return FormulaTerm(Visible.PUBLIC)
        if collection == ITEMS:
            if self._defined.catalogue is None:
                raise FormulaError("goes through `items`, but the file has no [catalogue]")
            return self._own.get(self._defined.catalogue.stat, FormulaTerm(Visible.PRIVATE))
        if self._defined.map is None:
            raise FormulaError(f"goes through `{collection}`, but the file has no [map]")
        if collection == "neighbours" and PLACE not in about:
            raise FormulaError(f"goes through `neighbours`, but {_OUT_OF_PLACE[PLACE]}")
        if not self._fog:
            return FormulaTerm(Visible.PUBLIC)
        return FormulaTerm(Visible.MODERATOR if collection in ("land", "places") else Visible.PRIVATE)

    def _of_subject(self, subject: str, name: str, about: About) -> FormulaTerm:
        rest = name.partition(".")[2]
        if subject not in about:
            raise FormulaError(f"uses `{name}`, but {_OUT_OF_PLACE[subject]}")
        if subject == NATION:
            if term := self._own_term(rest or "faction"):
                return _as_others_see(term)
            raise _undefined(name, [f"{NATION}.{own}" for own in self._own])
        if subject == ITEM:
            return self._of_item(name)
        if self.is_of_things_in_a_place(name):
            return FormulaTerm(Visible.PRIVATE)
        terms = self._of_places if subject in (PLACE, NEIGHBOUR) else self._of_sides
        if rest not in terms:
            raise _undefined(name, [f"{subject}.{known}" for known in terms])
        if subject == SIDE and ENEMY not in about and rest not in _BEFORE_A_BATTLE:
            raise FormulaError(f"uses `{name}`, but {_OUT_OF_PLACE[ENEMY]}")
        return terms[rest]

    def _of_item(self, name: str) -> FormulaTerm:
        if name in self._of_items:
            return self._of_items[name]
        hint = did_you_mean(nearest(name, self._of_items))
        cure = f'; until one does, write `columns.{name.partition(".")[2]} = "number"` or "text" under [catalogue]'
        raise FormulaError(f"uses `{name}`, and no row of the catalogue has that column{hint or cure}")

    def _own_term(self, name: str) -> FormulaTerm | None:
        key, _, item = name.partition(".")
        stat = self._defined.stats.get(key)
        takes_any_item = stat is not None and stat.type is StatType.LIST and not stat.items and "." not in item
        return self._own.get(key if takes_any_item else name)

    def _stat_behind(self, name: str) -> str:
        """The name as a key of `inputs`, whoever's stat it is."""
        subject = self.subject_of(name)
        rest = name.partition(".")[2]
        if subject in (PLACE, NEIGHBOUR):
            return f"{PLACE}.{rest}"
        return rest if subject == NATION else name

    def _learn_formula_stats(self) -> None:
        stats = {**self._defined.stats, **{f"{PLACE}.{key}": stat for key, stat in self._defined.place_stats.items()}}
        formulas = {key: stat.formula for key, stat in stats.items() if stat.formula}
        needs = {
            key: [stat for stat in map(self._stat_behind, names_in(formula)) if stat in formulas]
            for key, formula in formulas.items()
        }
        depths: dict[str, int] = {}
        for key in _in_working_order(needs):
            formula = formulas[key]
            names = names_in(formula)
            depths[key] = max((depths[needed] for needed in needs[key]), default=0)
            if any(name.startswith(OVER) for name in names):
                depths[key] += 1
            try:
                if depths[key] > DEEPEST_SUMMARY:
                    raise FormulaError(f"rests on more than {DEEPEST_SUMMARY} summaries, one within another")
                is_text = gives_text(formula, lambda name: self.term(name, ANYTHING).is_text)
                visible = [self.term(name, ANYTHING).visible for name in names]
            except FormulaError as error:
                raise ValueError(f"{_written_at(key)}: the formula {error}") from None
            if key in self._defined.stats:
                self._own[key] = FormulaTerm(stats[key].visible, is_text)
            else:
                own_key = key.partition(".")[2]
                most_secret = max((self._of_places[own_key].visible, *visible), key=list(Visible).index)
                self._of_places[own_key] = FormulaTerm(most_secret, is_text)
            self.inputs[key] = self._inputs_of(names)

    def _inputs_of(self, names: tuple[str, ...]) -> FormulaInputs:
        own = [name for name in names if not self.subject_of(name) and not name.startswith(OVER)]
        of_places = (self._stat_behind(name) for name in names if self.subject_of(name) in (PLACE, NEIGHBOUR))
        within = [self.inputs[key] for key in of_places if key in self.inputs]
        uses_others = any(one in names for one in (f"{OVER}nations", f"{OVER}{ITEMS}"))
        uses_things = any(map(self.is_of_things_in_a_place, names))
        return FormulaInputs(
            tuple(dict.fromkeys([*own, *(name for inputs in within for name in inputs.names)])),
            uses_map=len(own) < len(names),
            uses_more=uses_others or uses_things or any(inputs.uses_more for inputs in within),
        )


def _as_others_see(term: FormulaTerm) -> FormulaTerm:
    return term if term.visible is Visible.PUBLIC else FormulaTerm(Visible.MODERATOR, term.is_text)


def _undefined(name: str, known: list[str]) -> FormulaError:
    return FormulaError(f"uses `{name}`, which is not defined{did_you_mean(nearest(name, known))}")


def _written_at(key: str) -> str:
    return f"map.stats.{key.partition('.')[2]}.formula" if "." in key else f"stats.{key}.formula"


def _plain_terms(defined: Definitions) -> Iterator[tuple[str, FormulaTerm]]:
    yield "turn", FormulaTerm(Visible.PUBLIC)
    yield JOINED, FormulaTerm(Visible.PUBLIC)
    yield "faction", FormulaTerm(Visible.PUBLIC, is_text=True)
    yield from ((f"bought.{key}", FormulaTerm(Visible.PRIVATE)) for key in defined.purchases)
    yield from ((key, FormulaTerm(Visible.PUBLIC)) for key in defined.blocs)
    for key, treaty in defined.treaties.items():
        names = (key, f"{key}.{SENIOR}", f"{key}.{JUNIOR}") if treaty.senior else (key,)
        yield from ((name, FormulaTerm(Visible.PRIVATE if treaty.secret else Visible.PUBLIC)) for name in names)
    for key, stat in defined.stats.items():
        yield key, FormulaTerm(stat.visible, stat.type is StatType.TEXT)
        yield from ((f"{key}.{key_of(member)}", FormulaTerm(stat.visible)) for member in (*stat.rungs, *stat.items))
        if stat.rungs:
            yield f"{key}.level", FormulaTerm(stat.visible)
            yield f"{key}.name", FormulaTerm(stat.visible, is_text=True)


def _place_terms(defined: Definitions, on_the_map: Visible) -> Iterator[tuple[str, FormulaTerm]]:
    for fact in PlaceFact:
        yield fact.value, FormulaTerm(Visible.PUBLIC if fact.is_fixed else on_the_map, fact.is_text)
    for key, stat in defined.place_stats.items():
        visible = on_the_map if stat.visible is Visible.PUBLIC else stat.visible
        yield key, FormulaTerm(visible, stat.type is StatType.TEXT)
        yield from ((f"{key}.{key_of(rung)}", FormulaTerm(visible)) for rung in stat.rungs)
        if stat.rungs:
            yield f"{key}.level", FormulaTerm(visible)
            yield f"{key}.name", FormulaTerm(visible, is_text=True)


def _in_working_order(needs: dict[str, list[str]]) -> list[str]:
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        circle = error.args[1][::-1]
        raise ValueError(f"{_written_at(circle[0])}: the formula is circular: {' needs '.join(circle)}") from None
