"""A moderator's changes to any game's state, between turns."""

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
from rules.core.contract.scenario import read_toml
from rules.core.errors import Refused
from rules.core.history.paths import NOTHING, ValueAtPath, root_of
from rules.core.history.resolve import copy_of
from rules.core.model import Frozen, explain
from rules.core.money import Currency, LedgerLine
from rules.core.state import State
from rules.core.wording.prose import shortened
from rules.core.wording.words import pick, read_number, slug

S = TypeVar("S", bound=State[Any, Any])

REMOVE = "remove"
PERCENT = " percent"
_SHARE_PLACES = 4
_KEPT_BY_THE_GAME = ("turn", "ending")
_YES_OR_NO = {"true": "yes", "on": "yes", "1": "yes", "false": "no", "off": "no", "0": "no"}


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
        if self.before is None or self.after is None:
            return f"{self.label}: added {after}" if self.before is None else f"{self.label}: removed {before}"
        return f"{self.label}: {before} → {after}"


@dataclass(frozen=True, slots=True)
class Edited(Generic[S]):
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
    """All of the edits or, with `Refused`, none. `state` is left as it was. Ledgers show `reason`."""
    # A nation is there for the edits that follow its founding.
    runs = [(of_nations, list(run)) for of_nations, run in groupby(edits, lambda edit: edit.path == NATION_EFFECT)]
    edited = Edited(state, [], [])
    for of_nations, run in runs or [(False, [])]:
        step = (_change_nations if of_nations else _change_values)(rules, edited.state, run, reason)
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
        raise Refused(f"That would not be a valid game. {explain(error)}") from None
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
        raise Refused(f"That would not be a valid game. {explain(error)}") from None
    for index, edit in enumerate(edits):
        if maker := makers.get(edit.path):
            label, before, after = maker.make_effect(edited, edit.value)
            made[index] = Difference(path=edit.path, label=label, before=before, after=after)
            # The state's own checks bring the rest of it into line, as when buildings go with their land.
            edited = copy_of(edited)
    differences = [made[index] for index in range(len(edits))]
    if edited.house.model_dump() != state.house.model_dump():
        try:
            rules.proofread(edited.house, state.house)
        except ValueError as error:
            raise Refused(f"That would not be a valid game. house: {error}.") from None
    if edited.factions.keys() != state.factions.keys():
        raise Refused("A faction cannot be added or removed by an edit. Use `/mod nation`.")
    if new_faults := set(rules.faults(edited)).difference(rules.faults(state)):
        raise Refused(f"That would not be a valid game: {min(new_faults)}.")
    currencies |= _currencies_if_playable(rules, edited)
    return Edited(edited, differences, list(_ledger(state, edited, currencies, reason)))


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
    assert place.parent is not None
    return place.parent, int(place.keys[-1]) - 1 if isinstance(place.parent.value, list) else place.keys[-1]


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
        holder.value[index] = _read(place, typed.strip(), share_places)
    except Refused as refusal:
        raise Refused(f"{place.label} (`{place.path}`): {refusal}") from None
    return holder.child(place.keys[-1])


def _read(place: ValueAtPath, typed: str, share_places: int) -> Any:
    literal = typed.startswith("=")
    text = typed.removeprefix("=").strip()
    if place.optional and text.lower() in (NOTHING, "") and not (literal and place.value == text):
        return None
    if place.is_number:
        return _read_number(place, text, share_places, relative=not literal and text.startswith(("+", "-", "−", "–")))
    if place.options == ("yes", "no"):
        return pick(_YES_OR_NO.get(slug(text), text), {"yes": "yes", "no": "no"}, "answer") == "yes"
    if place.options:
        return pick(text, {option: option for option in place.options}, "choice")
    if place.is_leaf and (str in place.types or not text.startswith(("{", "["))):
        return text
    return _read_whole(text)


def _read_number(place: ValueAtPath, text: str, share_places: int, *, relative: bool) -> int | str:
    by_share = relative and text.endswith(PERCENT)
    if (amount := read_number(text.removesuffix(PERCENT if by_share else "").replace("%", ""))) is None:
        raise Refused(f"“{shortened(text, 40)}” is not a number. Write `12` to set it, or `+5` or `-5` to change it.")
    present = Decimal(str(place.value or 0))
    if by_share:
        places = share_places if Decimal in place.types else 0
        amount = rounded(abs(present) * amount / 100, places)
    if relative:
        amount += present
    if Decimal in place.types or amount != amount.to_integral_value():
        return f"{amount:f}"
    return int(amount)


def _read_whole(text: str) -> Any:
    try:
        value = json.loads(text, parse_float=str)
    except (ValueError, RecursionError):
        value = read_toml(f"value = {text}")["value"] if text.startswith(("{", "[")) else None
    if not isinstance(value, dict | list):
        raise Refused('That holds several values. Edit one of them, or write it whole, as in `{ name = "Ur" }`.')
    return json.loads(json.dumps(value, default=str))


def currencies_of(rules: AnyRuleSet, state: AnyState) -> dict[str, Currency]:
    """Those that any seat can spend, and the scores, by id."""
    spendable = [currency for seat in state.seats for currency in rules.budget(rules.view(state, seat))]
    return {currency.id: currency for currency in (*spendable, *rules.scores)}


def _currencies_if_playable(rules: AnyRuleSet, state: AnyState) -> dict[str, Currency]:
    """Types cannot tell that an id names nothing, but showing each seat its position usually can."""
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
    for faction, holder in after.factions.items():
        opening = before.factions[faction].funds if faction in before.factions else {}
        for key in sorted({*opening, *holder.funds}):
            if amount := holder.funds.get(key, Decimal(0)) - opening.get(key, Decimal(0)):
                currency = currencies.get(key) or Currency(key, f"{{}} {key}")
                yield LedgerLine(faction=faction, currency=currency, amount=amount, reason=reason)
