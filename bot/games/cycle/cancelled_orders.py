"""Keeps a standing order cancelled when the turn that it was cancelled in is rolled back and opens again."""

from collections.abc import Mapping

from bot.games.campaign import Campaign
from bot.games.playing.signed_orders import signed_orders_of
from bot.store.tables import OrderSheetRow, Turn
from rules.core.model import FactionId
from rules.core.orders import Filed
from rules.core.wording.pages import Line
from rules.core.wording.prose import count


def leave_out_cancelled(
    campaign: Campaign, sheets: Mapping[FactionId, OrderSheetRow], abandoned: Turn
) -> tuple[dict[FactionId, OrderSheetRow], dict[FactionId, list[Line]]]:
    """Unsaved copies of the last turn's order sheets, less what had ended in `abandoned`, and notes on that."""
    remaining = dict(sheets)
    notes = {}
    for faction, sheet in sheets.items():
        ended = _ended_in(campaign, abandoned, faction)
        kept = [
            signed.model_dump(mode="json")
            for signed in signed_orders_of(sheet)
            if not (signed.standing and signed.order in ended)
        ]
        if left_out := len(sheet.signed_orders) - len(kept):
            remaining[faction] = OrderSheetRow(turn_id=sheet.turn_id, faction=faction, signed_orders=kept)
            notes[faction] = [
                Line(f"I left out {count(left_out, 'standing order')} that had ended before the rollback.")
            ]
    return remaining, notes


def _ended_in(campaign: Campaign, abandoned: Turn, faction: FactionId) -> list[Filed]:
    """The standing orders that were due to be carried into that attempt, and were no longer on its order sheet."""
    session = campaign.session
    turns_before = campaign.rows.attempts_at(abandoned.number - 1)
    turn_id = max((turn.id for turn in turns_before if turn.id < abandoned.id), default=None)
    before = session.row(OrderSheetRow, turn_id=turn_id, faction=faction) if turn_id else None
    after = session.row(OrderSheetRow, turn_id=abandoned.id, faction=faction)
    if before is None or after is None:
        return []
    present = [signed.order for signed in signed_orders_of(after)]
    return [signed.order for signed in signed_orders_of(before) if signed.standing and signed.order not in present]
