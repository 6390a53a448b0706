"""Every kind of thing that can change hands in a deal."""

from rules.homebrew.engine.position import Position
from rules.homebrew.mechanics.deals.goods import GOODS
from rules.homebrew.mechanics.deals.licences import Licences
from rules.homebrew.mechanics.deals.places import ListedPlaces, MapPlaces
from rules.homebrew.mechanics.deals.teaching import Discoveries, Levels
from rules.homebrew.mechanics.deals.treaties import Pacts
from rules.homebrew.state.deals import Delivery, Lot

WARES = {ware.kind: ware for ware in (GOODS, Levels(), Discoveries(), Pacts(), Licences(), MapPlaces(), ListedPlaces())}


def exists(position: Position, lot: Lot) -> bool:
    """An amendment may have done away with it."""
    return lot.ware in WARES and WARES[lot.ware].exists(position, lot.key)


def is_had(taker: Position, delivery: Delivery) -> bool:
    """Whether its taker has come by it some other way, which is no default by its giver."""
    return exists(taker, delivery.lot) and WARES[delivery.lot.ware].is_had(taker, delivery)


def is_outgrown(giver: Position, taker: Position, lot: Lot) -> bool:
    """Whether a pupil has caught up with its teacher. The deal then waits, and nobody is in default."""
    return exists(giver, lot) and WARES[lot.ware].is_outgrown(giver, taker, lot)
