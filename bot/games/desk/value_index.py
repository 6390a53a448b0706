"""Autocomplete for the values that a moderator can edit."""

from dataclasses import dataclass, field
from functools import lru_cache

from bot.games.desk.edit_text import described_values
from bot.games.storage.positions import Position
from bot.render.suggestions import with_remark
from rules.core.history.edits import shown
from rules.core.wording.prose import shortened
from rules.core.wording.words import stems


@dataclass(frozen=True, slots=True)
class ValueIndex:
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
def _entries(index: ValueIndex) -> list[tuple[str, str, str]]:
    """Each value's words, path and label: balances first, as the commonest edit, then those nearest the top."""
    values = described_values(index.position.rules, index.position.state)
    values.sort(key=lambda pair: (not pair[0].is_balance, pair[0].keys[0] != "factions", len(pair[0].keys)))
    return [
        (f" {' '.join(words)}", leaf.path, with_remark(leaf.label, shortened(shown(leaf), 30)))
        for leaf, words in values
    ]
