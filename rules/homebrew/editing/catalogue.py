"""Taking a new catalogue in the middle of a game, and telling the moderator what it will do."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import count as count_up

from rules.core.contract.edit import Edit
from rules.core.contract.grid import Grid
from rules.core.contract.moderating import Amendment
from rules.core.errors import Refused
from rules.core.wording.pages import Section
from rules.core.wording.prose import count, listed, shortened
from rules.core.wording.words import nearest, write_number
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.catalogue import (
    LONGEST_UPLOAD,
    MOST_ROWS,
    NOBODY,
    Catalogue,
    CatalogueRow,
    ColumnType,
    UploadedRows,
    is_secret,
    unpacked,
)
from rules.homebrew.mechanics.catalogue.needs import needs_of
from rules.homebrew.mechanics.catalogue.spreadsheet.figures import money_key
from rules.homebrew.mechanics.catalogue.spreadsheet.headings import AMOUNTS, WRITTEN, ColumnHeading
from rules.homebrew.mechanics.catalogue.spreadsheet.reading import ImportedCatalogue, read_catalogue
from rules.homebrew.mechanics.catalogue.spreadsheet.writing import Written, cells_of
from rules.homebrew.proofreading import proofread
from rules.homebrew.state.rows import CatalogueRows
from rules.homebrew.state.stock import held_by_key
from rules.homebrew.state.things import MOST_DESIGNS, Design
from rules.homebrew.state.world import World

_MOST_GUESSES = 10


def amend_catalogue(world: World, grids: Sequence[Grid]) -> Amendment:
    """The amendment that replaces the catalogue with a spreadsheet's rows, and tells how they were read."""
    book = _with_settings(world.house, {})
    imported = read_catalogue(world, book, grids)
    designs = _revised_designs(world, imported)
    listed_rows = [row for row in imported.rows if row.key not in designs]
    if len(listed_rows) > MOST_ROWS:
        raise Refused(f"That is {len(listed_rows):,} rows; the most is {MOST_ROWS:,}.")
    if not imported.rows and (imported.left_out or not (world.house.catalogue and world.house.catalogue.sheet)):
        raise Refused(" ".join(["That sheet has headings, and no rows that I can use.", *imported.left_out[:3]]))
    withdrawn = list(_withdrawn(world, imported))
    revised = _with_settings(book, _settings_for(world, book, imported, [*listed_rows, *withdrawn]))
    try:
        proofread(revised, world.house)
    except ValueError as error:
        raise Refused(f"That sheet does not fit the rules. {error}.") from None
    after = World.model_construct(**{**dict(world), "house": revised, "designs": designs})
    changes = list(_changes(world, after))
    summary = [
        Section("How it was read", list(_account(revised, imported))),
        Section("Take note", [*imported.notes, *_notes(after, imported, withdrawn)]),
        Section("Left out", imported.left_out),
        Section("Changes", changes),
    ]
    if not changes:
        return Amendment([], summary)
    assert revised.catalogue is not None
    edits = [Edit(path="house.catalogue", value=revised.catalogue.model_dump_json())]
    if designs != world.designs:
        stored = {key: design.model_dump(mode="json") for key, design in designs.items()}
        edits.append(Edit(path="designs", value=json.dumps(stored)))
    return Amendment(edits, summary)


def _with_settings(book: RuleBook, settings: dict[str, object]) -> RuleBook:
    """The rule book with those settings in its catalogue.

    A game's first catalogue is counted in a new list, under a key that the game has no other use for.
    """
    taken = {*book.stats, *book.treaties, *book.units, *(stat.name.lower() for stat in book.stats.values())}
    keys = (f"items_{number}" if number > 1 else "items" for number in count_up(1))
    catalogue = book.catalogue or Catalogue(stat=next(key for key in keys if key not in taken))
    return RuleBook.model_validate({**book.model_dump(), "catalogue": {**catalogue.model_dump(), **settings}})


def _settings_for(
    world: World, book: RuleBook, imported: ImportedCatalogue, rows: Sequence[CatalogueRow]
) -> dict[str, object]:
    """The catalogue's settings that store those rows.

    A row that is just as the rule file has it is left to the rule file.
    """
    assert book.catalogue is not None
    written = {row.key: row for row in book.catalogue.items.values()}
    known = CatalogueRows(book.catalogue, world.designs)
    headings = unpacked(book.catalogue.sheet).headings | imported.headings
    kept = [
        row
        for row in rows
        if row.key not in written or _cells(world, known, row) != _cells(world, known, written[row.key])
    ]
    used = {column for row in (*rows, *imported.rows) for column in row.columns}
    sheet = UploadedRows(
        headings={key: text for key, text in headings.items() if key in used}, rows=tuple(kept)
    ).packed()
    if len(sheet) > LONGEST_UPLOAD:
        raise Refused(f"That comes to {len(sheet):,} characters; the most is {LONGEST_UPLOAD:,}. Shorten its texts.")
    return {"sheet": sheet if kept else ""}


def _revised_designs(world: World, imported: ImportedCatalogue) -> dict[str, Design]:
    """The game's designs as the spreadsheet has them. Those that it leaves out stay as they are."""
    designs = dict(world.designs)
    for row in imported.rows:
        earlier = designs.get(row.key)
        owner = imported.designers.get(row.key)
        if earlier:
            owner = owner or earlier.owner
            licences = {key: one for key, one in earlier.licences.items() if key != owner}
            designs[row.key] = Design(row=row, owner=owner, licences=licences)
        elif owner:
            designs[row.key] = Design(row=row, owner=owner)
    if len(designs) > MOST_DESIGNS:
        raise Refused(f"That would be {len(designs):,} designs; the most is {MOST_DESIGNS}.")
    return designs


def _withdrawn(world: World, imported: ImportedCatalogue) -> Iterator[CatalogueRow]:
    """The rows that the new spreadsheet drops while somebody has or is building some."""
    if (catalogue := world.house.catalogue) is None:
        return
    in_use: set[str] = set()
    for faction in world.active:
        nation = world.factions[faction]
        in_use.update(held_by_key(world.house, nation))
        in_use.update(batch.item for batch in nation.building)
    in_use -= {row.key for row in (*imported.rows, *catalogue.items.values())}
    yield from (
        row.model_copy(update={"who": (NOBODY,)}) for row in unpacked(catalogue.sheet).rows if row.key in in_use
    )


def _cells(world: World, rows: CatalogueRows, row: CatalogueRow) -> dict[str, str]:
    """All that a row says, by heading."""
    cells = {WRITTEN[setting]: cell for setting, cell in cells_of(world, rows, row).items()}
    if design := world.designs.get(row.key):
        cells["Designer"] = world.name_of(design.owner)
    own = {key.replace("_", " "): cell for key, cell in row.columns.items()}
    return {heading: _text(cell) for heading, cell in cells.items() if cell != ""} | own


def _text(cell: Written) -> str:
    return cell if isinstance(cell, str) else write_number(cell)


def _changes(before: World, after: World) -> Iterator[str]:
    old, new = (CatalogueRows(world.house.catalogue, world.designs) for world in (before, after))
    for key, row in new.items():
        now = _cells(after, new, row)
        if key not in old:
            said = (f"{heading.lower()} {shortened(cell, 40)}" for heading, cell in now.items() if heading != "Name")
            yield shortened(f"New: {row.name}: {'; '.join(said)}", 200)
        elif now != (was := _cells(before, old, old[key])):
            yield shortened(f"{row.name}: {'; '.join(_differences(was, now))}", 200)
    yield from (f"Removed: {row.name}" for key, row in old.items() if key not in new)


def _differences(was: Mapping[str, str], now: Mapping[str, str]) -> Iterator[str]:
    for heading in {**was, **now}:
        if was.get(heading) != now.get(heading):
            before, after = (shortened(cells.get(heading, "none"), 40) for cells in (was, now))
            yield f"{heading.lower()} {before} → {after}"


def _account(book: RuleBook, imported: ImportedCatalogue) -> Iterator[str]:
    assert book.catalogue is not None
    categories = list(dict.fromkeys(filter(None, (row.category for row in imported.rows))))
    yield count(len(imported.rows), "row") + (f", under {listed(categories, most=8)}." if categories else ".")
    if settings := [_meaning(book, heading) for heading in imported.meanings.values()]:
        yield f"Settings: {'; '.join(settings)}."
    types = book.catalogue.column_types
    own = {"Numbers for formulas": ColumnType.NUMBER, "Texts for formulas": ColumnType.TEXT}
    for title, kind in own.items():
        if keys := [key for key in imported.headings if types.get(key) is kind]:
            yield f"{title}: {listed(f'`item.{key}`' for key in keys)}."
    if secrets := [text for key, text in imported.headings.items() if is_secret(key)]:
        yield f"For moderators alone: {listed(secrets)}."


def _meaning(book: RuleBook, heading: ColumnHeading) -> str:
    meaning = WRITTEN[heading.setting].lower()
    if heading.setting in AMOUNTS and book.can_count_in(heading.stat):
        stat = book.stats[book.currency().id if heading.stat == money_key(book) else heading.stat]
        meaning += f" in {stat.name}"
        if heading.scale != 1:
            meaning += f", times {heading.scale:,}"
    return meaning if meaning == heading.text.lower() else f"“{heading.text}” is {meaning}"


def _notes(after: World, imported: ImportedCatalogue, withdrawn: Sequence[CatalogueRow]) -> Iterator[str]:
    book = after.house
    rows = CatalogueRows(after.house.catalogue, after.designs)
    if withdrawn:
        yield f"Dropped, but kept for those who have some: {listed((row.name for row in withdrawn), most=8)}."
    if book.map is None and any(row.place for row in imported.rows):
        yield "The game has no map, so nothing stands in a place until it has one."
    one_of_each = {(row.needs, row.place): row for row in imported.rows}.values()
    doubts = dict.fromkeys(need.words for row in one_of_each for need in needs_of(book, rows, row) if not need.tests)
    names = [row.name for row in rows.values()]
    for number, words in enumerate(doubts):
        guess = nearest(words, names) if number < _MOST_GUESSES else None
        hint = f" Did you mean {guess}?" if guess else ""
        yield f"I cannot test the need “{shortened(words, 60)}”, so you will be asked with each order.{hint}"
