"""A faction's order sheet for the turn in hand, priced and open to change."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bot import limits
from bot.games.campaign import Campaign
from bot.games.playing import pricing
from bot.games.playing.signed_orders import SignedOrder, signed_orders_of
from bot.store.tables import OrderSheetRow, Phase, Proposed
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Draft, Filed, Offer, Order, Proposal
from rules.core.orders.bargains import is_countered
from rules.core.orders.responses import Accept, Response, offer_names
from rules.core.wording.prose import listed


@dataclass
class OrderSheet:
    """A faction's orders for the turn in hand. `signed_orders` and `draft.entries` run side by side."""

    campaign: Campaign
    row: OrderSheetRow
    signed_orders: list[SignedOrder]
    draft: Draft[Any]
    _received: Sequence[tuple[FactionId, Filed]]
    saved_offers: dict[str, Offer] = field(init=False)
    saved_answers: dict[str, str] = field(init=False)
    """What `offers_made` and `answers_given` were when the row was last read or written."""
    _repriced: int = 0
    """How many orders this command's replacements have had priced again."""

    def __post_init__(self) -> None:
        self._note_as_saved()

    @classmethod
    def of(cls, campaign: Campaign, faction: FactionId) -> "OrderSheet":
        session = campaign.session
        turn_id = campaign.game.turn_id
        row = campaign.rows.order_sheet(faction)
        if row is None:
            row = OrderSheetRow(turn_id=turn_id, faction=faction, signed_orders=[], posts=[])
        received = session.rows(Proposed, turn_id=turn_id, recipient=faction)
        received.sort(key=lambda one: (one.proposer, one.key))
        offers = [(one.proposer, Filed.model_validate(one.order)) for one in received]
        signed_orders = signed_orders_of(row)
        draft = pricing.draft_of(campaign.position, faction, [signed.order for signed in signed_orders], offers)
        return cls(campaign, row, signed_orders, draft, offers)

    def add(self, order: Order, signed: SignedOrder) -> tuple[int, SignedOrder | None]:
        """Add an order or refuse it. Returns its place on the order sheet, and the order that it replaced there."""
        place = self.draft.replaced_by(order)
        if place is None:
            self.draft.add(order)
            self.signed_orders.append(signed)
            return len(self.signed_orders) - 1, None
        orders = self.draft.orders
        if order == orders[place]:
            # The stored form may be older, and answers and verdicts are keyed to it.
            signed = signed.model_copy(update={"order": self.signed_orders[place].order})
        else:
            orders[place] = order
            self._repriced += len(orders) - place
            if self._repriced > limits.REPRICINGS_A_COMMAND:
                raise Refused("That is too many replacements for one command. Send the rest in another.")
        revised = self.draft.with_orders(orders)
        if revised.entries[place].quote is None:
            raise Refused(_why_not_replaced(revised, place))
        replaced = self.signed_orders[place]
        self.signed_orders[place] = signed
        self.draft = revised
        return place, replaced

    def remove(self, places: Sequence[int]) -> None:
        kept = sorted(set(range(len(self.signed_orders))) - set(places))
        self.signed_orders = [self.signed_orders[place] for place in kept]
        self.draft = self.draft.with_orders([self.draft.entries[place].order for place in kept])

    def answer_to(self, key: str) -> int | None:
        """The place of the order that answers that proposal, if there is one."""
        for place, order in enumerate(self.draft.orders):
            if isinstance(order, Response) and order.offer == key:
                return place
        return None

    def unanswered(self) -> list[str]:
        """A line about any proposals that would lapse if the turn resolved now, and can still be answered."""
        if self.campaign.game.phase is Phase.HELD:
            return []
        answered = self.answers_given()
        waiting = [name for key, name in offer_names(self.draft).items() if key not in answered]
        return [f"Unanswered: {listed(waiting, most=5)}. Use `/diplomacy respond`."] if waiting else []

    def warnings(self) -> list[str]:
        """What the faction may regret if the turn resolves as its orders stand."""
        return [*self.unanswered(), *self.campaign.rules.warnings(self.draft)]

    def offers_made(self) -> dict[str, Offer]:
        """The proposals among these orders, by key."""
        offers = (Offer(self.row.faction, order) for order in self.draft.orders if isinstance(order, Proposal))
        return {offer.key: offer for offer in offers}

    def answers_given(self) -> dict[str, str]:
        """What each answered proposal's card should say, by the proposal's key."""
        draft = self.draft
        answers = {offer.key: "Countered." for offer in draft.offers if is_countered(offer, draft.orders)}
        for signed, order in zip(self.signed_orders, draft.orders, strict=True):
            if isinstance(order, Response):
                answer = "Accepted" if isinstance(order, Accept) else "Declined"
                answers[order.offer] = f"{answer} by {signed.author or 'the computer'}."
        return answers

    def write_row(self) -> None:
        """Put the orders in the row, which leaves the faction not ready. Use cases call `save_order_sheet`."""
        self.row.signed_orders = [signed.model_dump() for signed in self.signed_orders]
        self.row.ready = False
        self.campaign.session.add(self.row)
        self.campaign.follow_up.stale_panels.add(self.row.faction)
        filed = [signed.order for signed in self.signed_orders]
        pricing.remember(self.campaign.position, filed, self._received, self.draft)
        self._note_as_saved()

    def _note_as_saved(self) -> None:
        self.saved_offers = self.offers_made()
        self.saved_answers = self.answers_given()


def _why_not_replaced(revised: Draft[Any], place: int) -> str:
    """Why the order at `place` is refused there. It may only be ahead of an order that it needs."""
    orders = revised.orders
    orders.append(orders.pop(place))
    if revised.with_orders(orders).entries[-1].quote is None:
        return revised.entries[place].problem
    return f"That would replace #{place + 1}, but it needs a later order. Cancel #{place + 1}, and then give it again."
