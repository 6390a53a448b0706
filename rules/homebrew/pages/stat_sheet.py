"""The stat sheet as a moderator would keep it by hand: a column for each stat, in the rule book's own words."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial

from rules.core.contract.edit import Edit
from rules.core.contract.moderating import Column
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.wording.words import slug, write_number
from rules.homebrew.engine.position import FactionPosition, position_of
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house import cells
from rules.homebrew.house.book import RuleBook
from rules.homebrew.state.nation import STAT_FIELDS, Project
from rules.homebrew.state.world import World

UNKNOWN = "cannot be worked out"


def value_of(position: FactionPosition, key: str) -> str | Decimal:
    """A faction's stat as its cell shows it."""
    book = position.book
    stat = position.book.stats[key]
    if stat.formula:
        try:
            value = Scope(position).look_up(key)
        except FormulaError:
            return UNKNOWN
        return value if isinstance(value, str) else stat.rounded(value)
    if isinstance(holding := position.nation.holding(key, stat), Decimal):
        return holding
    purchase = book.paid_toward(key) if stat.rungs else None
    paid = f" ({progress_of(position, purchase)})" if purchase and position.nation.paid.get(purchase) else ""
    return cells.write_holding(stat, holding) + paid


def progress_of(position: FactionPosition, purchase: str) -> str:
    """What is paid toward a purchase, out of its price, as in `1/3`."""
    price = "?"
    with suppress(FormulaError):
        price = write_number(sum(Scope(position).price(position.book.purchases[purchase].price).values()))
    return f"{write_number(position.nation.paid.get(purchase, 0))}/{price}"


def write_project(book: RuleBook, project: Project) -> str:
    bonus = f" ({cells.write_bonus(book.stats, project.bonus)})" if project.bonus else ""
    return f"{project.name}{bonus} ({write_number(project.paid)}/{write_number(project.price)})"


def columns(world: World) -> list[Column]:
    """The columns of the stat sheet, each able to show its cells and to turn a changed one into edits."""
    return list(_columns(world))


def _columns(world: World) -> Iterator[Column]:
    book = world.house
    for key, stat in book.stats.items():
        edits = None if stat.formula else partial(_stat_edits, world, key)
        yield Column(stat.name, partial(_stat_cell, world, key), edits, (key,))
    beside_a_rung = {book.paid_toward(key) for key, stat in book.stats.items() if stat.rungs}
    for key, purchase in book.purchases.items():
        if purchase.instalments and key not in beside_a_rung:
            yield _tally(world, f"{purchase.name} paid", "paid", key)
        if purchase.most:
            yield _tally(world, f"{purchase.name} bought", "bought", key)
    if book.projects:
        yield Column("Projects", partial(_projects_cell, world), partial(_project_edits, world))


def _stat_cell(world: World, key: str, faction: FactionId) -> str | Decimal:
    return value_of(position_of(world, faction), key)


def _stat_edits(world: World, key: str, faction: FactionId, text: str) -> list[Edit]:
    stat = world.house.stats[key]
    nation = world.factions[faction]
    edits = []
    if stat.rungs:
        text, progress = cells.split_progress(text)
        if purchase := world.house.paid_toward(key):
            edits += _tally_edits(world, "paid", purchase, faction, write_number(progress[0] if progress else 0))
        elif progress:
            raise Refused(f"No purchase raises {stat.name} in instalments, so it can have no progress.")
    if (holding := cells.read_holding(stat, text)) != nation.holding(key, stat):
        value = write_number(holding) if isinstance(holding, Decimal) else holding
        typed = json.dumps(value) if isinstance(value, dict) else f"={value}"
        edits.append(Edit(path=f"factions.{faction}.{STAT_FIELDS[stat.type]}.{key}", value=typed))
    return edits


def _tally(world: World, heading: str, table: str, key: str) -> Column:
    def show(faction: FactionId) -> Decimal:
        return Decimal(getattr(world.factions[faction], table).get(key, 0))

    return Column(heading, show, partial(_tally_edits, world, table, key))


def _tally_edits(world: World, table: str, key: str, faction: FactionId, text: str) -> list[Edit]:
    tallies = getattr(world.factions[faction], table)
    amount = cells.read_figure(text)
    if amount == tallies.get(key, 0):
        return []
    entry = key if key in tallies else f"+{key}"
    return [Edit(path=f"factions.{faction}.{table}.{entry}", value=f"={write_number(amount)}")]


def _projects_cell(world: World, faction: FactionId) -> str:
    projects = world.factions[faction].projects.values()
    return "; ".join(write_project(world.house, project) for project in projects) or cells.EMPTY


def _project_edits(world: World, faction: FactionId, text: str) -> list[Edit]:
    """The edits for a changed cell of projects.

    A new project that is fully paid counts as finished, its bonus being on the sheet already.
    """
    known = world.factions[faction].projects
    projects = {}
    entries = [] if cells.is_empty(text) else re.split(r"[;\n]|(?<=\d\)),", text)
    for entry in filter(str.strip, entries):
        name, bonus, paid, price = cells.read_project(world.house.stats, entry)
        finished = paid >= price and (slug(name) not in known or known[slug(name)].finished)
        projects[slug(name)] = {"name": name, "price": price, "paid": paid, "bonus": bonus, "finished": finished}
    if projects == {key: project.model_dump() for key, project in known.items()}:
        return []
    return [Edit(path=f"factions.{faction}.projects", value=json.dumps(projects, default=str))]
