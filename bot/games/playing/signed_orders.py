"""Orders as they are stored on an order sheet, each with who gave it."""

from bot.games.campaign import Campaign
from bot.games.playing.posts import posts_of
from bot.store.tables import OrderSheetRow
from rules.core.model import FactionId, Frozen
from rules.core.orders import Filed, Order


class SignedOrder(Frozen):
    """One order on an order sheet, with who gave it."""

    order: Filed
    author_id: int | None = None
    """None for the computer."""
    author: str = ""
    standing: bool = False
    carried: bool = False
    """A standing order from an earlier turn, which is no sign that anyone is there."""
    post: int | None = None
    """The number of this turn's post that gave it."""


def signed_orders_of(row: OrderSheetRow) -> list[SignedOrder]:
    return [SignedOrder.model_validate(signed) for signed in row.signed_orders]


def filed_orders(campaign: Campaign) -> dict[FactionId, list[Filed]]:
    """Every faction's orders for the turn in hand, as they are stored."""
    return {
        faction: [signed.order for signed in signed_orders_of(row)]
        for faction, row in campaign.rows.order_sheets().items()
    }


def loaded_orders(campaign: Campaign) -> dict[FactionId, list[Order]]:
    """Every faction's orders for the turn in hand, as the rules read them."""
    return campaign.position.load_orders(filed_orders(campaign))


def has_spoken(row: OrderSheetRow) -> bool:
    """Whether its players have given an order or posted this turn, or said that they are ready."""
    has_ordered = any(signed.author_id is not None and not signed.carried for signed in signed_orders_of(row))
    return row.ready or has_ordered or bool(posts_of(row))
