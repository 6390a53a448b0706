"""Giving a game on a table a catalogue."""

from bot.games.desk.effect_text import read_effects
from bot.statsheets.files import read_grids
from rules.core.history.edits import apply_edits
from rules.homebrew import RULES


def upload(table, sheet, name="prices.csv"):
    """Send a sheet, as text or bytes. Gives the preview's lines by section."""
    data = sheet.strip().encode() if isinstance(sheet, str) else sheet
    amendment = RULES.catalogue.amend(table.state, read_grids(data, name))
    table.state = apply_edits(RULES, table.state, amendment.edits).state
    return {section.title: list(section.lines) for section in amendment.summary}


def rule(table, effects, *concerned):
    """Make a ruling's effects."""
    table.state = apply_edits(RULES, table.state, read_effects(RULES, table.state, effects, concerned)).state


def things(table, faction="avon"):
    return table[faction].lists["items"]


def rows(table):
    """Each row's settings, where they are not the usual ones, by name."""
    dumps = (row.model_dump(exclude_defaults=True) for row in table.view("avon").own.rows.values())
    return {dump.pop("name"): dump for dump in dumps}
