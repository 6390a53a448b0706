"""A game's state as the tables of a stat sheet."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from bot.statsheets.files import Rows
from bot.statsheets.layout import FACTION, PATH_HEADINGS
from rules.core.contract.edit import Edit
from rules.core.contract.moderating import Column
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.history.edits import editable, editable_root
from rules.core.history.paths import ValueAtPath
from rules.core.model import FactionId


def tables_of(rules: AnyRuleSet, state: AnyState, name: str) -> dict[str, Rows]:
    """The stat sheet's tables by title: the factions, then any values that have no column."""
    columns = columns_of(rules, state)
    title = f"{name}: stat sheet, turn {state.turn}"
    rows = [[state.name_of(faction), *(column.show(faction) for column in columns)] for faction in _active(state)]
    tables: dict[str, Rows] = {"Factions": [[title], [FACTION, *(column.heading for column in columns)], *rows]}
    if rules.columns is None:
        shared = {column.aliases[0] for column in columns} | {"name"}
        rest = (
            leaf
            for leaf in editable(rules, state)
            if leaf.keys[0] != "factions" or _path_in_faction(leaf) not in shared
        )
        others = [[leaf.path, cell_of(leaf), leaf.label] for leaf in rest]
        tables["Everything else"] = [["Everything else"], PATH_HEADINGS, *others]
    return tables


def _active(state: AnyState) -> list[FactionId]:
    return [key for key, faction in state.factions.items() if faction.active]


def _path_in_faction(leaf: ValueAtPath) -> str:
    """A value's path inside its faction."""
    return ".".join(leaf.keys[2:])


def cell_of(leaf: ValueAtPath) -> str | Decimal:
    return Decimal(leaf.text) if leaf.is_number and leaf.value is not None else leaf.text


def columns_of(rules: AnyRuleSet, state: AnyState) -> Sequence[Column]:
    """The stat sheet's columns: the game's own, or else one for each value that every seat has."""
    if rules.columns:
        return rules.columns(state)
    factions = editable_root(rules, state).child("factions")
    leaves = {key: {_path_in_faction(leaf): leaf for leaf in factions.child(key).leaves()} for key in state.factions}
    seats = [leaves[seat] for seat in state.seats]
    if not seats:
        return []
    shared = [leaf for path, leaf in seats[0].items() if path != "name" and all(path in one for one in seats)]
    return [_derived_column(leaves, leaf, unique=_owns_its_name(leaf, shared)) for leaf in shared]


def _owns_its_name(leaf: ValueAtPath, shared: Sequence[ValueAtPath]) -> bool:
    """Whether `Militarism` alone may stand for `Culture Militarism`."""
    return not any(
        one is not leaf and one.names[-1] == leaf.names[-1] and len(one.keys) <= len(leaf.keys) for one in shared
    )


def _derived_column(
    leaves: Mapping[FactionId, Mapping[str, ValueAtPath]], sample: ValueAtPath, *, unique: bool
) -> Column:
    path = _path_in_faction(sample)

    def show(faction: FactionId) -> str | Decimal:
        return cell_of(leaves[faction][path]) if path in leaves[faction] else ""

    def edits(faction: FactionId, text: str) -> list[Edit]:
        *parents, last = sample.keys[2:]
        if path not in leaves[faction]:
            last = f"+{last}"
        return [Edit(path=".".join(["factions", faction, *parents, last]), value=f"={text}")]

    heading = " ".join(key.replace("_", " ") for key in sample.keys[2:])
    aliases = (path, sample.names[-1]) if unique else (path,)
    return Column(heading[:1].upper() + heading[1:], show, edits, aliases)
