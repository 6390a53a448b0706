"""Changing many things at once between turns: stat sheets, and rules that a moderator wrote."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from bot.games import audit, history
from bot.games.access import Moderator, action
from bot.games.desk import editing
from bot.games.positions import Position
from bot.messages import File, Message
from bot.statsheets.columns import tables_of
from bot.statsheets.files import read_grids, write_csv, write_xlsx
from bot.statsheets.reading import StatSheetChanges, read_stat_sheet
from rules.core.contract.edit import Edit
from rules.core.contract.moderating import Amendment, OwnRules, SameRules
from rules.core.contract.nation_changes import Founding
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.errors import Refused
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count
from rules.core.wording.words import slug

SheetFormat = Literal["xlsx", "csv"]

_MOST_LINES_SHOWN = 30


@action(Moderator)
def export_sheet(moderator: Moderator, extension: SheetFormat) -> Message:
    campaign = moderator.campaign
    data = campaign.workers.run(_write_sheet, campaign.position, campaign.game.name, extension)
    audit.record(campaign, moderator.caller, "Took the stat sheet, with every faction's secrets.")
    lead = "This holds every faction's secrets. Edit it, and send it back with `/mod sheet file:`."
    name = f"{slug(campaign.game.name)}-turn-{campaign.state.turn}.{extension}"
    return Message(Page("", f"{lead} A blank cell changes nothing."), files=[File(name, data)])


def _write_sheet(position: Position, title: str, extension: SheetFormat) -> bytes:
    write = write_xlsx if extension == "xlsx" else write_csv
    return write(tables_of(position.rules, position.state, title))


def _read_sheet(position: Position, file: File) -> StatSheetChanges:
    return read_stat_sheet(position.rules, position.state, read_grids(file.data, file.name))


@action(Moderator)
def import_sheet(moderator: Moderator, file: File) -> Message:
    campaign = moderator.campaign
    campaign.require_running()
    reading = campaign.workers.run(_read_sheet, campaign.position, file)
    notes = Section("Take note", reading.notes)
    if not reading.changes:
        return preview_of(f"{file.name} changes nothing", [notes])
    summary = [Section("Changes", reading.changes), notes]
    done = f"Made {count(len(reading.changes), 'change')} from {file.name}."
    return revise(moderator, reading.edits, "Stat sheet", summary, done)


def _own_rules(rules: AnyRuleSet) -> OwnRules[Any]:
    if rules.own_rules is None:
        raise Refused(f"{rules.title} has no rule file. Change its house rules with `/mod edit`.")
    return rules.own_rules


def _amendment(position: Position, text: str, first_text: str) -> Amendment:
    """The new rules, and then the factions that the file adds to the game."""
    try:
        amendment = _own_rules(position.rules).amend(position.state, text)
    except SameRules:
        if not (newcomers := _unknown_factions(position, text)):
            raise
        amendment = Amendment([], [])
    else:
        newcomers = _added_factions(position, text, first_text)
    founded = Section("New factions", [one.name for one in newcomers])
    return Amendment([*amendment.edits, *map(Edit.of_nations, newcomers)], [*amendment.summary, founded])


def _listed_factions(rules: AnyRuleSet, text: str) -> dict[str, Founding]:
    return {slug(one.name): one for one in rules.nations.listed_in(text)} if rules.nations else {}


def _unknown_factions(position: Position, text: str) -> list[Founding]:
    """Those that a file lists, and that the game has never had. A faction's id is its first name."""
    factions = position.state.factions
    known = {*factions, *(slug(faction.name) for faction in factions.values())}
    return [one for key, one in _listed_factions(position.rules, text).items() if key not in known]


def _added_factions(position: Position, text: str, first_text: str) -> list[Founding]:
    """Not those that the game had no seats for at its creation, nor the factions of some other game's file."""
    unknown = _unknown_factions(position, text)
    passed_over = _listed_factions(position.rules, first_text)
    if len(unknown) == len(_listed_factions(position.rules, text)) > 1:
        return []
    return [one for one in unknown if slug(one.name) not in passed_over]


def _new_stat(position: Position, settings: Mapping[str, str]) -> Amendment:
    return _own_rules(position.rules).add_stat(position.state, settings)


@action(Moderator)
def export_rules(moderator: Moderator) -> Message:
    campaign = moderator.campaign
    file = File(f"{slug(campaign.game.name)}.toml", _own_rules(campaign.rules).write(campaign.state).encode())
    audit.record(campaign, moderator.caller, "Took the rule file, with its secret rules.")
    lead = "These are today's rules, secret ones included. Edit them, and send them back with `/mod amend file:`."
    return Message(Page("", lead), files=[file])


@action(Moderator)
def amend(moderator: Moderator, text: str) -> Message:
    campaign = moderator.campaign
    amendment = campaign.workers.run(_amendment, campaign.position, text, history.scenario_of(campaign))
    return revise(moderator, amendment.edits, "Amendment", amendment.summary, "The rules are amended.")


@action(Moderator)
def add_stat(moderator: Moderator, settings: Mapping[str, str]) -> Message:
    campaign = moderator.campaign
    amendment = campaign.workers.run(_new_stat, campaign.position, settings)
    done = f"Every faction now has {settings['name']}. Set its values with `/mod edit` or `/mod sheet`."
    return revise(moderator, amendment.edits, "Amendment", amendment.summary, done)


def revise(
    moderator: Moderator,
    edits: Sequence[Edit],
    reason: str,
    summary: Sequence[Section],
    done: str,
    files: Sequence[File] = (),
) -> Message:
    """Show what the edits do and, once that is confirmed, make them. Players may read `reason`."""
    prepared = editing.prepare(moderator.campaign, edits, reason)
    name_of = moderator.campaign.state.name_of
    lost = [f"{name_of(faction)}: {order}" for faction, one in prepared.expected.items() for order in one.dropped]
    preview = preview_of(reason, [*summary, Section("Orders that will be dropped", lost)])
    moderator.confirm("Make these changes?", replace(preview, files=[*preview.files, *files]))
    said = "; ".join(_text(line) for section in summary for line in section.lines)
    return Message(Page("", done, [editing.put_in_force(moderator, prepared, f"{reason}: {said}")]))


def _text(line: str | Line) -> str:
    return line if isinstance(line, str) else line.text


def preview_of(title: str, sections: Sequence[Section]) -> Message:
    """A long one is cut short, and attached in full."""
    shown = []
    for section in sections:
        more = len(section.lines) - _MOST_LINES_SHOWN
        rest = [f"And {more:,} more, in the attached file."] * (more > 0)
        shown.append(Section(section.title, [*section.lines[:_MOST_LINES_SHOWN], *rest]))
    whole = "\n\n".join("\n".join([one.title, *map(_text, one.lines)]) for one in sections if one.lines)
    is_long = any(len(section.lines) > _MOST_LINES_SHOWN for section in sections)
    return Message(Page(title, "", shown), files=[File("changes.txt", whole.encode())] * is_long)
