"""Adding a player's orders to their faction's order sheet."""

from dataclasses import dataclass, field

from bot import limits
from bot.games.access import Player, Proxy
from bot.games.playing.ministers import require_power
from bot.games.playing.order_access import editable_sheet
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.saving import save_order_sheet
from bot.games.playing.signed_orders import SignedOrder
from bot.messages import Message
from bot.render.orders import order_text
from bot.text import PersonName, RichText
from rules.core.errors import Refused
from rules.core.orders import Order
from rules.core.orders.forms import write_order
from rules.core.reading.pieces import Fate, Piece
from rules.core.wording.pages import Page


@dataclass
class Booking:
    """The orders that one command adds to an order sheet, and what it could not add."""

    player: Player
    sheet: OrderSheet
    was_ready: bool
    notes: dict[int, str] = field(default_factory=dict)
    """For each order added, by its place on the order sheet: anything more to say of it."""
    pieces: list[Piece] = field(default_factory=list)
    """What became of each piece of the post."""
    replaced: list[tuple[SignedOrder, str]] = field(default_factory=list)
    """The orders that made way, each with what to tell its author."""
    has_new_post: bool = False

    @classmethod
    def open(cls, player: Player) -> "Booking":
        sheet = editable_sheet(player)
        return cls(player, sheet, sheet.row.ready)

    @property
    def has_changed(self) -> bool:
        return bool(self.notes) or self.has_new_post

    @property
    def problems(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.refusal is not None]

    @property
    def asides(self) -> list[str]:
        return [piece.text for piece in self.pieces if piece.fate is Fate.ASIDE]

    def add(self, order: Order, *, standing: bool = False) -> None:
        """Add an order, in place of any that it replaces, or refuse it."""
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

    def add_again(self, order: Order, number: int) -> None:
        """Add one of last turn's orders, or note why not. A bad one never costs the good ones."""
        text = write_order(order, self.sheet.draft)
        try:
            # What was ordered this turn is the later word.
            if self.sheet.draft.replaced_by(order) is not None:
                raise Refused("You have ordered otherwise this turn.")
            self.add(order)
        except Refused as refusal:
            self.pieces.append(Piece(number, "", text, Fate.REFUSED, refusal=refusal))

    def save(self) -> None:
        """Store the order sheet if it has changed, and tell teammates whose orders were replaced."""
        if self.has_changed:
            save_order_sheet(self.sheet)
        for signed, what in self.replaced:
            tell_author(self.player, signed, what)


def require_repeatable(order: Order) -> None:
    if not order.repeatable():
        raise Refused("That kind of order is for one turn only, and cannot stand.")


def tell_author(player: Player, signed: SignedOrder, what: str) -> None:
    """Tell a teammate what this player did to their order. `/mod order` tells the whole team itself."""
    if signed.author_id is not None and signed.author_id != player.member.user_id and not isinstance(player, Proxy):
        text = RichText("{} {}, which you had ordered.", PersonName(player.member.user_id, player.member.name), what)
        player.campaign.outbox.post_to(player.faction, Message(Page("", text), ping=[signed.author_id]))
