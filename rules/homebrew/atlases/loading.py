"""Taking a map into a game, taking a revised one, and giving today's back."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from decimal import Decimal
from random import Random

from pydantic import ValidationError

from rules.core.errors import Refused
from rules.core.maps.atlas import Atlas, PlaceId
from rules.core.maps.palette import unused_colours
from rules.core.model import FactionId, explain
from rules.core.wording.prose import shortened
from rules.core.wording.words import is_number, pick, slug, stems, write_number
from rules.homebrew.atlases.homelands import deal_homelands
from rules.homebrew.atlases.sources import CONTINENT, atlas_from
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import read_holding
from rules.homebrew.house.sections.territory import CAPITAL, OWNER
from rules.homebrew.house.stats import Stat
from rules.homebrew.state.board import Board
from rules.homebrew.state.geography import StoredMap, geography_of
from rules.homebrew.state.provinces import Province, still_under_way
from rules.homebrew.state.world import World

_USUAL_CLAIM = {
    "per_turn": 3,
    "requires": "place.distance = 1",
    "needs": "a border with your land",
    "rivals": "moderator",
}
_FOR_MODERATORS = frozenset(stems("gm mod moderator secret hidden private notes comments remarks"))
"""A new column with one of these in its heading is not shown to players."""
_YES = ("yes", "y", "x", "true", "1", CAPITAL)
_NO = ("no", "n", "false", "0", "")

_Launched = Counter[tuple[PlaceId, FactionId | None, str]]
"""The ships that rows have given to coasts so far, by their sea, owner and kind. Two coasts may share a sea."""


def place_stat_called(book: RuleBook, typed: str) -> str | None:
    """The key of the place's stat, or the kind of unit, that a moderator's words name."""
    names = {stems(name): key for key, unit in book.units.items() for name in unit.spoken_names}
    names |= {stems(stat.name): key for key, stat in book.place_stats.items()}
    return key_of(typed) if key_of(typed) in book.place_stats else names.get(stems(typed))


def read_cell(key: str, stat: Stat, text: str) -> Decimal | str:
    """Read the value of a place's stat, as a moderator writes it."""
    if key == CAPITAL:
        if slug(text) not in (*_YES, *_NO):
            raise Refused(f"“{shortened(text, 40)}” is neither yes nor no.")
        return Decimal(slug(text) in _YES)
    held = read_holding(stat, text)
    assert not isinstance(held, dict)
    return held


def book_for(book: RuleBook, atlas: Atlas) -> RuleBook:
    """The rule book with a stat for each new column.

    Rules that never had a map get one, and simple claims if they have none.
    """
    settings = book.model_dump(mode="json")
    try:
        if book.map is None:
            settings["map"] = {"stats": {}}
            if not book.claims and all(stems(rule.name) != stems("claim") for rule in book.orderables.values()):
                settings["claims"] = {"claim": _USUAL_CLAIM}
            book = RuleBook.model_validate(settings)
        columns = defaultdict(list)
        for place in atlas.places.values():
            for heading, cell in place.columns.items():
                columns[heading].append(cell)
        for heading, cells in columns.items():
            if place_stat_called(book, heading) is None:
                settings["map"]["stats"][heading] = {
                    "type": "number" if all(map(is_number, cells)) else "text",
                    "visible": "public" if _FOR_MODERATORS.isdisjoint(stems(heading)) else "moderator",
                }
        return RuleBook.model_validate(settings)
    except ValidationError as error:
        raise Refused(f"A column of the places sheet cannot be a stat. {explain(error)}") from None


def load_first_map(
    world: World, atlas: Atlas | None, homelands: Mapping[FactionId, Sequence[str]], random: Random
) -> None:
    """Give a game its first map: the one that was sent, or else the one that its rules name."""
    territory = world.house.map
    assert territory is not None
    # A rule file for Earth or Europe names places of that map, which one that is sent in its stead may lack.
    replaces_shipped_map = atlas is not None and territory.source != CONTINENT
    atlas = atlas or atlas_from(territory, len(world.active), random)
    board = _empty_board(world, atlas, territory.source)

    def wanted(names: Iterable[str]) -> list[str]:
        return [name for name in names if not replaces_shipped_map or board.geography.find(name)]

    for faction, names in homelands.items():
        _give_homeland(board, faction, wanted(names))
    _take_owners(world, board, atlas)
    # A map that names its owners in the middle of a game has named them all.
    if homelands or not atlas.owners:
        deal_homelands(
            board, [faction for faction in world.active if not board.owned(faction)], territory.start, random
        )
    launched = _Launched()
    for name in wanted(territory.places):
        place = board.geography.require(name)
        owner = board.places[place].owner
        # A smaller game leaves out the faction whose units these are.
        held = {
            key: cell
            for key, cell in territory.places[name].items()
            if owner or place_stat_called(board.book, key) not in board.book.units
        }
        _take_cells(board, place, held, owner, launched)
    _take_columns(world, board, atlas)
    for faction in world.active:
        board.seat_capital(faction)
        if not board.garrisons(faction):
            give_first_units(board, faction)


def load_revised_map(world: World, atlas: Atlas) -> None:
    """Replace the game's map. A place that keeps its id, and is still land or still sea, keeps all that it had."""
    old = world.board()
    assert old is not None
    kept = {
        key: old.places[key]
        for key, place in atlas.places.items()
        if key in old.places and place.sea == (key in old.geography.seas)
    }
    board = _empty_board(world, atlas, old.geography.source)
    for key, province in kept.items():
        board.put(key, province)
    world.journeys = [one for one in world.journeys if {one.at, *one.via, one.destination} <= kept.keys()]
    _take_owners(world, board, atlas, replacing_units=True)
    _take_columns(world, board, atlas, old_capitals={key for key, province in kept.items() if province.capital})
    world.journeys = still_under_way(world.journeys, world.places)
    for faction in world.active:
        board.seat_capital(faction)


def _empty_board(world: World, atlas: Atlas, source: str) -> Board:
    """Give the game the atlas's places with nothing in them, and every faction a colour."""
    bare = {key: place.model_copy(update={"owner": None, "columns": {}}) for key, place in atlas.places.items()}
    stored = StoredMap(atlas=atlas.model_copy(update={"places": bare, "colours": {}}), source=source)
    world.atlas = stored.model_dump_json(exclude_defaults=True)
    world.places = dict.fromkeys(sorted(atlas.places, key=int), Province())
    chosen = {slug(name): colour for name, colour in atlas.colours.items()}
    for nation in world.factions.values():
        nation.colour = chosen.get(slug(nation.name), nation.colour)
    spare = unused_colours(nation.colour for nation in world.factions.values() if nation.colour)
    for nation in world.factions.values():
        nation.colour = nation.colour or next(spare)
    board = world.board()
    assert board is not None
    return board


def _give_homeland(board: Board, faction: FactionId, names: Sequence[str]) -> None:
    for name in names:
        place = board.geography.require(name)
        if place in board.geography.seas or board.places[place].owner:
            raise Refused(f"{board.names[faction]} cannot start in {name}, which is a sea or is already taken.")
        board.update(place, owner=faction, capital=name == names[0])


def _owners(world: World, atlas: Atlas) -> dict[PlaceId, FactionId | None]:
    """The owner of each place that the atlas says anything of."""
    names = {faction: world.name_of(faction) for faction in world.active}
    try:
        ids = {slug(owner): pick(owner, names, "faction") for owner in atlas.owners}
    except Refused as refusal:
        raise Refused(f"Under `owner`: {refusal} `/mod nation add` founds a new one.") from None
    return {key: ids.get(slug(place.owner)) for key, place in atlas.places.items() if place.owner is not None}


def _take_owners(world: World, board: Board, atlas: Atlas, *, replacing_units: bool = False) -> None:
    """Give places to the owners that the atlas names.

    With `replacing_units`, a row's units are its new owner's in place of its old owner's.
    """
    for place, owner in _owners(world, atlas).items():
        old = board.places[place].owner
        if replacing_units and old and old != owner:
            for heading in atlas.places[place].columns:
                if (key := place_stat_called(board.book, heading)) and key in board.book.units:
                    board.store(place, key, old, Decimal(0))
        board.give(place, owner)


def _take_columns(world: World, board: Board, atlas: Atlas, old_capitals: Container[PlaceId] = ()) -> None:
    """Set the stats and units that the atlas's columns give.

    The owner of a sea is only the faction whose ships lie there.
    """
    owners = _owners(world, atlas)
    launched = _Launched()
    for key, place in atlas.places.items():
        cells = place.columns
        if key in old_capitals:
            # The places sheet came with that mark, so it must not outvote a new capital, or follow a new owner.
            cells = {heading: text for heading, text in cells.items() if not _marks_capital(heading, text)}
        _take_cells(board, key, cells, board.places[key].owner or owners.get(key), launched)


def _marks_capital(heading: str, text: str) -> bool:
    return key_of(heading) == CAPITAL and slug(text) in _YES


def _take_cells(
    board: Board, place: PlaceId, cells: Mapping[str, str], owner: FactionId | None, launched: _Launched
) -> None:
    book = board.book
    for heading, text in cells.items():
        try:
            key = place_stat_called(book, heading)
            if key is None or key == OWNER:
                raise Refused("A place has no such stat.")
            stat = book.place_stats[key]
            if stat.formula is None:
                _store_cell(board, place, key, read_cell(key, stat, text), owner, launched)
        except Refused as refusal:
            raise Refused(f"{board.name(place)}, {shortened(heading, 40)}: {refusal}") from None


def _store_cell(
    board: Board, place: PlaceId, key: str, value: Decimal | str, owner: FactionId | None, launched: _Launched
) -> None:
    """Set one of a place's stats. Ships that are given to a coast go to its sea."""
    if value == board.holding(place, key, owner or ""):
        return
    if unit := board.book.units.get(key):
        berth = board.geography.berth(place, at_sea=unit.sea)
        if berth is None or owner is None or value != int(value):
            raise Refused("Units come in whole numbers, need an owner, and stand only where they could move.")
        if berth != place:
            launched[berth, owner, key] += int(value)
            value = Decimal(launched[berth, owner, key])
        place = berth
    board.store(place, key, owner or "", value)


def give_first_units(board: Board, faction: FactionId) -> None:
    """Place a faction's starting units in its capital, and off its first coast if it has one."""
    places = list(board.capital_first(faction))
    for kind, unit in board.book.units.items():
        berths = (board.geography.berth(place, at_sea=unit.sea) for place in places)
        if unit.start and (berth := next(filter(None, berths), None)):
            board.add_troops(berth, faction, {kind: unit.start})


def picture_key(world: World) -> str:
    """The key of the picture that the map was read from. Empty for one that the rules draw."""
    return geography_of(world.atlas).atlas.picture if world.atlas else ""


def atlas_of(world: World) -> Atlas | None:
    """Today's map, with its owners, stats and units, as it could be sent again."""
    if (board := world.board()) is None:
        return None
    book = world.house
    atlas = board.geography.atlas
    places = {}
    on_land = [
        key
        for key, stat in book.place_stats.items()
        if not stat.formula and key != OWNER and not (key in book.units and book.units[key].sea)
    ]
    for place, province in world.places.items():
        owner = province.owner or ""
        held = {key: board.holding(place, key, owner) for key in on_land}
        if place in board.geography.seas:
            held = province.stats
        cells = {
            key: value if isinstance(value, str) else write_number(value)
            for key, value in held.items()
            if key != CAPITAL
        }
        if province.capital:
            cells[CAPITAL] = "yes"
        columns = {book.place_stats[key].name: cell for key, cell in cells.items() if cell}
        places[place] = atlas.places[place].model_copy(update={"owner": board.names.get(owner, ""), "columns": columns})
    colours = {nation.name: nation.colour for nation in world.factions.values() if nation.colour and nation.active}
    return atlas.model_copy(update={"places": places, "colours": colours})
