"""Working out a rule's formulas for one faction, from what the reader may know of it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from decimal import Decimal
from fractions import Fraction
from typing import Self

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.money import Currency
from rules.homebrew.engine.item_facts import fact_of
from rules.homebrew.engine.place_facts import place_fact
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.wording import in_words
from rules.homebrew.formulas.evaluation import evaluate
from rules.homebrew.formulas.functions import COLLECTIONS, ITEMS, FormulaError, Value, as_number
from rules.homebrew.formulas.syntax import BRACES, key_of, names_in, steps_in
from rules.homebrew.formulas.work import Result, Work
from rules.homebrew.house.bindings import NO_BINDINGS, Binding, BindingHolder, BindingKind, Bindings, without
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.facts import PlaceFact
from rules.homebrew.house.sections.catalogue import CatalogueRow
from rules.homebrew.house.sections.nations import NationEffect
from rules.homebrew.house.sections.treaties import SENIOR, Treaty
from rules.homebrew.house.stats import Stat
from rules.homebrew.house.vocabulary import ENEMY, ITEM, JOINED, NATION, NEIGHBOUR, PLACE, SIDE, TARGET
from rules.homebrew.state.nation import Nation

_ITEMS_A_STEP = 10
_STEPS_A_NATION = 10
_NO_ITEM = "-"
"""No item has this key."""
_UNSEEN = "depends on what you cannot see"


class Unknowable(FormulaError):
    """A formula's value depends on dice or secrets, so only the turn itself can tell it."""


class Scope(BindingHolder):
    """Gives formulas their values, for one faction and perhaps a target and a place.

    Call `forget` after changing the nation. A formula stat is worked out again only if its inputs have changed.
    """

    def __init__(self, own: FactionPosition, target: FactionPosition | None = None, work: Work | None = None) -> None:
        self.own = own
        self.book = own.book
        self.work = work or Work()
        self.target = Scope(target, work=self.work) if target else None
        self.place: PlaceId = ""
        self.sides: Mapping[str, Value] = {}
        """In a battle: `side.strength` and the like."""
        self.item: tuple[CatalogueRow, int] | None = None
        """The row that its formulas call `item`, and how many of it the faction owns."""
        self._neighbour: PlaceId = ""
        self._nation: Scope | None = None
        self._others: dict[FactionId, Scope] = {}
        self._worked_out: dict[str | tuple[str, PlaceId], Result] = {}

    def forget(self) -> None:
        self._worked_out.clear()
        self._others.clear()

    def at(self, place: PlaceId) -> Self:
        """Make that the `place` of its formulas from now on."""
        self.place = place
        return self

    @contextmanager
    def restored(self) -> Iterator[None]:
        """Put its place and its bindings back after the block."""
        place = self.place
        bindings = self.bindings
        try:
            yield
        finally:
            self.place = place
            self.bindings = bindings

    def value(self, formula: str, default: Fraction = Fraction(0)) -> Value:
        """What a formula comes to. One that fails raises here; `default` is for a `TurnScope`, which asks instead."""
        return self._evaluate(formula)

    def _evaluate(self, formula: str) -> Value:
        self.work.spend(steps_in(formula))
        return evaluate(formula, self)

    def number(self, formula: str, default: Fraction = Fraction(0)) -> Fraction:
        return as_number(self.value(formula, default))

    def holds(self, condition: str | None) -> bool:
        """Whether a condition is true, as a missing one is."""
        return condition is None or bool(self.number(condition))

    def sentence(self, text: str) -> str:
        """The text with each `{formula}` replaced by its value."""
        return BRACES.sub(lambda found: in_words(self.value(found[1])), text)

    def price(
        self, price: Mapping[str, str], quoted: Mapping[Currency, Fraction] | None = None
    ) -> dict[Currency, Decimal]:
        """What a price comes to in each currency: rounded, but never down to nothing."""
        cost = {}
        for currency, amount in self.exact_price(price, quoted).items():
            stat = self.book.stats[currency.id]
            cost[currency] = max(stat.rounded(amount), stat.smallest) if amount else Decimal(0)
        return cost

    def exact_price(
        self, price: Mapping[str, str], quoted: Mapping[Currency, Fraction] | None = None
    ) -> dict[Currency, Fraction]:
        cost: dict[Currency, Fraction] = {}
        for key, formula in price.items():
            currency = self.book.currency(key)
            amount = max(self.number(formula, (quoted or {}).get(currency, Fraction(0))), Fraction(0))
            cost[currency] = cost.get(currency, Fraction(0)) + amount
        return cost

    def throw(self, times: int, sides: int, hits_on: int | None = None) -> tuple[int, ...]:
        raise Unknowable("depends on the dice")

    def request_nation_change(self, effect: NationEffect) -> None:
        """Have a nation founded, split or ended as the turn ends. Only a turn can."""
        raise NotImplementedError

    def size_of(self, collection: str) -> int:
        return sum(self._things().values()) if collection == ITEMS else len(self.members(collection))

    def over(self, collection: str, steps: int, work_out: Callable[[], Fraction | None]) -> list[Fraction | None]:
        with self.restored():
            self.bindings = without(self.bindings, [COLLECTIONS[collection]])
            if collection == ITEMS:
                return self._over_items(steps, work_out)
            return self._over_members(collection, steps, work_out)

    def _over_members(
        self, collection: str, steps: int, work_out: Callable[[], Fraction | None]
    ) -> list[Fraction | None]:
        members = self.members(collection)
        self.work.spend(steps * len(members))
        before = (self.place, self._neighbour, self._nation)
        values = []
        try:
            for member in members:
                if collection == "nations":
                    self._nation = self._scope_of(member)
                elif collection == "neighbours":
                    self._neighbour = member
                else:
                    self.place = member
                values.append(work_out())
        finally:
            self.place, self._neighbour, self._nation = before
        return values

    def _things(self) -> Mapping[str, int]:
        """What the faction owns from the catalogue, by name."""
        assert self.book.catalogue is not None
        if self.book.catalogue.stat not in self.own.nation.lists:
            raise Unknowable(_UNSEEN)
        return self.own.nation.lists[self.book.catalogue.stat]

    def _over_items(self, steps: int, work_out: Callable[[], Fraction | None]) -> list[Fraction | None]:
        things = self._things()
        rows = self.own.rows
        self.work.spend(steps * len(things))
        before = self.item
        values = []
        try:
            for name, held in things.items():
                self.item = rows.named(name), held
                values.append(work_out())
        finally:
            self.item = before
        return values

    def members(self, collection: str) -> Collection[str]:
        if collection == "nations":
            return list(self.own.nations)
        board = self.own.map
        if collection == "neighbours":
            if not self.place:
                raise Unknowable("depends on a place that is not yet named")
            return board.geography.borders[self.place]
        if collection == "owned":
            return board.owned(self.own.faction)
        return board.geography.land if collection == "land" else board.geography.names

    def _scope_of(self, faction: FactionId) -> "Scope":
        if faction == self.own.faction:
            return self
        if faction not in self._others:
            self.work.spend(_STEPS_A_NATION)
            self._others[faction] = Scope(self.own.nations[faction], work=self.work)
        return self._others[faction]

    def look_up(self, name: str) -> Value:
        """The value of a name in a formula."""
        if not (bindings := self.bindings):
            return self._look_up(name)
        # A formula stat means the same whatever rule asks for it.
        self.bindings = NO_BINDINGS
        try:
            return self._look_up_among(name, bindings)
        finally:
            self.bindings = bindings

    def _look_up_among(self, name: str, bindings: Bindings) -> Value:
        if (binding := bindings.get(name)) and binding.kind not in (BindingKind.NATION, BindingKind.PLACE):
            known(binding)
            return binding.plain_value()
        if item := self.book.vocabulary.bound_item(name, bindings):
            name = f"{name.rpartition('.')[0]}.{key_of(known(item)) or _NO_ITEM}"
        key, _, member = name.partition(".")
        if (binding := bindings.get(key)) is None or not binding.subject:
            return self._look_up(name)
        value = known(binding)
        if binding.kind is BindingKind.NATION:
            return self._scope_of(value).look_up(member or "faction")
        if binding.kind is BindingKind.ITEM:
            return fact_of(self.book, self.own.rows.named(value), self._things().get(value, 0), member)
        with self.restored():
            return self.at(value)._look_up(f"{PLACE}.{member}".rstrip("."))

    def _look_up(self, name: str) -> Value:
        key, _, member = name.partition(".")
        own = self.own
        if stat := self.book.stats.get(key):
            return self._formula_stat(key, stat.formula) if stat.formula else self._stored(key, stat, member)
        if treaty := self.book.treaties.get(key):
            return Fraction(_count_ties(own, key, treaty, member))
        if key in self.book.blocs:
            return Fraction(key in own.blocs.values())
        if key in self.book.units:
            if own.map.seen is not None and own.map.viewer != own.faction:
                raise Unknowable(_UNSEEN)
            return Fraction(own.map.all_troops(own.faction).get(key, 0))
        if key in (PLACE, NEIGHBOUR):
            place = self.place if key == PLACE else self._neighbour
            if self.book.vocabulary.is_of_things_in_a_place(name):
                return Fraction(own.nation.standing_in(place, member.partition(".")[2]))
            return self._of_place(place, member)
        if key == ITEM and self.item:
            return fact_of(self.book, *self.item, member)
        if key in (SIDE, ENEMY):
            return self.sides[name]
        if key in (TARGET, NATION, "with"):
            other = self._nation if key == NATION else self.target
            if other is None:
                raise Unknowable("depends on a faction that is not yet named")
            if key == "with":
                return Fraction(own.is_joined_with(other.own, member))
            return other.look_up(member or "faction")
        if key == "bought":
            return Fraction(own.nation.bought.get(member, 0))
        if key == JOINED:
            return Fraction(own.nation.joined)
        return Fraction(own.turn) if key == "turn" else own.nation.name

    def _stored(self, key: str, stat: Stat, member: str) -> Value:
        if key not in self.own.nation.stats_like(stat):
            raise Unknowable(_UNSEEN)
        holding = self.own.nation.holding(key, stat)
        if isinstance(holding, dict):
            self.work.spend(len(holding) // _ITEMS_A_STEP)
            return Fraction(sum(amount for item, amount in holding.items() if not member or key_of(item) == member))
        return _value_of(holding, stat, member)

    def _of_place(self, place: PlaceId, name: str) -> Value:
        board = self.own.map
        key, _, member = name.partition(".")
        if (stat := self.book.place_stats.get(key)) is None:
            fact = PlaceFact(key)
            if fact is PlaceFact.SINCE and not board.sees(place):
                raise Unknowable(_UNSEEN)
            value = place_fact(board, place, self.own.faction, fact)
            return value if isinstance(value, str) else Fraction(value)
        if not board.knows(place, stat):
            raise Unknowable(_UNSEEN)
        if stat.formula is None:
            return _value_of(board.holding(place, key, self.own.faction), stat, member)
        if (key, place) not in self._worked_out:
            before = self.place
            self.place = place
            try:
                self._worked_out[key, place] = self._place_formula(key, stat.formula)
            finally:
                self.place = before
        return _unless_failed(self._worked_out[key, place])

    def _place_formula(self, key: str, formula: str) -> Result:
        # Its inputs first, so that a long chain of deep formulas needs no deep stack.
        for name in names_in(formula):
            if name in self.book.vocabulary.inputs:
                self._input(name)
        return self._attempt(f"{PLACE}.{key}", formula)

    def _formula_stat(self, key: str, formula: str) -> Value:
        if key in self.own.given:
            return self.own.given[key]
        if key not in self._worked_out:
            self._worked_out[key] = self._remembered_or_new(key, formula)
        return _unless_failed(self._worked_out[key])

    def _remembered_or_new(self, key: str, formula: str) -> Result:
        rests_on = self.book.vocabulary.inputs[key]
        inputs: tuple[object, ...] = tuple(map(self._input, rests_on.names))
        self.work.spend(len(inputs))
        if rests_on.uses_more:
            return self._attempt(key, formula)
        if rests_on.uses_map:
            inputs += (self.own.map.stamp,)
        last = self.work.remembered.get((self.own.faction, key))
        if last is None or last[0] != inputs:
            last = inputs, self._attempt(key, formula)
            self.work.remembered[self.own.faction, key] = last
        return last[1]

    def _attempt(self, name: str, formula: str) -> Result:
        try:
            return self._evaluate(formula)
        except FormulaError as error:
            is_named = str(error).endswith("`")
            return type(error)(str(error) if is_named else f"{error} in `{name}`")

    def _input(self, name: str) -> Value | tuple[str]:
        try:
            return self.look_up(name)
        except FormulaError as error:
            return (str(error),)


def known(binding: Binding) -> str:
    """A binding's value. Raises `Unknowable` if the reader cannot know it."""
    if binding.value is None:
        raise Unknowable(_UNSEEN)
    return binding.value


def _unless_failed(result: Result) -> Value:
    if isinstance(result, FormulaError):
        # A copy, since the one that is remembered would keep its traceback's frames alive.
        raise type(result)(*result.args)
    return result


def _count_ties(position: FactionPosition, key: str, treaty: Treaty, side: str) -> int:
    """How many of a treaty a faction has on that `side`. With no side, a one-sided one counts only for its victim."""
    ties = [tie for tie in position.ties if tie.treaty == key]
    made = sum(tie.made_it for tie in ties)
    if side == SENIOR:
        return made
    if side or treaty.one_sided:
        return len(ties) - made
    return len(ties)


def _value_of(holding: Decimal | str, stat: Stat, member: str) -> Value:
    if not isinstance(holding, str):
        return Fraction(holding)
    if not stat.rungs or member == "name":
        return holding
    if member == "level":
        return Fraction(stat.rungs.index(holding) + 1)
    rung = stat.member(member) if member else None
    return Fraction(stat.worth(rung or holding))


def date_of(book: RuleBook, turn: int) -> str:
    """A turn's date. Empty if the calendar's formulas fail, which should never hold up a game."""
    with suppress(FormulaError):
        return Scope(FactionPosition(book, turn, "", Nation(name="Nobody"), ())).sentence(book.calendar)
    return ""
