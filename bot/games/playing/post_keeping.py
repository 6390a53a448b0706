"""Keeping a post whole for the moderator, with a mark for what became of each piece."""

from collections.abc import Sequence

from bot import limits
from bot.games.campaign import Campaign
from bot.games.playing import post_files
from bot.games.playing.booking import Booking
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.posts import Mark, Post, next_number, posts_of, put_post
from bot.games.settings import Review, settings_of
from bot.messages import File
from rules.core.errors import Refused
from rules.core.orders.forms import write_order
from rules.core.reading.pieces import Fate, Piece, Superseded
from rules.core.state import SETUP_TURN
from rules.core.wording.hedges import EXPLANATIONS
from rules.core.wording.prose import count, shortened


def keep_post(booking: Booking, text: str, files: Sequence[File]) -> Post:
    """Store the post, and note it on the orders that it gave."""
    sheet = booking.sheet
    member = booking.player.member
    others = posts_of(sheet.row)
    if len(text) + sum(len(post.text) for post in others) > limits.POST_CHARACTERS_A_TURN:
        raise Refused(
            f"A faction's posts can have {limits.POST_CHARACTERS_A_TURN:,} characters a turn, so I have not taken "
            "this one. Send it with `replace`, or take one back with `/order post`."
        )
    post = Post(
        number=next_number(sheet.row),
        author_id=member.user_id,
        author=member.name,
        text=text,
        marks=[mark_for(piece, sheet) for piece in booking.pieces if _is_marked(piece)],
        files=post_files.keep_files(sheet.campaign, files, [file for one in others for file in one.files]),
    )
    put_post(sheet.row, post)
    credit_orders_to(booking, post)
    booking.has_new_post = True
    return post


def credit_orders_to(booking: Booking, post: Post) -> None:
    """Note on each newly booked order that this post gave it."""
    signed_orders = booking.sheet.signed_orders
    for place in booking.notes:
        signed_orders[place] = signed_orders[place].model_copy(update={"post": post.number})


def _is_marked(piece: Piece) -> bool:
    return piece.fate is not Fate.ASIDE and not isinstance(piece.refusal, Superseded)


def mark_for(piece: Piece, sheet: OrderSheet) -> Mark:
    """Record what became of a piece: the order that it gave, or why it gave none."""
    if piece.order is None:
        note = EXPLANATIONS[piece.hedge] if piece.hedge else str(piece.refusal)
        return Mark(line=piece.line, text=piece.text, fate=piece.fate, note=note)
    # A later piece may have been merged into its order.
    place = sheet.draft.replaced_by(piece.order)
    order = piece.order if place is None else sheet.draft.entries[place].order
    written = shortened(write_order(order, sheet.draft), 200)
    rules = sheet.campaign.rules
    return Mark(line=piece.line, text=piece.text, fate=piece.fate, note=written, order=rules.filed(order))


def why_unread(campaign: Campaign) -> str:
    """Why no moderator will be shown this turn's posts, or nothing if one will."""
    if campaign.state.turn == SETUP_TURN:
        return "the game has not started"
    if settings_of(campaign.game).review is Review.NEVER:
        return "this game's turns resolve without review"
    if not campaign.rows.moderators():
        return "this game has none"
    return ""


def what_happens_next(post: Post, unread: str) -> str:
    """Tell a post's author who will read it. `unread` is why no moderator will, if so."""
    if not post.needs_moderator:
        return "`/order post` shows it in full."
    if unread:
        return f"⚠️ No moderator will read it, since {unread}. What is not booked has no effect. `/pm` sends a message."
    extras = f", with {count(len(post.files), 'attachment')}," if post.files else ""
    return f"The whole post{extras} goes to the moderator when orders close. Any reply comes with your results."
