"""Adding orders to a sheet, and telling the player what was made of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot import limits
from bot.games.access import Player, Proxy
from bot.games.playing.controls import receipt_buttons
from bot.games.playing.ministers import require_power, team_roles
from bot.games.playing.returning import welcome_back
from bot.games.playing.sheets import OrderSheet, SignedOrder
from bot.games.turns import require_open
from bot.messages import Message
from bot.render.markup import code, markup, user
from bot.render.orders import budget_left, entry_lines, order_text
from rules.core.errors import Refused
from rules.core.orders import Order
from rules.core.orders.forms import write_order
from rules.core.reading.pieces import Fate, Piece
from rules.core.reading.post import read_post
from rules.core.reading.post_lines import lines_of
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


@dataclass
class Receipt:
    player: Player
    sheet: OrderSheet
    was_ready: bool
    notes: dict[int, str] = field(default_factory=dict)
    """For each order added, by its place on the sheet: anything more to say of it."""
    pieces: list[Piece] = field(default_factory=list)
    """What became of each piece of the post."""
    replaced: list[tuple[SignedOrder, str]] = field(default_factory=list)
    """Slips that made way, and what to tell their authors."""

    @classmethod
    def open(cls, player: Player) -> "Receipt":
        sheet = editable_sheet(player)
        return cls(player, sheet, sheet.row.ready)

    @property
    def problems(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.refusal is not None]

    @property
    def asides(self) -> list[str]:
        return [piece.text for piece in self.pieces if piece.fate is Fate.ASIDE]

    def add(self, order: Order, *, standing: bool = False) -> None:
        sheet = self.sheet
        member = self.player.member
        before = sheet.draft
        if len(sheet.signed_orders) >= limits.ORDERS_A_TURN and before.replaced_by(order) is None:
            raise Refused(f"A faction can give at most {limits.ORDERS_A_TURN:,} orders a turn.")
        require_power(self.player, order, before)
        if standing:
            require_repeatable(order)
        signed = SignedOrder(
            order=sheet.campaign.rules.filed(order), author_id=member.user_id, author=member.name, standing=standing
        )
        place, old = sheet.add(order, signed)
        notes = ["It stands until you cancel it."] if standing else []
        if old is not None:
            old_text = order_text(before.entries[place].order, before)
            whose = "" if old.author_id in (None, member.user_id) else f"{old.author}’s "
            ends = ", which no longer stands in later turns" if old.standing and not standing else ""
            notes.append(f"Replaces {whose}{old_text}{ends}.")
            self.replaced.append((old, f"replaced {old_text} with {order_text(order, sheet.draft)}"))
        self.notes[place] = " ".join(notes)

    def read(self, text: str, *, standing: bool = False, pictures: Sequence[str] = ()) -> None:
        documents = self.player.campaign.rules.documents
        if documents and documents.inspect(text) is not None:
            self.add(documents.to_order(text, self.sheet.draft))
            return
        lines = len(lines_of(text))
        if lines + text.count(";") > limits.ORDER_SET_LINES:
            raise Refused(f"That is too long: one command takes at most {limits.ORDER_SET_LINES:,} lines.")

        def book(order: Order, every_turn: bool) -> None:
            self.add(order, standing=standing or every_turn)

        kinds = self.player.campaign.rules.order_kinds(self.player.view.house)
        pages = self.player.campaign.rules.pages(self.sheet.draft.view).values()
        self.pieces = read_post(text, kinds, lambda: self.sheet.draft, book, pages, pictures)
        self._note_origins(several_lines=lines > 1)

    def _note_origins(self, *, several_lines: bool) -> None:
        """Say which line each order came from, and whatever the reader has to add."""
        booked = {id(piece.order): piece for piece in self.pieces if piece.order is not None}
        for place, note in self.notes.items():
            if piece := booked.get(id(self.sheet.draft.entries[place].order)):
                origin = f"From {piece.place.lower()}." if several_lines else ""
                self.notes[place] = " ".join(filter(None, (origin, note, piece.note)))

    def add_again(self, order: Order, number: int) -> None:
        """One of last turn's orders. A bad one never costs the good ones."""
        text = write_order(order, self.sheet.draft)
        try:
            # What was ordered this turn is the later word.
            if self.sheet.draft.replaced_by(order) is not None:
                raise Refused("You have ordered otherwise this turn.")
            self.add(order)
        except Refused as refusal:
            self.pieces.append(Piece(number, "", text, Fate.REFUSED, refusal=refusal))

    def close(self, about_post: Section | None = None) -> Message:
        """Save the sheet if it has new orders or a new post, and say what was made of them."""
        sheet = self.sheet
        draft = self.sheet.draft
        has_changed = bool(self.notes) or about_post is not None
        if not has_changed and len(self.problems) == 1 and not self.asides:
            return Message(Page("Not noted", _cause(self.problems[0])))
        if has_changed:
            sheet.save()
        for signed, what in self.replaced:
            tell_author(self.player, signed, what)
        shown = [place for place, entry in enumerate(draft.entries) if place in self.notes or entry.quote is None]
        lines = [
            line
            for place in shown[:_MOST_ECHOED]
            for line in entry_lines(place + 1, draft.entries[place], draft, self.notes.get(place, ""))
        ]
        if len(shown) > _MOST_ECHOED:
            lines.append(Line(f"…and {len(shown) - _MOST_ECHOED} more, which `/order list` shows."))
        title = "Order noted" if len(self.notes) == 1 else f"{count(len(self.notes), 'order')} noted"
        title += f", {len(self.problems)} not" if self.problems else ""
        if about_post and not self.notes:
            title = "Post kept, with no order noted"
        skipped = listed((code(shortened(text, 40)) for text in self.asides), most=20)
        closing = [Line(note=f"Taken as headings or your own sums: {skipped}.")] if skipped else []
        if self.was_ready and has_changed:
            closing.append(Line("You are no longer ready."))
        sections = [
            Section("", lines),
            Section("Not noted", self._problem_lines(in_a_post=about_post is not None)),
            about_post or Section("", []),
            budget_left(draft),
            Section("", closing),
        ]
        return Message(Page(title, "", sections), receipt_buttons(self.player.campaign.game.id))

    def _problem_lines(self, *, in_a_post: bool) -> list[Line]:
        problems = self.problems
        lines = []
        for piece in problems[:_MOST_PROBLEMS]:
            # In a post, prose is no mistake.
            cause = _command_hint(piece) if in_a_post and piece.fate is Fate.PROSE else _cause(piece)
            lines.append(Line(f"{code(shortened(piece.text, 80))} {cause}", piece.place))
        if rest := problems[_MOST_PROBLEMS:]:
            lines.append(Line(listed((one.number or str(one.line) for one in rest), most=200), "Nor these lines"))
        return lines


def _cause(problem: Piece) -> str:
    return f"{problem.refusal} {_command_hint(problem)}".strip()


def _command_hint(problem: Piece) -> str:
    """Some words that are no order are the name of a command."""
    first = slug(problem.text).partition("-")[0]
    return next((hint for words, hint in _COMMAND_HINTS.items() if first in words), "")


def require_repeatable(order: Order) -> None:
    if not order.repeatable():
        raise Refused("That kind of order is for one turn only, and cannot stand.")


def editable_sheet(player: Player) -> OrderSheet:
    """For a player who is about to change it, and so is back if they were away."""
    if isinstance(player, Proxy):
        player.campaign.require_running()
        return OrderSheet.of(player.campaign, player.faction)
    welcome_back(player.campaign, player.member)
    return open_sheet(player)


def open_sheet(player: Player) -> OrderSheet:
    campaign = player.campaign
    require_open(campaign)
    if not campaign.state.factions[player.faction].active:
        raise Refused(f"{player.view.name} is out of the game, and can give no more orders.")
    sheet = OrderSheet.of(campaign, player.faction)
    if sheet.row.ready and (chief := chief_over(player)):
        raise Refused(f"{chief} has locked your team's orders, and can unlock them with `/ready`.")
    return sheet


def chief_over(player: Player) -> str | None:
    """The name of the teammate who alone may ready the team, if there is one."""
    roles = team_roles(player.campaign)
    team = player.campaign.teams().get(player.faction, []) if roles else []
    chiefs = (one for one in team if one.team_role == roles[0] and one.user_id != player.member.user_id)
    return next((f"{chief.name} ({roles[0]})" for chief in chiefs), None)


def tell_author(player: Player, signed: SignedOrder, what: str) -> None:
    """Teammates never overwrite one another unawares. `/mod order` tells the whole team itself."""
    if signed.author_id is not None and signed.author_id != player.member.user_id and not isinstance(player, Proxy):
        text = markup("{} {}, which you had ordered.", user(player.member.user_id, player.member.name), what)
        player.campaign.post_to(player.faction, Message(Page("", text), ping=[signed.author_id]))
