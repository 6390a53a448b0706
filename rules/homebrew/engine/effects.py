"""What a rule's `add` and `set` do to a nation, and how that is told."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.wording.prose import number, signed
from rules.homebrew.engine.scope import Scope, known
from rules.homebrew.formulas.functions import LARGEST, FormulaError, as_number, round_half_up
from rules.homebrew.formulas.syntax import BRACES, key_of
from rules.homebrew.house.bindings import BindingKind, general_name
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import Holding, item_name, read_holding
from rules.homebrew.house.parts import LONGEST_PROSE
from rules.homebrew.house.sections.territory import CAPITAL, NOBODY, OWNER
from rules.homebrew.house.stats import Stat, StatType
from rules.homebrew.house.vocabulary import NEIGHBOUR, PLACE, TARGET
from rules.homebrew.state.board import Board
from rules.homebrew.state.nation import Nation


@dataclass(frozen=True, slots=True)
class StatChange:
    """One addition to a stat, or one new value for it, that is yet to be made."""

    faction: FactionId
    stat: str
    value: Fraction | str
    item: str = ""
    """Of a list, by its name."""
    replaces: bool = False
    place: PlaceId = ""
    """Where it is one of the book's `place_stats` that changes."""

    def times(self, copies: int) -> "StatChange":
        """The change for so many units of a purchase."""
        return self if self.replaces else replace(self, value=as_number(self.value) * copies)


@dataclass(frozen=True, slots=True)
class AppliedChange:
    """What a change did, once rounded and kept within bounds."""

    stat: str
    item: str
    before: Decimal | str
    after: Decimal | str
    place: str = ""
    """By its name."""


def is_of_a_place(book: RuleBook, name: str) -> bool:
    """Whether a name in an `add` or a `set` is like `place.fort`."""
    return book.vocabulary.subject_of(name) == PLACE


def stat_of(book: RuleBook, change: StatChange | AppliedChange) -> Stat:
    return book.place_stats[change.stat] if change.place else book.stats[change.stat]


def stat_named(book: RuleBook, name: str) -> Stat | None:
    """The stat that a name in a formula or an effect speaks of, if any."""
    subject = book.vocabulary.subject_of(name)
    path = name.split(".")
    if subject or path[0] == TARGET:
        path = [*path[1:], ""]
    return (book.place_stats if subject in (PLACE, NEIGHBOUR) else book.stats).get(path[0])


def holder_of(scope: Scope, name: str) -> FactionId | None:
    """The faction whose stat an effect names. A place is changed by the rule's own faction."""
    first = name.partition(".")[0]
    if (binding := scope.bindings.get(first)) and binding.kind is BindingKind.NATION:
        return binding.value
    return scope.target.own.faction if scope.target and first == TARGET else scope.own.faction


def changes_of(scope: Scope, add: Mapping[str, str], set_: Mapping[str, str] | None = None) -> Iterator[StatChange]:
    """Work out a rule's `set` and then its `add`. Raises `FormulaError` if one cannot be."""
    for replaces, table in ((True, set_ or {}), (False, add)):
        for name, formula in table.items():
            general = general_name(name, scope.bindings)
            if is_of_a_place(scope.book, general):
                yield from _place_changes(scope, name, formula, replaces)
                continue
            key, _, item = general.removeprefix(f"{TARGET}.").partition(".")
            stat = scope.book.stats[key]
            faction = holder_of(scope, name)
            assert faction is not None
            value = _words(scope, stat, formula) if replaces and stat.is_words else scope.number(formula)
            if item:
                item = _item(scope, stat, item)
            yield StatChange(faction, key, value, item, replaces)


def _item(scope: Scope, stat: Stat, key: str) -> str:
    binding = scope.bindings.get(key)
    if binding is None or binding.kind not in (BindingKind.ITEM, BindingKind.TEXT):
        return stat.member(key) or key.replace("_", " ").title()
    with _failing_as_formula():
        return item_name(stat, known(binding))


def _words(scope: Scope, stat: Stat, text: str) -> str:
    filled = BRACES.sub(lambda found: scope.sentence(found[0]) if _is_formula(scope, found[1]) else found[0], text)
    with _failing_as_formula():
        return str(read_holding(stat, filled[:LONGEST_PROSE]))


def _is_formula(scope: Scope, text: str) -> bool:
    about = [subject for subject, has_it in ((TARGET, scope.target), (PLACE, scope.place)) if has_it]
    return not scope.book.vocabulary.why_only_words(text, about, scope.bindings)


@contextmanager
def _failing_as_formula() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise FormulaError(f"gives words that will not do. {str(refusal).rstrip('.')}") from None


def _place_changes(scope: Scope, name: str, formula: str, replaces: bool) -> Iterator[StatChange]:
    """The change to a place's stat, or none for a unit that cannot stand there."""
    subject, _, key = name.partition(".")
    stat = scope.book.place_stats[key]
    faction = scope.own.faction
    place = known(scope.bindings[subject]) if subject in scope.bindings else scope.place
    value: Fraction | str
    if key == OWNER:
        faction = holder_of(scope, key_of(formula)) or faction
        value = "" if key_of(formula) == NOBODY else scope.own.map.names[faction]
    else:
        value = _words(scope, stat, formula) if replaces and stat.is_words else scope.number(formula)
    if unit := scope.book.units.get(key):
        place = scope.own.map.geography.berth(place, at_sea=unit.sea) or ""
    if place:
        yield StatChange(faction, key, value, replaces=replaces, place=place)


def foreseen(
    scope: Scope, add: Mapping[str, str], set_: Mapping[str, str] | None = None
) -> tuple[list[StatChange], bool]:
    """The changes that can be worked out in this scope, and whether those are all."""
    parts: list[tuple[dict[str, str], dict[str, str]]] = [({}, {name: value}) for name, value in (set_ or {}).items()]
    parts += [({name: formula}, {}) for name, formula in add.items()]
    changes: list[StatChange] = []
    is_whole = True
    for one_add, one_set in parts:
        try:
            changes += changes_of(scope, one_add, one_set)
        except FormulaError:
            is_whole = False
    return changes, is_whole


def applied_to(book: RuleBook, nation: Nation, change: StatChange) -> AppliedChange:
    """What the change would do to the nation. `store` makes it so."""
    stat = book.stats[change.stat]
    return _applied(stat, nation.holding(change.stat, stat), change)


def change_place(board: Board, change: StatChange) -> AppliedChange:
    """Make a change to a place, and say what it did."""
    before = board.holding(change.place, change.stat, change.faction)
    applied = _applied(stat_of(board.book, change), before, change)
    board.store(change.place, change.stat, change.faction, applied.after)
    after = board.holding(change.place, change.stat, change.faction)
    return replace(applied, after=after, place=board.name(change.place))


def _applied(stat: Stat, holding: Holding, change: StatChange) -> AppliedChange:
    item = change.item
    if isinstance(holding, str):
        return AppliedChange(change.stat, "", holding, _moved_rung(stat, holding, change.value))
    amount = as_number(change.value)
    if isinstance(holding, dict):
        item = next((held for held in holding if key_of(held) == key_of(item)), item)
        before = holding.get(item, 0)
        after = int(round_half_up(amount))
        if not change.replaces:
            after += before
        return AppliedChange(change.stat, item, Decimal(before), Decimal(min(max(after, 0), LARGEST)))
    start = Decimal(0) if change.replaces else holding
    total = stat.within_bounds(start + stat.rounded(amount))
    if not change.replaces and amount <= 0:
        # A loss never lifts a balance that paying a price had already taken below its `min`.
        total = min(total, holding)
    return AppliedChange(change.stat, "", holding, total)


def _moved_rung(stat: Stat, held: str, value: Fraction | str) -> str:
    if isinstance(value, str):
        return value
    return stat.rungs[min(max(stat.rungs.index(held) + int(round_half_up(value)), 0), len(stat.rungs) - 1)]


def store(book: RuleBook, nation: Nation, applied: AppliedChange) -> None:
    """Write a change's result into the nation."""
    values = nation.stats_like(book.stats[applied.stat])
    if not applied.item:
        values[applied.stat] = applied.after
    elif applied.after:
        values[applied.stat][applied.item] = int(applied.after)
    else:
        values[applied.stat].pop(applied.item, None)


def try_out(scope: Scope, changes: Iterable[StatChange]) -> list[AppliedChange]:
    """Make the faction's own changes to a copy of its position, skipping any stat that is hidden from the copy."""
    book = scope.book
    nation = scope.own.nation
    applied_changes = []
    for change in changes:
        if change.place:
            if scope.own.map.knows(change.place, stat_of(book, change)):
                applied_changes.append(change_place(scope.own.map, change))
        elif change.faction == scope.own.faction and change.stat in nation.stats_like(book.stats[change.stat]):
            applied_changes.append(applied_to(book, nation, change))
            store(book, nation, applied_changes[-1])
    scope.forget()
    return applied_changes


def describe(book: RuleBook, applied_changes: Iterable[AppliedChange]) -> str:
    """Word what changes did, as in `+12 points, Armies 3 → 5`. Empty if nothing changed."""
    merged: dict[tuple[str, str, str], AppliedChange] = {}
    for applied in applied_changes:
        subject = applied.stat, applied.item, applied.place
        merged[subject] = replace(merged.get(subject, applied), after=applied.after)
    return ", ".join(_said(stat_of(book, one), one) for one in merged.values() if one.before != one.after)


def _said(stat: Stat, applied: AppliedChange) -> str:
    if applied.place and applied.stat == OWNER:
        return f"{applied.place} goes to {applied.after or NOBODY}"
    if applied.place and applied.stat == CAPITAL:
        return f"{applied.place} is now the capital" if applied.after else f"{applied.place} is no longer the capital"
    name = f"{stat.name} in {applied.place}" if applied.place else applied.item or stat.name
    if isinstance(applied.before, str) or isinstance(applied.after, str):
        return f"{name} {applied.before or 'none'} → {applied.after or 'none'}"
    if stat.type is StatType.MONEY:
        gain = applied.after - applied.before
        return f"+{stat.show(gain)}" if gain > 0 else stat.show(gain)
    if applied.place:
        change = f"{signed(applied.after - applied.before)} {name}"
        return f"{change} (making {number(applied.after)})" if applied.before else change
    return f"{name} {number(applied.before)} → {number(applied.after)}"
