"""Makes a moderator's edits to any game's state, between turns."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from rules.core.arithmetic import rounded
from rules.core.contract.edit import CATALOGUE_EFFECT, MAP_EFFECT, NATION_EFFECT, Edit
from rules.core.contract.nation_changes import NATION_CHANGE
from rules.core.contract.nations import Account
from rules.core.contract.ruleset import AnyRuleSet, AnyState, RuleSet
from rules.core.errors import Refused
from rules.core.history.paths import ValueAtPath, root_of
from rules.core.history.resolve import copy_of
from rules.core.history.typed_values import read_typed_value
from rules.core.model import Frozen, explain
from rules.core.money import Currency, LedgerLine
from rules.core.state import State
from rules.core.wording.prose import shortened
from rules.core.wording.words import slug

S = TypeVar("S", bound=State[Any, Any])

REMOVE = "remove"
_SHARE_PLACES = 4
_KEPT_BY_THE_GAME = ("turn", "ending")


class Difference(Frozen):
    """What one edit did. `before` is None for a new entry, and `after` for a removed one."""

    path: str
    label: str
    before: str | None
    after: str | None
    account: Account | None = None
    """Of a change of nations, in place of `before` and `after`."""

    def __str__(self) -> str:
        if self.account:
            return "\n".join([self.account.news, *self.account.details]).removesuffix(".")
        before, after = (shortened(text or "(empty)", 120) for text in (self.before, self.after))
        if self.before is None:
            return f"{self.label}: added {after}"
        if self.after is None:
            return f"{self.label}: removed {before}"
        return f"{self.label}: {before} → {after}"


@dataclass(frozen=True, slots=True)
class Edited(Generic[S]):
    """A state after some edits, and what they changed."""

    state: S
    differences: list[Difference]
    """One for each edit, in order."""
    ledger: list[LedgerLine]

    @property
    def news(self) -> list[str]:
        """What everyone is told: the nations that have come, gone or been renamed."""
        return [difference.account.news for difference in self.differences if difference.account]


def editable(rules: AnyRuleSet, state: AnyState) -> list[ValueAtPath]:
    """Every single value that can be edited, with its `path`, `label`, `text` and `options`."""
    return [leaf for leaf in editable_root(rules, state).leaves() if leaf.keys[0] not in _KEPT_BY_THE_GAME]


def editable_root(rules: AnyRuleSet, state: AnyState) -> ValueAtPath:
    """The state's data, with a balance of 0 wherever a seat has never held one of its currencies."""
    root = root_of(state)
    for seat in state.seats:
        for currency in rules.budget(rules.view(state, seat)):
            root.value["factions"][seat]["funds"].setdefault(currency.id, "0")
    return root


def apply_edits(rules: RuleSet[S, Any], state: S, edits: Iterable[Edit], reason: str = "Moderator's edit") -> Edited[S]:
    """Make all of the edits or, with `Refused`, none. `state` is left as it was. Ledgers show `reason`."""
    edits = list(edits)
    if not edits:
        return _change_values(rules, state, [], reason)
    edited = Edited(state, [], [])
    # Changes of nations are made apart from the rest, so that a nation is there for the edits after its founding.
    for is_of_nations, run in groupby(edits, lambda edit: edit.path == NATION_EFFECT):
        change = _change_nations if is_of_nations else _change_values
        step = change(rules, edited.state, run, reason)
        edited = Edited(step.state, [*edited.differences, *step.differences], [*edited.ledger, *step.ledger])
    return edited


def _change_nations(rules: RuleSet[S, Any], state: S, edits: Iterable[Edit], reason: str) -> Edited[S]:
    if rules.nations is None:
        raise Refused(f"{rules.title} cannot found, split or merge nations.")
    changed = copy_of(state)
    differences = []
    try:
        for edit in edits:
            account = rules.nations.change(changed, NATION_CHANGE.validate_json(edit.value))
            differences.append(Difference(path=edit.path, label="Nations", before=None, after=None, account=account))
        changed = copy_of(changed)
    except ValidationError as error:
        raise Refused(f"That would not be a valid game: {explain(error)}") from None
    return Edited(changed, differences, list(_ledger(state, changed, currencies_of(rules, changed), reason)))


def _change_values(rules: RuleSet[S, Any], state: S, edits: Iterable[Edit], reason: str) -> Edited[S]:
    root = editable_root(rules, state)
    currencies = currencies_of(rules, state)
    edits = list(edits)
    makers = {MAP_EFFECT: rules.map_rules, CATALOGUE_EFFECT: rules.catalogue}
    made = {index: _apply(root, edit, currencies) for index, edit in enumerate(edits) if not makers.get(edit.path)}
    try:
        edited = rules.state_type.model_validate_json(json.dumps(root.value, default=str))
    except ValidationError as error:
        raise Refused(f"That would not be a valid game: {explain(error)}") from None
    for index, edit in enumerate(edits):
        if maker := makers.get(edit.path):
            label, before, after = maker.make_effect(edited, edit.value)
            made[index] = Difference(path=edit.path, label=label, before=before, after=after)
            # The state's own checks bring the rest of it into line, as when buildings go with their land.
            edited = copy_of(edited)
    differences = [made[index] for index in range(len(edits))]
    _require_valid(rules, state, edited)
    currencies |= _currencies_if_playable(rules, edited)
    return Edited(edited, differences, list(_ledger(state, edited, currencies, reason)))


def _require_valid(rules: AnyRuleSet, before: AnyState, after: AnyState) -> None:
    """Refuse what the state's types let through: bad house rules, other factions, or a new fault."""
    if after.house.model_dump() != before.house.model_dump():
        try:
            rules.proofread(after.house, before.house)
        except ValueError as error:
            raise Refused(f"That would not be a valid game. house: {error}.") from None
    if after.factions.keys() != before.factions.keys():
        raise Refused("A faction cannot be added or removed by an edit. Use `/mod nation`.")
    if new_faults := set(rules.faults(after)).difference(rules.faults(before)):
        raise Refused(f"That would not be a valid game: {min(new_faults)}.")


def require_distinct_names(before: AnyState, after: AnyState) -> None:
    """Refuse new edits that give a faction another's name. Past edits are replayed without this check."""
    holders = Counter(slug(faction.name) for faction in after.factions.values())
    for key, faction in after.factions.items():
        is_new_name = key not in before.factions or faction.name != before.factions[key].name
        if holders[slug(faction.name)] > 1 and is_new_name:
            raise Refused(f"Another faction is already called “{faction.name}”, and orders could not tell them apart.")


def shown(place: ValueAtPath) -> str:
    """A value as it is read, where `ValueAtPath.text` is how it is typed. A balance is given to the cent."""
    if not place.is_number or place.value is None:
        return place.text
    if place.is_balance and (cents := rounded(Decimal(str(place.value)), 2)):
        return f"{cents:f}".removesuffix(".00")
    return place.text.removesuffix("0") if "." in place.text else place.text


def _apply(root: ValueAtPath, edit: Edit, currencies: Mapping[str, Currency]) -> Difference:
    """Make one edit to the state's data, in place."""
    holder, adds, key = edit.path.strip().rpartition(".+")
    place = root.find(holder if adds else edit.path)
    if place.keys[0] in _KEPT_BY_THE_GAME:
        raise Refused(f"`{place.path}` changes only as turns are played or rolled back.")
    if adds:
        added = _store(_new_entry(place, key), edit.value)
        return Difference(path=added.path, label=added.label, before=None, after=shown(added))
    before = shown(place)
    if edit.value.strip().lower() == REMOVE:
        _remove(place)
        return Difference(path=place.path, label=place.label, before=before, after=None)
    currency = currencies.get(place.keys[-1]) if place.is_balance else None
    stored = _store(place, edit.value, currency.decimals if currency else _SHARE_PLACES)
    return Difference(path=place.path, label=place.label, before=before, after=shown(stored))


def _new_entry(holder: ValueAtPath, key: str) -> ValueAtPath:
    if isinstance(holder.value, list):
        holder.value.append(None)
        return holder.child(str(len(holder.value)))
    if holder.is_leaf or holder.is_record:
        raise Refused(f"`{holder.path}` is not a table or a list, so nothing can be added to it.")
    if not key or key in holder.value:
        raise Refused(f"A new entry in `{holder.path}` needs a key of its own, as in `{holder.path}.+new-key`.")
    holder.value[key] = None
    return holder.child(key)


def _position(place: ValueAtPath) -> tuple[ValueAtPath, Any]:
    """What holds a value, and its key or index there."""
    assert place.parent is not None
    key = place.keys[-1]
    if isinstance(place.parent.value, list):
        return place.parent, int(key) - 1
    return place.parent, key


def _remove(place: ValueAtPath) -> None:
    holder, index = _position(place)
    if holder.is_record and not place.optional:
        raise Refused(f"`{place.path}` cannot be removed. Give it a value instead.")
    if holder.is_record:
        holder.value[index] = None
    else:
        del holder.value[index]


def _store(place: ValueAtPath, typed: str, share_places: int = _SHARE_PLACES) -> ValueAtPath:
    holder, index = _position(place)
    try:
        holder.value[index] = read_typed_value(place, typed.strip(), share_places)
    except Refused as refusal:
        raise Refused(f"{place.label} (`{place.path}`): {refusal}") from None
    return holder.child(place.keys[-1])


def currencies_of(rules: AnyRuleSet, state: AnyState) -> dict[str, Currency]:
    """The currencies that any seat can spend, and the scores, by id."""
    spendable = [currency for seat in state.seats for currency in rules.budget(rules.view(state, seat))]
    return {currency.id: currency for currency in (*spendable, *rules.scores)}


def _currencies_if_playable(rules: AnyRuleSet, state: AnyState) -> dict[str, Currency]:
    """The state's currencies, or `Refused` if it cannot be shown to its seats.

    Types cannot tell that an id names nothing, but showing each seat its position usually can.
    """
    try:
        for seat in state.seats:
            view = rules.view(state, seat)
            next(iter(rules.pages(view).values()))(rules.draft(view))
        rules.standings(state)
    except (LookupError, ArithmeticError, ValueError, StopIteration) as error:
        cause = f"it refers to {error}, which does not exist" if isinstance(error, KeyError) else "its sums would fail"
        raise Refused(f"That would leave the game unplayable: {cause}.") from None
    return currencies_of(rules, state)


def _ledger(before: AnyState, after: AnyState, currencies: dict[str, Currency], reason: str) -> Iterator[LedgerLine]:
    """A ledger line for each balance that the edits changed."""
    for faction, holder in after.factions.items():
        opening = before.factions[faction].funds if faction in before.factions else {}
        for key in sorted({*opening, *holder.funds}):
            if amount := holder.funds.get(key, Decimal(0)) - opening.get(key, Decimal(0)):
                currency = currencies.get(key) or Currency(key, f"{{}} {key}")
                yield LedgerLine(faction=faction, currency=currency, amount=amount, reason=reason)
