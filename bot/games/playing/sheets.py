"""A faction's order sheet for the open turn, and the proposals that it puts to others."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot import limits
from bot.games.campaign import Campaign
from bot.games.playing import pricing
from bot.games.playing.posts import posts_of
from bot.games.playing.proposal_cards import answer_buttons, card_key, show_status
from bot.games.turns import sheets_of
from bot.messages import Message, say
from bot.render.orders import priced
from bot.store.tables import OrderSheetRow, Phase, Proposed
from rules.core.errors import Refused
from rules.core.model import FactionId, Frozen
from rules.core.orders import Draft, Filed, Offer, Order, Proposal
from rules.core.orders.bargains import Bargain, is_countered
from rules.core.orders.responses import Accept, Response, offer_names
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import indefinite, listed


class SignedOrder(Frozen):
    """One order on a sheet."""

    order: Filed
    author_id: int | None = None
    """None for the computer."""
    author: str = ""
    standing: bool = False
    carried: bool = False
    """A standing order from an earlier turn, which is no sign that anyone is there."""
    post: int | None = None
    """The number of this turn's post that gave it."""


def signed_orders_of(row: OrderSheetRow) -> list[SignedOrder]:
    return [SignedOrder.model_validate(signed) for signed in row.signed_orders]


def filed_orders(campaign: Campaign) -> dict[FactionId, list[Filed]]:
    """Every faction's orders for the turn in hand, as they are stored."""
    return {faction: [signed.order for signed in signed_orders_of(row)] for faction, row in sheets_of(campaign).items()}


def loaded_orders(campaign: Campaign) -> dict[FactionId, list[Order]]:
    """Every faction's orders for the turn in hand, as the rules read them."""
    rules = campaign.rules
    house = campaign.state.house
    return {faction: rules.load_orders(house, filed) for faction, filed in filed_orders(campaign).items()}


def has_spoken(row: OrderSheetRow) -> bool:
    """Whether its players have given an order or posted this turn, or said that they are ready."""
    has_ordered = any(signed.author_id is not None and not signed.carried for signed in signed_orders_of(row))
    return row.ready or has_ordered or bool(posts_of(row))


@dataclass
class OrderSheet:
    """`signed_orders` and `draft.entries` run side by side."""

    campaign: Campaign
    row: OrderSheetRow
    signed_orders: list[SignedOrder]
    draft: Draft[Any]
    _received: Sequence[tuple[FactionId, Filed]]
    _saved_offers: dict[str, Offer]
    _saved_answers: dict[str, str]
    _repriced: int = 0
    """How many orders this command's replacements have had priced again."""

    @classmethod
    def of(cls, campaign: Campaign, faction: FactionId) -> "OrderSheet":
        session = campaign.session
        turn_id = campaign.game.turn_id
        row = session.row(OrderSheetRow, turn_id=turn_id, faction=faction)
        row = row or OrderSheetRow(turn_id=turn_id, faction=faction, signed_orders=[], posts=[])
        received = session.rows(Proposed, turn_id=turn_id, recipient=faction)
        received.sort(key=lambda one: (one.proposer, one.key))
        offers = [(one.proposer, Filed.model_validate(one.order)) for one in received]
        signed_orders = signed_orders_of(row)
        draft = pricing.draft_of(campaign.position, faction, [signed.order for signed in signed_orders], offers)
        return cls(
            campaign, row, signed_orders, draft, offers, _offers_made(draft), _answers_given(signed_orders, draft)
        )

    def add(self, order: Order, signed: SignedOrder) -> tuple[int, SignedOrder | None]:
        """The order's place on the sheet, and the order that it replaced there."""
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
        answers = (isinstance(order, Response) and order.offer == key for order in self.draft.orders)
        return next((place for place, answers_it in enumerate(answers) if answers_it), None)

    def answer_shown(self, key: str) -> str:
        """What that proposal's card says of its answer, or nothing if it has none."""
        return self._saved_answers.get(key, "")

    def unanswered(self) -> list[str]:
        """A line about any proposals that would lapse if the turn resolved now, and can still be answered."""
        if self.campaign.game.phase is Phase.HELD:
            return []
        answered = _answers_given(self.signed_orders, self.draft)
        waiting = [name for key, name in offer_names(self.draft).items() if key not in answered]
        return [f"Unanswered: {listed(waiting, most=5)}. Use `/diplomacy respond`."] if waiting else []

    def warnings(self) -> list[str]:
        return [*self.unanswered(), *self.campaign.rules.warnings(self.draft)]

    def withdraw_computer_orders(self) -> None:
        self.remove([place for place, signed in enumerate(self.signed_orders) if signed.author_id is None])
        self.save()

    def save(self) -> None:
        """Any change means that the faction is no longer ready."""
        self.row.signed_orders = [signed.model_dump() for signed in self.signed_orders]
        self.row.ready = False
        self.campaign.session.add(self.row)
        self.campaign.touched.add(self.row.faction)
        pricing.remember(
            self.campaign.position, [signed.order for signed in self.signed_orders], self._received, self.draft
        )
        self._show_answers()
        before = self._saved_offers
        self._saved_offers = _offers_made(self.draft)
        for key, offer in before.items():
            if key not in self._saved_offers:
                _withdraw(self.campaign, offer)
        put_offers(self.campaign, [offer for key, offer in self._saved_offers.items() if key not in before])

    def _show_answers(self) -> None:
        """Bring the cards of the proposals whose answers have changed up to date."""
        before = self._saved_answers
        self._saved_answers = _answers_given(self.signed_orders, self.draft)
        for key in sorted(before.keys() | self._saved_answers.keys()):
            if before.get(key) != self._saved_answers.get(key):
                show_status(self.campaign, self.row.faction, key, self._saved_answers.get(key, ""))


def _answers_given(signed_orders: Sequence[SignedOrder], draft: Draft[Any]) -> dict[str, str]:
    """What each answered proposal's card should say, by the proposal's key."""
    countered = {offer.key: "Countered." for offer in draft.offers if is_countered(offer, draft.orders)}
    return countered | {
        order.offer: f"{'Accepted' if isinstance(order, Accept) else 'Declined'} by {signed.author or 'the computer'}."
        for signed, order in zip(signed_orders, draft.orders, strict=True)
        if isinstance(order, Response)
    }


def _why_not_replaced(revised: Draft[Any], place: int) -> str:
    """Why the order at `place` is refused there. It may only be ahead of an order that it needs."""
    orders = revised.orders
    orders.append(orders.pop(place))
    if revised.with_orders(orders).entries[-1].quote is None:
        return revised.entries[place].problem
    return f"That would replace #{place + 1}, but it needs a later order. Cancel #{place + 1}, and then give it again."


def _offers_made(draft: Draft[Any]) -> dict[str, Offer]:
    offers = (Offer(draft.view.faction, order) for order in draft.orders if isinstance(order, Proposal))
    return {offer.key: offer for offer in offers}


def put_offers(campaign: Campaign, offers: Sequence[Offer], *, quietly: bool = False) -> None:
    """File each under its recipient, and put it to those that people play."""
    readers = campaign.readers() if offers and not quietly else {}
    for offer in {offer.key: offer for offer in offers}.values():
        recipient = offer.proposal.to
        order = campaign.rules.filed(offer.proposal).model_dump()
        campaign.session.add(
            Proposed(
                turn_id=campaign.game.turn_id, recipient=recipient, key=offer.key, proposer=offer.proposer, order=order
            )
        )
        # In a held turn only a moderator can propose, or answer.
        if recipient in readers and campaign.game.phase is not Phase.HELD:
            sheet = OrderSheet.of(campaign, recipient)
            # Or the turn could resolve early, before they have had a chance to answer.
            was_ready = sheet.row.ready
            sheet.row.ready = False
            campaign.touched.add(recipient)
            ping = readers[recipient] if was_ready else []
            campaign.post_to(recipient, offer_message(campaign, offer, sheet.draft, ping))
            # After a rollback, its answer may have come back before it.
            if answer := sheet.answer_shown(offer.key):
                show_status(campaign, recipient, offer.key, answer)


def offer_terms(offer: Offer, draft: Draft[Any]) -> str:
    try:
        quote = offer.proposal.terms(draft, offer.proposer)
    except Refused as refusal:
        return f"You cannot accept it as things stand. {refusal}"
    if quote.warning:
        return f"{priced(quote)} ⚠️ {quote.warning}"
    is_free = not quote.cost and not isinstance(offer.proposal, Bargain)
    return f"{priced(quote)} Accepting is free." if is_free else priced(quote)


def offer_message(campaign: Campaign, offer: Offer, draft: Draft[Any], ping: Sequence[int]) -> Message:
    turn = campaign.state.turn
    title = f"{draft.view.others.get(offer.proposer, 'A stranger')} proposes {indefinite(offer.proposal.subject)}"
    note = f"Answer before turn {turn} resolves, or it lapses."
    if ping:
        note += " You are no longer ready."
    page = Page(title, "", [Section("", [Line(offer_terms(offer, draft), note=note)])])
    return Message(
        page, answer_buttons(campaign, offer.proposal.to, offer.key), ping=ping, card=card_key(turn, offer.key)
    )


def _withdraw(campaign: Campaign, offer: Offer) -> None:
    recipient = offer.proposal.to
    if recipient in campaign.readers():
        sheet = OrderSheet.of(campaign, recipient)
        proposer = sheet.draft.view.others.get(offer.proposer, "A stranger")
        campaign.post_to(recipient, say(f"{proposer} has withdrawn its {offer.proposal.subject} proposal."))
        if (place := sheet.answer_to(offer.key)) is not None:
            sheet.remove([place])
            sheet.save()
    show_status(campaign, recipient, offer.key, "Withdrawn.")
    if filed := campaign.session.row(Proposed, turn_id=campaign.game.turn_id, recipient=recipient, key=offer.key):
        campaign.session.remove(filed)
