"""Orders that outlive their turn: standing ones, and those that a player repeats."""

from collections.abc import Mapping, Sequence

from bot.games.campaign import Campaign
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.saving import save_order_sheet
from bot.games.playing.signed_orders import SignedOrder, signed_orders_of
from bot.messages import say
from bot.render.orders import order_text
from bot.store.tables import OrderSheetRow
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order


def _repeatable(campaign: Campaign, signed_orders: Sequence[SignedOrder]) -> list[tuple[SignedOrder, Order]]:
    """The orders that can mean anything in a later turn, each as stored and as read."""
    orders = campaign.rules.load_orders(campaign.state.house, (signed.order for signed in signed_orders))
    return [(signed, order) for signed, order in zip(signed_orders, orders, strict=True) if order.repeatable()]


def last_turns_orders(campaign: Campaign, faction: FactionId) -> list[Order]:
    sheet = campaign.rows.order_sheet_in_turn(faction, campaign.state.turn - 1)
    return [order for _, order in _repeatable(campaign, signed_orders_of(sheet) if sheet else ())]


def carry_standing_orders(campaign: Campaign, sheets: Mapping[FactionId, OrderSheetRow]) -> None:
    """Copy standing orders from the last turn's order sheets to the open turn's.

    One that is no longer legal lapses, and its faction is told.
    """
    standing = {
        faction: [signed for signed in signed_orders_of(sheet) if signed.standing] for faction, sheet in sheets.items()
    }
    readers = campaign.seating.readers() if any(standing.values()) else {}
    for faction in readers:
        if not standing.get(faction):
            continue
        sheet = OrderSheet.of(campaign, faction)
        lapsed = []
        # A rollback may have brought some back already.
        present = sheet.draft.orders
        for signed, order in _repeatable(campaign, standing[faction]):
            try:
                if order not in present and sheet.draft.replaced_by(order) is None:
                    sheet.add(order, signed.model_copy(update={"carried": True, "post": None}))
            except Refused as refusal:
                lapsed.append(f"Your standing order {order_text(order, sheet.draft)} has lapsed. {refusal}")
        save_order_sheet(sheet)
        if lapsed:
            campaign.outbox.post_to(faction, say("\n".join(lapsed)))
