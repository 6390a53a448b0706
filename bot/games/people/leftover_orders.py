"""The orders that a player leaves behind on losing their seat."""

from collections.abc import Mapping

from bot.games import places
from bot.games.access import CONFIRM, Moderator, Question
from bot.games.campaign import Campaign
from bot.games.cycle.holds import reconsider
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.saving import save_order_sheet
from bot.games.playing.signed_orders import signed_orders_of
from bot.messages import Message
from bot.render.orders import order_text
from bot.store.tables import Member, OrderSheetRow, Phase
from rules.core.model import FactionId
from rules.core.wording.pages import Page, Section
from rules.core.wording.prose import count, listed

_MOST_LISTED = 15
_KEEP = "Confirm, but keep the orders"
_CANCEL = "Confirm, and cancel the orders"


def _given_by(member: Member, sheet: OrderSheet) -> list[int]:
    return [place for place, signed in enumerate(sheet.signed_orders) if signed.author_id == member.user_id]


def _set_aside(campaign: Campaign, member: Member, faction: FactionId) -> dict[int, OrderSheetRow]:
    """By turn, the order sheets on which a rollback keeps orders of theirs until that turn opens again."""
    sheets = {}
    number = campaign.state.turn + 1
    while turn := campaign.rows.latest_attempt(number):
        row = campaign.session.row(OrderSheetRow, turn_id=turn.id, faction=faction)
        if row and _kinds_given_by(member, row):
            sheets[number] = row
        number += 1
    return sheets


def _kinds_given_by(member: Member, row: OrderSheetRow) -> list[str]:
    return [
        signed.order.kind
        for signed in signed_orders_of(row)
        if signed.author_id == member.user_id and not signed.carried
    ]


def _listing(member: Member, sheet: OrderSheet, set_aside: Mapping[int, OrderSheetRow]) -> Section:
    given = _given_by(member, sheet)
    lines = [order_text(sheet.draft.orders[place], sheet.draft) for place in given[:_MOST_LISTED]]
    if len(given) > _MOST_LISTED:
        lines.append(f"And {len(given) - _MOST_LISTED} more.")
    for number, row in set_aside.items():
        kinds = _kinds_given_by(member, row)
        orders = f"{count(len(kinds), 'order')} for turn {number}"
        lines.append(f"{orders}, set aside by a rollback: {listed(kinds, most=_MOST_LISTED)}.")
    return Section("", lines)


def settle(moderator: Moderator, member: Member, faction: FactionId, question: str, *, has_heir: bool) -> bool:
    """Have the moderator choose whether a departing player's orders stand. Returns False if there are none.

    Confirm keeps them for an heir, who can look them over, and otherwise cancels them.
    """
    campaign = moderator.campaign
    sheet = OrderSheet.of(campaign, faction)
    given = _given_by(member, sheet)
    set_aside = _set_aside(campaign, member, faction)
    if not given and not set_aside:
        return False
    preview = Message(Page(f"{member.name}'s orders", "", [_listing(member, sheet, set_aside)]))
    text = f"{question} Confirm {'keeps' if has_heir else 'cancels'} these orders."
    answer = moderator.caller.ask(Question(text, preview, (CONFIRM, _CANCEL if has_heir else _KEEP)))
    if answer == _CANCEL or (answer == CONFIRM and not has_heir):
        for row in set_aside.values():
            row.signed_orders = [
                signed.model_dump() for signed in signed_orders_of(row) if signed.author_id != member.user_id
            ]
        sheet.remove(given)
        save_order_sheet(sheet)
        if campaign.game.phase is Phase.HELD:
            reconsider(campaign)
    return True


def tell_desk(campaign: Campaign, member: Member, faction: FactionId) -> None:
    """Show the moderators the orders of a player who leaves by choice, which stand unless they step in."""
    sheet = OrderSheet.of(campaign, faction)
    set_aside = _set_aside(campaign, member, faction)
    if _given_by(member, sheet) or set_aside:
        title = f"{campaign.state.name_of(faction)}'s player has left"
        lead = "These orders of theirs still stand. `/mod order` can cancel them."
        campaign.outbox.post(places.DESK, Message(Page(title, lead, [_listing(member, sheet, set_aside)])))
