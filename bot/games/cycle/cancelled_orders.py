"""Keeps a standing order cancelled when the turn that it was cancelled in is rolled back and opens again."""

from collections.abc import Mapping

from bot.games.campaign import Campaign
from bot.games.playing.sheets import slips_of
from bot.store.tables import Sheet, Turn
from rules.core.model import FactionId
from rules.core.orders import Filed
from rules.core.wording.pages import Line
from rules.core.wording.prose import count


def leave_out_cancelled(
    campaign: Campaign, sheets: Mapping[FactionId, Sheet], abandoned: Turn
) -> tuple[dict[FactionId, Sheet], dict[FactionId, list[Line]]]:
    """Unsaved copies of the last turn's sheets, less what had ended in `abandoned`, and notes on that by faction."""
    remaining = dict(sheets)
    notes = {}
    for faction, sheet in sheets.items():
        ended = _ended_in(campaign, abandoned, faction)
        kept = [slip.model_dump(mode="json") for slip in slips_of(sheet) if not (slip.standing and slip.order in ended)]
        if left_out := len(sheet.slips) - len(kept):
            remaining[faction] = Sheet(turn_id=sheet.turn_id, faction=faction, slips=kept)
            notes[faction] = [
                Line(f"I left out {count(left_out, 'standing order')} that had ended before the rollback.")
            ]
    return remaining, notes


def _ended_in(campaign: Campaign, abandoned: Turn, faction: FactionId) -> list[Filed]:
    """The standing orders that were due to be carried into that attempt, and were no longer on its sheet."""
    session = campaign.session
    turns_before = session.rows(Turn, game_id=campaign.game.id, number=abandoned.number - 1)
    turn_id = max((turn.id for turn in turns_before if turn.id < abandoned.id), default=None)
    before = session.row(Sheet, turn_id=turn_id, faction=faction) if turn_id else None
    after = session.row(Sheet, turn_id=abandoned.id, faction=faction)
    if before is None or after is None:
        return []
    present = [slip.order for slip in slips_of(after)]
    return [slip.order for slip in slips_of(before) if slip.standing and slip.order not in present]
