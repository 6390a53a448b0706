"""A moderator's changes to the map in plain words: `Lisbon to Spain`, `+2 armies in Burgundy`, `fort in Metz: 2`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.core.contract.edit import MAP_EFFECT, Edit
from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.wording.prose import listed, number, shortened
from rules.core.wording.words import pick, slug
from rules.homebrew.atlases.loading import place_stat_called, read_cell
from rules.homebrew.editing.map_rewording import in_usual_form
from rules.homebrew.engine.effects import StatChange, change_place
from rules.homebrew.house.cells import read_figure
from rules.homebrew.house.sections.territory import NOBODY, OWNER
from rules.homebrew.house.stats import StatType
from rules.homebrew.state.board import Board
from rules.homebrew.state.provinces import still_under_way
from rules.homebrew.state.world import World

_CEDING = re.compile(r"(?:(?:cede|give) )?(?P<rest>[^:]+)", re.I)
_TO = re.compile(r" (?:goes |falls )?(?:to|->|→) ", re.I)
_ADDING = re.compile(r"(?P<amount>[-+−–] ?[\d.,]+) (?P<stat>.+?) (?:in|at) (?P<where>.+)", re.I)
_SETTING = re.compile(r"(?P<stat>[^:]+?) (?:in|at|of) (?P<where>[^:]+): ?(?P<value>.*)", re.I)
_AN_AMOUNT = re.compile(r"=|(?:^| )[-+−–] ?[\d$.]")
_FOR = re.compile(r" for ", re.I)
_NOBODY_AT_ALL = (NOBODY, "none", "no-one", "neutral")


@dataclass(frozen=True, slots=True)
class _Cession:
    places: tuple[PlaceId, ...]
    owner: FactionId | None


@dataclass(frozen=True, slots=True)
class _Alteration:
    place: PlaceId
    stat: str
    value: Fraction | str
    replaces: bool
    faction: FactionId | None
    """Whose units, if the words say."""


def cede(world: World, place: PlaceId, faction: FactionId | None) -> Edit:
    """The edit that gives a place to a faction, or to nobody."""
    board = _board(world)
    owner = board.names[faction] if faction else NOBODY
    words = f"{board.name(place)} to {owner}"
    # By number and id, if the names could be read in another way.
    if _read(world, board, words) != _Cession((place,), faction):
        words = f"#{place} to #{faction or ''}"
    return Edit(path=MAP_EFFECT, value=words)


def read_effect(world: World, line: str, own: Sequence[FactionId]) -> Edit | None:
    """The edit that a line means, or None unless it is about the map."""
    board = world.board()
    words = " ".join(line.split()).rstrip(".")
    if board is None:
        return None
    words = in_usual_form(board, words)
    if (effect := _read(world, board, words)) is None:
        return None
    if isinstance(effect, _Alteration) and effect.stat in board.book.units and effect.faction is None:
        province = board.places[effect.place]
        if len(own) == 1 and not (province.owner or province.units or effect.replaces):
            words = f"{words} for {board.names[own[0]]}"
    return Edit(path=MAP_EFFECT, value=words)


def make_effect(world: World, words: str) -> tuple[str, str, str]:
    """Make the change that `read_effect` worded. Returns what it changed, and its value before and after."""
    board = _board(world)
    effect = _read(world, board, words)
    if effect is None:
        raise Refused(f"I cannot read “{shortened(words, 60)}”. Write `Lisbon to Spain`, or `+2 armies in Burgundy`.")
    made = _make_cession(board, effect) if isinstance(effect, _Cession) else _make_alteration(board, effect)
    world.journeys = still_under_way(world.journeys, world.places)
    return made


def _board(world: World) -> Board:
    if (board := world.board()) is None:
        raise Refused("This game has no map. Send one with `/mod map`.")
    return board


def _make_cession(board: Board, cession: _Cession) -> tuple[str, str, str]:
    owners = list(dict.fromkeys(board.places[place].owner for place in cession.places))
    for place in cession.places:
        board.give(place, cession.owner)
    for faction in filter(None, (*owners, cession.owner)):
        board.seat_capital(faction)
    before = listed(board.names[one] if one else NOBODY for one in owners)
    after = board.names[cession.owner] if cession.owner else NOBODY
    return listed(map(board.name, cession.places), most=8), before, after


def _make_alteration(board: Board, effect: _Alteration) -> tuple[str, str, str]:
    province = board.places[effect.place]
    name = board.name(effect.place)
    label = f"{board.book.place_stats[effect.stat].name} in {name}"
    faction = effect.faction or province.owner
    if effect.stat in board.book.units:
        faction = faction or (min(province.units) if len(province.units) == 1 else None)
        if faction is None:
            raise Refused(f"Say whose units in {name} are meant, as in `… in {name} for {min(board.names.values())}`.")
        label += f" ({board.names[faction]})"
    applied = change_place(
        board, StatChange(faction or "", effect.stat, effect.value, replaces=effect.replaces, place=effect.place)
    )
    before, after = (value if isinstance(value, str) else number(value) for value in (applied.before, applied.after))
    return label, before, after


def _read(world: World, board: Board, words: str) -> _Cession | _Alteration | None:
    found = _ADDING.fullmatch(words) or _SETTING.fullmatch(words)
    if found and (stat := place_stat_called(board.book, found["stat"])):
        return _read_alteration(world, board, stat, found.groupdict())
    return _read_cession(world, board, words)


def _read_alteration(world: World, board: Board, key: str, parts: Mapping[str, str]) -> _Alteration | _Cession:
    stat = board.book.place_stats[key]
    where = parts["where"]
    faction = None
    if not board.geography.find(where) and (cuts := list(_FOR.finditer(where))):
        faction = _faction(world, where[cuts[-1].end() :])
        where = where[: cuts[-1].start()]
    place = board.geography.require(where)
    if key == OWNER:
        return _cession(board, [place], _faction(world, parts.get("value", "")))
    if stat.formula:
        raise Refused(f"{stat.name} is a formula. Change one of the stats that it is made of.")
    if (unit := board.book.units.get(key)) and unit.sea != (place in board.geography.seas):
        raise Refused(f"{unit.plural_name} cannot stand in {board.name(place)}.")
    if "value" in parts:
        held = read_cell(key, stat, parts["value"])
        value = held if isinstance(held, str) else Fraction(held)
        return _Alteration(place, key, value, replaces=True, faction=faction)
    if stat.type is StatType.TEXT:
        raise Refused(f"Nothing can be added to text. Write `{stat.name} in {board.name(place)}: new words`.")
    return _Alteration(place, key, Fraction(read_figure(parts["amount"])), replaces=False, faction=faction)


def _read_cession(world: World, board: Board, words: str) -> _Cession | None:
    """Read `Lisbon to Spain`. A name may itself hold `to`, so every cut is tried."""
    if (found := _CEDING.fullmatch(words)) is None or _AN_AMOUNT.search(words):
        return None
    rest = found["rest"]
    geography = board.geography
    cuts = [(rest[: cut.start()], rest[cut.end() :]) for cut in _TO.finditer(rest)]
    for typed, owner in cuts:
        names = [typed] if geography.find(typed) else re.split(r", (?:and )?| and ", typed)
        if any(map(geography.find, names)) or (typed, owner) == cuts[-1]:
            return _cession(board, list(map(geography.require, names)), _faction(world, owner))
    return None


def _cession(board: Board, places: list[PlaceId], owner: FactionId | None) -> _Cession:
    for place in places:
        if place in board.geography.seas:
            raise Refused(f"{board.name(place)} is a sea, which nobody can own.")
    return _Cession(tuple(places), owner)


def _faction(world: World, typed: str) -> FactionId | None:
    names = {faction: world.name_of(faction) for faction in world.active}
    if slug(typed) in ("", *_NOBODY_AT_ALL) and slug(typed) not in map(slug, names.values()):
        return None
    return pick(typed.removeprefix("#"), names, "faction")
