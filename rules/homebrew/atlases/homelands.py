"""Dealing starting places, so that each faction has about as much free land near it as any other."""

from collections.abc import Mapping, Sequence
from random import Random

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.wording.prose import count
from rules.homebrew.state.board import Board
from rules.homebrew.state.geography import Geography

_PLACES_VISITED = 400_000
"""By the whole search for a fairer deal, which so takes the same time on any map."""
_TRIES_A_FACTION = 60
_SHARE_OF_LEAPS = 0.2
_WORTH_OF_ROOM = 6
_SMALLEST_HOMELAND = 8
"""Nobody starts on an island of fewer places while larger land has room."""
_WORTH = (6, 6, 4, 2, 1)
"""Of a place, by its distance from the capital. A farther one is worth the last."""


def deal_homelands(board: Board, factions: Sequence[FactionId], places_each: int, random: Random) -> None:
    """Give each of the factions a capital and places round it.

    Where land is short everyone gets as few as the most hemmed in.
    """
    if not factions or not places_each:
        return
    geography = board.geography
    free = [place for place in geography.land if board.places[place].owner is None]
    if len(free) < len(factions):
        raise Refused(f"The map has {count(len(free), 'free place')} of land, too few for {len(factions)} factions.")
    mainland = [place for group in geography.stretches(free) if len(group) >= _SMALLEST_HOMELAND for place in group]
    if len(mainland) >= 2 * len(factions):
        free = mainland
    rivals = [capital for faction in sorted(board.names) if (capital := board.capital(faction))]
    capitals = _fairer(geography, _spread(geography, free, rivals, len(factions), random), rivals, set(free), random)
    random.shuffle(capitals)
    for faction, capital in zip(factions, capitals, strict=True):
        board.update(capital, owner=faction, capital=True)
    for _ in range(places_each - 1):
        if not _grow(board, dict(zip(factions, capitals, strict=True))):
            break


def _spread(
    geography: Geography, free: list[PlaceId], rivals: list[PlaceId], wanted: int, random: Random
) -> list[PlaceId]:
    """Choose capitals, each as far as can be from those before it."""
    chosen: list[PlaceId] = []
    places = random.sample(free, len(free))
    while len(chosen) < wanted:
        distances = geography.distances([*rivals, *chosen])
        chosen.append(max(places, key=lambda place: distances.get(place, len(geography.names))))
    return chosen


def hinterlands(geography: Geography, capitals: Sequence[PlaceId], land: set[PlaceId]) -> list[int]:
    """For each capital, the worth of the land that is nearer to it than to any other."""
    edge: dict[PlaceId, int | None] = {capital: index for index, capital in enumerate(capitals)}
    unreached = land.difference(capitals)
    worths = [_WORTH[0]] * len(capitals)
    distance = 0
    while edge:
        distance += 1
        reached: dict[PlaceId, int | None] = {}
        for place, index in edge.items():
            for other in geography.borders[place]:
                if other in unreached and reached.setdefault(other, index) != index:
                    reached[other] = None
        worth = _WORTH[min(distance, len(_WORTH) - 1)]
        for index in reached.values():
            if index is not None:
                worths[index] += worth
        unreached.difference_update(reached)
        edge = reached
    return worths


def _fairer(
    geography: Geography, capitals: list[PlaceId], rivals: list[PlaceId], land: set[PlaceId], random: Random
) -> list[PlaceId]:
    """Move one capital at a time, and keep each move that leaves the shares more even, or as even and larger."""

    def judged(candidates: list[PlaceId]) -> tuple[int, list[int]]:
        worths = hinterlands(geography, [*candidates, *rivals], land)[: len(candidates)]
        mean = sum(worths) // len(worths)
        return sum((worth - mean) ** 2 for worth in worths) - _WORTH_OF_ROOM * sum(worths), worths

    best, worths = judged(capitals)
    for _ in range(min(_PLACES_VISITED // len(land), _TRIES_A_FACTION * len(capitals))):
        index = random.randrange(len(capitals))
        around = capitals[index]
        reach = 2
        if random.random() < _SHARE_OF_LEAPS:
            # Nudges alone never take the poorest out of a crowded corner to where the richest has room to spare.
            index = worths.index(min(worths))
            around = capitals[worths.index(max(worths))]
            reach = 4
        choices = [place for place in geography.distances([around], reach) if place in land and place not in capitals]
        if not choices:
            continue
        moved = [*capitals[:index], random.choice(choices), *capitals[index + 1 :]]
        unfairness, new_worths = judged(moved)
        if unfairness <= best:
            best = unfairness
            worths = new_worths
            capitals = moved
    return capitals


def _grow(board: Board, capitals: Mapping[FactionId, PlaceId]) -> bool:
    """Give every faction one more place, or none to any if one has no room. Says whether it did."""
    grown = board.fork()
    for faction, capital in capitals.items():
        if (place := next_place(grown, faction, capital)) is None:
            return False
        grown.update(place, owner=faction)
    for place, province in grown.changes.items():
        board.put(place, province)
    return True


def next_place(board: Board, faction: FactionId, capital: PlaceId) -> PlaceId | None:
    """The free place that is nearest to its capital and has the fewest foreign neighbours."""
    geography = board.geography
    distances = board.geography.distances_from(capital)
    beside = {other for place in board.owned(faction) for other in geography.land_beside(place)}

    def drawbacks(place: PlaceId) -> tuple[int, int, int]:
        foreign = sum(board.places[other].owner not in (None, faction) for other in geography.borders[place])
        return distances[place], foreign, int(place)

    return min((place for place in beside if board.places[place].owner is None), key=drawbacks, default=None)
