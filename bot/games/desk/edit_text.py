"""Finding the value that a moderator means, by its path or by a few words of it."""

import re
from collections.abc import Sequence, Set
from contextlib import suppress
from decimal import Decimal

from rules.core.contract.edit import Edit
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.errors import Refused
from rules.core.history.edits import currencies_of, editable, editable_root
from rules.core.history.paths import ValueAtPath
from rules.core.history.typed_values import PERCENT
from rules.core.model import FactionId
from rules.core.wording.prose import listed, shortened
from rules.core.wording.words import nearest, read_number, stems

_HINT = "`/mod edit` suggests values as you type a word or two."
_MONEY = frozenset(stems("money treasury cash"))
_PERCENTAGES = frozenset(stems("tax rate percent percentage chance odds"))
_BY_A_SHARE = re.compile(r"(?P<amount>[-+−–]\s?[\d.,]+)\s*(?P<sign>%|per ?cent)", re.IGNORECASE)
_POINTS = re.compile(r"\b(\w)\w+ points?\b", re.IGNORECASE)
"""A unit spelt out, such as `victory points` for VP."""


def _names_of_funds(rules: AnyRuleSet, state: AnyState) -> dict[str, frozenset[str]]:
    """What players call each balance: its unit, and `money` for the first, on which free orders draw."""
    currencies = list(rules.budget(rules.view(state, state.seats[0]))) if state.seats else []
    units = {currency.id: frozenset(stems(f"{currency.id} {currency.pattern}")) for currency in currencies}
    spare = _MONEY.difference(*units.values())
    return {key: words | spare if key == currencies[0].id else words for key, words in units.items()}


def described_values(rules: AnyRuleSet, state: AnyState) -> list[tuple[ValueAtPath, frozenset[str]]]:
    """Each value, with the words that may be used for it."""
    funds = _names_of_funds(rules, state)
    described = []
    for leaf in editable(rules, state):
        words = frozenset(word for name in (*leaf.names, *leaf.keys) for word in stems(name))
        described.append((leaf, words.union(funds.get(leaf.keys[-1], ())) if leaf.is_balance else words))
    return described


def _fitting(
    described: Sequence[tuple[ValueAtPath, frozenset[str]]], typed: str, homes: Sequence[str]
) -> list[ValueAtPath]:
    """The values that those words fit best. Those whose paths start with one of `homes` come before all others."""
    wanted = set(stems(typed))
    found = [leaf for leaf, words in described if wanted and wanted <= words]
    found = [leaf for leaf in found if leaf.path.startswith(tuple(homes))] or found
    found = [leaf for leaf in found if set(stems(leaf.label)) == wanted] or found
    found = [leaf for leaf in found if leaf.is_balance and wanted & _MONEY] or found
    paths = {leaf.keys for leaf in found}
    return [leaf for leaf in found if not _is_a_copy(leaf.keys, paths)]


def _is_a_copy(keys: tuple[str, ...], paths: Set[tuple[str, ...]]) -> bool:
    """Whether it repeats another of its faction's paths one level down, as a published figure repeats the real one."""
    return keys[0] == "factions" and len(keys) > 3 and (*keys[:2], *keys[3:]) in paths


def find_value(
    rules: AnyRuleSet, state: AnyState, typed: str, own: Sequence[FactionId] = (), *, house_rules: bool = True
) -> ValueAtPath:
    """Find the value that a path, or a few words, mean.

    `factions.` may be left out, and so may the faction itself when there is just one `own`. Without `house_rules`, one
    is found only if it is all that fits, and none is offered as a choice.
    """
    root = editable_root(rules, state)
    path = re.sub(r"\s*›\s*", ".", typed.strip(" `"))
    homes = [f"factions.{own[0]}."] if len(own) == 1 else []
    for prefix in ("", "factions.", *homes):
        with suppress(Refused):
            return root.find(prefix + path)
    described = described_values(rules, state)
    found = _fitting(described, path, homes)
    if not found:
        balances = [(leaf, words) for leaf, words in described if leaf.is_balance]
        found = _fitting(balances, _POINTS.sub(r"\1p", path), homes)
    if not house_rules and len(found) > 1:
        found = [leaf for leaf in found if leaf.keys[0] != "house"]
        if not found:
            raise Refused(f"“{shortened(typed, 60)}” fits only house rules, which an effect cannot change. {_HINT}")
    if len(found) > 1:
        paths = listed((f"`{leaf.path}`" for leaf in found), "or", most=4)
        raise Refused(f"“{shortened(typed, 60)}” could be {paths}. Which one?")
    if found:
        return found[0]
    if "." not in path:
        guess = nearest(path, {leaf.keys[-1] for leaf in editable(rules, state)})
        hint = f"Did you mean `{guess}`?" if guess else _HINT
        raise Refused(f"The game has no “{shortened(typed, 60)}”. {hint}")
    # Both ways fail by now. The one that gets further has the better hint.
    try:
        root.find(f"factions.{path.partition('.')[0]}")
    except Refused:
        return root.find(path)
    return root.find(f"factions.{path}")


def read_edit(
    rules: AnyRuleSet,
    state: AnyState,
    path: str,
    value: str,
    own: Sequence[FactionId] = (),
    *,
    house_rules: bool = True,
) -> Edit:
    """Read a typed path and value as an edit.

    Its path is in full, so that it means the same when the game is replayed.
    """
    if rules.catalogue and (of_things := rules.catalogue.read_effect(state, f"{path}: {value}", own)):
        return of_things
    holder, adds, key = path.strip().rpartition(".+")
    target = find_value(rules, state, holder if adds else path, own, house_rules=house_rules)
    if adds:
        return Edit(path=f"{target.path}{adds}{key}", value=value)
    share = _BY_A_SHARE.fullmatch(value.strip()) if target.is_number else None
    # A rate moves by points, unless the word is spelt out.
    if share and not (share["sign"] == "%" and _is_a_percentage(target)):
        value = f"{share['amount']}{PERCENT}"
    elif target.is_balance:
        _require_whole_units(rules, state, target, value)
    return Edit(path=target.path, value=value)


def _require_whole_units(rules: AnyRuleSet, state: AnyState, balance: ValueAtPath, value: str) -> None:
    """Refuse a fraction of what the game counts whole, unless it is to mend a balance that already has one."""
    currency = currencies_of(rules, state).get(balance.keys[-1])
    if currency is None or currency.decimals or Decimal(str(balance.value)) % 1:
        return
    if (read_number(value.strip().removeprefix("=")) or 0) % 1:
        raise Refused(f"{balance.label} is counted in whole units, so it cannot take “{shortened(value, 40)}”.")


def _is_a_percentage(target: ValueAtPath) -> bool:
    return not target.is_balance and bool(_PERCENTAGES.intersection(stems(target.keys[-1].replace("_", " "))))
