"""Sending money to another nation."""

from typing import Annotated

from rules.core.orders import Order, Quote
from rules.core.orders.forms import NO_VERB
from rules.core.orders.slots import Text
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.nova_terra.blanks import Dollars, OtherNation
from rules.nova_terra.house import DOLLARS, dollars
from rules.nova_terra.state import NovaTurn
from rules.nova_terra.view import NovaDraft


class Transfer(Order):
    """Send money to another nation, as a gift, a loan or a repayment. Collecting a loan is your own affair."""

    kind = "transfer"
    form = "transfer {amount} to {nation} [: {note}]"
    verbs = ("send", "give", "lend", "loan", "pay", "repay", "gift", "donate", "grant", NO_VERB)
    extra_words = "aid"
    example = "transfer $10 to Corvane: a loan until next year"

    amount: Dollars
    nation: OtherNation
    note: Annotated[str, Text("note")] = ""

    def check(self, draft: NovaDraft) -> Quote:
        return Quote(f"Send {dollars(self.amount)} to {draft.view.others[self.nation]}.", {DOLLARS: self.amount})


def make_transfers(turn: NovaTurn) -> None:
    turn.carry_out(Transfer, _transfer)


def _transfer(turn: NovaTurn, given: Given[Transfer]) -> None:
    order = given.order
    sender = turn.state.name_of(given.faction)
    recipient = turn.state.name_of(order.nation)
    turn.charge(given, f"Transfers: to {recipient}")
    turn.earn(order.nation, DOLLARS, order.amount, f"Transfers: from {sender}")
    text = f"{turn.who(given.faction)} sent {turn.who(order.nation)} {dollars(order.amount)}."
    turn.tell(only(given.faction, order.nation), "transfer", "Economy", text, weight=Weight.NOTABLE, quote=order.note)
