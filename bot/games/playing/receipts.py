"""Telling a player what was made of the orders that they gave."""

from bot.games.playing.booking import Booking
from bot.games.playing.controls import receipt_buttons
from bot.messages import Message
from bot.render.orders import budget_left, entry_lines
from bot.text import code
from rules.core.reading.pieces import Fate, Piece
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed, shortened
from rules.core.wording.words import slug

# More than these would bury the receipt; `/order list` has them all.
_MOST_ECHOED = 40
_MOST_PROBLEMS = 40
_COMMAND_HINTS = {
    ("cancel", "undo", "remove", "delete"): "To take back one of this turn's orders, use `/order cancel`.",
    ("ready", "done", "pass"): "To finish your turn, use `/ready`.",
    ("repeat", "same"): "To give last turn's orders again, use `/order repeat`.",
}


def receipt_for(booking: Booking, about_post: Section | None = None) -> Message:
    """The reply to a booking: the orders noted and their prices, what was not noted, and the budget left."""
    if not booking.has_changed and len(booking.problems) == 1 and not booking.asides:
        return Message(Page("Not noted", _cause(booking.problems[0])))
    sections = [
        Section("", _order_lines(booking)),
        Section("Not noted", _problem_lines(booking)),
        about_post or Section("", []),
        budget_left(booking.sheet.draft),
        Section("", _closing_lines(booking)),
    ]
    return Message(Page(_title(booking), "", sections), receipt_buttons(booking.player.campaign.game.id))


def _title(booking: Booking) -> str:
    if booking.has_new_post and not booking.notes:
        return "Post kept, with no order noted"
    noted = "Order noted" if len(booking.notes) == 1 else f"{count(len(booking.notes), 'order')} noted"
    return f"{noted}, {len(booking.problems)} not" if booking.problems else noted


def _order_lines(booking: Booking) -> list[Line]:
    """The new orders, and any others that would now fail."""
    draft = booking.sheet.draft
    shown = [place for place, entry in enumerate(draft.entries) if place in booking.notes or entry.quote is None]
    lines = []
    for place in shown[:_MOST_ECHOED]:
        lines += entry_lines(place + 1, draft.entries[place], draft, booking.notes.get(place, ""))
    if len(shown) > _MOST_ECHOED:
        lines.append(Line(f"…and {len(shown) - _MOST_ECHOED} more, which `/order list` shows."))
    return lines


def _problem_lines(booking: Booking) -> list[Line]:
    problems = booking.problems
    lines = []
    for piece in problems[:_MOST_PROBLEMS]:
        # In a post, prose is no mistake.
        cause = _command_hint(piece) if booking.has_new_post and piece.fate is Fate.PROSE else _cause(piece)
        lines.append(Line(f"{code(shortened(piece.text, 80))} {cause}", piece.place))
    if rest := problems[_MOST_PROBLEMS:]:
        lines.append(Line(listed((one.number or str(one.line) for one in rest), most=200), "Nor these lines"))
    return lines


def _closing_lines(booking: Booking) -> list[Line]:
    lines = []
    if skipped := listed((code(shortened(text, 40)) for text in booking.asides), most=20):
        lines.append(Line(note=f"Taken as headings or your own sums: {skipped}."))
    if booking.was_ready and booking.has_changed:
        lines.append(Line("You are no longer ready."))
    return lines


def _cause(problem: Piece) -> str:
    return f"{problem.refusal} {_command_hint(problem)}".strip()


def _command_hint(problem: Piece) -> str:
    """Point to the command that a word which is no order may have meant."""
    first = slug(problem.text).partition("-")[0]
    return next((hint for words, hint in _COMMAND_HINTS.items() if first in words), "")
