"""The pinned panel in each faction's channel. It is drawn from the rows, so it can be redrawn at any time."""

from typing import Any

from bot.games.campaign import Campaign
from bot.games.playing.controls import panel_buttons
from bot.games.playing.order_sheet import OrderSheet
from bot.games.shared.deadline_text import deadline_line
from bot.messages import Message
from bot.render.orders import budget_left, order_text
from bot.store.tables import Phase
from rules.core.model import FactionId
from rules.core.orders import Draft, DraftEntry
from rules.core.wording.pages import Line, Page, Section

_ORDERS_SHOWN = 12


def panel(campaign: Campaign, faction: FactionId) -> Message:
    title = f"{campaign.state.name_of(faction)}'s panel"
    if campaign.game.phase is Phase.ENDED or not campaign.state.factions[faction].active:
        return Message(Page(title, "Your part in the game is over. `/report` still shows each turn."))
    sheet = OrderSheet.of(campaign, faction)
    draft = sheet.draft
    orders = [_order_line(entry, draft) for entry in draft.entries[:_ORDERS_SHOWN]]
    if len(draft.entries) > _ORDERS_SHOWN:
        orders.append(f"…and {len(draft.entries) - _ORDERS_SHOWN} more")
    sections = [
        Section("", [Line(deadline_line(campaign), campaign.turn_name), *budget_left(draft).lines]),
        Section("Orders so far", orders or ["None."]),
        Section("", [*sheet.unanswered(), "✅ You are ready." if sheet.row.ready else ""]),
    ]
    buttons = panel_buttons(campaign.game.id, ready=sheet.row.ready)
    return Message(Page(title, "", sections), buttons).for_turn(campaign.state.turn)


def _order_line(entry: DraftEntry, draft: Draft[Any]) -> str:
    text = order_text(entry.order, draft)
    return text if entry.quote else f"{text} ⚠️"
