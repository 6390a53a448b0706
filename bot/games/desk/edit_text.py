"""Finding the value that a moderator means, by its path or by a few words of it."""

import re
from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from bot.games.positions import Position
from bot.render.suggestions import with_remark
from rules.core.contract.edit import Edit
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits, currencies_of, editable, editable_root, shown
from rules.core.history.nation_words import read_nation_change
from rules.core.history.paths import ValueAtPath
from rules.core.history.typed_values import PERCENT
from rules.core.model import FactionId
from rules.core.wording.prose import listed, shortened
from rules.core.wording.words import nearest, read_number, slug, stems

MOST_EFFECTS = 50

_HINT = "`/mod edit` suggests values as you type a word or two."
_MONEY = frozenset(stems("money treasury cash"))
_PERCENTAGES = frozenset(stems("tax rate percent percentage chance odds"))
_BY_A_SHARE = re.compile(r"(?P<amount>[-+−–]\s?[\d.,]+)\s*(?P<sign>%|per ?cent)", re.IGNORECASE)
_POINTS = re.compile(r"\b(\w)\w+ points?\b", re.IGNORECASE)
"""A unit spelt out, such as `victory points` for VP."""
_AMOUNT = r"(?P<value>[-+−–]\$?[\d.,]+(?:\s?%|\s?per ?cent)?)"
_AMOUNT_FIRST = re.compile(rf"{_AMOUNT}(?:\s+(?P<path>.+))?")
_WITH_A_FACTION = (
    re.compile(rf"(?P<faction>[^:]+):?\s{_AMOUNT}(?P<path>\s.+|)"),
    re.compile(rf"{_AMOUNT}(?P<path>.*?)\s(?:to|for)\s(?P<faction>.+)"),
)
_PATH_FIRST = re.compile(r"(?P<path>.+?)(?::|(?==)|\s(?=[-+−–]\s?[\d$.]))\s*(?P<value>.+)")
_COMMA_OR_AND = re.compile(r",? and |, ")
_CHANGE_BY_A_NUMBER = re.compile(r"(?:[^:=]*\s)?[-+−–]\s?\$?\d[^:=]*")


def _names_of_funds(rules: AnyRuleSet, state: AnyState) -> dict[str, frozenset[str]]:
    """What players call each balance: its unit, and `money` for the first, on which free orders draw."""
    currencies = list(rules.budget(rules.view(state, state.seats[0]))) if state.seats else []
    units = {currency.id: frozenset(stems(f"{currency.id} {currency.pattern}")) for currency in currencies}
    spare = _MONEY.difference(*units.values())
    return {key: words | spare if key == currencies[0].id else words for key, words in units.items()}


def _described(rules: AnyRuleSet, state: AnyState) -> list[tuple[ValueAtPath, frozenset[str]]]:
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


def find_place(
    rules: AnyRuleSet, state: AnyState, typed: str, own: Sequence[FactionId] = (), *, house_rules: bool = True
) -> ValueAtPath:
    """`factions.` may be left out, and so may the faction itself when there is just one `own`.

    Without `house_rules`, one is found only if it is all that fits, and none is offered as a choice.
    """
    root = editable_root(rules, state)
    path = re.sub(r"\s*›\s*", ".", typed.strip(" `"))
    homes = [f"factions.{faction}." for faction in own if len(own) == 1]
    for prefix in ("", "factions.", *homes):
        with suppress(Refused):
            return root.find(prefix + path)
    described = _described(rules, state)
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
    """With its path in full, so that it means the same when the game is replayed."""
    if rules.catalogue and (of_things := rules.catalogue.read_effect(state, f"{path}: {value}", own)):
        return of_things
    holder, adds, key = path.strip().rpartition(".+")
    place = find_place(rules, state, holder if adds else path, own, house_rules=house_rules)
    if adds:
        return Edit(path=f"{place.path}{adds}{key}", value=value)
    share = _BY_A_SHARE.fullmatch(value.strip()) if place.is_number else None
    # A rate moves by points, unless the word is spelt out.
    if share and not (share["sign"] == "%" and _is_a_percentage(place)):
        value = f"{share['amount']}{PERCENT}"
    elif place.is_balance:
        _require_whole_units(rules, state, place, value)
    return Edit(path=place.path, value=value)


def _require_whole_units(rules: AnyRuleSet, state: AnyState, balance: ValueAtPath, value: str) -> None:
    """Refuse a fraction of what the game counts whole, unless it is to mend a balance that already has one."""
    currency = currencies_of(rules, state).get(balance.keys[-1])
    if currency is None or currency.decimals or Decimal(str(balance.value)) % 1:
        return
    if (read_number(value.strip().removeprefix("=")) or 0) % 1:
        raise Refused(f"{balance.label} is counted in whole units, so it cannot take “{shortened(value, 40)}”.")


def _is_a_percentage(place: ValueAtPath) -> bool:
    return not place.is_balance and bool(_PERCENTAGES.intersection(stems(place.keys[-1].replace("_", " "))))


def read_effects(rules: AnyRuleSet, state: AnyState, text: str, own: Sequence[FactionId]) -> list[Edit]:
    """One to a line, or between semicolons: `+50 gold`, `aurelia.army -2`, `motto: Ever onward`."""
    lines = [line.strip(" `•") for line in re.split(r"[;\n]", re.sub(r"([-+])=", r" \1", text)) if line.strip()]
    if len(lines) > MOST_EFFECTS:
        raise _too_many(len(lines))
    edits = []
    for line in (line.removeprefix("- ") for line in lines):
        if rules.nations and (change := read_nation_change(state, line, own)):
            edits.append(Edit.of_nations(change))
            # So that the lines after it can name the new nation.
            state = apply_edits(rules, state, edits[-1:]).state
            continue
        if rules.catalogue and (of_things := rules.catalogue.read_effect(state, line, own)):
            edits.append(of_things)
            continue
        if rules.map_rules and (on_the_map := rules.map_rules.read_effect(state, line, own)):
            edits.append(on_the_map)
            continue
        edits += (_read_change(rules, state, change, own) for change in _changes_in(line))
    if len(edits) > MOST_EFFECTS:
        raise _too_many(len(edits))
    return edits


def _too_many(effects: int) -> Refused:
    return Refused(f"That is {effects} effects; the most for one ruling is {MOST_EFFECTS}.")


def _changes_in(line: str) -> list[str]:
    """`-20 gold, +1 unrest` is two. A comma or an `and` in a name or a text parts nothing."""
    changes = _COMMA_OR_AND.split(line)
    return changes if all(map(_CHANGE_BY_A_NUMBER.fullmatch, changes)) else [line]


def _without_its_faction(state: AnyState, text: str) -> tuple[str, Sequence[FactionId]] | None:
    """`Corvane +3 gold` and `+3 gold for Corvane` are `+3 gold`, for that faction."""
    by_name = {slug(name): key for key in state.factions for name in (key, state.name_of(key))}
    for wording in _WITH_A_FACTION:
        if (parts := wording.fullmatch(text)) and (faction := by_name.get(slug(parts["faction"]))):
            return parts["value"] + parts["path"], [faction]
    return None


def _read_change(rules: AnyRuleSet, state: AnyState, text: str, own: Sequence[FactionId]) -> Edit:
    text, own = _without_its_faction(state, text) or (text, own)
    if (parts := _AMOUNT_FIRST.fullmatch(text) or _PATH_FIRST.fullmatch(text)) is None:
        advice = "Write `what +5`, or `what: new value`."
        if rules.map_rules and rules.map_rules.atlas_of(state):
            advice += " On the map, write `Lisbon to Spain` or `+2 armies in Lisbon`."
        raise Refused(f"I cannot read the effect “{shortened(text, 60)}”. {advice}")
    edit = read_edit(rules, state, parts["path"] or "money", parts["value"], own, house_rules=False)
    if edit.path.split(".")[0] == "house":
        raise Refused(f"`{edit.path}` is a house rule. Change it with `/mod edit`, which announces it.")
    return edit


@dataclass(frozen=True, slots=True)
class Catalogue:
    """A state's values, for autocomplete."""

    digest: str
    position: Position = field(compare=False)

    def matching(self, typed: str, most: int) -> dict[str, str]:
        """Labels by path, for the values that have a word starting with each word typed."""
        starts = [f" {word}" for word in stems(typed)]
        found = {}
        for words, path, label in _entries(self):
            if all(start in words for start in starts):
                found[path] = label
                if len(found) == most:
                    break
        return found


@lru_cache(maxsize=4)
def _entries(catalogue: Catalogue) -> list[tuple[str, str, str]]:
    """Balances first, as the commonest edit, then the values nearest the top."""
    values = _described(catalogue.position.rules, catalogue.position.state)
    values.sort(key=lambda pair: (not pair[0].is_balance, pair[0].keys[0] != "factions", len(pair[0].keys)))
    return [
        (f" {' '.join(words)}", leaf.path, with_remark(leaf.label, shortened(shown(leaf), 30)))
        for leaf, words in values
    ]
