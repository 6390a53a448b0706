"""Orders that were given in a world that a moderator has since changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.games.campaign import Campaign
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.saving import save_order_sheet
from bot.messages import Message
from bot.render.orders import entry_lines
from bot.store.tables import Phase
from rules.core.model import FactionId
from rules.core.money import Purse
from rules.core.orders.forms import write_order
from rules.core.state import House
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed, shortened


@dataclass(frozen=True, slots=True)
class OrdersBeforeEdit:
    """A faction's orders just before an edit."""

    costs: Sequence[Purse | None]
    """None for an order that was failing already."""
    dropped: Sequence[str]
    was_ready: bool


def _costs(sheet: OrderSheet) -> list[Purse | None]:
    return [entry.quote.cost if entry.quote else None for entry in sheet.draft.entries]


def numbered_lines(sheet: OrderSheet, places: Iterable[int]) -> list[Line]:
    """List the orders at those places on an order sheet, each with its number and its price."""
    return [line for at in sorted(places) for line in entry_lines(at + 1, sheet.draft.entries[at], sheet.draft)]


def dropped_lines(orders: Sequence[str]) -> list[Line]:
    """Tell of the orders that the rules no longer have, if there are any."""
    text = f"I dropped {count(len(orders), 'order')} that the rules no longer have: {listed(orders, most=10)}."
    return [Line(text)] if orders else []


def drop_orders_before_edit(campaign: Campaign, house: House) -> dict[FactionId, OrdersBeforeEdit]:
    """Drop the orders that an edit's house rules cannot read, before it is made, while the present ones still can."""
    ready = {faction: row.ready for faction, row in campaign.rows.order_sheets().items() if row.signed_orders}
    dropped: dict[FactionId, list[str]] = {faction: [] for faction in sorted(ready)}
    if house != campaign.state.house:
        dropped = {faction: _drop_unreadable(campaign, faction, house) for faction in dropped}
    teams = campaign.seating.teams()
    return {
        faction: OrdersBeforeEdit(_costs(OrderSheet.of(campaign, faction)), orders, ready[faction])
        for faction, orders in dropped.items()
        if faction in teams
    }


def _drop_unreadable(campaign: Campaign, faction: FactionId, house: House) -> list[str]:
    """Take away a faction's orders that those house rules cannot read, and return their words."""
    sheet = OrderSheet.of(campaign, faction)
    places = [at for at, signed in enumerate(sheet.signed_orders) if not campaign.rules.can_load(house, signed.order)]
    written = [write_order(sheet.draft.entries[at].order, sheet.draft) for at in places]
    if places:
        sheet.remove(places)
        save_order_sheet(sheet)
    return [f"`{shortened(text, 80)}`" for text in written]


def check_again(campaign: Campaign, before: Mapping[FactionId, OrdersBeforeEdit]) -> str:
    """Tell each team which of its orders an edit has broken or repriced, and say which teams those are."""
    teams = campaign.seating.teams()
    hurt = []
    for faction, expected in before.items():
        if faction not in teams:
            continue
        sheet = OrderSheet.of(campaign, faction)
        pairs = enumerate(zip(expected.costs, _costs(sheet), strict=True))
        altered = {at for at, (old, new) in pairs if old is not None and old != new}
        if not (altered or expected.dropped):
            continue
        hurt.append(campaign.state.name_of(faction))
        if campaign.game.phase in (Phase.LOBBY, Phase.OPEN):
            save_order_sheet(sheet)
            sections = [Section("", [*numbered_lines(sheet, altered), *dropped_lines(expected.dropped)])]
            lead = "You are no longer ready." if expected.was_ready else ""
            page = Page("A moderator's edit affects your orders", lead, sections)
            campaign.outbox.post_to(faction, Message(page, ping=[member.user_id for member in teams[faction]]))
    return f"It breaks or reprices orders of {listed(hurt, most=6)}." if hurt else ""
