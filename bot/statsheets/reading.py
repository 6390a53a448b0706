"""An edited stat sheet, as the edits that it asks for."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Generic, TypeVar

from bot.statsheets.columns import cell_of, columns_of
from bot.statsheets.files import Cell, Grid
from bot.statsheets.layout import GridContents, StatValue, contents_of, possible_numbers, require_clear
from rules.core.contract.edit import Edit
from rules.core.contract.moderating import Column
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits, editable_root
from rules.core.history.paths import ValueAtPath
from rules.core.model import FactionId
from rules.core.wording.prose import listed, number, shortened
from rules.core.wording.words import nearest, slug, stems, write_number

T = TypeVar("T")

EMPTIED = "(empty)"
"""A blank cell changes nothing, so this is how text is wiped."""
MOST_PROBLEMS = 6
_TURN_IN_TITLE = re.compile(r"stat sheet, turn (\d{1,6})", re.IGNORECASE)
_ROUNDED_BY_SAVING = 9
"""A spreadsheet saves a long number as it is displayed, with about this many digits or more."""


@dataclass(frozen=True, slots=True)
class StatSheetChanges:
    """All that a stat sheet would change."""

    edits: list[Edit]
    changes: list[str]
    """Each as `Aurelia, Gold: 10 → 25`."""
    notes: list[str]
    """What was left out, or looks wrong."""
    state: AnyState
    """With the edits made."""


class _NameIndex(Generic[T]):
    """Looks a cell up among known names, in any letter case and in the singular or plural."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        first_wins = list(named)[::-1]
        self._spelling = {slug(name): name for name, _ in first_wins}
        self._by_slug = {slug(name): thing for name, thing in first_wins}
        self._by_stems = {stems(name): thing for name, thing in first_wins}
        # A name or a heading is looked up for every cell in its row or column.
        self.find = cache(self._find)
        self.guess = cache(self._guess)

    def _find(self, cell: Cell) -> T | None:
        return self._by_slug.get(slug(cell.text)) or self._by_stems.get(stems(cell.text))

    def _guess(self, cell: Cell) -> str | None:
        return nearest(cell.text[:100], self._spelling.values())


@dataclass
class _StatSheetReader:
    """Gathers the edits and the problems of a stat sheet, one grid at a time."""

    rules: AnyRuleSet
    state: AnyState
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    edits: list[tuple[Cell, Edit]] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)
    cells: dict[tuple[FactionId, str], Cell] = field(default_factory=dict)
    changed: list[tuple[FactionId, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.columns = columns_of(self.rules, self.state)
        names = [(one.heading, one) for one in self.columns]
        self.headings = _NameIndex([*names, *((alias, one) for one in self.columns for alias in one.aliases)])
        self.factions = _NameIndex((self.state.name_of(key), key) for key in self.state.factions)

    def knows(self, cell: Cell) -> bool:
        return bool(self.headings.find(cell) or self.factions.find(cell))

    @contextmanager
    def at(self, cell: Cell, about: str) -> Iterator[None]:
        """Note a refusal from inside as that cell's problem, and carry on."""
        try:
            yield
        except Refused as refusal:
            self.problems.append(f"{cell.address} ({about}): {refusal}")

    def read(self, contents: GridContents) -> bool:
        """Take in a grid's values. Returns whether it was about this game at all."""
        stat_values = contents.stat_values
        with_faction_above = [one for one in stat_values if self.factions.find(one.heading)]
        with_faction_beside = [one for one in stat_values if self.factions.find(one.name)]
        if len(with_faction_above) > len(with_faction_beside):
            # The factions run across the top, and the stats down the side.
            stat_values = [StatValue(name=one.heading, heading=one.name, value=one.value) for one in stat_values]
        if not contents.paths and not any(self.factions.find(stat_value.name) for stat_value in stat_values):
            return False
        for turn in _TURN_IN_TITLE.findall(" ".join(contents.titles)):
            if int(turn) != self.state.turn:
                self.notes.append(f"The sheet is from turn {turn}, so it may undo what has happened since.")
        for stat_value in stat_values:
            self._read_stat(stat_value)
        root = editable_root(self.rules, self.state)
        for path, value in contents.paths:
            self._read_path(root, path, value)
        return True

    def _read_stat(self, stat_value: StatValue) -> None:
        name = stat_value.name
        heading = stat_value.heading
        value = stat_value.value
        if (faction := self.factions.find(name)) is None:
            self._note_unknown(
                name if name.text else value, "faction", self.factions.guess(name), named=bool(name.text)
            )
        elif not heading.text:
            self.problems.append(f"{value.address}: It has a value and no heading. Has a comma split a cell in two?")
        elif (column := self.headings.find(heading)) is None:
            self._note_unknown(heading, "stat", self.headings.guess(heading))
        else:
            with self.at(value, f"{self.state.name_of(faction)}, {column.heading}"):
                self._read_cell(faction, column, value)

    def _note_unknown(self, cell: Cell, noun: str, guess: str | None, *, named: bool = True) -> None:
        text = f"“{shortened(cell.text, 40)}”"
        if guess:
            self.problems.append(f"{cell.address}: There is no {noun} called {text}. Did you mean {guess}?")
        else:
            why = f"is no {noun} of this game" if named else f"is beside no {noun}'s name"
            self.notes.append(f"{text} {why}, so it was left out.")

    def _read_cell(self, faction: FactionId, column: Column, cell: Cell) -> None:
        first = self.cells.setdefault((faction, column.heading), cell)
        if first.text != cell.text:
            raise Refused(f"{first.address} gives it too, differently.")
        if first is not cell or not column.edits:
            return
        shown = column.show(faction)
        if not _still_holds(cell, shown):
            require_clear(cell, as_number=isinstance(shown, Decimal))
            if edits := column.edits(faction, _typed(cell)):
                self.edits += [(cell, edit) for edit in edits]
                self.changed.append((faction, column.heading))

    def _read_path(self, root: ValueAtPath, path: Cell, cell: Cell) -> None:
        with self.at(cell, shortened(path.text, 80)):
            leaf = root.find(path.text)
            if not _still_holds(cell, cell_of(leaf)):
                require_clear(cell, as_number=leaf.is_number)
                self.edits.append((cell, Edit(path=leaf.path, value=f"={_typed(cell)}")))
                self.paths.append(leaf.path)

    def finish(self) -> StatSheetChanges:
        """Try the edits, and say what they change."""
        _refuse(self.problems)
        try:
            edited = apply_edits(self.rules, self.state, [edit for _, edit in self.edits])
        except Refused:
            _refuse(self._culprits())
            raise
        before = {one.heading: one for one in self.columns}
        after = {one.heading: one for one in columns_of(self.rules, edited.state)}
        changes = []
        for faction, heading in self.changed:
            old = before[heading].show(faction)
            new = after[heading].show(faction) if heading in after else ""
            if old != new:
                changes.append(f"{self.state.name_of(faction)}, {heading}: {_shown(old)} → {_shown(new)}")
        changes += [str(one) for one in edited.differences if one.path in self.paths and one.before != one.after]
        for (faction, heading), cell in self.cells.items():
            if not before[heading].edits and not any(
                _still_holds(cell, one[heading].show(faction)) for one in (before, after)
            ):
                worked_out = f"{self.state.name_of(faction)}'s {heading} is worked out by the rules"
                self.notes.append(f"{worked_out}: {_shown(after[heading].show(faction))}, not {_shown(cell.text)}.")
        return StatSheetChanges(
            [edit for _, edit in self.edits], changes, list(dict.fromkeys(self.notes)), edited.state
        )

    def _culprits(self) -> list[str]:
        """The problem of the first edit that spoils the state, found by halving."""
        edits = [edit for _, edit in self.edits]
        first = bisect_left(range(len(edits)), True, key=lambda last: bool(self._fault_of(edits[: last + 1])))
        fault = self._fault_of(edits[first : first + 1])
        return [f"{self.edits[first][0].address}: {fault}"] if fault else []

    def _fault_of(self, edits: Sequence[Edit]) -> str:
        try:
            apply_edits(self.rules, self.state, edits)
        except Refused as refusal:
            return str(refusal)
        return ""


def _refuse(problems: Sequence[str]) -> None:
    if distinct := list(dict.fromkeys(problems)):
        more = [f"And {len(distinct) - MOST_PROBLEMS} more."] if len(distinct) > MOST_PROBLEMS else []
        raise Refused("\n".join(["Nothing was changed.", *distinct[:MOST_PROBLEMS], *more]))


def _typed(cell: Cell) -> str:
    return "" if cell.text.lower() == EMPTIED else cell.text


def _shown(value: str | Decimal) -> str:
    if isinstance(value, Decimal):
        return number(value)
    return shortened(value, 150) or EMPTIED


def _still_holds(cell: Cell, value: str | Decimal) -> bool:
    """Whether the cell still holds the value that was written to it."""
    if isinstance(value, str):
        return not cell.fault and cell.text.split() == re.sub(r"[\x00-\x1f]", " ", value).split()
    rounded = (one for one in possible_numbers(cell) if len(one.as_tuple().digits) >= _ROUNDED_BY_SAVING)
    exact = cell.text == write_number(value) or value in possible_numbers(cell)
    return exact or any(one == round(value, -int(one.as_tuple().exponent)) for one in rounded)


def read_stat_sheet(rules: AnyRuleSet, state: AnyState, grids: Sequence[Grid]) -> StatSheetChanges:
    """All that a stat sheet changes or, with `Refused`, the cells that are in the way."""
    reader = _StatSheetReader(rules, state)
    understood = [grid for grid in grids if reader.read(contents_of(grid, reader.knows))]
    if not understood:
        names = listed(map(state.name_of, state.seats), most=8)
        raise Refused(f"I found no faction's stats there. A sheet needs headings, and a row for any of {names}.")
    return reader.finish()
