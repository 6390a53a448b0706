"""Brings back what was ready for a turn that a rollback cut short, when that turn opens again."""

from collections.abc import Mapping, Sequence

from bot.games.campaign import Campaign
from bot.games.playing.drafts import dropped_lines, numbered_lines
from bot.games.playing.kept_posts import posts_line
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.saving import save_order_sheet
from bot.games.playing.signed_orders import signed_orders_of
from bot.games.shared.notices import set_notices, written_for
from bot.games.storage.positions import Position
from bot.messages import Message
from bot.store.tables import CaseRow, OrderSheetRow, Turn
from rules.core.model import FactionId
from rules.core.orders import Filed, Order
from rules.core.orders.responses import Response
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count

EarlierProposals = Mapping[FactionId, Sequence[Filed]]


def earlier_proposals(campaign: Campaign, abandoned: Turn) -> EarlierProposals:
    """What the computer had proposed in that turn."""
    sheets = campaign.session.rows(OrderSheetRow, turn_id=abandoned.id)
    return {
        row.faction: [signed.order for signed in signed_orders_of(row) if signed.author_id is None] for row in sheets
    }


def still_possible(
    position: Position, earlier: EarlierProposals, factions: Sequence[FactionId]
) -> dict[FactionId, list[Order]]:
    """The computer's earlier proposals that it can still make.

    It repeats those, since people have seen and answered them.
    """
    proposals = {}
    for faction in factions:
        draft = position.rules.draft(position.view(faction))
        for order in position.rules.load_orders(position.state.house, earlier.get(faction, ())):
            draft.try_add(order)
        proposals[faction] = draft.orders
    return proposals


def copy_rulings(campaign: Campaign, source: Turn) -> None:
    """Give the turn in hand another attempt's rulings. Each is moot until the turn asks it again."""
    for case in campaign.session.rows(CaseRow, turn_id=source.id):
        copied = case.model_dump() | {"turn_id": campaign.game.turn_id, "raised": False}
        campaign.session.add(CaseRow.model_validate(copied))


def bring_back(campaign: Campaign, abandoned: Turn) -> dict[FactionId, list[Line]]:
    """Restore the abandoned turn's announcements, rulings and orders. Returns, by faction, notes on what was lost."""
    set_notices(campaign.rows.turn(), written_for(abandoned))
    copy_rulings(campaign, abandoned)
    rules = campaign.rules
    house = campaign.state.house
    losses: dict[FactionId, list[Line]] = {}
    for row in campaign.session.rows(OrderSheetRow, turn_id=abandoned.id):
        given = [signed for signed in signed_orders_of(row) if signed.author_id is not None and not signed.carried]
        if row.faction in campaign.state.seats:
            sheet = OrderSheet.of(campaign, row.faction)
            sheet.signed_orders += [signed for signed in given if rules.can_load(house, signed.order)]
            sheet.draft = sheet.draft.with_orders(
                rules.load_orders(house, (signed.order for signed in sheet.signed_orders))
            )
            sheet.row.posts = row.posts
            save_order_sheet(sheet)
            losses[row.faction] = dropped_lines(
                [signed.order.kind for signed in given if signed not in sheet.signed_orders]
            )
    # Only now, when every proposal is back, can the answers to them be checked.
    for faction, lines in losses.items():
        lines += _drop_idle_answers(OrderSheet.of(campaign, faction))
    return losses


def _drop_idle_answers(sheet: OrderSheet) -> list[Line]:
    """Take away the answers to proposals that did not come back, and say so."""
    offered = {offer.key for offer in sheet.draft.offers}
    idle = [at for at, one in enumerate(sheet.draft.orders) if isinstance(one, Response) and one.offer not in offered]
    if not idle:
        return []
    sheet.remove(idle)
    save_order_sheet(sheet)
    return [Line(f"I dropped your answer to {count(len(idle), 'proposal')} that can no longer be made.")]


def show_drafts(campaign: Campaign, losses: Mapping[FactionId, Sequence[Line]]) -> None:
    """Show each team the orders that it now has, standing ones included."""
    if not losses:
        return
    lead = "You gave these before the rollback. They stand unless you change them. Use `/ready` when they are right."
    for faction in sorted(losses.keys() & campaign.seating.teams().keys()):
        sheet = OrderSheet.of(campaign, faction)
        orders = numbered_lines(sheet, range(len(sheet.signed_orders)))
        if lines := [*orders, *posts_line(sheet), *losses[faction]]:
            campaign.outbox.post_to(
                faction, Message(Page("Your orders are back as drafts", lead, [Section("", lines)]))
            )
