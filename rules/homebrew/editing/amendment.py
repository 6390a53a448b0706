"""Changing the rule book in the middle of a game, and carrying every faction's stats over to the new one."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

import tomli_w
from pydantic import ValidationError

from rules.core.contract.edit import Edit
from rules.core.contract.moderating import Amendment, SameRules
from rules.core.contract.scenario import PROOFREAD, read_toml
from rules.core.dice import private_random
from rules.core.errors import Refused
from rules.core.history.resolve import copy_of
from rules.core.maps.atlas import Atlas
from rules.core.model import explain
from rules.core.state import SETUP_TURN
from rules.core.wording.pages import Section
from rules.core.wording.prose import listed, shortened
from rules.homebrew.atlases.loading import book_for, load_first_map, load_revised_map, picture_key
from rules.homebrew.editing.lobby import deal_again, nations_for
from rules.homebrew.editing.map_differences import map_changes
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.nations import ALWAYS
from rules.homebrew.mechanics.listing import MECHANICS
from rules.homebrew.mechanics.nations.lifecycle import change_nations
from rules.homebrew.proofreading import doubts_about, proofread
from rules.homebrew.scenario import RuleFile
from rules.homebrew.state.nation import Nation
from rules.homebrew.state.world import World

_LOSSES = "What factions lose or have altered"
_PLAIN_SETTINGS = ("title", "credit", "calendar", "projects")
"""Any other is a section, whose entries are compared one by one."""


def write_rules(world: World) -> str:
    """Today's rules as a rule file."""
    return tomli_w.dumps({"version": 1, "ruleset": "homebrew", **_settings(world.house)}, multiline_strings=True)


def _settings(book: RuleBook) -> dict[str, Any]:
    """The rule book as a file's data, without its defaults or the catalogue's uploaded rows."""
    return book.model_dump(mode="json", exclude_defaults=True, exclude={"catalogue": {"sheet"}})


def _with_its_catalogue(data: dict[str, Any], world: World) -> dict[str, Any]:
    """A rule file's data with the game's catalogue, which it keeps even if the file says nothing of one."""
    catalogue = world.house.catalogue
    written = data.get("catalogue", {})
    if catalogue is None or not (catalogue.sheet or world.designs) or not isinstance(written, dict):
        return data
    return {**data, "catalogue": {"stat": catalogue.stat, **written, "sheet": catalogue.sheet}}


def amend(world: World, text: str) -> Amendment:
    """The amendment that puts a game under a new rule file.

    A game keeps its map under a file that says nothing of one.
    """
    context = {PROOFREAD: lambda book: proofread(book, world.house)}
    data = read_toml(text)
    if world.house.map:
        data.setdefault("map", _settings(world.house)["map"])
    try:
        book = RuleFile.model_validate(_with_its_catalogue(data, world), context=context).book
    except ValidationError as error:
        raise Refused(f"The rule file has a problem. {explain(error)}") from None
    return _amendment(world, book)


def add_stat(world: World, typed: Mapping[str, str]) -> Amendment:
    """The amendment that adds one stat, from the settings typed for `/mod stat`."""
    stat: dict[str, Any] = {setting: value for setting, value in typed.items() if value}
    if "rungs" in stat:
        stat["rungs"] = [rung for rung in re.split(r"[,;>]", stat["rungs"]) if rung.strip()]
    if (key := key_of(typed["name"])) in world.house.stats:
        raise Refused(f"There is already a stat called {world.house.stats[key].name}.")
    settings = _with_its_catalogue(_settings(world.house), world)
    if stat.pop("players_set", None):
        if stat.keys().isdisjoint(("type", "start", "rungs", "formula")):
            # What players write for themselves is usually words, such as a motto.
            stat["type"] = "text"
        nations = settings.setdefault("nations", {})
        nations["players_set"] = {**nations.get("players_set", {}), key: ALWAYS}
    try:
        book = RuleBook.model_validate({**settings, "stats": {**settings.get("stats", {}), key: stat}})
        proofread(book, world.house)
    except ValidationError as error:
        raise Refused(f"That stat has a problem. {explain(error)}") from None
    except ValueError as error:
        raise Refused(f"That stat has a problem. {error}.") from None
    return _amendment(world, book)


def _amendment(world: World, book: RuleBook) -> Amendment:
    if book.as_json == world.house.as_json:
        raise SameRules("Those are the rules that the game already has.")
    amended, losses = _carried_over(world, book)
    if book.map and not world.atlas:
        load_first_map(amended, None, {}, _own_random(world))
    changed = list(_differences(_settings(world.house), _settings(book))) or ["Only the order of the rules changes."]
    summary = [Section("Rules", changed), Section(_LOSSES, losses), Section("Warnings", doubts_about(book))]
    return Amendment(_edits(world, amended), summary)


def amend_map(world: World, atlas: Atlas) -> Amendment:
    """The amendment that gives a game that map. Before the game starts, the owners that it names become factions."""
    changes = nations_for(world, atlas) if world.turn == SETUP_TURN else []
    if not changes:
        return _with_map(world, atlas)
    peopled = copy_of(world)
    news = [change_nations(MECHANICS, peopled, change).news for change in changes]
    rest = _with_map(peopled, atlas, may_be_the_same=True)
    return Amendment([*map(Edit.of_nations, changes), *rest.edits], [Section("Factions", news), *rest.summary])


def _with_map(world: World, atlas: Atlas, *, may_be_the_same: bool = False) -> Amendment:
    book = book_for(world.house, atlas)
    try:
        proofread(book, world.house)
    except ValueError as error:
        raise Refused(f"That map does not fit the rules. {error}.") from None
    amended, _ = _carried_over(world, book)
    # The numbers on a first picture have nothing to do with those of a map that the rules drew.
    if world.atlas and bool(picture_key(world)) == bool(atlas.picture):
        load_revised_map(amended, atlas)
        if world.turn == SETUP_TURN:
            deal_again(world, amended, _own_random(world))
    else:
        amended.journeys = []
        amended.pending = [one for one in amended.pending if not one.places]
        load_first_map(amended, atlas, {}, _own_random(world))
    edits = _edits(world, amended)
    if not edits and not may_be_the_same:
        raise Refused("That is the map that the game already has.")
    rules = list(_differences(_settings(world.house), _settings(book)))
    return Amendment(edits, [Section("", list(map_changes(world, amended))), Section("Rules", rules)])


def _own_random(world: World) -> Random:
    """A source of chance for dealing a map. What it chooses is written into the edits, so it is never needed again."""
    return private_random(world.digest(), "map")


def _carried_over(world: World, book: RuleBook) -> tuple[World, list[str]]:
    """The game under new rules, and a line for each thing that could not be kept as it was."""
    nations = {
        key: Nation(name=one.name, seat=one.seat, active=one.active, colour=one.colour)
        for key, one in world.factions.items()
    }
    amended = World.model_construct(turn=world.turn, house=book, factions=nations, ending=world.ending)
    losses = defaultdict(list)
    for mechanic in MECHANICS:
        for loss, detail in mechanic.carry_over(world, amended):
            losses[loss].append(detail)
    return amended, [f"{loss}: {listed(details, most=8)}." for loss, details in losses.items()]


def _edits(world: World, amended: World) -> list[Edit]:
    edits = [Edit(path="house", value=amended.house.as_json)] if amended.house.as_json != world.house.as_json else []
    for faction, nation in amended.factions.items():
        if nation != world.factions[faction]:
            edits.append(Edit(path=f"factions.{faction}", value=nation.model_dump_json()))
    before, after = (one.model_dump(mode="json", exclude={"house", "factions"}) for one in (world, amended))
    for field, value in after.items():
        if value != before[field]:
            edits.append(Edit(path=field, value=value if isinstance(value, str) else json.dumps(value)))
    return edits


def _differences(old: Any, new: Any, place: str = "") -> Iterator[str]:
    old = _by_name(old)
    new = _by_name(new)
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            empty: object = {} if not place and key not in _PLAIN_SETTINGS else None
            yield from _differences(old.get(key, empty), new.get(key, empty), f"{place}.{key}".lstrip("."))
    elif old != new:
        if old is None:
            yield f"New: {place} ({_said(new)})"
        elif new is None:
            yield f"Removed: {place} ({_said(old)})"
        else:
            yield f"{place}: {_said(old)} → {_said(new)}"


def _by_name(value: Any) -> Any:
    """A list of named tables by name, so that a step that is put in among others does not seem to change them all."""
    if isinstance(value, list) and value and all(isinstance(row, dict) and "name" in row for row in value):
        named = {row["name"]: row for row in value}
        return named if len(named) == len(value) else value
    return value


def _said(value: Any) -> str:
    if isinstance(value, dict):
        return shortened(", ".join(f"{key}: {_said(item)}" for key, item in value.items()), 160)
    if isinstance(value, list):
        return shortened(", ".join(map(_said, value)), 160)
    return shortened(str(value), 160)
