"""Storing a turn's results, and opening the next turn."""

from collections.abc import Mapping, Sequence

from bot.games.campaign import Campaign
from bot.games.cycle import absence, holds, lapsing, restoring
from bot.games.cycle.cancelled_orders import leave_out_cancelled
from bot.games.cycle.ending import finish
from bot.games.cycle.turn_job import NextTurn, TurnJob
from bot.games.playing import figures
from bot.games.playing.ballots import post_agendas
from bot.games.playing.proposals import put_offers
from bot.games.playing.signed_orders import SignedOrder
from bot.games.playing.standing import carry_standing_orders
from bot.games.shared import history
from bot.games.shared.layout import reshape_if_changed
from bot.games.shared.turns import advance, open_turn
from bot.schedule.turn_life import TurnLife
from bot.store.tables import OrderSheetRow
from rules.core.history.resolve import offers_in
from rules.core.model import FactionId
from rules.core.orders import Filed


def publish_and_open_next(campaign: Campaign, job: TurnJob, worked: history.WorkedChange, next_turn: NextTurn) -> None:
    """Store the results, queue their messages and open the next turn, restoring any abandoned attempt at it."""
    inputs = job.inputs
    abandoned = campaign.rows.latest_attempt(campaign.outline.turn + 1)
    turn = campaign.rows.turn()
    sheets = campaign.rows.order_sheets()
    turn.human_seats = list(inputs.human_seats)
    lapsing.close_unanswered(campaign, next_turn.unanswered)
    holds.return_unused_words(campaign, worked.record.rulings)
    turn.result_id = history.store(campaign, worked).id
    figures.record(campaign, next_turn.figures)
    for place, parts in next_turn.posts:
        campaign.outbox.post_packed(place, parts)
    open_turn(campaign, job.next_secrets)
    if campaign.state.ending:
        finish(campaign, campaign.state.ending)
        return
    advance(campaign, TurnLife.open_next, job.next_deadline)
    absence.take_attendance(campaign, turn, inputs.silent)
    _propose(campaign, next_turn.proposals)
    losses = {}
    if abandoned:
        losses = restoring.bring_back(campaign, abandoned)
        sheets, notes = leave_out_cancelled(campaign, sheets, abandoned)
        for faction, lines in notes.items():
            losses.setdefault(faction, []).extend(lines)
    carry_standing_orders(campaign, sheets)
    restoring.show_drafts(campaign, losses)
    reshape_if_changed(campaign)
    post_agendas(campaign)


def _propose(campaign: Campaign, proposals: Mapping[FactionId, Sequence[Filed]]) -> None:
    """Put the computer's proposals on its order sheets, and before their recipients."""
    for faction, filed in proposals.items():
        signed_orders = [SignedOrder(order=order).model_dump() for order in filed]
        campaign.session.add(
            OrderSheetRow(turn_id=campaign.game.turn_id, faction=faction, signed_orders=signed_orders, posts=[])
        )
    orders = campaign.position.load_orders(proposals)
    put_offers(campaign, [offer for offers in offers_in(orders).values() for offer in offers])
