"""A map that changes before the game starts, while its factions and their land are still open to change."""

from collections import Counter
from random import Random

from rules.core.contract.nation_changes import Founding, NationChange, Renaming
from rules.core.errors import Refused
from rules.core.maps.atlas import Atlas
from rules.core.model import FactionId
from rules.core.wording.words import pick
from rules.homebrew.atlases.homelands import deal_homelands
from rules.homebrew.atlases.loading import give_first_units
from rules.homebrew.state.board import Board
from rules.homebrew.state.world import World


def nations_for(world: World, atlas: Atlas) -> list[NationChange]:
    """The changes that make a faction of each of the atlas's owners.

    An owner that is no faction takes over one that the atlas leaves with no land, or else is founded.
    """
    factions = {owner: _faction_called(world, owner) for owner in atlas.owners}
    board = world.board()
    heirs = {faction: _heirs(board, atlas, faction) for faction in world.active} if board else {}
    spare = [one for one, named in heirs.items() if named and None not in named and one not in factions.values()]
    changes: list[NationChange] = []
    for owner in (owner for owner, faction in factions.items() if faction is None):
        if spare:
            faction = max(spare, key=lambda one: heirs[one][owner])
            spare.remove(faction)
            changes.append(Renaming(faction=faction, name=owner))
        else:
            changes.append(Founding(name=owner, size=0))
    return changes


def _faction_called(world: World, typed: str) -> FactionId | None:
    try:
        return pick(typed, {faction: world.name_of(faction) for faction in world.active}, "faction")
    except Refused:
        return None


def _heirs(board: Board, atlas: Atlas, faction: FactionId) -> Counter[str | None]:
    """How many of its places the atlas gives to each owner. Under None are those that it says nothing of."""
    return Counter(atlas.places[place].owner if place in atlas.places else "" for place in board.owned(faction))


def deal_again(before: World, after: World, random: Random) -> None:
    """Deal again to each faction whose places are all gone from the map, and arm those that had no land."""
    old = before.board()
    board = after.board()
    assert old is not None
    assert board is not None
    assert board.book.map is not None
    land = set(board.geography.land)
    homeless = [
        one for one in after.active if old.owned(one) and land.isdisjoint(old.owned(one)) and not board.owned(one)
    ]
    deal_homelands(board, homeless, board.book.map.start, random)
    for faction in after.active:
        if (faction in homeless or not old.owned(faction)) and not board.garrisons(faction):
            give_first_units(board, faction)
