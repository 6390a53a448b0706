"""Other ways in which a moderator words a change to the map, put into the form that `map_effects.py` reads."""

import re

from rules.core.wording.words import slug
from rules.homebrew.atlases.loading import place_stat_called
from rules.homebrew.state.board import Board

_SOME = r"(?P<amount>\d[\d.,]*|an?) (?P<stat>.+?)"
_WHERE = r"(?P<where>.+)"
_TAKES = "takes|annexes|conquers|captures|occupies|seizes|gains|gets|wins"
_FORMS = {
    rf"(?P<who>.+?) (?:gains|gets|raises) {_SOME} (?:in|at) {_WHERE}": "+{amount} {stat} in {where} for {who}",
    rf"(?P<who>.+?) loses {_SOME} (?:in|at|from) {_WHERE}": "-{amount} {stat} in {where} for {who}",
    rf"(?:add|put|place) {_SOME} (?:in|at|to) {_WHERE}": "+{amount} {stat} in {where}",
    rf"(?:remove|destroy|kill) {_SOME} (?:in|at|from) {_WHERE}": "-{amount} {stat} in {where}",
    rf"(?:remove|destroy|kill) all (?P<stat>.+?) (?:in|at|from) {_WHERE}": "{stat} in {where}: 0",
    rf"(?P<subject>.+?) (?:gains|gets) {_SOME}": "+{amount} {stat} in {subject}",
    rf"(?P<subject>.+?) loses {_SOME}": "-{amount} {stat} in {subject}",
    r"(?P<subject>.+?):? (?P<amount>[-+−–]\d[\d.,]*) (?P<stat>.+)": "{amount} {stat} in {subject}",
    r"(?P<subject>.+?):? (?P<stat>\S+) (?P<amount>[-+−–]\d[\d.,]*)": "{amount} {stat} in {subject}",
    rf"(?P<who>.+?) (?:{_TAKES}) (?P<where>\D.*?)(?: from .+)?": "{where} to {who}",
    r"[^:]+? (?:cedes|loses|gives) (?P<where>\D.*) to (?P<who>.+)": "{where} to {who}",
    r"(?P<where>.+) (?:becomes|is now|is) (?:neutral|unowned)": "{where} to nobody",
}
_LONGEST = 400
"""A longer line is no such change, and would be slow to match."""


def in_usual_form(board: Board, words: str) -> str:
    """Reword `Spain takes Lisbon` as `Lisbon to Spain`. Words that fit no form, or name no place, stay as they are."""
    if len(words) > _LONGEST:
        return words
    for pattern, usual in _FORMS.items():
        found = re.fullmatch(pattern, words, re.I)
        if found is None:
            continue
        parts = found.groupdict()
        if _is_about_the_map(board, parts):
            if parts.get("amount", "").isalpha():
                parts["amount"] = "1"
            return usual.format(**parts)
    return words


def _is_about_the_map(board: Board, parts: dict[str, str]) -> bool:
    """Whether a form's parts name a place, and one of its stats if any.

    A `subject` that is a nation's name as well as a place's means the nation. After a colon comes a value.
    """
    where = parts.get("where") or parts["subject"]
    if ":" in parts.get("who", "") or ("subject" in parts and slug(where) in map(slug, board.names.values())):
        return False
    names = [where, re.split(r", | and | for ", where)[0]]
    has_stat = "stat" not in parts or place_stat_called(board.book, parts["stat"]) is not None
    return has_stat and any(map(board.geography.find, names))
