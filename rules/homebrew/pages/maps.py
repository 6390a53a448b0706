"""What `/map` and each update show of the map."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from rules.core.maps.atlas import PlaceId
from rules.core.maps.paintings import Force, March, Painting, PlaceLook, told_apart
from rules.core.maps.pictures import Key
from rules.core.model import FactionId
from rules.core.orders.slots import LONGEST_NAME
from rules.core.wording.prose import listed, number, shortened
from rules.core.wording.words import slug
from rules.homebrew.atlases.sources import outlines_for
from rules.homebrew.house.cells import starting
from rules.homebrew.state.board import Board
from rules.homebrew.state.provinces import Journey, Troops
from rules.homebrew.state.world import World
from rules.homebrew.toolkit.place_blanks import summary
from rules.homebrew.view import HomebrewView

Painter = Callable[[HomebrewView], Painting]

_FEWEST_IN_FOCUS = 12


def paintings(view: HomebrewView) -> Mapping[str, Painter]:
    """The maps that a faction can ask for, by name."""
    if (board := view.board) is None:
        return {}
    painters: dict[str, Painter] = {"home": partial(_nation, view.faction), "world": _world}
    for faction, name in view.names.items():
        if board.owned(faction):
            painters.setdefault(name, partial(_nation, faction))
    taken = set(map(slug, painters))
    for place, name in sorted(board.geography.names.items(), key=lambda named: slug(named[1])):
        painters[told_apart(name) if slug(name) in taken else name] = partial(_place, place)
    return painters


def overview(world: World, for_moderators: bool) -> Painting | None:
    """The map of the whole world. Under fog the public sees no faction at all, so it gets no picture."""
    board = world.board()
    if board is None or (not for_moderators and board.in_sight_of("") is not None):
        return None
    return _painting(board, "The world", _leaders(board), world.journeys if for_moderators else ())


def _world(view: HomebrewView) -> Painting:
    return _painting(view.own.map, "The world", _leaders(view.own.map), view.journeys)


def _nation(faction: FactionId, view: HomebrewView) -> Painting:
    board = view.own.map
    held = board.owned(faction)
    name = view.name_of(faction)
    places = listed(map(board.name, held), most=12) or "no land"
    about = f"{name} holds {places}, and has {board.say(board.all_troops(faction)) or 'no units'} in sight."
    return _painting(board, name, about, view.journeys, [*held, *board.garrisons(faction)])


def _place(place: PlaceId, view: HomebrewView) -> Painting:
    board = view.own.map
    borders = listed(map(board.name, board.geography.borders[place]), most=12) or "nothing"
    about = f"{board.name(place)}: {summary(board, place)}. It borders {borders}."
    return _painting(board, board.name(place), about, view.journeys, [place])


def _leaders(board: Board) -> str:
    sizes = sorted((-len(board.owned(faction)), name) for faction, name in board.names.items())
    held = listed((f"{name} {-size}" for size, name in sizes if size), most=8)
    return f"Places held: {held}." if held else "Nobody holds any land."


def _painting(
    board: Board, title: str, about: str, journeys: Iterable[Journey], subject: Sequence[PlaceId] = ()
) -> Painting:
    focus = _focus(board, subject)
    looks = {place: look for place in board.places if (look := _look(board, place)) != PlaceLook()}
    provinces = (board.places[place] for place in looks)
    factions = {faction for one in provinces for faction in (one.owner, *one.units) if faction}
    return Painting(
        title=title,
        alt_text=about,
        atlas=board.geography.atlas,
        outlines=outlines_for(board.geography),
        looks=looks,
        marches=[March(one.at, one.destination, board.colours[one.faction]) for one in journeys],
        legend=[
            Key(board.names[one], board.colours[one], "area")
            for one in sorted(factions, key=lambda one: board.names[one])
        ],
        focus=focus,
        notes=_letters_in_use(board),
    )


def _focus(board: Board, subject: Sequence[PlaceId]) -> list[PlaceId]:
    """The places to zoom to.

    The subject first, then the land round it. A sea's far shores would shrink everything else.
    """
    geography = board.geography
    focus = list(dict.fromkeys(subject))
    for _ in range(2):
        if len(focus) == len(set(subject)) or len(focus) < _FEWEST_IN_FOCUS:
            inland = [place for place in focus if place not in geography.seas] or focus
            focus = list(
                dict.fromkeys([*focus, *(other for place in inland for other in geography.land_beside(place))])
            )
    return focus


def _look(board: Board, place: PlaceId) -> PlaceLook:
    province = board.places[place]
    last_turn = max(board.turn - 1, 1)
    return PlaceLook(
        colour=board.colours[province.owner] if province.owner else None,
        forces=tuple(
            Force(board.colours[faction], _counter(board, troops)) for faction, troops in province.units.items()
        ),
        capital=province.capital,
        landmarks=tuple(_landmarks(board, place)),
        changed=province.since >= last_turn,
        battle=province.last_battle >= last_turn,
        fogged=not board.sees(place),
    )


def _landmarks(board: Board, place: PlaceId) -> Iterator[str]:
    """Each marked stat that is not as it started: its words, or for a number its name."""
    assert board.book.map is not None
    for key, stat in board.book.map.stats.items():
        if not stat.marked:
            continue
        held = board.places[place].stats.get(key)
        if held and held != starting(stat):
            if not isinstance(held, str):
                held = stat.name if held == 1 else f"{stat.name} {number(held)}"
            yield shortened(held, LONGEST_NAME)


def _counter(board: Board, troops: Troops) -> str:
    """The text on a force's counter, such as `3+1C`."""
    letters = _letters(board)
    return "+".join(f"{number(amount)}{letters[kind]}" for kind, amount in troops.items())


def _letters(board: Board) -> dict[str, str]:
    """Each kind of unit's letters on a counter.

    The first kind of unit on land needs none, nor does the first at sea. Others get as few as will do.
    """
    letters: dict[str, str] = {}
    kinds = board.book.units
    for kind, unit in kinds.items():
        taken = {letter for other, letter in letters.items() if kinds[other].sea == unit.sea}
        starts = (unit.name[:length].capitalize() for length in range(len(unit.name) + 1))
        letters[kind] = next((start for start in starts if start not in taken), unit.name)
    return letters


def _letters_in_use(board: Board) -> list[str]:
    seen = {kind for province in board.places.values() for troops in province.units.values() for kind in troops}
    letters = {kind: letter for kind, letter in _letters(board).items() if letter and kind in seen}
    return [f"{letter} {board.book.units[kind].plural_name.lower()}" for kind, letter in letters.items()]
