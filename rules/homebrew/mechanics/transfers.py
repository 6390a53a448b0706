"""Sending another faction some of a transferable stat."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Match, Name, Number, Text, Typed
from rules.core.turns.events import only
from rules.core.turns.turn import Given
from rules.core.wording.prose import number
from rules.core.wording.words import stems
from rules.homebrew.engine.committing import commit
from rules.homebrew.engine.effects import StatChange, try_out
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.house.book import RuleBook
from rules.homebrew.mechanics.banking import note_payment
from rules.homebrew.plan import Plan
from rules.homebrew.state.nation import Nation
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.blanks import OtherFaction, money_words
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Mechanic
from rules.homebrew.toolkit.rule_orders import declare
from rules.homebrew.view import HomebrewDraft

SECTION = "Transfers"


def _goods(draft: HomebrewDraft) -> dict[str, str]:
    """What the faction can send: by stat, or for an item of a list by `stat.item`."""
    goods: dict[str, str] = {}
    lists = draft.view.own.nation.lists
    for key, stat in draft.view.house.stats.items():
        if stat.transferable and key in lists:
            goods |= {f"{key}.{item}": item for item in lists[key]}
        elif stat.transferable:
            goods[key] = stat.name
    return goods


@dataclass(frozen=True, eq=False)
class _AmountToSend(Number):
    """A blank for a number that takes the `$` of `$5m`, which leaves the `m` to say what is sent."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        yield from super().read(typed, at)
        if typed.stem(at) == "$" and (found := typed.number(at + 1)):
            written = ("$", typed.stem(found[1]))
            if any(stems(stat.pattern)[:2] == written for stat in typed.draft.view.house.stats.values()):
                yield Match(*found)


def require_movable(position: FactionPosition, stat: str, name: str) -> None:
    """Refuse to let a faction hand over a thing that stands in a place, apart from the place."""
    catalogue = position.book.catalogue
    if catalogue and stat == catalogue.stat and position.board and position.rows.named(name).place:
        raise Refused(f"{name} stands in a place, and changes hands only with it.")


class Send(Order):
    """Give another faction something that you hold. It arrives during the turn, too late to be spent in it."""

    kind = "send"
    form = "send [{amount}] [{what}] to {to} [: {note}]"
    verbs = ("give", "transfer", "pay", "cede", "lend", "gift", "donate", "loan")

    amount: Annotated[Decimal | None, _AmountToSend("amount"), Field(gt=0, decimal_places=2)] = None
    what: str = ""
    """Its blank is declared for each rule book, whose units are other names for its stats."""
    to: OtherFaction
    note: Annotated[str, Text("note")] = ""

    def arrival(self, book: RuleBook) -> StatChange:
        """The change to the faction that gets it."""
        return self._change(book, self.to, Fraction(self.amount or 1))

    def departure(self, book: RuleBook, sender: FactionId) -> StatChange:
        """The change to the faction that sends it."""
        return self._change(book, sender, -Fraction(self.amount or 1))

    def _change(self, book: RuleBook, faction: FactionId, amount: Fraction) -> StatChange:
        stat, _, item = (self.what or book.currency().id).partition(".")
        return StatChange(faction, stat, amount, item)

    def gift(self, book: RuleBook) -> str:
        change = self.arrival(book)
        if change.stat in book.currencies:
            return book.currency(change.stat).show(self.amount or 1)
        name = change.item or book.stats[change.stat].name
        return f"{number(self.amount)} {name}" if self.amount else name

    def require_held(self, book: RuleBook, nation: Nation, promised: Decimal = Decimal(0)) -> None:
        change = self.arrival(book)
        stat = book.stats[change.stat]
        held = nation.holding(change.stat, stat)
        spare = held.get(change.item, 0) if isinstance(held, dict) else Decimal(held) - max(stat.lowest, Decimal(0))
        if (self.amount or 1) > spare - promised:
            raise Refused(
                f"You have only {number(max(spare - promised, Decimal(0)))} of {change.item or stat.name} to send."
            )

    def check(self, draft: HomebrewDraft) -> Quote:
        book = draft.view.house
        amount = self.amount or Decimal(1)
        if not self.what and not (book.currencies and book.stats[book.currency().id].transferable):
            raise Refused("Say what to send.")
        change = self.arrival(book)
        stat = book.stats[change.stat]
        if not self.amount and not change.item:
            raise Refused(f"Say how much of {stat.name} to send.")
        if amount != (int(amount) if change.item else stat.rounded(Fraction(amount))):
            raise Refused(f"{change.item or stat.name} cannot be split so finely.")
        meaning = f"Send {self.gift(book)} to {draft.view.others[self.to]}."
        if change.stat in book.currencies:
            return Quote(meaning, {book.currency(change.stat): amount})
        require_movable(draft.view.own, change.stat, change.item)
        promised = draft.projected(Plan).sent[self.what]
        self.require_held(book, draft.view.own.nation, promised)
        if book.catalogue:
            # Some may have been sold, or used up in making something else.
            self.require_held(book, draft.projected(Plan).position.nation, promised)
        return Quote(meaning)

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.sent[self.what] += self.amount or 1


def order_kinds(book: RuleBook) -> Iterator[type[Send]]:
    if stats := [stat for stat in book.stats.values() if stat.transferable]:
        example = f"send 1 {next(iter(stats[0].items), stats[0].name)} to Corvane"
        units = {key: tuple(stat.pattern.split("{}")) for key, stat in book.stats.items() if stat.unit}
        if len(book.currencies) == 1:
            units[book.currency().id] = tuple(money_words(book))
        blank = Annotated[str, Name("thing to send", _goods, units)]
        yield declare(Send, Send.help(), example=example, __annotations__={"what": blank}, what="")


def make_transfers(turn: HomebrewTurn) -> None:
    """Carry out the gifts. Everything leaves before anything arrives, so that no faction gains from going later."""
    world = turn.state
    sent = []

    def dispatch(turn: HomebrewTurn, given: Given[Send]) -> None:
        order = given.order
        order.require_held(world.house, world.factions[given.faction])
        leaving = order.departure(world.house, given.faction)
        commit(turn, given.faction, [leaving], f"{SECTION}: to {world.name_of(order.to)}")
        sent.append(given)

    turn.carry_out(Send, dispatch)
    for given in sent:
        order = given.order
        sender = world.name_of(given.faction)
        arriving = order.arrival(world.house)
        commit(turn, order.to, [arriving], f"{SECTION}: from {sender}")
        if currency := world.house.currencies.get(arriving.stat):
            note_payment(turn, given.faction, order.to, currency, order.amount or Decimal(1))
        text = f"{turn.who(given.faction)} sent {order.gift(world.house)} to {turn.who(order.to)}."
        turn.tell(only(given.faction, order.to), "transfer", SECTION, text, quote=order.note)


def foresee(draft: HomebrewDraft, forecast: Forecast) -> None:
    """Take away what is sent, but for money, which has already left the budget."""
    book = draft.view.house
    gifts = (order.departure(book, draft.view.faction) for order in draft.earlier(Send))
    try_out(forecast.scope(), (gift for gift in gifts if gift.stat not in book.currencies))


MECHANIC = Mechanic(order_kinds=order_kinds)
