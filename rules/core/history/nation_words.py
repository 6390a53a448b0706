"""A change of nations as a line of a ruling's effects: `split Texas from Mexico with Austin, Dallas`."""

import re
from collections.abc import Sequence
from decimal import Decimal

from rules.core.contract.nation_changes import Founding, Merger, NationChange, Renaming, Retirement, Split
from rules.core.contract.ruleset import AnyState
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.wording.prose import shortened
from rules.core.wording.words import pick, read_number

_NAME = r'"[^"]+"|.+?'
# `split from Mexico` names no nation, and `Split to Serbia` is about a town.
_NEW_NAME = rf"(?!(?:in|at|with|from|for|to|->|→|and|is|becomes|goes|falls|gains|gets|loses) )(?:{_NAME})"
_FOR_MODERATORS = r"(?P<moderators>,? (?:for|run by) (?:the )?moderators?)?"
_LINES = {
    "found": rf"(?:found|add nation) (?P<name>{_NEW_NAME})(?: (?:in|at|with) (?P<land>.+?))?{_FOR_MODERATORS}",
    "split": rf"split (?P<name>{_NEW_NAME})(?: from (?P<whose>{_NAME}))?(?: with (?P<land>.+?))?{_FOR_MODERATORS}",
    "merge": rf"merge(?: (?P<whose>{_NAME}))? into (?P<name>.+)",
    "rename": rf"rename(?: (?P<whose>{_NAME}))?? (?:to|as) (?P<name>.+)",
    "retire": r"retire(?: (?P<whose>.+))?",
}
_CHANGES_A_VALUE = re.compile(r"[:=]|(?:^| )[-+−–] ?[\d$.]")
_SHARE = re.compile(r"(?P<amount>[\d.,]+) ?(?:%|per ?cent)(?:,? and |, |$)")
_SETTING = re.compile(r"(?P<stat>[^:=]+?) ?[:=] ?(?P<value>.*)|(?P<named>.+?) (?P<amount>[-−]?\$?\d.*)")
_BETWEEN_SETTINGS = re.compile(r"[;\n]|, (?=[^,;:=\d]+(?:[:=]| [-−]?\$?\d[\d.,]*(?:[,;]|$)))")


def read_nation_change(state: AnyState, line: str, own: Sequence[FactionId]) -> NationChange | None:
    """The change of nations that a line asks for, or None if it is some other effect.

    A ruling about one faction, its `own`, need not name it.
    """
    words = re.sub(r"[“”]", '"', " ".join(line.split())).rstrip(".")
    words = re.sub(r"^nation:? (?=(?:found|split|merge|rename|retire)\b)", "", words, flags=re.IGNORECASE)
    if _CHANGES_A_VALUE.search(words):
        return None
    for verb, pattern in _LINES.items():
        if found := re.fullmatch(pattern, words, re.IGNORECASE):
            parts = {key: (value or "").strip('"') for key, value in found.groupdict().items()}
            return _change(state, verb, parts, own)
    return None


def _change(state: AnyState, verb: str, parts: dict[str, str], own: Sequence[FactionId]) -> NationChange:
    if verb == "found":
        return Founding(name=parts["name"], places=parts["land"], for_moderators=bool(parts["moderators"]))
    names = {key: faction.name for key, faction in state.factions.items() if faction.active}
    if not parts["whose"] and len(own) != 1:
        raise Refused(f"That ruling is not about one faction, so say which to {verb}.")
    faction = pick(parts["whose"], names, "faction") if parts["whose"] else own[0]
    if verb == "merge":
        return Merger(absorbed=faction, heir=pick(parts["name"], names, "faction"))
    if verb == "rename":
        return Renaming(faction=faction, name=parts["name"])
    if verb == "retire":
        return Retirement(faction=faction)
    share, places = _share_and_places(parts["land"])
    for_moderators = bool(parts["moderators"])
    return Split(name=parts["name"], parent=faction, places=places, share=share, for_moderators=for_moderators)


def _share_and_places(land: str) -> tuple[Decimal | None, str]:
    found = _SHARE.match(land)
    return (read_number(found["amount"]), land[found.end() :]) if found else (None, land)


def read_starting_stats(typed: str) -> dict[str, str]:
    """The names and values in `gold 50; religion: Sun Cult`."""
    stats = {}
    for part in filter(None, map(str.strip, _BETWEEN_SETTINGS.split(typed))):
        if (found := _SETTING.fullmatch(part)) is None:
            raise Refused(f"I cannot read “{shortened(part, 40)}”. Write stats as in `gold 50; religion: Sun Cult`.")
        stats[found["stat"] or found["named"]] = found["amount"] or found["value"]
    return stats
