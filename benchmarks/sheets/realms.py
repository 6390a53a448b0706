"""The dearest order sheet on a map."""

from functools import cache
from itertools import cycle, islice

from rules.core.balance.simulation import started
from rules.core.contract.scenario import MOST_SEATS
from rules.core.orders import Filed
from rules.homebrew import REALMS
from rules.homebrew.view import HomebrewDraft, HomebrewView


@cache
def _rich_view() -> HomebrewView:
    """A faction with units in every place of the largest continent."""
    world = started(REALMS, MOST_SEATS, 1)
    faction = world.seats[0]
    board = world.board()
    assert board is not None
    world.factions[faction].funds["gold"] += 10_000
    for place in board.geography.land:
        board.give(place, faction)
        board.add_troops(place, faction, {"infantry": 10})
    return REALMS.view(world, faction)


def worst(count: int) -> HomebrewDraft:
    """Raise a unit and move one in turn, naming no origin, so that each move searches the changed map for one."""
    view = _rich_view()
    filed = []
    for place in islice(cycle(view.own.map.geography.land), count // 2):
        filed.append(Filed(kind="raise-infantry", fields={}))
        filed.append(Filed(kind="move", fields={"units": [[1, "infantry"]], "destination": place}))
    return REALMS.draft(view, REALMS.load_orders(view.house, filed))
