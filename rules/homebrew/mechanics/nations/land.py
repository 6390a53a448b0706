"""The land and forces of a nation that is founded, splits, merges or retires."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from random import Random
from typing import TypeVar

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.wording.words import pick, slug
from rules.homebrew.atlases.homelands import deal_homelands, next_place
from rules.homebrew.house.cells import item_name
from rules.homebrew.mechanics.nations.holdings import lists_of_places
from rules.homebrew.state.board import Board
from rules.homebrew.state.world import World

T = TypeVar("T")

_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)
NO_PLACES = "This game has no map and no claims, so a nation has no places. Leave them out."


def _names_in(typed: str, is_known: Callable[[str], object]) -> list[str]:
    """Cut at commas, and at `and` unless that is part of a name."""
    pieces = [typed] if is_known(typed) else re.split(r"[,;]", typed)
    names = []
    for piece in pieces:
        names += [piece] if is_known(piece) else _AND.split(piece.strip())
    return [name.strip() for name in names if slug(name)]


def places_in(board: Board, typed: str) -> list[PlaceId]:
    """The places of land that a text names."""
    places = list(dict.fromkeys(map(board.geography.require, _names_in(typed, board.geography.find))))
    for place in places:
        if place in board.geography.seas:
            raise Refused(f"{board.name(place)} is a sea, which nobody can own.")
    return places


def give_first_land(board: Board, nation: FactionId, typed: str, size: int | None, random: Random) -> None:
    """Give a new nation the free places that are named, and then free ones beside them."""
    assert board.book.map is not None
    places = places_in(board, typed)
    for place in places:
        if owner := board.places[place].owner:
            raise Refused(f"{board.name(place)} belongs to {board.names[owner]}. A new nation starts on free land.")
        board.give(place, nation)
    if size is None:
        size = len(places) or board.book.map.start
    if places:
        board.update(places[0], capital=True)
    elif size:
        if all(board.places[place].owner for place in board.geography.land):
            raise Refused("No land is free. Split the new nation from another, or cede some places to nobody first.")
        deal_homelands(board, [nation], 1, random)
    while (capital := board.capital(nation)) and len(board.owned(nation)) < size:
        if (beside := next_place(board, nation, capital)) is None:
            break
        board.give(beside, nation)
    for place in board.owned(nation):
        board.update(place, since=board.turn)


def claim_by_name(world: World, nation: FactionId, typed: str) -> None:
    """Give a new nation places in a game with no map. They go into the list that claims fill."""
    if not (keys := lists_of_places(world.house)):
        raise Refused(NO_PLACES)
    key = keys[0]
    stat = world.house.stats[keys[0]]
    holders = {slug(item): other for other in world.active for item in world.factions[other].lists[key]}
    for name in _names_in(typed, lambda name: slug(name) in map(slug, stat.items)):
        place = item_name(stat, name)
        if (holder := holders.get(slug(place), nation)) != nation:
            raise Refused(f"{place} belongs to {world.name_of(holder)}. A new nation starts on free land.")
        world.factions[nation].lists[key][place] = 1


def _portion(held: Sequence[T], share: Fraction) -> Sequence[T]:
    """The first so many, rounded down: at least one if it can be spared, and all only at 100%."""
    most = len(held) if share == 1 else len(held) - 1
    return held[: min(max(int(len(held) * share), 1), most)] if share else []


def secede(world: World, parent: FactionId, child: FactionId, typed: str, share: Fraction) -> Fraction:
    """Move the places that are named, or else that share of the parent's. Returns the share that has moved."""
    if (board := world.board()) is None:
        return _secede_by_name(world, parent, child, typed, share)
    owned = board.owned(parent)
    places = places_in(board, typed) or _portion(_outermost_first(board, parent), share)
    for place in places:
        if board.places[place].owner != parent:
            raise Refused(f"{board.name(place)} is not {board.names[parent]}'s, so it cannot break away from it.")
        _hand_over(board, place, parent, child)
    if places:
        board.update(places[0], capital=True)
    board.seat_capital(parent)
    return Fraction(len(places), len(owned) or 1)


def _outermost_first(board: Board, faction: FactionId) -> list[PlaceId]:
    """A faction's places, from the farthest from its capital, so that a share hangs together. The capital is last."""
    owned = board.owned(faction)
    geography = board.geography
    if not owned:
        return []
    capital = board.capital(faction) or owned[0]
    out_of_reach = len(geography.names)
    farthest = max(owned, key=lambda place: geography.distances_from(capital).get(place, out_of_reach))
    distances = geography.distances_from(farthest)
    return sorted(owned, key=lambda place: (place == capital, distances.get(place, out_of_reach)))


def _secede_by_name(world: World, parent: FactionId, child: FactionId, typed: str, share: Fraction) -> Fraction:
    old = world.factions[parent].lists
    new = world.factions[child].lists
    keys = lists_of_places(world.house)
    if typed and not keys:
        raise Refused(NO_PLACES)
    held = {(key, item): item for key in keys for item in reversed(old[key])}
    names = _names_in(typed, lambda name: slug(name) in map(slug, held.values()))
    named = dict.fromkeys(pick(name, held, f"place of {world.name_of(parent)}") for name in names)
    places = list(named) or _portion(list(held), share)
    for key in keys:
        new[key] = {item: old[key].pop(item) for listed_in, item in places if listed_in == key}
    return Fraction(len(places), len(held) or 1)


def _hand_over(board: Board, place: PlaceId, giver: FactionId, taker: FactionId) -> None:
    """Hand over the place, with the giver's units that stand in it."""
    board.give(place, taker)
    _change_sides(board, place, giver, taker, board.troops(place, giver))


def _change_sides(board: Board, place: PlaceId, old: FactionId, new: FactionId, troops: dict[str, int]) -> None:
    board.remove_troops(place, old, troops)
    board.add_troops(place, new, troops)


def divide_forces(world: World, parent: FactionId, child: FactionId, share: Fraction) -> None:
    """Make the child's units up to its share."""
    board = world.board()
    if board is None or board.capital(child) is None:
        return
    has_coast = any(map(board.geography.seas_beside, board.owned(child)))
    has_already = board.all_troops(child)
    for kind, kept in board.all_troops(parent).items():
        if has_coast or not board.book.units[kind].sea:
            had = has_already.get(kind, 0)
            _transfer(board, parent, child, kind, int((kept + had) * share) - had)


def take_units(board: Board, parent: FactionId, child: FactionId, kind: str, wanted: Decimal) -> None:
    """Leave the child with just that many, out of what the two have between them."""
    had = board.all_troops(child).get(kind, 0)
    unit = board.book.units[kind]
    whole = had + board.all_troops(parent).get(kind, 0)
    if wanted % 1 or not 0 <= wanted <= whole:
        raise Refused(f"{board.names[parent]} has {unit.counted(whole)} to divide. Name a whole number up to that.")
    _transfer(board, parent, child, kind, int(wanted) - had)
    _transfer(board, child, parent, kind, had - int(wanted))


def _transfer(board: Board, giver: FactionId, taker: FactionId, kind: str, due: int) -> None:
    """Hand over so many units, the nearest first. Ships stay at sea, and others go to the taker's capital."""
    if due <= 0:
        return
    if (capital := board.capital(taker)) is None:
        raise Refused(f"{board.names[taker]} would have no land for its units to stand in.")
    distances = board.distances(taker)
    out_of_reach = len(board.places)
    for place in sorted(board.garrisons(giver), key=lambda place: distances.get(place, out_of_reach)):
        if taken := min(due, board.troops(place, giver).get(kind, 0)):
            board.remove_troops(place, giver, {kind: taken})
            board.add_troops(place if board.book.units[kind].sea else capital, taker, {kind: taken})
            due -= taken


def annex(world: World, absorbed: FactionId, heir: FactionId) -> None:
    """Give the heir all the land and units of the absorbed nation."""
    if (board := world.board()) is None:
        return
    for place in board.owned(absorbed):
        board.give(place, heir)
    for place in board.garrisons(absorbed):
        _change_sides(board, place, absorbed, heir, board.troops(place, absorbed))
    board.seat_capital(heir)


def vacate(world: World, nation: FactionId) -> None:
    """Take a nation's land, units and marches off the map."""
    if board := world.board():
        board.remove(nation)
    world.journeys = [journey for journey in world.journeys if journey.faction != nation]
