"""Every kind of thing that can change hands in a deal."""

from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.mechanics.deals.goods import GOODS
from rules.homebrew.mechanics.deals.licences import Licences
from rules.homebrew.mechanics.deals.places import ListedPlaces, MapPlaces
from rules.homebrew.mechanics.deals.teaching import Discoveries, Levels
from rules.homebrew.mechanics.deals.treaties import Treaties
from rules.homebrew.state.deals import Delivery, Lot

TRADABLES = {
    one.kind: one for one in (GOODS, Levels(), Discoveries(), Treaties(), Licences(), MapPlaces(), ListedPlaces())
}


def exists(position: FactionPosition, lot: Lot) -> bool:
    """Whether the game still has a lot's thing. An amendment may have done away with it."""
    return lot.ware in TRADABLES and TRADABLES[lot.ware].exists(position, lot.key)


def is_had(taker: FactionPosition, delivery: Delivery) -> bool:
    """Whether its taker has come by it some other way, which is no default by its giver."""
    return exists(taker, delivery.lot) and TRADABLES[delivery.lot.ware].is_had(taker, delivery)


def is_outgrown(giver: FactionPosition, taker: FactionPosition, lot: Lot) -> bool:
    """Whether a pupil has caught up with its teacher. The deal then waits, and nobody is in default."""
    return exists(giver, lot) and TRADABLES[lot.ware].is_outgrown(giver, taker, lot)
