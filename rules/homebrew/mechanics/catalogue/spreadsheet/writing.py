"""Today's catalogue as a spreadsheet that reads back the same."""

from collections.abc import Mapping
from decimal import Decimal

from rules.core.wording.words import write_number
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.catalogue import NOBODY, CatalogueRow, number_in
from rules.homebrew.mechanics.catalogue.spreadsheet.cells import NOT_FOR_SALE
from rules.homebrew.mechanics.catalogue.spreadsheet.figures import money_key
from rules.homebrew.mechanics.catalogue.spreadsheet.headings import DESIGNER, WRITTEN
from rules.homebrew.state.rows import CatalogueRows
from rules.homebrew.state.world import World

Written = str | Decimal


def write_catalogue(world: World) -> list[list[Written]]:
    """The headings, and then each row."""
    catalogue = world.house.catalogue
    rows = CatalogueRows(catalogue, world.designs)
    keys = [*(key for key in rows.listed if key not in world.designs), *world.designs]
    columns = list(dict.fromkeys(column for key in keys for column in rows[key].columns))
    settings = [setting for setting in WRITTEN if setting != DESIGNER or world.designs]
    table: list[list[Written]] = [[WRITTEN[setting] for setting in settings]]
    if catalogue:
        table[0] += [catalogue.heading(column) for column in columns]
    for key in keys:
        cells = cells_of(world, rows, rows[key])
        cells[DESIGNER] = world.name_of(world.designs[key].owner) if key in world.designs else ""
        own = (_own_cell(rows[key].columns.get(column, "")) for column in columns)
        table.append([*(cells[setting] for setting in settings), *own])
    return table


def cells_of(world: World, rows: CatalogueRows, row: CatalogueRow) -> dict[str, Written]:
    """A row's settings."""
    book = world.house
    is_withdrawn = row.who == (NOBODY,)
    who = ", ".join(world.name_of(one) if one in world.factions else one for one in row.who)
    return {
        "name": row.name,
        "price": _amounts(book, rows, row.price) or (NOT_FOR_SALE if is_withdrawn else "free"),
        "upkeep": _amounts(book, rows, row.upkeep),
        "yield": _amounts(book, rows, row.yields),
        "turns": Decimal(row.turns) or "",
        "needs": row.needs,
        "who": who,
        "most": "" if row.most is None else Decimal(row.most),
        "per_turn": "" if row.per_turn is None else Decimal(row.per_turn),
        "place": "yes" if row.place else "",
        "lasts": Decimal(row.lasts) or "",
        "wear": f"{write_number(row.wear)}%" if row.wear else "",
        "help": row.help,
    }


def _amounts(book: RuleBook, rows: CatalogueRows, amounts: Mapping[str, Decimal]) -> Written:
    money = (money_key(book), next(iter(book.currencies), ""))
    if len(amounts) == 1 and next(iter(amounts)) in money:
        return next(iter(amounts.values()))
    return ", ".join(f"{write_number(amount)} {_name_of(book, rows, name)}" for name, amount in amounts.items())


def _name_of(book: RuleBook, rows: CatalogueRows, name: str) -> str:
    key, _, item = name.partition(".")
    stat = book.stats.get(key) or book.stats[book.currency().id]
    if not item:
        return stat.name
    return stat.member(item) or (rows[item].name if item in rows else item.replace("_", " "))


def _own_cell(cell: str) -> Written:
    figure = number_in(cell)
    return cell if figure is None or cell.endswith("%") else figure
