"""Taking what a player types or posts, and offering what a piece that was not booked may have meant."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot import limits
from bot.games.access import Player, Proxy, Request, action, query
from bot.games.playing import post_files
from bot.games.playing.booking import Booking
from bot.games.playing.kept_posts import cancel_orders_of, reread, withdraw_post
from bot.games.playing.maps import with_painted_claims
from bot.games.playing.order_reading import book_text
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.post_keeping import credit_orders_to, keep_post, mark_for, what_happens_next, why_unread
from bot.games.playing.posts import Post, posts_of, put_post
from bot.games.playing.receipts import receipt_for
from bot.games.replies.forms import Form, text_boxes
from bot.games.replies.screens import Screen, Tap
from bot.messages import Action, File, Message
from bot.uploads import decode_text, is_picture
from rules.core.errors import Refused
from rules.core.orders.forms import form_of
from rules.core.reading.pieces import Fate, Piece
from rules.core.state import SETUP_TURN
from rules.core.wording.pages import Section
from rules.core.wording.prose import count

_MOST_SUGGESTIONS = 15
_AS_FREE_ORDER = "free:"
_TEXT_FILES = (".txt", ".md")


@query(Player)
def paste_form(player: Player, subject: str = "") -> Form:
    player.campaign.require_open()
    title = "Your orders" if player.view.turn == SETUP_TURN else f"Your orders for turn {player.view.turn}"
    return Form(title, Action.PASTE_ORDERS, subject, text_boxes("Write them as you would on a forum", boxes=5))


@action(Player)
def give(
    player: Player,
    text: str,
    files: Sequence[File] = (),
    *,
    standing: bool = False,
    posted: bool = False,
    replacing: bool = False,
) -> Message:
    """Take one order, a whole post, or a document that the game can read.

    Text that is `posted` came by a way meant for posts, so even one line of it can be a post.
    """
    booking = Booking.open(player)
    text, files = with_painted_claims(player, text, files)
    last = own_posts(player, booking.sheet)[-1:] if replacing else []
    return _take(booking, text, files, last, standing=standing, posted=posted or replacing)


def is_text(file: File) -> bool:
    return file.name.lower().endswith(_TEXT_FILES)


def give_message(text: str, files: Sequence[File]) -> Request[Message]:
    """Take a Discord message as a post. Its text files count as its words: Discord makes one of a long paste."""
    passages = [text, *(decode_text(file.data, file.name) for file in files if is_text(file))]
    return give("\n\n".join(filter(None, passages)), [file for file in files if not is_text(file)], posted=True)


@action(Player)
def replace_earlier(player: Player, number: int, *, standing: bool) -> Message:
    """Read the player's last post again, in place of the one before it."""
    booking = Booking.open(player)
    posts = own_posts(player, booking.sheet)[-2:]
    if len(posts) < 2 or posts[-1].number != number:
        raise Refused("Your posts have changed since. `/order post` shows those that stand.")
    files = post_files.files_numbered(player.campaign, posts[-1].files)
    return _take(booking, posts[-1].text, files, posts, standing=standing, posted=True)


def own_posts(player: Player, sheet: OrderSheet) -> list[Post]:
    return [post for post in posts_of(sheet.row) if post.author_id == player.member.user_id]


def _take(
    booking: Booking, text: str, files: Sequence[File], replaced: Sequence[Post], *, standing: bool, posted: bool
) -> Message:
    """Book the orders in a text, and keep it as a post if it is one, in place of those `replaced`."""
    if len(text) > limits.ORDER_SET_CHARACTERS:
        raise Refused(f"That is {len(text):,} characters long; the most is {limits.ORDER_SET_CHARACTERS:,}.")
    player = booking.player
    sheet = booking.sheet
    # Before reading, so that the new post can spend what the old one did.
    cancelled = cancel_orders_of(replaced, sheet)
    book_text(booking, text, standing=standing, pictures=[file.name for file in files if is_picture(file.data)])
    if not (booking.notes or booking.problems or files):
        raise Refused("There is no order in that. `/help` lists them.")
    if isinstance(player, Proxy) or not (files or _is_a_post(text, booking, posted=posted)):
        booking.save()
        return _with_taps(receipt_for(booking), list(_suggestions(booking, None, standing=standing)))
    for old in replaced:
        withdraw_post(player.campaign, sheet.row, old)
    earlier = own_posts(player, sheet)
    post = keep_post(booking, text, files)
    unread = why_unread(player.campaign)
    lines = [f"It replaces post {replaced[0].number}, and {count(cancelled, 'order')} with it."] if replaced else []
    lines.append(what_happens_next(post, unread))
    booking.save()
    message = receipt_for(booking, Section(f"Kept as post {post.number}", lines))
    taps = list(_suggestions(booking, post, standing=standing))[:_MOST_SUGGESTIONS]
    if earlier:
        taps.append(
            Tap(f"Replace post {earlier[-1].number} with this", replace_earlier(post.number, standing=standing))
        )
    return Screen(message.page, message.buttons, taps=[*taps, Tap("Read my post", reread(None))], stays=True)


def _with_taps(message: Message, taps: Sequence[Tap]) -> Message:
    return Screen(message.page, message.buttons, taps=taps[:_MOST_SUGGESTIONS], stays=True) if taps else message


def _is_own_words(piece: Piece) -> bool:
    """Whether a piece reads as a plan or a remark, and not as a mistake in typing an order."""
    return piece.refusal is not None and piece.refusal.suggestion.startswith(_AS_FREE_ORDER)


def _is_a_post(text: str, booking: Booking, *, posted: bool) -> bool:
    """Whether to keep a text for the moderator.

    One mistyped order is never a post, and nor is one line of nothing but orders that is typed as a command.
    """
    pieces = [piece for piece in booking.pieces if piece.fate is not Fate.ASIDE]
    has_own_words = any(map(_is_own_words, pieces))
    is_several = len({(piece.line, piece.text) for piece in pieces}) > 1
    if posted or "\n" in text.strip():
        return is_several or has_own_words or bool(booking.notes)
    return is_several and has_own_words


def _suggestions(booking: Booking, post: Post | None, *, standing: bool) -> Iterator[Tap]:
    """A button for each order that a piece may have meant. A post's own words need none to reach the moderator."""
    for piece in booking.problems:
        meant = piece.refusal.suggestion if piece.refusal else ""
        which = piece.place.lower() if len(booking.pieces) > 1 else "it"
        readings = {f"Yes: {meant}": meant} if meant else {}
        if _is_own_words(piece):
            plan_verbs = _plan_verbs(booking.player)
            readings = {f"Give {which} as “{verb}”": verb + meant.removeprefix("free") for verb in plan_verbs}
            if post is None:
                readings[f"Send {which} to the moderator"] = meant
        for label, text in readings.items():
            every_turn = standing or piece.standing
            request: Request[Message] = give(text, standing=every_turn)
            if post is not None:
                request = book_piece(post.number, piece.line, piece.text, text, standing=every_turn)
            yield Tap(label, request, style="primary")


def _plan_verbs(player: Player) -> list[str]:
    """The verbs of the orders that take any plan in the player's own words."""
    return [form_of(kind).verb for kind in player.campaign.rules.order_kinds(player.view.house) if kind.takes_any_plan]


@action(Player)
def book_piece(player: Player, number: int, line: int, words: str, meant: str, *, standing: bool) -> Message:
    """Give the order that a piece of a post was meant as, and mark the piece as booked."""
    booking = Booking.open(player)
    post = next((one for one in posts_of(booking.sheet.row) if one.number == number), None)
    marks = list(post.marks) if post else []
    at = next((at for at, one in enumerate(marks) if (one.line, one.text, one.order) == (line, words, None)), None)
    if post is None or at is None:
        raise Refused("That line is booked already, or its post has been taken back. `/order post` shows which.")
    book_text(booking, meant, standing=standing)
    booked = [replace(piece, line=line, text=words) for piece in booking.pieces if piece.order is not None]
    if booked:
        marks[at : at + 1] = [mark_for(piece, booking.sheet) for piece in booked]
        put_post(booking.sheet.row, post.model_copy(update={"marks": marks}))
        credit_orders_to(booking, post)
    booking.save()
    return receipt_for(booking)
