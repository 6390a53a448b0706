"""Checking files."""

import json
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import (
    AsJson,
    CatalogueSheet,
    Export,
    choose_rules,
    progress,
    read_bytes,
    read_export,
    with_catalogue,
)
from bot.cli.map_files import PICTURE_SUFFIXES, check_map
from rules.core.errors import Refused

_SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

StatSheetRules = Annotated[
    str | None, typer.Option("--rules", metavar="RULESET", help="Read the file as a stat sheet for this game.")
]


def check(
    file: Path,
    rules: StatSheetRules = None,
    as_json: AsJson = False,
    places: Annotated[Path | None, typer.Option(metavar="SHEET", help="A map's places sheet.")] = None,
    painted: Annotated[Path | None, typer.Option(metavar="COPY", help="A map's copy in the nations' colours.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="For a map's numbered picture and sheet.")] = None,
    catalogue: CatalogueSheet = None,
) -> None:
    """Read a scenario, rule file, stat sheet, catalogue, ship report or map, and print what it says."""
    if catalogue:
        _check_catalogue(str(file), catalogue, as_json=as_json)
        return
    if places or painted or out or file.suffix.lower() in PICTURE_SUFFIXES:
        check_map(file, places, painted, out, as_json=as_json)
        return
    is_stat_sheet = rules is not None or file.suffix.lower() in _SPREADSHEET_SUFFIXES
    understood = _read_stat_sheet(file, rules) if is_stat_sheet else _read_document(file)
    if as_json:
        typer.echo(json.dumps(understood, default=_for_json, ensure_ascii=False, indent=2))
        return
    for name, value in understood.items():
        if isinstance(value, Mapping):
            value = "".join(f"\n  {heading}: {cell}" for heading, cell in value.items()) or None
        shown = ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
        typer.echo(f"{name}: {'not given' if shown is None else shown}")


def _check_catalogue(game: str, sheet: Path, *, as_json: bool) -> None:
    from rules.core.balance.simulation import started

    rules, text = choose_rules(game)
    scenario = rules.read_scenario(text)
    state, amendment = with_catalogue(rules, started(rules, scenario.seats, 0, scenario), sheet)
    if as_json:
        headings, *rows = rules.require_catalogue().write(state)
        filled = [{heading: cell for heading, cell in zip(headings, row, strict=True) if cell != ""} for row in rows]
        typer.echo(json.dumps({"rows": filled}, default=_for_json, ensure_ascii=False, indent=2))
        return
    for section in amendment.summary:
        if section.lines:
            typer.echo("\n  ".join([section.title, *map(str, section.lines)]))


def _read_document(file: Path) -> Mapping[str, object]:
    from bot.uploads import decode_text
    from rules.registry import RULE_SETS

    text = decode_text(read_bytes(file), file.name)
    documents = (rules.documents.inspect(text) for rules in RULE_SETS.values() if rules.documents)
    return next((found for found in documents if found is not None), None) or _read_scenario(text, file)


def _read_stat_sheet(file: Path, game: str | None) -> Mapping[str, object]:
    from bot.statsheets import summary
    from bot.statsheets.files import read_grids
    from rules.core.balance.simulation import started

    grids = read_grids(read_bytes(file), file.name)
    if game is None:
        return summary.as_written(grids)
    rules, text = choose_rules(game)
    scenario = rules.read_scenario(text)
    return summary.as_applied(rules, started(rules, scenario.seats, 0, scenario), grids)


def _for_json(value: object) -> object:
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return str(value)


def _read_scenario(text: str, file: Path) -> Mapping[str, object]:
    from rules.core.balance.simulation import started
    from rules.registry import rules_of_scenario

    if "ruleset" not in text and file.suffix.lower() != ".toml":
        raise Refused(f"{file.name} is not a scenario, a rule file or a ship report. For a stat sheet, add --rules.")
    rules = rules_of_scenario(text)
    scenario = rules.read_scenario(text)
    state = started(rules, scenario.seats, 0, scenario)
    doubts = rules.own_rules.doubts(state) if rules.own_rules else ()
    summary: dict[str, object] = {
        "ruleset": rules.id,
        "title": scenario.title,
        "factions": [state.name_of(faction) for faction in state.seats],
    }
    if rules.columns:
        summary["stats"] = [one.heading for one in rules.columns(state)]
    else:
        summary["house_rules"] = scenario.house
    summary["orders"] = [kind.kind for kind in rules.order_kinds(state.house)]
    if doubts:
        summary["warnings"] = doubts
    return summary


def verify(export: Export) -> None:
    """Check an exported game's secrets, rolls and ledgers, and replay the turns that the installed rules can."""
    from bot.games.record import verification

    archive = read_export(export)
    with progress() as bar:
        checked = bar.track(verification.verify(archive), total=len(archive.history), description="Checking")
        lines = verification.summary(archive.game, checked)
    typer.echo("\n".join(lines))
