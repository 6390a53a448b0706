"""Prices an order sheet once for each change to it. Its receipt, its panel and every look at it share that work."""

from collections.abc import Sequence
from typing import Any

from bot.games.storage.positions import Position, PricedOrders
from rules.core.model import FactionId
from rules.core.orders import Draft, Filed, Offer, Proposal

Received = Sequence[tuple[FactionId, Filed]]
"""The proposals that have been put to a faction, each with its proposer."""


def draft_of(position: Position, faction: FactionId, orders: Sequence[Filed], received: Received) -> Draft[Any]:
    """Price those orders, reusing what was priced last time. The caller gets a draft of its own."""
    rules = position.rules
    house = position.state.house
    last = position.priced_orders.get(faction)
    if last is None or last.offers != received:
        draft = rules.draft(position.view(faction), rules.load_orders(house, orders), _offers(position, received))
    elif last.orders == orders:
        return last.draft.copy()
    else:
        same = _common_start(last.orders, orders)
        draft = last.draft.with_orders([*last.draft.orders[:same], *rules.load_orders(house, orders[same:])])
    remember(position, orders, received, draft)
    return draft


def remember(position: Position, orders: Sequence[Filed], received: Received, draft: Draft[Any]) -> None:
    """Keep a draft that has been priced, unless it is of a state that its transaction has since left behind."""
    if draft.view is position.view(draft.view.faction):
        position.priced_orders[draft.view.faction] = PricedOrders(orders, received, draft.copy())


def _offers(position: Position, received: Received) -> list[Offer]:
    proposals = position.rules.load_orders(position.state.house, (filed for _, filed in received))
    return [
        Offer(proposer, proposal)
        for (proposer, _), proposal in zip(received, proposals, strict=True)
        if isinstance(proposal, Proposal)
    ]


def _common_start(old: Sequence[Filed], new: Sequence[Filed]) -> int:
    """How many orders the two lists begin with alike."""
    for place, (before, after) in enumerate(zip(old, new, strict=False)):
        if before != after:
            return place
    return min(len(old), len(new))
