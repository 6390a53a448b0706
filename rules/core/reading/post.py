"""Reads a whole post, books what it plainly orders, and says what became of every piece of it."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules.core.errors import Refused
from rules.core.orders import Draft, Order
from rules.core.reading.clashes import merged, only_one_of, overrules
from rules.core.reading.clause import NotAnOrder, Withheld
from rules.core.reading.headings import Heading
from rules.core.reading.outline import OutlinedLine, outline_of
from rules.core.reading.passages import joined_with_next, read_line
from rules.core.reading.phrases import Meaning, read_phrase
from rules.core.reading.pieces import Fate, Piece, Superseded, aside, unbooked
from rules.core.reading.post_lines import PostLine, lines_of
from rules.core.reading.remarks import split_standing
from rules.core.reading.situation import GameSituation, Pages, Situation
from rules.core.reading.statements import Statement
from rules.core.wording.hedges import Hedge
from rules.core.wording.words import stems

Book = Callable[[Order, bool], None]
"""Adds an order to the draft, standing or not, or raises `Refused`."""

_IS_ADDED = re.compile(r"\W*(?:then|and|also|plus)\b", re.I)
_MOST_RIVALS = 20


def read_post(
    text: str,
    kinds: Sequence[type[Order]],
    draft: Callable[[], Draft[Any]],
    book: Book,
    pages: Pages = (),
    pictures: Sequence[str] = (),
) -> list[Piece]:
    """Every piece of the post, in order. `draft` gives the draft as it stands after each call of `book`.

    A line that may have been copied from one of the faction's `pages` is asked about. `pictures` are the names of
    those that came with the post.
    """
    situation = GameSituation(kinds, draft, pages, pictures)
    pieces = []
    for piece in pieces_of(text, situation):
        try:
            if piece.order is not None:
                book(piece.order, piece.standing)
        except Refused as refusal:
            pieces.append(replace(piece, fate=Fate.REFUSED, order=None, note="", refusal=refusal))
        else:
            pieces.append(piece)
    return _marking_replaced(pieces)


def _marking_replaced(pieces: list[Piece]) -> list[Piece]:
    """The pieces, with each order that a later line of the same post replaced no longer booked."""
    latest: dict[str, deque[Piece]] = defaultdict(lambda: deque(maxlen=_MOST_RIVALS))
    for at in reversed(range(len(pieces))):
        piece = pieces[at]
        if (order := piece.order) is None:
            continue
        later = next((one for one in latest[order.kind] if one.order and overrules(one.order, order)), None)
        if later is None:
            latest[order.kind].append(piece)
        else:
            refusal = Superseded(f"{later.place} replaces it.")
            pieces[at] = replace(piece, fate=Fate.REFUSED, order=None, note="", refusal=refusal)
    return pieces


def pieces_of(text: str, situation: Situation) -> Iterator[Piece]:
    """The pieces of a post. They are read lazily, so that each order can be booked before the next is read."""
    outline = outline_of(lines_of(text), situation)
    previous_headings: tuple[Heading, ...] = ()
    earlier: list[Order] = []
    at = 0
    while at < len(outline):
        outlined = outline[at]
        at += 1
        joined = joined_with_next(outlined, outline[at], situation) if at < len(outline) else None
        if joined:
            outlined = joined
            at += 1
        # Orders that share a verb, or follow on with `then`, are all wanted. Otherwise the later is a correction.
        shares_a_verb = outlined.headings == previous_headings and any(
            _lends_a_verb(heading, situation) for heading in previous_headings
        )
        if not shares_a_verb and not _IS_ADDED.match(outlined.line.text):
            earlier = []
        previous_headings = outlined.headings
        yield from _pieces_of_line(outlined, earlier, situation)


def _lends_a_verb(heading: Heading, situation: Situation) -> bool:
    return not heading.is_harmless or not situation.verbs.isdisjoint(stems(heading.text))


def _pieces_of_line(outlined: OutlinedLine, earlier: list[Order], situation: Situation) -> Iterator[Piece]:
    line = outlined.line
    for hedge, text in ((Hedge.QUOTATION, line.quoted), (Hedge.STRUCK, line.struck)):
        if text:
            yield unbooked(line, text, Withheld(hedge, text))
    if not line.text:
        return
    if outlined.may_be_a_plan:
        yield unbooked(line, line.text, NotAnOrder.for_prose(line.text))
        return
    if outlined.is_heading or line.is_columns:
        yield aside(line, line.text)
        return
    for statement in read_line(outlined, situation):
        if statement.wording:
            yield from _booked(line, statement, earlier, situation)
        elif statement.refusal:
            standing = split_standing(statement.text)[1] or any(heading.is_standing for heading in outlined.headings)
            yield unbooked(line, statement.text, statement.refusal, standing=standing)
        else:
            yield aside(line, statement.text)


def _booked(line: PostLine, statement: Statement, earlier: list[Order], situation: Situation) -> Iterator[Piece]:
    """A piece for each order of a statement. `earlier` holds the orders that these must not replace, and grows."""
    # Read afresh: `the rest` is less after each order.
    meaning = read_phrase(statement.wording, situation)
    if not isinstance(meaning, Meaning):
        yield unbooked(line, statement.text, meaning)
        return
    standing = statement.standing or meaning.standing
    note = statement.note or meaning.note
    for order in meaning.orders:
        rival = next((one for one in reversed(earlier[-_MOST_RIVALS:]) if order.replaces(one)), None)
        wanted = order if rival is None else merged(rival, order)
        if wanted is None:
            yield unbooked(line, statement.text, only_one_of(rival or order, order, situation))
        else:
            yield Piece(line.index, line.number, statement.text, Fate.BOOKED, wanted, standing, note)
            situation.forget_outcomes()
            if situation.draft is None or any(entry.order is wanted for entry in reversed(situation.draft.entries)):
                earlier.append(wanted)
