"""Reading the effects that a moderator types with a ruling."""

import re
from collections.abc import Sequence

from bot.games.desk.edit_text import read_edit
from rules.core.contract.edit import Edit
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.core.history.nation_words import read_nation_change
from rules.core.model import FactionId
from rules.core.wording.prose import shortened
from rules.core.wording.words import slug

MOST_EFFECTS = 50
_AMOUNT = r"(?P<value>[-+−–]\$?[\d.,]+(?:\s?%|\s?per ?cent)?)"
_AMOUNT_FIRST = re.compile(rf"{_AMOUNT}(?:\s+(?P<path>.+))?")
_WITH_A_FACTION = (
    re.compile(rf"(?P<faction>[^:]+):?\s{_AMOUNT}(?P<path>\s.+|)"),
    re.compile(rf"{_AMOUNT}(?P<path>.*?)\s(?:to|for)\s(?P<faction>.+)"),
)
_PATH_FIRST = re.compile(r"(?P<path>.+?)(?::|(?==)|\s(?=[-+−–]\s?[\d$.]))\s*(?P<value>.+)")
_COMMA_OR_AND = re.compile(r",? and |, ")
_CHANGE_BY_A_NUMBER = re.compile(r"(?:[^:=]*\s)?[-+−–]\s?\$?\d[^:=]*")


def read_effects(rules: AnyRuleSet, state: AnyState, text: str, own: Sequence[FactionId]) -> list[Edit]:
    """Read effects, one to a line or between semicolons: `+50 gold`, `aurelia.army -2`, `motto: Ever onward`."""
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
    """Split a line such as `-20 gold, +1 unrest` into its changes.

    A comma or an `and` in a name or a text parts nothing.
    """
    changes = _COMMA_OR_AND.split(line)
    return changes if all(map(_CHANGE_BY_A_NUMBER.fullmatch, changes)) else [line]


def _without_its_faction(state: AnyState, text: str) -> tuple[str, Sequence[FactionId]] | None:
    """Read `Corvane +3 gold` or `+3 gold for Corvane` as `+3 gold`, and that faction."""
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
