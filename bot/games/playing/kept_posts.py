"""Rereading a faction's posts, and taking them back."""

from collections.abc import Sequence

from bot.games.access import Player, action, query
from bot.games.campaign import Campaign
from bot.games.playing import post_files
from bot.games.playing.controls import receipt_buttons
from bot.games.playing.order_access import editable_sheet
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.post_pages import shown_posts
from bot.games.playing.posts import Post, posts_of, put_post
from bot.games.playing.saving import save_order_sheet
from bot.games.replies.screens import Screen, Tap
from bot.messages import Message
from bot.render.orders import budget_left
from bot.store.tables import OrderSheetRow
from rules.core.errors import Refused
from rules.core.wording.pages import Line, Page
from rules.core.wording.prose import count, listed

_MOST_BUTTONS = 15


def cancel_orders_of(posts: Sequence[Post], sheet: OrderSheet) -> int:
    """Take the orders that these posts gave off the order sheet, and say how many they were."""
    numbers = {post.number for post in posts}
    places = [place for place, signed in enumerate(sheet.signed_orders) if signed.post in numbers]
    if places:
        sheet.remove(places)
    return len(places)


def withdraw_post(campaign: Campaign, row: OrderSheetRow, post: Post) -> None:
    """Remove a post's words and pictures. Its orders are left to the caller."""
    put_post(row, Post(number=post.number))
    post_files.empty_files(campaign, post.files, names_too=True)


@action(Player)
def take_back(player: Player, number: int) -> Message:
    """Withdraw a post, and cancel the orders that it gave."""
    sheet = editable_sheet(player)
    if not (posts := [post for post in posts_of(sheet.row) if post.number == number]):
        raise Refused(f"Post {number} has been taken back already.")
    cancelled = count(cancel_orders_of(posts, sheet), "order")
    player.confirm(f"Take back post {number}, and cancel {cancelled} that it gave?")
    withdraw_post(player.campaign, sheet.row, posts[0])
    save_order_sheet(sheet)
    page = Page(f"Post {number} is taken back", f"I cancelled {cancelled} with it.", [budget_left(sheet.draft)])
    return Message(page, receipt_buttons(player.campaign.game.id))


@query(Player)
def reread(player: Player, turn: int | None) -> Message:
    """The faction's posts in full, by default this turn's."""
    campaign = player.campaign
    number = campaign.state.turn if turn is None else turn
    row = campaign.rows.order_sheet_in_turn(player.faction, number)
    if row is None or not posts_of(row):
        raise Refused(f"{player.view.name} has no post in turn {number}. `/order paste` takes one.")
    shown = shown_posts(campaign, row)
    page = Page(f"{player.view.name}'s posts · Turn {number}", "", shown.sections)
    own = [post.number for post in posts_of(row) if post.author_id == player.member.user_id]
    if number != campaign.state.turn or not own:
        return Message(page, files=shown.files)
    taps = [Tap(f"Take back post {one}", take_back(one), style="danger") for one in own[-_MOST_BUTTONS:]]
    return Screen(page, files=shown.files, taps=taps, stays=True)


def posts_line(sheet: OrderSheet) -> list[Line]:
    """Say which posts stand, for the list of orders."""
    numbers = [str(post.number) for post in posts_of(sheet.row)]
    return [Line(f"{listed(numbers, most=10)}. `/order post` shows each in full.", "Posts")] if numbers else []
