"""What a rule set may offer a moderator besides edits by path: a stat sheet, and rules that can be rewritten."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, TypeVar

from rules.core.contract.edit import Edit
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.wording.pages import Section

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class Column:
    """One column of a stat sheet, which has a row for each faction."""

    heading: str
    show: Callable[[FactionId], str | Decimal]
    edits: Callable[[FactionId, str], Sequence[Edit]] | None = None
    """What would make a faction's cell say this, or `Refused`. None for a column that is only worked out."""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Amendment:
    """A change of rules, map or catalogue, as the edits that would make it."""

    edits: Sequence[Edit]
    summary: Sequence[Section]
    """What will change, for the moderator to confirm."""


class SameRules(Refused):
    """An amendment would change no rule."""


@dataclass(frozen=True, slots=True)
class OwnRules(Generic[S]):
    """How a moderator reads and rewrites the rules of a game whose scenario file is also its rule book."""

    write: Callable[[S], str]
    """Today's rules, as a file to edit."""
    amend: Callable[[S, str], Amendment]
    """Given the text of a new file."""
    add_stat: Callable[[S, Mapping[str, str]], Amendment]
    """Given its `name`, and any of `type`, `visible`, `start`, `rungs`, `formula` and `players_set`, as typed."""
    doubts: Callable[[S], Sequence[str]] = lambda state: ()
    """What the rules allow, though it may be a slip."""
