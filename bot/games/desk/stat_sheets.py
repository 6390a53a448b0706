"""`/mod sheet`: taking every faction's stats as a stat sheet, and sending it back changed."""

from bot.games.access import Moderator, action
from bot.games.desk.revisions import SheetFormat, preview_of, revise
from bot.games.shared import audit
from bot.games.storage.positions import Position
from bot.messages import File, Message
from bot.statsheets.columns import tables_of
from bot.statsheets.files import read_grids, write_csv, write_xlsx
from bot.statsheets.reading import StatSheetChanges, read_stat_sheet
from rules.core.wording.pages import Page, Section
from rules.core.wording.prose import count
from rules.core.wording.words import slug


@action(Moderator)
def export_sheet(moderator: Moderator, extension: SheetFormat) -> Message:
    campaign = moderator.campaign
    data = campaign.workers.run(_write_stat_sheet, campaign.position, campaign.game.name, extension)
    audit.record(campaign, moderator.caller, "Took the stat sheet, with every faction's secrets.")
    lead = "This holds every faction's secrets. Edit it, and send it back with `/mod sheet file:`."
    name = f"{slug(campaign.game.name)}-turn-{campaign.state.turn}.{extension}"
    return Message(Page("", f"{lead} A blank cell changes nothing."), files=[File(name, data)])


def _write_stat_sheet(position: Position, title: str, extension: SheetFormat) -> bytes:
    write = write_xlsx if extension == "xlsx" else write_csv
    return write(tables_of(position.rules, position.state, title))


def _read_stat_sheet(position: Position, file: File) -> StatSheetChanges:
    return read_stat_sheet(position.rules, position.state, read_grids(file.data, file.name))


@action(Moderator)
def import_sheet(moderator: Moderator, file: File) -> Message:
    campaign = moderator.campaign
    campaign.require_running()
    reading = campaign.workers.run(_read_stat_sheet, campaign.position, file)
    notes = Section("Take note", reading.notes)
    if not reading.changes:
        return preview_of(f"{file.name} changes nothing", [notes])
    summary = [Section("Changes", reading.changes), notes]
    done = f"Made {count(len(reading.changes), 'change')} from {file.name}."
    return revise(moderator, reading.edits, "Stat sheet", summary, done)
