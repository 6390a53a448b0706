"""Reading typed text as orders, and booking each as it is read."""

from collections.abc import Sequence

from bot import limits
from bot.games.playing.booking import Booking
from rules.core.errors import Refused
from rules.core.orders import Order
from rules.core.reading.post import read_post
from rules.core.reading.post_lines import lines_of


def book_text(booking: Booking, text: str, *, standing: bool = False, pictures: Sequence[str] = ()) -> None:
    """Add the orders in a post, or in a document that the game can read. The booking keeps each piece's fate."""
    rules = booking.player.campaign.rules
    sheet = booking.sheet
    if rules.documents and rules.documents.inspect(text) is not None:
        booking.add(rules.documents.to_order(text, sheet.draft))
        return
    lines = len(lines_of(text))
    if lines + text.count(";") > limits.ORDER_SET_LINES:
        raise Refused(f"That is too long: one command takes at most {limits.ORDER_SET_LINES:,} lines.")

    def book(order: Order, every_turn: bool) -> None:
        booking.add(order, standing=standing or every_turn)

    kinds = rules.order_kinds(booking.player.view.house)
    pages = rules.pages(sheet.draft.view).values()
    booking.pieces = read_post(text, kinds, lambda: sheet.draft, book, pages, pictures)
    _note_origins(booking, several_lines=lines > 1)


def _note_origins(booking: Booking, *, several_lines: bool) -> None:
    """Say which line each order came from, and whatever the reader has to add."""
    booked = {id(piece.order): piece for piece in booking.pieces if piece.order is not None}
    for place, note in booking.notes.items():
        if piece := booked.get(id(booking.sheet.draft.entries[place].order)):
            origin = f"From {piece.place.lower()}." if several_lines else ""
            booking.notes[place] = " ".join(filter(None, (origin, note, piece.note)))
