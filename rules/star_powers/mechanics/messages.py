"""Diplomatic messages."""

from typing import Annotated

from rules.core.arithmetic import divide_up
from rules.core.errors import Refused
from rules.core.orders import Order, Quote, Route
from rules.core.orders.slots import Text
from rules.core.turns.events import Weight
from rules.core.turns.turn import Given
from rules.core.wording.prose import count
from rules.star_powers.blanks import OtherPower
from rules.star_powers.round import Round
from rules.star_powers.view import StarDraft


class SendMessage(Order):
    """Send a short message to a power that you have met. It arrives with the turn; a later one replaces it."""

    kind = "message"
    form = "message {to}: {text}"
    verbs = ("tell", "signal", "write")
    extra_words = "send"
    example = "message Orrim: We come in peace."
    route = Route.MESSAGE
    one_per = ("to",)

    to: OtherPower
    text: Annotated[str, Text("message")]

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        house = view.house
        lines = sum(divide_up(len(line.strip()), house.message_width) for line in self.text.splitlines())
        if lines > house.message_lines:
            raise Refused(
                f"A message holds {count(house.message_lines, 'line')} of {house.message_width} characters. "
                f"Yours has {count(len(self.text), 'character')} and needs {lines} lines."
            )
        return Quote(
            f"{view.others[self.to]} gets your message when the turn resolves.",
            warning="No player leads that power, so expect no answer." if view.known[self.to].autonomous else "",
        )


def relay_messages(round_: Round) -> None:
    round_.carry_out(SendMessage, _relay)


def _relay(round_: Round, given: Given[SendMessage]) -> None:
    sender = given.faction
    order = given.order
    news = f"A message came from {round_.name(sender)}."
    round_.tell(order.to, "message", "Messages", news, Weight.NOTABLE, quote=order.text)
    round_.tell(sender, "message-sent", "Messages", f"Your message to {round_.name(order.to)} was sent.")
