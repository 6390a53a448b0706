"""The rule file: a rule book and the factions that start under it."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter, ValidationInfo, model_validator

from rules.core.contract.scenario import FEWEST_SEATS, MOST_SEATS, PROOFREAD, Scenario
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.maps.atlas import MOST_PLACES, HexColour
from rules.core.wording.words import pick, slug
from rules.homebrew.atlases.loading import book_for, load_first_map
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import read_holding, read_label, split_progress
from rules.homebrew.house.parts import ANY_CASE, CellsByName, Label, RuleFilePart
from rules.homebrew.house.sections.territory import Territory
from rules.homebrew.names import FACTION_NAMES
from rules.homebrew.proofreading import proofread
from rules.homebrew.state.nation import Nation
from rules.homebrew.state.world import World


class FactionSetup(RuleFilePart):
    """A faction as a rule file lists it."""

    name: Label
    stats: CellsByName = Field(default_factory=dict)
    """Only those that differ from their `start`."""
    places: tuple[str, ...] = Field(default=(), max_length=MOST_PLACES)
    """On the map. The first is its capital."""
    colour: Annotated[HexColour | None, ANY_CASE] = None
    moderator: bool = False
    """The moderators run it."""


def _as_table(entry: Any) -> Any:
    return {"name": entry} if isinstance(entry, str) else entry


_FactionSetups = list[Annotated[FactionSetup, BeforeValidator(_as_table)]]
FACTION_SETUPS = TypeAdapter(_FactionSetups)


class RuleFile(Scenario, RuleBook):
    """A whole rule file: its rule book and its factions."""

    factions: _FactionSetups = Field(default_factory=list, max_length=MOST_SEATS)
    """Seats are filled from the top, and any beyond the list are made up."""

    @model_validator(mode="before")
    @classmethod
    def _a_seat_for_each_faction(cls, data: Any) -> Any:
        listed = data.get("factions") if isinstance(data, Mapping) else None
        if isinstance(listed, list) and FEWEST_SEATS <= len(listed) <= MOST_SEATS:
            return {"seats": len(listed), **data}
        return data

    @model_validator(mode="after")
    def _can_be_set_up(self, info: ValidationInfo) -> Self:
        check = info.context[PROOFREAD] if info.context else proofread
        check(self)
        if self.house:
            raise ValueError("house: a rule file is all house rules, so write each figure where it is used")
        seen = set()
        for number, setup in enumerate(self.factions, 1):
            if slug(setup.name) in seen:
                raise ValueError(f"factions.{number}: there is already a faction called {setup.name}")
            seen.add(slug(setup.name))
            if setup.places and self.map is None:
                raise ValueError(f"factions.{number}.places: this needs a [map] section, even an empty one")
            try:
                _nation(self, setup)
            except Refused as refusal:
                raise ValueError(f"factions.{number}.stats ({setup.name}): {refusal}") from None
        if seen:
            self._require_known_members(seen)
        return self

    def _require_known_members(self, factions: set[str]) -> None:
        for key, charter in self.blocs.items():
            named = () if isinstance(charter.members, str) else charter.members
            if strangers := [name for name in named if slug(name) not in factions]:
                raise ValueError(f"blocs.{key}.members: `factions` has nobody called {strangers[0]}")

    @property
    def book(self) -> RuleBook:
        settings = _spelled_out(self, self._defaults) if self._defaults else self.model_dump()
        return RuleBook.model_validate({name: settings[name] for name in RuleBook.model_fields})


def _spelled_out(written: Any, earlier: Any) -> Any:
    """A part of a rule file as data, with whatever it leaves unsaid as an earlier release read the same file."""
    if isinstance(written, BaseModel) and isinstance(earlier, BaseModel):
        data = earlier.model_dump()
        for name in written.model_fields_set & data.keys():
            data[name] = _spelled_out(getattr(written, name), getattr(earlier, name))
        return data
    if isinstance(written, dict) and isinstance(earlier, dict):
        return {key: _spelled_out(entry, earlier.get(key)) for key, entry in written.items()}
    if isinstance(written, tuple) and isinstance(earlier, tuple) and len(written) == len(earlier):
        return tuple(map(_spelled_out, written, earlier))
    return written


def _nation(book: RuleBook, setup: FactionSetup) -> Nation:
    nation = Nation(name=setup.name, colour=setup.colour, for_moderators=setup.moderator)
    stored = {key: stat.name for key, stat in book.stats.items() if not stat.formula}
    for typed, text in setup.stats.items():
        key = pick(typed, stored, "stat that can be set")
        stat = book.stats[key]
        if stat.rungs and (purchase := book.paid_toward(key)):
            text, progress = split_progress(text)
            if progress:
                nation.paid[purchase] = progress[0]
        nation.stats_like(stat)[key] = read_holding(stat, text)
    return nation


def _setups(file: RuleFile, dice: Dice) -> Iterator[FactionSetup]:
    """Each seat's faction: the owners that a map names, then those listed, then made-up ones."""
    listed = {slug(setup.name): setup for setup in file.factions}
    owners = file.uploaded_atlas.owners if file.uploaded_atlas else []
    for owner in owners:
        yield listed.pop(slug(owner)) if slug(owner) in listed else FactionSetup(name=read_label(owner))
    yield from listed.values()
    for name in FACTION_NAMES.names(dice.random("names"), [*owners, *(setup.name for setup in file.factions)]):
        yield FactionSetup(name=name)


def set_up(file: RuleFile, seats: int, dice: Dice) -> World:
    """A new game under a rule file."""
    setups = {slug(setup.name): setup for setup in islice(_setups(file, dice), seats)}
    book = file.book
    atlas = file.uploaded_atlas
    if atlas:
        if len(atlas.owners) > seats:
            raise Refused(f"The map names {len(atlas.owners)} owners, and the game has only {seats} factions.")
        book = book_for(book, atlas)
    world = World.model_construct(house=book, factions={key: _nation(book, setup) for key, setup in setups.items()})
    if book.map:
        load_first_map(world, atlas, {key: setup.places for key, setup in setups.items()}, dice.random("map"))
    return World(**dict(world))


def set_up_on_earth(file: RuleFile, seats: int, dice: Dice) -> World:
    territory = (file.map or Territory()).model_copy(update={"source": "earth"})
    return set_up(file.model_copy(update={"map": territory}), seats, dice)
