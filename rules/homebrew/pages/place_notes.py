"""What a reader knows of each place, for the campaign's atlas."""

from collections.abc import Iterator
from decimal import Decimal

from rules.core.contract.map_rules import PlaceFacts
from rules.core.maps.atlas import PlaceId
from rules.core.turns.events import MODERATORS, Audience
from rules.core.wording.pages import Line
from rules.homebrew.state.board import Board
from rules.homebrew.state.world import World
from rules.homebrew.view import Knowledge


def place_facts(world: World, audience: Audience) -> dict[PlaceId, PlaceFacts]:
    """The owner, units and stats of each place that the audience can see."""
    reader = "" if audience.public else next(iter(audience.factions), "")
    board = world.board() if audience == MODERATORS else Knowledge(world, reader).board
    assert board is not None
    return {
        place: PlaceFacts(province.owner, list(_lines(board, place)))
        for place, province in board.places.items()
        if board.sees(place)
    }


def _lines(board: Board, place: PlaceId) -> Iterator[Line]:
    assert board.book.map is not None
    for faction, troops in board.places[place].units.items():
        yield Line(board.say(troops), board.names[faction])
    if place in board.geography.seas:
        return
    for key, stat in board.book.map.stats.items():
        if stat.formula is None and board.knows(place, stat):
            value = board.holding(place, key, "")
            if value:
                yield Line(stat.show(value) if isinstance(value, Decimal) else value, stat.name)
