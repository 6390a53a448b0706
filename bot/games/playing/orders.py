"""Listing, repeating and cancelling orders."""

from bot.games.access import Player, action, query
from bot.games.playing.booking import Booking, require_repeatable, tell_author
from bot.games.playing.controls import receipt_buttons
from bot.games.playing.drafts import numbered_lines
from bot.games.playing.kept_posts import posts_line, withdraw_post
from bot.games.playing.ministers import require_own_post, require_power
from bot.games.playing.order_access import editable_sheet
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.posting import give as give
from bot.games.playing.posts import posts_of
from bot.games.playing.receipts import receipt_for
from bot.games.playing.saving import save_order_sheet
from bot.games.playing.signed_orders import SignedOrder
from bot.games.playing.standing import last_turns_orders
from bot.games.replies.screens import OPTIONS_A_MENU, Menu, Screen, Tap
from bot.games.shared.deadline_text import deadline_line
from bot.messages import Message, say
from bot.render.orders import budget_left, entry_lines, order_text
from rules.core.errors import Refused
from rules.core.orders import Route
from rules.core.orders.forms import write_order
from rules.core.state import SETUP_TURN
from rules.core.wording.pages import Page, Section
from rules.core.wording.prose import count, shortened
from rules.core.wording.words import pick


@action(Player)
def repeat(player: Player) -> Message:
    """Give last turn's orders again, apart from those that are on the order sheet already."""
    booking = Booking.open(player)
    orders = last_turns_orders(player.campaign, player.faction)
    for given in booking.sheet.draft.orders:
        if given in orders:
            orders.remove(given)
    if not orders:
        raise Refused("Last turn has no orders left to repeat.")
    for number, order in enumerate(orders, 1):
        booking.add_again(order, number)
    booking.save()
    return receipt_for(booking)


@query(Player)
def show(player: Player, route: Route | None = None) -> Message:
    """List the faction's orders, or only those of one route."""
    campaign = player.campaign
    campaign.require_running()
    sheet = OrderSheet.of(campaign, player.faction)
    draft = sheet.draft
    lines = []
    shared = any(signed.author_id != player.member.user_id for signed in sheet.signed_orders)
    for place, (entry, signed) in enumerate(zip(draft.entries, sheet.signed_orders, strict=True), 1):
        if route in (None, entry.order.route):
            lines += entry_lines(place, entry, draft, _about(signed, shared=shared))
    noun, command = ("covert operations", "/covert launch") if route is Route.COVERT else ("orders", "/order add")
    sections = [
        Section("", lines),
        Section("", posts_line(sheet) if route is None else []),
        budget_left(draft),
        Section("Before the deadline", sheet.warnings() if campaign.state.turn != SETUP_TURN else []),
        Section("", [deadline_line(campaign), "You are ready." if sheet.row.ready else ""]),
    ]
    lead = "" if lines else f"No {noun} yet. Use `{command}`."
    page = Page(f"{player.view.name}'s {noun} · {campaign.turn_name}", lead, sections)
    if route is not None:
        return Message(page)
    names = _names(sheet)[-OPTIONS_A_MENU:]
    menus = [
        Menu("Cancel an order", [Tap(name, cancel(name)) for name in names]),
        Menu("Make an order standing, or stop it", [Tap(name, toggle_standing(name)) for name in names]),
    ]
    again = [Tap("Repeat last turn", repeat())] if campaign.state.turn > 1 else []
    return Screen(
        page, receipt_buttons(campaign.game.id, ready=sheet.row.ready)[:2], menus=menus if names else [], taps=again
    )


def _about(signed: SignedOrder, *, shared: bool) -> str:
    author = f"By {signed.author or 'the computer'}." if shared else ""
    return f"{author} Standing.".strip() if signed.standing else author


def _numbered(sheet: OrderSheet) -> dict[str, str]:
    orders = enumerate(sheet.draft.orders, 1)
    return {str(number): shortened(write_order(order, sheet.draft), 90) for number, order in orders}


def _names(sheet: OrderSheet) -> list[str]:
    return [f"#{number} {text}" for number, text in _numbered(sheet).items()]


@query(Player)
def order_names(player: Player) -> list[str]:
    return _names(OrderSheet.of(player.campaign, player.faction))


@action(Player)
def toggle_standing(player: Player, typed: str) -> Message:
    sheet = editable_sheet(player)
    place = _find(typed, sheet)
    order = sheet.draft.entries[place].order
    signed = sheet.signed_orders[place]
    require_power(player, order, sheet.draft)
    require_repeatable(order)
    sheet.signed_orders[place] = signed.model_copy(update={"standing": not signed.standing, "carried": False})
    save_order_sheet(sheet)
    fate = "is for this turn only" if signed.standing else "will be given every turn until you cancel it"
    return Message(Page("", f"{order_text(order, sheet.draft)} {fate}."), receipt_buttons(player.campaign.game.id))


@action(Player)
def cancel(player: Player, typed: str) -> Message:
    """Cancel an order, by its number or its words. `all` takes back the posts too."""
    sheet = editable_sheet(player)
    posts = posts_of(sheet.row)
    is_all = typed.strip().lower() == "all" and bool(sheet.signed_orders or posts)
    everything = count(len(sheet.signed_orders), "order")
    if posts:
        everything += f" and {count(len(posts), 'post')}"
    if is_all:
        listing = Message(Page("", "", [Section("", _names(sheet))]))
        player.confirm(f"Cancel all {everything}?", listing)
        places = list(range(len(sheet.signed_orders)))
        for post in posts:
            require_own_post(player, post.author_id)
            withdraw_post(player.campaign, sheet.row, post)
    else:
        places = [_find(typed, sheet)]
    texts = [order_text(sheet.draft.entries[place].order, sheet.draft) for place in places]
    for place, text in zip(places, texts, strict=True):
        require_power(player, sheet.draft.entries[place].order, sheet.draft)
        tell_author(player, sheet.signed_orders[place], f"cancelled {text}")
    sheet.remove(places)
    save_order_sheet(sheet)
    if is_all and (posts or len(places) > 1):
        return say(f"Cancelled all {everything}.")
    draft = sheet.draft
    broken = numbered_lines(sheet, (at for at, entry in enumerate(draft.entries) if not entry.quote))
    page = Page("Order cancelled", texts[0], [Section("", broken), budget_left(draft)])
    return Message(page, receipt_buttons(player.campaign.game.id))


def _find(typed: str, sheet: OrderSheet) -> int:
    if not (numbered := _numbered(sheet)):
        raise Refused("You have given no orders this turn.")
    number, _, words = typed.strip().removeprefix("#").partition(" ")
    if not number.isdecimal():
        return int(pick(typed, numbered, "order")) - 1
    if number not in numbered or words not in ("", numbered[number]):
        raise Refused(f"There is no order “{shortened(typed, 60)}” now. `/order list` shows their numbers.")
    return int(number) - 1
