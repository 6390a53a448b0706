"""Puts effects that have not happened yet into words, for the faction that they will befall."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from rules.core.model import FactionId
from rules.core.wording.prose import count, number, signed
from rules.homebrew.engine.consequences import Consequences, EffectCalculator
from rules.homebrew.engine.effects import StatChange, stat_of
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.functions import as_number
from rules.homebrew.formulas.work import Work
from rules.homebrew.house.sections.territory import NOBODY, OWNER
from rules.homebrew.house.stats import StatType
from rules.homebrew.state.pending import PendingEffect

UNCERTAIN = "cannot be foreseen"
_MOST_FORETOLD = 5


def next_occasion(pending: PendingEffect, own: FactionPosition, work: Work) -> Consequences:
    """What it would do to the reader, whose position is `own`, as things stand."""

    def position(faction: FactionId) -> FactionPosition:
        return own if faction == own.faction else own.nations[faction]

    scope = Scope(position(pending.faction), position(pending.target) if pending.target else None, work)
    scope.at(pending.place).bind(pending.without_secrets().bindings)
    return EffectCalculator(scope, pending.name, own.faction, pending.copies).of_occasion(pending.effects)


def notice_of(pending: PendingEffect, own: FactionPosition, work: Work) -> str:
    """What a pending effect will do and when, as in `Unrest +1, each turn from turn 2 to turn 5`."""
    consequences = next_occasion(pending, own, work)
    said = with_doubt(amounts_of(own, consequences.changes), is_whole=not consequences.failures)
    if pending.effects.nation and pending.faction == own.faction:
        said = ", ".join(filter(None, (said, pending.effects.nation.in_words)))
    return f"{said or 'no change to your stats as things stand'}, {_timing(pending)}"


def foretold(consequences: Consequences, scope: Scope) -> Iterator[str]:
    """An order's effects for its receipt: those as the turn resolves, and then each that it leaves to come."""
    yield amounts_of(scope.own, consequences.changes)
    for pending in consequences.pending[:_MOST_FORETOLD]:
        yield f"{pending.name}: {notice_of(pending, scope.own, scope.work)}"


def with_doubt(said: str, *, is_whole: bool) -> str:
    """Those words, with a warning unless they are the whole of what will happen."""
    if is_whole:
        return said
    return f"{said}, and more that {UNCERTAIN}" if said else UNCERTAIN


def _timing(pending: PendingEffect) -> str:
    if pending.times == 1:
        return f"as turn {pending.due} ends"
    interval = "each turn" if pending.effects.every == 1 else f"every {count(pending.effects.every, 'turn')}"
    return f"{interval} from turn {pending.due} to turn {pending.last_turn}"


def amounts_of(own: FactionPosition, changes: Iterable[StatChange]) -> str:
    """Word changes as amounts, as in `+33 gold, Tanks +5`, since what they will then be added to is not known."""
    merged: dict[tuple[str, str, str, bool], StatChange] = {}
    for change in changes:
        subject = change.stat, change.item, change.place, change.replaces
        if subject in merged and not change.replaces:
            merged[subject] = replace(change, value=as_number(change.value) + as_number(merged[subject].value))
        else:
            merged[subject] = change
    return ", ".join(_amount(own, change) for change in merged.values() if change.replaces or change.value)


def _amount(own: FactionPosition, change: StatChange) -> str:
    stat = stat_of(own.book, change)
    name = change.item
    if change.place and change.stat == OWNER:
        return f"{own.map.name(change.place)} goes to {change.value or NOBODY}"
    if change.place:
        name = f"{stat.name} in {own.map.name(change.place)}"
    if not isinstance(change.value, Fraction):
        return f"{name or stat.name} becomes {change.value or 'none'}"
    amount = stat.rounded(change.value)
    if change.replaces:
        return f"{name or stat.name} becomes {number(amount)}"
    if stat.type is StatType.MONEY:
        return f"+{stat.show(amount)}" if amount > 0 else stat.show(amount)
    return f"{name or stat.name} {signed(amount)}"
